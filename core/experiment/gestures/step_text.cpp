#include "core/experiment/gestures/step_text.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/parse/lookalikes.h"

#include <cctype>
#include <charconv>
#include <set>

namespace tilescope::inline experiment::inline gestures {
namespace {

constexpr std::string_view kOffMark = "# off: ";

std::string textOfLines(const std::vector<std::string>& lines)
{
    return joined(lines, "\n") + "\n";
}

std::size_t indentIn(std::string_view line)
{
    return std::min(line.find_first_not_of(" \t"), line.size());
}

/// The byte that lies so many characters after byte `at`.
std::size_t byteAfter(std::string_view line, std::size_t at, int characters)
{
    for (; characters > 0 && at < line.size(); --characters)
        std::ignore = nextCharacter(line, at);
    return at;
}

std::size_t keywordPlace(const StepLine& step)
{
    return step.words.size() > 1 && lowerCase(step.words.front().text) == "force" ? 1 : 0;
}

/// `TK` for the first split of `k`. A later split of its inner part, `k2r`, gives `TK2`.
std::string sliderNameFor(std::string loop, bool isInnerPart)
{
    if (isInnerPart && loop.ends_with('r'))
        loop.pop_back();
    std::erase_if(loop, [](char letter) { return !isNamePart(letter); });
    for (char& letter : loop)
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return "T" + loop;
}

} // namespace

std::string withWordsReplaced(std::string_view schedule, Span span, std::string_view words)
{
    std::vector<std::string> lines = textLines(schedule);
    std::string& line = lines.at(span.line - 1);
    const std::size_t begin = byteAfter(line, 0, span.column - 1);
    line.replace(begin, byteAfter(line, begin, span.length) - begin, words);
    return textOfLines(lines);
}

std::string withStepAfter(std::string_view schedule, int line, const std::string& step)
{
    std::vector<std::string> lines = textLines(schedule);
    lines.insert(lines.begin() + std::min<std::ptrdiff_t>(line, std::ssize(lines)), step);
    return textOfLines(lines);
}

std::string keywordIn(const StepLine& step)
{
    std::string keyword = lowerCase(step.words[keywordPlace(step)].text);
    std::ranges::replace(keyword, '-', '_');
    return keyword;
}

std::span<const Word> argumentsOf(const StepLine& step)
{
    return std::span(step.words).subspan(keywordPlace(step) + 1);
}

bool isSwitchedOff(std::string_view line)
{
    line.remove_prefix(indentIn(line));
    return line.starts_with(kOffMark) && !stepLinesOf(line.substr(kOffMark.size())).empty();
}

std::string withLineSwitched(std::string_view schedule, int line)
{
    std::vector<std::string> lines = textLines(schedule);
    if (line < 1 || line > std::ssize(lines))
        return std::string(schedule);
    std::string& text = lines[line - 1];
    if (isSwitchedOff(text))
        text.erase(indentIn(text), kOffMark.size());
    else if (!stepLinesOf(text).empty())
        text.insert(indentIn(text), kOffMark);
    else
        return std::string(schedule);
    return textOfLines(lines);
}

Experiment withSizesOnSliders(Experiment experiment, std::string schedule, const Editable& editable)
{
    std::set<std::string> innerLoops;
    for (std::size_t at = 0; at < stepLinesOf(schedule).size(); ++at) {
        const StepLine step = stepLinesOf(schedule)[at];
        const std::span<const Word> words = argumentsOf(step);
        if (keywordIn(step) != "split" || words.size() < 2 || editable.parameters)
            continue;
        const std::string& digits = words[1].text;
        std::int64_t size = 0;
        if (std::from_chars(digits.data(), std::to_address(digits.end()), size).ptr !=
            std::to_address(digits.end()))
            continue;
        std::string name = sliderNameFor(words[0].text, innerLoops.contains(words[0].text));
        while (mentions(experiment.program, name) || mentions(experiment.reference, name) ||
               mentions(schedule, name))
            name += '_';
        innerLoops.insert(words.back().text);
        setValue(experiment.parameters, name, size);
        std::erase_if(experiment.realParameters,
                      [&](const Parameter& real) { return real.name == name; });
        schedule = withWordsReplaced(schedule, words[1].span, name);
    }
    experiment.schedule = std::move(schedule);
    return experiment;
}

} // namespace tilescope::inline experiment::inline gestures

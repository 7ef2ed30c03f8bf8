#include "core/base/text.h"
#include "core/parse/lookalikes.h"
#include "core/schedule/schedule.h"
#include "core/schedule/step_reader.h"

#include <algorithm>
#include <sstream>
#include <utility>

namespace tilescope::inline schedule {
namespace {

constexpr std::string_view kSeparators = " \t\r\f\v,";

/// The line without its comment. One character replaces each look-alike, so columns are kept.
std::string plainText(std::string_view line)
{
    std::string text;
    for (std::size_t at = 0; at < line.size();) {
        const std::size_t start = at;
        const std::optional<std::string> ascii = asciiFor(nextCharacter(line, at));
        if (ascii && ascii->size() <= 1)
            text += ascii->empty() ? " " : *ascii;
        else
            text += line.substr(start, at - start);
    }
    return text.substr(0, std::min(text.find('#'), text.find("//")));
}

/// Whether an operator joins the two words into one formula. In `shift i -2` the minus is a sign.
bool continues(const std::string& word, std::string_view next)
{
    return std::string_view("*/+-").find(word.back()) != std::string_view::npos ||
           next.starts_with('*') || next.starts_with('/') || next == "+" || next == "-";
}

std::vector<Word> wordsOf(std::string_view text, int lineNumber, int firstColumn)
{
    std::vector<Word> words;
    std::size_t end = 0;
    int endColumn = firstColumn;
    while (end < text.size()) {
        const std::size_t start = text.find_first_not_of(kSeparators, end);
        const int column = endColumn + static_cast<int>(start - end);
        end = std::min(text.find_first_of(kSeparators, start), text.size());
        const std::string_view part = text.substr(start, end - start);
        endColumn = column + characterCount(part);
        if (words.empty() || !continues(words.back().text, part))
            words.push_back({"", {Span::Text::Schedule, lineNumber, column}});
        words.back().text += part;
        words.back().span.length = endColumn - words.back().span.column;
    }
    return words;
}

} // namespace

std::vector<StepLine> stepLinesOf(std::string_view schedule)
{
    std::vector<StepLine> lines;
    int number = 0;
    for (const std::string& raw : textLines(schedule)) {
        ++number;
        std::istringstream steps(plainText(raw));
        int column = 1;
        for (std::string text; std::getline(steps, text, ';');) {
            const int firstColumn = std::exchange(column, column + characterCount(text) + 1);
            text.erase(text.find_last_not_of(kSeparators) + 1);
            if (text.empty())
                continue;
            StepLine line{.text = text.substr(text.find_first_not_of(kSeparators)),
                          .words = wordsOf(text, number, firstColumn)};
            line.span = line.words.front().span;
            line.span.length = characterCount(line.text);
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

std::string withStepReplaced(std::string_view schedule, Span step,
                             const std::vector<std::string>& steps)
{
    std::vector<std::string> lines = textLines(schedule);
    std::vector<std::string> replacement;
    auto place = lines.end();
    if (step.line >= 1 && step.line <= std::ssize(lines)) {
        place = lines.begin() + step.line - 1;
        for (const StepLine& own : stepLinesOf(*place)) {
            if (own.span.column == step.column)
                replacement.insert(replacement.end(), steps.begin(), steps.end());
            else if (step.column != 0)
                replacement.push_back(own.text);
        }
        place = lines.erase(place);
    }
    if (step.column == 0)
        replacement = steps;
    lines.insert(place, replacement.begin(), replacement.end());
    return lines.empty() ? "" : joined(lines, "\n") + "\n";
}

} // namespace tilescope::inline schedule

#include "core/schedule/step_reader.h"

#include "core/base/text.h"
#include "core/schedule/jumps.h"
#include "core/schedule/loop_names.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <charconv>

namespace tilescope::inline schedule {
namespace {

/// Reads a sum of products of numbers and parameters.
class Formula {
public:
    Formula(const Word& word, const Parameters& parameters)
        : m_word(word), m_rest(word.text), m_parameters(parameters)
    {
    }

    std::int64_t sum()
    {
        std::int64_t total = 0;
        do {
            const std::int64_t sign = accept('-') ? -1 : 1;
            accept('+');
            total = saturatedSum(total, sign * product());
        } while (!m_rest.empty());
        return total;
    }

private:
    bool accept(char symbol)
    {
        const bool isNext = m_rest.starts_with(symbol);
        m_rest.remove_prefix(isNext ? 1 : 0);
        return isNext;
    }

    std::int64_t product()
    {
        std::int64_t value = factor();
        while (m_rest.starts_with('*') || m_rest.starts_with('/')) {
            const bool divides = m_rest.front() == '/';
            m_rest.remove_prefix(1);
            const std::int64_t other = factor();
            if (divides && other == 0)
                failAt(m_word.span, msg("%1 divides by zero.", code(m_word.text)),
                       msg("Change the divisor."));
            value = divides ? value / other : saturatedProduct(value, other);
        }
        return value;
    }

    std::int64_t factor()
    {
        const std::string_view name = m_rest.substr(0, m_rest.find_first_of("+-*/"));
        m_rest.remove_prefix(name.size());
        if (const auto value = valueOf(m_parameters, name))
            return std::clamp(*value, -kIndexLimit, kIndexLimit);
        const bool isHex = name.starts_with("0x") || name.starts_with("0X");
        const std::string_view digits = name.substr(isHex ? 2 : 0);
        std::int64_t value = 0;
        const auto [end, error] =
            std::from_chars(digits.begin(), digits.end(), value, isHex ? 16 : 10);
        if (!digits.empty() && end == digits.end())
            return error == std::errc() ? std::min(value, kIndexLimit) : kIndexLimit;
        std::vector<std::string> names(m_parameters.size());
        std::ranges::transform(m_parameters, names.begin(), &Parameter::name);
        const auto nearest = nearestWord(name, names);
        failAt(m_word.span,
               msg("%1 is neither a whole number nor a parameter.",
                   code(name.empty() ? m_word.text : name)),
               nearest ? msg("Did you mean %1?", code(*nearest))
                       : msg("Write a number, or define the name under %1 or with %2.",
                             code("params"), code("-D")));
    }

    const Word& m_word;
    std::string_view m_rest;
    const Parameters& m_parameters;
};

std::vector<LoopId> meaningsOf(const Nest& nest, const Word& name)
{
    auto loops = loopsNamed(nest, name);
    if (!loops)
        throw ParseError(loops.error());
    return std::move(*loops);
}

/// For each word, the innermost loop that it may mean among `deepest` and the loops around it.
/// Empty if some word means none of those.
std::optional<std::vector<LoopId>> choicesAbove(const Nest& nest, LoopId deepest,
                                                const std::vector<std::vector<LoopId>>& meanings)
{
    const std::vector<const Loop*> line = loopsDownTo(nest, deepest);
    std::vector<LoopId> chosen;
    for (const std::vector<LoopId>& loops : meanings) {
        const auto found = std::find_if(line.rbegin(), line.rend(), [&](const Loop* loop) {
            return std::ranges::count(loops, loop->id) > 0;
        });
        if (found == line.rend())
            return std::nullopt;
        chosen.push_back((*found)->id);
    }
    return chosen;
}

std::vector<LoopId> chooseNestedLoops(const Nest& nest, std::span<const Word> words,
                                      const std::vector<std::vector<LoopId>>& meanings)
{
    std::set<std::vector<LoopId>> readings;
    for (const std::vector<LoopId>& loops : meanings)
        for (const LoopId deepest : loops)
            if (const auto chosen = choicesAbove(nest, deepest, meanings))
                readings.insert(*chosen);
    if (readings.empty())
        failAt(words.back().span, msg("These loops do not lie inside one another."),
               msg("Name loops around one statement, or %1 them first.", code("fuse")));
    const std::vector<LoopId>& chosen = *readings.begin();
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (chosen[at] != (*readings.rbegin())[at])
            failAsAmbiguous(nest, words[at], meanings[at]);
        if (std::ranges::count(std::span(chosen).first(at), chosen[at]) > 0)
            failAt(words[at].span, msg("The loop %1 is named twice.", code(words[at].text)),
                   msg("Name each loop once."));
        const Loop& loop = *findLoop(nest.body, chosen[at]);
        requireCounted(loop, words[at].span);
        requireNoJumps(loop.body, words[at].span);
    }
    return chosen;
}

} // namespace

StepReader::StepReader(const StepLine& line, std::size_t first, const Nest& nest,
                       const Parameters& parameters, std::string_view example)
    : m_line(line), m_next(first), m_nest(nest), m_parameters(parameters), m_example(example)
{
}

void StepReader::failAsMissing(const Message& what) const
{
    const Message hint = msg("Write it like %1.", code(m_example));
    if (atEnd())
        failAt(m_line.span, msg("The step ends where it needs %1.", what), hint);
    const Word& word = m_line.words[m_next];
    failAt(word.span, msg("The step needs %1 where it has %2.", what, code(word.text)), hint);
}

bool StepReader::isNext(std::string_view keyword) const
{
    return !atEnd() && lowerCase(m_line.words[m_next].text) == keyword;
}

bool StepReader::accept(std::string_view keyword)
{
    const bool found = isNext(keyword);
    m_next += found ? 1 : 0;
    return found;
}

void StepReader::expect(std::string_view keyword)
{
    if (!accept(keyword))
        failAsMissing(msg("the word %1", code(keyword)));
}

void StepReader::expectEnd() const
{
    if (atEnd())
        return;
    const Word& word = m_line.words[m_next];
    failAt(word.span, msg("The step is complete before %1.", code(word.text)),
           msg("Write one step a line, like %1.", code(m_example)));
}

Word StepReader::word(const Message& what)
{
    if (atEnd())
        failAsMissing(what);
    return m_line.words[m_next++];
}

LoopId StepReader::loop()
{
    const LoopId id = loopLeftInPlace();
    requireNoJumps(findLoop(m_nest.body, id)->body, lastSpan());
    return id;
}

LoopId StepReader::loopLeftInPlace()
{
    const Word name = word(msg("a loop"));
    const std::vector<LoopId> loops = meaningsOf(m_nest, name);
    if (loops.size() > 1)
        failAsAmbiguous(m_nest, name, loops);
    requireCounted(*findLoop(m_nest.body, loops.front()), name.span);
    return loops.front();
}

std::vector<LoopId> StepReader::nestedLoops(std::string_view until)
{
    const std::size_t first = m_next;
    // A loop may have the keyword's name (`by`), so the last such word is the keyword.
    std::size_t end = m_line.words.size();
    for (std::size_t at = first; at < m_line.words.size(); ++at)
        if (lowerCase(m_line.words[at].text) == until)
            end = at;
    if (end == first)
        failAsMissing(msg("a loop"));
    std::vector<std::vector<LoopId>> meanings;
    for (; m_next < end; ++m_next) {
        const bool lacksKeyword = !until.empty() && end == m_line.words.size() && m_next > first;
        if (lacksKeyword && !loopsNamed(m_nest, m_line.words[m_next]))
            failAsMissing(msg("the word %1", code(until)));
        meanings.push_back(meaningsOf(m_nest, m_line.words[m_next]));
    }
    return chooseNestedLoops(m_nest, std::span(m_line.words).subspan(first, end - first), meanings);
}

std::pair<LoopId, LoopId> StepReader::twoNestedLoops(std::string_view between)
{
    std::vector<Word> names;
    std::vector<std::vector<LoopId>> meanings;
    while (names.size() < 2) {
        if (!names.empty() && !between.empty())
            expect(between);
        names.push_back(word(msg("a loop")));
        meanings.push_back(meaningsOf(m_nest, names.back()));
    }
    const std::vector<LoopId> loops = chooseNestedLoops(m_nest, names, meanings);
    return {loops[0], loops[1]};
}

ArrayId StepReader::array()
{
    const std::string name = word(msg("an array")).text;
    if (const auto found = m_nest.findArray(name))
        return *found;
    std::vector<std::string> names(m_nest.arrays.size());
    std::ranges::transform(m_nest.arrays, names.begin(), &Array::name);
    const auto nearest = nearestWord(name, names);
    failAt(lastSpan(), msg("There is no array %1.", code(name)),
           nearest ? msg("Did you mean %1?", code(*nearest))
                   : msg("There are %1.", code(joined(names, ", "))));
}

std::int64_t StepReader::number(std::int64_t least, std::int64_t most)
{
    const Word formula = word(msg("a number"));
    const std::int64_t value = Formula(formula, m_parameters).sum();
    if (value >= least && value <= most)
        return value;
    const bool isLiteral = formula.text == std::to_string(value) || value >= kIndexLimit;
    const std::string shown =
        isLiteral ? formula.text : formula.text + " = " + std::to_string(value);
    if (value < least)
        failAt(formula.span, msg("%1 is too small here.", code(shown)),
               msg("It must be at least %1.", withCommas(least)));
    failAt(formula.span, msg("%1 is too large here.", code(shown)),
           msg("It must be at most %1.", withCommas(most)));
}

} // namespace tilescope::inline schedule

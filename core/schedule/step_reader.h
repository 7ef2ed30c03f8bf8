#pragma once

#include "core/base/parameters.h"
#include "core/ir/nest.h"
#include "core/parse/tokens.h"

namespace tilescope::inline schedule {

struct Word {
    std::string text;
    Span span;
};

/// The text of one step: a line of the schedule, or a part of one that ends at a `;`.
struct StepLine {
    std::string text; ///< Without the comment.
    Span span;
    std::vector<Word> words; ///< Never empty.
};

/// Splits a schedule into steps and words. It drops comments, blank lines and commas, and keeps a
/// formula such as `2 * T` as one word.
[[nodiscard]] std::vector<StepLine> stepLinesOf(std::string_view schedule);

/// Reads a step's words from left to right. Like the program's parser, it throws `ParseError` at
/// the first mistake, which points at its word and says what is expected; the driver catches that.
/// The line, the nest and the parameters must outlive it.
class StepReader {
public:
    /// Starts at word number `first`. `example` shows how the step is written.
    StepReader(const StepLine& line, std::size_t first, const Nest& nest,
               const Parameters& parameters, std::string_view example);

    [[nodiscard]] bool atEnd() const { return m_next == m_line.words.size(); }
    /// Whether the keyword comes next, ignoring case.
    [[nodiscard]] bool isNext(std::string_view keyword) const;
    /// Reads the keyword if it comes next.
    bool accept(std::string_view keyword);
    void expect(std::string_view keyword);
    void expectEnd() const;

    /// Reads any word. `what` describes it in the error if it is missing: msg("a level").
    [[nodiscard]] Word word(const Message& what);
    /// Reads a loop's name: `i`, or `S2.i`. Like the functions below, it refuses a loop with jumps.
    [[nodiscard]] LoopId loop();
    /// Also accepts a counted loop with jumps, for a step that moves none of its code.
    [[nodiscard]] LoopId loopLeftInPlace();
    /// Reads one or more distinct loops that are nested in one another, up to the keyword or the
    /// end. A name that several loops have is accepted if only one of them is nested with the rest.
    [[nodiscard]] std::vector<LoopId> nestedLoops(std::string_view until = {});
    /// Reads exactly two nested loops, in the order written, with the keyword between them if
    /// given.
    [[nodiscard]] std::pair<LoopId, LoopId> twoNestedLoops(std::string_view between = {});
    [[nodiscard]] ArrayId array();
    /// Reads `32`, `0x1100`, `-1`, `T`, or sums, products and quotients of those: `2*T`, `N/4`.
    [[nodiscard]] std::int64_t number(std::int64_t least = -kLargestNumber,
                                      std::int64_t most = kLargestNumber);

    [[nodiscard]] const Nest& nest() const { return m_nest; }
    [[nodiscard]] const StepLine& line() const { return m_line; }
    /// The span of the word that was read last.
    [[nodiscard]] Span lastSpan() const { return m_line.words[m_next - 1].span; }

    static constexpr std::int64_t kLargestNumber = (std::int64_t{1} << 31) - 1;

private:
    [[noreturn]] void failAsMissing(const Message& what) const;

    const StepLine& m_line;
    std::size_t m_next;
    const Nest& m_nest;
    const Parameters& m_parameters;
    std::string m_example;
};

} // namespace tilescope::inline schedule

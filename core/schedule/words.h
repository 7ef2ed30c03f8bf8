#pragma once

#include "core/base/parameters.h"
#include "core/ir/nest.h"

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

/// Drops comments, blank lines and commas. `2 * T` is one word.
[[nodiscard]] std::vector<StepLine> stepLinesOf(std::string_view schedule);

/// Reads a step's words from left to right. Each failure points at its word and says what would
/// do. The line, the nest and the parameters must outlive it.
class StepWords {
public:
    /// Starts at word number `first`. `example` shows how the step is written.
    StepWords(const StepLine& line, std::size_t first, const Nest& nest,
              const Parameters& parameters, std::string_view example);

    [[nodiscard]] bool atEnd() const { return m_next == m_line.words.size(); }
    /// Whether the keyword comes next, in any case.
    [[nodiscard]] bool isNext(std::string_view keyword) const;
    /// Reads the keyword if it comes next.
    bool accept(std::string_view keyword);
    [[nodiscard]] Result<void> expect(std::string_view keyword);
    [[nodiscard]] Result<void> expectEnd() const;

    /// Any word. `what` names it if it is missing: msg("a level").
    [[nodiscard]] Result<std::string> word(const Message& what);
    /// `i`, or `S2.i`.
    [[nodiscard]] Result<LoopId> loop();
    /// Different loops that lie inside one another, up to the keyword or the end; at least one.
    /// A name is not ambiguous if only one of its loops lies in line with the others.
    [[nodiscard]] Result<std::vector<LoopId>> nestedLoops(std::string_view until = {});
    /// Likewise two, as written, with the keyword between them if there is one.
    [[nodiscard]] Result<std::pair<LoopId, LoopId>> twoNestedLoops(std::string_view between = {});
    [[nodiscard]] Result<ArrayId> array();
    /// `32`, `0x1100`, `-1`, `T`, or sums, products and quotients of those: `2*T`, `N/4`.
    [[nodiscard]] Result<std::int64_t> number(std::int64_t least = -kLargestNumber,
                                              std::int64_t most = kLargestNumber);

    [[nodiscard]] const StepLine& line() const { return m_line; }
    /// Of the word that was read last.
    [[nodiscard]] Span lastSpan() const { return m_line.words[m_next - 1].span; }

    static constexpr std::int64_t kLargestNumber = (std::int64_t{1} << 31) - 1;

private:
    [[nodiscard]] Failure lacks(const Message& what) const;

    const StepLine& m_line;
    std::size_t m_next;
    const Nest& m_nest;
    const Parameters& m_parameters;
    std::string m_example;
};

} // namespace tilescope::inline schedule

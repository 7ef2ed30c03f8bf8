#pragma once

#include "core/parse/nest_builder.h"

namespace tilescope::inline parse {

/// What is assumed of the variables that a loop changes, while its body is being read. A variable
/// is first taken to stay as it is, then to grow by a constant, then to alternate between two
/// values, and last to be unknown.
struct NestBuilder::LoopAttempt {
    enum class Outcome { Holds, Revised, Fails };

    Loop loop;
    std::optional<VariableId> counter; ///< Its value is the variable of a counted loop.
    Index start;
    Flow entry;
    JumpTarget exit{.kind = syntax::Item::Kind::Break};

    std::map<VariableId, std::int64_t> steps;
    std::map<VariableId, Knowledge> inOddIterations;
    std::map<VariableId, Knowledge> unknown;
    std::map<VariableId, Knowledge> firstEnds; ///< How the first iteration left each of these.

    /// What is assumed when the loop's variable is `distance` past its start.
    [[nodiscard]] Knowledge at(VariableId variable, const Index& distance, bool isOdd) const;
    [[nodiscard]] Flow flowAt(const Index& distance, bool isOdd) const;
    [[nodiscard]] Index distance() const
    {
        return counter ? Index::variable(loop.id) - start : Index();
    }
    /// Compares the assumptions with how an even and perhaps an odd iteration have ended.
    [[nodiscard]] Outcome check(const UseLog& log, std::span<const Flow> ends);
    /// What holds when the loop's test fails. `end` is how an iteration ends.
    [[nodiscard]] Flow after(const UseLog& log, const Flow& end, const LoopContext& loops) const;

private:
    void revise(VariableId variable, const Knowledge& end);
};

} // namespace tilescope::inline parse

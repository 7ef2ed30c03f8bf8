#include "core/ir/ranges.h"
#include "core/ir/walk.h"
#include "core/schedule/suggestions.h"
#include "core/schedule/target.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline schedule {
namespace {

Candidates shorterLoops(const StepContext& context, LoopId id, const std::string& axis)
{
    const Nest& nest = context.nest;
    const Loop& loop = *findLoop(nest.body, id);
    const std::string outer = unusedName(nest, loop.name + "o");
    const std::string inner = unusedName(nest, loop.name + "i");
    Candidates candidates;
    const Target target = targetOf(context.machine);
    for (const std::int64_t length : target.boundLengths) {
        if (length >= mostTrips(loop, loopRanges(nest)))
            continue;
        Repair repair{msg("Split %1 by %2 first", code(loop.name), length),
                      {fmt::format("split {} {} {} {}", loopLabel(nest, id), length, outer, inner),
                       fmt::format("bind {} {}", inner, axis)}};
        // Left unbound, the outer half would launch one kernel after another.
        if (axis.starts_with("thread."))
            repair.steps.push_back(fmt::format("bind {} block.{}", outer, axis.back()));
        candidates.push_back(std::move(repair));
    }
    return candidates;
}

} // namespace

std::vector<Candidates> suggestForBind(const StepContext& context,
                                       const LegalityViolation& violation)
{
    if (violation.witness)
        return suggestForRace(context, violation);
    const LoopId loop = context.words.loop();
    context.words.accept("to");
    return {shorterLoops(context, loop, context.words.word({}).text)};
}

std::vector<Candidates> suggestForFold(const StepContext& context,
                                       const LegalityViolation& violation)
{
    if (!violation.witness)
        return {};
    StepReader& words = context.words;
    const ArrayId id = words.array();
    const std::int64_t rows = words.number();
    const std::int64_t dimension = words.accept("dimension") ? words.number() : 0;
    const Array& array = context.nest.arrays[id];
    constexpr std::int64_t kMostRowsAdded = 16;
    Candidates candidates;
    for (std::int64_t more = rows + 1;
         more <= std::min(rows + kMostRowsAdded, array.extents[dimension] - 1); ++more)
        candidates.push_back(
            {msg("Keep %1 rows", more),
             {fmt::format("fold {} {}", array.name, more) +
              (dimension > 0 ? fmt::format(" dimension {}", dimension) : std::string())}});
    return {candidates};
}

} // namespace tilescope::inline schedule

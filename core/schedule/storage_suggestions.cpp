#include "core/ir/ranges.h"
#include "core/ir/walk.h"
#include "core/schedule/suggestions.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline schedule {
namespace {

/// Lengths to try for the part of a loop that is bound to an axis, longest first.
std::vector<std::int64_t> lengthsFor(const Machine& machine)
{
    const auto* accelerator = machine.as<Accelerator>();
    if (!accelerator)
        return {256, 32, 16, 8, 4, 2};
    std::set<std::int64_t, std::greater<>> lengths;
    for (const BufferLevel& level : accelerator->levels)
        for (const int axis : {0, 1})
            for (std::int64_t length = level.fanout(axis); length > 1; length /= 2)
                lengths.insert(length);
    return {lengths.begin(), lengths.end()};
}

Candidates shorterLoops(const StepContext& context, LoopId id, const std::string& axis)
{
    const Nest& nest = context.nest;
    const Loop& loop = *findLoop(nest.body, id);
    const std::string outer = unusedName(nest, loop.name + "o");
    const std::string inner = unusedName(nest, loop.name + "i");
    Candidates candidates;
    for (const std::int64_t length : lengthsFor(context.machine)) {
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
    const auto loop = context.words.loop();
    context.words.accept("to");
    const auto axis = context.words.word({});
    if (!loop || !axis)
        return {};
    return {shorterLoops(context, *loop, *axis)};
}

std::vector<Candidates> suggestForFold(const StepContext& context,
                                       const LegalityViolation& violation)
{
    StepReader& words = context.words;
    const auto id = words.array();
    const auto rows = words.number();
    const auto dimension = words.accept("dimension") ? words.number() : 0;
    if (!id || !rows || !dimension || !violation.witness)
        return {};
    const Array& array = context.nest.arrays[*id];
    constexpr std::int64_t kMostRowsAdded = 16;
    Candidates candidates;
    for (std::int64_t more = *rows + 1;
         more <= std::min(*rows + kMostRowsAdded, array.extents[*dimension] - 1); ++more)
        candidates.push_back(
            {msg("Keep %1 rows", more),
             {fmt::format("fold {} {}", array.name, more) +
              (*dimension > 0 ? fmt::format(" dimension {}", *dimension) : std::string())}});
    return {candidates};
}

} // namespace tilescope::inline schedule

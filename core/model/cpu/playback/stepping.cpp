#include "core/model/cpu/playback/stepping.h"

#include "core/ir/walk.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

/// Identifies one iteration of a loop, or one contiguous part of the run outside that loop.
struct IterationKey {
    bool isInside = false;
    std::vector<std::int64_t> identity;

    bool operator==(const IterationKey&) const = default;
};

Result<IterationKey> iterationAt(const Stepper& stepper, const Loop& loop, std::int64_t position)
{
    const bool jumps = hasJumps(stepper.context.nest->body);
    return stepper.history.leadingTraceAt(position, stepper.progress).map([&](const Trace* trace) {
        const Site& site = stepper.context.siteOf(trace->executed());
        // With recursion the same values of the variables come back, so the iterations are counted.
        if (jumps)
            return IterationKey{site.isInside(loop.id),
                                {trace->interpreter()->iterationsStarted(loop.id)}};
        IterationKey key;
        for (const Loop* around : site.loops) {
            // A sibling of our loop counts as one part, however many iterations it has.
            key.identity.push_back(around->id);
            key.isInside = around == &loop;
            if (!key.isInside && !findLoop(around->body, loop.id))
                return key;
            key.identity.push_back(trace->variables()[around->id]);
            if (key.isInside)
                return key;
        }
        key.identity.push_back(-1 - site.number); // negative, so that it is no loop's id
        return key;
    });
}

/// The farthest position in a direction (1 or -1) that has the same key. Those positions are
/// contiguous, so an exponential search finds the edge without visiting all of them.
Result<std::int64_t> edgeOf(const Stepper& stepper, const Loop& loop, const IterationKey& key,
                            std::int64_t position, int direction)
{
    bool isGrowing = true;
    for (std::int64_t stride = 1; stride > 0; stride = isGrowing ? stride * 2 : stride / 2) {
        const std::int64_t probe = position + direction * stride;
        const Result<IterationKey> there = probe >= 0 && probe < stepper.length
                                               ? iterationAt(stepper, loop, probe)
                                               : IterationKey{};
        if (!there)
            return failureOf(there);
        if (*there == key)
            position = probe;
        else
            isGrowing = false;
    }
    return position;
}

} // namespace

Result<std::int64_t> Stepper::toStatement(std::int64_t position, bool forwards) const
{
    const int direction = forwards ? 1 : -1;
    for (position += direction; position > 0 && position < length; position += direction) {
        const Result<const Trace*> trace = history.traceAt(position, progress);
        if (!trace)
            return failureOf(trace);
        if ((*trace)->accessesSoFar().size() == 1)
            break;
    }
    return std::clamp<std::int64_t>(position, 0, length - 1);
}

Result<std::int64_t> Stepper::toMiss(std::int64_t position, bool forwards) const
{
    // Simulation only runs forwards, so going back searches ever longer ranges from their start.
    std::int64_t begin = position + 1;
    std::int64_t end = forwards ? length : position;
    for (std::int64_t width = 256; end > 0; width *= 2) {
        if (!forwards)
            begin = std::max<std::int64_t>(0, end - width);
        std::optional<std::int64_t> found;
        for (std::int64_t at = begin; at < end && !(forwards && found); ++at) {
            const Result<const CacheSnapshot*> snapshot = history.snapshotAt(at, progress);
            if (!snapshot)
                return failureOf(snapshot);
            if ((*snapshot)->missed())
                found = at;
        }
        if (found || forwards)
            return found.value_or(length - 1);
        end = begin;
    }
    return 0;
}

Result<std::int64_t> Stepper::toIteration(const Loop& loop, std::int64_t position,
                                          bool forwards) const
{
    for (std::int64_t at = forwards ? position : position - 1; at >= 0 && at < length;) {
        const Result<IterationKey> key = iterationAt(*this, loop, at);
        if (!key || !progress.proceed())
            return key ? cancelled() : failureOf(key);
        if (forwards && key->isInside && at > position)
            return at;
        Result<std::int64_t> edge = edgeOf(*this, loop, *key, at, forwards ? 1 : -1);
        if (!edge || (!forwards && key->isInside))
            return edge;
        at = *edge + (forwards ? 1 : -1);
    }
    return forwards ? length - 1 : 0;
}

} // namespace tilescope::inline model::inline cpu

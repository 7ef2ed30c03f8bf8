#include "core/model/cpu/playback/stepping.h"

#include "core/ir/walk.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

/// Equal for all accesses of one iteration of a loop, or of one stretch outside the loop.
struct Episode {
    bool isInside = false;
    std::vector<std::int64_t> identity;

    bool operator==(const Episode&) const = default;
};

/// Tells episodes apart, and finds where one ends without visiting all of it.
class Episodes {
public:
    Episodes(const Stepper& stepper, const Loop& loop) : m_stepper(stepper), m_loop(loop) {}

    [[nodiscard]] Result<Episode> at(std::int64_t position) const
    {
        return m_stepper.replay.traceAt(position, m_stepper.progress).map([&](const Trace* trace) {
            Episode episode;
            for (const Loop* around : m_stepper.setting.siteOf(trace->executed()).loops) {
                // Another loop beside ours is one stretch, however often it goes round.
                episode.identity.push_back(around->id);
                episode.isInside = around == &m_loop;
                if (!episode.isInside && !findLoop(around->body, m_loop.id))
                    return episode;
                episode.identity.push_back(trace->variables()[around->id]);
                if (episode.isInside)
                    return episode;
            }
            const Executed& executed = trace->executed();
            episode.identity.push_back(executed.statement
                                           ? reinterpret_cast<std::intptr_t>(executed.statement)
                                           : reinterpret_cast<std::intptr_t>(executed.branch));
            return episode;
        });
    }

    /// The farthest position in a direction (1 or -1) that is in the same episode. An episode is
    /// one unbroken stretch, so doubling and then halving the stride finds its edge.
    [[nodiscard]] Result<std::int64_t> edgeOf(const Episode& episode, std::int64_t position,
                                              int direction) const
    {
        bool isGrowing = true;
        for (std::int64_t stride = 1; stride > 0; stride = isGrowing ? stride * 2 : stride / 2) {
            const std::int64_t probe = position + direction * stride;
            const Result<Episode> there =
                probe >= 0 && probe < m_stepper.length ? at(probe) : Episode{};
            if (!there)
                return failureOf(there);
            if (*there == episode)
                position = probe;
            else
                isGrowing = false;
        }
        return position;
    }

private:
    const Stepper& m_stepper;
    const Loop& m_loop;
};

} // namespace

Result<std::int64_t> Stepper::toStatement(std::int64_t position, bool forwards) const
{
    const int direction = forwards ? 1 : -1;
    for (position += direction; position > 0 && position < length; position += direction) {
        const Result<const Trace*> trace = replay.traceAt(position, progress);
        if (!trace)
            return failureOf(trace);
        if ((*trace)->accessesSoFar().size() == 1)
            break;
    }
    return std::clamp<std::int64_t>(position, 0, length - 1);
}

Result<std::int64_t> Stepper::toMiss(std::int64_t position, bool forwards) const
{
    // A replay only runs forwards, so going back searches ever longer stretches from their start.
    std::int64_t begin = position + 1;
    std::int64_t end = forwards ? length : position;
    for (std::int64_t width = 256; end > 0; width *= 2) {
        if (!forwards)
            begin = std::max<std::int64_t>(0, end - width);
        std::optional<std::int64_t> found;
        for (std::int64_t at = begin; at < end && !(forwards && found); ++at) {
            const Result<const Moment*> moment = replay.momentAt(at, progress);
            if (!moment)
                return failureOf(moment);
            if ((*moment)->missed())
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
    const Episodes episodes(*this, loop);
    for (std::int64_t at = forwards ? position : position - 1; at >= 0 && at < length;) {
        const Result<Episode> episode = episodes.at(at);
        if (!episode || !progress.proceed())
            return episode ? cancelled() : failureOf(episode);
        if (forwards && episode->isInside && at > position)
            return at;
        Result<std::int64_t> edge = episodes.edgeOf(*episode, at, forwards ? 1 : -1);
        if (!edge || (!forwards && episode->isInside))
            return edge;
        at = *edge + (forwards ? 1 : -1);
    }
    return forwards ? length - 1 : 0;
}

} // namespace tilescope::inline model::inline cpu

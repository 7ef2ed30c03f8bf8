// The history of an element on a CPU. A short run is simulated from its start. In a long one the
// accesses are found from the loop bounds, and each has the outcome that the playback estimates.

#include "core/analysis/work.h"
#include "core/base/text.h"
#include "core/ir/rewriting.h"
#include "core/ir/walk.h"
#include "core/model/cpu/playback/line_follower.h"
#include "core/model/cpu/playback/played_run.h"
#include "core/model/position_search.h"

#include <deque>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::int64_t kLongestFollowedRun = 10'000'000;
/// Where the accesses cannot be searched for, only so many are followed.
constexpr std::int64_t kMostFollowedAccesses = 100'000'000;
/// A longer run is searched in stretches, and only those that may hold an access are simulated.
constexpr std::int64_t kStretchAccesses = 1 << 16;
constexpr std::size_t kMostSimulatedStretches = 40;

/// Whether a reference among the nodes may reach the element, with the loops around them in
/// `variables`.
bool mayReach(const Block& nodes, Box variables, const ArrayElement& element)
{
    forEach<Loop>(nodes,
                  [&](const Loop& loop) { variables[loop.id] = loopRange(loop, variables); });
    bool reaches = false;
    forEachExpr(nodes, [&](const Expr& expr) {
        if (reaches || expr.kind != Expr::Kind::Reference || expr.array != element.array)
            return;
        reaches = true;
        for (std::size_t at = 0; hasAffineSubscripts(expr) && at < expr.operands.size(); ++at) {
            const Range range = rangeOf(expr.operands[at].index, variables);
            reaches = reaches && range.low <= element.subscripts[at] &&
                      element.subscripts[at] <= range.high;
        }
    });
    return reaches;
}

/// Whether the code from one place to a later one may reach the element. Only the loops from the
/// outermost one that differs there change. With `isOneCore` the places are one core's, and
/// otherwise a parallel loop may be in any of its iterations.
bool mayReachBetween(const Nest& nest, const ParallelRun::Place& first,
                     const ParallelRun::Place& last, bool isOneCore, const ArrayElement& element)
{
    Box variables = boxAround(first.variables);
    const Block* scope = &nest.body;
    for (const Loop* loop : first.site->loops) {
        if (!last.site->isInside(loop->id))
            break;
        scope = &loop->body;
        const std::int64_t value = last.variables[loop->id];
        variables[loop->id] = !isOneCore && loop->mode == Loop::Mode::Parallel
                                  ? loopRange(*loop, variables)
                                  : hullOf(variables[loop->id], {value, value});
        if (variables[loop->id].size() > 1)
            break;
    }
    return mayReach(*scope, std::move(variables), element);
}

/// Whether any core may reach the element between two positions of a run on several cores.
bool mayCoresReach(const PlayedRun& run, Range positions, const ArrayElement& element)
{
    // The cores' turns are up to this long, so a seek finds each core only so near to its place.
    const std::int64_t slack = 4096 * run.parallel->coreCount();
    const auto runAt = [&](std::int64_t position) {
        ParallelRun there = *run.parallel;
        position = std::clamp<std::int64_t>(position, 0, run.length - 1);
        there.seek(std::max<std::int64_t>(0, position - 64 * there.coreCount()));
        while (there.position() < position && there.advance(0)) {
        }
        return there;
    };
    const Nest& nest = *run.context.nest;
    const ParallelRun first = runAt(positions.low - slack);
    const ParallelRun last = runAt(positions.high + slack);
    if (!mayReachBetween(nest, first.placeOf(first.core()), last.placeOf(last.core()), false,
                         element))
        return false;
    // Each core's own accesses are in the program's order. If all are within one run of a
    // parallel loop, its two places bound them.
    const std::optional<CoreBlock> block = first.blockOf(first.core());
    const ParallelRun::Place& end = last.placeOf(last.core());
    if (!block || !end.site->isInside(block->loop->id))
        return true;
    for (const Loop* loop : end.site->loops) {
        if (loop == block->loop)
            break;
        if (end.variables[loop->id] != first.placeOf(first.core()).variables[loop->id])
            return true;
    }
    for (int core = 0; core < first.coreCount(); ++core) {
        const std::optional<CoreBlock> own = first.blockOf(core);
        if (!own || first.hasFinished(core))
            continue;
        const ParallelRun::Place& from = first.placeOf(core);
        const ParallelRun::Place& to = last.placeOf(core);
        Box wholeBlock = boxAround(end.variables);
        wholeBlock[own->loop->id] = own->values;
        if (from.site && to.site ? mayReachBetween(nest, from, to, true, element)
                                 : mayReach(own->loop->body, wholeBlock, element))
            return true;
    }
    return false;
}

/// Keeps the events that are nearest to one position, of all that it is given in order.
class NearestEvents {
public:
    NearestEvents(std::int64_t around, Range positions) : m_around(around), m_listed(positions) {}

    /// They are all of one position.
    void add(std::vector<ElementEvent>& events)
    {
        constexpr std::size_t kMost = ElementHistory::kMostEvents;
        if (events.empty() || events.front().position > m_listed.high)
            return;
        if (m_events.size() >= kMost && m_events[kMost / 2].position >= m_around) {
            m_listed.high = events.front().position - 1;
            m_isFull = true;
            return;
        }
        std::ranges::move(events, std::back_inserter(m_events));
        if (m_events.size() > kMost)
            m_listed.low = m_events[m_events.size() - kMost - 1].position + 1;
        while (!m_events.empty() && m_events.front().position < m_listed.low)
            m_events.pop_front();
    }

    /// Whether it has refused an event, and so will take no more.
    [[nodiscard]] bool isFull() const { return m_isFull; }
    [[nodiscard]] ElementHistory history() const
    {
        return {.listed = m_listed, .events = {m_events.begin(), m_events.end()}};
    }

private:
    std::int64_t m_around;
    Range m_listed;
    bool m_isFull = false;
    std::deque<ElementEvent> m_events;
};

class CacheHistories : public ElementHistories {
public:
    explicit CacheHistories(std::unique_ptr<PlayedRun> run) : m_run(std::move(run)) {}

    Result<ElementHistory> of(const ArrayElement& element, std::int64_t around,
                              const Progress& progress) override
    {
        const Nest& nest = *m_run->context.nest;
        const bool isSearched = m_run->length > kLongestFollowedRun && !m_run->context.recorded &&
                                isStatic(nest) && countWork(nest).isExact;
        const std::optional<ParallelRun>& parallel = m_run->parallel;
        std::optional<int> owner;
        if (parallel && std::ranges::count(parallel->arraysOfEachCore(), element.array) > 0) {
            const auto now =
                m_run->history.snapshotAt(std::min(around, m_run->length - 1), progress);
            if (!now)
                return failureOf(now);
            owner = (*now)->core();
        }
        LineFollower follower(*m_run, element, owner.value_or(0));
        Result<ElementHistory> history = isSearched ? searched(element, follower, around, progress)
                                                    : followed(follower, around, progress);
        if (history && owner)
            history->addNote(msg("Each core has its own copy. This is that of core %1.", *owner));
        return history;
    }

private:
    [[nodiscard]] Message summaryOf(std::int64_t reads, std::int64_t writes,
                                    std::int64_t misses) const
    {
        return msg("Reads: %1 · Writes: %2 · %3 misses: %4", withCommas(reads), withCommas(writes),
                   m_run->context.cpu.levels.front().name, withCommas(misses));
    }

    Result<ElementHistory> followed(LineFollower& follower, std::int64_t around,
                                    const Progress& progress)
    {
        const Range positions{0, std::min(m_run->length, kMostFollowedAccesses) - 1};
        NearestEvents nearest(around, positions);
        std::map<ElementEvent::Kind, std::int64_t> counts;
        std::int64_t misses = 0;
        std::vector<ElementEvent> events;
        const auto visit = [&](const CacheSnapshot& snapshot) {
            events.clear();
            follower.follow(snapshot, events);
            for (const ElementEvent& event : events) {
                ++counts[event.kind];
                misses += event.isCostly ? 1 : 0;
            }
            nearest.add(events);
            return true;
        };
        return m_run->visitExactly(positions, visit, progress).map([&] {
            ElementHistory history = nearest.history();
            history.summary = summaryOf(counts[ElementEvent::Kind::Read],
                                        counts[ElementEvent::Kind::Write], misses);
            if (history.listed.size() < m_run->length)
                history.note = msg(
                    "%1 %2",
                    msg("The list covers accesses %1 to %2.", withCommas(history.listed.low + 1),
                        withCommas(history.listed.high + 1)),
                    positions.size() == m_run->length
                        ? msg("The counts are of the whole run.")
                        : msg("The counts are of the first %1.", withCommas(positions.size())));
            return history;
        });
    }

    [[nodiscard]] bool mayAccess(const ArrayElement& element, Range positions)
    {
        if (m_run->parallel)
            return mayCoresReach(*m_run, positions, element);
        const auto placeAt = [&](std::int64_t position) {
            const Trace* trace = m_run->history.traceAt(position, {}).value();
            return ParallelRun::Place{&m_run->context.siteOf(trace->executed()),
                                      {trace->variables().begin(), trace->variables().end()}};
        };
        return mayReachBetween(*m_run->context.nest, placeAt(positions.low),
                               placeAt(positions.high), true, element);
    }

    Result<ElementHistory> searched(const ArrayElement& element, const LineFollower& follower,
                                    std::int64_t around, const Progress& progress)
    {
        const auto positionsOf = [&](Range stretches) {
            return Range{stretches.low * kStretchAccesses,
                         std::min((stretches.high + 1) * kStretchAccesses, m_run->length) - 1};
        };
        const Result<FoundPositions> found = findPositions(
            {0, (m_run->length - 1) / kStretchAccesses}, around / kStretchAccesses,
            kMostSimulatedStretches,
            [&](Range stretches) { return mayAccess(element, positionsOf(stretches)); },
            progress.part(0, 0));
        if (!found)
            return failureOf(found);
        NearestEvents nearest(around, positionsOf(found->searched));
        const auto visit = [&](const CacheSnapshot& snapshot) {
            if (follower.isAccessedBy(snapshot.trace.access())) {
                std::vector events{follower.accessAlone(snapshot)};
                nearest.add(events);
            }
            return !nearest.isFull();
        };
        const auto count = static_cast<double>(found->positions.size());
        double done = 0;
        for (const std::int64_t stretch : found->positions) {
            const Progress part = progress.part(done / count, (done + 1) / count);
            if (const auto ran = m_run->visitPlayed(positionsOf({stretch, stretch}), visit, part);
                !ran)
                return failureOf(ran);
            ++done;
            if (nearest.isFull())
                break;
        }
        ElementHistory history = nearest.history();
        history.source = Source::Estimated;
        history.summary = summaryOf(history.count(ElementEvent::Kind::Read),
                                    history.count(ElementEvent::Kind::Write),
                                    std::ranges::count_if(history.events, &ElementEvent::isCostly));
        history.addNote(msg("In a run this long, only the element's own accesses are listed."));
        if (history.listed.size() < m_run->length)
            history.addNote(msg("The list and the counts cover accesses %1 to %2.",
                                withCommas(history.listed.low + 1),
                                withCommas(history.listed.high + 1)));
        return history;
    }

    std::unique_ptr<PlayedRun> m_run;
};

} // namespace

Result<std::shared_ptr<ElementHistories>> historiesOn(const Cpu&, const ModelInput& input,
                                                      const Progress& progress)
{
    Result<std::unique_ptr<PlayedRun>> run = PlayedRun::of(input, progress);
    if (!run)
        return failureOf(run);
    return std::make_shared<CacheHistories>(std::move(*run));
}

} // namespace tilescope::inline model::inline cpu

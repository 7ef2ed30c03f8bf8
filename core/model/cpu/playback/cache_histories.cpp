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
/// Each may need its own simulation of the accesses before it.
constexpr std::size_t kMostEstimatedEvents = 64;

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
            return;
        }
        std::ranges::move(events, std::back_inserter(m_events));
        if (m_events.size() > kMost)
            m_listed.low = m_events[m_events.size() - kMost - 1].position + 1;
        while (!m_events.empty() && m_events.front().position < m_listed.low)
            m_events.pop_front();
    }

    [[nodiscard]] ElementHistory history() const
    {
        return {.listed = m_listed, .events = {m_events.begin(), m_events.end()}};
    }

private:
    std::int64_t m_around;
    Range m_listed;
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
        return isSearched ? searched(element, around, progress)
                          : followed(element, around, progress);
    }

private:
    [[nodiscard]] Message summaryOf(std::int64_t reads, std::int64_t writes,
                                    std::int64_t misses) const
    {
        return msg("Reads: %1 · Writes: %2 · %3 misses: %4", withCommas(reads), withCommas(writes),
                   m_run->context.cpu.levels.front().name, withCommas(misses));
    }

    Result<ElementHistory> followed(const ArrayElement& element, std::int64_t around,
                                    const Progress& progress)
    {
        const Range positions{0, std::min(m_run->length, kMostFollowedAccesses) - 1};
        LineFollower follower(m_run->context, element);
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

    /// Between two accesses, only the loops from the outermost one that differs there change.
    [[nodiscard]] bool mayAccess(const ArrayElement& element, const LineFollower& follower,
                                 Range positions)
    {
        const PlaybackContext& context = m_run->context;
        const Trace* trace = m_run->history.traceAt(positions.low, {}).value();
        if (positions.size() == 1)
            return follower.isAccessedBy(trace->access());
        Box variables = boxAround(trace->variables());
        const Site& first = context.siteOf(trace->executed());
        trace = m_run->history.traceAt(positions.high, {}).value();
        const Site& last = context.siteOf(trace->executed());
        const Block* scope = &context.nest->body;
        for (const Loop* loop : first.loops) {
            if (!last.isInside(loop->id))
                break;
            scope = &loop->body;
            const std::int64_t value = trace->variables()[loop->id];
            variables[loop->id] = hullOf(variables[loop->id], {value, value});
            if (variables[loop->id].size() > 1)
                break;
        }
        return mayReach(*scope, std::move(variables), element);
    }

    Result<ElementHistory> searched(const ArrayElement& element, std::int64_t around,
                                    const Progress& progress)
    {
        const LineFollower follower(m_run->context, element);
        const Result<FoundPositions> found = findPositions(
            {0, m_run->length - 1}, around, kMostEstimatedEvents,
            [&](Range range) { return mayAccess(element, follower, range); }, progress.part(0, 0));
        if (!found)
            return failureOf(found);
        ElementHistory history{.listed = found->searched};
        for (const std::int64_t position : found->positions) {
            const double done = static_cast<double>(history.events.size()) /
                                static_cast<double>(found->positions.size());
            const auto snapshot = m_run->history.snapshotAt(position, progress.part(done, done));
            if (!snapshot)
                return failureOf(snapshot);
            history.events.push_back(follower.accessAlone(**snapshot));
            if ((*snapshot)->start != 0)
                history.source = Source::Estimated;
        }
        history.summary = summaryOf(history.count(ElementEvent::Kind::Read),
                                    history.count(ElementEvent::Kind::Write),
                                    std::ranges::count_if(history.events, &ElementEvent::isCostly));
        history.note = msg("In a run this long, only the element's own accesses are listed.");
        if (history.listed.size() < m_run->length)
            history.note =
                msg("%1 %2", history.note,
                    msg("The list and the counts cover accesses %1 to %2.",
                        withCommas(history.listed.low + 1), withCommas(history.listed.high + 1)));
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

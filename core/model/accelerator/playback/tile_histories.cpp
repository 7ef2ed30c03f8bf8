// The history of an element on an accelerator: the moves of the tiles that hold it, and its uses by
// the PEs.

#include "core/base/text.h"
#include "core/model/accelerator/accelerator_model.h"
#include "core/model/accelerator/playback/clock.h"
#include "core/model/accelerator/transfers.h"
#include "core/model/element_history.h"
#include "core/model/position_search.h"

#include <algorithm>
#include <ranges>

namespace tilescope::inline model::inline accelerator {
namespace {

/// Follows one element of one operand.
class WordFollower {
public:
    WordFollower(const AcceleratorRun& run, int operand, Box element)
        : m_run(run),
          m_tiling(run.tiling),
          m_clock(run),
          m_operand(operand),
          m_element(std::move(element)),
          m_steps(m_tiling.count(m_tiling.temporal())),
          m_links(run.mapping.links())
    {
        std::erase_if(m_links, [&](const LevelLink& link) { return link.operand != operand; });
    }

    [[nodiscard]] std::int64_t steps() const { return m_steps; }

    /// The position at which a step begins, or the run's length after the last.
    [[nodiscard]] std::int64_t startOf(std::int64_t step) const
    {
        return step < m_steps ? m_clock.positionOf(pointAt(step)) : m_clock.length();
    }

    /// Whether something may happen to the element in these steps.
    [[nodiscard]] bool mayHappenIn(Range steps) const
    {
        const LoopValues before = pointAt(std::max<std::int64_t>(steps.low - 1, 0));
        const LoopValues last = pointAt(steps.high);
        const LoopValues after = pointAt(std::min(steps.high + 1, m_steps - 1));
        const bool mayHappen = std::ranges::any_of(m_links, [&](const LevelLink& link) {
            const LoopSet time = m_tiling.timeLoops(link.child, m_operand);
            const bool changesTile = steps.low == 0 || steps.high == m_steps - 1 ||
                                     restricted(before, time) != restricted(after, time);
            return changesTile && mayHoldBetween(before, last, time);
        });
        return mayHappen && (steps.size() > 1 || !eventsAt(steps.low).empty());
    }

    [[nodiscard]] std::vector<ElementEvent> eventsAt(std::int64_t step) const
    {
        std::vector<ElementEvent> events;
        for (const LevelLink& link : m_links)
            addMoves(link, TileMove::Direction::In, step, events);
        for (const LevelLink& link : std::views::reverse(m_links)) {
            addMoves(link, TileMove::Direction::Out, step, events);
            addReplacement(link, step, events);
        }
        return events;
    }

private:
    [[nodiscard]] LoopValues pointAt(std::int64_t step) const
    {
        return m_tiling.pointAt(step, m_tiling.temporal());
    }

    /// Whether the tiles that `time` selects, from one point to another, may hold the element.
    [[nodiscard]] bool mayHoldBetween(const LoopValues& first, const LoopValues& last,
                                      LoopSet time) const
    {
        LoopSet fixed = 0;
        for (; time; time &= time - 1) {
            fixed |= only(outermostOf(time));
            if (first[outermostOf(time)] != last[outermostOf(time)])
                break;
        }
        const LoopSet inner = m_tiling.all() & ~fixed;
        return encloses(
            hullOf(m_tiling.boxAt(m_operand, first, inner), m_tiling.boxAt(m_operand, last, inner)),
            m_element);
    }

    /// Whether any copy of the link's inner level holds the element in a step.
    [[nodiscard]] bool isHeldAt(const LevelLink& link, std::int64_t step) const
    {
        LoopValues copy = restricted(pointAt(step), m_tiling.timeLoops(link.child, m_operand));
        do {
            if (encloses(m_tiling.tileAt(link.child, m_operand, copy), m_element))
                return true;
        } while (m_tiling.advance(copy, m_tiling.copyLoops(link.child)));
        return false;
    }

    [[nodiscard]] const std::string& nameOf(int level) const
    {
        return m_run.machine.levels[level].name;
    }

    /// The column and the row of a copy inside the PE array.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> peOf(std::int64_t copy) const
    {
        const BufferLevel& array = m_run.array();
        return {copy % array.fanoutX, copy / array.fanoutX % array.fanoutY};
    }

    [[nodiscard]] Message pesText(const std::vector<std::int64_t>& copies) const
    {
        const auto [column, row] = peOf(copies.front());
        if (copies.size() == 1)
            return msg("the PE in row %1, column %2", row, column);
        if (std::ranges::all_of(copies, [&, y = row](auto copy) { return peOf(copy).second == y; }))
            return msg("%1 PEs in row %2", withCommas(std::ssize(copies)), row);
        if (std::ranges::all_of(copies,
                                [&, x = column](auto copy) { return peOf(copy).first == x; }))
            return msg("%1 PEs in column %2", withCommas(std::ssize(copies)), column);
        return msg("%1 PEs", withCommas(std::ssize(copies)));
    }

    /// The cycle in which the picture shows a move. In a systolic array each PE runs one cycle
    /// behind its neighbours above and left, and the stationary words come a row at a time.
    [[nodiscard]] std::int64_t cycleOf(const LevelLink& link, bool isIn, std::int64_t step,
                                       const std::vector<std::int64_t>& copies) const
    {
        const std::int64_t start = startOf(step);
        if (!m_run.array().isSystolic || link.child >= m_run.arrayLevel())
            return isIn ? start : startOf(step + 1) - 1;
        const AcceleratorClock::Fold fold = m_clock.foldAt(start);
        const std::int64_t atFirstPe = start - fold.cycle + step - fold.firstStep;
        const auto [column, row] = peOf(isIn ? copies.front() : copies.back());
        if (isIn && link.child != kMultipliers &&
            foldingOf(m_tiling, m_run.arrayLevel()).stationary == m_operand)
            return std::max(start, atFirstPe + row - m_run.array().fanoutY);
        return std::min(atFirstPe + column + row, m_clock.length() - 1);
    }

    void describeUse(const LevelLink& link, bool isIn, const Message& pes, bool isNeighbourhood,
                     ElementEvent& event) const
    {
        event.kind = isIn ? ElementEvent::Kind::Read : ElementEvent::Kind::Write;
        event.title = isIn ? msg("Read from %1", nameOf(link.parent))
                           : msg("Written to %1", nameOf(link.parent));
        event.reason = !isIn             ? msg("The result comes from %1.", pes)
                       : isNeighbourhood ? msg("It lies among the neighbours that go to %1.", pes)
                                         : msg("It is used by %1.", pes);
    }

    void describeMove(const LevelLink& link, bool isIn, std::int64_t step, const Box& tile,
                      ElementEvent& event) const
    {
        const std::string& inner = nameOf(link.child);
        const MessageArgument name = code(boxText(m_tiling.operand(m_operand).name, tile));
        event.kind = isIn ? ElementEvent::Kind::Arrival : ElementEvent::Kind::Departure;
        if (isIn && startsFromZero(m_tiling, link, pointAt(step))) {
            event.title = msg("Starts from zero in %1", inner);
            event.reason = msg("Nothing is loaded for the tile %1.", name);
            return;
        }
        event.title =
            isIn ? msg("Loaded into %1", inner) : msg("Written back to %1", nameOf(link.parent));
        const std::string& from = isIn ? nameOf(link.parent) : inner;
        event.reason = volumeOf(tile) == 1 ? msg("It comes from %1.", from)
                                           : msg("It comes from %1, in the tile %2.", from, name);
    }

    void addMoves(const LevelLink& link, TileMove::Direction direction, std::int64_t step,
                  std::vector<ElementEvent>& events) const
    {
        const bool isIn = direction == TileMove::Direction::In;
        const LoopValues point = pointAt(step);
        if (!mayHoldBetween(point, point, m_tiling.timeLoops(link.child, m_operand)) ||
            (isIn && link.child == kMultipliers && startsFromZero(m_tiling, link, point)))
            return;
        std::vector<std::int64_t> copies;
        Box tile;
        for (const TileMove& move : movesOn(m_tiling, link, direction, point)) {
            if (!encloses(move.tile, m_element) || (move.kept && encloses(*move.kept, m_element)))
                continue;
            tile = move.tile;
            for (const TileMove::Copy& copy : move.copies)
                copies.push_back(copy.number);
        }
        if (copies.empty())
            return;
        std::ranges::sort(copies);
        ElementEvent event{.position = cycleOf(link, isIn, step, copies)};
        if (link.child == kMultipliers) {
            describeUse(link, isIn, pesText(copies),
                        volumeOf(tile) > m_tiling.operand(m_operand).wordsPerStep, event);
        } else {
            describeMove(link, isIn, step, tile, event);
            if (link.child < m_run.arrayLevel())
                event.reason = msg("%1 %2", event.reason,
                                   isIn ? msg("It is kept by %1.", pesText(copies))
                                        : msg("It was kept by %1.", pesText(copies)));
        }
        events.push_back(std::move(event));
    }

    /// An input is not written back: the next tile just takes its place.
    void addReplacement(const LevelLink& link, std::int64_t step,
                        std::vector<ElementEvent>& events) const
    {
        if (step == 0 || link.child == kMultipliers || m_tiling.operand(m_operand).isOutput())
            return;
        const LoopSet time = m_tiling.timeLoops(link.child, m_operand);
        if (restricted(pointAt(step - 1), time) != restricted(pointAt(step), time) &&
            isHeldAt(link, step - 1) && !isHeldAt(link, step))
            events.push_back({ElementEvent::Kind::Departure, startOf(step),
                              msg("Leaves %1", nameOf(link.child)),
                              msg("The next tile takes its place.")});
    }

    const AcceleratorRun& m_run;
    const Tiling& m_tiling;
    AcceleratorClock m_clock;
    int m_operand;
    Box m_element;
    std::int64_t m_steps;
    std::vector<LevelLink> m_links; ///< The operand's, outermost first.
};

class TileHistories : public ElementHistories {
public:
    explicit TileHistories(std::shared_ptr<const AcceleratorRun> run) : m_run(std::move(run)) {}

    Result<ElementHistory> of(const ArrayElement& element, std::int64_t around,
                              const Progress& progress) override
    {
        const std::vector<Operand>& operands = m_run->tiling.workload().operands;
        const auto operand = std::ranges::find(operands, element.array, &Operand::array);
        if (operand == operands.end())
            return badInput({}, msg("%1 is not an operand of the statement.",
                                    code(m_run->nest->arrays[element.array].name)));
        const WordFollower follower(*m_run, static_cast<int>(operand - operands.begin()),
                                    boxAround(element.subscripts));
        const AcceleratorClock clock(*m_run);
        // Each step that is found takes work for every PE.
        constexpr std::int64_t kMostPeSteps = 1 << 19;
        const std::int64_t most = std::clamp<std::int64_t>(
            kMostPeSteps / m_run->tiling.count(m_run->tiling.copyLoops(kMultipliers)), 8,
            ElementHistory::kMostEvents / 2);
        const Result<FoundPositions> found = findPositions(
            {0, follower.steps() - 1},
            clock.stepAt(std::clamp<std::int64_t>(around, 0, clock.length() - 1)), most,
            [&](Range steps) { return follower.mayHappenIn(steps); }, progress);
        if (!found)
            return failureOf(found);

        ElementHistory history{.listed = {follower.startOf(found->searched.low),
                                          follower.startOf(found->searched.high + 1) - 1}};
        for (const std::int64_t step : found->positions) {
            std::ranges::move(follower.eventsAt(step), std::back_inserter(history.events));
            if (!progress.proceed())
                return cancelled();
        }
        std::ranges::stable_sort(history.events, {}, &ElementEvent::position);
        history.summary =
            msg("Steps that read it: %1 · that write it: %2",
                history.count(ElementEvent::Kind::Read), history.count(ElementEvent::Kind::Write));
        if (history.listed.size() < clock.length())
            history.note =
                msg("The list and the counts cover cycles %1 to %2.",
                    withCommas(history.listed.low + 1), withCommas(history.listed.high + 1));
        return history;
    }

private:
    std::shared_ptr<const AcceleratorRun> m_run;
};

} // namespace

Result<std::shared_ptr<ElementHistories>>
historiesOn(const Accelerator& machine, const ModelInput& input, const Progress& progress)
{
    // What cannot be played has no positions to list.
    if (const auto playback = AcceleratorModel(input).playback(progress); !playback)
        return failureOf(playback);
    const auto run = prepareAcceleratorRun(input.nest, machine);
    if (!run)
        return failureOf(run);
    return std::make_shared<TileHistories>(*run);
}

} // namespace tilescope::inline model::inline accelerator

#include "core/model/accelerator/playback/frame.h"

#include "core/model/accelerator/transfers.h"
#include "core/model/code_position.h"

#include <algorithm>
#include <map>

namespace tilescope::inline model::inline accelerator {
namespace {

using Direction = TileMove::Direction;
using State = AcceleratorFrame::Pe::State;

constexpr std::int64_t kWidestShown = 256;

/// Gives the array's loops their values at a PE. False if no loop reaches that far.
bool placeAt(const AcceleratorRun& run, std::int64_t x, std::int64_t y, LoopValues& values)
{
    for (auto [axis, place] : {std::pair(0, x), std::pair(1, y)}) {
        for (LoopSet loops = run.tiling.loopsOn(run.arrayLevel(), axis); loops;
             loops &= ~only(innermostOf(loops))) {
            values[innermostOf(loops)] = place % run.tiling.extent(innermostOf(loops));
            place /= run.tiling.extent(innermostOf(loops));
        }
        if (place > 0)
            return false;
    }
    return run.tiling.contains(values);
}

class FrameBuilder {
public:
    FrameBuilder(AcceleratorFrame& frame, const AcceleratorClock::Fold& fold)
        : m_frame(frame), m_run(*frame.run), m_tiling(m_run.tiling), m_fold(fold)
    {
    }

    void build()
    {
        addPes();
        m_frame.holdings.assign(
            m_run.mapping.levelCount(),
            std::vector<std::optional<AcceleratorFrame::Holding>>(m_tiling.operandCount()));
        for (const LevelLink& link : m_run.mapping.links()) {
            if (link.parent >= m_run.arrayLevel())
                addLink(link);
        }
    }

private:
    void addPes()
    {
        const BufferLevel& array = m_run.array();
        m_frame.columns = static_cast<int>(std::min(array.fanoutX, kWidestShown));
        m_frame.rows = static_cast<int>(std::min(array.fanoutY, kWidestShown));
        std::map<std::int64_t, LoopValues> points;
        for (int y = 0; y < m_frame.rows; ++y) {
            for (int x = 0; x < m_frame.columns; ++x) {
                // In a systolic array, each PE runs one cycle behind its neighbours above and left.
                const std::int64_t own = m_fold.cycle - (array.isSystolic ? x + y : 0);
                const std::int64_t step =
                    m_fold.firstStep + std::clamp<std::int64_t>(own, 0, m_fold.steps - 1);
                const auto [point, isNew] = points.try_emplace(step);
                if (isNew)
                    point->second = m_tiling.pointAt(step, m_tiling.temporal());
                State state = own < m_fold.steps ? State::Busy : State::Done;
                if (!placeAt(m_run, x, y, point->second))
                    state = State::Idle;
                else if (y > array.fanoutY + m_fold.cycle)
                    state = State::Empty;
                else if (own < 0)
                    state = State::Waiting;
                m_frame.pes.push_back({state, step});
                m_frame.busyPes += state == State::Busy ? 1 : 0;
            }
        }
    }

    /// The parts of the parent's tile that have been used since it was loaded.
    [[nodiscard]] std::vector<Box> visitedOn(const LevelLink& link) const
    {
        std::vector<Box> boxes;
        const LoopSet tileLoops = m_tiling.tileLoops(link.parent, link.operand);
        for (LoopSet loops = tileLoops & m_tiling.timeLoops(link.child, link.operand); loops;
             loops &= loops - 1) {
            const int loop = outermostOf(loops);
            if (m_frame.loops[loop] == 0)
                continue;
            const LoopSet inner = tileLoops & ~(m_tiling.temporal() & loopsBefore(loop + 1));
            LoopValues earlier = m_frame.loops;
            --earlier[loop];
            const Box last = m_tiling.boxAt(link.operand, earlier, inner);
            earlier[loop] = 0;
            boxes.push_back(hullOf(last, m_tiling.boxAt(link.operand, earlier, inner)));
        }
        return boxes;
    }

    void addLink(const LevelLink& link)
    {
        const LoopSet inner = m_tiling.tileLoops(link.parent, link.operand) &
                              ~m_tiling.timeLoops(link.child, link.operand);
        AcceleratorFrame::Holding holding{m_tiling.tileAt(link.parent, link.operand, m_frame.loops),
                                          m_tiling.boxAt(link.operand, m_frame.loops, inner),
                                          visitedOn(link)};
        const bool entersArray = link.child < m_run.arrayLevel();
        if (entersArray && m_run.array().isSystolic) {
            addWaves(link, holding);
        } else {
            const bool startsStep =
                m_fold.cycle > 0
                    ? m_fold.cycle < m_fold.steps
                    : m_frame.position == AcceleratorClock(m_run).positionOf(m_frame.loops);
            if (startsStep && !startsFromZero(m_tiling, link, m_frame.loops))
                holding.wordsIn = addMoves(link, Direction::In, entersArray);
            if (m_fold.isEnding || (m_fold.cycle >= 0 && m_fold.cycle < m_fold.steps - 1))
                holding.wordsOut = addMoves(link, Direction::Out, entersArray);
        }
        m_frame.holdings[link.parent][link.operand] = holding;
    }

    std::int64_t addMoves(const LevelLink& link, Direction direction, bool entersArray)
    {
        const BufferLevel& array = m_run.array();
        std::int64_t words = 0;
        for (const TileMove& move : movesOn(m_tiling, link, direction, m_frame.loops)) {
            words += move.parentCopy == 0 ? move.words : 0;
            AcceleratorFrame::Feed feed{link.operand, direction == Direction::Out, {}, move.tile};
            for (const TileMove::Copy& copy : move.copies) {
                const std::int64_t x = copy.number % array.fanoutX;
                const std::int64_t y = copy.number / array.fanoutX;
                if (entersArray && x < m_frame.columns && y < m_frame.rows)
                    feed.pes.push_back(static_cast<int>(y * m_frame.columns + x));
            }
            std::erase_if(feed.pes, [&](int pe) { return m_frame.pes[pe].state != State::Busy; });
            std::ranges::sort(feed.pes);
            if (feed.pes.empty())
                continue;
            feed.isAtEdge = true;
            feed.value = valueOf(feed, link.child == kMultipliers, m_frame.step);
            m_frame.feeds.push_back(std::move(feed));
        }
        return words;
    }

    [[nodiscard]] std::optional<double> valueOf(const AcceleratorFrame::Feed& feed,
                                                bool sumsProducts, std::int64_t step) const
    {
        if (!m_run.values || volumeOf(feed.tile) != 1)
            return std::nullopt;
        if (!feed.isOutward || !sumsProducts || !m_run.values->isSum())
            return m_run.values->valueAfter(feed.operand, m_run.elementAt(feed.operand, feed.tile),
                                            feed.isOutward ? step : step - 1);
        double sum = 0;
        for (const int pe : feed.pes)
            sum += m_frame.instanceAt(pe)->result;
        return sum;
    }

    /// A systolic array passes words along its rows or columns, or keeps them for a fold.
    void addWaves(const LevelLink& link, AcceleratorFrame::Holding& holding)
    {
        const bool isOutput = m_tiling.operand(link.operand).isOutput();
        const bool stays = foldingOf(m_tiling, m_run.arrayLevel()).stationary == link.operand;
        const bool alongRows = !stays && m_run.routeOf(link.operand) == Route::Rows;
        const bool alongColumns = !stays && m_run.routeOf(link.operand) == Route::Columns;
        std::map<int, std::vector<int>> lines;
        for (int pe = 0; pe < std::ssize(m_frame.pes); ++pe) {
            const int x = pe % m_frame.columns;
            const int y = pe / m_frame.columns;
            bool takesPart = m_frame.pes[pe].state == State::Busy;
            if (stays && isOutput)
                takesPart = takesPart && m_fold.cycle - x - y == m_fold.steps - 1;
            else if (stays)
                takesPart = m_frame.pes[pe].state != State::Idle &&
                            y == m_run.array().fanoutY + m_fold.cycle;
            if (takesPart)
                lines[alongRows ? y : (alongColumns ? x : pe)].push_back(pe);
        }
        for (const auto& [line, pes] : lines) {
            // An input is seen where it enters, and a sum where it leaves.
            const int end = isOutput ? pes.back() : pes.front();
            const int beyond = end + (isOutput ? 1 : -1) * (alongRows ? 1 : m_frame.columns);
            const bool staysInLine = !alongRows || floorDiv(beyond, m_frame.columns) == line;
            const bool goesOn = (alongRows || alongColumns) && staysInLine && beyond >= 0 &&
                                beyond < std::ssize(m_frame.pes) &&
                                m_frame.pes[beyond].state != State::Idle;
            AcceleratorFrame::Feed feed{
                link.operand, isOutput, pes,
                m_tiling.tileAt(link.child, link.operand, m_frame.pointOf(end))};
            if (!goesOn) {
                feed.isAtEdge = true;
                feed.value = valueOf(feed, false, m_frame.pes[end].step);
                (isOutput ? holding.wordsOut : holding.wordsIn) += volumeOf(feed.tile);
            }
            m_frame.feeds.push_back(std::move(feed));
        }
    }

    AcceleratorFrame& m_frame;
    const AcceleratorRun& m_run;
    const Tiling& m_tiling;
    AcceleratorClock::Fold m_fold;
};

/// A temporal loop has its value at the first PE, and a spatial loop the values of all its PEs.
CodePosition codePositionAt(const AcceleratorRun& run, const LoopValues& temporal)
{
    const PlacedStatement placed = statementsOf(run.nest->body).front();
    CodePosition position{.node = nodeNumberOf(*run.nest, placed.statement)};
    for (const bool isLastPe : {false, true}) {
        std::vector<std::int64_t> variables(run.nest->loopCount);
        for (int at = 0; at < std::ssize(placed.loops); ++at) {
            const Loop& loop = *placed.loops[at];
            const std::int64_t iteration = isLastPe && run.mapping.loops[at].isSpatial()
                                               ? run.tiling.most(at, temporal)
                                               : temporal[at];
            variables[loop.id] = loop.first().evaluate(variables) + iteration * loop.step;
        }
        includeIteration(position, placed.loops, variables);
    }
    return position;
}

} // namespace

LoopValues AcceleratorFrame::pointOf(int pe) const
{
    LoopValues point =
        pes[pe].step == step ? loops : run->tiling.pointAt(pes[pe].step, run->tiling.temporal());
    placeAt(*run, pe % columns, pe / columns, point);
    return point;
}

const RunValues::Instance* AcceleratorFrame::instanceAt(int pe) const
{
    if (!run->values)
        return nullptr;
    return &run->values->instance(run->tiling.rankOf(pointOf(pe), run->tiling.all()));
}

std::optional<double> AcceleratorFrame::sumAt(int pe) const
{
    const Tiling& tiling = run->tiling;
    const int output = tiling.workload().output();
    const bool isShared = (tiling.copyLoops(kMultipliers) & ~tiling.loopsMoving(output)) != 0;
    if (!run->values || !run->isKeptInPe(output) || isShared)
        return std::nullopt;
    const Box element = tiling.tileAt(kMultipliers, output, pointOf(pe));
    return run->values->valueAfter(output, run->elementAt(output, element),
                                   pes[pe].step - (pes[pe].state == Pe::State::Waiting ? 1 : 0));
}

AcceleratorFrame frameOf(const std::shared_ptr<const AcceleratorRun>& run, std::int64_t position)
{
    const AcceleratorClock clock(*run);
    AcceleratorFrame frame;
    frame.run = run;
    frame.position = position;
    frame.step = clock.stepAt(position);
    frame.loops = run->tiling.pointAt(frame.step, run->tiling.temporal());
    frame.codePosition = codePositionAt(*run, frame.loops);
    FrameBuilder(frame, clock.foldAt(position)).build();
    narrate(frame, clock);
    return frame;
}

} // namespace tilescope::inline model::inline accelerator

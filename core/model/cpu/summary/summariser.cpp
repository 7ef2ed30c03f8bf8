#include "core/model/cpu/summary/summariser.h"

#include "core/analysis/footprint.h"
#include "core/base/text.h"
#include "core/model/code_position.h"
#include "core/model/cpu/cpu_model.h"
#include "core/model/cpu/playback/cache_frame.h"
#include "core/model/cpu/summary/held_lines.h"
#include "core/model/cpu/summary/stream_figures.h"
#include "core/model/pace.h"

#include <fmt/format.h>

namespace tilescope::inline model::inline cpu {
namespace {

/// Finds the cells of the elements in ranges of bytes, a rectangle at a time.
struct ByteCells {
    const ArrayGrid& grid;
    const ElementAddressing& field;
    std::vector<int> order; ///< The dimensions that move the address, slowest first.
    Box box;
    std::vector<Cells>& cells;

    /// The bytes count from the first element with the subscripts of the slower dimensions.
    void add(Range bytes, std::size_t depth = 0)
    {
        if (depth == order.size()) {
            for (const Cells& found : grid.cellsOf(box))
                append(found);
            return;
        }
        const std::int64_t stride = field.strideBytes[order[depth]];
        const auto descend = [&](Range subscripts) {
            box[order[depth]] = subscripts;
            const std::int64_t start = subscripts.low * stride;
            add(overlap({bytes.low - start, bytes.high - start}, {0, stride - 1}), depth + 1);
        };
        Range whole{bytes.low / stride, bytes.high / stride};
        const bool isFastest = depth + 1 == order.size();
        const bool endsEarly = !isFastest && (bytes.high + 1) % stride != 0;
        if (!isFastest && bytes.low % stride != 0) {
            descend({whole.low, whole.low});
            ++whole.low;
        }
        if (const Range middle{whole.low, whole.high - (endsEarly ? 1 : 0)}; middle.size() > 0)
            descend(middle);
        if (endsEarly && whole.size() > 0)
            descend({whole.high, whole.high});
    }

    void append(const Cells& found)
    {
        Cells* last = cells.empty() ? nullptr : &cells.back();
        if (last && last->row + last->rows == found.row && last->column == found.column &&
            last->columns == found.columns)
            last->rows += found.rows;
        else
            cells.push_back(found);
    }
};

void addHeldCells(const Array& array, const ArrayPlacement& place, std::span<const HeldBytes> runs,
                  CacheSummary::ArrayState& state)
{
    std::vector<Cells>& cells = state.held.emplace_back();
    for (const ElementAddressing& field : place.fields) {
        const std::int64_t number = &field - place.fields.data();
        ByteCells finder{state.grid, field, storedOrderOf(array),
                         Box(array.extents.size(), {number, number}), cells};
        std::erase_if(finder.order, [&](int each) { return field.strideBytes[each] == 0; });
        for (const HeldBytes& run : runs)
            if (run.array == state.array && run.bytes.high >= field.firstByte)
                finder.add({std::max<std::int64_t>(0, run.bytes.low - field.firstByte),
                            run.bytes.high - field.firstByte});
    }
}

/// The most deeply nested statement among the nodes, which as a rule runs most often.
const Site& mainSiteIn(const SiteTable& sites, std::span<const Node> nodes)
{
    const auto rankOf = [](const Site& site) {
        return std::pair(site.statement->role == Statement::Role::Compute, site.loops.size());
    };
    const Site* main = nullptr;
    forEach<Statement>(nodes, [&](const Statement& statement) {
        if (const Site& site = sites.of(statement); !main || rankOf(site) > rankOf(*main))
            main = &site;
    });
    return *main;
}

void addTouchedBy(const RunPart& part, std::vector<Cells> CacheSummary::ArrayState::* list,
                  CacheSummary& summary)
{
    for (const CoreRanges& own : part.team) {
        const SubscriptBoxes boxes = boxesTouchedBy(part.nodes, own.variables);
        for (CacheSummary::ArrayState& state : summary.arrays) {
            if (!boxes.contains(state.array))
                continue;
            std::vector<Cells>& known = state.*list;
            const auto others = static_cast<std::ptrdiff_t>(known.size());
            for (const Cells& cells : state.grid.cellsOf(boxes.at(state.array)))
                if (std::count(known.begin(), known.begin() + others, cells) == 0)
                    known.push_back(cells);
        }
    }
}

Range valuesOnAll(const CoreTeam& team, const Loop& loop)
{
    Range values = team.front().variables[loop.id];
    for (const CoreRanges& own : team)
        values = hullOf(values, own.variables[loop.id]);
    return values;
}

/// "io = 6, jo = 0..3", for the first core.
std::string iterationsText(const RunStep& step)
{
    std::vector<std::string> parts;
    for (const Loop* loop : step.loops) {
        const Range values = step.part.team.front().variables[loop->id];
        if (loop->form != Loop::Form::Once)
            parts.push_back(values.size() == 1
                                ? fmt::format("{} = {}", loop->name, values.low)
                                : fmt::format("{} = {}..{}", loop->name, values.low, values.high));
    }
    return joined(parts, ", ");
}

Message stepSentence(const RunStep& step, const Message& number, const std::string& accesses)
{
    const std::string iterations = iterationsText(step);
    if (iterations.empty())
        return msg("%1 makes %2 accesses.", number, accesses);
    if (step.part.team.size() == 1)
        return msg("%1 runs %2, which makes %3 accesses.", number, code(iterations), accesses);
    return msg("%1 runs on %2 cores at once. Core %3 has %4.", number, step.part.team.size(),
               *step.part.team.front().core, code(iterations));
}

/// Takes the caches' contents and the running code from the frame of one access.
void copyMoment(const CacheFrame& frame, const Cpu& cpu, CacheSummary& summary)
{
    static_cast<Frame&>(summary) = frame;
    summary.weight = 1;
    summary.codePosition.reference.reset();
    for (std::size_t at = 0; at < summary.arrays.size(); ++at) {
        summary.arrays[at].held.resize(cpu.levels.size());
        for (const CacheFrame::Patch& patch : frame.arrays[at].patches)
            if (patch.level < std::ssize(cpu.levels))
                summary.arrays[at].held[patch.level].push_back(patch.cells);
    }
    for (std::size_t level = 0; level < cpu.levels.size(); ++level) {
        std::vector<ArrayId> samples = frame.levels[level].overview;
        if (samples.empty())
            for (const CacheFrame::Slot& slot : frame.levels[level].ways)
                samples.push_back(slot.array);
        CacheSummary::Level& shown = summary.levels.emplace_back();
        shown.isRestFree = frame.source == Source::Simulated;
        for (const CacheSummary::ArrayState& state : summary.arrays)
            shown.heldBytes.push_back(cpu.levels[level].sizeBytes *
                                      std::ranges::count(samples, state.array) /
                                      std::ssize(samples));
    }
}

} // namespace

const std::vector<RunStep>& Summariser::steps()
{
    if (!m_steps)
        m_steps = m_input.trace || !isStatic(*m_input.nest)
                      ? std::vector<RunStep>()
                      : runStepsOf(*m_input.nest, cpu().cores, m_length);
    return *m_steps;
}

std::vector<std::int64_t> Summariser::starts()
{
    std::vector<std::int64_t> begins(steps().size());
    std::ranges::transform(steps(), begins.begin(), &RunStep::begin);
    return begins.empty() ? evenSteps(m_length) : begins;
}

void Summariser::describeStep(const RunStep& step, CacheSummary& summary) const
{
    const Site& site = mainSiteIn(m_sites, step.part.nodes);
    summary.statement = site.statement->name;
    summary.span = site.statement->span;
    summary.codePosition.node = nodeNumberOf(*m_input.nest, site.statement);
    addTouchedBy(step.part, &CacheSummary::ArrayState::used, summary);

    CoreTeam all = step.part.team;  // with every iteration of the step
    CoreTeam last = step.part.team; // with each core's last one
    RunPart tile;
    for (std::size_t depth = 0; depth < site.loops.size(); ++depth) {
        const Loop& loop = *site.loops[depth];
        if (depth >= step.loops.size()) {
            all = teamInside(loop, all, cpu().cores);
            last = teamInside(loop, last, cpu().cores);
        }
        for (CoreRanges& own : last) {
            Range& values = own.variables[loop.id];
            values.low = values.high = loop.step > 0 ? values.high : values.low;
        }
        if (loop.countsTiles)
            tile = {loop.body, last};
        summary.coresRunning = std::max(summary.coresRunning, static_cast<int>(all.size()));
        if (loop.form != Loop::Form::Once && !all.empty()) {
            const Range values = valuesOnAll(all, loop);
            summary.codePosition.loops.push_back({loop.id, values.low, values.high});
        }
    }
    addTouchedBy(tile, &CacheSummary::ArrayState::tile, summary);
}

void Summariser::describeContents(const RunStep& step, CacheSummary& summary) const
{
    const AddressMap& addresses = m_locator.addresses();
    summary.source = Source::Estimated;
    for (const HeldByLevel& held : heldAfter(step, m_sites, addresses, cpu())) {
        CacheSummary::Level level{held.copies, {}, held.isComplete};
        for (CacheSummary::ArrayState& state : summary.arrays) {
            std::int64_t& bytes = level.heldBytes.emplace_back();
            for (const HeldBytes& run : held.runs)
                bytes += run.array == state.array ? run.bytes.size() : 0;
            addHeldCells(m_input.nest->arrays[state.array], addresses.placementOf(state.array),
                         held.runs, state);
        }
        summary.levels.push_back(std::move(level));
    }
}

Result<std::shared_ptr<const Frame>> Summariser::summaryOf(std::int64_t begin, std::int64_t end,
                                                           Playback& playback,
                                                           const Progress& progress)
{
    auto summary = std::make_shared<CacheSummary>();
    for (const ArrayId array : m_locator.arrays())
        summary->arrays.push_back({array, m_locator.gridOf(array)});
    const std::vector<std::int64_t> begins = starts();
    const std::ptrdiff_t number = std::ranges::upper_bound(begins, begin) - begins.begin();
    const Message name = msg("Step %1 of %2", number, begins.size());
    std::span<const Node> nodes = m_input.nest->body;
    if (steps().empty()) {
        Result<std::shared_ptr<const Frame>> moment = playback.frameAt(end - 1, progress);
        const auto* frame = moment ? dynamic_cast<const CacheFrame*>(moment->get()) : nullptr;
        if (!frame)
            return moment;
        copyMoment(*frame, cpu(), *summary);
        summary->detail = msg("%1 makes %2 accesses.", name, withCommas(end - begin));
    } else {
        const RunStep& step = steps()[number - 1];
        nodes = step.part.nodes;
        describeStep(step, *summary);
        describeContents(step, *summary);
        summary->detail = stepSentence(step, name, withCommas(end - begin));
    }
    summary->position = end - 1;
    summary->place = msg("%1 of the run", shareDoneText(end, m_length));
    summary->headline = msg("The misses have not been counted yet.");
    const auto length = static_cast<double>(m_length);
    if (const auto counts = CpuModel(m_input).knownCounts(Effort::BestKnown, false))
        describeTraffic(*m_input.nest, cpu(), *counts, nodes, static_cast<double>(begin) / length,
                        static_cast<double>(end) / length, *summary);
    return summary;
}

} // namespace tilescope::inline model::inline cpu

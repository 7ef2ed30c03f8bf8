// A moment remembers single lines only as far back as its simulation goes. What the run touched
// before that is worked out from the loop bounds, as boxes of subscripts.

#include "core/ir/walk.h"
#include "core/model/cpu/playback/snapshot.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::size_t kMostPastPatches = 8192;

/// A box of one array, and the first level that probably still holds it.
struct PastBox {
    ArrayId array = 0;
    Box box;
    int level = 0;
};

bool holdsRunning(const Node& node, const Executed& running)
{
    const std::span alone(&node, 1);
    bool isFound = false;
    forEach<Statement>(alone,
                       [&](const Statement& part) { isFound |= &part == running.statement; });
    forEach<If>(alone, [&](const If& part) { isFound |= &part == running.branch; });
    return isFound;
}

/// Appends the stretches of time before the running statement, oldest first. A loop's finished
/// iterations are cut finer towards the present, where a cache's reach ends.
void collectPast(const Block& block, const Trace& trace, std::vector<Range>& ranges,
                 std::vector<SubscriptBoxes>& past)
{
    const auto running = std::ranges::find_if(
        block, [&](const Node& node) { return holdsRunning(node, trace.executed()); });
    if (running == block.end())
        return;
    for (auto node = block.begin(); node != running; ++node)
        past.push_back(boxesTouchedBy({node, 1}, ranges));
    if (const auto* branch = running->as<If>()) {
        collectPast(branch->then, trace, ranges, past);
        collectPast(branch->otherwise, trace, ranges, past);
    } else if (const auto* loop = running->as<Loop>()) {
        const std::int64_t now = trace.variables()[loop->id];
        for (std::int64_t ago = (now - loop->first().evaluate(trace.variables())) / loop->step;
             ago > 0; ago /= 2) {
            const std::int64_t oldest = now - ago * loop->step;
            const std::int64_t newest = now - (ago / 2 + 1) * loop->step;
            ranges[loop->id] = {std::min(oldest, newest), std::max(oldest, newest)};
            past.push_back(boxesTouchedBy(loop->body, ranges));
        }
        ranges[loop->id] = {now, now};
        collectPast(loop->body, trace, ranges, past);
    }
}

bool encloses(const Box& outer, const Box& inner)
{
    return std::ranges::equal(outer, inner, [](Range around, Range within) {
        return around.low <= within.low && within.high <= around.high;
    });
}

/// In whole lines along the fastest dimension.
std::int64_t bytesOfBox(const Array& array, const Box& box, std::int64_t lineBytes)
{
    const std::vector<int> order = storedOrderOf(array);
    std::int64_t bytes = sizeBytes(array.type);
    for (const int dimension : order | std::views::reverse) {
        const Range range = box[dimension];
        bytes *= Range{std::max<std::int64_t>(0, range.low),
                       std::min(range.high, array.extents[dimension] - 1)}
                     .size();
        if (dimension == order.back())
            bytes = ceilDiv(bytes, lineBytes) * lineBytes;
    }
    return bytes;
}

/// The past from the newest box to the oldest, and what of it each level holds.
struct Past {
    std::vector<PastBox> boxes;
    std::vector<std::vector<std::int64_t>> heldBytes; ///< By level, then by ArrayId.
};

/// Adds to each array's bytes in proportion to what it still wants, until the level is full.
void growTowards(std::vector<std::int64_t>& held, const std::vector<std::int64_t>& wanted,
                 std::int64_t sizeBytes)
{
    const std::int64_t before = std::reduce(held.begin(), held.end());
    const std::int64_t after = std::reduce(wanted.begin(), wanted.end());
    const double share = after <= std::max(sizeBytes, before)
                             ? 1
                             : static_cast<double>(sizeBytes - before) / (after - before);
    for (std::size_t array = 0; array < held.size(); ++array)
        held[array] += std::llround(share * (wanted[array] - held[array]));
}

/// Goes back in time. A level holds a box if all that was touched since fits in it.
Past pastOf(const Setting& setting, const Moment& moment)
{
    const Nest& nest = *setting.nest;
    const std::vector<CacheLevel>& levels = setting.cpu.levels;
    std::vector<Range> ranges(nest.loopCount);
    std::vector<SubscriptBoxes> stretches;
    collectPast(nest.body, moment.trace, ranges, stretches);

    std::vector<std::int64_t> bytes(nest.arrays.size());
    Past past{.heldBytes = std::vector(levels.size(), bytes)};
    std::vector<PastBox> counted; // none inside another
    int level = 1;                // the first level's lines are all simulated
    for (const SubscriptBoxes& stretch : stretches | std::views::reverse) {
        const std::size_t firstNew = past.boxes.size();
        for (const auto& [array, box] : stretch) {
            const PastBox own{array, box};
            const auto hides = [&](const PastBox& newer) {
                return newer.array == own.array && encloses(newer.box, own.box);
            };
            if (nest.arrays[array].space == Space::Register || std::ranges::any_of(counted, hides))
                continue;
            std::erase_if(counted, [&](const PastBox& newer) {
                return newer.array == own.array && encloses(own.box, newer.box);
            });
            counted.push_back(past.boxes.emplace_back(own));
        }
        std::ranges::fill(bytes, 0);
        for (const PastBox& part : counted)
            bytes[part.array] += bytesOfBox(nest.arrays[part.array], part.box, moment.lineBytes);
        const std::int64_t total = std::reduce(bytes.begin(), bytes.end());
        for (int outer = level; outer < std::ssize(levels); ++outer)
            growTowards(past.heldBytes[outer], bytes, levels[outer].sizeBytes);
        while (level < std::ssize(levels) && total > levels[level].sizeBytes)
            ++level;
        for (PastBox& added : past.boxes | std::views::drop(firstNew))
            added.level = level;
    }
    return past;
}

/// Gives the ways that the warm-up left empty to the arrays, by their shares of the level.
void fillOverview(const CacheLevel& level, const std::vector<std::int64_t>& heldBytes,
                  std::vector<ArrayId>& overview)
{
    const double cellsPerByte = static_cast<double>(overview.size()) / level.sizeBytes;
    auto cell = overview.begin();
    for (ArrayId array = 0; array < std::ssize(heldBytes); ++array) {
        auto wanted = std::llround(cellsPerByte * static_cast<double>(heldBytes[array])) -
                      std::ranges::count(overview, array);
        for (; wanted > 0 && cell != overview.end(); ++cell) {
            if (*cell == CacheFrame::kNoArray) {
                *cell = array;
                --wanted;
            }
        }
    }
}

/// A line that the warm-up never saw need not come from DRAM.
void correctServer(const Setting& setting, const Moment& moment, const Past& past,
                   CacheFrame& frame)
{
    const std::optional<Element> element = setting.atlas.elementAt(moment.trace.access().address);
    if (!element || moment.useBefore.lastPosition >= 0)
        return;
    const Box point = boxAround(element->subscripts);
    const auto latest = std::ranges::find_if(past.boxes, [&](const PastBox& part) {
        return part.array == element->array && encloses(part.box, point);
    });
    if (latest == past.boxes.end() || latest->level >= frame.servedBy)
        return;
    frame.servedBy = latest->level;
    for (int level = frame.servedBy; level < std::ssize(frame.levels); ++level) {
        using enum CacheFrame::Level::Outcome;
        frame.levels[level].outcome = level == frame.servedBy ? Hit : NotAsked;
        frame.levels[level].evicted = {};
    }
}

} // namespace

SubscriptBoxes boxesTouchedBy(std::span<const Node> nodes, std::vector<Range> ranges)
{
    forEach<Loop>(nodes, [&](const Loop& loop) { ranges[loop.id] = loopRange(loop, ranges); });
    SubscriptBoxes boxes;
    forEachExpr(nodes, [&](const Expr& expr) {
        if (expr.kind != Expr::Kind::Reference || !hasAffineSubscripts(expr))
            return;
        Box& box = boxes[expr.array];
        box.resize(expr.operands.size(), {kIndexLimit, -kIndexLimit});
        for (std::size_t dimension = 0; dimension < box.size(); ++dimension) {
            const Range range = rangeOf(expr.operands[dimension].index, ranges);
            box[dimension] = {std::min(box[dimension].low, range.low),
                              std::max(box[dimension].high, range.high)};
        }
    });
    return boxes;
}

void describePast(const Setting& setting, const Moment& moment, CacheFrame& frame)
{
    const Past past = pastOf(setting, moment);
    for (CacheFrame::ArrayState& state : frame.arrays) {
        std::vector<CacheFrame::Patch> patches;
        for (const PastBox& part : past.boxes | std::views::reverse) {
            if (part.array != state.array || patches.size() >= kMostPastPatches)
                continue;
            for (const Cells& cells : state.grid.cellsOf(part.box))
                patches.push_back({.cells = cells, .level = part.level, .lastPosition = -1});
        }
        state.patches.insert(state.patches.begin(), patches.begin(), patches.end());
    }
    if (moment.start == 0)
        return;
    for (std::size_t level = 1; level < frame.levels.size(); ++level)
        fillOverview(setting.cpu.levels[level], past.heldBytes[level],
                     frame.levels[level].overview);
    correctServer(setting, moment, past, frame);
}

} // namespace tilescope::inline model::inline cpu

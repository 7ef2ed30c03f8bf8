// A snapshot knows single lines only as far back as its simulation goes. What the run accessed
// before that is computed from the loop bounds, as boxes of subscripts.

#include "core/analysis/footprint.h"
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

/// What each span of time before the running site touched, oldest first. A loop's finished
/// iterations are cut finer towards the present, where a cache's reach ends.
std::vector<SubscriptBoxes> touchedBefore(const Site& running,
                                          std::span<const std::int64_t> variables)
{
    std::vector<SubscriptBoxes> past;
    Box ranges(variables.size());
    for (const Position& position : running.path) {
        for (const Node& earlier : std::span(*position.block).first(position.at))
            past.push_back(boxesTouchedBy({&earlier, 1}, ranges));
        const auto* loop = position.node().as<Loop>();
        if (!loop)
            continue;
        const std::int64_t now = variables[loop->id];
        for (std::int64_t ago = (now - loop->first().evaluate(variables)) / loop->step; ago > 0;
             ago /= 2) {
            const std::int64_t oldest = now - ago * loop->step;
            const std::int64_t newest = now - (ago / 2 + 1) * loop->step;
            ranges[loop->id] = {std::min(oldest, newest), std::max(oldest, newest)};
            past.push_back(boxesTouchedBy(loop->body, ranges));
        }
        ranges[loop->id] = {now, now};
    }
    return past;
}

/// The size of a box, rounded up to whole lines along the fastest dimension.
std::int64_t bytesOfBox(const Array& array, const Box& box, std::int64_t lineBytes)
{
    const std::vector<int> order = storedOrderOf(array);
    std::int64_t bytes = sizeBytes(array.type);
    for (const int dimension : order | std::views::reverse) {
        bytes *= overlap(box[dimension], {0, array.extents[dimension] - 1}).size();
        if (dimension == order.back())
            bytes = ceilDiv(bytes, lineBytes) * lineBytes;
    }
    return bytes;
}

/// The boxes accessed so far, newest first, and how much of them each level holds.
struct Past {
    std::vector<PastBox> boxes;
    std::vector<std::vector<std::int64_t>> heldBytes; ///< By level, then by ArrayId.
};

/// Grows each array's `held` bytes in proportion towards `wanted`, until the level is full.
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

/// What a level and those inside it hold between them. Only an exclusive level repeats nothing.
std::int64_t reachBytesOf(const std::vector<CacheLevel>& levels, int level)
{
    return levels[level].sizeBytes +
           (levels[level].isExclusive ? reachBytesOf(levels, level - 1) : 0);
}

/// Goes back in time. A level holds a box if everything accessed since then fits in the level.
Past pastOf(const PlaybackContext& context, const CacheSnapshot& snapshot)
{
    const Nest& nest = *context.nest;
    const std::vector<CacheLevel>& levels = context.cpu.levels;
    const std::vector<SubscriptBoxes> stretches =
        touchedBefore(context.siteOf(snapshot.trace.executed()), snapshot.trace.variables());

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
            bytes[part.array] += bytesOfBox(nest.arrays[part.array], part.box, snapshot.lineBytes);
        const std::int64_t total = std::reduce(bytes.begin(), bytes.end());
        for (int outer = level; outer < std::ssize(levels); ++outer)
            growTowards(past.heldBytes[outer], bytes, levels[outer].sizeBytes);
        while (level < std::ssize(levels) && total > reachBytesOf(levels, level))
            ++level;
        for (PastBox& added : past.boxes | std::views::drop(firstNew))
            added.level = level;
    }
    return past;
}

/// Fills the ways that the warm-up left empty, by the arrays' shares of the level.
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

/// Corrects which level serves the access: a line that the warm-up never saw may still be cached.
void correctServer(const PlaybackContext& context, const CacheSnapshot& snapshot, const Past& past,
                   CacheFrame& frame)
{
    const std::optional<Element> element =
        context.locator.elementAt(snapshot.trace.access().address);
    if (!element || snapshot.useBefore.lastPosition >= 0)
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

void describePast(const PlaybackContext& context, const CacheSnapshot& snapshot, CacheFrame& frame)
{
    const Past past = pastOf(context, snapshot);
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
    if (snapshot.start == 0)
        return;
    for (std::size_t level = 1; level < frame.levels.size(); ++level)
        fillOverview(context.cpu.levels[level], past.heldBytes[level],
                     frame.levels[level].overview);
    correctServer(context, snapshot, past, frame);
}

} // namespace tilescope::inline model::inline cpu

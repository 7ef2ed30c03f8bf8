// A snapshot knows single lines only as far back as its simulation goes. What the run accessed
// before that is computed from the loop bounds, as boxes of subscripts.

#include "core/analysis/footprint.h"
#include "core/model/cpu/playback/cores_frame.h"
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
/// iterations are cut finer towards the present, where a cache's reach ends. With `block`, a
/// core's own past in a parallel loop starts at its block, and `spansBefore` counts the spans
/// before that loop.
std::vector<SubscriptBoxes> touchedBefore(const Site& running,
                                          std::span<const std::int64_t> variables,
                                          const std::optional<CoreBlock>& block,
                                          std::size_t& spansBefore)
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
        std::int64_t first = loop->first().evaluate(variables);
        if (block && block->loop == loop) {
            first = loop->step > 0 ? block->values.low : block->values.high;
            spansBefore = past.size();
        }
        for (std::int64_t ago = (now - first) / loop->step; ago > 0; ago /= 2) {
            const std::int64_t oldest = now - ago * loop->step;
            const std::int64_t newest = now - (ago / 2 + 1) * loop->step;
            ranges[loop->id] = {std::min(oldest, newest), std::max(oldest, newest)};
            past.push_back(boxesTouchedBy(loop->body, ranges));
        }
        ranges[loop->id] = {now, now};
    }
    return past;
}

/// What the cores touched in one span of time.
struct PastSpan {
    SubscriptBoxes own; ///< By the core of the snapshot's access.
    std::vector<SubscriptBoxes> others;
};

/// Newest first. The cores advance together, so their spans are matched from the present back.
std::vector<PastSpan> spansBeforeAccess(const PlaybackContext& context,
                                        const CacheSnapshot& snapshot)
{
    const std::optional<ParallelRun>& run = snapshot.parallel;
    std::size_t shared = 0;
    const std::vector<SubscriptBoxes> own =
        touchedBefore(context.siteOf(snapshot.trace.executed()), snapshot.trace.variables(),
                      run ? run->blockOf(run->core()) : std::nullopt, shared);
    std::vector<PastSpan> spans;
    for (const SubscriptBoxes& boxes : own | std::views::reverse)
        spans.push_back({boxes});
    const std::size_t inLoop = std::max<std::size_t>(own.size() - shared, 1);
    spans.resize(std::max(spans.size(), inLoop));
    for (int core = 0; run && core < run->coreCount(); ++core) {
        const std::optional<CoreBlock> block = run->blockOf(core);
        const ParallelRun::Place& place = run->placeOf(core);
        if (core == run->core() || !block)
            continue;
        std::vector<SubscriptBoxes> past;
        if (run->hasFinished(core)) {
            Box ranges = boxAround(snapshot.trace.variables());
            ranges[block->loop->id] = block->values;
            spans[inLoop - 1].others.push_back(boxesTouchedBy(block->loop->body, ranges));
        } else if (place.site) {
            past = touchedBefore(*place.site, place.variables, block, shared);
        }
        for (std::size_t ago = 0; ago + shared < past.size(); ++ago)
            spans[std::min(ago, inLoop - 1)].others.push_back(past[past.size() - 1 - ago]);
    }
    return spans;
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
    std::vector<PastBox> ownBoxes;                    ///< Those of the core that makes the access.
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

/// Boxes of which none lies inside another.
class DistinctBoxes {
public:
    explicit DistinctBoxes(const Nest& nest) : m_nest(nest) {}

    /// Adds the boxes that no earlier one encloses, and appends them to `added`.
    void add(const SubscriptBoxes& boxes, std::vector<PastBox>& added)
    {
        for (const auto& [array, box] : boxes) {
            const PastBox own{array, box};
            const auto hides = [&](const PastBox& newer) {
                return newer.array == own.array && encloses(newer.box, own.box);
            };
            if (m_nest.arrays[array].space == Space::Register ||
                std::ranges::any_of(m_boxes, hides))
                continue;
            std::erase_if(m_boxes, [&](const PastBox& newer) {
                return newer.array == own.array && encloses(own.box, newer.box);
            });
            m_boxes.push_back(added.emplace_back(own));
        }
    }

    /// By ArrayId.
    [[nodiscard]] std::vector<std::int64_t> bytes(std::int64_t lineBytes) const
    {
        std::vector<std::int64_t> sums(m_nest.arrays.size());
        for (const PastBox& part : m_boxes)
            sums[part.array] += bytesOfBox(m_nest.arrays[part.array], part.box, lineBytes);
        return sums;
    }

private:
    const Nest& m_nest;
    std::vector<PastBox> m_boxes;
};

/// Goes back in time. A level holds a box if everything accessed through it since then fits in it.
Past pastOf(const PlaybackContext& context, const CacheSnapshot& snapshot)
{
    const Nest& nest = *context.nest;
    const std::vector<CacheLevel>& levels = context.cpu.levels;
    Past past{.heldBytes =
                  std::vector(levels.size(), std::vector<std::int64_t>(nest.arrays.size()))};
    DistinctBoxes ofOwnCore(nest);
    DistinctBoxes ofAllCores(nest);
    int level = 1; // the first level's lines are all simulated
    for (const PastSpan& span : spansBeforeAccess(context, snapshot)) {
        const std::size_t firstNew = past.boxes.size();
        const std::size_t firstOwn = past.ownBoxes.size();
        ofOwnCore.add(span.own, past.ownBoxes);
        ofAllCores.add(span.own, past.boxes);
        for (const SubscriptBoxes& boxes : span.others)
            ofAllCores.add(boxes, past.boxes);
        const auto bytesAt = [&](int at) {
            return (at < snapshot.caches.privateLevels() ? ofOwnCore : ofAllCores)
                .bytes(snapshot.lineBytes);
        };
        growTowards(past.heldBytes[0], bytesAt(0), levels[0].sizeBytes);
        for (int outer = level; outer < std::ssize(levels); ++outer)
            growTowards(past.heldBytes[outer], bytesAt(outer), levels[outer].sizeBytes);
        for (; level < std::ssize(levels); ++level) {
            const std::vector<std::int64_t> bytes = bytesAt(level);
            if (std::reduce(bytes.begin(), bytes.end()) <= reachBytesOf(levels, level))
                break;
        }
        for (PastBox& added : past.boxes | std::views::drop(firstNew))
            added.level = level;
        for (PastBox& added : past.ownBoxes | std::views::drop(firstOwn))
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

/// Likewise for each core's own caches, which are taken to be like those of the active core.
void fillShares(const std::vector<CacheLevel>& levels, const Past& past, CacheFrame& frame)
{
    CoresFrame shown = *frame.cores;
    for (std::size_t level = 0; level < shown.levels.size(); ++level) {
        const std::int64_t sizeBytes = levels[level].sizeBytes;
        for (CoresFrame::Copy& copy : shown.levels[level]) {
            if (shown.cores[copy.firstCore].state == CoresFrame::Core::State::Idle)
                continue;
            std::vector<std::int64_t> held;
            std::vector<std::int64_t> wanted = past.heldBytes[level];
            for (std::size_t array = 0; array < wanted.size(); ++array) {
                held.push_back(std::llround(copy.shares[array] * static_cast<double>(sizeBytes)));
                wanted[array] = std::max(wanted[array], held.back());
            }
            growTowards(held, wanted, sizeBytes);
            for (std::size_t array = 0; array < held.size(); ++array)
                copy.shares[array] =
                    static_cast<double>(held[array]) / static_cast<double>(sizeBytes);
        }
    }
    frame.cores = std::make_shared<const CoresFrame>(std::move(shown));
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
    const auto levelIn = [&](const std::vector<PastBox>& boxes) {
        const auto latest = std::ranges::find_if(boxes, [&](const PastBox& part) {
            return part.array == element->array && encloses(part.box, point);
        });
        return latest == boxes.end() ? frame.servedBy : latest->level;
    };
    // What only other cores have used is in none of this core's own caches.
    const int server = std::min(levelIn(past.ownBoxes),
                                std::max(levelIn(past.boxes), snapshot.caches.privateLevels()));
    if (server >= frame.servedBy)
        return;
    frame.servedBy = server;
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
    if (frame.cores)
        fillShares(context.cpu.levels, past, frame);
    correctServer(context, snapshot, past, frame);
}

} // namespace tilescope::inline model::inline cpu

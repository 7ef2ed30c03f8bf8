// What each core is doing in a snapshot, and what its own caches hold.

#include "core/model/cpu/playback/cores_frame.h"
#include "core/model/cpu/playback/snapshot.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

/// The shares of all copies of a level are taken from about this many ways, in evenly spread sets.
constexpr std::int64_t kMostWaysForShares = 1 << 15;

CoresFrame::Core describeCore(const PlaybackContext& context, const CacheSnapshot& snapshot,
                              const CacheFrame& frame, int number)
{
    using enum CoresFrame::Core::State;
    const ParallelRun& run = *snapshot.parallel;
    const ParallelRun::Place& place = run.placeOf(number);
    const std::optional<CoreBlock> block = run.blockOf(number);
    const SharingHistory::CoreTally tally = snapshot.sharing.tallyOf(number);
    CoresFrame::Core core{.state = !block && number != run.core() ? Idle
                                   : run.hasFinished(number)      ? Finished
                                   : place.site                   ? Running
                                                                  : Starting,
                          .tiles = std::vector<std::vector<Cells>>(frame.arrays.size()),
                          .misses = tally.misses,
                          .coherenceMisses = tally.coherenceMisses};
    if (core.state != Running)
        return core;
    core.loopValues = loopValuesOf(*place.site, place.variables);
    CurrentTile tile = currentTileOf(*place.site, place.variables, block);
    for (std::size_t at = 0; at < frame.arrays.size(); ++at)
        if (const CacheFrame::ArrayState& state = frame.arrays[at];
            tile.boxes.contains(state.array))
            core.tiles[at] = state.grid.cellsOf(tile.boxes[state.array]);
    if (const auto element = context.locator.elementAt(place.accesses.back().address)) {
        core.array = element->array;
        core.cell = context.locator.gridOf(element->array).cellOf(element->subscripts);
    }
    return core;
}

std::vector<double> sharesOfArrays(const PlaybackContext& context, const CacheLevel& level,
                                   const Cache& cache, int copies)
{
    // An odd stride, so that rows whose length is a power of two do not all fall between the sets.
    const std::int64_t stride = (level.lineCount() * copies / kMostWaysForShares) | 1;
    const auto seen = static_cast<double>(ceilDiv(level.setCount(), stride) * level.ways);
    std::vector<double> shares(context.nest->arrays.size());
    for (std::int64_t set = 0; set < level.setCount(); set += stride) {
        for (std::int64_t number = 0; number < level.ways; ++number) {
            const Way way = cache.wayAt(set, number);
            if (way.isEmpty())
                continue;
            if (const auto array =
                    context.locator.arrayIn(cache.addressOf(way.line), level.lineBytes))
                shares[*array] += 1 / seen;
        }
    }
    return shares;
}

/// Names the lines that a small first level has lost, in the ways that are still empty.
void addLostWays(const PlaybackContext& context, const CacheSnapshot& snapshot,
                 CoresFrame::Copy& copy)
{
    const int number = snapshot.caches.copyNumber(0, copy.firstCore);
    const Cache& cache = snapshot.caches.cacheAt(0, copy.firstCore);
    const std::int64_t ways = context.cpu.levels.front().ways;
    for (const auto& [line, losses] : snapshot.sharing.losses()) {
        const auto loss = std::ranges::find(losses, number, &LostLine::copy);
        if (loss == losses.end() || !cache.wayAt(cache.setOf(line), loss->way).isEmpty())
            continue;
        // Several lines may have been lost from one way. That of the access is the one to show.
        const auto slot = static_cast<int>(cache.setOf(line) * ways + loss->way);
        if (slot == copy.slot)
            continue;
        if (line == snapshot.line())
            copy.slot = slot;
        const std::vector<Element> elements =
            context.locator.elementsIn(cache.addressOf(line), snapshot.lineBytes);
        if (!elements.empty())
            copy.lostWays[slot] = {elements.front().array, context.locator.nameOf(elements.front()),
                                   static_cast<int>(elements.size())};
    }
}

CoresFrame::Copy describeCopy(const PlaybackContext& context, const CacheSnapshot& snapshot,
                              int level, int firstCore)
{
    using enum CoresFrame::Copy::Line;
    const CacheLevel& rules = context.cpu.levels[level];
    const Hierarchy& caches = snapshot.caches;
    const Cache& cache = caches.cacheAt(level, firstCore);
    const int number = caches.copyNumber(level, firstCore);
    const int cores = snapshot.parallel->coreCount();
    CoresFrame::Copy copy{
        .firstCore = firstCore,
        .shares = sharesOfArrays(context, rules, cache, caches.copyNumber(level, cores - 1) + 1)};
    while (firstCore + copy.cores < cores &&
           caches.copyNumber(level, firstCore + copy.cores) == number)
        ++copy.cores;

    const std::int64_t line = cache.lineOf(snapshot.trace.access().address);
    const int way = cache.wayOf(line);
    if (way >= 0)
        copy.line = cache.wayAt(cache.setOf(line), way).isDirty ? Dirty : Clean;
    else if (level == 0 && snapshot.sharing.lossOf(line, number))
        copy.line = Invalid;
    if (!showsAllSlots(rules))
        return copy;
    if (way >= 0)
        copy.slot = static_cast<int>(cache.setOf(line) * rules.ways + way);
    for (std::int64_t at = 0; at < rules.lineCount(); ++at)
        copy.ways.push_back(
            slotAt(context, level, cache, at / rules.ways, static_cast<int>(at % rules.ways)));
    copy.lostWays.resize(copy.ways.size());
    if (level == 0)
        addLostWays(context, snapshot, copy);
    return copy;
}

/// Finds what the access did to the other cores.
void addCoherence(const CacheSnapshot& snapshot, CoresFrame& shown)
{
    using Kind = CacheEvent::Kind;
    const std::int64_t address = snapshot.trace.access().address;
    if (const std::optional<LostLine>& loss = snapshot.sharing.lossBehindMiss()) {
        const CoreWrite write = loss->writeBehind(address);
        shown.sharing =
            write.address == address ? CoresFrame::Sharing::True : CoresFrame::Sharing::False;
        shown.writer = write.core;
    }
    for (const CacheEvent& event : snapshot.events) {
        if (event.core == shown.active)
            continue;
        if (event.kind == Kind::Invalidate &&
            std::ranges::count(shown.invalidated, event.core) == 0)
            shown.invalidated.push_back(event.core);
        // A prefetch may make another core write back another line.
        const bool isWriteBack = event.kind == Kind::WriteBack || event.kind == Kind::DirtyVictim;
        const Cache& cache = snapshot.firstCache();
        if (isWriteBack && shown.supplier < 0 && cache.lineOf(event.address) == snapshot.line()) {
            shown.supplier = event.core;
            shown.meetingLevel = event.level;
        }
    }
}

} // namespace

void describeCores(const PlaybackContext& context, const CacheSnapshot& snapshot, CacheFrame& frame)
{
    if (!snapshot.parallel)
        return;
    const int cores = snapshot.parallel->coreCount();
    CoresFrame shown{.active = snapshot.core()};
    for (int core = 0; core < cores; ++core)
        shown.cores.push_back(describeCore(context, snapshot, frame, core));
    for (int level = 0; level < snapshot.caches.privateLevels(); ++level) {
        std::vector<CoresFrame::Copy>& copies = shown.levels.emplace_back();
        for (int core = 0; core < cores; core += copies.back().cores)
            copies.push_back(describeCopy(context, snapshot, level, core));
    }
    addCoherence(snapshot, shown);
    frame.cores = std::make_shared<const CoresFrame>(std::move(shown));
}

} // namespace tilescope::inline model::inline cpu

#include "core/model/cpu/playback/snapshot.h"

#include "core/analysis/footprint.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::int64_t kMostSlots = 32;
constexpr std::int64_t kMostWaysShown = 16;
constexpr std::int64_t kOverviewColumns = 128;
constexpr std::int64_t kOverviewRows = 8;
constexpr std::size_t kMostLinesShown = 1 << 14;

double recencyOf(const Cache& cache, const CacheLevel& level, std::int64_t set, int way)
{
    return 1 - static_cast<double>(cache.ageOf(set, way)) / static_cast<double>(level.ways);
}

/// The ways that a frame shows of a level, numbered through all sets.
Range shownWays(const CacheLevel& level, const Cache& cache, std::int64_t address)
{
    if (showsAllSlots(level))
        return {0, level.lineCount() - 1};
    const std::int64_t line = cache.lineOf(address);
    const std::int64_t first = std::max(cache.wayOf(line), 0) / kMostWaysShown * kMostWaysShown;
    const std::int64_t setStart = cache.setOf(line) * level.ways;
    return {setStart + first, setStart + std::min(first + kMostWaysShown, level.ways) - 1};
}

CacheFrame::Slot slotOf(const ElementLocator& locator, const Way& way, std::int64_t lineBytes)
{
    const auto address =
        static_cast<std::int64_t>(static_cast<std::uint64_t>(way.line) * lineBytes);
    const std::vector<Element> line =
        way.isEmpty() ? std::vector<Element>() : locator.elementsIn(address, lineBytes);
    if (line.empty())
        return {};
    return {line.front().array,
            locator.nameOf(line.front()),
            static_cast<int>(line.size()),
            1,
            way.isDirty,
            locator.gridOf(line.front().array).cellOf(line.front().subscripts)};
}

void addOverview(const ElementLocator& locator, const CacheLevel& level, const Cache& cache,
                 bool fillsInOrder, CacheFrame::Level& shown)
{
    // With few sets, each set's ways take several columns.
    const std::int64_t rows = std::min(level.ways, kOverviewRows);
    const std::int64_t sets = level.setCount();
    const std::int64_t perSet = sets >= kMostSlots ? 1 : ceilDiv(level.ways, rows);
    const std::int64_t columns = std::min(sets * perSet, kOverviewColumns);
    shown.overviewColumns = static_cast<int>(columns);
    shown.overviewColumn = static_cast<int>(shown.set * columns / sets);
    shown.overview.assign(rows * columns, CacheFrame::kNoArray);
    for (std::int64_t set = 0; set < sets; ++set) {
        for (std::int64_t number = 0; number < level.ways; ++number) {
            const Way way = cache.wayAt(set, number);
            if (way.isEmpty() && fillsInOrder)
                break;
            if (way.isEmpty())
                continue;
            const std::int64_t row = perSet > 1 ? number % rows : number * rows / level.ways;
            const std::int64_t column = set * perSet + (perSet > 1 ? number / rows : 0);
            shown.overview[row * columns + column * columns / (sets * perSet)] =
                locator.arrayIn(cache.addressOf(way.line), level.lineBytes)
                    .value_or(CacheFrame::kNoArray);
        }
    }
}

CacheFrame::Level describeLevel(const PlaybackContext& context, const CacheSnapshot& snapshot,
                                int number)
{
    const CacheLevel& level = context.cpu.levels[number];
    const Cache& cache = snapshot.cacheAt(number);
    const std::int64_t address = snapshot.trace.access().address;
    CacheFrame::Level shown{.tag = cache.lineOf(address) / level.setCount(),
                            .set = cache.setOf(cache.lineOf(address)),
                            .offset = cache.offsetOf(address),
                            .showsAllSlots = showsAllSlots(level),
                            .slot = slotHolding(context, snapshot, number, address)};
    const Range ways = shownWays(level, cache, address);
    for (std::int64_t at = ways.low; at <= ways.high; ++at)
        shown.ways.push_back(
            slotAt(context, number, cache, at / level.ways, static_cast<int>(at % level.ways)));
    // Only an exclusive level, or another core's write, empties a way again.
    if (!shown.showsAllSlots)
        addOverview(context.locator, level, cache,
                    !level.isExclusive && number >= snapshot.caches.privateLevels(), shown);

    const auto event = std::ranges::find_if(snapshot.events, [&](const CacheEvent& candidate) {
        return candidate.level == number && candidate.kind <= CacheEvent::Kind::Write &&
               cache.lineOf(candidate.address) == cache.lineOf(address);
    });
    if (event != snapshot.events.end()) {
        using enum CacheFrame::Level::Outcome;
        shown.outcome = event->isHit ? Hit : Miss;
        shown.evicted = slotOf(context.locator, event->evicted, level.lineBytes);
    }
    // An exclusive level makes room for the inner level's victim, not for the line that is wanted.
    for (const CacheEvent& other : snapshot.events) {
        if (level.isExclusive && other.level == number && !other.evicted.isEmpty() &&
            other.kind != CacheEvent::Kind::Invalidate)
            shown.evicted = slotOf(context.locator, other.evicted, level.lineBytes);
    }
    return shown;
}

/// The lines to colour, as pairs of last position and line, oldest first. They are the most
/// recently used lines, and those that were prefetched.
std::vector<std::pair<std::int64_t, std::int64_t>> linesToShow(const PlaybackContext& context,
                                                               const CacheSnapshot& snapshot)
{
    std::vector<std::pair<std::int64_t, std::int64_t>> uses;
    uses.reserve(snapshot.lines.size());
    for (const auto& [line, use] : snapshot.lines)
        uses.emplace_back(use.lastPosition, line);
    const CacheLevel& first = context.cpu.levels.front();
    if (first.prefetcher != CacheLevel::Prefetcher::None) {
        for (std::int64_t at = 0; at < first.lineCount(); ++at) {
            const Way way = snapshot.firstCache().wayAt(at / first.ways, at % first.ways);
            if (way.isPrefetched)
                uses.emplace_back(snapshot.trace.position() - 1, way.line);
        }
    }
    const auto kept =
        uses.end() - static_cast<std::ptrdiff_t>(std::min(uses.size(), kMostLinesShown));
    std::nth_element(uses.begin(), kept, uses.end());
    std::sort(kept, uses.end());
    return {kept, uses.end()};
}

/// The first level that holds a line for any of these cores.
CacheFrame::Patch patchOfLine(const PlaybackContext& context, const CacheSnapshot& snapshot,
                              std::int64_t line, Range cores)
{
    const std::int64_t address = snapshot.firstCache().addressOf(line);
    for (int level = 0; level < snapshot.caches.levelCount(); ++level) {
        for (auto core = static_cast<int>(cores.low); core <= cores.high; ++core) {
            const Cache& cache = snapshot.caches.cacheAt(level, core);
            const int way = cache.wayOf(cache.lineOf(address));
            if (way >= 0 && level == 0)
                return {.recency =
                            recencyOf(cache, context.cpu.levels.front(), cache.setOf(line), way)};
            if (way >= 0)
                return {.level = level};
            if (level >= snapshot.caches.privateLevels())
                break;
        }
    }
    return {.level = snapshot.caches.levelCount()};
}

void addPatches(const PlaybackContext& context, const CacheSnapshot& snapshot, CacheFrame& frame)
{
    // Among many lines, each is looked for only in the caches of the core that used it last.
    constexpr std::int64_t kMostLookUps = 1 << 15;
    const std::int64_t cores = snapshot.parallel ? snapshot.parallel->coreCount() : 1;
    const bool asksAllCores = cores == 1 || cores * std::ssize(snapshot.lines) <= kMostLookUps;
    for (const auto& [lastPosition, line] : linesToShow(context, snapshot)) {
        const std::int64_t address = snapshot.firstCache().addressOf(line);
        Range asked{0, cores - 1};
        if (!asksAllCores) {
            const auto use = snapshot.lines.find(line);
            asked.low = asked.high =
                use == snapshot.lines.end() ? snapshot.core() : use->second.lastCore;
        }
        CacheFrame::Patch patch = patchOfLine(context, snapshot, line, asked);
        patch.lastPosition = lastPosition;
        for (const auto& [array, cells] : context.locator.cellsIn(address, snapshot.lineBytes)) {
            patch.cells = cells;
            std::ranges::find(frame.arrays, array, &CacheFrame::ArrayState::array)
                ->patches.push_back(patch);
        }
    }
}

void addTile(const PlaybackContext& context, const CacheSnapshot& snapshot, CacheFrame& frame)
{
    if (context.recorded)
        return;
    CurrentTile tile = currentTileOf(
        context.siteOf(snapshot.trace.executed()), snapshot.trace.variables(),
        snapshot.parallel ? snapshot.parallel->blockOf(snapshot.core()) : std::nullopt);
    frame.tileName = tile.name;
    for (CacheFrame::ArrayState& state : frame.arrays)
        if (tile.boxes.contains(state.array))
            state.tile = state.grid.cellsOf(tile.boxes[state.array]);
}

std::int64_t lineColumnsOf(const PlaybackContext& context, ArrayId array, std::int64_t lineBytes)
{
    if (context.recorded && lineBytes > AddressTrace::kDrawnUnitBytes)
        return 0;
    const std::vector<ElementAddressing>& fields =
        context.locator.addresses().placementOf(array).fields;
    const ElementAddressing& field = fields.front();
    const std::vector<std::int64_t>& strides = field.strideBytes;
    const auto startsALine = [&](std::int64_t bytes) { return bytes % lineBytes == 0; };
    const bool isRegular = fields.size() == 1 && !strides.empty() && startsALine(field.firstByte) &&
                           strides.back() == field.elementBytes &&
                           std::all_of(strides.begin(), strides.end() - 1, startsALine);
    const bool isOnePanel =
        strides.size() <= 2 && context.locator.gridOf(array).panels().size() <= 2;
    return isRegular && isOnePanel ? lineBytes / field.elementBytes : 0;
}

void addCurrentLine(const PlaybackContext& context, const CacheSnapshot& snapshot,
                    CacheFrame& frame)
{
    const TracedAccess& access = snapshot.trace.access();
    const std::vector<Element> line = context.locator.elementsIn(
        snapshot.firstCache().addressOf(snapshot.line()), snapshot.lineBytes);
    frame.array = access.reference->array;
    frame.isWrite = access.isWrite;
    frame.isPrefetch = snapshot.isPrefetch();
    frame.lineName = context.locator.nameOf(line);
    frame.lineElements = static_cast<int>(line.size());
    for (const Element& element : line) {
        if (element.address <= access.address &&
            access.address - element.address < element.sizeBytes) {
            frame.cell = context.locator.gridOf(element.array).cellOf(element.subscripts);
            frame.placeInLine = static_cast<int>(&element - line.data());
        }
        const Interpreter* interpreter = snapshot.trace.interpreter();
        if (!interpreter)
            continue;
        const std::int64_t number =
            elementNumber(context.nest->arrays[element.array].extents, element.subscripts);
        // The interpreter has already run the statement's write, so trust what it read.
        const std::vector<Touch>& touches = snapshot.trace.executed().touches;
        const auto touch = std::ranges::find_if(touches, [&](const Touch& candidate) {
            return candidate.reference->array == element.array && candidate.element == number;
        });
        frame.lineValues.push_back(
            touch == touches.end() ? interpreter->valueAt(element.array, number) : touch->value);
    }
}

} // namespace

PlaybackContext::PlaybackContext(std::shared_ptr<const Nest> shown, Cpu machine,
                                 std::shared_ptr<const RecordedAccesses> trace)
    : nest(std::move(shown)),
      cpu(std::move(machine)),
      recorded(std::move(trace)),
      locator(*nest, recorded ? &recorded->trace() : nullptr),
      printer(*nest),
      sites(*nest)
{
    if (const std::optional<ParallelRun> run = ParallelRun::of(*nest, cpu.cores))
        locator.addCopies(run->arraysOfEachCore(), run->copyDistanceBytes());
}

CurrentTile currentTileOf(const Site& site, std::span<const std::int64_t> variables,
                          const std::optional<CoreBlock>& block)
{
    std::vector<const Loop*> loops = site.loops;
    std::erase_if(loops, [](const Loop* loop) { return loop->form == Loop::Form::Once; });
    if (loops.empty())
        return {};
    const auto tileLoop = std::find_if(loops.rbegin(), loops.rend(),
                                       [](const Loop* loop) { return loop->countsTiles; });
    const bool isTiled = tileLoop != loops.rend();
    const Loop& scope = isTiled ? **tileLoop : *loops.back();
    // Its bounds do not tell what a loop with jumps will touch.
    if (scope.form == Loop::Form::Open || hasJumps(scope.body))
        return {};

    Box ranges = boxAround(variables);
    if (block &&
        (isTiled ? findLoop(scope.body, block->loop->id) != nullptr : block->loop == &scope)) {
        ranges[block->loop->id] = block->values;
        return {msg("a core's part of loop %1", code(block->loop->name)),
                boxesTouchedBy(block->loop->body, ranges)};
    }
    if (!isTiled)
        ranges[scope.id] = loopRange(scope, ranges);
    return {isTiled ? msg("current tile") : msg("one run of loop %1", code(scope.name)),
            boxesTouchedBy(scope.body, ranges)};
}

CacheFrame::Slot slotAt(const PlaybackContext& context, int level, const Cache& cache,
                        std::int64_t set, int way)
{
    const CacheLevel& rules = context.cpu.levels[level];
    CacheFrame::Slot slot = slotOf(context.locator, cache.wayAt(set, way), rules.lineBytes);
    slot.recency = recencyOf(cache, rules, set, way);
    return slot;
}

bool showsAllSlots(const CacheLevel& level)
{
    return level.lineCount() <= kMostSlots;
}

int slotHolding(const PlaybackContext& context, const CacheSnapshot& snapshot, int level,
                std::int64_t address)
{
    const CacheLevel& rules = context.cpu.levels[level];
    const Cache& cache = snapshot.cacheAt(level);
    const Range shown = shownWays(rules, cache, snapshot.trace.access().address);
    const int way = cache.wayOf(cache.lineOf(address));
    const std::int64_t at = cache.setOf(cache.lineOf(address)) * rules.ways + way;
    return way >= 0 && at >= shown.low && at <= shown.high ? static_cast<int>(at - shown.low) : -1;
}

void describeMemory(const PlaybackContext& context, const CacheSnapshot& snapshot,
                    CacheFrame& frame)
{
    for (const ArrayId array : context.locator.arrays())
        frame.arrays.push_back({array, context.locator.gridOf(array),
                                lineColumnsOf(context, array, snapshot.lineBytes)});
    addPatches(context, snapshot, frame);
    addTile(context, snapshot, frame);
    addCurrentLine(context, snapshot, frame);

    for (int level = 0; level < snapshot.caches.levelCount(); ++level) {
        frame.levels.push_back(describeLevel(context, snapshot, level));
        if (frame.servedBy == level &&
            frame.levels.back().outcome == CacheFrame::Level::Outcome::Miss)
            ++frame.servedBy;
    }
    describeCores(context, snapshot, frame);
    if (!context.recorded && !hasJumps(context.nest->body) &&
        (snapshot.start > 0 || snapshot.lines.size() > kMostLinesShown))
        describePast(context, snapshot, frame);
}

} // namespace tilescope::inline model::inline cpu

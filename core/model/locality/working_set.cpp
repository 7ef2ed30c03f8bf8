#include "core/model/locality/working_set.h"

#include "core/analysis/trace.h"
#include "core/ir/rewriting.h"
#include "core/ir/setup.h"

#include <unordered_map>

namespace tilescope::inline model::inline locality {
namespace {

constexpr std::int64_t kMostStepsPerReference = 300'000;

/// Counts the lines of one loop's present iteration, and remembers the largest iteration.
struct IterationMeter {
    WorkingSet largest;
    WorkingSet present;
    std::int64_t iteration = 0;
    std::int64_t firstPosition = 0;

    void finishIteration()
    {
        if (present.totalLines() > largest.totalLines())
            largest.lines = present.lines;
        present.lines.clear();
    }

    /// `lastPosition` is that of the previous access to the line.
    void access(std::int64_t inIteration, std::int64_t position, std::int64_t lastPosition,
                ArrayId array)
    {
        if (inIteration != iteration) {
            finishIteration();
            iteration = inIteration;
            firstPosition = position;
        }
        if (lastPosition < firstPosition)
            ++present.lines[array];
    }
};

bool hasWorkingSet(const Loop& loop)
{
    return loop.form != Loop::Form::Once && !anyNode<Jump>(loop.body, [&](const Jump& jump) {
               return jump.kind == Jump::Kind::Recurse && findLoop(loop.body, jump.loop) == nullptr;
           });
}

Result<std::vector<WorkingSet>> workingSetsOfRun(const Nest& nest, std::int64_t lineBytes,
                                                 const Inputs& inputs, const Progress& progress)
{
    constexpr std::int64_t kMostAccesses = 1'000'000;
    if (const Result<void> ready = runSetup(nest, inputs, progress.part(0, 0)); !ready)
        return failureOf(ready);
    const SiteTable sites(nest);
    std::vector<IterationMeter> meters(nest.loopCount + 1); // The last is for the whole run.
    std::unordered_map<std::int64_t, std::int64_t> lastPositions;
    Trace trace(nest, inputs);
    Result<bool> hasMore = true;
    while ((hasMore = trace.advance()).value_or(false) && trace.position() < kMostAccesses) {
        const std::int64_t position = trace.position();
        if (position % 4096 == 0 &&
            !progress.proceed(static_cast<double>(position) / kMostAccesses))
            return cancelled();
        const Executed& executed = trace.executed();
        const Site& site =
            executed.statement ? sites.of(*executed.statement) : sites.of(*executed.branch);
        const ArrayId array = trace.access().reference->array;
        std::int64_t& last =
            lastPositions.try_emplace(trace.access().address / lineBytes, -1).first->second;
        meters.back().access(0, position, last, array);
        for (const Loop* loop : site.loops)
            meters[loop->id].access(trace.interpreter()->iterationsStarted(loop->id), position,
                                    last, array);
        last = position;
    }
    if (!hasMore)
        return failureOf(hasMore);
    std::vector<WorkingSet> sets;
    const auto add = [&](const Loop* loop, IterationMeter& meter) {
        meter.finishIteration();
        if (meter.largest.totalLines() > 0)
            sets.push_back({loop, meter.largest.lines, !*hasMore});
    };
    add(nullptr, meters.back());
    // The start says little of the whole run, which may touch any line of the arrays it has
    // reached.
    if (*hasMore) {
        const AddressMap addresses(nest, AddressMap::kCpuAlignmentBytes);
        for (auto& [array, lines] : sets.front().lines)
            lines = ceilDiv(addresses.placementOf(array).sizeBytes, lineBytes);
    }
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (hasWorkingSet(loop))
            add(&loop, meters[loop.id]);
    });
    return sets;
}

} // namespace

std::int64_t WorkingSet::totalLines() const
{
    std::int64_t total = 0;
    for (const auto& [array, own] : lines)
        total += own;
    return total;
}

WorkingSet workingSetOf(const SiteTable& sites, const Loop* loop, WhichIteration which,
                        std::int64_t lineBytes)
{
    WorkingSet set{loop};
    std::map<ArrayId, std::vector<Range>> touched;
    for (const LineFootprint& footprint : LineFootprint::allIn(sites, loop, which, lineBytes)) {
        const SiteAccess& access = footprint.access();
        std::vector<Range>& ranges = touched[access.reference->array];
        const bool isListed = footprint.list(kMostStepsPerReference, [&](Range lines) {
            ranges.push_back(lines);
            return true;
        });
        if (!isListed)
            ranges.push_back(footprint.roughLines());
        set.isExact = set.isExact && isListed && !access.mayBeSkipped && !access.isConditional();
    }
    for (auto& [array, ranges] : touched) {
        std::ranges::sort(ranges, {}, &Range::low);
        set.lines[array] = sizeOfUnion(ranges);
    }
    return set;
}

Result<std::vector<WorkingSet>> workingSets(const Nest& nest, std::int64_t lineBytes,
                                            const Inputs& inputs, const Progress& progress)
{
    if (hasJumps(nest.body))
        return workingSetsOfRun(nest, lineBytes, inputs, progress);
    std::vector<const Loop*> loops{nullptr};
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (hasWorkingSet(loop))
            loops.push_back(&loop);
    });
    const SiteTable sites(nest);
    std::vector<WorkingSet> sets;
    for (const Loop* loop : loops) {
        if (!progress.proceed(static_cast<double>(sets.size()) / static_cast<double>(loops.size())))
            return cancelled();
        WorkingSet largest = workingSetOf(sites, loop, WhichIteration::First, lineBytes);
        for (const WhichIteration which : {WhichIteration::Middle, WhichIteration::Last}) {
            if (loop == nullptr)
                break;
            WorkingSet other = workingSetOf(sites, loop, which, lineBytes);
            if (other.totalLines() > largest.totalLines())
                largest = std::move(other);
        }
        if (largest.totalLines() > 0)
            sets.push_back(std::move(largest));
    }
    return sets;
}

Result<std::vector<HeldWorkingSet>> heldWorkingSets(const Nest& nest, const Cpu& cpu,
                                                    const Inputs& inputs, const Progress& progress)
{
    std::vector<HeldWorkingSet> held;
    Result<std::vector<WorkingSet>> sets;
    for (std::size_t level = 0; level < cpu.levels.size(); ++level) {
        const CacheLevel& cache = cpu.levels[level];
        if (level == 0 || cache.lineBytes != cpu.levels[level - 1].lineBytes)
            sets = workingSets(nest, cache.lineBytes, inputs, progress);
        if (!sets)
            return failureOf(sets);
        // The line size does not change which loops have a working set.
        for (std::size_t at = 0; at < sets->size(); ++at) {
            if (level == 0)
                held.push_back({(*sets)[at]});
            if (!held[at].level && (*sets)[at].totalLines() <= cache.lineCount())
                held[at].level = level;
        }
    }
    return held;
}

} // namespace tilescope::inline model::inline locality

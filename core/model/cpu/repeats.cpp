#include "core/model/cpu/repeats.h"

#include "core/analysis/work.h"
#include "core/ir/control_flow.h"
#include "core/ir/rewriting.h"
#include "core/model/cpu/data_program.h"
#include "core/model/cpu/estimated_buckets.h"

#include <cmath>
#include <numeric>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::int64_t kFewestRepeats = 10;
/// A stretch from which a run is extrapolated makes at least so many accesses, and is at most this
/// share of its loop. Its counts may differ from those of the stretch before by the tolerance.
constexpr std::int64_t kFewestStretchAccesses = 4'000'000;
constexpr std::int64_t kFewestStretches = 16;
constexpr double kStretchTolerance = 0.03;

/// Whether all iterations of the loop make the same accesses. `controlling` holds the arrays and
/// scalars whose values decide accesses.
bool repeatsItself(const Loop& loop, std::set<ArrayId> controlling)
{
    if (loop.mode != Loop::Mode::Serial || loop.step != 1 || loop.tripCount({}) < kFewestRepeats)
        return false;
    bool varies = false;
    forEachExpr(loop.body, [&](const Expr& expr) { varies = varies || expr.index.uses(loop.id); });
    forEach<Loop>(loop.body, [&](const Loop& inner) {
        varies = varies || inner.lower.uses(loop.id) || inner.upper.uses(loop.id);
    });
    forEach<Declare>(loop.body, [&](const Declare& local) { controlling.erase(local.array); });
    return !varies && std::ranges::none_of(arraysWrittenIn(loop.body), [&](ArrayId array) {
        return controlling.contains(array);
    });
}

/// Adds to each count `steps` times its growth since `before`.
void extrapolate(CacheCounts& counts, const CacheCounts& before, std::int64_t steps)
{
    const auto one = [&](std::int64_t& count, std::int64_t earlier) {
        count = saturatedSum(count,
                             saturatedProduct(std::max<std::int64_t>(0, count - earlier), steps));
    };
    const auto each = [&](std::vector<std::int64_t>& all,
                          const std::vector<std::int64_t>& earlier) {
        for (std::size_t at = 0; at < all.size(); ++at)
            one(all[at], earlier[at]);
    };
    one(counts.statements, before.statements);
    one(counts.accesses, before.accesses);
    each(counts.accessesByReference, before.accessesByReference);
    for (const auto runs : {&RunCounts::sites, &RunCounts::loopEntries, &RunCounts::loopIterations})
        each(counts.runs.*runs, before.runs.*runs);
    for (std::size_t at = 0; at < counts.levels.size(); ++at) {
        LevelCounts& level = counts.levels[at];
        for (const auto count :
             {&LevelTally::accesses, &LevelTally::evictions, &LevelTally::cleanVictims,
              &LevelTally::writeArounds, &LevelTally::writebacks, &LevelTally::passedWrites,
              &LevelTally::prefetches, &LevelTally::usefulPrefetches, &LevelTally::invalidations})
            one(level.*count, before.levels[at].*count);
        each(level.missesByArray, before.levels[at].missesByArray);
        each(level.missesByReference, before.levels[at].missesByReference);
        level.misses = std::accumulate(level.missesByArray.begin(), level.missesByArray.end(),
                                       std::int64_t{0}, saturatedSum);
        level.usefulPrefetches = std::min(level.usefulPrefetches, level.prefetches);
    }
}

/// Spreads the misses of `start` evenly over its accesses, and the other misses over the rest.
void addBuckets(CacheCounts& counts, const CacheCounts& start, int buckets)
{
    const auto missesBefore = [&](std::int64_t position, std::size_t level, std::size_t array) {
        const double early = std::min(1.0, static_cast<double>(position) / start.accesses);
        const double late = std::max(0.0, static_cast<double>(position - start.accesses) /
                                              (counts.accesses - start.accesses));
        const std::int64_t first = start.levels[level].missesByArray[array];
        return std::llround(early * first +
                            late * (counts.levels[level].missesByArray[array] - first));
    };
    counts.buckets = evenBuckets(counts.accesses, buckets);
    for (MissBucket& bucket : counts.buckets) {
        for (std::size_t level = 0; level < counts.levels.size(); ++level) {
            std::vector<std::int64_t>& misses = bucket.misses.emplace_back();
            for (std::size_t array = 0; array < counts.levels[level].missesByArray.size(); ++array)
                misses.push_back(missesBefore(bucket.end, level, array) -
                                 missesBefore(bucket.begin, level, array));
        }
    }
}

/// Whether the counts grow from `two` to `three` as they do from `one` to `two`.
bool growsSteadily(const CacheCounts& one, const CacheCounts& two, const CacheCounts& three)
{
    const auto isSteady = [](std::int64_t a, std::int64_t b, std::int64_t c) {
        return std::abs(static_cast<double>(c - 2 * b + a)) <=
               kStretchTolerance * static_cast<double>(c - b);
    };
    for (std::size_t at = 0; at < one.levels.size(); ++at) {
        const LevelCounts& level = three.levels[at];
        if (!isSteady(one.levels[at].misses, two.levels[at].misses, level.misses) ||
            !isSteady(one.levels[at].writebacks, two.levels[at].writebacks, level.writebacks))
            return false;
    }
    return three.accesses > two.accesses && isSteady(one.accesses, two.accesses, three.accesses);
}

/// A level that is still filling up misses steadily too, but will not go on like that.
bool isPastWarmUp(const CacheCounts& before, const CacheCounts& after)
{
    return std::ranges::equal(before.levels, after.levels, [](const auto& early, const auto& late) {
        return early.misses == late.misses || early.evictions > 0;
    });
}

/// The block's last node that does anything, if it is a loop that runs all its iterations.
Loop* finalCountedLoop(Block& block)
{
    const auto last = std::find_if(block.rbegin(), block.rend(), [](const Node& node) {
        const auto* statement = node.as<Statement>();
        return statement == nullptr ||
               std::ranges::any_of(accessesOf(*statement), [](const Access& access) {
                   return !access.reference->operands.empty();
               });
    });
    Loop* loop = last == block.rend() ? nullptr : last->as<Loop>();
    return loop != nullptr && runsAllTrips(*loop) && loop->step > 0 ? loop : nullptr;
}

} // namespace

std::optional<CacheCounts> estimateFromStart(const Nest& nest, const Cpu& cpu,
                                             const CacheOptions& options, const Progress& progress)
{
    Nest shorter = nest;
    Loop* loop = finalCountedLoop(shorter.body);
    if (loop == nullptr)
        return std::nullopt;
    const std::int64_t trips = loop->tripCount({});
    const auto countFirst = [&](std::int64_t iterations) {
        loop->upper = loop->lower + iterations * loop->step;
        return countCaches(shorter, cpu, {.causes = false, .inputs = options.inputs},
                           progress.part(0, 0));
    };
    const Result<CacheCounts> none = trips >= kFewestStretches ? countFirst(0) : cancelled();
    for (std::int64_t length = 1; none && length * kFewestStretches <= trips;) {
        const std::int64_t first = length + trips % length;
        const Result<CacheCounts> one = countFirst(first);
        if (!one)
            break;
        if (const std::int64_t made = one->accesses - none->accesses;
            made < kFewestStretchAccesses) {
            length *= made < kFewestStretchAccesses / 64 ? 16 : 2;
            continue;
        }
        const Result<CacheCounts> two = countFirst(first + length);
        Result<CacheCounts> three = two ? countFirst(first + 2 * length) : two;
        if (!three || !growsSteadily(*one, *two, *three) || !isPastWarmUp(*two, *three))
            break;
        extrapolate(*three, *two, trips / length - 3);
        addBuckets(*three, *two, options.buckets);
        three->isExact = false;
        return std::move(*three);
    }
    return std::nullopt;
}

std::optional<CacheCounts> estimateFromRepeats(const Nest& nest, const Cpu& cpu,
                                               const CacheOptions& options,
                                               const Progress& progress)
{
    if (std::ranges::any_of(cpu.levels, [](const CacheLevel& level) {
            return level.replacement != CacheLevel::Replacement::Lru;
        }))
        return std::nullopt;
    const std::set<ArrayId> controlling = compileAccesses(nest, planOf(nest, 1)).controlling;
    const std::int64_t accesses = countWork(nest).accesses;
    for (std::size_t at = 0; at < nest.body.size(); ++at) {
        const Loop* loop = nest.body[at].as<Loop>();
        if (!loop || !repeatsItself(*loop, controlling))
            continue;
        Nest shorter = nest;
        Index& upper = shorter.body[at].as<Loop>()->upper;
        upper = loop->lower + 3;
        if (countWork(shorter).accesses > accesses / 3)
            continue;
        const CacheOptions plain{.causes = false, .inputs = options.inputs};
        Result<CacheCounts> three = countCaches(shorter, cpu, plain, progress.part(0, 0.6));
        upper = loop->lower + 2;
        const Result<CacheCounts> two =
            three ? countCaches(shorter, cpu, plain, progress.part(0.6, 1)) : three;
        if (!two || two->accesses == three->accesses)
            return std::nullopt;
        extrapolate(*three, *two, loop->tripCount({}) - 3);
        addBuckets(*three, *two, options.buckets);
        three->isExact = false;
        return std::move(*three);
    }
    return std::nullopt;
}

} // namespace tilescope::inline model::inline cpu

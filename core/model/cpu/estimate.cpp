// Chooses how to estimate a run: the most accurate method that is fast enough, or else an exact
// count. docs/caches.md has the measured errors.

#include "core/analysis/work.h"
#include "core/base/text.h"
#include "core/ir/walk.h"
#include "core/model/cpu/core_interleaver.h"
#include "core/model/cpu/count.h"
#include "core/model/cpu/execution_counts.h"
#include "core/model/cpu/quick_hierarchy.h"
#include "core/model/cpu/repeats.h"
#include "core/model/cpu/reuse_estimate.h"
#include "core/model/cpu/set_sampling.h"
#include "core/model/cpu/slice.h"
#include "core/model/cpu/sweep_player.h"
#include "core/model/cpu/windows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tilescope::inline model::inline cpu {
namespace {

// Effort is in steps of about a nanosecond. It is counted, not timed, so results are repeatable.
constexpr double kMostExactEffort = 25e6;
constexpr double kQuickSetsEffort = 55e6;
constexpr double kReuseEffort = 20e6;
constexpr double kMostReuseEffort = 1e9;
/// An exact count this short is better than a second try at an estimate.
constexpr double kShortEffort = 60e6;
/// The efforts of the slices that a marginal estimate is checked against, tried in this order.
constexpr std::array kSliceEfforts{30e6, 300e6};
constexpr double kAnyEffort = 1e30;
/// Hierarchy's slowdown against QuickHierarchy, and the effort of one access whose miss is
/// classified or whose value is computed.
constexpr double kPlainSlowdown = 4;
constexpr double kCausesAccessEffort = 100;
constexpr double kDataAccessEffort = 10;
/// While cores invalidate each other's lines, the simulation switches core at every iteration.
constexpr double kInvalidationEffort = 200;

/// Low enough that the sum of a level's misses, prefetches and writes cannot overflow.
constexpr std::int64_t kMostEstimatedAccesses = kIndexLimit / 4;
/// How far the sampled execution counts may be from the counted work, and how far apart an upper
/// and a lower estimate may be.
constexpr double kExecutionCountTolerance = 0.1;
constexpr double kRangeTolerance = 0.12;
/// A table is small if its lines are at most this share of the first level's lines, and of the last
/// level's misses.
constexpr double kMostTableShare = 1.0 / 16;

/// As shares of a level's misses: how many may be marginal without a check on a slice, and the
/// error that this check accepts.
constexpr double kMostMarginal = 0.12;
constexpr double kSliceTolerance = 0.07;

bool isWithin(double share, double a, double b)
{
    return std::abs(a - b) <= share * std::max(a, b);
}

double stepsOf(const Work& work)
{
    return static_cast<double>(std::max(work.accesses, work.statements));
}

/// What the estimates of a nest have in common.
struct EstimateContext {
    const Nest& nest;
    const Cpu& cpu;
    int buckets = 0;
    double share = 1; ///< The share of the usual effort to spend.
    const Progress& progress;
};

/// Counts or estimates one plan, which must have its execution counts. Each method returns nothing
/// if it is cancelled.
class PlanEstimator {
public:
    /// `accesses` is the number of accesses, if it is known better than the execution counts say.
    PlanEstimator(const EstimateContext& context, const Plan& plan,
                  std::optional<std::int64_t> accesses = std::nullopt)
        : m_context(context),
          m_cpu(context.cpu),
          m_plan(plan),
          m_accesses(accesses.value_or(roundedCount(accessesIn(plan.root)))),
          m_mayBeUneven(mayLoadSetsUnevenly(plan, m_cpu)),
          m_samplingPeriod(std::min(largestSamplingPeriod(m_cpu), m_mayBeUneven ? 4 : 16))
    {
        const bool isQuick = QuickHierarchy::suits(m_cpu) && !plan.usesManyCores();
        m_exactEffort = std::max(effortOf(plan, plan.root, m_cpu.levels.front().lineBytes) *
                                     (isQuick ? 1 : kPlainSlowdown),
                                 static_cast<double>(m_accesses) / 16);
        if (plan.usesManyCores() &&
            kInvalidationEffort * static_cast<double>(m_accesses) > kMostExactEffort) {
            const std::vector<CoherenceMisses> coherence = sampleCoherenceMisses(plan, m_cpu);
            m_exactEffort +=
                coherence.empty() ? 0 : kInvalidationEffort * coherence.front().invalidations;
        }
    }

    [[nodiscard]] bool isShort() const { return m_exactEffort <= kMostExactEffort; }

    [[nodiscard]] std::optional<CacheCounts> count() const
    {
        return countPlan(m_plan, m_cpu, m_accesses, m_context.buckets,
                         m_context.progress.part(0, 0));
    }

    /// Nothing if no estimate can be trusted.
    std::optional<CacheCounts> estimate()
    {
        std::optional<CacheCounts> counts;
        if (!m_mayBeUneven)
            counts = fromSets(m_context.share * kQuickSetsEffort, m_context.progress.part(0, 0));
        if (counts || m_exactEffort <= kShortEffort)
            return counts;
        // Wrong execution counts have missed rare iterations, as reuse sampling would too.
        if (isWithin(kExecutionCountTolerance, accessesIn(m_plan.root), m_accesses)) {
            std::optional<ReuseEstimate> reuses = fromReuses();
            if (reuses && (std::ranges::max(reuses->marginalShares) <= kMostMarginal ||
                           holdsOnSlices(reuses->marginalShares)))
                return std::move(reuses->counts);
        }
        while (!counts && m_samplingPeriod >= 4 && !isBetterCounted())
            counts = fromSets(kAnyEffort, m_context.progress);
        return counts;
    }

private:
    [[nodiscard]] bool isBetterCounted() const
    {
        return m_accesses > kMostSimulatedAccesses || !m_context.progress.proceed() ||
               (m_samplingPeriod == 4 && m_exactEffort <= 4 * kShortEffort);
    }

    [[nodiscard]] std::optional<ReuseEstimate> fromReuses() const
    {
        const double most = std::clamp(m_exactEffort / 16, 3 * kReuseEffort, kMostReuseEffort);
        return estimateFromReuses(m_plan, m_cpu, m_context.buckets, m_context.share * kReuseEffort,
                                  most, m_context.progress);
    }

    std::optional<CacheCounts> fromSets(double mostEffort, const Progress& progress)
    {
        if (m_samplingPeriod < 4 || m_exactEffort > 4 * m_samplingPeriod * mostEffort)
            return std::nullopt;
        SetSample sample = sampleSets(
            m_plan, m_cpu, {m_samplingPeriod, m_accesses, m_context.buckets, mostEffort}, progress);
        if (sample.outcome == SetSample::Outcome::Uneven)
            m_samplingPeriod = m_samplingPeriod > 4 ? 4 : 0;
        if (sample.outcome != SetSample::Outcome::Trusted)
            return std::nullopt;
        return std::move(sample.counts);
    }

    /// Whether reuse sampling gets the marginal cases right on a slice that can be simulated.
    [[nodiscard]] bool holdsOnSlices(std::span<const double> marginalShares) const
    {
        for (const double effort : kSliceEfforts) {
            const double factor = m_exactEffort / effort / std::max(1, m_samplingPeriod / 2);
            if (factor < 3)
                return false;
            const Plan slice = sliceOf(m_plan, factor, m_cpu.cores);
            if (const auto holds = PlanEstimator(m_context, slice).holds(marginalShares, effort))
                return *holds;
        }
        return false;
    }

    /// Compares estimate and simulation on this slice. Nothing if the slice cannot tell, because it
    /// has too few of the whole run's marginal cases.
    std::optional<bool> holds(std::span<const double> marginalShares, double effort)
    {
        const std::optional<ReuseEstimate> model = fromReuses();
        if (!model)
            return std::nullopt;
        for (std::size_t at = 0; at < marginalShares.size(); ++at) {
            if (marginalShares[at] > kMostMarginal &&
                model->marginalShares[at] < std::min(marginalShares[at], 1.0) / 3)
                return std::nullopt;
        }
        std::optional<CacheCounts> real = fromSets(6 * effort, m_context.progress.part(0, 0));
        if (!real && m_exactEffort <= 32 * effort)
            real = count();
        if (!real)
            return std::nullopt;
        for (std::size_t at = 0; at < marginalShares.size(); ++at) {
            if (marginalShares[at] <= kMostMarginal)
                continue;
            const double weight = std::max(1.0, marginalShares[at] / model->marginalShares[at]);
            if (!isWithin(kSliceTolerance / weight, model->counts.levels[at].misses,
                          real->levels[at].misses))
                return false;
        }
        return true;
    }

    const EstimateContext& m_context;
    const Cpu& m_cpu;
    const Plan& m_plan;
    std::int64_t m_accesses;
    bool m_mayBeUneven;
    int m_samplingPeriod; ///< For the next sample of sets.
    double m_exactEffort = 0;
};

/// Whether two runs have about the same misses at every level, and the same DRAM traffic.
bool areAlike(const CacheCounts& a, const CacheCounts& b)
{
    return isWithin(kRangeTolerance, a.levels.back().linesMoved(), b.levels.back().linesMoved()) &&
           std::ranges::equal(a.levels, b.levels, [](const auto& one, const auto& other) {
               return isWithin(kRangeTolerance, one.misses, other.misses);
           });
}

/// The misses of `most`, with the work and the writes halfway between `most` and `fewest`.
CacheCounts halfway(CacheCounts most, const CacheCounts& fewest)
{
    const auto meet = [](std::int64_t& count, std::int64_t other) {
        count = std::midpoint(count, other);
    };
    const double length = most.buckets.empty() ? 1 : static_cast<double>(most.buckets.back().end);
    most.isExact = false;
    meet(most.statements, fewest.statements);
    meet(most.accesses, fewest.accesses);
    for (std::size_t at = 0; at < most.accessesByReference.size(); ++at)
        meet(most.accessesByReference[at], fewest.accessesByReference[at]);
    for (std::size_t at = 0; at < most.levels.size(); ++at) {
        meet(most.levels[at].accesses, fewest.levels[at].accesses);
        meet(most.levels[at].writebacks, fewest.levels[at].writebacks);
        meet(most.levels[at].passedWrites, fewest.levels[at].passedWrites);
    }
    for (MissBucket& bucket : most.buckets) {
        for (std::int64_t* edge : {&bucket.begin, &bucket.end})
            *edge = roundedCount(static_cast<double>(*edge) / length * most.accesses);
    }
    return most;
}

/// For each statement, its accesses without those that only repeat an earlier one.
std::vector<std::vector<std::pair<Index, bool>>> distinctAccessesOf(const Plan& plan)
{
    std::vector<std::vector<std::pair<Index, bool>>> statements;
    forEachNode(plan.root, [&](const PlanNode& node) {
        if (node.kind != PlanNode::Kind::Statement)
            return;
        auto& accesses = statements.emplace_back();
        for (const PlanSite& site : plan.sitesIn(node)) {
            const std::pair access(site.address, site.isWrite);
            if (std::ranges::find(accesses, access) == accesses.end())
                accesses.push_back(access);
        }
    });
    return statements;
}

/// Whether the branches only read again what their statements read anyway, as `a < b ? a : b` does,
/// and each statement uses so few lines that the second read must hit.
bool onlyRepeats(const Plan& most, const Plan& fewest, const CacheLevel& first)
{
    const auto accesses = distinctAccessesOf(most);
    return accesses == distinctAccessesOf(fewest) &&
           std::ranges::all_of(accesses, [&](const auto& own) {
               return std::ssize(own) <= guaranteedLinesOf(first);
           });
}

/// Estimates a nest whose accesses depend on data. The data does not matter if the misses are the
/// same with all the accesses of its branches as with none, and if it only indexes small tables.
/// Each line of such a table misses at most once for each refill of the first level.
std::optional<CacheCounts> estimateBetween(EstimateContext context, const Plan& most)
{
    const CacheLevel& first = context.cpu.levels.front();
    std::int64_t tableLines = 0;
    for (const ArrayId array : most.guessedArrays)
        tableLines += ceilDiv(most.arrayBytes[array].size(), first.lineBytes);
    if (tableLines > 0 &&
        (tableLines > kMostTableShare * first.lineCount() || guaranteedLinesOf(first) < 4))
        return std::nullopt;
    Plan fewest = planOf(context.nest, 1, DataBranches::Neither);
    computeExecutionCounts(fewest);
    const bool repeats = !most.guessesBranches || onlyRepeats(most, fewest, first);
    context.share = repeats ? 1 : 0.6;
    const auto countsOf = [&](const Plan& plan) {
        PlanEstimator estimator(context, plan);
        return estimator.isShort() ? estimator.count() : estimator.estimate();
    };
    const std::optional<CacheCounts> low = countsOf(fewest);
    std::optional<CacheCounts> high = low && !repeats ? countsOf(most) : low;
    if (!high || !areAlike(*low, *high) ||
        tableLines > kMostTableShare * high->levels.back().misses)
        return std::nullopt;
    if (repeats) {
        high->accesses = high->levels.front().accesses = roundedCount(accessesIn(most.root));
        high->accessesByReference = most.byReference(accessesBySlot(most));
    }
    return halfway(std::move(*high), *low);
}

struct PlanAnswer {
    std::optional<CacheCounts> counts; ///< Nothing if the run is short, or no estimate is trusted.
    bool isShort = false;
};

PlanAnswer estimateOf(const EstimateContext& context, const Work& work)
{
    Plan plan = planOf(context.nest, context.cpu.cores);
    computeExecutionCounts(plan);
    if (!plan.isExact()) {
        const bool isShort = kDataAccessEffort * stepsOf(work) <= kMostExactEffort;
        return {isShort ? std::nullopt : estimateBetween(context, plan), isShort};
    }
    // `countWork` includes both sides of a `?:`, but the sampled counts miss rare statements.
    const bool knowsAccesses =
        work.isExact || isStatic(context.nest) ||
        !isWithin(kExecutionCountTolerance, statementsIn(plan.root), work.statements);
    PlanEstimator estimator(context, plan,
                            knowsAccesses ? std::optional(work.accesses) : std::nullopt);
    std::optional<CacheCounts> counts = estimator.isShort() ? std::nullopt : estimator.estimate();
    if (counts && work.isExact) {
        counts->statements = work.statements;
        counts->accesses = counts->levels.front().accesses = work.accesses;
        if (!counts->buckets.empty())
            counts->buckets.back().end = work.accesses;
    }
    return {std::move(counts), estimator.isShort()};
}

bool hasSaturated(const LevelCounts& level)
{
    return isSaturated(std::max(
        {level.accesses, level.misses, level.writebacks, level.passedWrites, level.prefetches}));
}

/// Estimates a nest with jumps, of which nothing is known until it runs.
Result<CacheCounts> estimateByRunning(const Nest& nest, const Cpu& cpu, CacheOptions options,
                                      const Progress& progress)
{
    constexpr std::int64_t kMostShortAccesses = 64'000'000;
    const Result<FollowedRun> start =
        followRun(nest, options.inputs, kMostShortAccesses, progress.part(0, 0));
    if (!start)
        return failureOf(start);
    if (auto counts =
            start->isCutShort ? estimateFromStart(nest, cpu, options, progress) : std::nullopt) {
        if (counts->accesses > kMostEstimatedAccesses || isSaturated(counts->statements))
            return tooManyToCount();
        return std::move(*counts);
    }
    options.causes = options.causes.value_or(true) &&
                     kCausesAccessEffort * static_cast<double>(start->accesses) <= kMostExactEffort;
    return countCaches(nest, cpu, options, progress);
}

} // namespace

Result<CacheCounts> estimateCaches(const Nest& nest, const Cpu& cpu, const CacheOptions& options,
                                   const Progress& progress)
{
    const Work work = countWork(nest);
    if (!work.isKnown)
        return estimateByRunning(nest, cpu, options, progress);
    if (work.accesses > kMostEstimatedAccesses || isSaturated(work.statements))
        return tooManyToCount();
    auto [counts, isShort] = estimateOf({nest, cpu, options.buckets, 1, progress}, work);
    if (!counts && !isShort && progress.proceed())
        counts = estimateFromRepeats(nest, cpu, options, progress);
    if (!progress.proceed())
        return cancelled();
    if (counts && std::ranges::any_of(counts->levels, hasSaturated))
        return tooManyToCount();
    if (counts)
        return std::move(*counts);
    if (work.accesses > kMostSimulatedAccesses) {
        return badInput({},
                        msg("No estimate of this run can be trusted, and it makes more than %1 "
                            "accesses, too many to simulate exactly.",
                            withCommas(kMostSimulatedAccesses)),
                        msg("Make the sizes smaller."));
    }

    CacheOptions exact = options;
    exact.causes =
        options.causes.value_or(true) && kCausesAccessEffort * stepsOf(work) <= kMostExactEffort;
    return countCaches(nest, cpu, exact, progress);
}

} // namespace tilescope::inline model::inline cpu

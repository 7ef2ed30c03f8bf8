// Accesses are split by when their line was last accessed. Near reuses are classified as hits or
// misses by simulating short windows (windows.h). The other accesses are classified from the loop
// bounds, one sampled line at a time (reuses.h).

#include "core/model/cpu/reuse_estimate.h"

#include "core/model/cpu/core_interleaver.h"
#include "core/model/cpu/core_plans.h"
#include "core/model/cpu/count.h"
#include "core/model/cpu/estimated_buckets.h"
#include "core/model/cpu/execution_counts.h"
#include "core/model/cpu/hierarchy.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr double kChunkEffort = 8e3;
constexpr int kWindows = 900;
constexpr double kMostWindowGrowth = 64;
constexpr int kPolicyWindows = 100;
/// How many cores are sampled besides core 0, which also runs the serial code.
constexpr int kSampledCores = 3;
constexpr double kPrivateShare = 0.65;

// These limits are all shares of a level's misses.
constexpr double kWantedError = 0.04;
constexpr double kMostError = 0.06;
constexpr double kMostUndecided = 0.1;
constexpr double kMostRareInvalidations = 0.05;
/// Invalidations in this share of the accesses are assumed to go on throughout the loop.
constexpr double kSteadyInvalidationRate = 0.1;

/// The most similar CPU that both the window sampler and the reuse sampler can model.
Cpu usualCpu(Cpu cpu)
{
    std::uint64_t lineBytes = 1;
    for (std::size_t at = 0; at < cpu.levels.size(); ++at) {
        CacheLevel& level = cpu.levels[at];
        const std::int64_t bytesPerWay = level.sizeBytes / level.ways;
        // An exclusive level misses much as an ordinary one would that had the inner one's room
        // too.
        if (std::exchange(level.isExclusive, false)) {
            const std::int64_t innerBytes =
                cpu.levels[at - 1].sizeBytes * copiesAt(cpu, at - 1) / copiesAt(cpu, at);
            level.ways += (innerBytes + bytesPerWay / 2) / bytesPerWay;
        }
        lineBytes =
            std::max(lineBytes, std::bit_floor(static_cast<std::uint64_t>(level.lineBytes)));
        level.lineBytes = static_cast<std::int64_t>(lineBytes);
        level.sizeBytes = ceilDiv(bytesPerWay, level.lineBytes) * level.lineBytes * level.ways;
        if (level.replacement == CacheLevel::Replacement::Random)
            level.replacement = CacheLevel::Replacement::Fifo;
        level.writesBack = level.allocatesOnWrite = true;
        level.prefetcher = CacheLevel::Prefetcher::None;
    }
    return cpu;
}

/// Marks the slots whose lines the same innermost loop writes.
void markDirtying(const Plan& plan, const PlanNode& node, std::vector<bool>& dirties)
{
    for (const PlanNode& child : node.body) {
        if (child.kind != PlanNode::Kind::Statement) {
            markDirtying(plan, child, dirties);
            continue;
        }
        for (const PlanSite& site : plan.sitesIn(child)) {
            if (plan.isWrittenIn(node, site.array))
                dirties[site.slot] = true;
        }
    }
}

int coresUsedBy(const PlanNode& node, int cores)
{
    int used = 1;
    if (node.loop && node.loop->mode == Loop::Mode::Parallel && node.runs > 0)
        used = static_cast<int>(std::clamp<double>(node.bodyRuns / node.runs + 0.5, 1, cores));
    for (const PlanNode& child : node.body)
        used = std::max(used, coresUsedBy(child, cores));
    return used;
}

bool hasTriangularParallelLoop(const PlanNode& node)
{
    return (node.isParallel && (node.isTriangular || !(node.upper - node.lower).isConstant())) ||
           std::ranges::any_of(node.body, hasTriangularParallelLoop);
}

double sumOf(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0);
}

/// The misses of lines that were already accessed in their window, from level `first` on.
ExpectedMisses nearMissesOf(const std::vector<WindowCounts>& windows, std::size_t first)
{
    ExpectedMisses near;
    for (std::size_t level = first; level + 1 < windows.size(); ++level) {
        std::vector<double>& own = near.emplace_back(windows[level].missesBySlot);
        std::ranges::transform(own, windows.back().missesBySlot, own.begin(), std::minus());
    }
    return near;
}

/// One stream of accesses, on some of the levels.
struct StreamQuery {
    const Plan* plan = nullptr;
    const Plan* allCores = nullptr; ///< As in ReuseQuery.
    std::size_t firstLevel = 0;
    std::size_t endLevel = 0;
    double times = 1; ///< How many such streams there are.
    double share = 1; ///< Its share of the effort.
    double error = kWantedError;
};

class Estimator {
public:
    Estimator(const Plan& plan, const Cpu& cpu, ReuseEffort effort, const Progress& progress)
        : m_plan(plan),
          m_cpu(cpu),
          m_usual(usualCpu(cpu)),
          m_effort(effort),
          m_progress(progress),
          m_cores(coresUsedBy(plan.root, cpu.cores)),
          m_tallies(cpu.levels.size()),
          m_misses(cpu.levels.size(), std::vector<double>(plan.slotOwners.size())),
          m_uncertainties(cpu.levels.size())
    {
        m_usual.cores = 1;
        for (std::size_t level = 0; level < cpu.levels.size(); ++level) {
            if (plan.usesManyCores() && cpu.levels[level].copiesFor(cpu.cores) == cpu.cores)
                m_privateLevels = level + 1;
        }
    }

    std::optional<ReuseEstimate> run(int buckets)
    {
        const std::size_t levels = m_cpu.levels.size();
        if (!(m_plan.usesManyCores() ? addCores() : addStream({&m_plan, nullptr, 0, levels})))
            return std::nullopt;
        estimateWritebacks();
        for (std::size_t level = 0; level < levels; ++level) {
            const double misses = std::max(1.0, sumOf(m_misses[level]));
            const MissUncertainty& uncertainty = m_uncertainties[level];
            if (uncertainty.variance > std::pow(kMostError * misses, 2) ||
                uncertainty.undecided > kMostUndecided * misses)
                return std::nullopt;
            // Invalidations between groups of cores are not modelled.
            const bool isGrouped = level >= m_privateLevels && copiesAt(m_cpu, level) > 1;
            m_marginalShares.push_back(
                std::max(uncertainty.marginal / misses, isGrouped ? 1.0 : 0.0));
        }
        if (m_usual.levels != m_cpu.levels)
            allowForPolicies();
        if (m_privateLevels > 0 && !allowFor(sampleCoherenceMisses(m_plan, m_cpu)))
            return std::nullopt;
        return ReuseEstimate{countsOf(buckets), m_marginalShares};
    }

private:
    CacheCounts countsOf(int buckets)
    {
        CacheCounts counts{.isExact = false,
                           .statements = roundedCount(statementsIn(m_plan.root)),
                           .accesses = roundedCount(accessesIn(m_plan.root)),
                           .coresUsed = m_cores};
        counts.accessesByReference = m_plan.byReference(accessesBySlot(m_plan));
        std::int64_t arriving = counts.accesses;
        for (std::size_t level = 0; level < m_tallies.size(); ++level) {
            LevelTally& tally = m_tallies[level];
            const std::vector<std::int64_t> misses = roundedCounts(m_misses[level]);
            tally.misses =
                std::accumulate(misses.begin(), misses.end(), std::int64_t{0}, saturatedSum);
            tally.accesses = std::max(arriving, level == 0 ? 0 : tally.misses);
            estimateEvictions(level);
            arriving =
                saturatedSum(tally.misses, saturatedSum(tally.prefetches, tally.passedWrites));
            counts.levels.push_back({tally, m_cpu.levels[level].name, m_plan.byArray(misses),
                                     m_plan.byReference(misses)});
        }
        counts.buckets =
            estimatedBuckets(m_plan, m_misses, m_firstTouches, counts.accesses, buckets);
        return counts;
    }

    /// A private level sees one core's accesses, and a shared level those of all cores in lockstep.
    bool addCores()
    {
        const std::size_t levels = m_cpu.levels.size();
        const double privateShare = m_privateLevels == levels ? 1 : kPrivateShare;
        if (m_privateLevels > 0 && !addPrivateLevels(privateShare))
            return false;
        if (m_privateLevels == levels)
            return true;
        const double share = m_privateLevels > 0 ? 1 - privateShare : 1;
        for (std::size_t first = m_privateLevels, end = first; first < levels; first = end) {
            while (end < levels && copiesAt(m_cpu, end) == copiesAt(m_cpu, first))
                ++end;
            if (!addSharedLevels(first, end, share))
                return false;
        }
        // Accesses that hit in the private levels never reach the shared ones.
        for (std::size_t level = std::max<std::size_t>(1, m_privateLevels); level < levels;
             ++level) {
            const double kept = sumOf(m_misses[level - 1]) / std::max(1.0, sumOf(m_misses[level]));
            for (double& misses : m_misses[level])
                misses *= std::min(1.0, kept);
        }
        return true;
    }

    /// Where each group of cores has its own copy of a level, the first group is sampled for
    /// itself, and the middle group for all the others.
    bool addSharedLevels(std::size_t first, std::size_t end, double share)
    {
        const int groups = copiesAt(m_cpu, first);
        double accessesLeft = accessesIn(m_plan.root);
        for (int at = 0; at < std::min(groups, 2); ++at) {
            Plan group = groups == 1 ? m_plan : planOfCore(m_plan, at * groups / 2, groups);
            const double accesses = accessesIn(group.root);
            const double times = at == 0 ? 1 : accessesLeft / std::max(1.0, accesses);
            accessesLeft -= accesses;
            group = lockstepPlanOf(std::move(group), m_cpu.cores / groups);
            if (accesses > 0 && !addStream({&group, nullptr, first, end, times, share}))
                return false;
        }
        return true;
    }

    bool addPrivateLevels(double share)
    {
        const int others = std::max(1, m_cores - 1);
        const int sampled = std::min(kSampledCores, others);
        std::vector<Plan> plans{planOfCore(m_plan, 0, m_cpu.cores)};
        double sampledAccesses = 0;
        for (int at = 0; at < sampled; ++at) {
            const int core = 1 + (2 * at + 1) * others / (2 * sampled);
            sampledAccesses +=
                accessesIn(plans.emplace_back(planOfCore(m_plan, core, m_cpu.cores)).root);
        }
        const double otherAccesses = accessesIn(m_plan.root) - accessesIn(plans.front().root);
        const double times = m_cores == m_cpu.cores && sampled == others
                                 ? 1
                                 : otherAccesses / std::max(1.0, sampledAccesses);
        return std::ranges::all_of(plans, [&](const Plan& plan) {
            return accessesIn(plan.root) == 0 ||
                   addStream({&plan, &m_plan, 0, m_privateLevels,
                              &plan == plans.data() ? 1 : std::max(1.0, times),
                              share / (sampled + 1), kWantedError * std::sqrt(sampled)});
        });
    }

    /// Levels with one line size are estimated together.
    bool addStream(StreamQuery query)
    {
        const auto levels =
            std::span(m_usual.levels).first(query.endLevel).subspan(query.firstLevel);
        std::set<std::int64_t> lineSizes;
        for (const CacheLevel& level : levels)
            lineSizes.insert(level.lineBytes);
        query.share /= static_cast<double>(lineSizes.size());
        const std::vector<ChunkedLoop> chunkedLoops =
            chunkedLoopsOf(*query.plan, levels.front().lineBytes, kChunkEffort);
        Cpu inner;
        for (const std::int64_t lineBytes : lineSizes) {
            const std::size_t first = inner.levels.size();
            std::ranges::copy_if(levels, std::back_inserter(inner.levels),
                                 [&](auto& level) { return level.lineBytes == lineBytes; });
            if (!addLevels(query, chunkedLoops, inner, first))
                return false;
        }
        return true;
    }

    /// Adds the misses of `cpu`'s levels from `first` on. Level 0 of `cpu` is the query's first.
    bool addLevels(const StreamQuery& query, const std::vector<ChunkedLoop>& chunkedLoops, Cpu cpu,
                   std::size_t first)
    {
        // An extra level, large enough for any window, counts the first touches in the window.
        constexpr std::int64_t kPrimeSets = 4093;
        const std::int64_t lineBytes = cpu.levels.back().lineBytes;
        cpu.levels.push_back(
            {.sizeBytes = kPrimeSets * 8 * lineBytes, .lineBytes = lineBytes, .ways = 8});
        int count = static_cast<int>(kWindows * query.share);
        std::vector<WindowCounts> windows = sampleWindows(*query.plan, cpu, chunkedLoops, count);
        const std::size_t offset = query.firstLevel + first;
        const std::int64_t innerBytes =
            offset == 0
                ? 0
                : m_usual.levels[offset - 1].sizeBytes *
                      std::min(m_cores, copiesAt(m_cpu, offset - 1) / copiesAt(m_cpu, offset));
        const auto levels = std::span(cpu.levels).subspan(first, cpu.levels.size() - first - 1);
        const std::optional<FarMisses> far = sampleReuses(
            {query.plan, query.allCores, levels, innerBytes,
             !query.allCores && hasTriangularParallelLoop(m_plan.root),
             windows.back().missesBySlot},
            chunkedLoops, nearMissesOf(windows, first),
            {m_effort.usual * query.share, m_effort.most * query.share, query.error}, m_progress);
        if (!far)
            return false;
        ExpectedMisses near = nearMissesOf(windows, first);
        double shortfall = 0;
        for (std::size_t level = 0; level < near.size(); ++level) {
            const double misses = 1 + sumOf(near[level]) + sumOf(far->misses[level]);
            shortfall = std::max(shortfall, windows[first + level].variance /
                                                std::pow(query.error * misses, 2));
        }
        if (shortfall > 1) {
            count *= static_cast<int>(std::ceil(std::min(
                {shortfall, kMostWindowGrowth, m_effort.most / (kWindows * kChunkEffort)})));
            windows = sampleWindows(*query.plan, cpu, chunkedLoops, count);
            near = nearMissesOf(windows, first);
        }
        for (std::size_t level = 0; level < near.size(); ++level) {
            std::vector<double>& misses = m_misses[offset + level];
            for (std::size_t slot = 0; slot < misses.size(); ++slot)
                misses[slot] += query.times * (near[level][slot] + far->misses[level][slot]);
            for (const FarMisses::FirstTouch& touch : far->firstTouches)
                m_firstTouches[offset + level].push_back(
                    timedTouchOf(*query.plan, touch, query.times));
            m_uncertainties[offset + level].add(far->uncertainties[level], query.times);
            m_uncertainties[offset + level].add({windows[first + level].variance}, query.times);
        }
        return true;
    }

    /// Each line that is fetched and written is written back, unless it stays until the end.
    void estimateWritebacks()
    {
        std::vector<bool> dirties(m_plan.slotOwners.size());
        markDirtying(m_plan, m_plan.root, dirties);
        for (std::size_t level = 0; level < m_misses.size(); ++level) {
            double dirty = 0;
            for (std::size_t slot = 0; slot < dirties.size(); ++slot)
                dirty += dirties[slot] ? m_misses[level][slot] : 0;
            const double staying = static_cast<double>(m_usual.levels[level].lineCount()) *
                                   std::min(m_cores, copiesAt(m_cpu, level));
            m_tallies[level].writebacks =
                roundedCount(dirty * (1 - staying / std::max(sumOf(m_misses[level]), staying)));
        }
    }

    /// Each line that enters a level is evicted, unless it leaves in another way or stays until
    /// the end. Needs the level's other counts, and those of the level inside it.
    void estimateEvictions(std::size_t level)
    {
        const CacheLevel& rules = m_cpu.levels[level];
        LevelTally& tally = m_tallies[level];
        const std::int64_t entering =
            rules.isExclusive ? m_tallies[level - 1].evictions - tally.hits()
                              : saturatedSum(tally.misses, tally.prefetches) - tally.writeArounds;
        const std::int64_t staying =
            std::min(rules.lineCount(), ceilDiv(m_plan.endAddress, rules.lineBytes)) *
            std::min(m_cores, copiesAt(m_cpu, level));
        tally.evictions = std::max<std::int64_t>(0, entering - tally.invalidations - staying);
        if (level + 1 < m_tallies.size() && m_cpu.levels[level + 1].isExclusive)
            tally.cleanVictims = std::max<std::int64_t>(0, tally.evictions - tally.writebacks);
    }

    /// Scales the counts by the effect of the real policies in a few windows. The windows start
    /// with empty caches, so a level whose policy changes what it holds counts as wholly marginal.
    void allowForPolicies()
    {
        const std::vector<ChunkedLoop> chunkedLoops =
            chunkedLoopsOf(m_plan, m_usual.levels.front().lineBytes, kChunkEffort);
        const std::vector<WindowCounts> usual =
            sampleWindows(m_plan, m_usual, chunkedLoops, kPolicyWindows);
        const std::vector<WindowCounts> real =
            sampleWindows(m_plan, {m_cpu.levels}, chunkedLoops, kPolicyWindows);
        bool hasDirtyLines = false;
        for (std::size_t level = 0; level < m_misses.size(); ++level) {
            std::vector<double>& misses = m_misses[level];
            const double scale = sumOf(misses) / std::max(1.0, usual[level].misses);
            const CacheLevel& rules = m_cpu.levels[level];
            if (rules.prefetcher != CacheLevel::Prefetcher::None || !rules.allocatesOnWrite ||
                rules.isExclusive || rules.lineBytes != m_usual.levels[level].lineBytes) {
                for (double& share : std::span(m_marginalShares).subspan(level))
                    share = std::max(share, 1.0);
            }
            for (std::size_t slot = 0; slot < misses.size(); ++slot) {
                if (usual[level].missesBySlot[slot] >= 1)
                    misses[slot] *=
                        real[level].missesBySlot[slot] / usual[level].missesBySlot[slot];
            }
            LevelTally& tally = m_tallies[level];
            tally.prefetches = roundedCount(scale * real[level].prefetches);
            tally.usefulPrefetches =
                std::min(tally.prefetches, roundedCount(scale * real[level].usefulPrefetches));
            tally.passedWrites = roundedCount(real[level].passedWrites);
            tally.writeArounds = roundedCount(real[level].writeArounds);
            hasDirtyLines = hasDirtyLines || m_cpu.levels[level].writesBack;
            if (!hasDirtyLines)
                tally.writebacks = 0;
        }
    }

    /// Adds the coherence misses, which were sampled at the start of each loop. Returns false if
    /// they are significant, but too rare to be sure that they last.
    bool allowFor(const std::vector<CoherenceMisses>& coherence)
    {
        for (std::size_t level = 0; level < coherence.size(); ++level) {
            const double invalidations = coherence[level].invalidations;
            if (invalidations > kMostRareInvalidations * sumOf(m_misses[level]) &&
                invalidations < kSteadyInvalidationRate * accessesIn(m_plan.root))
                return false;
            std::ranges::transform(m_misses[level], coherence[level].missesBySlot,
                                   m_misses[level].begin(), std::plus());
            m_tallies[level].invalidations = roundedCount(coherence[level].invalidations);
        }
        if (!coherence.empty() && m_cpu.levels.front().writesBack)
            m_tallies.front().writebacks += m_tallies.front().invalidations;
        return true;
    }

    const Plan& m_plan;
    const Cpu& m_cpu;
    Cpu m_usual;
    ReuseEffort m_effort;
    const Progress& m_progress;
    int m_cores;
    std::size_t m_privateLevels = 0; ///< Levels with one copy for each core.
    std::vector<LevelTally> m_tallies;
    ExpectedMisses m_misses;
    std::vector<MissUncertainty> m_uncertainties;
    /// By level.
    std::vector<std::vector<TimedTouch>> m_firstTouches =
        std::vector<std::vector<TimedTouch>>(m_cpu.levels.size());
    std::vector<double> m_marginalShares;
};

} // namespace

std::optional<ReuseEstimate> estimateFromReuses(const Plan& plan, const Cpu& cpu, int buckets,
                                                double effort, double mostEffort,
                                                const Progress& progress)
{
    return Estimator(plan, cpuUsedBy(plan, cpu), {effort, mostEffort}, progress).run(buckets);
}

} // namespace tilescope::inline model::inline cpu

// The accesses are split by when their line was last touched. If that was just before, short
// windows of real simulation judge them (windows.h). The rest are judged from the loop bounds, one
// sampled line at a time (reuses.h).

#include "core/model/cpu/reuse_estimate.h"

#include "core/model/cpu/core_plans.h"
#include "core/model/cpu/estimated_buckets.h"
#include "core/model/cpu/execution_counts.h"
#include "core/model/cpu/slot_counts.h"
#include "core/model/cpu/team.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr double kChunkEffort = 8e3;
constexpr int kWindows = 900;
constexpr double kMostWindowGrowth = 64;
constexpr int kPolicyWindows = 100;
/// Besides core 0, which also runs all that is not parallel.
constexpr int kSampledCores = 3;
constexpr double kPrivateShare = 0.65;

// All are shares of a level's misses.
constexpr double kWantedError = 0.04;
constexpr double kMostError = 0.06;
constexpr double kMostUndecided = 0.1;
constexpr double kMostRareFights = 0.05;
/// Cores that lose a line in this share of their accesses do so all through a loop.
constexpr double kConstantFights = 0.1;

/// The nearest CPU that both samplers understand.
Cpu usualCpu(Cpu cpu)
{
    std::uint64_t lineBytes = 1;
    for (CacheLevel& level : cpu.levels) {
        const std::int64_t bytesPerWay = level.sizeBytes / level.ways;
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

bool hasSlopedSharedLoop(const PlanNode& node)
{
    return (node.isShared && (node.isSloped || !(node.upper - node.lower).isConstant())) ||
           std::ranges::any_of(node.body, hasSlopedSharedLoop);
}

double sumOf(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0);
}

/// The misses of lines that their window has touched before, from level `first` on.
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
struct StreamQuestion {
    const Plan* plan = nullptr;
    const Plan* allCores = nullptr; ///< As in ReuseQuestion.
    std::size_t firstLevel = 0;
    std::size_t endLevel = 0;
    double times = 1; ///< How many such streams there are.
    double share = 1; ///< Of the effort.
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
          m_cores(plan.usesManyCores() ? coresUsedBy(plan.root, cpu.cores) : 1),
          m_tallies(cpu.levels.size()),
          m_misses(cpu.levels.size(), std::vector<double>(plan.slotOwners.size())),
          m_doubts(cpu.levels.size())
    {
        m_usual.cores = 1;
        for (std::size_t level = 0; level < cpu.levels.size(); ++level) {
            if (plan.usesManyCores() && cpu.levels[level].copiesFor(cpu.cores) == cpu.cores)
                m_privateLevels = level + 1;
        }
    }

    std::optional<ReuseEstimate> run(const Nest& nest, int buckets)
    {
        const std::size_t levels = m_cpu.levels.size();
        if (!(m_plan.usesManyCores() ? addCores() : addStream({&m_plan, nullptr, 0, levels})))
            return std::nullopt;
        estimateWritebacks();
        for (std::size_t level = 0; level < levels; ++level) {
            const double misses = std::max(1.0, sumOf(m_misses[level]));
            const MissDoubt& doubt = m_doubts[level];
            if (doubt.variance > std::pow(kMostError * misses, 2) ||
                doubt.undecided > kMostUndecided * misses)
                return std::nullopt;
            // What one group of cores takes away from another is not modelled.
            const bool isGrouped = level >= m_privateLevels && copiesAt(level) > 1;
            m_marginalShares.push_back(std::max(doubt.marginal / misses, isGrouped ? 1.0 : 0.0));
        }
        if (m_usual.levels != m_cpu.levels)
            allowForPolicies();
        if (m_privateLevels > 0 && !allowFor(sampleFights(m_plan, m_cpu)))
            return std::nullopt;
        return ReuseEstimate{countsOf(Ledger(nest, m_plan), buckets), m_marginalShares};
    }

private:
    CacheCounts countsOf(const Ledger& ledger, int buckets)
    {
        CacheCounts counts{.isExact = false,
                           .statements = roundedCount(statementsIn(m_plan.root)),
                           .accesses = roundedCount(accessesIn(m_plan.root)),
                           .coresUsed = m_cores};
        counts.accessesByReference = ledger.byReference(accessesBySlot(m_plan));
        std::int64_t arriving = counts.accesses;
        for (std::size_t level = 0; level < m_tallies.size(); ++level) {
            LevelTally& tally = m_tallies[level];
            const std::vector<std::int64_t> misses = roundedCounts(m_misses[level]);
            tally.misses =
                std::accumulate(misses.begin(), misses.end(), std::int64_t{0}, saturatedSum);
            tally.accesses = std::max(arriving, level == 0 ? 0 : tally.misses);
            arriving =
                saturatedSum(tally.misses, saturatedSum(tally.prefetches, tally.passedWrites));
            counts.levels.push_back(ledger.levelCounts(m_cpu.levels[level], tally, misses));
        }
        counts.buckets =
            estimatedBuckets(m_plan, m_misses, m_firstTouches, counts.accesses, buckets);
        return counts;
    }

    /// Private levels see each core's own accesses, and shared ones those of all side by side.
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
            while (end < levels && copiesAt(end) == copiesAt(first))
                ++end;
            if (!addSharedLevels(first, end, share))
                return false;
        }
        // What the private levels keep never reaches the shared ones.
        for (std::size_t level = std::max<std::size_t>(1, m_privateLevels); level < levels;
             ++level) {
            const double kept = sumOf(m_misses[level - 1]) / std::max(1.0, sumOf(m_misses[level]));
            for (double& misses : m_misses[level])
                misses *= std::min(1.0, kept);
        }
        return true;
    }

    /// A level has at least as many copies as any level outside it.
    [[nodiscard]] int copiesAt(std::size_t level) const
    {
        int copies = 1;
        for (const CacheLevel& outer : std::span(m_cpu.levels).subspan(level))
            copies = std::max(copies, outer.copiesFor(m_cpu.cores));
        return m_plan.usesManyCores() ? copies : 1;
    }

    /// Where groups of cores have a copy each, the first group stands for itself and the middle one
    /// for the others.
    bool addSharedLevels(std::size_t first, std::size_t end, double share)
    {
        const int groups = copiesAt(first);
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
    bool addStream(StreamQuestion question)
    {
        const auto levels =
            std::span(m_usual.levels).first(question.endLevel).subspan(question.firstLevel);
        std::set<std::int64_t> lineSizes;
        for (const CacheLevel& level : levels)
            lineSizes.insert(level.lineBytes);
        question.share /= static_cast<double>(lineSizes.size());
        const std::vector<Cut> cuts =
            cutsOf(*question.plan, levels.front().lineBytes, kChunkEffort);
        Cpu inner;
        for (const std::int64_t lineBytes : lineSizes) {
            const std::size_t first = inner.levels.size();
            std::ranges::copy_if(levels, std::back_inserter(inner.levels),
                                 [&](auto& level) { return level.lineBytes == lineBytes; });
            if (!addLevels(question, cuts, inner, first))
                return false;
        }
        return true;
    }

    /// Adds the misses of the CPU's levels from `first` on. It is the start of the question's.
    bool addLevels(const StreamQuestion& question, const std::vector<Cut>& cuts, Cpu cpu,
                   std::size_t first)
    {
        // A level that holds any window counts the lines that the window touches for the first
        // time.
        constexpr std::int64_t kPrimeSets = 4093;
        const std::int64_t lineBytes = cpu.levels.back().lineBytes;
        cpu.levels.push_back(
            {.sizeBytes = kPrimeSets * 8 * lineBytes, .lineBytes = lineBytes, .ways = 8});
        int count = static_cast<int>(kWindows * question.share);
        std::vector<WindowCounts> windows = sampleWindows(*question.plan, cpu, cuts, count);
        const std::size_t offset = question.firstLevel + first;
        const std::int64_t innerBytes =
            offset == 0 ? 0
                        : m_usual.levels[offset - 1].sizeBytes *
                              std::min(m_cores, copiesAt(offset - 1) / copiesAt(offset));
        const auto levels = std::span(cpu.levels).subspan(first, cpu.levels.size() - first - 1);
        const std::optional<FarMisses> far = sampleReuses(
            {question.plan, question.allCores, levels, innerBytes,
             !question.allCores && hasSlopedSharedLoop(m_plan.root), windows.back().missesBySlot},
            cuts, nearMissesOf(windows, first),
            {m_effort.usual * question.share, m_effort.most * question.share, question.error},
            m_progress);
        if (!far)
            return false;
        ExpectedMisses near = nearMissesOf(windows, first);
        double shortfall = 0;
        for (std::size_t level = 0; level < near.size(); ++level) {
            const double misses = 1 + sumOf(near[level]) + sumOf(far->misses[level]);
            shortfall = std::max(shortfall, windows[first + level].variance /
                                                std::pow(question.error * misses, 2));
        }
        if (shortfall > 1) {
            count *= static_cast<int>(std::ceil(std::min(
                {shortfall, kMostWindowGrowth, m_effort.most / (kWindows * kChunkEffort)})));
            windows = sampleWindows(*question.plan, cpu, cuts, count);
            near = nearMissesOf(windows, first);
        }
        for (std::size_t level = 0; level < near.size(); ++level) {
            std::vector<double>& misses = m_misses[offset + level];
            for (std::size_t slot = 0; slot < misses.size(); ++slot)
                misses[slot] += question.times * (near[level][slot] + far->misses[level][slot]);
            m_doubts[offset + level].add(far->doubts[level], question.times);
            m_doubts[offset + level].add({windows[first + level].variance}, question.times);
        }
        if (offset == 0 && question.plan == &m_plan)
            m_firstTouches = far->firstTouches;
        return true;
    }

    /// Each line that is fetched and written goes back, but for those that stay to the end.
    void estimateWritebacks()
    {
        std::vector<bool> dirties(m_plan.slotOwners.size());
        markDirtying(m_plan, m_plan.root, dirties);
        for (std::size_t level = 0; level < m_misses.size(); ++level) {
            double all = 0;
            double dirty = 0;
            for (std::size_t slot = 0; slot < dirties.size(); ++slot) {
                all += m_misses[level][slot];
                dirty += dirties[slot] ? m_misses[level][slot] : 0;
            }
            const double staying = static_cast<double>(m_usual.levels[level].lineCount()) *
                                   std::min(m_cores, copiesAt(level));
            m_tallies[level].writebacks =
                roundedCount(dirty * (1 - staying / std::max(all, staying)));
        }
    }

    /// Scales the counts by what the real policies change in a few windows. Those start with empty
    /// caches, so a level whose policy changes what it holds is marginal throughout.
    void allowForPolicies()
    {
        const std::vector<Cut> cuts =
            cutsOf(m_plan, m_usual.levels.front().lineBytes, kChunkEffort);
        const std::vector<WindowCounts> usual =
            sampleWindows(m_plan, m_usual, cuts, kPolicyWindows);
        const std::vector<WindowCounts> real =
            sampleWindows(m_plan, {m_cpu.levels}, cuts, kPolicyWindows);
        bool hasDirtyLines = false;
        for (std::size_t level = 0; level < m_misses.size(); ++level) {
            std::vector<double>& misses = m_misses[level];
            const double scale = sumOf(misses) / std::max(1.0, usual[level].misses);
            const CacheLevel& rules = m_cpu.levels[level];
            if (rules.prefetcher != CacheLevel::Prefetcher::None || !rules.allocatesOnWrite ||
                rules.lineBytes != m_usual.levels[level].lineBytes) {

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
            hasDirtyLines = hasDirtyLines || m_cpu.levels[level].writesBack;
            if (!hasDirtyLines)
                tally.writebacks = 0;
        }
    }

    /// The fights were seen at the start of each loop. False if they matter, but may soon end.
    bool allowFor(const std::vector<Fights>& fights)
    {
        for (std::size_t level = 0; level < fights.size(); ++level) {
            const double invalidations = fights[level].invalidations;
            if (invalidations > kMostRareFights * sumOf(m_misses[level]) &&
                invalidations < kConstantFights * accessesIn(m_plan.root))
                return false;
            std::ranges::transform(m_misses[level], fights[level].missesBySlot,
                                   m_misses[level].begin(), std::plus());
            m_tallies[level].invalidations = roundedCount(fights[level].invalidations);
        }
        if (!fights.empty() && m_cpu.levels.front().writesBack)
            m_tallies.front().writebacks += m_tallies.front().invalidations;
        return true;
    }

    const Plan& m_plan;
    const Cpu& m_cpu;
    Cpu m_usual;
    ReuseEffort m_effort;
    const Progress& m_progress;
    int m_cores;
    std::size_t m_privateLevels = 0; ///< How many have a copy for each of many cores.
    std::vector<LevelTally> m_tallies;
    ExpectedMisses m_misses;
    std::vector<MissDoubt> m_doubts;
    std::vector<FarMisses::FirstTouch> m_firstTouches;
    std::vector<double> m_marginalShares;
};

} // namespace

std::optional<ReuseEstimate> estimateFromReuses(const Nest& nest, const Plan& plan, const Cpu& cpu,
                                                int buckets, double effort, double mostEffort,
                                                const Progress& progress)
{
    return Estimator(plan, cpu, {effort, mostEffort}, progress).run(nest, buckets);
}

} // namespace tilescope::inline model::inline cpu

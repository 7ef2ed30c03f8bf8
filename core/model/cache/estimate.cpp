// The estimate splits the accesses by when their line was last touched. If that was just before,
// short windows of real simulation judge them (windows.h). The rest are judged from the loop
// bounds, one sampled line at a time (reuses.h). docs/caches.md has the errors that were measured.

#include "core/model/cache/census.h"
#include "core/model/cache/estimated_buckets.h"
#include "core/model/cache/ledger.h"
#include "core/model/cache/quick_hierarchy.h"
#include "core/model/cache/team.h"
#include "core/nest/walk.h"
#include "core/nest/work.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

namespace tilescope {
namespace {

// Efforts are in steps of about a nanosecond. They are counted, not timed, so answers repeat.
constexpr double kMostExactEffort = 25e6;
constexpr double kChunkEffort = 8e3;
constexpr int kWindows = 900;
constexpr int kPolicyWindows = 100;
constexpr double kReuseEffort = 20e6;
/// How much slower the plain simulator is, and one access with causes or through the interpreter.
constexpr double kPlainSlowdown = 4;
constexpr double kSlowAccessEffort = 100;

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
            level.replacement = CacheLevel::Replacement::Lru;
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
        for (const AccessSite& site : plan.sitesIn(child)) {
            if (plan.isWrittenIn(node, site.array))
                dirties[site.slot] = true;
        }
    }
}

void addAccesses(const Plan& plan, const PlanNode& node, std::vector<double>& bySlot)
{
    for (const PlanNode& child : node.body)
        addAccesses(plan, child, bySlot);
    for (int site = node.firstSite; node.body.empty() && site < node.endSite; ++site)
        bySlot[plan.sites[site].slot] += node.runs;
}

std::vector<std::int64_t> roundedCounts(const std::vector<double>& values)
{
    std::vector<std::int64_t> counts(values.size());
    std::ranges::transform(values, counts.begin(), roundedCount);
    return counts;
}

class Estimator {
public:
    Estimator(const Nest& nest, const Plan& plan, const Cpu& cpu)
        : m_plan(plan),
          m_cpu(cpu),
          m_usual(usualCpu(cpu)),
          m_ledger(nest, plan),
          m_cuts(cutsOf(plan, m_usual.levels.front().lineBytes, kChunkEffort)),
          m_accessesBySlot(plan.slotOwners.size()),
          m_tallies(cpu.levels.size())
    {
        addAccesses(plan, plan.root, m_accessesBySlot);
    }

    CacheCounts run(const Work& work, const std::vector<Fights>& fights, int buckets)
    {
        std::set<std::int64_t> lineSizes;
        for (const CacheLevel& level : m_usual.levels)
            lineSizes.insert(level.lineBytes);
        for (const std::int64_t lineBytes : lineSizes)
            estimateLevelsWith(lineBytes, 1.0 / static_cast<double>(lineSizes.size()));
        estimateWritebacks();
        if (m_usual != m_cpu)
            allowForPolicies();
        allowFor(fights);

        CacheCounts counts{
            .isExact = false, .statements = work.statements, .accesses = work.accesses};
        counts.accessesByReference = m_ledger.byReference(roundedCounts(m_accessesBySlot));
        std::int64_t arriving = work.accesses;
        for (std::size_t level = 0; level < m_tallies.size(); ++level) {
            LevelTally& tally = m_tallies[level];
            const std::vector<std::int64_t> misses = roundedCounts(m_misses[level]);
            tally.misses =
                std::accumulate(misses.begin(), misses.end(), std::int64_t{0}, saturatedSum);
            tally.accesses = std::max(arriving, level == 0 ? 0 : tally.misses);
            arriving =
                saturatedSum(tally.misses, saturatedSum(tally.prefetches, tally.passedWrites));
            counts.levels.push_back(m_ledger.levelCounts(m_cpu.levels[level], tally, misses));
        }
        counts.buckets = estimatedBuckets(m_plan, m_misses, m_firstTouches, work.accesses, buckets);
        return counts;
    }

private:
    /// Adds the next levels, those with this line size, using a share of the effort.
    void estimateLevelsWith(std::int64_t lineBytes, double share)
    {
        const std::size_t first = m_misses.size();
        Cpu cpu = m_usual;
        std::erase_if(cpu.levels, [&](auto& level) { return level.lineBytes > lineBytes; });
        // A level that holds any window counts the lines that the window touches for the first
        // time.
        constexpr std::int64_t kPrimeSets = 4093;
        cpu.levels.push_back(
            {.sizeBytes = kPrimeSets * 8 * lineBytes, .lineBytes = lineBytes, .ways = 8});
        const std::vector<WindowCounts> windows =
            sampleWindows(m_plan, cpu, m_cuts, static_cast<int>(kWindows * share));
        const std::vector<double>& unseen = windows.back().missesBySlot;
        cpu.levels.pop_back();

        ExpectedMisses misses;
        for (std::size_t level = first; level < cpu.levels.size(); ++level) {
            std::vector<double>& near = misses.emplace_back(windows[level].missesBySlot);
            std::ranges::transform(near, unseen, near.begin(), std::minus());
        }
        const FarMisses far = sampleReuses(m_plan, std::span(cpu.levels).subspan(first), m_cuts,
                                           misses, kReuseEffort * share)
                                  .value_or(FarMisses{ExpectedMisses(misses.size(), unseen)});
        for (std::size_t level = 0; level < misses.size(); ++level) {
            std::ranges::transform(misses[level], far.misses[level], misses[level].begin(),
                                   std::plus());
            m_misses.push_back(misses[level]);
        }
        if (first == 0)
            m_firstTouches = far.firstTouches;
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
            const double staying = static_cast<double>(m_usual.levels[level].lineCount());
            m_tallies[level].writebacks =
                roundedCount(dirty * (1 - staying / std::max(all, staying)));
        }
    }

    /// Scales the counts by what the real policies change in a few windows.
    void allowForPolicies()
    {
        const std::vector<WindowCounts> usual =
            sampleWindows(m_plan, m_usual, m_cuts, kPolicyWindows);
        const std::vector<WindowCounts> real = sampleWindows(m_plan, m_cpu, m_cuts, kPolicyWindows);
        bool hasDirtyLines = false;
        for (std::size_t level = 0; level < m_misses.size(); ++level) {
            std::vector<double>& misses = m_misses[level];
            const double scale = std::accumulate(misses.begin(), misses.end(), 0.0) /
                                 std::max(1.0, usual[level].misses);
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

    void allowFor(const std::vector<Fights>& fights)
    {
        for (std::size_t level = 0; level < fights.size(); ++level) {
            std::ranges::transform(m_misses[level], fights[level].missesBySlot,
                                   m_misses[level].begin(), std::plus());
            m_tallies[level].invalidations = roundedCount(fights[level].invalidations);
        }
        if (!fights.empty() && m_cpu.levels.front().writesBack)
            m_tallies.front().writebacks += m_tallies.front().invalidations;
    }

    const Plan& m_plan;
    const Cpu& m_cpu;
    Cpu m_usual;
    Ledger m_ledger;
    std::vector<Cut> m_cuts;
    std::vector<double> m_accessesBySlot;
    std::vector<LevelTally> m_tallies;
    ExpectedMisses m_misses;
    std::vector<FarMisses::FirstTouch> m_firstTouches;
};

int coresUsedBy(const PlanNode& node, int cores)
{
    int used = 1;
    if (node.loop && node.loop->mode == Loop::Mode::Parallel && node.runs > 0)
        used = static_cast<int>(std::clamp<double>(node.bodyRuns / node.runs + 0.5, 1, cores));
    for (const PlanNode& child : node.body)
        used = std::max(used, coresUsedBy(child, cores));
    return used;
}

} // namespace

Result<CacheCounts> estimateCaches(const Nest& nest, const Cpu& cpu, const CacheOptions& options,
                                   const Progress& progress)
{
    const Work work = countWork(nest);
    Plan plan = planOf(nest, 1);
    takeCensus(plan);
    const int cores = coresUsedBy(plan.root, cpu.cores);
    double slowEffort =
        kSlowAccessEffort * static_cast<double>(std::max(work.accesses, work.statements));
    double effort = effortOf(plan, plan.root, cpu.levels.front().lineBytes) *
                    (QuickHierarchy::suits(cpu) && cores == 1 ? 1 : kPlainSlowdown);
    if (!isStatic(nest)) {
        slowEffort += static_cast<double>(plan.endAddress);
        effort = slowEffort;
    }
    if (effort <= kMostExactEffort && static_cast<double>(work.accesses) <= 16 * kMostExactEffort) {
        CacheOptions quick = options;
        quick.causes = options.causes.value_or(true) && slowEffort <= kMostExactEffort;
        return countCaches(nest, cpu, quick, progress);
    }
    if (!progress.proceed())
        return cancelled();
    std::vector<Fights> fights;
    if (cores > 1 && isStatic(nest)) {
        Plan shared = planOf(nest, cpu.cores);
        takeCensus(shared);
        fights = sampleFights(shared, cpu);
    }
    Cpu oneCore = cpu;
    oneCore.cores = 1;
    CacheCounts counts = Estimator(nest, plan, oneCore).run(work, fights, options.buckets);
    counts.coresUsed = cores;
    return counts;
}

} // namespace tilescope

#include "core/model/cpu/set_sampling.h"

#include "core/model/cpu/count.h"
#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/quasi_random.h"
#include "core/model/cpu/quick_hierarchy.h"
#include "core/model/cpu/sampled_player.h"
#include "core/model/cpu/simulation.h"

#include <cmath>
#include <numeric>

namespace tilescope::inline model::inline cpu {
namespace {

/// The sampled sets are counted in this many groups, whose differences show the sampling error.
constexpr int kGroups = 4;
constexpr int kLargestSamplingPeriod = 16;
constexpr std::int64_t kLongestBlockBytes = 256;
/// As a check, all first-level sets are simulated in kBursts bursts, for 1/kBurstGap of the run.
constexpr int kBursts = 32;
constexpr int kBurstGap = 48;
/// The relative error, by any of the checks, above which the sample is not trusted.
constexpr double kMostSampleError = 0.08;

// Efforts, in about nanoseconds.
constexpr double kSweepEffort = 25;
constexpr double kTermEffort = 2.5;
constexpr double kStepEffort = 1.6;
constexpr double kQuickMoveEffort = 8;
constexpr double kPlainMoveEffort = 60;
constexpr double kOtherCoreEffort = 12;

bool isNonRectangular(const PlanNode& node)
{
    return node.controlsBody || std::ranges::any_of(node.body, isNonRectangular);
}

std::int64_t blockBytesOf(const Cpu& cpu)
{
    return std::ranges::max(cpu.levels, {}, &CacheLevel::lineBytes).lineBytes;
}

template <typename Memory>
Memory memoryFor(const Cpu& cpu, std::size_t sites)
{
    if constexpr (std::is_same_v<Memory, Hierarchy>)
        return Hierarchy(cpu);
    else
        return QuickHierarchy(cpu, static_cast<int>(sites));
}

/// The `Caches` of a Simulation that covers only the sampled sets, as smaller caches.
template <typename Memory>
class SampledCaches {
public:
    SampledCaches(const Plan& plan, const Cpu& cpu, int samplingPeriod, std::int64_t accesses)
        : m_plan(plan),
          m_cpu(cpu),
          m_sample{blockBytesOf(cpu), samplingPeriod},
          m_blockShift(std::countr_zero(static_cast<std::uint64_t>(m_sample.blockBytes))),
          m_periodShift(std::countr_zero(static_cast<std::uint64_t>(m_sample.periodBytes()))),
          m_slots(static_cast<int>(plan.slotOwners.size())),
          m_levels(static_cast<int>(cpu.levels.size())),
          m_moveEffort(std::is_same_v<Memory, Hierarchy>
                           ? kPlainMoveEffort + kOtherCoreEffort * (cpu.cores - 1)
                           : kQuickMoveEffort),
          m_memory(memoryFor<Memory>(shrunk(cpu, samplingPeriod), m_slots * kGroups)),
          m_player(cpu.levels.front(), m_sample, m_slots),
          m_burst{memoryFor<Memory>({{cpu.levels.front()}, cpu.cores}, 2 * m_slots), m_sample},
          m_burstPlayer(cpu.levels.front()),
          m_burstPeriod(std::max<std::int64_t>(kBurstGap, accesses / kBursts)),
          m_burstAccesses(m_slots),
          m_burstSampledAccesses(m_slots)
    {
        for (const PlanSite& site : plan.sites)
            m_streamEffort += kTermEffort * (2 + termsIn(site.address)) / std::ssize(plan.sites);
        planBurst();
    }

    void play(const AccessSweep& sweep, int core)
    {
        const bool isInBurst = m_accesses >= m_burstBegin;
        if (isInBurst)
            addSampledAccesses(-1);
        m_player.play(sweep, [&](std::int64_t address, bool isWrite, int slot) {
            // Packing the sampled blocks together preserves which lines share a set.
            const std::int64_t block = address >> m_periodShift;
            return m_memory.access(block << m_blockShift | (address & (m_sample.blockBytes - 1)),
                                   isWrite, core,
                                   slot * kGroups + static_cast<int>(block & (kGroups - 1)));
        });
        m_accesses += sweep.accesses();
        m_walkEffort += kSweepEffort + m_streamEffort * std::ssize(sweep.streams);
        if (!isInBurst)
            return;
        addSampledAccesses(1);
        m_burstPlayer.play(sweep, m_burst, core);
        for (const Stream& stream : sweep.streams)
            m_burstAccesses[stream.slot] += sweep.rows * sweep.iterations;
        if (m_accesses >= m_burstEnd)
            planBurst();
    }

    [[nodiscard]] std::int64_t accessBudget() const
    {
        return (m_accesses < m_burstBegin ? m_burstBegin : m_burstEnd) - m_accesses;
    }

    [[nodiscard]] std::int64_t invalidations() const
    {
        return m_memory.tallyAt(0).invalidations + m_burst.memory.tallyAt(0).invalidations;
    }

    [[nodiscard]] LevelTally tallyAt(int level) const
    {
        LevelTally tally = m_memory.tallyAt(level);
        for (std::int64_t* count :
             {&tally.accesses, &tally.misses, &tally.evictions, &tally.cleanVictims,
              &tally.writeArounds, &tally.writebacks, &tally.passedWrites, &tally.invalidations})
            *count *= m_sample.samplingPeriod;
        return tally;
    }

    [[nodiscard]] std::int64_t missesAt(int level, int slot) const
    {
        std::int64_t misses = 0;
        for (int group = 0; group < kGroups; ++group)
            misses += m_memory.missesAt(level, slot * kGroups + group);
        return misses * m_sample.samplingPeriod;
    }

    [[nodiscard]] double effort() const
    {
        std::int64_t moves = m_burst.memory.tallyAt(0).linesMoved();
        for (int level = 0; level < m_levels; ++level)
            moves += m_memory.tallyAt(level).linesMoved();
        return m_walkEffort + kStepEffort * m_player.steps() + m_moveEffort * moves;
    }

    /// Whether the sampled sets are representative. `accessesBySlot` counts the whole run.
    [[nodiscard]] bool isEven(std::span<const std::int64_t> accessesBySlot) const
    {
        // Invalidations shorten the cores' quanta, but the sample sees few of them.
        const LevelTally burst = m_burst.memory.tallyAt(0);
        if (burst.invalidations > kMostSampleError * burst.misses ||
            burstError() > kMostSampleError)
            return false;
        for (int level = 0; level < m_levels; ++level) {
            if (groupError(level) > kMostSampleError ||
                shareError(level, accessesBySlot) > kMostSampleError)
                return false;
        }
        return true;
    }

private:
    /// The whole first level, with each slot's misses in the sample counted apart.
    struct BurstCache {
        Memory memory;
        BlockSample sample;

        bool access(std::int64_t address, bool isWrite, int core, int slot)
        {
            return memory.access(address, isWrite, core,
                                 2 * slot + (sample.contains(address) ? 1 : 0));
        }
        [[nodiscard]] double sampledMisses(int slot) const
        {
            return static_cast<double>(memory.missesAt(0, 2 * slot + 1));
        }
        [[nodiscard]] double misses(int slot) const
        {
            return sampledMisses(slot) + static_cast<double>(memory.missesAt(0, 2 * slot));
        }
    };

    static Cpu shrunk(Cpu cpu, int samplingPeriod)
    {
        for (CacheLevel& level : cpu.levels)
            level.sizeBytes /= samplingPeriod;
        return cpu;
    }

    /// Each burst starts at an irregular place in its period, so that it aliases with no loop.
    void planBurst()
    {
        const std::int64_t length = m_burstPeriod / kBurstGap;
        const std::int64_t period = ceilDiv(m_accesses, m_burstPeriod);
        m_burstBegin =
            period * m_burstPeriod + quasiRandomChoice(period, 0, m_burstPeriod - length);
        m_burstEnd = m_burstBegin + length;
    }

    void addSampledAccesses(std::int64_t times)
    {
        for (int slot = 0; slot < m_slots; ++slot)
            m_burstSampledAccesses[slot] += times * m_player.accessesBySlot()[slot];
    }

    /// The relative error of the sample as an estimate of the bursts' misses. A short burst may
    /// happen to make few accesses in the sample, so it is enough if their miss rate is right.
    [[nodiscard]] double burstError() const
    {
        double all = 0;
        double byCount = 0;
        double byRate = 0;
        for (int slot = 0; slot < m_slots; ++slot) {
            all += m_burst.misses(slot);
            byCount += m_burst.sampledMisses(slot) * m_sample.samplingPeriod;
            byRate += m_burst.sampledMisses(slot) * m_burstAccesses[slot] /
                      std::max(1.0, m_burstSampledAccesses[slot]);
        }
        return std::min(std::abs(byCount - all), std::abs(byRate - all)) / std::max(1.0, all);
    }

    /// The relative standard error of a level's misses, from the groups.
    [[nodiscard]] double groupError(int level) const
    {
        double sum = 0;
        double squares = 0;
        for (int group = 0; group < kGroups; ++group) {
            double misses = 0;
            for (int slot = 0; slot < m_slots; ++slot)
                misses += m_memory.missesAt(level, slot * kGroups + group);
            sum += misses;
            squares += misses * misses;
        }
        // A handful of misses that happen to agree prove nothing.
        const double variance = (kGroups * squares - sum * sum) / (kGroups - 1) + kGroups;
        return std::sqrt(variance) / std::max(1.0, sum);
    }

    /// An upper bound for a slot that the sample hardly sees: its misses in the first level or, in
    /// a level that holds all the arrays, its array's lines.
    [[nodiscard]] double mostMisses(int level, int slot) const
    {
        const double inFirst = m_burst.misses(slot) * kBurstGap;
        const CacheLevel& rules = m_cpu.levels[level];
        const Range bytes = m_plan.arrayBytes[*m_plan.slotOwners[slot].array];
        return m_cpu.cores == 1 && m_plan.endAddress <= rules.sizeBytes
                   ? std::min<double>(inFirst, ceilDiv(bytes.size(), rules.lineBytes))
                   : inFirst;
    }

    /// The share of a level's misses that is uncertain because references make too many or too few
    /// of their accesses in the sample, as a column of a wide matrix does.
    [[nodiscard]] double shareError(int level, std::span<const std::int64_t> accessesBySlot) const
    {
        double uncertainty = 0;
        for (int slot = 0; slot < m_slots; ++slot) {
            if (accessesBySlot[slot] == 0)
                continue;
            const double share = static_cast<double>(m_player.accessesBySlot()[slot]) *
                                 m_sample.samplingPeriod / accessesBySlot[slot];
            uncertainty += share < 0.5 ? mostMisses(level, slot)
                                       : missesAt(level, slot) * std::abs(1 / share - 1);
        }
        return uncertainty / std::max<double>(1, tallyAt(level).misses);
    }

    const Plan& m_plan;
    const Cpu& m_cpu;
    BlockSample m_sample;
    int m_blockShift;
    int m_periodShift;
    int m_slots;
    int m_levels;
    double m_moveEffort;
    double m_streamEffort = 0;
    double m_walkEffort = 0;
    std::int64_t m_accesses = 0;

    Memory m_memory; ///< Its sites are by slot, then by group.
    SampledPlayer m_player;

    BurstCache m_burst;
    SweepPlayer m_burstPlayer;
    std::int64_t m_burstPeriod;
    std::int64_t m_burstBegin = 0;
    std::int64_t m_burstEnd = 0;
    std::vector<double> m_burstAccesses; ///< By slot.
    std::vector<double> m_burstSampledAccesses;
};

template <typename Memory>
SetSample sampleSetsOn(const Plan& plan, const Cpu& cpu, const SetSampling& sampling,
                       const Progress& progress)
{
    SampledCaches<Memory> caches(plan, cpu, sampling.samplingPeriod, sampling.accesses);
    const Progress withinEffort([&](double done) {
        // The effort so far roughly predicts the total, so a slow run is stopped early.
        const double effort = caches.effort();
        return effort <= sampling.mostEffort * std::min(1.25, 0.08 + 1.5 * done) &&
               progress.proceed(done);
    });
    Simulation simulation(plan, cpu, caches, sampling.accesses, sampling.buckets, withinEffort);
    std::optional<CacheCounts> counts = simulation.walk();
    if (!counts)
        return {SetSample::Outcome::Stopped};
    if (!caches.isEven(simulation.accessesBySlot()))
        return {SetSample::Outcome::Uneven};
    counts->isExact = false;
    return {SetSample::Outcome::Trusted, std::move(*counts)};
}

} // namespace

int largestSamplingPeriod(const Cpu& cpu)
{
    const std::int64_t blockBytes = blockBytesOf(cpu);
    std::int64_t periodBytes = blockBytes * kLargestSamplingPeriod * kGroups;
    for (const CacheLevel& level : cpu.levels) {
        if (level.prefetcher != CacheLevel::Prefetcher::None ||
            level.lineBytes > kLongestBlockBytes ||
            !std::has_single_bit(static_cast<std::uint64_t>(level.lineBytes)))
            return 0;
        periodBytes = std::gcd(periodBytes, level.setCount() * level.lineBytes);
    }
    const auto samplingPeriod = static_cast<int>(periodBytes / blockBytes / kGroups);
    return samplingPeriod >= 4 ? samplingPeriod : 0;
}

bool mayLoadSetsUnevenly(const Plan& plan, const Cpu& cpu)
{
    const std::int64_t roundBytes = kGroups * blockBytesOf(cpu);
    const auto hasRoundStride = [&](const PlanSite& site) {
        return std::ranges::any_of(site.address.terms(), [&](const Index::Term& term) {
            return term.coefficient % roundBytes == 0;
        });
    };
    return isNonRectangular(plan.root) && std::ranges::any_of(plan.sites, hasRoundStride) &&
           cpu.levels.size() > 1 && plan.endAddress > cpu.levels[1].sizeBytes;
}

SetSample sampleSets(const Plan& plan, const Cpu& cpu, const SetSampling& sampling,
                     const Progress& progress)
{
    const Cpu used = cpuUsedBy(plan, cpu);
    const auto sample = used.cores == 1 && QuickHierarchy::suits(used)
                            ? sampleSetsOn<QuickHierarchy>
                            : sampleSetsOn<Hierarchy>;
    return sample(plan, used, sampling, progress);
}

} // namespace tilescope::inline model::inline cpu

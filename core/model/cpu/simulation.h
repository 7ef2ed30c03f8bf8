#pragma once

#include "core/model/cpu/core_interleaver.h"
#include "core/model/cpu/counts.h"
#include "core/model/cpu/data_run.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {

/// One pass over all the accesses of a run. `Caches` has `tallyAt` and `missesAt` like a Hierarchy,
/// and performs sweeps of at most `accessBudget()` accesses with `play(sweep, core)`. All the
/// constructor's arguments must outlive the simulation. `expectedAccesses` is 0 if it is unknown.
template <typename Caches>
class Simulation {
public:
    Simulation(const Plan& plan, const Cpu& cpu, Caches& caches, std::int64_t expectedAccesses,
               int buckets, const Progress& progress)
        : m_plan(plan),
          m_cpu(cpu),
          m_caches(caches),
          m_progress(progress),
          m_accessesBySlot(plan.slotOwners.size()),
          m_bucketed(cpu.levels.size(), m_accessesBySlot),
          m_expectedAccesses(expectedAccesses > 0 ? expectedAccesses : kMostFollowedSteps),
          m_mostBuckets(buckets),
          m_bucketAccesses(buckets > 0
                               ? std::max<std::int64_t>(1, ceilDiv(expectedAccesses, buckets))
                               : kIndexLimit),
          m_growsBuckets(expectedAccesses == 0),
          m_bucketEnd(m_bucketAccesses)
    {
    }

    /// Simulates the plan's accesses. Nothing if it was stopped.
    std::optional<CacheCounts> walk()
    {
        Walker walker(m_plan);
        CoreInterleaver interleaver(m_plan, m_cpu.cores);
        const CoreInterleaver::Play playOnCore = [&](const AccessSweep& sweep, int core) {
            return play(sweep, core) ? std::optional(m_caches.invalidations()) : std::nullopt;
        };
        while (const AccessSweep* sweep = walker.next(accessBudget())) {
            const PlanNode* shared = sweep->parallelLoop;
            if (!(shared ? interleaver.run(*shared, walker.variables(), playOnCore)
                         : play(*sweep, 0)))
                return std::nullopt;
        }
        m_counts.coresUsed = interleaver.coresUsed();
        return finish();
    }

    /// Simulates the accesses of a DataRun, or of a class like it, instead. Nothing if it failed or
    /// was stopped.
    template <typename Run>
    std::optional<CacheCounts> follow(Run& run)
    {
        while (run.state() == DataRun::State::Running) {
            const std::int64_t accesses = run.advance(m_caches.memory, accessBudget());
            m_sinceReport = kAccessesPerReport;
            if (!advance(accesses) || run.state() == DataRun::State::Failed)
                return std::nullopt;
        }
        m_counts.statements = run.statements();
        run.addAccesses(m_accessesBySlot);
        return finish();
    }

    [[nodiscard]] std::span<const std::int64_t> accessesBySlot() const { return m_accessesBySlot; }

private:
    static constexpr std::int64_t kAccessesPerReport = 1 << 18;

    CacheCounts finish()
    {
        if (m_mostBuckets > 0)
            closeBucket();
        for (int level = 0; level < std::ssize(m_cpu.levels); ++level) {
            const std::vector<std::int64_t> misses = missesBySlot(level);
            m_counts.levels.push_back({m_caches.tallyAt(level), m_cpu.levels[level].name,
                                       m_plan.byArray(misses), m_plan.byReference(misses)});
        }
        m_counts.levels.front().accesses = m_counts.accesses;
        m_counts.accessesByReference = m_plan.byReference(m_accessesBySlot);
        return std::move(m_counts);
    }

    [[nodiscard]] std::int64_t accessBudget() const
    {
        return std::min(
            {kAccessesPerReport, m_bucketEnd - m_counts.accesses, m_caches.accessBudget()});
    }

    bool play(const AccessSweep& sweep, int core)
    {
        m_caches.play(sweep, core);
        const std::int64_t iterations = saturatedProduct(sweep.rows, sweep.iterations);
        for (const Stream& stream : sweep.streams)
            m_accessesBySlot[stream.slot] += iterations;
        m_counts.statements =
            saturatedSum(m_counts.statements, saturatedProduct(iterations, sweep.statements));
        return advance(iterations * std::ssize(sweep.streams));
    }

    /// Adds to the access count, and reports progress. Returns false if cancelled.
    bool advance(std::int64_t accesses)
    {
        m_counts.accesses += accesses;
        if (m_counts.accesses >= m_bucketEnd)
            closeBucket();
        // Steps count too, so that a loop without accesses can be cancelled.
        m_sinceReport += accesses + 4;
        if (m_sinceReport < kAccessesPerReport)
            return true;
        m_sinceReport = 0;
        return m_progress.proceed(
            std::min(1.0, static_cast<double>(m_counts.accesses) / m_expectedAccesses));
    }

    void closeBucket()
    {
        MissBucket bucket{m_counts.buckets.empty() ? 0 : m_counts.buckets.back().end,
                          m_counts.accesses};
        if (bucket.begin == bucket.end)
            return;
        for (int level = 0; level < std::ssize(m_cpu.levels); ++level) {
            std::vector<std::int64_t> misses = missesBySlot(level);
            for (std::size_t slot = 0; slot < misses.size(); ++slot) {
                misses[slot] -= m_bucketed[level][slot];
                m_bucketed[level][slot] += misses[slot];
            }
            bucket.misses.push_back(m_plan.byArray(misses));
        }
        m_counts.buckets.push_back(std::move(bucket));
        if (m_growsBuckets && std::ssize(m_counts.buckets) > m_mostBuckets)
            widenBuckets();
        m_bucketEnd = (m_counts.accesses / m_bucketAccesses + 1) * m_bucketAccesses;
    }

    /// Doubles the buckets' length until the run so far fills at most as many as were asked for.
    void widenBuckets()
    {
        while (m_counts.accesses > m_bucketAccesses * m_mostBuckets)
            m_bucketAccesses *= 2;
        std::vector<MissBucket> wider;
        for (MissBucket& bucket : m_counts.buckets) {
            if (wider.empty() ||
                wider.back().begin / m_bucketAccesses != bucket.begin / m_bucketAccesses) {
                wider.push_back(std::move(bucket));
                continue;
            }
            wider.back().end = bucket.end;
            for (std::size_t level = 0; level < bucket.misses.size(); ++level) {
                std::vector<std::int64_t>& sums = wider.back().misses[level];
                std::ranges::transform(sums, bucket.misses[level], sums.begin(), std::plus());
            }
        }
        m_counts.buckets = std::move(wider);
    }

    [[nodiscard]] std::vector<std::int64_t> missesBySlot(int level) const
    {
        std::vector<std::int64_t> misses(m_plan.slotOwners.size());
        for (int slot = 0; slot < std::ssize(misses); ++slot)
            misses[slot] = m_caches.missesAt(level, slot);
        return misses;
    }

    const Plan& m_plan;
    const Cpu& m_cpu;
    Caches& m_caches;
    const Progress& m_progress;

    CacheCounts m_counts;
    std::vector<std::int64_t> m_accessesBySlot;
    /// By level, then by slot: the misses that are already in a bucket.
    std::vector<std::vector<std::int64_t>> m_bucketed;
    std::int64_t m_expectedAccesses;
    int m_mostBuckets;
    std::int64_t m_bucketAccesses;
    bool m_growsBuckets;
    std::int64_t m_bucketEnd;
    std::int64_t m_sinceReport = 0;
};

} // namespace tilescope::inline model::inline cpu

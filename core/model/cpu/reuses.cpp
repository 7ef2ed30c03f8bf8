#include "core/model/cpu/reuses.h"

#include "core/model/cpu/strata.h"
#include "core/model/cpu/touched_boxes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr int kFirstDraws = 24;
/// The draws must account for this share of the accesses that the windows saw. The windows' count
/// is rough, so the share is lower once there are many draws.
constexpr double kLeastCoverage = 0.5;
constexpr double kLeastLateCoverage = 0.2;
constexpr int kManyDraws = 1000;
constexpr int kDrawsPerBatch = 16;
constexpr std::int64_t kMostWorkPerDraw = 3'000'000;
/// Sets with more ways than this are slow to fill, and behave much like several smaller ones.
constexpr std::int64_t kMostWays = 64;

/// A set that overflows by fewer lines may still hit, if some of them stay in the inner level.
constexpr int kUncertainOverflowLines = 4;

struct Geometry {
    std::int64_t sets = 1;
    int ways = 1;

    explicit Geometry(const CacheLevel& rules)
        : sets(rules.ways > kMostWays ? (rules.lineCount() / kMostWays) | 1 : rules.setCount()),
          ways(static_cast<int>(rules.lineCount() / sets))
    {
    }
};

/// The draws of one stratum so far.
struct Draws {
    struct Level {
        double misses = 0;
        double squares = 0;
        double nearMissSquares = 0; ///< Squared weights of hits in nearly full sets.
        double marginal = 0;
        double undecided = 0;
        std::vector<double> missesBySlot;
    };

    double count = 0;
    double work = 0;
    double weights = 0;
    double weightSquares = 0;
    std::vector<Level> levels;
    std::vector<FarMisses::FirstTouch> firstTouches;
};

class ReuseSampler {
public:
    ReuseSampler(const ReuseQuery& query, const std::vector<ChunkedLoop>& chunkedLoops)
        : m_query(query),
          m_plan(*query.plan),
          m_levels(query.levels),
          m_addresses(addressTermsOf(m_plan)),
          m_allAddresses(m_query.allCores ? addressTermsOf(*m_query.allCores) : m_addresses),
          m_strata(strataOf(m_plan, m_addresses, chunkedLoops)),
          m_draws(m_strata.size(),
                  {.levels = {m_levels.size(),
                              {.missesBySlot = std::vector<double>(m_plan.slotOwners.size())}}}),
          m_search(m_plan, m_addresses),
          m_writes(m_query.allCores ? *m_query.allCores : m_plan, m_allAddresses),
          m_boxes(m_plan, m_addresses, m_levels.front().lineBytes),
          m_innerBoxes(m_boxes),
          m_farAccesses(m_plan.arrayBytes.size())
    {
        for (std::size_t slot = 0; slot < m_plan.slotOwners.size(); ++slot) {
            if (const std::optional<ArrayId> array = m_plan.slotOwners[slot].array)
                m_farAccesses[*array] += query.farAccesses[slot];
        }
    }

    std::optional<FarMisses> run(const ExpectedMisses& near, ReuseEffort effort,
                                 const Progress& progress)
    {
        // An array's strata are adjacent, and the stratum of its first touches comes first.
        for (std::size_t first = 0, end = 0; first < m_strata.size(); first = end) {
            while (end < m_strata.size() && m_strata[end].array == m_strata[first].array)
                ++end;
            while (!isCovered(first, end)) {
                for (std::size_t stratum = first; stratum < end; ++stratum) {
                    if (!draw(stratum) || work() > effort.most)
                        return std::nullopt;
                }
                if (!progress.proceed())
                    return std::nullopt;
            }
        }
        while (!m_strata.empty() && work() < effort.most &&
               (work() < effort.usual || worstError(near) > effort.error)) {
            const std::size_t stratum = leastCertain(near);
            for (int batch = 0; batch < kDrawsPerBatch; ++batch) {
                if (!draw(stratum))
                    return std::nullopt;
            }
            if (!progress.proceed())
                return std::nullopt;
        }
        return result();
    }

private:
    [[nodiscard]] double work() const
    {
        return m_ownWork + m_search.work() + m_writes.work() + m_boxes.work() + m_innerBoxes.work();
    }

    /// Whether one array's draws have found enough accessed lines, and account for about as many
    /// accesses as the windows saw. Draws that keep missing a rare kind of access would wrongly
    /// show no variance.
    [[nodiscard]] bool isCovered(std::size_t first, std::size_t end) const
    {
        double accesses = 0;
        for (std::size_t stratum = first; stratum < end; ++stratum)
            accesses += m_draws[stratum].weights / std::max(1.0, m_draws[stratum].count);
        const double least =
            m_draws[first].count < kManyDraws ? kLeastCoverage : kLeastLateCoverage;
        const double expected = m_farAccesses[m_strata[first].array];
        return m_draws[first].count >= kFirstDraws &&
               (expected == 0 || (std::ssize(m_draws[first].firstTouches) >= kFirstDraws &&
                                  accesses >= least * expected));
    }

    /// Makes one draw. Returns false if the accesses were too hard to find.
    bool draw(std::size_t stratum)
    {
        Draws& draws = m_draws[stratum];
        const double workBefore = work();
        m_ownWork += 100;
        m_search.allow(kMostWorkPerDraw);
        m_writes.allow(kMostWorkPerDraw);
        const std::optional<Reuse> reuse =
            drawReuse(m_plan, m_strata[stratum], static_cast<std::int64_t>(draws.count),
                      m_levels.front().lineBytes, m_search);
        if (reuse)
            judge(*reuse, draws);
        ++draws.count;
        draws.work += work() - workBefore;
        return !m_search.isExhausted() && !m_writes.isExhausted();
    }

    /// Whether the line is written between the two accesses. The core itself does not access it in
    /// between, so any write there is another core's.
    bool isInvalidated(const Reuse& reuse)
    {
        const PlanSite& site = m_plan.sites[reuse.now.site];
        if (!m_query.allCores || site.isPerCore)
            return false;
        const std::int64_t lineBytes = m_levels.front().lineBytes;
        m_writes.setTarget(site.array, {reuse.line * lineBytes, (reuse.line + 1) * lineBytes - 1},
                           m_query.allCores->root, LineSearch::Wanted::Writes);
        return m_writes.isTouchedBetween(*reuse.before, reuse.now);
    }

    void judge(const Reuse& reuse, Draws& draws)
    {
        const double square = reuse.weight * reuse.weight;
        draws.weights += reuse.weight;
        draws.weightSquares += square;
        const bool mayHit = reuse.before && !isInvalidated(reuse);
        if (mayHit)
            m_boxes.spanBetween(*reuse.before, reuse.now);
        if (!reuse.before)
            draws.firstTouches.push_back({reuse.now, reuse.weight});
        for (std::size_t at = 0; at < m_levels.size(); ++at) {
            const int ways = Geometry(m_levels[at]).ways;
            const int conflicting = mayHit ? conflictingAt(at, reuse) : ways;
            Draws::Level& level = draws.levels[at];
            if (mayHit)
                addUncertainty(at, conflicting, reuse, level);
            if (conflicting < ways) {
                level.nearMissSquares += 4 * (conflicting + 1) > 3 * ways ? square : 0;
                return;
            }
            level.misses += reuse.weight;
            level.squares += square;
            level.missesBySlot[m_plan.sites[reuse.now.site].slot] += reuse.weight;
        }
    }

    [[nodiscard]] bool isLru(std::size_t level) const
    {
        return m_levels[level].replacement == CacheLevel::Replacement::Lru ||
               m_levels[level].ways == 1;
    }

    /// How many of a set's lines the inner level can hold. This level sees none of the inner
    /// level's hits, and gets dirty lines late, so its LRU order is off by up to that many places.
    [[nodiscard]] double innerWaysAt(std::size_t level) const
    {
        const std::int64_t innerBytes =
            level > 0 ? m_levels[level - 1].sizeBytes : m_query.innerBytes;
        return static_cast<double>(innerBytes) / m_levels[level].sizeBytes *
               Geometry(m_levels[level]).ways;
    }

    /// With fewer conflicting lines than this, a reuse is sure to hit.
    [[nodiscard]] int fewestMarginalAt(std::size_t level) const
    {
        const int ways = Geometry(m_levels[level]).ways;
        return ways - 1 - static_cast<int>(std::min<double>(innerWaysAt(level), ways) / 5);
    }

    /// From 0 to 1: how easily the inner level could turn this hit into a miss, or the reverse.
    [[nodiscard]] double marginalityOf(std::size_t level, int conflicting, const Reuse& reuse) const
    {
        const int ways = Geometry(m_levels[level]).ways;
        const double innerWays = innerWaysAt(level);
        if (innerWays == 0 || conflicting == 0 || conflicting < fewestMarginalAt(level) ||
            m_plan.endAddress <= m_levels[level].sizeBytes)
            return 0;
        if (m_query.isOrderRough || 4 * innerWays > ways ||
            m_plan.isWrittenIn(m_plan.root, m_plan.sites[reuse.now.site].array))
            return conflicting <= ways + 1 + std::min(innerWays, 4.0 * ways) ? 1 : 0;
        // A read-only line keeps its LRU position, but the conflicting lines may be off by one.
        return ways - 1 <= conflicting && conflicting <= ways ? 0.5 : 0;
    }

    void addUncertainty(std::size_t at, int conflicting, const Reuse& reuse,
                        Draws::Level& level) const
    {
        const double weight = reuse.weight;
        const int ways = Geometry(m_levels[at]).ways;
        if (m_boxes.gaveUp()) {
            level.undecided += weight;
        } else if (!isLru(at)) {
            // The chance that the line survives, if each conflicting line evicts a random way.
            const double survival = std::exp(-static_cast<double>(conflicting) / ways);
            level.undecided += weight * (conflicting < ways ? 1 - survival : survival);
        } else {
            level.marginal += weight * marginalityOf(at, conflicting, reuse);
        }
    }

    /// Counts the other lines of the set that are accessed between the two accesses of the reuse.
    /// It stops once more lines would not change the outcome.
    int conflictingAt(std::size_t level, const Reuse& reuse)
    {
        const auto [sets, ways] = Geometry(m_levels[level]);
        if (!isLru(level))
            return m_boxes.countConflicting(reuse.line, sets, 4 * ways);
        if (innerWaysAt(level) == 0)
            return m_boxes.countConflicting(reuse.line, sets, ways, ways);
        const int beyond = std::max(kUncertainOverflowLines,
                                    2 + static_cast<int>(std::min(innerWaysAt(level), 4.0 * ways)));
        int conflicting =
            m_boxes.countConflicting(reuse.line, sets, ways + beyond, fewestMarginalAt(level));
        for (const std::int64_t line : m_boxes.conflicting()) {
            if (level > 0 && ways <= conflicting && conflicting < ways + kUncertainOverflowLines &&
                staysIn(level - 1, line, reuse))
                --conflicting;
        }
        return conflicting;
    }

    /// Whether a read-only line of another array hits in this level throughout the reuse, so that
    /// the next level never sees it. This is checked at the start and in the middle.
    bool staysIn(std::size_t level, std::int64_t line, const Reuse& reuse)
    {
        const std::int64_t lineBytes = m_levels[level].lineBytes;
        const Range bytes{line * lineBytes, (line + 1) * lineBytes - 1};
        const auto siteOnLine = [&](bool isWrite) {
            return std::ranges::find_if(m_plan.sites, [&](const PlanSite& site) {
                const Range own = m_plan.arrayBytes[site.array];
                return site.isWrite == isWrite && own.low <= bytes.high && bytes.low <= own.high;
            });
        };
        m_ownWork += 20;
        const auto reader = siteOnLine(false);
        if (reader == m_plan.sites.end() || reader->array == m_plan.sites[reuse.now.site].array ||
            siteOnLine(true) != m_plan.sites.end())
            return false;
        const auto hitsAfter = [&](const AccessInstance& from, const AccessInstance& to) {
            const Geometry inner(m_levels[level]);
            m_innerBoxes.spanBetween(from, to);
            return m_innerBoxes.countConflicting(line, inner.sets, inner.ways, inner.ways) <
                   inner.ways;
        };
        using enum LineSearch::End;
        m_search.setTarget(reader->array, bytes, m_plan.root);
        const auto earlier = m_search.touchBeside(*reuse.before, Last);
        const auto first = earlier ? m_search.touchBeside(*reuse.before, First) : std::nullopt;
        if (!first || !hitsAfter(*earlier, *first))
            return false;
        const auto last = m_search.touchBeside(reuse.now, Last);
        const auto gap = last ? m_search.middleGap(*first, *last) : std::nullopt;
        return gap && hitsAfter(gap->first, gap->second);
    }

    [[nodiscard]] double totalAt(std::size_t level, const ExpectedMisses& near) const
    {
        double total = std::accumulate(near[level].begin(), near[level].end(), 1.0);
        for (const Draws& draws : m_draws)
            total += draws.levels[level].misses / draws.count;
        return total;
    }

    [[nodiscard]] MissUncertainty uncertaintyAt(std::size_t at) const
    {
        MissUncertainty uncertainty;
        for (const Draws& draws : m_draws) {
            const Draws::Level& level = draws.levels[at];
            const double spread = level.squares - level.misses * level.misses / draws.count;
            uncertainty.add({std::max(0.0, spread), level.marginal, level.undecided},
                            1 / draws.count);
        }
        return uncertainty;
    }

    /// The largest relative standard error of any level.
    [[nodiscard]] double worstError(const ExpectedMisses& near) const
    {
        double worst = 0;
        for (std::size_t level = 0; level < m_levels.size(); ++level)
            worst =
                std::max(worst, std::sqrt(uncertaintyAt(level).variance) / totalAt(level, near));
        return worst;
    }

    /// The stratum in which more work would most reduce the totals' relative variance.
    std::size_t leastCertain(const ExpectedMisses& near)
    {
        m_ownWork += 10.0 * static_cast<double>(m_strata.size() * m_levels.size());
        std::vector<double> gains(m_strata.size());
        for (std::size_t at = 0; at < m_levels.size(); ++at) {
            const double total = totalAt(at, near);
            for (std::size_t stratum = 0; stratum < m_strata.size(); ++stratum) {
                const Draws& draws = m_draws[stratum];
                const Draws::Level& level = draws.levels[at];
                const double mean = level.misses / draws.count;
                // Draws that all agree prove little: allow for an outcome not yet seen.
                const double unseen =
                    level.nearMissSquares / draws.count / draws.count +
                    std::min(draws.weightSquares / draws.count / draws.count, total * total / 4) +
                    total * total / 16 / draws.count;
                const double variance = level.squares / draws.count - mean * mean + unseen;
                gains[stratum] += variance / (total * total) / (draws.count * draws.work);
            }
        }
        return std::ranges::max_element(gains) - gains.begin();
    }

    [[nodiscard]] FarMisses result() const
    {
        FarMisses far{
            ExpectedMisses(m_levels.size(), std::vector<double>(m_plan.slotOwners.size()))};
        for (const Draws& draws : m_draws) {
            for (std::size_t at = 0; at < m_levels.size(); ++at) {
                for (std::size_t slot = 0; slot < m_plan.slotOwners.size(); ++slot)
                    far.misses[at][slot] += draws.levels[at].missesBySlot[slot] / draws.count;
            }
            for (const auto& [instance, lines] : draws.firstTouches)
                far.firstTouches.push_back({instance, lines / draws.count});
        }
        for (std::size_t level = 0; level < m_levels.size(); ++level)
            far.uncertainties.push_back(uncertaintyAt(level));
        return far;
    }

    const ReuseQuery& m_query;
    const Plan& m_plan;
    std::span<const CacheLevel> m_levels;
    std::vector<AddressTerms> m_addresses;
    std::vector<AddressTerms> m_allAddresses;
    std::vector<Stratum> m_strata;
    std::vector<Draws> m_draws;
    LineSearch m_search;
    LineSearch m_writes; ///< Searches the plan of all cores for writes.
    TouchedBoxes m_boxes;
    TouchedBoxes m_innerBoxes;
    std::vector<double> m_farAccesses; ///< By ArrayId.
    double m_ownWork = 0;
};

} // namespace

void MissUncertainty::add(const MissUncertainty& other, double times)
{
    variance += times * times * other.variance;
    marginal += times * other.marginal;
    undecided += times * other.undecided;
}

std::optional<FarMisses> sampleReuses(const ReuseQuery& query,
                                      const std::vector<ChunkedLoop>& chunkedLoops,
                                      const ExpectedMisses& near, ReuseEffort effort,
                                      const Progress& progress)
{
    return ReuseSampler(query, chunkedLoops).run(near, effort, progress);
}

} // namespace tilescope::inline model::inline cpu

#include "core/model/cpu/reuses.h"

#include "core/model/cpu/strata.h"
#include "core/model/cpu/touched_boxes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr int kFirstDraws = 24;
/// The windows' own figure is rough, so less is asked once there are many draws.
constexpr double kLeastCoverage = 0.5;
constexpr double kLeastLateCoverage = 0.2;
constexpr int kManyDraws = 1000;
constexpr int kDrawsPerBatch = 16;
constexpr std::int64_t kMostWorkPerDraw = 3'000'000;
/// Sets with more ways than this are slow to fill, and behave much like several smaller ones.
constexpr std::int64_t kMostWays = 64;

/// A set that overflows by fewer lines than this may be saved by those that never reach it.
constexpr int kDoubtfulRivals = 4;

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
        double nearMissSquares = 0; ///< Of hits in sets that were almost full.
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
    ReuseSampler(const ReuseQuestion& question, const std::vector<Cut>& cuts)
        : m_plan(*question.plan),
          m_allCores(question.allCores),
          m_levels(question.levels),
          m_innerBytes(question.innerBytes),
          m_isOrderRough(question.isOrderRough),
          m_addresses(addressTermsOf(m_plan)),
          m_allAddresses(m_allCores ? addressTermsOf(*m_allCores) : m_addresses),
          m_strata(strataOf(m_plan, m_addresses, cuts)),
          m_draws(m_strata.size(),
                  {.levels = {m_levels.size(),
                              {.missesBySlot = std::vector<double>(m_plan.slotOwners.size())}}}),
          m_search(m_plan, m_addresses),
          m_writes(m_allCores ? *m_allCores : m_plan, m_allAddresses),
          m_boxes(m_plan, m_addresses, m_levels.front().lineBytes),
          m_innerBoxes(m_boxes),
          m_farAccesses(m_plan.arrayBytes.size())
    {
        for (std::size_t slot = 0; slot < m_plan.slotOwners.size(); ++slot) {
            if (const std::optional<ArrayId> array = m_plan.slotOwners[slot].array)
                m_farAccesses[*array] += question.farAccesses[slot];
        }
    }

    std::optional<FarMisses> run(const ExpectedMisses& near, ReuseEffort effort,
                                 const Progress& progress)
    {
        // An array's strata lie side by side, with that of its first touches first.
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

    /// Whether one array's draws have found enough touched lines, and stand for about as many
    /// accesses as the windows saw. Draws that keep missing a rare kind would show no variance.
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

    /// False if the touches were too hard to find.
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

    /// The core itself does not touch the line in between, so any write there is another core's.
    bool isInvalidated(const Reuse& reuse)
    {
        const PlanSite& site = m_plan.sites[reuse.now.site];
        if (!m_allCores || site.isPerCore)
            return false;
        const std::int64_t lineBytes = m_levels.front().lineBytes;
        m_writes.aimAt(site.array, {reuse.line * lineBytes, (reuse.line + 1) * lineBytes - 1},
                       m_allCores->root, LineSearch::Wanted::Writes);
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
            const int rivals = mayHit ? rivalsAt(at, reuse) : ways;
            Draws::Level& level = draws.levels[at];
            if (mayHit)
                addDoubt(at, rivals, reuse, level);
            if (rivals < ways) {
                level.nearMissSquares += 4 * (rivals + 1) > 3 * ways ? square : 0;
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

    /// How many of a set's lines the level inside can hold. The level sees none of the hits there,
    /// and gets dirty lines late, so its own order of the lines is off by up to so many places.
    [[nodiscard]] double innerWaysAt(std::size_t level) const
    {
        const std::int64_t innerBytes = level > 0 ? m_levels[level - 1].sizeBytes : m_innerBytes;
        return static_cast<double>(innerBytes) / m_levels[level].sizeBytes *
               Geometry(m_levels[level]).ways;
    }

    /// With fewer rivals than this, a line is sure to hit.
    [[nodiscard]] int fewestMarginalAt(std::size_t level) const
    {
        const int ways = Geometry(m_levels[level]).ways;
        return ways - 1 - static_cast<int>(std::min<double>(innerWaysAt(level), ways) / 5);
    }

    /// From 0 to 1: how easily the level inside could turn the verdict on a reuse.
    [[nodiscard]] double marginalityOf(std::size_t level, int rivals, const Reuse& reuse) const
    {
        const int ways = Geometry(m_levels[level]).ways;
        const double innerWays = innerWaysAt(level);
        if (innerWays == 0 || rivals == 0 || rivals < fewestMarginalAt(level) ||
            m_plan.endAddress <= m_levels[level].sizeBytes)
            return 0;
        if (m_isOrderRough || 4 * innerWays > ways ||
            m_plan.isWrittenIn(m_plan.root, m_plan.sites[reuse.now.site].array))
            return rivals <= ways + 1 + std::min(innerWays, 4.0 * ways) ? 1 : 0;
        // A line that is only read keeps its place, and its rivals may be one more or fewer.
        return ways - 1 <= rivals && rivals <= ways ? 0.5 : 0;
    }

    void addDoubt(std::size_t at, int rivals, const Reuse& reuse, Draws::Level& level) const
    {
        const double weight = reuse.weight;
        const int ways = Geometry(m_levels[at]).ways;
        if (m_boxes.gaveUp()) {
            level.undecided += weight;
        } else if (!isLru(at)) {
            // If each rival pushes out a line at random, this is the chance that ours survives.
            const double survival = std::exp(-static_cast<double>(rivals) / ways);
            level.undecided += weight * (rivals < ways ? 1 - survival : survival);
        } else {
            level.marginal += weight * marginalityOf(at, rivals, reuse);
        }
    }

    /// The lines that come to a level's set between the two touches, counted as far as they matter.
    int rivalsAt(std::size_t level, const Reuse& reuse)
    {
        const auto [sets, ways] = Geometry(m_levels[level]);
        if (!isLru(level))
            return m_boxes.rivalsOf(reuse.line, sets, 4 * ways);
        if (innerWaysAt(level) == 0)
            return m_boxes.rivalsOf(reuse.line, sets, ways, ways);
        const int beyond = std::max(kDoubtfulRivals,
                                    2 + static_cast<int>(std::min(innerWaysAt(level), 4.0 * ways)));
        int rivals = m_boxes.rivalsOf(reuse.line, sets, ways + beyond, fewestMarginalAt(level));
        for (const std::int64_t line : m_boxes.rivals()) {
            if (level > 0 && ways <= rivals && rivals < ways + kDoubtfulRivals &&
                staysIn(level - 1, line, reuse))
                --rivals;
        }
        return rivals;
    }

    /// Whether a line of another array, which is only read, hits in this level all through the
    /// reuse, so that the next level never hears of it. It is checked at the start and the middle.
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
        const auto hitsAfter = [&](const Instant& from, const Instant& to) {
            const Geometry inner(m_levels[level]);
            m_innerBoxes.spanBetween(from, to);
            return m_innerBoxes.rivalsOf(line, inner.sets, inner.ways, inner.ways) < inner.ways;
        };
        using enum LineSearch::End;
        m_search.aimAt(reader->array, bytes, m_plan.root);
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

    [[nodiscard]] MissDoubt doubtAt(std::size_t at) const
    {
        MissDoubt doubt;
        for (const Draws& draws : m_draws) {
            const Draws::Level& level = draws.levels[at];
            const double spread = level.squares - level.misses * level.misses / draws.count;
            doubt.add({std::max(0.0, spread), level.marginal, level.undecided}, 1 / draws.count);
        }
        return doubt;
    }

    /// The largest relative standard error of any level.
    [[nodiscard]] double worstError(const ExpectedMisses& near) const
    {
        double worst = 0;
        for (std::size_t level = 0; level < m_levels.size(); ++level)
            worst = std::max(worst, std::sqrt(doubtAt(level).variance) / totalAt(level, near));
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
            for (const auto& [instant, lines] : draws.firstTouches)
                far.firstTouches.push_back({instant, lines / draws.count});
        }
        for (std::size_t level = 0; level < m_levels.size(); ++level)
            far.doubts.push_back(doubtAt(level));
        return far;
    }

    const Plan& m_plan;
    const Plan* m_allCores;
    std::span<const CacheLevel> m_levels;
    std::int64_t m_innerBytes;
    bool m_isOrderRough;
    std::vector<AddressTerms> m_addresses;
    std::vector<AddressTerms> m_allAddresses;
    std::vector<Stratum> m_strata;
    std::vector<Draws> m_draws;
    LineSearch m_search;
    LineSearch m_writes; ///< In the plan of all cores.
    TouchedBoxes m_boxes;
    TouchedBoxes m_innerBoxes;
    std::vector<double> m_farAccesses; ///< By ArrayId.
    double m_ownWork = 0;
};

} // namespace

void MissDoubt::add(const MissDoubt& other, double times)
{
    variance += times * times * other.variance;
    marginal += times * other.marginal;
    undecided += times * other.undecided;
}

std::optional<FarMisses> sampleReuses(const ReuseQuestion& question, const std::vector<Cut>& cuts,
                                      const ExpectedMisses& near, ReuseEffort effort,
                                      const Progress& progress)
{
    return ReuseSampler(question, cuts).run(near, effort, progress);
}

} // namespace tilescope::inline model::inline cpu

#include "core/model/cache/reuses.h"

#include "core/model/cache/strata.h"
#include "core/model/cache/touched_boxes.h"

#include <algorithm>
#include <numeric>

namespace tilescope {
namespace {

constexpr int kFirstDraws = 24;
constexpr int kDrawsPerBatch = 16;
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
        std::vector<double> missesBySlot;
    };

    double count = 0;
    double work = 0;
    double weightSquares = 0;
    std::vector<Level> levels;
    std::vector<FarMisses::FirstTouch> firstTouches;
};

class ReuseSampler {
public:
    ReuseSampler(const Plan& plan, std::span<const CacheLevel> levels, const std::vector<Cut>& cuts,
                 double effort)
        : m_plan(plan),
          m_levels(levels),
          m_effort(effort),
          m_addresses(addressTermsOf(plan)),
          m_strata(strataOf(plan, m_addresses, cuts)),
          m_draws(m_strata.size(),
                  {.levels = {levels.size(),
                              {.missesBySlot = std::vector<double>(plan.slotOwners.size())}}}),
          m_search(plan, m_addresses, static_cast<std::int64_t>(1.5 * effort)),
          m_boxes(plan, m_addresses, levels.front().lineBytes),
          m_innerBoxes(m_boxes)
    {
    }

    std::optional<FarMisses> run(const ExpectedMisses& near)
    {
        for (int round = 0; round < kFirstDraws && (round == 0 || work() < m_effort); ++round) {
            for (std::size_t stratum = 0; stratum < m_strata.size(); ++stratum)
                draw(stratum);
            if (round == 0 && m_search.isExhausted())
                return std::nullopt;
        }
        while (!m_strata.empty() && work() < m_effort) {
            const std::size_t stratum = leastCertain(near);
            for (int batch = 0; batch < kDrawsPerBatch && work() < m_effort; ++batch)
                draw(stratum);
        }
        return result();
    }

private:
    [[nodiscard]] double work() const
    {
        return m_ownWork + m_search.work() + m_boxes.work() + m_innerBoxes.work();
    }

    void draw(std::size_t stratum)
    {
        Draws& draws = m_draws[stratum];
        const double workBefore = work();
        m_ownWork += 100;
        const std::optional<Reuse> reuse =
            drawReuse(m_plan, m_strata[stratum], static_cast<std::int64_t>(draws.count),
                      m_levels.front().lineBytes, m_search);
        if (m_search.isExhausted())
            return;
        if (reuse)
            judge(*reuse, draws);
        ++draws.count;
        draws.work += work() - workBefore;
    }

    void judge(const Reuse& reuse, Draws& draws)
    {
        const double square = reuse.weight * reuse.weight;
        draws.weightSquares += square;
        if (reuse.before)
            m_boxes.spanBetween(*reuse.before, reuse.now);
        else
            draws.firstTouches.push_back({reuse.now, reuse.weight});
        for (std::size_t at = 0; at < m_levels.size(); ++at) {
            const int ways = Geometry(m_levels[at]).ways;
            const int rivals = reuse.before ? rivalsAt(at, reuse) : ways;
            Draws::Level& level = draws.levels[at];
            if (rivals < ways) {
                level.nearMissSquares += 4 * (rivals + 1) > 3 * ways ? square : 0;
                return;
            }
            level.misses += reuse.weight;
            level.squares += square;
            level.missesBySlot[m_plan.sites[reuse.now.site].slot] += reuse.weight;
        }
    }

    /// The lines that come to a level's set between the two touches, counted up to its ways.
    int rivalsAt(std::size_t level, const Reuse& reuse)
    {
        const auto [sets, ways] = Geometry(m_levels[level]);
        if (level == 0)
            return m_boxes.rivalsOf(reuse.line, sets, ways);
        int rivals = m_boxes.rivalsOf(reuse.line, sets, ways + kDoubtfulRivals);
        for (const std::int64_t line : m_boxes.rivals()) {
            if (ways <= rivals && rivals < ways + kDoubtfulRivals &&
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
            return std::ranges::find_if(m_plan.sites, [&](const AccessSite& site) {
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
            return m_innerBoxes.rivalsOf(line, inner.sets, inner.ways) < inner.ways;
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

    /// The stratum in which more work would most reduce the totals' relative variance.
    std::size_t leastCertain(const ExpectedMisses& near)
    {
        m_ownWork += 10.0 * static_cast<double>(m_strata.size() * m_levels.size());
        std::vector<double> gains(m_strata.size());
        for (std::size_t at = 0; at < m_levels.size(); ++at) {
            double total = std::accumulate(near[at].begin(), near[at].end(), 1.0);
            for (const Draws& draws : m_draws)
                total += draws.levels[at].misses / draws.count;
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
        return far;
    }

    const Plan& m_plan;
    std::span<const CacheLevel> m_levels;
    double m_effort;
    std::vector<AddressTerms> m_addresses;
    std::vector<Stratum> m_strata;
    std::vector<Draws> m_draws;
    LineSearch m_search;
    TouchedBoxes m_boxes;
    TouchedBoxes m_innerBoxes;
    double m_ownWork = 0;
};

} // namespace

std::optional<FarMisses> sampleReuses(const Plan& plan, std::span<const CacheLevel> levels,
                                      const std::vector<Cut>& cuts, const ExpectedMisses& near,
                                      double effort)
{
    return ReuseSampler(plan, levels, cuts, effort).run(near);
}

} // namespace tilescope

#include "core/model/cpu/summary/stream_figures.h"

#include "core/base/text.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace tilescope::inline model::inline cpu {
namespace {

/// How one array's misses in one level are spread over the run.
class MissesOverTime {
public:
    MissesOverTime(const CacheCounts& counts, std::size_t level, ArrayId array)
        : m_total(static_cast<double>(counts.levels[level].missesByArray[array]))
    {
        double sum = 0;
        for (const MissBucket& bucket : counts.buckets) {
            sum += static_cast<double>(bucket.misses[level][array]);
            if (bucket.end > bucket.begin)
                m_points.push_back({static_cast<double>(bucket.end) /
                                        static_cast<double>(counts.buckets.back().end),
                                    sum});
        }
        if (sum == 0)
            m_points = {{0, 0}, {1, 1}};
        // The buckets of an estimate need not add up to its total, which the charts show.
        const double scale = m_total / m_points.back().misses;
        for (Point& point : m_points)
            point.misses *= scale;
    }

    /// The misses until this share of the run is over, taken to be even within each bucket.
    [[nodiscard]] double until(double share) const
    {
        const auto next = std::ranges::upper_bound(m_points, share, {}, &Point::share);
        if (next == m_points.end())
            return m_total;
        const Point& last = *std::prev(next);
        return std::lerp(last.misses, next->misses,
                         (share - last.share) / (next->share - last.share));
    }

    /// The misses that the whole run would have at the rate of this part.
    [[nodiscard]] double rate(double from, double to) const
    {
        return to > from ? (until(to) - until(from)) / (to - from) : 0;
    }

    [[nodiscard]] double highestRate() const
    {
        double highest = 0;
        for (std::size_t at = 1; at < m_points.size(); ++at)
            highest = std::max(highest, rate(m_points[at - 1].share, m_points[at].share));
        return highest;
    }

private:
    struct Point {
        double share = 0;
        double misses = 0;
    };

    double m_total;
    std::vector<Point> m_points{{0, 0}};
};

/// By ArrayId: the bytes that the nodes load and store, for each access that they make.
std::vector<double> bytesPerAccessIn(const Nest& nest, const CacheCounts& counts,
                                     std::span<const Node> nodes)
{
    std::map<std::pair<ReferenceId, ArrayId>, int> sizes;
    forEachExpr(nodes, [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Reference && nest.arrays[expr.array].space != Space::Register)
            sizes[{expr.reference, expr.array}] = sizeBytes(expr.type);
    });
    std::vector<double> bytes(nest.arrays.size());
    double accesses = 0;
    for (const auto& [reference, size] : sizes) {
        const auto own = static_cast<double>(counts.accessesByReference[reference.first]);
        bytes[reference.second] += own * size;
        accesses += own;
    }
    for (double& each : bytes)
        each /= std::max(accesses, 1.0);
    return bytes;
}

/// `missRates` has each array's misses for each access, in the order of the summary's arrays.
Message missSentence(const Nest& nest, const CacheSummary& summary, const std::string& level,
                     const std::vector<double>& missRates)
{
    double all = 0;
    for (const double rate : missRates)
        all += rate;
    if (all < 1e-4)
        return msg("Here **almost no access misses** %1.", level);
    const std::string percent = roundedText(std::min(100 * all, 100.0));
    const auto most = std::ranges::max_element(missRates);
    if (missRates.size() == 1 || *most < 0.6 * all)
        return msg("Here about **%1% of the accesses miss** %2.", percent, level);
    return msg("Here about **%1% of the accesses miss** %2, mostly in %3.", percent, level,
               code(nest.arrays[summary.arrays[most - missRates.begin()].array].name));
}

} // namespace

void describeTraffic(const Nest& nest, const Cpu& cpu, const CacheCounts& counts,
                     std::span<const Node> nodes, double from, double to, CacheSummary& summary)
{
    const double accesses = std::max(static_cast<double>(counts.accesses), 1.0);
    CacheSummary::Traffic traffic{sourceOfCount(counts.isExact), {}, {}, counts.accesses};
    // One scale serves the whole run, so that the widths of different moments can be compared.
    double widest = 1;
    const std::vector<double> accessed = bytesPerAccessIn(nest, counts, nodes);
    for (const CacheSummary::ArrayState& state : summary.arrays) {
        traffic.accessWidths.push_back(accessed[state.array]);
        widest = std::max<double>(widest, sizeBytes(nest.arrays[state.array].type));
    }
    std::vector<double> missRates;
    for (std::size_t level = 0; level < counts.levels.size(); ++level) {
        const LevelCounts& tally = counts.levels[level];
        const std::int64_t lineBytes = cpu.levels[level].lineBytes;
        const double bytesPerLine = static_cast<double>(lineBytes) / accesses;
        CacheSummary::Link link{
            .misses = tally.misses,
            .prefetches = tally.prefetches,
            .prefetchWidth = static_cast<double>(tally.prefetches) * bytesPerLine,
            .fetchedBytes =
                saturatedProduct(tally.misses - tally.writeArounds + tally.prefetches, lineBytes),
            .writtenBackBytes = saturatedProduct(tally.writebacks, lineBytes)};
        widest = std::max(widest, link.prefetchWidth);
        for (const CacheSummary::ArrayState& state : summary.arrays) {
            const MissesOverTime misses(counts, level, state.array);
            link.streams.push_back(
                {misses.rate(from, to) * bytesPerLine, std::llround(misses.until(to))});
            widest = std::max(widest, misses.highestRate() * bytesPerLine);
            if (level == 0)
                missRates.push_back(misses.rate(from, to) / accesses);
        }
        traffic.links.push_back(std::move(link));
    }
    for (double& width : traffic.accessWidths)
        width = std::min(width / widest, 1.0);
    for (CacheSummary::Link& link : traffic.links) {
        link.prefetchWidth /= widest;
        for (CacheSummary::Stream& stream : link.streams)
            stream.width /= widest;
    }
    summary.traffic = std::move(traffic);
    summary.headline = missSentence(nest, summary, cpu.levels.front().name, missRates);
}

} // namespace tilescope::inline model::inline cpu

#include "core/model/accelerator/traffic.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace tilescope::inline model::inline accelerator {
namespace {

LoopSet loopsIn(const Tiling& tiling, const Subscript& subscript)
{
    LoopSet loops = 0;
    for (const Subscript::Term& term : subscript.terms)
        loops |= tiling.loopsOf(term.dimension);
    return loops;
}

/// Whether copies with different loop values can need the same tile. That takes two dimensions in
/// one subscript, whose changes cancel.
bool canCoincide(const Tiling& tiling, const Subscript& subscript, LoopSet copies)
{
    return std::ranges::count_if(subscript.terms, [&](const Subscript::Term& term) {
               return (tiling.loopsOf(term.dimension) & copies) != 0;
           }) > 1;
}

bool cutsIntoPieces(const Tiling& tiling, const Subscript& subscript, LoopSet inner)
{
    if (subscript.terms.size() > 1 || subscript.offset.size() > 1)
        return false;
    return subscript.terms.empty() ||
           std::ranges::is_partitioned(
               tiling.digits(subscript.terms.front().dimension),
               [&](const Tiling::Digit& digit) { return (inner & only(digit.loop)) == 0; });
}

} // namespace

void TrafficCounter::reset(const Tiling& tiling)
{
    m_tiling = &tiling;
    m_cuts.resize(kMostMappedLoops);
    for (int dimension = 0; dimension < tiling.dimensionCount(); ++dimension)
        findCuts(dimension);
}

void TrafficCounter::findCuts(int dimension)
{
    // The lengths that the tiles of the digit above can have.
    m_lengths.assign(1, m_tiling->workload().sizes[dimension]);
    for (const Tiling::Digit& digit : m_tiling->digits(dimension)) {
        std::vector<std::int64_t>& cuts = m_cuts[digit.loop];
        cuts.clear();
        if (m_tiling->isEven(dimension))
            continue;
        for (std::int64_t& length : m_lengths) {
            const std::int64_t fullTiles = length / digit.stride;
            length -= fullTiles * digit.stride;
            cuts.push_back(fullTiles);
            if (length > 0)
                cuts.push_back(fullTiles + 1);
        }
        std::erase(m_lengths, 0);
        m_lengths.push_back(digit.stride);
    }
}

template <typename Term>
std::int64_t TrafficCounter::sumOver(LoopSet loops, LoopSet stepping, const Term& term)
{
    if (loops == 0)
        return term();
    const int loop = outermostOf(loops);
    const bool steps = (stepping & only(loop)) != 0;
    const std::int64_t end = m_tiling->most(loop, m_values) + 1;
    std::int64_t sum = 0;
    for (std::int64_t value = steps ? 1 : 0; value < end;) {
        std::int64_t next = end;
        for (const std::int64_t cut : m_cuts[loop]) {
            // The overlap depends on the previous tile too, so a cut also affects the next value.
            if (cut > value || (steps && cut == value))
                next = std::min(next, std::max(cut, value + 1));
        }
        m_values[loop] = value;
        sum += (next - value) * sumOver(loops & (loops - 1), stepping, term);
        value = next;
    }
    m_values[loop] = 0;
    return sum;
}

TrafficCounter::TileOverlap TrafficCounter::overlapAt(const Subscript& subscript,
                                                      const Roles& roles)
{
    const auto tileNow = [&] {
        Range range = m_tiling->reach(subscript, m_values, roles.inner);
        range.high += m_childHolds ? subscript.offset.size() - 1 : 0;
        return range;
    };
    const Range tile = tileNow();
    if ((roles.stepping | roles.wrapping) == 0)
        return {tile, tile};
    if (roles.stepping)
        --m_values[outermostOf(roles.stepping)];
    m_tiling->toLast(m_values, roles.wrapping);
    const Range before = tileNow();
    for (LoopSet left = roles.wrapping; left; left &= left - 1)
        m_values[outermostOf(left)] = 0;
    if (roles.stepping)
        ++m_values[outermostOf(roles.stepping)];
    return {tile, overlap(tile, before)};
}

void TrafficCounter::listOverlaps(const Subscript& subscript, const Roles& roles)
{
    m_overlaps.clear();
    do
        m_overlaps.push_back(overlapAt(subscript, roles));
    while (m_tiling->advance(m_values, roles.listed));
    std::ranges::sort(m_overlaps, {}, [](const TileOverlap& entry) {
        return std::pair(entry.tile.low, entry.tile.high);
    });
}

std::int64_t TrafficCounter::sharedByListed(const Subscript& subscript, const Roles& roles)
{
    // Copies that need the same tile share a read, which omits only what all of them hold.
    listOverlaps(subscript, roles);
    std::int64_t length = 0;
    TileOverlap group = m_overlaps.front();
    for (const TileOverlap& entry : m_overlaps) {
        if (entry.tile != group.tile) {
            length += group.kept.size();
            group = entry;
        }
        group.kept = overlap(group.kept, entry.kept);
    }
    return length + group.kept.size();
}

std::int64_t TrafficCounter::coveredByListed(const Subscript& subscript, const Roles& roles)
{
    listOverlaps(subscript, roles);
    return sizeOfUnion(m_overlaps, &TileOverlap::tile);
}

std::int64_t TrafficCounter::evenSharedLength(const Factor& factor, const Roles& roles)
{
    std::int64_t tiles = 1;
    std::int64_t width = m_childHolds ? factor.subscript->offset.size() : 1;
    std::int64_t shift = 0;
    for (const Subscript::Term& term : factor.subscript->terms) {
        for (const Tiling::Digit& digit : m_tiling->digits(term.dimension)) {
            const LoopSet loop = only(digit.loop);
            const std::int64_t extent = m_tiling->extent(digit.loop);
            const std::int64_t step = term.coefficient * digit.stride;
            if (roles.stepping & loop) {
                tiles *= extent - 1;
                shift += step;
            } else if (roles.summed & loop) {
                tiles *= extent;
            } else if (roles.wrapping & loop) {
                shift -= step * (extent - 1);
            } else if (roles.inner & loop) {
                width += std::abs(step) * (extent - 1);
            }
        }
    }
    const std::int64_t length = std::max<std::int64_t>(0, width - std::abs(shift));
    if (roles.listed == 0 || length == 0)
        return tiles * length;
    // All copies' tiles move by the same amount, so counting the different tiles is enough.
    const Roles places{.listed = roles.listed};
    const std::int64_t pointWidth = overlapAt(*factor.subscript, places).tile.size();
    return tiles * length * (sharedByListed(*factor.subscript, places) / pointWidth);
}

std::int64_t TrafficCounter::sharedLength(const Factor& factor, const Roles& roles)
{
    Roles own{roles.inner & factor.loops, roles.summed & factor.loops, roles.listed & factor.loops,
              roles.stepping & factor.loops, roles.wrapping & factor.loops};
    if (!factor.subscript) {
        const std::int64_t points = m_tiling->count(factor.dimension, own.summed);
        if (own.stepping == 0)
            return points;
        return points - m_tiling->count(factor.dimension, own.summed & ~own.stepping);
    }
    const Subscript& subscript = *factor.subscript;
    if (own.listed && !canCoincide(*m_tiling, subscript, own.listed))
        own.summed |= std::exchange(own.listed, 0);
    if (factor.isEven)
        return evenSharedLength(factor, own);
    if (own.listed)
        return sumOver(own.summed, own.stepping, [&] { return sharedByListed(subscript, own); });
    return sumOver(own.summed, own.stepping, [&] { return overlapAt(subscript, own).kept.size(); });
}

bool TrafficCounter::isPartition(const Factor& factor, LoopSet inner) const
{
    return factor.subscript && cutsIntoPieces(*m_tiling, *factor.subscript, inner);
}

std::int64_t TrafficCounter::wordsMoved(LoopSet inner, LoopSet time, LoopSet copies,
                                        LoopSet sharing)
{
    Roles roles{.inner = inner, .summed = time | (copies & ~sharing), .listed = sharing};
    std::int64_t words = 1;
    m_lengths.clear();
    for (const Factor& factor : m_factors) {
        m_lengths.push_back(sharedLength(factor, roles));
        words *= m_lengths.back();
    }
    if (!m_childHolds)
        return words;
    for (; time; time &= ~only(innermostOf(time))) {
        const LoopSet loop = only(innermostOf(time));
        const auto moved = std::ranges::find_if(
            m_factors, [&](const Factor& factor) { return (factor.loops & loop) != 0; });
        std::int64_t& length = m_lengths[moved - m_factors.begin()];
        const bool isApart = isPartition(*moved, inner);
        if (!isApart) {
            roles.stepping = loop;
            length = sharedLength(*moved, roles);
            std::int64_t kept = 1;
            for (const std::int64_t each : m_lengths)
                kept *= each;
            words -= kept;
        }
        roles.stepping = 0;
        roles.summed &= ~loop;
        roles.wrapping |= loop;
        length = isApart && moved->isEven ? 0 : sharedLength(*moved, roles);
        // Once successive tiles never overlap here, no outer loop can reuse anything either.
        if (length == 0 && isApart)
            break;
    }
    return words;
}

std::int64_t TrafficCounter::distinctWords(LoopSet inner, LoopSet copies)
{
    std::int64_t words = 1;
    for (const Factor& factor : m_factors) {
        const LoopSet outer = factor.loops & ~inner;
        if (!factor.subscript) {
            words *= m_tiling->count(factor.dimension, copies);
        } else if (isPartition(factor, inner)) {
            words *= sharedLength(factor, {.inner = inner, .summed = outer});
        } else {
            const Roles roles{.inner = inner, .listed = outer & ~copies};
            words *= sumOver(outer & copies, 0,
                             [&] { return coveredByListed(*factor.subscript, roles); });
        }
    }
    return words;
}

void TrafficCounter::findFactors(const LevelLink& link)
{
    const Operand& operand = m_tiling->operand(link.operand);
    m_factors.clear();
    for (const Subscript& subscript : operand.subscripts) {
        const bool isEven = std::ranges::all_of(subscript.terms, [&](const Subscript::Term& term) {
            return m_tiling->isEven(term.dimension);
        });
        m_factors.push_back({&subscript, 0, loopsIn(*m_tiling, subscript), isEven});
    }
    for (int dimension = 0; dimension < m_tiling->dimensionCount(); ++dimension) {
        if (!operand.dependsOn(dimension) && m_tiling->loopsOf(dimension) != 0)
            m_factors.push_back({nullptr, dimension, m_tiling->loopsOf(dimension)});
    }
}

Traffic TrafficCounter::count(const LevelLink& link)
{
    const Operand& operand = m_tiling->operand(link.operand);
    const LoopSet inner = m_tiling->tileLoops(link.child, link.operand);
    const LoopSet time = m_tiling->timeLoops(link.child, link.operand);
    const LoopSet copies = m_tiling->copyLoops(link.child);
    const LoopSet sharing = m_tiling->sharingLoops(link);
    findFactors(link);
    m_childHolds = link.child != kMultipliers;

    Traffic traffic;
    traffic.received =
        m_childHolds ? wordsMoved(inner, time, copies, 0) : m_tiling->count(m_tiling->all());
    traffic.sent = sharing ? wordsMoved(inner, time, copies, sharing) : traffic.received;
    if (!m_childHolds) {
        traffic.sent *= operand.wordsPerStep;
        traffic.received *= operand.wordsPerStep;
    }
    if (operand.isOutput()) {
        traffic.firstSent = distinctWords(inner, m_tiling->copyLoops(link.parent));
        traffic.firstReceived = m_childHolds ? distinctWords(inner, copies) : 0;
    }
    return traffic;
}

std::int64_t mostTilesListed(const Tiling& tiling, const LevelLink& link)
{
    const Operand& operand = tiling.operand(link.operand);
    const LoopSet inner = tiling.tileLoops(link.child, link.operand);
    const LoopSet sharing = tiling.sharingLoops(link);
    std::int64_t most = 1;
    for (const Subscript& subscript : operand.subscripts) {
        const LoopSet loops = loopsIn(tiling, subscript);
        if (operand.isOutput() && !cutsIntoPieces(tiling, subscript, inner))
            most = std::max(most, tiling.count(loops & ~inner));
        else if (canCoincide(tiling, subscript, sharing))
            most = std::max(most, tiling.count(loops & sharing));
    }
    return most;
}

} // namespace tilescope::inline model::inline accelerator

#include "core/model/accelerator/tiling.h"

#include <algorithm>

namespace tilescope::inline model::inline accelerator {

LoopValues restricted(const LoopValues& values, LoopSet loops)
{
    LoopValues kept{};
    for (; loops; loops &= loops - 1)
        kept[outermostOf(loops)] = values[outermostOf(loops)];
    return kept;
}

void Tiling::reset(const Mapping& mapping, const Accelerator& machine)
{
    m_mapping = &mapping;
    m_machine = &machine;
    m_all = m_temporal = 0;
    m_dimensions.resize(workload().sizes.size());
    m_axes.assign(machine.levels.size(), {});
    m_moving.assign(operandCount(), 0);
    for (Dimension& dimension : m_dimensions)
        dimension.digits.clear();
    for (int loop = 0; loop < std::ssize(mapping.loops); ++loop) {
        const MappedLoop& mapped = mapping.loops[loop];
        std::vector<Digit>& digits = m_dimensions[mapped.dimension].digits;
        const auto place = std::ranges::find_if(
            digits, [&](const Digit& digit) { return digit.stride < mapped.stride; });
        digits.insert(place, {loop, mapped.stride});
    }
    for (int index = 0; index < dimensionCount(); ++index) {
        Dimension& dimension = m_dimensions[index];
        dimension.loops = 0;
        dimension.isEven = true;
        std::int64_t span = workload().sizes[index];
        for (Digit& digit : dimension.digits) {
            const std::int64_t extent = (span + digit.stride - 1) / digit.stride;
            digit.span = span;
            m_extents[digit.loop] = extent;
            if (extent == 1)
                continue;
            dimension.loops |= only(digit.loop);
            dimension.isEven = dimension.isEven && extent * digit.stride == span;
            span = digit.stride;
            const MappedLoop& mapped = mapping.loops[digit.loop];
            (mapped.isSpatial() ? m_axes[mapped.fanout][mapped.axis] : m_temporal) |=
                only(digit.loop);
        }
        std::erase_if(dimension.digits,
                      [&](const Digit& digit) { return m_extents[digit.loop] == 1; });
        m_all |= dimension.loops;
        for (int each = 0; each < operandCount(); ++each)
            m_moving[each] |= operand(each).dependsOn(index) ? dimension.loops : 0;
    }
}

LoopSet Tiling::copyLoops(int level) const
{
    LoopSet loops = 0;
    for (std::size_t outer = level + 1; outer < m_axes.size(); ++outer)
        loops |= m_axes[outer][0] | m_axes[outer][1];
    return loops;
}

LoopSet Tiling::timeLoops(int level, int operand) const
{
    if (level == kMultipliers)
        return m_temporal;
    return m_temporal & loopsBefore(m_mapping->depths[level][operand]);
}

LoopSet Tiling::residencyLoops(int level, int operand) const
{
    const LoopSet moving = timeLoops(level, operand) & loopsMoving(operand);
    return moving ? m_temporal & loopsBefore(innermostOf(moving) + 1) : 0;
}

LoopSet Tiling::tileLoops(int level, int operand) const
{
    return m_all & ~copyLoops(level) & ~timeLoops(level, operand);
}

LoopSet Tiling::sharingLoops(const LevelLink& link) const
{
    const Operand& shared = operand(link.operand);
    LoopSet loops = 0;
    for (int level = link.child + 1; level <= link.parent; ++level) {
        for (const int axis : {0, 1}) {
            using enum NetworkAxis::Delivery;
            const NetworkAxis& network = m_machine->levels[level].network(axis);
            const bool isSameForAll = (loopsOn(level, axis) & loopsMoving(link.operand)) == 0;
            const bool delivers =
                network.delivery == Multicast || (network.delivery == Broadcast && isSameForAll);
            if (shared.isOutput() ? network.reduces : delivers)
                loops |= loopsOn(level, axis);
        }
    }
    if (!shared.isOutput())
        return loops;
    // With partial tiles, copies on a diagonal write the same output back at different times.
    for (const Subscript& subscript : shared.subscripts) {
        const bool hasPartialTile = std::ranges::any_of(
            subscript.terms, [&](const Subscript::Term& term) { return !isEven(term.dimension); });
        for (const Subscript::Term& term : subscript.terms)
            loops &= hasPartialTile ? ~loopsOf(term.dimension) : ~LoopSet{0};
    }
    return loops;
}

std::int64_t Tiling::most(int loop, const LoopValues& values) const
{
    const MappedLoop& mapped = m_mapping->loops[loop];
    const Dimension& dimension = m_dimensions[mapped.dimension];
    const std::int64_t last = m_extents[loop] - 1;
    if (dimension.isEven || last == 0)
        return last;
    std::int64_t room = last * mapped.stride;
    std::int64_t used = 0;
    for (std::size_t at = dimension.digits.size(); at-- > 0;) {
        const Digit& digit = dimension.digits[at];
        used += digit.loop == loop ? 0 : digit.stride * values[digit.loop];
        if (digit.stride >= mapped.stride)
            room = std::min(room, digit.span - 1 - used);
    }
    return room == last * mapped.stride ? last : floorDiv(room, mapped.stride);
}

bool Tiling::contains(const LoopValues& values) const
{
    return std::ranges::all_of(m_dimensions, [&](const Dimension& dimension) {
        if (dimension.digits.empty())
            return true;
        const int loop = dimension.digits.back().loop;
        return values[loop] <= most(loop, values);
    });
}

bool Tiling::advance(LoopValues& values, LoopSet loops) const
{
    for (; loops; loops &= ~only(innermostOf(loops))) {
        const int loop = innermostOf(loops);
        if (values[loop] < most(loop, values)) {
            ++values[loop];
            return true;
        }
        values[loop] = 0;
    }
    return false;
}

bool Tiling::retreat(LoopValues& values, LoopSet loops) const
{
    for (LoopSet left = loops; left; left &= ~only(innermostOf(left))) {
        if (values[innermostOf(left)] > 0) {
            --values[innermostOf(left)];
            toLast(values, loops & ~left);
            return true;
        }
    }
    return false;
}

void Tiling::toLast(LoopValues& values, LoopSet loops) const
{
    for (; loops; loops &= loops - 1)
        values[outermostOf(loops)] = most(outermostOf(loops), values);
}

std::int64_t Tiling::countWithin(std::span<const Digit> digits, std::int64_t length,
                                 const LoopRanges& ranges) const
{
    if (digits.empty())
        return 1;
    const Digit& digit = digits.front();
    const Range wanted = ranges[digit.loop];
    const std::int64_t fullTiles = length / digit.stride;
    const std::int64_t rest = length - fullTiles * digit.stride;
    const std::int64_t wantedFull = overlap(wanted, {0, fullTiles - 1}).size();
    std::int64_t points = 0;
    if (wantedFull > 0)
        points += wantedFull * countWithin(digits.subspan(1), digit.stride, ranges);
    if (rest > 0 && wanted.low <= fullTiles && fullTiles <= wanted.high)
        points += countWithin(digits.subspan(1), rest, ranges);
    return points;
}

std::int64_t Tiling::count(int dimension, LoopSet loops) const
{
    loops &= loopsOf(dimension);
    if (loops == loopsOf(dimension))
        return workload().sizes[dimension];
    if (isEven(dimension) || (loops & (loops - 1)) == 0) {
        std::int64_t points = 1;
        for (; loops; loops &= loops - 1)
            points *= m_extents[outermostOf(loops)];
        return points;
    }
    LoopRanges ranges;
    for (const Digit& digit : digits(dimension))
        ranges[digit.loop] = {0, loops & only(digit.loop) ? kIndexLimit : 0};
    return countWithin(digits(dimension), workload().sizes[dimension], ranges);
}

std::int64_t Tiling::count(LoopSet loops) const
{
    std::int64_t points = 1;
    for (int dimension = 0; dimension < dimensionCount(); ++dimension)
        points *= count(dimension, loops);
    return points;
}

std::int64_t Tiling::countBelow(const LoopValues& values, int loop, LoopSet loops) const
{
    LoopRanges ranges;
    for (; loops; loops &= loops - 1) {
        const int each = outermostOf(loops);
        ranges[each] = each < loop ? Range{values[each], values[each]} : Range{0, kIndexLimit};
    }
    ranges[loop] = {0, values[loop] - 1};
    std::int64_t points = 1;
    for (int dimension = 0; dimension < dimensionCount(); ++dimension)
        points *= countWithin(digits(dimension), workload().sizes[dimension], ranges);
    return points;
}

std::int64_t Tiling::rankOf(const LoopValues& values, LoopSet loops) const
{
    std::int64_t rank = 0;
    for (LoopSet left = loops; left; left &= left - 1)
        rank += countBelow(values, outermostOf(left), loops);
    return rank;
}

LoopValues Tiling::pointAt(std::int64_t rank, LoopSet loops) const
{
    LoopValues values{};
    for (LoopSet left = loops; left; left &= left - 1) {
        const int loop = outermostOf(left);
        Range candidates{0, most(loop, values)};
        while (candidates.size() > 1) {
            values[loop] = (candidates.low + candidates.high + 1) / 2;
            if (countBelow(values, loop, loops) <= rank)
                candidates.low = values[loop];
            else
                candidates.high = values[loop] - 1;
        }
        values[loop] = candidates.low;
        rank -= countBelow(values, loop, loops);
    }
    return values;
}

Range Tiling::reach(const Subscript& subscript, LoopValues& values, LoopSet inner) const
{
    Range range;
    for (const Subscript::Term& term : subscript.terms) {
        std::int64_t first = 0;
        std::int64_t last = 0;
        for (const Digit& digit : digits(term.dimension)) {
            if (inner & only(digit.loop))
                values[digit.loop] = most(digit.loop, values);
            else
                first += digit.stride * values[digit.loop];
            last += digit.stride * values[digit.loop];
        }
        for (LoopSet used = inner & loopsOf(term.dimension); used; used &= used - 1)
            values[outermostOf(used)] = 0;
        range.low += term.coefficient * (term.coefficient > 0 ? first : last);
        range.high += term.coefficient * (term.coefficient > 0 ? last : first);
    }
    return range;
}

Box Tiling::boxAt(int operand, const LoopValues& values, LoopSet inner) const
{
    LoopValues corner = restricted(values, m_all & ~inner);
    Box box;
    for (const Subscript& subscript : this->operand(operand).subscripts) {
        const Range range = reach(subscript, corner, inner);
        box.push_back({range.low + subscript.offset.low, range.high + subscript.offset.high});
    }
    return box;
}

Box Tiling::tileAt(int level, int operand, const LoopValues& values) const
{
    return boxAt(operand, values, tileLoops(level, operand));
}

std::int64_t Tiling::tileWords(int level, int operand) const
{
    const LoopSet inner = tileLoops(level, operand);
    LoopValues origin{};
    std::int64_t words = 1;
    for (const Subscript& subscript : this->operand(operand).subscripts)
        words *= reach(subscript, origin, inner).size() + subscript.offset.size() - 1;
    return words;
}

} // namespace tilescope::inline model::inline accelerator

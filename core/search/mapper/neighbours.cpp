// The moves that take the search from one choice to the next.

#include "core/search/mapper/space.h"

#include <algorithm>

namespace tilescope::inline search::inline mapper {
namespace {

/// A random number below `count`. The standard distributions differ between libraries, but the
/// engine does not.
int pick(std::mt19937_64& random, std::int64_t count)
{
    return static_cast<int>((random() >> 32) * static_cast<std::uint64_t>(count) >> 32);
}

/// Prefers a factor that divides `trips`, since partial tiles leave PEs idle and waste storage.
std::int64_t pickFactor(std::int64_t trips, std::mt19937_64& random)
{
    constexpr std::array<std::int64_t, 8> kFactors{2, 2, 3, 4, 5, 7, 11, 13};
    const int first = pick(random, kFactors.size() + 2);
    for (int at = first; at < std::ssize(kFactors); ++at) {
        if (trips % kFactors[at] == 0)
            return kFactors[at];
    }
    return trips <= 7 && first % 2 == 1 ? trips : 2;
}

} // namespace

int MappingSpace::pickActiveDimension(const Choice& choice, int slot, std::mt19937_64& random) const
{
    int dimension = pick(random, dimensionCount());
    for (int tries = 0; tries < 8 && choice.trips[slot][dimension] == 1; ++tries)
        dimension = pick(random, dimensionCount());
    return dimension;
}

void MappingSpace::moveFactor(Choice& choice, int from, int to, std::mt19937_64& random) const
{
    const int dimension = pickActiveDimension(choice, from, random);
    std::int64_t& trips = choice.trips[from][dimension];
    if (trips == 1)
        return;
    const std::int64_t factor = pickFactor(trips, random);
    trips = ceilDiv(trips, factor);
    choice.trips[to][dimension] *= factor;
}

void MappingSpace::resize(Choice& choice, int slot, int dimension, std::int64_t trips) const
{
    // The next temporal loop further out compensates, so that the larger tiles keep their sizes.
    int outer = slot + 1;
    while (outer + 1 < slotCount() && (m_slots[outer].axis || choice.trips[outer][dimension] == 1))
        ++outer;
    std::int64_t& outerTrips = choice.trips[outer][dimension];
    outerTrips = ceilDiv(outerTrips * choice.trips[slot][dimension], trips);
    choice.trips[slot][dimension] = trips;
}

void MappingSpace::refillAxis(Choice& choice, int slot, std::mt19937_64& random) const
{
    for (int removals = pick(random, 3); removals > 0; --removals)
        resize(choice, slot, pickActiveDimension(choice, slot, random), 1);
    for (int additions = 1 + pick(random, 2); additions > 0; --additions) {
        const int dimension = pick(random, dimensionCount());
        const std::int64_t most = choice.trips[slot][dimension] * fanoutLeft(choice, slot);
        resize(choice, slot, dimension, std::min(most, m_workload->sizes[dimension]));
    }
}

bool MappingSpace::mutate(Choice& choice, std::mt19937_64& random) const
{
    if (slotCount() == 1 || dimensionCount() == 0)
        return false;
    const int slot = pick(random, slotCount() - 1);
    const int other = (slot + 1 + pick(random, slotCount() - 1)) % slotCount();
    const int kind = pick(random, 100);
    if (kind < 20) {
        moveFactor(choice, other, slot, random);
    } else if (kind < 30) {
        moveFactor(choice, slot, other, random);
    } else if (kind < 50) {
        moveFactor(choice, slot, other, random);
        moveFactor(choice, other, slot, random);
    } else if (kind < 72 && m_slots[slot].axis) {
        refillAxis(choice, slot, random);
    } else if (kind < 72) {
        const int dimension = pick(random, dimensionCount());
        const std::int64_t most =
            std::min<std::int64_t>(2 * choice.trips[slot][dimension] + 3, 1 << 30);
        resize(choice, slot, dimension, 1 + pick(random, most));
    } else if (kind < 90) {
        std::vector<int>& order = choice.orders[slot + 1];
        const auto moved = std::ranges::find(order, pickActiveDimension(choice, slot + 1, random));
        const auto place =
            kind % 2 ? order.end() - 1 : order.begin() + pick(random, dimensionCount());
        if (m_slots[slot + 1].axis || m_slots[slot + 1].level == 0)
            return false;
        std::iter_swap(moved, place);
    } else if (!m_optionalKeeps.empty()) {
        for (int flips = 1 + kind % 2; flips > 0; --flips) {
            const auto [level, operand] =
                m_optionalKeeps[pick(random, std::ssize(m_optionalKeeps))];
            choice.keeps[level][operand] ^= 1;
        }
    }
    normalize(choice);
    for (int each = 0; each < slotCount(); ++each) {
        if (fanoutLeft(choice, each) == 0)
            return false;
    }
    return true;
}

} // namespace tilescope::inline search::inline mapper

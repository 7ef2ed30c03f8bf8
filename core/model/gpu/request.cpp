#include "core/model/gpu/request.h"

#include "core/ir/index.h"

#include <algorithm>
#include <array>
#include <bit>

namespace tilescope::inline model::inline gpu {
namespace {

constexpr std::size_t kMostLanes = 64;
constexpr std::size_t kMostBanks = 64;

/// Divides like `floorDiv`, but with a shift where it can: this runs for each lane of each request.
class Divisor {
public:
    explicit Divisor(int divisor)
        : m_divisor(divisor), m_shift(std::countr_zero(static_cast<unsigned>(divisor)))
    {
    }

    [[nodiscard]] std::int64_t quotientOf(std::int64_t number) const
    {
        return m_divisor >> m_shift == 1 ? number >> m_shift : floorDiv(number, m_divisor);
    }
    [[nodiscard]] std::int64_t remainderOf(std::int64_t number) const
    {
        return number - quotientOf(number) * m_divisor;
    }

private:
    int m_divisor;
    int m_shift;
};

/// Visits the distinct sectors or words, of `pieceBytes` each, that some lanes access, in ascending
/// order. Returns the number of distinct addresses.
template <typename Visit>
std::int64_t forEachPiece(std::span<const std::optional<std::int64_t>> lanes, int bytesPerLane,
                          int pieceBytes, const Visit& visit)
{
    std::array<std::int64_t, kMostLanes> addresses;
    std::size_t count = 0;
    bool isSorted = true;
    for (const auto& address : lanes) {
        if (!address || (count > 0 && addresses[count - 1] == *address))
            continue;
        isSorted = isSorted && (count == 0 || addresses[count - 1] < *address);
        addresses[count++] = *address;
    }
    if (!isSorted) {
        std::sort(addresses.data(), addresses.data() + count);
        count = std::unique(addresses.data(), addresses.data() + count) - addresses.data();
    }
    const Divisor piece(pieceBytes);
    std::int64_t next = -kIndexLimit;
    for (const std::int64_t address : std::span(addresses).first(count)) {
        const std::int64_t last = piece.quotientOf(address + bytesPerLane - 1);
        for (next = std::max(next, piece.quotientOf(address)); next <= last; ++next)
            visit(next);
    }
    return static_cast<std::int64_t>(count);
}

std::vector<std::int64_t> piecesOf(std::span<const std::optional<std::int64_t>> lanes,
                                   int bytesPerLane, int pieceBytes)
{
    std::vector<std::int64_t> pieces;
    forEachPiece(lanes, bytesPerLane, pieceBytes,
                 [&](std::int64_t piece) { pieces.push_back(piece); });
    return pieces;
}

bool comesInPairs(const LaneAddresses& lanes, std::size_t partnerBit)
{
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const std::size_t partner = lane ^ partnerBit;
        if (partner < lanes.size() && lanes[lane] && lanes[partner] &&
            lanes[lane] != lanes[partner])
            return false;
    }
    return true;
}

std::size_t lanesServedTogether(const LaneAddresses& lanes, int bytesPerLane, const Gpu& gpu)
{
    if (bytesPerLane <= gpu.bankBytes)
        return lanes.size();
    const std::size_t filling = std::max(1, gpu.banks * gpu.bankBytes / bytesPerLane);
    return comesInPairs(lanes, 1) || comesInPairs(lanes, 2) ? 2 * filling : filling;
}

} // namespace

std::vector<std::int64_t> sectorsOf(const LaneAddresses& lanes, int bytesPerLane, const Gpu& gpu)
{
    return piecesOf(lanes, bytesPerLane, gpu.sectorBytes);
}

SectorCost sectorCostOf(const LaneAddresses& lanes, int bytesPerLane, const Gpu& gpu)
{
    SectorCost cost;
    // The lanes' elements have one size, so any two are either identical or disjoint.
    cost.usedBytes = bytesPerLane * forEachPiece(lanes, bytesPerLane, gpu.sectorBytes,
                                                 [&](std::int64_t) { ++cost.sectors; });
    return cost;
}

BankCost bankCostOf(const LaneAddresses& lanes, int bytesPerLane, const Gpu& gpu)
{
    BankCost cost;
    const Divisor banks(gpu.banks);
    const std::size_t together = lanesServedTogether(lanes, bytesPerLane, gpu);
    for (std::size_t first = 0; first < lanes.size(); first += together) {
        std::array<int, kMostBanks> queued{};
        int longest = 0;
        forEachPiece(std::span(lanes).subspan(first, std::min(together, lanes.size() - first)),
                     bytesPerLane, gpu.bankBytes, [&](std::int64_t word) {
                         longest = std::max(longest, ++queued[banks.remainderOf(word)]);
                     });
        cost.wavefronts += longest;
        cost.fewestWavefronts += longest > 0 ? 1 : 0;
    }
    return cost;
}

int bankOf(std::int64_t address, const Gpu& gpu)
{
    return static_cast<int>(floorMod(floorDiv(address, gpu.bankBytes), gpu.banks));
}

BankSchedule scheduleBanks(const LaneAddresses& lanes, int bytesPerLane, const Gpu& gpu)
{
    BankSchedule schedule{.wavefrontOfLane = std::vector(lanes.size(), -1),
                          .mostWordsInBank = std::vector(gpu.banks, 0)};
    const std::size_t together = lanesServedTogether(lanes, bytesPerLane, gpu);
    int earlierWavefronts = 0;
    for (std::size_t first = 0; first < lanes.size(); first += together) {
        const auto part = std::span(lanes).subspan(first, std::min(together, lanes.size() - first));
        const std::vector<std::int64_t> words = piecesOf(part, bytesPerLane, gpu.bankBytes);
        if (words.empty())
            continue;

        std::vector<int> queued(gpu.banks);
        std::vector<int> wavefrontOfWord;
        wavefrontOfWord.reserve(words.size());
        for (const std::int64_t word : words)
            wavefrontOfWord.push_back(queued[floorMod(word, gpu.banks)]++);
        for (std::size_t lane = 0; lane < part.size(); ++lane) {
            if (!part[lane])
                continue;
            const auto word = std::ranges::lower_bound(words, floorDiv(*part[lane], gpu.bankBytes));
            schedule.wavefrontOfLane[first + lane] =
                earlierWavefronts + wavefrontOfWord[word - words.begin()];
        }
        for (int bank = 0; bank < gpu.banks; ++bank)
            schedule.mostWordsInBank[bank] = std::max(schedule.mostWordsInBank[bank], queued[bank]);
        earlierWavefronts += std::ranges::max(queued);
    }
    return schedule;
}

} // namespace tilescope::inline model::inline gpu

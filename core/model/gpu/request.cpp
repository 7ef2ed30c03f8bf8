#include "core/model/gpu/request.h"

#include "core/ir/index.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

void keepDistinct(std::vector<std::int64_t>& numbers)
{
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

/// The distinct sectors or words, of `pieceBytes` each, that some lanes access.
std::vector<std::int64_t> piecesOf(std::span<const std::optional<std::int64_t>> lanes,
                                   int bytesPerLane, int pieceBytes)
{
    std::vector<std::int64_t> pieces;
    pieces.reserve(lanes.size());
    for (const auto& address : lanes) {
        if (!address)
            continue;
        const std::int64_t last = floorDiv(*address + bytesPerLane - 1, pieceBytes);
        for (std::int64_t piece = floorDiv(*address, pieceBytes); piece <= last; ++piece)
            if (pieces.empty() || pieces.back() != piece)
                pieces.push_back(piece);
    }
    keepDistinct(pieces);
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

std::int64_t distinctBytes(const LaneAddresses& lanes, int bytesPerLane)
{
    // The lanes' elements have one size, so any two are either identical or disjoint.
    return std::ssize(piecesOf(lanes, 1, 1)) * bytesPerLane;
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
                schedule.wavefronts + wavefrontOfWord[word - words.begin()];
        }
        for (int bank = 0; bank < gpu.banks; ++bank)
            schedule.mostWordsInBank[bank] = std::max(schedule.mostWordsInBank[bank], queued[bank]);
        schedule.wavefronts += std::ranges::max(queued);
        ++schedule.fewestWavefronts;
    }
    return schedule;
}

} // namespace tilescope::inline model::inline gpu

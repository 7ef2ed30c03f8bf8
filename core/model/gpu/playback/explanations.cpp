#include "core/base/text.h"
#include "core/model/gpu/playback/narration.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace tilescope::inline model::inline gpu {
namespace {

/// The commonest distance from one active lane's address to the next different one; 0 if none.
/// Nothing if no distance is typical, as when data decides.
std::optional<std::int64_t> typicalStrideBytes(const ShownRequest& request)
{
    std::map<std::int64_t, int> counts;
    int steps = 0;
    std::optional<std::int64_t> previous;
    for (const auto& lane : request.lanes) {
        if (!lane)
            continue;
        if (previous && *previous != lane->address) {
            ++counts[std::abs(lane->address - *previous)];
            ++steps;
        }
        previous = lane->address;
    }
    if (counts.empty())
        return 0;
    const auto commonest = std::ranges::max_element(counts, {}, [](auto& x) { return x.second; });
    return 2 * commonest->second > steps ? std::optional(commonest->first) : std::nullopt;
}

std::int64_t distinctAddresses(const ShownRequest& request)
{
    std::set<std::int64_t> addresses;
    for (const auto& lane : request.lanes)
        if (lane)
            addresses.insert(lane->address);
    return std::ssize(addresses);
}

/// What the sentences about one request are made of.
struct Facts {
    const ShownRequest& request;
    MessageArgument array;
    std::int64_t lanes = request.tally.activeLanes;
    std::int64_t elements = distinctAddresses(request);
    std::optional<std::int64_t> strideBytes = typicalStrideBytes(request);
};

Explanation explainOneSector(const Facts& facts, const Gpu& gpu)
{
    const ShownRequest& request = facts.request;
    const MessageArgument element = code(request.sectors.front().label);
    const Message whole =
        msg("Global memory moves a whole sector of %1 bytes, and %2 of them are wanted.",
            gpu.sectorBytes, request.tally.usedBytes);
    if (facts.lanes == 1)
        return {request.isStore ? msg("**One lane** writes %1.", element)
                                : msg("**One lane** reads %1.", element),
                whole};
    if (facts.elements == 1 && !request.isStore)
        return {msg("**Broadcast**: %1 lanes all read %2.", facts.lanes, element),
                msg("One sector serves them all.")};
    return {
        request.isStore
            ? msg("**Coalesced**: %1 lanes write %2 in a single sector.", facts.lanes, facts.array)
            : msg("**Coalesced**: %1 lanes read %2 from a single sector.", facts.lanes,
                  facts.array),
        facts.elements < facts.lanes ? msg("Lanes that want the same element share it.") : whole};
}

Explanation explainCoalesced(const Facts& facts, const Gpu& gpu)
{
    const WarpTally& tally = facts.request.tally;
    Message reason =
        msg("No fewer sectors of %1 bytes could hold what they want.", gpu.sectorBytes);
    if (tally.usedBytes == tally.sectors * gpu.sectorBytes)
        reason = facts.strideBytes == facts.request.bytesPerLane
                     ? msg("Neighbouring lanes take neighbouring elements, so every byte is used.")
                     : msg("Between them, the lanes use every byte of each sector.");
    return {facts.request.isStore ? msg("**Coalesced**: %1 lanes write %2 in only %3 sectors.",
                                        facts.lanes, facts.array, tally.sectors)
                                  : msg("**Coalesced**: %1 lanes read %2 from only %3 sectors.",
                                        facts.lanes, facts.array, tally.sectors),
            reason};
}

Explanation explainWaste(const Facts& facts, const Gpu& gpu)
{
    const ShownRequest& request = facts.request;
    const std::int64_t sectors = request.tally.sectors;
    const std::int64_t fewest = sectors - request.tally.excessSectors;
    const std::string used =
        std::to_string(100 * request.tally.usedBytes / (sectors * gpu.sectorBytes)) + "%";
    if (facts.strideBytes == request.bytesPerLane)
        return {request.isStore
                    ? msg("**Misaligned**: %1 lanes write %2 in %3 sectors, where %4 would do.",
                          facts.lanes, facts.array, sectors, fewest)
                    : msg("**Misaligned**: %1 lanes read %2 from %3 sectors, where %4 would do.",
                          facts.lanes, facts.array, sectors, fewest),
                msg("The elements are adjacent, but start or end inside a sector, so %1 of the "
                    "bytes are used.",
                    used),
                true};

    Message reason =
        msg("The addresses are scattered, so only %1 of the bytes moved are used.", used);
    if (facts.strideBytes && facts.elements < facts.lanes)
        reason = msg("They share %1 elements that lie %2 bytes apart, so only %3 of the bytes "
                     "moved are used.",
                     facts.elements, withCommas(*facts.strideBytes), used);
    else if (facts.strideBytes)
        reason =
            msg("The lanes' elements lie %1 bytes apart, so only %2 of the bytes moved are used.",
                withCommas(*facts.strideBytes), used);
    return {request.isStore
                ? msg("**Uncoalesced**: %1 lanes write %2 in %3 sectors, where %4 would do.",
                      facts.lanes, facts.array, sectors, fewest)
                : msg("**Uncoalesced**: %1 lanes read %2 from %3 sectors, where %4 would do.",
                      facts.lanes, facts.array, sectors, fewest),
            reason, true};
}

Explanation explainConflict(const Facts& facts, const Array& buffer, bool isWritten, const Gpu& gpu)
{
    const ShownRequest& request = facts.request;
    const auto busiest = std::ranges::max_element(request.wordsInBank);
    Message reason = msg("Bank %1 holds %2 of the words, and serves one word at a time.",
                         busiest - request.wordsInBank.begin(), *busiest);
    // Padding shifts the rows across the banks, which helps lanes that access a column.
    const std::int64_t rowBytes =
        (buffer.extents[storedOrderOf(buffer).back()] + buffer.padding) * sizeBytes(buffer.type);
    if (facts.strideBytes == rowBytes &&
        rowBytes % (2 * std::max(gpu.bankBytes, request.bytesPerLane)) == 0)
        reason =
            isWritten
                ? msg("The lanes walk down a column, so %1 of their words lie in bank %2. Try "
                      "making each row of %3 one element longer.",
                      *busiest, busiest - request.wordsInBank.begin(), facts.array)
                : msg("The lanes walk down a column, so %1 of their words lie in bank %2. Try %3.",
                      *busiest, busiest - request.wordsInBank.begin(),
                      code("pad " + buffer.name + " 1"));
    return {request.isStore ? msg("**Bank conflict**: %1 lanes need %2 wavefronts to write %3.",
                                  facts.lanes, request.tally.wavefronts, facts.array)
                            : msg("**Bank conflict**: %1 lanes need %2 wavefronts to read %3.",
                                  facts.lanes, request.tally.wavefronts, facts.array),
            reason, true};
}

} // namespace

Explanation explainSectors(const ShownRequest& request, const Nest& nest, const Gpu& gpu)
{
    const Facts facts{request, code(nest.arrays[request.array].name)};
    if (request.tally.sectors == 1 || facts.lanes == 1)
        return explainOneSector(facts, gpu);
    return request.tally.excessSectors == 0 ? explainCoalesced(facts, gpu)
                                            : explainWaste(facts, gpu);
}

Explanation explainBanks(const ShownRequest& request, const Nest& nest, const Gpu& gpu)
{
    const Array& buffer = nest.arrays[request.array];
    const Facts facts{request, code(buffer.name)};
    if (request.tally.conflicts > 0)
        return explainConflict(facts, buffer, hasLaunch(nest.body), gpu);
    if (facts.lanes == 1)
        return {request.isStore ? msg("**One lane** writes %1 in shared memory.", facts.array)
                                : msg("**One lane** reads %1 from shared memory.", facts.array),
                msg("It has the banks to itself.")};

    Message reason = msg("No bank is asked for two different words, so one wavefront serves all.");
    if (request.tally.wavefronts > 1)
        reason = msg("It takes %1 wavefronts only because each lane wants %2 bytes.",
                     request.tally.wavefronts, request.bytesPerLane);
    else if (facts.elements == 1)
        reason = msg("They all want the same word, which its bank broadcasts.");
    else if (facts.elements < facts.lanes)
        reason = msg("They want only %1 different words, and each bank broadcasts its own.",
                     facts.elements);
    return {request.isStore ? msg("**No conflict**: %1 lanes write %2 in shared memory at once.",
                                  facts.lanes, facts.array)
                            : msg("**No conflict**: %1 lanes read %2 from shared memory at once.",
                                  facts.lanes, facts.array),
            reason};
}

} // namespace tilescope::inline model::inline gpu

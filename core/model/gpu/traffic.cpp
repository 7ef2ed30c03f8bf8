#include "core/model/gpu/traffic.h"

#include "core/analysis/footprint.h"
#include "core/model/count_limit.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace tilescope::inline model::inline gpu {
namespace {

/// Requests for one array whose addresses differ only by a constant. Those of a stencil access
/// nearly the same sectors, while those for fields that are stored apart share none.
struct Stream {
    const Instruction* request = nullptr;
    std::set<std::int64_t> offsets;
    double requestedBytes = 0;
};

/// The bytes of the sectors that a stream touches over a box. Guards are ignored.
double footprintBytes(const WarpProgram& program, const Stream& stream, const Box& box)
{
    const Instruction& request = *stream.request;
    const auto arrayBytes =
        static_cast<double>(program.addresses.placementOf(request.reference->array).sizeBytes);
    const auto sectorBytes = static_cast<double>(program.gpu.sectorBytes);
    const double most = std::ceil(arrayBytes / sectorBytes) * sectorBytes;
    if (!hasAffineSubscripts(*request.reference))
        return most;
    return std::min(most,
                    sectorBytes * estimatedLines(request.address, stream.offsets, box,
                                                 request.bytesPerLane, program.gpu.sectorBytes));
}

/// The bytes that a stream would move if each group of `blocks` neighbouring blocks of a launch
/// moved its footprint once.
double bytesByGroups(const WarpProgram& program, const Stream& stream, std::int64_t blocks)
{
    const Instruction& request = *stream.request;
    Box box = program.boxOf(request);
    double groups = 1;
    for (const Counter& counter : request.counters) {
        if (counter.variable == kBlockVariable + 2)
            break;
        groups *= static_cast<double>(counter.trips); // a loop on the host
        box[counter.variable].high = 0;
    }
    for (Range& axis : std::span(box).subspan(kBlockVariable, 3)) {
        const std::int64_t taken = std::min(blocks, axis.size());
        groups *= static_cast<double>(axis.size()) / static_cast<double>(taken);
        blocks /= taken;
        axis.high = taken - 1;
    }
    return groups * footprintBytes(program, stream, box);
}

std::vector<Stream> streamsOf(const WarpProgram& program, std::span<const WarpTally> tallies)
{
    std::vector<Stream> streams;
    for (std::size_t at = 0; at < tallies.size(); ++at) {
        const Instruction& request = program.instructions[at];
        if (!request.isRequest() || request.isShared)
            continue;
        auto stream = std::ranges::find_if(streams, [&](const Stream& other) {
            return other.request->kernel == request.kernel && other.request->kind == request.kind &&
                   other.request->reference->array == request.reference->array &&
                   other.request->address.terms() == request.address.terms();
        });
        if (stream == streams.end())
            stream = streams.insert(stream, {&request});
        stream->offsets.insert(request.address.constant());
        stream->requestedBytes +=
            static_cast<double>(tallies[at].sectors) * program.gpu.sectorBytes;
    }
    return streams;
}

} // namespace

std::map<ArrayId, GpuTraffic> estimateTraffic(const WarpProgram& program,
                                              std::span<const WarpTally> tallies,
                                              std::span<const KernelCounts> kernels)
{
    struct Bytes {
        double pastL1 = 0;
        double spilled = 0; ///< DRAM traffic if L2 cannot hold all arrays.
        double read = 0;    ///< These two count each sector once.
        double written = 0;
    };
    std::map<ArrayId, Bytes> byArray;
    for (const Stream& stream : streamsOf(program, tallies)) {
        const auto& [request, offsets, requestedBytes] = stream;
        const bool isStore = request->kind == Instruction::Kind::Store;
        const double pastL1 =
            isStore ? requestedBytes : std::min(requestedBytes, bytesByGroups(program, stream, 1));
        const std::int64_t together =
            program.gpu.multiprocessors *
            std::max<std::int64_t>(1, kernels[request->kernel].occupancy.blocksPerSm());
        Bytes& bytes = byArray[request->reference->array];
        bytes.pastL1 += pastL1;
        bytes.spilled += std::min(pastL1, bytesByGroups(program, stream, together));
        double& once = isStore ? bytes.written : bytes.read;
        once = std::max(once,
                        std::min(pastL1, footprintBytes(program, stream, program.boxOf(*request))));
    }

    double heldBytes = 0;
    for (const auto& [array, bytes] : byArray)
        heldBytes += std::max(bytes.read, bytes.written);
    const bool fits = heldBytes <= static_cast<double>(program.gpu.l2Bytes);
    std::map<ArrayId, GpuTraffic> traffic;
    for (const auto& [array, bytes] : byArray)
        traffic[array] = {roundedCount(bytes.pastL1),
                          roundedCount(fits ? bytes.read + bytes.written : bytes.spilled)};
    return traffic;
}

} // namespace tilescope::inline model::inline gpu

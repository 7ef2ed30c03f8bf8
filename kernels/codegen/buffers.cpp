#include "kernels/codegen/buffers.h"

#include "core/ir/addresses.h"
#include "core/ir/interpreter.h"
#include "core/ir/rewriting.h"

#include <algorithm>
#include <set>

namespace tilescope::inline codegen {
namespace {

constexpr std::int64_t kHugePageBytes = 2 << 20;

} // namespace

Program memoryOf(const Nest& nest, std::int64_t alignmentBytes,
                 const std::vector<ArrayId>& alsoKept)
{
    const AddressMap addresses(nest, alignmentBytes);
    const std::vector<bool> holdsInputs = inputArrays(nest);
    const std::set<ArrayId> written = arraysWrittenIn(nest.body);

    Program program;
    // Arrays with a modelled address come first, so that scalars do not push them away from it.
    for (const bool hasAddress : {true, false}) {
        for (ArrayId id = 0; id < std::ssize(nest.arrays); ++id) {
            const Array& array = nest.arrays[id];
            if ((array.space == Space::Memory) != hasAddress ||
                (array.isLocal && std::ranges::count(alsoKept, id) == 0))
                continue;
            const ArrayPlacement& placement = addresses.placementOf(id);
            const std::int64_t end = program.memoryBytes;
            Buffer buffer{.name = array.name,
                          .number = id,
                          .extents = array.extents,
                          .offsetBytes = end + (hasAddress ? floorMod(placement.baseAddress - end,
                                                                      kHugePageBytes)
                                                           : floorMod(-end, alignmentBytes)),
                          .sizeBytes = placement.sizeBytes,
                          .holdsInputs = holdsInputs[id],
                          .isWritten = written.contains(id),
                          .isResult = array.isResult && !array.isLocal,
                          .isSetUp = array.isSetUp};
            for (std::size_t field = 0; field < placement.fields.size(); ++field)
                buffer.fields.push_back(
                    {array.fields.empty() ? array.type : array.fields[field].type,
                     placement.fields[field].firstByte - placement.baseAddress,
                     placement.fields[field].strideBytes});
            program.memoryBytes = saturatedSum(buffer.offsetBytes, buffer.sizeBytes);
            program.buffers.push_back(std::move(buffer));
        }
    }
    program.memoryBytes += floorMod(-program.memoryBytes, alignmentBytes);
    return program;
}

} // namespace tilescope::inline codegen

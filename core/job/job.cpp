#include "core/job/job.h"

#include <algorithm>
#include <numeric>

namespace tilescope {

std::int64_t Buffer::elementCount() const
{
    return std::accumulate(extents.begin(), extents.end(), std::int64_t{1}, std::multiplies());
}

const Buffer* Program::find(int number) const
{
    const auto found = std::ranges::find(buffers, number, &Buffer::number);
    return found == buffers.end() ? nullptr : &*found;
}

std::int64_t Program::bytesWithCopies() const
{
    // Sizes may be absurd, and then only need to stay so.
    constexpr std::int64_t kMost = std::int64_t{1} << 60;
    std::int64_t bytes = std::min(memoryBytes, kMost);
    for (const Buffer& buffer : buffers)
        bytes += buffer.isWritten ? std::min(buffer.sizeBytes, kMost - bytes) : 0;
    return bytes;
}

std::string cudaVersionText(int version)
{
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

std::string compilerFlags(bool letsCompilerTry)
{
    // With -fwrapv, integers overflow as they do in the interpreter.
    return std::string(letsCompilerTry ? "-O3" : "-O2 -fno-tree-vectorize") +
           " -march=native -ffp-contract=fast -fno-math-errno -fwrapv -fopenmp";
}

} // namespace tilescope

#include "kernels/codegen/job.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline codegen {
namespace {

InputRanges rangesIn(const std::vector<InputRanges>& all, int number)
{
    return number < std::ssize(all) ? all[number] : InputRanges();
}

} // namespace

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
    // Sizes may be absurdly large, so the sum saturates rather than overflows.
    constexpr std::int64_t kMost = std::int64_t{1} << 60;
    std::int64_t bytes = std::min(memoryBytes, kMost);
    for (const Buffer& buffer : buffers)
        bytes += buffer.isWritten ? std::min(buffer.sizeBytes, kMost - bytes) : 0;
    return bytes;
}

InputSet inputSetOf(const Job& job, int round)
{
    const Inputs& stated = job.options.inputs;
    InputSet set;
    for (const Buffer& buffer : job.check.reference.buffers) {
        const InputRanges varied = rangesIn(job.check.variedRanges, buffer.number);
        set[buffer.number] = round == 0 || varied.empty()
                                 ? ArrayInputs{stated, rangesIn(job.inputRanges, buffer.number)}
                                 : ArrayInputs{{Inputs::Kind::Random, stated.seed + round}, varied};
    }
    return set;
}

InputSet setupInputsOf(const Job& job)
{
    InputSet set;
    for (const Buffer& buffer : job.setup->buffers)
        set[buffer.number] = {job.options.inputs, rangesIn(job.setupRanges, buffer.number)};
    return set;
}

std::string cudaVersionText(int version)
{
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

std::string compilerFlags(bool letsCompilerTry)
{
    // With -fwrapv, integers overflow as they do in the interpreter. GCC 12 can rewrite a loop's
    // addresses to start from a null pointer, and then drops the call of that function, unless
    // -fno-delete-null-pointer-checks is given.
    return std::string(letsCompilerTry ? "-O3" : "-O2 -fno-tree-vectorize") +
           " -march=native -ffp-contract=fast -fno-math-errno -fwrapv -fopenmp"
           " -fno-delete-null-pointer-checks";
}

} // namespace tilescope::inline codegen

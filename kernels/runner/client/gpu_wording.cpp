// The messages about a CUDA compiler, a driver or a GPU that cannot run a kernel.

#include "core/base/text.h"
#include "kernels/runner/client/wording.h"

namespace tilescope::inline runner::inline client {
namespace {

/// 75 reads "7.5".
std::string capabilityText(std::int64_t architecture)
{
    return std::to_string(architecture / 10) + "." + std::to_string(architecture % 10);
}

Message anotherGpu()
{
    return msg("Simulating needs no GPU. To use another computer's, give %1, or in the window "
               "choose **Run > Where kernels run**.",
               code("--via \"ssh HOST\""));
}

Message installCuda12(const CudaMismatch& mismatch)
{
    if (mismatch.compiler == "NVRTC")
        return msg("Install NVRTC 12, for example with %1.",
                   code("pip install nvidia-cuda-nvrtc-cu12"));
    return msg("Install version 12 of the CUDA toolkit, and name its folder in %1.",
               code("CUDA_HOME"));
}

} // namespace

Failure problemOf(const CudaMismatch& mismatch)
{
    constexpr int kCuda12 = 12000;
    constexpr int kOldestOfCuda12 = 50;
    const std::string compiler =
        mismatch.compiler + " " + cudaVersionText(mismatch.compilerVersion);
    const std::string capability = capabilityText(mismatch.architecture);
    const bool suitsCuda12 =
        mismatch.architecture >= kOldestOfCuda12 && mismatch.driverVersion >= kCuda12;
    switch (mismatch.kind) {
    case CudaMismatch::Kind::GpuTooOld:
        return missing(msg("%1 no longer supports %2, which has compute capability %3.", compiler,
                           mismatch.gpu, capability),
                       mismatch.architecture >= kOldestOfCuda12 ? installCuda12(mismatch)
                                                                : anotherGpu());
    case CudaMismatch::Kind::GpuTooNew:
        return missing(msg("%1 is too old for %2, which has compute capability %3.", compiler,
                           mismatch.gpu, capability),
                       msg("Install a newer CUDA toolkit."));
    case CudaMismatch::Kind::DriverTooOld:
        break;
    }
    return missing(msg("The NVIDIA driver is too old for %1: it supports only CUDA %2.", compiler,
                       cudaVersionText(mismatch.driverVersion)),
                   suitsCuda12 ? msg("%1 Or update the driver.", installCuda12(mismatch))
                               : msg("Update the driver."));
}

Failure missingNvrtc(const std::string& detail)
{
    return missing(
        detail.empty()
            ? msg("A kernel for the GPU needs NVRTC, which compiles CUDA, and it is not installed.")
            : msg("A kernel for the GPU needs NVRTC, and its installation is incomplete: %1",
                  code(detail)),
        msg("Install the CUDA toolkit, conda's %1 or pip's %2, or name a toolkit's folder in %3.",
            code("cuda-nvrtc"), code("nvidia-cuda-nvrtc-cu12"), code("CUDA_HOME")));
}

Failure gpuShortfall(const Fault& fault)
{
    if (fault.kind == Fault::Kind::NoInstruction)
        return refusal({},
                       msg("This kernel uses instructions that need a GPU of compute capability %1 "
                           "or higher, and %2 has %3.",
                           capabilityText(fault.value), fault.detail, capabilityText(fault.site)),
                       msg("The step %1 writes such instructions, so schedule without it. %2",
                           code("tensorize"), anotherGpu()));
    return refusal({},
                   msg("A block of this kernel needs %1 bytes of shared memory, and %2 allows %3.",
                       withCommas(fault.value), fault.detail, withCommas(fault.site)),
                   msg("Make the tiles in shared memory smaller, or keep fewer of them in a "
                       "pipeline."));
}

} // namespace tilescope::inline runner::inline client

#include "kernels/runner/server/job_device.h"

#include "kernels/runner/server/launches.h"
#include "kernels/runner/server/nvrtc.h"

#include <algorithm>

namespace tilescope::inline runner::inline server {
namespace {

/// The programs of the job that launch kernels which the user wrote.
std::vector<const Program*> launchingProgramsOf(const Job& job)
{
    std::vector programs{&job.program, &job.check.reference, job.setup ? &*job.setup : nullptr};
    std::erase_if(programs, [](const Program* program) { return !program || !program->launches; });
    return programs;
}

/// The kernel holds its arrays and a second copy of what it writes, and so does one other program
/// or library at a time.
std::int64_t deviceBytesFor(const Job& job)
{
    const bool usesLibrary = job.product && (job.check.prefersLibrary || job.options.timesLibrary);
    std::int64_t other = usesLibrary ? job.check.reference.bytesWithCopies() : 0;
    for (const Program* program : launchingProgramsOf(job))
        other = std::max(other, program == &job.program ? 0 : program->bytesWithCopies());
    return other + (job.device || job.program.launches ? job.program.bytesWithCopies() : 0);
}

/// A mistake in the CUDA should show on a laptop too.
Attempt<void> compileAllCuda(const Job& job, const CompileCache& compileCache)
{
    if (job.device)
        if (const auto binary =
                compileCuda(job.device->source, CudaTarget(), CudaOutput::Binary, compileCache);
            !binary)
            return faultOf(binary);
    for (const Program* program : launchingProgramsOf(job))
        for (const auto* code : {&program->launches, &program->checkedLaunches})
            if (*code)
                if (const auto binaries = compileModules(**code, CudaTarget(), compileCache);
                    !binaries)
                    return faultOf(binaries);
    return {};
}

} // namespace

Attempt<std::shared_ptr<Device>> deviceFor(const Job& job, const CompileCache& compileCache)
{
    if (!job.device && launchingProgramsOf(job).empty())
        return nullptr;
    const Attempt<std::shared_ptr<Device>> gpu = Device::open();
    const Attempt<void> ready =
        gpu ? (*gpu)->checkFreeMemory(deviceBytesFor(job)) : compileAllCuda(job, compileCache);
    return ready ? gpu : faultOf(ready);
}

} // namespace tilescope::inline runner::inline server

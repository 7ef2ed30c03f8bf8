#include "kernels/codegen/emit.h"

#include "core/ir/rewriting.h"
#include "kernels/codegen/cpu_code.h"
#include "kernels/codegen/gpu_code.h"
#include "kernels/codegen/helpers.h"
#include "kernels/codegen/launch_code.h"
#include "kernels/codegen/product.h"
#include "kernels/codegen/product_candidates.h"
#include "kernels/codegen/timed_work.h"

#include <algorithm>

namespace tilescope::inline codegen {
namespace {

/// Inputs are at most 7, so a float holds every sum of this many products exactly.
constexpr std::int64_t kMostExactProducts = (1 << 24) / 50;

Failure launchIsNoC()
{
    return badInput({}, msg("A kernel written in CUDA cannot be printed as C."),
                    msg("Print it as CUDA."));
}

std::vector<InputRanges> inputRangesOf(const Nest& nest)
{
    std::vector<InputRanges> ranges;
    if (!std::ranges::all_of(nest.arrays, std::ranges::empty, &Array::inputRanges))
        for (const Array& array : nest.arrays)
            ranges.push_back(array.inputRanges);
    return ranges;
}

/// Gives both programs the same fractional inputs. A byte holds a fraction in steps of 1/127, so an
/// `int` that sums products of two bytes holds its sum in steps of 1/127 squared. Values from
/// set-up code are kept, unless a step has turned them into integers.
void fillWithFractions(Job& job)
{
    constexpr double kByteUnit = 127;
    for (Buffer& buffer : job.program.buffers) {
        const ScalarType type = buffer.fields.front().type;
        const Buffer* stated = job.check.reference.find(buffer.number);
        buffer.isSetUp &= isFloating(type) || (stated && stated->fields.front().type == type);
        buffer.fractionUnit = isFloating(type) || buffer.isSetUp ? 1
                              : sizeBytes(type) == 1             ? kByteUnit
                                                                 : kByteUnit * kByteUnit;
    }
    for (Buffer& buffer : job.check.reference.buffers) {
        const Buffer* changed = job.program.find(buffer.number);
        buffer.fractionUnit = 1;
        buffer.isSetUp &= !changed || changed->isSetUp;
    }
    job.check.twin.reset();
    job.check.bounds.reset();
}

Result<void> addKernel(Job& job, const Nest& scheduled, const Style& style)
{
    const auto isParallel = [](const Loop& loop) { return loop.mode == Loop::Mode::Parallel; };
    // The library gets as many threads as the kernel uses.
    if (isForGpu(scheduled) || !anyNode<Loop>(scheduled.body, isParallel))
        job.options.threads = 1;
    if (hasLaunch(scheduled.body))
        return launchCode(scheduled).map(
            [&](Program program) { job.program = std::move(program); });
    if (!isForGpu(scheduled)) {
        job.program = cpuCode(scheduled, style, "ts_kernel");
        return {};
    }
    return gpuCode(scheduled, false).map([&](GpuCode gpu) {
        job.program = std::move(gpu.host);
        job.device = std::move(gpu.device);
        addHelpers(job.device->source, {.dialect = Dialect::Cuda});
    });
}

Result<void> addReference(Job& job, const Nest& original, const Nest& scheduled, const Style& style,
                          std::int64_t mostStatements)
{
    if (!hasLaunch(original.body)) {
        job.check = checkFor(original, style, mostStatements);
        return {};
    }
    if (!isCompared(original, scheduled, job.options)) {
        job.check.reference = {"", job.program.memoryBytes, job.program.buffers};
        return {};
    }
    return launchCode(original).map(
        [&](Program program) { job.check.reference = std::move(program); });
}

Result<void> addSetup(Job& job, const Nest& original, const Style& style)
{
    const Result<const Nest*> setup = neededSetupOf(original);
    if (!setup || !*setup)
        return setup.map([](const Nest*) {});
    const Nest& nest = **setup;
    job.setupRanges = inputRangesOf(nest);
    if (hasLaunch(nest.body))
        return launchCode(nest).map([&](Program program) { job.setup = std::move(program); });
    job.setup = cpuCode(withoutMarks(nest), style, "ts_kernel");
    return {};
}

void addProduct(Job& job, const Nest& original, const Nest& scheduled, std::int64_t mostStatements)
{
    const std::vector<Buffer>& buffers = job.check.reference.buffers;
    job.product = recogniseProduct(original, job.check.reference);
    // The library would leave out a running sum that is a result too. Its results are exactly the
    // reference's only on the usual inputs.
    job.check.prefersLibrary = job.product && job.product->depth <= kMostExactProducts &&
                               std::ranges::count(buffers, true, &Buffer::isWritten) == 1 &&
                               !job.setup && timedWork(original).statements > mostStatements;
    if (!job.product && job.program.launches)
        job.productCandidates = productCandidates(scheduled, job.program);
}

} // namespace

Result<const Nest*> neededSetupOf(const Nest& nest)
{
    const auto array = std::ranges::find_if(nest.arrays, &Array::isSetUp);
    if (array == nest.arrays.end())
        return nullptr;
    if (!nest.setup.nest())
        return badInput(array->span, msg("No code sets up %1.", code(array->name)),
                        msg("Remove the mark %1.", code("set_up")));
    return nest.setup.nest();
}

Result<Job> makeJob(const Nest& original, const Nest& scheduled, const RunOptions& options,
                    int vectorBytes, std::int64_t mostReferenceStatements)
{
    const Style style{.vectorBytes = vectorBytes};
    Job job{.options = options, .inputRanges = inputRangesOf(original)};
    const Result<void> built =
        addKernel(job, scheduled, style)
            .and_then([&] {
                return addReference(job, original, scheduled, style, mostReferenceStatements);
            })
            .and_then([&] { return addSetup(job, original, style); });
    if (!built)
        return failureOf(built);

    if (options.referenceKind == ReferenceKind::Unscheduled &&
        !std::ranges::equal(original.arrays,
                            std::span(scheduled.arrays).first(original.arrays.size()), {},
                            &Array::type, &Array::type)) {
        fillWithFractions(job);
    } else {
        addProduct(job, original, scheduled, mostReferenceStatements);
        addFurtherChecks(job.check, original, scheduled, options, style);
    }
    addHelpers(job.program.source, style);
    addHelpers(job.check.reference.source, style);
    for (std::optional<Program>* program : {&job.check.twin, &job.check.bounds, &job.setup})
        if (*program)
            addHelpers((*program)->source, style);
    for (Program& program : job.check.raceOrders)
        addHelpers(program.source, style);
    return job;
}

Result<Program> programCode(const Nest& nest, const Style& style, const std::string& name)
{
    if (!hasLaunch(nest.body))
        return cpuCode(nest, style, name);
    return style.dialect == Dialect::C ? launchIsNoC() : standaloneLaunchCode(nest, name);
}

Result<Program> kernelCode(const Nest& nest, const Style& style)
{
    if (style.dialect == Dialect::C || hasLaunch(nest.body))
        return programCode(nest, style, "ts_kernel");
    if (!isForGpu(nest))
        return badInput(
            {}, msg("No loop is bound to a GPU's blocks, so there is no CUDA."),
            msg("Add steps such as %1 and %2.", code("bind io block.x"), code("bind ii thread.x")));
    return gpuCode(nest, style.isStandalone).map([&](GpuCode gpu) {
        gpu.host.source = gpu.device.source + (style.isStandalone ? gpu.host.source : "");
        return std::move(gpu.host);
    });
}

Result<std::string> kernelSource(const Nest& scheduled, Dialect dialect, int vectorBytes)
{
    if (dialect == Dialect::Cuda && hasLaunch(scheduled.body))
        return launchedSource(scheduled);
    const Style style{dialect, vectorBytes};
    return kernelCode(scheduled, style).map([&](Program program) {
        addHelpers(program.source, style);
        return std::move(program.source);
    });
}

} // namespace tilescope::inline codegen

#include "kernels/codegen/emit.h"

#include "core/analysis/work.h"
#include "core/base/resources.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "kernels/codegen/cpu_code.h"
#include "kernels/codegen/gpu_code.h"
#include "kernels/codegen/helpers.h"
#include "kernels/codegen/product.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tilescope::inline codegen {
namespace {

/// Inputs are at most 7, so a float holds every sum of this many products exactly.
constexpr std::int64_t kMostExactProducts = (1 << 24) / 50;

void addHelpers(std::string& source, const Style& style)
{
    source = helpersFor(source, style) + source;
    source.pop_back();
}

/// The kernel as a program's one piece of source.
Result<Program> kernelCode(const Nest& nest, const Style& style)
{
    if (style.dialect == Dialect::C)
        return cpuCode(nest, style, "ts_kernel");
    if (!isForGpu(nest))
        return badInput(
            {}, msg("No loop is bound to a GPU's blocks, so there is no CUDA."),
            msg("Add steps such as %1 and %2.", code("bind io block.x"), code("bind ii thread.x")));
    return gpuCode(nest, style.isStandalone).map([&](GpuCode gpu) {
        gpu.host.source = gpu.device.source + (style.isStandalone ? gpu.host.source : "");
        return std::move(gpu.host);
    });
}

/// A program's memory, as runtime/harness.c wants it described.
std::string tableOf(const Program& program, const std::string& name, const Nest& original)
{
    std::string text = fmt::format("static const struct ts_field {}_fields[] = {{\n", name);
    for (const Buffer& buffer : program.buffers) {
        const InputRanges ranges =
            buffer.holdsInputs ? original.arrays[buffer.number].inputRanges : InputRanges();
        for (std::size_t number = 0; number < buffer.fields.size(); ++number) {
            const Buffer::Field& field = buffer.fields[number];
            const InputRange range = ranges.empty() ? InputRange() : ranges[number % ranges.size()];
            text += fmt::format(
                "    {{\"{}\", {}, {}, {}, {}, {}, {}, {}, {:d}, {:d}, {}, {}, {{{}}}, {{{}}}}},\n",
                identifierFor(buffer.name), buffer.number, number, buffer.fields.size(),
                static_cast<int>(field.type), buffer.offsetBytes + field.firstByte, range.low,
                range.high, buffer.holdsInputs, buffer.isResult,
                buffer.sampledDimension.value_or(-1), buffer.extents.size(),
                fmt::join(buffer.extents, ", "), fmt::join(field.strideBytes, ", "));
        }
    }
    return text + fmt::format("    {{0}}}};\nstatic const struct ts_program {0}_program = "
                              "{{{0}_run, {1}, {0}_fields}};\n\n",
                              name, program.memoryBytes);
}

/// Gives both programs the same fractional inputs. A byte holds a fraction in steps of 1/127, so an
/// `int` that sums products of two bytes holds its sum in steps of 1/127 squared.
void fillWithFractions(Job& job)
{
    constexpr double kByteUnit = 127;
    for (Buffer& buffer : job.check.reference.buffers)
        buffer.fractionUnit = 1;
    for (Buffer& buffer : job.program.buffers) {
        const ScalarType type = buffer.fields.front().type;
        buffer.fractionUnit = isFloating(type)       ? 1
                              : sizeBytes(type) == 1 ? kByteUnit
                                                     : kByteUnit * kByteUnit;
    }
    job.check.twin.reset();
    job.check.bounds.reset();
}

} // namespace

Result<Job> makeJob(const Nest& original, const Nest& scheduled, const RunOptions& options,
                    int vectorBytes, std::int64_t mostReferenceStatements)
{
    const Style style{.vectorBytes = vectorBytes};
    Job job{.check = checkFor(original, style, mostReferenceStatements), .options = options};
    bool isParallel = false;
    if (isForGpu(scheduled)) {
        auto gpu = gpuCode(scheduled, false);
        if (!gpu)
            return failureOf(gpu);
        job.program = std::move(gpu->host);
        job.device = std::move(gpu->device);
        addHelpers(job.device->source, {.dialect = Dialect::Cuda});
    } else {
        job.program = cpuCode(scheduled, style, "ts_kernel");
        forEach<Loop>(scheduled.body,
                      [&](const Loop& loop) { isParallel |= loop.mode == Loop::Mode::Parallel; });
    }
    // The library gets as many threads as the kernel uses.
    if (!isParallel)
        job.options.threads = 1;
    addHelpers(job.program.source, style);
    addHelpers(job.check.reference.source, style);
    for (std::optional<Program>* program : {&job.check.twin, &job.check.bounds})
        if (*program)
            addHelpers((*program)->source, style);
    if (!std::ranges::all_of(original.arrays, std::ranges::empty, &Array::inputRanges))
        for (const Array& array : original.arrays)
            job.inputRanges.push_back(array.inputRanges);

    if (options.referenceKind == ReferenceKind::Unscheduled &&
        !std::ranges::equal(original.arrays,
                            std::span(scheduled.arrays).first(original.arrays.size()), {},
                            &Array::type, &Array::type)) {
        fillWithFractions(job);
        return job;
    }
    job.product = recogniseProduct(original, job.check.reference);
    // The library would leave out a running sum that is a result too.
    const auto writtenCount =
        std::ranges::count(job.check.reference.buffers, true, &Buffer::isWritten);
    job.check.prefersLibrary = job.product && job.product->depth <= kMostExactProducts &&
                               writtenCount == 1 &&
                               countWork(original).statements > mostReferenceStatements;
    addFurtherChecks(job.check, original, scheduled, options, style);
    for (Program& program : job.check.raceOrders)
        addHelpers(program.source, style);
    return job;
}

Result<std::string> kernelSource(const Nest& scheduled, Dialect dialect, int vectorBytes)
{
    const Style style{dialect, vectorBytes};
    return kernelCode(scheduled, style).map([&](Program program) {
        addHelpers(program.source, style);
        return std::move(program.source);
    });
}

Result<std::string> wholeProgram(const Nest& original, const Nest& scheduled, Dialect dialect,
                                 const RunOptions& options, int vectorBytes)
{
    const Style style{dialect, vectorBytes, true};
    const Result<Program> kernel = kernelCode(scheduled, style);
    if (!kernel)
        return failureOf(kernel);
    const Check check = checkFor(original, style, kMostReferenceStatements);
    std::size_t rank = 1;
    for (const Nest* nest : {&original, &scheduled})
        for (const Array& array : nest->arrays)
            rank = std::max(rank, array.extents.size());

    std::string code = "// The scheduled program.\n\n" + kernel->source +
                       "// The program as it was written.\n\n" + check.reference.source;
    if (check.bounds)
        code += "// The same, which also bounds each element's rounding error.\n\n" +
                check.bounds->source;
    code += fmt::format(
        "enum {{ TS_RANK = {}, TS_HAS_SCHEDULE = {:d}, TS_IS_FORCED = {:d} }};\n"
        "enum {{ TS_RANDOM, TS_SORTED, TS_RAMP }};\n"
        "static const int ts_inputs = {};\n"
        "static const unsigned long ts_seed = {}UL;\n"
        "static const long ts_sample_stride = {}, ts_sample_last = {};\n"
        "static const double ts_bound_factor = {}, ts_widest_tolerance = {}, ts_operations = "
        "{};\n\n",
        rank, isCompared(original, scheduled, options), hasForcedPart(scheduled),
        std::array{"TS_RANDOM", "TS_SORTED", "TS_RAMP"}.at(static_cast<int>(options.inputs.kind)),
        options.inputs.seed, check.sampling.stride, check.sampling.last, kBoundFactor,
        kWidestTolerance, countWork(original).operations);
    const bool hasHalves = std::ranges::any_of(scheduled.arrays, [](const Array& array) {
        return array.type == ScalarType::F16 ||
               std::ranges::count(array.fields, ScalarType::F16, &Field::type) > 0;
    });
    code += hasHalves ? "typedef half ts_half;\n\n" : "typedef short ts_half; // Unused.\n\n";

    const std::string command =
        dialect == Dialect::C ? "cc " + compilerFlags(options.letsCompilerTry) + " program.c -lm"
                              : "nvcc -O3 -arch=native program.cu";
    return fmt::format(
        "// Written by Tilescope. It checks and times itself, and exits 0 if it is right.\n"
        "//   {} && ./a.out\n\n"
        "#include <math.h>\n#include <stdbool.h>\n#include <stdio.h>\n#include "
        "<stdlib.h>\n#include <string.h>\n#include "
        "<time.h>\n\n"
        "{}{}{}\n{}{}{}int main(void)\n{{\n"
        "    return ts_check_and_time(&ts_kernel_program, &ts_reference_program, {});\n}}\n",
        command, helpersFor(code, style), code, resources().at("runtime/harness.c"),
        tableOf(*kernel, "ts_kernel", original), tableOf(check.reference, "ts_reference", original),
        check.bounds ? tableOf(*check.bounds, "ts_bounds", original) : "",
        check.bounds ? "&ts_bounds_program" : "NULL");
}

} // namespace tilescope::inline codegen

#include "kernels/runner/client/wording.h"

#include "core/base/text.h"
#include "core/ir/control_flow.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"

#include <fmt/format.h>
#include <system_error>

namespace tilescope::inline runner::inline client {
namespace {

Message culpritOf(const FaultContext& context)
{
    switch (context.stage) {
    case Status::Stage::Compiling:
        return msg("The compiler");
    case Status::Stage::Setup:
        return msg("The code that sets up the data");
    case Status::Stage::Reference:
        return context.referenceKind == ReferenceKind::Unscheduled ? msg("The unscheduled program")
                                                                   : msg("The reference");
    case Status::Stage::Library:
        return msg("The library");
    case Status::Stage::Probing:
        return msg("The probe");
    case Status::Stage::Kernel:
        break;
    }
    return msg("The kernel");
}

Failure outOfBounds(const Fault& fault, const FaultContext& context)
{
    const Expr* culprit = nullptr;
    if (context.nest != nullptr) {
        forEachExpr(context.nest->body, [&](const Expr& expr) {
            if (expr.kind == Expr::Kind::Reference && expr.reference + 1 == fault.site)
                culprit = &expr;
        });
    }
    const Message hint =
        msg("Make the array larger, or limit the subscript. Inputs are 1 to 7, unless another "
            "range is proved to keep every subscript in its array.");
    if (culprit == nullptr)
        return badInput({}, msg("A subscript became %1, which is outside its array.", fault.value),
                        hint);
    const Array& array = context.nest->arrays[culprit->array];
    return badInput(culprit->span,
                    msg("A subscript of %1 became %2, which is outside %3.",
                        code(Printer(*context.nest).text(*culprit)), fault.value,
                        code(declarationText(array, array.name))),
                    hint);
}

Failure stopped(const Fault& fault, const FaultContext& context)
{
    const auto reason = static_cast<StopReason>(fault.site);
    const auto isThere = [&](const Span& span) {
        return span.line * kStopColumns + span.column == fault.value;
    };
    const Block none;
    const Block& body = context.nest != nullptr ? context.nest->body : none;
    std::optional<Diagnostic> problem;
    forEach<Loop>(body, [&](const Loop& loop) {
        if (reason == StopReason::Endless && loop.form == Loop::Form::Open && isThere(loop.span))
            problem = endlessLoop(loop);
    });
    forEach<Jump>(body, [&](const Jump& jump) {
        if (!isThere(jump.span))
            return;
        if (reason == StopReason::Aborted && jump.kind == Jump::Kind::Abort)
            problem = abortedAt(jump);
        if (reason == StopReason::TooDeep && jump.kind == Jump::Kind::Recurse)
            problem = recursionTooDeep(jump, *findLoop(body, jump.loop));
        if (reason == StopReason::StackFull && jump.kind == Jump::Kind::Recurse)
            problem =
                badInput(jump.span,
                         msg("The recursion of %1 was stopped before it overflowed the stack, "
                             "which has %2 on a CPU and %3 for each thread of a GPU.",
                             code(findLoop(body, jump.loop)->name), bytesText(kCpuStackBytes),
                             bytesText(kGpuStackBytes)),
                         msg("Check that each call gets closer to a base case, or use smaller "
                             "local arrays."))
                    .value();
    });
    return problem ? Failure(*problem)
                   : badInput({}, msg("%1 stopped at line %2.", culpritOf(context),
                                      fault.value / kStopColumns));
}

Failure crash(const Fault& fault, const FaultContext& context)
{
    // The protocol has Linux's numbers, whatever system this end runs on.
    constexpr int kArithmeticSignal = 8;
    constexpr int kKillSignal = 9;
    if (fault.value == kArithmeticSignal)
        return refusal({}, msg("%1 divided an integer by zero.", culpritOf(context)),
                       msg("Test the divisor first, or divide floating-point numbers."));
    if (fault.value == kKillSignal)
        return refusal({}, msg("%1 was killed, perhaps for lack of memory.", culpritOf(context)),
                       msg("Try smaller sizes."));
    return refusal({}, msg("%1 crashed: %2.", culpritOf(context), fault.detail),
                   msg("If a step is forced, remove it. Otherwise try smaller buffers."));
}

Failure timeLimit(const FaultContext& context)
{
    return refusal(
        {},
        msg("%1 was stopped at the time limit of %2 s.", culpritOf(context),
            fmt::format("{:g}", context.timeLimitSeconds)),
        context.stage == Status::Stage::Compiling
            ? msg("Unroll less.")
            : msg("Try smaller sizes, or raise the limit with %1.", code("--time-limit")));
}

Failure noGpu(const Fault& fault, const FaultContext& context)
{
    const Message why =
        fault.detail.empty() ? msg("no NVIDIA driver is installed") : verbatim(fault.detail);
    return missing(context.nest != nullptr
                       ? msg("The CUDA compiles, but there is no GPU to run it on: %1.", why)
                       : msg("There is no GPU to measure: %1.", why),
                   msg("Simulating needs none. To use another computer's GPU, give %1, or in the "
                       "window choose **Run > Where kernels run**.",
                       code("--via \"ssh HOST\"")));
}

Failure failureFor(const Fault& fault, const FaultContext& context)
{
    using Kind = Fault::Kind;
    switch (fault.kind) {
    case Kind::NoCompiler:
        return missing(msg("Cannot start the C compiler %1.", code(fault.detail)),
                       msg("Install gcc, or name another compiler in %1.", code("CC")));
    case Kind::NoNvrtc:
        return missingNvrtc(fault.detail);
    case Kind::NoGpu:
        return noGpu(fault, context);
    case Kind::CompileError:
        return refusal({}, msg("The generated code does not compile: %1", code(fault.detail)),
                       msg("If the compiler names a limit, try smaller tiles."));
    case Kind::NoMemory:
        return missing(msg("There is not enough free memory for the run."),
                       msg("Try smaller sizes."));
    case Kind::Crash:
        return crash(fault, context);
    case Kind::TimeLimit:
        return timeLimit(context);
    case Kind::OutOfBounds:
        return outOfBounds(fault, context);
    case Kind::Stopped:
        return stopped(fault, context);
    case Kind::KernelRejected:
        return refusal(
            {}, msg("The CUDA compiler refuses the kernel: %1", code(fault.detail)),
            msg("It may be past a limit that the message names, or use C that is not valid C++."));
    case Kind::GpuError:
        return refusal(
            {}, msg("The GPU failed: %1.", fault.detail),
            fault.detail.find("misaligned") == std::string::npos
                ? msg("Try smaller blocks or tiles.")
                : msg("A %1 must start on a multiple of 16 bytes, and a %2 on a multiple "
                      "of 8.",
                      code("float4"), code("float2")));
    case Kind::NoPart:
        return missingPart(static_cast<Capabilities::Part::Kind>(fault.value));
    case Kind::ProbeFailed:
        return refusal({}, msg("The probe failed: %1.", fault.detail));
    case Kind::DeviceFull:
        return refusal({},
                       msg("The run needs %1 of device memory, and %2 has %3 free.",
                           bytesText(fault.value), fault.detail, bytesText(fault.site)),
                       msg("Try smaller sizes."));
    case Kind::CannotWrite:
        return missing(msg("Cannot write %1: %2.", code(fault.detail),
                           std::generic_category().message(static_cast<int>(fault.value))),
                       msg("Kernels are compiled there. Make room, or name another folder in %1.",
                           code("XDG_CACHE_HOME")));
    case Kind::Incompatible:
        return problemOf(fault.mismatch.value_or(CudaMismatch()));
    case Kind::NoInstruction:
    case Kind::SharedMemory:
        return gpuShortfall(fault);
    case Kind::Version:
    case Kind::System:
        break;
    }
    return missing(msg("The runner failed: %1.", fault.detail));
}

} // namespace

Diagnostic diagnosticOf(const Fault& fault, const FaultContext& context)
{
    return failureFor(fault, context).value();
}

Message howChecked(const Outcome& outcome, const Check& check)
{
    const Measurement& measurement = outcome.measurement;
    const auto findingOf = [&](const Message& reference) {
        return checkText(measurement, outcome.comparison, check.isForced, reference);
    };
    if (outcome.product && !check.reference.hasCode() &&
        measurement.verdict == Measurement::Verdict::Correct)
        return msg("The kernel computes a matrix product, with %1 results that each sum %2 "
                   "products. On test inputs, all of them agree with those of cuBLAS.",
                   withCommas(outcome.product->rows * outcome.product->columns),
                   withCommas(outcome.product->depth));
    if (outcome.comparison.usedLibrary && measurement.isCompared)
        return msg("%1 Running %2 would take minutes.",
                   findingOf(verbatim(measurement.ranOnGpu ? "cuBLAS" : "OpenBLAS")),
                   referenceName(measurement.referenceKind));
    const Sampling& sampling = check.sampling;
    Message finding = findingOf(check.reference.hasCode() ? referenceName(measurement.referenceKind)
                                                          : msg("the kernel"));
    if (sampling.stride == 1 || !measurement.isCompared)
        return finding;
    return msg("%1 They are a sample, one slice in %2, since all would take minutes.", finding,
               sampling.stride);
}

} // namespace tilescope::inline runner::inline client

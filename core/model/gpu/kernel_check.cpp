#include "core/model/gpu/kernel_check.h"

#include "core/analysis/work.h"
#include "core/base/text.h"
#include "core/model/gpu/playback/playback.h"
#include "core/schedule/dependence/kernel_proof.h"

#include <array>

namespace tilescope::inline model::inline gpu {
namespace {

using Coverage = KernelCheck::Coverage;

struct CheckBudget {
    std::int64_t steps = 0;
    double proofSeconds = 0;
};

constexpr CheckBudget kQuickCheck{kQuickSteps, 1};
constexpr CheckBudget kThoroughCheck{kThoroughSteps, 10};
/// Up to this many statements, emulating is quicker than proving.
constexpr std::int64_t kMostStatementsWithoutProof = 500'000;

Message summaryOf(Coverage coverage, std::int64_t blocks)
{
    if (coverage == Coverage::Proved)
        return msg("It is proved for all threads and all data that no kernel races, misses a "
                   "barrier, leaves an array or reads unwritten shared memory.");
    if (coverage == Coverage::Whole)
        return msg("Every thread was emulated on these inputs. None races, misses a barrier, "
                   "leaves an array or reads unwritten shared memory.");
    return msg("No fault was found, but the run is too large to check in full (blocks checked: "
               "%1). Check it at a smaller size too.",
               withCommas(blocks));
}

Result<KernelCheck> checkOf(const EmulatedRun& run, Coverage coverage, const ModelInput& input,
                            const Progress& progress)
{
    KernelCheck check{.coverage = coverage, .fault = run.fault, .notes = run.notes};
    if (!run.fault) {
        check.summary = summaryOf(coverage, run.blocks);
        return check;
    }
    check.coverage = Coverage::Partial;
    if (const Gpu* gpu = input.machine.as<Gpu>()) {
        const Result<WarpModel> model =
            WarpModel::make(*input.nest, *gpu, input.inputs, kPlaybackSteps, progress);
        if (!model && model.error().kind == Diagnostic::Kind::Cancelled)
            return cancelled();
        if (const auto slot = model ? slotOf(model->program(), run.place) : std::nullopt)
            check.position = slot->position();
    }
    return check;
}

Result<KernelCheck> checkWithin(const CheckBudget& budget, const ModelInput& input,
                                const Progress& progress)
{
    const Nest& nest = *input.nest;
    EmulatorOptions options{.inputs = input.inputs,
                            .checks = EmulatorOptions::Checks::All,
                            .mostSteps = budget.steps,
                            .looksAhead = true};
    if (countWork(nest).statements > kMostStatementsWithoutProof) {
        const Result<KernelProof> proof = proveKernels(nest, budget.proofSeconds, progress);
        if (!proof)
            return failureOf(proof);
        KernelCheck proved{.coverage = Coverage::Proved, .summary = summaryOf(Coverage::Proved, 0)};
        if (!proof->suspects.empty()) {
            // Only the emulator describes faults, so it runs the blocks that the proof points to.
            options.onlyBlocks = proof->suspects;
            const Result<EmulatedRun> run = runEmulator(nest, options, nullptr, progress);
            options.onlyBlocks.reset();
            if (run && run->fault)
                return checkOf(*run, Coverage::Partial, input, progress);
            if (run)
                proved.notes = run->notes;
        }
        if (proof->isSound)
            return proved;
    }
    return runEmulator(nest, options, nullptr, progress).and_then([&](const EmulatedRun& run) {
        return checkOf(run,
                       run.end == EmulatedRun::End::Finished ? Coverage::Whole : Coverage::Partial,
                       input, progress);
    });
}

} // namespace

std::string_view keyOf(Coverage coverage)
{
    constexpr std::array kKeys{"none", "proved", "whole", "partial"};
    return kKeys.at(static_cast<std::size_t>(coverage));
}

Result<KernelCheck> checkKernels(const ModelInput& input, Effort effort, const Progress& progress)
{
    if (!hasLaunch(input.nest->body))
        return KernelCheck{};
    // A fault names lines, so the key keeps the nest's spans.
    const auto keyFor = [&](bool isThorough) {
        return std::tuple(isThorough, input.inputs, input.machine.hardware, *input.nest);
    };
    const auto checked = [&](bool isThorough) {
        return input.results->get<KernelCheck>(
            keyFor(isThorough), progress, [&](const Progress& own) {
                return checkWithin(isThorough ? kThoroughCheck : kQuickCheck, input, own);
            });
    };
    if (effort == Effort::BestKnown)
        if (std::optional<KernelCheck> thorough = input.results->find<KernelCheck>(keyFor(true)))
            return std::move(*thorough);
    Result<KernelCheck> quick = checked(false);
    const bool isFinal = !quick || quick->fault || quick->coverage != Coverage::Partial;
    return isFinal || effort != Effort::Exact ? std::move(quick) : checked(true);
}

Result<void> refuseFaultyKernel(const ModelInput& input, const Progress& progress)
{
    return checkKernels(input, Effort::Exact, progress).and_then([](const KernelCheck& check) {
        return check.fault ? Result<void>(Failure(check.fault->problem)) : Result<void>();
    });
}

} // namespace tilescope::inline model::inline gpu

#include "core/experiment/reference/emulated_run.h"

#include "core/analysis/input_ranges.h"
#include "core/analysis/variants.h"
#include "core/analysis/work.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/experiment/reference/emulated_results.h"
#include "core/ir/interpreter.h"

#include <fmt/format.h>

namespace tilescope::inline experiment::inline reference {
namespace {

/// Programs of up to this many statements also run on varied inputs.
constexpr std::int64_t kMostVariedStatements = 5'000'000;
constexpr std::int64_t kStatementsForEachElement = 10;

Result<void> checkEmulationLimits(const Nest& nest, const EmulationLimits& limits)
{
    const Message hint = msg("Use smaller sizes, or run it for real.");
    if (const Work work = countWork(nest); work.isKnown && work.statements > limits.statements)
        return badInput({},
                        msg("This run has %1 statements, and the limit for emulating is %2.",
                            withCommas(work.statements), withCommas(limits.statements)),
                        hint);
    std::int64_t elements = 0;
    for (const Array& array : nest.arrays)
        elements = saturatedSum(elements, array.isLocal ? 0 : array.elementCount());
    if (const std::int64_t most = limits.statements / kStatementsForEachElement; elements > most)
        return badInput({},
                        msg("The arrays have %1 elements, and the limit for emulating is %2.",
                            withCommas(elements), withCommas(most)),
                        hint);
    return {};
}

/// Without a reference, the results are compared with themselves, which shows if they are finite.
Result<Measurement> emulateOnce(const Nest& actual, const Nest* expected, const Inputs& inputs,
                                CheckSummary& summary, const Progress& progress)
{
    const Result<EmulatedResults> got =
        EmulatedResults::of(actual, inputs, progress.part(0, expected ? 0.4 : 1));
    if (!got)
        return failureOf(got);
    std::optional<Result<EmulatedResults>> wanted;
    if (expected != nullptr &&
        !wanted.emplace(EmulatedResults::of(*expected, inputs, progress.part(0.4, 0.8))))
        return failureOf(*wanted);
    return got->compareWith(wanted ? **wanted : *got, summary, progress.part(0.8, 1))
        .map([&](std::vector<Mismatch> mismatches) {
            return Measurement{.verdict = verdictFrom(summary, mismatches),
                               .mismatches = std::move(mismatches),
                               .checksums = got->checksums()};
        });
}

/// Gives both nests inputs with many distinct values. False if that is not possible.
bool varyInputs(Nest& actual, Nest& expected, const Inputs& stated)
{
    const std::vector<InputRanges> ranges = variedInputRanges(expected, actual, stated);
    const std::vector<bool> isInput = inputArrays(expected);
    bool isVaried = false;
    for (std::size_t id = 0; id < ranges.size(); ++id) {
        if (!ranges[id].empty())
            isVaried = true;
        // An array that must keep its stated values can do so only beside random ones.
        else if (isInput[id] && stated.kind != Inputs::Kind::Random)
            return false;
    }
    for (std::size_t id = 0; id < ranges.size(); ++id)
        if (!ranges[id].empty())
            actual.arrays[id].inputRanges = expected.arrays[id].inputRanges = ranges[id];
    return isVaried;
}

/// Looks for an error that the stated inputs hide. It changes no checksum.
void tryVariedInputs(Nest actual, Nest expected, const Inputs& stated, Measurement& run,
                     CheckSummary& summary, const Progress& progress)
{
    if (!varyInputs(actual, expected, stated))
        return;
    CheckSummary own;
    Result<Measurement> varied =
        emulateOnce(actual, &expected, {Inputs::Kind::Random, stated.seed}, own, progress);
    summary.usedVariedInputs = varied.has_value();
    if (varied && !varied->mismatches.empty()) {
        run.verdict = Measurement::Verdict::Wrong;
        run.mismatches = std::move(varied->mismatches);
    }
}

Result<Measurement> emulateAndCheck(const Study& study, const Reference& expected,
                                    const Progress& progress)
{
    if (const Result<void> sound = checkRunnable(study, expected, progress.part(0, 0)); !sound)
        return failureOf(sound);
    const Nest& nest = study.nest();
    const Inputs& inputs = study.experiment.inputs;
    const bool isForced = hasForcedPart(nest);
    const bool isCompared =
        expected.kind != ReferenceKind::Unscheduled || isForced || nest != *expected.nest;
    const bool triesMore = isCompared && countWork(nest).statements <= kMostVariedStatements;
    CheckSummary summary;
    Result<Measurement> run = emulateOnce(nest, isCompared ? expected.nest.get() : nullptr, inputs,
                                          summary, progress.part(0, triesMore ? 0.5 : 1));
    if (!run)
        return run;
    if (triesMore && run->mismatches.empty())
        tryVariedInputs(nest, *expected.nest, inputs, *run, summary, progress.part(0.5, 1));
    if (!progress.proceed(1))
        return cancelled();
    if (isForced && run->verdict == Measurement::Verdict::Correct)
        run->verdict = Measurement::Verdict::Unverified;
    run->isCompared = isCompared;
    run->isEmulated = true;
    run->referenceKind = expected.kind;
    run->howChecked = checkText(*run, summary, isForced, referenceName(expected.kind));
    return run;
}

} // namespace

Result<Measurement> emulatedRun(const Study& study, const Reference& expected,
                                const EmulationLimits& limits, const Progress& progress)
{
    for (const Nest* nest : {&study.nest(), expected.nest.get()})
        if (const Result<void> fits = checkEmulationLimits(*nest, limits); !fits)
            return failureOf(fits);
    const Stopwatch clock;
    bool isLate = false;
    const Progress timed([&](double share) {
        isLate = isLate || clock.seconds() > limits.seconds;
        return !isLate && progress.proceed(share);
    });
    Result<Measurement> run = study.results->get<Measurement>(
        std::tuple(expected.kind, study.experiment.inputs, study.nest(), *expected.nest), timed,
        [&](const Progress& own) { return emulateAndCheck(study, expected, own); });
    if (!run && isLate)
        return refusal({},
                       msg("Emulating was stopped at the time limit of %1 s.",
                           fmt::format("{:g}", limits.seconds)),
                       msg("Use smaller sizes, or run it for real."));
    return run;
}

} // namespace tilescope::inline experiment::inline reference

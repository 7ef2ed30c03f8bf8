#include "core/experiment/reference/reference.h"

#include "core/experiment/reference/matching.h"
#include "core/experiment/wording.h"
#include "core/machine/presets.h"
#include "core/model/gpu/kernel_check.h"
#include "core/parse/parser.h"
#include "core/schedule/dependence/bounds.h"

namespace tilescope::inline experiment::inline reference {
namespace {

Result<Reference> readReference(const Study& study, std::string_view text,
                                const Parameters& parameters, ReferenceKind kind)
{
    Result<Nest> nest = parseProgram(text, parameters).and_then([](ParsedProgram parsed) {
        return checkBounds(std::move(parsed.nest));
    });
    if (!nest) {
        nest.error().span.text = Span::Text::Reference;
        return failureOf(nest);
    }
    return matchedTo(*study.original, std::move(*nest)).map([&](Nest matched) {
        return Reference{std::make_shared<const Nest>(std::move(matched)), kind};
    });
}

/// The study's parameters, with the pinned version's own values for those that the study lacks and
/// for those in `kept`.
Parameters parametersFor(const Study& study, const Study& pinned,
                         const std::vector<std::string>& kept)
{
    Parameters parameters = pinned.experiment.parametersAt(study.scale);
    for (const Parameter& own : pinned.parameters)
        if (!valueOf(parameters, own.name))
            parameters.push_back(own);
    for (const auto& [name, value] : study.parameters)
        if (std::ranges::count(kept, name) == 0)
            setValue(parameters, name, value);
    return parameters;
}

} // namespace

bool hasReference(const Experiment& experiment)
{
    return experiment.reference.find_first_not_of(" \t\n") != std::string::npos;
}

void setReference(Experiment& experiment, const Experiment& other)
{
    experiment.reference = other.program;
    const auto isNew = [&, known = experiment.parametersAt(Scale::Real)](const Parameter& own) {
        return mentions(other.program, own.name) && !valueOf(known, own.name) &&
               !mentions(experiment.program, own.name);
    };
    std::ranges::copy_if(other.parameters, std::back_inserter(experiment.parameters), isNew);
    std::ranges::copy_if(other.realParameters, std::back_inserter(experiment.realParameters),
                         isNew);
}

Result<Reference> pinnedReference(const Study& study, const Study& pinned)
{
    const std::string& text = pinned.experiment.program;
    const auto readWith = [&](const Parameters& parameters) -> Result<Reference> {
        const auto isSame = [&](const Parameter& own) {
            return valueOf(parameters, own.name) == own.value;
        };
        if (text == study.experiment.program && std::ranges::all_of(study.parameters, isSame))
            return Reference{study.original};
        return readReference(study, text, parameters, ReferenceKind::Pinned);
    };
    Result<Reference> found = readWith(parametersFor(study, pinned, pinned.tileParameters));
    // Its tile sizes may not suit the study's problem size.
    return found || pinned.tileParameters.empty() ? found
                                                  : readWith(parametersFor(study, pinned, {}));
}

Result<Reference> referenceOf(const Study& study, const Study* pinned)
{
    if (hasReference(study.experiment))
        return readReference(study, study.experiment.reference, study.parameters,
                             ReferenceKind::Stated);
    const Reference unscheduled{study.original};
    return pinned != nullptr && !pinned->trace
               ? pinnedReference(study, *pinned).value_or(unscheduled)
               : unscheduled;
}

Result<void> checkRunnable(const Study& study, const Reference& expected, const Progress& progress)
{
    if (study.trace)
        return needsProgram();
    ModelInput other = study.input(expected.nest);
    if (other.machine.as<Gpu>() == nullptr)
        other.machine = presetMachine("h100").value();
    return refuseFaultyKernel(study.input(), progress).and_then([&] {
        return expected.kind == ReferenceKind::Unscheduled ? Result<void>()
                                                           : refuseFaultyKernel(other, progress);
    });
}

Result<Measurement> measureStudy(MeasureNests measure, const Study& study, RunOptions options,
                                 const Progress& progress, const Study* pinned)
{
    if (study.trace)
        return needsProgram();
    const Result<Reference> expected = referenceOf(study, pinned);
    if (!expected)
        return failureOf(expected);
    if (const Result<void> sound = checkRunnable(study, *expected, progress.part(0, 0)); !sound) {
        // An edit may be the fix for a fault of the pinned version.
        const bool isOfPinned = expected->kind == ReferenceKind::Pinned &&
                                sound.error().span.text == Span::Text::Reference;
        return isOfPinned ? measureStudy(measure, study, options, progress) : failureOf(sound);
    }
    options.inputs = study.experiment.inputs;
    options.referenceKind = expected->kind;
    Result<Measurement> run = measure(*expected->nest, study.nest(), options, progress);
    for (const Array& array :
         std::span(expected->nest->arrays).first(study.original->arrays.size()))
        if (run && !array.isResult && !array.isLocal)
            run->notCompared.push_back(array.name);
    return run;
}

} // namespace tilescope::inline experiment::inline reference

#include "core/experiment/wording.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <set>

namespace tilescope::inline experiment {

bool mentions(std::string_view text, std::string_view name)
{
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        const std::size_t length = std::ranges::find_if_not(rest, isNamePart) - rest.begin();
        if (rest.substr(0, length) == name)
            return true;
        const bool isComment =
            rest.starts_with("//") || (rest.starts_with('#') && !rest.starts_with("#define"));
        at += isComment ? std::min(rest.find('\n'), rest.size()) : std::max<std::size_t>(length, 1);
    }
    return false;
}

bool setsProblemSize(const Study& study, const std::string& parameter)
{
    return mentions(study.experiment.program, parameter) &&
           std::ranges::count(study.tileParameters, parameter) == 0;
}

Parameters sizeParameters(const Study& study)
{
    Parameters found = study.parameters;
    std::erase_if(
        found, [&](const Parameter& parameter) { return !setsProblemSize(study, parameter.name); });
    return found;
}

Parameters tuningParameters(const Study& study)
{
    const std::string steps = joined(appliedSteps(study), "\n");
    Parameters found = study.parameters;
    std::erase_if(found, [&](const Parameter& parameter) {
        return setsProblemSize(study, parameter.name) ||
               !(mentions(steps, parameter.name) ||
                 mentions(study.experiment.program, parameter.name));
    });
    return found;
}

Parameters usedParameters(const Study& study)
{
    Parameters used = sizeParameters(study);
    std::ranges::copy(tuningParameters(study), std::back_inserter(used));
    return used;
}

Message tuningLabel(const Study& study, const std::string& parameter)
{
    std::set<std::string> keywords;
    for (const std::string& step : appliedSteps(study))
        if (mentions(step, parameter))
            keywords.insert(keywordOf(step));
    if (keywords.contains("tile") || keywords.contains("split") ||
        std::ranges::count(study.tileParameters, parameter) > 0)
        return msg("tile size %1", parameter);
    const std::map<std::string, Message> labels{
        {"pad", msg("padding %1", parameter)},
        {"unroll", msg("unroll factor %1", parameter)},
        {"unroll_and_jam", msg("unroll factor %1", parameter)},
        {"skew", msg("skew factor %1", parameter)},
        {"prefetch", msg("prefetch distance %1", parameter)},
        {"pipeline", msg("pipeline depth %1", parameter)},
        {"panel", msg("panel width %1", parameter)}};
    const auto found = keywords.size() == 1 ? labels.find(*keywords.begin()) : labels.end();
    return found == labels.end() ? verbatim(parameter) : found->second;
}

std::string parametersText(const Parameters& parameters)
{
    const auto textOf = [](const Parameter& own) {
        return fmt::format("{} = {}", own.name, own.value);
    };
    return joined(namesOf(parameters, textOf), ", ");
}

Message atSize(const Message& what, const Study& study)
{
    constexpr std::size_t kMostShown = 3;
    Parameters sizes = sizeParameters(study);
    const bool isCut = sizes.size() > kMostShown;
    sizes.resize(std::min(sizes.size(), kMostShown));
    return sizes.empty() ? what : msg("%1, %2", what, parametersText(sizes) + (isCut ? ", …" : ""));
}

std::vector<std::string> appliedSteps(const Study& study)
{
    std::vector<std::string> steps;
    for (const StepOutcome& step : study.scheduled.steps) {
        if (!step.isSkipped())
            steps.push_back(step.text);
    }
    return steps;
}

std::string keywordOf(const std::string& step)
{
    return lowerCase(step.substr(0, step.find_first_of(" ,\t")));
}

double shareOf(double part, double whole)
{
    return whole == 0 ? 0 : part / whole;
}

Message libraryLabel(const Measurement::Library& library, int usualThreads)
{
    if (library.kernels.empty())
        return verbatim(library.name);
    if (library.threads == usualThreads)
        return msg("%1 (%2)", library.name, library.kernels);
    return library.threads == 1
               ? msg("%1 (%2, one thread)", library.name, library.kernels)
               : msg("%1 (%2, %3 threads)", library.name, library.kernels, library.threads);
}

std::string timesText(double ratio)
{
    return roundedText(ratio) + "×";
}

std::string percentText(double share)
{
    const bool isNearlyAll = share >= 0.995 && share < 1 - 1e-12;
    return (isNearlyAll ? fmt::format("{:.1f}", std::floor(1000 * share) / 10)
                        : roundedText(100 * share)) +
           "%";
}

} // namespace tilescope::inline experiment

#include "core/experiment/comparison.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/ir/walk.h"
#include "core/machine/description.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline experiment {
namespace {

/// The study's steps that `other` lacks or, if there are none, how its schedule differs.
Message ownSteps(const Study& study, const Study& other)
{
    std::vector<std::string> steps = appliedSteps(study);
    std::vector<std::string> others = appliedSteps(other);
    if (steps == others)
        return {};
    if (steps.empty())
        return msg("no schedule");
    std::vector<std::string> own = steps;
    std::erase_if(own, [&](const auto& step) { return std::ranges::count(others, step) > 0; });
    if (!own.empty())
        return verbatim(joined(own, "; "));
    std::erase_if(others, [&](const auto& step) { return std::ranges::count(steps, step) > 0; });
    return others.empty() ? verbatim(joined(steps, "; ")) : msg("without %1", joined(others, "; "));
}

Message whatSetsApart(const Study& study, const Study& other)
{
    Message name;
    const auto add = [&name](const Message& part) {
        if (!part.empty())
            name = name.empty() ? part : msg("%1  ·  %2", name, part);
    };
    if (study.experiment.program != other.experiment.program ||
        study.experiment.trace != other.experiment.trace)
        add(study.experiment.title == other.experiment.title ? msg("its own program")
                                                             : verbatim(study.experiment.title));
    if (study.machine != other.machine)
        add(msg("on %1", machineNameOf(study.machine)));
    Parameters own = study.parameters;
    std::erase_if(own, [&](const Parameter& parameter) {
        return valueOf(other.parameters, parameter.name).value_or(parameter.value) ==
               parameter.value;
    });
    if (!own.empty())
        add(verbatim(parametersText(own)));
    add(ownSteps(study, other));
    return name;
}

void setClock(Comparison& comparison, const Metrics& pinned, const Metrics& edited)
{
    std::optional<Total> clock;
    for (const Metric& score : edited) {
        const Metric* twin = findMetric(pinned, score.name);
        if (twin && twin->value > 0 && score.value > 0 && (score.isTime() || !clock))
            clock = {score, *twin};
    }
    if (!clock)
        return;
    comparison.clock = std::ranges::max(*clock->before, clock->now, {}, &Metric::value);
    comparison.lanes[0].finish = clock->before->value / comparison.clock->value;
    comparison.lanes[1].finish = clock->now.value / comparison.clock->value;
}

void addVerdict(Comparison& comparison)
{
    const LiveVerdict& verdict = *comparison.verdict;
    if (verdict.isWrong())
        comparison.headline = verdict.firstWrong.empty()
                                  ? verdict.headline
                                  : msg("The edit computes other results. %1", verdict.firstWrong);
    else if (verdict.state != LiveVerdict::State::Agrees &&
             verdict.state != LiveVerdict::State::None)
        comparison.subtitle = msg("%1  ·  results not compared", comparison.subtitle);
}

} // namespace

double Comparison::Lane::shareAt(double clock) const
{
    return std::clamp(clock / finish, 0.0, 1.0);
}

Message Comparison::readingAt(double time) const
{
    if (!clock)
        return msg("%1 of each run", percentText(std::round(time * 100) / 100));
    Metric elapsed{.value = clock->value * time};
    if (clock->value == std::floor(clock->value))
        elapsed.value = std::floor(elapsed.value);
    return msg("%1: %2 of %3", clock->label, scoreText(elapsed), scoreText(*clock));
}

Comparison comparisonBetween(const Study& pinned, const Study& edited, const Progress& progress)
{
    Comparison comparison{
        .lanes = {{{whatSetsApart(pinned, edited)}, {whatSetsApart(edited, pinned)}}}};
    comparison.verdict =
        std::make_shared<const LiveVerdict>(liveVerdictOf(edited, &pinned, progress));
    const Result<Metrics> before = predictedScores(pinned, Effort::Estimate, progress);
    const Result<Metrics> now = predictedScores(edited, Effort::Estimate, progress);
    if (!before || !now) {
        comparison.problem = now ? before.error() : now.error();
        comparison.headline = comparison.problem->message;
        comparison.subtitle = comparison.problem->hint;
        return comparison;
    }
    setClock(comparison, *before, *now);
    comparison.totals = totalsOf(*before, *now);
    comparison.subtitle = describeSources(comparison.totals, edited);
    comparison.headline = describeChange(comparison.totals);
    if (comparison.headline.empty())
        comparison.headline = msg("These machines have no total in common, so both keep one pace.");
    if (comparison.lanes[0].name.empty() && comparison.lanes[1].name.empty())
        comparison.headline = hasLaunch(edited.nest().body)
                                  ? msg("Pinned. Now change the kernel, a size or the machine.")
                                  : msg("Pinned. Now change the schedule, a size or the machine.");
    addVerdict(comparison);
    return comparison;
}

} // namespace tilescope::inline experiment

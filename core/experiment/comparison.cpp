#include "core/experiment/comparison.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline experiment {
namespace {

/// Its steps that the other lacks or, if there are none, how its schedule differs.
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
    if (study.experiment.program != other.experiment.program)
        add(study.experiment.title == other.experiment.title ? msg("its own program")
                                                             : verbatim(study.experiment.title));
    if (study.machine != other.machine)
        add(study.machine.name.empty() ? msg("on your machine") : msg("on %1", study.machine.name));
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

void setClock(Contest& contest, const Metrics& pinned, const Metrics& edited)
{
    std::optional<Total> clock;
    for (const Metric& score : edited) {
        const Metric* twin = findMetric(pinned, score.name);
        if (twin && twin->value > 0 && score.value > 0 && (score.isTime() || !clock))
            clock = {score, *twin};
    }
    if (!clock)
        return;
    contest.clock = std::ranges::max(*clock->before, clock->now, {}, &Metric::value);
    contest.lanes[0].finish = clock->before->value / contest.clock->value;
    contest.lanes[1].finish = clock->now.value / contest.clock->value;
}

} // namespace

double Contest::Lane::shareAt(double clock) const
{
    return std::clamp(clock / finish, 0.0, 1.0);
}

Message Contest::readingAt(double time) const
{
    if (!clock)
        return msg("%1 of each run", percentText(std::round(time * 100) / 100));
    Metric elapsed{.value = clock->value * time};
    if (clock->value == std::floor(clock->value))
        elapsed.value = std::floor(elapsed.value);
    return msg("%1: %2 of %3", clock->label, scoreText(elapsed), scoreText(*clock));
}

Contest contestBetween(const Study& pinned, const Study& edited, const Progress& progress)
{
    Contest contest{.lanes = {{{whatSetsApart(pinned, edited)}, {whatSetsApart(edited, pinned)}}}};
    const Result<Metrics> before = predictedScores(pinned, Effort::Estimate, progress);
    const Result<Metrics> now = predictedScores(edited, Effort::Estimate, progress);
    if (!before || !now) {
        contest.problem = now ? before.error() : now.error();
        contest.headline = contest.problem->message;
        contest.subtitle = contest.problem->hint;
        return contest;
    }
    setClock(contest, *before, *now);
    contest.totals = totalsOf(*before, *now);
    contest.subtitle = describeSources(contest.totals, edited);
    contest.headline = describeChange(contest.totals);
    if (contest.headline.empty())
        contest.headline = msg("These machines have no total in common, so both keep one pace.");
    if (contest.lanes[0].name.empty() && contest.lanes[1].name.empty())
        contest.headline = msg("Pinned. Now change the schedule, a size or the machine.");
    return contest;
}

} // namespace tilescope::inline experiment

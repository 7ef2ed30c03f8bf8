#include "core/search/sweep.h"

#include "core/base/text.h"
#include "core/experiment/reference/live_verdict.h"
#include "core/experiment/wording.h"
#include "core/machine/machine_edit.h"
#include "core/model/gpu/kernel_check.h"
#include "core/model/measured/checking.h"

#include <algorithm>
#include <array>

namespace tilescope::inline search {
namespace {

Parameters valuesAt(const std::vector<SweepAxis>& axes, std::size_t number)
{
    Parameters values(axes.size());
    for (std::size_t at = axes.size(); at-- > 0; number /= axes[at].values.size())
        values[at] = {axes[at].parameter, axes[at].values[number % axes[at].values.size()]};
    return values;
}

/// The experiment with a point's values, but for those of the parameters in `kept`.
Experiment withPointValues(Experiment experiment, Scale scale, const Parameters& values,
                           const std::vector<std::string>& kept = {})
{
    for (const Parameter& value : values)
        if (std::ranges::count(kept, value.name) == 0 && !isMachineKeyName(value.name))
            experiment.setParameter(scale, value.name, value.value);
    return experiment;
}

Result<Experiment> onMachineOfPoint(Experiment experiment, Scale scale,
                                    const std::vector<SweepAxis>& axes, const Parameters& values)
{
    std::vector<KeyAssignment> keys;
    for (std::size_t at = 0; at < axes.size(); ++at)
        if (isMachineKeyName(values[at].name))
            keys.push_back({values[at].name, axes[at].textOf(values[at].value)});
    return experiment.setMachineKeys(scale, keys).map([&] { return std::move(experiment); });
}

/// The sizes of the program's own tiles among the axes. Not every value may keep the results.
std::vector<std::string> sweptTileSizes(Experiment experiment, const std::vector<SweepAxis>& axes,
                                        Scale scale)
{
    const auto isInProgram = [&](const SweepAxis& axis) {
        return mentions(experiment.program, axis.parameter);
    };
    if (std::ranges::none_of(axes, isInProgram))
        return {};
    experiment.schedule.clear();
    const Result<Study> study = prepareStudy(experiment, scale);
    std::vector<std::string> names = study ? study->tileParameters : std::vector<std::string>();
    std::erase_if(names, [&](const std::string& name) {
        return std::ranges::count(axes, name, &SweepAxis::parameter) == 0;
    });
    return names;
}

Result<Metrics> costAt(const Experiment& experiment, const Parameters& values,
                       const std::vector<std::string>& tileSizes, const Cost& cost,
                       const SweepOptions& options, const Progress& progress)
{
    const Result<Study> study = prepareStudy(
        withPointValues(experiment, options.scale, values), options.scale,
        {.schedule = {.proves = options.proves, .findsRepairs = false}, .results = options.results},
        progress.part(0, 0));
    if (!study)
        return failureOf(study);
    if (const StepOutcome* skipped = study->scheduled.firstSkipped())
        return Failure(*skipped->problem);
    // A kernel that has a fault at this point must not be named as the best.
    if (const Result<KernelCheck> check =
            checkKernels(study->input(), Effort::Estimate, progress.part(0, 0));
        check && check->fault)
        return Failure(check->fault->problem);
    if (!tileSizes.empty()) {
        Experiment base = withPointValues(experiment, options.scale, values, tileSizes);
        base.schedule.clear();
        if (const Result<Study> usual = prepareStudy(base, options.scale))
            if (const Result<void> same = checkTileSizes(*study, *usual, progress.part(0, 0));
                !same)
                return failureOf(same);
    }
    return cost(*study, progress);
}

Result<void> checkAxes(const Sweep& sweep)
{
    if (sweep.axes.empty() || sweep.axes.size() > 2)
        return badInput({}, msg("A sweep goes over one parameter or two."));
    if (sweep.axes.size() == 2 && sweep.axes[0].parameter == sweep.axes[1].parameter)
        return badInput({}, msg("Both axes are %1.", code(sweep.axes[0].parameter)),
                        msg("Choose two different parameters."));
    if (sweep.size() > kMostSweepPoints)
        return badInput({},
                        msg("This sweep has %1 points, and the limit is %2.",
                            withCommas(static_cast<std::int64_t>(sweep.size())),
                            withCommas(kMostSweepPoints)),
                        msg("Take longer strides, as in %1.", code("T=8..512+8")));
    return {};
}

} // namespace

Message SweepPoint::whyUnverified() const
{
    const auto found =
        std::ranges::find_if(scores, [](const Metric& own) { return !own.whyUnverified.empty(); });
    return found == scores.end() ? Message() : found->whyUnverified;
}

std::size_t Sweep::size() const
{
    std::size_t count = 1;
    for (const SweepAxis& axis : axes)
        count *= axis.values.size();
    return count;
}

std::string Sweep::textOf(const Parameters& values) const
{
    const auto textOfOne = [&](const Parameter& own) {
        return own.name + " = " +
               std::ranges::find(axes, own.name, &SweepAxis::parameter)->textOf(own.value);
    };
    return joined(namesOf(values, textOfOne), ", ");
}

Metrics Sweep::columns() const
{
    Metrics found;
    for (const SweepPoint& point : points) {
        for (const Metric& score : point.scores) {
            const auto known = std::ranges::find(found, score.name, &Metric::name);
            if (known == found.end())
                found.push_back(score);
            else
                known->source = std::max(known->source, score.source);
        }
    }
    return found;
}

std::string Sweep::defaultScore() const
{
    const auto factorOf = [&](const Metric& column) {
        if (column.unit != Metric::Unit::Misses)
            return 0.0;
        double most = 0;
        for (const SweepPoint& point : points) {
            if (const Metric* own = point.score(column.name))
                most = std::max(most, own->value);
        }
        return most / std::max(best(column.name)->score(column.name)->value, 1.0);
    };
    const Metrics all = columns();
    return all.empty() ? "" : std::ranges::max_element(all, {}, factorOf)->name;
}

const SweepPoint* Sweep::best(std::string_view score) const
{
    const SweepPoint* best = nullptr;
    const auto costOf = [&](const SweepPoint& point) {
        const Metric& own = *point.score(score);
        return own.prefersHigh() ? -own.value : own.value;
    };
    for (const SweepPoint& point : points) {
        if (point.score(score) != nullptr && (best == nullptr || costOf(point) < costOf(*best)))
            best = &point;
    }
    return best;
}

Result<Sweep> runSweep(const Experiment& experiment, const std::vector<SweepAxis>& axes,
                       const Cost& cost, const SweepOptions& options, const Progress& progress)
{
    Sweep result{axes, {}};
    if (const Result<void> checked = checkAxes(result); !checked)
        return failureOf(checked);
    const auto count = static_cast<double>(result.size());
    const std::vector<std::string> tileSizes = sweptTileSizes(experiment, axes, options.scale);
    for (std::size_t number = 0; number < result.size(); ++number) {
        const auto done = static_cast<double>(number);
        const Progress part = progress.part(done / count, (done + 1) / count);
        if (!part.proceed())
            return cancelled();
        SweepPoint& point = result.points.emplace_back(SweepPoint{valuesAt(axes, number)});
        Result<Metrics> scores =
            onMachineOfPoint(experiment, options.scale, axes, point.values)
                .and_then([&](const Experiment& own) {
                    return costAt(own, point.values, tileSizes, cost, options, part);
                });
        if (scores)
            point.scores = std::move(*scores);
        else if (isFatalFailure(scores.error()))
            return failureOf(scores);
        else
            point.problem = scores.error();
        if (options.onPoint)
            options.onPoint(point);
    }
    return result;
}

Experiment experimentAsShown(const Study& study)
{
    return {.parameters = study.parameters,
            .machine = {"", study.machine},
            .inputs = study.experiment.inputs,
            .program = study.experiment.program,
            .schedule = joined(appliedSteps(study), "\n"),
            .reference = study.experiment.reference,
            .trace = study.experiment.trace};
}

bool isFatalFailure(const Diagnostic& failure)
{
    return failure.kind >= Diagnostic::Kind::Missing;
}

Result<Measurement> failIfWrong(const Measurement& measurement)
{
    if (measurement.verdict == Measurement::Verdict::Wrong)
        return refusal({}, msg("The result differs from that of %1.",
                               referenceName(measurement.referenceKind)));
    return measurement;
}

Cost predictedCost(Effort effort, const std::string& extra)
{
    return [effort, extra](const Study& study, const Progress& progress) -> Result<Metrics> {
        Result<Metrics> scores = predictedScores(study, effort, progress);
        if (!scores || extra.empty() || findMetric(*scores, extra) != nullptr)
            return scores;
        // Some metrics, such as the causes of misses, take a slower count than the scores do.
        const Result<Metrics> all =
            study.model()->metrics({.effort = effort, .fitsTile = true}, progress.part(1, 1));
        if (!all)
            return failureOf(all);
        if (const Metric* found = findMetric(*all, extra))
            scores->emplace_back(*found).label = verbatim(extra);
        return scores;
    };
}

Cost measuredCost(Measure measure)
{
    return [run = std::move(measure)](const Study& study, const Progress& progress) {
        return run(study, progress).and_then(failIfWrong).map(measuredScores);
    };
}

Cost bothCosts(Cost first, Cost second)
{
    return [costs = std::array{std::move(first), std::move(second)}](
               const Study& study, const Progress& progress) -> Result<Metrics> {
        Metrics all;
        for (const Cost& cost : costs) {
            const Result<Metrics> own = cost(study, progress.part(0, all.empty() ? 0 : 1));
            if (!own)
                return own;
            all.insert(all.end(), own->begin(), own->end());
        }
        return all;
    };
}

} // namespace tilescope::inline search

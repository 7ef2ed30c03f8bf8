#include "core/lesson/counts.h"

#include "core/experiment/wording.h"
#include "core/figures/locality_table.h"
#include "core/model/cpu/counts.h"
#include "core/model/locality/work_shares.h"

#include <algorithm>

namespace tilescope::inline lesson {
namespace {

void addSetting(const Study& study, const MetricScope& scope, const Progress& progress)
{
    using enum Metric::Unit;
    study.model()->addSizes(scope);
    scope.add("legal", std::ranges::none_of(study.scheduled.steps, [](const StepOutcome& step) {
                  return step.problem.has_value();
              }));
    const Inputs& inputs = study.experiment.inputs;
    if (const Result<Work> work = countWorkByRunning(*study.original, inputs, progress);
        work && work->isKnown)
        scope.add("operations", work->operations);
    for (const StepHelp& step : stepCatalogue())
        scope.add("steps." + step.keyword, 0);
    for (const std::string& step : appliedSteps(study))
        scope.add("steps." + keywordOf(step), 1);
    for (const Array& array : study.nest().arrays) {
        if (array.isScalar())
            continue;
        scope.under(array.name).add("elements", array.elementCount());
        scope.under(array.name).add("bytes", array.elementCount() * sizeBytes(array.type), Bytes);
    }
    for (const auto& [line, share] : workSharesByLine(*study.original, inputs, progress))
        scope.add("line" + std::to_string(line) + ".work", share, Share);
}

/// An array's counts are those of its first reference.
void addLocalityRow(const LocalityRow& row, const LocalityTable& table, Metrics& metrics)
{
    using enum Metric::Unit;
    const MetricScope scope = MetricScope(metrics, table.heading.source).under("locality");
    const auto addOnce = [&](const std::string& name, auto value, Metric::Unit unit) {
        if (findMetric(metrics, "locality." + name) == nullptr)
            scope.add(name, value, unit);
    };
    if (const auto* reuse = std::get_if<LocalityRow::Reuse>(&row.facts)) {
        addOnce(row.array + ".hit_share", reuse->levelShares.front(), Share);
    } else if (const auto* profile = std::get_if<ReferenceProfile>(&row.facts)) {
        if (table.topic == LocalityTopic::Spatial)
            addOnce(row.array + ".used_share", profile->lineUse.usedShare(), Share);
        else
            addOnce(row.array + ".stride", profile->commonestStride().bytes, Bytes);
    } else if (const auto* branch = std::get_if<BranchProfile>(&row.facts)) {
        const MetricScope own = scope.under(branch->loop ? "loops" : "ifs");
        own.add("runs", branch->runs);
        own.add("taken", branch->taken);
        own.add("predicted", branch->predicted);
    } else if (const auto* set = std::get_if<LoopFootprint>(&row.facts)) {
        addOnce("working_set." + (set->loop.empty() ? "all" : set->loop), set->bytes, Bytes);
    }
}

Result<Metrics> metricsIn(CountGroup group, const Study& study, Effort effort,
                          const Progress& progress)
{
    if (group == CountGroup::Model)
        return study.model()->metrics({.effort = effort, .fitsTile = true}, progress);
    Metrics metrics;
    if (group == CountGroup::Setting) {
        addSetting(study, MetricScope(metrics), progress);
    } else if (study.has(Feature::Caches)) {
        for (const LocalityTopic topic : kLocalityTopics) {
            const Result<LocalityTable> table = localityTable(topic, {study, {}, effort, progress});
            if (!table)
                return failureOf(table);
            for (const LocalityRow& row : table->rows)
                addLocalityRow(row, *table, metrics);
        }
    }
    return metrics;
}

} // namespace

Result<NamedCounts> namedCounts(const Study& study, CountGroup group, Effort effort,
                                const Progress& progress)
{
    return metricsIn(group, study, effort, progress).map([&](const Metrics& metrics) {
        NamedCounts counts;
        for (const Metric& metric : metrics)
            counts[metric.name] = metric.value;
        // A parameter hides a size of the machine that has its name.
        for (const Parameter& parameter :
             group == CountGroup::Setting ? study.parameters : Parameters())
            counts[parameter.name] = static_cast<double>(parameter.value);
        return counts;
    });
}

} // namespace tilescope::inline lesson

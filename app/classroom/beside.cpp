#include "app/classroom/beside.h"

#include <algorithm>

namespace tilescope::inline classroom {
namespace {

bool goesWithSizes(const LocatedText& panel)
{
    return panel.text == "sizes" || panel.text == "fit" || panel.text == "launch";
}

bool isAmong(const LocatedText& name, const std::vector<LocatedText>& list)
{
    return std::ranges::count(list, name.text, &LocatedText::text) > 0;
}

} // namespace

void Beside::toggle(Beside::Part part)
{
    this->*part = !(this->*part);
    if (code && chart)
        (part == &Beside::code ? chart : code) = false;
}

int Beside::wordsWidth() const
{
    return words ? 360 : 0;
}

int Beside::sideWidth() const
{
    if (!code && !chart && !sizes)
        return 0;
    return words ? 370 : code ? 460 : 400;
}

Beside besideAt(const LessonStep& step, bool isAsking, Beside chosen)
{
    const StepView& view = isAsking ? step.view : step.revealed;
    Beside needed;
    for (const LocatedText& panel : view.panels)
        if (step.challenge || isAmong(panel, view.pointedAt) || (isAsking && !goesWithSizes(panel)))
            (goesWithSizes(panel) ? needed.sizes : needed.code) = true;
    for (const LocatedText& chart : view.charts)
        if (isAmong(chart, view.pointedAt) || !isAmong(chart, step.view.charts))
            needed.chart = !needed.code;
    if (needed.code || needed.chart) {
        chosen.code = needed.code;
        chosen.chart = needed.chart;
    }
    const Beside allowed = besideAllowed(view, isAsking);
    return {.words = chosen.words || step.question || step.challenge,
            .code = chosen.code && allowed.code,
            .chart = chosen.chart && allowed.chart,
            .sizes = (chosen.sizes || needed.sizes) && allowed.sizes};
}

Beside besideAllowed(const StepView& view, bool isAsking)
{
    return {.words = true,
            .code = !isAsking || !std::ranges::all_of(view.panels, goesWithSizes),
            .chart = !isAsking || !view.charts.empty(),
            .sizes = !isAsking || std::ranges::any_of(view.panels, goesWithSizes)};
}

StepView narrowedTo(const Beside& beside, StepView view, bool isAsking)
{
    std::erase_if(view.panels, [&](const LocatedText& panel) {
        return !(goesWithSizes(panel) ? beside.sizes : beside.code);
    });
    if (beside.code && !isAsking && std::ranges::all_of(view.panels, goesWithSizes))
        view.panels.push_back({"scheduled"});
    if (beside.sizes && !isAsking && !isAmong({"sizes"}, view.panels))
        view.panels.push_back({"sizes"});
    std::ranges::stable_partition(
        view.charts, [&](const LocatedText& chart) { return isAmong(chart, view.pointedAt); });
    const std::vector<LocatedText> allCharts = view.charts;
    // A chart with no name is the featured one.
    view.charts.resize(beside.chart && (!isAsking || !view.charts.empty()) ? 1 : 0);
    for (std::vector<LocatedText>* marked : {&view.pointedAt, &view.hidden})
        std::erase_if(*marked, [&](const LocatedText& name) {
            return isAmong(name, allCharts) && !isAmong(name, view.charts);
        });
    return view;
}

} // namespace tilescope::inline classroom

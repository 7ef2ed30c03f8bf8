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

void Beside::toggle(bool Beside::* part)
{
    this->*part = !(this->*part);
    if (code && chart)
        (part == &Beside::code ? chart : code) = false;
}

int Beside::wordsWidth() const
{
    return words ? 370 : 0;
}

int Beside::sideWidth() const
{
    if (code)
        return words ? 400 : 450;
    return chart || sizes ? 370 : 0;
}

Beside besideAt(const LessonStep& step, bool isAsking, Beside chosen)
{
    const StepView& view = isAsking ? step.view : step.revealed;
    Beside needed;
    for (const LocatedText& panel : view.panels)
        if (step.challenge || isAmong(panel, view.pointedAt))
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
        view.panels.insert(view.panels.end(), {{"program"}, {"schedule"}});
    if (beside.sizes && !isAsking && !isAmong({"sizes"}, view.panels))
        view.panels.push_back({"sizes"});
    std::ranges::stable_partition(
        view.charts, [&](const LocatedText& chart) { return isAmong(chart, view.pointedAt); });
    // A chart with no name is the featured one.
    view.charts.resize(beside.chart && (!isAsking || !view.charts.empty()) ? 1 : 0);
    return view;
}

} // namespace tilescope::inline classroom

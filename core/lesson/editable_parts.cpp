#include "core/lesson/editable_parts.h"

#include "core/experiment/wording.h"

namespace tilescope::inline lesson {

Editable editableIn(const LessonStep& step, const LessonControls& controls)
{
    Editable editable;
    if (step.challenge) {
        editable.parameters = namesOf(step.challenge->mayChange, &LocatedText::text);
        editable.schedule = std::erase(*editable.parameters, "schedule") > 0;
    }
    const auto shows = [&](const std::string& panel) {
        return std::ranges::count(step.revealed.panels, panel, &LocatedText::text) > 0;
    };
    const bool showsSteps = shows("schedule") || shows("dataflow");
    if (controls.hasAll || (!showsSteps && !shows("sizes")))
        return editable;
    editable.schedule &= showsSteps;
    if (!shows("sizes"))
        editable.parameters.emplace();
    else if (!editable.parameters && !controls.withheldSizes.empty())
        editable.parameters.emplace(controls.names.begin(), controls.names.end());
    return editable;
}

} // namespace tilescope::inline lesson

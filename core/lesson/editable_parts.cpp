#include "core/lesson/editable_parts.h"

#include "core/experiment/wording.h"

namespace tilescope::inline lesson {

Editable editableIn(const LessonStep& step, bool isAsking)
{
    const auto shows = [&](const std::string& panel) {
        return !isAsking && std::ranges::count(step.revealed.panels, panel, &LocatedText::text) > 0;
    };
    Editable editable{.schedule = shows("schedule") || shows("dataflow")};
    if (step.challenge) {
        editable.parameters = namesOf(step.challenge->mayChange, &LocatedText::text);
        editable.schedule &= std::erase(*editable.parameters, "schedule") > 0;
    }
    if (!shows("sizes"))
        editable.parameters.emplace();
    return editable;
}

} // namespace tilescope::inline lesson

#include "app/export/heading.h"

#include "app/widgets/language.h"
#include "app/widgets/rich_text.h"
#include "core/machine/description.h"

#include <fmt/format.h>

namespace tilescope::inline exporting {

std::string titleTextOf(const Experiment& experiment)
{
    const std::string& title = experiment.title;
    const bool isUntitled =
        title == "Untitled" || title == translated(msg("Untitled")).toStdString();
    return isUntitled ? "" : translatedTitle(title).toStdString();
}

Message headingOf(const Study& study)
{
    const Message machine = machineNameOf(study.machine);
    const std::string title = titleTextOf(study.experiment);
    const Message heading = title.empty() ? msg("On %1", machine) : msg("%1 on %2", title, machine);
    std::string sizes;
    for (const Parameter& parameter : study.parameters)
        sizes += fmt::format(", {} = {}", parameter.name, parameter.value);
    return msg("%1%2", heading, sizes);
}

} // namespace tilescope::inline exporting

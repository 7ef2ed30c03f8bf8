#include "app/export/heading.h"

#include "app/widgets/language.h"

#include <fmt/format.h>

namespace tilescope::inline exporting {

Message headingOf(const Study& study)
{
    const Message machine =
        study.machine.name.empty() ? msg("the file's machine") : verbatim(study.machine.name);
    Message heading =
        study.experiment.title.empty()
            ? msg("On %1", machine)
            : msg("%1 on %2", translatedTitle(study.experiment.title).toStdString(), machine);
    std::string sizes;
    for (const Parameter& parameter : study.parameters)
        sizes += fmt::format(", {} = {}", parameter.name, parameter.value);
    return msg("%1%2", heading, sizes);
}

} // namespace tilescope::inline exporting

#include "app/cli/export_views.h"

#include "app/widgets/language.h"
#include "app/window/pages.h"
#include "core/base/text.h"
#include "core/base/yaml/keys.h"
#include "core/experiment/wording.h"
#include "core/figures/catalogue.h"

#include <QScopeGuard>

namespace tilescope::inline cli {
namespace {

struct ViewRow {
    std::string name;
    std::string type;  ///< "chart", "page", "window" or "report".
    std::string label; ///< In English.
};

/// The views that suit the study, or all views if it is null.
std::vector<ViewRow> viewsFor(const Study* study)
{
    const auto restore = qScopeGuard([before = currentLanguage()] { setLanguage(before); });
    setLanguage(Language::English);
    std::vector<ViewRow> views;
    for (const FigureKind& kind : figureCatalogue()) {
        if (study == nullptr || kind.fit(*study) != FigureKind::Fit::None)
            views.push_back({kind.name, "chart", kind.label.text()});
    }
    for (const PageKind& kind : pageKinds()) {
        if (study == nullptr || kind.suits(*study))
            views.push_back({kind.name.toStdString(), "page", kind.label.toStdString()});
    }
    views.push_back({std::string(kWindowView), "window", msg("The whole window").text()});
    views.push_back({std::string(kReportView), "report", msg("The experiment's report").text()});
    return views;
}

} // namespace

void printViews(const Study* study, Terminal& terminal)
{
    Terminal::Table rows;
    Json list = Json::array();
    for (const ViewRow& view : viewsFor(study)) {
        rows.push_back({view.name, view.type, localText({view.label})});
        list.push_back({{"name", view.name}, {"type", view.type}, {"label", view.label}});
    }
    terminal.printJson({{"views", list}});
    terminal.printTable(rows, 3);
}

Result<void> checkView(const std::string& name, const Study* study)
{
    const std::vector<std::string> names = namesOf(viewsFor(study), &ViewRow::name);
    if (std::ranges::count(names, name) != 0)
        return {};
    if (study == nullptr)
        return badInput({}, msg("There is no view %1.", code(name)), suggestion(name, names));
    return badInput({}, msg("The view %1 does not suit this experiment.", code(name)),
                    msg("Choose from %1.", code(joined(names, ", "))));
}

} // namespace tilescope::inline cli

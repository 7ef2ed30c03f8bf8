#include "app/export/page_export.h"

#include "app/export/heading.h"
#include "app/pages/versions/versions_page.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/charts/chart_owner.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/experiment/wording.h"
#include "core/machine/description.h"

namespace tilescope::inline exporting {
namespace {

constexpr int kCaptionHeight = 34;
constexpr int kCaptionMargin = 18;

std::vector<Figure> allFiguresOf(const Page& page)
{
    std::vector<Figure> figures = page.figures();
    for (Figure& figure : figures)
        figure = ChartOwner::of(page)->withMachine(std::move(figure));
    for (const Chart* chart : page.findChildren<Chart*>())
        figures.push_back(chart->figure());
    std::erase_if(figures, [](const Figure& figure) { return figure.series.empty(); });
    return figures;
}

/// The study's machine or, on a page of real runs, the computers and machines of its figures.
Message machineLineOf(const Page& page, const Study& study)
{
    if (!page.isMeasured())
        return msg("Machine: %1", describeMachine(study.machine));
    Message line;
    for (const Figure& figure : allFiguresOf(page)) {
        const Message own = !figure.device.empty()    ? msg("Run on: %1", figure.device)
                            : !figure.machine.empty() ? msg("Machine: %1", figure.machine)
                                                      : Message();
        if (line.text().find(own.text()) == std::string::npos)
            line = line.empty() ? own : msg("%1  ·  %2", line, own);
    }
    return line;
}

} // namespace

Drawing captioned(const Page& page, const Study& study)
{
    return [&, machine = machineLineOf(page, study)](QPainter& painter, const QRectF& area,
                                                     const Theme& theme) {
        // A page with a title of its own is not about the experiment.
        const bool isOwn = !page.windowTitle().isEmpty();
        const QString steps = isOwn || qobject_cast<const VersionsPage*>(&page) != nullptr
                                  ? ""
                                  : QString::fromStdString(joined(appliedSteps(study), "; "));
        QRectF line(area.left() + kCaptionMargin, area.top(), area.width() - 2 * kCaptionMargin,
                    kCaptionHeight);
        const QString title = isOwn ? page.windowTitle()
                              : page.isMeasured()
                                  ? QString::fromStdString(titleTextOf(study.experiment))
                                  : translated(headingOf(study));
        line.adjust(drawLabel(painter, line, title, uiFont(kSmallPx, QFont::DemiBold), theme.ink) +
                        16,
                    0, 0, 0);
        drawLabel(painter, line, steps, codeFont(12), theme.muted, Qt::AlignRight);
        qreal height = kCaptionHeight;
        if (!machine.empty()) {
            const RichText text(machine, {12, QFont::Normal, &Theme::muted}, theme, {},
                                area.width() - 2 * kCaptionMargin);
            const qreal top = title.isEmpty() && steps.isEmpty() ? 9 : kCaptionHeight - 7;
            text.draw(painter, area.topLeft() + QPointF(kCaptionMargin, top));
            height = std::ceil(top + text.size().height()) + 8;
        }
        painter.fillRect(QRectF(area.left(), area.top() + height - 1, area.width(), 1), theme.rule);
        page.draw(painter, area.adjusted(0, height, 0, 0), theme);
    };
}

QStringList suffixesFor(const Page& page)
{
    return pictureSuffixes(true) + (page.moments().count > 0 ? QStringList("gif") : QStringList());
}

Result<void> exportPage(const QString& path, const Page& page, const Study& study,
                        const ExportOptions& options)
{
    if (suffixOf(path) != "csv")
        return exportDrawing(path, captioned(page, study),
                             page.windowTitle().isEmpty() ? translated(headingOf(study))
                                                          : page.windowTitle(),
                             options);
    if (const std::optional<Result<std::string>> table = page.tableCsv())
        return table->and_then([&](const std::string& csv) {
            return writeFileAtomically(
                path.toStdString(), withMachineColumn(csv, identifyMachine(study.machine).text()));
        });
    const std::vector<Figure> figures = allFiguresOf(page);
    if (figures.empty())
        return refusal({}, msg("This view shows no numbers yet."),
                       msg("Export it as a picture to see why."));
    return writeFileAtomically(path.toStdString(), csvOfAll(figures));
}

} // namespace tilescope::inline exporting

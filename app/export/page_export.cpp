#include "app/export/page_export.h"

#include "app/export/heading.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/language.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/base/csv.h"
#include "core/base/text_file.h"
#include "core/experiment/wording.h"

namespace tilescope::inline exporting {
namespace {

constexpr int kCaptionHeight = 34;
constexpr int kCaptionMargin = 18;

std::vector<Figure> allFiguresOf(const Page& page)
{
    std::vector<Figure> figures = page.figures();
    for (const Chart* chart : page.findChildren<Chart*>())
        figures.push_back(chart->figure());
    std::erase_if(figures, [](const Figure& figure) { return figure.series.empty(); });
    return figures;
}

} // namespace

Drawing captioned(const Page& page, const Study& study)
{
    return [&](QPainter& painter, const QRectF& area, const Theme& theme) {
        // A page with a title of its own is not about the experiment.
        const bool isOwn = !page.windowTitle().isEmpty();
        const QString steps =
            isOwn ? "" : QString::fromStdString(joined(appliedSteps(study), "; "));
        QRectF line(area.left() + kCaptionMargin, area.top(), area.width() - 2 * kCaptionMargin,
                    kCaptionHeight);
        const QString title = isOwn               ? page.windowTitle()
                              : page.isMeasured() ? translatedTitle(study.experiment.title)
                                                  : translated(headingOf(study));
        line.adjust(drawLabel(painter, line, title, uiFont(kSmallPx, QFont::DemiBold), theme.ink) +
                        16,
                    0, 0, 0);
        drawLabel(painter, line, steps, codeFont(12), theme.muted, Qt::AlignRight);
        painter.fillRect(QRectF(area.left(), line.bottom() - 1, area.width(), 1), theme.rule);
        page.draw(painter, area.adjusted(0, kCaptionHeight, 0, 0), theme);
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
        return table->and_then(
            [&](const std::string& csv) { return writeFileAtomically(path.toStdString(), csv); });
    const std::vector<Figure> figures = allFiguresOf(page);
    if (figures.empty())
        return refusal({}, msg("This view shows no numbers yet."),
                       msg("Export it as a picture to see why."));
    return writeFileAtomically(path.toStdString(), csvOfAll(figures));
}

} // namespace tilescope::inline exporting

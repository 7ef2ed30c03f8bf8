#include "app/charts/export_file.h"

#include "app/charts/chart.h"
#include "app/theme/rich_text.h"
#include "core/yaml/text_file.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace tilescope {
namespace {

constexpr int kMargin = 24;
constexpr QSize kFigureSize(760, 460);
constexpr int kDotsPerInch = 96;

QString suffixOf(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

void paintOn(QPaintDevice& device, const Drawing& drawing, const ExportOptions& options)
{
    QPainter painter(&device);
    const QRectF area({0, 0}, options.size);
    painter.fillRect(area, options.theme->stage);
    painter.setRenderHint(QPainter::Antialiasing);
    drawing(painter, area, *options.theme);
}

QImage imageOf(const Drawing& drawing, const ExportOptions& options)
{
    QImage image(options.size * options.pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(options.pixelRatio);
    paintOn(image, drawing, options);
    return image;
}

void writeSvg(QBuffer& file, const Drawing& drawing, const QString& title,
              const ExportOptions& options)
{
    QSvgGenerator svg;
    svg.setOutputDevice(&file);
    svg.setResolution(kDotsPerInch);
    svg.setSize(options.size);
    svg.setViewBox(QRect({0, 0}, options.size));
    // Before 6.5, Qt writes the title into the XML as it stands.
    svg.setTitle(QString(title).remove('<').remove('>').remove('&'));
    svg.setDescription("Tilescope");
    paintOn(svg, drawing, options);
    // A viewer that lacks our fonts would fall back on Times.
    for (const auto& [font, kind] :
         {std::pair(uiFont(), "sans-serif"), {codeFont(), "monospace"}}) {
        const QByteArray family = "font-family=\"" + font.family().toUtf8();
        file.buffer().replace(family, QByteArray(family + ", " + kind));
    }
}

void writePdf(QBuffer& file, const Drawing& drawing, const QString& title,
              const ExportOptions& options)
{
    QPdfWriter pdf(&file);
    pdf.setResolution(kDotsPerInch);
    pdf.setPageSize(
        QPageSize(QSizeF(options.size) / kDotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setTitle(title);
    pdf.setCreator("Tilescope");
    paintOn(pdf, drawing, options);
}

Drawing drawingOf(const Figure& figure, const Hues& hues)
{
    return [&](QPainter& painter, const QRectF& area, const Theme& theme) {
        drawFigure(painter, area.adjusted(kMargin, kMargin, -kMargin, -kMargin), figure, hues,
                   theme);
    };
}

QSize sizeFor(const Figure& figure, const Hues& hues)
{
    const int natural = naturalHeightOf(figure, hues, kFigureSize.width() - 2 * kMargin);
    return natural > 0 ? QSize(kFigureSize.width(), natural + 2 * kMargin) : kFigureSize;
}

void askAndExport(QWidget* parent, const Figure& figure, const Hues& hues, const QString& suffix)
{
    const QString title = QApplication::translate("Chart", "Export chart");
    QFileDialog dialog(parent, title, QString::fromStdString(figure.name) + "." + suffix,
                       QString("%1 (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const Result<void> done =
        exportFigure(dialog.selectedFiles().front(), figure, hues, {.theme = &currentTheme()});
    if (!done)
        QMessageBox::warning(
            parent, title,
            asLiteralHtml(translated(done.error().message) + " " + translated(done.error().hint)));
}

} // namespace

Result<void> checkExportSuffix(const QString& path, bool hasTable)
{
    const QString suffix = suffixOf(path);
    if (suffix == "png" || suffix == "svg" || suffix == "pdf" || (hasTable && suffix == "csv"))
        return {};
    return badInput({}, msg("This view cannot be written as %1.", code(path.toStdString())),
                    hasTable ? msg("End the name with .png, .svg, .pdf or .csv.")
                             : msg("End the name with .png, .svg or .pdf."));
}

Result<void> exportDrawing(const QString& path, const Drawing& drawing, const QString& title,
                           const ExportOptions& options)
{
    if (Result<void> known = checkExportSuffix(path, false); !known)
        return known;
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    if (suffixOf(path) == "svg")
        writeSvg(file, drawing, title, options);
    else if (suffixOf(path) == "pdf")
        writePdf(file, drawing, title, options);
    else
        imageOf(drawing, options).save(&file, "PNG");
    return writeFileAtomically(path.toStdString(), file.data().toStdString());
}

Result<void> exportFigure(const QString& path, const Figure& figure, const Hues& hues,
                          ExportOptions options)
{
    if (Result<void> known = checkExportSuffix(path, true); !known)
        return known;
    if (suffixOf(path) == "csv")
        return writeFileAtomically(path.toStdString(), csvOf(figure));
    if (options.size.isEmpty())
        options.size = sizeFor(figure, hues);
    return exportDrawing(path, drawingOf(figure, hues), translated(figure.title), options);
}

void addExportActions(QMenu& menu, const Figure& figure, const Hues& hues)
{
    QWidget* parent = menu.parentWidget();
    const auto add = [&](const QString& text, const auto& action) {
        menu.addAction(text, parent, action)->setEnabled(!figure.series.empty());
    };
    for (const QString suffix : {"png", "svg", "pdf", "csv"})
        add(QApplication::translate("Chart", "Export as %1…").arg(suffix.toUpper()),
            [=] { askAndExport(parent, figure, hues, suffix); });
    add(QApplication::translate("Chart", "Copy as picture"), [=] {
        QApplication::clipboard()->setImage(
            imageOf(drawingOf(figure, hues), {sizeFor(figure, hues), &currentTheme()}));
    });
}

} // namespace tilescope

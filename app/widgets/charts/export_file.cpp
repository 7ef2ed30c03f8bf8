#include "app/widgets/charts/export_file.h"

#include "app/widgets/allocated.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/file_reader.h"
#include "app/widgets/rich_text.h"
#include "core/base/csv.h"
#include "core/base/printable.h"
#include "core/base/text_file.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace tilescope::inline widgets::inline charts {
namespace {

constexpr int kMargin = 24;
constexpr QSize kFigureSize(760, 460);
constexpr int kDotsPerInch = 96;

void paintOn(QPaintDevice& device, const Drawing& drawing, const ExportOptions& options)
{
    QPainter painter(&device);
    requireMemory(painter.isActive());
    const QRectF area({0, 0}, options.size);
    painter.fillRect(area, options.theme->stage);
    painter.setRenderHint(QPainter::Antialiasing);
    drawing(painter, area, *options.theme);
    requireMemory(painter.end());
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
        file.buffer().replace(
            family, QByteArray(family + ", " + font.families().last().toUtf8() + ", " + kind));
    }
    // Qt copies every character of a label into the XML, even one that XML forbids.
    file.buffer() = QByteArray::fromStdString(printableText(file.data().toStdString()));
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
    QByteArray reserve = memoryForPdfPage();
    paintOn(
        pdf,
        [&](QPainter& painter, const QRectF& area, const Theme& theme) {
            const QByteArray held = std::move(reserve);
            drawing(painter, area, theme);
        },
        options);
}

/// The line under an exported chart. It is empty if neither a device nor a machine is known.
Message footerOf(const Figure& figure)
{
    if (!figure.device.empty())
        return msg("Run on: %1", figure.device);
    return figure.machine.empty() ? Message() : msg("Machine: %1", figure.machine);
}

qreal heightOfFooter(const Figure& figure, qreal width)
{
    constexpr int kFooterGap = 12;
    const Message footer = footerOf(figure);
    return footer.empty()
               ? 0
               : RichText(footer, kNoteStyle, Theme::light(), {}, width).size().height() +
                     kFooterGap;
}

Drawing drawingOf(const Figure& figure, const Hues& hues)
{
    return [&](QPainter& painter, const QRectF& area, const Theme& theme) {
        const QRectF room = area.adjusted(kMargin, kMargin, -kMargin, -kMargin);
        drawFigure(painter, room.adjusted(0, 0, 0, -heightOfFooter(figure, room.width())), figure,
                   hues, theme);
        const RichText footer(footerOf(figure), kNoteStyle, theme, {}, room.width());
        footer.draw(painter, room.bottomLeft() - QPointF(0, footer.size().height()));
    };
}

QSize sizeFor(const Figure& figure, const Hues& hues)
{
    const int width = kFigureSize.width() - 2 * kMargin;
    const int natural = naturalHeightOf(figure, hues, width);
    const int footer = qRound(heightOfFooter(figure, width));
    return natural > 0 ? QSize(kFigureSize.width(), natural + footer + 2 * kMargin) : kFigureSize;
}

/// Does an export for the window, which must outlive a lack of memory, and tells of a failure.
void exportAndTell(QWidget* parent, const std::function<Result<void>()>& work)
{
    Result<void> done;
    try {
        done = work();
    } catch (const std::bad_alloc&) {
        done = missing(msg("There is not enough memory for this."),
                       msg("Close other programs, or make the window smaller."));
    }
    if (!done && done.error().kind != Diagnostic::Kind::Cancelled)
        QMessageBox::warning(parent, translated(msg("Export")),
                             asLiteralHtml(translated(wordsOf(done.error()))));
}

} // namespace

QString suffixOf(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

QStringList pictureSuffixes(bool hasTable)
{
    return QStringList{"png", "svg", "pdf", "csv"}.first(hasTable ? 4 : 3);
}

Result<void> checkExportSuffix(const QString& path, const QStringList& suffixes)
{
    if (suffixes.contains(suffixOf(path)))
        return {};
    const std::string others = "." + suffixes.first(suffixes.size() - 1).join(", .").toStdString();
    const std::string last = "." + suffixes.last().toStdString();
    return badInput({}, msg("This view cannot be written as %1.", code(path.toStdString())),
                    suffixes.size() > 1 ? msg("End the name with %1 or %2.", others, last)
                                        : msg("End the name with %1.", last));
}

QImage imageOf(const Drawing& drawing, const ExportOptions& options)
{
    QImage image = allocated(QImage(options.size * options.pixelRatio, QImage::Format_RGB32));
    image.setDevicePixelRatio(options.pixelRatio);
    paintOn(image, drawing, options);
    return image;
}

Result<void> exportDrawing(const QString& path, const Drawing& drawing, const QString& title,
                           const ExportOptions& options)
{
    if (Result<void> known = checkExportSuffix(path, pictureSuffixes(false)); !known)
        return known;
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    if (suffixOf(path) == "svg")
        writeSvg(file, drawing, title, options);
    else if (suffixOf(path) == "pdf")
        writePdf(file, drawing, title, options);
    else
        requireMemory(imageOf(drawing, options).save(&file, "PNG"));
    return writeFileAtomically(path.toStdString(), file.data().toStdString());
}

Result<void> exportFigure(const QString& path, const Figure& figure, const Hues& hues,
                          ExportOptions options)
{
    if (Result<void> known = checkExportSuffix(path, pictureSuffixes(true)); !known)
        return known;
    if (suffixOf(path) == "csv")
        return writeFileAtomically(path.toStdString(), csvOf(figure));
    if (options.size.isEmpty())
        options.size = sizeFor(figure, hues);
    return exportDrawing(path, drawingOf(figure, hues), translated(figure.title), options);
}

void askAndExport(QWidget* parent, const QString& name, const QString& suffix,
                  const WriteFile& write)
{
    const QString title = translated(msg("Export"));
    QFileDialog dialog(parent, title, name + "." + suffix,
                       QString("%1 (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = dialog.selectedFiles().front();
    exportAndTell(parent, [&] {
        return checkOutputOfWindow(dialog, path).and_then([&] { return write(path); });
    });
}

void addExportActions(QMenu& menu, const QString& name, const QStringList& suffixes,
                      const WriteFile& write, const std::function<QImage()>& picture)
{
    // A submenu may be gone before its dialog is.
    QWidget* parent = menu.parentWidget();
    while (qobject_cast<QMenu*>(parent))
        parent = parent->parentWidget();
    for (const QString& suffix : suffixes)
        menu.addAction(translated(msg("Export as %1…", suffix.toUpper().toStdString())), parent,
                       [=] { askAndExport(parent, name, suffix, write); });
    const auto copy = [picture] {
        QApplication::clipboard()->setImage(picture());
        return Result<void>();
    };
    menu.addAction(translated(msg("Copy as picture")), parent,
                   [=] { exportAndTell(parent, copy); });
}

void addExportActions(QMenu& menu, const Figure& figure, const Hues& hues)
{
    const qsizetype first = menu.actions().size();
    addExportActions(
        menu, figure.name.empty() ? "chart" : QString::fromStdString(figure.name),
        pictureSuffixes(true),
        [=](const QString& path) {
            return exportFigure(path, figure, hues, {.theme = &currentTheme()});
        },
        [=] { return imageOf(drawingOf(figure, hues), {sizeFor(figure, hues), &currentTheme()}); });
    for (QAction* action : menu.actions().sliced(first))
        action->setEnabled(!figure.series.empty());
}

} // namespace tilescope::inline widgets::inline charts

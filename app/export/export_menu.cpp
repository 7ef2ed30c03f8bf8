#include "app/export/export_menu.h"

#include "app/document/player.h"
#include "app/export/animation.h"
#include "app/export/report.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"

#include "app/widgets/parts.h"
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QMenu>
#include <QProgressDialog>

namespace tilescope::inline exporting {
namespace {

/// Runs the work under a dialog that shows how far it is, and can stop it.
Result<void> underProgressDialog(QWidget* parent,
                                 const std::function<Result<void>(const Progress&)>& work)
{
    constexpr int kSteps = 1000;
    QProgressDialog dialog(translated(msg("Exporting…")), translated(msg("Cancel")), 0, kSteps,
                           parent);
    dialog.setWindowTitle(translated(msg("Export")));
    dialog.setWindowModality(Qt::WindowModal);
    dialog.setAutoReset(false);
    dialog.show(); // at once, since nothing may be edited meanwhile
    return work(Progress([&](double share) {
        if (!dialog.wasCanceled())
            dialog.setValue(qRound(share * kSteps));
        return !dialog.wasCanceled();
    }));
}

std::optional<Clip> askForClip(QWidget* parent, const Moments& moments)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(translated(msg("Export an animation")));
    auto* form = new QFormLayout(&dialog);
    form->addRow(
        new QLabel(translated(msg("The animation has %1 moments.", withCommas(moments.count)))));
    // A run may have more moments than an int holds.
    const auto addField = [&](const Message& label, double most, double value) {
        auto* field = new QDoubleSpinBox;
        field->setDecimals(0);
        field->setRange(1, most);
        field->setValue(value);
        field->setKeyboardTracking(false);
        field->setAccessibleName(translated(label));
        form->addRow(translated(label), field);
        return field;
    };
    // The dialog counts moments from 1, as the caption under the picture does.
    const std::int64_t start = moments.haveMovement ? moments.current : 0;
    const std::int64_t end = usualLastMoment(moments, start);
    const auto count = static_cast<double>(moments.count);
    QDoubleSpinBox* first = addField(msg("First moment"), count, static_cast<double>(start + 1));
    QDoubleSpinBox* last = addField(msg("Last moment"), count, static_cast<double>(end + 1));
    QDoubleSpinBox* seconds =
        addField(msg("Seconds"), Clip::kLongestSeconds, usualSeconds(start, end));
    last->setMinimum(first->value());
    QObject::connect(first, &QDoubleSpinBox::valueChanged, last, &QDoubleSpinBox::setMinimum);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form->addRow(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return Clip{qRound64(first->value()) - 1, qRound64(last->value()) - 1, seconds->value()};
}

void addPageExports(QMenu& menu, Page& page, const QString& name,
                    const std::shared_ptr<const Study>& study)
{
    const ExportOptions options{page.size(), &currentTheme()};
    addExportActions(
        menu, name, pictureSuffixes(true),
        [=, &page, moments = page.moments()](const QString& path) {
            if (page.moments().current != moments.current) // the page has its own clock
                page.showMoment(moments.current, Player::kStillPhase);
            return exportPage(path, page, *study, options);
        },
        [=, &page] { return imageOf(captioned(page, *study), options); });
    const auto exportGif = [=, &page] {
        const std::optional<Clip> clip = askForClip(page.window(), page.moments());
        if (!clip)
            return;
        askAndExport(page.window(), name, "gif", [&](const QString& path) {
            return underProgressDialog(page.window(), [&](const Progress& progress) {
                return exportClip(path, page, *study, *clip, options, progress);
            });
        });
    };
    if (page.moments().count > 0)
        menu.addAction(translated(msg("Export as %1…", "GIF")), &page, exportGif);
    menu.addSeparator();
    for (const Chart* chart : page.findChildren<Chart*>()) {
        if (!chart->figure().series.empty())
            addExportActions(*menu.addMenu(asLiteralLabel(translated(chart->figure().title))),
                             chart->figure(), chart->hues());
    }
}

} // namespace

void addViewExports(QMenu& menu, Page& page, const QString& name, const QString& label,
                    Document& document)
{
    // What is exported is what was on screen when the menu opened.
    document.player().setPlaying(false);
    QWidget* window = page.window();
    if (document.study())
        addPageExports(*menu.addMenu(translated(msg("The %1 view", label.toStdString()))), page,
                       name, document.study());

    const Drawing whole = [window](QPainter& painter, const QRectF&, const Theme&) {
        window->render(&painter);
    };
    const ExportOptions options{window->size(), &currentTheme()};
    addExportActions(
        *menu.addMenu(translated(msg("The whole window"))), "window", pictureSuffixes(false),
        [=](const QString& path) {
            return exportDrawing(path, whole, window->windowTitle(), options);
        },
        [=] { return imageOf(whole, options); });

    const auto writeReport = [window, &document](const QString& path) {
        // Exact counts at the real scale may take many minutes.
        const Effort effort = document.scale() == Scale::Real ? Effort::Estimate : Effort::Exact;
        return underProgressDialog(window, [&](const Progress& progress) {
            return exportReport(path, document, effort, progress);
        });
    };
    menu.addAction(translated(msg("Report as PDF…")), window,
                   [=] { askAndExport(window, "report", "pdf", writeReport); })
        ->setEnabled(document.study() != nullptr);
}

} // namespace tilescope::inline exporting

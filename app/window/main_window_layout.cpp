// The widths of the main window's columns, and what it remembers of its shape.

#include "app/window/main_window.h"

#include "app/document/kernel_analysis.h"
#include "app/pages/chart_column.h"
#include "app/widgets/settings.h"
#include "app/widgets/style_sheet.h"
#include "app/window/page_stack.h"
#include <QAction>
#include <QPushButton>
#include <QSplitter>

namespace tilescope::inline window {
namespace {

/// In pixels. With its gutter, a kernel needs the first for lines of about 60 characters.
constexpr int kKernelWidth = 620;
constexpr int kLeastPageWidth = 620;
constexpr int kLeastChartsWidth = 310;

} // namespace

void MainWindow::resizeEvent(QResizeEvent*)
{
    showChartsIfRoom();
}

void MainWindow::makeRoomForKernels()
{
    m_chartsButton = styled("quiet", new QPushButton(tr("Charts")));
    m_chartsButton->setCheckable(true);
    m_chartsButton->hide();
    m_pages->addCornerWidget(m_chartsButton);
    connect(m_chartsButton, &QPushButton::clicked, this, [this] {
        m_wantsChartsIfCrowded = !m_wantsChartsIfCrowded;
        showChartsIfRoom();
    });
    connect(&m_document->kernels(), &KernelAnalysis::hasKernelChanged, this,
            &MainWindow::showChartsIfRoom);
}

bool MainWindow::isCrowded() const
{
    return m_document->kernels().hasKernel() && !m_columns->widget(0)->isHidden() &&
           width() < kKernelWidth + kLeastPageWidth + kLeastChartsWidth;
}

void MainWindow::setWantsCharts(bool wants)
{
    // Whoever switches charts that have made way for a kernel wants to see them.
    m_wantsCharts = wants || (isCrowded() && !m_wantsChartsIfCrowded);
    m_wantsChartsIfCrowded = m_wantsCharts && isCrowded();
    m_paneSwitches[1]->setChecked(m_wantsCharts);
    showChartsIfRoom();
}

void MainWindow::showChartsIfRoom()
{
    const bool isWide = m_pages->kind().isWide || m_pages->page().hasSidePanel();
    const bool couldShow = m_wantsCharts && !isWide;
    const bool shows = couldShow && (!isCrowded() || m_wantsChartsIfCrowded);
    m_charts->setVisible(shows);
    m_chartsButton->setChecked(shows);
    m_chartsButton->setVisible(couldShow && isCrowded());
    if (m_hasUserWidths)
        return;
    int editors = std::clamp(width() / 4, 370, 480);
    int charts = std::clamp(width() * 19 / 80, kLeastChartsWidth, 440);
    if (m_document->kernels().hasKernel()) {
        charts = std::clamp(width() / 5, kLeastChartsWidth, 440);
        // Where the charts have made way, a wide page takes its room from the editors.
        const int rest = !isCrowded() || shows ? kLeastPageWidth + charts : isWide ? 780 : 680;
        editors = std::clamp(width() - rest - 2, 430, std::max(700, width() * 2 / 5));
    }
    m_columns->setSizes({editors, width() - editors - (shows ? charts + 2 : 1), charts});
}

void MainWindow::rememberLayout() const
{
    QSettings settings = userSettings();
    settings.beginGroup("layout");
    settings.setValue("geometry", saveGeometry());
    // Columns that nobody has dragged go on following the window's width.
    settings.setValue("columns", m_hasUserWidths ? m_columns->saveState() : QByteArray());
    for (const QAction* pane : m_paneSwitches)
        settings.setValue(pane->objectName(), pane->isChecked());
}

void MainWindow::restoreLayout()
{
    QSettings settings = userSettings();
    settings.beginGroup("layout");
    restoreGeometry(settings.value("geometry").toByteArray());
    // Never start in full screen: a user who did not press F11 would not know how to leave it.
    setWindowState(windowState() & ~Qt::WindowFullScreen);
    m_hasUserWidths = m_columns->restoreState(settings.value("columns").toByteArray());
    for (QAction* pane : m_paneSwitches) {
        if (pane->isChecked() != settings.value(pane->objectName(), true).toBool())
            pane->trigger();
    }
}

} // namespace tilescope::inline window

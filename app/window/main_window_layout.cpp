// The widths of the main window's columns, and what it remembers of its shape.

#include "app/window/main_window.h"

#include "app/document/kernel_analysis.h"
#include "app/pages/chart_column.h"
#include "app/widgets/settings.h"
#include "app/widgets/style_sheet.h"
#include "app/window/columns.h"
#include "app/window/page_stack.h"
#include <QAction>
#include <QPushButton>

namespace tilescope::inline window {
namespace {

/// In pixels. With its gutter, a kernel needs the first for lines of about 60 characters.
constexpr int kKernelWidth = 620;
constexpr int kLeastPageWidth = 620;
constexpr int kLeastChartsWidth = 310;
/// A user who widens the editors may take this much more from the page, before the charts go.
constexpr int kPageGive = 70;

} // namespace

void MainWindow::followColumns()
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
    connect(m_pages, &PageStack::turned, this, &MainWindow::showChartsIfRoom);
    connect(m_columns, &Columns::resized, this, &MainWindow::showChartsIfRoom);
    connect(m_columns, &Columns::splitterMoved, this, [this](int, int handle) {
        if (m_presenter != nullptr)
            return;
        if (handle == 1)
            m_editorsWidth = m_columns->sizes()[0];
        else
            m_chartsWidth = m_columns->sizes()[2];
        showChartsIfRoom();
    });
    connect(m_columns, &Columns::doubleClicked, this, [this](int column) {
        if (column == 1) {
            toggleWideEditors();
        } else {
            m_chartsWidth = 0;
            showChartsIfRoom();
        }
    });
}

bool MainWindow::isCrowded() const
{
    const int editors = m_editorsWidth > 0                  ? m_editorsWidth - kPageGive
                        : m_document->kernels().hasKernel() ? kKernelWidth
                                                            : 0;
    return editors > 0 && m_paneSwitches[0]->isChecked() &&
           m_columns->width() < editors + kLeastPageWidth + kLeastChartsWidth;
}

int MainWindow::usualEditorsWidth() const
{
    const int width = m_columns->width();
    if (!m_document->kernels().hasKernel())
        return std::clamp(width / 4, 370, 480);
    // Where the charts have made way, a wide page takes its room from the editors.
    const bool hasCharts =
        width >= kKernelWidth + kLeastPageWidth + kLeastChartsWidth || m_wantsChartsIfCrowded;
    const int rest = hasCharts ? kLeastPageWidth + std::clamp(width / 5, kLeastChartsWidth, 440)
                     : m_pages->kind().isWide ? 780
                                              : 680;
    return std::clamp(width - rest - Columns::kHandlePx, 430, std::max(700, width * 2 / 5));
}

void MainWindow::toggleWideEditors()
{
    if (m_presenter != nullptr)
        return;
    const int usual = usualEditorsWidth();
    const bool areWide = m_editorsWidth > usual && m_paneSwitches[0]->isChecked();
    m_editorsWidth =
        areWide ? 0 : std::max({kKernelWidth, m_columns->width() * 2 / 5, usual + 120});
    m_wantsChartsIfCrowded = false;
    m_paneSwitches[0]->setChecked(true);
    showChartsIfRoom();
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
    const bool isPresenting = m_presenter != nullptr;
    const bool isWide = m_pages->kind().isWide || m_pages->page().hasSidePanel();
    const bool couldShow = m_wantsCharts && !isWide && !isPresenting;
    const bool shows = couldShow && (!isCrowded() || m_wantsChartsIfCrowded);
    m_columns->widget(0)->setVisible(m_paneSwitches[0]->isChecked() && !isPresenting);
    m_columns->widget(2)->setVisible(shows);
    m_chartsButton->setChecked(shows);
    m_chartsButton->setVisible(couldShow && isCrowded());
    if (m_besidePicture != nullptr)
        m_besidePicture->setVisible(isPresenting && m_beside.sideWidth() > 0);
    if (isPresenting) {
        m_columns->setOuterWidths(0, m_beside.sideWidth());
        return;
    }
    const int width = m_columns->width();
    const int usual = usualEditorsWidth();
    const int most = width - (kLeastPageWidth - 2 * kPageGive) - (shows ? kLeastChartsWidth : 0);
    const int editors =
        m_editorsWidth > 0 ? std::min(m_editorsWidth, std::max(most, usual)) : usual;
    const int share = m_document->kernels().hasKernel() ? width / 5 : width * 37 / 160;
    const int charts =
        std::clamp(std::min(share, width - editors - kLeastPageWidth), kLeastChartsWidth, 440);
    m_columns->setOuterWidths(editors, m_chartsWidth > 0 ? m_chartsWidth : charts);
}

void MainWindow::rememberLayout() const
{
    QSettings settings = userSettings();
    settings.beginGroup("layout");
    settings.setValue("geometry", saveGeometry());
    settings.setValue("editorsWidth", m_editorsWidth);
    settings.setValue("chartsWidth", m_chartsWidth);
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
    m_editorsWidth = settings.value("editorsWidth").toInt();
    m_chartsWidth = settings.value("chartsWidth").toInt();
    for (QAction* pane : m_paneSwitches) {
        if (pane->isChecked() != settings.value(pane->objectName(), true).toBool())
            pane->trigger();
    }
    showChartsIfRoom();
}

} // namespace tilescope::inline window

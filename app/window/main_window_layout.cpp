// The widths of the main window's columns, and what it remembers of its shape.

#include "app/window/main_window.h"

#include "app/pages/chart_column.h"
#include "app/widgets/settings.h"
#include "app/window/page_stack.h"
#include <QAction>
#include <QSplitter>

namespace tilescope::inline window {

void MainWindow::resizeEvent(QResizeEvent*)
{
    if (m_hasUserWidths)
        return;
    const int editors = std::clamp(width() / 4, 370, 480);
    const int charts = std::clamp(width() * 19 / 80, 310, 440);
    m_columns->setSizes({editors, width() - editors - charts - 2, charts});
}

void MainWindow::showChartsIfRoom()
{
    m_charts->setVisible(m_wantsCharts && !m_pages->kind().isWide);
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

#include "app/window/run_menu.h"

#include "app/window/computer_dialog.h"

#include <QActionGroup>
#include <QMenu>
#include <QThread>

namespace tilescope::inline window {
namespace {

void addSwitch(QMenu& menu, Runs& runs, const QString& label, bool RunOptions::* option)
{
    QAction* action =
        menu.addAction(label, &runs, [&runs, option](bool isOn) { runs.setOption(option, isOn); });
    action->setCheckable(true);
    action->setChecked(runs.options().*option);
}

void addThreadChoices(QMenu& menu, Runs& runs)
{
    auto* group = new QActionGroup(&menu);
    for (int threads = 0; threads <= QThread::idealThreadCount();
         threads = std::max(1, 2 * threads)) {
        QAction* action = menu.addAction(
            threads == 0 ? QMenu::tr("One for each core") : QString::number(threads), &runs,
            [&runs, threads] { runs.setOption(&RunOptions::threads, threads); });
        group->addAction(action)->setCheckable(true);
        action->setChecked(threads == runs.options().threads);
    }
}

} // namespace

void fillRunMenu(QMenu& menu, Runs& runs)
{
    menu.addAction(QMenu::tr("&Run for real"), Qt::CTRL | Qt::Key_R, &runs, &Runs::start);
    menu.addAction(QMenu::tr("&Cancel the run"), Qt::CTRL | Qt::Key_Period, &runs, &Runs::cancel);
    menu.addAction(QMenu::tr("Run after every &edit"), &runs, &Runs::setAutomatic)
        ->setCheckable(true);
    menu.addSeparator();
    addThreadChoices(*menu.addMenu(QMenu::tr("&Threads of a parallel loop")), runs);
    addSwitch(menu, runs, QMenu::tr("Let the compiler &vectorise and reorder"),
              &RunOptions::letsCompilerTry);
    addSwitch(menu, runs, QMenu::tr("Time the &library too"), &RunOptions::timesLibrary);
    menu.addAction(QMenu::tr("&Where kernels run…"), &runs, [&menu, &runs] {
        auto* dialog = new ComputerDialog(runs, menu.parentWidget());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
    menu.addSeparator();
    menu.addAction(QMenu::tr("&Forget the measured variants"), &runs, &Runs::clear);
}

} // namespace tilescope::inline window

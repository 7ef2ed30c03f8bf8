#include "app/editor/step_menus.h"

#include "app/editor/step_card.h"
#include "app/widgets/theme.h"
#include "core/ir/walk.h"

#include <QMenu>

namespace tilescope::inline editor {
namespace {

/// Finds the legal steps in the background, and inserts them before `notice`, the "searching" item.
void seekSteps(QMenu& menu, QAction* notice, Document& document, LoopId loop)
{
    const auto work = [study = document.study(), loop](const Progress& progress) {
        return legalStepsAt(study->nest(), loop, study->parameters, study->machine, progress);
    };
    (new Worker(&menu))
        ->run(work, [&menu, notice, &document](const std::vector<std::string>& steps) {
            for (const std::string& step : steps) {
                auto* action = new QAction(QString::fromStdString(step), &menu);
                action->setFont(codeFont(14));
                QObject::connect(action, &QAction::triggered, &document,
                                 [&document, step] { document.replaceStep({}, {step}); });
                menu.insertAction(notice, action);
            }
            notice->setText(QMenu::tr("No step is legal here"));
            notice->setVisible(steps.empty());
        });
}

void addStepsOfLoop(QMenu& menu, Document& document, LoopId loop)
{
    QAction* notice = menu.addAction(QMenu::tr("Proving steps…"));
    notice->setEnabled(false);
    explainSteps(menu);
    QObject::connect(
        &menu, &QMenu::aboutToShow, &menu,
        [&menu, notice, &document, loop] { seekSteps(menu, notice, document, loop); },
        Qt::SingleShotConnection);
}

} // namespace

void addLegalSteps(QMenu& menu, Document& document, const std::vector<LoopId>& loops)
{
    if (loops.size() == 1) {
        addStepsOfLoop(menu, document, loops.front());
        return;
    }
    for (const LoopId loop : loops) {
        const QString name = QString::fromStdString(loopLabel(document.study()->nest(), loop));
        addStepsOfLoop(*menu.addMenu(QMenu::tr("Loop %1").arg(name)), document, loop);
    }
}

void addEveryKindOfStep(QMenu& menu, const std::function<void(const std::string&)>& add)
{
    menu.addAction(QMenu::tr("Every kind of step"))->setEnabled(false);
    QMenu* topic = nullptr;
    for (const StepHelp& help : stepCatalogue()) {
        const QString title = translated(stepGuideAt(help.keyword)->topic);
        if (topic == nullptr || topic->title() != title) {
            topic = menu.addMenu(title);
            explainSteps(*topic);
        }
        topic
            ->addAction(QString::fromStdString(help.example), topic,
                        [add, help] { add(help.example); })
            ->setFont(codeFont(14));
    }
}

std::vector<LoopId> loopsOf(const Study& study, std::optional<int> programLine)
{
    std::vector<LoopId> loops;
    forEach<Loop>(study.nest().body, [&](const Loop& loop) {
        if (loop.form != Loop::Form::Counted)
            return;
        if (!programLine ||
            (loop.span.text == Span::Text::Program && loop.span.line == programLine))
            loops.push_back(loop.id);
    });
    return loops;
}

} // namespace tilescope::inline editor

#include "app/editor/step_panel.h"

#include "app/editor/schedule_editor.h"
#include "app/editor/step_card.h"
#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/base/text.h"

#include <QApplication>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTextBlock>
#include <QTimer>
#include <QVBoxLayout>

namespace tilescope::inline editor {
namespace {

using Verdict = StepOutcome::Verdict;

/// Two buttons share a row if both are short.
void addButton(QVBoxLayout& column, const QString& label, const QString& tip,
               const std::function<void()>& action)
{
    constexpr int kRowWidth = 290;
    auto* button = styled("small", new QPushButton(asLiteralLabel(label)));
    button->setToolTip(asLiteralHtml(tip));
    QObject::connect(button, &QPushButton::clicked, button, action);
    auto* row = qobject_cast<QHBoxLayout*>(column.itemAt(column.count() - 1)->layout());
    if (!row || row->sizeHint().width() + button->sizeHint().width() > kRowWidth) {
        row = new QHBoxLayout;
        row->addStretch();
        column.addLayout(row);
    }
    row->insertWidget(row->count() - 1, button);
}

/// The word that made the step fail, if it looks like a size that nothing defines yet.
std::optional<std::string> unknownSize(const Study& study, const StepOutcome& step)
{
    const Span span = step.problem->span;
    const QString line = QString::fromStdString(study.experiment.schedule)
                             .section('\n', span.line - 1, span.line - 1);
    const QString word = line.mid(span.column - 1, span.length);
    std::string name = word.toStdString();
    if (span.column <= step.span.column || !isParameterName(name) || word != word.toUpper() ||
        valueOf(study.parameters, name) || study.nest().findArray(name))
        return {};
    return name;
}

void addRepairButtons(QVBoxLayout& column, Document& document, const StepOutcome& step)
{
    const auto replaceBy = [&document, span = step.span](const std::vector<std::string>& steps) {
        return [&document, span, steps] { document.replaceStep(span, steps); };
    };
    if (step.verdict == Verdict::Forced) {
        const std::string plain =
            QString::fromStdString(step.text).simplified().section(' ', 1).toStdString();
        addButton(column, QObject::tr("Stop forcing it"), QString::fromStdString(plain),
                  replaceBy({plain}));
        return;
    }
    for (const Repair& repair : step.repairs)
        addButton(column, translated(repair.label),
                  QString::fromStdString(joined(repair.steps, "\n")), replaceBy(repair.steps));
    if (step.verdict == Verdict::Refused && step.witness)
        addButton(column, QObject::tr("Force it and watch"),
                  QObject::tr("Applies it anyway. A real run then marks the wrong elements."),
                  replaceBy({"force " + step.text}));
    if (step.verdict != Verdict::Invalid)
        return;
    if (const auto name = unknownSize(*document.study(), step)) {
        constexpr std::int64_t kFirstValue = 4;
        addButton(column, QObject::tr("Make %1 a slider").arg(QString::fromStdString(*name)), {},
                  [&document, name] { document.setParameter(*name, kFirstValue, Scale::Watched); });
    }
}

/// Scrolls the editors' column towards the card, as far as leaves the schedule in sight.
void scrollToCard(QWidget& card, ScheduleEditor& schedule)
{
    for (QWidget* around = &card; around != nullptr && card.isVisible();
         around = around->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(around)) {
            const int top = schedule.mapTo(area->widget(), QPoint()).y();
            const int bottom = card.mapTo(area->widget(), card.rect().bottomLeft()).y();
            QScrollBar& bar = *area->verticalScrollBar();
            bar.setValue(std::max(bar.value(), std::min(top - 6, bottom + 44 - area->height())));
            return;
        }
    }
}

} // namespace

QWidget* makeStepPanel(Document& document, const StepOutcome& step)
{
    if (!step.problem && step.notes.empty())
        return nullptr;
    auto* panel = new QWidget;
    panel->setCursor(Qt::ArrowCursor);
    QVBoxLayout* column =
        step.problem ? stackIn(panel, 6, {0, 4, 0, 8}, {}) : stackIn(panel, 2, {0, 0, 0, 3}, {});
    const auto say = [&](const Message& message, const TextStyle& style) {
        auto* label = new MessageLabel(style);
        label->setMessage(message, document.hues());
        column->addWidget(label);
    };
    if (step.problem) {
        say(step.problem->message, {.pixels = 14});
        if (!step.problem->hint.empty() && step.repairs.empty())
            say(step.problem->hint, kNoteStyle);
        addRepairButtons(*column, document, step);
    }
    for (const Message& note : step.notes)
        say(note, kNoteStyle);
    return panel;
}

QWidget* makeSelectedStepCard(ScheduleEditor& schedule)
{
    auto* card = new StepCard(kSmallPx);
    explainSteps(schedule);
    card->hide();
    QObject::connect(
        &schedule, &ScheduleEditor::selected, card, [card, &schedule](int appliedLine) {
            const QTextBlock block =
                schedule.document()->findBlockByNumber(schedule.selectedLine() - 1);
            const QTextCursor cursor = schedule.textCursor();
            const int column = cursor.block() == block ? cursor.positionInBlock() + 1 : 1;
            const StepGuide* guide = stepGuideAt(block.text().toStdString(), column);
            if (guide != nullptr)
                card->setGuide(*guide, appliedLine == 0);
            // The text must not move between the two clicks of a double click.
            if (guide != nullptr && card->isHidden())
                QTimer::singleShot(QApplication::doubleClickInterval(), card,
                                   [card, &schedule] { scrollToCard(*card, schedule); });
            card->setVisible(guide != nullptr);
        });
    return card;
}

} // namespace tilescope::inline editor

#include "app/editor/editor_pane.h"

#include "app/document/kernel_analysis.h"
#include "app/editor/code_tabs.h"
#include "app/editor/dataflow_panel.h"
#include "app/editor/fit_panel.h"
#include "app/editor/generated_views.h"
#include "app/editor/loop_gutter.h"
#include "app/editor/reference_panel.h"
#include "app/editor/schedule_editor.h"
#include "app/editor/sizes_panel.h"
#include "app/editor/trace_panel.h"
#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/model/gpu/occupancy.h"

#include <QEvent>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace tilescope::inline editor {
namespace {

/// A card under a heading that has a button at its right.
QWidget* sectionOf(const QString& title, QPushButton* button, QWidget* card)
{
    QHBoxLayout* heading =
        rowIn(nullptr, kUsualSpacing, {8, 0, 2, 0},
              {{styled("heading", new QLabel(title)), 1}, styled("quiet", button)});
    auto* section = new QWidget;
    stackIn(section, 6, {}, {heading, card});
    return section;
}

QWidget* diffSection(Document& document, ScheduleEditor* schedule)
{
    auto* diff = new StepDiffView(document);
    auto* close = new QPushButton(EditorPane::tr("Hide"));
    QWidget* section = sectionOf(EditorPane::tr("What this step changes"), close, diff);
    section->hide();
    QObject::connect(close, &QPushButton::clicked, schedule, [schedule] { schedule->select(0); });
    QObject::connect(schedule, &ScheduleEditor::selected, section, [=](int line) {
        diff->setStep(line);
        section->setVisible(line > 0);
    });
    return section;
}

/// Stands in for the schedule of a CUDA kernel, and offers to remove steps that are left over.
QWidget* kernelScheduleLine(Document& document)
{
    auto* line = new QWidget;
    auto* label = new MessageLabel(kNoteStyle);
    auto* remove = styled("small", new QPushButton(EditorPane::tr("Remove the steps")));
    label->setMessage(
        msg("**Schedule**: a CUDA kernel runs as it is written, and takes no steps."));
    rowIn(line, 8, {8, 0, 2, 0}, {{label, 1, Qt::AlignVCenter}, remove});
    QObject::connect(remove, &QPushButton::clicked, line, [&document] {
        document.edit(EditorPane::tr("Remove the steps"),
                      [](Experiment& experiment) { experiment.schedule.clear(); });
    });
    QObject::connect(&document, &Document::studyChanged, line, [remove, &document] {
        remove->setVisible(!document.study()->scheduled.steps.empty());
    });
    return line;
}

constexpr QMargins kColumnMargins(16, 12, 16, 12);

QScrollArea* scrollingColumn(std::initializer_list<QWidget*> widgets)
{
    auto* content = styled("pane", new QFrame);
    QVBoxLayout* column = stackIn(content, 16, widgets);
    column->setContentsMargins(kColumnMargins);
    column->addStretch(1);
    return scrollerOf(content);
}

} // namespace

QWidget* scheduleSection(Document& document, ScheduleEditor* schedule)
{
    auto* add = new QPushButton(EditorPane::tr("+ Add step"));
    QObject::connect(add, &QPushButton::clicked, schedule, [add, schedule] {
        popUpMenuUnder(*add, [schedule](QMenu& menu) { schedule->offerSteps(menu); });
    });
    QWidget* steps = sectionOf(EditorPane::tr("Schedule"), add, schedule);
    QWidget* noSteps = kernelScheduleLine(document);
    auto* section = new QWidget;
    stackIn(section, 0, {steps, noSteps});
    const auto choose = [=, &kernels = document.kernels()] {
        steps->setVisible(!kernels.hasKernel());
        noSteps->setVisible(kernels.hasKernel());
    };
    QObject::connect(&document.kernels(), &KernelAnalysis::hasKernelChanged, section, choose);
    choose();
    return section;
}

QWidget* launchSection(Document& document)
{
    auto* section = new QWidget;
    auto* title = styled("heading", new QLabel);
    auto* facts = new MessageLabel({.pixels = 14, .colour = &Theme::muted});
    stackIn(section, 4, {8, 0, 8, 0}, {title, facts});
    section->hide();
    QObject::connect(&document, &Document::studyChanged, section, [=, &document] {
        const Study& study = *document.study();
        const auto* gpu = study.machine.as<Gpu>();
        Message lines;
        for (const Message& fact : gpu ? launchFacts(study.nest(), *gpu) : std::vector<Message>())
            lines = lines.empty() ? fact : msg("%1%2%3", lines, "\u2028", fact);
        title->setText(study.scale == Scale::Real ? EditorPane::tr("Launch, in the real run")
                                                  : EditorPane::tr("Launch, as watched"));
        facts->setMessage(lines, document.hues());
        section->setVisible(!lines.empty());
    });
    return section;
}

EditorPane::EditorPane(Document& document, QWidget* parent)
    : QFrame(parent), m_document(document), m_code(new CodeTabs(document))
{
    styled("pane", this);
    setMinimumWidth(340);
    m_code->keepRunningCodeOnView();
    auto* schedule = new ScheduleEditor(document);
    m_texts =
        scrollingColumn({m_code, new ReferencePanel(document), scheduleSection(document, schedule),
                         diffSection(document, schedule), new DataflowPanel(document)});
    m_sizes = scrollingColumn(
        {new SizesPanel(document), new FitPanel(document), launchSection(document)});
    m_texts->widget()->installEventFilter(this);
    m_sizes->widget()->installEventFilter(this);
    connect(schedule, &QTextEdit::cursorPositionChanged, this, [this, schedule] {
        if (schedule->hasFocus()) {
            const QPoint point =
                schedule->mapTo(m_texts->widget(), schedule->cursorRect().center());
            m_texts->ensureVisible(0, point.y(), 0, 30);
        }
    });

    auto* program = new QWidget;
    stackIn(program, 0, {m_texts, styled("rule", new QFrame), m_sizes})->setStretch(0, 1);
    auto* trace = new TracePanel(document);
    stackIn(this, 0, {program, trace});
    trace->hide();
    connect(&document, &Document::experimentChanged, this, [program, trace, &document] {
        program->setVisible(!document.experiment().trace);
        trace->setVisible(document.experiment().trace.has_value());
    });
}

void EditorPane::resizeEvent(QResizeEvent*)
{
    shareHeight();
}

bool EditorPane::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest)
        shareHeight();
    return QFrame::eventFilter(watched, event);
}

void EditorPane::shareHeight()
{
    const bool hasKernel = m_document.kernels().hasKernel();
    const int given =
        std::min(heightOf(*m_sizes->widget(), width()), height() * (hasKernel ? 5 : 6) / 15);
    m_sizes->setFixedHeight(given);
    if (m_document.study() && !runsAsWritten(*m_document.study())) {
        // The tabs, and the schedule's heading and first steps, stay on view.
        constexpr int kAroundCode = 250;
        const int texts = height() - given;
        m_code->setMostHeight(std::max({120, texts * 3 / 5, texts - kAroundCode}));
        return;
    }
    // With no steps to leave room for, the text gets all that the rest does not need.
    const QRect column = rect().adjusted(0, 0, 0, -given - 1).marginsRemoved(kColumnMargins);
    int left = column.height() - m_code->heightAroundText(column.width());
    const QLayout& texts = *m_texts->widget()->layout();
    for (int at = 0; at < texts.count(); ++at)
        if (const QWidget* part = texts.itemAt(at)->widget();
            part && part != m_code && !part->isHidden())
            left -= texts.spacing() + heightOf(*part, column.width());
    m_code->setMostHeight(std::max(hasKernel ? 200 : (height() - given) * 3 / 5, left));
}

} // namespace tilescope::inline editor

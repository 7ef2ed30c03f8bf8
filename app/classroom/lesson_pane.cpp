#include "app/classroom/lesson_pane.h"

#include "app/classroom/task_panels.h"
#include "app/widgets/style_sheet.h"

#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QStyle>
#include <QVBoxLayout>

namespace tilescope::inline classroom {
namespace {

constexpr int kPaneMarginPx = 22;

QWidget* paddedStack(int top, int bottom, int spacing, std::initializer_list<QWidget*> widgets)
{
    auto* box = styled("pane", new QFrame);
    stackIn(box, spacing, widgets)->setContentsMargins(kPaneMarginPx, top, kPaneMarginPx, bottom);
    return box;
}

} // namespace

LessonPane::LessonPane(LessonSession& session, QWidget* parent)
    : QFrame(parent),
      m_session(session),
      m_count(styled("muted", new QLabel)),
      m_dashes(new StepDashes),
      m_title(new Prose),
      m_body(new Prose),
      m_problem(new MessageLabel({.pixels = 14, .colour = &Theme::refusal})),
      m_notesCard(new TextCard),
      m_notes(new Prose),
      m_back(new QPushButton(tr("‹ Back"))),
      m_next(new QPushButton)
{
    styled("pane", this);
    m_notesCard->setEnabled(false);
    m_notesCard->add(styled("muted", new QLabel(tr("Teacher's notes"))));
    m_notesCard->add(m_notes);
    QWidget* words = paddedStack(6, 14, 12, {m_problem, m_title, m_body, m_notesCard, nullptr});
    m_column = qobject_cast<QVBoxLayout*>(words->layout());
    m_scroller = scrollerOf(words);
    stackIn(this, 0, {makeHead(), m_scroller, styled("rule", new QFrame), makeFoot()});

    QScrollBar* bar = m_scroller->verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int most) {
        if (m_scrollsToRevealed && m_task != nullptr)
            bar->setValue(m_showsNotes ? most : std::min(most, m_task->y()));
    });
    connect(bar, &QScrollBar::actionTriggered, this, [this] { m_scrollsToRevealed = false; });
    connect(&session, &LessonSession::viewChanged, this, &LessonPane::followView);
    connect(&session, &LessonSession::stepContentChanged, this, &LessonPane::refresh);
    connect(&session.document(), &Document::studyChanged, this, &LessonPane::refresh);
}

QWidget* LessonPane::makeHead()
{
    auto* all = styled("quiet", new QPushButton(tr("‹ All lessons")));
    all->setStyleSheet("padding-left: 0; border: none");
    connect(all, &QPushButton::clicked, this, [this] { m_session.open(nullptr); });
    connect(m_dashes, &StepDashes::picked, &m_session, &LessonSession::goTo);
    return paddedStack(12, 4, 2, {rowOf({all, nullptr, m_count}), m_dashes});
}

QWidget* LessonPane::makeFoot()
{
    auto* reset = styled("quiet", new QPushButton(tr("Reset this step")));
    auto* explore = styled("quiet", new QPushButton(tr("Explore on my own")));
    reset->setToolTip(tr("Puts back the step's experiment and view"));
    explore->setToolTip(tr("Takes this experiment to the Explore side. The lesson waits here."));
    m_back->setToolTip("Page Up");
    m_next->setToolTip("Page Down");
    m_next->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(reset, &QPushButton::clicked, &m_session, &LessonSession::resetStep);
    connect(explore, &QPushButton::clicked, this, &LessonPane::exploreWanted);
    connect(m_back, &QPushButton::clicked, this, [this] { m_session.goTo(m_session.place() - 1); });
    connect(m_next, &QPushButton::clicked, this, [this] { m_session.goTo(m_session.place() + 1); });
    return paddedStack(10, 6, 4, {rowOf({m_back, m_next}), rowOf({reset, nullptr, explore})});
}

void LessonPane::setLargeType(bool isLarge)
{
    m_isLarge = isLarge;
    refresh();
}

void LessonPane::setShowsNotes(bool shows)
{
    m_showsNotes = m_scrollsToRevealed = shows;
    refresh();
}

int LessonPane::hiddenHeight() const
{
    return m_scroller->verticalScrollBar()->maximum();
}

/// An answer changes the view but keeps the task panel, whose button is still handling the click.
void LessonPane::followView()
{
    const LessonStep* step = m_session.lesson() ? &m_session.step() : nullptr;
    if (std::exchange(m_shownStep, step) == step && step != nullptr && !m_session.isAsking())
        return;
    if (m_task != nullptr) {
        if (m_task->isAncestorOf(window()->focusWidget()))
            setFocus(); // Otherwise Qt would move the focus to another pane.
        m_task->hide();
        std::exchange(m_task, nullptr)->deleteLater();
    }
    if (step != nullptr && step->question)
        m_task = new QuestionPanel(m_session);
    else if (step != nullptr && step->challenge)
        m_task = new ChallengePanel(m_session);
    if (m_task != nullptr) {
        m_task->setContentsMargins(0, 4, 0, 0);
        m_column->insertWidget(m_column->indexOf(m_notesCard), m_task);
    }
    m_revealedCount = -1;
    m_scrollsToRevealed = false;
    m_scroller->verticalScrollBar()->setValue(0);
}

void LessonPane::refresh()
{
    if (!m_session.lesson() || m_shownStep != &m_session.step())
        return;
    const Lesson& lesson = *m_session.lesson();
    const StepContent& content = m_session.content();
    const std::vector<LessonText>& glossaries = m_session.course().glossaries;
    const ProseStyle style{{m_isLarge ? kTitlePx : kBodyPx},
                           m_session.document().hues(),
                           glossaries.empty() ? nullptr : &inCurrentLanguage(glossaries)};
    const int place = m_session.place();
    m_count->setText(tr("Step %1 of %2").arg(place + 1).arg(lesson.steps.size()));
    m_dashes->setSteps(m_session.answers().progressIn(lesson), place);
    m_problem->setMessage(wordsOf(content.problem));
    m_problem->setVisible(content.problem.has_value());
    const bool isReady = !content.chapter.id.empty();
    m_title->setMarkdown(isReady ? content.chapter.opening.heading : tr("Counting…").toStdString(),
                         style.with(5, QFont::DemiBold, isReady ? &Theme::ink : &Theme::neutral));
    m_body->setMarkdown(content.chapter.opening.body, style);
    m_notes->setMarkdown(content.chapter.part("notes").body, style.with(-1));
    m_notesCard->setVisible(m_showsNotes && !m_notes->isHidden());
    const StepRecord record = m_session.record();
    if (m_task != nullptr) {
        m_task->refresh(style);
        m_task->setVisible(isReady);
    }
    const int revealedCount = record.hints + (record.isDone ? 1 : 0);
    m_scrollsToRevealed =
        m_scrollsToRevealed || (m_revealedCount >= 0 && revealedCount > m_revealedCount);
    m_revealedCount = revealedCount;

    const bool isLast = place + 1 == std::ssize(lesson.steps);
    m_back->setEnabled(place > 0);
    m_next->setText(!record.isDone           ? tr("Skip ›")
                    : !isLast                ? tr("Next ›")
                    : m_session.nextLesson() ? tr("Next lesson ›")
                                             : tr("Finish"));
    styled(record.isDone ? "primary" : "", m_next)->style()->polish(m_next);
}

} // namespace tilescope::inline classroom

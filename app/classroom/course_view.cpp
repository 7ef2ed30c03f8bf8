#include "app/classroom/course_view.h"

#include "app/classroom/cards.h"
#include "app/widgets/message_label.h"
#include "app/widgets/style_sheet.h"

#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include <QAction>
#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>

namespace tilescope::inline classroom {
namespace {

constexpr int kCardColumns = 3;
constexpr int kWidestCoursePx = 1140;
constexpr std::size_t kMostErrorsShown = 8;

std::ptrdiff_t stepsLeft(const Answers& answers, const Lesson& lesson)
{
    const std::vector<bool> done = answers.progressIn(lesson);
    return std::count(done.begin(), done.end(), false);
}

} // namespace

CourseView::CourseView(LessonSession& session, QList<QAction*> actions, QWidget* parent)
    : QScrollArea(parent), m_session(session), m_actions(std::move(actions))
{
    setAccessibleName(tr("Lessons"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&session, &LessonSession::courseChanged, this, &CourseView::rebuild);
}

void CourseView::showEvent(QShowEvent*)
{
    rebuild();
}

void CourseView::rebuild()
{
    if (!isVisible())
        return;
    const Course& course = m_session.course();
    auto* middle = new QWidget;
    middle->setMaximumWidth(kWidestCoursePx);
    QVBoxLayout* column = stackIn(middle, 4, {});
    addHead(*column);
    QGridLayout* grid = nullptr;
    for (std::size_t at = 0; at < course.lessons.size(); ++at) {
        const std::shared_ptr<const Lesson>& lesson = course.lessons[at];
        if (at == 0 || lesson->part != course.lessons[at - 1]->part) {
            const Passage part =
                course.outlines.empty()
                    ? Passage{lesson->part}
                    : inCurrentLanguage(course.outlines).chapter(lesson->part).opening;
            column->addSpacing(22);
            column->addWidget(new Prose(part.heading, {{kHeadlinePx, QFont::DemiBold}}));
            column->addWidget(new Prose(part.body, {{.colour = &Theme::muted}}));
            column->addSpacing(6);
            column->addLayout(grid = new QGridLayout);
            grid->setSpacing(10);
            for (int place = 0; place < kCardColumns; ++place)
                grid->setColumnStretch(place, 1);
        }
        const int count = grid->count();
        grid->addWidget(cardOf(lesson, static_cast<int>(at) + 1), count / kCardColumns,
                        count % kCardColumns);
    }
    column->addStretch(1);

    auto* content = styled("pane", new QFrame);
    auto* row = new QHBoxLayout(content);
    row->setContentsMargins(40, 28, 40, 40);
    row->addWidget(middle);
    // Delete the old content later: one of its buttons may be handling a click right now.
    const int scrolled = verticalScrollBar()->value();
    if (QWidget* old = takeWidget())
        old->deleteLater();
    setWidget(content);
    verticalScrollBar()->setValue(scrolled);
}

void CourseView::addHead(QVBoxLayout& column)
{
    const Course& course = m_session.course();
    const Passage opening = course.outlines.empty()
                                ? Passage{QDir(course.folder.c_str()).dirName().toStdString()}
                                : inCurrentLanguage(course.outlines).opening;
    column.addWidget(new Prose(opening.heading, {{28, QFont::DemiBold}}));
    column.addWidget(new Prose(opening.body, {{.colour = &Theme::muted}}));
    column.addSpacing(10);

    const auto isDone = [this](const std::shared_ptr<const Lesson>& lesson) {
        return stepsLeft(m_session.answers(), *lesson) == 0;
    };
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(8);
    column.addLayout(buttons);
    if (const auto next = std::ranges::find_if_not(course.lessons, isDone);
        next != course.lessons.end()) {
        const QString title = inCurrentLanguage((*next)->texts).opening.heading.c_str();
        const QString words =
            m_session.answers().records.empty() ? tr("Start: %1") : tr("Continue: %1");
        auto* go = styled("primary", new QPushButton(asLiteralLabel(words.arg(title.left(60)))));
        connect(go, &QPushButton::clicked, this,
                [this, lesson = *next] { m_session.open(lesson); });
        buttons->addWidget(go);
        buttons->addSpacing(6);
    }
    buttons->addWidget(
        styled("muted", new QLabel(tr("%1 of %2 lessons done")
                                       .arg(std::ranges::count_if(course.lessons, isDone))
                                       .arg(course.lessons.size()))),
        1);
    for (QAction* action : m_actions) {
        auto* button = new QPushButton(action->text());
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    for (std::size_t at = 0; at < std::min(course.lessonErrors.size(), kMostErrorsShown); ++at) {
        auto* label = new MessageLabel({.pixels = 14, .colour = &Theme::refusal});
        const Diagnostic problem = course.lessonErrors[at].placed();
        label->setMessage(wordsOf(problem));
        column.addSpacing(6);
        column.addWidget(label);
    }
}

QWidget* CourseView::cardOf(const std::shared_ptr<const Lesson>& lesson, int number)
{
    const Passage& opening = inCurrentLanguage(lesson->texts).opening;
    const bool isDone = stepsLeft(m_session.answers(), *lesson) == 0;
    auto* dashes = new StepDashes;
    dashes->setSteps(m_session.answers().progressIn(*lesson), -1);
    auto* card = new TextCard;
    card->setAccessibleName(opening.heading.c_str());
    card->setCursor(Qt::PointingHandCursor);
    card->add(rowOf(
        {styled("muted", new QLabel(tr("Lesson %1").arg(number))), nullptr,
         styled("muted", new QLabel(isDone ? tr("✓ Done") : tr("%1 min").arg(lesson->minutes)))}));
    card->add(new Prose(opening.heading, {{16, QFont::DemiBold}}));
    card->add(new Prose(opening.body, {{.pixels = 14, .colour = &Theme::muted}}), 1);
    card->add(dashes);
    connect(card, &TextCard::clicked, this, [this, lesson] { m_session.open(lesson); });
    return card;
}

} // namespace tilescope::inline classroom

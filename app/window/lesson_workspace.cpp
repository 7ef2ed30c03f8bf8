#include "app/window/lesson_workspace.h"

#include "app/classroom/course_view.h"
#include "app/classroom/spotlight.h"
#include "app/pages/movement/stage_view.h"
#include "app/pages/movement/timeline_strip.h"
#include "app/widgets/style_sheet.h"
#include "app/window/page_stack.h"
#include "app/window/status_line.h"
#include "core/lesson/editable_parts.h"

#include "app/widgets/parts.h"
#include "app/widgets/settings.h"
#include <QBoxLayout>
#include <QSplitter>
#include <QStackedLayout>

namespace tilescope::inline window {

namespace {

constexpr const char* kWordsWidthKey = "layout/lessonWords";
constexpr const char* kSideWidthKey = "layout/lessonSide";

} // namespace

LessonWorkspace::LessonWorkspace(LessonSession& session, const QList<QAction*>& actions,
                                 QWidget* parent)
    : QWidget(parent),
      m_session(session),
      m_sides(new QStackedLayout(this)),
      m_middle(new QStackedLayout(new QWidget)),
      m_pane(new LessonPane(session)),
      m_pages(new PageStack(session.document())),
      m_picture(new PictureView),
      m_side(new SideColumn(session.document()))
{
    Document& document = session.document();
    m_middle->addWidget(m_pages);
    m_middle->addWidget(m_picture);
    auto* columns = new QSplitter;
    columns->setHandleWidth(1);
    columns->setChildrenCollapsible(false);
    columns->addWidget(m_pane);
    columns->addWidget(m_middle->parentWidget());
    columns->addWidget(m_side);
    columns->setStretchFactor(1, 1);
    auto* lesson = new QWidget;
    stackIn(lesson, 0, {columns, styled("rule", new QFrame), new StatusLine(document, nullptr)})
        ->setStretch(0, 1);
    m_sides->addWidget(new CourseView(session, actions));
    m_sides->addWidget(lesson);

    connect(&session, &LessonSession::viewChanged, this, &LessonWorkspace::showView);
    connect(&session, &LessonSession::stepContentChanged, this,
            [this] { m_picture->setPicture(m_session.content().picture); });
    connect(columns, &QSplitter::splitterMoved, this, [this](int, int handle) {
        userSettings().setValue(handle == 1 ? kWordsWidthKey : kSideWidthKey,
                                handle == 1 ? m_pane->width() : m_side->width());
    });
    connect(m_pages, &PageStack::turned, this, &LessonWorkspace::placeSpotlights);
}

ChartColumn& LessonWorkspace::charts() const
{
    return m_side->charts();
}

QRect LessonWorkspace::scene() const
{
    const QWidget& shown =
        m_pages->isVisible() ? static_cast<QWidget&>(m_pages->page()) : *m_picture;
    const QRect box(shown.mapTo(this, QPoint()), shown.size());
    return m_side->isVisible() ? box | QRect(m_side->mapTo(this, QPoint()), m_side->size()) : box;
}

void LessonWorkspace::showView()
{
    if (!m_session.lesson()) {
        m_sides->setCurrentIndex(0);
        return;
    }
    const StepView& view = m_session.view();
    m_pages->setLocked(m_session.isAsking());
    // The page may suit only the study that is still on its way.
    m_pages->showWhenReady(QString::fromStdString(view.page.text),
                           QString::fromStdString(view.topic.text));
    m_middle->setCurrentIndex(view.picture.empty() ? 0 : 1);
    charts().keepEstimates(m_session.lesson()->experiment(view.experiment.text)->estimates);
    m_side->setView(view, m_session.isAsking());
    m_session.document().setEditable(editableIn(m_session.step(), m_session.isAsking()));
    m_sides->setCurrentIndex(1);
    placeSpotlights();
    shareWidth();
    m_pages->page().setFocus();
}

void LessonWorkspace::resizeEvent(QResizeEvent*)
{
    shareWidth();
}

void LessonWorkspace::shareWidth()
{
    // A column that nobody has dragged follows the window's width.
    const QSettings settings = userSettings();
    const int words =
        settings.value(kWordsWidthKey, std::clamp(width() * 27 / 100, 340, 460)).toInt();
    const int side = m_side->isHidden()
                         ? 0
                         : settings.value(kSideWidthKey, std::clamp(width() / 4, 364, 440)).toInt();
    qobject_cast<QSplitter*>(m_pane->parentWidget())
        ->setSizes({words, width() - words - side - 2, side});
}

void LessonWorkspace::placeSpotlights()
{
    qDeleteAll(findChildren<Spotlight*>(Qt::FindDirectChildrenOnly));
    if (!m_session.lesson())
        return;
    const StepView& view = m_session.view();
    const bool crowdsOut =
        m_pages->kind().isWide && m_pages->kind().name.toStdString() != view.page.text;
    m_side->setHidden(crowdsOut || (view.panels.empty() && view.charts.empty()));
    m_session.document().setHoveredArray({});
    for (const LocatedText& name : view.hidden)
        addSpotlight(name.text, true);
    for (const LocatedText& name : view.pointedAt)
        addSpotlight(name.text, false);
}

void LessonWorkspace::addSpotlight(const std::string& name, bool veils)
{
    Page& page = m_pages->page();
    QWidget* target = m_side->part(name);
    const int margin = target != nullptr ? 7 : name == "timeline" ? 3 : 0;
    if (name == "page")
        target = m_middle->currentIndex() == 0 ? static_cast<QWidget*>(&page) : m_picture;
    else if (name == "timeline")
        target = page.findChild<TimelineStrip*>();
    else if (name == "sentence")
        target = page.findChild<StageView*>();
    else if (target == nullptr)
        m_session.document().setHoveredArray(name);
    if (target == nullptr)
        return;
    const auto area = [target, margin] {
        const auto* stage = qobject_cast<StageView*>(target);
        return stage != nullptr ? stage->sentenceArea().adjusted(6, 0, -6, 3)
                                : target->rect().adjusted(-margin, -margin, margin, margin);
    };
    new Spotlight(veils ? Spotlight::Kind::Veil : Spotlight::Kind::Ring, *target, area, *this);
}

} // namespace tilescope::inline window

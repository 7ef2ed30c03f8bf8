#include "app/window/lesson_workspace.h"

#include "app/classroom/course_view.h"
#include "app/classroom/spotlight.h"
#include "app/pages/movement/stage_view.h"
#include "app/pages/movement/timeline_strip.h"
#include "app/widgets/style_sheet.h"
#include "app/window/columns.h"
#include "app/window/page_stack.h"
#include "app/window/status_line.h"

#include "app/widgets/parts.h"
#include "app/widgets/settings.h"
#include <QBoxLayout>
#include <QPushButton>
#include <QStackedLayout>

namespace tilescope::inline window {

namespace {

constexpr const char* kWordsWidthKey = "layout/lessonWords";
constexpr const char* kSideWidthKey = "layout/lessonSide";

PageLabels pageLabels()
{
    PageLabels labels;
    for (const PageKind& kind : pageKinds()) {
        // A lesson may be in English although the window is not.
        for (const QString& label : {kind.label, kind.name})
            labels.emplace(kind.name.toStdString(), label.toStdString());
    }
    return labels;
}

/// The control keeps its room, so that nothing moves when it arrives.
void setIntroduced(QWidget& control, bool isIntroduced)
{
    QSizePolicy policy = control.sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    control.setSizePolicy(policy);
    control.setVisible(isIntroduced);
}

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
      m_side(new SideColumn(session.document())),
      m_columns(new Columns)
{
    m_middle->addWidget(m_pages);
    m_middle->addWidget(m_picture);
    m_columns->addWidget(m_pane);
    m_columns->addWidget(m_middle->parentWidget());
    m_columns->addWidget(m_side);
    auto* lesson = new QWidget;
    stackIn(lesson, 0, {m_columns, m_footer = makeFooter()})->setStretch(0, 1);
    m_sides->addWidget(new CourseView(session, actions));
    m_sides->addWidget(lesson);

    connect(&session, &LessonSession::viewChanged, this, &LessonWorkspace::showView);
    connect(&session, &LessonSession::stepContentChanged, this,
            [this] { m_picture->setPicture(m_session.content().picture); });
    connect(m_columns, &Columns::splitterMoved, this, [this](int, int handle) {
        if (!m_beside)
            userSettings().setValue(handle == 1 ? kWordsWidthKey : kSideWidthKey,
                                    handle == 1 ? m_pane->width() : m_side->width());
    });
    connect(m_columns, &Columns::doubleClicked, this, [this](int column) {
        if (column == 2)
            toggleWideSide();
    });
    connect(m_columns, &Columns::resized, this, &LessonWorkspace::shareWidth);
    connect(m_pages, &PageStack::turned, this, &LessonWorkspace::followPage);
}

QWidget* LessonWorkspace::makeFooter()
{
    m_allControls = styled("quiet", new QPushButton(tr("Show all controls")));
    m_allControls->setCheckable(true);
    m_allControls->setToolTip(
        tr("A lesson shows a page or a control only once it has introduced it."));
    connect(m_allControls, &QPushButton::clicked, this, [this] {
        showControls();
        emit viewShown();
    });
    auto* status = new StatusLine(m_session.document(), nullptr);
    status->addWidget(m_allControls);
    connect(status, &StatusLine::resultWanted, this, [this] {
        if (m_pages->isLocked())
            return;
        m_middle->setCurrentIndex(0);
        m_pages->showPage("result");
    });
    auto* footer = new QWidget;
    stackIn(footer, 0, {styled("rule", new QFrame), status});
    return footer;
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

void LessonWorkspace::setBeside(std::optional<Beside> beside)
{
    if (std::exchange(m_beside, beside) == beside)
        return;
    m_footer->setVisible(!beside);
    m_pages->setTabsShown(!beside);
    m_pane->setVisible(!beside || beside->words);
    m_pane->setLargeType(beside.has_value());
    if (m_session.lesson())
        showSideColumn();
}

void LessonWorkspace::toggleWideSide()
{
    QSettings settings = userSettings();
    if (settings.value(kSideWidthKey, 0).toInt() > usualSideWidth())
        settings.remove(kSideWidthKey);
    else
        settings.setValue(kSideWidthKey, usualSideWidth() + 160);
    shareWidth();
}

StepView LessonWorkspace::shownView() const
{
    const StepView& view = m_session.view();
    return m_beside ? narrowedTo(*m_beside, view, m_session.isAsking()) : view;
}

void LessonWorkspace::showView()
{
    if (!m_session.lesson()) {
        m_sides->setCurrentIndex(0);
        emit viewShown();
        return;
    }
    const StepView& view = m_session.view();
    m_pages->setLocked(m_session.isAsking());
    showControls();
    // The page may suit only the study that is still on its way.
    m_pages->showWhenReady(QString::fromStdString(view.page.text),
                           QString::fromStdString(view.topic.text));
    m_middle->setCurrentIndex(view.picture.empty() ? 0 : 1);
    charts().keepEstimates(m_session.lesson()->experiment(view.experiment.text)->estimates);
    m_sides->setCurrentIndex(1);
    showSideColumn();
    m_pages->page().setFocus();
    emit viewShown();
}

void LessonWorkspace::showControls()
{
    const bool isAsking = m_session.isAsking();
    m_controls = m_allControls->isChecked()
                     ? LessonControls{.hasAll = true}
                     : controlsAt(*m_session.lesson(), m_session.place(), !isAsking, pageLabels());
    QStringList pages;
    for (const std::string& name : m_controls.names)
        pages << QString::fromStdString(name);
    m_pages->offerOnly(m_controls.hasAll ? std::nullopt : std::optional(pages));
    m_side->setControls(m_controls);
    using enum Document::Editing;
    m_session.document().setEditing(isAsking                     ? Locked
                                    : m_controls.has("gestures") ? Free
                                                                 : WithoutGestures);
    followPage();
}

void LessonWorkspace::showSideColumn()
{
    m_side->setView(shownView(), m_session.isAsking());
    followPage();
}

void LessonWorkspace::followPage()
{
    Page& page = m_pages->page();
    for (QWidget* strip : page.findChildren<TimelineStrip*>())
        setIntroduced(*strip, m_controls.has("timeline"));
    for (QWidget* box : page.findChildren<QWidget*>("stepUnit"))
        setIntroduced(*box, m_controls.has("step-by"));
    for (QWidget* box : page.findChildren<QWidget*>("playbackSpeed"))
        setIntroduced(*box, m_controls.has("playback-speed"));
    placeSpotlights();
    shareWidth();
}

int LessonWorkspace::usualSideWidth() const
{
    return std::clamp(m_columns->width() / 4, 358, 440);
}

void LessonWorkspace::shareWidth()
{
    if (m_beside) {
        m_columns->setOuterWidths(m_beside->wordsWidth(), m_beside->sideWidth());
        return;
    }
    // A column that nobody has dragged follows the window's width.
    const QSettings settings = userSettings();
    const int words = std::clamp(m_columns->width() * 53 / 200, 340, 460);
    m_columns->setOuterWidths(settings.value(kWordsWidthKey, words).toInt(),
                              settings.value(kSideWidthKey, usualSideWidth()).toInt());
}

void LessonWorkspace::placeSpotlights()
{
    qDeleteAll(findChildren<Spotlight*>(Qt::FindDirectChildrenOnly));
    if (!m_session.lesson())
        return;
    const StepView view = shownView();
    const bool crowdsOut =
        !m_beside && m_pages->kind().isWide && m_pages->kind().name.toStdString() != view.page.text;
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

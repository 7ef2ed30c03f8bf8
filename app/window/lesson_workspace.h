#pragma once

#include "app/classroom/beside.h"
#include "app/classroom/lesson_pane.h"
#include "app/classroom/lesson_session.h"
#include "app/classroom/picture_view.h"
#include "app/classroom/side_column.h"
#include "app/pages/chart_column.h"

#include <QWidget>

class QPushButton;
class QStackedLayout;

namespace tilescope::inline window {

class Columns;
class PageStack;

/// The Lessons side of the window: the course's overview, or a lesson's pane beside the page and
/// the charts that its step asks for. It shows only the controls that the lesson has introduced.
class LessonWorkspace : public QWidget {
    Q_OBJECT
public:
    /// The overview has a button for each of `actions`.
    LessonWorkspace(LessonSession& session, const QList<QAction*>& actions,
                    QWidget* parent = nullptr);

    [[nodiscard]] LessonPane& pane() const { return *m_pane; }
    [[nodiscard]] PageStack& pages() const { return *m_pages; }
    [[nodiscard]] ChartColumn& charts() const;
    /// The area of what a step shows, without the lesson's text and the page's tabs.
    [[nodiscard]] QRect scene() const;

    [[nodiscard]] const LessonControls& controls() const { return m_controls; }
    /// While presenting, only this stands beside the picture.
    void setBeside(std::optional<Beside> beside);
    /// Widens the right-hand column, or makes it as narrow as usual again.
    void toggleWideSide();

signals:
    /// It now shows another step, or other controls.
    void viewShown();

private:
    [[nodiscard]] QWidget* makeFooter();
    /// The step's view, or as much of it as is presented.
    [[nodiscard]] StepView shownView() const;
    [[nodiscard]] int usualSideWidth() const;
    void showView();
    void showControls();
    void showSideColumn();
    void followPage();
    void shareWidth();
    void placeSpotlights();
    void addSpotlight(const std::string& name, bool veils);

    LessonSession& m_session;
    QStackedLayout* m_sides;
    QStackedLayout* m_middle;
    LessonPane* m_pane;
    PageStack* m_pages;
    PictureView* m_picture;
    SideColumn* m_side;
    Columns* m_columns;
    QPushButton* m_allControls = nullptr;
    QWidget* m_footer = nullptr;
    LessonControls m_controls;
    std::optional<Beside> m_beside;
};

} // namespace tilescope::inline window

#pragma once

#include "app/classroom/lesson_pane.h"
#include "app/classroom/lesson_session.h"
#include "app/classroom/picture_view.h"
#include "app/classroom/side_column.h"
#include "app/pages/chart_column.h"

#include <QWidget>

class QStackedLayout;

namespace tilescope::inline window {

class PageStack;

/// The Lessons side of the window: the course's overview, or a lesson's pane beside the page and
/// the charts that its step asks for.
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

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showView();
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
};

} // namespace tilescope::inline window

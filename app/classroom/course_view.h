#pragma once

#include "app/classroom/lesson_session.h"

#include <QScrollArea>

class QVBoxLayout;

namespace tilescope::inline classroom {

/// The course's overview: its parts, and a card for each lesson with the student's progress.
class CourseView : public QScrollArea {
    Q_OBJECT
public:
    /// Each of `actions` gets a button beside the title.
    CourseView(LessonSession& session, QList<QAction*> actions, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rebuild();
    void addHead(QVBoxLayout& column);
    [[nodiscard]] QWidget* cardOf(const std::shared_ptr<const Lesson>& lesson, int number);

    LessonSession& m_session;
    QList<QAction*> m_actions;
};

} // namespace tilescope::inline classroom

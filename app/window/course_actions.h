#pragma once

#include "app/classroom/lesson_session.h"
#include "app/widgets/file_reader.h"

class QMenu;

namespace tilescope::inline window {

/// The Course menu: folders of lessons, the glossary, a student's answers and handouts.
class CourseActions : public QObject, public FileReader {
    Q_OBJECT
public:
    /// It fills `menu`.
    CourseActions(LessonSession& session, QMenu& menu, QWidget& window);

    /// The actions that get a button in the overview.
    [[nodiscard]] const QList<QAction*>& featured() const { return m_featured; }
    /// Opens a folder of lessons, a lesson's folder, a built-in lesson by name, or the built-in
    /// course for "". A failure emits `noticed`, and leaves the course as it was.
    void open(const QString& source);
    [[nodiscard]] InputFiles inputFiles() const override { return m_session.course().inputFiles; }

signals:
    void noticed(const Diagnostic& diagnostic);

private:
    void askToSaveAnswers();
    void askForHandout(const QString& kind);
    void askToRestart();

    LessonSession& m_session;
    QWidget& m_window;
    QList<QAction*> m_featured;
};

} // namespace tilescope::inline window

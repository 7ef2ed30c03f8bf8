#pragma once

#include "app/classroom/lesson_session.h"

#include <QWidget>

namespace tilescope::inline window {

/// Runs the event loop until a window's background work, and the layouts that follow, are done.
void settleLesson(const LessonSession& session, const QWidget& window);

/// Plays a lesson in a `LessonWorkspace` of its own, and writes it as a PDF: each step's text above
/// a picture of what it shows. A worksheet stops before each answer, and leaves space to write. It
/// runs the event loop, so it is for the command line.
[[nodiscard]] Result<void> writeHandout(const Course& course,
                                        const std::shared_ptr<const Lesson>& lesson,
                                        bool isWorksheet, const QString& path);

} // namespace tilescope::inline window

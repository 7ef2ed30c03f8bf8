#pragma once

#include "core/experiment/study.h"
#include "core/lesson/course.h"

namespace tilescope::inline lesson {

/// Fails unless the window has the view's page and topic for this study. It is passed in, since
/// core knows no widgets.
using CheckPage = std::function<Result<void>(const StepView&, const Study&)>;

/// Plays a lesson without a window: every figure has a value, every claim holds, every view exists,
/// the solution passes, the starting point fails, and no language of the course is missing.
[[nodiscard]] LessonErrors verifyLesson(const std::shared_ptr<const Lesson>& lesson,
                                        const Course& course, const CheckPage& checkPage,
                                        const Progress& progress = {});

/// Reports what one language of the course's outline or glossary has and another lacks.
[[nodiscard]] LessonErrors verifyCourseTexts(const Course& course);

} // namespace tilescope::inline lesson

#pragma once

#include "app/cli/terminal.h"
#include "app/widgets/charts/export_file.h"
#include "core/lesson/course.h"

namespace tilescope::inline cli {

struct StepPictures {
    std::string step;   ///< Empty for every step.
    std::string answer; ///< If empty, a wrong answer is given, since that shows the most text.
    bool presents = false;
    QString path; ///< Each file name gets the step's number and name before this suffix.
    ExportOptions options;
};

/// Saves the window at steps of the course's first lesson, and again after each answer or solution.
[[nodiscard]] Result<void> writeStepPictures(const Course& course, const StepPictures& request,
                                             Terminal& terminal);

/// Grades a folder of answers, or one file. Without a path the CSV goes to the terminal.
[[nodiscard]] Result<void> writeGrades(const std::filesystem::path& answers, const Course& course,
                                       const QString& path, Terminal& terminal);

} // namespace tilescope::inline cli

#pragma once

#include "core/lesson/lesson.h"

#include <QString>

namespace tilescope::inline classroom {

struct FilteredSvg {
    QString text; ///< Still not valid if the original was not.
    std::vector<Diagnostic> removed;
};

/// Qt would read any file that an SVG names. This writes the SVG again without references to
/// images, fonts and style sheets outside it. Embedded PNG and JPEG images stay.
[[nodiscard]] FilteredSvg filterSvg(const std::string& svg);

/// What `filterSvg` removes from the lesson's pictures.
[[nodiscard]] LessonErrors outsideReferencesIn(const Lesson& lesson);

} // namespace tilescope::inline classroom

#pragma once

#include "core/lesson/lesson.h"

#include <QDialog>

namespace tilescope::inline classroom {

/// Each term under its names in every language, with a field to search them.
class GlossaryDialog : public QDialog {
    Q_OBJECT
public:
    /// `glossaries` must not be empty.
    GlossaryDialog(const std::vector<LessonText>& glossaries, QWidget* parent);
};

} // namespace tilescope::inline classroom

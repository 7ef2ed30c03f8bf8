#pragma once

#include "app/cli/command.h"
#include "app/widgets/charts/export_file.h"
#include "core/base/text_file.h"
#include "core/experiment/study.h"

class QApplication;

namespace tilescope::inline cli {

/// The arguments of a command that writes a picture.
class PictureOptions {
public:
    PictureOptions();
    ~PictureOptions();

    /// `-o`, `--size` and `--dark`.
    [[nodiscard]] Options options();

    /// The file to write; empty if none was given.
    [[nodiscard]] QString output() const { return QString::fromStdString(m_output); }

    /// If there is a file to write, checks the arguments and that it can be written, and prepares
    /// Qt to draw without a display. Widgets may be created from here on, and must be destroyed
    /// before this object is.
    [[nodiscard]] Result<ExportOptions> start(const QStringList& suffixes = pictureSuffixes(true));

    /// Fails if the file to write is one of these. Call it once they are known, before the work.
    [[nodiscard]] Result<void> checkAgainst(const InputFiles& inputs) const;

    /// Call it after `start`. Does nothing if there is no file to write.
    [[nodiscard]] Result<void> write(const Figure& figure, const Hues& hues = {}) const;

private:
    std::string m_output;
    std::string m_size;
    bool m_isDark = false;
    ExportOptions m_chosen;
    std::unique_ptr<QApplication> m_application;
};

/// The figure with the title that the experiment has for it. A note tells of one that is left out.
[[nodiscard]] Figure withUsersTitle(Figure figure, const Study& study, Terminal& terminal);

} // namespace tilescope::inline cli

#pragma once

#include "core/base/text_file.h"

#include <QObject>

namespace tilescope::inline widgets {

/// A part of a window that has read some of the user's files. It must also be a `QObject` that
/// the window owns, directly or not.
class FileReader {
public:
    virtual ~FileReader() = default;

    [[nodiscard]] virtual InputFiles inputFiles() const = 0;
};

/// `checkOutputFile`, with the inputs of every reader in the window that `part` belongs to.
[[nodiscard]] Result<void> checkOutputOfWindow(const QObject& part, const QString& path);

} // namespace tilescope::inline widgets

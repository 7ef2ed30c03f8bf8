#pragma once

#include <QStringList>

namespace tilescope::inline editor {

struct DiffLine {
    enum class Change { None, Removed, Added };

    QString text;
    Change change = Change::None;

    bool operator==(const DiffLine&) const = default;
};

/// Both texts merged around their longest common subsequence of lines. A line that only moved in
/// or out by some indent has not changed, and appears as it is after.
[[nodiscard]] std::vector<DiffLine> diffOf(const QStringList& before, const QStringList& after);

} // namespace tilescope::inline editor

#pragma once

#include <QStringList>

namespace tilescope::inline editor {

struct DiffLine {
    enum class Change { None, Removed, Added };

    QString text;
    Change change = Change::None;

    bool operator==(const DiffLine&) const = default;
};

/// Both texts merged around their longest common subsequence of lines. A line whose indentation
/// alone differs counts as unchanged, and appears as in `after`.
[[nodiscard]] std::vector<DiffLine> diffOf(const QStringList& before, const QStringList& after);

} // namespace tilescope::inline editor

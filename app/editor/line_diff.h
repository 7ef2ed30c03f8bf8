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

/// Tells where an edit has put each line. Only the lines before the first change and after the last
/// one count as kept.
class LineMap {
public:
    LineMap() = default;
    LineMap(const std::string& before, const std::string& after);

    /// The number that a line of the new text had in the old one, or 0. Lines count from 1.
    [[nodiscard]] int oldLineOf(int line) const;
    /// Whether the line with this number in the old text, edited or not, still has that number.
    [[nodiscard]] bool keepsNumber(int oldLine) const { return m_shift == 0 || oldLine <= m_head; }

private:
    int m_head = 0;
    int m_tailStart = 1;
    int m_shift = 0; ///< How many lines longer the new text is.
};

} // namespace tilescope::inline editor

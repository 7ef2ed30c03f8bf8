#include "app/editor/line_diff.h"

#include "core/base/text.h"

#include <algorithm>

namespace tilescope::inline editor {

std::vector<DiffLine> diffOf(const QStringList& before, const QStringList& after)
{
    const auto isSame = [&](qsizetype old, qsizetype now) {
        return QStringView(before[old]).trimmed() == QStringView(after[now]).trimmed();
    };
    // common[old][now] is the length of the longest common subsequence from those lines on.
    std::vector<std::vector<int>> common(before.size() + 1, std::vector<int>(after.size() + 1));
    for (qsizetype old = before.size() - 1; old >= 0; --old)
        for (qsizetype now = after.size() - 1; now >= 0; --now)
            common[old][now] = isSame(old, now)
                                   ? common[old + 1][now + 1] + 1
                                   : std::max(common[old + 1][now], common[old][now + 1]);

    std::vector<DiffLine> lines;
    for (qsizetype old = 0, now = 0; old < before.size() || now < after.size();) {
        const bool hasBoth = old < before.size() && now < after.size();
        if (hasBoth && isSame(old, now)) {
            lines.push_back({after[now++]});
            ++old;
        } else if (hasBoth ? common[old + 1][now] >= common[old][now + 1] : old < before.size()) {
            lines.push_back({before[old++], DiffLine::Change::Removed});
        } else {
            lines.push_back({after[now++], DiffLine::Change::Added});
        }
    }
    return lines;
}

LineMap::LineMap(const std::string& before, const std::string& after)
{
    const std::vector<std::string> old = textLines(before);
    const std::vector<std::string> now = textLines(after);
    m_head = static_cast<int>(std::ranges::mismatch(old, now).in1 - old.begin());
    const auto tail =
        std::mismatch(old.rbegin(), old.rend() - m_head, now.rbegin(), now.rend() - m_head).first -
        old.rbegin();
    m_tailStart = static_cast<int>(std::ssize(now) - tail) + 1;
    m_shift = static_cast<int>(std::ssize(now) - std::ssize(old));
}

int LineMap::oldLineOf(int line) const
{
    return line <= m_head ? line : line >= m_tailStart ? line - m_shift : 0;
}

} // namespace tilescope::inline editor

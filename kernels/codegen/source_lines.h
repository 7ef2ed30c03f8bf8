#pragma once

#include <map>
#include <vector>

namespace tilescope::inline codegen {

/// The lines of a generated text, counted from 1, that were written for each part of a nest: a
/// statement, a barrier, or the test of an `If`.
class SourceLines {
public:
    void add(const void* part, int line) { m_lines[part].push_back(line); }
    /// Adds those of a text that follows `linesBefore` lines of this one.
    void append(const SourceLines& other, int linesBefore);
    void moveDown(int lines);

    [[nodiscard]] std::vector<int> linesOf(const void* part) const;

private:
    std::map<const void*, std::vector<int>> m_lines;
};

} // namespace tilescope::inline codegen

#include "kernels/codegen/source_lines.h"

#include <utility>

namespace tilescope::inline codegen {

void SourceLines::append(const SourceLines& other, int linesBefore)
{
    for (const auto& [part, lines] : other.m_lines)
        for (const int line : lines)
            add(part, linesBefore + line);
}

void SourceLines::moveDown(int lines)
{
    append(std::exchange(*this, {}), lines);
}

std::vector<int> SourceLines::linesOf(const void* part) const
{
    const auto found = m_lines.find(part);
    return found == m_lines.end() ? std::vector<int>() : found->second;
}

} // namespace tilescope::inline codegen

#pragma once

#include "core/nest/ranges.h"

namespace tilescope {

struct PrintedNest {
    /// What a line of the text shows, so that the window can link it to the tree.
    struct Line {
        std::optional<LoopId> loop;
        std::string statement; ///< Its name; empty on other lines.
    };

    std::string text;
    std::vector<Line> lines;
};

/// Prints C, with `#pragma` lines for marks, that `parseProgram` reads back as the same program.
[[nodiscard]] PrintedNest printNest(const Nest& nest);

/// Prints parts of one nest, which must outlive it.
class Printer {
public:
    explicit Printer(const Nest& nest);

    /// Uses `/` and `%` where the operand cannot be negative, else `floordiv` and `floormod`.
    [[nodiscard]] std::string text(const Index& index) const;
    [[nodiscard]] std::string text(const Expr& expr) const;
    /// Without the label and the final `;`.
    [[nodiscard]] std::string text(const Statement& statement) const;

private:
    const Nest& m_nest;
    std::vector<std::string> m_loopNames;
    std::vector<Range> m_ranges;
};

} // namespace tilescope

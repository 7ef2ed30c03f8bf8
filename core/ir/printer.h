#pragma once

#include "core/ir/ranges.h"

#include <array>
#include <set>

namespace tilescope::inline ir {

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

/// `name`, with whatever C does not allow in an identifier replaced.
[[nodiscard]] std::string identifierFor(std::string name);

/// "float A[4][8]", with `name` for the array's own.
[[nodiscard]] std::string declarationText(const Array& array, const std::string& name);

/// Prints parts of one nest, which must outlive it.
class Printer {
public:
    /// A hook that may replace the text of a subexpression, as generated code needs. The
    /// replacement must bind at least as tightly as a cast.
    using Spelling = std::function<std::optional<std::string>(const Expr&)>;

    /// Without a type for loop variables, they get the narrowest that holds all indices.
    explicit Printer(const Nest& nest, Spelling spelling = {},
                     std::optional<ScalarType> variableType = {});

    /// Uses `/` and `%` where the operand cannot be negative, else `floordiv` and `floormod`.
    [[nodiscard]] std::string text(const Index& index) const;
    /// The text has the expression's value. Its C type may differ only for an `Index`.
    [[nodiscard]] std::string text(const Expr& expr) const;
    /// Without the label and the final `;`.
    [[nodiscard]] std::string text(const Statement& statement) const;

    /// What stands to the right of the statement's `=` or `+=`.
    [[nodiscard]] std::string rightSide(const Statement& statement) const;

    [[nodiscard]] ScalarType variableType() const { return m_variableType; }
    /// The type that C gives the expression's `text`, once it is promoted.
    [[nodiscard]] ScalarType typeOfText(const Expr& expr) const;

    /// The printed names of loops and arrays: their own, with a suffix where one would hide
    /// another.
    [[nodiscard]] const std::string& loopName(LoopId loop) const { return m_loopNames[loop]; }
    [[nodiscard]] const std::string& arrayName(ArrayId array) const { return m_arrayNames[array]; }

private:
    /// Some text, and how tightly its outermost operator binds.
    struct PrintedExpr;

    [[nodiscard]] PrintedExpr printed(const Index::Term& term) const;
    [[nodiscard]] PrintedExpr printed(const Index& index) const;
    [[nodiscard]] PrintedExpr printed(const Expr& expr) const;
    /// Adds a cast or a suffix if the text of an `Index` would otherwise have another type.
    [[nodiscard]] PrintedExpr typed(const Expr& expr) const;
    /// Operands that C converts to a common type, with only those casts that it would not imply.
    [[nodiscard]] std::array<PrintedExpr, 2> balanced(const Expr& a, const Expr& b) const;
    [[nodiscard]] PrintedExpr call(const Expr& expr) const;
    [[nodiscard]] PrintedExpr operation(const Expr& expr) const;
    [[nodiscard]] std::string reference(const Expr& expr) const;
    void chooseNames(const Block& block, std::set<std::string>& visible);

    const Nest& m_nest;
    Spelling m_spelling;
    ScalarType m_variableType;
    std::vector<std::string> m_arrayNames;
    std::vector<std::string> m_loopNames;
    std::vector<Range> m_ranges;
};

} // namespace tilescope::inline ir

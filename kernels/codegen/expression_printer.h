#pragma once

#include "core/ir/printer.h"
#include "kernels/codegen/style.h"

#include <map>

namespace tilescope::inline codegen {

/// Prints the expressions and declarations of a lowered nest, which must outlive it. Subscripts
/// come in their stored order, and those that are not proved in bounds get a run-time check.
class ExpressionPrinter {
public:
    /// `function` keeps the names of struct types apart, where one file holds several nests.
    ExpressionPrinter(const Nest& nest, Dialect dialect, std::string function);
    ExpressionPrinter(const ExpressionPrinter&) = delete;
    ExpressionPrinter& operator=(const ExpressionPrinter&) = delete;
    ~ExpressionPrinter() = default;

    [[nodiscard]] std::string index(const Index& index) const { return m_printer.text(index); }
    [[nodiscard]] std::string value(const Expr& expr) const { return m_printer.text(expr); }
    /// The expression converted to the type, and parenthesized if an operator would need that.
    [[nodiscard]] std::string operand(const Expr& expr, ScalarType type) const;
    /// The element as an lvalue, to be assigned to or to have its address taken.
    [[nodiscard]] std::string place(const Expr& reference) const;
    /// The statement as C, without the final `;`.
    [[nodiscard]] std::string assignment(const Statement& statement) const;
    /// Assigns the value of `text` to the statement's chained targets.
    [[nodiscard]] std::string chained(const Statement& statement, std::string text) const;

    [[nodiscard]] const std::string& loopName(LoopId loop) const
    {
        return m_printer.loopName(loop);
    }
    [[nodiscard]] const std::string& arrayName(ArrayId array) const
    {
        return m_printer.arrayName(array);
    }
    /// The stem, with a number if an array, a loop or one of `others` has that name.
    [[nodiscard]] std::string unusedName(const std::string& stem,
                                         std::set<std::string> others = {}) const;
    /// The type of loop variables.
    [[nodiscard]] const std::string& indexType() const { return m_indexType; }

    /// "float A[4][9]". `elementType` stands in for the array's own.
    [[nodiscard]] std::string declaration(ArrayId array, std::string elementType = {}) const;
    /// "float (*DECLARATOR)[9]".
    [[nodiscard]] std::string pointer(ArrayId array, const std::string& declarator) const;
    [[nodiscard]] std::string structTypes() const;

    /// Scalars that the function being written reaches through a pointer.
    std::set<ArrayId> indirect;
    /// Variables declared in a vector loop. Each of their elements is a vector, with a value per
    /// lane.
    std::set<ArrayId> vectorized;
    /// Text that stands in for parts of the statement being written.
    std::map<const Expr*, std::string> substitutes;

private:
    /// How C declares an array: `struct { T field[inner]; } name[outer]`, or just `T name[outer]`.
    struct Shape {
        std::vector<int> outer;
        std::vector<int> inner;
    };

    [[nodiscard]] Shape shapeOf(const Array& array) const;
    [[nodiscard]] std::string extents(const Array& array, std::span<const int> dimensions) const;
    [[nodiscard]] std::string elementType(ArrayId array) const;
    [[nodiscard]] std::string subscripts(const Expr& reference,
                                         std::span<const int> dimensions) const;
    [[nodiscard]] std::optional<std::string> spelling(const Expr& expr) const;
    [[nodiscard]] std::string call(const Expr& call) const;

    const Nest& m_nest;
    Dialect m_dialect;
    std::string m_function;
    Printer m_printer;
    std::string m_indexType;
};

/// What a statement stores: `x + e` for `x += e`.
[[nodiscard]] Expr storedValue(const Statement& statement);

} // namespace tilescope::inline codegen

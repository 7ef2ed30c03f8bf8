#pragma once

#include "core/parse/conversions.h"
#include "core/parse/name_uses.h"
#include "core/parse/parser.h"

#include <map>

namespace tilescope::inline parse {

/// The symbol table at the parser's current position, which also resolves expressions there. It
/// infers the declarations that a pasted fragment leaves out. Its methods throw `ParseError`.
class Scope {
public:
    /// Stands for an extent that the array's accesses will decide.
    static constexpr std::int64_t kUnknownExtent = 0;
    static constexpr std::int64_t kMostElements = std::int64_t{1} << 50;

    Scope(ParsedProgram& program, const NameUses& uses, LoopContext& context,
          const ParseOptions& options);

    void open() { m_levels.emplace_back(); }
    void close() { m_levels.pop_back(); }

    /// Adds a name for a constant, or for an affine expression of loop variables.
    void addAlias(const std::string& name, Expr value, Span span);
    /// A constant that the user can change: a given value takes the place of `value`, and keeps its
    /// type.
    void addParameter(const std::string& name, Expr value, Span span);
    /// A declared name that gets its meaning later: a loop's counter, or a size.
    void addPlaceholder(const std::string& name, ScalarType type, Span span);
    ArrayId addArray(Array array);
    void addName(const std::string& name, ArrayId array, Span span);
    /// Notes that a loop has used the variable that this name has now, and left some value in it.
    void markUsedAsCounter(const std::string& name);
    /// Notes that the rest of the block may read the variable, whatever loops have done with it.
    void noteAssignment(const syntax::Expression& target);
    /// The type of the variable that has this name here. Empty if there is none.
    [[nodiscard]] std::optional<ScalarType> declaredType(const std::string& name);

    [[nodiscard]] Expr value(const syntax::Expression& expression);
    /// Like `value`, for what picks elements or iterations. See `ExprContext::isCoordinate`.
    [[nodiscard]] Expr coordinate(const syntax::Expression& expression);
    /// A coordinate that is converted to the type, if there is one. It may still need `wrapped`.
    [[nodiscard]] Expr unwrapped(const syntax::Expression& expression,
                                 std::optional<ScalarType> type = {});
    [[nodiscard]] ExprContext coordinateContext() const
    {
        return {m_context, m_program.notes, true};
    }
    [[nodiscard]] std::int64_t constant(const syntax::Expression& expression);
    /// What a statement writes.
    [[nodiscard]] Expr target(const syntax::Expression& expression);
    [[nodiscard]] ArrayId arrayNamed(const syntax::Expression& name);
    /// A hint that names the parameters behind some sizes.
    [[nodiscard]] Message
    parameterHint(const std::vector<std::optional<syntax::Expression>>& sizes) const;

    /// Fixes the unknown extents, with a note for each array. Returns the arrays that were never
    /// declared.
    std::vector<ArrayId> finishArrays();

private:
    struct Symbol {
        std::optional<ArrayId> array;
        std::optional<Expr> alias;
        std::optional<ScalarType> type; ///< As declared. A parameter that is only given has none.
        bool wasCounter = false;        ///< A loop has left a value in it that nothing stores.
        bool isAssignment = false;      ///< Stands for the same variable as the symbol further out.
        std::size_t loopDepth = 0;
        /// A loop that reads it in each iteration, and has not assigned it before that.
        std::optional<LoopId> readingLoop;
        Span readSpan;
    };

    [[nodiscard]] ExprContext exprContext() const
    {
        return {m_context, m_program.notes, m_isCoordinate};
    }
    void add(const std::string& name, Symbol symbol, Span span);
    [[nodiscard]] Symbol* find(const std::string& name);
    [[nodiscard]] Expr named(const syntax::Expression& name);
    [[nodiscard]] Expr unknownSize(const syntax::Expression& name, std::optional<ScalarType> type);
    [[nodiscard]] Expr subscript(const syntax::Expression& expression);
    /// It may still need `wrapped`.
    [[nodiscard]] Expr evaluate(const syntax::Expression& expression);
    [[nodiscard]] ArrayId arrayFor(const syntax::Expression& name, std::size_t rank, bool hasField);
    [[nodiscard]] Expr reference(const syntax::Expression& expression);
    [[nodiscard]] Expr fieldSubscript(ArrayId array, const syntax::Expression& member);
    [[nodiscard]] Expr composite(const syntax::Expression& expression);
    [[nodiscard]] Range rangeOfValue(const Expr& expr) const;
    void growToHold(const Expr& reference);

    ParsedProgram& m_program;
    const NameUses& m_uses;
    LoopContext& m_context;
    const ParseOptions& m_options;
    std::vector<std::map<std::string, Symbol>> m_levels{1};
    /// For each array with unknown extents, the extents that its accesses so far need.
    std::map<ArrayId, std::vector<std::int64_t>> m_needed;
    std::set<ArrayId> m_undeclared;
    std::set<std::string> m_definedParameters; ///< Those that the text defines.
    bool m_isCoordinate = false;
    std::int64_t m_indexTerms = 0;
};

} // namespace tilescope::inline parse

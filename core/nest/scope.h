#pragma once

#include "core/nest/loop_context.h"
#include "core/nest/name_uses.h"
#include "core/nest/parser.h"

#include <map>

namespace tilescope {

/// What names mean at the place that the parser has reached, and so what expressions mean there.
/// It makes up the declarations that a pasted fragment leaves out. Its methods throw `ParseError`.
class Scope {
public:
    /// Stands for an extent that the array's accesses will decide.
    static constexpr std::int64_t kUnknownExtent = 0;
    static constexpr std::int64_t kMostElements = std::int64_t{1} << 50;

    Scope(ParsedProgram& program, const NameUses& uses, const LoopContext& context,
          const ParseOptions& options);

    void open() { m_levels.emplace_back(); }
    void close() { m_levels.pop_back(); }

    /// A name for a constant or for a form of loop variables.
    void addAlias(const std::string& name, Expr value, Span span);
    /// A parameter with this value, unless one was given.
    void addParameter(const std::string& name, std::int64_t value, Span span);
    /// A declared name that gets its meaning later: a loop's counter, or a size.
    void addPlaceholder(const std::string& name, Span span);
    ArrayId addArray(Array array);
    void addName(const std::string& name, ArrayId array, Span span);
    /// Notes that a loop has used the variable that this name has now, and left some value in it.
    void spendAsCounter(const std::string& name);

    [[nodiscard]] Expr value(const syntax::Expression& expression);
    /// Like `value`, but casts that change no loop variable's value are dropped.
    [[nodiscard]] Expr coordinate(const syntax::Expression& expression);
    [[nodiscard]] std::int64_t constant(const syntax::Expression& expression);
    /// What a statement writes.
    [[nodiscard]] Expr target(const syntax::Expression& expression);
    [[nodiscard]] ArrayId arrayNamed(const syntax::Expression& name);
    /// A hint that names the parameters behind some sizes.
    [[nodiscard]] Message
    culprits(const std::vector<std::optional<syntax::Expression>>& sizes) const;

    /// Fixes the unknown extents, with a note for each array. Returns the arrays that were never
    /// declared.
    std::vector<ArrayId> finishArrays();

private:
    struct Symbol {
        std::optional<ArrayId> array;
        std::optional<Expr> alias;
        bool wasCounter = false;
    };

    void add(const std::string& name, Symbol symbol, Span span);
    [[nodiscard]] Symbol* find(const std::string& name);
    [[nodiscard]] Expr named(const syntax::Expression& name);
    [[nodiscard]] Expr unknownSize(const syntax::Expression& name);
    [[nodiscard]] ArrayId arrayFor(const syntax::Expression& name, std::size_t rank, bool hasField);
    [[nodiscard]] Expr reference(const syntax::Expression& expression);
    [[nodiscard]] Expr fieldSubscript(ArrayId array, const syntax::Expression& member);
    [[nodiscard]] Expr composite(const syntax::Expression& expression);
    [[nodiscard]] Range rangeOfValue(const Expr& expr) const;
    void growToHold(const Expr& reference);

    ParsedProgram& m_program;
    const NameUses& m_uses;
    const LoopContext& m_context;
    const ParseOptions& m_options;
    std::vector<std::map<std::string, Symbol>> m_levels{1};
    /// The extents that the accesses so far need, of each array that lacks some.
    std::map<ArrayId, std::vector<std::int64_t>> m_needed;
    std::set<ArrayId> m_undeclared;
    bool m_dropsCasts = false;
    std::int64_t m_indexTerms = 0;
};

} // namespace tilescope

#pragma once

#include "core/parse/operand.h"

namespace tilescope::inline parse {

struct ScopeLevel;

/// A function, and the names that are visible where it is defined.
struct Closure {
    const syntax::Function* function = nullptr;
    ScopeLevel* level = nullptr;
};

/// What a name stands for. A parameter that is only given has none of these.
struct Symbol {
    std::optional<VariableId> variable;
    bool isReference = false; ///< The variable is a pointer to what the name stands for.
    /// A value that needs no storage: a constant, or an affine expression of loop variables.
    std::optional<Operand> alias;
    std::optional<ScalarType>
        sizeType;              ///< Of a declared size, whose value is looked up at its use.
    std::optional<CType> type; ///< Of a template's parameter.
    std::optional<CType> sharedElement; ///< Of an `extern __shared__` array.
    std::vector<Closure> functions;
};

/// The names of one block.
struct ScopeLevel {
    ScopeLevel* outer = nullptr;
    std::map<std::string, Symbol> symbols;

    /// Null if neither this block nor one around it has the name.
    [[nodiscard]] Symbol* find(const std::string& name);
    /// Throws `ParseError` if this block has the name already.
    void add(const std::string& name, Symbol symbol, Span span);
};

/// A block whose names are visible for as long as it lives.
class OpenScope {
public:
    /// A function's block lies inside the one where it is defined, and not inside its caller's.
    explicit OpenScope(ScopeLevel*& current, ScopeLevel* outer = nullptr)
        : m_current(current), m_before(current), m_level{outer != nullptr ? outer : current}
    {
        current = &m_level;
    }
    OpenScope(const OpenScope&) = delete;
    OpenScope& operator=(const OpenScope&) = delete;
    ~OpenScope() { m_current = m_before; }

private:
    ScopeLevel*& m_current;
    ScopeLevel* m_before;
    ScopeLevel m_level;
};

} // namespace tilescope::inline parse

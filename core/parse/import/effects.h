#pragma once

#include "core/parse/import/calls.h"

#include <set>

namespace tilescope::inline parse::c {

/// Declarations by their `idOf`.
using Variables = std::map<std::string, CXCursor>;

[[nodiscard]] Variables united(Variables some, const Variables& others);
[[nodiscard]] bool shareAny(const Variables& some, const Variables& others);

/// What a piece of code may do, with all that it calls.
struct Effects {
    /// A call that the loop language lacks, a `goto`, or an `asm`.
    struct Foreign {
        Callee callee = Callee::Unknown;
        std::string name;
        Extent place;
        bool writesElements = false;
    };

    /// A `return`, or a call that ends the program. Not one for a null pointer.
    struct Exit {
        CXCursor statement;
        std::optional<CXCursor> test; ///< Of the `if` around it.
    };

    Variables mentioned;
    Variables read; ///< Where the value from before the code may be seen.
    Variables declared;
    Variables initialised;
    Variables assigned; ///< Also where only a field is, or the address is taken.
    Variables counters; ///< Assigned in the head of a `for`.
    Variables stored;   ///< Arrays and pointers whose elements are written.
    Variables functions;
    std::vector<Foreign> foreign;
    std::vector<Exit> exits;
    int loopDepth = 0;
    bool readsElements = false; ///< Numbers in arrays, other than the command line.
    bool writesElements = false;
    bool assignsInLoop = false;
    bool returns = false;

    [[nodiscard]] bool calls(Callee callee) const;
    /// All of the variables that get a value, but not the arrays that are stored to.
    [[nodiscard]] Variables written() const;
    [[nodiscard]] bool changesAnything() const;
};

/// Works out effects, and remembers those of functions.
class EffectFinder {
public:
    explicit EffectFinder(const Unit& unit) : m_unit(unit) {}

    /// Of statements that run one after another.
    [[nodiscard]] Effects of(const Cursors& code);
    /// Of a function's body, with its parameters and locals.
    [[nodiscard]] const Effects& ofFunction(CXCursor function);
    [[nodiscard]] const Unit& unit() const { return m_unit; }

private:
    const Unit& m_unit;
    std::map<std::string, Effects> m_functions;
};

[[nodiscard]] bool isMainsParameter(CXCursor variable);

/// A `for` statement's parts, any of which but the body may be missing.
struct ForParts {
    std::optional<CXCursor> start;
    std::optional<CXCursor> test;
    std::optional<CXCursor> step;
    CXCursor body;
};

[[nodiscard]] ForParts partsOfFor(const Unit& unit, CXCursor loop);

/// An `if` statement's or a `?:`'s parts. `head` ends with the test.
struct IfParts {
    Cursors head;
    CXCursor then = clang_getNullCursor();
    std::optional<CXCursor> otherwise;
};

[[nodiscard]] IfParts partsOfIf(const Unit& unit, CXCursor branch);

} // namespace tilescope::inline parse::c

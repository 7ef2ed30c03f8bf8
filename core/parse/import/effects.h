#pragma once

#include "core/parse/import/calls.h"

#include <set>

namespace tilescope::inline parse::c {

/// Declarations by their `idOf`.
using Variables = std::map<std::string, CXCursor>;

[[nodiscard]] Variables united(Variables some, const Variables& others);
[[nodiscard]] bool shareAny(const Variables& some, const Variables& others);

/// The possible side effects of a piece of code, including those of all that it calls.
struct Effects {
    /// A call that the loop language lacks, a `goto`, or an `asm`.
    struct Foreign {
        Callee callee = Callee::Unknown;
        std::string name;
        Extent place;
        bool writesElements = false;
    };

    /// A `return`, or a call that ends the program. Those that follow a null check are not listed.
    struct Exit {
        CXCursor statement;
        std::optional<CXCursor> test; ///< The condition of the `if` around it.
    };

    Variables mentioned;
    Variables read; ///< Variables whose value from before the code may be read.
    Variables declared;
    Variables initialised;
    Variables assigned; ///< Also if only a field is assigned, or the address is taken.
    Variables counters; ///< Assigned in the head of a `for`.
    Variables stored;   ///< Arrays and pointers whose elements are written.
    Variables functions;
    std::vector<Foreign> foreign;
    std::vector<Exit> exits;
    int loopDepth = 0;
    bool readsElements = false; ///< Reads numbers in arrays other than `argv`.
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

    /// The effects of statements that run one after another.
    [[nodiscard]] Effects of(const Cursors& code);
    /// The effects of a function's body, including those on its parameters and locals.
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

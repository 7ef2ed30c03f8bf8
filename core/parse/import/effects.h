#pragma once

#include "core/parse/import/program.h"

namespace tilescope::inline parse::c {

/// Variables, by `idOf`.
using Ids = std::set<std::string>;

/// What a piece of code may do, with all that it calls. It errs towards more.
struct Effects {
    Ids mentions;
    Ids assigns;
    /// The variables through which it writes the numbers in an array.
    Ids elementStores;
    /// Those through which it writes anything else: a pointer, a field, or a single number.
    Ids fieldStores;
    bool readsElements = false;
    bool isObservable = false; ///< It may end the program, or makes threads wait for each other.
    bool readsTimer = false;
    bool readsInput = false;     ///< From outside the program, or from `rand`.
    bool isForeign = false;      ///< It holds a call or an error that cannot be printed.
    bool hasIgnoredCall = false; ///< It prints, frees or times.

    void add(const Effects& other);
    [[nodiscard]] bool writes() const;
    /// Whether the kernel would do or cost something else without it.
    [[nodiscard]] bool isWork() const;
};

/// Finds effects, and which variables may lead to the same memory.
class EffectFinder {
public:
    explicit EffectFinder(Program& program);

    [[nodiscard]] Program& program() const { return m_program; }
    /// `code` stands in `function`.
    [[nodiscard]] Effects of(CXCursor code, CXCursor function);
    /// For code that Clang could not read: any variable that it names may be written.
    [[nodiscard]] Effects ofWords(const Unit& unit, const Extent& extent);
    /// What a caller sees of a definition, where its parameters stand for the arguments.
    [[nodiscard]] const Effects& ofFunction(CXCursor function);
    /// What a call does itself, without what its arguments do.
    [[nodiscard]] Effects ofCallAlone(const Call& call, CXCursor function);

    /// One id for all variables that may lead to the same memory.
    [[nodiscard]] std::string groupOf(const std::string& id);
    /// Puts a parameter, or the callee's object, into the group of what is passed for it.
    void bind(const std::string& id, CXCursor argument, CXCursor function);
    /// Whether a pointer or a reference may lead to the variable itself.
    [[nodiscard]] bool isAddressed(const std::string& id) const { return m_addressed.contains(id); }
    [[nodiscard]] std::optional<CXCursor> variable(const std::string& id) const;

private:
    void visit(CXCursor code, Effects& effects);
    void visitStatement(CXCursor statement, Effects& effects);
    void visitOperation(CXCursor operation, Effects& effects);
    void visitCall(const Call& call, Effects& effects);
    void declare(CXCursor variable, std::optional<CXCursor> value);
    /// The variables that a place lies in, or that a pointer comes from.
    [[nodiscard]] Ids rootsOf(CXCursor expression);
    [[nodiscard]] Ids rootsOfCall(const Call& call);
    void write(CXCursor place, Effects& effects);
    /// `argument` is a pointer, or else is bound to a reference.
    void storeThrough(CXCursor argument, bool isReference, bool isElement, Effects& effects);
    void applyDefinition(const Call& call, CXCursor definition, Effects& effects);
    void applyLibrary(const Call& call, Effects& effects);
    void applyUnknown(const Call& call, Effects& effects);
    void unite(const std::string& id, const Ids& others);
    [[nodiscard]] bool meets(const Ids& ids, const std::string& id);

    Program& m_program;
    CXCursor m_function; ///< The one that is being visited.
    std::map<std::string, CXCursor> m_variables;
    std::map<std::string, std::string> m_groups; ///< A union-find forest.
    Ids m_addressed;
    std::map<std::string, Effects> m_functions;
    Ids m_inProgress;
};

/// The id of `*this` in a method.
[[nodiscard]] std::string objectIdOf(CXCursor function);
/// The id of the state of `rand`.
inline const std::string kRandomState = "rand()";

} // namespace tilescope::inline parse::c

#pragma once

#include "core/parse/syntax.h"

#include <set>

namespace tilescope::inline parse {

using Names = std::set<std::string>;

/// How a program uses each name, anywhere in its text. A pasted fragment declares little, so this
/// is what tells a size from a scalar.
struct NameUses {
    /// Assigned by a statement, not an initialiser or a `for`, or open to that through an address.
    Names assigned;
    Names updated;  ///< Assigned by `+=` or the like.
    Names counters; ///< Set in the header of a `for`.
    /// By function, those of `assigned` and `counters` that it changes itself.
    std::map<std::string, Names> changedIn;
    std::int64_t parts = 0; ///< Of all its expressions.
    Names labels;
    Names jumpedTo;
    Names called;
    /// Names that affect an extent, a bound, a subscript or a test of loop variables, directly or
    /// through initialisers.
    Names indexing;
    /// Those, and the names that reach them through assignments, or that a loop tests.
    Names controlling;

    /// Those that call themselves directly, and are no templates or overloads.
    std::set<const syntax::Function*> recursive;
    /// The function that runs, if no statement outside the functions calls one.
    const syntax::Function* entry = nullptr;
    /// The `#pragma kernel`, and the functions that hold it or call one that does.
    const syntax::Expression* kernelMark = nullptr;
    Names leadingToKernel;
    /// Whether it is only loops over arrays: it calls no function of its own, and moves no pointer.
    bool isPlain = true;

    [[nodiscard]] bool isConstant(const std::string& name) const
    {
        return !assigned.contains(name) && !counters.contains(name);
    }
    /// Whether running the items may reach the `#pragma kernel`.
    [[nodiscard]] bool leadsToKernel(std::span<const syntax::Item> items) const;
};

[[nodiscard]] NameUses nameUsesOf(const syntax::Program& program);

/// The names that an expression mentions, leaving out those of functions and fields.
[[nodiscard]] std::vector<std::string> namesIn(const syntax::Expression& expression);

/// Whether it holds an assignment or a call, or is cast so that its value may be dropped.
[[nodiscard]] bool hasEffect(const syntax::Expression& expression);

/// The variables that the items assign by name.
[[nodiscard]] Names namesAssignedIn(std::span<const syntax::Item> items);

/// How many of the items, at any depth, are of this kind.
[[nodiscard]] int countItems(std::span<const syntax::Item> items, syntax::Item::Kind kind);

} // namespace tilescope::inline parse

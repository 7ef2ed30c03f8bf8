#pragma once

#include "core/base/parameters.h"
#include "core/parse/import/kernel.h"

namespace tilescope::inline parse::c {

/// What is known of a variable's or an expression's value.
struct Value {
    /// Where two paths join, the kind that is listed later wins.
    enum class Kind {
        Unset,       ///< Also an array or a struct that is still as it was declared.
        CommandLine, ///< From `argv`. It gives way to a constant, which is its default.
        Outside,     ///< From a caller in another file, a function there, or a data file.
        Known,
        Unknown,
    };

    Kind kind = Kind::Unknown;
    /// For a known value, an expression of numbers and sizes. `$3$` stands for `Start::named[3]`.
    std::string text;
    std::string type;    ///< Its `scalarName`.
    bool isCast = false; ///< `text` has another type, and is yet to be converted.
    /// The variables, functions and allocations that it may point into, by `idOf`.
    std::set<std::string> targets;
    bool isOffset = false; ///< It may point elsewhere than to the start of its target.
    Extent place;          ///< Where it was set.

    /// The text, with its type, as one operand.
    [[nodiscard]] std::string operand() const;
    /// Ignores `place`.
    [[nodiscard]] bool operator==(const Value& other) const;
};

[[nodiscard]] Value integerValue(std::int64_t number);
/// The value after an assignment to a variable whose `scalarName` is `type`.
[[nodiscard]] Value converted(Value value, const std::string& type);
/// The value with `place` as where it was set, unless it is a number that became unknown earlier.
[[nodiscard]] Value placed(Value value, const Extent& place);
/// The join of two values: what is known of a value that may be either one.
[[nodiscard]] Value joinValues(const Value& first, const Value& second);

/// Whether one of a value's `targets` is memory from a call such as `malloc`.
[[nodiscard]] bool isAllocation(const std::string& target);

/// Values by their variable's `idOf`. A missing variable comes from outside the file.
using Values = std::map<std::string, Value>;

/// The types of the macros that are sizes, as `scalarName` gives them.
using SizeTypes = std::map<std::string, std::string>;

/// The state of the program when its kernel starts.
struct Start {
    Values values; ///< Joined over all the times that the kernel starts.
    /// For each of those times, what each pointer may point into.
    std::vector<std::map<std::string, std::set<std::string>>> pointers;
    Variables variables; ///< All variables declared on the way to the kernel.
    Cursors named;       ///< Constants that values mention by name.
    /// Arrays whose declarations use a variable that has changed since, and where it did.
    std::map<std::string, Extent> outdated;

    [[nodiscard]] Value of(const std::string& id) const;
};

/// Follows the file from `main` to the kernel, by constant propagation. Without such a path, it
/// starts at the outermost functions that reach the kernel, after any of the others.
/// A variable that `given` names has that value.
[[nodiscard]] Start startOf(EffectFinder& finder, const Kernel& kernel, const SizeTypes& sizes,
                            const Parameters& given);

} // namespace tilescope::inline parse::c

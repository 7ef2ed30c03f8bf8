#pragma once

#include "core/parse/import/kernel.h"

namespace tilescope::inline parse::c {

/// What a function's code is printed for.
enum class Purpose {
    Kernel, ///< All its work counts. Only what prints, frees and times is left out.
    SetUp,  ///< It computes the kernel's sizes, pointers and data.
    Sizes,  ///< Likewise, but the arrays get Tilescope's inputs.
};

/// Which statements of some functions are printed (Weiser, "Program Slicing", 1984). It takes no
/// account of their order, except that nothing after the kernel is kept.
struct Slice {
    enum class Keep {
        Nothing,
        Effects, ///< Of a declaration or an assignment, only what its value does; of an `if`, its
                 ///< test.
        Branch,  ///< Of a statement around the kernel, only the part that leads there.
        All,
    };

    /// By the extent of a statement, or of a declared variable's name. If it is empty, all is kept.
    std::map<Extent, Keep> keeps;
    Ids needed;
    /// Numbers that the user gives, or that the file takes from outside. They become parameters.
    std::map<std::string, CXCursor> hoisted;
    /// Of those, the ones that a `switch` around the kernel tests, with the values of their cases.
    std::map<std::string, long long> cases;
    /// Fractions that are assigned once. They are declared there, so that sizes may depend on them.
    Ids declaredLater;
    std::vector<Remark> notes;

    [[nodiscard]] Keep keepOf(CXCursor code) const;
};

[[nodiscard]] Slice sliceOfFunction(EffectFinder& finder, CXCursor function, Purpose purpose);

/// Throws a `Refusal` if an expression or a declaration of a function cannot be printed.
using PrintCheck = std::function<void(CXCursor code, CXCursor function)>;

/// Slices all stages of a route. With `isForced`, an `if` around the kernel is not tested.
[[nodiscard]] Slice sliceOfRoute(EffectFinder& finder, const Route& route, Purpose purpose,
                                 bool isForced, const PrintCheck& check);

/// The parts of an expression that must still run if nothing needs its value.
[[nodiscard]] Cursors effectiveParts(EffectFinder& finder, CXCursor expression, CXCursor function,
                                     Purpose purpose);
/// The variable, if the statement is `variable = value`.
[[nodiscard]] std::optional<CXCursor> assignedIn(const Program& program, CXCursor statement);

} // namespace tilescope::inline parse::c

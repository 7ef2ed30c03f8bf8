#pragma once

#include "core/parse/import/effects.h"

namespace tilescope::inline parse::c {

/// A function on the way to the kernel.
struct Stage {
    CXCursor function;
    /// From its body down to the call of the next function, or to the region's first statement.
    Cursors ancestors;
};

/// How the program gets to what is studied.
struct Route {
    std::vector<Stage> stages; ///< The outermost first. Empty if the whole kernel stands alone.
    CXCursor kernel;
    /// The statements of the last stage that are studied. If there are none, its call is.
    Cursors region;
    bool isRepeated = false; ///< The kernel is called in a loop, or in several places.
};

/// The functions that could be the kernel, the likeliest first.
[[nodiscard]] Cursors kernelsIn(EffectFinder& finder);
/// Whether `main` makes several launches and times none of them. They are then the steps of one
/// computation, and not repeats or alternatives in a benchmark.
[[nodiscard]] bool launchesInSequence(EffectFinder& finder);
/// The definition with this name, which may lack its namespaces and classes.
[[nodiscard]] std::optional<CXCursor> functionNamed(const Unit& unit, const std::string& name);
[[nodiscard]] bool isCudaKernel(CXCursor function);
/// Whether it is `main`, or a function that Google Benchmark calls.
[[nodiscard]] bool startsProgram(CXCursor function);

/// The first few ways from `main`, or from a function that launches it, to the kernel. `isWhole`
/// keeps all of a function that also sets up and checks its data.
[[nodiscard]] std::vector<Route> routesTo(EffectFinder& finder, CXCursor kernel, bool isWhole);
/// Likewise from a function that launches it itself.
[[nodiscard]] std::vector<Route> launchesIn(EffectFinder& finder, CXCursor host, CXCursor kernel);
/// The kernel without its callers.
[[nodiscard]] Route routeWithin(EffectFinder& finder, CXCursor kernel, bool isWhole);
/// The statements between `#pragma scop` and `#pragma endscop`.
[[nodiscard]] Cursors markedPartOf(const Program& program, CXCursor function);
/// The statements of a block between the first and the last that read a timer.
[[nodiscard]] Cursors timedPartOf(EffectFinder& finder, CXCursor block, CXCursor function);

} // namespace tilescope::inline parse::c

#pragma once

#include "core/ir/nest.h"

// The versions of a nest that checking its results needs.

namespace tilescope::inline analysis {

/// The nest without its annotations, so that it runs one iteration after another.
[[nodiscard]] Nest withoutMarks(Nest nest);

/// Whether `scheduled` differs from the program that it would be checked against.
[[nodiscard]] bool hasSchedule(const Nest& original, const Nest& scheduled);

/// Whether a step, or a mark in the program, was kept although it could not be proved.
[[nodiscard]] bool hasForcedPart(const Nest& scheduled);

/// A nest in another precision. Its difference from the nest, times `errorScale`, estimates the
/// nest's own rounding error.
struct Twin {
    Nest nest;
    double errorScale = 1;
};

/// A program without floating-point numbers has none.
[[nodiscard]] std::optional<Twin> twinOf(const Nest& nest);

/// Whether it calls a function whose last digit may differ between math libraries.
[[nodiscard]] bool callsMathLibrary(const Nest& nest);

/// `variedInputRanges` for two programs that share their first arrays: the ranges that are safe for
/// both.
[[nodiscard]] std::vector<InputRanges> variedInputRanges(const Nest& reference, const Nest& program,
                                                         const Inputs& stated);

} // namespace tilescope::inline analysis

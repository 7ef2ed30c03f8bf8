#pragma once

#include "core/machine/machine.h"
#include "core/model/playback.h"

namespace tilescope::inline model {

/// The text of a nest, with what a view needs to follow a playback in it. Lines count from 1.
struct CodeListing {
    struct Reference {
        ReferenceId id = 0;
        int column = 0; ///< From 1.
        int length = 0;
    };
    struct Line {
        std::vector<LoopId> loops; ///< Those whose headers are on this line, outermost first.
        /// The line of the innermost header that it belongs to, which may be its own, or 0.
        int header = 0;
        std::vector<Reference> references;
    };

    std::string text;
    std::vector<Line> lines;
    /// The line of each of `nodesInOrder`, or 0. Empty for the user's text, where frames have
    /// spans.
    std::vector<int> nodeLines;

    /// An empty line, if there is none with this number.
    [[nodiscard]] const Line& line(int number) const;
    /// The line of the loop's header, or 0.
    [[nodiscard]] int lineOf(LoopId loop) const;
    /// The running reference or, with no length, the running line. Its line is 0 if none runs.
    [[nodiscard]] Span spanOf(const Frame& frame) const;
};

/// The user's text, for a nest that no step has changed. A kernel's threads and blocks have no
/// line.
[[nodiscard]] CodeListing programListing(const Nest& nest, const std::string& program);

/// A short form for a narrow column: no braces or pragmas, and ranges that include both ends.
///
///   for io in 0..3  // parallel
///     for ii in 0..7
///       B[8*io + ii] = A[8*io + ii];
[[nodiscard]] CodeListing outlineListing(const Nest& nest, const Machine& machine);

/// What `printNest` gives.
[[nodiscard]] CodeListing printedListing(const Nest& nest);

} // namespace tilescope::inline model

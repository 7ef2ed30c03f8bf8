#pragma once

#include "core/experiment/gestures/gesture.h"

// What dropping a loop of the scheduled nest on a part of the machine writes.

namespace tilescope::inline experiment::inline gestures {

/// A part of the machine that a loop can be dropped on.
struct DropTarget {
    enum class Kind {
        Sequential, ///< Removes the step that binds, parallelizes or vectorizes the loop.
        Threads,    ///< `parallel`
        Lanes,      ///< `vectorize`
        Axis,       ///< `bind`
        Level,      ///< `stage`
    };

    Kind kind = Kind::Axis;
    Message label;
    std::string place;               ///< The axis or the level, as a step names it.
    std::vector<std::string> arrays; ///< Those to keep in the level.
    bool isCurrent = false;          ///< The schedule already says so.
};

/// Targets that belong together, such as the axes of a block.
struct DropRow {
    Message heading; ///< Starts a section. Empty if the row continues the one above.
    Message label;
    std::vector<DropTarget> targets;
};

/// Where the loop can go on the study's machine. Nothing has been proved about them.
[[nodiscard]] std::vector<DropRow> dropTargetsFor(const Study& study, LoopId loop);

/// - An axis: the loop that had it gives way, and takes the dropped loop's old axis if it had one.
/// - A level: the arrays are staged at this loop, instead of wherever they were in that level.
[[nodiscard]] Rewrites dropLoop(const Study& study, LoopId loop, const DropTarget& target);

} // namespace tilescope::inline experiment::inline gestures

#pragma once

#include "core/schedule/schedule.h"
#include "tests/support/test.h"

namespace tilescope {

/// A program and what a schedule makes of it.
struct Staged {
    Nest original;
    Scheduled scheduled;

    Staged(const std::string& program, const std::string& schedule,
           const Machine& machine = {"cpu", Cpu{}});

    [[nodiscard]] const Nest& nest() const { return *scheduled.nest; }
    [[nodiscard]] const Array& array(std::string_view name) const;
    [[nodiscard]] QString text() const;
    /// Why the first skipped step was skipped, or "".
    [[nodiscard]] QString problem() const;
    /// How often the statement of this name runs.
    [[nodiscard]] std::int64_t runsOf(std::string_view statement) const;
    [[nodiscard]] int barriers() const;

    /// What is wrong with the scheduled nest, or "". It is run in order and shuffled, printed and
    /// read back, and on a GPU checked by `findThreadFault`.
    [[nodiscard]] QString fault() const;
};

[[nodiscard]] Machine anyGpu();

/// Follows a run of a small GPU nest and asks, without isl, whether real threads would give the
/// same: no two touch one element unless a barrier orders them, and each finds in its own
/// variables what the run reads there. Returns what goes wrong, or "".
[[nodiscard]] QString findThreadFault(const Nest& nest, int warpLanes = 32);

} // namespace tilescope

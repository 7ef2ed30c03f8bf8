#pragma once

#include "kernels/runner/server/compile_cache.h"
#include "kernels/runner/server/memory.h"

namespace tilescope::inline runner::inline server {

/// Computes a program's results, as often as asked: a kernel or a library, on the CPU or the GPU.
class Executor {
public:
    virtual ~Executor() = default;

    /// Restores the inputs, and runs once. Returns the seconds of the run alone.
    [[nodiscard]] virtual Attempt<double> run() = 0;
    /// Brings the last run's results into the `Memory`.
    [[nodiscard]] virtual Attempt<void> fetch() { return {}; }
    /// Adds details of its runs, such as miss counts or registers, to the measurement.
    virtual void report(Measurement& /*measurement*/) const {}
};

using ExecutorPointer = std::unique_ptr<Executor>;

/// The times of repeated runs, shortest first. The first run is only a warm-up, unless it is so
/// long that cold caches cannot matter. `afterRun` is called after each run, with true for the
/// last.
[[nodiscard]] Attempt<std::vector<double>>
timesOf(Executor& executor, const std::function<Attempt<void>(bool)>& afterRun);

/// Runs once, and brings the results into the `Memory`.
[[nodiscard]] Attempt<void> runAndFetch(const ExecutorPointer& executor);

/// Generated code sets `ts_fault` to these when a subscript leaves its array, or it ends the run.
struct CodeFault {
    std::int64_t site = 0; ///< The number of a bounds check, from 1, or a `StopReason`.
    std::int64_t value = 0;

    [[nodiscard]] Attempt<void> verdict() const
    {
        if (site == 0)
            return {};
        return tl::unexpected(
            Fault{site > 0 ? Fault::Kind::OutOfBounds : Fault::Kind::Stopped, {}, site, value});
    }
};

} // namespace tilescope::inline runner::inline server

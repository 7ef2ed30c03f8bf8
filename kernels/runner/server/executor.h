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

/// Generated code sets `ts_fault` to these when a subscript leaves its array.
struct BoundsFault {
    std::int64_t site = 0; ///< From 1.
    std::int64_t value = 0;

    [[nodiscard]] Attempt<void> verdict() const
    {
        if (site == 0)
            return {};
        return tl::unexpected(Fault{Fault::Kind::OutOfBounds, {}, site, value});
    }
};

} // namespace tilescope::inline runner::inline server

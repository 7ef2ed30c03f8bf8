#pragma once

#include "core/model/measured/measurement.h"
#include "kernels/runner/process.h"

#include <array>

namespace tilescope::inline runner {

/// The processor's own counts of cache misses, in this thread and in those that it starts later.
class MissCounters {
public:
    MissCounters();

    void start() const;
    void stop() const;
    /// Between the last start and stop; nothing where the system offers no counters.
    [[nodiscard]] std::optional<Measurement::Counters> counts() const;

private:
    std::array<Descriptor, 2> m_events;
};

} // namespace tilescope::inline runner

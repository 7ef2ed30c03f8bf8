#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace tilescope::inline base::os {

/// The processor's own counts of cache misses, in this thread and in those that it starts later.
class MissCounters {
public:
    struct Counts {
        std::int64_t l1Misses = 0;
        std::int64_t lastLevelMisses = 0;
    };

    MissCounters();
    MissCounters(const MissCounters&) = delete;
    MissCounters& operator=(const MissCounters&) = delete;
    ~MissCounters();

    void start() const;
    void stop() const;
    /// Between the last start and stop; nothing where the system offers no counters.
    [[nodiscard]] std::optional<Counts> counts() const;

private:
    std::array<int, 2> m_events;
};

} // namespace tilescope::inline base::os

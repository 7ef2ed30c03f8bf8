#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tilescope {

/// The most that a processor was measured to do.
struct Ceilings {
    struct Level {
        std::string name;           ///< "L1", ... and last "DRAM".
        std::int64_t sizeBytes = 0; ///< 0 for DRAM.
        double gigabytesPerSecond = 0;
        double latencyNanoseconds = 0;
    };

    /// The time of one load that waits for the one before, at random places in so many bytes.
    struct Latency {
        std::int64_t bytes = 0;
        double nanoseconds = 0;
    };

    std::string device;
    int threads = 1;
    double floatGflops = 0;
    double doubleGflops = 0;
    std::vector<Level> levels;
    std::vector<Latency> latencies; ///< Of one thread.
};

} // namespace tilescope

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tilescope::inline model::inline measured {

/// Which ceilings to measure.
struct Probe {
    int threads = 1; ///< 0 means every core.
    bool isForGpu = false;
    bool isFresh = false; ///< Measures again, even if the runner has a cached result.
    std::string via;      ///< As in `RunOptions`.
    bool acceptsRecording = false;

    bool operator==(const Probe&) const = default;
};

/// The measured peak arithmetic rate and bandwidths of a processor.
struct Ceilings {
    struct Level {
        std::string name;           ///< "L1" (on a GPU "Shared"), "L2", ... and last "DRAM".
        std::int64_t sizeBytes = 0; ///< 0 unless it is a cache.
        double gigabytesPerSecond = 0;
        double latencyNanoseconds = 0;
    };

    /// The latency of one dependent load, at random addresses in a buffer of `bytes`.
    struct Latency {
        std::int64_t bytes = 0;
        double nanoseconds = 0;
    };

    std::string device;
    bool isGpu = false;
    bool isRecorded = false;
    int threads = 1;
    double floatGflops = 0;
    double doubleGflops = 0;
    std::vector<Level> levels;
    std::vector<Latency> latencies; ///< Of one thread.
};

} // namespace tilescope::inline model::inline measured

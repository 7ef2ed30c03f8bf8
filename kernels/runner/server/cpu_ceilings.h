#pragma once

#include "core/model/measured/ceilings.h"

#include <functional>
#include <memory>

namespace tilescope::inline runner::inline server {

/// C for the loops that find the processor's limits. It is compiled where it runs, like a kernel.
[[nodiscard]] std::string probeSource(int vectorBytes);

/// One of those loops. Each thread works on `bytes` of `memory`, `repeats` times. Returns the
/// number of operations, bytes or loads done.
using ProbeLoop = double(char* memory, long bytes, long repeats);

struct DataCache {
    std::string name;
    std::int64_t sizeBytes = 0;
    int copies = 1; ///< How many such caches the processor has.
};

/// A processor for which those loops are compiled.
struct ProbedProcessor {
    int threads = 1;               ///< How many threads the loops start.
    std::vector<DataCache> caches; ///< Innermost first.
    std::function<ProbeLoop*(const char* name)> loopNamed;
    /// Allocates in huge pages, which keeps TLB misses out of the measurements.
    std::function<std::shared_ptr<char>(std::int64_t bytes)> allocate;
};

/// Takes a second or two.
[[nodiscard]] Ceilings measureCpuCeilings(const ProbedProcessor& processor);

} // namespace tilescope::inline runner::inline server

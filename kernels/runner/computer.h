#pragma once

#include "core/job/protocol.h"
#include "kernels/probes/cpu_probes.h"

namespace tilescope {

[[nodiscard]] Computer describeComputer();

/// Tells apart processors for which `-march=native` gives different code.
[[nodiscard]] std::string processorSignature();

/// Those of the fastest kind of core, innermost first.
[[nodiscard]] std::vector<DataCache> dataCaches();

/// Memory that starts on a huge page, and asks for such pages. Null if there is not enough.
[[nodiscard]] std::shared_ptr<char> hugePages(std::int64_t bytes);

} // namespace tilescope

#pragma once

#include "kernels/runner/protocol.h"
#include "kernels/runner/server/cpu_ceilings.h"

namespace tilescope::inline runner {

[[nodiscard]] Computer describeComputer();

/// Tells apart processors for which `-march=native` gives different code.
[[nodiscard]] std::string processorSignature();

/// Those of the fastest kind of core, innermost first.
[[nodiscard]] std::vector<DataCache> dataCaches();

/// Memory that starts on a huge page, and asks for such pages. Null if there is not enough.
[[nodiscard]] std::shared_ptr<char> hugePages(std::int64_t bytes);

} // namespace tilescope::inline runner

#pragma once

#include "core/job/protocol.h"

namespace tilescope {

[[nodiscard]] Computer describeComputer();

/// Tells apart processors for which `-march=native` gives different code.
[[nodiscard]] std::string processorSignature();

} // namespace tilescope

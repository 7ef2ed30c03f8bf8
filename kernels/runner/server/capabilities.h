#pragma once

#include "kernels/runner/protocol.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// This computer, as the protocol describes it.
[[nodiscard]] Computer describeComputer();

/// A part's name and version, or why it is missing.
[[nodiscard]] Attempt<std::string> findPart(Capabilities::Part::Kind kind,
                                            const CompileCache& compileCache);

/// Checks each tool and library by using it in the way that a run does.
[[nodiscard]] Attempt<Capabilities> detectCapabilities(const CompileCache& compileCache);

} // namespace tilescope::inline runner::inline server

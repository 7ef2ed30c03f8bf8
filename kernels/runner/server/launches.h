#pragma once

#include "kernels/runner/server/device.h"
#include "kernels/runner/server/executor.h"

namespace tilescope::inline runner::inline server {

/// Compiles each of the code's modules. That needs no GPU.
[[nodiscard]] Attempt<std::vector<std::string>>
compileModules(const LaunchCode& code, const CudaTarget& target, const CompileCache& compileCache);

/// An executor for a program that has `launches`. Its seconds are those in which kernels run or
/// follow each other, without the host's statements and copies. Its first run begins with a run of
/// the `checkedLaunches`, and ends there if that one has a fault.
[[nodiscard]] Attempt<ExecutorPointer> launchExecutor(Device& gpu, const Memory& memory,
                                                      const CompileCache& compileCache);

} // namespace tilescope::inline runner::inline server

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace tilescope::inline base::os {

/// Call it first in `main`. It undoes a binding to one core that a library has made while loading,
/// makes a write past the limit on file sizes fail as on a full disk, and keeps other files from
/// taking the place of a standard stream that is closed.
void prepareThisProcess();

/// The file of the running program. Tilescope's other programs lie beside it.
[[nodiscard]] std::filesystem::path thisProgram();

[[nodiscard]] int thisProcessId();
[[nodiscard]] bool isProcessRunning(int processId);
[[nodiscard]] bool isSuperuser();

/// For this process and those that it starts later.
void setEnvironmentVariable(const char* name, const std::string& value);
void unsetEnvironmentVariable(const char* name);

/// Whether a window can be opened.
[[nodiscard]] bool hasDisplay();
[[nodiscard]] bool isErrorStreamATerminal();
/// Whether the writer of the standard input has closed it. It reads nothing, and does not wait.
[[nodiscard]] bool isInputClosed();

/// The processor time that the calling thread has used. Unlike a clock, it stands still while the
/// thread waits or the computer is busy with other work.
[[nodiscard]] double threadCpuSeconds();

/// Confines the calling thread, and all that it then starts, to these CPUs.
void setAffinity(const std::vector<int>& cpus);

/// Allocations beyond this total then fail.
void limitMemory(std::int64_t bytes);

/// Memory that starts on a huge page, and asks for such pages. Null if there is not enough.
[[nodiscard]] std::shared_ptr<char> hugePages(std::int64_t bytes);

} // namespace tilescope::inline base::os

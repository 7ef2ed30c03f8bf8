#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

// What each system does in its own way about child processes. libuv does the rest.

namespace tilescope::inline base::os {

enum class Stop { Request, Force };

/// Stops a process, the processes that it has started, and so on.
void stopProcessTree(int processId, Stop how);

/// Makes this process the leader of a group, which all its descendants join. The group is killed
/// if this process's parent ends, and a crash in it leaves no core file.
void leadProcessGroup();

/// Lets `killProcessGroup` wait for descendants whose own parents have ended. Call it before
/// starting the leader.
void adoptOrphans();

/// Kills what is left of a group whose leader, a child of this process, has ended.
void killProcessGroup(int leaderId);

/// The command that has the system's shell run `script`, with `folder` first on the path.
[[nodiscard]] std::vector<std::string> shellCommand(const std::string& script,
                                                    const std::filesystem::path& folder);

/// Such as "Segmentation fault".
[[nodiscard]] std::string signalDescription(int signal);

/// During `work`, writing to a pipe that nobody reads fails, and does not end this process.
void withoutBrokenPipeSignal(const std::function<void()>& work);

} // namespace tilescope::inline base::os

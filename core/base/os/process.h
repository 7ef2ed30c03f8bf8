#pragma once

#include "core/base/progress.h"

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <vector>

namespace tilescope::inline base::os {

/// How a process ended.
struct ProcessExit {
    int status = 0;
    int signal = 0; ///< The signal that ended the process, by Linux's numbers, or 0.

    [[nodiscard]] bool isSuccess() const { return status == 0 && signal == 0; }
};

/// A child process, with pipes to its three standard streams. Data moves through the pipes only
/// during `poll` and `waitForExit`. One thread at a time may use the object.
class Process {
public:
    /// The first word is the program, which is sought on the path. An empty `workingFolder` means
    /// this process's own. The error is the system's reason.
    [[nodiscard]] static tl::expected<Process, std::string>
    start(const std::vector<std::string>& command, const std::filesystem::path& workingFolder = {});

    Process(Process&&) noexcept;
    /// Kills the process and its descendants, if it is still running.
    ~Process();

    [[nodiscard]] int id() const;

    /// Queues text for the standard input. It is lost if the process no longer reads.
    void write(std::string text);
    /// Ends the standard input, after the text that is queued.
    void closeInput();
    /// Closes the standard input and output at once.
    void disconnect();

    /// Returns when something has happened, or else after `timeout`.
    void poll(std::chrono::milliseconds timeout);
    /// Empty if the process is still running after `timeout`.
    std::optional<ProcessExit> waitForExit(std::chrono::milliseconds timeout);

    /// Removes the next whole line from `output`.
    [[nodiscard]] std::optional<std::string> takeLine();
    /// What has arrived on the standard output and on the standard error.
    [[nodiscard]] const std::string& output() const;
    [[nodiscard]] const std::string& errors() const;
    [[nodiscard]] bool hasOutputEnded() const;

    /// Asks the process and its descendants to end.
    void terminate();
    /// Ends the process and its descendants by force, and waits for the process.
    ProcessExit kill();

private:
    struct State;

    explicit Process(std::unique_ptr<State> state);

    std::unique_ptr<State> m_state;
};

struct ProcessOptions {
    std::string input;
    std::filesystem::path workingFolder;
};

struct ProcessResult {
    ProcessExit exit;
    std::string output;
    std::string errors;
};

/// Runs a command to its end. If `progress` says to give up, the process is killed, as its `exit`
/// then shows. Fails only if the program cannot be started.
[[nodiscard]] tl::expected<ProcessResult, std::string>
runProcess(const std::vector<std::string>& command, const ProcessOptions& options = {},
           const Progress& progress = {});

/// As much of a program's messages as fits in one of ours, without the last line feed.
[[nodiscard]] std::string logExcerpt(std::string_view log);

} // namespace tilescope::inline base::os

#pragma once

#include <optional>
#include <string>
#include <sys/types.h>
#include <utility>
#include <vector>

namespace tilescope::inline runner {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept
    {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int number() const { return m_number; }

private:
    int m_number;
};

/// Two connected sockets. Unlike a pipe's ends, they can be written without risking SIGPIPE.
[[nodiscard]] std::pair<Descriptor, Descriptor> makeChannel();

/// A file without a name, to catch a program's messages.
[[nodiscard]] Descriptor makeLog();
[[nodiscard]] std::string logText(const Descriptor& log);

/// Starts a program with these standard streams. Empty if it cannot be started.
[[nodiscard]] std::optional<pid_t> spawn(const std::vector<std::string>& command, int input,
                                         int output, int errors);

/// Sends the signal to a process, to those that it has started, and so on.
void signalWithDescendants(pid_t process, int signal);

/// Cuts what arrives on a descriptor into lines.
class LineReader {
public:
    explicit LineReader(int descriptor) : m_descriptor(descriptor) {}

    /// Reads once, which blocks if nothing has arrived. False at the end of the input.
    bool read();
    /// The next whole line that has been read.
    [[nodiscard]] std::optional<std::string> take();

private:
    int m_descriptor;
    std::string m_pending;
};

} // namespace tilescope::inline runner

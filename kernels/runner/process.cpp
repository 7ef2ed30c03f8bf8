#include "kernels/runner/process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <fmt/format.h>
#include <fstream>
#include <iterator>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

namespace tilescope::inline runner {

Descriptor::~Descriptor()
{
    if (m_number >= 0)
        close(m_number);
}

std::pair<Descriptor, Descriptor> makeChannel()
{
    std::array ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor makeLog()
{
    return Descriptor(memfd_create("log", MFD_CLOEXEC));
}

std::string logText(const Descriptor& log)
{
    std::string text(4000, '\0');
    const ssize_t length = pread(log.number(), text.data(), text.size(), 0);
    text.resize(length > 0 ? length : 0);
    text.erase(text.find_last_not_of("\r\n") + 1);
    return text;
}

std::optional<pid_t> spawn(const std::vector<std::string>& command, int input, int output,
                           int errors)
{
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command)
        words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, errors, STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words.front(), &streams, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    return error == 0 ? std::optional(child) : std::nullopt;
}

void signalWithDescendants(pid_t process, int signal)
{
    std::ifstream file(fmt::format("/proc/{0}/task/{0}/children", process));
    const std::vector<pid_t> children(std::istream_iterator<pid_t>(file), {});
    kill(process, signal);
    for (const pid_t child : children)
        signalWithDescendants(child, signal);
}

bool LineReader::read()
{
    std::array<char, 65536> chunk;
    const ssize_t length = ::read(m_descriptor, chunk.data(), chunk.size());
    if (length > 0)
        m_pending.append(chunk.data(), length);
    return length > 0 || (length < 0 && errno == EINTR);
}

std::optional<std::string> LineReader::take()
{
    const std::size_t end = m_pending.find('\n');
    if (end == std::string::npos)
        return std::nullopt;
    std::string line = m_pending.substr(0, end);
    m_pending.erase(0, end + 1);
    return line;
}

} // namespace tilescope::inline runner

#include "kernels/runner/server/server.h"

#include "kernels/runner/process.h"
#include "kernels/runner/scratch.h"
#include "kernels/runner/server/answer.h"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tilescope::inline runner::inline server {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

void say(const std::string& line)
{
    std::puts(line.c_str());
    std::fflush(stdout);
}

fs::path variable(const char* name, const fs::path& otherwise)
{
    const char* value = std::getenv(name);
    return value && *value == '/' ? value : otherwise;
}

/// Where the user's cache cannot be written, the store lasts for one request.
Attempt<Store> openStore()
{
    const fs::path cache =
        variable("XDG_CACHE_HOME", variable("HOME", "/dev/null") / ".cache") / "tilescope/runner";
    std::error_code error;
    fs::create_directories(cache, error);
    if (const auto scratch = makeScratch(cache))
        return Store(cache, *scratch);
    const int reason = error ? error.value() : errno;
    if (const auto scratch = makeScratch(variable("TMPDIR", "/tmp")))
        return Store(*scratch, *scratch);
    return unwritable(cache, reason);
}

[[noreturn]] void beChild(const Request& request, const Store& store, const Descriptor& output)
{
    // In a group of its own, it can be killed together with its compiler.
    setpgid(0, 0);
    // If the server is killed outright, the child has to end that group itself.
    std::signal(SIGUSR1, [](int) { kill(0, SIGKILL); });
    prctl(PR_SET_PDEATHSIG, SIGUSR1);
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    dup2(output.number(), STDOUT_FILENO);
    setenv("TMPDIR", store.scratch().c_str(), 1);
    Reply reply;
    try {
        fs::current_path(store.scratch());
        reply = answer(request, store, [](Status::Stage stage) { say(replyLine(Status{stage})); });
    } catch (const std::bad_alloc&) {
        reply = Fault{Fault::Kind::NoMemory};
    }
    say(replyLine(reply));
    _exit(0);
}

/// Kills what is left of a child's group. Gives the child's own status.
int endGroup(pid_t child)
{
    kill(-child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    while (waitpid(-child, nullptr, 0) > 0) {
    }
    return status;
}

class Server {
public:
    Server()
    {
        sigset_t stops;
        sigemptyset(&stops);
        for (const int stop : {SIGINT, SIGTERM, SIGHUP, SIGPIPE})
            sigaddset(&stops, stop);
        sigprocmask(SIG_BLOCK, &stops, nullptr);
        m_signals = Descriptor(signalfd(-1, &stops, SFD_CLOEXEC));
        // Orphaned compilers then come to this process, which can wait until they are gone.
        prctl(PR_SET_CHILD_SUBREAPER, 1);
    }

    void run()
    {
        while (!m_isOver) {
            const auto line = m_requests.take();
            if (!line)
                wait(-1, -1);
            else if (const auto request = parseRequest(*line))
                say(serve(*request));
            else
                say(replyLine(Fault{Fault::Kind::Version}));
        }
    }

private:
    /// Whether the descriptor has something to read. Meanwhile it takes in requests.
    bool wait(int descriptor, int milliseconds)
    {
        std::array<pollfd, 3> watched{
            {{descriptor, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}, {m_signals.number(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), milliseconds);
        m_isOver = watched[2].revents != 0 || (watched[1].revents != 0 && !m_requests.read());
        return watched[0].revents != 0;
    }

    std::string serve(const Request& request)
    {
        const Attempt<Store> store = openStore();
        if (!store)
            return replyLine(store.error());
        auto [channel, childsChannel] = makeChannel();
        const pid_t child = fork();
        if (child == 0)
            beChild(request, *store, childsChannel);
        std::string reply = replyLine(Fault{Fault::Kind::System, std::strerror(errno)});
        if (child > 0) {
            setpgid(child, child);
            childsChannel = Descriptor();
            reply = watch(child, channel, timeLimitSecondsOf(request));
        }
        std::error_code error;
        fs::remove_all(store->scratch(), error);
        return reply;
    }

    /// Passes on the child's progress, and gives its last word.
    std::string watch(pid_t child, const Descriptor& channel, double limitSeconds)
    {
        const auto deadline = Clock::now() + std::chrono::duration<double>(limitSeconds);
        LineReader lines(channel.number());
        while (!m_isOver && Clock::now() < deadline) {
            if (wait(channel.number(), 50) && !lines.read()) {
                const int status = endGroup(child);
                const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
                return replyLine(Fault{.kind = Fault::Kind::Crash,
                                       .detail = signal != 0 ? strsignal(signal) : "it gave up",
                                       .value = signal});
            }
            while (auto line = lines.take()) {
                const std::optional<Reply> reply = parseReply(*line);
                if (reply && !std::holds_alternative<Status>(*reply)) {
                    endGroup(child);
                    return std::move(*line);
                }
                if (reply)
                    say(*line);
            }
        }
        endGroup(child);
        return replyLine(m_isOver ? Fault{Fault::Kind::System, strsignal(SIGINT)}
                                  : Fault{Fault::Kind::TimeLimit});
    }

    LineReader m_requests{STDIN_FILENO};
    Descriptor m_signals;
    bool m_isOver = false;
};

} // namespace

void serve()
{
    Server().run();
}

} // namespace tilescope::inline runner::inline server

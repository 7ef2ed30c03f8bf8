#include "kernels/runner/client/client.h"

#include "core/base/text.h"

#include <chrono>
#include <csignal>
#include <filesystem>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <thread>

namespace tilescope::inline runner::inline client {
namespace {

using namespace std::chrono_literals;

constexpr const char* kRunnerName = "tilescope-runner";
constexpr int kPollMilliseconds = 10;
/// How much of a job is done when each stage begins, roughly.
constexpr std::array kStageFractions{0.05, 0.2, 0.6, 0.9, 0.1};

std::vector<std::string> commandFor(const std::string& via)
{
    std::error_code error;
    const auto folder = std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
    if (via.empty())
        return {folder / kRunnerName};
    const std::string command = trimmedText(via);
    const bool namesRunner =
        command.substr(0, command.find_last_not_of("'\"); ") + 1).ends_with(kRunnerName);
    // The path lets a command that stays on this computer, or passes on the environment as srun
    // does, find this build's runner. With the trap, the shell outlives what it has started.
    return {"/bin/sh", "-c",
            "PATH=\"$0:$PATH\"; trap exit TERM; " + command + " " +
                (namesRunner ? "" : kRunnerName),
            folder};
}

bool isTimed(const Request& request)
{
    return std::holds_alternative<Job>(request) || std::holds_alternative<Probe>(request) ||
           std::holds_alternative<ProbeProgram>(request);
}

bool hasEndedWithin(pid_t process, std::chrono::milliseconds patience)
{
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (waitpid(process, nullptr, WNOHANG) == 0) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(1ms);
    }
    return true;
}

/// The runner keeps a job's time limit itself. Silence well past it means that the link is dead.
/// The first question has no limit, since a batch queue may take hours to start the runner.
std::chrono::duration<double> patienceFor(const Request& request)
{
    if (std::holds_alternative<Describe>(request))
        return std::chrono::duration<double>::max();
    return 5s + 1.1s * timeLimitSecondsOf(request);
}

Failure otherVersion()
{
    return missing(msg("The runner belongs to another version of Tilescope."),
                   msg("Install the same version on both computers."));
}

} // namespace

Result<std::unique_ptr<RunnerClient>> RunnerClient::start(const std::string& via)
{
    auto [input, runnersInput] = makeChannel();
    auto [output, runnersOutput] = makeChannel();
    Descriptor log = makeLog();
    const std::vector<std::string> command = commandFor(via);
    const auto process =
        spawn(command, runnersInput.number(), runnersOutput.number(), log.number());
    if (!process)
        return missing(msg("Cannot start %1, which runs the kernels.", code(command.front())),
                       msg("Build or install Tilescope again."));
    return std::make_unique<RunnerClient>(*process, via, std::move(input), std::move(output),
                                          std::move(log));
}

RunnerClient::RunnerClient(pid_t process, std::string via, Descriptor input, Descriptor output,
                           Descriptor log)
    : m_process(process),
      m_via(std::move(via)),
      m_input(std::move(input)),
      m_output(std::move(output)),
      m_log(std::move(log)),
      m_lines(m_output.number())
{
}

RunnerClient::~RunnerClient()
{
    // The end of its input tells the runner to clear up. Signals are for an ssh that is stuck.
    m_input = Descriptor();
    m_output = Descriptor();
    if (hasEndedWithin(m_process, 1s))
        return;
    signalWithDescendants(m_process, SIGTERM);
    if (hasEndedWithin(m_process, 5s))
        return;
    signalWithDescendants(m_process, SIGKILL);
    waitpid(m_process, nullptr, 0);
}

Result<Reply> RunnerClient::ask(const Request& request, const Progress& progress)
{
    if (isTimed(request))
        m_ticket.emplace();
    while (m_ticket && !m_ticket->waitForTurn(kPollMilliseconds))
        if (!progress.proceed())
            return cancelled();

    const std::string text = requestLine(request) + "\n";
    std::string_view unsent = text;
    m_stage = Status::Stage::Compiling;
    const auto start = std::chrono::steady_clock::now();
    while (progress.proceed(kStageFractions.at(static_cast<int>(m_stage)))) {
        const ssize_t sent =
            send(m_input.number(), unsent.data(), unsent.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        unsent.remove_prefix(std::max<ssize_t>(sent, 0));

        pollfd watched{m_output.number(), POLLIN, 0};
        const bool hasNews = poll(&watched, 1, kPollMilliseconds) > 0;
        if (hasNews ? !m_lines.read()
                    : std::chrono::steady_clock::now() - start > patienceFor(request))
            return lost();
        while (const auto line = m_lines.take()) {
            // A login script may greet before the runner starts.
            const std::string_view message = messageIn(*line);
            if (message.empty())
                continue;
            std::optional<Reply> reply = parseReply(message);
            const auto* fault = reply ? std::get_if<Fault>(&*reply) : nullptr;
            if (!reply || (fault && fault->kind == Fault::Kind::Version))
                return otherVersion();
            m_hasAnswered = true;
            const auto* status = std::get_if<Status>(&*reply);
            if (!status) {
                m_ticket.reset();
                return std::move(*reply);
            }
            m_stage = std::min(status->stage, Status::Stage::Probing);
        }
    }
    return cancelled();
}

Failure RunnerClient::lost() const
{
    const std::string log = logText(m_log);
    if (m_via.empty())
        return missing(msg("The runner stopped without an answer."), verbatim(log));
    if (m_hasAnswered)
        return missing(log.empty()
                           ? msg("The connection through %1 was lost.", code(m_via))
                           : msg("The connection through %1 was lost: %2", code(m_via), code(log)),
                       msg("Run it again once the other computer can be reached."));
    return missing(
        log.empty() ? msg("No answer came through %1.", code(m_via))
                    : msg("No answer came through %1, which said: %2", code(m_via), code(log)),
        msg("Check the connection, and that %1 is on the path there.", code(kRunnerName)));
}

} // namespace tilescope::inline runner::inline client

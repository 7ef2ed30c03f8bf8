#include "kernels/runner/client/client.h"

#include "core/base/os/process_tree.h"
#include "core/base/os/this_process.h"
#include "core/base/text.h"

#include <chrono>

namespace tilescope::inline runner::inline client {
namespace {

using namespace std::chrono_literals;

constexpr const char* kRunnerName = "tilescope-runner";
constexpr std::chrono::milliseconds kPollInterval(10);
/// How much of a job is done when each stage begins, roughly.
constexpr std::array kStageFractions{0.05, 0.1, 0.2, 0.6, 0.9, 0.1};

std::vector<std::string> commandFor(const std::string& via)
{
    const std::filesystem::path folder = os::thisProgram().parent_path();
    if (via.empty())
        return {(folder / kRunnerName).string()};
    const std::string command = trimmedText(via);
    const bool namesRunner =
        command.substr(0, command.find_last_not_of("'\"); ") + 1).ends_with(kRunnerName);
    // The path lets a command that stays on this computer, or passes on the environment as srun
    // does, find this build's runner.
    return os::shellCommand(command + " " + (namesRunner ? "" : kRunnerName), folder);
}

bool isTimed(const Request& request)
{
    return std::holds_alternative<Job>(request) || std::holds_alternative<Probe>(request) ||
           std::holds_alternative<ProbeProgram>(request);
}

/// The runner enforces a job's time limit itself, so silence well past it means that the link is
/// dead. The first request has no limit, since a batch queue may take hours to start the runner.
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
    const std::vector<std::string> command = commandFor(via);
    auto process = os::Process::start(command);
    if (!process)
        return missing(msg("Cannot start %1, which runs the kernels.", code(command.front())),
                       msg("Build or install Tilescope again."));
    return std::make_unique<RunnerClient>(std::move(*process), via);
}

RunnerClient::RunnerClient(os::Process process, std::string via)
    : m_process(std::move(process)), m_via(std::move(via))
{
}

RunnerClient::~RunnerClient()
{
    // Closing its input tells the runner to clean up and exit. The signals are for a stuck ssh.
    m_process.disconnect();
    if (m_process.waitForExit(1s))
        return;
    m_process.terminate();
    m_process.waitForExit(5s);
}

Result<Reply> RunnerClient::ask(const Request& request, const Progress& progress)
{
    if (isTimed(request))
        m_ticket.emplace(RunQueue::ofThisProgram(), m_via.empty());
    while (m_ticket && !m_ticket->waitForTurn(kPollInterval))
        if (!progress.proceed())
            return cancelled();

    m_process.write(requestLine(request) + "\n");
    m_stage = Status::Stage::Compiling;
    const auto start = std::chrono::steady_clock::now();
    while (progress.proceed(kStageFractions.at(static_cast<int>(m_stage)))) {
        const std::size_t bytesBefore = m_process.output().size();
        m_process.poll(kPollInterval);
        const bool hasNews = m_process.output().size() > bytesBefore;
        if (!hasNews && (m_process.hasOutputEnded() ||
                         std::chrono::steady_clock::now() - start > patienceFor(request)))
            return lost();
        while (const auto line = m_process.takeLine()) {
            // A login script may print text before the runner starts.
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
    const std::string log = os::logExcerpt(m_process.errors());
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

#include "kernels/runner/server/server.h"

#include "core/base/os/files.h"
#include "core/base/os/interruption.h"
#include "core/base/os/process.h"
#include "core/base/os/process_tree.h"
#include "core/base/os/this_process.h"
#include "core/base/stopwatch.h"
#include "kernels/runner/server/answer.h"
#include "kernels/runner/server/scratch.h"

#include <cerrno>
#include <chrono>
#include <iostream>

namespace tilescope::inline runner::inline server {
namespace {

namespace fs = std::filesystem;

void say(const std::string& line)
{
    std::cout << line << '\n' << std::flush;
}

/// If the user's cache folder cannot be written, a temporary one is used for a single request.
Attempt<CompileCache> openCompileCache()
{
    const fs::path cache = os::userCacheFolder() / "tilescope/runner";
    std::error_code error;
    fs::create_directories(cache, error);
    if (const auto scratch = makeScratch(cache))
        return CompileCache(cache, *scratch);
    const int reason = error ? error.value() : errno;
    if (const auto scratch = makeScratch(os::temporaryFolder()))
        return CompileCache(*scratch, *scratch);
    return unwritable(cache, reason);
}

/// Passes on the child's progress, and gives the line that answers the request.
std::string awaitAnswer(os::Process& child, double limitSeconds,
                        const os::Interruption& interruption)
{
    constexpr std::chrono::milliseconds kPollInterval(20);
    for (const Stopwatch clock; clock.seconds() < limitSeconds;) {
        if (interruption.hasHappened() || os::isInputClosed())
            return replyLine(Fault{Fault::Kind::System, "Interrupt"});
        child.poll(kPollInterval);
        while (auto line = child.takeLine()) {
            const std::optional<Reply> reply = parseReply(*line);
            if (reply && !std::holds_alternative<Status>(*reply))
                return std::move(*line);
            if (reply)
                say(*line);
        }
        if (child.hasOutputEnded())
            return replyLine(crashOf(child.kill()));
    }
    return replyLine(Fault{Fault::Kind::TimeLimit});
}

std::string answerInChild(const std::string& requestText, const os::Interruption& interruption)
{
    const std::optional<Request> request = parseRequest(requestText);
    if (!request)
        return replyLine(Fault{Fault::Kind::Version});
    const Attempt<CompileCache> compileCache = openCompileCache();
    if (!compileCache)
        return replyLine(compileCache.error());
    auto child =
        os::Process::start({os::thisProgram().string(), std::string(kChildFlag),
                            compileCache->folder().string(), compileCache->scratch().string()});
    std::string reply;
    if (child) {
        child->write(requestText + '\n');
        reply = awaitAnswer(*child, timeLimitSecondsOf(*request), interruption);
        child->kill();
        os::killProcessGroup(child->id());
        std::cerr << child->errors();
    } else {
        reply = replyLine(Fault{Fault::Kind::System, child.error()});
    }
    std::error_code error;
    fs::remove_all(compileCache->scratch(), error);
    return reply;
}

} // namespace

void serve()
{
    os::adoptOrphans();
    for (std::string line; std::getline(std::cin, line);) {
        // Between requests there is nothing to clear up, so a signal may then simply end the
        // runner.
        const os::Interruption interruption(os::Interruption::Cause::AnyRequestToEnd);
        say(answerInChild(line, interruption));
        if (interruption.hasHappened())
            return;
    }
}

void serveOneRequest(const fs::path& cacheFolder, const fs::path& scratch)
{
    // In its own process group, the child can be killed together with its compiler.
    os::leadProcessGroup();
    os::setTemporaryFolder(scratch);
    fs::current_path(scratch);
    Reply reply = Fault{Fault::Kind::Version};
    try {
        std::string line;
        std::getline(std::cin, line);
        if (const std::optional<Request> request = parseRequest(line))
            reply = answer(*request, CompileCache(cacheFolder, scratch),
                           [](Status::Stage stage) { say(replyLine(Status{stage})); });
    } catch (const std::bad_alloc&) {
        reply = Fault{Fault::Kind::NoMemory};
    }
    say(replyLine(reply));
}

} // namespace tilescope::inline runner::inline server

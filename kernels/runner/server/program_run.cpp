#include "core/base/os/cuda_device.h"
#include "core/base/os/process.h"
#include "core/base/text.h"
#include "kernels/runner/server/answer.h"
#include "kernels/runner/server/capabilities.h"
#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/cpu.h"
#include "kernels/runner/server/cuda_toolkit.h"
#include "kernels/runner/server/mpi.h"

#include <algorithm>

namespace tilescope::inline runner::inline server {
namespace {

using Need = Capabilities::Part::Kind;
using Words = std::vector<std::string>;

/// A data race needs two threads, and more than eight ranks crowd a timeline.
constexpr int kFewestUsualThreads = 2;
constexpr int kMostUsualThreads = 8;

void append(Words& words, const Words& more)
{
    words.insert(words.end(), more.begin(), more.end());
}

Words buildCommand(const ProbeProgram& program, int architecture)
{
    Words command;
    if (program.uses(Need::Nvcc)) {
        command = {nvccCommand(), "-O3", "-arch=sm_" + std::to_string(architecture), "probe.cu"};
        append(command, {"-Xcompiler=-march=native", "-Xlinker", "-rpath", "-Xlinker",
                         toolkitFolder() + "/lib64"});
    } else {
        command = program.uses(Need::Mpi) ? mpiCompiler() : textWords(compilerCommand());
        append(command, textWords(compilerFlags(false) + " probe.c -lm"));
    }
    for (const auto& [need, flag] : {std::pair(Need::CuBlas, "-lcublas"),
                                     {Need::CuFft, "-lcufft"},
                                     {Need::CuRand, "-lcurand"},
                                     {Need::Hwloc, "-lhwloc"}})
        if (program.uses(need))
            command.emplace_back(flag);
    return command;
}

Attempt<std::filesystem::path> build(const ProbeProgram& program, int architecture,
                                     const CompileCache& compileCache)
{
    const Words command = buildCommand(program, architecture);
    // The key includes the versions, so that a program linked to an old toolkit is never reused.
    Words cacheKey{compilerSignature(), joined(command, " "), program.source};
    for (const Need need : program.needs) {
        const Attempt<std::string> version = findPart(need, compileCache);
        if (!version &&
            (version.error().kind == Fault::Kind::CannotWrite || version.error().mismatch))
            return faultOf(version);
        if (!version)
            return tl::unexpected(
                Fault{.kind = Fault::Kind::NoPart, .value = static_cast<int>(need)});
        cacheKey.push_back(*version);
    }
    return buildOnce(program.source, program.uses(Need::Nvcc) ? "probe.cu" : "probe.c", command,
                     joined(cacheKey, "\n"), compileCache);
}

Attempt<std::string> printedBy(const Words& command)
{
    auto result = os::runProcess(command);
    if (!result)
        return faultOf(Fault::Kind::System, "cannot start " + command.front());
    if (result->exit.signal != 0)
        return tl::unexpected(crashOf(result->exit));
    if (!result->exit.isSuccess())
        return faultOf(Fault::Kind::ProbeFailed, os::logExcerpt(result->errors));
    return std::move(result->output);
}

} // namespace

Attempt<Printout> answerTo(const ProbeProgram& program, const CompileCache& compileCache,
                           const Announce& announce)
{
    const Computer computer = describeComputer();
    Printout printout{computer.processor, program.threads};
    if (program.threads <= 0)
        printout.threads = std::clamp(computer.cores, kFewestUsualThreads, kMostUsualThreads);
    int architecture = CudaTarget().architecture;
    if (program.uses(Need::Nvcc) && !program.isDryRun) {
        const auto device = os::CudaDevice::find();
        if (!device)
            return faultOf(Fault::Kind::NoGpu, device.error());
        printout.device = device->name;
        architecture = device->architecture();
    }
    const auto file = build(program, architecture, compileCache);
    if (!file || program.isDryRun)
        return file.map([&](const auto&) { return printout; });

    announce(Status::Stage::Probing);
    useThreads(printout.threads);
    Words command = program.uses(Need::Mpi) ? mpiLauncher(printout.threads, compileCache) : Words();
    command.push_back(*file);
    Attempt<std::string> printed = printedBy(command);
    if (!printed || printed->empty())
        if (const auto room = compileCache.checkDiskSpace(); !room)
            return faultOf(room);
    return std::move(printed).map([&](std::string text) {
        printout.text = std::move(text);
        return printout;
    });
}

} // namespace tilescope::inline runner::inline server

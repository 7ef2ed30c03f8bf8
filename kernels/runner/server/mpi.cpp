#include "kernels/runner/server/mpi.h"

#include "core/base/os/this_process.h"
#include "core/base/text.h"
#include "kernels/runner/server/capabilities.h"
#include "kernels/runner/server/compiler.h"

#include <cstdlib>

namespace tilescope::inline runner::inline server {

Attempt<std::string> mpiVersion()
{
    constexpr std::string_view kMarker = "(Open MPI) ";
    // The two tools are slow to start, and a probe asks both when it is built and when it is run.
    static const std::string words =
        runTool({"mpicc", "--showme:version"}) ? runTool({"mpirun", "--version"}).value_or("") : "";
    const std::size_t at = words.find(kMarker);
    if (at == std::string::npos)
        return faultOf(Fault::Kind::System);
    return words.substr(at + kMarker.size());
}

std::vector<std::string> mpiCompiler()
{
    // By itself mpicc calls the compiler that built it, which conda's package does not bring.
    return {"env", "OMPI_CC=" + compilerCommand(), "mpicc"};
}

std::vector<std::string> mpiLauncher(int ranks, const CompileCache& compileCache)
{
    // Version 5 renamed the transport through shared memory, and its mpirun refuses to start if it
    // is confined to the loopback interface.
    const bool isBefore5 = std::strtol(mpiVersion().value_or("").c_str(), nullptr, 10) < 5;
    const std::string transport = isBefore5 ? "vader" : "sm";
    // The ranks are not bound to cores, so that rank 0's threads can use all of them afterwards.
    // Single-copy transfers are off, since containers often forbid reading another process's
    // memory.
    std::vector<std::string> command = textWords(
        "mpirun --oversubscribe --bind-to none --mca pml ob1 --mca btl self," + transport +
        (isBefore5 ? " --mca oob_tcp_if_include lo --mca btl_vader_single_copy_mechanism none"
                   : " --mca smsc ^cma,knem,xpmem"));
    // The slot count tells Open MPI when cores are too few, so that a waiting rank yields its core.
    const Computer computer = describeComputer();
    command.insert(command.end(),
                   {"--mca", "btl_" + transport + "_backing_directory", compileCache.scratch(),
                    "--host", "localhost:" + std::to_string(computer.cores + computer.otherCores),
                    "-n", std::to_string(ranks)});
    if (os::isSuperuser())
        command.emplace_back("--allow-run-as-root");
    return command;
}

} // namespace tilescope::inline runner::inline server

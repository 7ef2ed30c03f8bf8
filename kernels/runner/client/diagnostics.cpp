#include "kernels/runner/client/diagnostics.h"

#include "core/base/text.h"
#include "kernels/runner/client/wording.h"

#include <algorithm>

namespace tilescope::inline runner::inline client {
namespace {

using PartKind = Capabilities::Part::Kind;

/// The name and the remedy for a part, which starts out as not found.
Diagnostics::Item itemFor(PartKind kind)
{
    const auto item = [](const char* key, Message name, Message remedy) {
        return Diagnostics::Item{.key = key, .name = std::move(name), .remedy = std::move(remedy)};
    };
    switch (kind) {
    case PartKind::Compiler:
        return item("compiler", msg("C compiler"),
                    msg("Every run needs one. Install %1, or name another in %2.", code("gcc"),
                        code("CC")));
    case PartKind::OpenMp:
        return item("openmp", verbatim("OpenMP"),
                    msg("Every run needs it. GCC brings its own; for Clang, install %1.",
                        code("libomp-dev")));
    case PartKind::OpenBlas:
        return item("openblas", verbatim("OpenBLAS"),
                    msg("To see the library's speed beside yours, install %1.",
                        code("libopenblas0-pthread")));
    case PartKind::Counters:
        return item("counters", msg("Miss counters"),
                    msg("Optional. Many virtual machines have none; elsewhere, set %1 to 2.",
                        code("kernel.perf_event_paranoid")));
    case PartKind::Nvrtc:
        return item("nvrtc", verbatim("NVRTC"),
                    msg("It compiles CUDA. %1", missingNvrtc("").value().hint));
    case PartKind::Driver:
        return item("driver", msg("NVIDIA driver"),
                    msg("If there is an NVIDIA card, install its driver."));
    case PartKind::Gpu:
        return item("gpu", msg("GPU"),
                    msg("Simulating needs none. To measure, run on a computer that has one, "
                        "through %1.",
                        code("ssh HOST")));
    case PartKind::Nvcc:
        return item("nvcc", verbatim("nvcc"),
                    msg("It builds the GPU's probes. Install the CUDA toolkit, or name its folder "
                        "in %1.",
                        code("CUDA_HOME")));
    case PartKind::CuFft:
        return item("cufft", verbatim("cuFFT"),
                    msg("One probe needs it. It comes with the CUDA toolkit."));
    case PartKind::CuRand:
        return item("curand", verbatim("cuRAND"),
                    msg("One probe needs it. It comes with the CUDA toolkit."));
    case PartKind::Mpi:
        return item("mpi", verbatim("Open MPI"),
                    msg("For the probes that pass messages, install %1 and %2.",
                        code("openmpi-bin"), code("libopenmpi-dev")));
    case PartKind::Hwloc:
        return item(
            "hwloc", verbatim("hwloc"),
            msg("For the probe that draws the topology, install %1.", code("libhwloc-dev")));
    case PartKind::CuBlas:
        break;
    }
    return item("cublas", verbatim("cuBLAS"),
                msg("To see the library's speed on a GPU, install a CUDA toolkit that suits the "
                    "GPU and its driver."));
}

Message headlineOf(const Diagnostics& diagnostics, bool compilesCuda)
{
    if (!diagnostics.runsCpu)
        return msg("Nests can be proved and simulated, but not run.");
    if (diagnostics.runsGpu)
        return msg("Nests run on the CPU and on the GPU.");
    if (std::ranges::any_of(diagnostics.items, [](const Diagnostics::Item& item) {
            return item.key == "nvrtc" && item.isUnusable;
        }))
        return msg("Nests run on the CPU. There is a GPU, but NVRTC's code cannot run on it.");
    return compilesCuda ? msg("Nests run on the CPU. CUDA compiles, but has no GPU to run on.")
                        : msg("Nests run on the CPU. CUDA nests can only be simulated.");
}

} // namespace

Message Diagnostics::Item::state() const
{
    if (isFound)
        return msg("found");
    return isUnusable ? msg("unusable") : msg("missing");
}

Message Diagnostics::Item::finding() const
{
    if (isFound)
        return verbatim(detail);
    return detail.empty() ? remedy : msg("%1 (%2)", remedy, detail);
}

Failure missingPart(Capabilities::Part::Kind part)
{
    const Diagnostics::Item item = itemFor(part);
    return missing(msg("%1 was not found.", item.name), item.remedy);
}

Diagnostics diagnosticsOf(const Capabilities& capabilities)
{
    Diagnostics diagnostics;
    for (const Capabilities::Part& part : capabilities.parts) {
        Diagnostics::Item& item = diagnostics.items.emplace_back(itemFor(part.kind));
        item.isFound = part.isFound;
        item.detail = part.detail;
        if (part.mismatch) {
            const Diagnostic problem = problemOf(*part.mismatch).value();
            item.isUnusable = true;
            item.remedy = msg("%1 %2", problem.message, problem.hint);
        }
    }
    const auto has = [&](PartKind kind) {
        return std::ranges::any_of(capabilities.parts, [&](const Capabilities::Part& part) {
            return part.kind == kind && part.isFound;
        });
    };
    diagnostics.runsCpu = has(PartKind::Compiler) && has(PartKind::OpenMp);
    // A GPU's result is checked against the unscheduled program, which is C.
    diagnostics.runsGpu = diagnostics.runsCpu && has(PartKind::Nvrtc) && has(PartKind::Gpu);
    diagnostics.headline = headlineOf(diagnostics, has(PartKind::Nvrtc));
    const Computer& computer = capabilities.computer;
    const Message cores = computer.otherCores == 0
                              ? verbatim(std::to_string(computer.cores))
                              : msg("%1 of the fastest kind, which runs use, and %2 others",
                                    computer.cores, computer.otherCores);
    diagnostics.computer = msg("%1. Cores: %2. Vectors: %3 bits. Memory: %4.", computer.processor,
                               cores, 8 * computer.vectorBytes, bytesText(computer.memoryBytes));
    return diagnostics;
}

} // namespace tilescope::inline runner::inline client

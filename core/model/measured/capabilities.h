#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tilescope::inline model::inline measured {

/// The computer that the runner runs on.
struct Computer {
    std::string processor;
    int cores = 1; ///< The physical cores of the fastest kind that the runner may use.
    int vectorBytes = 16;
    std::int64_t memoryBytes = 0;
    int otherCores = 0; ///< Of other kinds.
};

/// Why the code that a CUDA compiler makes cannot run on a GPU.
struct CudaMismatch {
    enum class Kind { GpuTooOld, GpuTooNew, DriverTooOld };

    Kind kind = Kind::GpuTooOld;
    std::string compiler;    ///< "NVRTC" or "nvcc".
    int compilerVersion = 0; ///< 12040 for 12.4, as CUDA writes it.
    int driverVersion = 0;   ///< The newest CUDA that the driver supports.
    std::string gpu;
    int architecture = 0; ///< 61 for compute capability 6.1.
};

/// Which compilers, libraries and devices a computer has for real runs.
struct Capabilities {
    struct Part {
        enum class Kind {
            Compiler,
            OpenMp,
            OpenBlas,
            Counters,
            Nvrtc,
            Driver,
            Gpu,
            CuBlas,
            Nvcc,
            CuFft,
            CuRand,
            Mpi,
            Hwloc,
        };

        Kind kind = Kind::Compiler;
        bool isFound = false;
        std::string detail; ///< Its name and version, or else the system's error message.
        std::optional<CudaMismatch> mismatch; ///< For a compiler that is installed but unusable.
    };

    Computer computer;
    std::vector<Part> parts; ///< One of each kind, in order.
};

/// A request to build and run a whole program in one file. The answer is a `Printout`.
struct ProbeProgram {
    std::string source;
    /// If nvcc is needed the source is CUDA, and otherwise C. With MPI it runs as several ranks.
    std::vector<Capabilities::Part::Kind> needs;
    int threads = 1;       ///< Or ranks. 0 is one for each core, from 2 to 8.
    bool isDryRun = false; ///< It is only built, which needs no GPU.

    [[nodiscard]] bool uses(Capabilities::Part::Kind part) const
    {
        return std::ranges::count(needs, part) > 0;
    }
};

} // namespace tilescope::inline model::inline measured

#pragma once

#include "core/model/measured/capabilities.h"
#include "core/model/measured/ceilings.h"
#include "kernels/codegen/job.h"

#include <variant>

namespace tilescope::inline runner {

/// The runner and its client exchange one JSON object per line. Both refuse another version.
constexpr int kProtocolVersion = 3;

/// Asks for a `Computer`. Every run begins with this request, so it must not wake the GPU.
struct Describe {};

/// Asks for the `Capabilities`, which takes a second or two.
struct CapabilityQuery {};

/// Asks for a `Listing`: the assembly of C, or the PTX of CUDA.
struct Translate {
    std::string source;
    bool isCuda = false;
    bool letsCompilerTry = false;
};

/// A `Job` is answered by an `Outcome`, and a `Probe` by `Ceilings`.
using Request = std::variant<Describe, Job, Translate, Probe, CapabilityQuery, ProbeProgram>;

/// How long the runner works on a request before it gives up.
[[nodiscard]] double timeLimitSecondsOf(const Request& request);

struct Listing {
    std::string text;
};

struct Printout {
    std::string device; ///< The name of the GPU, or else of the processor.
    int threads = 1;
    std::string text;
};

/// What the runner is busy with. It sends these while it works on a request.
struct Status {
    enum class Stage { Compiling, Setup, Reference, Kernel, Library, Probing };

    Stage stage = Stage::Compiling;
};

struct Outcome {
    /// Without the messages and GFLOP/s figures, which the client adds.
    Measurement measurement;
    CheckSummary comparison;
    double librarySeconds = 0;
    /// The one of `Job::productCandidates` that the kernel computed on test inputs, as cuBLAS did.
    std::optional<MatrixProduct> product;
};

/// Why there is no answer. The client puts it into words.
struct Fault {
    enum class Kind {
        Version,      ///< Another protocol version, or a line that cannot be parsed.
        NoCompiler,   ///< `detail` is the command.
        NoNvrtc,      ///< `detail` is NVRTC's message, if it is installed but incomplete.
        NoGpu,        ///< `detail` is the driver's message, if there is a driver.
        CompileError, ///< `detail` is the compiler's output.
        NoMemory,
        Crash, ///< `value` is the signal, and `detail` its name.
        TimeLimit,
        OutOfBounds,  ///< Bounds check number `site` found the subscript `value`.
        GpuError,     ///< `detail` is the driver's message.
        System,       ///< `detail` is the system's message.
        NoPart,       ///< `value` is the kind of `Capabilities::Part`.
        ProbeFailed,  ///< `detail` is the probe's error output.
        DeviceFull,   ///< The job needs `value` bytes of device memory; `site` are free.
        CannotWrite,  ///< `detail` is the runner's folder, and `value` the system's `errno`.
        Incompatible, ///< The CUDA compiler does not suit the GPU or its driver.
        /// The kernel needs compute capability `value`, and the GPU `detail` has `site`.
        NoInstruction,
        /// A block needs `value` bytes of shared memory, and the GPU `detail` allows `site`.
        SharedMemory,
        /// The code ended the run. `site` is the `StopReason`, and `value` the place in the text.
        Stopped,
        KernelRejected, ///< NVRTC refuses the user's own CUDA. `detail` is its output.
    };

    Kind kind = Kind::System;
    std::string detail;
    std::int64_t site = 0;
    std::int64_t value = 0;
    std::optional<CudaMismatch> mismatch;
};

using Reply =
    std::variant<Status, Fault, Computer, Outcome, Listing, Ceilings, Capabilities, Printout>;

/// A real GPU's answer to a request, kept for computers without one. One of the answers is set.
struct Recording {
    std::string key;  ///< A digest of the request.
    std::string what; ///< For people who read the file.
    std::optional<Outcome> outcome;
    std::optional<Ceilings> ceilings;
    std::optional<Printout> printout;
};

/// Each gives one line of JSON, without the line feed.
[[nodiscard]] std::string requestLine(const Request& request);
[[nodiscard]] std::string replyLine(const Reply& reply);
[[nodiscard]] std::string recordingLine(const Recording& recording);

/// The job as JSON, for computing a recording's key. It does not change with the protocol version.
[[nodiscard]] std::string recordedJobLine(const Job& job);

/// Empty if the line is not of this version of the protocol.
[[nodiscard]] std::optional<Request> parseRequest(std::string_view line);
[[nodiscard]] std::optional<Reply> parseReply(std::string_view line);
[[nodiscard]] std::optional<Recording> parseRecording(std::string_view line);

/// The trailing part of a line that is a protocol message of any version. Empty if there is none. A
/// login script may print text before it, with or without a line feed.
[[nodiscard]] std::string_view messageIn(std::string_view line);

} // namespace tilescope::inline runner

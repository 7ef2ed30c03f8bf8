#pragma once

#include "core/model/measured/capabilities.h"
#include "core/model/measured/ceilings.h"
#include "kernels/codegen/job.h"

#include <variant>

namespace tilescope::inline runner {

/// The runner and its client exchange one JSON object a line. Both refuse another version.
constexpr int kProtocolVersion = 2;

/// Asks for a `Computer`. Every run begins with it, so it leaves the GPU asleep.
struct Describe {};

/// Asks for `Equipment`, which takes a second or two.
struct Survey {};

/// Asks for a `Listing`: the assembly of C, or the PTX of CUDA.
struct Translate {
    std::string source;
    bool isCuda = false;
    bool letsCompilerTry = false;
};

/// A `Job` is answered by an `Outcome`, and a `Probe` by `Ceilings`.
using Request = std::variant<Describe, Job, Translate, Probe, Survey, ProbeProgram>;

/// How long the runner works on a request before it gives up.
[[nodiscard]] double timeLimitSecondsOf(const Request& request);

struct Listing {
    std::string text;
};

struct Printout {
    std::string device; ///< The card's name, or else the processor's.
    int threads = 1;
    std::string text;
};

/// What the runner is busy with. It says so on the way to every answer.
struct Status {
    enum class Stage { Compiling, Reference, Kernel, Library, Probing };

    Stage stage = Stage::Compiling;
};

struct Outcome {
    /// What the results were compared with, and how closely.
    struct Comparison {
        std::int64_t elements = 0;
        std::int64_t notFinite = 0; ///< In the reference, so not compared.
        /// The largest difference that was put down to rounding, as a share of a value. It is
        /// infinite if there is one that rounding may or may not explain.
        double tolerance = 0;
        bool usedLibrary = false;
        /// Varied inputs were tried too. If results are wrong, it was on those.
        bool usedVariedInputs = false;
        RaceOrder order = RaceOrder::OnThreads; ///< Of the run whose results are wrong.
    };

    /// Lacks words and rates, which the client adds.
    Measurement measurement;
    Comparison comparison;
    double librarySeconds = 0;
};

/// Why there is no answer. The client puts it into words.
struct Fault {
    enum class Kind {
        Version,      ///< Or a line that makes no sense.
        NoCompiler,   ///< `detail` is the command.
        NoNvrtc,      ///< `detail` is NVRTC's word, if it is there but incomplete.
        NoGpu,        ///< `detail` is the driver's word, if there is a driver.
        CompileError, ///< `detail` is the compiler's output.
        NoMemory,
        Crash, ///< `value` is the signal, and `detail` its name.
        TimeLimit,
        OutOfBounds,  ///< Check number `site` met the subscript `value`.
        GpuError,     ///< `detail` is the driver's word.
        System,       ///< `detail` is the system's word.
        NoPart,       ///< `value` is the kind of `Equipment::Part`.
        ProbeFailed,  ///< `detail` is what it said.
        CardFull,     ///< The job needs `value` bytes of the card's memory, and `site` are free.
        CannotWrite,  ///< `detail` is the runner's folder, and `value` the system's `errno`.
        Incompatible, ///< The CUDA compiler does not suit the GPU or its driver.
        /// The kernel needs compute capability `value`, and the GPU `detail` has `site`.
        NoInstruction,
        /// A block needs `value` bytes of shared memory, and the GPU `detail` allows `site`.
        SharedMemory,
    };

    Kind kind = Kind::System;
    std::string detail;
    std::int64_t site = 0;
    std::int64_t value = 0;
    std::optional<CudaMismatch> mismatch;
};

using Reply =
    std::variant<Status, Fault, Computer, Outcome, Listing, Ceilings, Equipment, Printout>;

/// A real card's answer to a request, kept for computers that have none. It holds one of the three.
struct Recording {
    std::string key;  ///< Made from the request.
    std::string what; ///< For people who read the file.
    std::optional<Outcome> outcome;
    std::optional<Ceilings> ceilings;
    std::optional<Printout> printout;
};

/// Without the line's end.
[[nodiscard]] std::string requestLine(const Request& request);
[[nodiscard]] std::string replyLine(const Reply& reply);
[[nodiscard]] std::string recordingLine(const Recording& recording);

/// A job as a recording's key sees it. It stays the same when the protocol's version changes.
[[nodiscard]] std::string recordedJobLine(const Job& job);

/// Empty if the line is not of this version of the protocol.
[[nodiscard]] std::optional<Request> parseRequest(std::string_view line);
[[nodiscard]] std::optional<Reply> parseReply(std::string_view line);
[[nodiscard]] std::optional<Recording> parseRecording(std::string_view line);

/// The end of a line that is a message of any version of the protocol. Empty if there is none.
/// A login script may print text before it, with or without a line feed.
[[nodiscard]] std::string_view messageIn(std::string_view line);

} // namespace tilescope::inline runner

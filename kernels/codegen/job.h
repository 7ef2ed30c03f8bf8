#pragma once

#include "core/base/scalar_type.h"
#include "core/model/measured/checking.h"

#include <array>

namespace tilescope::inline codegen {

/// An array or a scalar in a program's memory.
struct Buffer {
    struct Field {
        ScalarType type = ScalarType::F32;
        std::int64_t firstByte = 0; ///< From the start of the buffer.
        std::vector<std::int64_t> strideBytes;

        bool operator==(const Field&) const = default;
    };

    std::string name;
    int number = 0; ///< The array's id in its nest, which its initial values depend on.
    std::vector<std::int64_t> extents;
    std::vector<Field> fields; ///< One, unless the last subscript picks a struct's field.
    std::int64_t offsetBytes = 0;
    std::int64_t sizeBytes = 0;
    bool holdsInputs = true; ///< Else it starts as zeros.
    bool isWritten = false;
    bool isResult = true;
    std::optional<int> sampledDimension; ///< See `Sampling`.
    /// If above 0, the inputs are fractions between -1 and 1, and this number stands for 1.
    double fractionUnit = 0;
    bool isSetUp = false; ///< It starts as the buffer with this number in `Job::setup` ends.

    [[nodiscard]] std::int64_t elementCount() const;
};

/// The code of a nest that launches kernels which the user wrote.
struct LaunchCode {
    struct Kernel {
        int module = 0;
        std::string name;
        std::array<std::int64_t, 3> grid{1, 1, 1};
        std::array<std::int64_t, 3> block{1, 1, 1};
        std::int64_t dynamicSharedBytes = 0;
    };

    /// C that defines `void ts_host(char* memory, const struct ts_gpu* gpu)`. It runs the host's
    /// statements, and starts kernels by their numbers. The inputs must be in the GPU's memory, and
    /// it leaves the results there. runtime/helpers.txt describes `ts_gpu`.
    std::string host;
    std::vector<std::string> modules; ///< CUDA sources, which are compiled one by one.
    std::vector<Kernel> kernels;
    bool isWritten =
        false; ///< The modules are the user's text, and were not printed from the nest.
};

/// C source that defines `void ts_kernel_run(char* memory)`, and the buffers that lie in that
/// memory.
struct Program {
    std::string source;
    std::int64_t memoryBytes = 0;
    std::vector<Buffer> buffers;
    std::optional<LaunchCode> launches; ///< If there are any, they stand in for the source.
    /// The same kernels with their subscripts checked, which must run without a fault first.
    std::optional<LaunchCode> checkedLaunches;

    [[nodiscard]] bool hasCode() const { return !source.empty() || launches; }
    /// Null if the array is not in this program's memory.
    [[nodiscard]] const Buffer* find(int number) const;
    /// The size of its memory, plus a copy of the buffers that it writes, to reset them between
    /// runs.
    [[nodiscard]] std::int64_t bytesWithCopies() const;
};

/// A reference that would take minutes computes only some slices of its results.
struct Sampling {
    std::int64_t stride = 1;
    std::int64_t last = 0;

    /// Whether it computes the elements that have this subscript in their `sampledDimension`.
    [[nodiscard]] bool covers(std::int64_t subscript) const
    {
        return subscript % stride == 0 || subscript == last;
    }
};

/// CUDA kernels. The program that goes with them defines `ts_host(launch, context)` instead of
/// `ts_kernel_run`: it runs the host's loops, and starts kernel `n` by `launch(context, n,
/// indices)`. A kernel takes its buffers, then the indices.
struct DeviceCode {
    struct Kernel {
        std::string name;
        std::array<std::int64_t, 3> grid{1, 1, 1};
        std::array<std::int64_t, 3> block{1, 1, 1};
        std::int64_t dynamicSharedBytes = 0;
        std::vector<int> buffers; ///< By number.
        int indexCount = 0;
    };

    /// A variable of the CUDA module that gets a buffer's bytes, or a texture handle for them.
    struct Symbol {
        std::string name;
        int buffer = 0;
        bool isTexture = false;
    };

    std::string source;
    std::vector<Kernel> kernels;
    std::vector<Symbol> symbols;
};

/// A matrix product in the reference's memory, as BLAS wants it: column-major, with
/// `c = a * b + (adds ? c : 0)`.
struct MatrixProduct {
    struct Matrix {
        std::int64_t offsetBytes = 0;
        std::int64_t leadingDimension = 1;
        bool isTransposed = false;
    };

    /// For `c = alpha * a * b + beta * c`.
    struct Scales {
        double alpha = 1;
        double beta = 0;
    };

    ScalarType type = ScalarType::F32;       ///< Of `c`.
    ScalarType factorType = ScalarType::F32; ///< Of `a` and `b`.
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    std::int64_t depth = 0;
    Matrix a;
    Matrix b;
    Matrix c;
    bool adds = true;
    std::optional<Scales> scales; ///< Only of a product that a run has found. It overrides `adds`.
};

/// How to tell whether a kernel's results are right.
struct Check {
    /// The buffer number of a scalar in `bounds`. If the scalar is above 0, rounding could have
    /// changed a comparison or an integer, which the bounds do not cover.
    static constexpr int kUnstableDecisions = -1;
    /// The number of the buffer in `bounds` that goes with a result.
    [[nodiscard]] static constexpr int boundsNumberOf(int result) { return -2 - result; }

    /// It has no code if the kernel is the user's own CUDA, and there is nothing to compare with.
    Program reference;
    bool isOtherProgram = false; ///< The reference is not the kernel's own unscheduled program.
    /// The reference in another precision. Its difference from the reference, times
    /// `twinErrorScale`, estimates the reference's own rounding error. An all-integer program has
    /// none.
    std::optional<Program> twin;
    double twinErrorScale = 1;
    bool callsMathLibrary = false; ///< Then results may differ although nothing was rounded.
    Sampling sampling;
    /// The library's product stands in for the reference, if the runner has the library.
    bool prefersLibrary = false;

    /// The reference, which also bounds each element's rounding error in any order of its sums.
    /// There is none without a twin, or if it would not fit in memory.
    std::optional<Program> bounds;
    bool isForced = false; ///< Nothing has proved that the kernel computes the same.
    /// The kernel's nest, with its racing loops run in each `RaceOrder` after the first.
    std::vector<Program> raceOrders;
    /// How many sets of varied inputs are tried after the stated inputs.
    int variedRounds = 0;
    /// The varied inputs' ranges, by array number. An array without any keeps its stated values.
    std::vector<InputRanges> variedRanges;
};

/// Why generated code has ended a run early. runtime/helpers.txt has the same numbers.
enum class StopReason { Aborted = -1, Endless = -2, TooDeep = -3, StackFull = -4 };

/// A stop reports its place in the text as one number: the line times this, plus the column.
constexpr std::int64_t kStopColumns = 1'000'000;
/// The stack that recursive calls may use, on a CPU and for each thread of a GPU.
constexpr std::int64_t kCpuStackBytes = 6 << 20;
constexpr std::int64_t kGpuStackBytes = 6 << 10;

/// One kernel to compile, check and time.
struct Job {
    Program program;
    std::optional<DeviceCode> device;
    Check check;
    std::optional<MatrixProduct> product;
    RunOptions options;
    std::vector<InputRanges> inputRanges; ///< By array number; empty if all are the usual one.
    std::optional<Program> setup;         ///< It runs once, before all else, and is not timed.
    std::vector<InputRanges> setupRanges; ///< Its own `inputRanges`.
    /// The products, in the program's memory, that a kernel written in CUDA might compute.
    std::vector<MatrixProduct> productCandidates;
};

/// What one array holds before a run.
struct ArrayInputs {
    Inputs inputs;
    InputRanges ranges;
};

/// By array number.
using InputSet = std::map<int, ArrayInputs>;

/// Round 0 has the stated inputs, and later ones the varied inputs.
[[nodiscard]] InputSet inputSetOf(const Job& job, int round);

/// The inputs of the job's set-up code, which are always the stated ones.
[[nodiscard]] InputSet setupInputsOf(const Job& job);

/// Formats a CUDA version number: 12040 becomes "12.4".
[[nodiscard]] std::string cudaVersionText(int version);

/// What generated C is compiled with.
[[nodiscard]] std::string compilerFlags(bool letsCompilerTry);

} // namespace tilescope::inline codegen

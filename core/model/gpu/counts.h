#pragma once

#include "core/model/gpu/model.h"
#include "core/model/gpu/occupancy.h"

namespace tilescope::inline model::inline gpu {

struct MemoryCounts {
    WarpTally loads;
    WarpTally stores;
    WarpTally atomics;

    void add(const MemoryCounts& other);
    /// The three kinds together.
    [[nodiscard]] WarpTally all() const;
    [[nodiscard]] std::int64_t sectors() const { return all().sectors; }
    [[nodiscard]] std::int64_t wavefronts() const { return all().wavefronts; }
};

/// Reads of constant memory, which serves a request's distinct addresses one after the other.
struct ConstantCounts {
    std::int64_t requests = 0;
    std::int64_t addresses = 0;
};

/// Bytes that cross between levels. Always an estimate.
struct GpuTraffic {
    std::int64_t l2Bytes = 0; ///< Between the multiprocessors and L2.
    std::int64_t dramBytes = 0;
};

struct ArrayCounts {
    ArrayId array = 0;
    bool isShared = false;
    MemoryCounts counts;
    ConstantCounts constant;
    GpuTraffic traffic;
};

/// The requests of one kind by one reference in the scheduled nest.
struct ReferenceCounts {
    std::string text; ///< "B[k][j]"
    std::string statement;
    ArrayId array = 0;
    bool isShared = false;
    RequestKind kind = RequestKind::Load;
    WarpTally tally;
    ConstantCounts constant;
    int line = 0; ///< In the program, or 0 if a step made the reference.
};

/// The loads, stores and arithmetic of one statement.
struct StatementCounts {
    std::string name;
    ArrayId target = 0;
    WarpTally tally;
};

/// All that the warps do for one line of the program.
struct LineCounts {
    int line = 0; ///< From 1, as in a `Span` of the program.
    MemoryCounts global;
    MemoryCounts shared;
    ConstantCounts constant;
    WarpTally instructions; ///< Loads, stores, arithmetic and branches.

    /// Of global memory. Nothing if the line makes no such request.
    [[nodiscard]] std::optional<double> sectorsPerRequest() const;
    [[nodiscard]] std::optional<double> wavefrontsPerRequest() const;
    [[nodiscard]] std::int64_t bankConflicts() const { return shared.all().conflicts; }
    /// The mean number of a warp's lanes that run the line.
    [[nodiscard]] double activeLanes() const;
};

struct KernelCounts {
    std::string name; ///< Empty unless the user wrote the kernel.
    Dim3 grid{};
    Dim3 block{};
    std::int64_t barriers = 0; ///< Barriers that the first block of its first launch passes.
    BlockNeeds needs;          ///< The registers are an estimate.
    Occupancy occupancy;
};

struct WarpCounts {
    bool isExact = true;
    std::int64_t statements = 0; ///< Instances of the user's own statements.
    MemoryCounts global;
    MemoryCounts shared;
    ConstantCounts constant;
    WarpTally branches;        ///< Only those at which lanes could diverge.
    WarpTally instructions;    ///< Loads, stores and arithmetic.
    std::int64_t barriers = 0; ///< The most of any kernel.
    GpuTraffic traffic;
    std::vector<ArrayCounts> arrays; ///< Those that have requests.
    std::vector<ReferenceCounts> references;
    std::vector<StatementCounts> byStatement;
    std::vector<LineCounts> lines; ///< Those that some warp runs, in order.
    std::vector<KernelCounts> kernels;
};

struct WarpOptions {
    Inputs inputs;
    /// Finishes within a fraction of a second, even if an irregular nest must then be sampled.
    bool isQuick = false;
};

/// Counts by the rules of docs/gpu.md. A nest with no bound loop runs on one thread.
[[nodiscard]] Result<WarpCounts> countWarps(const Nest& nest, const Gpu& gpu,
                                            const WarpOptions& options = {},
                                            const Progress& progress = {});

} // namespace tilescope::inline model::inline gpu

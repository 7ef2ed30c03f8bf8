#pragma once

#include "core/ir/nest.h"
#include "core/machine/machine.h"

#include <random>

namespace tilescope {

[[nodiscard]] Nest nestOf(std::string_view program, std::int64_t n = 0);

[[nodiscard]] CacheLevel cacheOf(std::int64_t sizeBytes, std::int64_t lineBytes, std::int64_t ways);

/// 32 KiB, 256 KiB and 2 MiB.
[[nodiscard]] Cpu smallDesktop();

/// One to three tiny levels. An unusual one has any policy, prefetcher and inclusion.
[[nodiscard]] Cpu randomCpu(std::mt19937& random, bool isUnusual);

/// Over `N`, with its loops in this order: "ikj". A mark goes before the loop that it names.
[[nodiscard]] std::string matmulText(std::string_view order, char marked = ' ',
                                     std::string_view mark = "");

/// Over `N`, in square tiles written out as loops.
[[nodiscard]] std::string tiledMatmulText(int tile);

/// Imperfect, triangular, strided and downward loops, with guards and with subscripts that divide.
[[nodiscard]] std::string randomProgram(std::mt19937& random);

/// One access, as the interpreter made it.
struct Interpreted {
    const Expr* reference = nullptr;
    bool isWrite = false;
    std::int64_t address = 0;
    bool startsStatement = false;
    /// The loops around it, outermost first, and their variables' values.
    std::vector<std::pair<LoopId, std::int64_t>> loops;
};

/// Of a nest without scalars or conditions on data. `loops` stays empty unless it is asked for.
[[nodiscard]] std::vector<Interpreted> interpretedAccesses(const Nest& nest,
                                                           bool notesLoops = false);

} // namespace tilescope

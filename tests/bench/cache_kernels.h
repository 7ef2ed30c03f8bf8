#pragma once

#include "core/ir/nest.h"
#include "core/machine/machine.h"

namespace tilescope {

/// A program that both our parser and a C compiler read.
struct CacheKernel {
    std::string name;
    std::string arrays;
    std::string loops;

    [[nodiscard]] Nest nest() const;
};

/// An order lists the loops from the outside in. A capital is a loop over tiles: "IJKikj".
[[nodiscard]] CacheKernel matmulKernel(int n, std::string_view order, int tile = 0);
[[nodiscard]] CacheKernel transposeKernel(int n, std::string_view order, int tile = 0);
[[nodiscard]] CacheKernel jacobiKernel(int n, int steps, std::string_view order, int tile = 0);
/// A layer with 3x3 filters, over the loops k, c, p, q, r and s.
[[nodiscard]] CacheKernel convolutionKernel(int channels, int n, std::string_view order,
                                            int tile = 0);

/// 32 KiB of 8 ways, then two levels of 16 ways, all with lines of 64 bytes.
[[nodiscard]] Cpu threeLevels(std::int64_t secondKib, std::int64_t thirdKib);

} // namespace tilescope

#pragma once

#include "core/model/accelerator/tiling.h"

namespace tilescope::inline model::inline accelerator {

/// The loops that one part of the hardware runs. A memory level runs temporal loops, which send
/// tiles inwards, and a fan-out runs spatial loops in parallel.
struct NestBand {
    struct Line {
        int loop = 0; ///< In the mapping.
        std::string name;
        std::string text; ///< "for (ki = 0; ki < 4; ki++)"
        std::string axis; ///< "x" or "y", if it is spatial.
    };

    int level = 0;
    bool isSpatial = false;
    Message title;           ///< "Buffer", or "PE array".
    Message remark;          ///< "In 32 + W 20 ≤ 128 words", or "20 of 24 PEs".
    bool fits = true;        ///< False if the band needs more words or PEs than exist.
    std::vector<Line> lines; ///< Outermost first.
};

/// Groups a mapping's loops by the hardware that runs them, outermost level first. A temporal loop
/// belongs to the outermost level that sends a tile when the loop advances, and a spatial loop to
/// its fan-out.
[[nodiscard]] std::vector<NestBand> bandsOf(const Tiling& tiling, const Nest& nest);

/// The statement, in the program's own loops: "Out[m][n] += In[m][k] * W[k][n];".
[[nodiscard]] std::string statementText(const Nest& nest);

/// A sentence that names the dataflow and gives the reason.
[[nodiscard]] Message dataflowSentence(const Tiling& tiling);

} // namespace tilescope::inline model::inline accelerator

#pragma once

#include "core/model/accelerator/tiling.h"

namespace tilescope::inline model::inline accelerator {

/// The loops that one part of the hardware runs: a level steps through its temporal loops to hand
/// tiles inwards, and a fan-out runs its spatial loops all at once.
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
    bool fits = true;        ///< False if the remark says that it asks too much.
    std::vector<Line> lines; ///< Outermost first.
};

/// The nest that a mapping was read from, outermost level first. A temporal loop stands with the
/// outermost level that it makes send something, and a spatial one with its fan-out.
[[nodiscard]] std::vector<NestBand> bandsOf(const Tiling& tiling, const Nest& nest);

/// The statement, in the program's own loops: "Out[m][n] += In[m][k] * W[k][n];".
[[nodiscard]] std::string statementText(const Nest& nest);

/// Names the dataflow, and says what makes it that.
[[nodiscard]] Message dataflowSentence(const Tiling& tiling);

} // namespace tilescope::inline model::inline accelerator

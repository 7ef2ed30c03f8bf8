#pragma once

#include "core/base/figure.h"
#include "core/base/progress.h"
#include "core/ir/nest.h"
#include "core/machine/machine.h"

namespace tilescope::inline model::inline cpu {

/// How one tile fares in one cache.
struct LevelFit {
    enum class Verdict {
        Fits,           ///< The cache holds the whole tile.
        ReusedPartFits, ///< The tile is too large, yet lines stay for as long as they are reused.
        Conflicts,      ///< There would be room for those lines, but not in the sets they map to.
        TooLarge,
    };

    std::string name;
    std::vector<std::int64_t> linesByArray; ///< By the ArrayId of the program's arrays.
    std::int64_t lines = 0;
    std::int64_t capacityLines = 0;
    double fetchesPerLine = 1; ///< While the tile runs, starting with empty caches.
    Verdict verdict = Verdict::Fits;
};

struct TileFit {
    /// From the first cache up to the first one that the tile fits, or else all of them.
    std::vector<LevelFit> levels;
    Source source = Source::Simulated;

    /// The answer to "Do the tiles fit?", which names a level: "Yes, in L1".
    [[nodiscard]] Message answer() const;
};

/// "fits", "conflict misses".
[[nodiscard]] Message labelOf(LevelFit::Verdict verdict);
/// The figures and the reason for the verdict, in sentences.
[[nodiscard]] Message explanationOf(const LevelFit& fit);

/// The lines that a middle iteration of the innermost tile loop touches. Nothing if there is no
/// such loop, or if the accesses depend on data.
[[nodiscard]] std::optional<std::int64_t> tileLines(const Nest& nest, std::int64_t lineBytes);

/// Runs that same tile alone through the caches. Also nothing if it is cancelled.
[[nodiscard]] std::optional<TileFit> tileFit(const Nest& nest, const Cpu& cpu,
                                             const Progress& progress = {});

} // namespace tilescope::inline model::inline cpu

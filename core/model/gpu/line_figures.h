#pragma once

#include "core/model/gpu/counts.h"

#include <array>
#include <map>

namespace tilescope::inline model::inline gpu {

/// One number of a line of the program, as a source view shows it.
struct LineFigure {
    double value = 0;
    bool isWasteful = false;
    Message explanation;
};

/// Sectors per request, bank conflicts and active lanes. A line lacks the first if it makes no
/// request to global memory, and the second if it makes none to shared memory.
using LineFigures = std::array<std::optional<LineFigure>, 3>;

/// A cost is called wasteful from this multiple of the least that would do.
constexpr double kNoticeableExcess = 1.05;

/// By line, from 1.
[[nodiscard]] std::map<int, LineFigures> lineFiguresOf(const WarpCounts& counts, const Gpu& gpu);

} // namespace tilescope::inline model::inline gpu

#pragma once

#include <string>
#include <vector>

namespace tilescope::inline runner::inline client {

/// Turns a compiler's line information into comments, and drops the rest of its debugging notes.
/// Each comment names the loops around a line of `source` and, the first time, quotes it:
///
///   .loc 1 12 9    =>    # in ko > ki: C_reg[i] += A[i][ki] * B[ki];
[[nodiscard]] std::string linkedToLoops(const std::string& listing, const std::string& source,
                                        bool isPtx);

/// For each line of such a listing, the loops that it belongs to, outermost first.
[[nodiscard]] std::vector<std::vector<std::string>> loopsOfLines(const std::string& linked);

} // namespace tilescope::inline runner::inline client

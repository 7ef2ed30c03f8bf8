#pragma once

#include "core/experiment/study.h"

#include <algorithm>

// Pieces of the headings and labels that figures share.

namespace tilescope::inline experiment {

/// Whether a program or a schedule has this name outside its comments.
[[nodiscard]] bool mentions(std::string_view text, std::string_view name);

/// Whether the parameter is one of the `sizeParameters`.
[[nodiscard]] bool setsProblemSize(const Study& study, const std::string& parameter);
/// The parameters that set the problem's size: those that the program uses, except for tile sizes.
[[nodiscard]] Parameters sizeParameters(const Study& study);
/// The sizes of the program's own tiles, and the parameters that only the schedule uses.
[[nodiscard]] Parameters tuningParameters(const Study& study);
/// Both kinds. Other parameters of the study are left from an earlier program or step.
[[nodiscard]] Parameters usedParameters(const Study& study);
/// An axis label that says what one of the `tuningParameters` is: "tile size T", "padding PAD".
[[nodiscard]] Message tuningLabel(const Study& study, const std::string& parameter);

/// "N = 16, K = 3".
[[nodiscard]] std::string parametersText(const Parameters& parameters);

/// A subtitle: "L1 misses, N = 16".
[[nodiscard]] Message atSize(const Message& what, const Study& study);

/// The lines of the schedule that were not skipped.
[[nodiscard]] std::vector<std::string> appliedSteps(const Study& study);

/// "tile", for "Tile i j by 4".
[[nodiscard]] std::string keywordOf(const std::string& step);

/// The `name` of each item, where that is a member or a function.
template <typename Items, typename Name>
[[nodiscard]] std::vector<std::string> namesOf(const Items& items, Name name)
{
    std::vector<std::string> names(std::size(items));
    std::ranges::transform(items, names.begin(), name);
    return names;
}

/// `part / whole`, or 0 if `whole` is 0.
[[nodiscard]] double shareOf(double part, double whole);

/// The library that a run was compared with: "cuBLAS", or "OpenBLAS (Haswell)" with the name of its
/// kernels. The thread count is added unless it equals `usualThreads`.
[[nodiscard]] Message libraryLabel(const Measurement::Library& library, int usualThreads);

/// "9×".
[[nodiscard]] std::string timesText(double ratio);
/// 0.184 reads "18%".
[[nodiscard]] std::string percentText(double share);

} // namespace tilescope::inline experiment

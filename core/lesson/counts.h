#pragma once

#include "core/experiment/scores.h"

#include <map>

namespace tilescope::inline lesson {

/// Numbers by the names that a lesson's expressions use: "L1.A.misses".
using NamedCounts = std::map<std::string, double>;

/// Each group costs more than the one before, and is counted only when a name asks for it.
enum class CountGroup { Setting, Model, Locality };

inline constexpr std::array kCountGroups{CountGroup::Setting, CountGroup::Model,
                                         CountGroup::Locality};

/// The parameters, the machine's sizes and the steps' verdicts; what `simulate` counts; or what
/// `locality` finds, which is nothing unless the machine is a CPU.
[[nodiscard]] Result<NamedCounts> namedCounts(const Study& study, CountGroup group, Effort effort,
                                              const Progress& progress = {});

} // namespace tilescope::inline lesson

#pragma once

#include "core/experiment/scores.h"

#include <map>

namespace tilescope::inline lesson {

/// Numbers by the names that a lesson's expressions use: "L1.A.misses".
using NamedCounts = std::map<std::string, double>;

/// Each group costs more to compute than the one before, and is computed only on demand.
enum class CountGroup { Setting, Model, Locality };

inline constexpr std::array kCountGroups{CountGroup::Setting, CountGroup::Model,
                                         CountGroup::Locality};

/// The counts of one group. `Setting` has the parameters, the machine's sizes and the steps'
/// verdicts. `Model` has what `simulate` counts. `Locality` has what `locality` finds, and is empty
/// unless the machine is a CPU.
[[nodiscard]] Result<NamedCounts> namedCounts(const Study& study, CountGroup group, Effort effort,
                                              const Progress& progress = {});

} // namespace tilescope::inline lesson

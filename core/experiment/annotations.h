#pragma once

#include "core/experiment/experiment.h"

#include <map>

namespace tilescope::inline experiment {

/// What goes with an experiment, and changes none of its results.
struct Annotations {
    /// The user's titles, by the chart's name.
    std::map<std::string, std::string> chartTitles;

    bool operator==(const Annotations&) const = default;
};

} // namespace tilescope::inline experiment

#pragma once

#include "core/base/chart_title.h"
#include "core/experiment/version.h"

namespace tilescope::inline experiment {

/// What goes with an experiment, and changes none of its results.
struct Annotations {
    std::vector<Version> versions;
    ChartTitles chartTitles;

    bool operator==(const Annotations&) const = default;
};

} // namespace tilescope::inline experiment

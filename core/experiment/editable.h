#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace tilescope::inline experiment {

/// The parts of an experiment that a gesture may change. A lesson allows less than everything.
struct Editable {
    bool schedule = true;
    /// The parameters that may change, if not all of them may.
    std::optional<std::vector<std::string>> parameters;

    [[nodiscard]] bool allows(const std::string& parameter) const
    {
        return !parameters || std::ranges::count(*parameters, parameter) > 0;
    }
    bool operator==(const Editable&) const = default;
};

} // namespace tilescope::inline experiment

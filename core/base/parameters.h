#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tilescope::inline base {

/// A named size, such as N or T. Each is a slider in the window.
struct Parameter {
    std::string name;
    std::int64_t value = 0;

    bool operator==(const Parameter&) const = default;
};

/// In the order that the user wrote them.
using Parameters = std::vector<Parameter>;

[[nodiscard]] inline std::optional<std::int64_t> valueOf(const Parameters& parameters,
                                                         std::string_view name)
{
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    return found == parameters.end() ? std::nullopt : std::optional(found->value);
}

/// Changes a parameter, or adds it at the end.
inline void setValue(Parameters& parameters, const std::string& name, std::int64_t value)
{
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    if (found == parameters.end())
        parameters.push_back({name, value});
    else
        found->value = value;
}

} // namespace tilescope::inline base

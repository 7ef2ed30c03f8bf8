#pragma once

#include "core/base/figure.h"
#include "core/model/measured/measurement.h"

#include <nlohmann/json.hpp>

namespace tilescope::inline cli {

using Json = nlohmann::json;

/// An array of what `convert` makes of each item.
template <typename Items, typename Convert>
[[nodiscard]] Json jsonArray(const Items& items, Convert convert)
{
    Json array = Json::array();
    for (const auto& item : items)
        array.push_back(std::invoke(convert, item));
    return array;
}

[[nodiscard]] Json figureJson(const Figure& figure);
/// What every command says of a run: whether it was right, where it ran, and how fast.
[[nodiscard]] Json speedJson(const Measurement& measurement);

} // namespace tilescope::inline cli

/// Programs read JSON, so a message in it is always in English.
template <>
struct nlohmann::adl_serializer<tilescope::Message> {
    static void to_json(json& value, const tilescope::Message& message) { value = message.text(); }
};

#pragma once

#include "core/base/message.h"

#include <nlohmann/json.hpp>

namespace tilescope::inline cli {

using Json = nlohmann::json;

} // namespace tilescope::inline cli

/// Programs read JSON, so a message in it is always in English.
template <>
struct nlohmann::adl_serializer<tilescope::Message> {
    static void to_json(json& value, const tilescope::Message& message) { value = message.text(); }
};

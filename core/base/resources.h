#pragma once

#include <map>
#include <string_view>

namespace tilescope::inline base {

/// The files under resources/, built into the program, by path: "machines/h100.yaml".
[[nodiscard]] const std::map<std::string_view, std::string_view>& resources();

} // namespace tilescope::inline base

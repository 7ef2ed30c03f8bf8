#pragma once

#include <map>
#include <string>

namespace tilescope {

/// The files under headers/, built into the program, by name.
[[nodiscard]] const std::map<std::string_view, std::string_view>& headerFiles();

} // namespace tilescope

namespace tilescope::inline parse::c {

/// No such folder exists. Clang is told that the system's headers are there.
constexpr std::string_view kHeaderFolder = "/tilescope-headers";

/// Tilescope's own small versions of the C, C++, SIMD and CUDA headers, by path. So a file reads
/// the same on every system, and needs no compiler or toolkit. A function that has a body there is
/// printed like the user's own, so its body must use no macro but `namedConstants`.
[[nodiscard]] const std::map<std::string, std::string>& libraryHeaders();

} // namespace tilescope::inline parse::c

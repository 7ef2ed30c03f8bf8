#pragma once

#include "core/base/parameters.h"
#include "core/parse/import/unit.h"

#include <set>

namespace tilescope::inline parse::c {

/// The value of a macro that is a plain integer.
[[nodiscard]] std::optional<std::int64_t> integerOfMacro(const Unit& unit, CXCursor macro);

/// The names that the user's files declare, or define as macros.
[[nodiscard]] std::set<std::string> namesDefinedIn(const Unit& unit);

/// The user's files, edited so that each integer macro or constant named in `given` has the given
/// value. The value then reaches `#if`, `sizeof` and enumerators too. Empty if nothing changes.
[[nodiscard]] std::optional<Sources> withGivenValues(const Unit& unit, const Parameters& given);

/// Of `defines`, which are "NAME" or "NAME=VALUE", the names that have no effect on the file:
/// nothing mentions them, or the file defines them anew.
[[nodiscard]] std::vector<std::string>
unusedNames(const Unit& unit, const std::vector<std::string>& defines, const Parameters& given);

} // namespace tilescope::inline parse::c

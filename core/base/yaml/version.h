#pragma once

#include "core/base/yaml/keys.h"

namespace tilescope::inline base::inline yaml {

/// Refuses the version of a format that is newer than this program.
[[nodiscard]] Result<void> checkVersion(const Yaml& value);

/// The key that holds a format's version.
[[nodiscard]] Key versionKey(std::string name);

} // namespace tilescope::inline base::inline yaml

#pragma once

#include "core/base/yaml/keys.h"
#include "core/experiment/annotations.h"

namespace tilescope::inline experiment {

/// The keys `versions` and `titles` of a .tile file.
[[nodiscard]] Keys annotationKeys(Annotations& annotations, const YamlFile& file,
                                  const std::filesystem::path& folder);

} // namespace tilescope::inline experiment

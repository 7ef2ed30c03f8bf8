#pragma once

#include "core/base/yaml/version.h"
#include "core/experiment/experiment.h"

namespace tilescope::inline experiment {

/// The keys of a .tile file, for files that hold experiments or change them. Reading leaves alone
/// the fields and the parameters that are not named.
[[nodiscard]] Keys experimentKeys(Experiment& experiment, const YamlFile& file,
                                  const std::filesystem::path& folder);

/// The key `params`.
[[nodiscard]] Key parametersKey(Parameters& parameters);

} // namespace tilescope::inline experiment

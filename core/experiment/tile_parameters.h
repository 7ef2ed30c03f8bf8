#pragma once

#include "core/base/parameters.h"
#include "core/ir/nest.h"

namespace tilescope::inline experiment {

/// The parameters that set a size of the tiles which the program itself makes, and no array's size.
/// `nest` is what `program` gives with `parameters`. Parameters are only numbers in a nest, so the
/// program is read again with another value for each one that equals a tile size.
[[nodiscard]] std::vector<std::string>
tileParametersOf(std::string_view program, const Parameters& parameters, const Nest& nest);

} // namespace tilescope::inline experiment

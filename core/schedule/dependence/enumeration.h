#pragma once

#include "core/schedule/dependence/prover.h"

namespace tilescope::inline schedule::inline dependence {

/// Proves by running the nest that no iteration of the loop touches an element that another one
/// writes. That serves for subscripts such as `t ^ row`, which are not affine but depend on no
/// data. False if there is such a pair, if data decides an access, or if the run is too long.
[[nodiscard]] bool isRaceFreeByEnumeration(Prover& prover, const Nest& nest, const Loop& loop);

} // namespace tilescope::inline schedule::inline dependence

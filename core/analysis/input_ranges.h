#pragma once

#include "core/ir/nest.h"

// Which values a program's inputs may take. A range other than the usual one is used only where
// interval analysis proves that no subscript then leaves its array and no divisor becomes 0.
// Arrays that decide a jump, and those that set-up code uses, keep their values.

namespace tilescope::inline analysis {

/// Sets `inputRanges` of the arrays whose values go into subscripts, so that those subscripts reach
/// all of their arrays. Where that cannot be proved safe, the arrays keep the usual values.
///
///   int D[N]; float X[1000];  Y[i] = X[2 * D[i]];   =>   D holds 0 to 499
[[nodiscard]] Nest withInputRanges(Nest nest);

/// By ArrayId, ranges with many distinct values, for checking a kernel on other inputs than the
/// `stated` ones. An array that gets no range must keep its stated values.
[[nodiscard]] std::vector<InputRanges> variedInputRanges(const Nest& nest, const Inputs& stated);

} // namespace tilescope::inline analysis

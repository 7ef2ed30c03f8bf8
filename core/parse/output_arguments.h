#pragma once

#include "core/parse/syntax.h"

namespace tilescope::inline parse::syntax {

/// Rewrites the calls of `modf`, `frexp` and `remquo`, which give a second result through a
/// pointer, since an expression of a nest stores nothing. Throws `ParseError`.
///
///   y = modf(A[i], &whole);   =>   double x = A[i];
///                                  whole = trunc(x);
///                                  y = copysign(isinf(x) ? 0 : x - trunc(x), x);
void separateOutputs(std::vector<Item>& items);

} // namespace tilescope::inline parse::syntax

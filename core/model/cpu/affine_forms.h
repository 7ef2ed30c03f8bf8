#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline model::inline cpu {

/// Rewrites each subscript and condition that loop variables alone decide as a quasi-affine one,
/// even where it goes through `?:` or through integer scalars. The nest makes the same accesses.
///
///   int up = r - 1;
///   if (up < 0) up = N - 1;    =>   ... g[an Index in r that is N - 1 at 0, and else r - 1][c]
///   ... g[up][c]
///
/// References that are sure to stay in their arrays come out `provedInBounds`.
///
/// The parser's folding does none of this, because the user would see the result: these forms print
/// as long chains of `min` and `max`, which only the cache model needs.
[[nodiscard]] Nest withAffineForms(Nest nest);

} // namespace tilescope::inline model::inline cpu

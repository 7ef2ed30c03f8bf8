#pragma once

#include "core/nest/syntax.h"

namespace tilescope::syntax {

/// Rewrites two of C's habits into forms that a nest has. Throws `ParseError`.
///
///   if (test) continue; rest    =>   if (!test) { rest }
///   end = i + 4;                =>   int end = i + 4;
///   for (j = i; j < end; j++)        for (j = i; j < end; j++)
void rewriteIdioms(Program& program);

} // namespace tilescope::syntax

#pragma once

#include "core/parse/syntax.h"

namespace tilescope::inline parse::syntax {

/// Rewrites three C idioms into forms that a nest can express. Throws `ParseError`.
///
///   if (test) continue; rest    =>   if (!test) { rest }
///   B[k++] = A[i];              =>   B[k] = A[i]; k++;
///   end = i + 4;                =>   int end = i + 4;
///   for (j = i; j < end; j++)        for (j = i; j < end; j++)
void rewriteIdioms(Program& program);

} // namespace tilescope::inline parse::syntax

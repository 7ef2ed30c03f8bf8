#pragma once

#include "core/parse/syntax.h"

namespace tilescope::inline parse::syntax {

/// The statements after some labels of a `switch`.
struct Case {
    std::vector<Expression> values;
    bool isDefault = false;
    std::vector<Item> items;
};

/// The body of a `switch`, as a chain of `if`s. A case that falls through gets a copy of the next.
///
///   switch (k) {               int tested = k;
///   case 1: a();          =>   if (tested == 1) { a(); b(); break; }
///   default: b(); break; }     else { b(); break; }
[[nodiscard]] std::vector<Item> casesAsIfs(Expression tested, std::vector<Case> cases);

} // namespace tilescope::inline parse::syntax

#pragma once

#include "core/parse/tokens.h"

#include <span>

namespace tilescope::inline parse {

/// Evaluates the test of an `#if`, whose macros are expanded but for the parameters. As in C, any
/// other name is 0. `constants` are as in `ExpandedTokens`. Throws `ParseError`.
[[nodiscard]] bool directiveHolds(const Token& directive, std::span<const Token> test,
                                  std::span<const std::vector<Token>> constants,
                                  const Parameters& given);

} // namespace tilescope::inline parse

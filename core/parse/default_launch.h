#pragma once

#include "core/parse/parser.h"
#include "core/parse/syntax.h"

namespace tilescope::inline parse {

/// The value of a kernel's macro or template parameter that nothing defines.
constexpr std::int64_t kDefaultTileSize = 16;

/// Parses the tokens, or throws `ParseError`.
using BuildProgram = std::function<ParsedProgram(const ExpandedTokens& tokens)>;

/// Builds a program whose kernel has no launch, by adding arrays, sizes and a launch to its end.
/// The block is the largest that the kernel's shared arrays and assertions allow, and the grid
/// covers what the kernel's guards or sizes ask for. The sizes and the block are parameters.
[[nodiscard]] ParsedProgram withDefaultLaunch(const ExpandedTokens& tokens,
                                              const syntax::Function& kernel,
                                              const Parameters& given, const BuildProgram& build);

} // namespace tilescope::inline parse

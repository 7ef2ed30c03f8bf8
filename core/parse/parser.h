#pragma once

#include "core/base/parameters.h"
#include "core/ir/nest.h"

namespace tilescope::inline parse {

struct ParsedProgram {
    Nest nest;
    /// The given parameters, then those that the text defines (`#define N 20`), then any assumed.
    Parameters parameters;
    std::vector<Diagnostic> notes;
};

struct ParseOptions {
    /// The value for a size that nothing defines. Without one, such a size is an error.
    std::optional<std::int64_t> assumedSize;
};

/// Reads the loop language (docs/language.md). A given parameter overrides the text's own value.
/// Spans count in `Span::Text::Program`.
[[nodiscard]] Result<ParsedProgram>
parseProgram(std::string_view text, const Parameters& given = {}, const ParseOptions& options = {});

} // namespace tilescope::inline parse

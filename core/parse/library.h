#pragma once

#include "core/parse/syntax.h"

/// The types and functions of C's and CUDA's libraries that can be written in the language itself.
namespace tilescope::inline parse {

[[nodiscard]] const syntax::Program& library();

/// The overloads of a function, or none.
[[nodiscard]] std::vector<const syntax::Function*> libraryFunctionsNamed(std::string_view name);

/// The declarations of the state of `rand`, and the statement that seeds it.
[[nodiscard]] std::span<const syntax::Item> randomState();

/// A copy whose parts all have the span of one call, since the user cannot see the library's text.
[[nodiscard]] syntax::Function placedAt(syntax::Function function, Span span);

} // namespace tilescope::inline parse

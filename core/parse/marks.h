#pragma once

#include "core/parse/syntax.h"

/// Reads the `#pragma` marks that `printNest` writes: the results of steps that C cannot express.
/// All of these throw `ParseError`.
namespace tilescope::inline parse {

class NestBuilder;
using Marks = std::vector<syntax::Expression>;

[[nodiscard]] bool isMarkName(std::string_view word);

void applyMarks(const Marks& marks, Nest& nest, NestBuilder& builder);
void applyMarks(const Marks& marks, Loop& loop, NestBuilder& builder);
void applyMarks(const Marks& marks, Statement& statement, NestBuilder& builder);
/// Returns the array's `position` among all arrays, if a mark gives one.
std::optional<std::int64_t> applyMarks(const Marks& marks, Array& array, NestBuilder& builder);

/// Fails if there are any marks. Call it for a construct that takes none.
void refuseMarks(const Marks& marks);

} // namespace tilescope::inline parse

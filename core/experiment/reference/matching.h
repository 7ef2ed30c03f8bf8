#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline experiment::inline reference {

/// Renumbers the arrays of `other`, a second program, so that it gets the inputs of `program` and
/// its results can be compared with those of `program`.
///
/// The first arrays of the result are those of `program`, matched by name, with the same inputs and
/// the same set-up code. They keep the shape that `other` gives them. The arrays of its own follow.
/// Only what is to be compared `isResult`: the arrays that `other` writes, and the scalars that it
/// writes and uses for nothing else. Its spans count in `Span::Text::Reference`.
///
/// Fails if an array has another type or number of elements in `program`, or if `program` lacks an
/// input or a final result. It may lack an array that only holds intermediate values.
[[nodiscard]] Result<Nest> matchedTo(const Nest& program, Nest other);

} // namespace tilescope::inline experiment::inline reference

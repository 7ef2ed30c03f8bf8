#pragma once

#include "core/job/job.h"
#include "core/nest/nest.h"
#include "kernels/emit/style.h"

namespace tilescope {

/// The plain loops run through this many statements in about half a minute.
constexpr std::int64_t kMostReferenceStatements = 4'000'000'000;

/// The code that a kernel is checked against: the unscheduled program without its marks, and its
/// twin in another precision. Past `mostStatements`, and where a loop's iterations work on
/// separate slices of every result, only some of those iterations run.
/// The sources lack their `helpersFor`.
[[nodiscard]] Check checkFor(const Nest& original, const Style& style, std::int64_t mostStatements);

} // namespace tilescope

#pragma once

#include "core/analysis/variants.h"
#include "kernels/codegen/job.h"
#include "kernels/codegen/style.h"

namespace tilescope::inline codegen {

/// Unscheduled loops run this many statements in about half a minute.
constexpr std::int64_t kMostReferenceStatements = 4'000'000'000;

/// The code that a kernel is checked against, for a nest without launches: the nest without its
/// annotations, its twin in another precision, and its error bounds. If it has over
/// `mostStatements`, and a loop's iterations work on separate slices of every result, only some of
/// those iterations run. The sources lack their `helpersFor`.
[[nodiscard]] Check checkFor(const Nest& original, const Style& style, std::int64_t mostStatements);

/// Adds the runs that look for an error which the stated inputs do not show, if they take little
/// time. A forced kernel is allowed more time.
void addFurtherChecks(Check& check, const Nest& original, const Nest& scheduled,
                      const RunOptions& options, const Style& style);

/// False if the kernel is the very program that it would be checked against.
[[nodiscard]] bool isCompared(const Nest& original, const Nest& scheduled,
                              const RunOptions& options);

} // namespace tilescope::inline codegen

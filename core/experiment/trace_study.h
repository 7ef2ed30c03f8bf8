#pragma once

#include "core/analysis/address_trace.h"
#include "core/experiment/study.h"

namespace tilescope::inline experiment {

/// A new experiment on an address trace, named after its file, which is not read yet.
[[nodiscard]] Experiment experimentOnTrace(const std::filesystem::path& path);

/// What `prepareStudy` does with an experiment that has a trace.
[[nodiscard]] Result<Study> prepareTraceStudy(const Experiment& experiment, Scale scale,
                                              const StudyOptions& options,
                                              const Progress& progress);

/// "R1: 0x601040 to 0x60143f".
[[nodiscard]] Message describeRegion(const TraceRegion& region);

/// If the file of the experiment's trace is no longer what was read, writes the accesses to a new
/// file beside `tilePath`, and makes the experiment name that.
[[nodiscard]] Result<void> rescueLostTrace(Experiment& experiment,
                                           const std::filesystem::path& tilePath);

} // namespace tilescope::inline experiment

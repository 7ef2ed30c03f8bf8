#pragma once

#include "core/base/diagnostic.h"
#include "core/base/progress.h"
#include "core/ir/nest.h"
#include "kernels/runner/protocol.h"

// Recorded answers of a real GPU, for computers that have none. The recordings are the lines of the
// files in resources/recordings, which `tilescope record` writes.

namespace tilescope::inline runner::inline client {

/// A digest of all that a GPU's answer depends on: the source, the sizes and the inputs. Any edit
/// to those gives another key, so no recording is ever stale. A probe's comments do not count.
[[nodiscard]] std::string recordingKey(const Request& request);

[[nodiscard]] std::optional<Recording> findRecording(const Request& request);

/// The name of the GPU that made the recording.
[[nodiscard]] std::string deviceOf(const Recording& recording);

/// The request that `measure` would send to a GPU for this nest.
[[nodiscard]] Result<Request> requestFor(const Nest& original, const Nest& scheduled,
                                         const Inputs& inputs);

/// Records the answer to a `Job`, `Probe` or `ProbeProgram` on this GPU, or through `via`.
[[nodiscard]] Result<Recording> record(const Request& request, const std::string& via,
                                       const Progress& progress = {});

} // namespace tilescope::inline runner::inline client

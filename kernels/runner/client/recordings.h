#pragma once

#include "core/base/diagnostic.h"
#include "core/base/progress.h"
#include "core/ir/nest.h"
#include "kernels/runner/protocol.h"

// What a real card answered, for computers that have none. The recordings are the lines of the
// files in resources/recordings, which `tilescope record` writes.

namespace tilescope::inline runner::inline client {

/// A digest of all that a GPU's answer depends on: the source, the sizes and the inputs. Any edit
/// to those gives another key, so no recording is ever stale. A probe's comments do not count.
[[nodiscard]] std::string recordingKey(const Request& request);

[[nodiscard]] std::optional<Recording> findRecording(const Request& request);

/// The card's name.
[[nodiscard]] std::string deviceOf(const Recording& recording);

/// What `measure` asks of a card for this nest.
[[nodiscard]] Result<Request> requestFor(const Nest& original, const Nest& scheduled,
                                         const Inputs& inputs);

/// Has a `Job`, a `Probe` or a `ProbeProgram` answered by the card here, or the one `via` reaches.
[[nodiscard]] Result<Recording> record(const Request& request, const std::string& via,
                                       const Progress& progress = {});

} // namespace tilescope::inline runner::inline client

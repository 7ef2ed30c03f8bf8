#pragma once

namespace tilescope::inline runner::inline server {

/// Answers requests on standard input and output until the input ends or a signal asks it to stop.
/// Each request is served by a child process with a scratch folder, and neither outlives it.
void serve();

} // namespace tilescope::inline runner::inline server

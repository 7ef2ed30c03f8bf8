#pragma once

#include "core/base/diagnostic.h"
#include "core/base/os/process.h"
#include "core/base/progress.h"
#include "kernels/runner/client/run_queue.h"
#include "kernels/runner/protocol.h"

#include <memory>

namespace tilescope::inline runner::inline client {

/// A `tilescope-runner` that this object started. It ends, with all that it started, when the
/// object does.
class RunnerClient {
public:
    /// Starts the runner that lies beside this program, or else has the shell command `via` start
    /// one: "ssh lab-gpu" becomes "ssh lab-gpu tilescope-runner". It may be any list of commands,
    /// such as "cd lab && ssh gpu".
    [[nodiscard]] static Result<std::unique_ptr<RunnerClient>> start(const std::string& via);

    RunnerClient(os::Process process, std::string via);
    ~RunnerClient();

    /// Waits for the answer or a `Fault`. Fails if it is cancelled or the runner is lost, after
    /// which the client cannot be used. A request that times something first waits in the run
    /// queue.
    [[nodiscard]] Result<Reply> ask(const Request& request, const Progress& progress = {});

    /// What the runner was doing when it last answered.
    [[nodiscard]] Status::Stage stage() const { return m_stage; }

private:
    [[nodiscard]] Failure lost() const;

    /// Kept until the answer comes, or else until the runner has ended. So it stands first.
    std::optional<RunTicket> m_ticket;
    os::Process m_process;
    std::string m_via;
    Status::Stage m_stage = Status::Stage::Compiling;
    bool m_hasAnswered = false;
};

} // namespace tilescope::inline runner::inline client

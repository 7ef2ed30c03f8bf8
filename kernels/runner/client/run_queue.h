#pragma once

namespace tilescope::inline runner::inline client {

/// A place in the one queue of this program's timed runs. Two runs at once would slow each other
/// down, so each waits until those before it have left the queue. Any thread may make one.
class RunTicket {
public:
    RunTicket();
    RunTicket(const RunTicket&) = delete;
    RunTicket& operator=(const RunTicket&) = delete;
    ~RunTicket();

    /// Waits for up to so long, and says whether it is this run's turn.
    [[nodiscard]] bool waitForTurn(int milliseconds) const;
};

} // namespace tilescope::inline runner::inline client

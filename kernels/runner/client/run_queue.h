#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace tilescope::inline runner::inline client {

class RunTicket;

/// Timed runs, in the order of their arrival. Two runs at once would slow each other down, and so
/// would other work beside a run. Any thread may use it.
class RunQueue {
public:
    /// All experiments share one queue, as they share the processor.
    [[nodiscard]] static RunQueue& ofThisProgram();

    /// Waits for up to so long, and says whether the calling thread may work without disturbing a
    /// run. It may unless it is another thread's turn, and that run is on this computer.
    [[nodiscard]] bool waitForProcessor(std::chrono::milliseconds timeout) const;

private:
    friend class RunTicket;

    mutable std::mutex m_mutex;
    mutable std::condition_variable m_moved;
    std::deque<const RunTicket*> m_tickets;
};

/// A place in the queue, for a run that the calling thread makes.
class RunTicket {
public:
    RunTicket(RunQueue& queue, bool isOnThisComputer);
    RunTicket(const RunTicket&) = delete;
    RunTicket& operator=(const RunTicket&) = delete;
    ~RunTicket();

    /// Waits for up to so long, and says whether the runs before this one have left the queue.
    [[nodiscard]] bool waitForTurn(std::chrono::milliseconds timeout) const;

private:
    friend class RunQueue;

    RunQueue& m_queue;
    bool m_isOnThisComputer;
    std::thread::id m_thread = std::this_thread::get_id();
};

} // namespace tilescope::inline runner::inline client

#include "kernels/runner/client/run_queue.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace tilescope::inline runner::inline client {
namespace {

struct RunQueue {
    std::mutex mutex;
    std::condition_variable moved;
    std::deque<const RunTicket*> tickets;
};

/// All experiments share it, as they share the processor.
RunQueue& runQueue()
{
    static RunQueue queue;
    return queue;
}

} // namespace

RunTicket::RunTicket()
{
    const std::scoped_lock lock(runQueue().mutex);
    runQueue().tickets.push_back(this);
}

RunTicket::~RunTicket()
{
    const std::scoped_lock lock(runQueue().mutex);
    std::erase(runQueue().tickets, this);
    runQueue().moved.notify_all();
}

bool RunTicket::waitForTurn(int milliseconds) const
{
    std::unique_lock lock(runQueue().mutex);
    return runQueue().moved.wait_for(lock, std::chrono::milliseconds(milliseconds),
                                     [this] { return runQueue().tickets.front() == this; });
}

} // namespace tilescope::inline runner::inline client

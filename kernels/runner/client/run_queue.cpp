#include "kernels/runner/client/run_queue.h"

namespace tilescope::inline runner::inline client {

RunQueue& RunQueue::ofThisProgram()
{
    static RunQueue queue;
    return queue;
}

bool RunQueue::waitForProcessor(std::chrono::milliseconds timeout) const
{
    std::unique_lock lock(m_mutex);
    return m_moved.wait_for(lock, timeout, [this] {
        return m_tickets.empty() || !m_tickets.front()->m_isOnThisComputer ||
               m_tickets.front()->m_thread == std::this_thread::get_id();
    });
}

RunTicket::RunTicket(RunQueue& queue, bool isOnThisComputer)
    : m_queue(queue), m_isOnThisComputer(isOnThisComputer)
{
    const std::scoped_lock lock(m_queue.m_mutex);
    m_queue.m_tickets.push_back(this);
}

RunTicket::~RunTicket()
{
    const std::scoped_lock lock(m_queue.m_mutex);
    std::erase(m_queue.m_tickets, this);
    m_queue.m_moved.notify_all();
}

bool RunTicket::waitForTurn(std::chrono::milliseconds timeout) const
{
    std::unique_lock lock(m_queue.m_mutex);
    return m_queue.m_moved.wait_for(lock, timeout,
                                    [this] { return m_queue.m_tickets.front() == this; });
}

} // namespace tilescope::inline runner::inline client

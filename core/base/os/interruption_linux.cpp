#include "core/base/os/interruption.h"

#include <csignal>

namespace tilescope::inline base::os {
namespace {

volatile std::sig_atomic_t wasInterrupted = 0; // NOLINT: a signal handler can reach nothing else.

} // namespace

Interruption::Interruption(Cause cause)
{
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE})
        if (signal == SIGINT || cause == Cause::AnyRequestToEnd)
            m_formerHandlers.emplace_back(signal,
                                          std::signal(signal, [](int) { wasInterrupted = 1; }));
}

Interruption::~Interruption()
{
    for (const auto& [signal, handler] : m_formerHandlers)
        static_cast<void>(std::signal(signal, handler));
    wasInterrupted = 0;
}

bool Interruption::hasHappened() const
{
    return wasInterrupted != 0;
}

} // namespace tilescope::inline base::os

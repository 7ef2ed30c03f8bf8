#include "app/cli/interruption.h"

#include <csignal>

namespace tilescope::inline cli {
namespace {

volatile std::sig_atomic_t wasInterrupted = 0; // NOLINT: a signal handler can reach nothing else.

} // namespace

Interruption::Interruption() : m_formerHandler(std::signal(SIGINT, [](int) { wasInterrupted = 1; }))
{
}

Interruption::~Interruption()
{
    static_cast<void>(std::signal(SIGINT, m_formerHandler));
    wasInterrupted = 0;
}

bool Interruption::hasHappened() const
{
    return wasInterrupted != 0;
}

} // namespace tilescope::inline cli

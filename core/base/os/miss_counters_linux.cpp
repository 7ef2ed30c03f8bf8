#include "core/base/os/miss_counters.h"

#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace tilescope::inline base::os {
namespace {

/// A file descriptor, or -1, on which the other calls fail.
int openEvent(std::uint32_t type, std::uint64_t event)
{
    perf_event_attr attributes{};
    attributes.size = sizeof attributes;
    attributes.type = type;
    attributes.config = event;
    attributes.disabled = 1;
    attributes.inherit = 1;
    // Ordinary users may count only their own code.
    attributes.exclude_kernel = 1;
    attributes.exclude_hv = 1;
    return static_cast<int>(
        syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
}

bool readCount(int event, std::int64_t& count)
{
    return read(event, &count, sizeof count) == sizeof count;
}

} // namespace

MissCounters::MissCounters()
    : m_events{openEvent(PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_L1D |
                                                 PERF_COUNT_HW_CACHE_OP_READ << 8 |
                                                 PERF_COUNT_HW_CACHE_RESULT_MISS << 16),
               openEvent(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES)}
{
}

MissCounters::~MissCounters()
{
    for (const int event : m_events)
        close(event);
}

void MissCounters::start() const
{
    for (const int event : m_events) {
        ioctl(event, PERF_EVENT_IOC_RESET, 0);
        ioctl(event, PERF_EVENT_IOC_ENABLE, 0);
    }
}

void MissCounters::stop() const
{
    for (const int event : m_events)
        ioctl(event, PERF_EVENT_IOC_DISABLE, 0);
}

std::optional<MissCounters::Counts> MissCounters::counts() const
{
    Counts counts;
    if (readCount(m_events[0], counts.l1Misses) && readCount(m_events[1], counts.lastLevelMisses))
        return counts;
    return std::nullopt;
}

} // namespace tilescope::inline base::os

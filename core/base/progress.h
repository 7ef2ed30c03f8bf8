#pragma once

#include <functional>

namespace tilescope::inline base {

/// Progress reporting and cancellation for long work. The work calls `proceed` every few
/// milliseconds; the caller may show the fraction, pause the work, or stop it.
class Progress {
public:
    Progress() = default;
    explicit Progress(std::function<bool(double)> listener) : m_listener(std::move(listener)) {}

    /// Reports the share done, from 0 to 1. If it returns false, stop and return `cancelled()`.
    [[nodiscard]] bool proceed(double fraction = 0) const
    {
        return !m_listener || m_listener(fraction);
    }

    /// For a part of the work that spans `from` to `to` of the whole.
    [[nodiscard]] Progress part(double from, double to) const
    {
        return Progress([whole = *this, from, to](double fraction) {
            return whole.proceed(from + fraction * (to - from));
        });
    }

private:
    std::function<bool(double)> m_listener;
};

} // namespace tilescope::inline base

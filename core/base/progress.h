#pragma once

#include <functional>

namespace tilescope::inline base {

/// How long work and its caller stay in touch. The work calls `proceed` every few milliseconds;
/// the caller may show the fraction, hold the work up, or stop it.
class Progress {
public:
    Progress() = default;
    explicit Progress(std::function<bool(double)> listener) : m_listener(std::move(listener)) {}

    /// Reports the share done, from 0 to 1. False means give up, and return `cancelled()`.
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

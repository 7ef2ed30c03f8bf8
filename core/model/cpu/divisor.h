#pragma once

#include <bit>
#include <cstdint>

namespace tilescope::inline model::inline cpu {

/// Divides numbers that are not negative, by a shift where the divisor is a power of two.
class Divisor {
public:
    explicit Divisor(std::uint64_t value)
        : m_value(value), m_shift((value & (value - 1)) == 0 ? std::countr_zero(value) : -1)
    {
    }

    [[nodiscard]] std::int64_t value() const { return static_cast<std::int64_t>(m_value); }
    [[nodiscard]] std::int64_t quotient(std::uint64_t number) const
    {
        return static_cast<std::int64_t>(m_shift >= 0 ? number >> m_shift : number / m_value);
    }
    [[nodiscard]] std::int64_t remainder(std::uint64_t number) const
    {
        return static_cast<std::int64_t>(m_shift >= 0 ? number & (m_value - 1) : number % m_value);
    }

private:
    std::uint64_t m_value;
    int m_shift;
};

} // namespace tilescope::inline model::inline cpu

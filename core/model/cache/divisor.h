#pragma once

#include <bit>
#include <cstdint>

namespace tilescope {

/// Divides numbers that are not negative, by a shift where the divisor is a power of two.
class Divisor {
public:
    explicit Divisor(std::int64_t value)
        : m_value(value),
          m_shift(std::has_single_bit(static_cast<std::uint64_t>(value))
                      ? std::countr_zero(static_cast<std::uint64_t>(value))
                      : -1)
    {
    }

    [[nodiscard]] std::int64_t value() const { return m_value; }
    [[nodiscard]] std::int64_t quotient(std::int64_t number) const
    {
        return m_shift >= 0 ? number >> m_shift : number / m_value;
    }
    [[nodiscard]] std::int64_t remainder(std::int64_t number) const
    {
        return m_shift >= 0 ? number & (m_value - 1) : number % m_value;
    }

private:
    std::int64_t m_value;
    int m_shift;
};

} // namespace tilescope

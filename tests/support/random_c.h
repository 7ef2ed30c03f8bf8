#pragma once

#include <random>
#include <string>

namespace tilescope {

/// Writes C over all types and operators. What it writes is defined in C, but for signed overflow.
class RandomC {
public:
    static constexpr int kElements = 12;

    explicit RandomC(unsigned seed) : m_random(seed) {}

    /// The arrays that the loops read, as "type name".
    [[nodiscard]] static std::vector<std::string> inputs();

    [[nodiscard]] std::string anyType();
    /// A loop over `i` that sets elements of `output`, after a macro `K` and a constant `c`.
    [[nodiscard]] std::string loop(const std::string& output, const std::string& outputType);

private:
    template <typename Choices>
    [[nodiscard]] std::string any(const Choices& choices)
    {
        return *(std::begin(choices) + m_random() % std::size(choices));
    }
    [[nodiscard]] std::string any(std::initializer_list<const char*> choices)
    {
        return any<std::initializer_list<const char*>>(choices);
    }
    [[nodiscard]] std::string integerType();
    [[nodiscard]] std::string literal();
    [[nodiscard]] std::string integer(int depth);
    [[nodiscard]] std::string real(int depth);
    [[nodiscard]] std::string number(int depth);
    /// Fills in a pattern from left to right: @ is an integer, # a floating-point number, $ either,
    /// and ` an integer type.
    [[nodiscard]] std::string filled(std::string_view pattern, int depth);

    std::mt19937 m_random;
    bool m_readsArrays = true;
};

} // namespace tilescope

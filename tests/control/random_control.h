#pragma once

#include <array>
#include <random>
#include <string>
#include <vector>

namespace tilescope {

/// Writes C with `while`, `break`, `continue`, early returns, recursion and moving pointers. Each
/// program ends, stays in bounds, and has `void kernel(void)` as its last function.
class RandomControl {
public:
    /// The global arrays, each of `kElements` ints.
    static constexpr std::array<const char*, 3> kArrays{"A", "B", "C"};
    static constexpr int kElements = 16;

    explicit RandomControl(unsigned seed) : m_random(seed) {}

    [[nodiscard]] std::string program();

private:
    enum class Function { Helper, Recursive, Kernel };

    [[nodiscard]] int below(int count) { return static_cast<int>(m_random() % count); }
    [[nodiscard]] std::string pick(const std::vector<std::string>& options);
    [[nodiscard]] std::string element();
    [[nodiscard]] std::string value(int depth = 0);
    [[nodiscard]] std::string condition();
    [[nodiscard]] std::string jump();
    [[nodiscard]] std::string call();
    [[nodiscard]] std::string loop(int depth);
    [[nodiscard]] std::string statement(int depth);
    [[nodiscard]] std::string block(int depth);

    std::mt19937 m_random;
    Function m_function = Function::Helper;
    std::vector<std::string> m_counters; ///< Of the loops around the present place; 0 to 15.
    int m_loopCount = 0;
};

} // namespace tilescope

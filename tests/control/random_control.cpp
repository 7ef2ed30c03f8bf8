#include "tests/control/random_control.h"

#include <fmt/format.h>

// Each random choice is a statement of its own, since C++ may evaluate arguments in any order.

namespace tilescope {

std::string RandomControl::pick(const std::vector<std::string>& options)
{
    return options[below(static_cast<int>(options.size()))];
}

std::string RandomControl::element()
{
    const std::string array = pick({"A", "B", "C", "p"});
    if (!m_counters.empty() && below(3) > 0)
        return array + "[" + pick(m_counters) + "]";
    return array + "[" + pick({"3", "x & 15", "(y + 1) & 15", "A[2] & 15"}) + "]";
}

std::string RandomControl::value(int depth)
{
    if (depth == 2 || below(3) == 0)
        return below(2) == 0 ? element() : pick({"x", "y", "g", "2", "5"});
    std::string text = "(" + value(depth + 1);
    text += pick({" + ", " - ", " ^ ", " / 2 + ", " % 5 * "});
    return text + value(depth + 1) + ")";
}

std::string RandomControl::condition()
{
    std::string text = value(1);
    text += pick({" < ", " > ", " == ", " != ", " <= 3 && 2 < ", " > 5 || !"});
    if (!m_counters.empty() && below(4) == 0)
        return pick(m_counters) + " == 2";
    return text + value(1);
}

std::string RandomControl::jump()
{
    if (!m_counters.empty() && below(4) > 0)
        return pick({"break;", "continue;"});
    return m_function == Function::Kernel ? "return;" : "return " + value() + " & 63;";
}

std::string RandomControl::call()
{
    const std::string pointer = m_function == Function::Recursive ? "p" : pick({"A", "B", "p"});
    const std::string argument = value();
    if (m_function == Function::Helper ||
        (m_function == Function::Recursive && m_counters.size() > 1))
        return "y ^= 1;";
    if (below(3) == 0)
        return fmt::format("y = helper({}, {});", pointer, argument);
    return fmt::format("x = descend({}, {}, {});", pointer,
                       m_function == Function::Kernel ? "2" : "depth - 1", argument);
}

std::string RandomControl::loop(int depth)
{
    const std::string name = "i" + std::to_string(m_loopCount++);
    const std::string test = condition();
    const std::string form = pick({
        "for (int {0} = 0; {0} < 6; {0}++) {1}",
        "for (int {0} = 0; {0} < 6; {0}++) {1}",
        "for (int {0} = 15; {0} >= 0; {0} -= 4) {1}",
        "for (int {0} = x & 3; {0} < (B[1] & 7); {0}++) {1}",
        "for (int {0} = 2; {0} > 0; {0} >>= 1) {1}",
        "{{ int {0} = 0; while ({0} < 5 && ({2})) {{ {0}++; {1} }} }}",
        "{{ int {0} = 4; do {{ {0}--; {1} }} while ({0} > 0 && ({2})); }}",
        "{{ int {0} = 1; for (int* q{0} = p; q{0} < p + 12; q{0} += 5) {{ y += *q{0} & 3; {1} }}}}",
    });
    m_counters.push_back(name);
    const std::string body = block(depth + 1);
    m_counters.pop_back();
    return fmt::format(fmt::runtime(form), name, body, test);
}

std::string RandomControl::statement(int depth)
{
    const int choice = below(depth < 3 ? 10 : 6);
    if (choice < 4) {
        std::string text = choice == 0 ? pick({"x", "y", "g"}) : element();
        text += pick({" = ", " ^= "});
        return text + value() + " & 63;";
    }
    if (choice == 5)
        return call();
    if (choice >= 7)
        return loop(depth);
    std::string text = "if (" + condition() + ") ";
    text += choice == 4 ? jump() : block(depth + 1);
    return choice == 6 && below(2) == 0 ? text + " else " + block(depth + 1) : text;
}

std::string RandomControl::block(int depth)
{
    std::string text = "{\n";
    for (int count = 1 + below(3); count > 0; --count)
        text += statement(depth) + "\n";
    return text + "}";
}

std::string RandomControl::program()
{
    std::string text = "int A[16], B[16], C[16], g;\n";
    m_function = Function::Helper;
    text += "static int helper(int* p, int x) {\nint y = 1;\n" + block(2) + "\nreturn y & 63;\n}\n";
    m_function = Function::Recursive;
    text += "static int descend(int* p, int depth, int x) {\nint y = x & 7;\n"
            "if (depth <= 0) return y;\n";
    text += block(1) + "\n";
    text += call() + "\np[y & 15] ^= depth;\nreturn (x + y) & 63;\n}\n";
    m_function = Function::Kernel;
    text += "void kernel(void) {\nint x = A[0], y = B[1] + C[2];\nint* p = C;\ng = 3;\n";
    text += loop(0) + "\n";
    return text + block(0) + "\nC[0] = x + y + g;\n}\n";
}

} // namespace tilescope

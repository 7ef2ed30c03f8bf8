#include "tests/cache/samples.h"

#include "core/nest/parser.h"
#include "tests/support/test.h"

#include <fmt/format.h>

namespace tilescope {
namespace {

/// Every variable stays between 0 and 19, and every subscript between 0 and 40.
class ProgramWriter {
public:
    explicit ProgramWriter(std::mt19937& random) : m_random(random) {}

    std::string program()
    {
        std::string text;
        for (const char* name : {"A", "B", "C"})
            text += fmt::format("{} {}[41][{}];\n", pick({"char", "float", "double"}), name,
                                pick({"41", "48", "64"}));
        return text + loop(0) + (below(3) == 0 ? loop(0) : "");
    }

private:
    int below(int count) { return static_cast<int>(m_random() % count); }
    std::string pick(const std::vector<std::string>& options)
    {
        return options[below(static_cast<int>(options.size()))];
    }
    std::string variable(int depth) { return depth == 0 ? "3" : fmt::format("v{}", below(depth)); }

    std::string subscript(int depth)
    {
        const std::string a = variable(depth);
        const std::string b = variable(depth);
        return pick({a, a, a, a, a + " + 1", "19 - " + a, "2 * " + a, a + " + " + b, "5",
                     a + " / 3", "(" + a + " + " + b + ") % 4", "min(" + a + ", " + b + " + 2)"});
    }

    std::string reference(int depth)
    {
        const std::string name = pick({"A", "B", "C"});
        const std::string row = subscript(depth);
        return fmt::format("{}[{}][{}]", name, row, subscript(depth));
    }

    std::string statement(int depth)
    {
        std::string text = reference(depth);
        text += pick({" = 1", " += 1"});
        for (int reads = below(4); reads > 0; --reads)
            text += " + " + reference(depth);
        return text + ";\n";
    }

    std::string branch(int depth)
    {
        const std::string a = variable(depth);
        const std::string b = variable(depth);
        std::string text = "if (" +
                           pick({a + " < 9", a + " == " + b, a + " % 3 != 1",
                                 a + " >= 4 && 2 * " + b + " <= 25"}) +
                           ") {\n";
        text += node(depth) + "}\n";
        return below(2) == 0 ? text : text + "else " + statement(depth);
    }

    std::string loop(int depth)
    {
        const std::string outer = variable(depth);
        const std::string header =
            pick({"v = 0; v < 20; v++", "v = 0; v < 20; v++", "v = 19; v >= 0; v--",
                  "v = 1; v < 20; v += 3", "v = 18; v > 2; v -= 2", "v = 0; v < 3; v++",
                  "v = 0; v <= @; v++", "v = @; v < min(@ + 6, 20); v++"});
        std::string text = "for (int ";
        for (const char letter : header)
            text += letter == 'v'   ? fmt::format("v{}", depth)
                    : letter == '@' ? outer
                                    : std::string{letter};
        text += ") {\n" + node(depth + 1);
        return text + (below(4) == 0 ? node(depth + 1) : "") + "}\n";
    }

    std::string node(int depth)
    {
        const int choice = below(10);
        if (choice == 0)
            return branch(depth);
        return choice < 8 && depth < 3 ? loop(depth) : statement(depth);
    }

    std::mt19937& m_random;
};

} // namespace

Nest nestOf(std::string_view program, std::int64_t n)
{
    return must(parseProgram(program, {{"N", n}})).nest;
}

CacheLevel cacheOf(std::int64_t sizeBytes, std::int64_t lineBytes, std::int64_t ways)
{
    return {.sizeBytes = sizeBytes, .lineBytes = lineBytes, .ways = ways};
}

Cpu smallDesktop()
{
    return {{{.name = "L1", .sizeBytes = 32 << 10, .ways = 8, .isPrivate = true},
             {.name = "L2",
              .sizeBytes = 256 << 10,
              .ways = 8,
              .latencyCycles = 14,
              .bytesPerCycle = 32},
             {.name = "L3",
              .sizeBytes = 2 << 20,
              .ways = 16,
              .latencyCycles = 45,
              .bytesPerCycle = 12}}};
}

std::string matmulText(std::string_view order, char marked, std::string_view mark)
{
    std::string text = "float A[N][N], B[N][N], C[N][N];\n";
    for (const char name : order) {
        if (name == marked)
            text += fmt::format("#pragma {}\n", mark);
        text += fmt::format("for (int {0} = 0; {0} < N; {0}++)\n", name);
    }
    return text + "C[i][j] += A[i][k] * B[k][j];\n";
}

std::string randomProgram(std::mt19937& random)
{
    return ProgramWriter(random).program();
}

} // namespace tilescope

#include "tests/cpu/samples.h"

#include "core/ir/addresses.h"
#include "core/ir/interpreter.h"
#include "core/ir/walk.h"
#include "core/model/array_grid.h"
#include "core/parse/parser.h"
#include "tests/support/test.h"

#include <array>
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

Cpu randomCpu(std::mt19937& random, bool isUnusual)
{
    Cpu cpu;
    std::int64_t lineBytes = 8 << random() % 5;
    for (std::size_t level = 0, levels = 1 + random() % 3; level < levels; ++level) {
        const std::int64_t ways = std::array{1, 1, 2, 3, 4, 8, 16}[random() % 7];
        const std::int64_t sets = std::array{1, 2, 3, 4, 8}[random() % 5] << level;
        CacheLevel& rules =
            cpu.levels.emplace_back(cacheOf(sets * ways * lineBytes, lineBytes, ways));
        rules.replacement = static_cast<CacheLevel::Replacement>(random() % (isUnusual ? 3 : 2));
        if (isUnusual) {
            rules.writesBack = random() % 3 > 0;
            rules.allocatesOnWrite = random() % 3 > 0;
            rules.prefetcher = static_cast<CacheLevel::Prefetcher>(random() % 3);
            if (ways != 3 && random() % 4 == 0)
                rules.replacement = CacheLevel::Replacement::TreePlru;
            rules.isExclusive = level > 0 && cpu.levels[level - 1].lineBytes == lineBytes &&
                                rules.prefetcher == CacheLevel::Prefetcher::None;
        }
        lineBytes = isUnusual ? 8 << random() % 4 : lineBytes << random() % 2;
    }
    return cpu;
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

std::string tiledMatmulText(int tile)
{
    return fmt::format(R"(float A[N][N], B[N][N], C[N][N];
for (int I = 0; I < N; I += {0}) for (int J = 0; J < N; J += {0}) for (int K = 0; K < N; K += {0})
  for (int i = I; i < min(I + {0}, N); i++) for (int k = K; k < min(K + {0}, N); k++)
    for (int j = J; j < min(J + {0}, N); j++) C[i][j] += A[i][k] * B[k][j];)",
                       tile);
}

std::vector<Interpreted> interpretedAccesses(const Nest& nest, bool notesLoops)
{
    const AddressMap addresses(nest, AddressMap::kCpuAlignmentBytes);
    std::map<const Statement*, std::vector<const Loop*>> loopsAround;
    for (const PlacedStatement& placed : statementsOf(nest.body))
        loopsAround[placed.statement] = placed.loops;
    std::vector<Interpreted> accesses;
    Interpreter interpreter(nest);
    while (const Executed* executed = must(interpreter.next())) {
        for (const Touch& touch : executed->touches) {
            const ArrayId array = touch.reference->array;
            const auto element = subscriptsOf(nest.arrays[array].extents, touch.element);
            accesses.push_back({touch.reference, touch.isWrite, addresses.addressOf(array, element),
                                &touch == executed->touches.data()});
            if (!notesLoops)
                continue;
            for (const Loop* loop : loopsAround[executed->statement])
                accesses.back().loops.emplace_back(loop->id, interpreter.variables()[loop->id]);
        }
    }
    return accesses;
}

std::string randomProgram(std::mt19937& random)
{
    return ProgramWriter(random).program();
}

} // namespace tilescope

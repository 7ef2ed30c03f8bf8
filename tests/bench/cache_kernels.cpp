#include "tests/bench/cache_kernels.h"

#include "core/parse/parser.h"
#include "tests/bench/bench.h"

#include <cctype>
#include <fmt/format.h>

namespace tilescope {
namespace {

std::string loopsOf(std::string_view order, int tile, const std::function<int(char)>& extentOf)
{
    std::string text;
    for (const char name : order) {
        const char tiles = static_cast<char>(std::toupper(name));
        const int extent = extentOf(static_cast<char>(std::tolower(name)));
        if (name == tiles)
            text += fmt::format("for (int {0} = 0; {0} < {1}; {0} += {2})\n", name, extent, tile);
        else if (order.find(tiles) == std::string_view::npos)
            text += fmt::format("for (int {0} = 0; {0} < {1}; {0}++)\n", name, extent);
        else
            text += fmt::format("for (int {0} = {1}; {0} < min({1} + {2}, {3}); {0}++)\n", name,
                                tiles, tile, extent);
    }
    return text;
}

std::string nameOf(std::string_view kind, int n, std::string_view order, int tile)
{
    return fmt::format("{} {} {}{}", kind, n, order, tile > 0 ? fmt::format(" by {}", tile) : "");
}

} // namespace

Nest CacheKernel::nest() const
{
    return require(parseProgram(arrays + loops)).nest;
}

CacheKernel matmulKernel(int n, std::string_view order, int tile)
{
    return {nameOf("matmul", n, order, tile),
            fmt::format("float A[{0}][{0}], B[{0}][{0}], C[{0}][{0}];\n", n),
            loopsOf(order, tile, [&](char) { return n; }) + "C[i][j] += A[i][k] * B[k][j];\n"};
}

CacheKernel transposeKernel(int n, std::string_view order, int tile)
{
    return {nameOf("transpose", n, order, tile),
            fmt::format("double A[{0}][{0}], B[{0}][{0}];\n", n),
            loopsOf(order, tile, [&](char) { return n; }) + "B[j][i] = A[i][j];\n"};
}

CacheKernel jacobiKernel(int n, int steps, std::string_view order, int tile)
{
    const auto sweep = [&](char to, char from) {
        return loopsOf(order, tile, [&](char) { return n - 2; }) +
               fmt::format("{0}[i+1][j+1] = 0.2f * ({1}[i+1][j+1] + {1}[i+1][j] + {1}[i+1][j+2] + "
                           "{1}[i][j+1] + {1}[i+2][j+1]);\n",
                           to, from);
    };
    return {nameOf("jacobi", n, order, tile), fmt::format("float A[{0}][{0}], B[{0}][{0}];\n", n),
            fmt::format("for (int t = 0; t < {}; t++) {{\n{}{}}}\n", steps, sweep('B', 'A'),
                        sweep('A', 'B'))};
}

CacheKernel convolutionKernel(int channels, int n, std::string_view order, int tile)
{
    const auto extentOf = [&](char loop) {
        return loop == 'k' || loop == 'c' ? channels : loop == 'p' || loop == 'q' ? n : 3;
    };
    return {nameOf(fmt::format("conv {} x", channels), n, order, tile),
            fmt::format("float X[{0}][{2}][{2}], W[{0}][{0}][3][3], Y[{0}][{1}][{1}];\n", channels,
                        n, n + 2),
            loopsOf(order, tile, extentOf) + "Y[k][p][q] += W[k][c][r][s] * X[c][p + r][q + s];\n"};
}

Cpu threeLevels(std::int64_t secondKib, std::int64_t thirdKib)
{
    return {{{.name = "L1", .sizeBytes = 32 << 10, .ways = 8},
             {.name = "L2", .sizeBytes = secondKib << 10, .ways = 16},
             {.name = "L3", .sizeBytes = thirdKib << 10, .ways = 16}}};
}

} // namespace tilescope

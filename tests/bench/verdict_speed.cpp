// How long a user waits for the verdict on a step. The window proves the whole schedule again
// after each edit, so that is what is timed, with the search for repairs.

#include "core/parse/parser.h"
#include "core/schedule/dependence/bounds.h"
#include "core/schedule/schedule.h"
#include "tests/bench/bench.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope {
namespace {

struct VerdictCase {
    std::string_view name;
    double targetMilliseconds = 0;
    std::string_view program;
    std::string schedule;
    std::vector<std::string> lastSteps;
};

const std::vector<VerdictCase>& verdictCases()
{
    static const std::vector<VerdictCase> cases{
        {"matmul 1000, tiled twice (9 loops)",
         50,
         "float A[1000][1000], B[1000][1000], C[1000][1000];"
         "for (i = 0; i < 1000; i++) for (j = 0; j < 1000; j++) for (k = 0; k < 1000; k++)"
         "  C[i][j] += A[i][k] * B[k][j];",
         "tile i j k by 96 128 256\ntile ii ji ki by 6 16 8\n",
         {"reorder kii iii jii", "parallel io", "vectorize jii", "parallel ko"}},
        {"convolution 4x64x64x56x56x3x3 (18 loops)",
         300,
         "float I[4][64][58][58], W[64][64][3][3], O[4][64][56][56];"
         "for (n = 0; n < 4; n++) for (m = 0; m < 64; m++) for (c = 0; c < 64; c++)"
         "for (p = 0; p < 56; p++) for (q = 0; q < 56; q++)"
         "for (r = 0; r < 3; r++) for (s = 0; s < 3; s++)"
         "  O[n][m][p][q] += I[n][c][p + r][q + s] * W[m][c][r][s];",
         "tile n m c p q r s by 2 24 24 12 12 2 2\ntile mi ci pi qi by 5\n",
         {"reorder cio mio", "parallel mo", "vectorize qii", "parallel co"}}};
    return cases;
}

void verdictSpeed()
{
    constexpr int kRepeats = 5;
    fmt::print("Processor time to prove a whole schedule that ends in the step; median of {}.\n",
               kRepeats);
    for (const VerdictCase& one : verdictCases()) {
        const Nest nest = require(checkBounds(require(parseProgram(one.program)).nest));
        fmt::print("{}, target {} ms\n", one.name, one.targetMilliseconds);
        for (const std::string& step : one.lastSteps) {
            Scheduled scheduled;
            std::vector<double> seconds(kRepeats);
            for (double& time : seconds)
                time = cpuSecondsOf([&] {
                    scheduled =
                        require(applySchedule(nest, one.schedule + step, {}, {"cpu", Cpu{}}));
                });
            const StepOutcome* skipped = scheduled.firstSkipped();
            if (skipped && (skipped != &scheduled.steps.back() || !skipped->witness))
                throw std::runtime_error(skipped->problem->text());
            std::ranges::sort(seconds);
            fmt::print("  {:<22}{:7.1f} ms  {}\n", step, seconds[kRepeats / 2] * 1000,
                       skipped ? fmt::format("refused, {} repairs", skipped->repairs.size())
                               : "proved");
        }
    }
}

} // namespace

TILESCOPE_BENCHMARK("verdict-speed", verdictSpeed)

} // namespace tilescope

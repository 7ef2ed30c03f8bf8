// Exact counts of programs that only a run can follow, against the interpreter on the same text.

#include "core/ir/interpreter.h"
#include "core/ir/setup.h"
#include "core/model/cpu/counts.h"
#include "core/parse/parser.h"
#include "tests/bench/bench.h"
#include "tests/bench/cache_kernels.h"

#include <fmt/format.h>
#include <sys/resource.h>

namespace tilescope {
namespace {

const char* const kSparseProduct = R"(
    int start[100001], column[1200000]; float value[1200000], x[100000], y[100000];
    int main(void) {
      for (int r = 0; r < 100000; r++) start[r + 1] = start[r] + 5 + r % 13;
      for (int e = 0; e < 1200000; e++) column[e] = e * 7919L % 100000;
      #pragma kernel
      for (int t = 0; t < REPEATS; t++)
        for (int r = 0; r < 100000; r++)
          for (int e = start[r]; e < start[r + 1]; e++) y[r] += value[e] * x[column[e]];
    })";

const char* const kBinarySearch = R"(
    int sorted[65536], found[200000];
    int search(int key) {
      int low = 0, high = 65535;
      while (low <= high) {
        int middle = (low + high) / 2;
        if (sorted[middle] == key) return middle;
        if (sorted[middle] < key) low = middle + 1; else high = middle - 1;
      }
      return -1;
    }
    int main(void) {
      for (int i = 0; i < 65536; i++) sorted[i] = 3 * i;
      #pragma kernel
      for (int t = 0; t < REPEATS; t++)
        for (int q = 0; q < 200000; q++) found[q] = search(q * 7919 % 196608);
    })";

const char* const kRecursiveTranspose = R"(
    float A[1500][1500], B[1500][1500];
    void part(int r0, int r1, int c0, int c1) {
      if (r1 - r0 <= 8 && c1 - c0 <= 8) {
        for (int r = r0; r < r1; r++)
          for (int c = c0; c < c1; c++) B[c][r] = A[r][c];
      } else if (r1 - r0 >= c1 - c0) {
        part(r0, (r0 + r1) / 2, c0, c1);
        part((r0 + r1) / 2, r1, c0, c1);
      } else {
        part(r0, r1, c0, (c0 + c1) / 2);
        part(r0, r1, (c0 + c1) / 2, c1);
      }
    }
    void kernel(void) { for (int t = 0; t < REPEATS; t++) part(0, 1500, 0, 1500); })";

Nest repeatedNest(const char* program, int repeats)
{
    Nest nest = require(parseProgram(fmt::format("#define REPEATS {}\n{}", repeats, program))).nest;
    require(runSetup(nest, {}));
    return nest;
}

CacheCounts exactCountsOf(const Nest& nest)
{
    return require(countCaches(nest, threeLevels(1024, 8192), {.causes = false, .buckets = 64}));
}

void controlSpeed()
{
    constexpr int kRepeats = 8;
    fmt::print("{:22} {:>10} {:>12} {:>6}   (million accesses a second)\n", "", "exact",
               "interpreter", "ratio");
    for (const auto& [name, program] :
         {std::pair("CSR product", kSparseProduct), std::pair("binary search", kBinarySearch),
          std::pair("recursive transpose", kRecursiveTranspose)}) {
        const Nest nest = repeatedNest(program, kRepeats);
        const Nest once = repeatedNest(program, 1);
        double millions = 0;
        const double ours = cpuSecondsOf([&] { millions = 1e-6 * exactCountsOf(nest).accesses; });
        const double interpreted =
            kRepeats * cpuSecondsOf([&] { require(Interpreter(once).runToEnd()); });
        fmt::print("{:22} {:10.0f} {:12.1f} {:6.1f}\n", name, millions / ours,
                   millions / interpreted, interpreted / ours);
    }
}

void controlMemory()
{
    for (const int repeats : {1, 4, 16}) {
        const CacheCounts counts = exactCountsOf(repeatedNest(kRecursiveTranspose, repeats));
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        fmt::print("{:13} accesses: peak memory {} KiB\n", counts.accesses, usage.ru_maxrss);
    }
}

} // namespace

TILESCOPE_BENCHMARK("control-speed", controlSpeed)
TILESCOPE_BENCHMARK("control-memory", controlMemory)

} // namespace tilescope

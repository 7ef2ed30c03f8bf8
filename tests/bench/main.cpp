#include "tests/bench/bench.h"

#include <cstdio>
#include <fmt/format.h>
#include <map>
#include <sys/resource.h>

namespace tilescope {
namespace {

std::map<std::string_view, void (*)()>& benchmarks()
{
    static std::map<std::string_view, void (*)()> registered;
    return registered;
}

double cpuSecondsSoFar()
{
    double seconds = 0;
    for (const int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(who, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime})
            seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
    return seconds;
}

/// Runs the benchmarks whose names start with `prefix`. Returns the exit status.
int runBenchmarks(std::string_view prefix)
{
    bool isFound = false;
    for (const auto& [name, run] : benchmarks()) {
        if (!name.starts_with(prefix))
            continue;
        isFound = true;
        fmt::print("== {}\n", name);
        run();
        std::fflush(stdout);
    }
    if (isFound)
        return 0;
    fmt::print(stderr, "Usage: tilescope-bench [NAME], where NAME is the start of one of these:\n");
    for (const auto& [name, run] : benchmarks())
        fmt::print(stderr, "  {}\n", name);
    return 2;
}

} // namespace

bool registerBenchmark(std::string_view name, void (*run)())
{
    return benchmarks().emplace(name, run).second;
}

double cpuSecondsOf(const std::function<void()>& work)
{
    const double start = cpuSecondsSoFar();
    work();
    return cpuSecondsSoFar() - start;
}

} // namespace tilescope

int main(int argc, char** argv)
{
    try {
        return tilescope::runBenchmarks(argc > 1 ? argv[1] : "");
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

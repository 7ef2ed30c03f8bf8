// What real runs promise: the examples' speed, and how soon an edit is measured.

#include "tests/bench/real_runs.h"

#include "core/experiment/examples.h"
#include "core/experiment/outcome/report.h"
#include "core/experiment/study.h"
#include "kernels/runner/client/measure.h"
#include "tests/bench/bench.h"

#include <chrono>
#include <fmt/format.h>

namespace tilescope {

Experiment realExample(std::string_view name, const Parameters& changes)
{
    Experiment experiment = require(parseExperiment(exampleText(name).value()));
    for (const auto& [parameter, value] : changes)
        experiment.setParameter(Scale::Real, parameter, value);
    return experiment;
}

Result<Measurement> tryRun(const Experiment& experiment, const RunOptions& options)
{
    const Study study = require(prepareStudy(experiment, Scale::Real));
    Result<Measurement> run = measure(*study.original, study.nest(), options);
    if (run && run->verdict != Measurement::Verdict::Correct)
        throw std::runtime_error(run->howChecked.text());
    return run;
}

namespace {

void printBesideLibrary(std::string_view name, const Measurement& run)
{
    fmt::print("{:<24} {:>9.1f} GFLOP/s {:>10}", name, run.gflops, secondsText(run.seconds.median));
    if (run.library)
        fmt::print("   {:.3f} of {} ({:.0f} GFLOP/s)", run.gflops / run.library->gflops,
                   run.library->name, run.library->gflops);
    fmt::print("\n");
}

void tiledAgainstNaive()
{
    const Measurement naive = require(tryRun(realExample("matmul-naive")));
    const Measurement tiled = require(tryRun(realExample("matmul-tiled")));
    fmt::print("Matrix multiply, N = 1024, on {}, one thread\n", tiled.device);
    printBesideLibrary("matmul-naive", naive);
    printBesideLibrary("matmul-tiled", tiled);
    fmt::print("Tiled and vectorised is {:.1f} times as fast (target: at least 20).\n",
               tiled.gflops / naive.gflops);
}

void sharedTilesAgainstCuBlas()
{
    for (const std::int64_t size : {4096, 4001}) {
        const Result<Measurement> run = tryRun(realExample("matmul-cuda", {{"N", size}}));
        if (!run && run.error().kind == Diagnostic::Kind::Missing) {
            fmt::print("Skipped. {}\n", run.error().message.text());
            return;
        }
        printBesideLibrary(fmt::format("matmul-cuda, N = {}", size), require(run));
    }
    fmt::print("Target: at least 0.15 of cuBLAS at 4096.\n");
}

/// From the experiment's text to a checked time: proving, compiling, running, and the library.
void editToPoint()
{
    constexpr double kKernelSeconds = 0.05;
    for (const auto& [name, firstSize, dimensions] :
         {std::tuple("matmul-tiled", 544, 3), std::tuple("transpose", 2080, 2)}) {
        std::int64_t size = firstSize;
        for (int guess = 0; guess < 3; ++guess) {
            const double seconds = require(tryRun(realExample(name, {{"N", size}}))).seconds.median;
            const double factor = std::pow(kKernelSeconds / seconds, 1.0 / dimensions);
            size = (std::llround(size * factor / 32) | 1) * 32; // a power of two would conflict
        }
        require(tryRun(realExample(name, {{"N", size}}))); // caches the reference

        // A loop name that no run has had before defeats the cache of compiled kernels.
        const auto start = std::chrono::steady_clock::now();
        Experiment edited = realExample(name, {{"N", size}});
        edited.schedule +=
            fmt::format("split io 2 edit{} pair\n", start.time_since_epoch().count());
        const Measurement run = require(tryRun(edited));
        const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - start;
        fmt::print("{}, N = {}: a kernel of {} is measured {} after the edit.\n", name, size,
                   secondsText(run.seconds.median), secondsText(waited.count()));
    }
    fmt::print("Target: within 1 s for a kernel of 50 ms.\n");
}

} // namespace

TILESCOPE_BENCHMARK("run-tiling", tiledAgainstNaive)
TILESCOPE_BENCHMARK("run-gpu", sharedTilesAgainstCuBlas)
TILESCOPE_BENCHMARK("run-latency", editToPoint)

} // namespace tilescope

#include "core/base/stopwatch.h"
#include "kernels/runner/server/answer.h"
#include "kernels/runner/server/capabilities.h"
#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/cpu.h"
#include "kernels/runner/server/gpu.h"
#include "kernels/runner/server/nvrtc.h"
#include "kernels/runner/server/open_blas.h"
#include "kernels/runner/server/verifier.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tilescope::inline runner::inline server {
namespace {

using Stage = Status::Stage;

constexpr double kTimingSeconds = 0.2;
constexpr double kLongRunSeconds = 1;
constexpr double kMostTimingSeconds = 4;
constexpr double kRecheckSeconds = 0.02;
constexpr std::size_t kFewestRepeats = 3;
constexpr std::size_t kMostRepeats = 200;

/// The times of repeated runs, shortest first. The first run is only a warm-up, unless it is so
/// long that cold caches cannot matter. `afterRun` is called after each run, with true for the
/// last.
Attempt<std::vector<double>> timesOf(Executor& executor,
                                     const std::function<Attempt<void>(bool)>& afterRun)
{
    std::vector<double> times;
    double total = 0;
    double paused = 0;
    const Stopwatch clock;
    for (bool isFirst = true, isLast = false; !isLast; isFirst = false) {
        const Attempt<double> seconds = executor.run();
        if (!seconds)
            return faultOf(seconds);
        if (!isFirst || *seconds > kLongRunSeconds) {
            times.push_back(*seconds);
            total += *seconds;
        }
        isLast = times.size() == kMostRepeats || total > kMostTimingSeconds ||
                 (times.size() >= kFewestRepeats && clock.seconds() - paused > kTimingSeconds);
        const Stopwatch pause;
        if (const auto done = afterRun(isLast); !done)
            return faultOf(done);
        paused += pause.seconds();
    }
    std::ranges::sort(times);
    return times;
}

/// The kernel and each use of the library hold their arrays, and a second copy of what they write.
std::int64_t deviceBytesFor(const Job& job)
{
    const int libraryUses =
        job.product ? (job.check.prefersLibrary ? 1 : 0) + (job.options.timesLibrary ? 1 : 0) : 0;
    return job.program.bytesWithCopies() + libraryUses * job.check.reference.bytesWithCopies();
}

class JobRun {
public:
    JobRun(const Job& job, const CompileCache& compileCache, const Announce& announce)
        : m_job(job), m_compileCache(compileCache), m_announce(announce)
    {
    }

    Attempt<Outcome> run()
    {
        const Computer computer = describeComputer();
        m_outcome.measurement.device = computer.processor;
        m_outcome.measurement.threads =
            m_job.options.threads > 0 ? m_job.options.threads : computer.cores;
        useThreads(m_outcome.measurement.threads);
        return openDevice()
            .and_then([this] { return prepareKernel(); })
            .and_then([this] { return computeReference(); })
            .and_then([this] { return timeKernel(); })
            .and_then([this] { return tryRaceOrders(); })
            .and_then([this] { return timeLibrary(); })
            .and_then([this] { return tryVariedInputs(); })
            .map([this] { return m_outcome; });
    }

private:
    Attempt<void> openDevice()
    {
        if (!m_job.device)
            return {};
        auto gpu = Device::open();
        if (gpu) {
            m_gpu = std::move(*gpu);
            return m_gpu->checkFreeMemory(deviceBytesFor(m_job));
        }
        // A mistake in the CUDA should show on a laptop too.
        const auto binary =
            compileCuda(m_job.device->source, CudaTarget(), CudaOutput::Binary, m_compileCache);
        return binary ? faultOf(gpu) : faultOf(binary);
    }

    /// Fills the memory with the inputs of the current round.
    Attempt<void> fill(Memory& memory, const Program& program, const Memory* fresh = nullptr) const
    {
        memory = {};
        return Memory::filled(program, inputSetOf(m_job, m_round), fresh).map([&](Memory filled) {
            memory = std::move(filled);
        });
    }

    Attempt<void> prepareKernel()
    {
        return fill(m_memory, m_job.program)
            .and_then([this] {
                return m_gpu ? gpuKernels(*m_gpu, m_memory, *m_job.device, m_compileCache)
                             : cpuKernel(m_memory, m_job.options.letsCompilerTry, m_compileCache);
            })
            .map([this](ExecutorPointer kernel) { m_kernel = std::move(kernel); });
    }

    /// Null if no library does this job here.
    [[nodiscard]] ExecutorPointer libraryOn(const Memory& memory) const
    {
        if (!m_job.product)
            return nullptr;
        return m_gpu ? cuBlas(*m_gpu, memory, *m_job.product)
                     : openBlas(memory, *m_job.product, m_outcome.measurement.threads);
    }

    Attempt<void> computeReference()
    {
        m_announce(Stage::Reference);
        if (auto filled = fill(m_reference, m_job.check.reference, &m_memory); !filled)
            return filled;
        if (m_job.product && m_job.options.timesLibrary && m_round == 0)
            m_inputs.emplace(m_reference);
        const ExecutorPointer library =
            m_job.check.prefersLibrary ? libraryOn(m_reference) : nullptr;
        if (!library)
            return runCached(m_reference);
        m_outcome.comparison.usedLibrary = true;
        return library->run().and_then([&](double) { return library->fetch(); });
    }

    /// Fills the memory with its program's results, from the cache if they are there.
    Attempt<void> runCached(const Memory& memory) const
    {
        const Inputs& inputs = m_job.options.inputs;
        std::string cacheKey = fmt::format("{} {} {}\n{}", compilerSignature(), nameOf(inputs.kind),
                                           inputs.seed, memory.program().source);
        for (const Buffer& buffer : memory.program().buffers)
            cacheKey += fmt::format("{} {} {} {}\n", buffer.number, buffer.extents,
                                    buffer.holdsInputs, buffer.fractionUnit);
        for (const auto& [number, own] : inputSetOf(m_job, m_round)) {
            cacheKey += fmt::format("\n{} {} {}", number, nameOf(own.inputs.kind), own.inputs.seed);
            for (const InputRange& range : own.ranges)
                cacheKey += fmt::format(" {} {} {}", range.low, range.high, range.fractionBits);
        }
        const std::vector<std::span<char>> parts = memory.writtenParts();
        if (m_compileCache.read(cacheKey, parts))
            return {};
        return cpuKernel(memory, true, m_compileCache)
            .and_then([](const ExecutorPointer& program) { return program->run(); })
            .map([&](double) { m_compileCache.write(cacheKey, {parts.begin(), parts.end()}); });
    }

    /// Runs the check's `twin` or `bounds` program, when the verifier first needs its results.
    Attempt<const Memory*> resultsOf(const std::optional<Program>& program, Memory& memory)
    {
        if (!program)
            return nullptr;
        if (memory.data())
            return &memory;
        m_announce(Stage::Reference);
        return fill(memory, *program)
            .and_then([&] { return runCached(memory); })
            .map([&]() -> const Memory* {
                m_announce(Stage::Kernel);
                return &memory;
            });
    }

    /// A verifier for the inputs of the current round.
    Verifier makeVerifier()
    {
        const Check& check = m_job.check;
        if (m_outcome.comparison.usedLibrary)
            return {check, {}, m_reference, std::nullopt};
        // Later rounds look only for wrong results, and the twin can show a result to be wrong only
        // if a step is forced.
        const auto twin = [this, &check] {
            return m_round == 0 || check.isForced ? resultsOf(check.twin, m_twin) : nullptr;
        };
        const Verifier::Rounding rounding{
            [this, &check] { return resultsOf(check.bounds, m_bounds); }, twin};
        return {check, check.sampling, m_reference,
                check.twin ? std::optional(rounding) : std::nullopt};
    }

    Attempt<void> timeKernel()
    {
        m_announce(Stage::Kernel);
        Measurement& measurement = m_outcome.measurement;
        Verifier verifier = makeVerifier();
        // A data race may show in one run of many, so all runs are checked while that is cheap.
        double checkingSeconds = 0;
        const auto times = timesOf(*m_kernel, [&](bool isLast) -> Attempt<void> {
            if (!measurement.mismatches.empty() || (checkingSeconds > kRecheckSeconds && !isLast))
                return {};
            const Stopwatch clock;
            return m_kernel->fetch()
                .and_then([&] { return verifier.compare(m_memory, m_outcome); })
                .map([&] {
                    checkingSeconds += clock.seconds();
                    if (isLast || !measurement.mismatches.empty())
                        measurement.checksums = checksumsOf(m_memory);
                });
        });
        if (!times)
            return faultOf(times);
        measurement.seconds = {times->front(), (*times)[times->size() / 2], times->back()};
        measurement.repeats = static_cast<int>(times->size());
        m_kernel->report(measurement);
        return {};
    }

    Attempt<void> timeLibrary()
    {
        if (!m_inputs)
            return {};
        m_announce(Stage::Library);
        m_inputs->restore();
        const ExecutorPointer library = libraryOn(m_reference);
        if (!library)
            return {};
        return timesOf(*library, [](bool) { return Attempt<void>(); })
            .map([this](const std::vector<double>& times) {
                m_outcome.librarySeconds = times[times.size() / 2];
                m_outcome.measurement.library =
                    m_gpu ? Measurement::Library{"cuBLAS"} : describeOpenBlas();
            });
    }

    [[nodiscard]] bool isWrong() const { return !m_outcome.measurement.mismatches.empty(); }

    /// Looks for an error that the stated inputs did not show. It changes no time and no checksum.
    Attempt<void> tryVariedInputs()
    {
        m_inputs.reset();
        while (m_round < m_job.check.variedRounds && !isWrong() &&
               (!m_gpu || m_gpu->checkFreeMemory(m_job.program.bytesWithCopies()))) {
            ++m_round;
            m_kernel.reset();
            m_twin = m_bounds = {};
            m_outcome.comparison.usedVariedInputs = true;
            const Attempt<void> done =
                prepareKernel()
                    .and_then([this] { return computeReference(); })
                    .and_then([this] { return tryOnce(*m_kernel, m_memory, RaceOrder::OnThreads); })
                    .and_then([this] { return tryRaceOrders(); });
            if (!done)
                return done;
        }
        return {};
    }

    Attempt<void> tryRaceOrders()
    {
        const std::vector<Program>& programs = m_job.check.raceOrders;
        for (std::size_t at = 0; at < programs.size() && !isWrong(); ++at) {
            Memory memory;
            const Attempt<void> done =
                fill(memory, programs[at])
                    .and_then([&] { return cpuKernel(memory, false, m_compileCache); })
                    .and_then([&](const ExecutorPointer& program) {
                        return tryOnce(*program, memory, static_cast<RaceOrder>(at + 1));
                    });
            if (!done)
                return done;
        }
        return {};
    }

    /// Runs once more, and records the outcome only if the result is wrong.
    Attempt<void> tryOnce(Executor& executor, const Memory& memory, RaceOrder order)
    {
        m_announce(Stage::Kernel);
        Outcome found;
        const Attempt<void> done =
            executor.run().and_then([&](double) { return executor.fetch(); }).and_then([&] {
                return makeVerifier().compare(memory, found);
            });
        if (!found.measurement.mismatches.empty()) {
            m_outcome.measurement.verdict = Measurement::Verdict::Wrong;
            m_outcome.measurement.mismatches = std::move(found.measurement.mismatches);
            m_outcome.comparison.order = order;
        }
        // Ignore a forced kernel's out-of-bounds access: the requested run did not have it.
        const bool isExcused =
            !done && m_job.check.isForced && done.error().kind == Fault::Kind::OutOfBounds;
        return isExcused ? Attempt<void>() : done;
    }

    const Job& m_job;
    const CompileCache& m_compileCache;
    const Announce& m_announce;
    std::shared_ptr<Device> m_gpu;
    Memory m_memory;
    Memory m_reference;
    Memory m_twin;
    Memory m_bounds;
    int m_round = 0;                  ///< Which inputs the memories hold: see `inputSetOf`.
    std::optional<Snapshot> m_inputs; ///< The reference's inputs, for the library's runs.
    ExecutorPointer m_kernel;
    Outcome m_outcome;
};

} // namespace

Attempt<Outcome> answerTo(const Job& job, const CompileCache& compileCache,
                          const Announce& announce)
{
    return JobRun(job, compileCache, announce).run();
}

} // namespace tilescope::inline runner::inline server

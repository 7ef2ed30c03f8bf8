#include "core/base/stopwatch.h"
#include "kernels/runner/server/answer.h"
#include "kernels/runner/server/capabilities.h"
#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/cpu.h"
#include "kernels/runner/server/gpu.h"
#include "kernels/runner/server/job_device.h"
#include "kernels/runner/server/launches.h"
#include "kernels/runner/server/open_blas.h"
#include "kernels/runner/server/product_search.h"
#include "kernels/runner/server/verifier.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

namespace tilescope::inline runner::inline server {
namespace {

using Stage = Status::Stage;

constexpr double kRecheckSeconds = 0.02;
/// A forced kernel that takes longer than this is not run in other orders.
constexpr double kMostReorderedSeconds = 5;

/// Whether the program's own code has ended the run, and can be run again.
bool isCodeFault(const Fault& fault)
{
    return fault.kind == Fault::Kind::OutOfBounds || fault.kind == Fault::Kind::Stopped;
}

/// All that a program's results depend on, if it has no set-up code.
std::string resultsKeyOf(const Program& program, const InputSet& inputs)
{
    std::string key = compilerSignature() + "\n" + program.source;
    if (program.launches)
        key +=
            fmt::format("{}{}", program.launches->host, fmt::join(program.launches->modules, ""));
    for (const Buffer& buffer : program.buffers)
        key += fmt::format("{} {} {} {} {}\n", buffer.number, buffer.extents, buffer.holdsInputs,
                           buffer.fractionUnit, buffer.isSetUp);
    for (const auto& [number, own] : inputs) {
        key += fmt::format("\n{} {} {}", number, nameOf(own.inputs.kind), own.inputs.seed);
        for (const InputRange& range : own.ranges)
            key += fmt::format(" {} {} {}", range.low, range.high, range.fractionBits);
    }
    return key;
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
        return deviceFor(m_job, m_compileCache)
            .map([this](std::shared_ptr<Device> gpu) { m_gpu = std::move(gpu); })
            .and_then([this] { return runSetup(); })
            .and_then([this] { return prepareKernel(); })
            .and_then([this] { return computeReference(); })
            .and_then([this] { return timeKernel(); })
            .and_then([this] { return tryRaceOrders(); })
            .and_then([this] { return timeLibrary(); })
            .and_then([this] { return findProduct(); })
            .and_then([this] { return tryVariedInputs(); })
            .map([this] { return m_outcome; });
    }

private:
    /// Fills the memory with the inputs of the current round.
    Attempt<void> fill(Memory& memory, const Program& program, const Memory* fresh = nullptr) const
    {
        memory = {};
        return Memory::filled(program, inputSetOf(m_job, m_round), m_setup, fresh)
            .map([&](Memory filled) { memory = std::move(filled); });
    }

    [[nodiscard]] Attempt<ExecutorPointer> executorFor(const Memory& memory,
                                                       bool letsCompilerTry) const
    {
        return memory.program().launches ? launchExecutor(*m_gpu, memory, m_compileCache)
                                         : cpuKernel(memory, letsCompilerTry, m_compileCache);
    }

    [[nodiscard]] bool isKernelOnGpu() const { return m_job.device || m_job.program.launches; }

    Attempt<void> runSetup()
    {
        if (!m_job.setup)
            return {};
        m_announce(Stage::Setup);
        const InputSet inputs = setupInputsOf(m_job);
        m_setupKey = resultsKeyOf(*m_job.setup, inputs);
        return Memory::filled(*m_job.setup, inputs, {})
            .and_then([this](Memory memory) {
                m_setup = std::move(memory);
                return runCached(m_setup, m_setupKey);
            })
            .map([this] { m_announce(Stage::Compiling); });
    }

    Attempt<void> prepareKernel()
    {
        return fill(m_memory, m_job.program)
            .and_then([this] {
                return m_job.device ? gpuKernels(*m_gpu, m_memory, *m_job.device, m_compileCache)
                                    : executorFor(m_memory, m_job.options.letsCompilerTry);
            })
            .map([this](ExecutorPointer kernel) { m_kernel = std::move(kernel); });
    }

    /// Null if no library does this job here.
    [[nodiscard]] ExecutorPointer libraryOn(const Memory& memory) const
    {
        if (!m_job.product)
            return nullptr;
        return isKernelOnGpu() ? cuBlas(*m_gpu, memory, *m_job.product)
                               : openBlas(memory, *m_job.product, m_outcome.measurement.threads);
    }

    Attempt<void> computeReference()
    {
        if (!m_job.check.reference.hasCode())
            return {};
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
        return runAndFetch(library);
    }

    /// Fills the memory with its program's results, from the cache if they are there.
    Attempt<void> runCached(const Memory& memory, const std::string& cacheKey) const
    {
        if (memory.program().launches)
            return executorFor(memory, true).and_then(runAndFetch);
        const std::vector<std::span<char>> parts = memory.writtenParts();
        if (m_compileCache.read(cacheKey, parts))
            return {};
        return executorFor(memory, true).and_then(runAndFetch).map([&] {
            m_compileCache.write(cacheKey, {parts.begin(), parts.end()});
        });
    }

    /// The same for one of the check's programs, on the inputs of the current round.
    Attempt<void> runCached(const Memory& memory) const
    {
        return runCached(memory,
                         m_setupKey + resultsKeyOf(memory.program(), inputSetOf(m_job, m_round)));
    }

    /// Runs the check's `twin` or `bounds` program, when the verifier first needs its results. Its
    /// other rounding may make it fail an assertion, and then it tells nothing.
    Attempt<const Memory*> resultsOf(const std::optional<Program>& program, Memory& memory)
    {
        if (!program || m_failedChecks.contains(&*program))
            return nullptr;
        if (memory.data())
            return &memory;
        m_announce(Stage::Reference);
        const Attempt<void> done =
            fill(memory, *program).and_then([&] { return runCached(memory); });
        if (!done && !isCodeFault(done.error()))
            return faultOf(done);
        if (!done)
            m_failedChecks.insert(&*program);
        m_announce(Stage::Kernel);
        return done ? &memory : nullptr;
    }

    /// A verifier for the inputs of the current round.
    Verifier makeVerifier()
    {
        const Check& check = m_job.check;
        if (!check.reference.hasCode())
            return {check, {}, m_memory, std::nullopt};
        if (m_outcome.comparison.usedLibrary)
            return {check, {}, m_reference, std::nullopt};
        // Later rounds look only for wrong results, and the twin can show a result to be wrong only
        // if a step is forced.
        const auto twin = [this, &check] {
            return m_round == 0 || check.isForced ? resultsOf(check.twin, m_twin) : nullptr;
        };
        const Verifier::Rounding rounding{
            [this, &check] { return resultsOf(check.bounds, m_bounds); }, twin};
        const bool mayRound = check.twin || check.bounds || check.reference.launches;
        return {check, check.sampling, m_reference,
                mayRound ? std::optional(rounding) : std::nullopt};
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
        return timeLibrary(libraryOn(m_reference));
    }

    Attempt<void> timeLibrary(const ExecutorPointer& library)
    {
        if (!library)
            return {};
        return timesOf(*library, [](bool) { return Attempt<void>(); })
            .map([this](const std::vector<double>& times) {
                m_outcome.librarySeconds = times[times.size() / 2];
                m_outcome.measurement.library =
                    isKernelOnGpu() ? Measurement::Library{"cuBLAS"} : describeOpenBlas();
            });
    }

    /// Runs a kernel written in CUDA on test inputs. If it computes one of the candidate products
    /// exactly as cuBLAS does, that is recorded, and cuBLAS is timed on the stated inputs.
    Attempt<void> findProduct()
    {
        const std::vector<MatrixProduct>& candidates = m_job.productCandidates;
        if (candidates.empty() || isWrong())
            return {};
        m_announce(Stage::Kernel);
        m_kernel.reset();
        Memory& before = m_reference;
        const Attempt<void> ran =
            fill(before, m_job.program)
                .map([&] { fillWithTestInputs(before, candidates); })
                .and_then([&] { return fill(m_memory, m_job.program, &before); })
                .and_then([&] { return executorFor(m_memory, false); })
                .and_then(runAndFetch);
        if (!ran)
            return isCodeFault(ran.error()) ? Attempt<void>() : ran;
        const auto product = productThatFits(before, m_memory, candidates);
        ExecutorPointer library = product ? cuBlas(*m_gpu, before, *product) : nullptr;
        if (!library)
            return {};
        m_announce(Stage::Library);
        if (const Attempt<void> done = runAndFetch(library);
            !done || !haveSameProduct(before, m_memory, *product))
            return done;
        library.reset();
        m_outcome.product = product;
        if (!m_job.options.timesLibrary)
            return {};
        return fill(m_memory, m_job.program).and_then([&] {
            return timeLibrary(cuBlas(*m_gpu, m_memory, *product));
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
        if (m_outcome.measurement.seconds.median > kMostReorderedSeconds)
            return {};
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
        // Ignore a forced kernel's fault: the requested run did not have it.
        const bool isExcused = !done && m_job.check.isForced && isCodeFault(done.error());
        return isExcused ? Attempt<void>() : done;
    }

    const Job& m_job;
    const CompileCache& m_compileCache;
    const Announce& m_announce;
    std::shared_ptr<Device> m_gpu;
    Memory m_setup;
    std::string m_setupKey; ///< All that the set-up code's results depend on.
    Memory m_memory;
    Memory m_reference;
    Memory m_twin;
    Memory m_bounds;
    std::set<const Program*> m_failedChecks; ///< A twin or bounds that stopped with a fault.
    int m_round = 0;                         ///< Which inputs the memories hold: see `inputSetOf`.
    std::optional<Snapshot> m_inputs;        ///< The reference's inputs, for the library's runs.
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

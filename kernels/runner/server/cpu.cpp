#include "kernels/runner/server/cpu.h"

#include "core/base/os/host_computer.h"
#include "core/base/os/miss_counters.h"
#include "core/base/os/this_process.h"
#include "core/base/stopwatch.h"
#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/open_blas.h"

namespace tilescope::inline runner::inline server {
namespace {

class CpuExecutor : public Executor {
public:
    CpuExecutor(const Memory& memory, std::function<void()> work, CodeFault* fault)
        : m_inputs(memory), m_work(std::move(work)), m_fault(fault)
    {
    }

    Attempt<double> run() override
    {
        m_inputs.restore();
        if (m_fault)
            *m_fault = {};
        m_counters.start();
        const Stopwatch clock;
        m_work();
        const double seconds = clock.seconds();
        m_counters.stop();
        return (m_fault ? *m_fault : CodeFault{}).verdict().map([&] { return seconds; });
    }

    void report(Measurement& measurement) const override
    {
        if (const auto counts = m_counters.counts())
            measurement.counters = {.l1Misses = counts->l1Misses,
                                    .lastLevelMisses = counts->lastLevelMisses};
    }

private:
    Snapshot m_inputs;
    std::function<void()> m_work;
    CodeFault* m_fault;
    os::MissCounters m_counters;
};

template <typename Real>
std::function<void()> gemm(const os::SharedLibrary& library, const char* name, char* memory,
                           const MatrixProduct& product)
{
    // The values of CBLAS's enumerations.
    constexpr int kColumnMajor = 102;
    constexpr int kAsItIs = 111;
    constexpr int kTransposed = 112;
    const auto function = library.find<void(int, int, int, int, int, int, Real, const char*, int,
                                            const char*, int, Real, char*, int)>(name);
    return [function, memory, product] {
        const MatrixProduct::Matrix &a = product.a, &b = product.b, &c = product.c;
        function(kColumnMajor, a.isTransposed ? kTransposed : kAsItIs,
                 b.isTransposed ? kTransposed : kAsItIs, product.rows, product.columns,
                 product.depth, 1, memory + a.offsetBytes, a.leadingDimension,
                 memory + b.offsetBytes, b.leadingDimension, product.adds ? 1 : 0,
                 memory + c.offsetBytes, c.leadingDimension);
    };
}

} // namespace

Attempt<ExecutorPointer> cpuKernel(const Memory& memory, bool letsCompilerTry,
                                   const CompileCache& compileCache)
{
    const auto library = loadC(memory.program().source, letsCompilerTry, compileCache);
    if (!library)
        return faultOf(library);
    return std::make_unique<CpuExecutor>(
        memory, std::bind_front(library->find<void(char*)>("ts_kernel_run"), memory.data()),
        library->find<CodeFault>("ts_fault"));
}

ExecutorPointer openBlas(const Memory& memory, const MatrixProduct& product, int threads)
{
    const os::SharedLibrary& library = openBlasLibrary();
    if (!library || product.factorType != product.type)
        return nullptr;
    // By default OpenBLAS starts no more threads than there are CPUs.
    if (const auto setThreads = library.find<void(int)>("openblas_set_num_threads"))
        setThreads(threads);
    return std::make_unique<CpuExecutor>(
        memory,
        product.type == ScalarType::F32
            ? gemm<float>(library, "cblas_sgemm", memory.data(), product)
            : gemm<double>(library, "cblas_dgemm", memory.data(), product),
        nullptr);
}

void useThreads(int threads)
{
    for (const char* variable : {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"})
        os::setEnvironmentVariable(variable, std::to_string(threads));
    // Recursion may use as much stack on every thread as on the first.
    os::setEnvironmentVariable("OMP_STACKSIZE", "8M");
    // These would give fewer threads than the run reports, or put several on one core.
    for (const char* variable :
         {"OMP_PROC_BIND", "OMP_PLACES", "OMP_DYNAMIC", "OMP_THREAD_LIMIT", "OMP_MAX_ACTIVE_LEVELS",
          "GOMP_CPU_AFFINITY", "KMP_AFFINITY", "KMP_HW_SUBSET", "KMP_ALL_THREADS"})
        os::unsetEnvironmentVariable(variable);
    // Predictions describe the fastest kind of core, so the threads stay on it if they fit.
    const std::vector<os::CoreKind>& kinds = os::hostComputer().kinds;
    if (kinds.size() > 1 && threads <= kinds.front().cores)
        os::setAffinity(kinds.front().cpus);
}

} // namespace tilescope::inline runner::inline server

#include "core/base/text.h"
#include "core/model/cache/hierarchy.h"
#include "core/model/cache/ledger.h"
#include "core/model/cache/quick_hierarchy.h"
#include "core/model/cache/sweep_player.h"
#include "core/model/cache/team.h"
#include "core/nest/interpreter.h"
#include "core/nest/walk.h"
#include "core/nest/work.h"

#include <algorithm>

namespace tilescope {
namespace {

constexpr std::int64_t kMostAccesses = 1'000'000'000'000;
constexpr std::int64_t kMostAccessesWithCauses = 10'000'000;
constexpr std::int64_t kAccessesPerReport = 1 << 18;

/// One exact run. `Memory` is Hierarchy or QuickHierarchy.
template <typename Memory>
class Simulation {
public:
    Simulation(const Nest& nest, const Plan& plan, const Cpu& cpu, Memory memory,
               const Progress& progress)
        : m_nest(nest),
          m_plan(plan),
          m_cpu(cpu),
          m_memory(std::move(memory)),
          m_progress(progress),
          m_ledger(nest, plan),
          m_player(cpu.levels.front()),
          m_accessesBySlot(plan.slotOwners.size()),
          m_bucketed(cpu.levels.size(), m_accessesBySlot)
    {
    }

    Result<CacheCounts> run(const CacheOptions& options, std::int64_t expectedAccesses)
    {
        m_expectedAccesses = std::max<std::int64_t>(1, expectedAccesses);
        m_bucketAccesses =
            options.buckets > 0 ? ceilDiv(m_expectedAccesses, options.buckets) : kIndexLimit;
        m_bucketEnd = m_bucketAccesses;
        const Result<void> done = isStatic(m_nest) ? walk() : interpret(options.inputs);
        if (!done)
            return failureOf(done);
        if (options.buckets > 0)
            closeBucket();
        for (int level = 0; level < std::ssize(m_cpu.levels); ++level) {
            m_counts.levels.push_back(m_ledger.levelCounts(
                m_cpu.levels[level], m_memory.tallyAt(level), missesBySlot(level)));
        }
        m_counts.levels.front().accesses = m_counts.accesses;
        m_counts.accessesByReference = m_ledger.byReference(m_accessesBySlot);
        m_counts.hasCauses = *options.causes;
        return std::move(m_counts);
    }

private:
    Result<void> walk()
    {
        Walker walker(m_plan);
        Team team(m_plan, m_cpu.cores);
        const auto playAndCountFights = [&](const AccessSweep& sweep, int core) {
            return play(sweep, core) ? std::optional(m_memory.tallyAt(0).invalidations)
                                     : std::nullopt;
        };
        while (const AccessSweep* sweep = walker.next(room())) {
            const PlanNode* shared = sweep->sharedLoop;
            if (!(shared ? team.run(*shared, walker.variables(), playAndCountFights)
                         : play(*sweep, 0)))
                return cancelled();
        }
        m_counts.coresUsed = team.coresUsed();
        return {};
    }

    Result<void> interpret(const Inputs& inputs)
    {
        const AddressMap addresses(m_nest, AddressMap::kCpuAlignmentBytes);
        Interpreter interpreter(m_nest, {.inputs = inputs});
        std::vector<std::int64_t> subscripts;
        for (;;) {
            const Result<const Executed*> executed = interpreter.next();
            if (!executed)
                return failureOf(executed);
            if (!*executed)
                return {};
            for (const Touch& touch : (*executed)->touches) {
                const Array& array = m_nest.arrays[touch.reference->array];
                if (array.space == Space::Register)
                    continue;
                subscripts.resize(array.extents.size());
                std::int64_t rest = touch.element;
                for (std::size_t at = subscripts.size(); at-- > 0; rest /= array.extents[at])
                    subscripts[at] = rest % array.extents[at];
                const int slot = m_plan.slotOf(*touch.reference);
                m_memory.access(addresses.addressOf(touch.reference->array, subscripts),
                                touch.isWrite, 0, slot);
                ++m_accessesBySlot[slot];
                if (!advance(1))
                    return cancelled();
            }
            const Statement* statement = (*executed)->statement;
            m_counts.statements += statement && statement->role == Statement::Role::Compute ? 1 : 0;
            if (!advance(0))
                return cancelled();
        }
    }

    [[nodiscard]] std::int64_t room() const
    {
        return std::min(kAccessesPerReport, m_bucketEnd - m_counts.accesses);
    }

    bool play(const AccessSweep& sweep, int core)
    {
        m_player.play(sweep, m_memory, core);
        const std::int64_t iterations = saturatedProduct(sweep.rows, sweep.iterations);
        for (const Stream& stream : sweep.streams)
            m_accessesBySlot[stream.slot] += iterations;
        m_counts.statements =
            saturatedSum(m_counts.statements, saturatedProduct(iterations, sweep.statements));
        return advance(iterations * std::ssize(sweep.streams));
    }

    /// Moves the clock on. False if cancelled.
    bool advance(std::int64_t accesses)
    {
        m_counts.accesses += accesses;
        if (m_counts.accesses >= m_bucketEnd)
            closeBucket();
        // Steps count too, so that a loop without accesses can be cancelled.
        m_sinceReport += accesses + 4;
        if (m_sinceReport < kAccessesPerReport)
            return true;
        m_sinceReport = 0;
        return m_progress.proceed(
            std::min(1.0, static_cast<double>(m_counts.accesses) / m_expectedAccesses));
    }

    void closeBucket()
    {
        MissBucket bucket{m_counts.buckets.empty() ? 0 : m_counts.buckets.back().end,
                          m_counts.accesses};
        if (bucket.begin == bucket.end)
            return;
        for (int level = 0; level < std::ssize(m_cpu.levels); ++level) {
            std::vector<std::int64_t> misses = missesBySlot(level);
            for (std::size_t slot = 0; slot < misses.size(); ++slot) {
                misses[slot] -= m_bucketed[level][slot];
                m_bucketed[level][slot] += misses[slot];
            }
            bucket.misses.push_back(m_ledger.byArray(misses));
        }
        m_counts.buckets.push_back(std::move(bucket));
        m_bucketEnd = (m_counts.accesses / m_bucketAccesses + 1) * m_bucketAccesses;
    }

    [[nodiscard]] std::vector<std::int64_t> missesBySlot(int level) const
    {
        std::vector<std::int64_t> misses(m_plan.slotOwners.size());
        for (int slot = 0; slot < std::ssize(misses); ++slot)
            misses[slot] = m_memory.missesAt(level, slot);
        return misses;
    }

    const Nest& m_nest;
    const Plan& m_plan;
    const Cpu& m_cpu;
    Memory m_memory;
    const Progress& m_progress;
    Ledger m_ledger;
    SweepPlayer m_player;

    CacheCounts m_counts;
    std::vector<std::int64_t> m_accessesBySlot;
    /// By level, then by slot: the misses that are already in a bucket.
    std::vector<std::vector<std::int64_t>> m_bucketed;
    std::int64_t m_expectedAccesses = 1;
    std::int64_t m_bucketAccesses = 1;
    std::int64_t m_bucketEnd = 0;
    std::int64_t m_sinceReport = 0;
};

bool usesManyCores(const PlanNode& node)
{
    return node.isShared || std::ranges::any_of(node.body, usesManyCores);
}

} // namespace

Result<CacheCounts> countCaches(const Nest& nest, const Cpu& cpu, const CacheOptions& options,
                                const Progress& progress)
{
    const std::int64_t accesses = countWork(nest).accesses;
    if (accesses > kMostAccesses) {
        return badInput({},
                        msg("This run makes more than %1 accesses, too many to simulate exactly.",
                            withCommas(kMostAccesses)),
                        msg("Use %1, or make the sizes smaller.", code("--estimate")));
    }
    CacheOptions chosen = options;
    chosen.causes = options.causes.value_or(accesses <= kMostAccessesWithCauses);
    const Plan plan = planOf(nest, cpu.cores);
    Cpu used = cpu;
    if (!usesManyCores(plan.root) || !isStatic(nest))
        used.cores = 1;
    if (!*chosen.causes && used.cores == 1 && QuickHierarchy::suits(used)) {
        QuickHierarchy memory(used, static_cast<int>(plan.slotOwners.size()));
        return Simulation(nest, plan, used, std::move(memory), progress).run(chosen, accesses);
    }
    return Simulation(nest, plan, used, Hierarchy(used, *chosen.causes), progress)
        .run(chosen, accesses);
}

} // namespace tilescope

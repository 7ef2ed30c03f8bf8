#include "core/model/cpu/count_trace.h"

#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/quick_hierarchy.h"
#include "core/model/cpu/simulation.h"

namespace tilescope::inline model::inline cpu {
namespace {

/// Gives a Simulation the accesses of a trace, as a DataRun gives those of a nest.
class TraceRun {
public:
    explicit TraceRun(const RecordedAccesses& accesses) : m_accesses(accesses) {}

    template <typename Memory>
    std::int64_t advance(Memory& memory, std::int64_t mostAccesses)
    {
        std::int64_t done = 0;
        for (const std::int64_t end = m_accesses.trace().size();
             done < mostAccesses && m_next < end;) {
            m_accesses.forEachOf(m_next++, [&](const RecordedAccess& access) {
                memory.access(access.address, access.isWrite, 0, access.reference);
                ++done;
            });
        }
        return done;
    }

    [[nodiscard]] DataRun::State state() const
    {
        return m_next < m_accesses.trace().size() ? DataRun::State::Running
                                                  : DataRun::State::Finished;
    }
    [[nodiscard]] std::int64_t statements() const { return m_next; }
    void addAccesses(std::span<std::int64_t> bySlot) const
    {
        std::ranges::copy(m_accesses.countsByReference(), bySlot.begin());
    }

private:
    const RecordedAccesses& m_accesses;
    std::int64_t m_next = 0;
};

/// The `Caches` of a Simulation that only follows a run.
template <typename Memory>
struct FollowingCaches {
    Memory memory;

    [[nodiscard]] static std::int64_t accessBudget() { return kIndexLimit; }
    [[nodiscard]] LevelTally tallyAt(int level) const { return memory.tallyAt(level); }
    [[nodiscard]] std::int64_t missesAt(int level, int slot) const
    {
        return memory.missesAt(level, slot);
    }
};

} // namespace

Result<CacheCounts> countTrace(const Nest& nest, const RecordedAccesses& accesses, Cpu cpu,
                               const CacheOptions& options, const Progress& progress)
{
    cpu.cores = 1;
    const bool findsCauses = options.causes.value_or(accesses.size() <= kMostAccessesWithCauses);
    const Plan plan = planOf(nest, 1);
    const auto simulateOn = [&](auto memory) {
        FollowingCaches<decltype(memory)> caches{std::move(memory)};
        TraceRun run(accesses);
        return Simulation(plan, cpu, caches, accesses.size(), options.buckets, progress)
            .follow(run);
    };
    // QuickHierarchy keeps two more bits beside a line's number, which a trace may need whole.
    const bool isQuick = !findsCauses && QuickHierarchy::suits(cpu) && cpu.levels[0].lineBytes >= 4;
    std::optional<CacheCounts> counts =
        isQuick ? simulateOn(QuickHierarchy(cpu, static_cast<int>(plan.slotOwners.size())))
                : simulateOn(Hierarchy(cpu, findsCauses));
    if (!counts)
        return cancelled();
    counts->hasCauses = findsCauses;
    return std::move(*counts);
}

} // namespace tilescope::inline model::inline cpu

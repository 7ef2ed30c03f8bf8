#include "core/search/mapper/mapper.h"

#include "core/model/accelerator/constraints.h"
#include "core/model/accelerator/flatten.h"
#include "core/model/count_limit.h"
#include "core/search/mapper/space.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline search::inline mapper {
namespace {

constexpr std::int64_t kSamples = 400;
constexpr std::int64_t kReportEvery = 1024;
/// A random walk ends after this many invalid neighbours in a row.
constexpr int kMostFailures = 5000;
constexpr std::int64_t kMostListedTiles = 4096;

/// Threshold accepting (Dueck and Scheuer, 1990), with several restarts: a walk moves to any
/// neighbour that is worse by at most a threshold, and the threshold shrinks to zero.
class Search {
public:
    Search(const std::shared_ptr<const Workload>& workload, const Accelerator& machine,
           const MapperOptions& options, const Progress& progress)
        : m_space(workload, machine, options.dataflow),
          m_machine(machine),
          m_options(options),
          m_progress(progress)
    {
    }

    MapperResult run()
    {
        std::int64_t choices = 0;
        if (m_space.forEach([&](const Choice&) { return ++choices <= m_options.budget; })) {
            m_result.isExhaustive = m_space.forEach([&](const Choice& choice) {
                evaluate(choice);
                return !m_result.wasStopped;
            });
            return std::move(m_result);
        }
        // The walks guided by the other objectives fill in the ends of the Pareto front.
        const Objective own = m_options.objective;
        const std::array guides{Objective::Product, Objective::Energy, Objective::Cycles, own, own};
        for (const Objective guide : guides)
            walk(m_space.smallest(), guide, 0.2, m_options.budget / 7);
        if (m_result.evaluated > 0) {
            walk(m_bestChoice, own, 0.08, m_options.budget / 7);
            walk(m_bestChoice, own, 0.02, m_options.budget - m_result.evaluated);
        }
        return std::move(m_result);
    }

private:
    void walk(Choice current, Objective guide, double firstThreshold, std::int64_t length)
    {
        // Many mappings take equally many cycles, so energy guides the walk across such plateaus.
        const auto heightOf = [&](const MappingCost& cost) {
            const double energy = cost.energyPj + 1;
            if (guide == Objective::Cycles)
                return cost.cycles * std::sqrt(std::sqrt(energy));
            return guide == Objective::Energy ? energy : energy * cost.cycles;
        };
        const std::int64_t end = m_result.evaluated + length;
        const std::optional<MappingCost> start = evaluate(current);
        double height = start ? heightOf(*start) : std::numeric_limits<double>::infinity();
        Choice next;
        for (int failures = 0;
             failures < kMostFailures && m_result.evaluated < end && !m_result.wasStopped;
             ++failures) {
            next = current;
            if (!m_space.mutate(next, m_random) || next == current)
                continue;
            const std::optional<MappingCost> cost = evaluate(next);
            failures = cost ? 0 : failures;
            const double left = (end - m_result.evaluated) / static_cast<double>(length);
            if (cost && heightOf(*cost) <= height * (1 + firstThreshold * left * left)) {
                height = heightOf(*cost);
                std::swap(current, next);
            }
        }
    }

    std::optional<MappingCost> evaluate(const Choice& choice)
    {
        m_space.build(choice, m_mapping);
        if (std::ssize(m_mapping.loops) > kMostMappedLoops)
            return std::nullopt;
        m_tiling.reset(m_mapping, m_machine);
        if (!m_space.admits(m_tiling) || !violationsOf(m_tiling).empty())
            return std::nullopt;
        const AcceleratorCounts& counts = m_counter.count(m_tiling);
        const MappingCost cost{counts.energyPj, counts.cycles};
        if (m_result.evaluated == 0 || cost.beats(m_result.best.cost, m_options.objective) ||
            isSimplerThan(m_result.best, cost)) {
            m_result.best = {m_mapping, cost};
            m_bestChoice = choice;
        }
        addToFront(cost);
        if (m_result.evaluated % (m_options.budget / kSamples + 1) == 0)
            m_result.samples.push_back(cost);
        if (++m_result.evaluated % kReportEvery == 0) {
            if (m_options.onProgress)
                m_options.onProgress(m_result);
            m_result.wasStopped =
                !m_progress.proceed(m_result.evaluated / static_cast<double>(m_options.budget));
        }
        return cost;
    }

    /// Of two mappings that cost the same, the one with fewer loops is easier to read.
    [[nodiscard]] bool isSimplerThan(const CostedMapping& other, const MappingCost& cost) const
    {
        return cost == other.cost && m_mapping.loops.size() < other.mapping.loops.size();
    }

    void addToFront(const MappingCost& cost)
    {
        std::vector<CostedMapping>& front = m_result.front;
        const auto covers = [](const MappingCost& a, const MappingCost& b) {
            return a.cycles <= b.cycles && a.energyPj <= b.energyPj;
        };
        if (std::ranges::any_of(front, [&](const auto& each) {
                return covers(each.cost, cost) && !isSimplerThan(each, cost);
            }))
            return;
        std::erase_if(front, [&](const CostedMapping& each) { return covers(cost, each.cost); });
        const auto slower = std::ranges::find_if(
            front, [&](const CostedMapping& each) { return each.cost.cycles > cost.cycles; });
        front.insert(slower, {m_mapping, cost});
    }

    MappingSpace m_space;
    const Accelerator& m_machine;
    const MapperOptions& m_options;
    const Progress& m_progress;
    std::mt19937_64 m_random;
    Mapping m_mapping;
    Tiling m_tiling;
    AcceleratorCounter m_counter;
    Choice m_bestChoice;
    MapperResult m_result;
};

/// An output subscript with several loops is counted tile by tile, which is too slow for a search.
Result<void> checkOutput(const Workload& workload)
{
    const Operand& output = workload.operands[workload.output()];
    for (const Subscript& subscript : output.subscripts) {
        std::int64_t points = 1;
        for (const Subscript::Term& term : subscript.terms)
            points *= workload.sizes[term.dimension];
        if (subscript.terms.size() > 1 && points > kMostListedTiles)
            return badInput({},
                            msg("The mapper cannot search a large output with several loops in one "
                                "subscript, as %1 has.",
                                code(output.name)),
                            msg("Give it a subscript for each loop, as in %1.", code("C[i][j]")));
    }
    return {};
}

Failure nothingFits(const Workload& workload, const Accelerator& machine,
                    std::optional<Dataflow> dataflow)
{
    const bool needsWeights =
        dataflow == Dataflow::WeightStationary || dataflow == Dataflow::RowStationary;
    if (needsWeights && workload.operands.size() < 3)
        return refusal({}, msg("This statement has no weights to keep in the PEs."),
                       msg("Choose another dataflow."));
    if (dataflow && levelsInPe(machine) == 0)
        return refusal({}, msg("This machine's PEs have no storage, so nothing can stay in them."),
                       msg("Add a level inside the fan-out."));
    if (dataflow)
        return refusal(
            {}, msg("%1: no such mapping fits this machine.", titleOf(*dataflow)),
            msg("Give %1 more words, or choose another dataflow.", machine.levels.front().name));
    return refusal({}, msg("No mapping fits this machine."),
                   msg("Check that %1 can hold every array.", machine.levels.back().name));
}

} // namespace

std::string_view keyOf(Objective objective)
{
    constexpr std::array kKeys{"energy", "cycles", "product"};
    return kKeys[static_cast<int>(objective)];
}

Message titleOf(Objective objective)
{
    const std::array titles{msg("energy"), msg("cycles"), msg("energy × cycles")};
    return titles[static_cast<int>(objective)];
}

double MappingCost::valueFor(Objective objective) const
{
    if (objective == Objective::Product)
        return energyPj * cycles;
    return objective == Objective::Energy ? energyPj : cycles;
}

bool MappingCost::beats(const MappingCost& other, Objective objective) const
{
    return std::tuple(valueFor(objective), cycles, energyPj) <
           std::tuple(other.valueFor(objective), other.cycles, other.energyPj);
}

Result<MapperResult> searchMappings(const Nest& nest, const Accelerator& machine,
                                    const MapperOptions& options, const Progress& progress)
{
    const Result<std::shared_ptr<const Workload>> workload = workloadOf(nest);
    if (!workload)
        return failureOf(workload);
    if (const Result<void> checked = checkOutput(**workload); !checked)
        return failureOf(checked);
    MapperResult result = Search(*workload, machine, options, progress).run();
    if (result.evaluated == 0)
        return nothingFits(**workload, machine, options.dataflow);
    const auto isTooLong = [](const CostedMapping& each) { return isSaturated(each.cost.cycles); };
    if (isTooLong(result.best) || std::ranges::any_of(result.front, isTooLong))
        return tooManyToCount();
    return result;
}

} // namespace tilescope::inline search::inline mapper

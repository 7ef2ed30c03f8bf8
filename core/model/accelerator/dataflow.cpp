#include "core/model/accelerator/dataflow.h"

#include <algorithm>

namespace tilescope::inline model::inline accelerator {
namespace {

std::optional<int> operandIn(const Workload& workload, Operand::Role role)
{
    const auto found = std::ranges::find(workload.operands, role, &Operand::role);
    if (found == workload.operands.end())
        return std::nullopt;
    return found - workload.operands.begin();
}

/// Each PE slides one row of the filter along one row of the input, and the rows of both lie
/// across the array.
bool isRowStationary(const Tiling& tiling)
{
    const std::vector<Window> windows = windowsOf(tiling.workload());
    if (windows.size() < 2)
        return false;
    const int weights = *operandIn(tiling.workload(), Operand::Role::Weight);
    const int level = tiling.mapping().innerLevelKeeping(levelsInPe(tiling.machine()), weights);
    if (level == kMultipliers)
        return false;
    const LoopSet spatial = tiling.all() & ~tiling.temporal();
    const auto liesAcross = [&](const Window& window) {
        return (tiling.loopsOf(window.filterDimension) & spatial) != 0 &&
               (tiling.loopsOf(window.outputDimension) & spatial) != 0;
    };
    const auto staysInPe = [&](const Window& window) {
        return (tiling.loopsOf(window.filterDimension) & ~tiling.tileLoops(level, weights)) == 0;
    };
    return std::ranges::any_of(windows, liesAcross) && std::ranges::any_of(windows, staysInPe);
}

} // namespace

std::string_view keyOf(Dataflow dataflow)
{
    constexpr std::array kKeys{"weight-stationary", "output-stationary", "input-stationary",
                               "row-stationary", "no-local-reuse"};
    return kKeys[static_cast<int>(dataflow)];
}

Message titleOf(Dataflow dataflow)
{
    const std::array titles{msg("Weight-stationary"), msg("Output-stationary"),
                            msg("Input-stationary"), msg("Row-stationary"), msg("No local reuse")};
    return titles[static_cast<int>(dataflow)];
}

int levelsInPe(const Accelerator& machine)
{
    const auto array = std::ranges::find_if(machine.levels, &BufferLevel::fansOut);
    if (array != machine.levels.end())
        return static_cast<int>(array - machine.levels.begin());
    return machine.levels.size() > 1 ? 1 : 0;
}

std::vector<Window> windowsOf(const Workload& workload)
{
    const auto input = operandIn(workload, Operand::Role::Input);
    const auto weights = operandIn(workload, Operand::Role::Weight);
    if (!input || !weights)
        return {};
    std::vector<Window> windows;
    for (const Subscript& subscript : workload.operands[*input].subscripts) {
        std::optional<int> filter;
        std::optional<int> output;
        for (const Subscript::Term& term : subscript.terms)
            (workload.operands[*weights].dependsOn(term.dimension) ? filter : output) =
                term.dimension;
        if (filter && output)
            windows.push_back({*filter, *output});
    }
    return windows;
}

std::optional<int> stationaryOperand(const Tiling& tiling)
{
    std::optional<int> best;
    std::pair<std::int64_t, double> bestScore;
    for (int operand = 0; operand < tiling.operandCount(); ++operand) {
        const int level = tiling.mapping().innerLevelKeeping(levelsInPe(tiling.machine()), operand);
        if (level == kMultipliers)
            continue;
        const std::pair score(tiling.residentSteps(kMultipliers, operand),
                              tiling.residentSteps(level, operand) /
                                  static_cast<double>(tiling.tileWords(level, operand)));
        if (!best || score > bestScore) {
            best = operand;
            bestScore = score;
        }
    }
    return best;
}

Dataflow nominalDataflowOf(const Tiling& tiling)
{
    if (isRowStationary(tiling))
        return Dataflow::RowStationary;
    const std::optional<int> stationary = stationaryOperand(tiling);
    if (!stationary)
        return Dataflow::NoLocalReuse;
    const Operand::Role role = tiling.operand(*stationary).role;
    if (role == Operand::Role::Output)
        return Dataflow::OutputStationary;
    return role == Operand::Role::Weight ? Dataflow::WeightStationary : Dataflow::InputStationary;
}

Dataflow dataflowOf(const Tiling& tiling)
{
    const Dataflow nominal = nominalDataflowOf(tiling);
    if (nominal == Dataflow::RowStationary || nominal == Dataflow::NoLocalReuse)
        return nominal;
    const int operand = *stationaryOperand(tiling);
    const int level = tiling.mapping().innerLevelKeeping(levelsInPe(tiling.machine()), operand);
    // The words of a sliding window outlive one tile, since the next tile shares most of them.
    const std::int64_t words =
        tiling.operand(operand).slides() ? 1 : tiling.tileWords(level, operand);
    return tiling.residentSteps(level, operand) > words ? nominal : Dataflow::NoLocalReuse;
}

} // namespace tilescope::inline model::inline accelerator

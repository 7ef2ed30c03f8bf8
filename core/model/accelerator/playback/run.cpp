#include "core/model/accelerator/playback/run.h"

#include "core/analysis/reduction.h"
#include "core/ir/interpreter.h"
#include "core/ir/rewriting.h"
#include "core/model/accelerator/flatten.h"

#include <algorithm>

namespace tilescope::inline model::inline accelerator {

std::optional<RunValues> RunValues::of(const Nest& nest, const Tiling& tiling, const Inputs& inputs)
{
    const auto dependsOnData = [](const If& branch) { return !isAffine(branch.condition); };
    if (tiling.workload().macs() > kMostMacs || anyNode<If>(nest.body, dependsOnData))
        return std::nullopt;
    RunValues values;
    const auto reduction = reductionOf(*statementsOf(nest.body).front().statement);
    values.m_isSum = reduction && reduction->kind == ReductionKind::Sum;
    values.m_isProduct = reduction && reduction->multiplyAdd() && tiling.operandCount() == 3;
    values.m_histories.resize(tiling.operandCount());
    Interpreter interpreter(nest, {inputs});
    LoopValues point{};
    Result<const Executed*> next = interpreter.next();
    for (; next && *next; next = interpreter.next()) {
        if (!(*next)->statement)
            continue;
        values.record(**next, tiling.workload().operands, tiling.rankOf(point, tiling.temporal()));
        tiling.advance(point, tiling.all());
    }
    // The interpreter runs the PEs one after another. Only for a sum does that show what
    // each PE contributes.
    for (const auto& histories : values.m_histories)
        for (const auto& [element, history] : histories)
            if (!values.m_isSum &&
                std::ranges::adjacent_find(history.changes, std::greater_equal(),
                                           &std::pair<std::int64_t, double>::first) !=
                    history.changes.end())
                return std::nullopt;
    return next ? std::optional(std::move(values)) : std::nullopt;
}

void RunValues::record(const Executed& executed, const std::vector<Operand>& operands,
                       std::int64_t step)
{
    Instance& instance = m_instances.emplace_back(Instance{std::vector<double>(operands.size())});
    for (const Touch& touch : executed.touches) {
        const auto operand = std::ranges::find(operands, touch.reference->array, &Operand::array);
        if (operand == operands.end())
            continue;
        const std::size_t index = operand - operands.begin();
        const double first = operand->isOutput() && m_isSum ? 0 : touch.value;
        History& history =
            m_histories[index].try_emplace(touch.element, History{first}).first->second;
        if (!touch.isWrite) {
            instance.operands[index] = touch.value;
            continue;
        }
        instance.result = touch.value - (m_isSum ? instance.operands[index] : 0);
        history.changes.emplace_back(step, instance.result);
    }
}

std::optional<double> RunValues::valueAfter(int operand, std::int64_t element,
                                            std::int64_t step) const
{
    const auto found = m_histories[operand].find(element);
    if (found == m_histories[operand].end())
        return std::nullopt;
    double value = found->second.first;
    for (const auto& [when, result] : found->second.changes) {
        if (when <= step)
            value = m_isSum ? value + result : result;
    }
    return value;
}

bool RunValues::isFinal(int operand, std::int64_t element, std::int64_t step) const
{
    const auto found = m_histories[operand].find(element);
    return found == m_histories[operand].end() ||
           std::ranges::all_of(found->second.changes,
                               [&](const auto& change) { return change.first <= step; });
}

LevelLink AcceleratorRun::linkIntoArray(int operand) const
{
    int parent = arrayLevel();
    while (!mapping.keeps(parent, operand))
        ++parent;
    return {operand, parent, mapping.innerLevelKeeping(parent, operand)};
}

Route AcceleratorRun::routeOf(int operand) const
{
    const LoopSet shared =
        tiling.sharingLoops(linkIntoArray(operand)) & ~tiling.loopsMoving(operand);
    const auto isSharedOn = [&](int axis) {
        const LoopSet loops = tiling.loopsOn(arrayLevel(), axis);
        return loops != 0 && (loops & ~shared) == 0;
    };
    if (isSharedOn(0) && isSharedOn(1))
        return tiling.operand(operand).isOutput() ? Route::Columns : Route::Rows;
    if (isSharedOn(0))
        return Route::Rows;
    return isSharedOn(1) ? Route::Columns : Route::Direct;
}

std::int64_t AcceleratorRun::elementAt(int operand, const Box& box) const
{
    std::int64_t element = 0;
    for (std::size_t at = 0; at < box.size(); ++at)
        element = element * arrayOf(operand).extents[at] + box[at].low;
    return element;
}

Result<std::shared_ptr<const AcceleratorRun>>
prepareAcceleratorRun(std::shared_ptr<const Nest> nest, const Accelerator& machine,
                      const std::optional<Inputs>& inputs)
{
    Result<Mapping> mapping = flatten(*nest, machine);
    if (!mapping)
        return failureOf(mapping);
    auto run = std::make_shared<AcceleratorRun>(
        AcceleratorRun{std::move(nest), machine, std::move(*mapping)});
    run->tiling.reset(run->mapping, run->machine);
    run->counts = countAccelerator(run->mapping, run->machine);
    run->bands = bandsOf(run->tiling, *run->nest);
    if (inputs)
        run->values = RunValues::of(*run->nest, run->tiling, *inputs);
    return run;
}

} // namespace tilescope::inline model::inline accelerator

#include "core/model/accelerator/flatten.h"

#include "core/base/text.h"
#include "core/model/accelerator/counts.h"
#include "core/model/accelerator/operands.h"
#include "core/model/accelerator/traffic.h"
#include "core/model/count_limit.h"

#include <algorithm>

namespace tilescope::inline model::inline accelerator {
namespace {

constexpr std::int64_t kMostMacs = 100'000'000'000'000;
constexpr std::int64_t kMostListed = 4'000'000;

Result<std::shared_ptr<const Workload>> workloadOver(const std::vector<LoopDimension>& dimensions,
                                                     const PerfectNest& perfect, const Nest& nest)
{
    Workload workload;
    for (const LoopDimension& dimension : dimensions)
        workload.sizes.push_back(dimension.size);
    if (workload.macs() > kMostMacs)
        return badInput(
            perfect.statement().span,
            msg("The accelerator model counts at most %1 multiply-adds.", withCommas(kMostMacs)),
            msg("Make the problem smaller."));
    auto operands = operandsOf(perfect, dimensions, nest);
    if (!operands)
        return failureOf(operands);
    workload.operands = std::move(*operands);
    return std::make_shared<const Workload>(std::move(workload));
}

Result<int> levelNamed(const std::string& name, const Accelerator& machine, Span span)
{
    const auto found = std::ranges::find(machine.levels, name, &BufferLevel::name);
    if (found == machine.levels.end())
        return badInput(span, msg("This accelerator has no level %1.", code(name)),
                        msg("Name one of its levels, or choose another machine."));
    return static_cast<int>(found - machine.levels.begin());
}

Result<void> placeStages(const std::vector<StageMark>& stages, int depth, Span span,
                         const Accelerator& machine, Mapping& mapping)
{
    const std::vector<Operand>& operands = mapping.workload->operands;
    for (const StageMark& stage : stages) {
        const Result<int> level = levelNamed(stage.level, machine, span);
        if (!level)
            return failureOf(level);
        const auto operand = std::ranges::find(operands, stage.array, &Operand::array);
        if (operand != operands.end() && *level != mapping.levelCount() - 1)
            mapping.depths[*level][operand - operands.begin()] = depth;
    }
    return {};
}

Result<void> placeMarks(const PerfectNest& perfect, const Nest& nest, const Accelerator& machine,
                        Mapping& mapping)
{
    const std::size_t operandCount = mapping.workload->operands.size();
    mapping.depths.assign(machine.levels.size(), std::vector(operandCount, Mapping::kBypass));
    mapping.depths.back().assign(operandCount, 0);
    Result<void> placed = placeStages(nest.rootStages, 0, {}, machine, mapping);
    for (int depth = 0; placed && depth < std::ssize(mapping.loops); ++depth) {
        const Loop& loop = *perfect.loops()[depth];
        mapping.loops[depth].id = loop.id;
        if (loop.mode == Loop::Mode::Bound) {
            const Result<int> level = levelNamed(loop.binding.level, machine, loop.span);
            if (!level)
                return failureOf(level);
            mapping.loops[depth].fanout = *level;
            mapping.loops[depth].axis = std::min(loop.binding.axis, 1);
        }
        placed = placeStages(loop.stages, depth + 1, loop.span, machine, mapping);
    }
    return placed;
}

/// False if the cycle count is sure to fit in 64 bits, so that it need not be computed. `words`
/// bounds the traffic of any level, apart from what the multipliers read.
bool mayTakeTooLong(const Tiling& tiling, double words)
{
    const auto macs = static_cast<double>(tiling.count(tiling.all()));
    double cycles = macs;
    for (const BufferLevel& level : tiling.machine().levels) {
        if (level.isSystolic)
            cycles += 2 * macs * (level.fanoutX + level.fanoutY);
        for (int operand = 0; level.wordsPerCycle && operand < tiling.operandCount(); ++operand) {
            const Operand& moved = tiling.operand(operand);
            cycles += (words + 2 * macs * moved.wordsPerStep) * wordsPerElement(level, moved) /
                      *level.wordsPerCycle;
        }
    }
    return isSaturated(roundedCount(cycles));
}

/// Refuses a mapping whose counts exceed 64 bits, or whose tiles take over a second to enumerate.
Result<void> checkSize(const Tiling& tiling, Span span)
{
    double words = 0;
    for (const LevelLink& link : tiling.mapping().links()) {
        const std::int64_t tiles =
            tiling.count(tiling.all() & ~tiling.tileLoops(link.parent, link.operand));
        if (saturatedProduct(tiles, tiling.tileWords(link.parent, link.operand)) >=
                kIndexLimit / 4 ||
            mostTilesListed(tiling, link) > kMostListed)
            return badInput(span,
                            msg("The tiles of %1 overlap or have gaps, and are too many to count.",
                                code(tiling.operand(link.operand).name)),
                            msg("Give the array a subscript for each loop, as in %1, or make the "
                                "problem smaller.",
                                code("C[i][j]")));
        // A level may read, update and be filled with each word that crosses a link.
        words += 3.0 * tiles * tiling.tileWords(link.parent, link.operand);
    }
    if (isSaturated(roundedCount(words)) ||
        (mayTakeTooLong(tiling, words) && isSaturated(AcceleratorCounter().count(tiling).cycles)))
        return tooManyToCount();
    return {};
}

} // namespace

Result<Mapping> flatten(const Nest& nest, const Accelerator& machine)
{
    const Result<PerfectNest> perfect = PerfectNest::of(nest);
    if (!perfect)
        return failureOf(perfect);
    std::vector<LoopDimension> dimensions = perfect->dimensions();
    joinTiles(dimensions, subscriptFormsOf(*perfect));
    const auto workload = workloadOver(dimensions, *perfect, nest);
    if (!workload)
        return failureOf(workload);

    Mapping mapping{*workload, std::vector<MappedLoop>(perfect->loops().size())};
    for (int index = 0; index < std::ssize(dimensions); ++index) {
        for (const auto& [loop, stride] : dimensions[index].strides)
            mapping.loops[loop] = {index, stride};
    }
    return placeMarks(*perfect, nest, machine, mapping)
        .and_then([&] { return checkSize(Tiling(mapping, machine), perfect->statement().span); })
        .map([&] { return mapping; });
}

Result<std::shared_ptr<const Workload>> workloadOf(const Nest& nest)
{
    const Result<PerfectNest> perfect = PerfectNest::of(nest);
    if (!perfect)
        return failureOf(perfect);
    for (const Loop* loop : perfect->loops()) {
        const bool isPlain = loop->lower.isConstant() && loop->upper.isConstant() &&
                             loop->step == 1 && loop->mode == Loop::Mode::Serial &&
                             loop->stages.empty();
        if (!isPlain || perfect->dimensions().size() != perfect->loops().size())
            return badInput(
                loop->span,
                msg("The mapper starts from plain loops, with constant bounds and "
                    "steps of 1, and %1 is not one.",
                    code(loop->name)),
                msg("Write the loops without tiles or pragmas; it finds those itself."));
    }
    return workloadOver(perfect->dimensions(), *perfect, nest);
}

} // namespace tilescope::inline model::inline accelerator

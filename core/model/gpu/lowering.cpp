#include "core/ir/rewriting.h"
#include "core/ir/simt/emulator.h"
#include "core/model/gpu/program.h"
#include "core/model/gpu/scope.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

/// Low enough that a count of requests times the bytes of one cannot overflow.
constexpr std::int64_t kMostPositions = std::int64_t{1} << 50;

/// For a counted loop that a jump may end, until a run has measured it.
constexpr std::int64_t kMostGuessedTrips = std::int64_t{1} << 14;

using Nodes = std::span<const Node>;

/// Whether a jump in the nodes can mask threads off for what follows them. An abort cannot, since
/// it ends the run, and a thread that returns from a kernel is back in the next launch.
bool losesThreads(Nodes nodes)
{
    return anyNode<Jump>(nodes, [&](const Jump& jump) {
        if (jump.kind == Jump::Kind::Leave)
            return !anyNode<Loop>(nodes, [&](const Loop& loop) { return loop.id == jump.loop; });
        return jump.kind == Jump::Kind::Exit && !jump.skipsNothing && !hasLaunch(nodes);
    });
}

bool isBlockLoop(const Loop& loop)
{
    return isBoundToGpu(loop) && loop.binding.level == "block";
}

int threadNestsIn(Nodes nodes)
{
    int count = 0;
    for (const Node& node : nodes) {
        if (const auto* loop = node.as<Loop>())
            count += isBoundToGpu(*loop) && !isBlockLoop(*loop) ? 1 : threadNestsIn(loop->body);
        else if (const auto* branch = node.as<If>())
            count += threadNestsIn(branch->then) + threadNestsIn(branch->otherwise);
    }
    return count;
}

/// Whether one warp may run all of the node before the next warp starts on it.
bool isOnePhase(const Node& node)
{
    const Nodes nodes(&node, 1);
    bool isOne = threadNestsIn(nodes) <= 1;
    forEach<Barrier>(nodes, [&](const Barrier& barrier) { isOne = isOne && barrier.isForWarp; });
    forEach<Loop>(nodes, [&](const Loop& loop) { isOne = isOne && !isBlockLoop(loop); });
    return isOne;
}

Phase::Kind kindOfPhase(std::span<const Instruction> instructions, bool isWritten)
{
    using Action = Instruction::Kind;
    const auto has = [&](Action kind, bool isShared = false) {
        return std::ranges::any_of(instructions, [&](const Instruction& instruction) {
            return instruction.kind == kind && instruction.isShared == isShared;
        });
    };
    if (has(Action::Barrier))
        return Phase::Kind::Barrier;
    // A written kernel computes its subscripts in statements too.
    if (isWritten && has(Action::Store, true) && !has(Action::Load, true) && !has(Action::Store))
        return Phase::Kind::LoadTile;
    const bool computes = std::ranges::any_of(instructions, [](const Instruction& instruction) {
        return instruction.kind == Action::Arithmetic &&
               instruction.statement->role == Statement::Role::Compute &&
               (instruction.statement->op != Operator::None ||
                !instruction.statement->value.operands.empty());
    });
    if (computes)
        return Phase::Kind::Compute;
    if (has(Action::Store))
        return Phase::Kind::Store;
    if (has(Action::Store, true))
        return Phase::Kind::LoadTile;
    return has(Action::Load) || has(Action::Load, true) ? Phase::Kind::LoadRegisters
                                                        : Phase::Kind::SetRegisters;
}

/// In `a[row * n + column]`, n is the stride that divides the vector into the squarest matrix.
std::vector<std::int64_t> rowLengthsOf(const Nest& nest)
{
    constexpr double kMostElongated = 8;
    std::vector<std::int64_t> lengths(nest.arrays.size());
    if (!hasLaunch(nest.body))
        return lengths;
    std::vector<double> best(nest.arrays.size(), kMostElongated);
    forEachExpr(nest.body, [&](const Expr& expr) {
        if (expr.kind != Expr::Kind::Reference || expr.operands.size() != 1)
            return;
        const std::int64_t count = nest.arrays[expr.array].elementCount();
        for (const Index::Term& term : expr.operands.front().index.terms()) {
            const std::int64_t stride = std::abs(term.coefficient);
            if (stride < 2 || stride >= count || count % stride != 0)
                continue;
            const auto [shorter, longer] = std::minmax({stride, count / stride});
            const double elongation = static_cast<double>(longer) / static_cast<double>(shorter);
            if (elongation <= best[expr.array]) {
                best[expr.array] = elongation;
                lengths[expr.array] = stride;
            }
        }
    });
    return lengths;
}

class Lowering {
public:
    Lowering(WarpProgram& program, std::span<const std::int64_t> measuredTrips)
        : m_program(program),
          m_sites(*program.nest),
          m_ranges(loopRanges(*program.nest)),
          m_measuredTrips(measuredTrips)
    {
    }

    void lowerAll()
    {
        WarpScope scope{.values = std::vector<Index>(m_program.nest->loopCount),
                        .box = Box(m_program.variableCount)};
        scope.box[kLaneVariable].high = m_program.gpu.warpLanes - 1;
        lowerBlock(m_program.nest->body, scope);
    }

private:
    using Body = std::function<void(const WarpScope&)>;

    void lowerBlock(Nodes nodes, const WarpScope& scope)
    {
        while (!nodes.empty()) {
            const Nodes part = nodes.first(nodesRunTogether(nodes, scope));
            const auto kernel = std::ranges::find(m_program.kernels, &part.front(), &Kernel::root);
            if (kernel != m_program.kernels.end())
                lowerKernel(*kernel, scope);
            else if (part.size() > 1)
                lowerPhase(scope, [&](const WarpScope& inner) { lowerBlock(part, inner); });
            else if (scope.kernel || anyNode<Loop>(part, isBoundToGpu))
                lowerNode(part.front(), scope);
            nodes = nodes.subspan(part.size());
            if (!scope.model.dependsOnData && losesThreads(part)) {
                WarpScope rest = scope;
                rest.model.dependsOnData = true;
                lowerBlock(nodes, rest);
                return;
            }
        }
    }

    /// In a written kernel, a warp runs all the way from one barrier to the next.
    static std::size_t nodesRunTogether(Nodes nodes, const WarpScope& scope)
    {
        if (!scope.kernel || !scope.kernel->launch || scope.isInPhase)
            return 1;
        return std::max<std::size_t>(1,
                                     std::ranges::find_if_not(nodes, isOnePhase) - nodes.begin());
    }

    void lowerKernel(const Kernel& kernel, WarpScope scope)
    {
        scope.kernel = &kernel;
        scope.model.kernel = static_cast<int>(&kernel - m_program.kernels.data());
        scope.box[kWarpVariable].high = m_program.warpsPerBlock(scope.model.kernel) - 1;
        lowerGrid(scope.where(notNegative(kernel.threadCount() - 1 - scope.thread())), 2);
    }

    void lowerGrid(const WarpScope& scope, int axis)
    {
        if (axis < 0) {
            lowerNode(*scope.kernel->root, scope);
            return;
        }
        repeat({kBlockVariable + axis, scope.kernel->grid[axis]}, scope,
               [&](const WarpScope& inner) { lowerGrid(inner, axis - 1); });
    }

    void lowerNode(const Node& node, const WarpScope& scope)
    {
        if (scope.kernel && !scope.isInPhase && isOnePhase(node)) {
            lowerPhase(scope, [&](const WarpScope& inner) { lowerNode(node, inner); });
        } else if (const auto* statement = node.as<Statement>()) {
            add(instructionsOf(m_sites.of(*statement), scope, m_program));
        } else if (const auto* loop = node.as<Loop>()) {
            lowerLoop(*loop, scope);
        } else if (const auto* branch = node.as<If>()) {
            lowerBranch(*branch, scope);
        } else if (const auto* barrier = node.as<Barrier>();
                   barrier && scope.kernel && !barrier->isForWarp) {
            const std::size_t first = m_program.instructions.size();
            add({scope.model});
            m_program.instructions.back().kind = Instruction::Kind::Barrier;
            m_program.instructions.back().barrier = barrier;
            closePhase(first, m_program.length - 1, scope);
        }
    }

    void lowerLoop(const Loop& loop, const WarpScope& scope)
    {
        if (scope.kernel && scope.kernel->placements.contains(loop.id)) {
            const Index iteration = scope.iterationOf(scope.kernel->placements.at(loop.id));
            if (const auto warp = scope.model.dependsOnData ? std::nullopt : wholeProductAt(loop))
                lowerWarpProduct(*warp, scope.inside(loop, iteration));
            else
                lowerBlock(loop.body, scope.inside(loop, iteration));
            return;
        }
        const LoopId variable = m_nextVariable++;
        repeat({.variable = variable, .trips = tripsOf(loop), .loop = &loop}, scope,
               [&](const WarpScope& outer) {
                   WarpScope inner = outer.inside(loop, Index::variable(variable));
                   inner.model.dependsOnData |= hasUnknownTrips(loop);
                   lowerBlock(loop.body, inner);
               });
    }

    [[nodiscard]] std::int64_t tripsOf(const Loop& loop) const
    {
        const std::int64_t most = mostTrips(loop, m_ranges);
        if (!hasUnknownTrips(loop))
            return most;
        if (!m_measuredTrips.empty() && m_measuredTrips[loop.id] > 0)
            return m_measuredTrips[loop.id];
        return loop.form == Loop::Form::Open ? 1 : std::min(most, kMostGuessedTrips);
    }

    /// The tensor-core product at a loop, if its tiles are always full. Tiles that may be partial
    /// are counted as the plain loops that run at the edges.
    [[nodiscard]] std::optional<WarpProduct> wholeProductAt(const Loop& loop) const
    {
        if (!loop.isTensor)
            return std::nullopt;
        const WarpProduct warp = *warpProductAt(loop, m_ranges);
        const auto isWhole = [](const Loop* each) { return each->upper.isConstant(); };
        return std::ranges::all_of(warp.loops, isWhole) ? std::optional(warp) : std::nullopt;
    }

    /// Each lane loads one word of each factor's 8 x 16-byte fragments, and then the tensor
    /// instructions run.
    void lowerWarpProduct(const WarpProduct& warp, WarpScope scope)
    {
        using enum WarpProduct::LoopRole;
        const Loop& lanes = *warp.loops[T];
        scope = scope.inside(lanes, scope.iterationOf(scope.kernel->placements.at(lanes.id)));
        const LoopId first = m_nextVariable;
        m_nextVariable += 4;
        const auto over = [&](WarpProduct::LoopRole role, std::int64_t step, const WarpScope& outer,
                              const Body& body) {
            const Loop& loop = *warp.loops[role];
            const LoopId variable = first + role - M;
            repeat({.variable = variable, .trips = loop.upper.constant() / step, .loop = &loop},
                   outer, [&](const WarpScope& inner) {
                       body(inner.inside(loop, Index::variable(variable) * step));
                   });
        };
        over(K, WarpProduct::kDepthBytes / warp.factorBytes(), scope,
             [&](const WarpScope& atDepth) {
                 for (const int factor : {0, 1})
                     over(factor == 0 ? M : N, 1, atDepth, [&](const WarpScope& atFragment) {
                         add(fragmentLoadsOf(warp, factor, atFragment, m_program));
                     });
                 over(M, 2, atDepth, [&](const WarpScope& atRows) {
                     over(N, 1, atRows, [&](const WarpScope& atTile) {
                         add(tensorInstructionsOf(warp, atTile, m_program));
                     });
                 });
             });
    }

    void lowerBranch(const If& branch, const WarpScope& scope)
    {
        const Body test = [&](const WarpScope& inner) {
            add(instructionsOf(m_sites.of(branch), inner, m_program));
        };
        if (scope.isInPhase)
            test(scope);
        else if (scope.kernel && (scope.kernel->launch || !isAffine(branch.condition)))
            lowerPhase(scope, test);
        lowerBlock(branch.then, scope.where(branch.condition, true));
        lowerBlock(branch.otherwise, scope.where(branch.condition, false));
    }

    void lowerPhase(WarpScope scope, const Body& body)
    {
        const std::size_t first = m_program.instructions.size();
        const std::int64_t start = m_program.length;
        scope.isInPhase = true;
        repeat({kWarpVariable, scope.box[kWarpVariable].size()}, scope, body);
        closePhase(first, start, scope);
    }

    /// Makes a phase of the instructions from `first` on, or adds them to the previous phase if
    /// that is of the same kind.
    void closePhase(std::size_t first, std::int64_t start, const WarpScope& scope)
    {
        const auto added = std::span(m_program.instructions).subspan(first);
        if (added.empty())
            return;
        const Phase phase{kindOfPhase(added, scope.kernel->launch != nullptr), scope.model.kernel,
                          start, m_program.length - start, scope.model.counters.size()};
        std::vector<Phase>& phases = m_program.phases;
        if (!phases.empty() && phases.back().kind == phase.kind &&
            phases.back().kernel == phase.kernel && phases.back().depth == phase.depth &&
            m_program.instructions[first - 1].counterOf(scope.model.counters.back().variable))
            phases.back().length = saturatedSum(phases.back().length, phase.length);
        else
            phases.push_back(phase);
        for (Instruction& instruction : added)
            instruction.phase = static_cast<int>(phases.size()) - 1;
    }

    void repeat(Counter counter, WarpScope scope, const Body& body)
    {
        if (counter.trips == 0)
            return;
        const std::size_t first = m_program.instructions.size();
        const std::size_t depth = scope.model.counters.size();
        counter.first = m_program.length;
        scope.model.counters.push_back(counter);
        scope.box[counter.variable] = {0, counter.trips - 1};
        body(scope);

        const std::int64_t stride = m_program.length - counter.first;
        for (Instruction& instruction : std::span(m_program.instructions).subspan(first))
            instruction.counters[depth].stride = stride;
        m_program.length = saturatedSum(counter.first, saturatedProduct(stride, counter.trips));
    }

    void add(std::vector<Instruction> instructions)
    {
        for (Instruction& instruction : instructions) {
            instruction.first = m_program.length++;
            m_program.instructions.push_back(std::move(instruction));
        }
    }

    WarpProgram& m_program;
    SiteTable m_sites;
    std::vector<Range> m_ranges;
    std::span<const std::int64_t> m_measuredTrips;
    LoopId m_nextVariable = kBlockVariable + 3;
};

} // namespace

bool hasUnknownTrips(const Loop& loop)
{
    return loop.form == Loop::Form::Open ||
           (loop.form == Loop::Form::Counted && !isBoundToGpu(loop) && losesThreads(loop.body));
}

Result<WarpProgram> lowerToWarps(const Nest& nest, const Gpu& gpu,
                                 std::span<const std::int64_t> measuredTrips)
{
    if (const Result<void> checked = checkNoRecursion(nest); !checked)
        return failureOf(checked);
    auto kernels = planKernels(nest, gpu.warpLanes);
    if (!kernels)
        return failureOf(kernels);
    WarpProgram program{.nest = &nest,
                        .gpu = gpu,
                        .addresses = AddressMap(nest, AddressMap::kGpuAlignmentBytes),
                        .kernels = std::move(*kernels),
                        .variableCount = kBlockVariable + 3,
                        .rowLengths = rowLengthsOf(nest)};
    forEach<Loop>(nest.body,
                  [&](const Loop& loop) { program.variableCount += isBoundToGpu(loop) ? 0 : 1; });
    Lowering(program, measuredTrips).lowerAll();
    if (program.length > kMostPositions)
        return badInput(
            {}, msg("The warps of this nest run over 10^15 instructions, too many to count."),
            msg("Make the sizes smaller."));
    return program;
}

} // namespace tilescope::inline model::inline gpu

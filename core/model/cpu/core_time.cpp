#include "core/model/cpu/core_time.h"

#include "core/ir/walk.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr double kInstructionsPerCycle = 4;
constexpr double kArithmeticPerCycle = 2;
constexpr double kLoadsPerCycle = 2;
constexpr double kArithmeticLatencyCycles = 4;
constexpr double kDivisionOperations = 8;
constexpr double kCallOperations = 30;
constexpr double kLoopInstructions = 2;
constexpr double kLoopStartCycles = 3;
constexpr double kForkCycles = 4000;

/// Instructions, summed over the whole run.
struct InstructionMix {
    double arithmetic = 0;
    double loads = 0;
    double stores = 0;
    double chainCycles = 0; ///< Spent waiting for the previous iteration's result.
};

/// The loops around a statement, as the core sees them.
struct EnclosingLoops {
    const PlanNode* rolled = nullptr; ///< The innermost that stays a loop in the machine code.
    const PlanNode* vector = nullptr;
    std::vector<const PlanNode*> unrolled; ///< Those inside `rolled`.
    double cores = 1;
};

double meanTrips(const PlanNode& node)
{
    return node.runs > 0 ? std::max(1.0, node.bodyRuns / node.runs) : 1;
}

bool isProduct(const Expr& expr)
{
    return unconverted(expr).op == Operator::Multiply;
}

/// A multiplication that feeds an addition is one fused instruction with it.
double operationsIn(const Expr& expr)
{
    if (expr.kind == Expr::Kind::Reference)
        return 0;
    double operations = 0;
    for (const Expr& operand : expr.operands)
        operations += operationsIn(operand);
    if (expr.kind == Expr::Kind::Call)
        return operations +
               (expr.operands.size() > 1 || expr.function.ends_with("abs") ? 1 : kCallOperations);
    if (expr.op == Operator::Divide || expr.op == Operator::Remainder)
        return operations + kDivisionOperations;
    const bool isFused = (expr.op == Operator::Add || expr.op == Operator::Subtract) &&
                         std::ranges::any_of(expr.operands, isProduct);
    return operations + (expr.operands.empty() || expr.isImplicit || isFused ? 0 : 1);
}

class CoreModel {
public:
    CoreModel(const Nest& nest, const Plan& plan, const Cpu& cpu)
        : m_nest(nest), m_plan(plan), m_cpu(cpu)
    {
        m_time.isStreaming.resize(nest.referenceCount);
    }

    CoreTime time() &&
    {
        addLoop(m_plan.root, {});
        m_time.speedup = m_sharedCycles > 0 ? m_serialCycles / m_sharedCycles : 1;
        m_time.cycles += m_sharedCycles;
        return std::move(m_time);
    }

private:
    void addLoop(const PlanNode& node, EnclosingLoops around)
    {
        if (node.loop && node.loop->mode == Loop::Mode::Parallel && around.cores == 1) {
            const double trips = meanTrips(node);
            around.cores = trips / std::ceil(trips / m_cpu.cores);
            m_time.cycles += m_cpu.cores > 1 ? node.runs * kForkCycles : 0;
        }
        around.rolled = &node;
        around.unrolled.clear();
        double passes = node.bodyRuns;
        if (node.loop && node.loop->mode == Loop::Mode::Vector) {
            around.vector = &node;
            passes /= lanesOf(node, ScalarType::F32);
        }
        if (node.loop && node.loop->unroll > 1)
            passes /= std::min(meanTrips(node), static_cast<double>(node.loop->unroll));
        InstructionMix load;
        addBody(node, around, load);
        const double instructions =
            load.arithmetic + load.loads + load.stores + passes * kLoopInstructions;
        const double loadsPerCycle =
            std::min(kLoadsPerCycle,
                     m_cpu.levels.front().bytesPerCycle / (around.vector ? m_cpu.vectorBytes : 8));
        const double cycles =
            node.runs * (kLoopStartCycles + m_cpu.levels.front().latencyCycles / 2) +
            std::max({instructions / kInstructionsPerCycle, load.arithmetic / kArithmeticPerCycle,
                      load.loads / loadsPerCycle, load.stores, load.chainCycles, passes});
        m_serialCycles += cycles;
        m_sharedCycles += cycles / around.cores;
    }

    void addBody(const PlanNode& node, const EnclosingLoops& around, InstructionMix& load)
    {
        for (const PlanNode& child : node.body) {
            if (child.kind == PlanNode::Kind::Statement) {
                addStatement(child, around, load);
            } else if (!child.loop) {
                load.arithmetic += child.runs;
                addBody(child, around, load);
            } else if (isStraightLine(child)) {
                EnclosingLoops inside = around;
                inside.unrolled.push_back(&child);
                if (child.loop->mode == Loop::Mode::Vector)
                    inside.vector = &child;
                addBody(child, inside, load);
            } else {
                addLoop(child, around);
            }
        }
    }

    /// Whether the loop indexes a small register buffer. Registers have no addresses, so the
    /// generated code unrolls such a loop.
    [[nodiscard]] bool picksRegisters(const PlanNode& node) const
    {
        constexpr std::int64_t kMostRegisterElements = 1024;
        bool picks = false;
        forEachExpr(node.loop->body, [&](const Expr& expr) {
            if (expr.kind != Expr::Kind::Reference)
                return;
            const Array& array = m_nest.arrays[expr.array];
            picks = picks || (array.space == Space::Register &&
                              array.elementCount() <= kMostRegisterElements &&
                              usesVariable(expr, node.variable));
        });
        return picks && node.loop->mode != Loop::Mode::Parallel;
    }

    /// Whether the loop becomes straight-line code: it is unrolled, or is a few whole vectors.
    [[nodiscard]] bool isStraightLine(const PlanNode& node) const
    {
        const double trips = meanTrips(node);
        return node.loop->unroll == Loop::kUnrollFully || picksRegisters(node) ||
               trips <= static_cast<double>(node.loop->unroll) ||
               (node.loop->mode == Loop::Mode::Vector && node.upper.isConstant() &&
                trips <= m_cpu.vectorBytes);
    }

    /// Iterations per instruction, on average. What does not fill a vector runs one at a time.
    [[nodiscard]] double lanesOf(const PlanNode& loop, ScalarType type) const
    {
        const double trips = std::round(meanTrips(loop));
        const int fitting = m_cpu.vectorBytes / sizeBytes(type);
        const double lanes = std::clamp<double>(fitting, 1, trips);
        return trips / (std::floor(trips / lanes) + std::fmod(trips, lanes));
    }

    /// How many statement instances share one value of the reference in one rolled iteration.
    [[nodiscard]] double usesOf(const Expr& reference, const EnclosingLoops& around,
                                double lanes) const
    {
        double uses = lanes;
        for (const PlanNode* loop : around.unrolled) {
            if (!usesVariable(reference, loop->variable))
                uses *= meanTrips(*loop) / (loop == around.vector ? lanes : 1);
        }
        return uses;
    }

    void addStatement(const PlanNode& node, const EnclosingLoops& around, InstructionMix& load)
    {
        if (!node.statement) {
            load.loads += node.runs * (node.endSite - node.firstSite);
            return;
        }
        const Statement& statement = *node.statement;
        const double lanes = around.vector ? lanesOf(*around.vector, statement.target.type) : 1;
        const bool addsAlone = statement.op != Operator::None && !isProduct(statement.value);
        load.arithmetic +=
            node.runs / lanes * (operationsIn(statement.value) + (addsAlone ? 1 : 0));

        int site = node.firstSite;
        bool readsTarget = false;
        for (const Access& access : accessesOf(statement)) {
            const Expr& reference = *access.reference;
            readsTarget =
                readsTarget || (!access.isWrite && isSameExpr(reference, statement.target));
            if (m_nest.arrays[reference.array].space == Space::Register)
                continue;
            const Index& address = m_plan.sites[site++].address;
            const std::int64_t strideBytes =
                std::abs(address.coefficientOf(around.rolled->variable));
            m_time.isStreaming[reference.reference] =
                hasAffineSubscripts(reference) && strideBytes <= 4 * m_cpu.levels.front().lineBytes;
            const bool isGathered =
                around.vector && std::abs(address.coefficientOf(around.vector->variable)) >
                                     sizeBytes(reference.type);
            double count =
                node.runs / usesOf(reference, around, lanes) * (isGathered ? 2 * lanes : 1);
            // The compiler keeps a loop-invariant reference in a register.
            if (!usesVariable(reference, around.rolled->variable) && hasAffineSubscripts(reference))
                count /= meanTrips(*around.rolled);
            (access.isWrite ? load.stores : load.loads) += count;
        }
        if (readsTarget && !usesVariable(statement.target, around.rolled->variable)) {
            const double steps =
                around.rolled->bodyRuns * usesOf(statement.target, around, lanes) / lanes;
            const double latency = isFloating(statement.target.type) ? kArithmeticLatencyCycles : 1;
            load.chainCycles = std::max(load.chainCycles, std::min(steps, node.runs) * latency);
        }
    }

    const Nest& m_nest;
    const Plan& m_plan;
    const Cpu& m_cpu;
    CoreTime m_time;
    double m_serialCycles = 0;
    double m_sharedCycles = 0;
};

} // namespace

CoreTime coreTimeOf(const Nest& nest, const Plan& plan, const Cpu& cpu)
{
    return CoreModel(nest, plan, cpu).time();
}

} // namespace tilescope::inline model::inline cpu

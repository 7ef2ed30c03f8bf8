#include "kernels/codegen/race_orders.h"

#include "core/ir/rewriting.h"
#include "kernels/codegen/code_writer.h"
#include "kernels/codegen/shadows.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline codegen {
namespace {

bool isForcedParallel(const Loop& loop)
{
    return loop.isForced && loop.mode == Loop::Mode::Parallel;
}

/// The arrays that the loop's iterations share and write, but for those that they update
/// atomically.
std::set<ArrayId> racingArraysOf(const Loop& loop)
{
    std::set<ArrayId> arrays;
    for (const auto& [array, isWritten] : outsideArrays(loop.body))
        if (isWritten)
            arrays.insert(array);
    forEach<Statement>(loop.body, [&](const Statement& statement) {
        if (statement.isAtomic)
            arrays.erase(statement.target.array);
    });
    return arrays;
}

/// Numbers the iterations. Each element records the iteration that last wrote it, and the value
/// that it had before the loop, which is what all other iterations read.
class IterationIsolator {
public:
    explicit IterationIsolator(Nest nest)
        : m_nest(std::move(nest)),
          m_iteration(addCounter(m_nest, "iteration", ScalarType::I64)),
          m_beforeLoop(addCounter(m_nest, "before_loop", ScalarType::I64))
    {
        std::set<ArrayId> arrays;
        forEach<Loop>(m_nest.body, [&](const Loop& loop) {
            if (isForcedParallel(loop))
                arrays.merge(racingArraysOf(loop));
        });
        for (const ArrayId array : arrays)
            m_shadows[array] = {addShadowOf(m_nest, array, "_before"),
                                addShadowOf(m_nest, array, "_writer", ScalarType::I64)};
    }

    Nest run()
    {
        isolateLoopsIn(m_nest.body);
        return std::move(m_nest);
    }

private:
    struct Shadows {
        ArrayId before = 0;
        ArrayId writer = 0;
    };

    void isolateLoopsIn(Block& block)
    {
        for (Node& node : std::exchange(block, {})) {
            if (auto* loop = node.as<Loop>(); loop && isForcedParallel(*loop)) {
                m_racing = racingArraysOf(*loop);
                addAssignment(block, m_beforeLoop, m_iteration);
                isolate(loop->body);
                addAssignment(loop->body, m_iteration, indexExpr(1), Operator::Add);
                std::ranges::rotate(loop->body, loop->body.end() - 1);
            } else {
                for (Block* inner : blocksIn(node))
                    isolateLoopsIn(*inner);
            }
            block.push_back(std::move(node));
        }
    }

    void isolate(Block& block)
    {
        for (Node& node : std::exchange(block, {})) {
            if (auto* statement = node.as<Statement>())
                isolate(*statement, block);
            else if (auto* branch = node.as<If>())
                isolateReads(branch->condition);
            for (Block* inner : blocksIn(node))
                isolate(*inner);
            block.push_back(std::move(node));
        }
    }

    /// Adds to `before` what must precede the statement.
    void isolate(Statement& statement, Block& before)
    {
        if (statement.role == Statement::Role::Prefetch)
            return;
        Expr value = storedValue(statement);
        isolateReads(value);
        statement.op = Operator::None;
        statement.value = addTemporary(m_nest, before, value.type);
        addAssignment(before, statement.value, std::move(value));
        noteWrite(statement.target, before);
        for (Expr& chained : statement.chainedTargets)
            noteWrite(chained, before);
    }

    void noteWrite(Expr& target, Block& before)
    {
        for (Expr& subscript : target.operands)
            isolateReads(subscript);
        if (!m_racing.contains(target.array))
            return;
        const Shadows& shadows = m_shadows.at(target.array);
        const Expr writer = shadowElement(m_nest, target, shadows.writer);
        If isFirst{conditionExpr(Operator::LessEqual, writer, m_beforeLoop)};
        addAssignment(isFirst.then, shadowElement(m_nest, target, shadows.before), target);
        before.push_back({std::move(isFirst)});
        addAssignment(before, writer, m_iteration);
    }

    void isolateReads(Expr& expr)
    {
        forEachPart(expr, [&](Expr& part) {
            if (part.kind != Expr::Kind::Reference || !m_racing.contains(part.array))
                return;
            const Shadows& shadows = m_shadows.at(part.array);
            const Expr writer = shadowElement(m_nest, part, shadows.writer);
            const Expr isOfAnother =
                conditionExpr(Operator::And, conditionExpr(Operator::Greater, writer, m_beforeLoop),
                              conditionExpr(Operator::NotEqual, writer, m_iteration));
            part = {.kind = Expr::Kind::Select,
                    .type = part.type,
                    .operands = {isOfAnother, shadowElement(m_nest, part, shadows.before), part}};
        });
    }

    Nest m_nest;
    Expr m_iteration;
    Expr m_beforeLoop; ///< The number of the last iteration before the present run of the loop.
    std::map<ArrayId, Shadows> m_shadows;
    std::set<ArrayId> m_racing; ///< In the present loop.
};

} // namespace

bool hasForcedParallelLoop(const Nest& nest)
{
    return anyNode<Loop>(nest.body, isForcedParallel);
}

Nest withForcedLoopsReversed(Nest nest)
{
    forEach<Loop>(nest.body, [](Loop& loop) {
        if (!isForcedParallel(loop))
            return;
        const std::int64_t stride = std::abs(loop.step);
        const Index span = loop.upper - 1 - loop.lower;
        const Index firstToLast = stride == 1 ? span : floorDiv(span, stride) * stride;
        if (loop.step > 0)
            loop.upper = loop.lower + firstToLast + 1;
        else
            loop.lower = loop.upper - 1 - firstToLast;
        loop.step = -loop.step;
    });
    return nest;
}

Nest withForcedIterationsAtOnce(Nest nest)
{
    return IterationIsolator(std::move(nest)).run();
}

} // namespace tilescope::inline codegen

#include "core/analysis/work_counter.h"

#include "core/ir/walk.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline analysis {
namespace {

/// About this many loop bodies are counted before sampling sets in: some tens of milliseconds.
constexpr double kMostCounts = 300'000;
/// A loop whose edges have more distinct pieces than this is treated as triangular.
constexpr int kMostEdgePieces = 2048;

/// Arithmetic on values. Subscripts, comparisons and conversions do not count.
std::int64_t operationsIn(const Expr& expr)
{
    if (expr.kind == Expr::Kind::Reference)
        return 0;
    std::int64_t count =
        expr.kind == Expr::Kind::Call || (expr.op >= Operator::Add && expr.op <= Operator::BitXor);
    if (expr.function == "fma" || expr.function == "fmaf")
        count = 2;
    for (const Expr& operand : expr.operands)
        count += operationsIn(operand);
    return count;
}

Work accessWork(const Nest& nest, const std::vector<Access>& accesses)
{
    Work work;
    for (const Access& access : accesses) {
        if (nest.arrays[access.reference->array].space != Space::Register) {
            ++work.accesses;
            work.isExact = work.isExact && !access.isConditional();
        }
    }
    return work;
}

/// Whether each comparison that involves the loop comes out the same throughout the ranges.
bool isDecided(const Expr& condition, LoopId loop, std::span<const Range> ranges)
{
    if (condition.op == Operator::Not || condition.op >= Operator::And)
        return std::ranges::all_of(condition.operands,
                                   [&](const Expr& part) { return isDecided(part, loop, ranges); });
    const Index difference = condition.operands.empty()
                                 ? condition.index
                                 : condition.operands[0].index - condition.operands[1].index;
    const Range range = rangeOf(difference, ranges);
    return range.low > 0 || range.high < 0 || !simplified(difference, ranges).uses(loop);
}

} // namespace

void Work::add(const Work& other, std::int64_t times)
{
    statements = saturatedSum(statements, saturatedProduct(other.statements, times));
    accesses = saturatedSum(accesses, saturatedProduct(other.accesses, times));
    operations = saturatedSum(operations, saturatedProduct(other.operations, times));
    isExact = isExact && other.isExact;
    isKnown = isKnown && other.isKnown;
}

Work countWork(const Nest& nest)
{
    std::vector<std::int64_t> variables(nest.loopCount);
    Work work = WorkCounter(nest).of(nest.body, variables);
    // Sampling may pass over a jump that only a few iterations reach.
    work.isKnown = work.isKnown && (work.isExact || !hasJumps(nest.body));
    return work;
}

WorkCounter::WorkCounter(const Nest& nest) : m_nest(nest), m_shapes(nest.loopCount)
{
    forEach<Statement>(nest.body, [&](const Statement& statement) {
        Work work = accessWork(nest, accessesOf(statement));
        if (statement.role == Statement::Role::Compute) {
            work.statements = 1;
            work.operations = operationsIn(statement.value) + (statement.op != Operator::None);
        }
        m_statementWork[&statement] = work;
    });
    std::vector<const Loop*> outer;
    findShapes(nest.body, outer);
    chooseSampling(nest);
}

void WorkCounter::findShapes(const Block& block, std::vector<const Loop*>& outer)
{
    for (const Node& node : block) {
        if (const auto* branch = node.as<If>()) {
            for (const Loop* around : outer)
                if (isAffine(branch->condition) && usesVariable(branch->condition, around->id))
                    m_shapes[around->id].conditions.push_back(&branch->condition);
            findShapes(branch->then, outer);
            findShapes(branch->otherwise, outer);
        } else if (const auto* loop = node.as<Loop>()) {
            Shape& own = m_shapes[loop->id];
            own.outer = outer;
            for (const Loop* around : outer)
                m_shapes[around->id].inner.push_back(loop);
            outer.push_back(loop);
            findShapes(loop->body, outer);
            outer.pop_back();

            std::vector<Index> forms{loop->upper - loop->lower};
            if (!own.forms.empty() || !own.conditions.empty())
                forms.push_back(loop->lower);
            for (const Loop* around : outer)
                for (const Index& form : forms)
                    if (form.uses(around->id))
                        m_shapes[around->id].forms.push_back(form);
        }
    }
}

void WorkCounter::chooseSampling(const Nest& nest)
{
    // A loop that differs only near its ends is uniform over its middle half. The others must be
    // counted iteration by iteration, and their trip counts multiply.
    const std::vector<Range> ranges = loopRanges(nest);
    std::vector<std::int64_t> middles;
    middles.reserve(ranges.size());
    for (const Range& range : ranges)
        middles.push_back(range.low + range.size() / 2);
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        const Range range = ranges[loop.id];
        Shape& shape = m_shapes[loop.id];
        int piecesLeft = kMostEdgePieces;
        const auto hasShortEdges = [&](const auto& self, Range values) -> bool {
            if (values.size() <= std::abs(loop.step) || isUniform(loop, middles, values))
                return --piecesLeft > 0;
            const std::int64_t half = values.low + values.size() / 2;
            return self(self, {values.low, half - 1}) && self(self, {half, values.high});
        };
        shape.isTriangular =
            !isUniform(loop, middles, {range.low + range.size() / 4, middles[loop.id]}) ||
            !hasShortEdges(hasShortEdges, range);

        double counts = 1;
        int depth = 0;
        std::vector<const Loop*> chain = shape.outer;
        chain.push_back(&loop);
        for (const Loop* link : chain) {
            if (m_shapes[link->id].isTriangular) {
                counts *= static_cast<double>(mostTrips(*link, ranges));
                ++depth;
            }
        }
        if (counts > kMostCounts)
            m_mostSamples = std::min<std::int64_t>(
                m_mostSamples, std::llround(std::pow(kMostCounts, 1.0 / depth)));
    });
}

bool WorkCounter::isUniform(const Loop& loop, const std::vector<std::int64_t>& variables,
                            Range values) const
{
    const Shape& shape = m_shapes[loop.id];
    if (shape.forms.empty() && shape.conditions.empty())
        return true;
    std::vector<Range> ranges(variables.size());
    for (const Loop* around : shape.outer)
        ranges[around->id] = {variables[around->id], variables[around->id]};
    ranges[loop.id] = values;
    for (const Loop* inside : shape.inner)
        ranges[inside->id] = {rangeOf(inside->lower, ranges).low,
                              rangeOf(inside->upper, ranges).high - 1};
    const auto varies = [&](const Index& form) { return simplified(form, ranges).uses(loop.id); };
    const auto holds = [&](const Expr* condition) {
        return isDecided(*condition, loop.id, ranges);
    };
    return std::ranges::none_of(shape.forms, varies) &&
           std::ranges::all_of(shape.conditions, holds);
}

Work WorkCounter::of(const Block& block, std::vector<std::int64_t>& variables) const
{
    Work work;
    for (const Node& node : block)
        work.add(of(node, variables));
    return work;
}

Work WorkCounter::of(const Node& node, std::vector<std::int64_t>& variables) const
{
    Work work;
    if (const auto* statement = node.as<Statement>())
        return m_statementWork.at(statement);
    if (const auto* jump = node.as<Jump>()) {
        work.isExact = work.isKnown = jump->skipsNothing;
    } else if (const auto* loop = node.as<Loop>(); loop && loop->form == Loop::Form::Open) {
        variables[loop->id] = 0;
        work = of(loop->body, variables);
        work.isExact = work.isKnown = false;
    } else if (loop) {
        forEachStretch(*loop, variables, [&](std::int64_t, std::int64_t count, const Work& each) {
            work.add(each, count);
            return true;
        });
    } else if (const auto* branch = node.as<If>()) {
        if (isAffine(branch->condition)) {
            const bool isTaken = evaluateAffine(branch->condition, variables) != 0;
            return of(isTaken ? branch->then : branch->otherwise, variables);
        }
        work = accessWork(m_nest, accessesOf(branch->condition));
        work.add(of(branch->then, variables));
        work.add(of(branch->otherwise, variables));
        work.isExact = false;
    }
    return work;
}

void WorkCounter::forEachStretch(const Loop& loop, std::vector<std::int64_t>& variables,
                                 const Visit& visit) const
{
    const std::int64_t trips = loop.tripCount(variables);
    if (trips == 0)
        return;
    const std::int64_t grain = m_shapes[loop.id].isTriangular ? ceilDiv(trips, m_mostSamples) : 1;
    visitStretches(loop, variables, {0, trips - 1}, grain, visit);
}

bool WorkCounter::visitStretches(const Loop& loop, std::vector<std::int64_t>& variables,
                                 Range iterations, std::int64_t grain, const Visit& visit) const
{
    const std::int64_t start =
        loop.step > 0 ? loop.lower.evaluate(variables) : loop.upper.evaluate(variables) - 1;
    const auto valueAt = [&](std::int64_t iteration) { return start + iteration * loop.step; };
    const auto visitAsOne = [&](std::int64_t first, std::int64_t count, bool isExact) {
        variables[loop.id] = valueAt(first + count / 2);
        Work each = of(loop.body, variables);
        each.isExact = each.isExact && (isExact || count == 1);
        return visit(first, count, each);
    };
    const auto isUniformOver = [&](std::int64_t first, std::int64_t last) {
        const std::int64_t a = valueAt(first);
        const std::int64_t b = valueAt(last);
        return first == last || isUniform(loop, variables, {std::min(a, b), std::max(a, b)});
    };

    const auto [low, high] = iterations;
    if (m_shapes[loop.id].isTriangular) {
        for (std::int64_t first = low; first <= high; first += grain)
            if (!visitAsOne(first, std::min(grain, high - first + 1), false))
                return false;
        return true;
    }
    if (isUniformOver(low, high))
        return visitAsOne(low, iterations.size(), true);
    if (isUniformOver(low, high - 1)) // the common case: only the last tile is short
        return visitAsOne(low, iterations.size() - 1, true) && visitAsOne(high, 1, true);
    const std::int64_t middle = low + (high - low) / 2;
    return visitStretches(loop, variables, {low, middle}, grain, visit) &&
           visitStretches(loop, variables, {middle + 1, high}, grain, visit);
}

} // namespace tilescope::inline analysis

#include "core/ir/walk.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline ir {
namespace {

void collectStatements(const Block& block, std::vector<const Loop*>& loops,
                       std::vector<PlacedStatement>& found)
{
    for (const Node& node : block) {
        if (const auto* statement = node.as<Statement>()) {
            found.push_back({statement, loops});
        } else if (const auto* loop = node.as<Loop>()) {
            loops.push_back(loop);
            collectStatements(loop->body, loops, found);
            loops.pop_back();
        } else if (const auto* branch = node.as<If>()) {
            collectStatements(branch->then, loops, found);
            collectStatements(branch->otherwise, loops, found);
        }
    }
}

void collectReads(const Expr& expr, const std::vector<Guard>& conditions,
                  std::vector<Access>& accesses)
{
    const bool skipsOperands =
        expr.kind == Expr::Kind::Select || expr.op == Operator::And || expr.op == Operator::Or;
    for (std::size_t at = 0; at < expr.operands.size(); ++at) {
        std::vector<Guard> inner = conditions;
        if (skipsOperands && at > 0)
            inner.push_back({&expr.operands.front(), at == 1 && expr.op != Operator::Or});
        collectReads(expr.operands[at], inner, accesses);
    }
    if (expr.kind == Expr::Kind::Reference)
        accesses.push_back({&expr, false, conditions});
}

void collectSubscriptReads(const Expr& target, std::vector<Access>& accesses)
{
    for (const Expr& subscript : target.operands)
        collectReads(subscript, {}, accesses);
}

} // namespace

void rewriteIndices(Block& block, const std::function<Index(const Index&)>& rewrite)
{
    forEach<Loop>(block, [&](Loop& loop) {
        loop.lower = rewrite(loop.lower);
        loop.upper = rewrite(loop.upper);
        if (!loop.launch)
            return;
        for (Launch::Argument& argument : loop.launch->arguments)
            if (argument.value.kind == Expr::Kind::Index)
                argument.value.index = rewrite(argument.value.index);
    });
    forEach<Statement>(block, [&](Statement& statement) {
        for (Index& coordinate : statement.origin)
            coordinate = rewrite(coordinate);
    });
    forEachExpr(block, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Index)
            expr.index = rewrite(expr.index);
    });
}

const Loop* findLoop(const Block& block, LoopId id)
{
    const Loop* found = nullptr;
    forEach<Loop>(block, [&](const Loop& loop) {
        if (loop.id == id)
            found = &loop;
    });
    return found;
}

Loop* findLoop(Block& block, LoopId id)
{
    return const_cast<Loop*>(findLoop(std::as_const(block), id));
}

std::vector<PlacedStatement> statementsOf(const Block& block)
{
    std::vector<PlacedStatement> found;
    std::vector<const Loop*> loops;
    collectStatements(block, loops, found);
    return found;
}

bool usesVariable(const Expr& expr, LoopId loop)
{
    bool found = false;
    forEachPart(expr, [&](const Expr& part) { found = found || part.index.uses(loop); });
    return found;
}

std::vector<Access> accessesOf(const Statement& statement)
{
    std::vector<Access> accesses;
    collectSubscriptReads(statement.target, accesses);
    const bool isPrefetch = statement.role == Statement::Role::Prefetch;
    if (isPrefetch || statement.op != Operator::None)
        accesses.push_back({&statement.target});
    if (isPrefetch)
        return accesses;
    collectReads(statement.value, {}, accesses);
    accesses.push_back({&statement.target, true});
    for (const Expr& target : statement.chainedTargets) {
        collectSubscriptReads(target, accesses);
        accesses.push_back({&target, true});
    }
    return accesses;
}

std::vector<Access> accessesOf(const Expr& expr)
{
    std::vector<Access> accesses;
    collectReads(expr, {}, accesses);
    return accesses;
}

bool hasJumps(std::span<const Node> nodes)
{
    bool result = false;
    forEach<Jump>(nodes, [&](const Jump& jump) { result = result || !jump.skipsNothing; });
    forEach<Loop>(nodes,
                  [&](const Loop& loop) { result = result || loop.form == Loop::Form::Open; });
    return result;
}

bool hasLaunch(std::span<const Node> nodes)
{
    bool result = false;
    forEach<Loop>(nodes, [&](const Loop& loop) { result = result || loop.launch; });
    return result;
}

bool isStatic(const Nest& nest)
{
    bool result = !hasJumps(nest.body);
    forEach<If>(nest.body,
                [&](const If& branch) { result = result && isAffine(branch.condition); });
    forEach<Statement>(nest.body, [&](const Statement& statement) {
        result = result && std::ranges::all_of(accessesOf(statement), [&](const Access& access) {
                     return nest.arrays[access.reference->array].space == Space::Register ||
                            (!access.isConditional() && hasAffineSubscripts(*access.reference));
                 });
    });
    return result;
}

bool isBoundToGpu(const Loop& loop)
{
    const std::string& level = loop.binding.level;
    return loop.mode == Loop::Mode::Bound &&
           (level == "block" || level == "warp" || level == "thread");
}

bool isForGpu(const Nest& nest)
{
    bool result = false;
    forEach<Loop>(nest.body, [&](const Loop& loop) { result = result || isBoundToGpu(loop); });
    return result;
}

} // namespace tilescope::inline ir

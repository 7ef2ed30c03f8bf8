#include "core/schedule/tree.h"

#include "core/nest/walk.h"

#include <algorithm>
#include <iterator>

namespace tilescope {
namespace {

bool extendPath(Block& block, LoopId id, std::vector<Place>& path)
{
    for (std::size_t at = 0; at < block.size(); ++at) {
        path.push_back({&block, at});
        if (auto* loop = block[at].as<Loop>()) {
            if (loop->id == id || extendPath(loop->body, id, path))
                return true;
        } else if (auto* branch = block[at].as<If>()) {
            if (extendPath(branch->then, id, path) || extendPath(branch->otherwise, id, path))
                return true;
        }
        path.pop_back();
    }
    return false;
}

} // namespace

void Place::replaceWith(Block nodes) const
{
    const auto gap = block->erase(block->begin() + static_cast<std::ptrdiff_t>(at));
    block->insert(gap, std::make_move_iterator(nodes.begin()),
                  std::make_move_iterator(nodes.end()));
}

std::vector<Place> pathTo(Nest& nest, LoopId loop)
{
    std::vector<Place> path;
    extendPath(nest.body, loop, path);
    return path;
}

std::vector<const Loop*> loopsDownTo(const Nest& nest, LoopId loop)
{
    std::vector<const Loop*> loops;
    for (const Place& place : pathTo(const_cast<Nest&>(nest), loop))
        if (const auto* around = place.node().as<Loop>())
            loops.push_back(around);
    return loops;
}

bool encloses(const Nest& nest, LoopId outer, LoopId inner)
{
    return findLoop(findLoop(nest.body, outer)->body, inner) != nullptr;
}

void substitute(Block& block, LoopId loop, const Index& value)
{
    rewriteIndices(block, [&](const Index& index) { return index.substituted(loop, value); });
}

std::set<ArrayId> arraysUsedBy(const Node& node)
{
    std::set<ArrayId> arrays;
    const std::span alone(&node, 1);
    forEachExpr(alone, [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            arrays.insert(expr.array);
    });
    return arrays;
}

std::set<ArrayId> arraysWrittenBy(const Node& node)
{
    std::set<ArrayId> arrays;
    const std::span alone(&node, 1);
    forEach<Statement>(alone, [&](const Statement& statement) {
        for (const Access& access : accessesOf(statement))
            if (access.isWrite)
                arrays.insert(access.reference->array);
    });
    return arrays;
}

std::string unusedName(const Nest& nest, const std::string& stem)
{
    std::set<std::string> taken;
    for (const Array& array : nest.arrays)
        taken.insert(array.name);
    forEach<Loop>(nest.body, [&](const Loop& loop) { taken.insert(loop.name); });
    std::string name = stem;
    for (int number = 2; taken.contains(name); ++number)
        name = stem + std::to_string(number);
    return name;
}

} // namespace tilescope

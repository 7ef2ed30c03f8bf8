#include "core/schedule/tree.h"

#include "core/ir/free_name.h"
#include "core/ir/printer.h"

#include <iterator>

namespace tilescope::inline schedule {
namespace {

bool extendPath(Block& block, LoopId id, std::vector<Place>& path)
{
    for (std::size_t at = 0; at < block.size(); ++at) {
        path.push_back({&block, at});
        if (const auto* loop = block[at].as<Loop>(); loop && loop->id == id)
            return true;
        for (Block* inner : blocksIn(block[at]))
            if (extendPath(*inner, id, path))
                return true;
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

bool isBlockLoop(const Loop& loop)
{
    return isBoundToGpu(loop) && loop.binding.level == "block";
}

bool isThreadLoop(const Loop& loop)
{
    return isBoundToGpu(loop) && loop.binding.level != "block";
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
    return arraysWrittenIn({&node, 1});
}

std::int64_t rankOf(const Array& array)
{
    return std::ssize(array.extents) - (array.fields.empty() ? 0 : 1);
}

void addSlowestDimension(Array& array, std::int64_t extent, int after)
{
    array.extents.insert(array.extents.begin() + after, extent);
    for (int& stored : array.storedOrder)
        ++stored;
    if (!array.storedOrder.empty())
        array.storedOrder.insert(array.storedOrder.begin(), 0);
}

std::string unusedName(const Nest& nest, const std::string& stem)
{
    std::set<std::string> taken;
    for (const Array& array : nest.arrays)
        taken.insert(array.name);
    forEach<Loop>(nest.body, [&](const Loop& loop) { taken.insert(loop.name); });
    return firstFree(identifierFor(stem), taken);
}

std::string unusedLabel(const Nest& nest, const std::string& stem)
{
    std::set<std::string> taken;
    forEach<Statement>(nest.body, [&](const Statement& each) { taken.insert(each.name); });
    return firstFree(stem, taken);
}

} // namespace tilescope::inline schedule

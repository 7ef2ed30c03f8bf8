#include "core/model/code_position.h"

#include <algorithm>

namespace tilescope::inline model {
namespace {

void addNodesInOrder(const Block& block, std::vector<const Node*>& nodes)
{
    for (const Node& node : block) {
        nodes.push_back(&node);
        if (const auto* loop = node.as<Loop>()) {
            addNodesInOrder(loop->body, nodes);
        } else if (const auto* branch = node.as<If>()) {
            addNodesInOrder(branch->then, nodes);
            addNodesInOrder(branch->otherwise, nodes);
        }
    }
}

} // namespace

std::vector<const Node*> nodesInOrder(const Block& block)
{
    std::vector<const Node*> nodes;
    addNodesInOrder(block, nodes);
    return nodes;
}

int nodeNumberOf(const Nest& nest, const void* content)
{
    const std::vector<const Node*> nodes = nodesInOrder(nest.body);
    const auto found = std::ranges::find_if(nodes, [&](const Node* node) {
        return std::visit([&](const auto& own) { return &own == content; }, node->content);
    });
    return found == nodes.end() ? -1 : static_cast<int>(found - nodes.begin());
}

CodePosition codePositionOf(const Nest& nest, const Site& site,
                            std::span<const std::int64_t> variables)
{
    CodePosition position;
    position.node =
        site.statement ? nodeNumberOf(nest, site.statement) : nodeNumberOf(nest, site.branch);
    includeIteration(position, site.loops, variables);
    return position;
}

void includeIteration(CodePosition& position, std::span<const Loop* const> loops,
                      std::span<const std::int64_t> variables)
{
    for (const Loop* loop : loops) {
        if (loop->form == Loop::Form::Once)
            continue;
        const std::int64_t value = variables[loop->id];
        const auto known = std::ranges::find(position.loops, loop->id, &RunningLoop::loop);
        if (known == position.loops.end())
            position.loops.push_back({loop->id, value, value});
        else
            *known = {loop->id, std::min(known->low, value), std::max(known->high, value)};
    }
}

void includePosition(CodePosition& position, const CodePosition& other)
{
    for (RunningLoop& own : position.loops) {
        const auto same = std::ranges::find(other.loops, own.loop, &RunningLoop::loop);
        if (same != other.loops.end())
            own = {own.loop, std::min(own.low, same->low), std::max(own.high, same->high)};
    }
}

} // namespace tilescope::inline model

#include "core/schedule/dependence/uses.h"

#include "core/schedule/tree.h"

#include <algorithm>
#include <map>

namespace tilescope::inline schedule::inline dependence {
namespace {

using Paths = std::map<const Expr*, std::vector<Position>>;

void collectPaths(const Block& block, std::vector<Position>& path, Paths& paths)
{
    for (std::size_t at = 0; at < block.size(); ++at) {
        path.push_back({&block, at});
        std::vector<Access> accesses;
        if (const auto* statement = block[at].as<Statement>()) {
            accesses = accessesOf(*statement);
        } else if (const auto* loop = block[at].as<Loop>()) {
            collectPaths(loop->body, path, paths);
        } else if (const auto* branch = block[at].as<If>()) {
            accesses = accessesOf(branch->condition);
            collectPaths(branch->then, path, paths);
            collectPaths(branch->otherwise, path, paths);
        }
        for (const Access& access : accesses)
            paths[access.reference] = path;
        path.pop_back();
    }
}

} // namespace

bool Use::isInCondition() const
{
    return (*path.back().block)[path.back().at].as<If>() != nullptr;
}

bool Region::holds(const Use& use) const
{
    return std::ranges::any_of(use.path, [this](const Position& position) {
        return position.block == block && position.at >= begin && position.at < end;
    });
}

bool Region::declares(ArrayId array) const
{
    bool found = false;
    const std::span<const Node> inside = nodes();
    forEach<Declare>(inside, [&](const Declare& each) { found = found || each.array == array; });
    return found;
}

void Region::surround(Block before, Block after)
{
    const auto insert = [this](std::size_t at, Block& added) {
        block->insert(block->begin() + static_cast<std::ptrdiff_t>(at),
                      std::make_move_iterator(added.begin()), std::make_move_iterator(added.end()));
    };
    insert(end, after);
    insert(begin, before);
    begin += before.size();
    end += before.size();
}

Region bodyOf(Nest& nest, std::optional<LoopId> loop)
{
    if (!loop)
        return {&nest.body, 0, nest.body.size(), {}};
    Block& body = findLoop(nest.body, *loop)->body;
    return {&body, 0, body.size(), loopsDownTo(nest, *loop)};
}

Region regionOf(Nest& nest, LoopId loop)
{
    const Place place = pathTo(nest, loop).back();
    Region region{place.block, place.at, place.at + 1, loopsDownTo(nest, loop)};
    region.outer.pop_back();
    return region;
}

UseTable::UseTable(const Nest& nest) : m_sites(sitesOf(nest))
{
    Paths paths;
    std::vector<Position> path;
    collectPaths(nest.body, path, paths);
    for (const Site& site : m_sites) {
        int order = 0;
        for (const SiteAccess& access : site.accesses)
            m_uses.push_back({&site, access, paths.at(access.reference), order++});
    }
}

std::vector<Use> UseTable::of(ArrayId array) const
{
    std::vector<Use> uses;
    std::ranges::copy_if(m_uses, std::back_inserter(uses),
                         [array](const Use& use) { return use.array() == array; });
    return uses;
}

std::vector<Use> UseTable::of(ArrayId array, const Region& region) const
{
    std::vector<Use> uses = of(array);
    std::erase_if(uses, [&](const Use& use) { return !region.holds(use); });
    return uses;
}

int commonDepth(const Use& a, const Use& b)
{
    const auto loops = a.loops();
    return static_cast<int>(std::ranges::mismatch(loops, b.loops()).in1 - loops.begin());
}

bool standsBefore(const Use& a, const Use& b)
{
    const auto [first, second] = std::ranges::mismatch(a.path, b.path);
    if (second == b.path.end())
        return first == a.path.end() && a.order < b.order;
    // A condition comes before its branches, and the two branches exclude each other.
    return first == a.path.end() || (first->block == second->block && first->at < second->at);
}

} // namespace tilescope::inline schedule::inline dependence

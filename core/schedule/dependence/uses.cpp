#include "core/schedule/dependence/uses.h"

#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule::inline dependence {

bool Use::isInCondition() const
{
    return path.back().node().as<If>() != nullptr;
}

bool Region::holds(const Use& use) const
{
    return std::ranges::any_of(use.path, [this](const Position& position) {
        return position.block == block && position.at >= begin && position.at < end;
    });
}

bool Region::declares(ArrayId array) const
{
    return anyNode<Declare>(nodes(), [array](const Declare& each) { return each.array == array; });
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

UseTable::UseTable(const Nest& nest)
{
    const SiteTable table(nest);
    m_sites = sitesOf(table);
    for (const Site& site : m_sites) {
        int order = 0;
        for (const SiteAccess& access : site.accesses)
            m_uses.push_back({&site, access, table.all()[access.site].path, order++});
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

bool precedesInText(const Use& a, const Use& b)
{
    const auto [first, second] = std::ranges::mismatch(a.path, b.path);
    if (second == b.path.end())
        return first == a.path.end() && a.order < b.order;
    // A condition comes before its branches, and the two branches exclude each other.
    return first == a.path.end() || (first->block == second->block && first->at < second->at);
}

} // namespace tilescope::inline schedule::inline dependence

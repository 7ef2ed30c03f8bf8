#include "core/schedule/space/dependences.h"

#include <algorithm>
#include <map>
#include <set>

namespace tilescope::inline schedule::inline space {
namespace {

using Cell = std::vector<std::int64_t>;
using Dimensions = std::set<std::pair<ArrayId, std::size_t>>;

void addOpenDimensions(const SiteAccess& access, Dimensions& open)
{
    const Expr& reference = *access.reference;
    for (std::size_t at = 0; at < reference.operands.size(); ++at)
        if (reference.operands[at].kind != Expr::Kind::Index)
            open.emplace(reference.array, at);
}

/// Identifies a memory location: the array, the iteration that owns it if it is local, and the
/// subscripts of the dimensions that are not `open` (data-dependent).
Cell cellOf(const LocatedInstance& instance, const SiteAccess& access, const Dimensions& open)
{
    const Expr& reference = *access.reference;
    Cell cell{reference.array};
    for (const Loop* owner : std::span(instance.site->loops).first(access.scopeDepth))
        cell.push_back(instance.variables[owner->id]);
    for (std::size_t at = 0; at < reference.operands.size(); ++at)
        if (!open.contains({reference.array, at}))
            cell.push_back(reference.operands[at].index.evaluate(instance.variables));
    return cell;
}

bool happens(const LocatedInstance& instance, const SiteAccess& access)
{
    // The test of an `if` further out does not happen at this instance's time.
    return access.depth == std::ssize(instance.site->loops) &&
           passes(access.guards, instance.variables);
}

/// The last write of a cell, and the reads since, as the source halves of links.
struct CellHistory {
    std::vector<Link> write;
    std::vector<Link> reads;
};

const SiteAccess* accessLike(const SiteAccess& written, const Site& site)
{
    const auto found = std::ranges::find_if(site.accesses, [&](const SiteAccess& access) {
        return access.reference->reference == written.reference->reference;
    });
    return found == site.accesses.end() ? nullptr : &*found;
}

} // namespace

std::vector<Link> linksAmong(const std::vector<LocatedInstance>& instances)
{
    Dimensions open;
    for (const LocatedInstance& instance : instances)
        for (const SiteAccess& access : instance.site->accesses)
            addOpenDimensions(access, open);

    std::vector<Link> links;
    std::map<Cell, CellHistory> histories;
    for (int now = 0; now < std::ssize(instances); ++now) {
        for (const SiteAccess& access : instances[now].site->accesses) {
            if (!happens(instances[now], access))
                continue;
            CellHistory& history = histories[cellOf(instances[now], access, open)];
            // A write that follows reads already depends, through them, on the previous write.
            const bool followsReads = access.isWrite && !history.reads.empty();
            for (const Link& earlier : followsReads ? history.reads : history.write)
                if (earlier.source != now)
                    links.push_back({earlier.source, now, earlier.sourceAccess, &access});
            const Link half{.source = now, .sourceAccess = &access};
            if (access.isWrite)
                history = {.write = {half}};
            else
                history.reads.push_back(half);
        }
    }
    return links;
}

bool isStillDependent(const Link& link, const Nest& nest, const LocatedInstance& source,
                      const LocatedInstance& sink)
{
    if (!link.sourceAccess->reference->operands.empty())
        return true;
    const SiteAccess* a = accessLike(*link.sourceAccess, *source.site);
    const SiteAccess* b = accessLike(*link.sinkAccess, *sink.site);
    if (!a || !b || nest.arrays[a->reference->array].copyOf ||
        nest.arrays[b->reference->array].copyOf)
        return true;
    return cellOf(source, *a, {}) == cellOf(sink, *b, {});
}

} // namespace tilescope::inline schedule::inline space

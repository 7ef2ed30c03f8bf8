#include "core/model/locality/working_set.h"

#include "core/analysis/footprint.h"

namespace tilescope::inline model::inline locality {
namespace {

constexpr std::int64_t kMostStepsPerReference = 300'000;

WorkingSet workingSetOf(const SiteTable& sites, const Loop* loop, WhichIteration which,
                        std::int64_t lineBytes)
{
    WorkingSet set{loop};
    std::map<ArrayId, std::vector<Range>> touched;
    for (const LineFootprint& footprint : LineFootprint::allIn(sites, loop, which, lineBytes)) {
        const SiteAccess& access = footprint.access();
        std::vector<Range>& ranges = touched[access.reference->array];
        const bool isListed = footprint.list(kMostStepsPerReference, [&](Range lines) {
            ranges.push_back(lines);
            return true;
        });
        if (!isListed)
            ranges.push_back(footprint.roughLines());
        set.isExact = set.isExact && isListed && !access.mayBeSkipped && !access.isConditional();
    }
    for (auto& [array, ranges] : touched) {
        std::ranges::sort(ranges, {}, &Range::low);
        set.lines[array] = sizeOfUnion(ranges);
    }
    return set;
}

} // namespace

std::int64_t WorkingSet::totalLines() const
{
    std::int64_t total = 0;
    for (const auto& [array, own] : lines)
        total += own;
    return total;
}

Result<std::vector<WorkingSet>> workingSets(const Nest& nest, std::int64_t lineBytes,
                                            const Progress& progress)
{
    std::vector<const Loop*> loops{nullptr};
    forEach<Loop>(nest.body, [&](const Loop& loop) { loops.push_back(&loop); });
    const SiteTable sites(nest);
    std::vector<WorkingSet> sets;
    for (const Loop* loop : loops) {
        if (!progress.proceed(static_cast<double>(sets.size()) / static_cast<double>(loops.size())))
            return cancelled();
        WorkingSet largest = workingSetOf(sites, loop, WhichIteration::First, lineBytes);
        for (const WhichIteration which : {WhichIteration::Middle, WhichIteration::Last}) {
            if (loop == nullptr)
                break;
            WorkingSet other = workingSetOf(sites, loop, which, lineBytes);
            if (other.totalLines() > largest.totalLines())
                largest = std::move(other);
        }
        if (largest.totalLines() > 0)
            sets.push_back(std::move(largest));
    }
    return sets;
}

} // namespace tilescope::inline model::inline locality

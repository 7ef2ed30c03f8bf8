#include "core/figures/cache_counts.h"

#include <fmt/format.h>

namespace tilescope::inline figures {

Result<CacheCounts> cacheCountsFor(const Nest& nest, const FigureRequest& request, bool needsCauses)
{
    constexpr int kBuckets = 64;
    const Study& study = request.study;
    const Inputs& inputs = study.experiment.inputs;
    CacheOptions options{.inputs = inputs, .buckets = kBuckets};
    if (needsCauses && request.effort == Effort::Exact)
        options.causes = true;

    const std::string key = fmt::format("{} {}", needsCauses, runKey(nest, study));
    const std::string exactKey = "exact counts " + key;
    const bool isExact =
        request.effort == Effort::Exact || request.memo.find<CacheCounts>(exactKey) != nullptr;
    return request.memo.recall<CacheCounts>(isExact ? exactKey : "counts " + key, [&] {
        return (isExact ? countCaches : estimateCaches)(nest, *study.machine.as<Cpu>(), options,
                                                        request.progress);
    });
}

} // namespace tilescope::inline figures

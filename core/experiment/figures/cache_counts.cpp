#include "core/experiment/figures/cache_counts.h"

#include "core/machine/machine_file.h"
#include "core/nest/printer.h"

#include <fmt/format.h>

namespace tilescope {

std::string runKey(const Nest& nest, const Study& study)
{
    // Counts go by the ids of arrays and references, which the printed nest does not show.
    const Inputs& inputs = study.experiment.inputs;
    return fmt::format("{} {} {} {}\n{}{}", nameOf(inputs.kind), inputs.seed, nest.arrays.size(),
                       nest.referenceCount, machineText(study.machine), printNest(nest).text);
}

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

} // namespace tilescope

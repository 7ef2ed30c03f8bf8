#pragma once

#include "core/ir/nest.h"
#include "core/machine/machine.h"
#include "core/model/result_cache.h"

#include <tuple>

namespace tilescope::inline analysis {
class RecordedAccesses;
} // namespace tilescope::inline analysis

namespace tilescope::inline model {

enum class Effort {
    Estimate,  ///< Quick at any size, and the same each time. A short run is counted exactly.
    BestKnown, ///< The exact result if the cache has it, and else an estimate.
    Exact,
};

/// Nests that differ only in where their parts stand in the text then compare equal.
[[nodiscard]] Nest withoutSpans(Nest nest);

/// All that a model's results depend on, and the cache that keeps them.
struct ModelInput {
    std::shared_ptr<const Nest> nest;
    Machine machine;
    Inputs inputs;
    std::shared_ptr<ResultCache> results;
    /// The accesses of an address trace, or null. The nest then only names the trace's regions.
    std::shared_ptr<const RecordedAccesses> trace;

    /// Tells one trace from another, without keeping it in memory. 0 if there is none.
    [[nodiscard]] std::uint64_t traceHash() const;

    /// The key of a result that also depends on `options`.
    template <typename... Options>
    [[nodiscard]] auto key(const Options&... options) const
    {
        return std::tuple(options..., traceHash(), inputs, machine.hardware, withoutSpans(*nest));
    }

    /// What `compute(progress)` gives, from the cache if it is there. The type of the value says
    /// what is asked for, so each type has one `compute`.
    template <typename Value, typename Compute>
    [[nodiscard]] Result<Value> cached(Effort effort, const Progress& progress,
                                       const Compute& compute) const
    {
        if (effort == Effort::BestKnown) {
            if (std::optional<Value> exact = results->find<Value>(key(true)))
                return std::move(*exact);
        }
        return results->get<Value>(key(effort == Effort::Exact), progress, compute);
    }
};

} // namespace tilescope::inline model

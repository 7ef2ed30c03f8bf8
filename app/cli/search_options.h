#pragma once

#include "app/cli/command.h"
#include "core/search/plans/plans.h"

// What `tune` and `map` share.

namespace tilescope::inline cli {

/// The arguments that say what the mapper searches for.
class SearchOptions {
public:
    [[nodiscard]] Options options();
    [[nodiscard]] Result<MapperOptions> read() const;
    [[nodiscard]] bool namesDataflow() const { return !m_dataflow.empty(); }

private:
    std::string m_objective{keyOf(Objective::Product)};
    std::string m_dataflow;
};

[[nodiscard]] Json planJson(const MapperPlan& plan);

/// A failure that says `what`, with a hint on how to choose an accelerator.
[[nodiscard]] Failure needsAccelerator(const Message& what);

} // namespace tilescope::inline cli

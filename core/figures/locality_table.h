#pragma once

#include "core/figures/locality.h"

namespace tilescope::inline figures {

enum class LocalityTopic { Temporal, Spatial, Equidistant, Branch, WorkingSets };

inline constexpr std::array kLocalityTopics{LocalityTopic::Temporal, LocalityTopic::Spatial,
                                            LocalityTopic::Equidistant, LocalityTopic::Branch,
                                            LocalityTopic::WorkingSets};

[[nodiscard]] Message labelOf(LocalityTopic topic);

/// One array reference, branch or loop, with its figure and what that was made from.
struct LocalityRow {
    struct Reuse {
        Reuses::Histogram histogram;
        std::vector<double> levelShares; ///< The share of its accesses that each level would hit.
    };

    Message label;
    std::string array; ///< The array whose colour it takes.
    ChosenReference reference;
    Message figure; ///< "25% used".
    Message remark; ///< "of 4,096 lines".
    /// A `ReferenceProfile` for spatial and equidistant locality.
    std::variant<Reuse, ReferenceProfile, BranchProfile, LoopFootprint> facts;
};

/// What the Locality page draws and `tilescope locality` prints, for one topic.
struct LocalityTable {
    LocalityTopic topic = LocalityTopic::Temporal;
    Figure heading; ///< Only its title, source and subtitle.
    std::vector<LocalityRow> rows;
    std::vector<CacheLevel> levels;
    Reuses reuses; ///< Of temporal locality.
};

/// The study's machine is a CPU.
[[nodiscard]] Result<LocalityTable> localityTable(LocalityTopic topic,
                                                  const FigureRequest& request);

/// The charts that go with a topic.
[[nodiscard]] Result<std::vector<Figure>>
localityCharts(LocalityTopic topic, const FigureRequest& request, ChosenReference only);

} // namespace tilescope::inline figures

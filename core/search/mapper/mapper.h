#pragma once

#include "core/base/progress.h"
#include "core/model/accelerator/counts.h"
#include "core/model/accelerator/dataflow.h"

namespace tilescope::inline search::inline mapper {

enum class Objective { Energy, Cycles, Product };

inline constexpr std::array kObjectives{Objective::Energy, Objective::Cycles, Objective::Product};

/// As the command line spells it: "energy", "cycles" or "product".
[[nodiscard]] std::string_view keyOf(Objective objective);
/// For sentences: "energy × cycles".
[[nodiscard]] Message titleOf(Objective objective);

struct MappingCost {
    double energyPj = 0;
    std::int64_t cycles = 0;

    [[nodiscard]] double valueFor(Objective objective) const;
    /// Ties are broken by cycles, and then by energy.
    [[nodiscard]] bool beats(const MappingCost& other, Objective objective) const;
    bool operator==(const MappingCost&) const = default;
};

struct CostedMapping {
    Mapping mapping;
    MappingCost cost;
};

/// What a search has found so far.
struct MapperResult {
    CostedMapping best;
    /// The Pareto front, by rising cycles: nothing seen beats these in both cycles and energy.
    std::vector<CostedMapping> front;
    std::vector<MappingCost> samples; ///< A few hundred other costs, to draw behind the front.
    std::int64_t evaluated = 0;       ///< How many valid mappings were evaluated.
    bool isExhaustive = false;        ///< The whole space was searched, so `best` is optimal.
    bool wasStopped = false;
};

struct MapperOptions {
    Objective objective = Objective::Product;
    std::optional<Dataflow> dataflow;
    /// How many valid mappings to evaluate. A space no larger than this is searched exhaustively.
    std::int64_t budget = 40'000;
    /// Called as the search goes on, on its thread.
    std::function<void(const MapperResult&)> onProgress;
};

/// Searches the `MappingSpace` of an unscheduled nest. The same arguments always give the same
/// answer, unless `progress` stops it; then it returns the best so far. Refuses if no mapping fits
/// the machine.
[[nodiscard]] Result<MapperResult> searchMappings(const Nest& nest, const Accelerator& machine,
                                                  const MapperOptions& options = {},
                                                  const Progress& progress = {});

} // namespace tilescope::inline search::inline mapper

#pragma once

#include "core/model/accelerator/traffic.h"

namespace tilescope::inline model::inline accelerator {

/// One array in one level. Counts are words, summed over the level's copies (docs/accelerator.md).
struct OperandCounts {
    bool isKept = false;   ///< Else it bypasses the level, and the rest is 0.
    std::int64_t tile = 0; ///< The largest tile of one copy.
    std::int64_t reads = 0;
    std::int64_t fills = 0;
    std::int64_t updates = 0;
    double energyPj = 0;
    /// How often the level serves a word for each time that it takes one in.
    double temporalReuse = 0;
    /// How many copies inside it share one read or one update.
    double spatialReuse = 0;
    /// The multiply-adds that a word takes part in for each time that the level takes it in.
    double usesPerWord = 0;

    [[nodiscard]] std::int64_t accesses() const { return reads + fills + updates; }
};

struct BufferCounts {
    std::vector<OperandCounts> arrays; ///< By operand.
    double energyPj = 0;

    [[nodiscard]] std::int64_t accesses() const;
};

struct AcceleratorCounts {
    std::vector<BufferCounts> levels; ///< From the arithmetic outwards.
    std::int64_t macs = 0;
    std::int64_t steps = 0; ///< Cycles in which a multiplier works.
    std::int64_t fillAndDrainCycles = 0;
    std::int64_t stallCycles = 0;
    std::int64_t cycles = 0; ///< The sum of those three.
    double utilization = 0;
    double macEnergyPj = 0;
    double energyPj = 0;
};

/// How a systolic level's run falls into folds: stays of the tile that its cells hold longest.
struct Folding {
    std::optional<int> stationary; ///< The operand, if the cells keep any.
    LoopSet loops = 0;             ///< A fold is one point of these.
    std::int64_t preloadCycles = 0;
    std::int64_t skewCycles = 0; ///< From the first cell's start to the last one's.
};

[[nodiscard]] Folding foldingOf(const Tiling& tiling, int level);

/// The level's words that one element of the operand takes.
[[nodiscard]] double wordsPerElement(const BufferLevel& level, const Operand& operand);

/// Counts mappings, one after another, without allocating.
class AcceleratorCounter {
public:
    /// The answer lasts until the next call.
    [[nodiscard]] const AcceleratorCounts& count(const Tiling& tiling);

private:
    void countOperand(const Tiling& tiling, int operand);
    void countCycles(const Tiling& tiling);

    TrafficCounter m_traffic;
    AcceleratorCounts m_counts;
};

[[nodiscard]] AcceleratorCounts countAccelerator(const Mapping& mapping,
                                                 const Accelerator& machine);

struct EnergyUnit {
    std::string_view name = "pJ";
    double picojoules = 1;
};

/// The unit in which this much has at most three digits before the point.
[[nodiscard]] EnergyUnit energyUnitFor(double picojoules);

/// "125.8 nJ"
[[nodiscard]] std::string energyText(double picojoules);

} // namespace tilescope::inline model::inline accelerator

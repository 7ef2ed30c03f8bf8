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
    /// How many times the level serves a word, for each time that it loads one.
    double temporalReuse = 0;
    /// How many copies of the inner level share one read or one update.
    double spatialReuse = 0;
    /// The multiply-adds that use a word, for each time that the level loads it.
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

/// How a systolic array's run divides into folds. A fold lasts as long as the PEs hold one tile of
/// the stationary operand, which is the operand that they hold longest.
struct Folding {
    std::optional<int> stationary; ///< The stationary operand, if the PEs keep any.
    LoopSet loops = 0;             ///< A fold is one iteration of these loops.
    std::int64_t preloadCycles = 0;
    std::int64_t skewCycles = 0; ///< From the first PE's start to the last PE's.
};

[[nodiscard]] Folding foldingOf(const Tiling& tiling, int level);

/// How many of the level's words one element of the operand occupies.
[[nodiscard]] double wordsPerElement(const BufferLevel& level, const Operand& operand);

/// Counts one mapping after another, reusing its memory.
class AcceleratorCounter {
public:
    /// The result is valid until the next call.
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

/// The unit in which this energy has at most three digits before the point.
[[nodiscard]] EnergyUnit energyUnitFor(double picojoules);

/// "125.8 nJ"
[[nodiscard]] std::string energyText(double picojoules);

} // namespace tilescope::inline model::inline accelerator

#pragma once

#include "core/base/inputs.h"
#include "core/ir/interpreter.h"
#include "core/model/accelerator/counts.h"
#include "core/model/accelerator/dataflow.h"
#include "core/model/accelerator/playback/bands.h"

#include <unordered_map>

namespace tilescope::inline model::inline accelerator {

/// The operand values of each multiply-add of a small run, from the interpreter. A sum starts from
/// zero, as in the hardware.
class RunValues {
public:
    static constexpr std::int64_t kMostMacs = 1 << 16;

    struct Instance {
        std::vector<double> operands; ///< What it reads of each input.
        double result = 0;            ///< What it adds to the output, or assigns.
    };

    /// Empty if the run is too long or fails, if an `if` on data may skip the statement, or if
    /// several PEs share a reduction other than a sum.
    [[nodiscard]] static std::optional<RunValues> of(const Nest& nest, const Tiling& tiling,
                                                     const Inputs& inputs);

    /// Whether the statement adds to its output, and whether what it adds is a product.
    [[nodiscard]] bool isSum() const { return m_isSum; }
    [[nodiscard]] bool isProduct() const { return m_isProduct; }

    /// The multiply-add whose point has this rank among all loops.
    [[nodiscard]] const Instance& instance(std::int64_t rank) const { return m_instances[rank]; }
    /// The value of an element (row-major) after the steps up to `step`, if the run accesses it.
    [[nodiscard]] std::optional<double> valueAfter(int operand, std::int64_t element,
                                                   std::int64_t step) const;
    /// Whether no step after `step` changes the element.
    [[nodiscard]] bool isFinal(int operand, std::int64_t element, std::int64_t step) const;

private:
    struct History {
        double first = 0;
        std::vector<std::pair<std::int64_t, double>> changes; ///< Step and `Instance::result`.
    };

    void record(const Executed& executed, const std::vector<Operand>& operands, std::int64_t step);

    bool m_isSum = false;
    bool m_isProduct = false;
    std::vector<Instance> m_instances;
    std::vector<std::unordered_map<std::int64_t, History>> m_histories; ///< By operand.
};

/// How an operand's words travel across the PE array.
enum class Route {
    Rows,    ///< All PEs of a row share a word, or a sum.
    Columns, ///< Likewise those of a column.
    Direct,  ///< Each PE has its own, or shares it in another pattern.
};

/// A scheduled nest on an accelerator, with everything that is constant during the run.
struct AcceleratorRun {
    std::shared_ptr<const Nest> nest;
    Accelerator machine;
    Mapping mapping;
    Tiling tiling;
    AcceleratorCounts counts;
    std::vector<NestBand> bands;
    std::optional<RunValues> values;

    /// The level whose fan-out is the PE array. Those inside it are part of a PE.
    [[nodiscard]] int arrayLevel() const { return levelsInPe(machine); }
    [[nodiscard]] const BufferLevel& array() const { return machine.levels[arrayLevel()]; }
    [[nodiscard]] const Array& arrayOf(int operand) const
    {
        return nest->arrays[tiling.operand(operand).array];
    }
    [[nodiscard]] bool isKeptInPe(int operand) const
    {
        return mapping.innerLevelKeeping(arrayLevel(), operand) != kMultipliers;
    }
    /// The link on which an operand crosses the array's network.
    [[nodiscard]] LevelLink linkIntoArray(int operand) const;
    [[nodiscard]] Route routeOf(int operand) const;
    /// The row-major number of a box's first element.
    [[nodiscard]] std::int64_t elementAt(int operand, const Box& box) const;
};

/// With `inputs`, a small run gets its `values` too. No hardware constraint is checked.
[[nodiscard]] Result<std::shared_ptr<const AcceleratorRun>>
prepareAcceleratorRun(std::shared_ptr<const Nest> nest, const Accelerator& machine,
                      const std::optional<Inputs>& inputs = std::nullopt);

} // namespace tilescope::inline model::inline accelerator

#pragma once

#include "core/model/accelerator/dataflow.h"

#include <random>

namespace tilescope::inline search::inline mapper {

/// One point of a `MappingSpace`. Its loops stand in slots, listed from the arithmetic outwards:
/// for each level, the axes of its fan-out and then its temporal loops.
struct Choice {
    /// By slot and dimension: the loop's trips. The last slot's cover what is left.
    std::vector<std::vector<std::int64_t>> trips;
    std::vector<std::vector<int>> orders; ///< By slot: the dimensions, outermost first.
    std::vector<std::vector<char>> keeps; ///< By level and operand.

    bool operator==(const Choice&) const = default;
};

/// The mappings that the mapper tries: any tile sizes, any order of each level's loops, any binding
/// and any bypass. A tile may leave a short last one, but is as small as its number of trips
/// allows. A dataflow narrows the space by fixing what the PEs keep, and which loops lie across
/// them. The machine must outlive it.
class MappingSpace {
public:
    MappingSpace(std::shared_ptr<const Workload> workload, const Accelerator& machine,
                 std::optional<Dataflow> dataflow);

    /// The choice that asks least of the hardware.
    [[nodiscard]] Choice smallest() const;
    /// Turns a choice into a random neighbour. False if that overfills a fan-out.
    [[nodiscard]] bool mutate(Choice& choice, std::mt19937_64& random) const;
    /// Visits every choice, until `visit` returns false; then so does this.
    bool forEach(const std::function<bool(const Choice&)>& visit) const;

    /// Overwrites `mapping`, reusing its memory. Loops that run once are left out.
    void build(const Choice& choice, Mapping& mapping) const;
    /// Whether the mapping has the dataflow asked for, and can run as a wave in a systolic array.
    [[nodiscard]] bool admits(const Tiling& tiling) const;

private:
    struct Slot {
        int level = 0;
        std::optional<int> axis; ///< Temporal if missing.
        std::int64_t room = kIndexLimit;
    };
    using Visit = std::function<bool(const Choice&)>;

    [[nodiscard]] int slotCount() const { return static_cast<int>(m_slots.size()); }
    [[nodiscard]] int dimensionCount() const { return static_cast<int>(m_workload->sizes.size()); }
    [[nodiscard]] bool wantsRows() const;
    [[nodiscard]] bool staysInPe(const Operand& operand) const;
    [[nodiscard]] bool hasRowsAcross(const Tiling& tiling) const;
    void spreadRows(Choice& choice) const;
    [[nodiscard]] std::int64_t roomLeft(const Choice& choice, int slot) const;
    /// Trims each loop to the least trips that cover as much, and gives the last slot the rest.
    void settle(Choice& choice) const;

    void moveFactor(Choice& choice, int from, int to, std::mt19937_64& random) const;
    void resize(Choice& choice, int slot, int dimension, std::int64_t trips) const;
    void refillAxis(Choice& choice, int slot, std::mt19937_64& random) const;
    [[nodiscard]] int pickRunning(const Choice& choice, int slot, std::mt19937_64& random) const;

    bool forEachTrips(Choice& choice, int dimension, int slot, std::int64_t rest,
                      const Visit& visit) const;
    bool forEachOrder(Choice& choice, int slot, const Visit& visit) const;
    bool forEachBypass(Choice& choice, std::size_t next, const Visit& visit) const;

    std::shared_ptr<const Workload> m_workload;
    const Accelerator& m_machine;
    std::optional<Dataflow> m_dataflow;
    std::vector<Window> m_windows;
    std::vector<Slot> m_slots;
    std::vector<std::pair<int, int>> m_optionalKeeps; ///< Level and operand.
};

} // namespace tilescope::inline search::inline mapper

#pragma once

#include "core/model/accelerator/dataflow.h"

#include <random>

namespace tilescope::inline search::inline mapper {

/// One point of a `MappingSpace`. Its loops are grouped into slots, listed from the arithmetic
/// outwards: each level has a slot for each axis of its fan-out, then one for its temporal loops.
struct Choice {
    /// The trip counts, by slot and dimension. The last slot's loops cover what is left.
    std::vector<std::vector<std::int64_t>> trips;
    std::vector<std::vector<int>> orders; ///< By slot: the dimensions, outermost first.
    std::vector<std::vector<char>> keeps; ///< By level and operand: whether the level stores it.

    bool operator==(const Choice&) const = default;
};

/// The mappings that the mapper tries: any tile sizes, any order of each level's loops, any binding
/// and any bypass. The last tile may be partial, but a tile size is always the smallest that gives
/// its number of tiles. A dataflow narrows the space by fixing what the PEs store, and which loops
/// are spread across them. The machine must outlive this object.
class MappingSpace {
public:
    MappingSpace(std::shared_ptr<const Workload> workload, const Accelerator& machine,
                 std::optional<Dataflow> dataflow);

    /// The choice that needs the fewest hardware resources.
    [[nodiscard]] Choice smallest() const;
    /// Turns a choice into a random neighbour. False if that overfills a fan-out.
    [[nodiscard]] bool mutate(Choice& choice, std::mt19937_64& random) const;
    /// Visits every choice. Stops and returns false as soon as `visit` returns false.
    bool forEach(const std::function<bool(const Choice&)>& visit) const;

    /// Overwrites `mapping`, reusing its memory. Loops that run once are left out.
    void build(const Choice& choice, Mapping& mapping) const;
    /// Whether the mapping has the dataflow asked for, and can run as a wave in a systolic array.
    [[nodiscard]] bool admits(const Tiling& tiling) const;

private:
    struct Slot {
        int level = 0;
        std::optional<int> axis; ///< The fan-out axis; empty for a temporal slot.
        std::int64_t room = kIndexLimit;
    };
    using Visit = std::function<bool(const Choice&)>;

    [[nodiscard]] int slotCount() const { return static_cast<int>(m_slots.size()); }
    [[nodiscard]] int dimensionCount() const { return static_cast<int>(m_workload->sizes.size()); }
    [[nodiscard]] bool wantsRows() const;
    [[nodiscard]] bool staysInPe(const Operand& operand) const;
    [[nodiscard]] bool hasRowsAcross(const Tiling& tiling) const;
    void spreadRows(Choice& choice) const;
    [[nodiscard]] std::int64_t fanoutLeft(const Choice& choice, int slot) const;
    /// Lowers each trip count as far as it can without adding tiles. The last slot gets the rest.
    void normalize(Choice& choice) const;

    void moveFactor(Choice& choice, int from, int to, std::mt19937_64& random) const;
    void resize(Choice& choice, int slot, int dimension, std::int64_t trips) const;
    void refillAxis(Choice& choice, int slot, std::mt19937_64& random) const;
    [[nodiscard]] int pickActiveDimension(const Choice& choice, int slot,
                                          std::mt19937_64& random) const;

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

#pragma once

#include "core/model/gpu/recording.h"
#include "core/model/gpu/tally.h"

namespace tilescope::inline model::inline gpu {

/// How many of the emulator's steps a quick answer may take, and a thorough one.
constexpr std::int64_t kQuickSteps = 3'000'000;
constexpr std::int64_t kThoroughSteps = 2 * kMostOpenLoopSteps;

/// Tells what the warps of a nest do at any position, or over any range of positions. It points
/// into the nest, and may be used by several threads at once.
class WarpModel {
public:
    /// If accesses or branches depend on data, the nest is emulated on `inputs` for about
    /// `mostSteps`. Past that point, every lane is assumed to be active, and to have its own value
    /// of an unknown subscript. With only `Totals`, such instructions have just their `totalOf`.
    [[nodiscard]] static Result<WarpModel> make(const Nest& nest, const Gpu& gpu,
                                                const Inputs& inputs, std::int64_t mostSteps,
                                                const Progress& progress = {},
                                                RecordingDetail detail = RecordingDetail::Lanes);

    [[nodiscard]] const WarpProgram& program() const { return m_program; }
    [[nodiscard]] const WarpRecording& recording() const { return m_recording; }
    [[nodiscard]] const Nest& nest() const { return *m_program.nest; }
    [[nodiscard]] const Gpu& gpu() const { return m_program.gpu; }

    /// False if the instruction depends on data and the recording stops before this slot.
    [[nodiscard]] bool knows(const Slot& slot) const;
    [[nodiscard]] LaneAddresses lanesAt(const Slot& slot) const;
    /// The subscripts of the element that each lane of a request starts at.
    [[nodiscard]] std::vector<std::optional<Point>> elementsAt(const Slot& slot) const;
    /// The subscripts of a recorded element, unless it lies outside the request's array.
    [[nodiscard]] std::optional<Point> elementOf(const Instruction& request,
                                                 const LaneRecord& record) const;
    /// The recorded lanes of a data-dependent instruction in an interval.
    [[nodiscard]] std::span<const LaneRecord> recordsIn(const Instruction& instruction,
                                                        Interval interval) const;

    /// The instruction's counts over an interval. `effort` is as for `tallyOver`.
    [[nodiscard]] Result<WarpTally> tallyIn(const Instruction& instruction, Interval interval,
                                            std::int64_t effort,
                                            const Progress& progress = {}) const;

    /// Its counts over the whole run, in a model that keeps `Totals`.
    [[nodiscard]] Result<WarpTally> totalOf(const Instruction& instruction, std::int64_t effort,
                                            const Progress& progress = {}) const;

    /// The first position in the interval, or the last, at which the instruction has an active
    /// lane. After a very long search it returns a position that may have one.
    [[nodiscard]] std::optional<std::int64_t> findActive(const Instruction& instruction,
                                                         Interval interval, bool isFirst) const;

    /// The same for all instructions that are `wanted`.
    [[nodiscard]] std::optional<std::int64_t>
    findActive(const std::function<bool(const Instruction&)>& wanted, Interval interval,
               bool isFirst) const;
    /// The first slot of a kernel that has an active lane, if there is any.
    [[nodiscard]] std::optional<Slot> firstActiveSlot(int kernel) const;

private:
    WarpModel(WarpProgram program, WarpRecording recording);

    [[nodiscard]] LaneAddresses lanesOf(const Instruction& instruction,
                                        std::span<const LaneRecord> records) const;
    [[nodiscard]] WarpTally tallyRecorded(const Instruction& instruction, Interval interval) const;
    [[nodiscard]] Result<WarpTally> tallyBoxes(const Instruction& instruction, Interval interval,
                                               std::int64_t effort, const Progress& progress) const;

    WarpProgram m_program;
    WarpRecording m_recording;
};

} // namespace tilescope::inline model::inline gpu

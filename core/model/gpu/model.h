#pragma once

#include "core/model/gpu/recording.h"
#include "core/model/gpu/tally.h"

namespace tilescope::inline model::inline gpu {

/// Answers what the warps of a nest do at any position, or over any stretch of positions.
/// It points into the nest, and may be used by several threads at once.
class WarpModel {
public:
    /// Where data decides, the nest is run on `inputs`, for at most `mostSteps` statements. Past
    /// that, every lane is taken to be active, and an unknown subscript to differ in each.
    [[nodiscard]] static Result<WarpModel> make(const Nest& nest, const Gpu& gpu,
                                                const Inputs& inputs, std::int64_t mostSteps,
                                                const Progress& progress = {});

    [[nodiscard]] const WarpProgram& program() const { return m_program; }
    [[nodiscard]] const WarpRecording& recording() const { return m_recording; }
    [[nodiscard]] const Nest& nest() const { return *m_program.nest; }
    [[nodiscard]] const Gpu& gpu() const { return m_program.gpu; }

    /// False where data decides and the run did not get that far.
    [[nodiscard]] bool knows(const Slot& slot) const;
    [[nodiscard]] LaneAddresses lanesAt(const Slot& slot) const;
    /// The subscripts of the element that each lane of a request starts at.
    [[nodiscard]] std::vector<std::optional<Point>> elementsAt(const Slot& slot) const;
    /// What the run saw of an instruction that depends on data.
    [[nodiscard]] std::span<const LaneRecord> recordsIn(const Instruction& instruction,
                                                        Interval interval) const;

    /// `effort` is as for `tallyOver`.
    [[nodiscard]] Result<WarpTally> tallyIn(const Instruction& instruction, Interval interval,
                                            std::int64_t effort,
                                            const Progress& progress = {}) const;

    /// The first position in the interval, or the last, at which the instruction has an active
    /// lane. After a very long search it settles for one that may have.
    [[nodiscard]] std::optional<std::int64_t> findActive(const Instruction& instruction,
                                                         Interval interval, bool isFirst) const;

    /// The first thing that a kernel does, if it does anything.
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

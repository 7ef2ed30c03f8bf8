#pragma once

#include "core/model/accelerator/playback/clock.h"
#include "core/model/playback.h"

namespace tilescope::inline model::inline accelerator {

/// One cycle of an accelerator. Of a level with many copies, the frame shows the first copy.
struct AcceleratorFrame : Frame {
    /// What a level holds of one operand.
    struct Holding {
        Box tile;
        Box inUse;                 ///< The part that the inner levels hold or work on.
        std::vector<Box> visited;  ///< Parts of this tile that were in use earlier.
        std::int64_t wordsIn = 0;  ///< Sent inwards before this cycle.
        std::int64_t wordsOut = 0; ///< Written back after this cycle.
    };

    struct Pe {
        enum class State {
            Idle,    ///< Has no work in this step or, in a systolic array, in this fold.
            Empty,   ///< Waits for its stationary word.
            Waiting, ///< The wave has not reached it.
            Busy,
            Done, ///< The wave has passed.
        };

        State state = State::Idle;
        std::int64_t step = 0; ///< The step that it works on, or the nearest one.
    };

    /// One read that reaches several PEs, or one sum that they make together.
    struct Feed {
        int operand = 0;
        bool isOutward = false;
        std::vector<int> pes; ///< Row by row.
        Box tile;
        bool isAtEdge = false;       ///< Enters or leaves the array now, and is not in transit.
        std::optional<double> value; ///< If it is one word, and the run has values.
    };

    std::shared_ptr<const AcceleratorRun> run;
    LoopValues loops{}; ///< The temporal loops' values at the first PE.
    std::int64_t step = 0;
    std::vector<std::vector<std::optional<Holding>>> holdings; ///< By level and operand.
    /// The part of the PE array that `pes` lists, row by row: all of it, unless it is very large.
    int columns = 1;
    int rows = 1;
    std::vector<Pe> pes;
    std::vector<Feed> feeds;
    std::int64_t busyPes = 0;

    /// The values of all loops at a PE that is not idle.
    [[nodiscard]] LoopValues pointOf(int pe) const;
    /// The values that a PE works on. Null unless the run has values.
    [[nodiscard]] const RunValues::Instance* instanceAt(int pe) const;
    /// The sum so far, if the run has values and the PE keeps a whole sum of its own.
    [[nodiscard]] std::optional<double> sumAt(int pe) const;
};

[[nodiscard]] AcceleratorFrame frameOf(const std::shared_ptr<const AcceleratorRun>& run,
                                       std::int64_t position);

/// Fills in the frame's sentences.
void narrate(AcceleratorFrame& frame, const AcceleratorClock& clock);

/// Says how an operand crosses the network: "In: multicast along rows".
[[nodiscard]] Message routeSentence(const AcceleratorRun& run, int operand);
/// Names an element, with its value once `step` is done if the run has values.
[[nodiscard]] Message elementSentence(const AcceleratorRun& run, int operand, const Box& element,
                                      std::int64_t step);
/// What a PE works on, and what it holds.
[[nodiscard]] Message peSentence(const AcceleratorFrame& frame, int pe);

} // namespace tilescope::inline model::inline accelerator

#pragma once

#include "core/base/figure.h"
#include "core/base/progress.h"
#include "core/ir/nest.h"

#include <memory>

namespace tilescope::inline model {

/// The value of a loop's variable. Iterations that run at once, such as those of a warp's lanes or
/// of a row of PEs, give a range of values.
struct RunningLoop {
    LoopId loop = 0;
    std::int64_t low = 0;
    std::int64_t high = 0;

    bool operator==(const RunningLoop&) const = default;
};

/// Where a run is in the nest that is played.
struct CodePosition {
    std::vector<RunningLoop> loops; ///< The enclosing loops, outermost first.
    /// The running statement, test or barrier, as its number among all the nest's nodes in the
    /// order of the text. It is -1 if no code runs, as in an address trace.
    int node = -1;
    std::optional<ReferenceId> reference; ///< The reference that is being read or written.

    bool operator==(const CodePosition&) const = default;
};

/// The state of a model at one moment. Each model adds what its picture needs.
struct Frame {
    virtual ~Frame() = default;

    std::int64_t position = 0;
    Source source = Source::Simulated;
    Message headline; ///< What happens now, and why.
    Message detail;
    Message place; ///< "access 7,695 of 16,384"
    /// The running statement's name, and the reference in the program, for the editors to mark.
    std::string statement;
    Span span;
    CodePosition codePosition;
    /// How long to show this frame, relative to an ordinary one: a miss is shown for longer.
    double weight = 1;
};

/// The strip under the picture, which the user drags along.
struct Timeline {
    /// A range of positions, with each array's amount of the plotted quantity, such as misses.
    struct Stretch {
        std::int64_t begin = 0;
        std::int64_t end = 0;
        std::vector<double> amounts; ///< By the ArrayId of the program's arrays.
    };

    Message title;
    Source source = Source::Simulated;
    std::vector<Stretch> stretches;  ///< In order; a few hundred at most.
    std::vector<std::int64_t> marks; ///< Positions marked by a line, such as barriers.
};

/// A run that can be shown at any position, forwards or backwards. A position counts the model's
/// own events: accesses, warp requests or cycles. A playback is used by one worker thread at a
/// time, and keeps its nest alive. The same position always gives the same frame, except that
/// `prepare` may turn an estimated frame into an exact one.
class Playback {
public:
    virtual ~Playback() = default;

    [[nodiscard]] virtual std::int64_t length() const = 0;
    /// The units to step by: "access", "miss", "loop ko". The first unit is a single event.
    [[nodiscard]] virtual std::vector<Message> units() const = 0;
    /// The start of the next unit or, going back, of the last one that starts before `position`.
    /// Where there is none, the last or the first position.
    [[nodiscard]] virtual Result<std::int64_t> stepped(std::int64_t position, int unit,
                                                       bool forwards, const Progress& progress) = 0;
    /// Needs 0 <= position < length(). Quick when the position follows the last one asked for.
    [[nodiscard]] virtual Result<std::shared_ptr<const Frame>>
    frameAt(std::int64_t position, const Progress& progress) = 0;
    /// Cuts the run into a few hundred steps at most, so that all of it can be watched in seconds,
    /// and returns their first positions. The steps follow the loops where they can: see pace.h.
    [[nodiscard]] virtual Result<std::vector<std::int64_t>> summarySteps(const Progress& progress);
    /// A frame about all the positions `begin <= p < end`, which are one of those steps.
    [[nodiscard]] virtual Result<std::shared_ptr<const Frame>>
    summaryOf(std::int64_t begin, std::int64_t end, const Progress& progress);
    /// Works ahead, so that frames which were estimates become exact. Like `timeline`, it may run
    /// on a second thread.
    [[nodiscard]] virtual Result<void> prepare(const Progress&) { return {}; }
    /// May take long, and so may run on a second thread beside the other calls.
    [[nodiscard]] virtual Result<Timeline> timeline(const Progress& progress) const = 0;
};

} // namespace tilescope::inline model

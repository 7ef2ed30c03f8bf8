#pragma once

#include "app/document/worker.h"
#include "core/experiment/study.h"
#include "core/ir/ranges.h"

#include <QElapsedTimer>
#include <QTimer>

namespace tilescope::inline document {

/// The cursor on a study's playback. It fetches frames in the background, and tracks the time
/// within each frame: the phase, from 0 to 1, which pictures turn into movement.
class Player : public QObject {
    Q_OBJECT
public:
    /// The phase of a frame that was reached by seeking, not playing. It shows the data in transit.
    static constexpr double kStillPhase = 0.36;
    /// The unit of the summary, which plays the whole run in a fixed time, many events to a frame.
    static constexpr int kWholeRun = -1;
    static constexpr double kUsualRunSeconds = 20;
    /// In the summary the phase repeats with this period, however fast the frames change.
    static constexpr double kSummaryCycleSeconds = 0.9;

    explicit Player(QObject* parent, Hold hold = {});

    /// Switches to another study, and continues from the same fraction of the run.
    void setStudy(std::shared_ptr<const Study> study);
    /// From the next study on, frames far into a long run stay estimates.
    void keepEstimates(bool keeps) { m_keepsEstimates = keeps; }
    /// Makes the next study start from its beginning, in the unit that suits it.
    void rewind();

    /// The study that `frame` is from. Both are null until the first frame comes.
    [[nodiscard]] const std::shared_ptr<const Study>& study() const { return m_loaded.study; }
    [[nodiscard]] const std::shared_ptr<const Frame>& frame() const { return m_frame; }
    [[nodiscard]] double phase() const;
    [[nodiscard]] std::int64_t position() const { return m_position; }
    [[nodiscard]] std::int64_t length() const { return m_loaded.length; }
    [[nodiscard]] const std::vector<Message>& units() const { return m_loaded.units; }
    [[nodiscard]] const Timeline& timeline() const { return m_timeline; }
    /// Why there is nothing to play.
    [[nodiscard]] const std::optional<Diagnostic>& problem() const { return m_problem; }

    [[nodiscard]] bool isPlaying() const { return m_isPlaying; }
    void setPlaying(bool isPlaying);
    /// A multiple of the normal speed.
    void setSpeed(double speed) { m_speed = speed; }
    [[nodiscard]] double speed() const { return m_speed; }
    /// How long the summary takes on the clock. Steps whose frames come too late are skipped.
    void setRunSeconds(double seconds) { m_runSeconds = seconds; }
    [[nodiscard]] double runSeconds() const { return m_runSeconds; }
    /// A place in `units`, or `kWholeRun`. Until one is set, a long run has `kWholeRun`.
    [[nodiscard]] int unit() const { return m_unit; }
    void setUnit(int unit);
    /// Goes back to the unit that suits the run.
    void useUsualUnit();
    [[nodiscard]] bool showsSummary() const { return m_unit == kWholeRun; }

    /// Pauses, and moves by so many units, backwards if negative.
    void step(int count);
    void step(int count, int unit);
    void seek(std::int64_t position);
    /// Like `seek`, but it leaves the summary, so that the frame is about this very event.
    void seekEvent(std::int64_t position);
    /// Shows the summary's step again, since the run has been counted more exactly.
    void refreshSummary();

signals:
    /// There is a new study, length and list of units.
    void loaded();
    void frameChanged();
    /// Emitted on every screen refresh while something moves, and after each `frameChanged`.
    void phaseChanged();
    void timelineChanged();
    void playingChanged(bool isPlaying);

private:
    struct Loaded {
        std::shared_ptr<const Study> study;
        std::shared_ptr<Playback> playback; ///< Used only by the workers.
        std::int64_t length = 0;
        std::vector<Message> units;
        /// Where the summary's steps start. Used only by the frame worker, which fills it in.
        std::shared_ptr<std::vector<std::int64_t>> summarySteps;
    };
    /// A frame, and the cursor's place within it.
    struct Fetched {
        std::shared_ptr<const Frame> frame;
        std::int64_t position = 0;
        std::optional<Range> step; ///< The positions that a frame of the summary covers.
    };
    using FrameResult = Result<Fetched>;

    /// The frame `count` units from a position. `known` serves if it is that step of the summary.
    [[nodiscard]] static FrameResult fetch(const Loaded& run, std::int64_t position,
                                           std::int64_t count, int unit, const Fetched& known,
                                           const Progress& progress);
    void finishLoading(Loaded playback, FrameResult frame);
    void workAhead();
    void leaveSummary();
    void move(std::int64_t from, std::int64_t count, int unit, double phase);
    /// Fetches the present frame again, since more is known now or the unit has changed.
    void refresh();
    void show(FrameResult frame, double phase);
    void tick();
    void tickSummary(double seconds);

    Loaded m_loaded;
    std::shared_ptr<const Frame> m_frame;
    std::optional<Range> m_step; ///< As in `Fetched`.
    Timeline m_timeline;
    std::optional<Diagnostic> m_problem;
    std::int64_t m_position = 0;
    double m_share = 0; ///< The cursor as a fraction of the run, kept from study to study.
    double m_phase = kStillPhase;
    double m_speed = 1;
    double m_runSeconds = kUsualRunSeconds;
    double m_clockShare = 0; ///< How much of the run the summary should have shown by now.
    int m_unit = 0;
    bool m_isUnitChosen = false;
    bool m_isOutdated = false; ///< The frame should be fetched again.
    int m_pendingSteps = 0;    ///< Steps requested while an earlier one was still under way.
    bool m_keepsEstimates = false;
    bool m_isPlaying = false;
    bool m_isLoading = false;
    bool m_isMoving = false;
    QTimer m_clock;
    QElapsedTimer m_sinceTick;
    Worker* m_frameWorker;
    Worker* m_timelineWorker;
};

} // namespace tilescope::inline document

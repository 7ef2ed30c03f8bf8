#include "app/document/player.h"

#include "app/document/give_way.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline document {
namespace {

constexpr int kRefreshMs = 16;
constexpr double kSecondsPerMoment = 0.8;    ///< The duration of a normal frame, at speed 1.
constexpr double kFastestAnimatedSpeed = 12; ///< Above this speed, movement would only flicker.
constexpr std::int64_t kMostStepsAtOnce = 256;

/// Whether single events would move too little of the picture to be seen.
bool needsSummary(const Study& study, std::int64_t length)
{
    constexpr std::int64_t kLongestWatchedRun = 2'000'000;
    constexpr std::int64_t kLongestRealRun = 20'000;
    return length > (study.scale == Scale::Real ? kLongestRealRun : kLongestWatchedRun);
}

Result<std::int64_t> positionAfter(Playback& playback, std::int64_t position, std::int64_t count,
                                   int unit, const Progress& progress)
{
    // A single step is left to the model, which may pass over positions where nothing happens.
    if (unit == 0 && std::abs(count) > 1)
        position += std::exchange(count, 0);
    for (std::int64_t done = 0; done < std::min(std::abs(count), kMostStepsAtOnce); ++done) {
        const Result<std::int64_t> next = playback.stepped(position, unit, count > 0, progress);
        if (!next)
            return failureOf(next);
        position = *next;
    }
    return std::clamp<std::int64_t>(position, 0, playback.length() - 1);
}

} // namespace

Player::FrameResult Player::fetch(const Loaded& run, std::int64_t position, std::int64_t count,
                                  int unit, const Fetched& known, const Progress& progress)
{
    if (run.length == 0)
        return badInput({}, msg("This program touches no array, so there is nothing to watch."));
    if (unit != kWholeRun) {
        return positionAfter(*run.playback, position, count, unit, progress)
            .and_then([&](std::int64_t there) { return run.playback->frameAt(there, progress); })
            .map([](const auto& frame) { return Fetched{frame, frame->position}; });
    }
    std::vector<std::int64_t>& starts = *run.summarySteps;
    if (starts.empty()) {
        Result<std::vector<std::int64_t>> cut = run.playback->summarySteps(progress);
        if (!cut)
            return failureOf(cut);
        starts = std::move(*cut);
    }
    position = std::min(position, run.length - 1);
    const std::int64_t number = std::clamp<std::int64_t>(
        std::ranges::upper_bound(starts, position) - starts.begin() - 1 + count, 0,
        std::ssize(starts) - 1);
    const Range step{starts[number],
                     (number + 1 < std::ssize(starts) ? starts[number + 1] : run.length) - 1};
    if (count != 0)
        position = step.low;
    if (known.step == step)
        return Fetched{known.frame, position, step};
    return run.playback->summaryOf(step.low, step.high + 1, progress).map([&](const auto& frame) {
        return Fetched{frame, position, step};
    });
}

Player::Player(QObject* parent, Hold hold)
    : QObject(parent), m_frameWorker(new Worker(this)), m_timelineWorker(new Worker(this, hold))
{
    m_clock.setInterval(kRefreshMs);
    m_clock.setTimerType(Qt::PreciseTimer);
    connect(&m_clock, &QTimer::timeout, this, &Player::tick);
}

void Player::setStudy(std::shared_ptr<const Study> study)
{
    if (m_loaded.study && m_loaded.study->scale != study->scale)
        m_isUnitChosen = false;
    const auto load = [study = std::move(study), share = m_share, isChosen = m_isUnitChosen,
                       wasSummary = showsSummary()](const Progress& progress) {
        Result<std::unique_ptr<Playback>> made = study->model()->playback(progress);
        if (!made)
            return std::pair(Loaded{study}, FrameResult(failureOf(made)));
        const std::shared_ptr<Playback> playback = std::move(*made);
        const std::int64_t position = std::llround(share * static_cast<double>(playback->length()));
        const Loaded run{study, playback, playback->length(), playback->units(),
                         std::make_shared<std::vector<std::int64_t>>()};
        const bool isSummary = isChosen ? wasSummary : needsSummary(*study, run.length);
        return std::pair(run, fetch(run, position, 0, isSummary ? kWholeRun : 0, {}, progress));
    };
    m_isLoading = true;
    m_timelineWorker->cancel();
    m_frameWorker->run(load, [this](std::pair<Loaded, FrameResult> result) {
        finishLoading(std::move(result.first), std::move(result.second));
    });
}

void Player::finishLoading(Loaded playback, FrameResult frame)
{
    // Keep the same step unit, if the new nest has it.
    const bool isNamed = m_isUnitChosen && !showsSummary() && m_unit < std::ssize(units());
    const std::string unitName = isNamed ? units()[m_unit].text() : "";
    m_loaded = std::move(playback);
    const auto same = std::ranges::find(units(), unitName, &Message::text);
    if (m_isUnitChosen ? showsSummary() : needsSummary(*study(), length()))
        m_unit = kWholeRun;
    else
        m_unit = same == units().end() ? 0 : static_cast<int>(same - units().begin());

    m_isLoading = false;
    m_timeline = {};
    m_frame = frame ? frame->frame : nullptr;
    m_step.reset();
    m_clockShare = m_share;
    // The unit may have been set while the study was loading.
    m_isOutdated = frame && frame->step.has_value() != showsSummary();
    emit loaded();
    emit timelineChanged();
    show(std::move(frame), m_isPlaying ? std::min(m_phase, 1.0) : kStillPhase);
    if (m_frame)
        workAhead();
}

/// Makes the timeline, and then the checkpoints that turn estimated frames into exact ones.
void Player::workAhead()
{
    m_timelineWorker->stream([this, playback = m_loaded.playback,
                              keepsEstimates = m_keepsEstimates](const Progress& progress,
                                                                 const Worker::Deliver& deliver) {
        giveWay(progress);
        deliver([this, timeline = playback->timeline(progress).value_or(Timeline{})] {
            m_timeline = timeline;
            emit timelineChanged();
            // A summary takes its traffic from the counts that the timeline has waited for.
            refreshSummary();
        });
        if (keepsEstimates || !playback->prepare(progress))
            return;
        deliver([this] {
            if (!m_isPlaying && !showsSummary() && m_frame->source == Source::Estimated)
                refresh();
        });
    });
}

void Player::rewind()
{
    m_share = 0;
    m_isUnitChosen = false;
    if (m_isMoving && !m_isLoading)
        m_frameWorker->cancel();
    m_isLoading = true;
}

double Player::phase() const
{
    const bool isTooFast = m_isPlaying && !showsSummary() && m_speed > kFastestAnimatedSpeed;
    return isTooFast ? 1 : std::min(m_phase, 1.0);
}

void Player::setUnit(int unit)
{
    m_isUnitChosen = true;
    const bool wasSummary = showsSummary();
    m_unit = unit;
    m_clockShare = m_share;
    if (wasSummary != showsSummary())
        refresh();
}

void Player::useUsualUnit()
{
    setUnit(study() && needsSummary(*study(), length()) ? kWholeRun : 0);
    m_isUnitChosen = false;
}

void Player::setPlaying(bool isPlaying)
{
    if (std::exchange(m_isPlaying, isPlaying) == isPlaying)
        return;
    if (isPlaying) {
        if (m_frame && (m_step ? m_step->high : m_position) == length() - 1)
            seek(0);
        m_clockShare = m_share;
        m_sinceTick.start();
        m_clock.start();
    } else {
        m_clock.stop();
    }
    emit playingChanged(isPlaying);
}

void Player::step(int count)
{
    step(count, m_unit);
}

void Player::step(int count, int unit)
{
    setPlaying(false);
    if (unit != kWholeRun)
        leaveSummary();
    m_pendingSteps += count;
    move(m_position, m_pendingSteps, unit, 0);
}

void Player::seek(std::int64_t position)
{
    m_pendingSteps = 0;
    move(position, 0, showsSummary() ? kWholeRun : 0, kStillPhase);
    m_clockShare = m_share;
}

void Player::seekEvent(std::int64_t position)
{
    leaveSummary();
    seek(position);
}

void Player::leaveSummary()
{
    if (!showsSummary())
        return;
    m_unit = 0;
    m_isUnitChosen = true;
}

void Player::refreshSummary()
{
    if (showsSummary())
        refresh();
}

void Player::refresh()
{
    m_isOutdated = true;
    if (!m_isMoving)
        move(m_position, 0, showsSummary() ? kWholeRun : 0, m_isPlaying ? 0 : kStillPhase);
}

void Player::move(std::int64_t from, std::int64_t count, int unit, double phase)
{
    if (m_isLoading || length() == 0)
        return;
    m_isMoving = true;
    m_position = std::clamp<std::int64_t>(from, 0, length() - 1);
    m_share = static_cast<double>(m_position) / static_cast<double>(length());
    if (std::exchange(m_isOutdated, false))
        m_step.reset();
    m_frameWorker->run(
        [run = m_loaded, from = m_position, count, unit, known = Fetched{m_frame, 0, m_step}](
            const Progress& progress) { return fetch(run, from, count, unit, known, progress); },
        [this, phase](FrameResult frame) {
            if (frame)
                m_share = static_cast<double>(frame->position) / static_cast<double>(length());
            show(std::move(frame), m_isPlaying && showsSummary() ? m_phase : phase);
        });
}

void Player::show(FrameResult frame, double phase)
{
    m_isMoving = false;
    m_pendingSteps = 0;
    m_phase = phase;
    if (frame) {
        m_frame = std::move(frame->frame);
        m_position = frame->position;
        m_step = frame->step;
        m_problem.reset();
    } else {
        m_problem = frame.error();
    }
    // A single step is animated once, even while paused.
    if (m_frame && !m_problem && (m_isPlaying || phase == 0)) {
        if (!m_clock.isActive())
            m_sinceTick.start();
        m_clock.start();
    } else {
        m_clock.stop();
    }
    emit frameChanged();
    emit phaseChanged();
    if (m_isOutdated)
        refresh();
}

void Player::tickSummary(double seconds)
{
    m_phase = std::fmod(m_phase + seconds / kSummaryCycleSeconds, 1.0);
    m_clockShare += seconds / m_runSeconds;
    emit phaseChanged();
    if (m_isMoving)
        return;
    const std::int64_t last = length() - 1;
    const auto due =
        static_cast<std::int64_t>(std::min(m_clockShare, 1.0) * static_cast<double>(length()));
    if (m_position == last && due >= last)
        setPlaying(false);
    else if (!m_step || due > m_step->high)
        move(due, 0, kWholeRun, 0);
}

void Player::tick()
{
    const double passed = static_cast<double>(m_sinceTick.restart()) / 1000;
    if (!m_frame || m_isLoading)
        return;
    // A longer pause than this is no slow frame: the computer has slept.
    constexpr double kLongestSummaryTick = 2;
    if (m_isPlaying && showsSummary()) {
        tickSummary(std::min(passed, kLongestSummaryTick));
        return;
    }
    const double seconds = std::min(passed, 0.1);
    const double wanted = showsSummary() ? 1 : m_speed;
    const double speed = m_isPlaying ? wanted : std::max(wanted, 1.5);
    const double weight = speed > kFastestAnimatedSpeed ? 1 : m_frame->weight;
    m_phase += seconds * speed / (kSecondsPerMoment * weight);
    emit phaseChanged();
    if (m_phase < 1 || m_isMoving)
        return;
    if (!m_isPlaying)
        m_clock.stop();
    else if (m_position == length() - 1)
        setPlaying(false);
    else
        move(m_position, static_cast<std::int64_t>(m_phase), m_unit, 0);
}

} // namespace tilescope::inline document

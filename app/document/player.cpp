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

Result<std::shared_ptr<const Frame>> frameAfter(Playback& playback, std::int64_t position,
                                                std::int64_t count, int unit,
                                                const Progress& progress)
{
    if (playback.length() == 0)
        return badInput({}, msg("This program touches no array, so there is nothing to watch."));
    // A single step is left to the model, which may pass over positions where nothing happens.
    if (unit == 0 && std::abs(count) > 1)
        position += std::exchange(count, 0);
    for (std::int64_t done = 0; done < std::min(std::abs(count), kMostStepsAtOnce); ++done) {
        const Result<std::int64_t> next = playback.stepped(position, unit, count > 0, progress);
        if (!next)
            return failureOf(next);
        position = *next;
    }
    return playback.frameAt(std::clamp<std::int64_t>(position, 0, playback.length() - 1), progress);
}

} // namespace

Player::Player(QObject* parent, Hold hold)
    : QObject(parent), m_frameWorker(new Worker(this)), m_timelineWorker(new Worker(this, hold))
{
    m_clock.setInterval(kRefreshMs);
    m_clock.setTimerType(Qt::PreciseTimer);
    connect(&m_clock, &QTimer::timeout, this, &Player::tick);
}

void Player::setStudy(std::shared_ptr<const Study> study)
{
    const auto load = [study = std::move(study), share = m_share](const Progress& progress) {
        Result<std::unique_ptr<Playback>> made = study->model()->playback(progress);
        if (!made)
            return std::pair(Loaded{study}, FrameResult(failureOf(made)));
        const std::shared_ptr<Playback> playback = std::move(*made);
        const std::int64_t position = std::llround(share * static_cast<double>(playback->length()));
        return std::pair(Loaded{study, playback, playback->length(), playback->units()},
                         frameAfter(*playback, position, 0, 0, progress));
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
    const std::string unitName = m_unit < std::ssize(units()) ? units()[m_unit].text() : "";
    m_loaded = std::move(playback);
    const auto same = std::ranges::find(units(), unitName, &Message::text);
    m_unit = same == units().end() ? 0 : static_cast<int>(same - units().begin());

    m_isLoading = false;
    m_timeline = {};
    m_frame = frame.value_or(nullptr);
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
        });
        if (keepsEstimates || !playback->prepare(progress))
            return;
        deliver([this] {
            if (!m_isPlaying && !m_isMoving && m_frame->source == Source::Estimated)
                seek(m_position);
        });
    });
}

void Player::rewind()
{
    m_share = 0;
    if (m_isMoving && !m_isLoading)
        m_frameWorker->cancel();
    m_isLoading = true;
}

double Player::phase() const
{
    return m_isPlaying && m_speed > kFastestAnimatedSpeed ? 1 : std::min(m_phase, 1.0);
}

void Player::setPlaying(bool isPlaying)
{
    if (std::exchange(m_isPlaying, isPlaying) == isPlaying)
        return;
    if (isPlaying) {
        if (m_frame && m_position == length() - 1)
            seek(0);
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
    m_pendingSteps += count;
    move(m_position, m_pendingSteps, unit, 0);
}

void Player::seek(std::int64_t position)
{
    m_pendingSteps = 0;
    move(position, 0, 0, kStillPhase);
}

void Player::move(std::int64_t from, std::int64_t count, int unit, double phase)
{
    if (m_isLoading || length() == 0)
        return;
    m_isMoving = true;
    m_position = std::clamp<std::int64_t>(from, 0, length() - 1);
    m_share = static_cast<double>(m_position) / static_cast<double>(length());
    m_frameWorker->run(
        [playback = m_loaded.playback, from = m_position, count, unit](const Progress& progress) {
            return frameAfter(*playback, from, count, unit, progress);
        },
        [this, phase](FrameResult frame) {
            if (frame)
                m_share = static_cast<double>((*frame)->position) / static_cast<double>(length());
            show(std::move(frame), phase);
        });
}

void Player::show(FrameResult frame, double phase)
{
    m_isMoving = false;
    m_pendingSteps = 0;
    m_phase = phase;
    if (frame) {
        m_frame = std::move(*frame);
        m_position = m_frame->position;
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
}

void Player::tick()
{
    const double seconds = std::min(static_cast<double>(m_sinceTick.restart()) / 1000, 0.1);
    if (!m_frame || m_isLoading)
        return;
    const double speed = m_isPlaying ? m_speed : std::max(m_speed, 1.5);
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

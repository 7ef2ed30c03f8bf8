#include "app/pages/comparison/comparison_clock.h"

#include "core/model/pace.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline pages::inline comparison {

ComparisonClock::ComparisonClock(QObject* parent, const Hold& hold)
    : QObject(parent), m_worker(new Worker(this, hold))
{
    for (const int lane : {kPinned, kEdited}) {
        Player* player = m_lanes[lane].player = new Player(this, hold);
        connect(player, &Player::timelineChanged, this, &ComparisonClock::changed);
        connect(player, &Player::frameChanged, this, [this, lane] {
            m_lanes[lane].isWaiting = false;
            // During playback the next tick requests the frame, so that frames come no faster than
            // the screen shows them.
            if (!isPlaying()) {
                follow(lane);
                emit changed();
            }
        });
    }
    constexpr int kRefreshMs = 25;
    m_timer.setInterval(kRefreshMs);
    connect(&m_timer, &QTimer::timeout, this, &ComparisonClock::tick);
}

void ComparisonClock::start(const std::shared_ptr<const Study>& pinned,
                            const std::shared_ptr<const Study>& edited)
{
    const auto begin = [this, studies = std::array{pinned, edited}](Comparison comparison) {
        m_comparison = std::move(comparison);
        for (const int lane : {kPinned, kEdited}) {
            if (std::exchange(m_lanes[lane].study, studies[lane]) == studies[lane])
                continue;
            m_lanes[lane].isWaiting = true;
            m_lanes[lane].player->rewind();
            m_lanes[lane].player->setStudy(studies[lane]);
        }
        setTime(0);
        setPlaying(!m_comparison->problem);
    };
    m_worker->run(
        [pinned, edited](const Progress& progress) {
            return comparisonBetween(*pinned, *edited, progress);
        },
        begin);
}

void ComparisonClock::clear()
{
    m_worker->cancel();
    setPlaying(false);
    m_comparison.reset();
    emit changed();
}

double ComparisonClock::eventsDone(int lane) const
{
    return m_comparison->lanes[lane].shareAt(m_time) * static_cast<double>(player(lane).length());
}

double ComparisonClock::phaseOf(int lane) const
{
    constexpr double kMostMovementsASecond = 12; // more would only flicker
    const double eventsASecond =
        static_cast<double>(player(lane).length()) / (m_comparison->lanes[lane].finish * m_seconds);
    if (m_time >= m_comparison->lanes[lane].finish)
        return 1;
    if (!isPlaying())
        return Player::kStillPhase;
    if (player(lane).showsSummary())
        return std::fmod(m_time * m_seconds / Player::kSummaryCycleSeconds, 1.0);
    if (eventsASecond > kMostMovementsASecond || !player(lane).frame())
        return 1;
    return std::clamp(eventsDone(lane) - static_cast<double>(player(lane).frame()->position), 0.0,
                      1.0);
}

void ComparisonClock::follow(int lane)
{
    Player& cursor = *m_lanes[lane].player;
    if (!m_comparison || m_lanes[lane].isWaiting || cursor.length() == 0)
        return;
    const std::int64_t position =
        std::min(static_cast<std::int64_t>(eventsDone(lane)), cursor.length() - 1);
    if (position == cursor.position())
        return;
    m_lanes[lane].isWaiting = true;
    cursor.seek(position);
}

void ComparisonClock::setTime(double time)
{
    m_time = std::clamp(time, 0.0, 1.0);
    follow(kPinned);
    follow(kEdited);
    emit changed();
}

void ComparisonClock::step(int count)
{
    if (!m_comparison)
        return;
    setPlaying(false);
    double events = 1; // over the whole clock, at the faster lane's rate
    for (const int lane : {kPinned, kEdited})
        events = std::max(events, static_cast<double>(player(lane).length()) /
                                      m_comparison->lanes[lane].finish);
    if (player(kPinned).showsSummary() && player(kEdited).showsSummary())
        events = kMostSummarySteps;
    // The middle of an event, so that rounding cannot skip or repeat one.
    setTime((std::floor(m_time * events) + count + 0.5) / events);
}

void ComparisonClock::setPlaying(bool isPlaying)
{
    if (isPlaying == m_timer.isActive())
        return;
    if (isPlaying) {
        m_sinceTick.start();
        m_timer.start();
    } else {
        m_timer.stop();
    }
    setTime(isPlaying && m_time == 1 ? 0 : m_time);
    emit playingChanged(isPlaying);
}

void ComparisonClock::tick()
{
    constexpr double kLongestTickSeconds = 0.1;
    const double seconds =
        std::min(static_cast<double>(m_sinceTick.restart()) / 1000, kLongestTickSeconds);
    setTime(m_time + seconds / m_seconds);
    if (m_time == 1)
        setPlaying(false);
}

} // namespace tilescope::inline pages::inline comparison

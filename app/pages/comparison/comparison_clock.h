#pragma once

#include "app/document/player.h"
#include "core/experiment/comparison.h"

namespace tilescope::inline pages::inline comparison {

/// Two players that follow one clock, which runs from 0 to 1.
class ComparisonClock : public QObject {
    Q_OBJECT
public:
    static constexpr int kPinned = 0;
    static constexpr int kEdited = 1;
    static constexpr double kUsualSeconds = 20;

    ComparisonClock(QObject* parent, const Hold& hold);

    /// Starts the comparison of these two studies, once their totals are known.
    void start(const std::shared_ptr<const Study>& pinned,
               const std::shared_ptr<const Study>& edited);
    void clear();

    /// Null until the first comparison is ready.
    [[nodiscard]] const Comparison* comparison() const
    {
        return m_comparison ? &*m_comparison : nullptr;
    }
    [[nodiscard]] const Player& player(int lane) const { return *m_lanes[lane].player; }
    /// How far the movement in the lane's frame has come.
    [[nodiscard]] double phaseOf(int lane) const;

    [[nodiscard]] double time() const { return m_time; }
    void setTime(double time);
    /// Pauses, and moves by so many events of the run that has most.
    void step(int count);
    [[nodiscard]] bool isPlaying() const { return m_timer.isActive(); }
    void setPlaying(bool isPlaying);
    /// How long the whole comparison takes to play.
    void setSeconds(double seconds) { m_seconds = seconds; }

signals:
    void changed();
    void playingChanged(bool isPlaying);

private:
    struct Lane {
        Player* player = nullptr;
        std::shared_ptr<const Study> study; ///< The one that the player was last given.
        bool isWaiting = false;             ///< For a frame. A second request would cancel it.
    };

    [[nodiscard]] double eventsDone(int lane) const;
    void follow(int lane);
    void tick();

    std::array<Lane, 2> m_lanes;
    std::optional<Comparison> m_comparison;
    double m_time = 0;
    double m_seconds = kUsualSeconds;
    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    Worker* m_worker;
};

} // namespace tilescope::inline pages::inline comparison

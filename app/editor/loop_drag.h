#pragma once

#include "app/pages/gestures/gesture_session.h"

#include <deque>

class QKeyEvent;
class QMouseEvent;

namespace tilescope::inline editor {

class DropPalette;
class RunningCode;

/// Lets the loops of the running code be dragged: to another loop's place, or onto a `DropPalette`.
/// It lies over the code, where it marks the loop under the pointer and the place that it would
/// take.
class LoopDrag : public QWidget {
    Q_OBJECT
public:
    LoopDrag(Document& document, RunningCode& code);
    ~LoopDrag() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Null while the code is of an earlier text, or if the loop cannot be moved.
    [[nodiscard]] std::shared_ptr<const Study> studyFor(std::optional<LoopId> loop) const;
    [[nodiscard]] bool takeMouse(const QMouseEvent& event);
    [[nodiscard]] bool takeKey(const QKeyEvent& event);
    [[nodiscard]] bool wantsKey(const QKeyEvent& event) const;
    void hover(std::optional<LoopId> loop);
    [[nodiscard]] bool begin(std::optional<LoopId> loop);
    void showPalette();
    void dragTo(const QPoint& point);
    [[nodiscard]] std::optional<LoopId> loopNear(const QPoint& point) const;
    void propose(const Message& keys);
    void moveByKey();
    void finish();

    Document& m_document;
    RunningCode& m_code;
    GestureSession* m_session;
    QPointer<DropPalette> m_palette;
    QPointer<QWidget> m_tag; ///< The loop's name, which follows the pointer.

    std::optional<LoopId> m_hovered;
    std::optional<QPoint> m_pressPoint;
    std::shared_ptr<const Study> m_study; ///< Null unless a loop is being moved.
    LoopId m_loop = 0;
    std::optional<LoopId> m_target; ///< The loop whose place it would take.
    bool m_isChoosingByKey = false;
    std::deque<bool> m_waitingMoves; ///< Keys that came before the last move was done: outwards?
};

} // namespace tilescope::inline editor

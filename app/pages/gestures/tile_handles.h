#pragma once

#include "app/pages/gestures/gesture_session.h"
#include "app/pages/gestures/shown_tile.h"
#include "core/experiment/gestures/tile_resize.h"

class QKeyEvent;
class QMouseEvent;

namespace tilescope::inline pages::inline gestures {

/// Puts a handle on the corner of each tile that can be resized, in whichever `Picture` a stage
/// shows. While a handle is dragged, or moved by the arrow keys, the playback stands still and this
/// widget draws the new outlines over the picture.
class TileHandles : public QWidget {
    Q_OBJECT
public:
    /// The handles are children of `page`, which holds the stage. T picks a handle while the focus
    /// is anywhere in `page`.
    TileHandles(Document& document, QWidget& stage, QWidget& page);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void findSizes();
    void followFrame();
    [[nodiscard]] std::vector<ShownTile> resizableTiles() const;
    void placeHandles();
    [[nodiscard]] QWidget& handleAt(std::size_t place);
    [[nodiscard]] bool takeMouse(std::size_t place, const QMouseEvent& event);
    [[nodiscard]] bool takeKey(std::size_t place, const QKeyEvent& event);
    void pickNextHandle();
    [[nodiscard]] bool begin(std::size_t place);
    void propose(const Message& keys);
    void finish();

    Document& m_document;
    QWidget& m_stage;
    QWidget& m_page;
    GestureSession* m_session;
    Worker* m_finder;
    QPointer<Picture> m_picture;
    std::shared_ptr<const Study> m_playedStudy; ///< The one that `m_sizes` is, or will be, of.
    std::shared_ptr<const TileSizes> m_sizes;
    std::vector<ShownTile> m_tiles;
    std::vector<QWidget*> m_handles; ///< One for each tile, and then hidden ones.

    std::optional<TileResize> m_resize;
    std::size_t m_resized = 0;
    std::optional<QPointF> m_pressPoint; ///< In the picture, while the button is down.
    bool m_hasDragged = false;
    std::optional<std::int64_t> m_heldPosition;
    bool m_wasPlaying = false;
};

} // namespace tilescope::inline pages::inline gestures

#include "app/pages/gestures/tile_handles.h"

#include "app/document/player.h"
#include "app/widgets/painting.h"
#include "core/base/text.h"

#include <QApplication>
#include <QKeyEvent>

namespace tilescope::inline pages::inline gestures {
namespace {

constexpr int kHandlePixels = 18;

void drawHandle(QPainter& painter, const QPointF& centre, const QColor& colour, bool isActive)
{
    const Theme& theme = currentTheme();
    const qreal radius = isActive ? 5.5 : 4.2;
    drawDisc(painter, centre, radius + 2, theme.stage);
    drawDisc(painter, centre, radius, isActive ? colour : theme.stage, QPen(colour, 1.8));
}

/// The knob on a tile's corner. `TileHandles` takes its mouse and its keys.
class TileHandle : public QWidget {
public:
    explicit TileHandle(QWidget& overlay) : QWidget(overlay.parentWidget()), m_overlay(overlay)
    {
        setFixedSize(kHandlePixels, kHandlePixels);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setToolTip(TileHandles::tr("Drag to resize the tile, or press T and then the arrow keys."));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        if (m_overlay.isVisible())
            return;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        drawHandle(painter, QRectF(rect()).center(), currentTheme().ink,
                   underMouse() || hasFocus());
    }

private:
    const QWidget& m_overlay;
};

/// The corner, or a little outside it where the handle would hide a small tile.
QPointF handlePointOf(const ShownTile& shown, const Box& box)
{
    const qreal pixels = shown.outline.place.cellSize() * static_cast<qreal>(box.back().size());
    const qreal outside = std::clamp(kHandlePixels - pixels, 0.0, 4.0);
    return shown.cornerOf(box) + QPointF(outside, outside);
}

Qt::CursorShape cursorFor(const ResizableTile& tile)
{
    const std::size_t rank = tile.box.size();
    if (rank == 1 || tile.sides.size() > 1 || tile.sides.front().dimension + 2 < rank)
        return Qt::SizeFDiagCursor;
    return tile.sides.front().dimension + 1 == rank ? Qt::SizeHorCursor : Qt::SizeVerCursor;
}

std::string lengthsText(const Box& box)
{
    std::vector<std::string> lengths;
    for (const Range& range : box)
        lengths.push_back(withCommas(range.size()));
    return joined(lengths, " × ");
}

Message arrowKeysHint(const ResizableTile& tile)
{
    return tile.sides.front().dimension + 2 < tile.box.size()
               ? msg("The arrow keys resize it, and with Shift its outer dimensions. Enter "
                     "applies, "
                     "Esc cancels, and T picks the next tile.")
               : msg("The arrow keys resize it. Enter applies, Esc cancels, and T picks the next "
                     "tile.");
}

Message remarkOnFixedSide(const ResizableTile& tile)
{
    for (std::size_t dimension = 0; dimension < tile.box.size(); ++dimension)
        if (tile.box[dimension].size() > 1 &&
            std::ranges::count(tile.sides, dimension, &TileSide::dimension) == 0)
            return msg("The side of length %1 cannot be dragged, since no tile size that you can "
                       "change sets it.",
                       tile.box[dimension].size());
    return {};
}

} // namespace

TileHandles::TileHandles(Document& document, QWidget& stage, QWidget& page)
    : QWidget(&page),
      m_document(document),
      m_stage(stage),
      m_page(page),
      m_session(new GestureSession(document, page)),
      m_finder(new Worker(this))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    connect(&document.player(), &Player::frameChanged, this, &TileHandles::followFrame);
    for (const auto signal :
         {&Document::experimentChanged, &Document::verdictsChanged, &Document::editingChanged})
        connect(&document, signal, this, &TileHandles::placeHandles);
    connect(m_session, &GestureSession::judged, this, qOverload<>(&QWidget::update));
    connect(m_session, &GestureSession::ended, this, &TileHandles::finish);
    page.installEventFilter(this);
    followFrame();
}

void TileHandles::findSizes()
{
    m_playedStudy = m_document.player().study();
    m_sizes.reset();
    m_finder->run([study = m_playedStudy](
                      const Progress&) { return std::make_shared<const TileSizes>(study); },
                  [this](std::shared_ptr<const TileSizes> sizes) {
                      m_sizes = std::move(sizes);
                      placeHandles();
                  });
}

void TileHandles::followFrame()
{
    Player& player = m_document.player();
    if (auto* picture = m_stage.findChild<Picture*>(); picture && picture != m_picture) {
        m_picture = picture;
        picture->installEventFilter(this);
    }
    if (player.study() && player.study() != m_playedStudy) {
        m_session->cancel();
        findSizes();
    }
    // The next frame may have been on its way when the playback was paused.
    if (m_resize && m_heldPosition && player.position() != m_heldPosition)
        player.seek(*std::exchange(m_heldPosition, std::nullopt));
    placeHandles();
}

QWidget& TileHandles::handleAt(std::size_t place)
{
    if (place == m_handles.size()) {
        auto* handle = new TileHandle(*this);
        handle->installEventFilter(this);
        setTabOrder(m_handles.empty() ? &m_page : m_handles.back(), handle);
        m_handles.push_back(handle);
    }
    return *m_handles[place];
}

/// In reading order, which is also that of the keys.
std::vector<ShownTile> TileHandles::resizableTiles() const
{
    const std::shared_ptr<const Frame>& frame = m_document.player().frame();
    if (!m_picture || !m_picture->isVisible() || !m_sizes || !frame || m_document.problem())
        return {};
    std::vector<ShownTile> tiles;
    for (OutlinedTile& outline : m_picture->outlinedTiles()) {
        const Box box = m_sizes->study().machine.as<Cpu>() ? ShownTile::firstBoxOf(outline)
                                                           : ShownTile::subscriptsOf(outline);
        if (box.empty())
            continue;
        ResizableTile tile =
            m_sizes->tileOf(outline.array, box, frame->codePosition, m_document.editable());
        ShownTile shown{std::move(outline), std::move(tile)};
        if (!shown.tile.sides.empty() &&
            shown.outline.place.box.adjusted(0, 0, 1, 1).contains(shown.cornerOf(shown.tile.box)))
            tiles.push_back(std::move(shown));
    }
    std::ranges::stable_sort(tiles, {}, [](const ShownTile& shown) {
        return std::pair(qRound(shown.outline.place.box.top()), shown.outline.place.box.left());
    });
    return tiles;
}

void TileHandles::placeHandles()
{
    if (m_resize)
        return;
    m_tiles = resizableTiles();
    for (std::size_t place = 0; place < m_tiles.size(); ++place) {
        const ShownTile& shown = m_tiles[place];
        QWidget& handle = handleAt(place);
        const std::string& name = m_sizes->study().nest().arrays[shown.tile.array].name;
        handle.setAccessibleName(tr("Corner of the tile of %1").arg(QString::fromStdString(name)));
        if (const Qt::CursorShape shape = cursorFor(shown.tile); handle.cursor().shape() != shape)
            handle.setCursor(shape);
        handle.move(m_picture->mapTo(&m_page, QPoint()) +
                    handlePointOf(shown, shown.tile.box).toPoint() -
                    QPoint(kHandlePixels, kHandlePixels) / 2);
        handle.show();
    }
    for (QWidget* unused : std::span(m_handles).subspan(m_tiles.size())) {
        if (unused->hasFocus())
            m_page.setFocus();
        unused->hide();
    }
}

bool TileHandles::begin(std::size_t place)
{
    if (m_session->isApplying())
        return false;
    m_session->cancel();
    const std::shared_ptr<const Study> study = m_session->currentStudy();
    if (place >= m_tiles.size() || !study || study->scale != m_sizes->study().scale ||
        study->experiment != m_sizes->study().experiment)
        return false;
    m_resized = place;
    m_resize.emplace(m_tiles[place].tile, m_tiles[place].granule());
    Player& player = m_document.player();
    m_wasPlaying = player.isPlaying();
    m_heldPosition = player.position();
    player.setPlaying(false);
    setGeometry({m_picture->mapTo(&m_page, QPoint()), m_picture->size()});
    raise();
    show();
    return true;
}

void TileHandles::propose(const Message& keys)
{
    const std::shared_ptr<const Study> study = m_session->currentStudy();
    if (!study) {
        finish();
        return;
    }
    const ShownTile& shown = m_tiles[m_resized];
    const Box box = m_resize->boxOf(shown.tile);
    QRectF covered = shown.outline.place.box;
    for (const QRectF& rect : shown.rectsOf(box))
        covered |= rect;
    m_session->propose(
        m_resize->rewrites(*study),
        msg("Tile of %1: %2", code(study->nest().arrays[shown.tile.array].name), lengthsText(box)),
        covered.toAlignedRect().translated(pos()).adjusted(0, 0, 8, 8),
        keys.empty() ? remarkOnFixedSide(shown.tile) : keys);
    update();
}

void TileHandles::finish()
{
    if (!m_resize)
        return;
    m_resize.reset();
    m_pressPoint.reset();
    hide();
    if (std::exchange(m_wasPlaying, false))
        m_document.player().setPlaying(true);
    placeHandles();
}

void TileHandles::pickNextHandle()
{
    if (m_tiles.empty() || m_pressPoint)
        return;
    const auto focused = std::ranges::find_if(m_handles, &QWidget::hasFocus);
    const std::size_t place = focused == m_handles.end() || !m_resize
                                  ? 0
                                  : (focused - m_handles.begin() + 1) % m_tiles.size();
    m_handles[place]->setFocus();
    if (begin(place))
        propose(arrowKeysHint(m_resize->tile()));
}

bool TileHandles::takeMouse(std::size_t place, const QMouseEvent& event)
{
    const QPointF point =
        m_picture->mapFrom(&m_page, m_handles[place]->mapToParent(event.position()));
    const bool isLeft = event.button() == Qt::LeftButton;
    if (event.type() == QEvent::MouseMove) {
        if (!m_pressPoint)
            return false;
        const QPointF moved = point - *m_pressPoint;
        m_hasDragged |= moved.manhattanLength() > 2;
        const ShownTile& shown = m_tiles[m_resized];
        m_resize->moveCornerTo(shown.elementWithCornerAt(shown.cornerOf(shown.tile.box) + moved));
        propose({});
    } else if (isLeft && event.type() != QEvent::MouseButtonRelease) {
        if (begin(place)) {
            m_pressPoint = point;
            m_hasDragged = false;
            propose({});
        }
    } else if (isLeft && std::exchange(m_pressPoint, std::nullopt)) {
        if (m_hasDragged) {
            m_session->apply(tr("Resize a tile"));
            return true;
        }
        // A mere click is meant for the element under the handle.
        m_session->cancel();
        for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease}) {
            QMouseEvent click(type, point, event.globalPosition(), Qt::LeftButton, event.buttons(),
                              {});
            QApplication::sendEvent(m_picture, &click);
        }
    }
    return isLeft || m_pressPoint;
}

bool TileHandles::takeKey(std::size_t place, const QKeyEvent& event)
{
    const int key = event.key();
    if (m_resize && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        m_session->apply(tr("Resize a tile"));
        return true;
    }
    const bool isAcross = key == Qt::Key_Left || key == Qt::Key_Right;
    if (!isAcross && key != Qt::Key_Up && key != Qt::Key_Down) {
        if (key != Qt::Key_Shift && !m_session->isApplying())
            m_session->cancel();
        return false;
    }
    if (m_session->isApplying() || (!m_resize && !begin(place)))
        return true;
    const std::size_t rank = m_resize->tile().box.size();
    const std::size_t fromLast =
        (isAcross ? 0 : 1) + (event.modifiers() & Qt::ShiftModifier ? 2 : 0);
    if (fromLast < rank)
        m_resize->grow(rank - 1 - fromLast, key == Qt::Key_Right || key == Qt::Key_Down ? 1 : -1);
    propose(arrowKeysHint(m_resize->tile()));
    return true;
}

bool TileHandles::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    const auto* key = type == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key && key->key() == Qt::Key_T && key->modifiers() == Qt::NoModifier) {
        pickNextHandle();
        return true;
    }
    if (watched == m_picture) {
        if (type == QEvent::Resize)
            m_session->cancel();
        // The picture may zoom, or lay itself out anew, once it has had this event.
        if (type == QEvent::Resize || type == QEvent::Move || type == QEvent::Show ||
            type == QEvent::Hide || type == QEvent::Wheel || type == QEvent::KeyPress)
            QMetaObject::invokeMethod(this, &TileHandles::placeHandles, Qt::QueuedConnection);
        return false;
    }
    const std::size_t place = std::ranges::find(m_handles, watched) - m_handles.begin();
    if (place == m_handles.size() || !m_picture)
        return false;
    switch (type) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
        return takeMouse(place, *static_cast<QMouseEvent*>(event));
    case QEvent::KeyPress:
        return takeKey(place, *key);
    case QEvent::FocusOut:
        if (!m_pressPoint && !m_session->isApplying())
            m_session->cancel();
        return false;
    default:
        return false;
    }
}

void TileHandles::paintEvent(QPaintEvent*)
{
    if (!m_resize)
        return;
    const Theme& theme = currentTheme();
    const QColor colour = m_session->isRefused() ? theme.refusal : theme.ink;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t place = 0; place < m_tiles.size(); ++place) {
        const ShownTile& shown = m_tiles[place];
        const Box box = m_resize->boxOf(shown.tile);
        const bool isDragged = place == m_resized;
        if (!isDragged && box == shown.tile.box)
            continue;
        for (QRectF rect : shown.rectsOf(box)) {
            if (!isDragged)
                rect &= shown.outline.place.box;
            fillRounded(painter, rect, 2, faded(colour, 0.13));
            strokeRounded(painter, rect, 2, theme.stage, 3.5);
            strokeRounded(painter, rect, 2, colour, isDragged ? 2 : 1.5, Qt::DashLine);
        }
    }
    const ShownTile& dragged = m_tiles[m_resized];
    drawHandle(painter, handlePointOf(dragged, m_resize->boxOf(dragged.tile)), colour, true);
}

} // namespace tilescope::inline pages::inline gestures

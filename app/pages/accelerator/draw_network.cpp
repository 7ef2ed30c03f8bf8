// The wires between the buffers and the PEs: buses that multicast, and links between neighbours.

#include "app/pages/accelerator/accelerator_scene.h"

#include <algorithm>
#include <map>

namespace tilescope::inline pages::inline accelerator {
namespace {

using CycleStage = AcceleratorScene::CycleStage;
using Feed = AcceleratorFrame::Feed;
using PeState = AcceleratorFrame::Pe::State;

constexpr double kQuietWire = 0.35;

/// A wire through the points, with rounded corners.
QPainterPath wireThrough(const std::vector<QPointF>& points)
{
    QPainterPath path(points.front());
    for (std::size_t at = 1; at + 1 < points.size(); ++at) {
        const auto towards = [&](const QPointF& other) {
            const qreal length = QLineF(points[at], other).length();
            return points[at] + (other - points[at]) * std::min(0.5, 7 / std::max(length, 1.0));
        };
        path.lineTo(towards(points[at - 1]));
        path.quadTo(points[at], towards(points[at + 1]));
    }
    path.lineTo(points.back());
    return path;
}

/// One operand's wires. A lane is a row or a column of PEs that share its words.
class Wiring {
public:
    Wiring(const AcceleratorScene& scene, int operand)
        : m_scene(scene),
          m_layout(scene.layout),
          m_operand(operand),
          m_route(m_layout.routes[operand]),
          m_isOutput(scene.run.tiling.operand(operand).isOutput()),
          m_hops(m_isOutput || scene.run.array().isSystolic),
          m_level(scene.run.linkIntoArray(operand).parent),
          m_shelf(*m_layout.bufferBands.at(m_level).tilePlaces[operand])
    {
        for (const Feed& feed : scene.frame.feeds) {
            if (feed.operand == operand)
                m_feeds.push_back(&feed);
        }
    }

    void draw()
    {
        if (m_route == Route::Direct) {
            drawDirect();
            return;
        }
        findLanes();
        if (m_lanes.empty())
            return;
        drawTrunk();
        for (const auto& [number, lane] : m_lanes) {
            if (m_layout.showsWires)
                m_hops ? drawHops(number, lane) : drawBus(number, lane);
            drawEdgeWord(number, lane);
        }
    }

private:
    struct Lane {
        std::vector<int> members;   ///< The PEs that are not idle, by their place along it.
        std::vector<int> fed;       ///< Those that take part in this cycle.
        const Feed* edge = nullptr; ///< What enters or leaves it in this cycle.
    };

    [[nodiscard]] bool isRows() const { return m_route == Route::Rows; }
    /// Lanes are worked out as rows; columns are their mirror image.
    [[nodiscard]] QPointF pointAt(qreal along, qreal across) const
    {
        return isRows() ? QPointF(along, across) : QPointF(across, along);
    }
    [[nodiscard]] QRectF boxAt(int lane, int place) const
    {
        const QRectF box = isRows() ? m_layout.peBox(place, lane) : m_layout.peBox(lane, place);
        return isRows() ? box : QRectF(box.topLeft().transposed(), box.size().transposed());
    }
    [[nodiscard]] qreal acrossOf(int lane) const
    {
        const qreal gap = isRows() ? m_layout.gap.height() : m_layout.gap.width();
        return m_hops || !m_layout.showsWires ? boxAt(lane, 0).center().y()
                                              : boxAt(lane, 0).top() - gap / 2;
    }
    [[nodiscard]] qreal chipLength() const
    {
        const QSizeF size = AcceleratorLayout::kChip;
        return m_layout.showsValues ? (isRows() ? size.width() : size.height()) : 7;
    }
    /// Where the lanes' words wait at the edge of the array.
    [[nodiscard]] qreal edgeAlong() const
    {
        const QRectF& grid = m_layout.grid;
        const qreal reach = chipLength() / 2 + (m_layout.showsValues ? 14 : 8);
        if (m_isOutput)
            return (isRows() ? grid.right() : grid.bottom()) + reach;
        return (isRows() ? grid.left() : grid.top()) - reach;
    }
    void drawLine(const QPointF& from, const QPointF& to, double strength, qreal width) const
    {
        m_scene.painter.setPen(
            QPen(m_scene.colourOf(m_operand, strength), width, Qt::SolidLine, Qt::RoundCap));
        m_scene.painter.drawLine(from, to);
    }

    void findLanes()
    {
        const auto placeOf = [&](int pe) {
            const std::pair place(pe / m_layout.columns, pe % m_layout.columns);
            return isRows() ? place : std::pair(place.second, place.first);
        };
        for (int pe = 0; pe < std::ssize(m_scene.frame.pes); ++pe) {
            if (m_scene.frame.pes[pe].state != PeState::Idle)
                m_lanes[placeOf(pe).first].members.push_back(placeOf(pe).second);
        }
        for (const Feed* feed : m_feeds) {
            for (const int pe : feed->pes) {
                // A sum that comes back in takes the same wires, but only its way out is drawn.
                if (feed->isOutward != m_isOutput)
                    continue;
                Lane& lane = m_lanes[placeOf(pe).first];
                lane.fed.push_back(placeOf(pe).second);
                // A sum over several lanes is one word, and leaves by the last.
                if (feed->isAtEdge && (!m_isOutput || pe == feed->pes.back()))
                    lane.edge = feed;
            }
        }
    }

    /// The wire from the tile to the array, or back. A dot travels along it while it carries data.
    void drawCarrier(std::vector<QPointF> points, bool isActive, bool goesOut, bool hasHead) const
    {
        if (goesOut)
            std::ranges::reverse(points);
        const QPainterPath path = wireThrough(points);
        const QColor colour = m_scene.colourOf(m_operand, isActive ? 0.9 : kQuietWire);
        if (hasHead)
            drawArrow(m_scene.painter, path, colour, 1.6);
        else
            m_scene.painter.strokePath(path, QPen(colour, 1.6));
        const double done = m_scene.progressOf(goesOut ? CycleStage::FromEdge : CycleStage::ToEdge);
        if (isActive && done > 0 && done < 1)
            drawDisc(m_scene.painter, path.pointAtPercent(done), 5, m_scene.colourOf(m_operand));
    }

    void drawTrunk() const
    {
        const bool isActive = std::ranges::any_of(
            m_lanes, [](const auto& lane) { return lane.second.edge != nullptr; });
        const QRectF& tile = m_shelf.place.box;
        const qreal first = acrossOf(m_lanes.begin()->first);
        const qreal last = acrossOf(m_lanes.rbegin()->first);
        const double strength = isActive ? 0.9 : kQuietWire;
        if (!m_isOutput && !isRows()) {
            const qreal x = tile.center().x();
            drawCarrier({{x, tile.bottom() + 4}, {x, edgeAlong()}}, isActive, false, false);
            drawLine({std::min(x, first), edgeAlong()}, {std::max(x, last), edgeAlong()}, strength,
                     1.6);
            return;
        }
        const qreal y =
            m_shelf.boundsOf(m_scene.frame.holdings[m_level][m_operand]->inUse).center().y();
        const qreal x =
            m_isOutput ? m_layout.array.body.right() - 2 : m_layout.array.body.left() + 2;
        const QPointF start(m_isOutput ? tile.right() + 6 : tile.left() - 3, y);
        const QPointF end = isRows() ? QPointF(edgeAlong(), last) : QPointF(first, edgeAlong());
        drawCarrier({start, {x, y}, {x, end.y()}, end}, isActive, m_isOutput, m_isOutput);
        if (isRows() && !m_layout.showsValues)
            drawLine({edgeAlong(), first}, end, strength, 1.6);
        for (const auto& [number, lane] : m_lanes) {
            if (isRows() && m_layout.showsValues && acrossOf(number) < last)
                drawLine({x, acrossOf(number)}, {edgeAlong(), acrossOf(number)}, strength, 1.6);
        }
    }

    void drawDirect() const
    {
        const QPointF inlet = m_scene.inletOf(m_operand);
        const bool comesIn = std::ranges::count(m_feeds, false, &Feed::isOutward) > 0;
        const bool goesOut =
            m_isOutput && (!comesIn || m_scene.progressOf(CycleStage::Summing) > 0);
        drawCarrier({{inlet.x(), m_shelf.place.box.bottom() + 6}, inlet}, !m_feeds.empty(), goesOut,
                    true);
        if (!m_layout.showsWires || m_scene.run.array().isSystolic ||
            m_scene.run.counts.levels[m_level].arrays[m_operand].spatialReuse <= 1)
            return;
        // A wire runs through the PEs that share a tile, such as those on a diagonal.
        const int child = m_scene.run.linkIntoArray(m_operand).child;
        std::map<std::int64_t, int> lastWithTile;
        for (int pe = 0; pe < std::ssize(m_scene.frame.pes); ++pe) {
            if (m_scene.frame.pes[pe].state == PeState::Idle)
                continue;
            const Box tile = m_scene.run.tiling.tileAt(child, m_operand, m_scene.frame.pointOf(pe));
            int& last =
                lastWithTile.try_emplace(m_scene.run.elementAt(m_operand, tile), pe).first->second;
            drawLine(m_layout.peBox(std::exchange(last, pe)).center(), m_layout.peBox(pe).center(),
                     m_feeds.empty() ? kQuietWire : 1, 1.8);
        }
    }

    /// One wire beside the lane, with a tap for each PE.
    void drawBus(int number, const Lane& lane) const
    {
        const qreal across = acrossOf(number);
        const auto tapOf = [&](int place) {
            const QRectF box = boxAt(number, place);
            return box.left() + box.width() * (isRows() ? 0.25 : 0.5);
        };
        const qreal end = tapOf(lane.members.back());
        const qreal reached =
            edgeAlong() + (end - edgeAlong()) * m_scene.progressOf(CycleStage::ToPes);
        drawLine(pointAt(edgeAlong(), across), pointAt(end, across), kQuietWire, 1.4);
        if (!lane.fed.empty())
            drawLine(pointAt(edgeAlong(), across), pointAt(reached, across), 1,
                     m_layout.showsValues ? 2 : 1.4);
        for (const int place : lane.members) {
            const bool isFed =
                std::ranges::count(lane.fed, place) > 0 && tapOf(place) <= reached + 0.01;
            drawLine(pointAt(tapOf(place), across),
                     pointAt(tapOf(place), boxAt(number, place).top()), isFed ? 1 : kQuietWire,
                     1.4);
            if (isFed && m_layout.showsValues)
                drawDisc(m_scene.painter, pointAt(tapOf(place), across), 2.6,
                         m_scene.colourOf(m_operand));
        }
    }

    /// An arrow into each PE from the one before or, for a sum, out of it to the next.
    void drawHops(int number, const Lane& lane) const
    {
        const double done =
            m_scene.progressOf(m_isOutput ? CycleStage::Summing : CycleStage::ToPes);
        const qreal across = acrossOf(number);
        for (const int place : lane.members) {
            const QRectF box = boxAt(number, place);
            qreal from = place == lane.members.front() ? edgeAlong() + chipLength() / 2
                                                       : boxAt(number, place - 1).right();
            qreal to = box.left();
            if (m_isOutput) {
                from = box.right();
                to = place == lane.members.back() ? edgeAlong() - chipLength() / 2
                                                  : boxAt(number, place + 1).left();
            }
            // Without a clock between the PEs, the sum ripples down within the cycle.
            const double due =
                m_scene.run.array().isSystolic ? 0 : place / (lane.members.back() + 1.0);
            const bool isLit = std::ranges::count(lane.fed, place) > 0 && done > due;
            if (!m_layout.showsValues) {
                drawLine(pointAt(from, across), pointAt(to, across), isLit ? 1 : kQuietWire, 1.6);
                continue;
            }
            drawArrow(m_scene.painter,
                      pathThrough({pointAt(from, across), pointAt(to - 2.5, across)}),
                      m_scene.colourOf(m_operand, isLit ? 1 : kQuietWire), isLit ? 1.8 : 1.2);
        }
    }

    void drawEdgeWord(int number, const Lane& lane) const
    {
        const qreal pitch = isRows() ? m_layout.pitch.height() : m_layout.pitch.width();
        const QSizeF small(7, std::clamp(pitch - 1, 1.0, 7.0));
        QRectF box({}, m_layout.showsValues ? AcceleratorLayout::kChip
                                            : (isRows() ? small : small.transposed()));
        box.moveCenter(pointAt(edgeAlong(), acrossOf(number)));
        if (!lane.edge ||
            m_scene.progressOf(m_isOutput ? CycleStage::Summing : CycleStage::ToEdge) < 0.9) {
            m_scene.drawChip(box, m_operand, {}, 0.2);
            return;
        }
        const QString words = AcceleratorScene::tr("%1 w").arg(volumeOf(lane.edge->tile));
        m_scene.drawChip(box, m_operand, lane.edge->value ? valueText(*lane.edge->value) : words);
    }

    const AcceleratorScene& m_scene;
    const AcceleratorLayout& m_layout;
    int m_operand;
    Route m_route;
    bool m_isOutput;
    bool m_hops; ///< Words pass from PE to PE, rather than along a bus.
    int m_level;
    const AcceleratorLayout::TilePlace& m_shelf;
    std::vector<const Feed*> m_feeds;
    std::map<int, Lane> m_lanes;
};

} // namespace

QPointF AcceleratorScene::inletOf(int operand) const
{
    const AcceleratorLayout::BufferBand& bufferBand =
        layout.bufferBands.at(run.linkIntoArray(operand).parent);
    return {bufferBand.tilePlaces[operand]->place.box.center().x(), layout.array.card.top() + 5};
}

void AcceleratorScene::drawNetwork() const
{
    for (int operand = 0; operand < run.tiling.operandCount(); ++operand)
        Wiring(*this, operand).draw();
}

} // namespace tilescope::inline pages::inline accelerator

// The levels outside the PEs: their tiles, their capacity, and the tiles that move between them.

#include "app/pages/accelerator/accelerator_scene.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/model/accelerator/constraints.h"

#include <algorithm>

namespace tilescope::inline pages::inline accelerator {
namespace {

using TilePlace = AcceleratorLayout::TilePlace;

void drawTileLabel(const AcceleratorScene& scene, const TilePlace& tilePlace, int level,
                   int operand)
{
    const Qt::Alignment side = tilePlace.isLabelledLeft ? Qt::AlignRight : Qt::AlignLeft;
    QRectF line(tilePlace.label.topLeft(), QSizeF(tilePlace.label.width(), 17));
    drawLabel(scene.painter, line, QString::fromStdString(scene.run.tiling.operand(operand).name),
              codeFont(kBodyPx, QFont::Bold), scene.theme.text(scene.hueOf(operand)), side);
    const auto addLine = [&](const QString& text) {
        const QFont font = uiFont(12);
        if (text.isEmpty() || line.bottom() + 15 > tilePlace.label.bottom() ||
            textWidth(text, font) > line.width())
            return;
        line.translate(0, 16);
        drawLabel(scene.painter, line, text, font, scene.theme.muted, side);
    };
    if (level + 1 < scene.run.mapping.levelCount()) {
        const double uses = scene.run.counts.levels[level].arrays[operand].usesPerWord;
        addLine(AcceleratorScene::tr("used %1").arg(QString::fromStdString(timesText(uses))));
    }
    QStringList sides;
    for (const Range& range : tilePlace.tile) {
        if (range.size() > 1 || tilePlace.tile.size() < 3)
            sides.append(QString::number(range.size()));
    }
    addLine(sides.join(sides.size() > 2 ? "×" : " × "));
}

void drawTilePlace(const AcceleratorScene& scene, const TilePlace& tilePlace, int level,
                   int operand)
{
    const AcceleratorRun& run = scene.run;
    const AcceleratorFrame::Holding& holding = *scene.frame.holdings[level][operand];
    const bool isLast = level + 1 == run.mapping.levelCount();
    GridPainter grid(tilePlace.place);
    const auto fill = [&](const Box& box, const QColor& colour) {
        for (const Cells& cells : tilePlace.cellsOf(box))
            grid.fill(cells, colour);
    };
    bool isAwaited = false;
    for (const LevelLink& link : run.mapping.links()) {
        if (link.child == level && link.operand == operand)
            isAwaited =
                scene.frame.holdings[link.parent][operand]->wordsIn >= volumeOf(holding.tile) &&
                scene.progressOf(AcceleratorScene::CycleStage::TileIn) < 1;
    }
    fill(holding.tile, isLast || isAwaited ? scene.blankColour() : scene.colourOf(operand, 0.45));
    if (!isAwaited) {
        for (const Box& box : holding.visited)
            fill(box, scene.colourOf(operand, isLast ? 0.4 : 0.6));
        fill(holding.inUse, scene.colourOf(operand));
    }
    grid.draw(scene.painter, scene.theme.card);

    const std::vector<Cells> used = tilePlace.cellsOf(holding.inUse);
    if (!isAwaited && used.size() <= (tilePlace.place.cellSize() >= 3 ? 8U : 1U) &&
        volumeOf(holding.inUse) < volumeOf(holding.tile)) {
        for (const Cells& cells : used)
            strokeRounded(scene.painter, tilePlace.place.rectOf(cells).adjusted(-1, -1, 0, 0), 2,
                          scene.theme.ink, 1.3);
    }
    if (scene.hoveredPe &&
        scene.frame.pes[*scene.hoveredPe].state != AcceleratorFrame::Pe::State::Idle) {
        const Box element =
            run.tiling.tileAt(kMultipliers, operand, scene.frame.pointOf(*scene.hoveredPe));
        drawDisc(scene.painter, tilePlace.boundsOf(element).center() - QPointF(0.5, 0.5), 3.5,
                 scene.theme.ink, QPen(scene.theme.card, 1));
    }
    drawTileLabel(scene, tilePlace, level, operand);
}

void drawBypass(const AcceleratorScene& scene, const AcceleratorLayout::BufferBand& bufferBand,
                int operand)
{
    // The note is placed under the array's label in the last level, and so clear of any wire.
    const TilePlace& whole = *scene.layout.bufferBands.rbegin()->second.tilePlaces[operand];
    const Qt::Alignment side = whole.isLabelledLeft ? Qt::AlignRight : Qt::AlignLeft;
    const QRectF line(whole.label.left(), bufferBand.body.top(), whole.label.width(), 17);
    drawLabel(scene.painter, line, QString::fromStdString(scene.run.tiling.operand(operand).name),
              codeFont(kBodyPx, QFont::Bold), scene.colourOf(operand, 0.7), side);
    drawLabel(scene.painter, line.translated(0, 16), AcceleratorScene::tr("bypasses"), uiFont(12),
              scene.theme.muted, side);
}

/// Draws the tiles side by side, on a bar that shows the level's capacity.
void drawCapacity(const AcceleratorScene& scene, const QRectF& bar, int level)
{
    const Tiling& tiling = scene.run.tiling;
    const std::int64_t words = *scene.run.machine.levels[level].words;
    const std::int64_t needed = wordsNeeded(tiling, level);
    const qreal perWord = bar.width() / static_cast<qreal>(std::max(words, needed));
    fillRounded(scene.painter, bar, 4, scene.theme.card);
    QRectF part = bar;
    const qreal limit = bar.left() + perWord * static_cast<qreal>(words);
    const auto firstThatFits = [&](const QStringList& texts, const QRectF& room) {
        const auto found = std::ranges::find_if(texts, [&](const QString& text) {
            return textWidth(text, uiFont(kSmallPx, QFont::DemiBold)) + 6 <= room.width();
        });
        return found == texts.end() ? QString() : *found;
    };
    const auto addPart = [&](std::int64_t size, const QString& label, const QColor& colour) {
        part.setWidth(std::max(perWord * static_cast<qreal>(size), 2.5));
        fillRounded(scene.painter, part.adjusted(0, 0, -1.5, 0), 3, colour);
        const QString number = QString::fromStdString(withCommas(size));
        const QRectF room = widerSideOf(part, limit);
        drawLabel(scene.painter, room, firstThatFits({label.arg(number), number}, room),
                  uiFont(kSmallPx, QFont::DemiBold),
                  colour == scene.theme.card ? scene.theme.muted : inkOn(colour), Qt::AlignHCenter);
        part.moveLeft(part.right());
    };
    std::int64_t tiles = 0;
    for (int operand = 0; operand < tiling.operandCount(); ++operand) {
        const std::int64_t own = wordsNeeded(tiling, level, operand);
        tiles += own;
        if (own > 0)
            addPart(own, QString::fromStdString(tiling.operand(operand).name) + " %1",
                    scene.colourOf(operand));
    }
    if (needed > tiles)
        addPart(needed - tiles, AcceleratorScene::tr("next tiles %1"), scene.theme.neutral);
    if (needed < words)
        addPart(words - needed, AcceleratorScene::tr("%1 free"), scene.theme.card);
    if (needed <= words) {
        strokeRounded(scene.painter, bar, 4, scene.theme.neutral, 1);
        return;
    }
    const QRectF excess = bar.adjusted(limit - bar.left(), -2, 0, 2);
    scene.painter.fillRect(excess.adjusted(0, excess.height() - 4, 0, 0), scene.theme.refusal);
    strokeRounded(scene.painter, excess, 2, scene.theme.refusal, 2);
}

void drawTileWire(const AcceleratorScene& scene, const LevelLink& link)
{
    const AcceleratorFrame::Holding& holding = *scene.frame.holdings[link.parent][link.operand];
    const QRectF& outer =
        scene.layout.bufferBands.at(link.parent).tilePlaces[link.operand]->place.box;
    const QRectF& inner =
        scene.layout.bufferBands.at(link.child).tilePlaces[link.operand]->place.box;
    const QPointF top(inner.center().x(), outer.bottom() + 5);
    const QPointF bottom(inner.center().x(), inner.top() - 5);
    const bool goesOut = scene.run.tiling.operand(link.operand).isOutput() &&
                         (holding.wordsIn == 0 || holding.wordsOut > 0);
    const bool isActive = holding.wordsIn + holding.wordsOut > 0;
    const QPainterPath path = goesOut ? pathThrough({bottom, top}) : pathThrough({top, bottom});
    drawArrow(scene.painter, path, scene.colourOf(link.operand, isActive ? 1 : 0.5),
              isActive ? 2.2 : 1.4);
}

void drawFlyingTile(const AcceleratorScene& scene, const LevelLink& link, double inwards)
{
    if (inwards <= 0 || inwards >= 1)
        return;
    const TilePlace& outer = *scene.layout.bufferBands.at(link.parent).tilePlaces[link.operand];
    const TilePlace& inner = *scene.layout.bufferBands.at(link.child).tilePlaces[link.operand];
    const QRectF from = outer.boundsOf(inner.tile);
    const QRectF to = inner.boundsOf(inner.tile);
    const QRectF box(from.topLeft() + (to.topLeft() - from.topLeft()) * inwards,
                     from.size() + (to.size() - from.size()) * inwards);
    fillRounded(scene.painter, box, 2, faded(scene.colourOf(link.operand), 0.85));
    strokeRounded(scene.painter, box, 2, scene.theme.ink, 1.3);
}

/// Words that a PE receives or sends individually move in a straight line.
void drawFlyingWords(const AcceleratorScene& scene)
{
    constexpr std::size_t kMostFlying = 1024;
    const double arrival = scene.progressOf(AcceleratorScene::CycleStage::ToPes);
    const double departure = scene.progressOf(AcceleratorScene::CycleStage::Summing);
    const qreal side = std::clamp(scene.layout.pitch.height() * 0.45, 3.0, 20.0);
    for (const AcceleratorFrame::Feed& feed :
         std::span(scene.frame.feeds).first(std::min(scene.frame.feeds.size(), kMostFlying))) {
        const double inwards = feed.isOutward ? 1 - departure : arrival;
        if (scene.layout.routes[feed.operand] != Route::Direct || inwards <= 0 || inwards >= 1)
            continue;
        const QPointF inlet = scene.inletOf(feed.operand);
        for (const int pe : feed.pes) {
            QRectF box(0, 0, side, side);
            box.moveCenter(inlet + (scene.layout.peBox(pe).center() - inlet) * inwards);
            scene.drawChip(box, feed.operand,
                           feed.value && scene.layout.showsValues ? valueText(*feed.value)
                                                                  : QString());
        }
    }
}

} // namespace

void AcceleratorScene::drawBuffers() const
{
    for (const LevelLink& link : run.mapping.links()) {
        if (link.child >= run.arrayLevel())
            drawTileWire(*this, link);
    }
    for (const auto& [level, bufferBand] : layout.bufferBands) {
        for (int operand = 0; operand < run.tiling.operandCount(); ++operand) {
            if (bufferBand.tilePlaces[operand])
                drawTilePlace(*this, *bufferBand.tilePlaces[operand], level, operand);
            else
                drawBypass(*this, bufferBand, operand);
        }
        if (!bufferBand.capacity.isEmpty())
            drawCapacity(*this, bufferBand.capacity, level);
    }
}

void AcceleratorScene::drawTransfers() const
{
    for (const LevelLink& link : run.mapping.links()) {
        if (link.child < run.arrayLevel())
            continue;
        const AcceleratorFrame::Holding& holding = *frame.holdings[link.parent][link.operand];
        if (holding.wordsIn > 0)
            drawFlyingTile(*this, link, progressOf(CycleStage::TileIn));
        if (holding.wordsOut > 0)
            drawFlyingTile(*this, link, 1 - progressOf(CycleStage::TileOut));
    }
    drawFlyingWords(*this);
}

} // namespace tilescope::inline pages::inline accelerator

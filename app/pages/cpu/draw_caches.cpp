#include "app/pages/cpu/cpu_scene.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"
#include "core/machine/description.h"

#include <algorithm>

namespace tilescope::inline pages::inline cpu {
namespace {

using Outcome = CacheFrame::Level::Outcome;

constexpr qreal kNarrowestCell = 4;

QString addressText(const CacheFrame::Level& level)
{
    // Between two digits, the font would draw the x as a times sign.
    const QChar noLigature(0x200C);
    return CpuScene::tr("tag 0x%1 · set %2 · offset %3")
        .arg(noLigature + QString::number(static_cast<qulonglong>(level.tag), 16))
        .arg(level.set)
        .arg(level.offset);
}

void drawSlots(const CpuScene& scene, const CacheFrame::Level& level,
               const CpuLayout::LevelPlace& place, bool isFirst)
{
    const Theme& theme = scene.theme;
    for (int at = 0; at < std::ssize(level.ways); ++at) {
        const CacheFrame::Slot& slot = level.ways[at];
        const QRectF& box = place.slotBoxes[at];
        const int hue = scene.hues.of(slot.array);
        const bool isCurrent = at == level.slot && level.outcome != Outcome::NotAsked;
        if (isCurrent && level.outcome == Outcome::Miss && !scene.hasLineLanded()) {
            fillRounded(scene.painter, box, 3, theme.stage);
            strokeRounded(scene.painter, box, 3, theme.text(hue), 1.6, Qt::DashLine);
            const QString evicted = QString::fromStdString(level.evicted.name);
            if (place.isDetailed && !evicted.isEmpty()) {
                drawLabel(scene.painter, box, CpuScene::tr("evicts"), uiFont(12), theme.muted,
                          Qt::AlignHCenter);
                drawSlotLabel(scene, place.slotLabels[at], evicted, theme.ink, QFont::Medium);
            }
            continue;
        }
        if (slot.array == CacheFrame::kNoArray) {
            fillRounded(scene.painter, box, 3, blended(theme.card, theme.rule, 0.7));
            continue;
        }
        drawLine(scene.painter, box, slot.elements, scene.lineColour(slot.array, slot.recency));
        const bool awaitsWrite =
            isCurrent && isFirst && scene.frame.isWrite && scene.elementProgress() < 1;
        if (slot.isDirty && !awaitsWrite)
            drawDirtyMark(scene.painter, box, theme.ink);
        if (isCurrent && !isFirst)
            strokeRounded(scene.painter, box, 3, theme.ink, 2);
        if (place.isDetailed)
            drawSlotLabel(scene, place.slotLabels[at], QString::fromStdString(slot.name),
                          slot.recency > 0.5 ? theme.text(hue) : theme.muted,
                          slot.recency > 0.5 ? QFont::Bold : QFont::Normal);
    }
}

void drawOverview(const CpuScene& scene, const CacheFrame::Level& level, const QRectF& box)
{
    const int columns = level.overviewColumns;
    const int rows = static_cast<int>(level.overview.size()) / columns;
    GridPainter grid({box, {0, 0, rows, columns}});
    grid.fill({0, 0, rows, columns}, blended(scene.theme.card, scene.theme.rule, 0.7));
    for (int at = 0; at < rows * columns; ++at)
        if (level.overview[at] != CacheFrame::kNoArray)
            grid.fill({at / columns, at % columns}, scene.lineColour(level.overview[at], 0.7));
    grid.draw(scene.painter, Qt::transparent);
    const qreal width = box.width() / columns;
    const QRectF set(box.left() + level.overviewColumn * width, box.top(), width, box.height());
    strokeRounded(scene.painter, set.adjusted(-1, -2, 1, 2), 1, scene.theme.ink, 1.4);
}

void drawOverviewCaption(const CpuScene& scene, const CacheLevel& rules,
                         const CpuLayout::LevelPlace& place)
{
    const QString sets = QString::fromStdString(withCommas(rules.setCount()));
    QRectF box(place.overview.left(), place.caption.top(), place.overview.width() + 10,
               place.caption.height());
    QString caption = CpuScene::tr("the whole cache: %1 sets across, ways down").arg(sets);
    if (textWidth(caption, uiFont(12)) > box.width())
        caption = CpuScene::tr("all %1 sets, side by side").arg(sets);
    if (rules.setCount() == 1 || textWidth(caption, uiFont(12)) > box.width())
        caption = CpuScene::tr("the whole cache");
    box.setWidth(drawLabel(scene.painter, box, caption, uiFont(12), scene.theme.muted));
    scene.captions += box.toRect();
}

void drawStripText(const CpuScene& scene, const CacheLevel& rules, const CacheFrame::Level& level,
                   const CpuLayout::LevelPlace& place)
{
    const Theme& theme = scene.theme;
    QRectF line = place.heading;
    line.setHeight(line.height() / 2);
    const qreal nameWidth = drawLabel(scene.painter, line, QString::fromStdString(rules.name),
                                      uiFont(kTitlePx, QFont::DemiBold), theme.ink);
    if (level.outcome != Outcome::NotAsked) {
        const bool isHit = level.outcome == Outcome::Hit;
        const QString word = isHit ? CpuScene::tr("hit") : CpuScene::tr("miss");
        const QFont font = uiFont(12, QFont::DemiBold);
        const QRectF badge(line.left() + nameWidth + 10, line.center().y() - 8,
                           textWidth(word, font) + 14, 17);
        if (isHit)
            fillRounded(scene.painter, badge, 8, theme.ink);
        else
            strokeRounded(scene.painter, badge, 8, theme.ink, 1.2, Qt::DashLine);
        drawLabel(scene.painter, badge, word, font, isHit ? theme.stage : theme.ink,
                  Qt::AlignHCenter);
    }
    const QString shape =
        QString::fromStdString(bytesText(rules.sizeBytes)) + ", " + waysText(rules);
    drawLabel(scene.painter, line.translated(0, line.height() + 2), shape,
              fittedFont(uiFont(12), shape, line.width() - 10, 10), theme.muted);
    if (place.card.height() < CpuLayout::kLeastCaptioned || !place.sets.empty())
        return;
    if (!level.overview.empty())
        drawOverviewCaption(scene, rules, place);
    QString caption = CpuScene::tr("the outlined set's ways: %1").arg(addressText(level));
    if (textWidth(caption, uiFont(12)) > place.caption.width())
        caption = CpuScene::tr("one set's ways: %1").arg(addressText(level));
    if (level.showsAllSlots || textWidth(caption, uiFont(12)) > place.caption.width())
        caption = addressText(level);
    if (rules.isExclusive)
        caption = CpuScene::tr("exclusive · %1").arg(addressText(level));
    QRectF written = place.caption;
    written.setWidth(drawLabel(scene.painter, written, caption, uiFont(12), theme.muted));
    scene.captions += written.toRect();
}

void drawDetailedText(const CpuScene& scene, const CacheLevel& rules,
                      const CacheFrame::Level& level, const CpuLayout::LevelPlace& place)
{
    const Theme& theme = scene.theme;
    QString remark = CpuScene::tr("%1 lines, %2").arg(rules.lineCount()).arg(waysText(rules));
    if (rules.setCount() > 1) {
        remark += " · " + addressText(level);
        // Only the slots of this set may hold the line.
        for (std::int64_t at = level.set * rules.ways; at < (level.set + 1) * rules.ways; ++at)
            fillRounded(scene.painter,
                        place.slotBoxes[at].united(place.slotLabels[at]).adjusted(0, -4, 0, 4), 5,
                        theme.rule);
    }
    const qreal width = drawHeading(
        scene.painter, place.heading,
        CpuScene::tr("%1 cache").arg(QString::fromStdString(rules.name)), remark, theme);
    scene.captions += QRectF(place.heading.topLeft(), QSizeF(width, place.heading.height()))
                          .toRect()
                          .adjusted(0, 3, 0, -3);
}

} // namespace

QString waysText(const CacheLevel& level)
{
    return translated(associativityOf(level));
}

void drawDirtyMark(QPainter& painter, const QRectF& box, const QColor& colour)
{
    const qreal side = std::min({9.0, box.width(), box.height() * 0.6});
    const QPointF corner = box.topRight();
    fillPolygon(painter, {corner, corner - QPointF(side, 0), corner + QPointF(0, side)}, colour);
}

/// A long array name is dropped: the colour shows the array, but only subscripts show the line.
/// Of a trace's address, the last digits do.
void drawSlotLabel(const CpuScene& scene, const QRectF& box, QString text, const QColor& colour,
                   QFont::Weight weight)
{
    constexpr int kLeastPixels = 10;
    if (textWidth(text, codeFont(kLeastPixels, weight)) > box.width() + 1)
        text = text.startsWith("0x") ? QFontMetricsF(codeFont(kLeastPixels, weight))
                                           .elidedText(text, Qt::ElideLeft, box.width())
                                     : text.mid(text.indexOf('['));
    const qreal width =
        drawLabel(scene.painter, box, text,
                  fittedFont(codeFont(kSmallPx, weight), text, box.width(), kLeastPixels), colour,
                  Qt::AlignHCenter);
    scene.captions += QRectF(box.center() - QPointF(width / 2, 7), QSizeF(width, 14)).toRect();
}

QRectF cellBox(const QRectF& slot, int cell, int elements)
{
    const qreal pitch = (slot.width() + 1) / std::max(elements, 1);
    return {slot.left() + cell * pitch, slot.top(), std::max(pitch - 1, 2.0), slot.height()};
}

void drawLine(QPainter& painter, const QRectF& box, int elements, const QColor& colour)
{
    if (box.width() < kNarrowestCell * elements)
        elements = 1;
    for (int cell = 0; cell < elements; ++cell) {
        const QRectF part = cellBox(box, cell, elements);
        fillRounded(painter, part, part.width() > 8 ? 2.5 : 1, colour);
    }
}

void CpuScene::drawCaches() const
{
    const std::size_t firstShared = layout.cores ? layout.cores->levels.size() : 0;
    for (std::size_t number = firstShared; number < frame.levels.size(); ++number) {
        const CacheFrame::Level& level = frame.levels[number];
        const CpuLayout::LevelPlace& place = layout.levels[number];
        fillRounded(painter, place.card, 9, theme.card);
        if (place.isDetailed)
            drawDetailedText(*this, cpu.levels[number], level, place);
        else
            drawStripText(*this, cpu.levels[number], level, place);
        if (!level.overview.empty())
            drawOverview(*this, level, place.overview);
        drawSlots(*this, level, place, number == 0);
        if (!place.sets.empty())
            drawSetNumbers(place, level.set);
    }

    if (layout.cores) {
        drawCores();
        return;
    }
    // The key goes beside the heading if it fits, since elements move through the gap below.
    const CpuLayout::LevelPlace& first = layout.levels.front();
    const QString key = tr("dirty (written to)");
    const qreal width = textWidth(key, uiFont(12));
    QRectF keyBox(first.card.right() - width, first.heading.top() + 6, width, 18);
    if (!first.isDetailed || captions.intersects(keyBox.adjusted(-30, 0, 0, 0).toRect()))
        keyBox.moveTopLeft(first.card.bottomLeft() + QPointF(16, 3));
    drawLabel(painter, keyBox, key, uiFont(12), theme.muted);
    captions += keyBox.toRect();
    drawDirtyMark(painter, {keyBox.left() - 15, keyBox.top() + 4, 9, 15}, theme.ink);
}

} // namespace tilescope::inline pages::inline cpu

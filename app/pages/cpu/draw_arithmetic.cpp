#include "app/pages/cpu/cpu_scene.h"
#include "app/widgets/rich_text.h"

namespace tilescope::inline pages::inline cpu {
namespace {

using Operand = CacheFrame::Operand;

/// The wire between an operand and its element in the first level, with the value on it.
void drawOperandWire(const CpuScene& scene, const Operand& operand, const QRectF& box)
{
    const bool isMoving = operand.state == Operand::State::Moving;
    const CpuLayout::LevelPlace& first = scene.layout.levels.front();
    if (isMoving ? scene.frame.isPrefetch || !scene.hasLineLanded() : operand.slot < 0)
        return;
    // Of a core's large cache, only the line of the present access is drawn.
    if (operand.slot >= 0 && first.slotBoxes[operand.slot].isEmpty())
        return;
    QPointF source(box.center().x(), first.card.bottom()); // a write that goes around the cache
    if (operand.slot >= 0) {
        const QRectF cell = cellBox(first.slotBoxes[operand.slot], operand.cell,
                                    scene.frame.levels.front().ways[operand.slot].elements);
        strokeRounded(scene.painter, cell, 3, scene.theme.ink, 2);
        source = {cell.center().x(), cell.bottom() + 2};
    }
    const QPointF sink(box.center().x(), box.top() - 3);
    const QPointF exit(source.x(), std::max(source.y(), first.card.bottom() - 12));
    QPainterPath wire(source);
    wire.lineTo(exit);
    wire.connectPath(wireBetween(exit, sink));
    if (isMoving && scene.frame.isWrite)
        wire = wire.toReversed();
    const QColor colour = scene.theme.fill(scene.hues.of(operand.array));
    scene.drawWire(wire, colour, isMoving ? 2.4 : 1.5);

    const double progress = scene.elementProgress();
    if (!isMoving || progress >= 1)
        return;
    const QString value = operand.value ? valueText(*operand.value) : QString();
    const QFont font = uiFont(kSmallPx, QFont::DemiBold);
    QRectF token(0, 0, value.isEmpty() ? 14 : std::max(22.0, textWidth(value, font) + 10),
                 value.isEmpty() ? 14 : 22);
    token.moveCenter(wire.pointAtPercent(progress));
    // A result is round, and what is read is square.
    const qreal radius = scene.frame.isWrite ? token.height() / 2 : 3;
    fillRounded(scene.painter, token, radius, colour);
    strokeRounded(scene.painter, token, radius, scene.theme.ink, 1.6);
    drawLabel(scene.painter, token, value, font, inkOn(colour), Qt::AlignHCenter);
}

void drawOperand(const CpuScene& scene, const Operand& operand,
                 const CpuLayout::OperandPlace& place)
{
    const Theme& theme = scene.theme;
    const int hue = scene.hues.of(operand.array);
    const bool isMoving = operand.state == Operand::State::Moving;
    const bool isHere = operand.state == Operand::State::Held ||
                        (isMoving && (scene.frame.isWrite || scene.elementProgress() >= 1));
    const qreal room = place.box.width() - 6;
    if (isMoving && scene.frame.isPrefetch) {
        const QString text = CpuScene::tr("no wait");
        strokeRounded(scene.painter, place.box, 7, theme.neutral, 1.6, Qt::DotLine);
        drawLabel(scene.painter, place.box, text, fittedFont(uiFont(14), text, room), theme.muted,
                  Qt::AlignHCenter);
    } else if (isHere) {
        fillRounded(scene.painter, place.box, 7, theme.wash(hue, 0.15));
        strokeRounded(scene.painter, place.box, 7, theme.fill(hue), isMoving ? 2.6 : 1.6);
        const QString text = operand.value ? valueText(*operand.value) : CpuScene::tr("ready");
        const QFont font = operand.value ? uiFont(kHeadlinePx, QFont::DemiBold) : uiFont(kSmallPx);
        drawLabel(scene.painter, place.box, text, fittedFont(font, text, room), theme.ink,
                  Qt::AlignHCenter);
    } else {
        strokeRounded(scene.painter, place.box, 7, isMoving ? theme.text(hue) : theme.neutral, 1.6,
                      Qt::DashLine);
        const QString text = CpuScene::tr("waiting");
        if (isMoving && !scene.hasLineLanded())
            drawLabel(scene.painter, place.box, text, fittedFont(uiFont(14), text, room),
                      theme.text(hue), Qt::AlignHCenter);
    }
    const QString name = QString::fromStdString(operand.name);
    drawLabel(scene.painter, place.label, name,
              fittedFont(codeFont(kBodyPx, QFont::Bold), name, place.label.width()),
              theme.text(hue), Qt::AlignHCenter);
}

} // namespace

void CpuScene::drawArithmetic() const
{
    const QRectF& heading = layout.arithmeticHeading;
    QString title = translated(frame.operation);
    if (frame.cores)
        title = tr("Core %1: %2").arg(frame.cores->active).arg(title);
    drawLabel(painter, {heading.left(), heading.top() + 2, heading.width(), 24}, title,
              fittedFont(uiFont(kTitlePx, QFont::DemiBold), title, heading.width() - 8, 12),
              theme.ink);
    drawMessage(painter, heading.adjusted(0, 26, -8, 6), verbatim(frame.iteration), kNoteStyle,
                theme, hues);

    const QFont symbolFont = uiFont(layout.symbolPixels, QFont::Medium);
    for (std::size_t at = 0; at < frame.operands.size(); ++at) {
        const CpuLayout::OperandPlace& place = layout.operands[at];
        drawLabel(painter, place.symbol, symbolText(frame.operands[at].before), symbolFont,
                  theme.ink, Qt::AlignHCenter);
        drawOperand(*this, frame.operands[at], place);
    }
    drawLabel(painter, layout.lastSymbol, symbolText(frame.afterOperands), symbolFont, theme.ink,
              Qt::AlignHCenter);
    // The moving value goes on top.
    for (const Operand::State state : {Operand::State::Held, Operand::State::Moving})
        for (std::size_t at = 0; at < frame.operands.size(); ++at)
            if (frame.operands[at].state == state)
                drawOperandWire(*this, frame.operands[at], layout.operands[at].box);
}

} // namespace tilescope::inline pages::inline cpu

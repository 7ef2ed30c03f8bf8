#include "app/pages/gpu/gpu_painter.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"

#include <QRegularExpression>
#include <algorithm>

namespace tilescope::inline pages::inline gpu {
namespace {

constexpr double kBlockStrength = 0.22;
constexpr double kTileStrength = 0.42;
constexpr double kDoneStrength = 0.66;

/// A formula that is too long for the card loses its subscripts, and then its end.
Message formulaCaption(const WarpFrame& frame, qreal width)
{
    static const QRegularExpression subscript(R"(\[[^][]*\])");
    QString formula = QString::fromStdString(frame.formula);
    if (textWidth(formula, codeFont(11)) > width)
        formula.remove(subscript);
    formula = QFontMetricsF(codeFont(11)).elidedText(formula, Qt::ElideRight, width);
    return formula.isEmpty() ? msg("only copies") : msg("%1", code(formula.toStdString()));
}

/// The user's own line, or its number if it is too long for the card.
Message lineCaption(const QString& text, const WarpFrame& frame, qreal width)
{
    return textWidth(text, codeFont(11)) <= width ? msg("%1", code(text.toStdString()))
                                                  : msg("Line %1", frame.span.line);
}

} // namespace

QRectF GpuPainter::targetOf(const ShownRequest& request, const ArraySpot& spot)
{
    if (request.cells.empty())
        return spot.place.box;
    return visiblePart(spot.place.rectOf(boundsOf(request.cells)), spot.place.box);
}

void GpuPainter::drawArray(const ArraySpot& spot, const std::optional<ShownRequest>& request,
                           bool isShared) const
{
    const ShownArray& shown = *spot.shown;
    const int hue = hues.of(shown.array);
    const bool isUsed = request && request->array == shown.array;
    // A store shows in the array only once it has arrived.
    const bool isLit = isUsed && request->when != ShownRequest::When::Next &&
                       (!request->isStore || trunkShare(*request) == 0);
    const std::vector<Cells> none;
    spot.drawLayers(painter, theme, isShared ? theme.card : theme.stage,
                    {{shown.grid.panels(), isShared ? theme.stage : theme.untouched},
                     {shown.ofBlock, theme.wash(hue, kBlockStrength)},
                     {shown.tile, theme.wash(hue, kTileStrength)},
                     {shown.done, theme.wash(hue, isShared ? 0.5 : kDoneStrength)},
                     {isLit ? request->cells : none, theme.fill(hue)}});
    markWrongElements(shown.array, spot.place);
    if (spot.overview)
        markWrongElements(shown.array, *spot.overview);

    if (!shown.tile.empty()) {
        if (shown.grid.panels().size() == 1)
            spot.drawTileRules(painter, boundsOf(shown.tile), theme.stage);
        const QRectF tile = spot.place.rectOf(boundsOf(shown.tile));
        if (tile.intersects(spot.place.box))
            strokeRounded(painter, visiblePart(tile, spot.place.box).adjusted(-1, -1, 0.5, 0.5), 2,
                          theme.ink, 1.5);
    }
    if (isUsed && isShared)
        strokeRounded(painter, targetOf(*request, spot).adjusted(-1, -1, 0.5, 0.5), 2,
                      theme.text(hue), 1.5, isLit ? Qt::SolidLine : Qt::DashLine);

    const std::string& name = nest.arrays[shown.array].name;
    if (name == highlight || nest.arrays[nest.originalOf(shown.array)].name == highlight)
        strokeRounded(painter, spot.place.box.adjusted(-4, -4, 3, 3), 5, theme.fill(hue), 2.5);
    spot.drawName(painter, theme.text(hue));
}

void GpuPainter::drawGlobalArrays() const
{
    const auto [x, y, z] = frame.blockIndex;
    QString block = tr("block %1").arg(x);
    if (frame.grid[2] > 1)
        block = tr("block x = %1, y = %2, z = %3").arg(x).arg(y).arg(z);
    else if (frame.grid[1] > 1)
        block = tr("block x = %1, y = %2").arg(x).arg(y);
    const bool zooms = std::ranges::any_of(
        layout.globals, [](const ArraySpot& spot) { return spot.overview.has_value(); });
    const QString remark = zooms ? tr("close-ups; tinted: what %1 touches; outlined: its tile")
                                 : tr("tinted: what %1 touches; outlined: its tile");
    drawHeading(painter, layout.heading, tr("Global memory"),
                frame.isSummary
                    ? tr("strong: used in this step; pale: used earlier; outlined: one tile")
                    : remark.arg(block),
                theme);
    for (const ArraySpot& spot : layout.globals)
        drawArray(spot, frame.global, false);
}

void GpuPainter::drawCard(const QRectF& card, const QString& title, const Message& remark) const
{
    fillRounded(painter, card, 10, theme.card);
    const QRectF line(card.left() + 12, card.top() + 5, card.width() - 22, 22);
    const qreal taken =
        drawLabel(painter, line, title, uiFont(kBodyPx, QFont::DemiBold), theme.ink);
    const QRectF rest = line.adjusted(taken + 8, 1, 0, 0);
    if (textWidth(translated(remark), uiFont(kSmallPx)) <= rest.width())
        drawNote(painter, rest, translated(remark), theme);
}

void GpuPainter::drawSharedCard() const
{
    if (frame.buffers.empty())
        return;
    drawCard(layout.sharedCard, tr("Shared memory"),
             msg("%1 a block", bytesText(frame.sharedBytes)));
    for (const ArraySpot& spot : layout.buffers)
        drawArray(spot, frame.shared, true);
}

int GpuPainter::registerHue() const
{
    for (const ShownRegisters& registers : frame.registers)
        if (hues.of(registers.array) != Hues::kNone)
            return hues.of(registers.array);
    return Hues::kNone;
}

void GpuPainter::drawRegisterCard() const
{
    const QRectF& card = layout.registerCard;
    drawCard(card, tr("Registers"),
             countOf(frame.block) == 1 ? msg("1 thread")
                                       : msg("%1 threads", sizeText(frame.block)));
    const int hue = registerHue();
    GridPainter grid =
        layout.threads.filledWith(hue == Hues::kNone ? theme.rule : theme.wash(hue, kTileStrength));
    for (const ShownLane& lane : frame.lanes)
        if (lane.thread && lane.isActive && frame.kind != Instruction::Kind::Barrier)
            grid.fill(layout.threads.cellOf(*lane.thread),
                      hue == Hues::kNone ? theme.muted : theme.fill(hue));
    grid.draw(painter, theme.card);

    Message caption = msg("a square for each thread");
    // Which of a written kernel's scalars take a register is for the compiler to say.
    std::vector<ShownRegisters> named = frame.registers;
    if (writtenLine)
        std::erase_if(named,
                      [&](const ShownRegisters& own) { return nest.arrays[own.array].isScalar(); });
    if (named.size() == 1) {
        const ShownRegisters& only = named.front();
        caption = msg("%1: %2 a thread", code(nest.arrays[only.array].name), only.perThread);
    } else if (!named.empty()) {
        std::int64_t values = 0;
        for (const ShownRegisters& registers : named)
            values += registers.perThread;
        caption =
            writtenLine ? msg("arrays: %1 a thread", values) : msg("%1 values a thread", values);
    }
    drawMessage(painter, {card.left() + 6, card.bottom() - 25, card.width() - 12, 20}, caption,
                {kSmallPx, QFont::Normal, &Theme::muted, Qt::AlignHCenter}, theme, hues);
}

void GpuPainter::drawArithmeticCard() const
{
    const QRectF& card = layout.arithmeticCard;
    const QRectF& unit = layout.unit;
    drawCard(card, tr("Arithmetic"), msg("a unit for each lane"));
    const bool isBusy =
        (frame.kind == Instruction::Kind::Arithmetic || frame.kind == Instruction::Kind::Branch) &&
        std::ranges::any_of(frame.lanes, &ShownLane::isActive);
    const qreal slant = unit.width() * 0.16;
    const qreal notch = unit.height() * 0.2;
    const QPointF middle(unit.center().x(), unit.top());
    fillPolygon(painter,
                {unit.topLeft(), middle - QPointF(notch, 0), middle + QPointF(0, notch),
                 middle + QPointF(notch, 0), unit.topRight(),
                 unit.bottomRight() - QPointF(slant, 0), unit.bottomLeft() + QPointF(slant, 0)},
                isBusy ? theme.ink : theme.rule);
    QString operators = QString::fromStdString(writtenLine && !isBusy ? "" : frame.operators);
    if (operators.contains("__"))
        operators = operators.contains("__shfl") ? tr("shuffle") : tr("warp");
    const QRectF face = unit.adjusted(slant, notch, -slant, 0);
    drawLabel(
        painter, face, operators,
        fittedFont(uiFont(operators.toUtf8().size() > 6 ? kSmallPx : kTitlePx, QFont::DemiBold),
                   operators, face.width()),
        isBusy ? theme.stage : theme.muted, Qt::AlignHCenter);

    const QRectF line(card.left() + 6, card.bottom() - 25, card.width() - 12, 20);
    const Message caption = !writtenLine ? formulaCaption(frame, line.width() - 4)
                            : isBusy     ? lineCaption(*writtenLine, frame, line.width() - 4)
                                         : msg("idle");
    drawMessage(painter, line, caption, {kSmallPx, QFont::Normal, &Theme::muted, Qt::AlignHCenter},
                theme, hues);
    if (!isBusy)
        return;

    // Operands come from the registers, and the result goes back.
    const qreal near = layout.threads.place.box.left() - 6;
    const qreal spread = std::min(unit.height() * 0.25, 9.0);
    const QLineF in(near, unit.center().y() - spread, unit.right() + 3, unit.center().y() - spread);
    const QLineF out(unit.right(), unit.center().y() + spread, near - 1,
                     unit.center().y() + spread);
    for (const QLineF& way : {in, out})
        drawArrow(painter, pathThrough({way.p1(), way.p2()}), theme.muted, 1.5);
    for (std::size_t at = 0; at < frame.operands.size() && phase < 0.55; ++at) {
        const double delay =
            0.25 * static_cast<double>(at) / static_cast<double>(frame.operands.size());
        drawPacket(in.pointAt(eased(phase, delay, delay + 0.38)), hues.of(frame.operands[at]), 10);
    }
    if (phase > 0.6 && phase < 1 && frame.result)
        drawPacket(out.pointAt(eased(phase, 0.6, 1)), hues.of(*frame.result), 10);
}

} // namespace tilescope::inline pages::inline gpu

// The PEs: with their numbers while there are few, then as coloured cells.

#include "app/pages/accelerator/accelerator_scene.h"

#include <algorithm>
#include <map>

namespace tilescope::inline pages::inline accelerator {
namespace {

using State = AcceleratorFrame::Pe::State;

QColor plainColourOf(const AcceleratorScene& scene, State state, std::optional<int> stationary)
{
    if (state == State::Idle)
        return blended(scene.theme.card, scene.blankColour(), 0.55);
    if (state == State::Empty)
        return scene.blankColour();
    const double strength = state == State::Busy ? 1 : 0.35;
    return stationary ? scene.colourOf(*stationary, strength)
                      : blended(scene.theme.card, scene.theme.muted, strength);
}

/// What the PE keeps is a filled chip, and what only passes through is bare text.
void drawOperands(const AcceleratorScene& scene, const QRectF& room, int pe)
{
    const AcceleratorRun& run = scene.run;
    const RunValues::Instance& instance = *scene.frame.instanceAt(pe);
    const bool isBusy = scene.frame.pes[pe].state == State::Busy;
    const int inputs = run.tiling.operandCount() - 1;
    const qreal sign = 9;
    const qreal width = std::min((room.width() - sign * (inputs - 1)) / std::max(inputs, 1), 30.0);
    QRectF box(room.center().x() - (inputs * (width + sign) - sign) / 2, room.top(), width,
               room.height());
    const int pixels =
        std::clamp(static_cast<int>(std::min(room.height() - 1, width * 0.78)), 9, kBodyPx);
    bool isFirst = true;
    for (int operand = 0; operand < run.tiling.operandCount(); ++operand) {
        if (run.tiling.operand(operand).isOutput())
            continue;
        if (!std::exchange(isFirst, false) && isBusy && run.values->isProduct())
            drawLabel(scene.painter, {box.left() - sign, box.top(), sign, box.height()}, "×",
                      uiFont(11), scene.theme.muted, Qt::AlignHCenter);
        const QString value = run.tiling.operand(operand).wordsPerStep > 1
                                  ? "…"
                                  : valueText(instance.operands[operand]);
        const bool isAwaited =
            scene.progressOf(AcceleratorScene::CycleStage::ToPes) < 0.9 &&
            std::ranges::any_of(
                scene.frame.feeds,
                [&](const AcceleratorFrame::Feed& feed) {
                    return feed.operand == operand && std::ranges::count(feed.pes, pe) > 0;
                });
        if (run.isKeptInPe(operand))
            scene.drawChip(box, operand, isAwaited ? QString() : value,
                           isAwaited ? 0.3 : (isBusy ? 1 : 0.6));
        else if (isBusy)
            drawLabel(
                scene.painter, box.adjusted(-2, 0, 2, 0), value, uiFont(pixels, QFont::DemiBold),
                isAwaited ? scene.colourOf(operand, 0.3) : scene.theme.text(scene.hueOf(operand)),
                Qt::AlignHCenter);
        box.translate(width + sign, 0);
    }
}

void drawValues(const AcceleratorScene& scene, const QRectF& box, int pe)
{
    const State state = scene.frame.pes[pe].state;
    const bool isBusy = state == State::Busy;
    fillRounded(scene.painter, box, 6,
                blended(scene.theme.card, scene.theme.untouched, isBusy ? 1 : 0.5));
    if (isBusy)
        strokeRounded(scene.painter, box, 6, scene.theme.neutral, 1);
    if (state == State::Empty)
        return;
    QRectF room = box.adjusted(3, 3, -3, -3);
    if (const std::optional<double> sum = scene.frame.sumAt(pe); sum && room.height() >= 22) {
        const QRectF lower = room.adjusted(0, room.height() / 2, 0, 0);
        scene.drawChip(lower, scene.run.mapping.workload->output(), valueText(*sum),
                       isBusy ? 1 : 0.6);
        room.setBottom(lower.top() - 1);
    }
    const qreal spare = std::max(room.height() - 24, 0.0) / 2;
    drawOperands(scene, room.adjusted(0, spare, 0, -spare), pe);
}

} // namespace

std::optional<int> AcceleratorScene::tintingOperand() const
{
    const std::vector<Operand>& operands = run.tiling.workload().operands;
    if (dataflowOf(run.tiling) == Dataflow::RowStationary)
        return std::ranges::find(operands, Operand::Role::Weight, &Operand::role) -
               operands.begin();
    return stationaryOperand(run.tiling);
}

void AcceleratorScene::drawPes() const
{
    const std::optional<int> stationary = tintingOperand();
    if (!layout.showsWires) {
        GridPainter grid({layout.grid, {0, 0, frame.rows, frame.columns}});
        std::map<State, QColor> colours;
        for (int pe = 0; pe < std::ssize(frame.pes); ++pe) {
            QColor& colour = colours[frame.pes[pe].state];
            colour =
                colour.isValid() ? colour : plainColourOf(*this, frame.pes[pe].state, stationary);
            grid.fill({pe / frame.columns, pe % frame.columns}, colour);
        }
        grid.draw(painter, theme.card);
    }
    for (int pe = 0; layout.showsWires && pe < std::ssize(frame.pes); ++pe) {
        const QRectF box = layout.peBox(pe);
        const qreal radius = std::min(6.0, box.height() / 4);
        if (frame.pes[pe].state == State::Idle) {
            fillRounded(painter, box, radius, theme.card);
            strokeRounded(painter, box, radius, theme.neutral, 1, Qt::DashLine);
            if (box.width() >= 32)
                drawLabel(painter, box, tr("idle"), uiFont(12), theme.muted, Qt::AlignHCenter);
        } else if (layout.showsValues) {
            drawValues(*this, box, pe);
        } else {
            fillRounded(painter, box, radius,
                        plainColourOf(*this, frame.pes[pe].state, stationary));
        }
    }
    if (hoveredPe)
        strokeRounded(painter, layout.peBox(*hoveredPe), std::min(6.0, layout.pitch.height() / 5),
                      theme.ink, 1.6);
}

} // namespace tilescope::inline pages::inline accelerator

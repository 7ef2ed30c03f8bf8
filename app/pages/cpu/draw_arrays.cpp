#include "app/pages/cpu/array_parts.h"
#include "app/pages/cpu/cpu_scene.h"
#include "app/widgets/rich_text.h"

#include <algorithm>

namespace tilescope::inline pages::inline cpu {
namespace {

QColor patchColour(const CpuScene& scene, ArrayId array, const CacheFrame::Patch& patch)
{
    return patch.level == 0
               ? scene.lineColour(array, patch.recency)
               : levelShade(scene, array, patch.level, static_cast<int>(scene.cpu.levels.size()));
}

void drawArray(const CpuScene& scene, const CacheFrame::ArrayState& state,
               const CpuLayout::ArrayPlace& place)
{
    const Theme& theme = scene.theme;
    const int hue = scene.hues.of(state.array);
    drawArrayLabel(scene, scene.nest, state.array, state.grid, place);

    GridPainter grid(place.grid);
    for (const Cells& panel : state.grid.panels())
        grid.fill(panel, theme.untouched);
    std::vector<Cells> awaited;
    for (const CacheFrame::Patch& patch : state.patches) {
        const bool isAwaited = patch.lastPosition == scene.frame.position && !scene.hasLineLanded();
        grid.fill(patch.cells, isAwaited ? theme.stage : patchColour(scene, state.array, patch));
        if (isAwaited)
            awaited.push_back(patch.cells);
    }
    grid.draw(scene.painter, theme.stage, state.lineColumns);
    scene.markWrongElements(state.array, place.grid);

    for (const Cells& cells : awaited)
        outlineCells(scene.painter, place.grid, cells, theme.text(hue), 1.2, Qt::DashLine);
    for (const Cells& cells : state.tile)
        outlineCells(scene.painter, place.grid, cells, theme.ink, 1.6);
    const QRectF cell = place.grid.rectOf(scene.frame.cell);
    if (state.array == scene.frame.array && place.grid.box.contains(cell.center())) {
        const qreal radius = std::clamp(cell.width() * 0.24, 2.0, 4.0);
        drawDisc(scene.painter, cell.center() - QPointF(0.5, 0.5), radius, theme.ink,
                 QPen(theme.stage, 1));
    }
}

/// Draws the legend from right to left, and returns its left edge.
qreal drawLegend(const CpuScene& scene, qreal leftmost)
{
    std::vector<ArrayId> arrays;
    arrays.reserve(scene.frame.arrays.size());
    for (const CacheFrame::ArrayState& state : scene.frame.arrays)
        arrays.push_back(state.array);
    QRectF band = scene.layout.dramHeading;
    band.setLeft(leftmost);
    ArrayLegend legend(scene, band, arrays);
    if (scene.cpu.levels.size() == 1)
        legend.addShade(CpuScene::tr("used earlier"), 1, 1);
    legend.addLevels(scene.cpu);
    if (!scene.frame.tileName.empty())
        legend.addOutline(translated(scene.frame.tileName), 1.6);
    return legend.left();
}

} // namespace

void CpuScene::drawArrays() const
{
    const qreal legendLeft = drawLegend(*this, layout.dramHeading.left() + 70);
    const bool isFine = std::ranges::any_of(
        layout.arrays, [](const CpuLayout::ArrayPlace& place) { return !place.grid.isRuled(); });
    const QString remark = isFine ? tr("scroll or press + to zoom in")
                                  : tr("%1 bytes a line").arg(cpu.levels.front().lineBytes);
    QRectF heading = layout.dramHeading;
    heading.setRight(legendLeft - 12);
    const bool hasRoom = textWidth(remark, uiFont(11)) + 66 <= heading.width();
    drawHeading(painter, heading, "DRAM", hasRoom ? remark : QString(), theme);
    for (std::size_t at = 0; at < frame.arrays.size(); ++at)
        drawArray(*this, frame.arrays[at], layout.arrays[at]);
    if (frame.cores)
        drawCoreTiles();
}

QPointF CpuScene::pointOf(ArrayId array, const Cells& cell) const
{
    const auto state = std::ranges::find(frame.arrays, array, &CacheFrame::ArrayState::array);
    const GridPlace& place = layout.arrays[state - frame.arrays.begin()].grid;
    const QPointF centre = place.rectOf(cell).center();
    return {std::clamp(centre.x(), place.box.left(), place.box.right()),
            std::clamp(centre.y(), place.box.top(), place.box.bottom())};
}

} // namespace tilescope::inline pages::inline cpu

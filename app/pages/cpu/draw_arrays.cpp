#include "app/pages/cpu/cpu_scene.h"
#include "app/widgets/rich_text.h"

#include <algorithm>

namespace tilescope::inline pages::inline cpu {
namespace {

constexpr double kOuterLevelStrength = 0.42;
constexpr double kUsedStrength = 0.22;

QString shapeText(const Array& array, const Cells& window, const ArrayGrid& grid)
{
    if (window.rows < grid.rows() || window.columns < grid.columns())
        return CpuScene::tr("from row %1, column %2").arg(window.row).arg(window.column);
    QStringList sides;
    for (const std::int64_t extent : array.extents)
        sides.append(QString::number(extent));
    return sides.join(" × ");
}

QColor patchColour(const CpuScene& scene, ArrayId array, const CacheFrame::Patch& patch)
{
    if (patch.level == 0)
        return scene.lineColour(array, patch.recency);
    const bool isCached = patch.level < std::ssize(scene.cpu.levels);
    const double strength =
        (isCached ? kOuterLevelStrength : kUsedStrength) + (scene.theme.isDark ? 0.08 : 0);
    return scene.theme.wash(scene.hues.of(array), strength * (scene.isDimmed(array) ? 0.4 : 1));
}

void outline(const CpuScene& scene, const GridPlace& place, const Cells& cells,
             const QColor& colour, qreal width, Qt::PenStyle style = Qt::SolidLine)
{
    const QRectF box = place.rectOf(cells).intersected(place.box);
    const qreal hairline = place.cellSize() >= 5 ? 1 : 0; // the gap after each cell
    if (!box.isEmpty())
        strokeRounded(scene.painter, box.adjusted(-1, -1, 1 - hairline, 1 - hairline), 2, colour,
                      width, style);
}

void drawArray(const CpuScene& scene, const CacheFrame::ArrayState& state,
               const CpuLayout::ArrayPlace& place)
{
    const Theme& theme = scene.theme;
    const Array& array = scene.nest.arrays[state.array];
    const int hue = scene.hues.of(state.array);
    const QString name = QString::fromStdString(array.name);
    const qreal nameWidth =
        drawLabel(scene.painter, place.label, name,
                  fittedFont(codeFont(kTitlePx, QFont::Bold), name, place.label.width(), 11),
                  theme.text(hue));
    const QString shape = shapeText(array, place.grid.window, state.grid);
    const QRectF afterName = place.label.adjusted(nameWidth + 8, 2, 0, 0);
    if (textWidth(shape, uiFont(12)) <= afterName.width())
        drawLabel(scene.painter, afterName, shape, uiFont(12), theme.muted);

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
        outline(scene, place.grid, cells, theme.text(hue), 1.2, Qt::DashLine);
    for (const Cells& cells : state.tile)
        outline(scene, place.grid, cells, theme.ink, 1.6);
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
    const Theme& theme = scene.theme;
    const QRectF& band = scene.layout.dramHeading;
    const std::size_t samples = std::min<std::size_t>(scene.frame.arrays.size(), 3);
    qreal left = band.right() + 18;
    const auto addEntry = [&](const QString& text, qreal swatchWidth) {
        const qreal width = textWidth(text, uiFont(kSmallPx));
        if (left - 18 - width - 6 - swatchWidth < leftmost)
            return QRectF();
        left -= 18 + width;
        drawNote(scene.painter, {left, band.top() + 2, width, band.height() - 2}, text, theme);
        left -= 6 + swatchWidth;
        return QRectF(left, band.center().y() - 5, swatchWidth, 12);
    };
    const auto addShade = [&](const QString& text, int level) {
        const QRectF swatch = addEntry(text, 8.0 * static_cast<qreal>(samples));
        for (std::size_t at = 0; at < samples && !swatch.isEmpty(); ++at)
            scene.painter.fillRect(
                QRectF(swatch.left() + 8.0 * static_cast<qreal>(at), swatch.top(), 7,
                       swatch.height()),
                patchColour(scene, scene.frame.arrays[at].array, {.level = level, .recency = 1}));
    };
    const auto levels = static_cast<int>(scene.cpu.levels.size());
    if (levels > 1)
        addShade(CpuScene::tr("further out"), 1);
    else
        addShade(CpuScene::tr("used earlier"), levels);
    addShade(CpuScene::tr("in %1").arg(QString::fromStdString(scene.cpu.levels[0].name)), 0);
    if (!scene.frame.tileName.empty())
        if (const QRectF swatch = addEntry(translated(scene.frame.tileName), 12); !swatch.isEmpty())
            strokeRounded(scene.painter, swatch, 2, theme.ink, 1.6);
    return left;
}

} // namespace

void CpuScene::drawArrays() const
{
    const qreal legendLeft = drawLegend(*this, layout.dramHeading.left() + 70);
    const bool isFine = std::ranges::any_of(layout.arrays, [](const CpuLayout::ArrayPlace& place) {
        return place.grid.cellSize() < 4;
    });
    const QString remark = isFine ? tr("scroll or press + to zoom in")
                                  : tr("%1 bytes a line").arg(cpu.levels.front().lineBytes);
    QRectF heading = layout.dramHeading;
    heading.setRight(legendLeft - 12);
    drawHeading(painter, heading, "DRAM", remark, theme);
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

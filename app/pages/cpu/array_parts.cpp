#include "app/pages/cpu/array_parts.h"

#include "app/pages/cpu/cpu_scene.h"

#include <cmath>

namespace tilescope::inline pages::inline cpu {

QColor levelShade(const PictureScene& scene, ArrayId array, int level, int levelCount)
{
    double strength = 1;
    if (level == levelCount)
        strength = levelCount > 2 ? 0.13 : 0.22;
    else if (level > 0)
        strength = levelCount > 2 ? std::lerp(0.54, 0.27, (level - 1.0) / (levelCount - 2)) : 0.42;
    strength += scene.theme.isDark && level > 0 ? 0.08 : 0;
    return scene.theme.wash(scene.hues.of(array), strength * (scene.isDimmed(array) ? 0.35 : 1));
}

void drawArrayLabel(const PictureScene& scene, const Nest& nest, ArrayId array,
                    const ArrayGrid& grid, const CpuLayout::ArrayPlace& place)
{
    const QString name = QString::fromStdString(nest.arrays[array].name);
    const qreal nameWidth =
        drawLabel(scene.painter, place.label, name,
                  fittedFont(codeFont(kTitlePx, QFont::Bold), name, place.label.width(), 11),
                  scene.theme.text(scene.hues.of(array)));
    QStringList sides;
    for (const std::int64_t extent : nest.arrays[array].extents)
        sides.append(QString::number(extent));
    const Cells& window = place.grid.window;
    const QString shape =
        window.rows < grid.rows() || window.columns < grid.columns()
            ? CpuScene::tr("from row %1, column %2").arg(window.row).arg(window.column)
            : sides.join(" × ");
    const QRectF afterName = place.label.adjusted(nameWidth + 8, 2, 0, 0);
    if (textWidth(shape, uiFont(12)) <= afterName.width())
        drawLabel(scene.painter, afterName, shape, uiFont(12), scene.theme.muted);
}

void outlineCells(QPainter& painter, const GridPlace& place, const Cells& cells,
                  const QColor& colour, qreal width, Qt::PenStyle style)
{
    const QRectF box = place.rectOf(cells).intersected(place.box);
    const qreal hairline = place.isRuled() ? 1 : 0; // the gap after each cell
    if (!box.isEmpty())
        strokeRounded(painter, box.adjusted(-1, -1, 1 - hairline, 1 - hairline), 2, colour, width,
                      style);
}

ArrayLegend::ArrayLegend(const PictureScene& scene, const QRectF& band, std::vector<ArrayId> arrays)
    : m_scene(scene),
      m_band(band),
      m_arrays(std::move(arrays)),
      m_gap(band.width() > 640 ? 18 : 12),
      m_left(band.right() + m_gap)
{
    m_arrays.resize(std::min<std::size_t>(m_arrays.size(), 3));
}

QRectF ArrayLegend::addEntry(const QString& text, qreal swatchWidth)
{
    const qreal width = textWidth(text, uiFont(kSmallPx));
    if (m_left - m_gap - width - 6 - swatchWidth < m_band.left())
        return {};
    m_left -= m_gap + width;
    drawNote(m_scene.painter, {m_left, m_band.top() + 2, width, m_band.height() - 2}, text,
             m_scene.theme);
    m_left -= 6 + swatchWidth;
    return {m_left, m_band.center().y() - 5, swatchWidth, 12};
}

void ArrayLegend::addShade(const QString& text, int level, int levelCount)
{
    const QRectF swatch = addEntry(text, 8.0 * static_cast<qreal>(m_arrays.size()));
    for (std::size_t at = 0; at < m_arrays.size() && !swatch.isEmpty(); ++at)
        m_scene.painter.fillRect(
            QRectF(swatch.left() + 8.0 * static_cast<qreal>(at), swatch.top(), 7, swatch.height()),
            levelShade(m_scene, m_arrays[at], level, levelCount));
}

void ArrayLegend::addLevels(const Cpu& cpu)
{
    const auto count = static_cast<int>(cpu.levels.size());
    for (int level = count - 1; level >= 0; --level)
        addShade(CpuScene::tr("in %1").arg(QString::fromStdString(cpu.levels[level].name)), level,
                 count);
}

void ArrayLegend::addOutline(const QString& text, qreal width, Qt::PenStyle style)
{
    if (const QRectF swatch = addEntry(text, 12); !swatch.isEmpty())
        strokeRounded(m_scene.painter, swatch, 2, m_scene.theme.ink, width, style);
}

} // namespace tilescope::inline pages::inline cpu

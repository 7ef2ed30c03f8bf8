#include "app/pages/cpu/array_parts.h"
#include "app/pages/cpu/cpu_scene.h"
#include "app/pages/cpu/summary_scene.h"
#include "app/pages/gpu/places.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"

namespace tilescope::inline pages::inline cpu {
namespace {

void drawSummaryArray(const SummaryScene& scene, const CacheSummary::ArrayState& state,
                      const CpuLayout::ArrayPlace& place)
{
    drawArrayLabel(scene, scene.nest, state.array, state.grid, place);
    GridPainter grid(place.grid);
    for (const Cells& panel : state.grid.panels())
        grid.fill(panel, scene.theme.untouched);
    const auto levels = static_cast<int>(state.held.size());
    for (int level = levels - 1; level >= 0; --level) {
        const QColor shade = levelShade(scene, state.array, level, levels);
        for (const Cells& cells : state.held[level])
            grid.fill(cells, shade);
    }
    grid.draw(scene.painter, scene.theme.stage);
    scene.markWrongElements(state.array, place.grid);
    // Where an array is drawn in many pieces, an outline for each would hide them.
    const auto outlines = [&](const std::vector<Cells>& pieces) {
        return std::ssize(pieces) > 4 * scene.summary.coresRunning ? std::vector{boundsOf(pieces)}
                                                                   : pieces;
    };
    for (const Cells& cells : outlines(state.used))
        outlineCells(scene.painter, place.grid, cells, scene.theme.ink, 1, Qt::DashLine);
    for (const Cells& cells : outlines(state.tile))
        outlineCells(scene.painter, place.grid, cells, scene.theme.ink, 1.6);
}

/// A bold name, and a muted remark after it, at the left of a card.
void drawCardTitle(const SummaryScene& scene, const SummaryLayout::LevelPlace& place,
                   const QString& name, const QString& remark)
{
    fillRounded(scene.painter, place.card, std::min(9.0, place.card.height() / 3),
                scene.theme.card);
    QRectF line(place.card.left() + 12, place.card.top(), scene.layout.textWidth - 18,
                place.card.height());
    const QFont bold = uiFont(scene.layout.textPixels + 2, QFont::DemiBold);
    line.setLeft(line.left() + drawLabel(scene.painter, line, name, bold, scene.theme.ink) + 10);
    drawLabel(scene.painter, line, remark,
              fittedFont(uiFont(scene.layout.textPixels), remark, line.width(), 10),
              scene.theme.muted);
}

/// The first of the texts that fits the box is drawn.
void drawIfItFits(const SummaryScene& scene, const QRectF& box, const QStringList& texts,
                  const QColor& colour, QFont::Weight weight)
{
    const QFont font = uiFont(scene.layout.textPixels - 1, weight);
    for (const QString& text : texts) {
        if (textWidth(text, font) + 6 <= box.width()) {
            drawLabel(scene.painter, box, text, font, colour, Qt::AlignHCenter);
            return;
        }
    }
}

void drawContents(const SummaryScene& scene, int level)
{
    const CacheSummary::Level& shown = scene.summary.levels[level];
    const QRectF& bar = scene.layout.levels[level].bar;
    const double capacity = static_cast<double>(scene.cpu.levels[level].sizeBytes) * shown.copies;
    fillRounded(scene.painter, bar, 3, scene.theme.stage);
    QRectF rest = bar;
    for (std::size_t at = 0; at < shown.heldBytes.size(); ++at) {
        if (shown.heldBytes[at] == 0)
            continue;
        const ArrayId array = scene.summary.arrays[at].array;
        const qreal width = bar.width() * static_cast<double>(shown.heldBytes[at]) / capacity;
        const QRectF part(rest.topLeft(), QSizeF(std::max(width - 1, 1.0), bar.height()));
        const QColor shade =
            levelShade(scene, array, level, static_cast<int>(scene.cpu.levels.size()));
        fillRounded(scene.painter, part, std::min(3.0, part.width() / 2), shade);
        const QString name = QString::fromStdString(scene.nest.arrays[array].name);
        const QString bytes = QString::fromStdString(bytesText(shown.heldBytes[at]));
        drawIfItFits(scene, part, {SummaryScene::tr("%1 of %2").arg(bytes, name), name},
                     inkOn(shade), QFont::Medium);
        rest.setLeft(rest.left() + width);
    }
    drawIfItFits(scene, rest,
                 {shown.isRestFree ? SummaryScene::tr("free") : SummaryScene::tr("not known")},
                 scene.theme.muted, QFont::Normal);
}

} // namespace

void SummaryScene::drawArrays() const
{
    std::vector<ArrayId> ids;
    bool hasTile = false;
    bool hasStep = false;
    for (std::size_t at = 0; at < summary.arrays.size(); ++at) {
        const CacheSummary::ArrayState& state = summary.arrays[at];
        drawSummaryArray(*this, state, layout.arrays[at]);
        ids.push_back(state.array);
        hasTile = hasTile || !state.tile.empty();
        hasStep = hasStep || !state.used.empty();
    }
    const QString remark = summary.source == Source::Estimated ? tr("shades are estimated")
                                                               : tr("shades are simulated");
    const qreal taken = drawHeading(painter, layout.dramHeading, "DRAM", {}, theme);
    ArrayLegend legend(*this, layout.dramHeading.adjusted(taken, 0, 0, 0), ids);
    legend.addLevels(cpu);
    if (hasStep)
        legend.addOutline(tr("this step"), 1, Qt::DashLine);
    if (hasTile)
        legend.addOutline(tr("tile"), 1.6);
    QRectF room = layout.dramHeading.adjusted(taken, 2, 0, 0);
    room.setRight(legend.left() - 12);
    for (const QString& text : {remark, sourceLabel(summary.source)}) {
        if (textWidth(text, uiFont(kSmallPx)) <= room.width()) {
            drawNote(painter, room, text, theme);
            break;
        }
    }
}

void SummaryScene::drawLevels() const
{
    for (int level = 0; level < std::ssize(summary.levels); ++level) {
        const CacheLevel& rules = cpu.levels[level];
        QString size = QString::fromStdString(bytesText(rules.sizeBytes));
        if (const int copies = summary.levels[level].copies; copies > 1)
            size = QString("%1 × %2").arg(copies).arg(size);
        drawCardTitle(*this, layout.levels[level], QString::fromStdString(rules.name),
                      size + ", " + waysText(rules));
        drawContents(*this, level);
    }
    const bool isOne = summary.coresRunning == 1;
    drawCardTitle(*this, layout.cores,
                  isOne ? tr("Core") : tr("%1 cores").arg(summary.coresRunning), {});
    if (!summary.traffic)
        return;
    const QString key =
        tr("A stream is as wide as the bytes that it moves in this part of the run.");
    drawIfItFits(*this, layout.cores.bar, {key, tr("A wider stream moves more bytes.")},
                 theme.muted, QFont::Normal);
}

} // namespace tilescope::inline pages::inline cpu

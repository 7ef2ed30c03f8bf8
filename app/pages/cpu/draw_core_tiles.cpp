// Every core's tile and latest element on the arrays.

#include "app/pages/cpu/cpu_scene.h"

namespace tilescope::inline pages::inline cpu {
namespace {

/// Neighbouring cores that have the same tile of an array.
struct SharedTile {
    const std::vector<Cells>* cells = nullptr;
    int firstCore = 0;
    int lastCore = 0;
};

/// The active core's comes first.
std::vector<SharedTile> tilesOfCores(const CoresFrame& shown, std::size_t array)
{
    std::vector<SharedTile> tiles;
    for (int core = 0; core < std::ssize(shown.cores); ++core) {
        const std::vector<Cells>& cells = shown.cores[core].tiles[array];
        if (!tiles.empty() && tiles.back().lastCore == core - 1 && *tiles.back().cells == cells)
            tiles.back().lastCore = core;
        else if (!cells.empty())
            tiles.push_back({&cells, core, core});
    }
    std::ranges::stable_partition(tiles, [&](const SharedTile& tile) {
        return tile.firstCore <= shown.active && shown.active <= tile.lastCore;
    });
    return tiles;
}

/// The cores' numbers go at the left of their tile or under it, where they cover nothing `taken`.
void drawTileTag(const CpuScene& scene, const SharedTile& tile, const QRectF& box,
                 std::vector<QRectF>& taken)
{
    const CoresFrame& shown = *scene.frame.cores;
    const int cores = tile.lastCore - tile.firstCore + 1;
    const QString text = cores == 1 ? QString::number(tile.firstCore)
                         : cores == std::ssize(shown.cores)
                             ? CpuScene::tr("all")
                             : QString("%1–%2").arg(tile.firstCore).arg(tile.lastCore);
    const QFont font = uiFont(11, QFont::DemiBold);
    QRectF tag(0, 0, std::max(14.0, textWidth(text, font) + 6), 14);
    tag.moveCenter({0, box.top() + std::min(box.height(), 14.0) / 2});
    tag.moveLeft(std::max(box.left() - 3 - tag.width(), scene.layout.dramHeading.left() - 17));
    const bool isInRow = std::ranges::any_of(taken, [&](const QRectF& other) {
        return other.top() == box.top() && other.height() == box.height() && other != box &&
               other.intersects(box.adjusted(-17, 0, 17, 0));
    });
    QRectF under = tag;
    under.moveCenter({box.center().x(), box.bottom() + 2 + tag.height() / 2});
    const auto isFree = [&](const QRectF& place) {
        return std::ranges::none_of(taken,
                                    [&](const QRectF& other) { return other.intersects(place); });
    };
    const bool isActive = tile.firstCore <= shown.active && shown.active <= tile.lastCore;
    // In a row of tiles, a number at the left would seem to belong to the neighbour.
    if (isInRow ? isFree(under) : !isFree(tag) && isFree(under))
        tag = under;
    else if (!isActive && (isInRow || !isFree(tag)))
        return;
    taken.push_back(tag);
    fillRounded(scene.painter, tag, 4, isActive ? scene.theme.ink : scene.theme.untouched);
    drawLabel(scene.painter, tag, text, font, isActive ? scene.theme.stage : scene.theme.ink,
              Qt::AlignHCenter);
}

} // namespace

void CpuScene::drawCoreTiles() const
{
    constexpr std::size_t kMostOutlines = 512;
    const CoresFrame& shown = *frame.cores;
    for (std::size_t array = 0; array < frame.arrays.size(); ++array) {
        const GridPlace& place = layout.arrays[array].grid;
        const std::vector<SharedTile> tiles = tilesOfCores(shown, array);
        // Many outlines are thin, so that they do not hide the array.
        const qreal width = place.box.height() < 8.0 * static_cast<qreal>(tiles.size()) ? 0.5 : 1;
        std::vector<QRectF> hulls;
        for (const SharedTile& tile : tiles) {
            QRectF& hull = hulls.emplace_back();
            for (const Cells& cells : *tile.cells) {
                const QRectF box = place.rectOf(cells).intersected(place.box);
                hull |= box;
                if (!box.isEmpty() && tile.cells->size() * tiles.size() <= kMostOutlines)
                    strokeRounded(painter, box.translated(-0.5, -0.5), 1, theme.ink, width);
            }
            if (!hull.isEmpty() && tile.cells->size() * tiles.size() > kMostOutlines)
                strokeRounded(painter, hull, 1, theme.ink, width);
        }
        for (const CoresFrame::Core& core : shown.cores) {
            const QRectF cell = place.rectOf(core.cell);
            if (core.array == frame.arrays[array].array && &core != &shown.cores[shown.active] &&
                cell.width() >= 5 && place.box.contains(cell.center()))
                drawDisc(painter, cell.center() - QPointF(0.5, 0.5),
                         std::clamp(cell.width() * 0.2, 1.5, 3.5), theme.stage,
                         QPen(theme.ink, 1.2));
        }
        std::vector<QRectF> taken = hulls;
        for (std::size_t at = 0; at < tiles.size(); ++at)
            if (!hulls[at].isEmpty())
                drawTileTag(*this, tiles[at], hulls[at], taken);
    }
}

} // namespace tilescope::inline pages::inline cpu

#include "app/pages/cpu/cpu_picture.h"

#include "app/pages/cpu/cores_text.h"
#include "app/pages/cpu/cpu_scene.h"
#include "app/pages/cpu/summary_scene.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"
#include "core/model/element_history.h"

#include <QKeyEvent>
#include <QWheelEvent>

namespace tilescope::inline pages::inline cpu {
namespace {

template <typename Shown, typename Layout>
std::vector<OutlinedTile> tilesOf(const Shown& shown, const Layout& layout)
{
    std::vector<OutlinedTile> tiles;
    for (std::size_t at = 0; at < layout.arrays.size(); ++at) {
        const auto& state = shown.arrays[at];
        tiles.push_back({state.array, state.grid, layout.arrays[at].grid, state.tile});
    }
    return tiles;
}

} // namespace

CpuPicture::CpuPicture(QWidget* parent) : Picture(parent)
{
    setAccessibleName(tr("Data moving through the caches"));
    setFocusPolicy(Qt::StrongFocus);
}

void CpuPicture::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    if (const auto* summary = frame<CacheSummary>()) {
        const SummaryLayout layout(area, *summary, m_zoom);
        const SummaryScene scene{sceneOn(painter, theme), study().nest(),
                                 *study().machine.as<Cpu>(), *summary, layout};
        scene.drawStreams();
        scene.drawArrays();
        scene.drawLevels();
    }
    const auto* shown = frame<CacheFrame>();
    if (!shown)
        return;
    const Cpu& cpu = *study().machine.as<Cpu>();
    const CpuLayout layout(area, *shown, cpu, m_zoom);
    const CpuScene scene{sceneOn(painter, theme), study().nest(), cpu, *shown, layout};
    scene.drawArrays();
    scene.drawCaches();
    scene.drawArithmetic();
    scene.drawTraffic();
}

std::vector<OutlinedTile> CpuPicture::outlinedTiles() const
{
    if (const auto* summary = frame<CacheSummary>())
        return tilesOf(*summary, SummaryLayout(rect(), *summary, m_zoom));
    const auto* shown = frame<CacheFrame>();
    if (!shown)
        return {};
    return tilesOf(*shown, CpuLayout(rect(), *shown, *study().machine.as<Cpu>(), m_zoom));
}

std::optional<ArrayElement> CpuPicture::elementAtHand() const
{
    const auto* shown = frame<CacheFrame>();
    if (!shown)
        return Picture::elementAtHand();
    for (const CacheFrame::ArrayState& state : shown->arrays)
        if (state.array == shown->array)
            if (auto subscripts = state.grid.subscriptsAt(shown->cell.row, shown->cell.column))
                return ArrayElement{state.array, std::move(*subscripts)};
    return Picture::elementAtHand();
}

std::optional<CpuPicture::Spot> CpuPicture::spotAt(const QPointF& point) const
{
    const auto* shown = frame<CacheFrame>();
    if (!shown)
        return std::nullopt;
    const CpuLayout layout(rect(), *shown, *study().machine.as<Cpu>(), m_zoom);
    for (std::size_t at = 0; at < layout.arrays.size(); ++at) {
        const CacheFrame::ArrayState& state = shown->arrays[at];
        const GridPlace& place = layout.arrays[at].grid;
        const auto subscripts = place.elementAt(point, state.grid);
        if (!subscripts)
            continue;
        Spot spot{state.array, nameOfElement(study().input(), {state.array, *subscripts})};
        for (const CacheFrame::Patch& patch : state.patches)
            if (covers(patch.cells, *place.cellAt(point)))
                spot.patch = &patch;
        for (const CheckedArray& checked : wrongArrays())
            if (checked.id == state.array &&
                std::ranges::any_of(checked.wrong, [&](const Cells& cells) {
                    return covers(cells, *place.cellAt(point));
                }))
                spot.wrongValue = elementVerdict(study().nest(), checked, *subscripts);
        return spot;
    }
    for (std::size_t level = 0; level < layout.levels.size(); ++level) {
        for (std::size_t at = 0; at < layout.levels[level].slotBoxes.size(); ++at) {
            const CacheFrame::Slot& slot = shown->levels[level].ways[at];
            if (layout.levels[level].slotBoxes[at].contains(point) &&
                slot.array != CacheFrame::kNoArray)
                return Spot{slot.array, slot.name, nullptr, &slot};
        }
    }
    return std::nullopt;
}

QString CpuPicture::describe(const QPointF& point) const
{
    if (const auto* summary = frame<CacheSummary>())
        return summaryTipAt(point, study(), *summary, SummaryLayout(rect(), *summary, m_zoom));
    if (const auto* shown = frame<CacheFrame>(); shown && shown->cores) {
        const Cpu& cpu = *study().machine.as<Cpu>();
        const CpuLayout layout(rect(), *shown, cpu, m_zoom);
        if (QString text = coresToolTip(point, *layout.cores, *shown, study().nest(), cpu);
            !text.isEmpty())
            return text;
    }
    const std::optional<Spot> spot = spotAt(point);
    if (!spot)
        return {};
    if (!spot->wrongValue.empty())
        return translated(spot->wrongValue);
    const QString name = QString::fromStdString(spot->name);
    if (spot->slot)
        return spot->slot->isDirty ? tr("The line of %1, written to since it came.").arg(name)
                                   : tr("The line of %1.").arg(name);
    // The frame of a long trace knows only the lines that were used last.
    if (!spot->patch && study().trace)
        return tr("%1 has not been used lately.").arg(name);
    if (!spot->patch)
        return tr("%1 is only in DRAM.").arg(name);
    const std::vector<CacheLevel>& levels = study().machine.as<Cpu>()->levels;
    const QString place = spot->patch->level < std::ssize(levels)
                              ? QString::fromStdString(levels[spot->patch->level].name)
                              : "DRAM";
    return tr("%1 is in %2.\nIts line was last used by access %3. Click for its history.")
        .arg(name, place, QString::fromStdString(withCommas(spot->patch->lastPosition + 1)));
}

std::string CpuPicture::arrayAt(const QPointF& point) const
{
    if (frame<CacheSummary>())
        for (const OutlinedTile& tile : outlinedTiles())
            if (tile.place.box.contains(point))
                return study().nest().arrays[tile.array].name;
    const std::optional<Spot> spot = spotAt(point);
    return spot ? study().nest().arrays[spot->array].name : std::string();
}

void CpuPicture::wheelEvent(QWheelEvent* event)
{
    // A touchpad sends a notch in many small parts.
    m_wheelAngle += event->angleDelta().y();
    zoomBy(std::exp2(m_wheelAngle / QWheelEvent::DefaultDeltasPerStep));
    m_wheelAngle %= QWheelEvent::DefaultDeltasPerStep;
}

void CpuPicture::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal)
        zoomBy(2);
    else if (event->key() == Qt::Key_Minus)
        zoomBy(0.5);
    else
        Picture::keyPressEvent(event);
}

void CpuPicture::zoomBy(double factor)
{
    std::int64_t longest = 1;
    for (const OutlinedTile& tile : outlinedTiles())
        longest = std::max({longest, tile.grid.rows(), tile.grid.columns()});
    m_zoom = std::clamp(m_zoom * factor, 1.0, std::max(1.0, static_cast<double>(longest) / 16));
    update();
}

} // namespace tilescope::inline pages::inline cpu

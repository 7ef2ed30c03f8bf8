#include "app/pages/gpu/gpu_picture.h"

#include "app/pages/gpu/gpu_painter.h"
#include "app/pages/gpu/gpu_tips.h"
#include "app/widgets/rich_text.h"

#include <QMouseEvent>

namespace tilescope::inline pages::inline gpu {
namespace {

std::optional<QString> writtenLineOf(const Study& study, const Frame& frame)
{
    if (!hasLaunch(study.nest().body))
        return std::nullopt;
    return QString::fromStdString(study.experiment.program)
        .section('\n', frame.span.line - 1, frame.span.line - 1)
        .section("//", 0, 0)
        .simplified();
}

} // namespace

void GpuPicture::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const auto* shown = frame<WarpFrame>();
    if (!shown)
        return;
    const GpuLayout layout(*shown, study().nest(), area);
    const GpuPainter parts{sceneOn(painter, theme), *shown, study().nest(), layout,
                           writtenLineOf(study(), *shown)};
    if (!shown->fault)
        layout.strip.draw(painter, theme);
    parts.drawGlobalArrays();
    parts.drawSharedCard();
    parts.drawRegisterCard();
    parts.drawArithmeticCard();
    parts.drawSectors();
    parts.drawBanks();
    parts.drawLanes();
    parts.drawTrunks();
    parts.drawFault();
}

std::vector<OutlinedTile> GpuPicture::outlinedTiles() const
{
    const auto* shown = frame<WarpFrame>();
    if (!shown)
        return {};
    const GpuLayout layout(*shown, study().nest(), rect());
    std::vector<OutlinedTile> tiles;
    tiles.reserve(layout.globals.size() + layout.buffers.size());
    for (const ArraySpot& spot : layout.globals)
        tiles.push_back({spot.shown->array, spot.shown->grid, spot.place, spot.shown->tile});
    for (const ArraySpot& spot : layout.buffers)
        tiles.push_back({spot.shown->array, spot.shown->grid, spot.place});
    return tiles;
}

QString GpuPicture::describe(const QPointF& point) const
{
    const auto* shown = frame<WarpFrame>();
    if (!shown)
        return {};
    return translated(
        tipAt(point, *shown, study().nest(), GpuLayout(*shown, study().nest(), rect())));
}

std::string GpuPicture::arrayAt(const QPointF& point) const
{
    const auto* shown = frame<WarpFrame>();
    if (!shown)
        return {};
    const Nest& nest = study().nest();
    const GpuLayout layout(*shown, nest, rect());
    const ArraySpot* spot = spotAt(point, layout);
    return spot ? nest.arrays[nest.originalOf(spot->shown->array)].name : std::string();
}

void GpuPicture::mousePressEvent(QMouseEvent* event)
{
    const auto* shown = frame<WarpFrame>();
    if (!shown)
        return;
    const GpuLayout layout(*shown, study().nest(), rect());
    const std::optional<int> step = layout.strip.stepAt(event->position());
    if (step && !shown->fault)
        emit positionPicked(shown->steps[*step].position);
    else
        Picture::mousePressEvent(event);
}

} // namespace tilescope::inline pages::inline gpu

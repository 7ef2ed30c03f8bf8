#include "app/pages/accelerator/accelerator_picture.h"

#include "app/document/player.h"
#include "app/pages/accelerator/accelerator_scene.h"
#include "app/widgets/rich_text.h"

#include <QMouseEvent>
#include <numeric>

namespace tilescope::inline pages::inline accelerator {

double AcceleratorScene::progressOf(CycleStage cycleStage) const
{
    std::array<double, 6> lengths{0, 1, 1, 1, 1, 0};
    for (const LevelLink& link : run.mapping.links()) {
        if (link.child < run.arrayLevel())
            continue;
        const AcceleratorFrame::Holding& holding = *frame.holdings[link.parent][link.operand];
        lengths.front() = holding.wordsIn > 0 ? 3 : lengths.front();
        lengths.back() = holding.wordsOut > 0 ? 2 : lengths.back();
    }
    const auto* own = lengths.cbegin() + static_cast<int>(cycleStage);
    const double begin = std::accumulate(lengths.cbegin(), own, 0.0);
    const double whole = std::accumulate(own, lengths.cend(), begin);
    return *own == 0 ? 1 : eased(phase * whole, begin, begin + *own);
}

QColor AcceleratorScene::colourOf(int operand, double strength) const
{
    const bool fades = isDimmed(run.tiling.operand(operand).array);
    return blended(theme.card, theme.fill(hueOf(operand)), strength * (fades ? 0.3 : 1));
}

void AcceleratorScene::drawChip(const QRectF& box, int operand, const QString& text,
                                double strength) const
{
    const QColor colour = colourOf(operand, strength);
    fillRounded(painter, box, std::min(5.0, box.height() / 4), colour);
    const int pixels = std::min(kBodyPx, static_cast<int>(box.height()) - 2);
    if (pixels >= 9)
        drawLabel(painter, box, text,
                  fittedFont(uiFont(pixels, QFont::DemiBold), text, box.width() - 2), inkOn(colour),
                  Qt::AlignHCenter);
}

AcceleratorPicture::AcceleratorPicture(QWidget* parent) : Picture(parent)
{
    setAccessibleName(tr("Data moving through the accelerator"));
    setFocusPolicy(Qt::StrongFocus);
}

void AcceleratorPicture::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const auto* shown = frame<AcceleratorFrame>();
    if (!shown)
        return;
    const AcceleratorLayout layout(area, *shown);
    AcceleratorScene scene{sceneOn(painter, theme), *shown, *shown->run, layout,
                           m_pointer ? layout.peAt(*m_pointer) : std::nullopt};
    // A still picture shows the end of its cycle, since moving words would hide the numbers.
    if (scene.phase == Player::kStillPhase)
        scene.phase = 1;
    scene.drawBands();
    scene.drawNetwork();
    scene.drawBuffers();
    scene.drawPes();
    scene.drawTransfers();
}

std::vector<OutlinedTile> AcceleratorPicture::outlinedTiles() const
{
    const auto* shown = frame<AcceleratorFrame>();
    if (!shown)
        return {};
    const AcceleratorLayout layout(rect(), *shown);
    std::vector<OutlinedTile> tiles;
    for (const auto& [level, bufferBand] : layout.bufferBands)
        for (int operand = 0; operand < std::ssize(bufferBand.tilePlaces); ++operand)
            if (const auto& own = bufferBand.tilePlaces[operand])
                tiles.push_back({shown->run->tiling.operand(operand).array, own->grid, own->place,
                                 own->cellsOf(shown->holdings[level][operand]->inUse), own->tile});
    return tiles;
}

std::optional<AcceleratorPicture::Element> AcceleratorPicture::elementAt(const QPointF& point) const
{
    const auto* shown = frame<AcceleratorFrame>();
    if (!shown)
        return std::nullopt;
    const AcceleratorLayout layout(rect(), *shown);
    for (const auto& [level, bufferBand] : layout.bufferBands) {
        for (int operand = 0; operand < std::ssize(bufferBand.tilePlaces); ++operand) {
            const auto& tilePlace = bufferBand.tilePlaces[operand];
            const auto offsets =
                tilePlace ? tilePlace->place.elementAt(point, tilePlace->grid) : std::nullopt;
            if (!offsets)
                continue;
            Element element{operand, tilePlace->tile};
            for (std::size_t at = 0; at < offsets->size(); ++at) {
                const std::int64_t subscript = tilePlace->tile[at].low + (*offsets)[at];
                if (subscript > tilePlace->tile[at].high)
                    return std::nullopt;
                element.box[at] = {subscript, subscript};
            }
            return element;
        }
    }
    return std::nullopt;
}

QString AcceleratorPicture::describe(const QPointF& point) const
{
    const auto* shown = frame<AcceleratorFrame>();
    if (const std::optional<Element> element = elementAt(point))
        return translated(
            elementSentence(*shown->run, element->operand, element->box, shown->step));
    const std::optional<int> pe =
        shown ? AcceleratorLayout(rect(), *shown).peAt(point) : std::nullopt;
    return pe ? translated(peSentence(*shown, *pe)) : QString();
}

std::string AcceleratorPicture::arrayAt(const QPointF& point) const
{
    const std::optional<Element> element = elementAt(point);
    return element ? frame<AcceleratorFrame>()->run->tiling.operand(element->operand).name : "";
}

void AcceleratorPicture::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    update();
    Picture::mouseMoveEvent(event);
}

void AcceleratorPicture::leaveEvent(QEvent* event)
{
    m_pointer.reset();
    update();
    Picture::leaveEvent(event);
}

} // namespace tilescope::inline pages::inline accelerator

#include "app/pages/picture.h"

#include "app/pages/wrong_marks.h"
#include "app/widgets/painting.h"

#include <QMouseEvent>

namespace tilescope::inline pages {
namespace {

/// The element with these subscripts in the grid, which may show only a part of its array.
std::optional<ArrayElement> elementOfGrid(std::optional<std::vector<std::int64_t>> subscripts,
                                          const OutlinedTile& shown)
{
    if (!subscripts)
        return std::nullopt;
    for (std::size_t at = 0; at < shown.part.size(); ++at) {
        (*subscripts)[at] += shown.part[at].low;
        if ((*subscripts)[at] > shown.part[at].high)
            return std::nullopt;
    }
    return ArrayElement{shown.array, std::move(*subscripts)};
}

/// Where the element is drawn, if it is.
std::optional<QRectF> boxOfElement(ArrayElement element, const OutlinedTile& shown)
{
    if (element.array != shown.array ||
        (!shown.part.empty() && !encloses(shown.part, boxAround(element.subscripts))))
        return std::nullopt;
    for (std::size_t at = 0; at < shown.part.size(); ++at)
        element.subscripts[at] -= shown.part[at].low;
    const Cells cell = shown.grid.cellOf(element.subscripts);
    return covers(shown.place.window, cell) ? std::optional(shown.place.rectOf(cell))
                                            : std::nullopt;
}

} // namespace

void PictureScene::markWrongElements(ArrayId array, const GridPlace& place) const
{
    constexpr double kOpacity = 0.8;
    if (const auto found = std::ranges::find(wrongArrays, array, &CheckedArray::id);
        found != wrongArrays.end())
        drawWrongCells(painter, place, found->wrong, theme, kOpacity);
}

void Picture::setFrame(std::shared_ptr<const Study> study, std::shared_ptr<const Frame> frame)
{
    if (study && study != m_study)
        m_hues = Hues(study->nest());
    m_study = std::move(study);
    m_frame = std::move(frame);
    update();
}

void Picture::setPhase(double phase)
{
    if (std::exchange(m_phase, phase) != phase)
        update();
}

void Picture::setHighlight(const std::string& array)
{
    m_highlight = array;
    update();
}

void Picture::setVerdict(std::shared_ptr<const LiveVerdict> verdict)
{
    m_verdict = std::move(verdict);
    update();
}

std::span<const CheckedArray> Picture::wrongArrays() const
{
    if (!m_verdict || m_verdict->arrays.empty() || !m_verdict->describes(*m_study))
        return {};
    return m_verdict->arrays;
}

void Picture::setChosenElement(const std::optional<ArrayElement>& element)
{
    if (std::exchange(m_chosenElement, element) != element)
        update();
}

std::optional<ArrayElement> Picture::elementAtHand() const
{
    for (const OutlinedTile& shown : outlinedTiles()) {
        const Cells cell = shown.cells.empty() ? Cells{} : shown.cells.front();
        if (auto element = elementOfGrid(shown.grid.subscriptsAt(cell.row, cell.column), shown))
            return element;
    }
    return std::nullopt;
}

void Picture::paintEvent(QPaintEvent* event)
{
    Canvas::paintEvent(event);
    if (!m_chosenElement)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const OutlinedTile& shown : outlinedTiles()) {
        if (const std::optional<QRectF> box = boxOfElement(*m_chosenElement, shown)) {
            const qreal radius = std::max(box->width() * 0.75, 7.0);
            drawDisc(painter, box->center(), radius, Qt::transparent,
                     QPen(currentTheme().stage, 5));
            drawDisc(painter, box->center(), radius, Qt::transparent,
                     QPen(currentTheme().ink, 2.5));
        }
    }
}

void Picture::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    for (const OutlinedTile& shown : outlinedTiles()) {
        if (const std::optional<ArrayElement> element =
                elementOfGrid(shown.place.elementAt(event->position(), shown.grid), shown)) {
            emit elementPicked(*element);
            return;
        }
    }
}

void Picture::mouseMoveEvent(QMouseEvent* event)
{
    emit arrayHovered(m_frame ? arrayAt(event->position()) : std::string());
}

void Picture::leaveEvent(QEvent*)
{
    emit arrayHovered({});
}

} // namespace tilescope::inline pages

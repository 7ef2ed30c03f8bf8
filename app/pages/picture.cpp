#include "app/pages/picture.h"

#include "app/pages/wrong_marks.h"

#include <QMouseEvent>

namespace tilescope::inline pages {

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

void Picture::mouseMoveEvent(QMouseEvent* event)
{
    emit arrayHovered(m_frame ? arrayAt(event->position()) : std::string());
}

void Picture::leaveEvent(QEvent*)
{
    emit arrayHovered({});
}

} // namespace tilescope::inline pages

#include "app/pages/picture.h"

#include <QMouseEvent>

namespace tilescope::inline pages {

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

void Picture::mouseMoveEvent(QMouseEvent* event)
{
    emit arrayHovered(m_frame ? arrayAt(event->position()) : std::string());
}

void Picture::leaveEvent(QEvent*)
{
    emit arrayHovered({});
}

} // namespace tilescope::inline pages

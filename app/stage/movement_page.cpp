#include "app/stage/movement_page.h"

#include "app/stage/stage_view.h"
#include "app/stage/transport.h"

#include <QKeyEvent>
#include <QVBoxLayout>

namespace tilescope {

MovementPage::MovementPage(Document& document, QWidget* parent)
    : Page(document, parent), m_stage(new StageView(document.player()))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_stage, 1);
    column->addWidget(new Transport(document.player()));
    setFocusPolicy(Qt::StrongFocus);

    connect(m_stage, &StageView::arrayHovered, &document, &Document::setHoveredArray);
    connect(&document, &Document::hoverChanged, this,
            [this, &document] { m_stage->setHighlight(document.hoveredArray()); });
    connect(&document, &Document::verdictsChanged, this,
            [this, &document] { m_stage->setStale(document.problem().has_value()); });
}

void MovementPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    m_stage->draw(painter, area, theme);
}

void MovementPage::keyPressEvent(QKeyEvent* event)
{
    Player& player = document().player();
    switch (event->key()) {
    case Qt::Key_Space:
        player.setPlaying(!player.isPlaying());
        break;
    case Qt::Key_Left:
        player.step(-1);
        break;
    case Qt::Key_Right:
        player.step(1);
        break;
    case Qt::Key_Home:
        player.seek(0);
        break;
    case Qt::Key_End:
        player.seek(player.length() - 1);
        break;
    case Qt::Key_M: {
        const auto miss = std::ranges::find(player.units(), "miss", &Message::pattern);
        if (miss != player.units().end())
            player.step(event->modifiers() & Qt::ShiftModifier ? -1 : 1,
                        static_cast<int>(miss - player.units().begin()));
        break;
    }
    default:
        Page::keyPressEvent(event);
    }
}

} // namespace tilescope

#include "app/pages/movement/movement_page.h"

#include "app/document/live_check.h"
#include "app/pages/gestures/tile_handles.h"
#include "app/pages/movement/playback_controls.h"
#include "app/pages/movement/stage_view.h"
#include "app/widgets/parts.h"

#include <QKeyEvent>

namespace tilescope::inline pages::inline movement {

MovementPage::MovementPage(Document& document, QWidget* parent)
    : Page(document, parent), m_stage(new StageView(document.player()))
{
    stackIn(this, 0, {m_stage, new PlaybackControls(document.player())})->setStretch(0, 1);
    setFocusPolicy(Qt::StrongFocus);
    new TileHandles(document, *m_stage, *this);

    connect(m_stage, &StageView::arrayHovered, &document, &Document::setHoveredArray);
    connect(&document, &Document::hoverChanged, this,
            [this, &document] { m_stage->setHighlight(document.hoveredArray()); });
    const auto showVerdict = [this, &document] {
        m_stage->setVerdict(document.liveCheck().verdict());
    };
    connect(&document.liveCheck(), &LiveCheck::changed, this, showVerdict);
    showVerdict();
    connect(&document, &Document::verdictsChanged, this,
            [this, &document] { m_stage->setStale(document.problem().has_value()); });
}

void MovementPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    m_stage->draw(painter, area, theme);
}

std::vector<Figure> MovementPage::figures() const
{
    const Player& player = document().player();
    const Timeline& timeline = player.timeline();
    if (timeline.stretches.empty())
        return {};
    Figure figure{.title = timeline.title,
                  .source = timeline.source,
                  .x = {msg("first %1 of the stretch", player.units().front())},
                  .y = {timeline.title}};
    const std::vector<Array>& arrays = player.study()->nest().arrays;
    for (const Timeline::Stretch& stretch : timeline.stretches) {
        figure.series.resize(std::max(figure.series.size(), stretch.amounts.size()));
        for (std::size_t array = 0; array < stretch.amounts.size(); ++array) {
            Series& series = figure.series[array];
            series.name = verbatim(arrays[array].name);
            series.x.push_back(static_cast<double>(stretch.begin));
            series.y.push_back(stretch.amounts[array]);
        }
    }
    return {figure};
}

Moments MovementPage::moments() const
{
    const Player& player = document().player();
    return {player.length(), player.position(), true};
}

void MovementPage::showMoment(std::int64_t moment, double phase)
{
    Player& player = document().player();
    player.setPlaying(false);
    if (moment != player.position())
        player.seek(moment);
    if (!isSettled(player))
        waitUntilSettled(player);
    m_stage->setPhase(phase);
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

} // namespace tilescope::inline pages::inline movement

#include "app/pages/movement/movement_page.h"

#include "app/document/live_check.h"
#include "app/pages/movement/history_panel.h"
#include "app/pages/movement/playback_controls.h"
#include "app/pages/movement/playback_keys.h"
#include "app/pages/movement/stage_view.h"
#include "app/widgets/parts.h"

#include <QKeyEvent>

namespace tilescope::inline pages::inline movement {

MovementPage::MovementPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_stage(new StageView(document.player())),
      m_history(new HistoryPanel(document.player(), this))
{
    QLayout* played =
        stackIn(nullptr, 0, {}, {{m_stage, 1}, new PlaybackControls(document.player())});
    rowIn(this, 0, {}, {{played, 1}, m_history});
    setFocusPolicy(Qt::StrongFocus);

    connect(m_stage, &StageView::arrayHovered, &document, &Document::setHoveredArray);
    connect(m_stage, &StageView::elementPicked, this, [this](const ArrayElement& element) {
        m_history->choose(element);
        m_history->setFocus();
    });
    connect(&document, &Document::wasReset, this, [this] { m_history->choose(std::nullopt); });
    connect(m_history, &HistoryPanel::elementChanged, this, &MovementPage::showChosenElement);
    connect(m_history, &HistoryPanel::gaveUpFocus, m_stage, qOverload<>(&QWidget::setFocus));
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

void MovementPage::showChosenElement()
{
    m_stage->setChosenElement(m_history->element());
    const bool hasHistory = m_history->element().has_value();
    if (std::exchange(m_hasHistory, hasHistory) != hasHistory)
        emit sidePanelChanged();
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
    if (event->key() == Qt::Key_H) {
        if (!m_history->element())
            m_history->choose(m_stage->elementAtHand());
        if (m_history->element())
            m_history->setFocus();
    } else if (event->key() == Qt::Key_Escape && m_history->element()) {
        m_history->choose(std::nullopt);
    } else if (!obeyPlaybackKey(document().player(), *event)) {
        Page::keyPressEvent(event);
    }
}

} // namespace tilescope::inline pages::inline movement

#include "app/pages/comparison/comparison_page.h"

#include "app/pages/comparison/comparison_view.h"
#include "app/widgets/empty_state.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/machine/description.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QPushButton>
#include <QStackedLayout>

namespace tilescope::inline pages::inline comparison {

constexpr int kComparisonMoments = 1000;

ComparisonPage::ComparisonPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_clock(new ComparisonClock(this, document.hold())),
      m_view(new ComparisonView(*m_clock)),
      m_stack(new QStackedLayout(this))
{
    auto* race = new QWidget;
    stackIn(race, 0, {}, {{m_view, 1}, makeControls()});
    m_stack->addWidget(makeEmptyState());
    m_stack->addWidget(race);
    setFocusPolicy(Qt::StrongFocus);

    connect(&document, &Document::pinnedChanged, this, &ComparisonPage::invalidate);
    connect(&document, &Document::hoverChanged, this,
            [this, &document] { m_view->setHighlight(document.hoveredArray()); });
}

QWidget* ComparisonPage::makeEmptyState()
{
    auto* emptyState =
        new EmptyState(msg("Race this experiment against your next edit"),
                       msg("Pin it, then change the schedule, a size or the machine. The two run "
                           "side by side on one clock."));
    auto* button = styled("primary", new QPushButton(tr("Pin this experiment")));
    connect(button, &QPushButton::clicked, this, &ComparisonPage::pin);
    button->setObjectName("start");
    emptyState->addControls(button);
    return emptyState;
}

QLayout* ComparisonPage::makeControls()
{
    auto* play = styled("primary", new QPushButton(tr("Play")));
    play->setMinimumWidth(90);
    play->setToolTip(tr("Play or pause (Space)"));
    connect(play, &QPushButton::clicked, this,
            [this] { m_clock->setPlaying(!m_clock->isPlaying()); });
    connect(m_clock, &ComparisonClock::playingChanged, play,
            [play](bool isPlaying) { play->setText(isPlaying ? tr("Pause") : tr("Play")); });

    auto* pace = new QComboBox;
    pace->setAccessibleName(tr("Length of the race"));
    for (const int seconds : {5, 20})
        pace->addItem(tr("in %1 seconds").arg(seconds), seconds);
    for (const int minutes : {2, 10, 60})
        pace->addItem(tr("in %1 minutes").arg(minutes), 60 * minutes);
    pace->setCurrentIndex(pace->findData(static_cast<int>(ComparisonClock::kUsualSeconds)));
    connect(pace, &QComboBox::currentIndexChanged, this,
            [this, pace] { m_clock->setSeconds(pace->currentData().toDouble()); });

    auto* repin = new QPushButton(tr("Pin the edit"));
    repin->setToolTip(tr("Makes the edited experiment the one to beat"));
    connect(repin, &QPushButton::clicked, this, &ComparisonPage::pin);
    auto* unpin = new QPushButton(tr("Unpin"));
    connect(unpin, &QPushButton::clicked, this, [this] { document().setPinned(nullptr); });

    return rowIn(nullptr, 8, {30, 8, 30, 10}, {play, pace, {nullptr, 0}, repin, unpin});
}

void ComparisonPage::pin()
{
    document().setPinned(document().study());
    setFocus();
}

void ComparisonPage::refresh()
{
    m_stack->setCurrentIndex(document().pinned() ? 1 : 0);
    if (document().pinned())
        m_clock->start(document().pinned(), document().study());
    else
        m_clock->clear();
}

std::vector<Figure> ComparisonPage::figures() const
{
    const Comparison* comparison = m_clock->comparison();
    if (!comparison)
        return {};
    const Message& pinned = comparison->lanes[ComparisonClock::kPinned].name;
    std::vector<Figure> bars = figuresOfTotals(comparison->totals, pinned,
                                               comparison->lanes[ComparisonClock::kEdited].name);
    for (Figure& bar : bars)
        if (document().pinned() && bar.x.categories.front().text() == pinned.text())
            bar.machine = describeMachine(document().pinned()->machine);
    return bars;
}

Moments ComparisonPage::moments() const
{
    return {m_clock->comparison() ? kComparisonMoments : 0,
            qRound(m_clock->time() * (kComparisonMoments - 1))};
}

void ComparisonPage::showMoment(std::int64_t moment, double)
{
    m_clock->setPlaying(false);
    m_clock->setTime(static_cast<double>(moment) / (kComparisonMoments - 1));
    waitUntilSettled(*m_clock);
}

void ComparisonPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    if (m_clock->comparison())
        m_view->draw(painter, area.adjusted(0, 0, 0, -14), theme);
    else
        Page::draw(painter, area, theme);
}

void ComparisonPage::keyPressEvent(QKeyEvent* event)
{
    switch (m_clock->comparison() ? event->key() : 0) {
    case Qt::Key_Space:
        m_clock->setPlaying(!m_clock->isPlaying());
        break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        m_clock->step(event->key() == Qt::Key_Left ? -1 : 1);
        break;
    case Qt::Key_Home:
    case Qt::Key_End:
        m_clock->setPlaying(false);
        m_clock->setTime(event->key() == Qt::Key_Home ? 0 : 1);
        break;
    default:
        Page::keyPressEvent(event);
    }
}

void ComparisonPage::hideEvent(QHideEvent*)
{
    m_clock->setPlaying(false);
}

} // namespace tilescope::inline pages::inline comparison

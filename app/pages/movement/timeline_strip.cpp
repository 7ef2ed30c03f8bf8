#include "app/pages/movement/timeline_strip.h"

#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"

#include <QMouseEvent>
#include <numeric>

namespace tilescope::inline pages::inline movement {
namespace {

constexpr qreal kKnobRadius = 4.5;
constexpr qreal kCaptionGap = 12;

QRectF trackOf(const QRectF& area)
{
    return area.adjusted(kKnobRadius + 1, 30, -kKnobRadius - 1, -5);
}

qreal xOf(const QRectF& track, const Player& player, std::int64_t position)
{
    return track.left() +
           track.width() * static_cast<qreal>(position) / static_cast<qreal>(player.length());
}

} // namespace

double totalOf(const Timeline::Stretch& stretch)
{
    return std::accumulate(stretch.amounts.begin(), stretch.amounts.end(), 0.0);
}

void drawStretches(QPainter& painter, const QRectF& track, const Player& player, qreal cursor,
                   const std::function<qreal(const Timeline::Stretch&)>& unitHeight,
                   const Theme& theme, const Hues& hues)
{
    for (const Timeline::Stretch& stretch : player.timeline().stretches) {
        const qreal left = std::round(xOf(track, player, stretch.begin));
        const qreal width = std::round(xOf(track, player, stretch.end)) - left;
        qreal bottom = track.bottom();
        for (ArrayId array = 0; array < std::ssize(stretch.amounts); ++array) {
            if (stretch.amounts[array] <= 0)
                continue;
            const qreal height = std::max(unitHeight(stretch) * stretch.amounts[array], 1.0);
            bottom -= height;
            painter.fillRect(
                QRectF(left, bottom, width > 3 ? width - 1 : std::max(width, 1.0), height),
                theme.wash(hues.of(array), left <= std::round(cursor) ? 1 : 0.3));
        }
    }
}

TimelineStrip::TimelineStrip(Player& player, QWidget* parent) : Canvas(parent), m_player(player)
{
    setAccessibleName(tr("Timeline"));
    setMinimumSize(120, 66);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setFocusPolicy(Qt::ClickFocus);
    setCursor(Qt::PointingHandCursor);
    if (player.study())
        m_hues = Hues(player.study()->nest());
    connect(&player, &Player::loaded, this, [this] {
        m_hues = Hues(m_player.study()->nest());
        m_isCrowded = false;
    });
    connect(&player, &Player::frameChanged, this, &TimelineStrip::checkRoom);
    connect(&player, &Player::timelineChanged, this, &TimelineStrip::checkRoom);
}

/// An estimate is labelled as one, however narrow the strip is.
QString TimelineStrip::sourceText() const
{
    const bool isEstimated = m_player.frame()->source == Source::Estimated ||
                             m_player.timeline().source == Source::Estimated;
    return isEstimated ? sourceLabel(Source::Estimated) + "  " : "";
}

void TimelineStrip::checkRoom()
{
    const QString place = m_player.frame() ? translated(m_player.frame()->place) : "";
    if (!place.isEmpty()) {
        const QString all = sourceText() + translated(m_player.timeline().title) + place;
        m_isCrowded |= textWidth(all, uiFont(kSmallPx)) + kCaptionGap > trackOf(rect()).width();
    }
    emit placeCrowdedOut(m_isCrowded ? place : "");
    update();
}

void TimelineStrip::resizeEvent(QResizeEvent*)
{
    m_isCrowded = false;
    checkRoom();
}

void TimelineStrip::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const std::shared_ptr<const Frame>& frame = m_player.frame();
    if (!frame)
        return;
    const Timeline& timeline = m_player.timeline();
    const QRectF track = trackOf(area);
    QRectF labels(track.left(), area.top(), track.width(), 18);
    const QFont font = uiFont(kSmallPx);
    labels.setLeft(labels.left() + drawLabel(painter, labels, sourceText(), font, theme.ink));
    if (!m_isCrowded)
        labels.setRight(labels.right() - kCaptionGap -
                        drawLabel(painter, labels, translated(frame->place), font, theme.muted,
                                  Qt::AlignRight));
    drawLabel(painter, labels, translated(timeline.title), font, theme.muted);

    painter.fillRect(QRectF(track.bottomLeft(), QSizeF(track.width(), 1)), theme.rule);
    double tallest = 0;
    for (const Timeline::Stretch& stretch : timeline.stretches)
        tallest = std::max(tallest, totalOf(stretch));
    const qreal x = xOf(track, m_player, m_player.position());
    drawStretches(
        painter, track, m_player, x,
        [&](const Timeline::Stretch&) { return track.height() / tallest; }, theme, m_hues);
    for (const std::int64_t mark : timeline.marks)
        painter.fillRect(
            QRectF(qRound(xOf(track, m_player, mark)) - 1, track.top() - 2, 1, track.height() + 5),
            mark <= m_player.position() ? theme.ink : theme.neutral);

    painter.setPen(QPen(theme.ink, 2));
    painter.drawLine(QPointF(x, track.top() - 6), QPointF(x, track.bottom() + 4));
    drawDisc(painter, {x, track.top() - 6}, kKnobRadius, theme.ink);
}

void TimelineStrip::mousePressEvent(QMouseEvent* event)
{
    m_player.setPlaying(false);
    mouseMoveEvent(event);
}

void TimelineStrip::mouseMoveEvent(QMouseEvent* event)
{
    if (!(event->buttons() & Qt::LeftButton))
        return;
    const QRectF track = trackOf(rect());
    const double share =
        std::clamp((event->position().x() - track.left()) / track.width(), 0.0, 1.0);
    m_player.seek(std::llround(share * static_cast<double>(m_player.length())));
}

} // namespace tilescope::inline pages::inline movement

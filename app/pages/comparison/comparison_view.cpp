#include "app/pages/comparison/comparison_view.h"

#include "app/pages/movement/pictures.h"
#include "app/pages/movement/timeline_strip.h"
#include "app/pages/total_bars.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"

#include <QMouseEvent>

namespace tilescope::inline pages::inline comparison {
namespace {

constexpr QSizeF kLeastPictureSize(620, 440);
constexpr qreal kNameWidth = 56;
constexpr qreal kCaptionHeight = 22;

struct ComparisonLayout {
    QRectF headline;
    QRectF totals;
    QRectF racers;
    QRectF track;

    explicit ComparisonLayout(const QRectF& area)
    {
        const bool isRoomy = area.height() > 620;
        const qreal margin = sideMargin(area.width());
        const QRectF inside = area.adjusted(margin, isRoomy ? 16 : 10, -margin, -4);
        // Where it is wide enough, the totals stand beside the sentence that sums them up.
        constexpr qreal kTotalsWidth = 570;
        const bool isWide = inside.width() > kTotalsWidth + 320;
        headline = {inside.topLeft(), QSizeF(inside.width() - (isWide ? kTotalsWidth + 24 : 0),
                                             isWide ? kTotalBarsHeight + 8 : 48)};
        totals = isWide ? QRectF(inside.right() - kTotalsWidth, inside.top(), kTotalsWidth + 12,
                                 kTotalBarsHeight)
                        : QRectF(headline.bottomLeft(), QSizeF(inside.width(), kTotalBarsHeight));
        const qreal trackHeight = isRoomy ? 60 : 44;
        track = {inside.left() + kNameWidth, inside.bottom() - trackHeight,
                 inside.width() - kNameWidth, trackHeight};
        racers = {QPointF(area.left(), std::max(headline.bottom(), totals.bottom()) + 8),
                  QPointF(area.right(), track.top() - kCaptionHeight - 8)};
    }
};

QString laneName(int lane)
{
    return lane == ComparisonClock::kPinned ? ComparisonView::tr("Pinned")
                                            : ComparisonView::tr("Edited");
}

/// The timeline's intervals may differ in length, so their bars show the amount per event.
double eventsIn(const Timeline::Stretch& stretch)
{
    return static_cast<double>(std::max<std::int64_t>(stretch.end - stretch.begin, 1));
}

} // namespace

ComparisonView::ComparisonView(ComparisonClock& clock, QWidget* parent)
    : Canvas(parent), m_clock(clock)
{
    setAccessibleName(tr("Race"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&clock, &ComparisonClock::changed, this, &ComparisonView::followClock);
}

void ComparisonView::followClock()
{
    for (int at = 0; m_clock.comparison() && at < std::ssize(m_lanes); ++at) {
        Lane& lane = m_lanes[at];
        const std::shared_ptr<const Study>& study = m_clock.player(at).study();
        if (!study)
            continue;
        if (!lane.study ||
            lane.study->machine.hardware.index() != study->machine.hardware.index()) {
            delete lane.picture;
            lane.picture = makePicture(study->machine, this);
            lane.picture->hide();
        }
        if (std::exchange(lane.study, study) != study)
            lane.hues = Hues(study->nest());
        lane.picture->setFrame(study, m_clock.player(at).frame());
        lane.picture->setVerdict(at == ComparisonClock::kEdited ? m_clock.comparison()->verdict
                                                                : nullptr);
        lane.picture->setPhase(m_clock.phaseOf(at));
    }
    setAccessibleDescription(m_clock.comparison() ? translated(m_clock.comparison()->headline)
                                                  : "");
    update();
}

void ComparisonView::setHighlight(const std::string& array)
{
    for (const Lane& lane : m_lanes)
        if (lane.picture)
            lane.picture->setHighlight(array);
    update();
}

QRectF ComparisonView::track() const
{
    return ComparisonLayout(rect()).track;
}

void ComparisonView::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const Comparison* comparison = m_clock.comparison();
    if (!comparison)
        return;
    const ComparisonLayout layout(area);
    const Hues& hues = m_lanes[ComparisonClock::kEdited].hues;
    const QRectF headline =
        comparison->problem ? layout.headline.united(layout.totals) : layout.headline;
    const TextStyle style{kHeadlinePx, QFont::Medium,
                          comparison->problem || comparison->verdict->isWrong() ? &Theme::refusal
                                                                                : &Theme::ink};
    const qreal height = drawMessage(painter, headline.adjusted(0, 0, 0, -20), comparison->headline,
                                     style, theme, hues)
                             .height();
    drawMessage(painter, headline.adjusted(0, height + 2, 0, 0), comparison->subtitle, kNoteStyle,
                theme, hues);
    drawTotalBars(painter, layout.totals, comparison->totals, laneName(ComparisonClock::kPinned),
                  laneName(ComparisonClock::kEdited), theme);

    const QRectF& racers = layout.racers;
    for (const int lane : {ComparisonClock::kPinned, ComparisonClock::kEdited})
        drawVariant(painter,
                    QRectF(racers.left() + lane * racers.width() / 2, racers.top(),
                           racers.width() / 2, racers.height()),
                    lane, theme);
    painter.fillRect(QRectF(racers.topLeft(), QSizeF(racers.width(), 1)), theme.rule);
    painter.fillRect(QRectF(racers.bottomLeft(), QSizeF(racers.width(), 1)), theme.rule);
    painter.fillRect(QRectF(qRound(racers.center().x()), racers.top(), 1, racers.height()),
                     theme.rule);
    drawTrack(painter, layout.track, theme);
}

void ComparisonView::drawVariant(QPainter& painter, const QRectF& box, int lane,
                                 const Theme& theme) const
{
    const Player& player = m_clock.player(lane);
    const Comparison::Lane& variant = m_clock.comparison()->lanes[lane];
    const qreal margin = box.width() > 350 ? 30 : 18;
    const qreal inset = box.width() > 350 ? 14 : 6; // pictures have a margin of their own
    QRectF title(box.left() + margin, box.top() + 6, box.width() - 2 * margin, 24);
    const double share = variant.shareAt(m_clock.time());
    const bool isFinished = share == 1;
    title.setRight(
        title.right() - 12 -
        drawLabel(painter, title,
                  isFinished ? tr("Finished") : tr("%1% done").arg(static_cast<int>(100 * share)),
                  uiFont(kSmallPx, isFinished ? QFont::DemiBold : QFont::Normal),
                  isFinished ? theme.ink : theme.muted, Qt::AlignRight));
    drawHeading(painter, title, laneName(lane), translated(variant.name), theme);

    const QRectF sentence(title.left(), box.bottom() - 34, box.width() - 2 * margin, 33);
    const QRectF stage(QPointF(box.left() + inset, title.bottom()),
                       QPointF(box.right() - inset, sentence.top()));
    const Hues& hues = m_lanes[lane].hues;
    if (const std::optional<Diagnostic>& problem = player.problem()) {
        drawMessage(painter, stage.adjusted(margin, stage.height() / 3, -margin, 0),
                    problem->message, {.colour = &Theme::refusal, .alignment = Qt::AlignHCenter},
                    theme, hues);
        return;
    }
    if (!player.frame() || !m_lanes[lane].picture || stage.isEmpty())
        return;
    const qreal scale = std::min({1.0, stage.width() / kLeastPictureSize.width(),
                                  stage.height() / kLeastPictureSize.height()});
    painter.save();
    painter.setClipRect(stage);
    painter.translate(stage.topLeft());
    painter.scale(scale, scale);
    m_lanes[lane].picture->draw(painter, QRectF({}, stage.size() / scale), theme);
    painter.restore();
    drawMessage(painter, sentence, player.frame()->headline, {kSmallPx}, theme, hues);
}

void ComparisonView::drawLane(QPainter& painter, const QRectF& box, int lane,
                              const Theme& theme) const
{
    const Comparison::Lane& variant = m_clock.comparison()->lanes[lane];
    const QRectF run(box.topLeft(),
                     QSizeF(std::max(box.width() * variant.finish, 2.0), box.height()));
    drawNote(painter, QRectF(box.left() - kNameWidth, box.top(), kNameWidth, box.height()),
             laneName(lane), theme);
    painter.fillRect(run, theme.card);

    double tallest = 0;
    for (const int each : {ComparisonClock::kPinned, ComparisonClock::kEdited})
        for (const Timeline::Stretch& stretch : m_clock.player(each).timeline().stretches)
            tallest = std::max(tallest, totalOf(stretch) / eventsIn(stretch));
    drawStretches(
        painter, run, m_clock.player(lane), box.left() + box.width() * m_clock.time(),
        [&](const Timeline::Stretch& stretch) {
            return run.height() / tallest / eventsIn(stretch);
        },
        theme, m_lanes[lane].hues);
    painter.fillRect(QRectF(std::round(run.right()) - 1, run.top(), 2, run.height()), theme.muted);
}

void ComparisonView::drawTrack(QPainter& painter, const QRectF& box, const Theme& theme) const
{
    const QFont font = uiFont(kSmallPx);
    QRectF caption(box.left() - kNameWidth, box.top() - kCaptionHeight - 5,
                   box.width() + kNameWidth, kCaptionHeight);
    caption.setRight(caption.right() - 12 -
                     drawLabel(painter, caption,
                               translated(m_clock.comparison()->readingAt(m_clock.time())), font,
                               theme.ink, Qt::AlignRight));
    QStringList titles;
    for (const int lane : {ComparisonClock::kPinned, ComparisonClock::kEdited}) {
        const Timeline& timeline = m_clock.player(lane).timeline();
        const QString title = translated(timeline.title);
        if (!title.isEmpty())
            titles << (timeline.source == Source::Estimated ? tr("%1 (estimated)").arg(title)
                                                            : title);
        drawLane(painter,
                 QRectF(box.left(), box.top() + lane * (box.height() / 2 + 2), box.width(),
                        box.height() / 2 - 2),
                 lane, theme);
    }
    titles.removeDuplicates();
    drawLabel(painter, caption, titles.join(" / "), font, theme.muted);

    const QPointF knob(box.left() + box.width() * m_clock.time(), box.top() - 3);
    painter.setPen(QPen(theme.ink, 2));
    painter.drawLine(knob, QPointF(knob.x(), box.bottom() + 2));
    drawDisc(painter, knob, 4.5, theme.ink);
}

void ComparisonView::mousePressEvent(QMouseEvent* event)
{
    m_isDragging =
        m_clock.comparison() && track().adjusted(-10, -10, 10, 4).contains(event->position());
    if (m_isDragging)
        m_clock.setPlaying(false);
    mouseMoveEvent(event);
}

void ComparisonView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_isDragging && event->buttons().testFlag(Qt::LeftButton))
        m_clock.setTime((event->position().x() - track().left()) / track().width());
}

} // namespace tilescope::inline pages::inline comparison

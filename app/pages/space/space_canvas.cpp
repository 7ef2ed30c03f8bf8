#include "app/pages/space/space_canvas.h"

#include "app/widgets/rich_text.h"
#include "core/schedule/dependence/witness.h"

#include "app/widgets/painting.h"
#include <QKeyEvent>
#include <algorithm>
#include <map>

namespace tilescope::inline pages::inline space {
namespace {

constexpr int kMorphMilliseconds = 1100;
/// When only a size has changed, the picture must keep up with the slider.
constexpr int kResizeMilliseconds = 200;

QRectF captionArea(const QRectF& area)
{
    const qreal height = area.height() > 520 ? 84 : 72;
    return {area.left(), area.bottom() - height, area.width(), height};
}

QRectF legendArea(const QRectF& area)
{
    return area.adjusted(sideMargin(area.width()), 8, -sideMargin(area.width()), 0);
}

/// For each point of `now`, the position of the same instance in `before`, or -1.
std::vector<int> matchingPoints(const IterationSpace& now, const IterationSpace& before)
{
    std::map<std::pair<std::string, std::vector<std::int64_t>>, int> positions;
    for (int at = 0; const IterationSpace::Point& point : before.points)
        positions.emplace(std::pair(point.instance.statement, point.instance.iteration), at++);
    std::vector<int> matches;
    for (const IterationSpace::Point& point : now.points) {
        const auto found = positions.find({point.instance.statement, point.instance.iteration});
        matches.push_back(found == positions.end() ? -1 : found->second);
    }
    return matches;
}

} // namespace

SpaceCanvas::SpaceCanvas(QWidget* parent) : Canvas(parent)
{
    setMinimumSize(320, 260);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Iteration space"));
    m_morph.setParent(this); // so that whoever takes a picture can find it, and finish it
    m_morph.setStartValue(0.0);
    m_morph.setEndValue(1.0);
    connect(&m_morph, &QVariantAnimation::valueChanged, this, [this] { update(); });
    connect(&m_morph, &QVariantAnimation::finished, this, [this] { m_before.reset(); });
}

void SpaceCanvas::setSpace(Snapshot space, Snapshot before, const Hues& hues)
{
    // The chosen point stays chosen, unless there is a refusal to look at.
    std::optional<int> focus;
    if (m_focus && !space->refusal)
        if (const int same = matchingPoints(*m_space, *space)[*m_focus];
            same >= 0 && same < space->sliceSize)
            focus = same;
    m_morph.stop();
    m_space = std::move(space);
    m_before = std::move(before);
    m_hues = hues;
    if (m_before) {
        m_formerPoints = matchingPoints(*m_space, *m_before);
        const bool isSameStep =
            m_before->stages[m_before->stage].step == m_space->stages[m_space->stage].step;
        m_morph.setDuration(isSameStep ? kResizeMilliseconds : kMorphMilliseconds);
        m_morph.start();
    }
    setFocusPoint(focus);
}

void SpaceCanvas::setProblem(const Diagnostic& problem)
{
    m_morph.stop();
    m_space = m_before = nullptr;
    m_problem = problem;
    setFocusPoint(std::nullopt);
}

void SpaceCanvas::setTopic(SpaceTopic topic)
{
    m_topic = topic;
    setFocusPoint(m_focus);
}

void SpaceCanvas::setHighlight(const std::string& array)
{
    m_highlight = array;
    update();
}

void SpaceCanvas::setStale(bool isStale)
{
    m_isStale = isStale;
    update();
}

void SpaceCanvas::setFocusPoint(std::optional<int> point)
{
    m_focus = point;
    setAccessibleDescription(translated(caption().headline));
    update();
}

void SpaceCanvas::advance(int steps)
{
    if (focusCount() == 0)
        return;
    m_focus = m_focus ? *m_focus : typicalPointOf(*m_space);
    setFocusPlace(static_cast<int>(floorMod(focusPlace() + steps, focusCount())));
}

int SpaceCanvas::focusCount() const
{
    if (!m_space || m_space->sliceSize == 0)
        return 0;
    return m_topic == SpaceTopic::Wavefronts ? m_space->waveCount : m_space->sliceSize;
}

int SpaceCanvas::focusPlace() const
{
    if (!m_space || !m_focus)
        return -1;
    return m_topic == SpaceTopic::Wavefronts ? m_space->points[*m_focus].wave : *m_focus;
}

void SpaceCanvas::setFocusPlace(int place)
{
    if (place < 0 || place >= focusCount()) {
        setFocusPoint({});
    } else if (m_topic == SpaceTopic::Wavefronts) {
        const auto& points = m_space->points;
        setFocusPoint(std::ranges::find(points, place, &IterationSpace::Point::wave) -
                      points.begin());
    } else {
        setFocusPoint(place);
    }
}

SpaceCaption SpaceCanvas::caption() const
{
    if (m_isStale)
        return {msg("This is the last version that made sense.")};
    return m_space ? captionOf(*m_space, m_topic, m_focus)
                   : SpaceCaption{m_problem.message, m_problem.hint};
}

double SpaceCanvas::phase() const
{
    return m_before ? m_morph.currentValue().toDouble() : 1;
}

QRectF SpaceCanvas::plotArea(const IterationSpace& space, const QRectF& area) const
{
    const QRectF legend = legendArea(area);
    const qreal top =
        legend.top() + drawSpaceLegend(nullptr, legend, space, currentTheme(), m_hues);
    return {QPointF(area.left() + 8, top), QPointF(legend.right(), captionArea(area).top() - 19)};
}

SpaceLayout SpaceCanvas::layoutAt(double phase, const QRectF& area) const
{
    SpaceLayout layout(*m_space, plotArea(*m_space, area));
    if (phase >= 1)
        return layout;
    const SpaceLayout former(*m_before, plotArea(*m_before, area));
    const double rest = 1 - eased(phase, 0.1, 0.9);
    for (std::size_t at = 0; at < layout.points.size(); ++at)
        if (m_formerPoints[at] >= 0)
            layout.points[at] += (former.points[m_formerPoints[at]] - layout.points[at]) * rest;
    layout.radius += (former.radius - layout.radius) * rest;
    return layout;
}

QPointF SpaceCanvas::placeOf(int point) const
{
    return layoutAt(phase(), rect()).points[point];
}

void SpaceCanvas::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    drawAt(1, painter, area, theme);
}

void SpaceCanvas::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().stage);
    painter.setRenderHint(QPainter::Antialiasing);
    drawAt(phase(), painter, rect(), currentTheme());
}

void SpaceCanvas::drawAt(double phase, QPainter& painter, const QRectF& area,
                         const Theme& theme) const
{
    drawCaption(painter, area, theme);
    if (!m_space || m_space->sliceSize == 0)
        return;
    const double opacity = m_isStale ? 0.35 : 1;
    painter.save();
    if (phase < 1) {
        const QRectF formerPlot = plotArea(*m_before, area);
        painter.setOpacity(opacity * (1 - eased(phase, 0, 0.3)));
        drawSpaceFrame({painter, theme, m_hues, *m_before, {*m_before, formerPlot}, formerPlot});
    }
    const bool showsWitness =
        m_topic == SpaceTopic::Dependences && m_space->refusal && m_space->refusal->witness;
    const bool hasArrays = std::ranges::count(m_space->dependences, m_highlight,
                                              &IterationSpace::Dependence::array) > 0;
    const bool hasNothingToSay = m_topic == SpaceTopic::Dependences && m_space->arrows.empty();
    const SpaceScene scene{
        painter,
        theme,
        m_hues,
        *m_space,
        layoutAt(phase, area),
        plotArea(*m_space, area),
        m_topic,
        m_focus.value_or(showsWitness || hasNothingToSay ? -1 : typicalPointOf(*m_space)),
        hasArrays ? m_highlight : std::string()};
    const double arrival = opacity * eased(phase, 0.7, 1);
    painter.setOpacity(arrival);
    drawSpaceFrame(scene);
    painter.setOpacity(opacity);
    drawSpaceLegend(&painter, legendArea(area), *m_space, theme, m_hues);
    drawSpacePoints(scene);
    painter.setOpacity(arrival);
    drawSpaceLabels(scene);
    painter.restore();
}

void SpaceCanvas::drawCaption(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const QRectF whole = captionArea(area);
    painter.fillRect(QRectF(whole.left(), whole.top(), whole.width(), 1), theme.rule);
    const QRectF box = whole.adjusted(sideMargin(area.width()), whole.height() > 80 ? 12 : 6,
                                      -sideMargin(area.width()), 0);
    const SpaceCaption words = caption();
    const QSizeF headline = drawMessage(
        painter, box.adjusted(0, 0, 0, -26), words.headline,
        {kHeadlinePx, QFont::Medium, m_isStale ? &Theme::muted : &Theme::ink}, theme, m_hues);
    drawMessage(painter, box.adjusted(0, headline.height() + 2, 0, 0), words.detail,
                {.colour = &Theme::muted}, theme, m_hues);
    if (!m_space)
        return;
    const Message slice = sliceTextOf(*m_space);
    const Message exactness =
        m_space->hasJumps ? msg("A point may run once, many times or never") : msg("Exact");
    drawMessage(painter, {whole.left(), whole.top() - 16, whole.width() - 8, 16},
                slice.empty() ? exactness : msg("%1 · %2", exactness, slice),
                {11, QFont::Normal, &Theme::muted, Qt::AlignRight}, theme, {});
}

std::optional<int> SpaceCanvas::pointAt(const QPointF& place) const
{
    if (!m_space || m_space->sliceSize == 0)
        return std::nullopt;
    const SpaceLayout layout = layoutAt(phase(), rect());
    const auto distance = [&](const QPointF& point) { return QLineF(point, place).length(); };
    const auto points = std::span(layout.points).first(m_space->sliceSize);
    const auto nearest = std::ranges::min_element(points, {}, distance);
    if (distance(*nearest) > std::max(layout.pitch() * 0.75, 8.0))
        return std::nullopt;
    return nearest - points.begin();
}

QString SpaceCanvas::describe(const QPointF& point) const
{
    const std::optional<int> found = pointAt(point);
    return found ? translated(tilescope::describe(m_space->points[*found].instance)) : QString();
}

void SpaceCanvas::mousePressEvent(QMouseEvent* event)
{
    setFocusPoint(pointAt(event->position()));
}

void SpaceCanvas::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        advance(event->key() == Qt::Key_Left ? -1 : 1);
    else if (event->key() == Qt::Key_Home && m_space && m_space->sliceSize > 0)
        setFocusPoint(0);
    else if (event->key() == Qt::Key_Escape && m_focus)
        setFocusPoint(std::nullopt);
    else
        Canvas::keyPressEvent(event);
}

} // namespace tilescope::inline pages::inline space

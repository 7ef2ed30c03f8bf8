#include "app/pages/space/space_scene.h"
#include "app/widgets/rich_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace tilescope::inline pages::inline space {
namespace {

using Arrow = IterationSpace::Arrow;
using Point = IterationSpace::Point;

/// Long arrows fade as their number passes these limits. Past the last, only the arrows of the
/// focused point and the violated dependences are drawn.
constexpr int kFewLongArrows = 35;
constexpr int kManyLongArrows = 140;
constexpr int kMostLongArrows = 500;

qreal lengthOf(const QPointF& vector)
{
    return std::hypot(vector.x(), vector.y());
}

bool isLong(const SpaceScene& scene, const Arrow& arrow)
{
    const Point& a = scene.space.points[arrow.source];
    const Point& b = scene.space.points[arrow.sink];
    return a.panel != b.panel || std::hypot(a.x - b.x, a.y - b.y) > 4.2;
}

/// An arrow from rim to rim. It bends if, straight, it would run through other points.
void drawDependence(const SpaceScene& scene, const Arrow& arrow, const QColor& colour, qreal width)
{
    const Point& a = scene.space.points[arrow.source];
    const Point& b = scene.space.points[arrow.sink];
    const QPointF from = scene.layout.points[arrow.source];
    const QPointF to = scene.layout.points[arrow.sink];
    const qreal length = lengthOf(to - from);
    const qreal rim = scene.layout.radius + (width > 2 ? 3.5 : 1.2);
    if (length < 2 * rim + 2)
        return;
    const bool isLevel = std::abs(a.y - b.y) < 0.9;
    const bool skips =
        std::gcd(a.row - b.row, a.column - b.column) > 1 && (isLevel || a.row != b.row);
    const bool bends = a.panel == b.panel ? skips && length > 1.6 * scene.layout.pitch()
                                          : std::abs(from.y() - to.y()) < 1;
    // Bend down and to the right, away from the axes.
    QPointF normal = QPointF(to.y() - from.y(), from.x() - to.x()) / length;
    normal *= normal.x() + normal.y() < 0 ? -1 : 1;
    const qreal bulge = bends ? std::min(length * 0.3, scene.layout.pitch() * 1.1) : 0;
    const QPointF control = (from + to) / 2 + normal * bulge;
    const QPointF along = (to - control) / lengthOf(to - control);
    const qreal head = std::min(2.6 + 2.3 * width, (length - 2 * rim) * 0.7);
    const QPointF tip = to - along * rim;
    const QPointF neck = tip - along * head;
    const QPointF start = from + (control - from) / lengthOf(control - from) * rim;

    QPainter& painter = scene.painter;
    painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
    if (bends) {
        QPainterPath shaft(start);
        shaft.quadTo(control, neck);
        painter.strokePath(shaft, painter.pen());
    } else {
        painter.drawLine(start, neck);
    }
    const QPointF wing = QPointF(-along.y(), along.x()) * head * 0.45;
    const std::array corners{tip, neck + wing, neck - wing};
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawConvexPolygon(corners.data(), corners.size());
}

QColor colourOf(const SpaceScene& scene, const Arrow& arrow)
{
    const std::string& array = scene.space.dependences[arrow.dependence].array;
    return arrow.isBroken ? scene.theme.refusal : scene.theme.fill(scene.hues.of(array));
}

bool touchesFocus(const SpaceScene& scene, const Arrow& arrow)
{
    return arrow.source == scene.focus || arrow.sink == scene.focus;
}

void drawDependences(const SpaceScene& scene, double opacity)
{
    const std::vector<Arrow>& arrows = scene.space.arrows;
    const auto longOnes =
        std::ranges::count_if(arrows, [&](const Arrow& a) { return isLong(scene, a); });
    const qreal width = qBound(0.8, scene.layout.pitch() / 22, 1.7);
    for (const bool broken : {false, true}) {
        for (const Arrow& arrow : arrows) {
            const bool isHidden = isLong(scene, arrow) && longOnes > kMostLongArrows && !broken;
            if (arrow.isBroken != broken || isHidden)
                continue;
            const std::string& array = scene.space.dependences[arrow.dependence].array;
            double share = (broken ? 0.6 : opacity) * qBound(0.5, scene.layout.pitch() / 20, 1.0);
            if (isLong(scene, arrow) && longOnes > kFewLongArrows)
                share *= longOnes > kManyLongArrows ? 0.2 : 0.5;
            if (!scene.highlight.empty())
                share = array == scene.highlight ? 1 : 0.08;
            drawDependence(scene, arrow, faded(colourOf(scene, arrow), share), width);
        }
    }
}

/// Steps to a neighbour are drawn strong, and jumps faint.
void drawOrder(const SpaceScene& scene)
{
    const std::vector<QPointF>& places = scene.layout.points;
    for (int next = 1; next < scene.space.sliceSize; ++next) {
        const Point& a = scene.space.points[next - 1];
        const Point& b = scene.space.points[next];
        const bool jumps = a.panel != b.panel || std::hypot(a.x - b.x, a.y - b.y) > 1.5;
        const bool isPast = next <= scene.focus;
        const QColor colour = isPast ? scene.theme.ink : scene.theme.neutral;
        scene.painter.setPen(
            QPen(faded(colour, jumps ? (isPast ? 0.3 : 0.5) : 0.9), jumps ? 1 : 2));
        scene.painter.drawLine(places[next - 1], places[next]);
    }
    if (scene.focus + 1 < scene.space.sliceSize)
        drawDependence(scene, {scene.focus, scene.focus + 1}, scene.theme.ink, 2.2);
}

/// A straight wavefront gets a stripe. The focused point's wavefront is marked whatever its shape.
void drawWavefronts(const SpaceScene& scene)
{
    const IterationSpace& space = scene.space;
    std::map<std::pair<int, int>, std::vector<int>> fronts;
    for (int at = 0; at < space.sliceSize; ++at)
        fronts[{space.points[at].wave, space.points[at].statement}].push_back(at);
    const qreal width =
        std::max(scene.layout.radius * 2 + 2, scene.layout.pitch() * 0.4 / space.crowding);
    for (auto& [key, members] : fronts) {
        std::ranges::sort(members, {}, [&](int at) {
            return std::pair(space.points[at].row, space.points[at].column);
        });
        const Point& first = space.points[members.front()];
        const Point& last = space.points[members.back()];
        const bool isStraight = std::ranges::all_of(members, [&](int at) {
            const Point& point = space.points[at];
            return (point.row - first.row) * (last.column - first.column) ==
                   (point.column - first.column) * (last.row - first.row);
        });
        const bool isCurrent = key.first == space.points[scene.focus].wave;
        QPolygonF line;
        for (const int at : members)
            line << scene.layout.points[at];
        scene.painter.setPen(QPen(isCurrent ? scene.theme.neutral : scene.theme.untouched, width,
                                  Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (isStraight && members.size() > 1)
            scene.painter.drawPolyline(line);
        else if (isStraight || isCurrent)
            scene.painter.drawPoints(line);
    }
}

void drawDots(const SpaceScene& scene)
{
    const Theme& theme = scene.theme;
    const std::vector<Point>& points = scene.space.points;
    for (int at = 0; at < scene.space.sliceSize; ++at) {
        int age = 1; // Negative if it has yet to run, and 0 if it runs now.
        if (scene.topic == SpaceTopic::Order)
            age = scene.focus - at;
        else if (scene.topic == SpaceTopic::Wavefronts)
            age = points[scene.focus].wave - points[at].wave;
        const QColor done = scene.topic == SpaceTopic::Order ? theme.ink : theme.muted;
        scene.painter.setPen(age < 0 ? QPen(theme.neutral, 1.3) : QPen(Qt::NoPen));
        scene.painter.setBrush(age < 0 ? theme.stage : (age == 0 ? theme.ink : done));
        drawStatementShape(scene.painter, scene.layout.points[at],
                           scene.layout.radius * (age == 0 ? 1.25 : (age < 0 ? 0.9 : 1)),
                           points[at].statement);
    }
}

void drawRinged(const SpaceScene& scene, int point, const QColor& colour)
{
    const QPointF centre = scene.layout.points[point];
    const qreal radius = scene.layout.radius;
    drawDisc(scene.painter, centre, radius + 3.2, scene.theme.stage, QPen(colour, 1.8));
    scene.painter.setPen(Qt::NoPen);
    scene.painter.setBrush(colour);
    drawStatementShape(scene.painter, centre, radius, scene.space.points[point].statement);
}

const Arrow* shownWitness(const SpaceScene& scene)
{
    const auto& refusal = scene.space.refusal;
    return refusal && refusal->witness ? &*refusal->witness : nullptr;
}

QRectF keptInside(QRectF box, const QRectF& area)
{
    box.moveLeft(std::max(area.left(), std::min(box.left(), area.right() - box.width())));
    box.moveTop(std::max(area.top(), std::min(box.top(), area.bottom() - box.height())));
    return box;
}

void drawTag(const SpaceScene& scene, const QRectF& box, const RichText& text, const QColor& edge)
{
    fillRounded(scene.painter, box, 6, scene.theme.stage);
    strokeRounded(scene.painter, box, 6, edge, 1.2);
    text.draw(scene.painter, box.center() - QPointF(text.size().width(), text.size().height()) / 2);
}

/// The two tags stand under each other, on the side of the arrow that has more room.
void drawWitnessTags(const SpaceScene& scene, const Arrow& witness)
{
    const QPointF source = scene.layout.points[witness.source];
    const QPointF sink = scene.layout.points[witness.sink];
    const QRectF ends = QRectF(source, sink).normalized();
    const bool goesRight = ends.center().x() < scene.area.center().x();
    const qreal gap = 14 + scene.layout.pitch();
    constexpr qreal kPitch = 31;
    qreal top = std::min(ends.top() + (ends.height() < kPitch ? gap : 0) - 12,
                         scene.area.bottom() - 2 * kPitch);
    const bool sourceIsUpper = std::abs(source.y() - sink.y()) > 1
                                   ? source.y() < sink.y()
                                   : (source.x() > sink.x()) == goesRight;
    for (const bool isSource : {sourceIsUpper, !sourceIsUpper}) {
        const QPointF end = isSource ? source : sink;
        const RichText text(witnessLabelOf(scene.space, isSource), {kSmallPx}, scene.theme,
                            scene.hues, scene.area.width() - 16);
        const QSizeF size = text.size() + QSizeF(16, 8);
        top = std::max(top, end.y() - size.height() / 2);
        const qreal left = goesRight ? ends.right() + gap : ends.left() - gap - size.width();
        const QRectF box = keptInside({QPointF(left, top), size}, scene.area);
        QLineF leader({goesRight ? box.left() : box.right(), box.center().y()}, end);
        leader.setLength(std::max(leader.length() - scene.layout.radius - 4, 1.0));
        scene.painter.setPen(QPen(scene.theme.ink, 1, Qt::DotLine));
        scene.painter.drawLine(leader);
        drawTag(scene, box, text, scene.theme.refusal);
        top += kPitch;
    }
}

/// Each tag goes past the tip of a short arrow from the focus, unless it would cover another.
void drawDistanceTags(const SpaceScene& scene)
{
    std::vector<QRectF> taken;
    std::set<std::string> told;
    for (const Arrow& arrow : scene.space.arrows) {
        const std::string distance = scene.space.distanceOf(arrow);
        const QPointF reach = scene.layout.points[arrow.sink] - scene.layout.points[arrow.source];
        if (arrow.source != scene.focus || distance.empty() || lengthOf(reach) < 1 ||
            isLong(scene, arrow) || !told.insert(distance).second)
            continue;
        const RichText text(verbatim(distance), {kSmallPx, QFont::DemiBold}, scene.theme, {}, 200);
        QRectF box(QPointF(), text.size() + QSizeF(10, 2));
        const QPointF along = reach / std::max(std::abs(reach.x()), std::abs(reach.y()));
        const qreal clearance = scene.layout.radius + 3;
        box.moveCenter(scene.layout.points[arrow.sink] +
                       QPointF(along.x() * (box.width() / 2 + clearance),
                               along.y() * (box.height() / 2 + clearance)));
        box = keptInside(box, scene.area);
        if (std::ranges::none_of(taken,
                                 [&](const QRectF& other) { return other.intersects(box); })) {
            drawTag(scene, box, text, colourOf(scene, arrow));
            taken.push_back(box);
        }
    }
}

} // namespace

void drawStatementShape(QPainter& painter, const QPointF& centre, qreal radius, int statement)
{
    // A circle, then regular polygons: how many corners, and the angle of the first in eighths.
    constexpr std::array<std::pair<int, int>, 6> kShapes{
        {{0, 0}, {4, 1}, {3, 6}, {4, 0}, {3, 2}, {3, 0}}};
    const auto [corners, eighths] = kShapes[statement % kShapes.size()];
    if (corners == 0) {
        painter.drawEllipse(centre, radius, radius);
        return;
    }
    QPolygonF shape;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * M_PI * (eighths / 8.0 + static_cast<double>(corner) / corners);
        shape << centre + QPointF(std::cos(angle), std::sin(angle)) * radius * 1.3;
    }
    painter.drawConvexPolygon(shape);
}

void drawSpacePoints(const SpaceScene& scene)
{
    if (scene.space.sliceSize == 0)
        return;
    const Arrow* witness = shownWitness(scene);
    if (scene.topic == SpaceTopic::Order) {
        drawOrder(scene);
    } else if (scene.topic == SpaceTopic::Wavefronts) {
        drawWavefronts(scene);
        drawDependences(scene, 0.3);
    } else {
        drawDependences(scene, witness ? 0.3 : 0.55);
    }
    drawDots(scene);
    if (scene.topic == SpaceTopic::Dependences)
        for (const Arrow& arrow : scene.space.arrows)
            if (touchesFocus(scene, arrow))
                drawDependence(scene, arrow, colourOf(scene, arrow),
                               scene.layout.pitch() > 20 ? 2.4 : 1.9);
    if (scene.focus >= 0 && scene.topic != SpaceTopic::Wavefronts)
        drawRinged(scene, scene.focus, scene.theme.ink);
    if (witness) {
        drawRinged(scene, witness->source, scene.theme.refusal);
        drawRinged(scene, witness->sink, scene.theme.refusal);
        drawDependence(scene, *witness, scene.theme.refusal, 3.4);
    }
}

void drawSpaceLabels(const SpaceScene& scene)
{
    if (scene.topic != SpaceTopic::Dependences)
        return;
    if (scene.focus >= 0)
        drawDistanceTags(scene);
    else if (const Arrow* witness = shownWitness(scene))
        drawWitnessTags(scene, *witness);
}

} // namespace tilescope::inline pages::inline space

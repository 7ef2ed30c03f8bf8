#include "app/pages/cpu/summary_scene.h"
#include "app/widgets/charts/scene.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline pages::inline cpu {
namespace {

constexpr qreal kThinnestStream = 1.5;

/// One stream through one link.
struct StreamCourse {
    QPointF from;
    QRectF link; ///< It runs straight down through this band.
    qreal x = 0;
    double share = 0; ///< Of the widest stream.
    int hue = Hues::kNone;
    bool isDimmed = false;
};

/// Tiles follow each other down the stream, as many abreast as it has room for.
void drawTravellingTiles(const SummaryScene& scene, const StreamCourse& course,
                         const QPainterPath& path, qreal width)
{
    const qreal full = scene.layout.textPixels;
    const qreal side = std::clamp(width + 4, full - 4, full - 1);
    const int abreast = std::max(1, static_cast<int>(width / (full + 3)));
    const qreal length = path.length();
    const int behind = std::max(1, qRound(length / (width < 4 ? 70 : 40)));
    const QColor colour = scene.theme.wash(course.hue, course.isDimmed ? 0.3 : 1);
    for (int column = 0; column < abreast; ++column) {
        const qreal offset = width * ((column + 0.5) / abreast - 0.5);
        const double turn = std::fmod(scene.phase + 0.382 * column, 1.0);
        // One tile comes out from behind a card while another goes behind the next.
        for (int row = -1; row <= behind; ++row) {
            const qreal way = (row + turn) / behind * length;
            const qreal inside = std::clamp(way, 0.0, length);
            if (std::abs(way - inside) >= side / 2)
                continue;
            const QPointF centre =
                path.pointAtPercent(path.percentAtLength(inside)) + QPointF(offset, way - inside);
            const QRectF tile(centre - QPointF(side, side) / 2, QSizeF(side, side));
            fillRounded(scene.painter, tile, 2, colour);
            strokeRounded(scene.painter, tile, 2, scene.theme.stage, 1);
        }
    }
}

/// Returns the stream's width in pixels.
qreal drawStream(const SummaryScene& scene, const StreamCourse& course)
{
    const QPointF end(course.x, course.link.bottom());
    const qreal straightFrom =
        course.from.x() == course.x ? course.from.y() : course.link.top() + 8;
    QPainterPath path = wireBetween(course.from, {course.x, straightFrom});
    path.lineTo(end);
    if (course.share <= 0) {
        scene.painter.strokePath(path, QPen(scene.theme.neutral, 1, Qt::DotLine));
        return 0;
    }
    const qreal width = std::max(course.share * scene.layout.widestStream, kThinnestStream);
    QPainterPath band = path.translated(-width / 2, 0);
    band.connectPath(path.translated(width / 2, 0).toReversed());
    const QColor colour =
        scene.theme.wash(course.hue, (width < 4 ? 0.7 : 0.35) * (course.isDimmed ? 0.35 : 1));
    scene.painter.fillPath(band, colour);
    scene.painter.strokePath(path, QPen(colour, std::min(width, 3.0), Qt::SolidLine, Qt::FlatCap));
    drawTravellingTiles(scene, course, path, width);
    return width;
}

/// The first of the texts that fits between a stream and the next.
void drawStreamFigure(const SummaryScene& scene, const StreamCourse& course, qreal width,
                      const QStringList& texts)
{
    const SummaryLayout& layout = scene.layout;
    const qreal left = course.x + std::max(width, 12.0) / 2 + 6;
    const qreal right = course.x + layout.streamPitch - layout.widestStream / 2 + 4;
    const QRectF box(left, course.link.top(), std::min(right, course.link.right()) - left,
                     course.link.height());
    const QFont font = uiFont(layout.textPixels - 1, QFont::Medium);
    for (const QString& text : texts) {
        if (textWidth(text, font) <= box.width()) {
            drawLabel(scene.painter, box, text, font,
                      course.hue == Hues::kNone ? scene.theme.muted : scene.theme.text(course.hue));
            return;
        }
    }
}

/// A figure of the whole run and, under it if there is room, a remark.
void drawLinkText(const SummaryScene& scene, const QRectF& link, const QString& figure,
                  const QString& remark)
{
    const int pixels = scene.layout.textPixels;
    const bool hasTwoLines = !remark.isEmpty() && link.height() >= 2 * pixels + 2;
    const qreal lineHeight = std::min(pixels + 4.0, link.height() / (hasTwoLines ? 2 : 1));
    const QRectF line(link.left() + 12, link.center().y() - lineHeight * (hasTwoLines ? 1 : 0.5),
                      scene.layout.textWidth - 14, lineHeight);
    drawLabel(scene.painter, line, figure,
              fittedFont(uiFont(pixels, QFont::Medium), figure, line.width(), 10), scene.theme.ink);
    if (hasTwoLines)
        drawLabel(scene.painter, line.translated(0, lineHeight), remark,
                  fittedFont(uiFont(pixels - 1), remark, line.width(), 10), scene.theme.muted);
}

StreamCourse courseOf(const SummaryScene& scene, const QRectF& link, std::size_t number,
                      double share)
{
    const qreal x = scene.layout.streamXs[number];
    StreamCourse course{{x, link.top()}, link, x, share};
    if (number < scene.summary.arrays.size()) {
        course.hue = scene.hues.of(scene.summary.arrays[number].array);
        course.isDimmed = scene.isDimmed(scene.summary.arrays[number].array);
    }
    return course;
}

void drawLink(const SummaryScene& scene, std::size_t level)
{
    const CacheSummary::Link& link = scene.summary.traffic->links[level];
    const QRectF& band = scene.layout.levels[level].link;
    const qreal lowestLabel = scene.layout.arrays.back().label.top();
    for (std::size_t at = 0; at < link.streams.size(); ++at) {
        StreamCourse course = courseOf(scene, band, at, link.streams[at].width);
        // The stream of an array in an upper row would cross the arrays under it.
        if (const CpuLayout::ArrayPlace& place = scene.layout.arrays[at];
            level + 1 == scene.layout.levels.size() && place.label.top() == lowestLabel)
            course.from = {place.grid.box.center().x(), place.grid.box.bottom()};
        const QString count = numberText(static_cast<double>(link.streams[at].missesSoFar), 1e4);
        drawStreamFigure(scene, course, drawStream(scene, course),
                         {SummaryScene::tr("≈ %1 so far").arg(count), "≈ " + count});
    }
    if (link.prefetches > 0) {
        const StreamCourse course = courseOf(scene, band, link.streams.size(), link.prefetchWidth);
        drawStreamFigure(scene, course, drawStream(scene, course),
                         {SummaryScene::tr("prefetches")});
    }
    drawLinkText(scene, band,
                 SummaryScene::tr("%1 %2 misses in all")
                     .arg(numberText(static_cast<double>(link.misses)),
                          QString::fromStdString(scene.cpu.levels[level].name)),
                 SummaryScene::tr("%1 · %2 fetched")
                     .arg(sourceLabel(scene.summary.traffic->source),
                          QString::fromStdString(bytesText(link.fetchedBytes))));
}

} // namespace

void SummaryScene::drawStreams() const
{
    if (!summary.traffic)
        return;
    for (std::size_t level = 0; level < layout.levels.size(); ++level)
        drawLink(*this, level);
    for (std::size_t at = 0; at < summary.arrays.size(); ++at)
        drawStream(*this,
                   courseOf(*this, layout.cores.link, at, summary.traffic->accessWidths[at]));
    drawLinkText(
        *this, layout.cores.link,
        tr("%1 accesses in all").arg(numberText(static_cast<double>(summary.traffic->accesses))),
        {});
}

} // namespace tilescope::inline pages::inline cpu

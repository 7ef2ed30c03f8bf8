#include "app/pages/locality/row_pictures.h"

#include "app/pages/locality/locality_view.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace tilescope::inline pages::inline locality {
namespace {

constexpr qreal kSwatchPx = 12;
/// "new" stands apart from the distances, by this many buckets.
constexpr qreal kNewGap = 0.8;

QString bytesLabel(std::int64_t bytes)
{
    return QString::fromStdString(bytesText(bytes));
}

QRectF middleBand(const QRectF& box, qreal height)
{
    height = std::min(height, box.height());
    return {box.left(), box.center().y() - height / 2, box.width(), height};
}

QRectF bucketBox(const QRectF& box, std::size_t bucket, std::size_t count)
{
    const qreal width = box.width() / (static_cast<qreal>(count) + kNewGap);
    const qreal place = static_cast<qreal>(bucket) + (bucket + 1 == count ? kNewGap : 0);
    return {box.left() + place * width, box.top(), width, box.height()};
}

} // namespace

void RowPictures::drawRow(const LocalityRow& row, const QRectF& box) const
{
    const int hue = hues.of(row.array);
    switch (table.topic) {
    case LocalityTopic::Temporal:
        drawReuses(std::get<LocalityRow::Reuse>(row.facts).histogram, hue, box);
        break;
    case LocalityTopic::Spatial:
        drawLines(std::get<ReferenceProfile>(row.facts).lineUse, hue, box);
        break;
    case LocalityTopic::Equidistant:
        drawWalk(std::get<ReferenceProfile>(row.facts), hue, box);
        break;
    case LocalityTopic::Branch:
        drawOutcomes(std::get<BranchProfile>(row.facts), box);
        break;
    case LocalityTopic::WorkingSets:
        drawFootprint(std::get<LoopFootprint>(row.facts), box);
        break;
    }
}

void RowPictures::drawReuses(const Reuses::Histogram& histogram, int hue, const QRectF& box) const
{
    const double total = std::accumulate(histogram.begin(), histogram.end(), 0.0);
    const std::size_t lastHit = bucketOfLevel(table.reuses, table.levels.front());
    for (std::size_t bucket = 0; bucket < histogram.size(); ++bucket) {
        QRectF bar = bucketBox(box, bucket, histogram.size());
        const qreal gap = std::min(2.0, bar.width() / 8);
        bar.adjust(gap, 0, -gap, 0);
        fillRounded(painter, bar, 3, blended(theme.stage, theme.untouched, 0.45));
        if (histogram[bucket] == 0)
            continue;
        const double share = static_cast<double>(histogram[bucket]) / total;
        bar.setTop(bar.bottom() - std::max(2.5, share * bar.height()));
        fillRounded(painter, bar, 2, bucket <= lastHit ? theme.fill(hue) : theme.wash(hue, 0.35));
        if (bucket > lastHit)
            strokeRounded(painter, bar.adjusted(0.5, 0.5, -0.5, -0.5), 2, theme.fill(hue), 1);
    }
}

void RowPictures::drawReuseAxis(const QRectF& rows, const QRectF& box) const
{
    const std::vector<std::int64_t>& sizes = table.reuses.capacityBytes;
    const QFont font = uiFont(kSmallPx);
    const QRectF fresh = bucketBox(box, sizes.size(), sizes.size() + 1);
    drawLabel(painter, fresh.adjusted(-20, 0, 20, 0), LocalityView::tr("new"), font, theme.muted,
              Qt::AlignHCenter);
    qreal free = box.left() - 40;
    for (std::size_t bucket = 0; bucket < sizes.size(); ++bucket) {
        const QString text = bytesLabel(sizes[bucket]);
        const qreal middle = bucketBox(box, bucket, sizes.size() + 1).center().x();
        const qreal half = textWidth(text, font) / 2;
        if (middle - half < free || middle + half > fresh.center().x() - 20)
            continue;
        drawLabel(painter, {middle - half, box.top(), 2 * half, box.height()}, text, font,
                  theme.muted);
        free = middle + half + 10;
    }
    for (const CacheLevel& level : table.levels) {
        if (level.sizeBytes > sizes.back())
            continue;
        const qreal x =
            bucketBox(box, bucketOfLevel(table.reuses, level), sizes.size() + 1).right();
        painter.setPen(QPen(theme.ink, 1.5, Qt::DashLine));
        painter.drawLine(QLineF(x, rows.top(), x, rows.bottom()));
        drawLabel(painter, {x - 30, rows.top() - 20, 60, 18}, QString::fromStdString(level.name),
                  uiFont(kSmallPx, QFont::DemiBold), theme.ink, Qt::AlignHCenter);
    }
}

void RowPictures::drawLines(const FetchedLines& use, int hue, const QRectF& box) const
{
    if (use.examples.empty()) {
        drawNote(painter, box, LocalityView::tr("Other references fetch its lines"), theme);
        return;
    }
    constexpr std::int64_t kMostCells = 16;
    constexpr qreal kLineGap = 12;
    const std::int64_t lineBytes = table.levels.front().lineBytes;
    const std::int64_t bits = ceilDiv(lineBytes, maskGrainBytes(lineBytes));
    const std::int64_t cells = std::clamp<std::int64_t>(bits / 4, 1, kMostCells);
    const qreal shown = cells > 8 ? 2 : FetchedLines::kMostExamples;
    const qreal linePx = (box.width() + kLineGap) / shown;
    const qreal cellPx = (linePx - kLineGap - 6) / static_cast<qreal>(cells);
    QRectF line = middleBand({box.left(), box.top(), linePx - kLineGap, box.height()}, 36);
    for (const FetchedLines::Mask& mask :
         use.examples | std::views::take(static_cast<int>(shown))) {
        strokeRounded(painter, line, 6, theme.rule);
        for (std::int64_t cell = 0; cell < cells; ++cell) {
            const QRectF word(line.left() + 4 + static_cast<qreal>(cell) * cellPx, line.top() + 4,
                              cellPx - 2, line.height() - 8);
            fillRounded(painter, word, 2, theme.untouched);
            // A word is filled as far as it is used, which shows single bytes too.
            const std::int64_t span = bits / cells;
            qreal used = 0;
            for (std::int64_t bit = cell * span; bit < (cell + 1) * span; ++bit)
                used += mask[bit] ? word.height() / static_cast<qreal>(span) : 0;
            fillRounded(painter, word.adjusted(0, word.height() - used, 0, 0), 2, theme.fill(hue));
        }
        line.translate(linePx, 0);
    }
}

void RowPictures::drawWalk(const ReferenceProfile& own, int hue, const QRectF& box) const
{
    constexpr std::size_t kShownAccesses = 48;
    const std::span walk =
        std::span(own.firstAccesses).first(std::min(kShownAccesses, own.firstAccesses.size()));
    // A trace's addresses may use all 64 bits.
    const auto addressOf = [](const TimedAddress& timed) {
        return static_cast<std::uint64_t>(timed.address);
    };
    const auto [lowest, highest] = std::ranges::minmax(walk, {}, addressOf);
    const auto range = static_cast<qreal>(addressOf(highest) - addressOf(lowest));
    fillRounded(painter, box, 4, blended(theme.stage, theme.untouched, 0.45));
    const QRectF inside = box.adjusted(8, 5, -8, -5);
    QPolygonF points;
    for (const TimedAddress& access : walk) {
        const qreal height =
            range == 0 ? 0.5 : static_cast<qreal>(addressOf(access) - addressOf(lowest)) / range;
        points.append({inside.left() + inside.width() * static_cast<qreal>(points.size()) /
                                           (kShownAccesses - 1),
                       inside.bottom() - height * inside.height()});
    }
    painter.setPen(QPen(theme.wash(hue, 0.45), 1.2));
    painter.drawPolyline(points);
    const qreal radius = std::min(2.8, inside.width() / kShownAccesses / 2.2);
    for (const QPointF& point : points)
        drawDisc(painter, point, radius, theme.fill(hue));
}

void RowPictures::drawOutcome(BranchProfile::Outcome outcome, const QRectF& cell) const
{
    if (outcome.isTaken)
        fillRounded(painter, cell, 2, theme.neutral);
    else
        strokeRounded(painter, cell.adjusted(0.6, 0.6, -0.6, -0.6), 2, theme.muted, 1.2);
    if (outcome.wasPredicted)
        return;
    const QPointF middle = cell.center();
    const qreal arm = std::min(3.5, cell.width() / 2 - 1.5);
    painter.setPen(QPen(theme.ink, 1.8, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(middle - QPointF(arm, arm), middle + QPointF(arm, arm));
    painter.drawLine(middle - QPointF(arm, -arm), middle + QPointF(arm, -arm));
}

void RowPictures::drawOutcomes(const BranchProfile& branch, const QRectF& box) const
{
    constexpr qreal kCellPx = 14;
    constexpr qreal kGap = 2;
    // Two rows of outcomes where there is space.
    const int columns = static_cast<int>((box.width() + kGap) / (kCellPx + kGap));
    const int count = static_cast<int>(branch.firstOutcomes.size());
    const int lines = count > columns && box.height() >= 2 * kCellPx + kGap ? 2 : 1;
    const QRectF band = middleBand(box, lines * 22 - kGap);
    const qreal linePx = (band.height() + kGap) / lines;
    const int perLine = std::min(columns, lines == 1 ? count : (count + 1) / 2);
    const qreal cellPx = lines == 1 ? kCellPx + kGap : (box.width() + kGap) / perLine;
    for (int at = 0; at < std::min(count, lines * perLine); ++at) {
        const auto [line, column] = std::div(at, perLine);
        drawOutcome(branch.firstOutcomes[at],
                    {band.left() + column * cellPx, band.top() + line * linePx, cellPx - kGap,
                     linePx - kGap});
    }
}

void RowPictures::drawFootprint(const LoopFootprint& set, const QRectF& box) const
{
    // The cache is always drawn at the same size, and a working set that does not fit overflows it.
    constexpr qreal kCacheShare = 0.55;
    constexpr qreal kTimesPx = 70;
    const CacheLevel& level = table.levels[set.level.value_or(table.levels.size() - 1)];
    const QRectF band = middleBand(box, 30);
    const QString levelName = QString::fromStdString(level.name);
    const QRectF cache(band.left(), band.top(), band.width() * kCacheShare, band.height());
    const qreal fullness = static_cast<qreal>(set.bytes) / static_cast<qreal>(level.sizeBytes);
    const qreal length = std::min(fullness * (cache.width() - 8), band.width() - kTimesPx);
    fillRounded(painter, cache, 6, theme.card);
    qreal left = band.left() + 4;
    for (const auto& [array, bytes] : set.arrayBytes) {
        const qreal width =
            std::max(3.0, length * static_cast<qreal>(bytes) / static_cast<qreal>(set.bytes));
        const QRectF part(left, band.top() + 4, width - 1, band.height() - 8);
        const QColor colour = theme.fill(hues.of(array));
        const QString name = QString::fromStdString(array);
        const QFont font = codeFont(kSmallPx, QFont::Bold);
        fillRounded(painter, part, 2, colour);
        const QRectF room = widerSideOf(part, cache.right());
        if (textWidth(name, font) + 4 <= room.width())
            drawLabel(painter, room, name, font, inkOn(colour), Qt::AlignHCenter);
        left += width;
    }
    strokeRounded(painter, cache, 6, theme.ink, 1.5, set.level ? Qt::SolidLine : Qt::DashLine);
    drawNote(painter,
             QRectF(QPointF(std::max(left, cache.right()) + 8, band.top()), band.bottomRight()),
             set.level ? levelName + ", " + bytesLabel(level.sizeBytes)
                       : QString::fromStdString(timesText(fullness)) + " " + levelName,
             theme);
}

void RowPictures::drawKey(const QRectF& rows, const QRectF& box) const
{
    QRectF rest = box;
    const auto entry = [&](const QString& text, const std::function<void(const QRectF&)>& swatch) {
        swatch(middleBand({rest.left(), rest.top(), kSwatchPx, rest.height()}, kSwatchPx));
        rest.setLeft(rest.left() + kSwatchPx + 6);
        rest.setLeft(rest.left() + 16 +
                     drawNote(painter, rest.adjusted(0, 0, 140, 0), text, theme));
    };
    switch (table.topic) {
    case LocalityTopic::Temporal:
        drawReuseAxis(rows, box);
        break;
    case LocalityTopic::Spatial:
        entry(LocalityView::tr("used"),
              [&](const QRectF& cell) { fillRounded(painter, cell, 2, theme.muted); });
        entry(LocalityView::tr("fetched for nothing"),
              [&](const QRectF& cell) { fillRounded(painter, cell, 2, theme.untouched); });
        break;
    case LocalityTopic::Equidistant:
        drawNote(painter, box, LocalityView::tr("time →    address ↑, each row to its own scale"),
                 theme);
        break;
    case LocalityTopic::Branch:
        entry(LocalityView::tr("taken"),
              [&](const QRectF& cell) { drawOutcome({true, true}, cell); });
        entry(LocalityView::tr("not taken"),
              [&](const QRectF& cell) { drawOutcome({false, true}, cell); });
        entry(LocalityView::tr("mispredicted"),
              [&](const QRectF& cell) { drawOutcome({false, false}, cell); });
        break;
    case LocalityTopic::WorkingSets:
        entry(LocalityView::tr("the cache that it fits"),
              [&](const QRectF& cell) { strokeRounded(painter, cell, 3, theme.ink); });
        entry(LocalityView::tr("the largest, too small"), [&](const QRectF& cell) {
            strokeRounded(painter, cell, 3, theme.ink, 1.5, Qt::DotLine);
        });
        break;
    }
}

} // namespace tilescope::inline pages::inline locality

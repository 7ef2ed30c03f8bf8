#include "app/pages/cpu/cpu_layout.h"

#include "app/widgets/painting.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>

namespace tilescope::inline pages::inline cpu {
namespace {

constexpr qreal kHeadingHeight = 26;
constexpr qreal kLabelHeight = 20;
constexpr qreal kCardPadding = 12;
constexpr qreal kSetLabelHeight = 14;
constexpr qreal kArrayGap = 22;
constexpr qreal kLeastArraysHeight = 96;
constexpr int kSlotsAcross = 8;

/// How a small cache's slots are arranged. A few sets with a few ways each read best as columns.
struct SlotGrid {
    int columns;
    int rows;
    bool setsAreColumns;
    int setLabelRows = 0; ///< How many rows have the numbers of their sets above them.

    explicit SlotGrid(const CacheLevel& level)
        : columns(static_cast<int>(std::min<std::int64_t>(level.lineCount(), kSlotsAcross))),
          rows(static_cast<int>(ceilDiv(level.lineCount(), columns))),
          setsAreColumns(level.ways <= 4 && level.setCount() > 2 &&
                         level.setCount() <= kSlotsAcross)
    {
        if (setsAreColumns) {
            columns = static_cast<int>(level.setCount());
            rows = static_cast<int>(level.ways);
        }
        if (level.setCount() > 1)
            setLabelRows = setsAreColumns ? 1 : rows;
    }

    [[nodiscard]] qreal cardHeight(qreal rowPitch) const
    {
        return rows * rowPitch + setLabelRows * kSetLabelHeight + 2 * kCardPadding -
               (rows == 1 ? 6 : 0);
    }
};

/// Gives a slot's set a label, or widens the one that the slot before it has in the same row.
void labelSet(CpuLayout::LevelPlace& place, std::int64_t set, const QRectF& label)
{
    if (place.sets.empty() || place.sets.back().set != set ||
        place.sets.back().label.right() > label.left()) {
        place.sets.push_back({set, label});
    } else {
        place.sets.back().label.setRight(label.right());
        place.sets.back().spansWays = true;
    }
}

CpuLayout::LevelPlace detailedLevel(const QRectF& band, const CacheLevel& level)
{
    CpuLayout::LevelPlace place{.isDetailed = true,
                                .heading = {band.topLeft(), QSizeF(band.width(), kHeadingHeight)},
                                .card = band.adjusted(0, kHeadingHeight + 4, 0, 0)};
    const SlotGrid grid(level);
    const QRectF inside = place.card.adjusted(8, kCardPadding, -8, -kCardPadding);
    const QSizeF pitch(std::min(inside.width() / grid.columns, 150.0),
                       (inside.height() - grid.setLabelRows * kSetLabelHeight) / grid.rows);
    const qreal left = inside.center().x() - pitch.width() * grid.columns / 2;
    const qreal boxHeight = std::min(22.0, pitch.height() - kLabelHeight + 2);
    for (int slot = 0; slot < level.lineCount(); ++slot) {
        const int row = grid.setsAreColumns ? slot % grid.rows : slot / grid.columns;
        const int column = grid.setsAreColumns ? slot / grid.rows : slot % grid.columns;
        // Of two rows, the lower is a mirror image, so that its names are out of the wires' way.
        const bool isFlipped = grid.rows == 2 && row == 1;
        const int labelsAbove = std::min(isFlipped ? row : row + 1, grid.setLabelRows);
        const QRectF cell({left + column * pitch.width(),
                           inside.top() + row * pitch.height() + labelsAbove * kSetLabelHeight},
                          pitch);
        const qreal labelTop = isFlipped ? cell.bottom() + 5 : cell.top() - kSetLabelHeight - 5;
        if (row < grid.setLabelRows)
            labelSet(place, slot / level.ways,
                     {cell.left() + 5, labelTop, cell.width() - 10, kSetLabelHeight});
        const qreal top = isFlipped ? cell.bottom() - boxHeight : cell.top();
        place.slotBoxes.emplace_back(cell.left() + 5, top, cell.width() - 10, boxHeight);
        place.slotLabels.emplace_back(cell.left() + 1,
                                      isFlipped ? top - kLabelHeight : top + boxHeight,
                                      cell.width() - 2, kLabelHeight);
    }
    return place;
}

CpuLayout::LevelPlace stripLevel(const QRectF& band, const CacheFrame::Level& level,
                                 const CacheLevel& rules)
{
    constexpr qreal kHeadingWidth = 132;
    CpuLayout::LevelPlace place{.card = band};
    QRectF rest = band.adjusted(kCardPadding, 8, -kCardPadding, -8);
    place.heading = {rest.topLeft(), QSizeF(kHeadingWidth, rest.height())};
    rest.setLeft(place.heading.right());
    if (!level.overview.empty()) {
        place.overview = {rest.topLeft(), QSizeF(rest.width() * 0.36, rest.height())};
        rest.setLeft(place.overview.right() + 18);
    }
    place.caption = rest.adjusted(0, rest.height() - 14, 0, 3);
    const auto count = static_cast<qreal>(level.ways.size());
    const qreal pitch = std::min(rest.width() / count, 96.0);
    const qreal gap = pitch > 20 ? 4 : 2;
    for (int slot = 0; slot < count; ++slot)
        place.slotBoxes.emplace_back(rest.left() + slot * pitch, rest.top(), pitch - gap,
                                     std::min(rest.height() - 17, 24.0));
    // The sets' numbers take the caption's place, unless that says that the level is exclusive.
    if (level.showsAllSlots && rules.setCount() > 1 && !rules.isExclusive) {
        for (int slot = 0; slot < count; ++slot)
            labelSet(place, slot / rules.ways,
                     {place.slotBoxes[slot].bottomLeft() + QPointF(0, 3),
                      QSizeF(pitch - gap, kSetLabelHeight)});
    }
    return place;
}

/// The part of an array to show: that around its latest access.
Cells windowOf(const CacheFrame::ArrayState& state, double zoom)
{
    constexpr std::int64_t kSmallestWindow = 16;
    const ArrayGrid& grid = state.grid;
    const std::int64_t side = std::max<std::int64_t>(
        kSmallestWindow,
        std::llround(static_cast<double>(std::max(grid.rows(), grid.columns())) / zoom));
    return windowAround(state.patches.empty() ? Cells{} : state.patches.back().cells, side, grid);
}

} // namespace

CpuLayout::CpuLayout(const QRectF& area, const CacheFrame& frame, const Cpu& cpu, double zoom)
    : levels(cpu.levels.size())
{
    // From 0 on a small laptop to 1 on a large screen.
    const qreal roominess = std::clamp((area.height() - 460) / 160, 0.0, 1.0);
    const auto between = [&](qreal tight, qreal loose) {
        return std::round(tight + (loose - tight) * roominess);
    };
    const qreal margin = sideMargin(area.width());
    QRectF rest = area.adjusted(margin, between(6, 14), -margin, -between(4, 14));
    dramHeading = {rest.topLeft(), QSizeF(rest.width(), kHeadingHeight)};
    rest.setTop(dramHeading.bottom() + between(0, 4));
    const auto takeBottom = [&](qreal height) {
        rest.setBottom(rest.bottom() - height);
        return QRectF(rest.bottomLeft(), QSizeF(rest.width(), height));
    };
    placeOperands(takeBottom(between(54, 66)), frame);
    takeBottom(between(24, 46));

    std::size_t firstShared = 0;
    if (frame.cores) {
        placeCores(rest.adjusted(0, kLeastArraysHeight + between(34, 48), 0, 0), frame);
        rest.setBottom(cores->top);
        firstShared = cores->levels.size();
    }
    const auto count = std::max(1.0, static_cast<qreal>(levels.size() - firstShared));
    const qreal gap = between(8, 14);
    const qreal crossingHeight = between(34, 48);
    const qreal spare = rest.height() - kLeastArraysHeight - crossingHeight;
    const qreal stripHeight =
        std::clamp(spare / count - gap, 34.0, between(50, count > 1 ? 58 : 72));
    const qreal detailedHeight =
        SlotGrid(cpu.levels.front()).cardHeight(between(40, 50)) + kHeadingHeight + 4;
    for (std::size_t level = firstShared; level < levels.size(); ++level) {
        if (level > 0)
            takeBottom(gap);
        if (level == 0 && frame.levels[0].showsAllSlots &&
            detailedHeight + (count - 1) * (stripHeight + gap) <= spare)
            levels[0] = detailedLevel(takeBottom(detailedHeight), cpu.levels.front());
        else
            levels[level] =
                stripLevel(takeBottom(stripHeight), frame.levels[level], cpu.levels[level]);
    }
    crossing = takeBottom(crossingHeight);
    placeArrays(rest, frame, zoom);
}

void CpuLayout::placeArrays(const QRectF& band, const CacheFrame& frame, double zoom)
{
    const std::size_t count = frame.arrays.size();
    const std::size_t rows = count > 6 && band.height() > 150 ? 2 : 1;
    const std::size_t across = (count + rows - 1) / rows;
    const qreal rowHeight = band.height() / static_cast<qreal>(rows);
    for (std::size_t first = 0; first < count; first += across) {
        const auto states = std::span(frame.arrays).subspan(first, std::min(across, count - first));
        const qreal top = band.top() + (first == 0 ? 0 : rowHeight);
        const qreal width = band.width() - kArrayGap * static_cast<qreal>(states.size() - 1);
        // Small arrays need little room, and leave more to the others.
        std::vector<qreal> wishes;
        qreal allWishes = 0;
        for (const CacheFrame::ArrayState& state : states) {
            const QRectF unbounded(0, 0, band.width(), rowHeight - kLabelHeight);
            wishes.push_back(std::max(
                GridPlace::fitted(unbounded, windowOf(state, zoom), 18).box.width(), 64.0));
            allWishes += wishes.back();
        }
        const qreal shrink = std::min(width / allWishes, 1.0);
        const qreal slack = (width - allWishes * shrink) / static_cast<qreal>(states.size() + 1);
        const bool spreadsOut = states.size() > 2;
        qreal left = band.left() + (spreadsOut ? 0 : slack);
        for (std::size_t at = 0; at < states.size(); ++at) {
            const QRectF room(left, top + kLabelHeight + 2, wishes[at] * shrink,
                              rowHeight - kLabelHeight - 4);
            const qreal step =
                room.width() + kArrayGap +
                slack * (spreadsOut ? (states.size() + 1.0) / (states.size() - 1.0) : 1);
            arrays.push_back(
                {QRectF(left, top, std::min(step - 6, band.right() - left), kLabelHeight),
                 GridPlace::fitted(room, windowOf(states[at], zoom), 18)});
            left += step;
        }
    }
}

void CpuLayout::placeOperands(const QRectF& band, const CacheFrame& frame)
{
    constexpr qreal kHeadingWidth = 150;
    constexpr qreal kWidestBox = 88;
    const auto count = static_cast<qreal>(frame.operands.size());
    arithmeticHeading = {band.topLeft(), QSizeF(kHeadingWidth, band.height())};
    QRectF rest = band.adjusted(kHeadingWidth, 0, 0, 0);

    const auto symbolWidth = [&](const std::string& code) {
        const QString text = symbolText(code);
        return text.isEmpty() ? 0
                              : textWidth(text, uiFont(symbolPixels, QFont::Medium)) +
                                    (symbolPixels - 11) * 5 + 6;
    };
    qreal boxWidth = 0;
    for (symbolPixels = kTitlePx;; --symbolPixels) {
        qreal symbols = symbolWidth(frame.afterOperands);
        for (const CacheFrame::Operand& operand : frame.operands)
            symbols += symbolWidth(operand.before);
        boxWidth = std::min((rest.width() - symbols) / count, kWidestBox);
        if (boxWidth >= 72 || symbolPixels == 11) {
            rest.setLeft(rest.left() +
                         std::max(0.0, (rest.width() - symbols - boxWidth * count) / 4));
            break;
        }
    }
    boxWidth = std::max(boxWidth, 14.0);
    const qreal height = band.height() - kLabelHeight - 2;
    qreal left = rest.left();
    for (const CacheFrame::Operand& operand : frame.operands) {
        const QRectF symbol(left, band.top(), symbolWidth(operand.before), height);
        const QRectF box(symbol.right(), band.top(), boxWidth, height);
        const qreal overhang = symbolPixels == kTitlePx ? 18 : 6;
        operands.push_back({symbol, box,
                            QRectF(box.left() - overhang, box.bottom() + 3, boxWidth + 2 * overhang,
                                   kLabelHeight)});
        left = box.right();
    }
    lastSymbol = {left, band.top(), symbolWidth(frame.afterOperands), height};
}

QString symbolText(const std::string& code)
{
    static const QRegularExpression floatSuffix(R"((?<=[\d.])f\b)");
    return QString::fromStdString(code)
        .remove(floatSuffix)
        .replace(" * ", " × ")
        .replace(" - ", " − ")
        .trimmed();
}

} // namespace tilescope::inline pages::inline cpu

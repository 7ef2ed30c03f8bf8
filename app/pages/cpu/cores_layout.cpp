#include "app/pages/cpu/cores_layout.h"

#include "app/pages/cpu/cpu_layout.h"

#include <bit>
#include <cmath>

namespace tilescope::inline pages::inline cpu {
namespace {

constexpr qreal kRowHeadingWidth = 144;
constexpr qreal kLeastSharedHeight = 42;

qreal paddingOfCopy(qreal width)
{
    return width >= 60 ? 6 : width >= 20 ? 3 : width >= 6 ? 1 : 0;
}

/// How the lines of one core's cache are arranged. With no rows, it is drawn as a bar.
struct CopyGrid {
    int columns = 0;
    int rows = 0;
    bool hasLabels = false;

    [[nodiscard]] qreal height() const { return rows * (hasLabels ? 35 : 15) + 9; }
};

/// The lines with their names if they fit, or else without.
CopyGrid gridOfCopy(int lines, qreal width, qreal mostHeight, bool mayHaveLabels)
{
    for (const bool hasLabels : {mayHaveLabels, false}) {
        const qreal fitting = (width - 2 * paddingOfCopy(width)) / (hasLabels ? 48 : 11);
        if (lines == 0 || fitting < 1)
            continue;
        const int columns =
            std::min({lines, hasLabels ? 8 : 16,
                      static_cast<int>(std::bit_floor(static_cast<unsigned>(fitting)))});
        const CopyGrid grid{columns, static_cast<int>(ceilDiv(lines, columns)), hasLabels};
        if (grid.height() <= mostHeight)
            return grid;
    }
    return {};
}

CoresLayout::CopyPlace placeOfCopy(const QRectF& card, const CopyGrid& grid,
                                   const CoresFrame::Copy& copy, bool isFirst)
{
    const qreal padding = paddingOfCopy(card.width());
    const QRectF inside = card.adjusted(padding, 6, -padding, -6);
    CoresLayout::CopyPlace place{.card = card, .line = inside};
    if (grid.rows == 0) {
        place.bar = inside;
        if (isFirst) {
            const qreal width = std::min(inside.width(), 120.0);
            place.line = {inside.center().x() - width / 2, inside.bottom() - 15, width, 15};
            place.bar.setBottom(place.line.top() - 6);
        }
        return place;
    }
    const QSizeF pitch(std::min((inside.width() + 3) / grid.columns, 120.0),
                       (inside.height() + 3) / grid.rows);
    const qreal left = inside.center().x() - (pitch.width() * grid.columns - 3) / 2;
    for (int slot = 0; slot < std::ssize(copy.ways); ++slot) {
        const int row = slot / grid.columns;
        const QRectF box(left + slot % grid.columns * pitch.width(),
                         inside.top() + row * pitch.height(), pitch.width() - 3,
                         grid.hasLabels ? 17 : pitch.height() - 3);
        place.slotBoxes.push_back(box);
        if (grid.hasLabels)
            place.slotLabels.emplace_back(box.left(), box.bottom() + 1, box.width(), 15);
    }
    if (copy.slot >= 0)
        place.line = place.slotBoxes[copy.slot];
    return place;
}

} // namespace

CoresLayout::CoresLayout(const QRectF& room, const CacheFrame& frame)
    : key(room.left(), room.bottom() + 3, room.width(), 18)
{
    const CoresFrame& shown = *frame.cores;
    const auto count = static_cast<qreal>(shown.cores.size());
    const auto ownLevels = static_cast<qreal>(shown.levels.size());
    const qreal spare =
        room.height() - kLeastSharedHeight * (static_cast<qreal>(frame.levels.size()) - ownLevels);
    const bool isRoomy = spare >= 150 + 50 * ownLevels;
    const qreal width = room.width() - kRowHeadingWidth;
    const qreal gap = width / count >= 60   ? 8
                      : width / count >= 20 ? 3
                      : width / count >= 5  ? 1
                                            : 0;
    const qreal pitch = (width + gap) / count;
    const auto boxOver = [&](int first, int number, qreal height) {
        return QRectF(room.left() + kRowHeadingWidth + first * pitch, top, number * pitch - gap,
                      height);
    };

    const qreal coreHeight = isRoomy ? 42 : 36;
    top = room.bottom() - coreHeight;
    heading = {room.left(), top, kRowHeadingWidth - 8, coreHeight};
    for (int core = 0; core < count; ++core)
        cores.push_back(boxOver(core, 1, coreHeight));

    const qreal outerHeight = isRoomy ? 40 : 32;
    const qreal wireRoom = isRoomy ? 22 : 12;
    for (const std::vector<CoresFrame::Copy>& copies : shown.levels) {
        const bool isFirst = levels.empty();
        const qreal forFirst =
            spare - coreHeight - 4 - wireRoom - (ownLevels - 1) * (outerHeight + 2);
        const CopyGrid grid = gridOfCopy(
            static_cast<int>(copies.front().ways.size()), copies.back().cores * pitch - gap,
            isFirst ? std::clamp(forFirst, 40.0, 150.0) : outerHeight, isFirst);
        const qreal height = !isFirst        ? outerHeight
                             : grid.rows > 0 ? std::max(grid.height(), 34.0)
                                             : std::clamp(forFirst, 42.0, isRoomy ? 60.0 : 48.0);
        top -= height + (isFirst ? 4 : 2);
        LevelRow& row = levels.emplace_back();
        row.heading = {room.left(), top, kRowHeadingWidth - 8, height};
        for (const CoresFrame::Copy& copy : copies)
            row.copies.push_back(
                placeOfCopy(boxOver(copy.firstCore, copy.cores, height), grid, copy, isFirst));
        top -= isFirst ? wireRoom : 0;
    }
    top -= levels.empty() ? wireRoom : 0;
}

void CpuLayout::placeCores(const QRectF& room, const CacheFrame& frame)
{
    cores.emplace(room, frame);
    const int active = frame.cores->active;
    for (int level = 0; level < std::ssize(cores->levels); ++level) {
        const CoresLayout::CopyPlace& own = cores->placeOf(*frame.cores, level, active);
        const CacheFrame::Level& state = frame.levels[level];
        LevelPlace& place = levels[level];
        // The operands' wires go straight down through the card, and so pass behind the core.
        place.card =
            level == 0 ? own.card.united(cores->cores[active].adjusted(0, 0, 0, 10)) : own.card;
        place.slotBoxes = own.slotBoxes;
        place.slotBoxes.resize(state.ways.size());
        if (state.slot >= 0)
            place.slotBoxes[state.slot] = own.line;
    }
}

} // namespace tilescope::inline pages::inline cpu

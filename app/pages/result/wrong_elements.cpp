#include "app/pages/result/wrong_elements.h"

#include "app/pages/wrong_marks.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"

#include <QCoreApplication>

namespace tilescope::inline pages::inline result {
namespace {

constexpr qreal kLinePx = 22;
constexpr qreal kPanelGap = 24;
constexpr qreal kSmallestPanel = 40;
constexpr std::int64_t kCloseUpCells = 16;
constexpr std::size_t kMostPanels = 4;

Cells closeUpOf(const CheckedArray& array)
{
    const Cells& first = array.wrong.front();
    const auto startOf = [](std::int64_t at, std::int64_t extent) {
        return std::max<std::int64_t>(std::min(at - 3, extent - kCloseUpCells), 0);
    };
    const ArrayGrid& grid = array.grid;
    return {startOf(first.row, grid.rows()), startOf(first.column, grid.columns()),
            std::min(grid.rows(), kCloseUpCells), std::min(grid.columns(), kCloseUpCells)};
}

} // namespace

WrongElements::WrongElements(const Trial& trial, const std::vector<CheckedArray>& arrays,
                             const QRectF& room)
    : m_nest(*trial.study->original), m_measurement(trial.measurement), m_room(room)
{
    if (arrays.empty() || room.height() < 3 * kLinePx + kSmallestPanel)
        return;
    layOut(arrays, false);
    if (!arrays.front().wrong.empty() && m_panels.front().place.cellSize() < kSmallestCrossedCell)
        layOut(arrays, true);
}

void WrongElements::layOut(const std::vector<CheckedArray>& arrays, bool hasCloseUp)
{
    m_panels.clear();
    for (const CheckedArray& array : arrays)
        m_panels.push_back({&array});
    if (hasCloseUp)
        m_panels.insert(m_panels.begin() + 1, {.array = &arrays.front(), .isCloseUp = true});
    m_panels.resize(std::min(m_panels.size(), kMostPanels));

    const qreal width =
        (m_room.width() + kPanelGap) / static_cast<qreal>(m_panels.size()) - kPanelGap;
    qreal left = m_room.left();
    for (Panel& panel : m_panels) {
        const ArrayGrid& grid = panel.array->grid;
        panel.caption = {left, m_room.top() + kLinePx + 6, width, kLinePx};
        panel.place = GridPlace::fitted(
            {panel.caption.bottomLeft(), QPointF(left + width, m_room.bottom())},
            panel.isCloseUp ? closeUpOf(*panel.array) : Cells{0, 0, grid.rows(), grid.columns()});
        left += width + kPanelGap;
    }
}

QColor WrongElements::groundOf(const Theme& theme, int hue) const
{
    const bool isChecked =
        m_measurement.isCompared && m_measurement.verdict != Measurement::Verdict::Unverified;
    return isChecked ? theme.wash(hue, 0.3) : theme.untouched;
}

Message WrongElements::captionOf(const Panel& panel) const
{
    const Array& array = m_nest.arrays[panel.array->id];
    const std::optional<Mismatch>& mismatch = panel.array->mismatch;
    if (panel.isCloseUp)
        return msg("Close-up of the first");
    if (!mismatch)
        return msg("%1", code(array.name));
    return msg("%1  %2 of %3 wrong", code(array.name), withCommas(mismatch->count),
               withCommas(array.elementCount()));
}

void WrongElements::drawLegend(QPainter& painter, const Theme& theme, const Hues& hues) const
{
    QRectF line(m_room.topLeft(), QSizeF(m_room.width(), kLinePx));
    const auto key = [&](const QString& text, const QColor& colour) {
        const qreal width = drawNote(painter, line, text, theme, Qt::AlignRight);
        const QRectF swatch(line.right() - width - 18, line.center().y() - 6, 12, 12);
        fillRounded(painter, swatch, 2, colour);
        line.setRight(swatch.left() - 14);
        return swatch;
    };
    const CheckedArray& first = *m_panels.front().array;
    if (first.mismatch)
        drawCross(painter,
                  key(QCoreApplication::translate("ResultView", "wrong"), theme.refusal)
                      .translated(0.5, 0.5),
                  theme.stage);
    key(m_measurement.isCompared ? QCoreApplication::translate("ResultView", "no difference found")
                                 : QCoreApplication::translate("ResultView", "not compared"),
        groundOf(theme, hues.of(first.id)));
    drawMessage(painter, line,
                first.mismatch
                    ? wrongElementText(m_nest, *first.mismatch, first.mismatch->elements.front())
                    : msg("Results"),
                {kBodyPx, QFont::DemiBold}, theme, hues);
}

void WrongElements::drawPanel(QPainter& painter, const Panel& panel, const Theme& theme,
                              int hue) const
{
    GridPainter cells(panel.place);
    for (const Cells& part : panel.array->grid.panels())
        cells.fill(part, groundOf(theme, hue));
    cells.draw(painter, theme.stage);
    drawWrongCells(painter, panel.place, panel.array->wrong, theme);
    if (!panel.isCloseUp)
        return;
    const QRectF source = m_panels.front().place.rectOf(panel.place.window);
    strokeRounded(painter, source.adjusted(-3, -3, 3, 3), 3, theme.ink);
    strokeRounded(painter, panel.place.box.adjusted(-1, -1, 1, 1), 3, theme.ink);
}

void WrongElements::draw(QPainter& painter, const Theme& theme, const Hues& hues) const
{
    if (m_panels.empty())
        return;
    drawLegend(painter, theme, hues);
    for (const Panel& panel : m_panels) {
        drawMessage(painter, panel.caption, captionOf(panel), kNoteStyle, theme, hues);
        drawPanel(painter, panel, theme, hues.of(panel.array->id));
    }
}

Message WrongElements::describe(const QPointF& point) const
{
    for (const Panel& panel : m_panels) {
        if (const auto subscripts = panel.place.elementAt(point, panel.array->grid))
            return m_measurement.isCompared ? elementVerdict(m_nest, *panel.array, *subscripts)
                                            : m_measurement.howChecked;
    }
    return {};
}

} // namespace tilescope::inline pages::inline result

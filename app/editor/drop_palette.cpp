#include "app/editor/drop_palette.h"

#include "app/pages/gestures/preview_card.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"

#include <QtMath>

namespace tilescope::inline editor {
namespace {

constexpr int kPaletteInset = kShadowPixels + 13;
constexpr int kLeastPaletteWidth = 328;
constexpr int kChipsWidth = 270; ///< Beyond this, a row's targets wrap.
constexpr int kChipHeight = 28;
constexpr int kChipGap = 6;
constexpr TextStyle kDropHeadingStyle{14, QFont::DemiBold};
constexpr TextStyle kChipStyle{14};

QSizeF sizeOfWords(const Message& words, const TextStyle& style, qreal width = 1000)
{
    return RichText(words, style, currentTheme(), {}, width).size();
}

} // namespace

DropPalette::DropPalette(const std::vector<DropRow>& rows, Hues hues, QWidget& window)
    : QWidget(&window), m_hues(std::move(hues))
{
    setAccessibleName(tr("Where the loop can be dropped"));
    setAttribute(Qt::WA_TransparentForMouseEvents);
    int firstLeft = kPaletteInset;
    for (const DropRow& row : rows)
        firstLeft = std::max(firstLeft, kPaletteInset +
                                            qCeil(sizeOfWords(row.label, kNoteStyle).width()) + 10);
    int top = kPaletteInset - 3;
    int right = kLeastPaletteWidth - kPaletteInset;
    for (const DropRow& row : rows) {
        if (!row.heading.empty()) {
            top += m_captions.empty() ? 0 : 6;
            const QSizeF size = sizeOfWords(row.heading, kDropHeadingStyle);
            m_captions.push_back({row.heading, {kPaletteInset, top}, true});
            top += qCeil(size.height()) + kChipGap;
            right = std::max(right, kPaletteInset + qCeil(size.width()));
        }
        m_captions.push_back({row.label, {kPaletteInset, top + 6}});
        int left = firstLeft;
        for (const DropTarget& target : row.targets) {
            const int width =
                std::max(qCeil(sizeOfWords(target.label, kChipStyle).width()) + 18, 38);
            if (left > firstLeft && left + width > firstLeft + kChipsWidth) {
                left = firstLeft;
                top += kChipHeight + kChipGap;
            }
            m_chips.push_back({target, translated(row.label), {left, top, width, kChipHeight}});
            right = std::max(right, left + width);
            left += width + kChipGap;
        }
        top += kChipHeight + kChipGap;
    }
    resize(right + kPaletteInset, top - kChipGap + kPaletteInset);
}

QRect DropPalette::boxOf(const QString& row, const QString& target) const
{
    const auto found = std::ranges::find_if(m_chips, [&](const Chip& chip) {
        return chip.row == row && translated(chip.target.label) == target;
    });
    return found == m_chips.end() ? QRect() : found->box;
}

const DropTarget* DropPalette::chosen() const
{
    return m_chosen ? &m_chips[*m_chosen].target : nullptr;
}

void DropPalette::choose(std::optional<std::size_t> chip)
{
    if (std::exchange(m_chosen, chip) == chip)
        return;
    setAccessibleDescription(chip ? m_chips[*chip].row + " " + translated(chosen()->label) : "");
    update();
}

void DropPalette::chooseAt(const QPoint& point)
{
    const auto found = std::ranges::find_if(m_chips, [&](const Chip& chip) {
        return chip.box.marginsAdded(QMargins() + kChipGap / 2).contains(point);
    });
    choose(found == m_chips.end() ? std::nullopt
                                  : std::optional<std::size_t>(found - m_chips.begin()));
}

void DropPalette::chooseByKey(int key)
{
    if (!m_chosen) {
        choose(0);
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        choose((*m_chosen + (key == Qt::Key_Right ? 1 : m_chips.size() - 1)) % m_chips.size());
    } else {
        const QPoint from = m_chips[*m_chosen].box.topLeft();
        const auto distanceOf = [&](const Chip& chip) {
            const QPoint way = chip.box.topLeft() - from;
            const bool isAhead = key == Qt::Key_Down ? way.y() > 0 : way.y() < 0;
            return std::tuple(!isAhead, std::abs(way.y()), std::abs(way.x()));
        };
        choose(std::ranges::min_element(m_chips, {}, distanceOf) - m_chips.begin());
    }
}

void DropPalette::setRefused(bool isRefused)
{
    if (std::exchange(m_isRefused, isRefused) != isRefused)
        update();
}

void DropPalette::paintEvent(QPaintEvent*)
{
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    drawFloatingCard(painter, rect(), theme.neutral);
    for (const Caption& caption : m_captions)
        RichText(caption.text, caption.isHeading ? kDropHeadingStyle : kNoteStyle, theme, m_hues,
                 width())
            .draw(painter, caption.corner);
    for (std::size_t at = 0; at < m_chips.size(); ++at) {
        const Chip& chip = m_chips[at];
        const QRectF box = QRectF(chip.box).adjusted(0.5, 0.5, -0.5, -0.5);
        // What the schedule says already is filled. The other targets are dashed, as empty places.
        if (chip.target.isCurrent)
            fillRounded(painter, box, 6, theme.untouched);
        if (at == m_chosen) {
            const QColor colour = m_isRefused ? theme.refusal : theme.ink;
            fillRounded(painter, box, 6, faded(colour, 0.08));
            strokeRounded(painter, box, 6, colour, 2);
        } else {
            strokeRounded(painter, box, 6, theme.neutral, 1,
                          chip.target.isCurrent ? Qt::SolidLine : Qt::DashLine);
        }
        const RichText label(chip.target.label, kChipStyle, theme, m_hues, width());
        label.draw(painter,
                   box.center() - QPointF(label.size().width(), label.size().height()) / 2);
    }
}

} // namespace tilescope::inline editor

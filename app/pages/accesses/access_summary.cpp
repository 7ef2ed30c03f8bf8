#include "app/pages/accesses/access_summary.h"

#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"

namespace tilescope::inline pages::inline accesses {
namespace {

constexpr qreal kSummaryPadding = 12;
constexpr qreal kAddressCardHeight = 112;

/// The boxes of the totals and of the address.
std::pair<QRectF, QRectF> summaryParts(const QRectF& area)
{
    const qreal margin = sideMargin(area.width());
    const QRectF inside = area.adjusted(margin, kSummaryPadding, -margin, 0);
    const qreal width = std::clamp(inside.width() * 0.37, 250.0, 440.0);
    return {inside.adjusted(0, 0, -width - 24, 0),
            {inside.right() - width, inside.top(), width, kAddressCardHeight}};
}

} // namespace

AccessSummary::AccessSummary(QWidget* parent) : Canvas(parent)
{
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void AccessSummary::setTotals(const AccessTotals& totals)
{
    m_totals = totals;
    setAccessibleName(QStringList{translated(totals.headline), translated(totals.counts),
                                  translated(totals.timeFormula), translated(totals.time)}
                          .join("\n"));
    updateGeometry();
    update();
}

void AccessSummary::setAddress(const CacheLevel& level, const AccessRow* row, bool isDecimal)
{
    m_level = level;
    m_row = row ? std::optional(*row) : std::nullopt;
    m_isDecimal = isDecimal;
    update();
}

int AccessSummary::heightForWidth(int width) const
{
    const qreal totals =
        drawTotals(nullptr, summaryParts(QRectF(0, 0, width, 0)).first, currentTheme());
    return qCeil(std::max(totals, kAddressCardHeight) + kSummaryPadding + 8);
}

qreal AccessSummary::drawTotals(QPainter* painter, const QRectF& box, const Theme& theme) const
{
    qreal top = box.top();
    const auto add = [&](const Message& message, const TextStyle& style, qreal gap) {
        const RichText text(message, style, theme, {}, box.width());
        if (painter)
            text.draw(*painter, {box.left(), top});
        top += text.size().height() + gap;
    };
    add(m_totals.headline, {kHeadlinePx, QFont::Medium}, 2);
    if (m_totals.time.empty()) {
        add(m_totals.counts, kNoteStyle, 0);
        return top - box.top();
    }
    add(msg("%1 · %2", sourceLabel(m_totals.source).toStdString(), m_totals.counts), kNoteStyle,
        10);
    add(m_totals.timeFormula, {kBodyPx}, 1);
    add(m_totals.time, {kBodyPx}, 2);
    add(m_totals.penalty, kNoteStyle, 0);
    return top - box.top();
}

void AccessSummary::drawAddress(QPainter& painter, const QRectF& box, const Theme& theme) const
{
    fillRounded(painter, box, 8, theme.card);
    const QRectF inside = box.adjusted(12, 7, -12, -7);
    const QRectF heading(inside.topLeft(), QSizeF(inside.width(), 22));
    const qreal shapeWidth =
        drawNote(painter, heading, translated(cacheShapeText(*m_level)), theme, Qt::AlignRight);
    const QString title =
        m_row ? translated(accessCell(AccessColumn::Address, *m_row, m_isDecimal)) : tr("Address");
    const QRectF titleBox = heading.adjusted(0, 0, -shapeWidth - 8, 0);
    drawLabel(painter, titleBox, title,
              fittedFont(uiFont(kBodyPx, QFont::DemiBold), title, titleBox.width()), theme.ink);

    const std::vector<AddressField> fields =
        addressFieldsOf(*m_level, m_row ? &*m_row : nullptr, m_isDecimal);
    if (fields.empty()) {
        drawMessage(painter, inside.adjusted(0, 28, 0, 0), addressRule(*m_level), {kSmallPx}, theme,
                    {});
        return;
    }
    // The set and the offset take what they need, from the right, and the tag takes the rest.
    const QFont font = codeFont(kSmallPx, QFont::Medium);
    qreal right = inside.right();
    for (auto field = fields.rbegin(); field != fields.rend(); ++field) {
        const QString name = translated(field->name);
        const QString bits = QString::fromStdString(field->bits);
        const qreal width = field + 1 == fields.rend()
                                ? right - inside.left()
                                : std::max(textWidth(name, uiFont(12)), textWidth(bits, font)) + 10;
        const QRectF cell(right - width, inside.top() + 47, width, 28);
        drawLabel(painter, {cell.left(), cell.top() - 20, width, 18}, name, uiFont(12), theme.muted,
                  Qt::AlignHCenter);
        fillRounded(painter, cell, 4, theme.stage);
        strokeRounded(painter, cell, 4, theme.neutral, 1);
        drawLabel(painter, cell, QFontMetricsF(font).elidedText(bits, Qt::ElideLeft, width - 6),
                  font, theme.ink, Qt::AlignHCenter);
        const QString value = translated(field->value);
        drawLabel(painter, {cell.left(), cell.bottom() + 3, width, 20}, value,
                  fittedFont(uiFont(kSmallPx, QFont::DemiBold), value, width), theme.ink,
                  Qt::AlignHCenter);
        right -= width + 4;
    }
}

void AccessSummary::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const auto [totals, address] = summaryParts(area);
    drawTotals(&painter, totals, theme);
    if (m_level)
        drawAddress(painter, address, theme);
}

} // namespace tilescope::inline pages::inline accesses

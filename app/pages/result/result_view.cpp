#include "app/pages/result/result_view.h"

#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"

namespace tilescope::inline pages::inline result {
namespace {

constexpr qreal kCardPadding = 12;
constexpr qreal kCardGap = 10;
constexpr qreal kLabelWidth = 104;
/// Below this height, the findings are set in small type so that the arrays have room.
constexpr qreal kRoomyHeight = 620;

/// Lays out text from the top of its area downwards.
struct Typesetter {
    QPainter* painter;
    const Theme& theme;
    const Hues& hues;
    QRectF room;

    qreal put(const Message& words, const TextStyle& style, const QPointF& at, qreal width) const
    {
        const RichText text(words, style, theme, hues, width);
        if (painter != nullptr)
            text.draw(*painter, at);
        return text.size().height();
    }

    void advance(qreal height) { room.setTop(room.top() + height); }

    void paragraph(const Message& words, const TextStyle& style)
    {
        if (!words.empty())
            advance(put(words, style, room.topLeft(), room.width()) + 3);
    }

    qreal cardText(const Finding& finding, const QRectF& card) const
    {
        QPointF at = card.topLeft() + QPointF(kCardPadding, kCardPadding - 2);
        const qreal width = card.width() - 2 * kCardPadding;
        at.ry() += put(finding.label, {kSmallPx, QFont::Medium, &Theme::muted}, at, width);
        at.ry() += put(finding.figure, {kHeadlinePx, QFont::DemiBold}, at, width);
        at.ry() += put(finding.text, kNoteStyle, at, width);
        return at.y() + kCardPadding - 2 - card.top();
    }

    void cards(const std::vector<Finding>& findings)
    {
        if (findings.empty())
            return;
        const auto count = static_cast<qreal>(findings.size());
        QRectF card(room.topLeft(), QSizeF((room.width() + kCardGap) / count - kCardGap, 0));
        const Typesetter measurer{nullptr, theme, hues, room};
        for (const Finding& finding : findings)
            card.setHeight(std::max(card.height(), measurer.cardText(finding, card)));
        for (const Finding& finding : findings) {
            if (painter != nullptr)
                fillRounded(*painter, card, 8, theme.card);
            cardText(finding, card);
            card.translate(card.width() + kCardGap, 0);
        }
        advance(card.height() + 14);
    }

    void row(const Finding& finding, int pixels)
    {
        if (finding.text.empty())
            return;
        put(finding.label, {pixels, QFont::Medium, &Theme::muted}, room.topLeft(), kLabelWidth);
        advance(5 + put(finding.text, {pixels}, room.topLeft() + QPointF(kLabelWidth, 0),
                        room.width() - kLabelWidth));
    }
};

} // namespace

void ResultView::setSnapshot(ResultSnapshot snapshot)
{
    m_snapshot = std::move(snapshot);
    m_hues = m_snapshot.trial ? Hues(*m_snapshot.trial->study->original) : Hues();
    setAccessibleName(translated(m_snapshot.heading));
    update();
}

QRectF ResultView::drawWords(QPainter* painter, const QRectF& area, const Theme& theme) const
{
    Typesetter setter{painter, theme, m_hues, area.adjusted(kMargin, 18, -kMargin, -12)};
    setter.paragraph(m_snapshot.heading, {kHeadlinePx, QFont::DemiBold,
                                          m_snapshot.isRefusal ? &Theme::refusal : &Theme::ink});
    setter.paragraph(m_snapshot.remark, kNoteStyle);
    setter.advance(10);

    std::vector<Finding> figures = m_snapshot.findings;
    std::erase_if(figures, [](const Finding& finding) { return finding.figure.empty(); });
    setter.cards(figures);
    const bool isTight = m_snapshot.trial && area.height() < kRoomyHeight;
    for (const Finding& finding : m_snapshot.findings)
        if (finding.figure.empty())
            setter.row(finding, isTight ? kSmallPx : kBodyPx);
    setter.advance(10);
    return setter.room;
}

void ResultView::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const QRectF room = drawWords(&painter, area, theme);
    if (m_snapshot.trial)
        WrongElements(*m_snapshot.trial, m_snapshot.arrays, room).draw(painter, theme, m_hues);
}

QString ResultView::describe(const QPointF& point) const
{
    if (!m_snapshot.trial)
        return {};
    const QRectF room = drawWords(nullptr, rect(), currentTheme());
    return translated(WrongElements(*m_snapshot.trial, m_snapshot.arrays, room).describe(point));
}

} // namespace tilescope::inline pages::inline result

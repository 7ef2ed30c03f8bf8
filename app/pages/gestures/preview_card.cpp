#include "app/pages/gestures/preview_card.h"

#include "app/widgets/charts/scene.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"

#include <QtMath>

namespace tilescope::inline pages::inline gestures {
namespace {

constexpr int kCardWidth = 328;
constexpr qreal kCardInset = kShadowPixels + 13;
constexpr qreal kTotalHeight = 33;

QString shortScoreText(const Metric& score)
{
    constexpr double kLeastShortened = 1e6;
    if (score.value < kLeastShortened)
        return QString::fromStdString(scoreText(score));
    return (score.source == Source::Estimated ? "≈ " : "") + numberText(score.value);
}

QString figuresOf(const Total& total)
{
    const QString now = shortScoreText(total.now);
    const QString before = total.before ? shortScoreText(*total.before) : now;
    return before == now ? now : before + " → " + now;
}

QString nameOfTotal(const Total& total)
{
    QString label = translated(total.now.label);
    return label.replace(0, 1, label.left(1).toUpper());
}

/// A pale bar for the value before, over a dark one for the value after.
void drawTotal(QPainter& painter, const QRectF& box, const Total& total, const Theme& theme)
{
    const QRectF text(box.topLeft(), QSizeF(box.width(), 18));
    const qreal taken = drawLabel(painter, text, figuresOf(total),
                                  uiFont(kSmallPx, QFont::DemiBold), theme.ink, Qt::AlignRight);
    drawLabel(painter, text.adjusted(0, 0, -taken - 6, 0), nameOfTotal(total),
              fittedFont(uiFont(kSmallPx), nameOfTotal(total), box.width() - taken - 6, 10),
              theme.muted);
    const double before = total.before ? total.before->value : 0;
    const double longest = std::max(before, total.now.value);
    const auto drawBar = [&](qreal top, double value, const QColor& colour) {
        const qreal length = longest > 0 ? box.width() * value / longest : 0;
        fillRounded(painter, {box.left(), box.top() + top, std::max(length, 2.0), 4}, 1.5, colour);
    };
    if (total.before)
        drawBar(19, before, theme.neutral);
    drawBar(24, total.now.value, theme.ink);
}

QString signOf(const TextChange& change)
{
    return change.kind == TextChange::Kind::Removed ? "−"
           : change.kind == TextChange::Kind::Added ? "+"
                                                    : "";
}

} // namespace

void drawFloatingCard(QPainter& painter, const QRect& area, const QColor& border)
{
    const QRectF card = QRectF(area).marginsRemoved(QMarginsF() + kShadowPixels + 0.5);
    for (int spread = 1; spread < kShadowPixels; ++spread)
        fillRounded(painter, card.marginsAdded(QMarginsF() + spread).translated(0, 1), 9 + spread,
                    faded(Qt::black, currentTheme().isDark ? 0.09 : 0.025));
    fillRounded(painter, card, 9,
                currentTheme().isDark ? currentTheme().card : currentTheme().stage);
    strokeRounded(painter, card, 9, border, 1);
}

PreviewCard::PreviewCard(QWidget& window) : QWidget(&window)
{
    setAccessibleName(tr("Preview of the change"));
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void PreviewCard::setContent(Content content, const Hues& hues)
{
    m_content = std::move(content);
    m_hues = hues;
    resize(kCardWidth, qCeil(layOut(nullptr)));

    QStringList lines{translated(m_content.title)};
    for (const TextChange& change : m_content.changes)
        lines << (signOf(change) + " " + QString::fromStdString(change.text)).trimmed();
    lines << translated(m_content.problem);
    for (const Total& total : m_content.totals)
        lines << nameOfTotal(total) + ": " + figuresOf(total);
    lines << translated(m_content.source);
    lines.removeAll(QString());
    setAccessibleDescription(lines.join('\n'));
    update();
}

void PreviewCard::moveBeside(const QRect& part)
{
    const QRect room = parentWidget()->rect();
    const int left =
        std::clamp(part.left() - kShadowPixels, 0, std::max(room.width() - width(), 0));
    const int top = std::clamp(part.top(), 0, std::max(room.height() - height(), 0));
    const std::array places{QPoint(left, part.bottom()), QPoint(part.right(), top),
                            QPoint(part.left() - width(), top),
                            QPoint(left, part.top() - height())};
    const auto fitting = std::ranges::find_if(
        places, [&](const QPoint& place) { return room.contains(QRect(place, size())); });
    move(fitting == places.end() ? QPoint(left, top) : *fitting);
}

qreal PreviewCard::layOut(QPainter* painter) const
{
    const Theme& theme = currentTheme();
    const qreal room = kCardWidth - 2 * kCardInset;
    qreal top = kCardInset - 3;
    const auto say = [&](const Message& message, const TextStyle& style, qreal gapAbove,
                         qreal indent = 0) {
        if (message.empty())
            return;
        const RichText text(message, style, theme, m_hues, room - indent);
        if (painter)
            text.draw(*painter, {kCardInset + indent, top + gapAbove});
        top += gapAbove + text.size().height();
    };
    say(m_content.title, {14, QFont::DemiBold}, 0);
    for (const TextChange& change : m_content.changes) {
        const bool isRemoved = change.kind == TextChange::Kind::Removed;
        if (painter)
            drawLabel(*painter, {kCardInset, top + 3, 14, 17}, signOf(change), codeFont(kSmallPx),
                      theme.muted);
        say(msg("%1", code(change.text)),
            {kSmallPx, QFont::Normal, isRemoved ? &Theme::muted : &Theme::ink}, 3,
            signOf(change).isEmpty() ? 0 : 14);
    }
    if (painter)
        painter->setOpacity(m_content.isPending ? 0.45 : 1);
    if (m_content.isRefused)
        say(msg("Refused"), {14, QFont::DemiBold, &Theme::refusal}, 8);
    say(m_content.problem,
        {kSmallPx, QFont::Normal, m_content.isRefused ? &Theme::ink : &Theme::refusal},
        m_content.isRefused ? 2 : 8);
    top += m_content.totals.empty() ? 0 : 8;
    for (const Total& total : m_content.totals) {
        if (painter)
            drawTotal(*painter, {kCardInset, top, room, kTotalHeight}, total, theme);
        top += kTotalHeight;
    }
    const TextStyle small{12, QFont::Normal, &Theme::muted};
    say(m_content.source, small, 0);
    if (painter)
        painter->setOpacity(1);
    say(m_content.keys, small, 6);
    return top + kCardInset - 2;
}

void PreviewCard::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    drawFloatingCard(painter, rect(),
                     m_content.isRefused ? currentTheme().refusal : currentTheme().neutral);
    layOut(&painter);
}

} // namespace tilescope::inline pages::inline gestures

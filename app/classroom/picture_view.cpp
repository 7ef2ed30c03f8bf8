#include "app/classroom/picture_view.h"

#include "app/classroom/svg_filter.h"

#include <QPainter>
#include <QRegularExpression>
#include <QSvgRenderer>

namespace tilescope::inline classroom {
namespace {

std::vector<QColor> coloursOf(const Theme& theme)
{
    std::vector<QColor> colours{theme.stage, theme.pane,      theme.card,
                                theme.rule,  theme.untouched, theme.neutral,
                                theme.ink,   theme.muted,     theme.refusal};
    colours.insert(colours.end(), theme.fills.begin(), theme.fills.end());
    colours.insert(colours.end(), theme.texts.begin(), theme.texts.end());
    return colours;
}

QByteArray inTheme(QString svg, const Theme& theme)
{
    static const QRegularExpression colour("#[0-9A-Fa-f]{6}\\b");
    const std::vector<QColor> from = coloursOf(Theme::light());
    const std::vector<QColor> to = coloursOf(theme);
    for (const QRegularExpressionMatch& match : colour.globalMatch(QString(svg))) {
        const auto found = std::ranges::find(from, QColor(match.captured()));
        if (found != from.end())
            svg.replace(match.capturedStart(), match.capturedLength(),
                        to[found - from.begin()].name());
    }
    return svg.toUtf8();
}

} // namespace

void PictureView::setPicture(const std::string& svg)
{
    m_svg = svg.empty() ? QString() : filterSvg(svg).text;
    update();
}

void PictureView::paintEvent(QPaintEvent*)
{
    constexpr qreal kLargestScale = 1.5;
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().stage);
    if (m_svg.isEmpty())
        return;
    QSvgRenderer renderer(inTheme(m_svg, currentTheme()));
    if (!renderer.isValid()) {
        painter.drawText(rect(), Qt::AlignCenter, tr("This picture is not valid SVG."));
        return;
    }
    const QSizeF own = renderer.viewBoxF().size();
    const QSizeF room = (QSizeF(size()) - QSizeF(32, 32)).boundedTo(own * kLargestScale);
    QRectF box({}, own.scaled(room, Qt::KeepAspectRatio));
    box.moveCenter(QRectF(rect()).center());
    painter.setFont(uiFont());
    renderer.render(&painter, box);
}

} // namespace tilescope::inline classroom

#include "app/widgets/rich_text.h"

#include "app/widgets/language.h"

#include <QObject>
#include <QPainter>
#include <QRegularExpression>

namespace tilescope::inline widgets {
namespace {

constexpr qreal kLineSpacing = 1.4;
constexpr int kSmallestPx = 11;

/// Qt would break a line between any two Korean syllables. Words read better whole.
void keepWordWhole(QTextLine& line, const QString& text, qreal width)
{
    const int end = line.textStart() + line.textLength();
    if (end == text.size() || text[end].script() != QChar::Script_Hangul || text[end - 1].isSpace())
        return;
    const auto space = static_cast<int>(text.lastIndexOf(' ', end - 1));
    if (space > line.textStart())
        line.setNumColumns(space - line.textStart(), width);
}

/// Colours each array's name in a piece of code, with the subscripts and the field that follow it.
void colourArrays(const QString& code, int start, const Theme& theme, const Hues& hues,
                  QList<QTextLayout::FormatRange>& formats)
{
    static const QRegularExpression reference(R"(([A-Za-z_]\w*)(\[[^\]]*\])*(\.[A-Za-z_]\w*)?)");
    for (const QRegularExpressionMatch& match : reference.globalMatch(code)) {
        const int hue = hues.of(match.captured(1).toStdString());
        if (hue == Hues::kNone)
            continue;
        QTextCharFormat format;
        format.setForeground(theme.text(hue));
        format.setFontWeight(QFont::Bold);
        formats.append({start + static_cast<int>(match.capturedStart()),
                        static_cast<int>(match.capturedLength()), format});
    }
}

} // namespace

QString translated(const Message& message)
{
    QString text;
    for (const TextRun& run : translatedRuns(message))
        text += QString::fromStdString(run.text);
    return text;
}

Message wordsOf(const std::optional<Diagnostic>& problem)
{
    return problem ? msg("%1 %2", problem->message, problem->hint) : Message();
}

QString sourceLabel(Source source)
{
    const std::array labels{QObject::tr("Simulated"), QObject::tr("Estimated"),
                            QObject::tr("Measured"), QObject::tr("Recorded")};
    return labels[static_cast<std::size_t>(source)];
}

QString asLiteralHtml(const QString& text)
{
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

RichText::RichText(const Message& message, const TextStyle& style, const Theme& theme,
                   const Hues& hues, qreal width)
{
    QString text;
    QList<QTextLayout::FormatRange> formats;
    for (const TextRun& run : translatedRuns(message)) {
        const QString words = QString::fromStdString(run.text).replace('\n', QChar::LineSeparator);
        const auto start = static_cast<int>(text.size());
        const QFont::Weight weight = run.isStrong ? QFont::Bold : style.weight;
        QTextCharFormat format;
        format.setFont(run.isCode ? codeFont(style.pixels, weight) : uiFont(style.pixels, weight));
        format.setForeground(theme.*style.colour);
        formats.append({start, static_cast<int>(words.size()), format});
        if (run.isCode)
            colourArrays(words, start, theme, hues, formats);
        text += words;
    }
    if (text.isEmpty())
        return;
    // No line ends inside "N = 16" or "8.02 ms", or just before "…".
    static const QRegularExpression tie(
        R"((?<=\w) (?== \d)|(?<==) (?=\d)| (?=…)|(?<=\d) (?=([mµn]?s|[KMG]iB|B|[mµnp]J)\b))");
    text.replace(tie, QChar(QChar::Nbsp));

    const QFont font = uiFont(style.pixels, style.weight);
    QTextOption option(style.alignment);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    m_layout.setText(text);
    m_layout.setFont(font);
    m_layout.setFormats(formats);
    m_layout.setTextOption(option);
    m_layout.beginLayout();
    // Every line has the same baseline, whichever fonts are in it.
    const qreal pitch = qRound(style.pixels * kLineSpacing);
    const qreal baseline = qRound((pitch + QFontMetricsF(font).capHeight()) / 2);
    for (QTextLine line = m_layout.createLine(); line.isValid(); line = m_layout.createLine()) {
        line.setLineWidth(width);
        keepWordWhole(line, text, width);
        line.setPosition({0, m_size.height() + baseline - line.ascent()});
        m_size = {std::max(m_size.width(), line.naturalTextWidth()), m_size.height() + pitch};
    }
    m_layout.endLayout();
}

void RichText::draw(QPainter& painter, const QPointF& topLeft) const
{
    m_layout.draw(&painter, topLeft);
}

QSizeF drawMessage(QPainter& painter, const QRectF& box, const Message& message, TextStyle style,
                   const Theme& theme, const Hues& hues)
{
    for (;; --style.pixels) {
        const RichText text(message, style, theme, hues, box.width());
        if (text.size().height() <= box.height() || text.lineCount() == 1 ||
            style.pixels <= kSmallestPx) {
            text.draw(painter, box.topLeft());
            return text.size();
        }
    }
}

} // namespace tilescope::inline widgets

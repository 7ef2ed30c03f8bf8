#include "app/classroom/prose.h"

#include <QAbstractTextDocumentLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>
#include <QToolTip>

namespace tilescope::inline classroom {
namespace {

constexpr QChar kWordJoiner(0x2060);

/// Korean puts a particle straight after "**25%**", where CommonMark would not see the emphasis
/// end. And Qt would break a line between any two syllables. An invisible word joiner fixes both.
QString withJoiners(QString markdown)
{
    static const QRegularExpression emphasis(R"((\*\*[^*]+\p{P}|\*\*[^*]+[`×])\*\*(?=\p{Hangul}))");
    static const QRegularExpression syllable(
        R"((?<=[^\s*#|>-])(?=\p{Hangul})|(?<=[^\s*]\*\*)(?=\p{Hangul}))");
    // "N = 16" and "2 KiB" stay on one line.
    static const QRegularExpression tie(
        R"((?<==) (?=\d)| (?== \d)|(?<=\d) (?=(?:[KMG]iB|B|[pnµm]J|[nµm]s)\b))");
    markdown.replace(tie, QChar(QChar::Nbsp));
    markdown.replace(emphasis, QString("\\1") + kWordJoiner + "**");
    return markdown.replace(syllable, kWordJoiner);
}

/// A term's heading may give several names, and a gloss: "Line, cache line (of a CPU)".
QString glossaryEntries(const LessonText& glossary, QString words)
{
    words.remove(kWordJoiner);
    QString html;
    for (const Chapter& term : glossary.chapters) {
        const QString heading = QString::fromStdString(term.opening.heading);
        for (const QString& name : heading.section(" (", 0, 0).split(", ")) {
            if (words.compare(name, Qt::CaseInsensitive) != 0 &&
                words.compare(name + 's', Qt::CaseInsensitive) != 0)
                continue;
            html += "<p><b>" + heading.toHtmlEscaped() + "</b><br>" +
                    QString::fromStdString(term.opening.body).remove('`').toHtmlEscaped() + "</p>";
        }
    }
    return html;
}

struct StyledStretch {
    int begin = 0;
    int end = 0;
    QTextCharFormat format;
};

void styleFragment(const QTextFragment& fragment, bool isInCodeBlock, const ProseStyle& style,
                   const Theme& theme, std::vector<StyledStretch>& stretches)
{
    const QTextCharFormat given = fragment.charFormat();
    const bool isCode =
        isInCodeBlock || given.fontFixedPitch() || given.hasProperty(QTextFormat::FontFamilies);
    const bool isStrong = given.fontWeight() > QFont::Normal;
    const QFont::Weight weight = isStrong ? QFont::DemiBold : style.text.weight;
    QTextCharFormat format;
    format.setFont(isCode ? codeFont(style.text.pixels - 1, weight)
                          : uiFont(style.text.pixels, weight));
    format.setFontItalic(given.fontItalic());
    format.setForeground(theme.*style.text.colour);
    if (isStrong && !isCode && style.glossary != nullptr)
        format.setToolTip(glossaryEntries(*style.glossary, fragment.text()));
    if (!format.toolTip().isEmpty()) {
        format.setUnderlineStyle(QTextCharFormat::DotLine);
        format.setUnderlineColor(theme.muted);
    }
    const int begin = fragment.position();
    stretches.push_back({begin, begin + fragment.length(), format});
    static const QRegularExpression name(R"([A-Za-z_]\w*)");
    for (const QRegularExpressionMatch& match : name.globalMatch(isCode ? fragment.text() : "")) {
        const int hue = style.hues.of(match.captured().toStdString());
        if (hue == Hues::kNone)
            continue;
        format.setForeground(theme.text(hue));
        format.setFontWeight(QFont::Bold);
        stretches.push_back({begin + static_cast<int>(match.capturedStart()),
                             begin + static_cast<int>(match.capturedEnd()), format});
    }
}

bool isCodeBlock(const QTextBlock& block)
{
    return block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void styleBlock(const QTextBlock& block, const ProseStyle& style)
{
    QTextCursor cursor(block);
    const int gap = style.text.pixels * 2 / 3;
    const bool followsItsKind =
        (isCodeBlock(block) && isCodeBlock(block.previous())) ||
        (block.textList() != nullptr && block.previous().textList() != nullptr);
    QTextBlockFormat format = block.blockFormat();
    format.setTopMargin(!block.previous().isValid() || cursor.currentTable() != nullptr ? 0
                        : followsItsKind ? (isCodeBlock(block) ? 0 : gap / 3)
                                         : gap);
    format.setBottomMargin(0);
    format.setLeftMargin(isCodeBlock(block) ? gap : 0);
    format.setNonBreakableLines(false);
    format.setLineHeight(qRound(style.text.pixels * 1.45), QTextBlockFormat::FixedHeight);
    cursor.setBlockFormat(format);
}

void styleTables(QTextDocument& document, const Theme& theme)
{
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr)
            continue;
        QTextTableFormat format = table->format();
        format.setBorder(1);
        format.setBorderCollapse(true);
        format.setBorderBrush(theme.rule);
        format.setCellPadding(4);
        format.setTopMargin(10);
        table->setFormat(format);
    }
}

} // namespace

void setProse(QTextDocument& document, const std::string& markdown, const ProseStyle& style,
              const Theme& theme)
{
    document.setUndoRedoEnabled(false);
    document.setDocumentMargin(0);
    document.setIndentWidth(style.text.pixels + 4);
    document.setDefaultFont(uiFont(style.text.pixels));
    document.setMarkdown(withJoiners(QString::fromStdString(markdown)),
                         QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                             QTextDocument::MarkdownNoHTML);
    QTextCursor cursor(&document);
    cursor.beginEditBlock(); // so that it is laid out once
    std::vector<StyledStretch> stretches;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto piece = block.begin(); !piece.atEnd(); ++piece)
            styleFragment(piece.fragment(), isCodeBlock(block), style, theme, stretches);
        styleBlock(block, style);
    }
    // Each format replaces the old one entirely, so an image loses its name and no file is drawn.
    for (const StyledStretch& stretch : stretches) {
        cursor.setPosition(stretch.begin);
        cursor.setPosition(stretch.end, QTextCursor::KeepAnchor);
        cursor.setCharFormat(stretch.format);
    }
    styleTables(document, theme);
    cursor.endEditBlock();
}

Prose::Prose(const std::string& markdown, const ProseStyle& style)
    : m_markdown(markdown), m_style(style)
{
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setMouseTracking(true);
    typeset();
}

void Prose::setMarkdown(const std::string& markdown, const ProseStyle& style)
{
    m_markdown = markdown;
    m_style = style;
    typeset();
}

void Prose::typeset()
{
    setProse(m_document, m_markdown, m_style, currentTheme());
    setAccessibleName(m_document.toPlainText().remove(kWordJoiner));
    if (parentWidget() != nullptr || m_document.isEmpty())
        setHidden(m_document.isEmpty());
    updateGeometry();
    update();
}

int Prose::heightForWidth(int width) const
{
    m_document.setTextWidth(width);
    return qCeil(m_document.size().height()) + 1;
}

QSize Prose::sizeHint() const
{
    constexpr int kUsualWidth = 300;
    return {kUsualWidth, m_style.text.pixels};
}

QString Prose::termAt(const QPoint& point) const
{
    m_document.setTextWidth(width());
    return m_document.documentLayout()->formatAt(point).toCharFormat().toolTip();
}

bool Prose::event(QEvent* event)
{
    if (event->type() == QEvent::StyleChange && !m_markdown.empty() && !isHidden())
        typeset();
    if (event->type() == QEvent::MouseMove)
        setCursor(termAt(static_cast<QMouseEvent*>(event)->pos()).isEmpty() ? Qt::ArrowCursor
                                                                            : Qt::WhatsThisCursor);
    if (event->type() != QEvent::ToolTip && event->type() != QEvent::MouseButtonRelease)
        return QWidget::event(event);
    const QPoint point = event->type() == QEvent::ToolTip ? static_cast<QHelpEvent*>(event)->pos()
                                                          : static_cast<QMouseEvent*>(event)->pos();
    QToolTip::showText(mapToGlobal(point), termAt(point), this);
    return true;
}

void Prose::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    m_document.setTextWidth(width());
    m_document.drawContents(&painter);
}

} // namespace tilescope::inline classroom

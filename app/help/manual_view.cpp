#include "app/help/manual_view.h"

#include "app/widgets/painting.h"
#include "app/widgets/style_sheet.h"

#include <QAbstractTextDocumentLayout>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace tilescope::inline help {
namespace {

constexpr int kPageMarginPx = 32;
constexpr int kCodePaddingPx = 10;

bool isListing(const QTextBlock& block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

int pixelsOf(const QTextBlock& block)
{
    constexpr std::array kByLevel{kBodyPx, 28, kHeadlinePx, kTitlePx};
    const int level = std::min(block.blockFormat().headingLevel(), 3);
    return isListing(block) || QTextCursor(block).currentTable() != nullptr ? kBodyPx - 1
                                                                            : kByLevel[level];
}

/// `files` are the pages that a link may lead to.
QTextCharFormat formatOf(const QTextBlock& block, const QTextCharFormat& given,
                         const QStringList& files, const Theme& theme)
{
    const bool isCode =
        isListing(block) || given.fontFixedPitch() || given.hasProperty(QTextFormat::FontFamilies);
    const bool isStrong =
        given.fontWeight() > QFont::Normal || block.blockFormat().headingLevel() > 0;
    const QFont::Weight weight = isStrong ? QFont::DemiBold : QFont::Normal;
    QTextCharFormat format;
    format.setFont(isCode ? codeFont(pixelsOf(block) - 1, weight)
                          : uiFont(pixelsOf(block), weight));
    format.setFontItalic(given.fontItalic());
    format.setForeground(theme.ink);
    const QString link = given.anchorHref();
    if (link.startsWith('#') || link.startsWith("https://") ||
        files.contains(link.section('#', 0, 0))) {
        format.setAnchor(true);
        format.setAnchorHref(link);
        format.setFontUnderline(true);
        format.setFontWeight(QFont::DemiBold);
        format.setToolTip(link.startsWith("https://") ? link : QString());
    }
    return format;
}

void spaceBlock(const QTextBlock& block)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const bool isCode = isListing(block);
    int above = block.textList() != nullptr ? 6 : 12;
    if (!block.previous().isValid() || cursor.currentTable() != nullptr)
        above = 0;
    else if (format.headingLevel() > 0)
        above = 30;
    else if (isCode)
        above = isListing(block.previous()) ? 0 : kCodePaddingPx + 8;
    format.setTopMargin(above);
    format.setBottomMargin(isCode && !isListing(block.next()) ? kCodePaddingPx + 14 : 0);
    format.setLeftMargin(isCode ? kCodePaddingPx + 4 : 0);
    format.setRightMargin(format.leftMargin());
    format.setNonBreakableLines(false);
    format.setLineHeight(qRound(pixelsOf(block) * 1.5), QTextBlockFormat::FixedHeight);
    cursor.setBlockFormat(format);
}

void ruleTable(QTextTable& table, const Theme& theme)
{
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setCellSpacing(0);
    format.setBorderCollapse(true);
    format.setTopMargin(12);
    format.setBottomMargin(14);
    // At 100, its borders would make the page scroll sideways.
    format.setWidth(QTextLength(QTextLength::PercentageLength, 99));
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCellFormat look;
            look.setPadding(5);
            look.setLeftPadding(0);
            look.setRightPadding(16);
            look.setBottomBorder(1);
            look.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            look.setBottomBorderBrush(row == 0 ? theme.neutral : theme.rule);
            table.cellAt(row, column).setFormat(look);
        }
    }
}

} // namespace

ManualView::ManualView()
{
    styled("stage", this);
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Page of the manual"));
    setOpenLinks(false);
}

void ManualView::setPage(const Manual& manual, const ManualPage& page)
{
    if (page.file == m_page.file)
        return;
    m_page = page;
    m_files.clear();
    for (const ManualPage& other : manual.pages) {
        m_files << other.file;
        // The contents know a page by its title, not by its file's name.
        m_page.markdown.replace('[' + other.file + "](", '[' + other.title() + "](");
    }
    typeset();
}

void ManualView::typeset()
{
    const Theme& theme = currentTheme();
    m_isDark = theme.isDark;
    // It is filled while no view shows it, so that it is laid out only once.
    auto* text = new QTextDocument(this);
    text->setUndoRedoEnabled(false);
    text->setIndentWidth(22);
    text->setMarkdown(m_page.markdown,
                      QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                          QTextDocument::MarkdownNoHTML);
    text->setDefaultFont(uiFont());
    text->setDocumentMargin(kPageMarginPx);
    QTextCursor cursor(text);
    for (QTextBlock block = text->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
            cursor.setCharFormat(formatOf(block, range.format, m_files, theme));
        }
        spaceBlock(block);
    }
    for (QTextFrame* frame : text->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame))
            ruleTable(*table, theme);
    }
    setExtraSelections({});
    QTextDocument* old = document()->parent() == this ? document() : nullptr;
    setDocument(text);
    if (old != nullptr)
        old->deleteLater(); // a click on one of its links may be the caller
    showMarks();
}

QList<QTextBlock> ManualView::headings() const
{
    QList<QTextBlock> found;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        if (block.blockFormat().headingLevel() > 0)
            found << block;
    return found;
}

int ManualView::topOf(const QTextBlock& block) const
{
    return qRound(document()->documentLayout()->blockBoundingRect(block).top());
}

void ManualView::scrollToSection(const QString& anchor)
{
    const auto section = std::ranges::find(m_page.sections, anchor, &ManualSection::anchor);
    const QTextBlock heading = headings().value(section - m_page.sections.begin());
    const bool isFirst = !heading.isValid() || !heading.previous().isValid();
    // Tab then goes on to the links from here.
    setTextCursor(QTextCursor(isFirst ? document()->begin() : heading));
    // A long page is laid out piece by piece, and the scroll bar's range must cover all of it.
    verticalScrollBar()->setMaximum(
        std::max(0, qRound(document()->size().height()) - viewport()->height()));
    verticalScrollBar()->setValue(isFirst ? 0 : topOf(heading) - kPageMarginPx / 2);
}

QString ManualView::headingAtTop() const
{
    QString found;
    for (const QTextBlock& heading : headings())
        if (found.isEmpty() || topOf(heading) <= verticalScrollBar()->value() + kPageMarginPx)
            found = heading.text();
    return found;
}

void ManualView::markWords(const QStringList& words)
{
    m_marked = words;
    showMarks();
    if (words.isEmpty())
        return;
    const QTextCursor first = document()->find(words.front(), textCursor().position());
    if (!first.isNull() && cursorRect(first).bottom() > viewport()->height())
        verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect(first).top() -
                                      viewport()->height() / 3);
}

void ManualView::showMarks()
{
    constexpr qsizetype kMostMarks = 400;
    QTextCharFormat look;
    look.setBackground(currentTheme().ink);
    look.setForeground(currentTheme().stage);
    QList<ExtraSelection> marks;
    for (const QString& word : m_marked) {
        for (QTextCursor at = document()->find(word); !at.isNull() && marks.size() < kMostMarks;
             at = document()->find(word, at))
            marks.append({at, look});
    }
    setExtraSelections(marks);
}

void ManualView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() != QEvent::StyleChange || m_isDark == currentTheme().isDark ||
        m_page.file.isEmpty())
        return;
    const int scrolled = verticalScrollBar()->value();
    typeset();
    scrollToSection({});
    verticalScrollBar()->setValue(scrolled);
}

/// Draws a card behind each listing.
void ManualView::paintEvent(QPaintEvent* event)
{
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(0, -verticalScrollBar()->value());
    const int bottom = verticalScrollBar()->value() + viewport()->height() + kCodePaddingPx;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (!isListing(block))
            continue;
        const int top = topOf(block);
        if (top > bottom)
            break;
        while (isListing(block.next()))
            block = block.next();
        const qreal end = document()->documentLayout()->blockBoundingRect(block).bottom();
        fillRounded(painter,
                    QRectF(QPointF(kPageMarginPx, top - kCodePaddingPx + 2),
                           QPointF(viewport()->width() - kPageMarginPx, end + kCodePaddingPx)),
                    8, currentTheme().pane);
    }
    painter.end();
    QTextBrowser::paintEvent(event);
}

} // namespace tilescope::inline help

#include "app/editor/code_edit.h"

#include "app/widgets/painting.h"
#include "app/widgets/style_sheet.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBoundaryFinder>
#include <QTextFrame>
#include <QtMath>

namespace tilescope::inline editor {
namespace {

constexpr int kEdge = 10;

/// `toPlainText` would turn no-break spaces into spaces, and so change what the user pasted.
QString textOf(const QTextDocument& text)
{
    return text.toRawText()
        .replace(QChar::ParagraphSeparator, '\n')
        .replace(QChar::LineSeparator, '\n');
}

QString withoutFinalLineFeeds(QString text)
{
    while (text.endsWith('\n'))
        text.chop(1);
    return text;
}

qsizetype indentOf(const QString& line)
{
    return std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); }) - line.begin();
}

/// Whether Qt, with `columns` for the first row and `hanging` fewer for the rest, would wrap a
/// line only at spaces. It also wraps where prose may, which is inside `i++` and `A[i][j]`.
bool wrapsAtSpaces(const QString& line, qsizetype columns, qsizetype hanging)
{
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, line);
    qsizetype start = indentOf(line);
    for (qsizetype end = columns; end < line.size(); end = start + columns - hanging) {
        while (end < line.size() && line[end].isSpace())
            ++end;
        breaks.setPosition(end);
        end = breaks.isAtBoundary() ? end : breaks.toPreviousBoundary();
        if (end <= start || !line[end - 1].isSpace())
            return false;
        start = end;
    }
    return true;
}

/// How many columns a line should leave unused, so that it wraps at spaces.
int spareColumns(const QString& line, int columns, int hanging)
{
    constexpr int kMostSpare = 10;
    constexpr int kLongestLine = 400;
    for (int spare = 0; line.size() > columns && line.size() <= kLongestLine &&
                        spare <= kMostSpare && spare < columns - hanging;
         ++spare)
        if (wrapsAtSpaces(line, columns - spare, hanging))
            return spare;
    return 0;
}

} // namespace

CodeEdit::CodeEdit(Document& document, CodeLanguage language, QWidget* parent)
    : QTextEdit(parent),
      m_document(document),
      m_highlighter(new Highlighter(language, this->document()))
{
    styled("code", this);
    setAcceptRichText(false);
    setUndoRedoEnabled(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setMouseTracking(true);

    // Formatting also counts as a change of text to Qt.
    connect(this, &QTextEdit::textChanged, this, [this] {
        const QString text = textOf(*this->document());
        if (m_isArranging || std::exchange(m_lastText, text) == text)
            return;
        arrange();
        emit edited();
    });
    const auto recolour = [this] {
        m_highlighter->setArrays(m_document.hues(), m_document.hoveredArray());
    };
    connect(&document, &Document::studyChanged, this, recolour);
    connect(&document, &Document::hoverChanged, this, recolour);
    recolour();
}

std::string CodeEdit::code() const
{
    const QString text = withoutFinalLineFeeds(m_lastText);
    return text.isEmpty() ? "" : (text + '\n').toStdString();
}

void CodeEdit::setCode(const std::string& code)
{
    const QString text = withoutFinalLineFeeds(QString::fromStdString(code));
    if (text == withoutFinalLineFeeds(m_lastText))
        return;
    const qsizetype head = std::ranges::mismatch(text, m_lastText).in1 - text.begin();
    const qsizetype tail = std::mismatch(text.rbegin(), text.rend() - head, m_lastText.crbegin(),
                                         m_lastText.crend() - head)
                               .first -
                           text.rbegin();
    {
        const QScopedValueRollback guard(m_isArranging, true);
        QTextCursor cursor(document());
        cursor.setPosition(head);
        cursor.setPosition(m_lastText.size() - tail, QTextCursor::KeepAnchor);
        cursor.insertText(text.mid(head, text.size() - head - tail));
        if (hasFocus() && !isReadOnly())
            setTextCursor(cursor);
        else if (textCursor().position() == cursor.position())
            moveCursor(QTextCursor::Start);
        m_lastText = textOf(*document());
    }
    arrange();
}

void CodeEdit::setMostHeight(int pixels)
{
    if (std::exchange(m_mostHeight, pixels) == pixels)
        return;
    const bool showsCursor = hasFocus() && viewport()->rect().intersects(cursorRect());
    arrange();
    if (showsCursor)
        ensureCursorVisible();
}

void CodeEdit::setHeading(QWidget* heading)
{
    if (m_heading)
        m_heading->hide();
    m_heading = heading;
    if (m_heading)
        m_heading->show();
    setViewportMargins(0, m_heading ? m_heading->height() : 0, 0, 0);
    arrange();
}

void CodeEdit::setDense(bool isDense)
{
    if (std::exchange(m_isDense, isDense) != isDense)
        arrange();
}

void CodeEdit::setGutters(int leftPixels, int rightPixels)
{
    if (std::pair(leftPixels, rightPixels) == std::pair(m_left, m_right))
        return;
    m_left = leftPixels;
    m_right = rightPixels;
    arrange();
}

void CodeEdit::setPanels(const std::map<int, QWidget*>& panels)
{
    for (const auto& [line, panel] : m_panels) {
        panel->hide();
        panel->deleteLater(); // one of its buttons may be the caller
    }
    m_panels = panels;
    for (const auto& [line, panel] : m_panels) {
        panel->setParent(viewport());
        panel->show();
    }
    arrange();
}

void CodeEdit::setCompletion(Completion::Words words)
{
    m_completion = new Completion(*this, std::move(words));
}

QTextCursor CodeEdit::cursorOver(Span span) const
{
    const QTextBlock block =
        document()->findBlockByNumber(std::clamp(span.line, 1, document()->blockCount()) - 1);
    const int size = block.length() - 1;
    // A span past the end of its line, such as a missing semicolon's, marks the last character.
    const int begin = span.length > 0 ? std::clamp(span.column - 1, 0, std::max(0, size - 1))
                                      : static_cast<int>(indentOf(block.text()));
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + begin);
    cursor.setPosition(block.position() +
                           (span.length > 0 ? std::min(size, begin + span.length) : size),
                       QTextCursor::KeepAnchor);
    return cursor;
}

QTextEdit::ExtraSelection CodeEdit::underlined(Span span) const
{
    ExtraSelection mark{.cursor = cursorOver(span)};
    mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    mark.format.setUnderlineColor(currentTheme().refusal);
    mark.format.setBackground(blended(currentTheme().stage, currentTheme().refusal, 0.16));
    return mark;
}

void CodeEdit::scrollTo(int line)
{
    const QRect place = cursorRect(cursorOver({.line = line})).adjusted(0, 0, 0, panelHeight(line));
    if (place.top() < 0 || place.bottom() > viewport()->height())
        verticalScrollBar()->setValue(verticalScrollBar()->value() + place.center().y() -
                                      viewport()->height() / 2);
}

int CodeEdit::lineAt(const QPoint& point) const
{
    return cursorForPosition(point).blockNumber() + 1;
}

void CodeEdit::drawCurrentRow(QPainter& painter, const Row& row, const Theme& theme)
{
    painter.fillRect(row.whole, blended(theme.stage, theme.untouched, 0.6));
    painter.fillRect(QRectF(row.whole.topLeft(), QSizeF(3, row.whole.height())), theme.ink);
}

void CodeEdit::arrange()
{
    if (m_isArranging)
        return;
    const QScopedValueRollback guard(m_isArranging, true);
    m_arrangedWidth = width();
    chooseFont();
    const auto wantedHeight = [this] {
        formatLines();
        return qCeil(document()->size().height()) + 2 * frameWidth() + viewportMargins().top();
    };
    int wanted = wantedHeight();
    const auto policy = wanted > m_mostHeight ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff;
    if (policy != verticalScrollBarPolicy()) {
        setVerticalScrollBarPolicy(policy);
        wanted = wantedHeight();
    }
    setFixedHeight(std::min(wanted, m_mostHeight));
    placePanels();
    viewport()->update();
}

/// Uses the larger font if no line wraps in it. Dense text goes by the card's width alone, since
/// its longest line changes with most edits.
void CodeEdit::chooseFont()
{
    constexpr int kDenseColumns = 72;
    qsizetype longest = m_isDense ? kDenseColumns : 0;
    for (QTextBlock block = document()->begin(); block.isValid() && !m_isDense;
         block = block.next())
        longest = std::max(longest, block.text().size());
    const qreal room = contentsRect().width() - m_left - m_right;
    const auto fits = [&](int pixels) {
        return longest * textWidth("m", codeFont(pixels)) <= room;
    };
    const QFont chosen = codeFont(fits(kBodyPx)                  ? kBodyPx
                                  : fits(kSmallPx) || !m_isDense ? kSmallPx
                                                                 : kSmallPx - 1);
    if (document()->defaultFont() != chosen) {
        document()->setDefaultFont(chosen);
        setTabStopDistance(textWidth("mm", chosen));
    }
}

void CodeEdit::formatLines()
{
    QTextCursor edit(document());
    edit.beginEditBlock();
    QTextFrameFormat page = document()->rootFrame()->frameFormat();
    page.setTopMargin(m_heading ? kEdge / 2 : kEdge);
    page.setLeftMargin(m_left);
    page.setRightMargin(m_right);
    // Qt leaves out the last line's own margin.
    page.setBottomMargin(kEdge + panelHeight(document()->blockCount()));
    if (page != document()->rootFrame()->frameFormat())
        document()->rootFrame()->setFrameFormat(page);

    const qreal letter = textWidth("m", document()->defaultFont());
    const qreal room = viewport()->width() - m_left - m_right;
    const int columns = qFloor(room / letter);
    int line = 1;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next(), ++line) {
        const qreal hanging = std::min((indentOf(block.text()) + 3) * letter, room / 2);
        const int spare = spareColumns(block.text(), columns, qRound(hanging / letter));
        QTextBlockFormat format;
        format.setLeftMargin(hanging);
        format.setTextIndent(-hanging);
        format.setRightMargin(spare > 0 ? room - (columns - spare + 0.5) * letter : 0);
        format.setBottomMargin(block.next().isValid() ? lineGap() + panelHeight(line) : 0);
        if (format != block.blockFormat())
            QTextCursor(block).setBlockFormat(format);
    }
    edit.endEditBlock();
    // Qt does not lay an empty text out again when only its margins change.
    if (document()->isEmpty())
        document()->markContentsDirty(0, 1);
}

int CodeEdit::panelHeight(int line) const
{
    const auto found = m_panels.find(line);
    return found == m_panels.end()
               ? 0
               : found->second->heightForWidth(viewport()->width() - m_left - kEdge);
}

void CodeEdit::placePanels()
{
    if (m_heading)
        m_heading->setGeometry(viewport()->x(), frameWidth(), viewport()->width(),
                               m_heading->height());
    for (const auto& [line, panel] : m_panels) {
        const QTextBlock block = document()->findBlockByNumber(line - 1);
        panel->setVisible(block.isValid());
        const qreal top = document()->documentLayout()->blockBoundingRect(block).bottom();
        panel->setGeometry(m_left, qRound(top) + 2 - verticalScrollBar()->value(),
                           viewport()->width() - m_left - kEdge, panelHeight(line));
    }
}

bool CodeEdit::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false; // the window handles undo and redo
    }
    const bool isHandled = QTextEdit::event(event);
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::FontChange) {
        m_highlighter->rehighlight();
        arrange();
        emit restyled();
    }
    return isHandled;
}

bool CodeEdit::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::MouseMove) {
        const QPoint point = static_cast<QMouseEvent*>(event)->pos();
        const QTextCursor cursor = cursorForPosition(point);
        m_document.setHoveredArray(
            m_highlighter->arrayAt(cursor.block().text(), cursor.positionInBlock()));
    } else if (event->type() == QEvent::Leave) {
        m_document.setHoveredArray("");
    }
    return QTextEdit::viewportEvent(event);
}

void CodeEdit::keyPressEvent(QKeyEvent* event)
{
    if (isReadOnly()) {
        QTextEdit::keyPressEvent(event);
        return;
    }
    if (m_completion && m_completion->takes(*event))
        return;
    if (endsLine(*event)) {
        const QString line = textCursor().block().text().left(textCursor().positionInBlock());
        const bool opensBody = line.endsWith('{') || line.endsWith(')');
        insertPlainText('\n' + line.left(indentOf(line)) + (opensBody ? "  " : ""));
    } else if (event->key() == Qt::Key_Tab) {
        insertPlainText("  ");
    } else if (event->key() == Qt::Key_Escape) {
        // QTextEdit's own version would keep the focus, so that Tab can be typed.
        QAbstractScrollArea::focusNextPrevChild(true); // NOLINT(bugprone-parent-virtual-call)
    } else {
        QTextEdit::keyPressEvent(event);
    }
    if (m_completion)
        m_completion->follow(*event);
}

void CodeEdit::paintEvent(QPaintEvent* event)
{
    {
        QPainter painter(viewport());
        painter.setRenderHint(QPainter::Antialiasing);
        for (QTextBlock block = cursorForPosition({0, 0}).block(); block.isValid();
             block = block.next()) {
            const QRectF text = document()->documentLayout()->blockBoundingRect(block);
            const qreal top = text.top() - verticalScrollBar()->value() - lineGap() / 2.0;
            if (top > viewport()->height() || block.layout()->lineCount() == 0)
                break;
            const int line = block.blockNumber() + 1;
            const qreal width = viewport()->width();
            const auto panel = m_panels.find(line);
            const int below = panel == m_panels.end() ? 0 : panel->second->height();
            drawRow(painter,
                    {line, QRectF(0, top, width, block.layout()->lineAt(0).height() + lineGap()),
                     QRectF(0, top, width, text.height() + lineGap() + below)},
                    currentTheme());
        }
    }
    QTextEdit::paintEvent(event);
}

void CodeEdit::resizeEvent(QResizeEvent* event)
{
    QTextEdit::resizeEvent(event);
    // The scroll bar resizes the viewport too. Answering that could switch it on and off for ever.
    if (width() != m_arrangedWidth)
        arrange();
    else
        placePanels();
}

void CodeEdit::scrollContentsBy(int dx, int dy)
{
    QTextEdit::scrollContentsBy(dx, dy);
    placePanels();
}

} // namespace tilescope::inline editor

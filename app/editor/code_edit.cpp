#include "app/editor/code_edit.h"

#include "app/widgets/painting.h"
#include "app/widgets/style_sheet.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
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

/// Some characters of a line, and the pixels that are added to the width of each.
struct Spacing {
    int position = 0;
    int length = 0;
    qreal pixels = 0;

    bool operator==(const Spacing&) const = default;
};

/// Qt cannot be told where to wrap, and left alone it wraps inside `i++` and `A[i][j]`. So the
/// character before each break is widened until it fills its row.
std::vector<Spacing> spacingsFor(const QString& line, const LineBreaker& breaker, int reserved,
                                 bool choosesBreaks)
{
    std::vector<Spacing> spacings;
    const qreal letter = breaker.letterWidth();
    const auto indent = static_cast<int>(indentLengthOf(line));
    if (indent > 0 && breaker.indentShare() < 1)
        spacings.push_back({0, indent, (breaker.indentShare() - 1) * letter});
    if (!choosesBreaks)
        return spacings;
    for (const auto& [position, unused] : breaker.breaksOf(line, reserved))
        if (const qreal pixels = line[position] == ' ' ? unused + letter : unused - letter / 2;
            pixels > 0)
            spacings.push_back({static_cast<int>(position), 1, pixels});
    return spacings;
}

/// What `spacingsFor` has added to the last visible character of a line's first row.
qreal paddingAtBreak(const QTextBlock& block)
{
    const int last = block.layout()->lineAt(0).textLength() - 1;
    if (block.layout()->lineCount() > 1 && !block.text()[last].isSpace())
        for (const QTextLayout::FormatRange& range : block.textFormats())
            if (range.start == last && range.format.hasProperty(QTextFormat::FontLetterSpacing))
                return range.format.fontLetterSpacing();
    return 0;
}

void setSpacings(const QTextBlock& block, const std::vector<Spacing>& spacings)
{
    std::vector<Spacing> present;
    for (const QTextLayout::FormatRange& range : block.textFormats())
        if (range.format.hasProperty(QTextFormat::FontLetterSpacing))
            present.push_back({range.start, range.length, range.format.fontLetterSpacing()});
    if (present == spacings)
        return;
    const auto apply = [&](int position, int length, const QTextCharFormat& format) {
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + position);
        cursor.setPosition(block.position() + position + length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    };
    apply(0, block.length() - 1, {});
    for (const Spacing& spacing : spacings) {
        QTextCharFormat format;
        format.setFontLetterSpacingType(QFont::AbsoluteSpacing);
        format.setFontLetterSpacing(spacing.pixels);
        apply(spacing.position, spacing.length, format);
    }
}

} // namespace

CodeEdit::CodeEdit(Document& document, CodeLanguage language, QWidget* parent)
    : QTextEdit(parent),
      m_document(document),
      m_language(language),
      m_highlighter(new Highlighter(language, this->document()))
{
    styled("code", this);
    setAcceptRichText(false);
    setUndoRedoEnabled(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    if (language != CodeLanguage::Assembly)
        setWordWrapMode(QTextOption::WrapAnywhere);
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

int CodeEdit::unwrappedHeight() const
{
    const int row = QFontMetrics(codeFont(m_largestPx)).height() + lineGap();
    return document()->blockCount() * row + 2 * kEdge - lineGap();
}

void CodeEdit::setHeading(QWidget* heading)
{
    if (m_heading)
        m_heading->hide();
    m_heading = heading;
    if (m_heading)
        m_heading->show();
    placeBars();
}

void CodeEdit::setFooter(QWidget* footer)
{
    if (footer == m_footer && (!footer || footer->height() == viewportMargins().bottom()))
        return;
    if (m_footer)
        m_footer->hide();
    m_footer = footer;
    if (m_footer)
        m_footer->show();
    placeBars();
}

void CodeEdit::placeBars()
{
    setViewportMargins(0, m_heading ? m_heading->height() : 0, 0,
                       m_footer ? m_footer->height() : 0);
    arrange();
}

void CodeEdit::setLargestType(int pixels)
{
    if (std::exchange(m_largestPx, pixels) != pixels)
        arrange();
}

void CodeEdit::setLineGap(int pixels)
{
    if (std::exchange(m_lineGap, pixels) != pixels)
        arrange();
}

void CodeEdit::setDense(bool isDense)
{
    if (std::exchange(m_isDense, isDense) != isDense)
        arrange();
}

void CodeEdit::setGutters(int leftPixels, int rightPixels, const std::map<int, Reserve>& reserves)
{
    if (leftPixels == m_left && rightPixels == m_right && reserves == m_reserves)
        return;
    m_reserves = reserves;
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
                                      : static_cast<int>(indentLengthOf(block.text()));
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

QTextEdit::ExtraSelection CodeEdit::runningReference(Span span) const
{
    ExtraSelection mark{.cursor = cursorOver(span)};
    mark.format.setBackground(blended(currentTheme().untouched, currentTheme().neutral, 0.3));
    return mark;
}

void CodeEdit::scrollTo(int line)
{
    QRect place = rowAt(std::clamp(line, 1, document()->blockCount())).whole.toRect();
    // Of a row that is taller than the card, the start matters.
    place.setHeight(std::min(place.height(), viewport()->height()));
    if (place.top() < 0 || place.bottom() > viewport()->height())
        verticalScrollBar()->setValue(verticalScrollBar()->value() + place.center().y() -
                                      viewport()->height() / 2);
}

int CodeEdit::lineAt(const QPoint& point) const
{
    return cursorForPosition(point).blockNumber() + 1;
}

int CodeEdit::lineOfRowAt(const QPoint& point) const
{
    const int nearest = lineAt(point);
    for (const int line : {nearest, nearest - 1, nearest + 1})
        if (rowAt(line).whole.contains(point + QPointF(0.5, 0.5)))
            return line;
    return 0;
}

CodeEdit::Row CodeEdit::rowAt(int line) const
{
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    const QRectF text = document()->documentLayout()->blockBoundingRect(block);
    if (!block.isValid() || block.layout()->lineCount() == 0)
        return {};
    const qreal top = text.top() - verticalScrollBar()->value() - lineGap() / 2.0;
    const qreal width = viewport()->width();
    const auto panel = m_panels.find(line);
    const int below = panel == m_panels.end() ? 0 : panel->second->height();
    const QTextLine start = block.layout()->lineAt(0);
    // The character before a break is wider than its ink.
    const qreal textEnd = start.naturalTextWidth() - paddingAtBreak(block);
    const QRectF first(0, top, width, start.height() + lineGap());
    return {line, first, QRectF(0, top, width, text.height() + lineGap() + below),
            first.adjusted(m_left + textEnd, 0, -m_right, 0)};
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
    const auto wantedHeight = [this] {
        formatLines(chooseBreaker());
        return qCeil(document()->size().height()) + 2 * frameWidth() + viewportMargins().top() +
               viewportMargins().bottom();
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
    emit arranged();
}

CodeEdit::Reserve CodeEdit::reserveAt(int line) const
{
    const auto found = m_reserves.find(line);
    return found == m_reserves.end() ? Reserve() : found->second;
}

int CodeEdit::reservedPixels(int line, const QString& text, const LineBreaker& breaker) const
{
    const auto [needed, wanted] = reserveAt(line);
    const bool costsRow = wanted > 0 && breaker.breaksOf(text, needed + wanted).size() >
                                            breaker.breaksOf(text, needed).size();
    return needed + (costsRow ? 0 : wanted);
}

/// Takes the largest type and the widest indents that need no more rows than the tightest setting.
/// The type of dense text goes by the card's width alone, since its longest line changes with most
/// edits.
LineBreaker CodeEdit::chooseBreaker() const
{
    constexpr int kDenseColumns = 72;
    const QStringList lines = m_lastText.split('\n');
    const qreal room = viewport()->width() - m_left - m_right;
    const qreal column = 1.0 / indentUnitOf(lines);
    std::vector<int> sizes{m_largestPx, m_largestPx * kSmallPx / kBodyPx};
    if (m_language == CodeLanguage::C)
        sizes.push_back(m_largestPx * 4 / 5);
    if (m_isDense)
        sizes = {*std::find_if(sizes.begin(), sizes.end() - 1, [&](int pixels) {
            return kDenseColumns * textWidth("m", codeFont(pixels)) <= room;
        })};
    std::vector<LineBreaker> choices;
    for (const int pixels : sizes)
        for (const qreal share : {1.0, 2 * column})
            choices.emplace_back(codeFont(pixels), share, room);
    for (const qreal share : {1.5 * column, column})
        choices.emplace_back(codeFont(sizes.back()), share, room);
    // Rows count first, and then the lines that lack the room they want.
    const auto costWith = [&](const LineBreaker& breaker) {
        std::pair<std::size_t, int> cost;
        for (int at = 0; at < lines.size(); ++at) {
            const Reserve reserve = reserveAt(at + 1);
            cost.first += breaker.breaksOf(lines[at], reserve.needed).size();
            cost.second +=
                reservedPixels(at + 1, lines[at], breaker) < reserve.needed + reserve.wanted;
        }
        return cost;
    };
    const auto least = costWith(choices.back());
    // Still smaller type is worth it only if no line wraps then.
    if (const LineBreaker last(codeFont(sizes.back() - 1), column, room);
        least.first > 0 && m_language == CodeLanguage::C && !m_isDense && costWith(last).first == 0)
        return last;
    return *std::ranges::find_if(
        choices, [&](const LineBreaker& breaker) { return costWith(breaker) <= least; });
}

void CodeEdit::formatLines(const LineBreaker& breaker)
{
    if (document()->defaultFont() != breaker.font())
        document()->setDefaultFont(breaker.font());
    setTabStopDistance(4 * breaker.indentShare() * breaker.letterWidth());
    QTextCursor edit(document());
    edit.beginEditBlock();
    QTextFrameFormat page = document()->rootFrame()->frameFormat();
    page.setTopMargin(m_heading ? kEdge / 2 : kEdge);
    page.setLeftMargin(m_left);
    page.setRightMargin(m_right);
    // Qt leaves out the last line's own margin.
    page.setBottomMargin((m_footer ? kEdge / 2 : kEdge) + panelHeight(document()->blockCount()));
    if (page != document()->rootFrame()->frameFormat())
        document()->rootFrame()->setFrameFormat(page);

    m_hasAllReserves = true;
    int line = 1;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next(), ++line) {
        const qreal hanging = breaker.hangingIndentOf(block.text());
        const int reserved = reservedPixels(line, block.text(), breaker);
        m_hasAllReserves =
            m_hasAllReserves && reserved == reserveAt(line).needed + reserveAt(line).wanted;
        setSpacings(block, spacingsFor(block.text(), breaker, reserved,
                                       m_language != CodeLanguage::Assembly));
        QTextBlockFormat format;
        format.setLeftMargin(hanging);
        format.setTextIndent(-hanging);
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
    if (m_footer)
        m_footer->setGeometry(viewport()->x(), height() - frameWidth() - m_footer->height(),
                              viewport()->width(), m_footer->height());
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
    const QString level(indentUnitOf(m_lastText.split('\n')), ' ');
    if (endsLine(*event)) {
        const QString line = textCursor().block().text().left(textCursor().positionInBlock());
        const bool opensBody = line.endsWith('{') || line.endsWith(')');
        insertPlainText('\n' + line.left(indentLengthOf(line)) + (opensBody ? level : ""));
    } else if (event->key() == Qt::Key_Tab) {
        insertPlainText(level);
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
        QPainterPath card;
        card.addRoundedRect(QRectF(contentsRect().translated(-viewport()->pos())), 7, 7);
        painter.setClipPath(card);
        for (int line = std::max(1, lineAt({0, 0}) - 1);; ++line) {
            const Row row = rowAt(line);
            if (row.line == 0 || row.whole.top() > viewport()->height())
                break;
            drawRow(painter, row, currentTheme());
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

#pragma once

#include "app/document/document.h"
#include "app/editor/completion.h"
#include "app/editor/line_breaks.h"
#include "app/widgets/highlighter.h"
#include "app/widgets/theme.h"

#include <QTextEdit>

namespace tilescope::inline editor {

/// A card of code that is as tall as its text. To keep lines whole it narrows their indents and
/// its type, and then wraps them as `LineBreaker` says. It has no undo history: the document's
/// covers text, steps and sliders alike.
class CodeEdit : public QTextEdit {
    Q_OBJECT
public:
    CodeEdit(Document& document, CodeLanguage language, QWidget* parent = nullptr);

    /// Every line ends in a line feed, and there are no empty lines at the end.
    [[nodiscard]] std::string code() const;
    /// Replaces only what differs, so that the cursor stays near its place.
    void setCode(const std::string& code);
    /// Beyond this height the text scrolls.
    void setMostHeight(int pixels);
    /// About how tall its text is if no line wraps, whether or not it is shown.
    [[nodiscard]] int unwrappedHeight() const;
    /// The line that has the cursor, from 1.
    [[nodiscard]] int cursorLine() const { return textCursor().blockNumber() + 1; }

signals:
    /// The user changed the text.
    void edited();
    /// The theme changed, and marks in the text need its colours.
    void restyled();
    /// The lines were laid out again.
    void arranged();

protected:
    struct Row {
        int line = 0; ///< From 1.
        QRectF first; ///< Across the card, at the height of the first line of its text.
        QRectF whole; ///< With the lines that it wraps into, and its panel.
        QRectF free;  ///< The part of `first` between its text and the right gutter.

        /// The row without its first `pixels`.
        [[nodiscard]] Row indented(qreal pixels) const
        {
            return {line, first.adjusted(pixels, 0, 0, 0), whole.adjusted(pixels, 0, 0, 0), free};
        }
    };

    /// Pixels that a line's first row leaves free before the right gutter.
    struct Reserve {
        int needed = 0;
        int wanted = 0; ///< These come on top, unless they would make the line wrap once more.

        bool operator==(const Reserve&) const = default;
    };

    /// Paints what lies behind and beside a line: bands, numbers and marks.
    virtual void drawRow(QPainter& painter, const Row& row, const Theme& theme) const = 0;

    /// `reserves` is by line.
    void setGutters(int leftPixels, int rightPixels, const std::map<int, Reserve>& reserves = {});
    /// Shows a child of fixed height above the text, or none (null). It does not scroll.
    void setHeading(QWidget* heading);
    /// Likewise under the text.
    void setFooter(QWidget* footer);
    void setLargestType(int pixels);
    void setLineGap(int pixels);
    /// Sets the lines closer together and, in a narrow card, in smaller type.
    void setDense(bool isDense);
    /// Makes space for a widget under each of these lines. It owns them, and deletes the old ones.
    void setPanels(const std::map<int, QWidget*>& panels);
    void setCompletion(Completion::Words words);
    /// Selects a span; its whole line if it has no length.
    [[nodiscard]] QTextCursor cursorOver(Span span) const;
    [[nodiscard]] QTextEdit::ExtraSelection underlined(Span span) const;
    [[nodiscard]] QTextEdit::ExtraSelection runningReference(Span span) const;
    /// Brings a line and its panel into view, and leaves the cursor where it is.
    void scrollTo(int line);
    [[nodiscard]] int lineAt(const QPoint& point) const;
    /// Unlike `lineAt`, it is 0 above and below the text.
    [[nodiscard]] int lineOfRowAt(const QPoint& point) const;
    [[nodiscard]] Row rowAt(int line) const;
    /// Whether every line has the room that it wants.
    [[nodiscard]] bool hasAllReserves() const { return m_hasAllReserves; }
    /// Draws the band and the bar that highlight one line.
    static void drawCurrentRow(QPainter& painter, const Row& row, const Theme& theme);

    [[nodiscard]] Highlighter& highlighter() const { return *m_highlighter; }
    [[nodiscard]] Document& opened() const { return m_document; }

    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void arrange();
    [[nodiscard]] LineBreaker chooseBreaker() const;
    void formatLines(const LineBreaker& breaker);
    void placeBars();
    void placePanels();
    [[nodiscard]] int lineGap() const { return m_isDense ? 2 : m_lineGap; }
    [[nodiscard]] Reserve reserveAt(int line) const;
    [[nodiscard]] int reservedPixels(int line, const QString& text,
                                     const LineBreaker& breaker) const;
    [[nodiscard]] int panelHeight(int line) const;

    Document& m_document;
    CodeLanguage m_language;
    Highlighter* m_highlighter;
    Completion* m_completion = nullptr;
    std::map<int, QWidget*> m_panels;
    QWidget* m_heading = nullptr;
    QWidget* m_footer = nullptr;
    std::map<int, Reserve> m_reserves;
    QString m_lastText;
    int m_left = 14;
    int m_right = 8;
    int m_lineGap = 6;
    int m_largestPx = kBodyPx;
    int m_mostHeight = QWIDGETSIZE_MAX;
    int m_arrangedWidth = 0;
    bool m_hasAllReserves = true;
    bool m_isDense = false;
    bool m_isArranging = false;
};

} // namespace tilescope::inline editor

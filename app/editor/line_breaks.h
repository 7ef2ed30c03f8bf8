#pragma once

#include <QFont>
#include <QStringList>

namespace tilescope::inline editor {

/// How many columns a line's leading spaces and tabs take. Tab stops are 4 columns apart.
[[nodiscard]] int indentColumnsOf(const QString& line);
/// The number of those characters.
[[nodiscard]] qsizetype indentLengthOf(const QString& line);
/// By how many columns the text indents one level: 2, unless it shows otherwise.
[[nodiscard]] int indentUnitOf(const QStringList& lines);

/// Fits lines of code into a narrow card. Indents are drawn narrower than they are typed, and a
/// long line continues under its own indent.
class LineBreaker {
public:
    /// A row ends after the character at `position`, with so many pixels of it unused.
    struct Break {
        qsizetype position = 0;
        qreal unused = 0;
    };

    /// `indentShare` is the share of their width that leading spaces keep.
    LineBreaker(const QFont& font, qreal indentShare, qreal width);

    [[nodiscard]] const QFont& font() const { return m_font; }
    [[nodiscard]] qreal letterWidth() const { return m_letter; }
    [[nodiscard]] qreal indentShare() const { return m_indentShare; }
    /// Where the rows after a line's first one start.
    [[nodiscard]] qreal hangingIndentOf(const QString& line) const;

    /// Prefers spaces outside brackets, and breaks a name or a number only if no row can hold it.
    /// The first row leaves `reserved` pixels free.
    [[nodiscard]] std::vector<Break> breaksOf(const QString& line, qreal reserved = 0) const;

private:
    [[nodiscard]] qreal widthOf(QChar character) const;

    QFont m_font;
    qreal m_letter;
    qreal m_indentShare;
    qreal m_width;
};

} // namespace tilescope::inline editor

#pragma once

#include "app/widgets/hues.h"
#include "app/widgets/theme.h"
#include "core/base/figure.h"

#include "core/base/diagnostic.h"
#include <QTextLayout>

class QPainter;

namespace tilescope::inline widgets {

/// A message from core, in the user's language, as plain text.
[[nodiscard]] QString translated(const Message& message);

/// The problem's message, followed by its hint. Empty if there is no problem.
[[nodiscard]] Message wordsOf(const std::optional<Diagnostic>& problem);
/// "Simulated", "Estimated", "Measured" or "Recorded".
[[nodiscard]] QString sourceLabel(Source source);

/// Escapes a user's text for tool tips and other places where Qt might take it for HTML.
[[nodiscard]] QString asLiteralHtml(const QString& text);

struct TextStyle {
    int pixels = kBodyPx;
    QFont::Weight weight = QFont::Normal;
    QColor Theme::* colour = &Theme::ink;
    Qt::Alignment alignment = Qt::AlignLeft;
};

/// For remarks, captions and hints.
constexpr TextStyle kNoteStyle{kSmallPx, QFont::Normal, &Theme::muted};

/// A message set in lines of a given width: code in the code font, arrays in their colours.
/// No markup is involved, so a user's text stays text.
class RichText {
public:
    RichText(const Message& message, const TextStyle& style, const Theme& theme, const Hues& hues,
             qreal width);

    /// What the lines really take up.
    [[nodiscard]] QSizeF size() const { return m_size; }
    [[nodiscard]] int lineCount() const { return m_layout.lineCount(); }
    void draw(QPainter& painter, const QPointF& topLeft) const;

private:
    QTextLayout m_layout;
    QSizeF m_size{0, 0};
};

/// Draws a message at the top of a box, in smaller type if it would not fit. Returns its size.
QSizeF drawMessage(QPainter& painter, const QRectF& box, const Message& message, TextStyle style,
                   const Theme& theme, const Hues& hues);

} // namespace tilescope::inline widgets

#pragma once

#include <QColor>
#include <QFont>
#include <vector>

namespace tilescope::inline widgets {

/// The colours of the window. Hue means an array or a refusal, and nothing else.
struct Theme {
    bool isDark = false;
    QColor stage;     ///< Behind pictures and text fields.
    QColor pane;      ///< Behind the side columns.
    QColor card;      ///< A box on the stage: a cache, a buffer.
    QColor rule;      ///< Borders and grid lines.
    QColor untouched; ///< An unused cell or slot.
    QColor neutral;   ///< A bar that belongs to no array.
    QColor ink;
    QColor muted;
    QColor refusal;
    std::vector<QColor> fills;
    std::vector<QColor> texts;

    /// An array's colour, by its number in `Hues`. A negative number is no array's.
    [[nodiscard]] QColor fill(int hue) const;
    /// The same, with enough contrast for text.
    [[nodiscard]] QColor text(int hue) const;
    /// The fill faded towards the stage: `strength` 1 is the fill itself.
    [[nodiscard]] QColor wash(int hue, double strength) const;

    [[nodiscard]] static const Theme& light();
    [[nodiscard]] static const Theme& dark();
};

/// The theme on screen. Widgets get a QEvent::StyleChange when it changes.
[[nodiscard]] const Theme& currentTheme();
/// The theme that the user last chose in the window, or else the light one.
[[nodiscard]] const Theme& preferredTheme();
void rememberTheme(const Theme& theme);
/// Gives the whole application the theme's palette, style and font.
void applyTheme(const Theme& theme);

[[nodiscard]] QColor blended(const QColor& from, const QColor& to, double share);
/// The colour, letting what is under it show through. An opacity of 1 hides all.
[[nodiscard]] QColor faded(QColor colour, double opacity);
/// Near-black or white, whichever reads better on `background`.
[[nodiscard]] QColor inkOn(const QColor& background);

/// The type scale, in pixels.
constexpr int kHeadlinePx = 20;
constexpr int kTitlePx = 17;
constexpr int kBodyPx = 15;
constexpr int kSmallPx = 13;

[[nodiscard]] QFont uiFont(int pixels = kBodyPx, QFont::Weight weight = QFont::Normal);
[[nodiscard]] QFont codeFont(int pixels = kBodyPx, QFont::Weight weight = QFont::Normal);

} // namespace tilescope::inline widgets

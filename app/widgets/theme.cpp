#include "app/widgets/theme.h"

#include "app/widgets/style_sheet.h"

#include "app/widgets/settings.h"
#include <QApplication>
#include <QPalette>
#include <QProxyStyle>

namespace tilescope::inline widgets {
namespace {

constexpr const char* kDarkKey = "dark";

/// Fusion without underlined letters and icons on buttons, which the rest of the window lacks too.
class PlainFusion : public QProxyStyle {
public:
    PlainFusion() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override
    {
        if (hint == SH_UnderlineShortcut || hint == SH_DialogButtonBox_ButtonsHaveIcons)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
};

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.pane, theme.pane);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme.ink);
        palette.setColor(QPalette::Disabled, role, theme.neutral);
    }
    palette.setColor(QPalette::Base, theme.stage);
    palette.setColor(QPalette::AlternateBase, theme.card);
    palette.setColor(QPalette::Button, theme.stage);
    palette.setColor(QPalette::Mid, theme.rule);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.ink);
    palette.setColor(QPalette::HighlightedText, theme.stage);
    return palette;
}

QFont fontOf(const char* family, QFont::StyleHint fallback, int pixels, QFont::Weight weight)
{
    // Named, since the system's own fallback for Hangul may be a Chinese or Japanese face.
    QFont font(QStringList{family, "Noto Sans CJK KR"});
    font.setStyleHint(fallback);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Unhinted widths are the same on screen, in SVG and in PDF.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

} // namespace

QColor Theme::fill(int hue) const
{
    return hue < 0 ? neutral : fills[hue % fills.size()];
}

QColor Theme::text(int hue) const
{
    return hue < 0 ? ink : texts[hue % texts.size()];
}

QColor Theme::wash(int hue, double strength) const
{
    return blended(stage, fill(hue), strength);
}

// The fills follow Okabe and Ito's palette, which readers with any colour blindness can tell apart.
const Theme& Theme::light()
{
    static const Theme theme{
        .stage = 0xFFFFFF,
        .pane = 0xF5F6F8,
        .card = 0xEFF1F5,
        .rule = 0xDADEE4,
        .untouched = 0xE4E7EC,
        .neutral = 0xA9B1BE,
        .ink = 0x1B2230,
        .muted = 0x586274,
        .refusal = 0xB3203F,
        .fills = {0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x7A63C9, 0x9A9A1F},
        .texts = {0x0067A3, 0x935A00, 0x007355, 0x9C3F73, 0x1B74A6, 0xA84A00, 0x5F48B0, 0x676700},
    };
    return theme;
}

const Theme& Theme::dark()
{
    static const std::vector<QColor> arrays{0x5AAEFF, 0xF5B83D, 0x2FBF91, 0xE39BC4,
                                            0x9BE0F5, 0xF2884B, 0xAD9BF5, 0xCCCC55};
    static const Theme theme{
        .isDark = true,
        .stage = 0x11151C,
        .pane = 0x1A1F28,
        .card = 0x1C222C,
        .rule = 0x333B48,
        .untouched = 0x2B3340,
        .neutral = 0x657083,
        .ink = 0xEDF0F5,
        .muted = 0xA3ADBD,
        .refusal = 0xFF8CA0,
        .fills = arrays,
        .texts = arrays,
    };
    return theme;
}

const Theme& currentTheme()
{
    const bool isDark = QApplication::palette().color(QPalette::Base) == Theme::dark().stage;
    return isDark ? Theme::dark() : Theme::light();
}

const Theme& preferredTheme()
{
    return userSettings().value(kDarkKey).toBool() ? Theme::dark() : Theme::light();
}

void rememberTheme(const Theme& theme)
{
    userSettings().setValue(kDarkKey, theme.isDark);
}

void applyTheme(const Theme& theme)
{
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle(new PlainFusion);
    QApplication::setPalette(paletteOf(theme));
    QApplication::setFont(uiFont(14));
    qApp->setStyleSheet(styleSheetOf(theme));
}

QColor blended(const QColor& from, const QColor& to, double share)
{
    const auto mix = [share](int a, int b) {
        return qRound(a + (b - a) * qBound(0.0, share, 1.0));
    };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor faded(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

QColor inkOn(const QColor& background)
{
    return qGray(background.rgb()) > 125 ? Theme::light().ink : Theme::light().stage;
}

QFont uiFont(int pixels, QFont::Weight weight)
{
    return fontOf("Inter", QFont::SansSerif, pixels, weight);
}

QFont codeFont(int pixels, QFont::Weight weight)
{
    QFont font = fontOf("JetBrains Mono", QFont::Monospace, pixels, weight);
    // No ligatures: a student should see the <= that they must type.
    font.setStyleStrategy(QFont::StyleStrategy(font.styleStrategy() | QFont::PreferNoShaping));
    return font;
}

} // namespace tilescope::inline widgets

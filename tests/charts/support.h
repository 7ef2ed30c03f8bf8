#pragma once

#include "app/document/document.h"
#include "app/widgets/charts/chart.h"
#include "tests/files/support.h"
#include "tests/legibility/proofreader.h"

#include <QApplication>
#include <QToolTip>

namespace tilescope {

/// A widget on screen, with a document of its own, once all its work is done.
template <typename Widget>
struct OnScreen {
    OnScreen(const std::string& text, QSize size)
    {
        applyTheme(Theme::light());
        document.reset(must(parseExperiment(text)));
        widget.resize(size);
        widget.show();
        settle();
    }

    void settle()
    {
        waitUntilSettled(document);
        waitUntilSettled(widget);
    }

    template <typename Child>
    [[nodiscard]] Child* child(const char* name = nullptr, int number = 0) const
    {
        return widget.template findChildren<Child*>(name).at(number);
    }

    [[nodiscard]] std::optional<std::int64_t> parameter(const char* name) const
    {
        return valueOf(document.experiment().parametersAt(document.scale()), name);
    }

    Document document;
    Widget widget{document};
};

/// A chart of one figure on screen, in the light theme. The arrays A and B have colours.
class ShownChart : public Chart {
public:
    explicit ShownChart(const Figure& figure, QSize size = {460, 340})
    {
        applyTheme(Theme::light());
        setFigure(figure, Hues(*studyOfText(kSmallTranspose).original));
        resize(size);
        show();
    }

    [[nodiscard]] QColor colourOf(const char* array) const
    {
        return Theme::light().fill(hues().of(array));
    }
    [[nodiscard]] QColor colourAt(const QPointF& point)
    {
        return grab().toImage().pixelColor(point.toPoint());
    }

    /// The box around all pixels of this colour within `area`.
    [[nodiscard]] QRect boxOf(const QColor& colour, const QRect& area)
    {
        const QImage image = grab().toImage();
        const QRect seen = area & image.rect();
        QRect box;
        for (int y = seen.top(); y <= seen.bottom(); ++y)
            for (int x = seen.left(); x <= seen.right(); ++x)
                box |= image.pixel(x, y) == colour.rgb() ? QRect(x, y, 1, 1) : QRect();
        return box;
    }

    /// Where this text is written; the last such place, or null.
    [[nodiscard]] QRect boxOf(const QString& text)
    {
        QRect box;
        for (const Lettering& lettering : letteringsIn(*this))
            box = lettering.text == text ? lettering.box : box;
        return box;
    }

    /// The tick labels of an upright chart without a label of x: the lowest line of text.
    [[nodiscard]] QStringList ticksAcross() { return ticks(true); }
    /// Those of y: the text at the left that is above that line, and begins with a digit.
    [[nodiscard]] QStringList ticksUp() { return ticks(false); }

private:
    QStringList ticks(bool areAcross)
    {
        std::map<int, QString> labels;
        for (const auto& [text, box, clip, colour] : letteringsIn(*this)) {
            const bool isAcross = box.top() > height() - 22;
            if (isAcross == areAcross && (isAcross || (box.left() < 40 && text[0].isDigit())))
                labels[isAcross ? box.left() : -box.top()] = text;
        }
        QStringList texts;
        for (const auto& [place, text] : labels)
            texts << text;
        return texts;
    }
};

/// Positions may differ by a pixel or two, through rounding and antialiasing.
#define VERIFY_NEAR(actual, expected)                                                              \
    QVERIFY2(std::abs((actual) - (expected)) <= 2.5,                                               \
             qPrintable(QString("%1 is not near %2").arg(actual).arg(expected)))

inline QString toolTipAt(Chart& chart, const QPointF& point)
{
    QToolTip::showText({}, "none");
    QHelpEvent help(QEvent::ToolTip, point.toPoint(), chart.mapToGlobal(point.toPoint()));
    QApplication::sendEvent(&chart, &help);
    return QToolTip::text();
}

inline void clickPoint(Chart& chart, double x, double y)
{
    QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.pointAt(x, y).toPoint());
}

} // namespace tilescope

#include "tests/legibility/proofreader.h"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <map>

namespace tilescope {
namespace {

/// Paints everything but text into an image, and notes where the text would have gone.
class Separator : public QPaintEngine, public QPaintDevice {
public:
    explicit Separator(QSize size)
        : QPaintEngine(AllFeatures), ground(size, QImage::Format_RGB32), m_painter(&ground)
    {
    }

    QImage ground;
    QList<Lettering> letterings;

    [[nodiscard]] QPaintEngine* paintEngine() const override
    {
        return const_cast<Separator*>(this);
    }
    [[nodiscard]] Type type() const override { return User; }
    bool begin(QPaintDevice*) override { return true; }
    bool end() override { return true; }
    void updateState(const QPaintEngineState&) override {}
    void drawPath(const QPainterPath& path) override { follower().drawPath(path); }
    void drawPixmap(const QRectF& to, const QPixmap& pixmap, const QRectF& from) override
    {
        follower().drawPixmap(to, pixmap, from);
    }
    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        mode == PolylineMode ? follower().drawPolyline(points, count)
                             : follower().drawPolygon(points, count);
    }
    void drawTextItem(const QPointF& start, const QTextItem& item) override
    {
        static const QRegularExpression ink(R"([^\s\x{A0}\x{200B}\x{200C}\x{2060}\x{2028}])");
        const QString text = item.text();
        if (!text.contains(ink))
            return;
        const QFontMetricsF metrics(item.font());
        const qreal space = metrics.horizontalAdvance(' ');
        const QRectF box(start - QPointF(0, metrics.capHeight()),
                         QSizeF(item.width(), metrics.capHeight()));
        const QRectF inked = box.adjusted(space * text.indexOf(ink) + 1, 0,
                                          space * (text.lastIndexOf(ink) + 1 - text.size()) - 1, 0);
        letterings.append({text, painter()->deviceTransform().mapRect(inked).toRect(),
                           clip().boundingRect(), painter()->pen().color()});
    }

protected:
    [[nodiscard]] int metric(PaintDeviceMetric which) const override
    {
        const std::map<PaintDeviceMetric, int> known{{PdmWidth, ground.width()},
                                                     {PdmHeight, ground.height()},
                                                     {PdmDpiX, ground.logicalDpiX()},
                                                     {PdmDpiY, ground.logicalDpiY()},
                                                     {PdmPhysicalDpiX, ground.logicalDpiX()},
                                                     {PdmPhysicalDpiY, ground.logicalDpiY()},
                                                     {PdmDepth, ground.depth()},
                                                     {PdmDevicePixelRatio, 1}};
        return known.contains(which) ? known.at(which) : QPaintDevice::metric(which);
    }

private:
    [[nodiscard]] QRegion clip() const
    {
        const QRegion ofWidget = systemClip().isEmpty() ? QRegion(ground.rect()) : systemClip();
        return painter()->hasClipping()
                   ? ofWidget & painter()->deviceTransform().map(painter()->clipRegion())
                   : ofWidget;
    }

    QPainter& follower()
    {
        m_painter.resetTransform();
        m_painter.setClipRegion(clip());
        m_painter.setTransform(painter()->deviceTransform());
        m_painter.setPen(painter()->pen());
        m_painter.setBrush(painter()->brush());
        m_painter.setOpacity(painter()->opacity());
        return m_painter;
    }

    QPainter m_painter;
};

/// As the Web Content Accessibility Guidelines define it: from 1 to 21.
double contrast(const QColor& a, const QColor& b)
{
    const auto luminance = [](const QColor& colour) {
        return 0.05 + 0.2126 * std::pow(colour.redF(), 2.2) +
               0.7152 * std::pow(colour.greenF(), 2.2) + 0.0722 * std::pow(colour.blueF(), 2.2);
    };
    return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

/// "crossed" if a stroke runs under it, "faint" if it hardly differs from what is under it.
QString faultOfGround(const Lettering& lettering, const QImage& ground, bool isEnabled)
{
    const QRect box = lettering.box & lettering.clip;
    std::map<QRgb, int> counts;
    for (int y = box.top(); y <= box.bottom(); ++y)
        for (int x = box.left(); x <= box.right(); ++x)
            ++counts[ground.pixel(x, y)];
    const QRgb usual =
        std::ranges::max_element(counts, {}, [](auto& own) { return own.second; })->first;
    int strays = 0;
    for (const auto& [colour, count] : counts)
        strays += contrast(colour, usual) > 1.9 ? count : 0;
    if (strays >= lettering.box.height())
        return "crossed";
    return isEnabled && contrast(lettering.colour, usual) < 3 ? "faint" : "";
}

/// What is scrolled out of sight can be scrolled into it.
bool isClipped(const Lettering& lettering, const QWidget* owner)
{
    QRect reach = lettering.clip;
    for (; owner != nullptr; owner = owner->parentWidget()) {
        const auto* area = qobject_cast<const QAbstractScrollArea*>(owner);
        if (area != nullptr && area->verticalScrollBar()->maximum() > 0)
            reach += QMargins(0, 100, 0, 100);
    }
    return !reach.contains(lettering.box);
}

} // namespace

QList<Lettering> letteringsIn(QWidget& widget)
{
    Separator separator(widget.size());
    QPainter painter(&separator);
    widget.render(&painter);
    return separator.letterings;
}

QList<Misprint> misprintsIn(QWidget& widget)
{
    Separator separator(widget.size());
    QImage whole(widget.size(), QImage::Format_RGB32);
    for (QPaintDevice* device : std::initializer_list<QPaintDevice*>{&separator, &whole}) {
        QPainter painter(device);
        widget.render(&painter);
    }
    // Text that is out of sight or under something opaque troubles nobody.
    QList<Lettering> letterings = separator.letterings;
    letterings.removeIf([&](const Lettering& lettering) {
        const QRect box = lettering.box & lettering.clip;
        return box.isEmpty() || whole.copy(box) == separator.ground.copy(box);
    });

    QList<Misprint> misprints;
    for (const Lettering& own : letterings) {
        const QRect seen = own.box & own.clip;
        const QWidget* owner = widget.childAt(seen.center());
        // Qt paints the text of a selection twice, each time clipped to a part of it.
        const auto isTwin = [&](const Lettering& other) {
            return other.box.topLeft() == own.box.topLeft();
        };
        if (std::ranges::count_if(separator.letterings, isTwin) > 1)
            continue;
        const auto overprints = [&](const Lettering& other) {
            return &other != &own && (other.box & other.clip).intersects(seen);
        };
        // On a button, and after a whole word, the dots say that more will come.
        static const QRegularExpression shortened(R"((?<!ing|\s|\x{A0})…$)");
        const QString fault =
            own.text.contains(shortened) && !qobject_cast<const QAbstractButton*>(owner)
                ? "cut short"
            : isClipped(own, owner) ? "clipped"
            : std::ranges::any_of(letterings, overprints)
                ? "overprinted"
                : faultOfGround(own, separator.ground, owner == nullptr || owner->isEnabled());
        if (!fault.isEmpty())
            misprints.append({own.text, fault, own.box});
    }
    return misprints;
}

} // namespace tilescope

#include "app/pages/space/space_scene.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>
#include <set>

namespace tilescope::inline pages::inline space {
namespace {

using AxisScale = IterationSpace::AxisScale;

QString tickText(std::int64_t value)
{
    return QString::number(value).replace('-', "−");
}

/// The smallest of 1, 2, 4, ... places between numbers that keeps them `room` pixels apart.
int tickStride(qreal step, qreal room)
{
    int stride = 1;
    while (stride * step < room)
        stride *= 2;
    return stride;
}

/// An axis's title. To fit `room` pixels, a long one drops the note on parallel loops, and then its
/// middle terms.
Message loopAxisTitle(const AxisScale& ruler, qreal room)
{
    constexpr int kWordsLetters = 16;
    constexpr int kLeastLetters = 8;
    const int letters = static_cast<int>(room / textWidth("m", codeFont(kBodyPx))) -
                        (ruler.parallel.empty() ? 0 : kWordsLetters);
    const std::size_t most = std::max(letters, kLeastLetters);
    std::string sum = ruler.title;
    if (sum.size() > most && std::ranges::count(sum, '+') > 1)
        sum = sum.substr(0, sum.find('+')) + "+ … " + sum.substr(sum.rfind('+'));
    const MessageArgument title = code(sum);
    if (ruler.parallel.empty())
        return msg("%1", title);
    if (ruler.parallel == ruler.title)
        return msg("%1 **in parallel**", title);
    return ruler.title.size() + ruler.parallel.size() > most
               ? msg("%1, partly **in parallel**", title)
               : msg("%1, with %2 **in parallel**", title, code(ruler.parallel));
}

/// Centred on the point.
void drawLoopAxisTitle(const SpaceScene& scene, const QPointF& centre, const Message& title)
{
    const RichText text(title, {kBodyPx, QFont::Medium}, scene.theme, {}, scene.area.width());
    text.draw(scene.painter, centre - QPointF(text.size().width(), text.size().height()) / 2);
}

void drawColumnAxis(const SpaceScene& scene, int number)
{
    const IterationSpace::Panel& panel = scene.space.panels[number];
    const AxisScale& ruler = panel.columns;
    const SpaceLayout& layout = scene.layout;
    const qreal top = layout.at(number, 0, -0.5).y();
    const QFont font = uiFont(kSmallPx);
    Message title = ruler.title.empty() ? Message() : loopAxisTitle(ruler, scene.area.width() - 60);
    if (scene.space.panels.size() > 1) {
        const std::string all = joined(panel.statements, ", ");
        title = title.empty() ? verbatim(all) : msg("%1: %2", all, title);
    }
    drawLoopAxisTitle(scene, {layout.at(number, ruler.length / 2, 0).x(), top - 33}, title);
    if (ruler.title.empty())
        return;
    const qreal widest = std::max(textWidth(tickText(ruler.places.begin()->first), font),
                                  textWidth(tickText(ruler.places.rbegin()->first), font));
    const int stride = tickStride(layout.step.width(), widest + 7);
    for (int count = 0; const auto& [value, place] : ruler.places)
        if (count++ % stride == 0)
            drawLabel(scene.painter, {layout.at(number, place, 0).x() - 40, top - 21, 80, 16},
                      tickText(value), font, scene.theme.muted, Qt::AlignHCenter);
}

void drawRowAxis(const SpaceScene& scene, int panel)
{
    const AxisScale& ruler = scene.space.bands[scene.space.panels[panel].band];
    if (ruler.title.empty())
        return;
    const SpaceLayout& layout = scene.layout;
    const qreal right = layout.at(panel, -0.5, 0).x() - 6;
    const int stride = tickStride(layout.step.height(), 15);
    qreal widest = 0;
    for (int count = 0; const auto& [value, place] : ruler.places)
        if (count++ % stride == 0)
            widest =
                std::max(widest, drawNote(scene.painter,
                                          {right - 80, layout.at(panel, 0, place).y() - 8, 80, 16},
                                          tickText(value), scene.theme, Qt::AlignRight));
    scene.painter.save();
    scene.painter.translate(right - widest - 18, layout.at(panel, 0, ruler.length / 2).y());
    if (ruler.title.size() > 2 || !ruler.parallel.empty())
        scene.painter.rotate(-90);
    drawLoopAxisTitle(scene, {}, loopAxisTitle(ruler, scene.area.height() - 60));
    scene.painter.restore();
}

void drawTileOutline(QPainter& painter, const QRectF& box, int level, const Theme& theme)
{
    const qreal radius = std::min({7.0, box.width() / 3, box.height() / 3});
    fillRounded(painter, box, radius, level == 0 ? theme.card : theme.stage);
    strokeRounded(painter, box, radius, level == 0 ? theme.neutral : theme.rule, 1);
}

/// Sets the entries of a legend in lines.
class LegendFlow {
public:
    LegendFlow(QPainter* painter, const QRectF& area, const Theme& theme, const Hues& hues)
        : m_painter(painter), m_area(area), m_theme(theme), m_hues(hues), m_next(area.topLeft())
    {
    }

    /// `drawKey` gets the box in front of the words. Entries past the last line are left out.
    void add(const Message& words, const std::function<void(QPainter&, const QRectF&)>& drawKey)
    {
        const RichText text(words, kNoteStyle, m_theme, m_hues, m_area.width() - kKeyPx - 6);
        const qreal width = kKeyPx + 6 + text.size().width();
        if (m_next.x() + width > m_area.right() && m_next.x() > m_area.left())
            m_next = {m_area.left(), m_next.y() + kLinePx};
        if (m_next.y() >= m_area.top() + kMostLines * kLinePx)
            return;
        if (m_painter) {
            drawKey(*m_painter,
                    QRectF(m_next, QSizeF(kKeyPx, text.size().height() / text.lineCount())));
            text.draw(*m_painter, m_next + QPointF(kKeyPx + 6, 0));
        }
        m_next.rx() += text.lineCount() > 1 ? m_area.width() : width + 18;
        m_next.ry() += (text.lineCount() - 1) * kLinePx;
        m_height = m_next.y() + kLinePx - m_area.top();
    }

    [[nodiscard]] qreal height() const { return m_height; }

private:
    static constexpr qreal kKeyPx = 18;
    static constexpr qreal kLinePx = 21;
    static constexpr int kMostLines = 3;

    QPainter* m_painter;
    QRectF m_area;
    const Theme& m_theme;
    const Hues& m_hues;
    QPointF m_next;
    qreal m_height = 0;
};

} // namespace

void drawSpaceFrame(const SpaceScene& scene)
{
    const SpaceLayout& layout = scene.layout;
    std::set<int> bandsDone;
    for (int panel = 0; panel < std::ssize(scene.space.panels); ++panel) {
        drawColumnAxis(scene, panel);
        if (bandsDone.insert(scene.space.panels[panel].band).second)
            drawRowAxis(scene, panel);
    }
    for (const IterationSpace::Tile& tile : scene.space.tiles) {
        const double margin =
            (tile.level == 0 ? 0.55 : 0.38) - (scene.space.crowding > 1 ? 0.2 : 0);
        drawTileOutline(scene.painter,
                        {layout.at(tile.panel, tile.left - margin, tile.top - margin),
                         layout.at(tile.panel, tile.right + margin, tile.bottom + margin)},
                        tile.level, scene.theme);
    }
}

qreal drawSpaceLegend(QPainter* painter, const QRectF& area, const IterationSpace& space,
                      const Theme& theme, const Hues& hues)
{
    LegendFlow flow(painter, area, theme, hues);
    for (int statement = 0; statement < std::ssize(space.statements); ++statement) {
        flow.add(msg("a run of %1", space.statements[statement]),
                 [&](QPainter& pen, const QRectF& box) {
                     pen.setPen(Qt::NoPen);
                     pen.setBrush(theme.muted);
                     drawStatementShape(pen, box.center() + QPointF(4, 0), 4, statement);
                 });
    }
    if (!space.tiles.empty()) {
        flow.add(msg("tile"), [&](QPainter& pen, const QRectF& box) {
            drawTileOutline(pen, box.adjusted(3, 2, 0, -2), 0, theme);
        });
    }
    const auto addArrow = [&](const Message& words, const QColor& colour) {
        flow.add(words, [&](QPainter& pen, const QRectF& box) {
            const qreal y = box.center().y();
            drawArrow(pen, pathThrough({{box.left(), y}, {box.right() - 2, y}}), colour, 1.5);
        });
    };
    if (std::ranges::any_of(space.dependences, &IterationSpace::Dependence::isBroken) ||
        (space.refusal && space.refusal->witness))
        addArrow(msg("broken"), theme.refusal);
    // One entry for each array and kind, with all its distances.
    std::map<std::pair<std::string, std::string>, std::pair<Message, QStringList>> entries;
    for (const IterationSpace::Dependence& dependence : space.dependences) {
        auto& [kinds, distances] = entries[{dependence.array, kindsOf(dependence).text()}];
        kinds = kindsOf(dependence);
        distances << (dependence.distance.empty() ? translated(msg("(varying)"))
                                                  : QString::fromStdString(dependence.distance));
    }
    for (const auto& [key, entry] : entries)
        addArrow(
            msg("%1 %2 **%3**", code(key.first), entry.first, entry.second.join(' ').toStdString()),
            theme.fill(hues.of(key.first)));
    return flow.height();
}

} // namespace tilescope::inline pages::inline space

#include "app/pages/gpu/threads_page.h"

#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"

#include <QKeyEvent>

namespace tilescope::inline pages::inline gpu {
namespace {

constexpr double kOfBlockStrength = 0.22;
constexpr double kOfWarpStrength = 0.55;
constexpr qreal kNarrowestOwnedArray = 130;
constexpr qreal kCaptionHeight = 24;

QString coordinatesText(const Dim3& at, const Dim3& size)
{
    QStringList parts{QString("x = %1").arg(at[0])};
    if (size[1] > 1 || size[2] > 1)
        parts << QString("y = %1").arg(at[1]);
    if (size[2] > 1)
        parts << QString("z = %1").arg(at[2]);
    return parts.join(", ");
}

/// Draws a ring around cells, so that a mark of a pixel or two can be found.
void drawRing(QPainter& painter, const GridPlace& place, const Cells& cells, const Theme& theme)
{
    const QRectF rect = place.rectOf(cells);
    if (rect.intersects(place.box))
        strokeRounded(painter, visiblePart(rect, place.box).adjusted(-2.5, -2.5, 1.5, 1.5), 3,
                      theme.ink);
}

} // namespace

std::vector<Figure> ThreadsPage::figures() const
{
    if (shown() == nullptr)
        return {};
    Figure figure{.title = m_owned.headline, .source = m_owned.source, .y = {msg("elements")}};
    Series elements{.name = msg("thread")};
    for (const OwnedArray& array : m_owned.arrays) {
        const std::string& name = shown()->nest().arrays[array.array].name;
        elements.x.push_back(static_cast<double>(elements.x.size()));
        elements.y.push_back(static_cast<double>(array.threadElements));
        figure.x.categories.push_back(array.isWritten ? msg("it writes %1", name)
                                                      : msg("it reads %1", name));
    }
    figure.series = {elements};
    return {figure};
}

void ThreadsPage::refresh()
{
    m_choice.kernel = chosenKernel();
    choose();
}

void ThreadsPage::choose(const std::optional<Element>& element)
{
    compute(
        [choice = m_choice, element](const Study& study, const Progress& progress) {
            return modelOf(study, choice.kernel, progress).map([&](const WarpModel& model) {
                const auto owner =
                    element ? ownerOf(model, choice.kernel, element->first, element->second)
                            : std::optional(choice);
                Ownership owned = ownershipOf(model, owner.value_or(choice));
                if (!owner)
                    owned.detail =
                        msg("No thread of this launch owns %1.",
                            code(model.nest().elementName(element->first, element->second)));
                return owned;
            });
        },
        [this](Ownership owned) {
            m_owned = std::move(owned);
            m_choice = m_owned.choice;
            // The written arrays matter most, if not all arrays fit.
            std::ranges::stable_partition(m_owned.arrays, &OwnedArray::isWritten);
            say(m_owned.headline, m_owned.detail, m_owned.source);
        });
}

ThreadsPage::Layout ThreadsPage::layoutIn(const QRectF& body) const
{
    Layout places;
    places.gridCard = {body.topLeft(), QSizeF(body.width() / 2 - 14, body.height() * 0.43)};
    places.blockCard = places.gridCard.translated(body.width() / 2 + 14, 0);
    const auto inside = [](const QRectF& card) { return card.adjusted(14, 34, -14, -30); };
    places.blocks = {m_owned.grid, inside(places.gridCard), 40};
    places.threads = {m_owned.block, inside(places.blockCard), 28};
    places.formulas = {body.left(), places.gridCard.bottom() + 10, body.width(), 24};
    places.heading = places.formulas.translated(0, body.height() > 520 ? 44 : 30);

    const QRectF row(places.heading.bottomLeft() + QPointF(0, 10),
                     body.bottomRight() - QPointF(0, kCaptionHeight));
    const std::size_t count = std::min(
        m_owned.arrays.size(), static_cast<std::size_t>(row.width() / kNarrowestOwnedArray));
    for (const OwnedArray& array : std::span(m_owned.arrays).first(count)) {
        const qreal width = row.width() / static_cast<qreal>(count);
        const QRectF room(row.left() + width * static_cast<qreal>(places.arrays.size()), row.top(),
                          width - 10, row.height());
        const std::vector<Cells>& focus = array.ofThread.empty() ? array.ofBlock : array.ofThread;
        places.arrays.push_back(ArrayPlace::in(
            room, array.grid, QString::fromStdString(shown()->nest().arrays[array.array].name),
            focus.empty() ? Cells{} : focus.front()));
    }
    return places;
}

void ThreadsPage::drawCoordinates(QPainter& painter, const Layout& places, const Theme& theme) const
{
    const auto drawCard = [&](const QRectF& card, const QString& title, const Dim3& at,
                              const Dim3& size, const Message& loops) {
        fillRounded(painter, card, 10, theme.card);
        drawHeading(
            painter, {card.left() + 14, card.top() + 6, card.width() - 24, 24}, title,
            tr("%1 of %2").arg(coordinatesText(at, size), QString::fromStdString(sizeText(size))),
            theme);
        drawMessage(painter, {card.left() + 6, card.bottom() - 25, card.width() - 12, 20}, loops,
                    {kSmallPx, QFont::Normal, &Theme::muted, Qt::AlignHCenter}, theme, hues());
    };
    const ThreadChoice& choice = m_owned.choice;
    drawCard(places.gridCard, tr("Block"), choice.block, m_owned.grid, m_owned.gridLoops);
    drawCard(places.blockCard, tr("Thread"), choice.thread, m_owned.block, m_owned.blockLoops);

    GridPainter blocks = places.blocks.filledWith(theme.rule);
    blocks.fill(places.blocks.cellOf(choice.block), theme.ink);
    blocks.draw(painter, theme.card);
    drawRing(painter, places.blocks.place, places.blocks.cellOf(choice.block), theme);

    GridPainter threads = places.threads.filledWith(theme.rule);
    const std::int64_t first =
        numberOf(choice.thread, m_owned.block) / m_owned.warpLanes * m_owned.warpLanes;
    places.threads.fillNumbers(threads, first,
                               std::min(first + m_owned.warpLanes, countOf(m_owned.block)),
                               blended(theme.rule, theme.ink, 0.35));
    threads.fill(places.threads.cellOf(choice.thread), theme.ink);
    threads.draw(painter, theme.card);
    drawRing(painter, places.threads.place, places.threads.cellOf(choice.thread), theme);

    QPainterPath between({places.gridCard.right() + 5, places.gridCard.center().y()});
    between.lineTo(places.blockCard.left() - 7, places.gridCard.center().y());
    drawArrow(painter, between, theme.muted, 1.5);
}

void ThreadsPage::drawArrays(QPainter& painter, const Layout& places, const Theme& theme) const
{
    const qreal taken = drawHeading(painter, places.heading, tr("Global memory"), {}, theme);
    QPointF key(places.heading.left() + taken + 8, places.heading.center().y() + 1);
    key = drawKey(painter, key, theme.ink, tr("thread"), theme);
    key = drawKey(painter, key, blended(theme.rule, theme.ink, 0.35), tr("warp"), theme);
    key = drawKey(painter, key, theme.rule, tr("block"), theme);
    drawNote(painter, {QPointF(key.x(), places.heading.top() + 2), places.heading.bottomRight()},
             tr("Click to find an owner"), theme, Qt::AlignRight);

    for (std::size_t at = 0; at < places.arrays.size(); ++at) {
        const ArrayPlace& spot = places.arrays[at];
        const OwnedArray& array = m_owned.arrays[at];
        const int hue = hues().of(array.array);
        spot.drawLayers(painter, theme, theme.stage,
                        {{array.grid.panels(), theme.untouched},
                         {array.ofBlock, theme.wash(hue, kOfBlockStrength)},
                         {array.ofWarp, theme.wash(hue, kOfWarpStrength)},
                         {array.ofThread, theme.text(hue)}});
        if (!array.ofBlock.empty() && array.grid.panels().size() == 1)
            spot.drawTileRules(painter, boundsOf(array.ofBlock), theme.stage);
        if (!array.ofThread.empty() && array.isWritten)
            drawRing(painter, spot.place, boundsOf(array.ofThread), theme);
        spot.drawName(painter, theme.text(hue));
        const QString count = QString::fromStdString(withCommas(array.threadElements));
        drawLabel(painter,
                  {spot.place.box.center().x() - 100, spot.place.box.bottom() + 4, 200,
                   kCaptionHeight - 4},
                  (array.isWritten ? tr("it writes %1") : tr("it reads %1")).arg(count),
                  uiFont(kSmallPx, array.isWritten ? QFont::DemiBold : QFont::Normal),
                  array.isWritten ? theme.ink : theme.muted, Qt::AlignHCenter);
    }
}

void ThreadsPage::drawBody(QPainter& painter, const QRectF& body, const Theme& theme) const
{
    const Layout places = layoutIn(body);
    drawCoordinates(painter, places, theme);
    drawMessage(painter, places.formulas, msg("%1", code(joined(m_owned.formulas, ",   "))),
                {kTitlePx, QFont::Normal, &Theme::ink, Qt::AlignHCenter}, theme, hues());
    drawArrays(painter, places, theme);
}

void ThreadsPage::mousePressEvent(QMouseEvent* event)
{
    // A click on an older picture may mean something else in the present nest.
    if (!shown() || shown() != document().study().get())
        return;
    const Layout places = layoutOnScreen();
    const QPointF point = event->position();
    m_choice.block = places.blocks.coordinatesAt(point).value_or(m_choice.block);
    m_choice.thread = places.threads.coordinatesAt(point).value_or(m_choice.thread);
    std::optional<Element> element;
    for (std::size_t at = 0; at < places.arrays.size(); ++at) {
        const ArrayPlace& spot = places.arrays[at];
        const OwnedArray& array = m_owned.arrays[at];
        const bool isOnOverview = spot.overview && spot.overview->box.contains(point);
        const GridPlace& place = isOnOverview ? *spot.overview : spot.place;
        if (const auto subscripts = place.elementAt(point, array.grid))
            element = {array.array, *subscripts};
    }
    choose(element);
}

void ThreadsPage::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (!shown() || key < Qt::Key_Left || key > Qt::Key_Down) {
        GpuPage::keyPressEvent(event);
        return;
    }
    const bool movesBlock = event->modifiers().testFlag(Qt::ShiftModifier);
    const Layout places = layoutOnScreen();
    const CoordinatePlace& place = movesBlock ? places.blocks : places.threads;
    Dim3& at = movesBlock ? m_choice.block : m_choice.thread;
    const std::int64_t row = place.size[1] > 1 ? place.size[0] : place.grid.columns();
    const std::int64_t step = key == Qt::Key_Left || key == Qt::Key_Right ? 1 : row;
    const std::int64_t number =
        numberOf(at, place.size) + (key == Qt::Key_Left || key == Qt::Key_Up ? -step : step);
    if (number >= 0 && number < countOf(place.size))
        at = coordinatesOf(number, place.size);
    choose();
}

} // namespace tilescope::inline pages::inline gpu

#include "app/pages/movement/history_list.h"

#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/steady_scroller.h"
#include "app/widgets/style_sheet.h"
#include "core/base/text.h"

#include <QKeyEvent>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace tilescope::inline pages::inline movement {
namespace {

constexpr int kEventTextLeft = 40;
constexpr int kEventTextRight = 8;
/// It is always left free, so that the width of the text does not depend on its height.
constexpr int kScrollBarRoom = kScrollBarPx;
constexpr int kEventTitlePx = 20;
constexpr int kEventPadding = 5;
constexpr TextStyle kEventReasonStyle{12, QFont::Normal, &Theme::muted};

/// A full disc for a costly access and a ring for another, as in the table of accesses. The line or
/// tile that holds the element has a triangle: down as it comes, and up as it goes.
void drawEventMark(QPainter& painter, const QPointF& centre, const ElementEvent& event,
                   const QColor& hue, const Theme& theme)
{
    if (event.kind == ElementEvent::Kind::Arrival || event.kind == ElementEvent::Kind::Departure) {
        const bool comes = event.kind == ElementEvent::Kind::Arrival;
        const qreal tip = comes ? 5 : -5;
        fillPolygon(painter, QPolygonF{{-6, -tip}, {6, -tip}, {0, tip}}.translated(centre),
                    comes ? hue : theme.muted);
    } else if (event.isCostly) {
        drawDisc(painter, centre, 5.5, theme.ink);
    } else {
        drawDisc(painter, centre, 4, theme.stage, QPen(hue, 2));
    }
}

} // namespace

class HistoryList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(HistoryList& list) : QStyledItemDelegate(&list), m_list(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&,
                                 const QModelIndex& index) const override
    {
        const qreal reason = reasonOf(m_list.m_events[index.row()]).size().height();
        return {m_list.width() - kScrollBarRoom, 2 * kEventPadding + kEventTitlePx + qCeil(reason)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        const Theme& theme = currentTheme();
        const ElementEvent& event = m_list.m_events[index.row()];
        const QRectF box = option.rect;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (event.position == m_list.m_position)
            painter->fillRect(box, blended(theme.pane, theme.untouched, 0.9));
        if (option.state & QStyle::State_Selected)
            painter->fillRect(QRectF(box.topLeft(), QSizeF(3, box.height())),
                              event.position == m_list.m_position ? theme.ink : theme.neutral);
        const QRectF title(box.left() + kEventTextLeft, box.top() + kEventPadding,
                           m_list.width() - kScrollBarRoom - kEventTextLeft - kEventTextRight,
                           kEventTitlePx);
        const QPointF mark(box.left() + 23, title.center().y());
        const qreal railTop = index.row() == 0 ? mark.y() : box.top();
        const qreal railBottom = index.row() + 1 == m_list.count() ? mark.y() : box.bottom();
        painter->fillRect(QRectF(mark.x() - 0.5, railTop, 1, railBottom - railTop), theme.neutral);
        drawEventMark(*painter, mark, event, theme.fill(m_list.m_hue), theme);

        const qreal numberWidth =
            drawLabel(*painter, title, QString::fromStdString(withCommas(event.position + 1)),
                      uiFont(12), theme.muted, Qt::AlignRight);
        const QRectF rest = title.adjusted(0, 0, -numberWidth - 6, 0);
        const QString words = translated(event.title);
        drawLabel(*painter, rest, words,
                  fittedFont(uiFont(14, event.isCostly ? QFont::Bold : QFont::Medium), words,
                             rest.width()),
                  theme.ink);
        reasonOf(event).draw(*painter, title.bottomLeft());
        painter->restore();
    }

private:
    [[nodiscard]] RichText reasonOf(const ElementEvent& event) const
    {
        return {
            event.reason, kEventReasonStyle, currentTheme(), m_list.m_hues,
            static_cast<qreal>(m_list.width() - kScrollBarRoom - kEventTextLeft - kEventTextRight)};
    }

    HistoryList& m_list;
};

HistoryList::HistoryList(QWidget* parent) : QListWidget(parent)
{
    setAccessibleName(tr("Events of the element"));
    setFrameShape(QFrame::NoFrame);
    styled("bare", this);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setResizeMode(Adjust);
    setItemDelegate(new Delegate(*this));
    connect(this, &QListWidget::pressed, this, [this](const QModelIndex& index) {
        emit positionPicked(m_events[index.row()].position);
    });
}

void HistoryList::setEvents(std::vector<ElementEvent> events, const Hues& hues, ArrayId array)
{
    clear();
    m_events = std::move(events);
    m_hues = hues;
    m_hue = m_events.empty() ? Hues::kNone : hues.of(array);
    QStringList texts;
    for (const ElementEvent& event : m_events)
        texts << QString("%1: %2. %3")
                     .arg(QString::number(event.position + 1), translated(event.title),
                          translated(event.reason));
    addItems(texts);
    setPosition(m_position);
}

void HistoryList::setPosition(std::int64_t position)
{
    m_position = position;
    viewport()->update();
    // Several events may share a position, and the keys must be able to pass through them.
    if (currentRow() >= 0 && m_events[currentRow()].position == position)
        return;
    const auto after = std::ranges::upper_bound(m_events, position, {}, &ElementEvent::position);
    const int row = static_cast<int>(after - m_events.begin()) - 1;
    if (row != currentRow()) {
        setCurrentRow(row);
        scrollToItem(item(std::max(row, 0)));
    }
}

void HistoryList::keyPressEvent(QKeyEvent* event)
{
    constexpr std::array kOwnKeys{Qt::Key_Up, Qt::Key_Down, Qt::Key_Home, Qt::Key_End};
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if ((event->modifiers() & ~Qt::KeypadModifier) ||
        (!isEnter && std::ranges::count(kOwnKeys, event->key()) == 0)) {
        event->ignore();
        return;
    }
    QListWidget::keyPressEvent(event);
    event->accept();
    if (currentRow() >= 0)
        emit positionPicked(m_events[currentRow()].position);
}

} // namespace tilescope::inline pages::inline movement

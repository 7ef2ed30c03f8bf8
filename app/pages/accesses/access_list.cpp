#include "app/pages/accesses/access_list.h"

#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace tilescope::inline pages::inline accesses {
namespace {

constexpr int kAccessRowPx = 24;
constexpr int kHeadingRowPx = 28;
constexpr qreal kLeastColumnGap = 14;
constexpr qreal kMostColumnGap = 56;
constexpr qreal kOutcomeMarkPx = 16;
/// A scroll bar counts in ints, so in a longer run each of its steps is several accesses.
constexpr std::int64_t kMostScrollSteps = 1'000'000'000;

QFont cellFont(AccessColumn column, bool isStrong, qreal scale = 1)
{
    using enum AccessColumn;
    const int pixels = static_cast<int>(kSmallPx * scale);
    if (column == Operation || column == Outcome || column == WriteBack)
        return uiFont(pixels, isStrong ? QFont::DemiBold : QFont::Normal);
    return codeFont(pixels, column == Element || column == Victim ? QFont::Bold : QFont::Normal);
}

/// The array's name at the start of an element's.
std::string_view arrayIn(std::string_view element)
{
    return element.substr(0, element.find_first_of("[. "));
}

} // namespace

QString withoutLigature(QString text)
{
    return text.startsWith("0x") ? text.insert(2, QChar(0x200C)) : text;
}

AccessList::AccessList(QWidget* parent) : QAbstractScrollArea(parent)
{
    setAccessibleName(tr("Table of accesses"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setFocusPolicy(Qt::StrongFocus);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, &AccessList::followScrollBar);
}

void AccessList::setTable(const AccessTable& table, const Hues& hues, bool isDecimal)
{
    m_hues = hues;
    m_length = table.length();
    m_isDecimal = isDecimal;
    m_window = {};
    m_columns.clear();
    for (const AccessColumn kind : accessColumnsOf(table)) {
        const QString heading = translated(accessHeading(kind, table));
        m_columns.push_back({kind, heading, textWidth(heading, uiFont(kSmallPx, QFont::Medium))});
    }
}

void AccessList::setRows(RowWindow window, const Message& emptyText)
{
    m_window = std::move(window);
    m_emptyText = translated(emptyText);
    for (Column& column : m_columns) {
        const QFontMetricsF metrics(cellFont(column.kind, true));
        const qreal mark = column.kind == AccessColumn::Outcome ? kOutcomeMarkPx : 0;
        column.cells.clear();
        for (const AccessRow& row : m_window.rows) {
            column.cells.push_back(translated(accessCell(column.kind, row, m_isDecimal)));
            column.width =
                std::max(column.width, metrics.horizontalAdvance(column.cells.back()) + mark);
        }
    }
    updateScrollBar();
    setCurrent(m_current);
}

void AccessList::setCurrent(std::int64_t position)
{
    m_current = position;
    const AccessRow* row = currentRow();
    setAccessibleDescription(row ? rowText(static_cast<int>(row - m_window.rows.data()))
                                 : QString());
    viewport()->update();
}

const AccessRow* AccessList::currentRow() const
{
    const AccessRow* found = nullptr;
    for (const AccessRow& row : m_window.rows)
        if (row.place.position <= m_current && (!found || found->place.position < m_current))
            found = &row;
    return found;
}

int AccessList::capacity() const
{
    return std::max(1, (viewport()->height() - kHeadingRowPx) / kAccessRowPx);
}

QRect AccessList::rowBox(int row) const
{
    return {0, kHeadingRowPx + row * kAccessRowPx, viewport()->width(), kAccessRowPx};
}

QString AccessList::rowText(int row) const
{
    QStringList parts;
    for (const Column& column : m_columns)
        if (!column.cells[row].isEmpty())
            parts << column.heading + ": " + column.cells[row];
    return parts.join("; ");
}

std::pair<std::vector<AccessList::PlacedColumn>, qreal>
AccessList::placeColumns(const QRectF& area) const
{
    std::vector<PlacedColumn> placed;
    placed.reserve(m_columns.size());
    for (const Column& column : m_columns)
        placed.push_back({&column});
    const auto textWidths = [&] {
        qreal sum = 0;
        for (const PlacedColumn& own : placed)
            sum += own.column->width + 2;
        return sum;
    };
    const auto gaps = [&] { return static_cast<qreal>(placed.size()) - 1; };
    using enum AccessColumn;
    for (const AccessColumn optional : {Iteration, Way, Line})
        if (textWidths() + gaps() * kLeastColumnGap > area.width())
            std::erase_if(placed, [&](const auto& own) { return own.column->kind == optional; });
    const qreal scale = std::min(1.0, area.width() / (textWidths() + gaps() * kLeastColumnGap));
    const qreal gap = std::min(kMostColumnGap, (area.width() - scale * textWidths()) / gaps());
    qreal left = area.left();
    for (PlacedColumn& own : placed) {
        own.left = left;
        own.width = scale * (own.column->width + 2);
        left += own.width + gap;
    }
    return {placed, std::max(scale, 0.75)};
}

void AccessList::drawCell(QPainter& painter, const QRectF& box, const Column& column, int number,
                          qreal scale, const Theme& theme) const
{
    const AccessRow& row = m_window.rows[number];
    using enum AccessColumn;
    const AccessColumn kind = column.kind;
    const bool isStrong = (kind == Outcome && row.isMiss()) ||
                          (kind == WriteBack && (row.event.evicted.isDirty || row.supplier)) ||
                          (kind == Operation && row.event.kind == CacheEvent::Kind::Write);
    const bool isFigure = kind >= Address && kind <= Offset && kind != Line;
    QColor colour = isStrong || isFigure ? theme.ink : theme.muted;
    if (kind == Element || (kind == Victim && !row.victim.empty()))
        colour = theme.text(m_hues.of(arrayIn(kind == Element ? row.element : row.victim)));
    QRectF textBox = box;
    if (kind == Outcome) {
        const QPointF centre(box.left() + 5, box.center().y());
        if (row.isMiss())
            drawDisc(painter, centre, 4.5, theme.ink);
        else if (row.isCounted())
            drawDisc(painter, centre, 3.5, Qt::transparent, QPen(theme.neutral, 1.5));
        textBox.setLeft(box.left() + kOutcomeMarkPx * scale);
    }
    if (!column.cells[number].isEmpty())
        drawLabel(painter, textBox, withoutLigature(column.cells[number]),
                  cellFont(kind, isStrong, scale), colour,
                  holdsNumbers(kind) ? Qt::AlignRight : Qt::AlignLeft);
}

void AccessList::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const qreal margin = sideMargin(area.width());
    const QRectF inside = area.adjusted(margin, 0, 10 - margin, 0);
    if (m_window.rows.empty()) {
        drawLabel(painter, inside, m_emptyText, uiFont(), theme.muted, Qt::AlignHCenter);
        return;
    }
    const auto [columns, scale] = placeColumns(inside);
    for (const auto& [column, left, width] : columns)
        drawLabel(painter, {left, area.top(), width, kHeadingRowPx}, column->heading,
                  uiFont(static_cast<int>(kSmallPx * scale), QFont::Medium), theme.muted,
                  holdsNumbers(column->kind) ? Qt::AlignRight : Qt::AlignLeft);
    painter.fillRect(QRectF(inside.left(), area.top() + kHeadingRowPx - 1, inside.width(), 1),
                     theme.neutral);
    const AccessRow* current = currentRow();
    for (int number = 0; number < std::ssize(m_window.rows); ++number) {
        const AccessRow& row = m_window.rows[number];
        const QRectF band(inside.left() - 10, area.top() + rowBox(number).top(),
                          inside.width() + 20, kAccessRowPx);
        if (band.bottom() > area.bottom())
            break;
        if (row.place.position == m_current) {
            painter.fillRect(band, blended(theme.stage, theme.untouched, 0.6));
            painter.fillRect(QRectF(band.topLeft(), QSizeF(3, band.height())), theme.ink);
        }
        // The current access has no row here, and lies between this one and the next.
        const bool isBefore = &row == current && row.place.position < m_current &&
                              m_current <= m_window.positions.high;
        painter.fillRect(QRectF(inside.left(), band.bottom() - 1, inside.width(), 1),
                         isBefore ? theme.ink : blended(theme.stage, theme.rule, 0.5));
        for (const auto& [column, left, width] : columns)
            drawCell(painter, {left, band.top(), width, band.height()}, *column, number, scale,
                     theme);
    }
}

void AccessList::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), currentTheme().stage);
    painter.setRenderHint(QPainter::Antialiasing);
    draw(painter, viewport()->rect(), currentTheme());
    if (const int margin = sideMargin(viewport()->width()); hasFocus())
        painter.fillRect(margin, kHeadingRowPx - 1, viewport()->width() + 10 - 2 * margin, 1,
                         currentTheme().ink);
}

void AccessList::updateScrollBar()
{
    QScrollBar& bar = *verticalScrollBar();
    if (bar.isSliderDown())
        return;
    const std::int64_t perStep = ceilDiv(std::max<std::int64_t>(m_length, 1), kMostScrollSteps);
    const Range shown = m_window.positions;
    bar.setRange(0, static_cast<int>((m_length - shown.size()) / perStep));
    bar.setPageStep(static_cast<int>(std::max<std::int64_t>(1, shown.size() / perStep)));
    bar.setValue(static_cast<int>(shown.low / perStep));
}

void AccessList::followScrollBar(int action)
{
    const QScrollBar& bar = *verticalScrollBar();
    const std::int64_t perStep = ceilDiv(std::max<std::int64_t>(m_length, 1), kMostScrollSteps);
    if (action == QScrollBar::SliderPageStepAdd || action == QScrollBar::SliderPageStepSub)
        emit scrolledBy(action == QScrollBar::SliderPageStepAdd ? capacity() : -capacity());
    else if (bar.sliderPosition() == bar.maximum())
        emit scrolledTo(std::max<std::int64_t>(0, m_length - 1));
    else
        emit scrolledTo(bar.sliderPosition() * perStep);
}

void AccessList::resizeEvent(QResizeEvent*)
{
    emit capacityChanged();
}

void AccessList::wheelEvent(QWheelEvent* event)
{
    // A touchpad sends a notch in many small parts.
    constexpr int kAnglePerRow = QWheelEvent::DefaultDeltasPerStep / 3;
    m_wheelAngle += event->angleDelta().y();
    if (const int rows = m_wheelAngle / kAnglePerRow; rows != 0)
        emit scrolledBy(-rows);
    m_wheelAngle %= kAnglePerRow;
}

void AccessList::mousePressEvent(QMouseEvent* event)
{
    for (int row = 0; event->button() == Qt::LeftButton && row < std::ssize(m_window.rows); ++row)
        if (rowBox(row).contains(event->pos()))
            emit positionPicked(m_window.rows[row].place.position);
}

void AccessList::keyPressEvent(QKeyEvent* event)
{
    const bool isDown = event->key() == Qt::Key_Down;
    const bool isArrow = isDown || event->key() == Qt::Key_Up;
    // Page Up and Page Down belong to a presenter's clicker.
    if (isArrow && (event->modifiers() & Qt::ShiftModifier))
        emit scrolledBy(isDown ? capacity() : -capacity());
    else if (isArrow)
        emit stepped(isDown);
    else
        event->ignore();
}

} // namespace tilescope::inline pages::inline accesses

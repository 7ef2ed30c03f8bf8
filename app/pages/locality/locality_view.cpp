#include "app/pages/locality/locality_view.h"

#include "app/pages/locality/row_pictures.h"
#include "app/widgets/rich_text.h"

#include <QKeyEvent>

namespace tilescope::inline pages::inline locality {
namespace {

constexpr qreal kMarginPx = 18;
constexpr qreal kInsetPx = 12;
constexpr qreal kHeadingPx = 84;
constexpr qreal kKeyPx = 34;
constexpr qreal kFigurePx = 136;
constexpr qreal kLowestRowPx = 40;
constexpr qreal kTallestRowPx = 180;

} // namespace

LocalityView::LocalityView(QWidget* parent) : Canvas(parent)
{
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Locality of each reference"));
}

void LocalityView::setTable(LocalityTable table, const Hues& hues)
{
    m_table = std::move(table);
    m_hues = hues;
    setMinimumHeight(
        qRound(kHeadingPx + kKeyPx + kLowestRowPx * static_cast<qreal>(m_table.rows.size())));
    setAccessibleDescription(translated(m_table.heading.title));
    update();
}

void LocalityView::setChosen(ChosenReference reference)
{
    m_chosen = reference;
    update();
}

QRectF LocalityView::rowBox(const QRectF& area, std::size_t row) const
{
    const qreal room = area.height() - kHeadingPx - kKeyPx;
    const qreal height = std::min(kTallestRowPx, room / static_cast<qreal>(m_table.rows.size()));
    return {area.left() + kMarginPx, area.top() + kHeadingPx + static_cast<qreal>(row) * height,
            area.width() - 2 * kMarginPx, height};
}

const LocalityRow* LocalityView::rowAt(const QPointF& point) const
{
    for (std::size_t row = 0; row < m_table.rows.size(); ++row)
        if (rowBox(row).contains(point))
            return &m_table.rows[row];
    return nullptr;
}

qreal LocalityView::labelWidth(const QRectF& area) const
{
    qreal widest = 0;
    for (const LocalityRow& row : m_table.rows)
        widest = std::max(widest, textWidth(translated(row.label), codeFont(kBodyPx, QFont::Bold)));
    return std::min(widest + 4, area.width() * 0.27);
}

void LocalityView::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const Figure& heading = m_table.heading;
    const QRectF title(area.left() + kMarginPx + kInsetPx, area.top() + 12,
                       area.width() - 2 * (kMarginPx + kInsetPx), 28);
    drawMessage(painter, title, heading.title, {kHeadlinePx, QFont::DemiBold}, theme, m_hues);
    const Message source =
        msg("**%1**  ·  %2", sourceLabel(heading.source).toStdString(), heading.subtitle);
    drawMessage(painter, title.adjusted(0, 29, 0, m_table.rows.empty() ? 100 : 21),
                m_table.rows.empty() ? heading.subtitle : source, kNoteStyle, theme, m_hues);

    const RowPictures pictures{painter, m_table, m_hues, theme};
    const qreal labelPx = labelWidth(area);
    QRectF allPictures;
    for (std::size_t at = 0; at < m_table.rows.size(); ++at) {
        const LocalityRow& row = m_table.rows[at];
        const QRectF whole = rowBox(area, at);
        if (m_chosen && row.reference == m_chosen)
            strokeRounded(painter, whole.adjusted(1, 1, -1, -1), 8, theme.ink);
        const qreal gap = std::clamp(whole.height() / 8, 4.0, 12.0);
        const QRectF box = whole.adjusted(kInsetPx, gap, -kInsetPx, -gap);
        const qreal middle = box.center().y();

        const bool isLong =
            textWidth(translated(row.label), codeFont(kBodyPx, QFont::Bold)) > labelPx;
        const RichText label(row.label, {isLong ? kSmallPx : kBodyPx}, theme, m_hues, labelPx);
        painter.save();
        painter.setClipRect(QRectF(box.left(), whole.top(), labelPx + 8, whole.height()),
                            Qt::IntersectClip);
        label.draw(painter,
                   {box.left(), std::max(whole.top(), middle - label.size().height() / 2)});
        painter.restore();

        const QRectF picture = box.adjusted(labelPx + 16, 0, -kFigurePx, 0);
        pictures.drawRow(row, picture);
        allPictures |= picture;
        const QRectF figure(picture.right() + 8, middle - 19, kFigurePx - 8, 21);
        drawLabel(painter, figure, translated(row.figure), uiFont(kTitlePx, QFont::DemiBold),
                  theme.ink, Qt::AlignRight);
        drawNote(painter, figure.translated(0, 18), translated(row.remark), theme, Qt::AlignRight);
    }
    if (!m_table.rows.empty())
        pictures.drawKey(allPictures,
                         {allPictures.left(), allPictures.bottom() + 10, allPictures.width(), 20});
}

QString LocalityView::describe(const QPointF& point) const
{
    const LocalityRow* row = rowAt(point);
    return row == nullptr ? QString()
                          : translated(msg("%1: %2, %3", row->label, row->figure, row->remark));
}

void LocalityView::mousePressEvent(QMouseEvent* event)
{
    const LocalityRow* row = rowAt(event->position());
    emit referenceChosen(row == nullptr || row->reference == m_chosen ? std::nullopt
                                                                      : row->reference);
}

void LocalityView::mouseMoveEvent(QMouseEvent* event)
{
    const LocalityRow* row = rowAt(event->position());
    setCursor(row != nullptr && row->reference ? Qt::PointingHandCursor : Qt::ArrowCursor);
    emit arrayHovered(row != nullptr ? row->array : "");
}

void LocalityView::leaveEvent(QEvent* /*event*/)
{
    emit arrayHovered("");
}

void LocalityView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) {
        Canvas::keyPressEvent(event);
        return;
    }
    // One place past the last row stands for all references.
    const std::vector<LocalityRow>& rows = m_table.rows;
    const std::size_t now =
        m_chosen ? std::ranges::find(rows, m_chosen, &LocalityRow::reference) - rows.begin()
                 : rows.size();
    const std::size_t next =
        (now + (event->key() == Qt::Key_Down ? 1 : rows.size())) % (rows.size() + 1);
    emit referenceChosen(next < rows.size() ? rows[next].reference : std::nullopt);
}

} // namespace tilescope::inline pages::inline locality

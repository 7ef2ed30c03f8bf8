#include "app/editor/kernel_gutter.h"

#include "app/document/kernel_analysis.h"
#include "app/widgets/charts/scene.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/experiment/wording.h"

#include <QtMath>

namespace tilescope::inline editor {
namespace {

constexpr int kGutterPx = 11;
constexpr int kLeastColumnWidth = 44;
constexpr int kColumnPadding = 4;

/// A warning triangle, so that a wasteful figure does not rest on colour.
void drawWarning(QPainter& painter, const QPointF& centre, const QColor& colour)
{
    fillPolygon(painter,
                {centre + QPointF(0, -3.5), centre + QPointF(3.5, 3), centre + QPointF(-3.5, 3)},
                colour);
}

} // namespace

KernelGutter::KernelGutter(Document& document, QWidget* parent)
    : Canvas(parent),
      m_document(document),
      m_columns{{{tr("sectors/\nrequest"),
                  tr("How many sectors of global memory a warp's request moves, on average. A "
                     "triangle marks a line that moves more than its data needs.")},
                 {tr("bank\nconflicts"),
                  tr("The extra passes that shared memory makes in the whole run, because lanes "
                     "of a warp want different words from one bank.")},
                 {tr("active\nlanes"),
                  tr("How many of a warp's lanes run the line, on average. A triangle marks a line "
                     "that leaves more than a quarter of them idle.")}}}
{
    for (Column& column : m_columns) {
        column.width = kLeastColumnWidth;
        for (const QString& word : column.title.split('\n'))
            column.width = std::max(column.width, qCeil(textWidth(word, uiFont(kGutterPx))) +
                                                      2 * kColumnPadding - 1);
    }
    setFixedHeight(2 * QFontMetrics(uiFont(kGutterPx)).height() + 6);
    setAccessibleName(tr("Figures for each line"));
    setAttribute(Qt::WA_OpaquePaintEvent, false);
    hide();
    for (const auto signal : {&Document::experimentChanged, &Document::verdictsChanged})
        connect(&document, signal, this, &KernelGutter::followText);
    connect(&document.kernels(), &KernelAnalysis::changed, this, &KernelGutter::followText);
}

void KernelGutter::followText()
{
    if (const auto& study = m_document.kernels().counted().study)
        m_lines = LineMap(study->experiment.program, m_document.experiment().program);
    update();
    emit changed();
}

int KernelGutter::columnsWidth() const
{
    return m_columns[0].width + m_columns[1].width + m_columns[2].width + kColumnPadding;
}

bool KernelGutter::isOutdated() const
{
    const KernelAnalysis& kernels = m_document.kernels();
    return (m_document.problem() || kernels.isSlow()) &&
           !kernels.isCurrent(kernels.counted().study);
}

const LineFigure* KernelGutter::figureAt(int line, int column) const
{
    const std::map<int, LineFigures>& lines = m_document.kernels().counted().lines;
    const auto found = lines.find(m_lines.oldLineOf(line));
    return found != lines.end() && found->second[column] ? &*found->second[column] : nullptr;
}

QString KernelGutter::textAt(int line, int column) const
{
    const LineFigure* figure = figureAt(line, column);
    if (!figure)
        return {};
    return figure->value < 1000 ? numberText(std::round(figure->value * 10) / 10)
                                : numberText(figure->value, 1000, 2);
}

QRectF KernelGutter::cellIn(const QRectF& row, int column) const
{
    qreal left = row.right() - columnsWidth();
    for (int before = 0; before < column; ++before)
        left += m_columns[before].width;
    return {left, row.top(), static_cast<qreal>(m_columns[column].width), row.height()};
}

std::optional<int> KernelGutter::columnAt(qreal x) const
{
    for (int column = 0; column < std::ssize(m_columns); ++column)
        if (cellIn(rect(), column).contains(x, 1))
            return column;
    return std::nullopt;
}

QString KernelGutter::explanationAt(int line, qreal x) const
{
    const std::optional<int> column = columnAt(x);
    const LineFigure* figure = column ? figureAt(line, *column) : nullptr;
    return figure ? translated(figure->explanation) : QString();
}

QString KernelGutter::describe(const QPointF& point) const
{
    const std::optional<int> column = columnAt(point.x());
    return column ? m_columns[*column].meaning : QString();
}

void KernelGutter::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const qreal lineHeight = (area.height() - 6) / 2;
    for (int column = 0; column < std::ssize(m_columns); ++column) {
        QRectF box = cellIn(area, column).adjusted(0, 3, -kColumnPadding, 0);
        box.setHeight(lineHeight);
        for (const QString& word : m_columns[column].title.split('\n')) {
            drawLabel(painter, box, word, uiFont(kGutterPx), theme.muted, Qt::AlignRight);
            box.translate(0, lineHeight);
        }
    }
    painter.fillRect(QRectF(area.left(), area.bottom() - 1, area.width(), 1), theme.rule);

    const KernelAnalysis::Counted& counted = m_document.kernels().counted();
    if (!counted.study)
        return;
    const QRectF room = area.adjusted(12, 0, -columnsWidth() - 4, -1);
    if (isOutdated()) {
        drawNote(painter, room, tr("The figures are of an earlier version"), theme);
        return;
    }
    const qreal taken = drawLabel(painter, room, sourceLabel(counted.source),
                                  uiFont(kSmallPx, QFont::DemiBold), theme.muted);
    const QRectF rest = room.adjusted(taken, 0, 0, 0);
    const QString remark = "  ·  " + translated(atSize(msg("line by line"), *counted.study));
    if (textWidth(remark, uiFont(kSmallPx)) <= rest.width())
        drawNote(painter, rest, remark, theme);
}

void KernelGutter::paintEvent(QPaintEvent*)
{
    // A canvas would fill its corners, over the card's round ones.
    QPainter painter(this);
    draw(painter, rect(), currentTheme());
}

void KernelGutter::drawCells(QPainter& painter, const QRectF& row, int line,
                             const Theme& theme) const
{
    painter.save();
    painter.setOpacity(isOutdated() ? 0.4 : 1);
    for (int column = 0; column < std::ssize(m_columns); ++column) {
        const LineFigure* figure = figureAt(line, column);
        if (!figure)
            continue;
        const QRectF cell = cellIn(row, column);
        if (figure->isWasteful) {
            fillRounded(painter, cell.adjusted(1, 1, -1, -1), 3,
                        blended(theme.stage, theme.refusal, 0.12));
            drawWarning(painter, {cell.left() + 7, cell.center().y()}, theme.refusal);
        }
        drawLabel(painter, cell.adjusted(0, 0, -kColumnPadding, 0), textAt(line, column),
                  uiFont(kGutterPx, figure->isWasteful ? QFont::Bold : QFont::Medium),
                  figure->isWasteful ? theme.refusal : theme.muted, Qt::AlignRight);
    }
    painter.restore();
}

} // namespace tilescope::inline editor

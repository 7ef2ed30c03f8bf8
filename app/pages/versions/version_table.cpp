#include "app/pages/versions/version_table.h"

#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"
#include "core/experiment/totals.h"
#include "core/experiment/wording.h"
#include "core/machine/description.h"

#include <QKeyEvent>

namespace tilescope::inline pages::inline versions {
namespace {

constexpr int kTableHeadPx = 40;
constexpr int kTableLinePx = 19;
constexpr int kRowPaddingPx = 6;
constexpr int kCellGapPx = 14;
constexpr int kLeastNamePx = 210;

/// The left edge and the width of each column. Only their x and width count.
struct TableColumns {
    QRectF name;
    std::vector<std::pair<Metric, QRectF>> scores;
    QRectF counted;
    QRectF time;
    QRectF ran;
};

TableColumns columnsIn(const QRectF& area, const VersionRows& rows, const std::string& chosen)
{
    constexpr qreal kTimePx = 92;
    constexpr qreal kScorePx = 98;
    // The columns of conditions are as wide as their words, within limits.
    qreal counted = kScorePx;
    qreal ran = kScorePx;
    const auto widen = [&](qreal& width, const QString& text) {
        width =
            std::min(std::max(width, textWidth(text, uiFont(kSmallPx)) + 2), area.width() * 0.19);
    };
    for (const VersionRow& row : rows) {
        widen(counted, translated(countedSizesOf(row)));
        if (row.study)
            widen(counted, translated(machineNameOf(row.study->machine)));
        for (const KeptRun& run : row.version.runs) {
            widen(ran, translated(conditionsOf(row, run)));
            widen(ran, QString::fromStdString(run.device));
        }
    }
    Metrics scores = scoresAmong(rows);
    const auto nameWidth = [&] {
        return area.width() - counted - ran - kTimePx - 6 * kCellGapPx -
               static_cast<qreal>(scores.size()) * (kScorePx + kCellGapPx);
    };
    for (std::size_t at = scores.size(); at-- > 0 && nameWidth() < kLeastNamePx;)
        if (scores[at].name != chosen)
            scores.erase(scores.begin() + static_cast<std::ptrdiff_t>(at));

    // In a wide table the spare room goes between all the columns, not only after the names.
    const qreal spare = std::max(nameWidth() - 1.6 * kLeastNamePx, 0.0);
    const qreal extra = std::min(spare / static_cast<qreal>(scores.size() + 3), 40.0);
    qreal left = area.left() + kCellGapPx;
    const auto take = [&](qreal width) {
        return QRectF(std::exchange(left, left + width + kCellGapPx + extra), 0, width,
                      kTableLinePx);
    };
    TableColumns columns{take(nameWidth() - extra * static_cast<qreal>(scores.size() + 3))};
    for (const Metric& score : scores)
        columns.scores.emplace_back(score, take(kScorePx));
    left += kCellGapPx / 2.0;
    columns.counted = take(counted);
    columns.time = take(kTimePx);
    left += kCellGapPx / 2.0;
    columns.ran = take(ran);
    return columns;
}

int heightOfRow(const VersionRow& row)
{
    const auto runs = static_cast<int>(std::max<std::size_t>(row.version.runs.size(), 1));
    return 2 * kRowPaddingPx + (2 * runs + (row.remark.empty() ? 0 : 1)) * kTableLinePx;
}

QString stepsTextOf(const VersionRow& row)
{
    const std::vector<std::string> steps =
        row.study ? appliedSteps(*row.study) : textLines(row.version.experiment.schedule);
    return QString::fromStdString(joined(steps, "; "));
}

/// As many whole steps as fit, and the number of the others.
QString stepsWithin(const QString& all, const QFont& font, qreal width)
{
    const QStringList steps = all.split("; ");
    QString text = all;
    for (qsizetype shown = steps.size(); textWidth(text, font) > width && shown-- > 0;)
        text = shown == 0 ? VersionTable::tr("Steps: %1").arg(steps.size())
                          : VersionTable::tr("%1; and %2 more")
                                .arg(steps.mid(0, shown).join("; "),
                                     QString::number(steps.size() - shown));
    return text;
}

QString timeTextOf(const KeptRun& run)
{
    return VersionTable::tr("%1 ms").arg(
        QString::fromStdString(scoreText({.source = Source::Measured, .value = run.medianMs})));
}

/// The source of the time, or what is wrong with its result.
QString verdictTextOf(const KeptRun& run)
{
    if (run.verdict == Measurement::Verdict::Wrong)
        return VersionTable::tr("Wrong result");
    return run.verdict == Measurement::Verdict::Unverified
               ? VersionTable::tr("Unverified")
               : sourceLabel(sourceOfRun(run.isRecorded));
}

/// Everything in the row, uncut, with a line for each part.
QString wholeTextOf(const VersionRow& row)
{
    QStringList lines{translated(row.name), stepsTextOf(row), translated(row.remark)};
    if (!row.scores.empty())
        lines << translated(
            msg("Counted at %1, on %2:", countedSizesOf(row), describeMachine(row.study->machine)));
    for (const Metric& score : row.scores)
        lines << translated(msg("%1: %2 (%3)", score.label, scoreText(score),
                                sourceLabel(score.source).toStdString()));
    for (const KeptRun& run : row.version.runs) {
        const Message time =
            msg("%1 (%2) at %3, on %4", timeTextOf(run).toStdString(),
                verdictTextOf(run).toStdString(), conditionsOf(row, run), run.device);
        lines << translated(run.gflops > 0 ? msg("%1: %2 GFLOP/s", time, roundedText(run.gflops))
                                           : time);
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

/// Draws the two lines of a cell. A figure is bold, and stands at the right.
class CellPainter {
public:
    CellPainter(QPainter& painter, const Theme& theme) : m_painter(painter), m_theme(theme) {}

    void figure(const QRectF& column, qreal top, const QString& value, const QString& source,
                bool isWrong = false) const
    {
        drawLabel(m_painter, column.translated(0, top), value,
                  fittedFont(uiFont(kBodyPx, QFont::DemiBold), value, column.width(), 11),
                  m_theme.ink, Qt::AlignRight);
        drawLabel(m_painter, column.translated(0, top + kTableLinePx), source, uiFont(kSmallPx),
                  isWrong ? m_theme.refusal : m_theme.muted, Qt::AlignRight);
    }

    void words(const QRectF& column, qreal top, const QString& first, const QString& second) const
    {
        drawLabel(m_painter, column.translated(0, top), first,
                  fittedFont(uiFont(kSmallPx), first, column.width(), 11), m_theme.ink);
        drawLabel(m_painter, column.translated(0, top + kTableLinePx), second,
                  fittedFont(uiFont(kSmallPx), second, column.width(), 11), m_theme.muted);
    }

    void name(const QRectF& column, qreal top, const VersionRow& row) const
    {
        const QString tag = !row.isKept()   ? VersionTable::tr("not kept")
                            : row.isCurrent ? VersionTable::tr("in the editor")
                                            : QString();
        const QFont tagFont = uiFont(12, QFont::Medium);
        const qreal tagWidth = tag.isEmpty() ? 0 : textWidth(tag, tagFont) + 14;
        const QRectF line = column.translated(0, top);
        const qreal taken =
            drawLabel(m_painter, line.adjusted(0, 0, -tagWidth - 8, 0), translated(row.name),
                      uiFont(kBodyPx, QFont::DemiBold), m_theme.ink);
        if (!tag.isEmpty()) {
            const QRectF pill(line.left() + taken + 8, line.top() + 0.5, tagWidth,
                              kTableLinePx - 1);
            strokeRounded(m_painter, pill, 9, m_theme.neutral, 1);
            drawLabel(m_painter, pill, tag, tagFont, m_theme.muted, Qt::AlignHCenter);
        }
        QRectF under = line.translated(0, kTableLinePx);
        if (row.programNumber > 0)
            under.adjust(drawNote(m_painter, under,
                                  VersionTable::tr("Program %1  ·").arg(row.programNumber),
                                  m_theme) +
                             7,
                         0, 0, 0);
        const QString steps = stepsWithin(stepsTextOf(row), codeFont(12), under.width());
        drawLabel(m_painter, under, steps.isEmpty() ? translated(msg("No schedule")) : steps,
                  steps.isEmpty() ? uiFont(kSmallPx) : codeFont(12), m_theme.muted);
    }

private:
    QPainter& m_painter;
    const Theme& m_theme;
};

void drawTableHead(QPainter& painter, const TableColumns& columns, const QRectF& area,
                   const Theme& theme)
{
    const auto head = [&](const QRectF& column, const Message& text, Qt::Alignment alignment) {
        TextStyle style{kSmallPx, QFont::Medium, &Theme::muted, alignment};
        if (RichText(text, style, theme, {}, column.width()).lineCount() > 2)
            style.pixels = 10;
        const RichText lines(text, style, theme, {}, column.width());
        lines.draw(painter, {column.left(), area.top() + kTableHeadPx - 5 - lines.size().height()});
    };
    head(columns.name, msg("version"), Qt::AlignLeft);
    for (const auto& [score, column] : columns.scores)
        head(column, score.label, Qt::AlignRight);
    head(columns.counted, msg("counted at"), Qt::AlignLeft);
    head(columns.time, msg("real run"), Qt::AlignRight);
    head(columns.ran, msg("run at"), Qt::AlignLeft);
    painter.fillRect(QRectF(area.left(), area.top() + kTableHeadPx - 1, area.width(), 1),
                     theme.neutral);
}

void drawVersionRow(QPainter& painter, const TableColumns& columns, const QRectF& box,
                    const VersionRow& row, const Theme& theme)
{
    const CellPainter cells(painter, theme);
    qreal top = box.top() + kRowPaddingPx;
    cells.name(columns.name, top, row);
    for (const auto& [heading, column] : columns.scores)
        if (const Metric* score = findMetric(row.scores, heading.name))
            cells.figure(column, top, QString::fromStdString(scoreText(*score)),
                         sourceLabel(score->source));
    if (!row.scores.empty())
        cells.words(columns.counted, top, translated(countedSizesOf(row)),
                    translated(machineNameOf(row.study->machine)));
    if (row.version.runs.empty() && !row.version.experiment.trace)
        drawNote(painter, columns.time.translated(0, top), VersionTable::tr("not run"), theme,
                 Qt::AlignRight);
    for (const KeptRun& run : row.version.runs) {
        cells.figure(columns.time, top, timeTextOf(run), verdictTextOf(run),
                     run.verdict == Measurement::Verdict::Wrong);
        cells.words(columns.ran, top, translated(conditionsOf(row, run)),
                    QString::fromStdString(run.device));
        top += 2 * kTableLinePx;
    }
    drawLabel(painter,
              {columns.name.left(), box.bottom() - kRowPaddingPx - kTableLinePx + 1,
               columns.ran.right() - columns.name.left(), kTableLinePx},
              translated(row.remark), uiFont(kSmallPx, QFont::Medium),
              row.isFaulty ? theme.refusal : theme.ink);
}

} // namespace

VersionTable::VersionTable(QWidget* parent) : Canvas(parent)
{
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Table of versions"));
}

void VersionTable::setRows(VersionRows rows, const std::string& score)
{
    const VersionRow* before = selected();
    const auto same = std::ranges::find_if(rows, [&](const VersionRow& row) {
        return before == nullptr || (before->isCurrent && !before->isKept())
                   ? row.isCurrent
                   : isSameVersion(row.version.experiment, before->version.experiment);
    });
    const std::size_t place = same != rows.end() ? same - rows.begin() : m_selected;
    m_rows = std::move(rows);
    m_score = score;
    setFixedHeight(naturalHeight());
    select(place);
}

const VersionRow* VersionTable::selected() const
{
    return m_rows.empty() ? nullptr : &m_rows[m_selected];
}

void VersionTable::select(std::size_t row)
{
    m_selected = std::min(row, std::max<std::size_t>(m_rows.size(), 1) - 1);
    setAccessibleDescription(m_rows.empty() ? QString() : wholeTextOf(m_rows[m_selected]));
    update();
    emit selectionChanged(rectOf(m_selected).adjusted(0, -kTableHeadPx, 0, 1));
}

QRect VersionTable::rectOf(std::size_t row) const
{
    int top = kTableHeadPx;
    for (std::size_t at = 0; at < row; ++at)
        top += heightOfRow(m_rows[at]);
    return {0, top, width(), row < m_rows.size() ? heightOfRow(m_rows[row]) : 0};
}

QRect VersionTable::nameRect() const
{
    const QRect column = columnsIn(rect(), m_rows, m_score).name.toRect();
    return {column.left() - 7, rectOf(m_selected).top() + 1, column.width() + 7, 26};
}

int VersionTable::naturalHeight() const
{
    return rectOf(m_rows.size()).top() + 1;
}

void VersionTable::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const TableColumns columns = columnsIn(area, m_rows, m_score);
    drawTableHead(painter, columns, area, theme);
    QRectF box(area.left(), area.top() + kTableHeadPx, area.width(), 0);
    for (const VersionRow& row : m_rows) {
        box = {box.left(), box.bottom(), box.width(), static_cast<qreal>(heightOfRow(row))};
        drawVersionRow(painter, columns, box, row, theme);
        painter.fillRect(QRectF(box.bottomLeft(), QSizeF(box.width(), 1)), theme.rule);
    }
}

void VersionTable::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.stage);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!m_rows.empty()) {
        const QRect row = rectOf(m_selected);
        painter.fillRect(row, theme.card);
        painter.fillRect(QRect(row.topLeft(), QSize(3, row.height())),
                         hasFocus() ? theme.ink : theme.neutral);
    }
    draw(painter, rect(), theme);
    if (y() < 0) {
        painter.fillRect(headRect(), theme.stage);
        drawTableHead(painter, columnsIn(rect(), m_rows, m_score), headRect(), theme);
    }
}

QRect VersionTable::headRect() const
{
    return {0, std::max(-y(), 0), width(), kTableHeadPx};
}

void VersionTable::moveEvent(QMoveEvent* /*event*/)
{
    update();
}

std::optional<std::size_t> VersionTable::rowAt(const QPointF& point) const
{
    for (std::size_t row = 0; row < m_rows.size(); ++row)
        if (rectOf(row).contains(point.toPoint()) && !headRect().contains(point.toPoint()))
            return row;
    return std::nullopt;
}

QString VersionTable::describe(const QPointF& point) const
{
    const std::optional<std::size_t> row = rowAt(point);
    if (!row)
        return {};
    const std::string& program = m_rows[*row].version.experiment.program;
    if (point.x() > nameRect().right() || program.empty())
        return wholeTextOf(m_rows[*row]);
    constexpr int kMostLines = 24;
    // A tool tip would drop the indentation of plain spaces.
    const QStringList lines =
        QString::fromStdString(trimmedText(program)).replace(' ', QChar::Nbsp).split('\n');
    return translated(m_rows[*row].name) + '\n' + lines.mid(0, kMostLines).join('\n') +
           (lines.size() > kMostLines ? "\n…" : "");
}

void VersionTable::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<std::size_t> row = rowAt(event->position()))
        select(*row);
}

void VersionTable::mouseDoubleClickEvent(QMouseEvent* event)
{
    mousePressEvent(event);
    if (event->button() != Qt::LeftButton || !rowAt(event->position()))
        return;
    if (nameRect().contains(event->pos()))
        emit renameWanted();
    else
        emit openWanted();
}

void VersionTable::keyPressEvent(QKeyEvent* event)
{
    switch (m_rows.empty() ? 0 : event->key()) {
    case Qt::Key_Up:
        return select(std::max<std::size_t>(m_selected, 1) - 1);
    case Qt::Key_Down:
        return select(m_selected + 1);
    case Qt::Key_Home:
        return select(0);
    case Qt::Key_End:
        return select(m_rows.size());
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return emit openWanted();
    case Qt::Key_F2:
        return emit renameWanted();
    case Qt::Key_Delete:
        return emit deleteWanted();
    default:
        Canvas::keyPressEvent(event);
    }
}

void VersionTable::contextMenuEvent(QContextMenuEvent* event)
{
    if (!m_rows.empty())
        emit menuWanted(event->globalPos());
}

} // namespace tilescope::inline pages::inline versions

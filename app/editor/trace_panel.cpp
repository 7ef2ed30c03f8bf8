#include "app/editor/trace_panel.h"

#include "app/document/player.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/analysis/trace_formats.h"
#include "core/base/text.h"
#include "core/experiment/trace_study.h"

#include <QLabel>
#include <QMouseEvent>
#include <QScrollBar>

namespace tilescope::inline editor {
namespace {

constexpr int kTraceRowPx = 22;

Message onLinesOfTheirOwn(const Message& first, const Message& second)
{
    return first.empty() ? second : msg("%1%2%3", first, "\u2028", second);
}

} // namespace

TraceLines::TraceLines(Document& document, QWidget* parent)
    : QAbstractScrollArea(parent), m_document(document)
{
    setAccessibleName(tr("Lines of the trace"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&document.player(), &Player::frameChanged, this, &TraceLines::follow);
    connect(&document, &Document::experimentChanged, this, &TraceLines::follow);
}

int TraceLines::visibleRows() const
{
    return std::max(1, viewport()->height() / kTraceRowPx);
}

void TraceLines::follow()
{
    const Player& player = m_document.player();
    const bool isCurrent = player.frame() && player.study()->trace &&
                           player.study()->experiment.trace == m_document.experiment().trace;
    m_study = isCurrent ? player.study() : nullptr;
    m_current = m_study ? m_study->trace->trace().recordAtLine(player.frame()->span.line) : -1;
    const auto records = static_cast<int>(m_study ? m_study->trace->trace().size() : 0);
    QScrollBar& bar = *verticalScrollBar();
    bar.setRange(0, std::max(0, records - visibleRows()));
    bar.setPageStep(visibleRows());
    if (m_current < bar.value() || m_current >= bar.value() + visibleRows())
        bar.setValue(static_cast<int>(m_current) - visibleRows() / 4);
    viewport()->update();
}

void TraceLines::resizeEvent(QResizeEvent*)
{
    follow();
}

void TraceLines::mousePressEvent(QMouseEvent* event)
{
    const std::int64_t record = verticalScrollBar()->value() + event->pos().y() / kTraceRowPx;
    if (!m_study || record >= m_study->trace->trace().size())
        return;
    m_document.player().setPlaying(false);
    m_document.player().seekEvent(m_study->trace->positionOf(record));
}

void TraceLines::paintEvent(QPaintEvent*)
{
    const Theme& theme = currentTheme();
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(viewport()->rect(), theme.pane);
    fillRounded(painter, viewport()->rect(), 8, theme.stage);
    if (!m_study)
        return;
    const AddressTrace& trace = m_study->trace->trace();
    const Hues hues(m_study->nest());
    const qreal gutter =
        14 + textWidth(QString::number(trace.lineOf(trace.size() - 1)), codeFont(11));
    const std::int64_t first = verticalScrollBar()->value();
    for (std::int64_t record = first; record < std::min(first + visibleRows(), trace.size());
         ++record) {
        const QRectF row(0, static_cast<qreal>(record - first) * kTraceRowPx, viewport()->width(),
                         kTraceRowPx);
        if (record == m_current) {
            painter.fillRect(row, blended(theme.stage, theme.untouched, 0.6));
            painter.fillRect(QRectF(row.topLeft(), QSizeF(3, row.height())), theme.ink);
        }
        const int region = trace[record].region;
        drawLabel(painter, QRectF(row.topLeft(), QSizeF(gutter, row.height())),
                  QString::number(trace.lineOf(record)), codeFont(11), theme.muted, Qt::AlignRight);
        drawLabel(painter, row.adjusted(gutter + 14, 0, -36, 0),
                  QString::fromStdString(trimmedText(recordText(trace, record))), codeFont(14),
                  theme.ink);
        drawLabel(painter, row.adjusted(0, 0, -10, 0),
                  QString::fromStdString(trace.regions()[region].name),
                  codeFont(kSmallPx, QFont::Bold), theme.text(hues.of(region)), Qt::AlignRight);
    }
}

TracePanel::TracePanel(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_summary(new MessageLabel(kNoteStyle)),
      m_problem(new MessageLabel({.pixels = 14, .colour = &Theme::refusal})),
      m_regions(new MessageLabel({.pixels = kSmallPx})),
      m_notes(new MessageLabel(kNoteStyle))
{
    QLayout* above =
        stackIn(nullptr, 4, {8, 0, 8, 0},
                {styled("heading", new QLabel(tr("Address trace"))), m_summary, m_problem});
    QLayout* below = stackIn(nullptr, 8, {8, 0, 8, 0}, {m_regions, m_notes});
    stackIn(this, 10, {16, 14, 16, 12}, {above, {new TraceLines(document), 1}, below});
    connect(&document, &Document::verdictsChanged, this, &TracePanel::refresh);
    connect(&document, &Document::wasReset, this, &TracePanel::refresh);
}

void TracePanel::refresh()
{
    const std::shared_ptr<const Study>& study = m_document.study();
    const bool isCurrent =
        study && study->trace && study->experiment.trace == m_document.experiment().trace;
    Message regions;
    Message notes;
    if (isCurrent) {
        for (const TraceRegion& region : study->trace->trace().regions())
            regions = onLinesOfTheirOwn(regions, describeRegion(region));
        for (const Diagnostic& note : study->notes)
            notes = onLinesOfTheirOwn(notes, note.message);
    }
    m_summary->setMessage(isCurrent ? msg("Loads and stores: %1. Click one to play it.",
                                          withCommas(study->trace->trace().size()))
                                    : Message());
    m_problem->setMessage(wordsOf(m_document.problem()));
    m_regions->setMessage(regions, m_document.hues());
    m_notes->setMessage(onLinesOfTheirOwn(notes, needsProgram().value().message));
}

} // namespace tilescope::inline editor

#include "app/editor/fit_panel.h"

#include "app/widgets/painting.h"
#include "core/base/text.h"

namespace tilescope::inline editor {
namespace {

QString countText(std::int64_t count)
{
    return QString::fromStdString(withCommas(count));
}

} // namespace

FitPanel::FitPanel(Document& document, QWidget* parent)
    : Canvas(parent), m_document(document), m_worker(new Worker(this, document.hold()))
{
    setFixedHeight(78);
    hide();
    connect(&document, &Document::studyChanged, this, &FitPanel::refresh);
}

void FitPanel::refresh()
{
    const std::shared_ptr<const Study> study = m_document.study();
    m_worker->run(
        [study](const Progress& progress) {
            const auto* cpu = study->machine.as<Cpu>();
            return cpu ? tileFit(study->nest(), *cpu, progress) : std::nullopt;
        },
        [this, study](const std::optional<TileFit>& fit) {
            m_study = fit ? study : nullptr;
            m_fit = fit.value_or(TileFit());
            setAccessibleName(tr("Do the tiles fit? %1").arg(answer()));
            setVisible(fit.has_value());
            update();
        });
}

QString FitPanel::answer() const
{
    const QString form = m_fit.lines <= m_fit.capacityLines ? tr("Yes: %1 of %2 lines")
                         : m_fit.isComplete                 ? tr("No: %1 lines in %2")
                                                            : tr("No: over %1 lines in %2");
    return form.arg(countText(m_fit.lines), countText(m_fit.capacityLines));
}

QString FitPanel::describe(const QPointF&) const
{
    return tr(
        "Simulated: the lines that the first tile touches, beside what the first cache holds.");
}

/// Each cache line is drawn as its own cell, as long as the cells are wide enough.
void FitPanel::drawShare(QPainter& painter, const QRectF& bar, std::int64_t first,
                         std::int64_t count, const QColor& colour) const
{
    const qreal pitch = bar.width() / std::max(m_fit.lines, m_fit.capacityLines);
    const std::int64_t linesPerCell = pitch >= 6 ? 1 : count;
    for (std::int64_t line = first; line < first + count; line += linesPerCell)
        fillRounded(painter,
                    QRectF(bar.left() + line * pitch, bar.top(),
                           std::max(1.0, linesPerCell * pitch - 2), bar.height()),
                    3, colour);
}

void FitPanel::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    if (!m_study)
        return;
    const QRectF heading(area.topLeft(), QSizeF(area.width(), 22));
    drawLabel(painter, heading, tr("Do the tiles fit?"), uiFont(kBodyPx, QFont::DemiBold),
              theme.ink);
    drawLabel(painter, heading, answer(), uiFont(kBodyPx), theme.ink, Qt::AlignRight);

    const QRectF bar(area.left(), area.top() + 31, area.width() + 2, 21);
    QRectF legend(area.left(), bar.bottom() + 6, area.width(), 18);
    std::int64_t first = 0;
    const Hues hues(m_study->nest());
    for (ArrayId array = 0; array < std::ssize(m_fit.linesByArray); ++array) {
        const std::int64_t lines = m_fit.linesByArray[array];
        if (lines == 0)
            continue;
        drawShare(painter, bar, first, lines, theme.fill(hues.of(array)));
        first += lines;
        legend.setLeft(legend.left() + 5 +
                       drawLabel(painter, legend,
                                 QString::fromStdString(m_study->nest().arrays[array].name),
                                 codeFont(kSmallPx, QFont::Bold), theme.text(hues.of(array))));
        legend.setLeft(legend.left() + 16 + drawNote(painter, legend, countText(lines), theme));
    }
    const std::int64_t spare = m_fit.capacityLines - first;
    drawShare(painter, bar, first, spare, theme.rule);
    if (spare < 0) {
        const qreal edge = bar.left() + bar.width() * m_fit.capacityLines / first - 1;
        strokeRounded(
            painter,
            QRectF(QPointF(bar.left() - 2, bar.top() - 3), QPointF(edge, bar.bottom() + 3)), 4,
            theme.ink, 2);
    }
    drawNote(painter, legend,
             spare < 0 ? tr("%1 too many").arg(countText(-spare))
                       : tr("%1 spare").arg(countText(spare)),
             theme, Qt::AlignRight);
}

void FitPanel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), currentTheme().pane);
    draw(painter, rect().adjusted(8, 0, -8, 0), currentTheme());
}

} // namespace tilescope::inline editor

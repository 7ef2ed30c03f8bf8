#include "app/editor/fit_panel.h"

#include "app/widgets/language.h"
#include "app/widgets/painting.h"
#include "core/base/text.h"

namespace tilescope::inline editor {
namespace {

constexpr int kFirstBarTop = 29;
constexpr int kBarPitch = 23;
constexpr int kFitBarHeight = 16;
constexpr int kFitLegendHeight = 20;

QString countText(std::int64_t count)
{
    return QString::fromStdString(withCommas(count));
}

} // namespace

FitPanel::FitPanel(Document& document, QWidget* parent)
    : Canvas(parent), m_document(document), m_worker(new Worker(this, document.hold()))
{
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
            if (fit) {
                setFixedHeight(kFirstBarTop + kBarPitch * static_cast<int>(fit->levels.size()) +
                               kFitLegendHeight);
                setAccessibleName(tr("Do the tiles fit? %1").arg(translated(fit->answer())) + ". " +
                                  describe({}));
            }
            setVisible(fit.has_value());
            update();
        });
}

QString FitPanel::describe(const QPointF& point) const
{
    if (!m_study)
        return {};
    const int row = std::clamp(static_cast<int>(point.y() - kFirstBarTop) / kBarPitch, 0,
                               static_cast<int>(m_fit.levels.size()) - 1);
    return translated(explanationOf(m_fit.levels[row]));
}

/// Each cache line is drawn as its own cell, as long as the cells are wide enough. If the tile is
/// larger than the cache, a frame shows the cache's size.
void FitPanel::drawBar(QPainter& painter, const QRectF& bar, const LevelFit& fit,
                       const Theme& theme) const
{
    const qreal pitch = bar.width() / std::max(fit.lines, fit.capacityLines);
    std::int64_t first = 0;
    const auto drawShare = [&](std::int64_t count, const QColor& colour) {
        const std::int64_t linesPerCell = pitch >= 6 ? 1 : count;
        for (std::int64_t line = first; line < first + count; line += linesPerCell)
            fillRounded(painter,
                        QRectF(bar.left() + line * pitch, bar.top(),
                               std::max(1.0, linesPerCell * pitch - 2), bar.height()),
                        3, colour);
        first += count;
    };
    const Hues hues(m_study->nest());
    for (ArrayId array = 0; array < std::ssize(fit.linesByArray); ++array)
        drawShare(fit.linesByArray[array], theme.fill(hues.of(array)));
    drawShare(fit.capacityLines - fit.lines, theme.rule);
    if (fit.lines > fit.capacityLines)
        strokeRounded(
            painter,
            QRectF(bar.left() - 2, bar.top() - 2, pitch * fit.capacityLines + 2, bar.height() + 4),
            4, theme.ink, 2);
}

void FitPanel::drawLegend(QPainter& painter, QRectF legend, const Theme& theme) const
{
    const LevelFit& fit = m_fit.levels.front();
    const QString total =
        (m_fit.source == Source::Simulated ? tr("Simulated: %1 lines; %2 holds %3")
                                           : tr("Estimated: %1 lines; %2 holds %3"))
            .arg(countText(fit.lines), QString::fromStdString(fit.name),
                 countText(fit.capacityLines));
    legend.setRight(legend.right() - 8 - drawNote(painter, legend, total, theme, Qt::AlignRight));
    const Hues hues(m_study->nest());
    const QFont font = codeFont(kSmallPx, QFont::Bold);
    for (ArrayId array = 0; array < std::ssize(fit.linesByArray); ++array) {
        const QString name = QString::fromStdString(m_study->nest().arrays[array].name);
        if (fit.linesByArray[array] > 0 && textWidth(name, font) < legend.width())
            legend.setLeft(legend.left() + 10 +
                           drawLabel(painter, legend, name, font, theme.text(hues.of(array))));
    }
}

void FitPanel::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    if (!m_study)
        return;
    QRectF heading(area.topLeft(), QSizeF(area.width(), 22));
    heading.setLeft(heading.left() + 8 +
                    drawLabel(painter, heading, tr("Do the tiles fit?"),
                              uiFont(kBodyPx, QFont::DemiBold), theme.ink));
    const QString answer = translated(m_fit.answer());
    drawLabel(painter, heading, answer, fittedFont(uiFont(kBodyPx), answer, heading.width()),
              theme.ink, Qt::AlignRight);

    // With one bar, the heading has named its level and its verdict already.
    const bool labelsBars = m_fit.levels.size() > 1;
    qreal left = 0;
    qreal right = 0;
    if (labelsBars) {
        const QFont font = uiFont(kSmallPx);
        for (const LevelFit& fit : m_fit.levels) {
            left = std::max(left, 10 + textWidth(QString::fromStdString(fit.name), font));
            right = std::max(right, 10 + textWidth(translated(labelOf(fit.verdict)), font));
        }
    }
    QRectF row(area.left(), area.top() + kFirstBarTop, area.width(), kFitBarHeight);
    for (const LevelFit& fit : m_fit.levels) {
        if (labelsBars) {
            drawNote(painter, row, QString::fromStdString(fit.name), theme);
            drawNote(painter, row, translated(labelOf(fit.verdict)), theme, Qt::AlignRight);
        }
        drawBar(painter, row.adjusted(left, 0, 2 - right, 0), fit, theme);
        row.translate(0, kBarPitch);
    }
    drawLegend(painter, row.adjusted(0, -1, 0, 1), theme);
}

void FitPanel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), currentTheme().pane);
    draw(painter, rect().adjusted(8, 0, -8, 0), currentTheme());
}

} // namespace tilescope::inline editor

#include "app/pages/hardware/machine_effect.h"

#include "app/pages/total_bars.h"
#include "app/widgets/rich_text.h"

#include "app/widgets/painting.h"
#include <QPainter>

namespace tilescope::inline pages::inline hardware {
namespace {

bool differOnlyInMachine(const Study& a, const Study& b)
{
    return a.machine != b.machine && a.experiment.program == b.experiment.program &&
           a.experiment.schedule == b.experiment.schedule && a.parameters == b.parameters &&
           a.experiment.trace == b.experiment.trace;
}

} // namespace

MachineEffect::MachineEffect(const Hold& hold, QWidget* parent)
    : Canvas(parent), m_worker(new Worker(this, hold))
{
    setAccessibleName(tr("What the machine does to this program"));
    setFixedHeight(kTotalBarsHeight + 82);
}

void MachineEffect::setStudy(const std::shared_ptr<const Study>& study)
{
    m_worker->run(
        [study](const Progress& progress) {
            return predictedScores(*study, Effort::Estimate, progress);
        },
        [this, study](const Result<Metrics>& scores) { showScores(study, scores); });
}

void MachineEffect::showScores(const std::shared_ptr<const Study>& study,
                               const Result<Metrics>& scores)
{
    m_hues = Hues(study->nest());
    m_totals.clear();
    // If the machine forbids a step, the totals are those of another schedule, and would mislead.
    const StepOutcome* skipped = study->scheduled.firstSkipped();
    const bool isComparable = m_study && differOnlyInMachine(*m_study, *study);
    const bool skipsAnew = skipped && isComparable && !m_study->scheduled.firstSkipped();
    m_isRefused = skipsAnew || !scores;
    if (skipsAnew) {
        m_headline = msg("On this machine %1 is skipped.", code(skipped->text));
        m_subtitle = wordsOf(skipped->problem);
    } else if (!scores) {
        m_headline = scores.error().message;
        m_subtitle = scores.error().hint;
    } else {
        m_totals = totalsOf(isComparable ? m_scores : Metrics(), *scores);
        m_headline = describeChange(m_totals);
        if (m_headline.empty())
            m_headline = msg("Change a setting, and see what it does to these totals.");
        m_subtitle = describeSources(m_totals, *study);
        m_earlierMachine = (isComparable ? m_study : study)->machine;
        m_study = study;
        m_scores = *scores;
    }
    setAccessibleDescription(translated(msg("%1 %2", m_headline, m_subtitle)));
    update();
}

void MachineEffect::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const qreal margin = sideMargin(area.width());
    const QRectF inside = area.adjusted(margin, 14, -margin, -10);
    const QRectF headline(inside.topLeft(), QSizeF(inside.width(), m_isRefused ? 56 : 27));
    const TextStyle style{m_isRefused ? kTitlePx : kHeadlinePx, QFont::Medium,
                          m_isRefused ? &Theme::refusal : &Theme::ink};
    const qreal height = drawMessage(painter, headline, m_headline, style, theme, m_hues).height();
    drawMessage(painter, inside.adjusted(0, height + 2, 0, 0), m_subtitle,
                {m_isRefused ? kBodyPx : kSmallPx, QFont::Normal, &Theme::muted}, theme, m_hues);
    drawTotalBars(painter, inside.adjusted(0, inside.height() - kTotalBarsHeight, 12, 0), m_totals,
                  tr("Before"), tr("Now"), theme);
}

} // namespace tilescope::inline pages::inline hardware

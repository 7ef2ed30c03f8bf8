#include "app/pages/mapper/mapper_page.h"

#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/search/plans/plan_figures.h"

#include <QComboBox>
#include <QDeadlineTimer>
#include <QPlainTextEdit>
#include <QPushButton>

namespace tilescope::inline pages::inline mapper {
namespace {

constexpr std::array<std::int64_t, 3> kBudgets{100'000, 1'000'000, 10'000'000};
constexpr int kRedrawMs = 80;

} // namespace

MapperPage::MapperPage(Document& document, QWidget* parent)
    : SearchPage(document, parent),
      m_chart(new Chart),
      m_summary(new MessageLabel),
      m_schedule(new QPlainTextEdit),
      m_use(new QPushButton(tr("Use this schedule")))
{
    QStringList dataflows{tr("Any")};
    for (const Dataflow dataflow : kStationaryDataflows)
        dataflows.append(translated(titleOf(dataflow)));
    m_dataflow = addChoice("dataflow", tr("Dataflow"), dataflows);
    QStringList budgets;
    for (const std::int64_t budget : kBudgets)
        budgets.append(QString::fromStdString(withCommas(budget)));
    m_budget = addChoice("budget", tr("Tries"), budgets);

    m_chart->setMinimumHeight(120);
    m_schedule->setReadOnly(true);
    m_schedule->setFont(codeFont(kSmallPx));
    m_schedule->setFrameShape(QFrame::NoFrame);
    m_schedule->setAccessibleName(tr("The chosen mapping's schedule"));
    m_use->setObjectName("use");
    styled("primary", m_use);
    connect(m_use, &QPushButton::clicked, this, [this] {
        useSchedule(tr("Mapper's schedule"), m_schedule->toPlainText().toStdString());
    });
    connect(m_chart, &Chart::pointPicked, this, [this](double cycles) {
        // For a point behind the front, this picks the front's cheapest mapping that is no slower.
        for (const CostedMapping& each : m_result->front)
            m_picked = static_cast<double>(each.cost.cycles) <= cycles ? each : m_picked;
        invalidate();
    });
    auto* hint = new MessageLabel(kNoteStyle);
    hint->setMessage(msg("No mapping found beats a point of the front in both energy and cycles. "
                         "Click one to see its schedule."));

    rowIn(&body(), 24, {}, {{m_chart, 1}, sideCardOf({m_summary, m_schedule, hint, m_use})});
}

void MapperPage::search()
{
    m_result.reset();
    m_picked.reset();
    MapperOptions asked{.objective = objective(), .budget = kBudgets[m_budget->currentIndex()]};
    if (m_dataflow->currentIndex() > 0)
        asked.dataflow = kStationaryDataflows[m_dataflow->currentIndex() - 1];
    const auto show = [this](const Result<MapperResult>& found) {
        if (found)
            m_result = *found;
        else
            setProblem(found.error());
        invalidate();
    };
    worker().stream([study = document().study(), asked, show](const Progress& progress,
                                                              const Worker::Deliver& deliver) {
        QDeadlineTimer redraw;
        MapperOptions options = asked;
        options.onProgress = [&](const MapperResult& soFar) {
            if (!redraw.hasExpired())
                return;
            redraw.setRemainingTime(kRedrawMs);
            deliver([show, soFar] { show(soFar); });
        };
        const Result<MapperResult> found =
            searchMappings(*study->original, *study->machine.as<Accelerator>(), options, progress);
        deliver([show, found] { show(found); });
    });
}

void MapperPage::present()
{
    m_use->setEnabled(false);
    if (!m_result) {
        m_chart->setFigure({.title = msg("Searching…")});
        m_summary->setMessage({});
        m_schedule->clear();
        return;
    }
    const Study& study = *document().study();
    const CostedMapping& chosen = m_picked ? *m_picked : m_result->best;
    m_chart->setFigure(frontFigure(*m_result, chosen.cost, objective(), currentPlan(study)));

    const MapperPlan plan =
        planOf(chosen.mapping, *study.original, *study.machine.as<Accelerator>());
    m_summary->setMessage(msg("**%1** in **%2 cycles**. %3, with the PEs %4 busy.",
                              energyText(plan.counts.energyPj), withCommas(plan.counts.cycles),
                              titleOf(plan.dataflow), percentText(plan.counts.utilization)));
    if (const QString text = QString::fromStdString(plan.schedule);
        text != m_schedule->toPlainText())
        m_schedule->setPlainText(text);
    m_use->setEnabled(plan.schedule != study.experiment.schedule);
}

} // namespace tilescope::inline pages::inline mapper

#include "app/pages/speed/speed_pages.h"

#include "core/search/speed/ladder.h"
#include "core/search/speed/precision.h"
#include "core/search/speed/scaling.h"
#include "core/search/tuner/tuner.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace tilescope::inline pages::inline speed {
namespace {

/// Work that redraws the figures each time `measure` reports more results.
template <typename Found, typename Run>
auto charted(Run measure, std::vector<Figure> (*figuresOf)(const Found&, const Study&))
{
    return [=](const Study& study, const Bench& bench, const auto& show, const Progress& progress) {
        const auto chart = [&](const Found& found) { show(figuresOf(found, study), {}); };
        return measure(study, bench, chart, progress).map(chart);
    };
}

} // namespace

LadderPage::LadderPage(Document& document)
    : BenchPage(
          document,
          {tr("Climb"), msg("What does each step buy?"),
           msg("Each rung is the schedule up to there, compiled, checked and timed beside the "
               "library. An empty line in the schedule starts a rung, and a comment names it.")},
          charted(benchmarkLadder, ladderFigures),
          [](const Study& study, const Bench&, const Show& show, const Progress& progress) {
              const auto chart = [&](const Ladder& ladder) {
                  show({ladderFigures(ladder, study).back()}, {});
              };
              predictLadder(study, chart, progress);
              return Result<void>();
          })
{
}

ScalingPage::ScalingPage(Document& document)
    : BenchPage(
          document,
          {tr("Add threads"), msg("What do more threads buy?"),
           msg("Amdahl's law: if a share s of the work stays serial, p threads give "
               "1 / (s + (1 − s) / p). One curve counts s in the nest. The other fits it to the "
               "times, so it includes waiting for memory and for other threads.")},
          charted(measureScaling, scalingFigures))
{
}

PrecisionPage::PrecisionPage(Document& document)
    : BenchPage(
          document,
          {tr("Compare types"), msg("What do narrow types gain, and lose?"),
           msg("The same schedule runs in each type. The error is against the plain program in "
               "double, on inputs between −1 and 1, which bytes hold in steps of 1/127.")},
          charted(comparePrecisions, precisionFigures))
{
}

TunePage::TunePage(Document& document)
    : BenchPage(
          document,
          {tr("Search"), msg("How fast can this nest go?"),
           msg("The model ranks many schedules, and the most promising are proved, checked and "
               "timed. Stop at any time: the best so far stays.")},
          {}),
      m_seconds(new QComboBox),
      m_schedule(new QPlainTextEdit),
      m_use(new QPushButton(tr("Use this schedule")))
{
    for (const int seconds : {30, 10, 120})
        m_seconds->addItem(tr("for %1 s").arg(seconds), seconds);
    m_seconds->setAccessibleName(tr("How long to search"));
    addControl(m_seconds);

    m_schedule->setReadOnly(true);
    m_schedule->setFont(codeFont(kSmallPx));
    m_schedule->setFrameShape(QFrame::NoFrame);
    m_schedule->setAccessibleName(tr("The best schedule so far"));
    m_schedule->setPlaceholderText(tr("The best schedule so far"));
    m_use->setObjectName("use");
    m_use->setEnabled(false);
    addCard(sideCardOf({m_schedule, m_use}));
    connect(m_use, &QPushButton::clicked, &document, [this, &document] {
        document.edit(tr("Tuned schedule"), [this](Experiment& experiment) {
            experiment.schedule = m_schedule->toPlainText().toStdString();
        });
    });
}

BenchPage::Work TunePage::work() const
{
    return [seconds = m_seconds->currentData().toDouble()](
               const Study& study, const Bench& bench, const Show& show, const Progress& progress) {
        const auto chart = [&](const Tuning& tuning) {
            show(tuningFigures(tuning, study), tuning.best() ? tuning.best()->schedule : "");
        };
        return tune(study, bench, seconds, chart, progress).map(chart);
    };
}

bool TunePage::stillHold(const Experiment& before, const Experiment& now) const
{
    Experiment rescheduled = before;
    rescheduled.schedule = now.schedule;
    return BenchPage::stillHold(rescheduled, now);
}

void TunePage::showSchedule(const std::string& schedule)
{
    if (const QString text = QString::fromStdString(schedule); text != m_schedule->toPlainText())
        m_schedule->setPlainText(text);
    m_use->setEnabled(!schedule.empty());
}

} // namespace tilescope::inline pages::inline speed

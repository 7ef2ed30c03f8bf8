#include "app/pages/roofline/roofline_page.h"

#include "app/document/runs.h"
#include "app/document/worker.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "core/ir/walk.h"
#include "kernels/runner/client/measure.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

namespace tilescope::inline pages::inline roofline {
namespace {

constexpr int kPageMargin = 30;
constexpr int kRooflinePercent = 62;
constexpr int kLeastChartPx = 200;
constexpr int kPauseAfterEditMs = 200;
constexpr std::ptrdiff_t kMostPoints = 12;

Message statusOf(const Runs& runs, const RooflineRun* subject)
{
    if (runs.isRunning())
        return msg("Running this variant…");
    if (const std::optional<Diagnostic>& failure = runs.failure())
        return wordsOf(failure);
    if (subject == nullptr)
        return msg("Each variant that you run leaves a point.");
    Message status = msg("**%1.**", verdictOf(subject->trial.measurement));
    for (const Finding& finding : missFindings(subject->prediction, subject->trial.measurement))
        status = msg("%1 **%2:** %3", status, finding.label, finding.text);
    return status;
}

} // namespace

RooflinePage::RooflinePage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_roofline(new Chart),
      m_latency(new Chart),
      m_status(new MessageLabel(kNoteStyle)),
      m_level(newFittingBox({}, tr("The level whose bytes are counted"))),
      m_runsEachEdit(new QCheckBox(tr("Run each edit"))),
      m_predictor(new Worker(this, document.hold()))
{
    QHBoxLayout* charts =
        rowIn(nullptr, kPageMargin, {},
              {{m_roofline, kRooflinePercent}, {m_latency, 100 - kRooflinePercent}});
    for (Chart* chart : {m_roofline, m_latency}) {
        chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        chart->setMinimumSize(kLeastChartPx, kLeastChartPx);
    }
    auto* bar = new ProgressBar(tr("Progress of the count"));
    bar->hide();
    connect(m_predictor, &Worker::progressed, bar, [bar](double share) {
        bar->setVisible(share > 0);
        bar->setShare(share);
    });
    connect(m_predictor, &Worker::busyChanged, bar, &QWidget::hide);
    stackIn(this, 10, {kPageMargin, 18, kPageMargin, 14},
            {{charts, 1}, m_status, bar, makeControls()});

    m_pause.setSingleShot(true);
    m_pause.setInterval(kPauseAfterEditMs);
    connect(&m_pause, &QTimer::timeout, this, &RooflinePage::runIfNew);
    // Only edits wait for a pause. An export opens an experiment, and would not wait for a timer.
    connect(&document, &Document::experimentChanged, this, [this] {
        if (!std::exchange(m_wasJustOpened, false))
            m_pause.start();
    });
    connect(&document, &Document::wasReset, this, [this] {
        m_lastStarted.reset();
        m_wasJustOpened = true;
    });
    connect(&document.runs(), &Runs::changed, this, &RooflinePage::invalidate);
}

QLayout* RooflinePage::makeControls()
{
    m_level->addItem(tr("Bytes from the tightest level"));
    connect(m_level, &QComboBox::activated, this, &RooflinePage::showFigures);
    m_runsEachEdit->setChecked(true);
    connect(m_runsEachEdit, &QCheckBox::toggled, this, &RooflinePage::runIfNew);
    auto* again = new QPushButton(tr("Measure the ceilings again"));
    connect(again, &QPushButton::clicked, this, [this] {
        document().runs().cancel();
        startProbe(true);
    });

    return rowIn(nullptr, 16, {}, {m_level, m_runsEachEdit, nullptr, again});
}

Probe RooflinePage::wantedProbe() const
{
    const Runs& runs = document().runs();
    Probe probe{.isForGpu = isForGpu(document().study()->nest()),
                .via = runs.options().via,
                .acceptsRecording = true};
    const Trial* trial =
        runs.trials().empty() || runs.current() ? runs.current() : &runs.trials().back();
    if (trial != nullptr && !probe.isForGpu)
        probe.threads = trial->measurement.threads;
    return probe;
}

void RooflinePage::refresh()
{
    // A probe and a kernel would slow each other down, so they take turns.
    if (m_probe != wantedProbe() && !document().runs().isRunning())
        startProbe(false);
    if (!m_pause.isActive())
        runIfNew();
    predictTrials();
}

void RooflinePage::startProbe(bool isFresh)
{
    m_probe = wantedProbe();
    m_ceilings.reset();
    m_roofline->setFigure({.title = msg("Measuring the ceilings…"),
                           .subtitle = msg("This takes a few seconds, and only the first time.")});
    m_latency->setFigure({});
    Probe probe = *m_probe;
    probe.isFresh = isFresh;
    worker().run([probe](const Progress& progress) { return ceilingsOf(probe, progress); },
                 [this](Result<Ceilings> ceilings) {
                     if (!ceilings) {
                         m_roofline->setFigure({.title = ceilings.error().message,
                                                .subtitle = ceilings.error().hint});
                         return;
                     }
                     m_ceilings = std::move(*ceilings);
                     const int chosen = m_level->currentIndex();
                     while (m_level->count() > 1)
                         m_level->removeItem(1);
                     for (const Ceilings::Level& level : m_ceilings->levels) {
                         const QString name = QString::fromStdString(level.name);
                         m_level->addItem(tr("Bytes from %1").arg(name), name);
                     }
                     m_level->setCurrentIndex(chosen < m_level->count() ? chosen : 0);
                     m_latency->setFigure(latencyFigure(*m_ceilings));
                     invalidate();
                 });
}

void RooflinePage::runIfNew()
{
    Runs& runs = document().runs();
    if (!isVisible() || !m_runsEachEdit->isChecked() || !m_ceilings || runs.current() ||
        document().problem() || m_lastStarted == document().experiment())
        return;
    // A half-typed step is skipped, and would leave a second point for the same nest.
    const Study& study = *document().study();
    if (study.experiment.schedule != document().experiment().schedule ||
        std::ranges::count(study.scheduled.steps, StepOutcome::Verdict::Invalid,
                           &StepOutcome::verdict) > 0)
        return;
    m_lastStarted = document().experiment();
    runs.startAutomatically();
}

void RooflinePage::predictTrials()
{
    std::vector<Trial> trials = document().runs().trials();
    std::erase_if(trials, [isGpu = wantedProbe().isForGpu](const Trial& trial) {
        return trial.measurement.ranOnGpu != isGpu;
    });
    trials.erase(trials.begin(), trials.end() - std::min(std::ssize(trials), kMostPoints));
    const auto work = [trials, known = m_runs,
                       options = document().runs().options()](const Progress& progress) {
        std::vector<RooflineRun> runs;
        for (const Trial& trial : trials) {
            const auto old = std::ranges::find(
                known, trial.study, [](const RooflineRun& run) { return run.trial.study; });
            if (old != known.end())
                runs.push_back(*old);
            else if (const auto prediction = predictionOf(trial, options, progress))
                runs.push_back({trial, *prediction});
        }
        return runs;
    };
    m_predictor->run(work, [this](std::vector<RooflineRun> runs) {
        m_runs = std::move(runs);
        showFigures();
    });
    showFigures();
}

void RooflinePage::showFigures()
{
    const Trial* current = document().runs().current();
    const RooflineRun* subject = nullptr;
    for (const RooflineRun& run : m_runs)
        if (current != nullptr && run.trial.study == current->study)
            subject = &run;
    m_status->setMessage(m_ceilings ? statusOf(document().runs(), subject) : Message());
    if (!m_ceilings)
        return;
    // While an edit is being measured, the axis stays that of the last run.
    std::string level = m_level->currentData().toString().toStdString();
    if (level.empty())
        level = m_runs.empty() ? m_ceilings->levels.back().name
                               : tightestLevel(subject ? *subject : m_runs.back(), *m_ceilings);
    m_roofline->setFigure(rooflineFigure(*m_ceilings, m_runs, subject, level));
}

} // namespace tilescope::inline pages::inline roofline

#include "app/pages/result/result_page.h"

#include "app/document/runs.h"
#include "core/experiment/outcome/prediction.h"
#include "core/experiment/scores.h"
#include "core/experiment/wording.h"

#include <QPushButton>

namespace tilescope::inline pages::inline result {
namespace {

ResultSnapshot snapshotOf(const Trial& trial)
{
    const Measurement& measurement = trial.measurement;
    const std::string sizes = parametersText(trial.study->parameters);
    const Message source = measurement.isRecorded
                               ? msg("Recorded on %1, as there is no GPU here", measurement.device)
                               : msg("Measured");
    return {.heading = verdictOf(measurement),
            .remark = sizes.empty() ? source : msg("%1  ·  %2", source, sizes),
            .isRefusal = measurement.verdict == Measurement::Verdict::Wrong,
            .findings = findingsOf(measurement),
            .arrays = checkedArrays(*trial.study->original, measurement),
            .trial = trial};
}

} // namespace

ResultPage::ResultPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_view(new ResultView),
      m_button(new QPushButton),
      m_progress(new ProgressBar(tr("Progress of the real run")))
{
    m_button->setObjectName("start");
    const QMargins margins(ResultView::kMargin, 0, ResultView::kMargin, 14);
    QHBoxLayout* controls = rowIn(nullptr, 16, margins, {m_button, {m_progress, 3}, nullptr});
    stackIn(this, 0, {}, {{m_view, 1}, controls});

    Runs& runs = document.runs();
    connect(m_button, &QPushButton::clicked, this,
            [&runs] { runs.isRunning() ? runs.cancel() : runs.start(); });
    connect(&runs, &Runs::changed, this, &ResultPage::invalidate);
    connect(&runs, &Runs::progressed, m_progress, &ProgressBar::setShare);
}

void ResultPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    m_view->draw(painter, area, theme);
}

std::vector<Figure> ResultPage::figures() const
{
    std::vector<Figure> bars;
    if (const ResultSnapshot& shown = m_view->snapshot(); shown.trial) {
        for (const Metric& score : measuredScores(shown.trial->measurement))
            bars.push_back(figureOf(score, shown.heading));
    }
    return bars;
}

void ResultPage::refresh()
{
    const Runs& runs = document().runs();
    const Trial* trial = runs.failure() ? nullptr : runs.current();
    m_button->setText(runs.isRunning() ? tr("Cancel") : trial ? tr("Run again") : tr("Run it"));
    m_progress->setBusy(runs.isRunning());
    if (trial == nullptr)
        showNotice();
    else if (trial->study != m_shown)
        showTrial(*trial);
}

void ResultPage::showTrial(const Trial& trial)
{
    m_shown = trial.study;
    worker().stream([this, trial, options = document().runs().options()](
                        const Progress& progress, const Worker::Deliver& deliver) {
        ResultSnapshot snapshot = snapshotOf(trial);
        const auto show = [&] { deliver([this, snapshot] { m_view->setSnapshot(snapshot); }); };
        // The verdict does not wait for misses that have to be counted exactly.
        bool isShown = false;
        const Progress showingFirst([&](double share) {
            if (share > 0 && !std::exchange(isShown, true))
                show();
            return progress.proceed(share);
        });
        if (const Result<Prediction> prediction = predictionOf(trial, options, showingFirst))
            std::ranges::move(missFindings(*prediction, trial.measurement),
                              std::back_inserter(snapshot.findings));
        show();
    });
}

void ResultPage::showNotice()
{
    worker().cancel();
    m_shown.reset();
    const Runs& runs = document().runs();
    if (const std::optional<Diagnostic>& failure = runs.failure()) {
        const bool lacks = failure->kind == Diagnostic::Kind::Missing;
        m_view->setSnapshot(
            {.heading = lacks ? msg("This computer cannot run it") : msg("The run gave no result"),
             .isRefusal = !lacks,
             .findings = {{msg("Why"), failure->message}, {msg("What to do"), failure->hint}}});
        return;
    }
    m_view->setSnapshot(
        {.heading = runs.isRunning() ? msg("Running…") : msg("This variant has not run yet"),
         .findings = {{msg("Compile"), msg("This very nest becomes C or CUDA, at the real size.")},
                      {msg("Check"),
                       msg("Its results are compared with the reference's, the pinned version's or "
                           "the unscheduled program's. Wrong ones are marked here.")},
                      {msg("Time"), msg("It runs several times, beside OpenBLAS or cuBLAS if one "
                                        "does the same job.")}}});
}

} // namespace tilescope::inline pages::inline result

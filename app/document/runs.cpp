#include "app/document/runs.h"

#include "app/document/document.h"
#include "app/document/kernel_analysis.h"
#include "core/experiment/reference/reference.h"
#include "kernels/runner/client/measure.h"

namespace tilescope::inline document {
namespace {

constexpr int kPauseBeforeRunMs = 200;

/// A step that the user saw proved may fail at the real size. Skipping it there would measure
/// another nest than the one on screen.
Result<void> checkSameSteps(const Study& real, const std::shared_ptr<const Study>& shown)
{
    if (!shown || shown->experiment.schedule != real.experiment.schedule)
        return {};
    const std::vector<StepOutcome>& steps = real.scheduled.steps;
    for (std::size_t at = 0; at < std::min(steps.size(), shown->scheduled.steps.size()); ++at) {
        if (steps[at].isSkipped() && !shown->scheduled.steps[at].isSkipped())
            return refusal(steps[at].span,
                           msg("At the real size, %1 fails. %2", code(steps[at].text),
                               steps[at].problem->message),
                           steps[at].problem->hint);
    }
    return {};
}

/// The pinned version is the reference only of the document's own program, not of its variants in
/// other types.
Measure measurerWith(const std::shared_ptr<const Study>& pinned, const std::string& program,
                     const RunOptions& options)
{
    return [=](const Study& study, const Progress& progress) {
        return measureStudy(measure, study, options, progress,
                            study.experiment.program == program ? pinned.get() : nullptr);
    };
}

/// Empty unless a real run is now compared with another program, which is pinned.
std::string pinnedProgramOf(const Document& document)
{
    const Experiment& experiment = document.experiment();
    const std::shared_ptr<const Study>& pinned = document.pinned();
    return pinned && !hasReference(experiment) && pinned->experiment.program != experiment.program
               ? pinned->experiment.program
               : "";
}

} // namespace

Runs::Runs(Document& document)
    : QObject(&document), m_document(document), m_worker(new Worker(this, document.hold()))
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(kPauseBeforeRunMs);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        if (!current())
            startAutomatically();
    });
    connect(m_worker, &Worker::progressed, this, &Runs::progressed);
    for (const auto signal : {&Document::experimentChanged, &Document::pinnedChanged})
        connect(&document, signal, this, &Runs::followEdit);
    connect(&document, &Document::wasReset, this, [this] {
        cancel();
        clear();
    });
}

void Runs::start()
{
    // The run has its own check, at the real size. A fault that shows only at the watched size is
    // a fault all the same.
    if (const KernelAnalysis& kernels = m_document.kernels();
        kernels.fault() && kernels.isCurrent(kernels.checked().study)) {
        m_failure = kernels.fault()->problem;
        m_failure->message = msg("A kernel with a fault is not run. %1", m_failure->message);
        cancel();
        return;
    }
    startEach({{.experiment = m_document.experiment()}});
}

void Runs::startAutomatically()
{
    start();
    m_wasAutomatic = true;
}

void Runs::startEach(std::vector<Version> versions)
{
    m_wasAutomatic = false;
    m_waiting = std::move(versions);
    m_failure.reset();
    measureNext();
    emit changed();
}

void Runs::measureNext()
{
    m_isRunning = !m_waiting.empty();
    if (!m_isRunning)
        return;
    measureVersion(m_waiting.front());
    m_waiting.erase(m_waiting.begin());
}

void Runs::measureVersion(const Version& version)
{
    const bool isOwnProgram = version.experiment.program == m_document.experiment().program;
    const auto work = [experiment = version.experiment,
                       shown = isOwnProgram ? m_document.study() : nullptr,
                       measurer = measurers()(m_options),
                       pinnedProgram = isOwnProgram ? pinnedProgramOf(m_document) : ""](
                          const Progress& progress) -> Result<Trial> {
        const StudyOptions options{.schedule = {.findsRepairs = false},
                                   .assumedSize = Document::kAssumedSize};
        Result<Study> study =
            prepareStudy(experiment, Scale::Real, options, progress.part(0, 0.05));
        if (!study)
            return failureOf(study);
        return checkSameSteps(*study, shown)
            .and_then([&] { return measurer(*study, progress.part(0.05, 1)); })
            .map([&](Measurement measurement) {
                return Trial{std::make_shared<const Study>(std::move(*study)),
                             std::move(measurement), pinnedProgram};
            });
    };
    m_worker->run(work, [this, name = version.name](Result<Trial> trial) {
        measureNext();
        if (trial)
            return add(std::move(*trial));
        m_failure = trial.error();
        if (!name.empty()) {
            // Its position is in the version's text, which the editor may not hold.
            m_failure->span = {};
            m_failure->message = msg("%1 did not run. %2", name, m_failure->message);
        }
        emit changed();
    });
}

void Runs::cancel()
{
    m_worker->cancel();
    m_waiting.clear();
    m_isRunning = false;
    emit changed();
}

const Trial* Runs::current() const
{
    // A trial says nothing of the version that was pinned after it.
    const std::string pinned = pinnedProgramOf(m_document);
    const auto latest = std::find_if(m_trials.rbegin(), m_trials.rend(), [&](const Trial& trial) {
        return isSameRun(trial.study->experiment, m_document.experiment()) &&
               (trial.pinnedProgram == pinned ||
                (pinned.empty() && trial.measurement.mismatches.empty()));
    });
    return latest == m_trials.rend() ? nullptr : &*latest;
}

void Runs::add(Trial trial)
{
    std::erase_if(m_trials, [&](const Trial& other) {
        return isSameRun(other.study->experiment, trial.study->experiment) &&
               other.measurement.threads == trial.measurement.threads;
    });
    m_trials.push_back(std::move(trial));
    emit trialAdded(m_trials.back());
    emit trialsChanged();
    emit changed();
}

void Runs::clear()
{
    m_trials.clear();
    emit trialsChanged();
    emit changed();
}

void Runs::setOptions(const RunOptions& options)
{
    const bool isElsewhere = options.via != m_options.via;
    m_options = options;
    if (isElsewhere) {
        cancel();
        clear();
    }
}

void Runs::setAutomatic(bool isAutomatic)
{
    m_isAutomatic = isAutomatic;
    followEdit();
}

std::function<Measure(const RunOptions&)> Runs::measurers() const
{
    return std::bind_front(measurerWith, m_document.pinned(), m_document.experiment().program);
}

Measure Runs::liveMeasurer() const
{
    RunOptions options = m_options;
    options.acceptsRecording = false;
    return measurers()(options);
}

void Runs::followEdit()
{
    m_failure.reset();
    if (m_isAutomatic)
        m_pause.start();
    else
        m_pause.stop();
    emit changed();
}

} // namespace tilescope::inline document

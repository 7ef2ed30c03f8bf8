#include "app/window/trace_opener.h"

#include "core/analysis/address_trace.h"
#include "core/base/text_file.h"
#include "core/experiment/trace_study.h"

#include <QFileInfo>
#include <QLabel>
#include <QProgressDialog>

namespace tilescope::inline window {
namespace {

/// A trace up to this long opens on the toy cache, where each line can be watched.
constexpr std::int64_t kMostToyRecords = 100'000;

/// The experiment on a trace that the file stands for, if it does.
std::optional<Experiment> traceExperimentIn(const std::filesystem::path& path)
{
    if (isTraceFile(path))
        return experimentOnTrace(path);
    const Result<Experiment> written = readTextFile(path).and_then(
        [&](const std::string& text) { return parseExperiment(text, path.parent_path()); });
    return written && written->trace ? std::optional(*written) : std::nullopt;
}

} // namespace

TraceOpener::TraceOpener(OpenedFile& file, QWidget& window)
    : QObject(&window), m_file(file), m_window(window), m_worker(new Worker(this))
{
    connect(m_worker, &Worker::busyChanged, this, [this](bool isBusy) {
        if (!isBusy && m_progress)
            std::exchange(m_progress, nullptr)->deleteLater();
    });
    // A trace that arrived later would replace what the user has opened or edited meanwhile.
    connect(&file, &OpenedFile::changed, m_worker, &Worker::cancel);
}

bool TraceOpener::open(const QString& name)
{
    m_worker->cancel();
    const std::optional<Experiment> experiment = traceExperimentIn(name.toStdString());
    if (!experiment)
        return false;
    const TraceFile trace = *experiment->trace;
    const auto finish = [this, name,
                         experiment](const Result<std::shared_ptr<const AddressTrace>>& read) {
        if (!read) {
            emit failed(
                inFile(QString::fromStdString(experiment->trace->path().string()), read.error())
                    .value());
        } else if (isTraceFile(name.toStdString())) {
            Experiment fresh = *experiment;
            if ((*read)->size() <= kMostToyRecords)
                fresh.machine = chooseMachine("toy-cache").value();
            m_file.startFrom(std::move(fresh));
            OpenedFile::remember(QFileInfo(name).absoluteFilePath());
        } else if (const Result<void> opened = m_file.open(name, experiment->trace); !opened) {
            emit failed(opened.error());
        }
    };
    m_worker->run([trace](const Progress& progress) { return trace.read(progress); }, finish);
    showProgress(trace);
    return true;
}

void TraceOpener::showProgress(const TraceFile& trace)
{
    constexpr int kSteps = 1000;
    constexpr int kLeastWaitMs = 300;
    auto* dialog = new QProgressDialog({}, tr("Cancel"), 0, kSteps + 1, &m_window);
    auto* label =
        new QLabel(tr("Reading %1").arg(QString::fromStdString(trace.path().filename().string())));
    label->setTextFormat(Qt::PlainText);
    dialog->setLabel(label);
    dialog->setMinimumDuration(kLeastWaitMs);
    dialog->setValue(0);
    connect(dialog, &QProgressDialog::canceled, m_worker, &Worker::cancel);
    connect(m_worker, &Worker::progressed, dialog,
            [dialog](double share) { dialog->setValue(qRound(share * kSteps)); });
    m_progress = dialog;
}

} // namespace tilescope::inline window

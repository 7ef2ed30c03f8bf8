#include "app/window/source_file.h"

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QScopedValueRollback>
#include <QTimer>

namespace tilescope::inline window {
namespace {

constexpr int kReloadPauseMs = 200;

/// The file's new sizes, except for those that the user has changed since `loaded`.
Parameters withUsersSizes(Parameters fresh, const Parameters& loaded, const Parameters& current)
{
    for (const Parameter& size : current)
        if (valueOf(loaded, size.name) != size.value)
            setValue(fresh, size.name, size.value);
    return fresh;
}

} // namespace

SourceFile::SourceFile(Document& document, OpenedFile& opened, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_opened(opened),
      m_reader(new Worker(this)),
      m_watcher(new QFileSystemWatcher(this)),
      m_pause(new QTimer(this))
{
    m_pause->setSingleShot(true);
    m_pause->setInterval(kReloadPauseMs);
    connect(m_watcher, &QFileSystemWatcher::fileChanged, m_pause, qOverload<>(&QTimer::start));
    // Many editors save by replacing the file, and a watcher then forgets it.
    connect(m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_watcher->files().contains(m_path) && QFileInfo::exists(m_path))
            m_pause->start();
    });
    connect(m_pause, &QTimer::timeout, this,
            [this] { m_reader->isBusy() ? m_pause->start() : read(Reason::ChangedOnDisk); });
    connect(&document, &Document::wasReset, this, [this] {
        if (!m_isStarting)
            close();
    });
    connect(&opened, &OpenedFile::changed, this, [this] {
        if (m_loaded && !m_opened.path().isEmpty())
            close();
    });
}

void SourceFile::open(const QString& path, const ImportOptions& options)
{
    close();
    m_path = QFileInfo(path).absoluteFilePath();
    m_options = options;
    read(Reason::Opened);
}

void SourceFile::pick(const QString& kernel)
{
    m_options.function = kernel.toStdString();
    m_options.launch.clear();
    read(Reason::Picked);
}

void SourceFile::continueFrom(const SourceFile& other)
{
    m_path = other.m_path;
    m_options = other.m_options;
    m_loaded = other.m_loaded;
    if (!m_path.isEmpty())
        read(Reason::ChangedOnDisk);
}

void SourceFile::cancelOpening()
{
    if (!m_loaded)
        close();
}

void SourceFile::close()
{
    m_reader->cancel();
    m_pause->stop();
    m_path.clear();
    watch({});
    m_kernels.clear();
    m_loaded.reset();
    m_waiting.reset();
    emit changed();
}

void SourceFile::read(Reason reason)
{
    const auto work = [path = m_path.toStdString(), options = m_options](const Progress& progress) {
        CFileReading reading = readCFile(path, options, progress);
        if (reading.imported)
            reading.imported->experiment = withWatchedScale(reading.imported->experiment);
        return reading;
    };
    m_reader->run(work, [this, reason](CFileReading reading) { take(std::move(reading), reason); });
}

void SourceFile::watch(const InputFiles& files)
{
    if (const QStringList old = m_watcher->files() + m_watcher->directories(); !old.isEmpty())
        m_watcher->removePaths(old);
    for (const std::filesystem::path& file : files)
        m_watcher->addPath(QString::fromStdString(file.string()));
    if (!files.empty())
        m_watcher->addPath(QFileInfo(m_path).path());
}

void SourceFile::take(CFileReading reading, Reason reason)
{
    // An edit may change which kernel looks likeliest, but the user is working on this one.
    if (reason == Reason::ChangedOnDisk && m_options.function.empty() &&
        reading.kernel != m_kernel && std::ranges::count(reading.kernels, m_kernel) > 0) {
        m_options.function = m_kernel;
        return read(reason);
    }
    watch(reading.files);
    m_kernels = reading.kernels;
    m_kernel = reading.kernel;
    m_waiting.reset();
    if (!reading.imported) {
        emit noticed(inFile(m_path, reading.imported.error()).value());
    } else if (!m_loaded && (reason == Reason::Opened || !m_opened.hasUnsavedWork())) {
        const QScopedValueRollback starting(m_isStarting, true);
        m_opened.startFrom(reading.imported->experiment, reading.files);
        m_loaded = reading.imported->experiment;
        tellNotes(*reading.imported);
    } else if (!m_loaded) {
        emit noticed({Diagnostic::Kind::Note,
                      {},
                      msg("The file can be converted now, but this window has unsaved changes."),
                      msg("Open the file again to load it.")});
    } else if (reason == Reason::Picked || reading.imported->experiment != *m_loaded) {
        m_waiting = std::move(*reading.imported);
        if (reason == Reason::Picked || m_document.experiment().program == m_loaded->program)
            reload();
    }
    emit changed();
}

void SourceFile::reload()
{
    if (!m_waiting)
        return;
    const ImportedC imported = *std::exchange(m_waiting, std::nullopt);
    const Experiment& fresh = imported.experiment;
    const Experiment loaded = *std::exchange(m_loaded, fresh);
    m_opened.followSources(fresh.program, imported.files);
    m_document.edit(tr("Load from the file"), [&](Experiment& experiment) {
        experiment.program = fresh.program;
        experiment.parameters =
            withUsersSizes(fresh.parameters, loaded.parameters, experiment.parameters);
        experiment.realParameters =
            withUsersSizes(fresh.realParameters, loaded.realParameters, experiment.realParameters);
        if (fresh.machine != loaded.machine) {
            experiment.machine = fresh.machine;
            experiment.realMachine = fresh.realMachine;
        }
    });
    tellNotes(imported);
    emit changed();
}

void SourceFile::tellNotes(const ImportedC& imported)
{
    std::vector<Diagnostic> notes = imported.notes;
    if (!imported.unusedNames.empty())
        notes.insert(notes.begin(), unusedNamesNote(imported.unusedNames));
    if (notes.empty()) {
        emit settled();
        return;
    }
    // The first note is the heading, and the others follow as its hint.
    Diagnostic all = inFile(m_path, notes.front()).value();
    for (std::size_t at = 1; at < notes.size(); ++at)
        all.hint = all.hint.empty() ? notes[at].message : msg("%1 %2", all.hint, notes[at].message);
    emit noticed(all);
}

} // namespace tilescope::inline window

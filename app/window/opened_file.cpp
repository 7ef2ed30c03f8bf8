#include "app/window/opened_file.h"

#include "app/document/file_kinds.h"
#include "app/document/versions.h"
#include "core/base/text_file.h"
#include "core/experiment/annotations.h"
#include "core/experiment/examples.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/trace_study.h"
#include "core/parse/parser.h"

#include "app/widgets/settings.h"
#include <QFileInfo>

namespace tilescope::inline window {
namespace {

constexpr const char* kRecentKey = "recentFiles";

/// The sizes that only the window has assumed, which a file must spell out.
Parameters assumedSizes(const Experiment& experiment)
{
    // The assumed sizes are those that change when the assumption does.
    const auto parse = [&](std::int64_t size) {
        return parseProgram(experiment.program, experiment.parameters, {.assumedSize = size});
    };
    const Result<ParsedProgram> usual = parse(Document::kAssumedSize);
    const Result<ParsedProgram> other = parse(2 * Document::kAssumedSize);
    Parameters assumed;
    if (usual && other) {
        for (const auto& [name, value] : usual->parameters)
            if (value == Document::kAssumedSize && valueOf(other->parameters, name) == 2 * value)
                assumed.push_back({name, value});
    }
    return assumed;
}

void nameAssumedSizes(Experiment& experiment)
{
    for (const Parameter& size : assumedSizes(experiment))
        experiment.parameters.push_back(size);
}

} // namespace

Failure inFile(const QString& name, Diagnostic problem)
{
    const std::string file = QFileInfo(name).fileName().toStdString();
    if (problem.span.line > 0)
        problem.message = msg("%1, line %2, column %3: %4", code(file), problem.span.line,
                              problem.span.column, problem.message);
    return Failure(std::move(problem));
}

OpenedFile::OpenedFile(Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    connect(&document, &Document::wasReset, this,
            [this] { m_saved = m_document.annotatedExperiment(); });
    connect(&document, &Document::annotationsChanged, this, &OpenedFile::changed);
    connect(&document, &Document::experimentChanged, this, &OpenedFile::changed);
}

Result<void> OpenedFile::open(const QString& name, const std::optional<TraceFile>& trace)
{
    if (Result<void> known = checkFileKind(name.toStdString()); !known)
        return known;
    const QFileInfo file(name);
    const std::optional<std::string_view> example =
        file.isFile() ? std::nullopt : exampleText(name.toStdString());
    Result<std::string> text = example ? std::string(*example) : readTextFile(name.toStdString());
    if (!text)
        return inFile(name, text.error());
    Result<Experiment> experiment = parseExperiment(*text, file.absolutePath().toStdString());
    if (!experiment)
        return inFile(name, experiment.error());
    if (experiment->trace == trace)
        experiment->trace = trace;
    if (!example)
        remember(file.absoluteFilePath());
    adopt(std::move(*experiment), std::move(*text), example ? QString() : file.absoluteFilePath());
    return {};
}

void OpenedFile::startFrom(Experiment experiment, InputFiles sources)
{
    adopt(std::move(experiment), {}, {});
    m_sources = std::move(sources);
}

void OpenedFile::followSources(std::string program, InputFiles sources)
{
    m_saved.program = std::move(program);
    m_sources = std::move(sources);
}

void OpenedFile::continueFrom(const OpenedFile& other)
{
    // Recovered work may have no saved state to go back to.
    adopt(other.m_saved.program.empty() ? other.m_document.experiment() : other.m_saved,
          other.m_text, other.m_path);
    m_saved = other.m_saved;
    m_sources = other.m_sources;
    emit changed();
    m_document.edit(tr("Unsaved changes"),
                    [&](Experiment& experiment) { experiment = other.m_document.experiment(); });
    m_document.setAnnotations(other.m_document.annotations());
}

Result<void> OpenedFile::resume(const QString& path, const std::string& text)
{
    const Result<Experiment> work =
        parseExperiment(text, std::filesystem::path(path.toStdString()).parent_path());
    if (!work)
        return failureOf(work);
    if (QFileInfo(path).isFile() && open(path)) {
        m_document.edit(tr("Unsaved changes"), [&](Experiment& experiment) { experiment = *work; });
        m_document.setAnnotations(*work->annotations);
    } else {
        adopt(*work, text, {});
        m_saved = {}; // none of it is in a file
        emit changed();
    }
    return {};
}

void OpenedFile::adopt(Experiment experiment, std::string text, const QString& path)
{
    m_path = path;
    m_sources.clear();
    m_text = std::move(text);
    m_document.reset(std::move(experiment));
}

Result<void> OpenedFile::saveAs(const QString& path)
{
    if (!isSameFile(path.toStdString(), m_path.toStdString())) {
        if (Result<void> allowed = checkOutputOfWindow(*this, path); !allowed)
            return allowed;
    }
    m_document.versions().keepCurrentRun();
    m_document.edit(tr("Name the sizes"), nameAssumedSizes);
    Experiment kept = m_document.experiment();
    if (Result<void> rescued = rescueLostTrace(kept, path.toStdString()); !rescued)
        return rescued;
    Annotations annotations = m_document.annotations();
    for (Version& version : annotations.versions) {
        nameAssumedSizes(version.experiment);
        if (version.experiment.trace == m_document.experiment().trace)
            version.experiment.trace = kept.trace;
    }
    m_document.setAnnotations(std::move(annotations));
    m_document.edit(tr("Keep a copy of the trace"),
                    [&](Experiment& experiment) { experiment.trace = kept.trace; });
    Result<std::string> text =
        saveExperiment(m_document.annotatedExperiment(), path.toStdString(), m_text, folder());
    if (!text)
        return failureOf(text);
    m_path = QFileInfo(path).absoluteFilePath();
    m_text = std::move(*text);
    m_saved = m_document.annotatedExperiment();
    remember(m_path);
    emit changed();
    return {};
}

bool OpenedFile::hasUnsavedWork() const
{
    const Experiment& now = m_document.experiment();
    if (!m_path.isEmpty())
        return isModified();
    const bool hasOwnMachine = now.machine.name.empty() && now.machine != m_saved.machine;
    return now.program != m_saved.program || now.schedule != m_saved.schedule || hasOwnMachine ||
           m_document.annotations() != *m_saved.annotations;
}

std::string OpenedFile::currentText() const
{
    return experimentText(m_document.annotatedExperiment(), m_text, folder());
}

bool OpenedFile::isChangedOnDisk() const
{
    // A file that can no longer be read, say in another encoding, has changed too.
    return QFileInfo::exists(m_path) && readTextFile(m_path.toStdString()) != m_text;
}

InputFiles OpenedFile::inputFiles() const
{
    InputFiles files = m_sources;
    files.emplace_back(m_path.toStdString());
    for (const Experiment* experiment : {&m_saved, &m_document.experiment()})
        std::ranges::copy(machineFilesOf(*experiment, folder()), std::back_inserter(files));
    return files;
}

QStringList OpenedFile::recentFiles()
{
    return userSettings().value(kRecentKey).toStringList();
}

void OpenedFile::remember(const QString& path)
{
    constexpr int kMostRecent = 10;
    QStringList files = recentFiles();
    files.removeAll(path);
    files.prepend(path);
    userSettings().setValue(kRecentKey, files.mid(0, kMostRecent));
}

std::filesystem::path OpenedFile::folder() const
{
    return std::filesystem::path(m_path.toStdString()).parent_path();
}

} // namespace tilescope::inline window

#include "app/document/c_import.h"

#include "app/document/refusals.h"
#include "core/base/os/process.h"
#include "core/base/os/this_process.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/experiment/wording.h"
#include "core/parse/import/assumed_size.h"
#include "core/parse/parser.h"

#include <QDeadlineTimer>
#include <nlohmann/json.hpp>
#include <set>

namespace tilescope::inline document {
namespace {

namespace fs = std::filesystem;

constexpr int kLongestImportSeconds = 20;
using Json = nlohmann::json;

// The parts of the importer's answer. A member that the answer lacks keeps its default.
struct ImporterPlace {
    std::string file;
    int line = 0;
    int column = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ImporterPlace, file, line, column)

struct ImporterLine {
    std::string text;
    ImporterPlace place;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ImporterLine, text, place)

struct ImporterSize {
    std::string name;
    std::int64_t value = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ImporterSize, name, value)

struct ImporterRemark {
    std::string reason, text;
    ImporterPlace place;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ImporterRemark, reason, text, place)

struct ImporterVersion {
    /// "data" has all that the file sets up, "sizes" all but the arrays' contents, and "alone"
    /// none.
    std::string kind;
    ImporterRemark refusal;
    std::vector<ImporterLine> lines;
    std::vector<ImporterSize> parameters;
    std::vector<ImporterRemark> notes;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ImporterVersion, kind, refusal, lines, parameters,
                                                notes)

struct ImporterAnswer {
    std::string function;
    ImporterRemark error; ///< The compiler's, if no kernel is found.
    bool hasStrayCode = false;
    std::vector<ImporterVersion> versions;
    std::vector<std::string> kernels, unused, files;
    bool isSequence = false; ///< The launches in `main` belong together.
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ImporterAnswer, function, error, hasStrayCode,
                                                versions, kernels, unused, files, isSequence)

Json requestFor(const fs::path& path, const std::string& text, const ImportOptions& options)
{
    std::vector<std::string> arguments;
    Json sizes = Json::object();
    for (const std::string& define : options.defines) {
        const QString setting = QString::fromStdString(define);
        arguments.push_back("-D" + define);
        bool isInteger = false;
        if (const qint64 value = setting.section('=', 1).toLongLong(&isInteger); isInteger)
            sizes[setting.section('=', 0, 0).toStdString()] = value;
    }
    for (const std::string& folder : options.includeFolders)
        arguments.push_back("-I" + fs::absolute(folder).string());
    return {{"file", path.string()},           {"text", text},
            {"arguments", arguments},          {"sizes", sizes},
            {"function", options.function},    {"launch", options.launch},
            {"usesInputs", options.usesInputs}};
}

Result<ImporterAnswer> askImporter(const Json& request, const Progress& progress)
{
    const std::string program = os::thisProgram().replace_filename("tilescope-import").string();
    const QDeadlineTimer deadline{std::chrono::seconds(kLongestImportSeconds)};
    bool isWanted = true;
    const Progress untilDeadline([&](double) {
        isWanted = progress.proceed();
        return isWanted && !deadline.hasExpired();
    });
    const auto result = os::runProcess(
        {program}, {.input = request.dump(-1, ' ', false, Json::error_handler_t::replace)},
        untilDeadline);
    if (!result)
        return missing(msg("Cannot start %1, which reads C files.", code(program)),
                       msg("Build or install Tilescope again."));
    if (!isWanted)
        return cancelled();
    try {
        return Json::parse(result->output).get<ImporterAnswer>();
    } catch (const Json::exception&) {
        return badInput({}, msg("This C file is too large or too tangled to convert."),
                        msg("Copy its kernel into a file of its own."));
    }
}

/// The span of a place that the importer reports; empty if the place is in a header.
Span spanAt(const ImporterPlace& place, const fs::path& path)
{
    if (place.file != path.string())
        return {};
    return {Span::Text::File, place.line, place.column, 1};
}

/// Names the line in the message if it is not in the opened file, so that a span cannot tell it.
Diagnostic placed(Diagnostic problem, const ImporterPlace& place, const fs::path& path)
{
    problem.span = spanAt(place, path);
    if (problem.span.text == Span::Text::None && fs::exists(place.file))
        problem.message = msg("Line %1 of %2: %3", place.line, code(place.file), problem.message);
    return problem;
}

Diagnostic refusalIn(const ImporterRemark& remark, const fs::path& path)
{
    return placed(importRefusal(remark.reason, remark.text, {}), remark.place, path);
}

Failure withoutKernel(const ImporterAnswer& answer, const fs::path& path,
                      const ImportOptions& options)
{
    const Message kernels = answer.kernels.empty()
                                ? Message()
                                : msg("Its kernels are %1.", code(joined(answer.kernels, ", ")));
    if (!options.launch.empty() && (answer.error.reason.empty() || !answer.kernels.empty()))
        return badInput(
            {},
            msg("This file has no %1 function for %2.", code("__global__"), code(options.launch)),
            kernels);
    if (!options.function.empty() && (answer.error.reason.empty() || !answer.kernels.empty()))
        return badInput({}, msg("This file defines no function %1.", code(options.function)),
                        kernels);
    if (!answer.error.reason.empty())
        return Failure(refusalIn(answer.error, path));
    return badInput({}, msg("No function in this file has a loop."),
                    msg("Open the file that holds the kernel."));
}

/// One note for each reason.
void addNotes(const std::vector<ImporterRemark>& remarks, const fs::path& path, ImportedC& imported)
{
    std::set<std::string> done;
    for (const ImporterRemark& first : remarks) {
        if (!done.insert(first.reason).second)
            continue;
        std::vector<std::string> names;
        for (const ImporterRemark& remark : remarks) {
            const std::string name =
                remark.text.empty() ? std::to_string(remark.place.line) : remark.text;
            if (remark.reason == first.reason && std::ranges::count(names, name) == 0)
                names.push_back(name);
        }
        imported.notes.push_back(
            importNote(first.reason, joined(names, ", "), spanAt(first.place, path)));
    }
}

MachineChoice machineFor(const std::string& program)
{
    return chooseMachine(hasWord(program, "__global__") ? "h100" : "host").value();
}

/// Chooses the machine, and values for the sizes that have none. Fails if it does not parse.
Result<void> complete(ImportedC& imported, std::vector<ImporterRemark>& remarks)
{
    Experiment& experiment = imported.experiment;
    experiment.machine = machineFor(experiment.program);
    const auto parse = [&](std::optional<std::int64_t> assumed) {
        return parseProgram(experiment.program, experiment.parameters, {.assumedSize = assumed});
    };
    if (parse(std::nullopt))
        return {};
    const std::int64_t usual = c::assumedValueOf("size");
    const Result<ParsedProgram> parsed = parse(usual);
    if (!parsed)
        return failureOf(parsed);
    // Without a value that the program lacks, it does not parse.
    const Parameters own = experiment.parameters;
    experiment.parameters = parsed->parameters;
    for (const Parameter& size : parsed->parameters) {
        if (valueOf(own, size.name))
            continue;
        const Parameters with = experiment.parameters;
        std::erase(experiment.parameters, size);
        if (size.value == usual && !parse(std::nullopt)) {
            experiment.parameters = with;
            const std::int64_t value = c::assumedValueOf(size.name);
            setValue(experiment.parameters, size.name, value);
            if (value != usual && !parse(usual))
                experiment.parameters = with;
            remarks.push_back(
                {"assumed",
                 size.name + " = " + std::to_string(*valueOf(experiment.parameters, size.name))});
        }
    }
    return {};
}

/// Tells what a version lacks. `failure` is why the one before it could not be used.
Diagnostic fallbackNote(const std::string& kind, const Diagnostic& failure)
{
    return {Diagnostic::Kind::Note, failure.span,
            kind == "sizes"
                ? msg("The arrays get Tilescope's inputs, and not the file's own data. %1",
                      failure.message)
                : msg("The kernel is taken alone, without the sizes and the data that its caller "
                      "gives it. %1",
                      failure.message)};
}

/// The first version that parses, or else the last one.
Result<ImportedC> chooseVersion(const ImporterAnswer& answer, const fs::path& path,
                                const ImportOptions& options, const ImportedC& blank,
                                const Progress& progress)
{
    std::map<std::string, Diagnostic> failures; // The first of each kind.
    std::set<std::string> tried;
    for (const ImporterVersion& version : answer.versions) {
        const bool isLast = &version == &answer.versions.back();
        if (!progress.proceed())
            return cancelled();
        if (!version.refusal.reason.empty() && isLast)
            return Failure(refusalIn(version.refusal, path));
        if (!version.refusal.reason.empty()) {
            failures.emplace(version.kind, refusalIn(version.refusal, path));
            continue;
        }
        ImportedC imported = blank;
        for (const ImporterLine& line : version.lines) {
            imported.experiment.program += line.text + '\n';
            imported.lineStarts.push_back(spanAt(line.place, path));
        }
        for (const ImporterSize& size : version.parameters)
            imported.experiment.parameters.push_back({size.name, size.value});
        if (!tried.insert(imported.experiment.program).second && !isLast)
            continue;
        std::vector<ImporterRemark> remarks = version.notes;
        if (const Result<void> parsed = complete(imported, remarks); !parsed) {
            // The user can mend it in the window, unless a missing size would hide the true error.
            const Experiment& experiment = imported.experiment;
            if (isLast && parseProgram(experiment.program, experiment.parameters).error().span ==
                              parsed.error().span)
                return imported;
            const std::size_t line =
                std::clamp<std::size_t>(parsed.error().span.line, 1, version.lines.size());
            const Diagnostic failure = placed(parsed.error(), version.lines[line - 1].place, path);
            if (isLast)
                return Failure(failure);
            failures.emplace(version.kind, failure);
            continue;
        }
        const auto before =
            failures.find(version.kind == "alone" && failures.contains("sizes") ? "sizes" : "data");
        if (before != failures.end() && version.kind != "data" &&
            !(version.kind == "sizes" && options.usesInputs))
            imported.notes.push_back(fallbackNote(version.kind, before->second));
        addNotes(remarks, path, imported);
        return imported;
    }
    return withoutKernel(answer, path, options);
}

/// No preprocessor reads bare loops, so what `-D` gives can only be a parameter there.
void readFragment(const std::string& text, const ImportOptions& options, ImportedC& imported)
{
    imported.experiment.program = text;
    imported.experiment.machine = machineFor(text);
    for (const std::string& define : options.defines) {
        const QString setting = QString::fromStdString(define);
        const std::string name = setting.section('=', 0, 0).toStdString();
        bool isInteger = true;
        const qint64 value = name == define ? 1 : setting.section('=', 1).toLongLong(&isInteger);
        if (isInteger && isParameterName(name) && hasWord(text, name))
            setValue(imported.experiment.parameters, name, value);
        else
            imported.unusedNames.push_back(name);
    }
}

/// Whether a file that does not compile is meant as bare loops, so that our own parser should
/// judge it: it parses, or at least has no kernel and needs no header.
bool isFragment(const std::string& text, bool hasNoKernel)
{
    const Result<ParsedProgram> parsed = parseProgram(text, {}, {.assumedSize = 1024});
    const bool hasOwnHeader = text.find("#include \"") != std::string::npos;
    if (parsed)
        return !hasOwnHeader && parsed->nest.loopCount > 0;
    return hasNoKernel && text.find("#include") == std::string::npos &&
           text.find("main") == std::string::npos;
}

} // namespace

Span ImportedC::spanInFile(Span span) const
{
    if (span.text != Span::Text::Program || lineStarts.empty())
        return span;
    const Span start = lineStarts[std::clamp<std::size_t>(span.line, 1, lineStarts.size()) - 1];
    return {start.text, start.line, start.column + span.column - 1, span.length};
}

Diagnostic unusedNamesNote(const std::vector<std::string>& names)
{
    return {Diagnostic::Kind::Note,
            {},
            msg("%1 has no effect on this file.", code("-D " + joined(names, " -D "))),
            msg("Check the spelling, and that the file does not define the name itself.")};
}

CFileReading readCFile(const fs::path& path, const ImportOptions& options, const Progress& progress)
{
    // An absolute path cannot be taken for one of the compiler's options.
    const fs::path file = fs::absolute(path).lexically_normal();
    const std::size_t sizes = options.launch.find("<<<");
    if (!options.launch.empty() &&
        options.launch.find('(', options.launch.find(">>>", sizes)) == std::string::npos)
        return {.imported = badInput(
                    {}, msg("%1 is not a launch.", code(options.launch)),
                    msg("Write it as in CUDA, such as %1.", code("add<<<4, 256>>>(X, Y, 1000)")))};
    const Result<std::string> text = readTextFile(path).map(withPlainLineEnds);
    const Result<ImporterAnswer> answer =
        text ? askImporter(requestFor(file, *text, options), progress) : failureOf(text);
    if (!answer)
        return {.files = {file}, .imported = failureOf(answer)};
    ImportedC imported{{.title = path.stem().string()}};
    imported.files = {file};
    imported.files.insert(imported.files.end(), answer->files.begin(), answer->files.end());
    if (answer->hasStrayCode && options.launch.empty() &&
        isFragment(*text, answer->versions.empty())) {
        readFragment(*text, options, imported);
        return {.files = imported.files, .imported = imported};
    }
    if (answer->isSequence && options.function.empty() && options.launch.empty()) {
        ImportOptions whole = options;
        whole.function = "main";
        if (CFileReading reading = readCFile(path, whole, progress); reading.imported)
            return reading;
    }
    imported.unusedNames = answer->unused;
    return {answer->kernels, answer->function, imported.files,
            chooseVersion(*answer, file, options, imported, progress)};
}

Result<ImportedC> importC(const fs::path& path, const ImportOptions& options,
                          const Progress& progress)
{
    CFileReading reading = readCFile(path, options, progress);
    std::erase(reading.kernels, reading.kernel);
    if (reading.kernel.empty() || reading.kernels.empty() || !options.function.empty() ||
        !options.launch.empty())
        return reading.imported;
    const Message chosen = msg("%1 is taken as the kernel, not %2.", code(reading.kernel),
                               code(joined(reading.kernels, ", ")));
    const Message choose = msg("To choose, mark the loops with %1, or give %2.",
                               code("#pragma scop"), code("--function NAME"));
    if (reading.imported)
        reading.imported->notes.insert(reading.imported->notes.begin(),
                                       {Diagnostic::Kind::Note, {}, chosen, choose});
    else if (Diagnostic& problem = reading.imported.error();
             problem.kind == Diagnostic::Kind::BadInput)
        problem.hint = msg("%1\n  %2 %3", problem.hint, chosen, choose);
    return reading.imported;
}

} // namespace tilescope::inline document

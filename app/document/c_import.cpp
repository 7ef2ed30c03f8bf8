#include "app/document/c_import.h"

#include "app/document/refusals.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/parse/parser.h"

#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace tilescope::inline document {
namespace {

namespace fs = std::filesystem;

constexpr int kLongestImportSeconds = 20;
constexpr int kPollMilliseconds = 20;

std::string stringOf(const QJsonValue& value)
{
    return value.toString().toStdString();
}

QJsonObject requestFor(const fs::path& path, const std::string& text, const ImportOptions& options)
{
    const std::string suffix = lowerCase(path.extension().string());
    QJsonArray arguments{suffix == ".c" || suffix == ".h" ? "-xc" : "-xc++", "-w"};
    QJsonObject sizes;
    for (const std::string& define : options.defines) {
        const QString setting = QString::fromStdString(define);
        arguments.append("-D" + setting);
        bool isInteger = false;
        if (const qint64 value = setting.section('=', 1).toLongLong(&isInteger); isInteger)
            sizes[setting.section('=', 0, 0)] = value;
    }
    for (const std::string& folder : options.includeFolders)
        arguments.append(QString::fromStdString("-I" + fs::absolute(folder).string()));
    return {{"file", QString::fromStdString(path.string())},
            {"text", QString::fromStdString(text)},
            {"arguments", arguments},
            {"sizes", sizes},
            {"function", QString::fromStdString(options.function)}};
}

Result<QJsonObject> askImporter(const QJsonObject& request, const Progress& progress)
{
    std::error_code ignored;
    const fs::path program =
        fs::read_symlink("/proc/self/exe", ignored).parent_path() / "tilescope-import";
    QProcess importer;
    importer.start(QString::fromStdString(program.string()), {});
    if (!importer.waitForStarted())
        return missing(msg("Cannot start %1, which reads C files.", code(program.string())),
                       msg("Build or install Tilescope again."));
    importer.write(QJsonDocument(request).toJson());
    importer.closeWriteChannel();
    const QDeadlineTimer deadline{std::chrono::seconds(kLongestImportSeconds)};
    bool isWanted = progress.proceed();
    while (importer.state() != QProcess::NotRunning &&
           !importer.waitForFinished(kPollMilliseconds)) {
        isWanted = isWanted && progress.proceed();
        if (!isWanted || deadline.hasExpired())
            importer.kill();
    }
    if (!isWanted)
        return cancelled();
    const QJsonDocument answer = QJsonDocument::fromJson(importer.readAllStandardOutput());
    if (!answer.isObject())
        return badInput({}, msg("This C file is too large or too tangled to convert."),
                        msg("Copy its kernel into a file of its own."));
    return answer.object();
}

/// Nowhere, if it lies in a header.
Span spanAt(const QJsonValue& place, const fs::path& path)
{
    if (stringOf(place["file"]) != path.string())
        return {};
    return {Span::Text::File, place["line"].toInt(), place["column"].toInt(), 1};
}

std::string alternativesIn(const QJsonObject& answer)
{
    std::vector<std::string> names;
    for (const QJsonValue name : answer["alternatives"].toArray())
        names.push_back(stringOf(name));
    return joined(names, ", ");
}

Failure faultIn(const QJsonObject& answer, const fs::path& path, const ImportOptions& options)
{
    const QJsonValue place = answer["place"];
    const Span span = spanAt(place, path);
    const std::string text = stringOf(answer["text"]);
    if (answer["fault"] == "header")
        return badInput(span, msg("The header %1 is not found.", code(text)),
                        msg("Put it beside this file, or name its folder with %1.", code("-I")));
    const bool isInHeader = span.text == Span::Text::None && !place["file"].toString().isEmpty();
    if (answer["fault"] == "refusal") {
        Diagnostic refused = importRefusal(stringOf(answer["reason"]), text, span).value();
        if (isInHeader)
            refused.message = msg("Line %1 of %2: %3", place["line"].toInt(),
                                  code(stringOf(place["file"])), refused.message);
        return Failure(std::move(refused));
    }
    if (answer["fault"] == "compile") {
        return badInput(span,
                        isInHeader ? msg("Line %1 of %2 does not compile: %3.",
                                         place["line"].toInt(), code(stringOf(place["file"])), text)
                                   : msg("This does not compile: %1.", text),
                        msg("Mend it, or give a missing macro with %1.", code("-D NAME=VALUE")));
    }
    if (!options.function.empty() && !alternativesIn(answer).empty())
        return badInput({}, msg("No function %1 has a loop.", code(options.function)),
                        msg("These have: %1.", code(alternativesIn(answer))));
    return badInput({}, msg("No function in this file has a loop."),
                    msg("Open the file that holds the kernel."));
}

std::string linesOf(const QJsonArray& places)
{
    std::vector<std::string> lines;
    for (const QJsonValue place : places)
        lines.push_back(std::to_string(place["line"].toInt()));
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
    return joined(lines, ", ");
}

void readAnswer(const QJsonObject& answer, const fs::path& path, ImportedC& imported)
{
    for (const QJsonValue line : answer["lines"].toArray()) {
        imported.experiment.program += stringOf(line["text"]) + '\n';
        imported.lineStarts.push_back(spanAt(line["place"], path));
    }
    for (const QJsonValue size : answer["parameters"].toArray())
        imported.experiment.parameters.push_back(
            {stringOf(size["name"]), size["value"].toInteger()});
    if (const std::string others = alternativesIn(answer); !others.empty())
        imported.notes.push_back({Diagnostic::Kind::Note, spanAt(answer["place"], path),
                                  msg("%1 is taken as the kernel, not %2.",
                                      code(stringOf(answer["function"])), code(others)),
                                  msg("To choose, mark the loops with %1, or give %2.",
                                      code("#pragma scop"), code("--function NAME"))});
    if (const QJsonArray leftOut = answer["leftOut"].toArray(); !leftOut.empty())
        imported.notes.push_back(
            {Diagnostic::Kind::Note, spanAt(leftOut.first(), path),
             msg("Only the loops are kept. What calls or returns is left out, at line %1.",
                 linesOf(leftOut))});
    if (const QJsonArray setUp = answer["setUp"].toArray(); !setUp.empty())
        imported.notes.push_back(
            {Diagnostic::Kind::Note, spanAt(setUp.first(), path),
             msg("The arrays that the file fills at line %1 get Tilescope's inputs instead.",
                 linesOf(setUp))});
    for (const QJsonValue name : answer["unused"].toArray())
        imported.unusedNames.push_back(stringOf(name));
}

/// No preprocessor reads bare loops, so what `-D` gives can only be a parameter there.
void readFragment(const std::string& text, const ImportOptions& options, ImportedC& imported)
{
    imported.experiment.program = text;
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
/// judge it: it parses, or at least needs no header.
bool isFragment(const std::string& text)
{
    const Result<ParsedProgram> parsed = parseProgram(text, {}, {.assumedSize = 1024});
    const bool hasOwnHeader = text.find("#include \"") != std::string::npos;
    if (parsed)
        return !hasOwnHeader && parsed->nest.loopCount > 0;
    return text.find("#include") == std::string::npos && text.find("main") == std::string::npos;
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

bool isCFile(const fs::path& path)
{
    const std::string suffix = lowerCase(path.extension().string());
    return suffix == ".c" || suffix == ".h" || suffix == ".cpp" || suffix == ".cc";
}

Result<ImportedC> importC(const fs::path& path, const ImportOptions& options,
                          const Progress& progress)
{
    const Result<std::string> text = readTextFile(path).map(withPlainLineEnds);
    if (!text)
        return failureOf(text);
    // An absolute path cannot be taken for one of the compiler's options.
    const fs::path file = fs::absolute(path);
    const Result<QJsonObject> answer = askImporter(requestFor(file, *text, options), progress);
    if (!answer)
        return failureOf(answer);
    ImportedC imported{{.title = path.stem(), .machine = chooseMachine("host").value()}};
    imported.files = {file};
    for (const QJsonValue header : answer->value("files").toArray())
        imported.files.emplace_back(stringOf(header));
    const QJsonValue fault = answer->value("fault");
    if (fault.isUndefined())
        readAnswer(*answer, file, imported);
    else if (fault == "compile" && isFragment(*text))
        readFragment(*text, options, imported);
    else
        return faultIn(*answer, file, options);
    return imported;
}

} // namespace tilescope::inline document

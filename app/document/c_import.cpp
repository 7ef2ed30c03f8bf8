#include "app/document/c_import.h"

#include "app/document/refusals.h"
#include "core/base/os/process.h"
#include "core/base/os/this_process.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/experiment/wording.h"
#include "core/parse/parser.h"

#include <QDeadlineTimer>
#include <nlohmann/json.hpp>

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

struct ImporterAnswer {
    std::string fault, reason, text, function;
    ImporterPlace place;
    std::vector<ImporterLine> lines;
    std::vector<ImporterSize> parameters;
    std::vector<ImporterPlace> leftOut, setUp;
    std::vector<std::string> alternatives, unused, files;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ImporterAnswer, fault, reason, text, function,
                                                place, lines, parameters, leftOut, setUp,
                                                alternatives, unused, files)

Json requestFor(const fs::path& path, const std::string& text, const ImportOptions& options)
{
    const std::string suffix = lowerCase(path.extension().string());
    std::vector<std::string> arguments{suffix == ".c" || suffix == ".h" ? "-xc" : "-xc++", "-w"};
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
    return {{"file", path.string()},
            {"text", text},
            {"arguments", arguments},
            {"sizes", sizes},
            {"function", options.function}};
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

Failure faultIn(const ImporterAnswer& answer, const fs::path& path, const ImportOptions& options)
{
    const ImporterPlace& place = answer.place;
    const Span span = spanAt(place, path);
    if (answer.fault == "header")
        return badInput(span, msg("The header %1 is not found.", code(answer.text)),
                        msg("Put it beside this file, or name its folder with %1.", code("-I")));
    const bool isInHeader = span.text == Span::Text::None && !place.file.empty();
    if (answer.fault == "refusal") {
        Diagnostic refused = importRefusal(answer.reason, answer.text, span).value();
        if (isInHeader)
            refused.message =
                msg("Line %1 of %2: %3", place.line, code(place.file), refused.message);
        return Failure(std::move(refused));
    }
    if (answer.fault == "compile") {
        return badInput(span,
                        isInHeader ? msg("Line %1 of %2 does not compile: %3.", place.line,
                                         code(place.file), answer.text)
                                   : msg("This does not compile: %1.", answer.text),
                        msg("Mend it, or give a missing macro with %1.", code("-D NAME=VALUE")));
    }
    if (!options.function.empty() && !answer.alternatives.empty())
        return badInput({}, msg("No function %1 has a loop.", code(options.function)),
                        msg("These have: %1.", code(joined(answer.alternatives, ", "))));
    return badInput({}, msg("No function in this file has a loop."),
                    msg("Open the file that holds the kernel."));
}

std::string linesOf(const std::vector<ImporterPlace>& places)
{
    std::vector<std::string> lines =
        namesOf(places, [](const ImporterPlace& place) { return std::to_string(place.line); });
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
    return joined(lines, ", ");
}

void readAnswer(const ImporterAnswer& answer, const fs::path& path, ImportedC& imported)
{
    for (const ImporterLine& line : answer.lines) {
        imported.experiment.program += line.text + '\n';
        imported.lineStarts.push_back(spanAt(line.place, path));
    }
    for (const ImporterSize& size : answer.parameters)
        imported.experiment.parameters.push_back({size.name, size.value});
    if (!answer.alternatives.empty())
        imported.notes.push_back({Diagnostic::Kind::Note, spanAt(answer.place, path),
                                  msg("%1 is taken as the kernel, not %2.", code(answer.function),
                                      code(joined(answer.alternatives, ", "))),
                                  msg("To choose, mark the loops with %1, or give %2.",
                                      code("#pragma scop"), code("--function NAME"))});
    if (!answer.leftOut.empty())
        imported.notes.push_back(
            {Diagnostic::Kind::Note, spanAt(answer.leftOut.front(), path),
             msg("Only the loops are kept. What calls or returns is left out, at line %1.",
                 linesOf(answer.leftOut))});
    if (!answer.setUp.empty())
        imported.notes.push_back(
            {Diagnostic::Kind::Note, spanAt(answer.setUp.front(), path),
             msg("The arrays that the file fills at line %1 get Tilescope's inputs instead.",
                 linesOf(answer.setUp))});
    imported.unusedNames = answer.unused;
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
    const Result<ImporterAnswer> answer = askImporter(requestFor(file, *text, options), progress);
    if (!answer)
        return failureOf(answer);
    ImportedC imported{{.title = path.stem(), .machine = chooseMachine("host").value()}};
    imported.files = {file};
    imported.files.insert(imported.files.end(), answer->files.begin(), answer->files.end());
    if (answer->fault.empty())
        readAnswer(*answer, file, imported);
    else if (answer->fault == "compile" && isFragment(*text))
        readFragment(*text, options, imported);
    else
        return faultIn(*answer, file, options);
    return imported;
}

} // namespace tilescope::inline document

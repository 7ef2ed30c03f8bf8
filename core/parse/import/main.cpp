// tilescope-import reads one request as JSON on standard input, and answers with the kernel in the
// loop language. app/document starts it, and turns its error codes into messages.

#include "core/base/os/this_process.h"
#include "core/parse/import/defines.h"
#include "core/parse/import/expansion.h"
#include "core/parse/import/refusal.h"
#include "core/parse/import/translator.h"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>

namespace tilescope::inline parse::c {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::int64_t kMostDataBytes = std::int64_t{2} << 30;
constexpr int kMostFoldersUp = 4;

struct Request {
    std::string file;
    Sources sources; ///< The file's text, and that of any header that has been changed.
    std::vector<std::string> arguments; ///< For the compiler.
    std::string function;
    Parameters given;
};

/// Benchmark suites keep their shared headers in a folder beside the kernels' own.
std::optional<fs::path> folderWith(const std::string& header, const fs::path& file)
{
    std::error_code ignored;
    fs::path folder = fs::absolute(file, ignored).lexically_normal();
    for (int up = 0; up <= kMostFoldersUp; ++up) {
        folder = folder.parent_path();
        for (const char* name : {"", "include", "utilities", "common"})
            if (fs::is_regular_file(folder / name / header, ignored))
                return folder / name;
    }
    return std::nullopt;
}

/// Parses the file. If it finds a missing header's folder, it adds that to the request.
std::unique_ptr<Unit> parse(Request& request)
{
    auto unit = std::make_unique<Unit>(request.file, request.arguments, request.sources);
    for (const CompileError& error : unit->errors()) {
        const auto folder = error.missingHeader.empty()
                                ? std::nullopt
                                : folderWith(error.missingHeader, request.file);
        if (folder && std::ranges::count(request.arguments, "-I" + folder->string()) == 0) {
            request.arguments.push_back("-I" + folder->string());
            return parse(request);
        }
    }
    return unit;
}

/// A header that nothing needs, such as omp.h, may be missing.
std::optional<CompileError> firstError(const Unit& unit)
{
    const std::vector<CompileError> errors = unit.errors();
    const auto matters = [](const CompileError& error) { return error.missingHeader.empty(); };
    return std::ranges::any_of(errors, matters) ? std::optional(errors.front()) : std::nullopt;
}

Json placeOf(const Extent& place)
{
    return {{"file", place.file}, {"line", place.line}, {"column", place.column}};
}

Json answerFor(const Kernel& kernel, const Translation& translation)
{
    Json answer{{"function", nameOf(kernel.function)},
                {"place", placeOf(nameExtentOf(kernel.function))},
                {"alternatives", kernel.alternatives}};
    for (const Line& line : translation.lines)
        answer["lines"].push_back({{"text", line.text}, {"place", placeOf(line.source)}});
    for (const Parameter& parameter : translation.parameters)
        answer["parameters"].push_back({{"name", parameter.name}, {"value", parameter.value}});
    for (const CXCursor& statement : kernel.setupCode)
        answer["leftOut"].push_back(placeOf(extentOf(statement)));
    for (const CXCursor& statement : kernel.inputFills)
        answer["setUp"].push_back(placeOf(extentOf(statement)));
    return answer;
}

/// Parses the file so that each given size counts, however the file defines it.
std::unique_ptr<Unit> parseWithSizes(Request& request)
{
    std::unique_ptr<Unit> unit = parse(request);
    if (firstError(*unit) && !request.given.empty()) {
        // A header may define all of its sizes or none, and a size may be a variable's name.
        const auto without = [&](const auto& isDropped) {
            Request rest = request;
            for (const Parameter& size : request.given)
                std::erase_if(rest.arguments, [&](const std::string& argument) {
                    return argument.starts_with("-D" + size.name + "=") && isDropped(size.name);
                });
            return rest;
        };
        Request plain = without([](const std::string&) { return true; });
        const std::set<std::string> defined = namesDefinedIn(*parse(plain));
        Request rest = without([&](const std::string& name) { return defined.contains(name); });
        if (std::unique_ptr<Unit> other = parse(rest); !firstError(*other)) {
            unit = std::move(other);
            request = rest;
        }
    }
    if (auto changed = firstError(*unit) ? std::nullopt : withGivenValues(*unit, request.given)) {
        request.sources = std::move(*changed);
        unit = parse(request);
    }
    return unit;
}

Json conversionOf(const Unit& unit, const Request& request)
{
    const Expansion expansion = expandAllButSizes(unit, request.file, request.arguments);
    const Unit expanded(request.file, request.arguments, expansion.sources);
    // A size macro that is pasted into a name with `##` cannot be left unexpanded.
    if (const auto error = firstError(expanded))
        refuse("macro", error->text, error->place);
    EffectFinder finder(expanded);
    const std::optional<Kernel> kernel = findKernel(finder, request.function);
    if (!kernel) {
        Json answer{{"fault", "kernel"}};
        for (const CXCursor& function : functionsWithLoops(finder))
            answer["alternatives"].push_back(nameOf(function));
        return answer;
    }
    return answerFor(*kernel,
                     Translator(finder, *kernel, expansion.sizes, request.given).translate());
}

Json answerTo(Request request)
{
    std::vector<std::string> defines;
    for (const std::string& argument : request.arguments)
        if (argument.starts_with("-D"))
            defines.push_back(argument.substr(2));
    const std::unique_ptr<Unit> unit = parseWithSizes(request);
    if (const auto error = firstError(*unit))
        return {{"fault", error->missingHeader.empty() ? "compile" : "header"},
                {"text", error->missingHeader.empty() ? error->text : error->missingHeader},
                {"place", placeOf(error->place)}};
    try {
        Json answer = conversionOf(*unit, request);
        answer["unused"] = unusedNames(*unit, defines, request.given);
        for (const auto& [file, text] : unit->sources())
            answer["files"].push_back(file);
        return answer;
    } catch (const Refusal& refusal) {
        return {{"fault", "refusal"},
                {"reason", refusal.reason},
                {"text", refusal.name},
                {"place", placeOf(refusal.place)}};
    }
}

Request requestIn(const Json& json)
{
    Request request{json.at("file"), {}, json.at("arguments"), json.at("function")};
    request.sources[request.file] = json.at("text");
    for (const auto& [name, value] : json.at("sizes").items())
        request.given.push_back({name, value});
    return request;
}

} // namespace
} // namespace tilescope::inline parse::c

int main()
{
    using namespace tilescope::c;
    // Macros and includes can grow without end.
    tilescope::os::limitMemory(kMostDataBytes);
    try {
        const Json answer = answerTo(requestIn(Json::parse(std::cin)));
        std::cout << answer.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

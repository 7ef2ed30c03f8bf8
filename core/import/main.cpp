// tilescope-import reads one request as JSON on standard input, and answers with the kernel in the
// loop language. app/import starts it, and puts its faults into words.

#include "core/import/expansion.h"
#include "core/import/translator.h"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>
#include <sys/resource.h>

namespace tilescope::c {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr rlim_t kMostDataBytes = rlim_t{2} << 30;
constexpr int kMostFoldersUp = 4;

struct Request {
    std::string file;
    std::string text;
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

/// Adds the folders of headers that it finds by itself to the request.
std::unique_ptr<Unit> parse(Request& request)
{
    auto unit = std::make_unique<Unit>(request.file, request.arguments,
                                       Sources{{request.file, request.text}});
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
    for (const CXCursor& statement : kernel.leftOut)
        if (statement.kind != CXCursor_ReturnStmt)
            answer["leftOut"].push_back(placeOf(extentOf(statement)));
    return answer;
}

Json answerTo(Request request)
{
    std::unique_ptr<Unit> unit = parse(request);
    if (firstError(*unit) && !request.given.empty()) {
        // A header may define all of its sizes or none, and a size may be a variable's name.
        Request without = request;
        for (const Parameter& size : request.given)
            std::erase_if(without.arguments, [&](const std::string& argument) {
                return argument.starts_with("-D" + size.name + "=");
            });
        if (std::unique_ptr<Unit> other = parse(without); !firstError(*other)) {
            unit = std::move(other);
            request = without;
        }
    }
    if (const auto error = firstError(*unit))
        return {{"fault", error->missingHeader.empty() ? "compile" : "header"},
                {"text", error->missingHeader.empty() ? error->text : error->missingHeader},
                {"place", placeOf(error->place)}};

    const Expansion expansion = expandAllButSizes(*unit, request.file, request.arguments);
    const Unit expanded(request.file, request.arguments, expansion.sources);
    const std::optional<Kernel> kernel = findKernel(expanded, request.function);
    if (!kernel) {
        Json answer{{"fault", "kernel"}};
        for (const CXCursor& function : functionsWithLoops(expanded))
            answer["alternatives"].push_back(nameOf(function));
        return answer;
    }
    Json answer = answerFor(
        *kernel, Translator(expanded, *kernel, expansion.sizes, request.given).translate());
    for (const auto& [file, text] : unit->sources())
        answer["files"].push_back(file);
    return answer;
}

Request requestIn(const Json& json)
{
    Request request{json.at("file"), json.at("text"), json.at("arguments"), json.at("function")};
    for (const auto& [name, value] : json.at("sizes").items())
        request.given.push_back({name, value});
    return request;
}

} // namespace
} // namespace tilescope::c

int main()
{
    using namespace tilescope::c;
    // Macros and includes can grow without end.
    const rlimit memory{kMostDataBytes, kMostDataBytes};
    setrlimit(RLIMIT_DATA, &memory);
    try {
        const Json answer = answerTo(requestIn(Json::parse(std::cin)));
        std::cout << answer.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

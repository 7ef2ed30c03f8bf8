// tilescope-import reads one request as JSON on standard input. It answers with versions of the
// kernel in the editor's language, the most faithful first. app/document starts it, takes the first
// version that parses, and turns the codes of refusals and notes into messages.

#include "core/base/os/this_process.h"
#include "core/base/text.h"
#include "core/parse/import/printer.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

namespace tilescope::inline parse::c {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::int64_t kMostDataBytes = std::int64_t{2} << 30;
/// For a template's integer that nothing gives.
constexpr std::int64_t kAssumedTemplateArgument = 32;
constexpr std::string_view kInstance = "tilescope_instance";

struct Request {
    Options options;
    std::string function;
    std::string launch;
    bool usesInputs = false;
};

Json placeOf(const Extent& place)
{
    return {{"file", std::filesystem::path(place.file).lexically_normal().string()},
            {"line", place.line},
            {"column", place.column}};
}

Json jsonOf(const Remark& remark)
{
    return {{"reason", remark.reason}, {"text", remark.name}, {"place", placeOf(remark.place)}};
}

/// `kind` tells what the version gives up: see `ImporterVersion` in app/document.
Json versionOf(const char* kind, const std::function<Printed()>& print)
{
    Json version{{"kind", kind}};
    try {
        const Printed printed = print();
        for (const Line& line : printed.lines)
            version["lines"].push_back({{"text", line.text}, {"place", placeOf(line.source)}});
        for (const Parameter& parameter : printed.parameters)
            version["parameters"].push_back({{"name", parameter.name}, {"value", parameter.value}});
        for (const Remark& note : printed.notes)
            version["notes"].push_back(jsonOf(note));
    } catch (const Refusal& refusal) {
        version["refusal"] = jsonOf(refusal);
    }
    return version;
}

void addRoutes(EffectFinder& finder, const std::vector<Route>& routes, const Request& request,
               Json& versions)
{
    const auto add = [&](const char* kind, const Route& route, Purpose purpose, bool isForced) {
        versions.push_back(versionOf(kind, [&] {
            Printed printed =
                Printer(finder, purpose, request.usesInputs).printRoute(route, isForced);
            const Extent call =
                route.stages.empty() ? Extent() : extentOf(route.stages.back().ancestors.back());
            if (route.isRepeated)
                printed.notes.push_back({"repeated", nameOf(route.kernel), call});
            if (isForced)
                printed.notes.push_back({"forced", nameOf(route.kernel), call});
            if (const auto file =
                    route.stages.empty() ? "" : extentOf(route.stages.front().function).file;
                !file.empty() && !finder.program().unit().sources().contains(file))
                printed.notes.push_back(
                    {"caller", std::filesystem::path(file).filename().string()});
            return printed;
        }));
    };
    for (const Purpose purpose : {Purpose::SetUp, Purpose::Sizes}) {
        const char* kind = purpose == Purpose::SetUp ? "data" : "sizes";
        for (const Route& route : routes)
            add(kind, route, purpose, false);
        if (!routes.empty())
            add(kind, routes.front(), purpose, true);
    }
}

/// A declaration that makes Clang instantiate a template: as the launch says, or else with `float`
/// for its types.
std::string instantiationOf(CXCursor pattern, const Request& request)
{
    const std::string named = trimmedText(request.launch.substr(0, request.launch.find("<<<")));
    std::string arguments = named.substr(std::min(named.find('<'), named.size()));
    std::vector<std::string> assumed;
    for (const CXCursor& one : childrenOf(pattern)) {
        const std::int64_t usual = scalarName(typeOf(one)) == "bool" ? 0 : kAssumedTemplateArgument;
        const Cursors written = operandsOf(one);
        const std::int64_t value =
            written.empty() ? usual : integerOf(written.back()).value_or(usual);
        if (one.kind == CXCursor_TemplateTypeParameter)
            assumed.emplace_back("float");
        else if (one.kind == CXCursor_NonTypeTemplateParameter)
            assumed.push_back(
                std::to_string(valueOf(request.options.given, nameOf(one)).value_or(value)));
    }
    if (arguments.empty())
        arguments = "<" + joined(assumed, ", ") + ">";
    return "\n\nauto " + std::string(kInstance) + " = &" + qualifiedNameOf(pattern) + arguments +
           ";\n";
}

CXCursor instanceIn(const Program& program)
{
    const Cursors declarations = declarationsIn(program.unit());
    const auto pointer = std::ranges::find(declarations, kInstance, nameOf);
    std::optional<CXCursor> instance;
    if (pointer != declarations.end())
        forEachIn(*pointer, [&](CXCursor part) {
            const CXCursor named = clang_getCursorDefinition(clang_getCursorReferenced(part));
            if (part.kind == CXCursor_DeclRefExpr && named.kind == CXCursor_FunctionDecl &&
                !instance)
                instance = named;
        });
    if (!instance && program.unit().errors().empty())
        refuse("text", "template", {});
    if (!instance)
        throw Refusal{{"compile", program.unit().errors().back().text, {}}};
    return *instance;
}

/// For a kernel that only a template launches, which nothing in the file calls.
void addLaunchesOfTemplate(const Program& plain, CXCursor kernel, const Request& request,
                           Json& versions)
{
    const Cursors declarations = declarationsIn(plain.unit());
    const auto host = std::ranges::find_if(declarations, [&](CXCursor one) {
        const std::string_view text =
            one.kind == CXCursor_FunctionTemplate ? plain.textOf(one) : "";
        return !isCudaKernel(one) && hasWord(text, nameOf(kernel)) &&
               text.find("<<<") != std::string::npos;
    });
    if (host == declarations.end())
        return;
    Options options = request.options;
    options.sources.at(options.file) += instantiationOf(*host, request);
    Program program(std::move(options));
    EffectFinder finder(program);
    try {
        addRoutes(finder, launchesIn(finder, instanceIn(program), kernel), request, versions);
    } catch (const Refusal& refusal) {
        versions.push_back({{"kind", "data"}, {"refusal", jsonOf(refusal)}});
    }
}

/// The kernel without its callers, or with the user's launch.
Printed printAlone(EffectFinder& finder, CXCursor kernel, const Request& request)
{
    if (kernel.kind == CXCursor_FunctionTemplate) {
        Options options = request.options;
        options.sources.at(options.file) += instantiationOf(kernel, request);
        Program program(std::move(options));
        EffectFinder other(program);
        return printAlone(other, instanceIn(program), request);
    }
    Printer printer(finder, Purpose::SetUp, true);
    if (!request.launch.empty())
        return printer.printLaunch(kernel, request.launch);
    return printer.printRoute(routeWithin(finder, kernel, !request.function.empty()), false);
}

/// Whether Clang has an error outside all functions, as it has for bare loops and launches.
bool hasStrayCode(const Unit& unit)
{
    const Cursors declarations = declarationsIn(unit);
    return std::ranges::any_of(unit.errors(), [&](const CompileError& error) {
        return error.missingHeader.empty() && unit.sources().contains(error.place.file) &&
               std::ranges::none_of(declarations, [&](CXCursor one) {
                   return isFunction(one) && bodyOf(one) && extentOf(one).holds(error.place);
               });
    });
}

Json answerTo(const Request& request)
{
    Program program(request.options);
    EffectFinder finder(program);
    const Cursors kernels = kernelsIn(finder);
    Json answer{{"hasStrayCode", hasStrayCode(program.unit())}, {"versions", Json::array()}};
    answer["isSequence"] = launchesInSequence(finder);
    for (const CXCursor& one : kernels)
        answer["kernels"].push_back(qualifiedNameOf(one));
    const std::string wanted =
        request.launch.empty() ? request.function
                               : trimmedText(request.launch.substr(0, request.launch.find('<')));
    std::optional<CXCursor> kernel =
        kernels.empty() ? std::nullopt : std::optional(kernels.front());
    if (!wanted.empty())
        kernel = functionNamed(program.unit(), wanted);
    if (kernel && (request.launch.empty() || isCudaKernel(*kernel))) {
        answer["function"] = qualifiedNameOf(*kernel);
        answer["place"] = placeOf(nameExtentOf(*kernel));
        if (request.launch.empty())
            addRoutes(finder, routesTo(finder, *kernel, !request.function.empty()), request,
                      answer["versions"]);
        if (request.launch.empty() && answer["versions"].empty() && isCudaKernel(*kernel))
            addLaunchesOfTemplate(program, *kernel, request, answer["versions"]);
        if (!startsProgram(*kernel))
            answer["versions"].push_back(
                versionOf("alone", [&] { return printAlone(finder, *kernel, request); }));
    } else if (!program.unit().errors().empty()) {
        answer["error"] = jsonOf(program.errorAt(clang_getNullCursor(), {}));
    }
    answer["unused"] = program.unusedDefines();
    answer["files"] = program.files();
    return answer;
}

Request requestIn(const Json& json)
{
    Request request{{json.at("file"), {}, json.at("arguments")},
                    json.at("function"),
                    json.at("launch"),
                    json.at("usesInputs")};
    request.options.sources[request.options.file] = json.at("text");
    for (const auto& [name, value] : json.at("sizes").items())
        request.options.given.push_back({name, value});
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

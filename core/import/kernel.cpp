#include "core/import/kernel.h"

#include "core/base/text.h"
#include "core/nest/parser.h"

#include <algorithm>
#include <array>

namespace tilescope::c {
namespace {

/// Deeper chains of calls are taken for recursion.
constexpr int kDeepestCalls = 8;
/// Calls within calls multiply, so past this much code no more are followed.
constexpr int kMostSubscripts = 2'000;

CXCursor bodyOf(CXCursor function)
{
    return childrenOf(function).back();
}

bool isLoop(CXCursor cursor)
{
    return cursor.kind == CXCursor_ForStmt || cursor.kind == CXCursor_WhileStmt ||
           cursor.kind == CXCursor_DoStmt;
}

/// What a piece of code amounts to, with the helpers that it calls written out.
struct Weight {
    int loopDepth = 0;
    int subscripts = 0;
    bool isForeign = false; ///< It calls or returns in a way that the loop language cannot.
};

Weight weightOf(CXCursor code, int callsLeft = kDeepestCalls)
{
    Weight weight{.subscripts = code.kind == CXCursor_ArraySubscriptExpr ? 1 : 0,
                  .isForeign = code.kind == CXCursor_ReturnStmt};
    const auto add = [&](const Weight& part) {
        weight.loopDepth = std::max(weight.loopDepth, part.loopDepth);
        weight.subscripts += part.subscripts;
        weight.isForeign = weight.isForeign || part.isForeign;
    };
    if (const auto helper = helperOf(code); helper && callsLeft > 0)
        add(weightOf(helper->body, callsLeft - 1));
    else if (code.kind == CXCursor_CallExpr)
        weight.isForeign = !isBuiltIn(nameOf(code)) && !nameOf(code).starts_with("__builtin");
    for (const CXCursor& child : childrenOf(code))
        add(weightOf(child, weight.subscripts > kMostSubscripts ? 0 : callsLeft));
    weight.loopDepth += isLoop(code) ? 1 : 0;
    return weight;
}

auto likelihoodOf(CXCursor function)
{
    static constexpr std::array kChores{"init",  "print",  "dump",     "fill",  "rand",
                                        "check", "verify", "test",     "valid", "compare",
                                        "_ref",  "ref_",   "reference"};
    const std::string name = lowerCase(nameOf(function));
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    // `main` is judged by its own loops, since it calls everything.
    const Weight weight = weightOf(bodyOf(function), name == "main" ? 0 : kDeepestCalls);
    return std::tuple(weight.subscripts > 0, std::ranges::none_of(kChores, has), has("kernel"),
                      weight.loopDepth, name != "main", weight.subscripts);
}

/// From the function's first `#pragma scop` to its last `#pragma endscop`.
std::optional<Extent> markedPartOf(const Unit& unit, CXCursor function)
{
    const Extent body = extentOf(bodyOf(function));
    std::optional<Extent> marked;
    for (const Directive& directive : unit.directives(body.file)) {
        if (!body.holds(directive.extent))
            continue;
        if (directive.isPragma("scop") && !marked)
            marked = {body.file, directive.extent.end, body.end - 1, directive.extent.line};
        else if (directive.isPragma("endscop") && marked)
            marked->end = directive.extent.begin;
    }
    return marked;
}

void collectInside(CXCursor code, const Extent& extent, Cursors& found)
{
    if (extent.holds(extentOf(code)))
        found.push_back(code);
    else
        for (const CXCursor& child : childrenOf(code))
            collectInside(child, extent, found);
}

/// A function that also allocates, times or prints is cut down to its loops. Its deepest nest
/// always stays, so that a call in there is reported and not passed over.
void leaveOutChores(const Unit& unit, Kernel& kernel)
{
    Cursors& statements = kernel.statements;
    const auto depthOf = [](CXCursor code) { return weightOf(code).loopDepth; };
    const auto isForeign = [](CXCursor code) { return weightOf(code).isForeign; };
    const auto deepest = std::ranges::max_element(
        statements, {}, [&](CXCursor code) { return std::pair(depthOf(code), !isForeign(code)); });
    if (std::ranges::none_of(statements, [&](CXCursor code) {
            return isForeign(code) && code.kind != CXCursor_ReturnStmt;
        }))
        return;
    const CXCursor core = *deepest;
    const auto isChore = [&](CXCursor code) {
        return isForeign(code) && clang_equalCursors(code, core) == 0;
    };
    const auto isWork = [&](CXCursor code) { return !isChore(code) && depthOf(code) > 0; };
    std::ranges::copy_if(statements, std::back_inserter(kernel.leftOut), isChore);
    const auto last = std::find_if(statements.rbegin(), statements.rend(), isWork).base();
    if (last != statements.end())
        kernel.extent.end = extentOf(*last).begin;
    statements = Cursors(std::ranges::find_if(statements, isWork), last);

    const Extent first = extentOf(statements.front());
    kernel.extent.begin =
        unit.sources().at(first.file).find_last_not_of(" \t", first.begin - 1) + 1;
    kernel.extent.line = first.line;
    std::erase_if(statements, isChore);
}

Kernel kernelIn(const Unit& unit, CXCursor function)
{
    Kernel kernel{.function = function};
    const CXCursor body = bodyOf(function);
    if (const auto marked = markedPartOf(unit, function)) {
        kernel.extent = *marked;
        collectInside(body, *marked, kernel.statements);
        return kernel;
    }
    kernel.extent = extentOf(body);
    ++kernel.extent.begin;
    --kernel.extent.end;
    kernel.statements = childrenOf(body);
    leaveOutChores(unit, kernel);
    return kernel;
}

} // namespace

bool isBuiltIn(const std::string& function)
{
    return std::ranges::count(vocabulary().functions, function) > 0 || function == "labs";
}

std::optional<Helper> helperOf(CXCursor call)
{
    if (call.kind != CXCursor_CallExpr)
        return std::nullopt;
    const CXCursor function = clang_getCursorDefinition(clang_getCursorReferenced(call));
    // The user's own `min` and `max` are left to ours, which read each operand once.
    if (function.kind != CXCursor_FunctionDecl || isSystems(function) || nameOf(call) == "min" ||
        nameOf(call) == "max" || argumentsOf(function).size() != argumentsOf(call).size())
        return std::nullopt;
    const CXCursor body = bodyOf(function);
    const Cursors statements = childrenOf(body);
    if (statements.size() == 1 && statements[0].kind == CXCursor_ReturnStmt &&
        !childrenOf(statements[0]).empty())
        return Helper{function, childrenOf(statements[0]).front(), true};
    bool returns = false;
    forEachIn(body, [&](CXCursor part) { returns = returns || part.kind == CXCursor_ReturnStmt; });
    return returns ? std::nullopt : std::optional(Helper{function, body});
}

Cursors functionsWithLoops(const Unit& unit)
{
    Cursors functions = unit.topLevel();
    std::erase_if(functions, [](CXCursor function) {
        return function.kind != CXCursor_FunctionDecl || clang_isCursorDefinition(function) == 0 ||
               weightOf(bodyOf(function)).loopDepth == 0;
    });
    std::ranges::stable_sort(functions, std::greater(), likelihoodOf);
    return functions;
}

std::optional<Kernel> findKernel(const Unit& unit, const std::string& wanted)
{
    Cursors candidates = functionsWithLoops(unit);
    const auto isMarked = [&](CXCursor function) {
        return markedPartOf(unit, function).has_value();
    };
    if (!wanted.empty())
        std::erase_if(candidates, [&](CXCursor function) { return nameOf(function) != wanted; });
    else if (std::ranges::any_of(candidates, isMarked))
        std::erase_if(candidates, std::not_fn(isMarked));
    if (candidates.empty())
        return std::nullopt;
    Kernel kernel = kernelIn(unit, candidates.front());
    for (std::size_t at = 1; at < candidates.size(); ++at)
        kernel.alternatives.push_back(nameOf(candidates[at]));
    return kernel;
}

} // namespace tilescope::c

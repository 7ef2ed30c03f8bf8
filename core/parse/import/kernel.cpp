#include "core/parse/import/kernel.h"

#include "core/base/text.h"
#include "core/parse/import/setup_code.h"

#include <algorithm>
#include <array>

namespace tilescope::inline parse::c {
namespace {

/// Deeper chains of calls are taken for recursion.
constexpr int kDeepestCalls = 8;
/// Nested calls multiply the code, so past this many subscripts no more calls are followed.
constexpr int kMostSubscripts = 2'000;

bool isLoop(CXCursor cursor)
{
    return cursor.kind == CXCursor_ForStmt || cursor.kind == CXCursor_WhileStmt ||
           cursor.kind == CXCursor_DoStmt;
}

/// The size of a piece of code, with the helpers that it calls inlined.
struct Weight {
    int loopDepth = 0;
    int subscripts = 0;
};

Weight weightOf(CXCursor code, int callsLeft = kDeepestCalls)
{
    Weight weight{.subscripts = code.kind == CXCursor_ArraySubscriptExpr ? 1 : 0};
    const auto add = [&](const Weight& part) {
        weight.loopDepth = std::max(weight.loopDepth, part.loopDepth);
        weight.subscripts += part.subscripts;
    };
    if (const auto helper = helperOf(code); helper && callsLeft > 0)
        add(weightOf(helper->body, callsLeft - 1));
    for (const CXCursor& child : childrenOf(code))
        add(weightOf(child, weight.subscripts > kMostSubscripts ? 0 : callsLeft));
    weight.loopDepth += isLoop(code) ? 1 : 0;
    return weight;
}

/// The functions whose own loops the file times, and those that it calls while it times.
Variables timedFunctions(EffectFinder& finder, const Cursors& functions)
{
    Variables timed;
    for (const CXCursor& function : functions) {
        for (const CXCursor& statement : timedStatements(finder, function)) {
            timed = united(std::move(timed), finder.of({statement}).functions);
            if (const Weight own = weightOf(statement, 0); own.loopDepth > 0 && own.subscripts > 0)
                timed.emplace(idOf(function), function);
        }
    }
    return timed;
}

auto likelihoodOf(CXCursor function, const Variables& timed)
{
    static constexpr std::array kSetupWords{"init",  "print",  "dump",     "fill",  "rand",
                                            "check", "verify", "test",     "valid", "compare",
                                            "_ref",  "ref_",   "reference"};
    const std::string name = lowerCase(nameOf(function));
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    // `main` is judged by its own loops, since it calls everything.
    const Weight weight = weightOf(bodyOf(function), name == "main" ? 0 : kDeepestCalls);
    return std::tuple(weight.subscripts > 0, std::ranges::none_of(kSetupWords, has), has("kernel"),
                      timed.contains(idOf(function)), weight.loopDepth, name != "main",
                      weight.subscripts);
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

Kernel kernelIn(EffectFinder& finder, CXCursor function)
{
    Kernel kernel{.function = function};
    const CXCursor body = bodyOf(function);
    if (const auto marked = markedPartOf(finder.unit(), function)) {
        kernel.extent = *marked;
        collectInside(body, *marked, kernel.statements);
        return kernel;
    }
    kernel.extent = extentOf(body);
    ++kernel.extent.begin;
    --kernel.extent.end;
    kernel.statements = childrenOf(body);
    leaveOutSetupCode(finder, kernel);
    return kernel;
}

} // namespace

Cursors functionsWithLoops(EffectFinder& finder)
{
    Cursors functions = finder.unit().topLevel();
    std::erase_if(functions, [](CXCursor function) {
        return function.kind != CXCursor_FunctionDecl || clang_isCursorDefinition(function) == 0 ||
               !definitionOf(function);
    });
    const Variables timed = timedFunctions(finder, functions);
    std::erase_if(functions,
                  [](CXCursor function) { return weightOf(bodyOf(function)).loopDepth == 0; });
    std::ranges::stable_sort(functions, std::greater(),
                             [&](CXCursor function) { return likelihoodOf(function, timed); });
    return functions;
}

std::optional<Kernel> findKernel(EffectFinder& finder, const std::string& wanted)
{
    Cursors candidates = functionsWithLoops(finder);
    const auto isMarked = [&](CXCursor function) {
        return markedPartOf(finder.unit(), function).has_value();
    };
    if (!wanted.empty())
        std::erase_if(candidates, [&](CXCursor function) { return nameOf(function) != wanted; });
    else if (std::ranges::any_of(candidates, isMarked))
        std::erase_if(candidates, std::not_fn(isMarked));
    if (candidates.empty())
        return std::nullopt;
    Kernel kernel = kernelIn(finder, candidates.front());
    for (std::size_t at = 1; at < candidates.size(); ++at)
        kernel.alternatives.push_back(nameOf(candidates[at]));
    return kernel;
}

} // namespace tilescope::inline parse::c

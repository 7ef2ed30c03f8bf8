// Finding the way from `main` to the kernel, and the part of the kernel that is studied.

#include "core/parse/import/kernel.h"
#include "core/parse/import/types.h"

#include <algorithm>

namespace tilescope::inline parse::c {
namespace {

constexpr std::size_t kMostRoutes = 3;

/// From `code` down to the descendant that lies at `extent`.
Cursors ancestorsOf(CXCursor code, const Extent& extent)
{
    Cursors chain{code};
    while (extentOf(chain.back()) != extent) {
        const Cursors children = childrenOf(chain.back());
        const auto next = std::ranges::find_if(
            children, [&](CXCursor child) { return extentOf(child).holds(extent); });
        if (next == children.end())
            break;
        chain.push_back(*next);
    }
    return chain;
}

/// In a function that makes its own data: what it times, or else all from the first statement that
/// does more than fill arrays from outside.
Cursors workOf(EffectFinder& finder, CXCursor function)
{
    const CXCursor body = *bodyOf(function);
    const auto isWork = [&](CXCursor statement) {
        const Effects effects = finder.of(statement, function);
        const bool onlyFills = effects.readsInput && !effects.readsElements;
        return statement.kind != CXCursor_DeclStmt && !onlyFills &&
               (effects.readsElements || !effects.elementStores.empty());
    };
    const auto isWorkingLoop = [&](CXCursor code) { return isWork(code) && anyIn(code, isLoop); };
    if (Cursors timed = timedPartOf(finder, body, function);
        std::ranges::any_of(timed, isWorkingLoop))
        return timed;
    Cursors statements = childrenOf(body);
    statements.erase(statements.begin(), std::ranges::find_if(statements, isWork));
    return statements;
}

Cursors regionOf(EffectFinder& finder, CXCursor function, bool isWhole)
{
    if (Cursors marked = markedPartOf(finder.program(), function); !marked.empty())
        return marked;
    const bool isMain = nameOf(function) == "main";
    for (const CXCursor& loop :
         !isMain && startsProgram(function) ? childrenOf(*bodyOf(function)) : Cursors())
        if (const Cursors parts = childrenOf(loop);
            isLoop(loop) && anyIn(parts.at(parts.size() - 2), [&](CXCursor part) {
                return variableIn(part) &&
                       idOf(*variableIn(part)) == idOf(argumentsOf(function).front());
            }))
            return {parts.back()};
    Cursors statements;
    if (!isWhole && (isMain || finder.ofFunction(function).isForeign))
        statements = workOf(finder, function);
    if (statements.empty() && isMain)
        statements = childrenOf(*bodyOf(function));
    const auto usesArrays = [&](CXCursor statement) {
        const Effects effects = finder.of(statement, function);
        return effects.readsElements || !effects.elementStores.empty();
    };
    statements.erase(statements.begin(), std::ranges::find_if(statements, usesArrays));
    while (!statements.empty() && !usesArrays(statements.back()) &&
           statements.back().kind != CXCursor_LabelStmt)
        statements.pop_back();
    return statements;
}

/// Walks the calls from one function in the order of the text.
class RouteFinder {
public:
    RouteFinder(EffectFinder& finder, CXCursor kernel, bool isWhole)
        : m_finder(finder), m_kernel(kernel), m_isWhole(isWhole)
    {
    }

    std::vector<Route> from(CXCursor root, bool followsCalls)
    {
        m_followsCalls = followsCalls;
        m_visited.clear();
        m_routes.clear();
        enter(root);
        for (Route& route : m_routes)
            route.isRepeated = route.isRepeated || m_routes.size() > 1;
        m_routes.resize(std::min(m_routes.size(), kMostRoutes));
        return m_routes;
    }

private:
    [[nodiscard]] bool isKernel(CXCursor function) const
    {
        return isFunction(function) && idOf(patternOf(function)) == idOf(patternOf(m_kernel));
    }

    [[nodiscard]] bool callsKernel(CXCursor code) const
    {
        return code.kind == CXCursor_CallExpr && isKernel(clang_getCursorReferenced(code));
    }

    void enter(CXCursor function)
    {
        if (!m_visited.insert(idOf(function)).second)
            return;
        m_stages.push_back({function});
        walk(*bodyOf(function));
        m_stages.pop_back();
    }

    void walk(CXCursor code)
    {
        m_stages.back().ancestors.push_back(code);
        if (choosesVersion(code)) {
            arrive(m_kernel, {code});
        } else {
            noteIfPassed(code);
            for (const CXCursor& child : childrenOf(code))
                walk(child);
            if (code.kind == CXCursor_CallExpr)
                follow(callOf(code));
        }
        m_stages.back().ancestors.pop_back();
    }

    /// Notes a function that is named, and not called. The kernel goes before any other.
    void noteIfPassed(CXCursor code)
    {
        const CXCursor named = clang_getCursorReferenced(code);
        if (code.kind != CXCursor_DeclRefExpr || !isFunction(named))
            return;
        const Cursors& ancestors = m_stages.back().ancestors;
        const auto call = std::find_if(ancestors.rbegin(), ancestors.rend(),
                                       [](CXCursor one) { return one.kind == CXCursor_CallExpr; });
        if (call == ancestors.rend() ||
            clang_equalCursors(clang_getCursorReferenced(*call), named) == 0)
            m_passed.insert(isKernel(named) ? m_passed.begin() : m_passed.end(), named);
    }

    /// Whether both branches of an `if` only call the kernel, such as with two block sizes.
    bool choosesVersion(CXCursor code)
    {
        Program& program = m_finder.program();
        const Cursors branches =
            code.kind == CXCursor_IfStmt ? program.branchesOf(code) : Cursors();
        if (branches.size() != 2 || program.liveBranchesOf(code))
            return false;
        const auto isCall = [&](CXCursor part) { return callsKernel(part); };
        const auto isOtherWork = [&](CXCursor part) {
            return isLoop(part) ||
                   (part.kind == CXCursor_CallExpr && !callsKernel(part) &&
                    m_finder.ofCallAlone(callOf(part), m_stages.back().function).readsElements);
        };
        return anyIn(branches[0], isCall) && anyIn(branches[1], isCall) &&
               !anyIn(code, isOtherWork) && markedPartOf(program, m_kernel).empty();
    }

    void follow(const Call& call)
    {
        Program& program = m_finder.program();
        CXCursor callee = call.function;
        // A call through a pointer may go to any function of its type whose address has been taken.
        if (!isFunction(callee) && call.callee) {
            const CXType type = typeOf(*call.callee);
            const auto passed = std::ranges::find_if(m_passed, [&](CXCursor function) {
                return clang_equalTypes(plainType(isPointer(type) ? elementOf(type) : type),
                                        plainType(typeOf(function))) != 0;
            });
            callee = passed == m_passed.end() ? callee : *passed;
        }
        if (isKernel(callee)) {
            const CXCursor definition = clang_getCursorDefinition(callee);
            arrive(isNull(definition) ? m_kernel : definition, {});
        } else if (isFunction(callee) && !isInLibrary(callee) && m_followsCalls) {
            if (const auto definition = program.writtenDefinitionOf(callee))
                enter(*definition);
        }
    }

    void arrive(CXCursor kernel, const Cursors& region)
    {
        Route route{m_stages, kernel, region};
        for (const Stage& stage : m_stages)
            route.isRepeated = route.isRepeated || std::ranges::any_of(stage.ancestors, isLoop);
        if (const Route inner = region.empty() ? routeWithin(m_finder, kernel, m_isWhole) : Route();
            !inner.stages.empty()) {
            route.stages.push_back(inner.stages.front());
            route.region = inner.region;
        }
        m_routes.push_back(std::move(route));
    }

    EffectFinder& m_finder;
    CXCursor m_kernel;
    bool m_isWhole;
    bool m_followsCalls = true;
    Cursors m_passed; ///< The functions whose addresses have been taken.
    Ids m_visited;
    std::vector<Stage> m_stages;
    std::vector<Route> m_routes;
};

std::vector<Route> routesIn(const Unit& unit, EffectFinder& finder, CXCursor kernel, bool isWhole)
{
    RouteFinder routes(finder, kernel, isWhole);
    for (const CXCursor& start : declarationsIn(unit))
        if (start.kind == CXCursor_FunctionDecl && startsProgram(start) && bodyOf(start))
            if (std::vector<Route> found = routes.from(start, true); !found.empty())
                return found;
    for (const CXCursor& host : isCudaKernel(kernel) ? declarationsIn(unit) : Cursors())
        if (host.kind == CXCursor_FunctionDecl && bodyOf(host))
            if (std::vector<Route> found = routes.from(host, false); !found.empty())
                return found;
    return {};
}

} // namespace

Cursors markedPartOf(const Program& program, CXCursor function)
{
    const Extent body = extentOf(*bodyOf(function));
    const Unit& unit = program.unitOf(function);
    if (!program.mentions("scop"))
        return {};
    std::optional<Extent> marked;
    for (const Directive& directive : unit.directives(body.file)) {
        if (!body.holds(directive.extent))
            continue;
        if (directive.isPragma("scop") && !marked)
            marked = {body.file, directive.extent.end, body.end - 1};
        else if (directive.isPragma("endscop") && marked)
            marked->end = directive.extent.begin;
    }
    if (!marked)
        return {};
    // The innermost block that holds both pragmas.
    const Cursors chain = ancestorsOf(*bodyOf(function), *marked);
    Cursors statements = childrenOf(chain.back());
    std::erase_if(statements, [&](CXCursor statement) {
        return extentOf(statement).end <= marked->begin || extentOf(statement).begin >= marked->end;
    });
    return statements;
}

Route routeWithin(EffectFinder& finder, CXCursor kernel, bool isWhole)
{
    Route route{.kernel = kernel};
    if (!isCudaKernel(kernel))
        route.region = regionOf(finder, kernel, isWhole);
    if (!route.region.empty())
        route.stages.push_back(
            {kernel, ancestorsOf(*bodyOf(kernel), extentOf(route.region.front()))});
    return route;
}

std::vector<Route> launchesIn(EffectFinder& finder, CXCursor host, CXCursor kernel)
{
    return RouteFinder(finder, kernel, true).from(host, false);
}

std::vector<Route> routesTo(EffectFinder& finder, CXCursor kernel, bool isWhole)
{
    if (startsProgram(kernel))
        return {routeWithin(finder, kernel, isWhole)};
    Program& program = finder.program();
    std::vector<Route> routes = routesIn(program.unit(), finder, kernel, isWhole);
    if (routes.empty() && !functionNamed(program.unit(), "main"))
        if (const Unit* caller = program.callerOf(kernel))
            routes = routesIn(*caller, finder, kernel, isWhole);
    return routes;
}

} // namespace tilescope::inline parse::c

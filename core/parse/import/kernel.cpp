// Choosing the kernel.

#include "core/parse/import/kernel.h"

#include "core/base/text.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <array>

namespace tilescope::inline parse::c {
namespace {

/// The size of a piece of code, with the user's functions that it calls.
struct Weight {
    int loopDepth = 0;
    int accesses = 0;
};

class Ranking {
public:
    Ranking(EffectFinder& finder, const Cursors& functions) : m_finder(finder)
    {
        for (const CXCursor& function : functions) {
            m_hasMain = m_hasMain || startsProgram(function);
            noteCalls(function);
        }
    }

    Weight weightOfFunction(CXCursor function)
    {
        const std::string id = idOf(patternOf(function));
        m_recursive.insert(std::ranges::find(m_callStack, id), m_callStack.end());
        if (!m_weights.emplace(id, Weight{}).second)
            return m_weights.at(id);
        m_callStack.push_back(id);
        Weight weight = weightOf(*bodyOf(function), true);
        m_callStack.pop_back();
        // Recursion is one more loop, around all that the function does.
        weight.loopDepth += m_recursive.contains(id) ? 1 : 0;
        // Clang drops a statement that has an error, which must not hide the kernel.
        if (const Program& program = m_finder.program();
            function.kind != CXCursor_FunctionTemplate && program.isBroken(*bodyOf(function))) {
            const std::string_view text = program.textOf(*bodyOf(function));
            weight.accesses += static_cast<int>(std::ranges::count(text, '['));
            if (hasWord(text, "for") || hasWord(text, "while"))
                weight.loopDepth = std::max(weight.loopDepth, 1);
        }
        return m_weights[id] = weight;
    }

    auto likelihoodOf(CXCursor function)
    {
        static constexpr std::array kSetupWords{
            "init",  "print",   "dump", "fill", "rand",      "check", "verify", "test",
            "valid", "compare", "_ref", "ref_", "reference", "gold",  "is_",    "warm"};
        const std::string name = lowerCase(nameOf(function));
        const std::string id = idOf(function);
        const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
        const bool isSetup =
            std::ranges::any_of(kSetupWords, has) || name == "load" || name == "save";
        const bool isInFile = extentOf(function).file == m_finder.program().options().file;
        // `main` is judged by its own loops, since it calls everything.
        const Weight weight = startsProgram(function) ? weightOf(*bodyOf(function), false)
                                                      : weightOfFunction(function);
        const bool isOutermost = !m_hasMain && !m_called.contains(id);
        if (isCudaKernel(function))
            return std::tuple(true, isInFile, !isSetup, m_called.contains(id), false, false, false,
                              0, false, 0);
        return std::tuple(false, weight.accesses > 0, !isSetup, isInFile, isOutermost,
                          has("kernel"), m_timed.contains(id), weight.loopDepth,
                          !startsProgram(function), weight.accesses);
    }

private:
    static std::optional<CXCursor> calleeOf(CXCursor code)
    {
        const CXCursor callee = clang_getCursorDefinition(clang_getCursorReferenced(code));
        const bool isOwn = code.kind == CXCursor_CallExpr && isFunction(callee) &&
                           !isInLibrary(callee) && bodyOf(callee);
        return isOwn ? std::optional(callee) : std::nullopt;
    }

    Weight weightOf(CXCursor code, bool followsCalls)
    {
        constexpr int kMostAccesses = 100'000;
        const bool isCall = code.kind == CXCursor_CallExpr;
        const std::string name = isCall ? nameOf(code) : "";
        const bool isAccess =
            code.kind == CXCursor_ArraySubscriptExpr || code.kind == CXCursor_CXXForRangeStmt ||
            name == "operator[]" || name == "at" || name == "begin" || name.starts_with("_mm") ||
            (code.kind == CXCursor_UnaryOperator && m_finder.program().operatorOf(code) == "*");
        Weight weight{.loopDepth = name == "begin" ? 1 : 0, .accesses = isAccess ? 1 : 0};
        const auto add = [&](const Weight& part) {
            weight.loopDepth = std::max(weight.loopDepth, part.loopDepth);
            weight.accesses = std::min(weight.accesses + part.accesses, kMostAccesses);
        };
        if (const auto callee = followsCalls ? calleeOf(code) : std::nullopt)
            add(weightOfFunction(*callee));
        for (const CXCursor& child : childrenOf(code))
            add(weightOf(child, followsCalls));
        // Macros use `do { ... } while (0)` as a block.
        const bool isBlock =
            code.kind == CXCursor_DoStmt && integerOf(childrenOf(code).back()) == 0;
        weight.loopDepth += isLoop(code) && !isBlock ? 1 : 0;
        return weight;
    }

    /// Notes what the function calls, and what it runs between two readings of a timer.
    void noteCalls(CXCursor function)
    {
        forEachIn(*bodyOf(function), [&](CXCursor code) {
            if (const auto callee = calleeOf(code); callee && idOf(*callee) != idOf(function))
                m_called.insert(idOf(patternOf(*callee)));
            if (code.kind != CXCursor_CompoundStmt || function.kind == CXCursor_FunctionTemplate)
                return;
            for (const CXCursor& statement : timedPartOf(m_finder, code, function)) {
                if (const Weight own = weightOf(statement, false);
                    own.loopDepth > 0 && own.accesses > 0)
                    m_timed.insert(idOf(function));
                forEachIn(statement, [&](CXCursor part) {
                    if (const auto callee = calleeOf(part))
                        m_timed.insert(idOf(patternOf(*callee)));
                });
            }
        });
    }

    EffectFinder& m_finder;
    std::map<std::string, Weight> m_weights;
    std::vector<std::string> m_callStack;
    Ids m_recursive;
    Ids m_called;
    Ids m_timed;
    bool m_hasMain = false;
};

Cursors definitionsIn(const Unit& unit)
{
    Cursors functions = declarationsIn(unit);
    std::erase_if(functions, [](CXCursor function) {
        return !isFunction(function) || function.kind == CXCursor_Constructor ||
               function.kind == CXCursor_Destructor || !bodyOf(function);
    });
    return functions;
}

} // namespace

bool startsProgram(CXCursor function)
{
    const Cursors parameters = argumentsOf(function);
    return nameOf(function) == "main" ||
           (!parameters.empty() &&
            qualifiedNameOf(declarationOf(typeOf(parameters.front()))) == "benchmark::State");
}

bool isCudaKernel(CXCursor function)
{
    return hasAttribute(function, CXCursor_CUDAGlobalAttr);
}

Cursors timedPartOf(EffectFinder& finder, CXCursor block, CXCursor function)
{
    const Cursors statements = childrenOf(block);
    std::vector<std::ptrdiff_t> readings;
    for (const CXCursor& statement : statements) {
        const Effects effects = finder.of(statement, function);
        // `srand(time(0))` times nothing.
        if (effects.readsTimer && !effects.mentions.contains(kRandomState) &&
            !anyIn(statement, isLoop))
            readings.push_back(&statement - statements.data());
    }
    if (readings.size() < 2)
        return {};
    return {statements.begin() + readings.front() + 1, statements.begin() + readings.back()};
}

Cursors kernelsIn(EffectFinder& finder)
{
    Cursors functions = definitionsIn(finder.program().unit());
    Ranking ranking(finder, functions);
    std::erase_if(functions, [&](CXCursor function) {
        const bool isHelperOfKernels = hasAttribute(function, CXCursor_CUDADeviceAttr);
        return !isCudaKernel(function) &&
               (isHelperOfKernels || ranking.weightOfFunction(function).loopDepth == 0);
    });
    const auto isMarked = [&](CXCursor function) {
        return !markedPartOf(finder.program(), function).empty();
    };
    if (std::ranges::any_of(functions, isMarked))
        std::erase_if(functions, std::not_fn(isMarked));
    std::map<std::string, decltype(ranking.likelihoodOf(functions.front()))> likelihoods;
    for (const CXCursor& function : functions)
        likelihoods[idOf(function)] = ranking.likelihoodOf(function);
    std::ranges::stable_sort(functions, std::greater(),
                             [&](CXCursor function) { return likelihoods.at(idOf(function)); });
    return functions;
}

bool launchesInSequence(EffectFinder& finder)
{
    const auto main = functionNamed(finder.program().unit(), "main");
    if (!main)
        return false;
    const auto isLaunch = [](CXCursor code) {
        return code.kind == CXCursor_CallExpr && isCudaKernel(clang_getCursorReferenced(code));
    };
    int launches = 0;
    bool isTimed = false;
    forEachIn(*bodyOf(*main), [&](CXCursor code) {
        launches += isLaunch(code) || (isLoop(code) && anyIn(code, isLaunch)) ? 1 : 0;
        if (code.kind == CXCursor_CompoundStmt)
            for (const CXCursor& statement : timedPartOf(finder, code, *main))
                isTimed = isTimed || isLaunch(statement) || anyIn(statement, isLaunch);
    });
    return launches > 1 && !isTimed;
}

std::optional<CXCursor> functionNamed(const Unit& unit, const std::string& name)
{
    const Cursors functions = definitionsIn(unit);
    auto found = std::ranges::find(functions, name, qualifiedNameOf);
    if (found == functions.end())
        found = std::ranges::find(functions, name, nameOf);
    return found == functions.end() ? std::nullopt : std::optional(*found);
}

} // namespace tilescope::inline parse::c

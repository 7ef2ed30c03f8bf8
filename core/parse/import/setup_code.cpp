#include "core/parse/import/setup_code.h"

#include "core/parse/import/refusal.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <ranges>
#include <span>

namespace tilescope::inline parse::c {
namespace {

/// One of the outermost statements of a function.
struct Part {
    CXCursor statement;
    Effects effects;
    bool isTimed = false;
    bool isKept = false;

    [[nodiscard]] bool isForeign() const { return !effects.foreign.empty() || effects.returns; }
    [[nodiscard]] bool isLoop() const { return effects.loopDepth > 0; }
    [[nodiscard]] bool usesElements() const
    {
        return effects.readsElements || effects.writesElements;
    }
};

bool assignsStatic(const Effects& effects)
{
    return std::ranges::any_of(effects.assigned | std::views::values, isStatic);
}

std::vector<Part> partsOf(EffectFinder& finder, const Cursors& statements)
{
    std::vector<Part> parts;
    Variables seeds;
    for (const CXCursor& statement : statements) {
        const Effects& effects = parts.emplace_back(statement, finder.of({statement})).effects;
        if (effects.calls(Callee::Input) && effects.loopDepth == 0)
            seeds = united(std::move(seeds), effects.read);
    }
    // `srand(time(0))` times nothing.
    const auto readsTimer = [&](const Part& part) {
        return part.effects.calls(Callee::Timer) && !shareAny(part.effects.written(), seeds) &&
               (!part.effects.calls(Callee::Input) || part.effects.readsElements);
    };
    for (auto part = parts.begin(); part != parts.end(); ++part)
        part->isTimed = std::any_of(parts.begin(), part + 1, readsTimer) &&
                        std::any_of(part, parts.end(), readsTimer);
    return parts;
}

/// Keeps the loops, the statements that write arrays or globals, and the statements they need.
void chooseKept(std::vector<Part>& parts)
{
    Variables times;
    bool hasBegun = false;
    for (Part& part : parts) {
        const bool usesTime = part.effects.calls(Callee::Timer) ||
                              (!part.isLoop() && shareAny(part.effects.read, times));
        if (usesTime)
            times = united(united(times, part.effects.written()), part.effects.stored);
        part.isKept = !part.isForeign() && !usesTime &&
                      (part.isLoop() || part.effects.writesElements ||
                       (hasBegun && assignsStatic(part.effects)));
        hasBegun = hasBegun || part.isKept;
    }
    Variables needed;
    for (Part& part : std::views::reverse(parts)) {
        const Effects& effects = part.effects;
        const Variables set = united(united(effects.written(), effects.declared), effects.stored);
        part.isKept = part.isKept || (!part.isForeign() && shareAny(set, needed));
        if (part.isKept)
            needed = united(std::move(needed), effects.mentioned);
    }
    // Leading statements that only set scalars are dropped: they give the initial values.
    for (Part& part : parts) {
        if (part.isKept && (part.isLoop() || part.usesElements()))
            break;
        part.isKept = false;
    }
}

/// The combined effects of the kept statements among some parts.
struct Work {
    Variables mentioned;
    Variables read;
    int loopDepth = 0;
    bool exists = false;
    bool isTimed = false;

    explicit Work(std::span<const Part> parts)
    {
        for (const Part& part : parts) {
            if (!part.isKept)
                continue;
            mentioned = united(std::move(mentioned), part.effects.mentioned);
            read = united(std::move(read), part.effects.read);
            loopDepth = std::max(loopDepth, part.effects.loopDepth);
            exists = true;
            isTimed = isTimed || (part.isTimed && part.isLoop());
        }
    }
};

/// Names the call that is most to blame.
[[noreturn]] void refusePart(const std::string& reason, const Part& part)
{
    const auto& foreign = part.effects.foreign;
    if (foreign.empty())
        refuse("exit", "return", extentOf(part.statement));
    const auto blamed = std::ranges::max_element(foreign, {}, [](const Effects::Foreign& call) {
        return std::tuple(call.callee == Callee::Unknown, call.writesElements,
                          call.callee != Callee::Output && call.callee != Callee::Timer);
    });
    refuse(blamed->callee == Callee::Own ? "function" : reason, blamed->name, blamed->place);
}

/// Checks whether one statement that is not kept can safely be left out.
struct SetupStatement {
    const Part& part;
    Work before;
    Work after;
    bool isInDriver = false; ///< The function is `main`, or it allocates, times or prints.

    /// A check of the command line, or of what a library call gave.
    [[nodiscard]] bool isFailureCheck(const Effects& test, const Variables& fromCalls) const
    {
        const auto variables = test.mentioned | std::views::values;
        const bool callsLibrary = test.calls(Callee::Input) || test.calls(Callee::Allocation);
        const bool isOfCommandLine =
            !variables.empty() && std::ranges::all_of(variables, isMainsParameter);
        const bool isOfCalls =
            !variables.empty() && std::ranges::all_of(variables, [&](CXCursor variable) {
                return isMainsParameter(variable) || fromCalls.contains(idOf(variable));
            });
        return !test.readsElements && isInDriver &&
               (callsLibrary || isOfCommandLine ||
                (isOfCalls && part.effects.calls(Callee::Output)));
    }

    /// Whether it allocates arrays or fills them from outside, before the kernel touches them.
    [[nodiscard]] bool isInputSetup() const
    {
        const Effects& effects = part.effects;
        const auto isInTime = [&](CXCursor array) {
            const bool isOwn =
                isArray(typeOf(array)) && !isStatic(array) && array.kind != CXCursor_ParmDecl;
            return !before.mentioned.contains(idOf(array)) &&
                   (!before.exists || isOwn || after.mentioned.contains(idOf(array)));
        };
        const auto isOtherWrite = [](const Effects::Foreign& call) {
            return call.writesElements && call.callee != Callee::Input &&
                   call.callee != Callee::Allocation;
        };
        return isInDriver && (effects.calls(Callee::Input) || effects.calls(Callee::Allocation)) &&
               !(effects.readsElements && part.isLoop()) &&
               std::ranges::none_of(effects.foreign, isOtherWrite) &&
               std::ranges::all_of(effects.stored | std::views::values, isInTime) &&
               (!part.isLoop() || after.isTimed || shareAny(effects.stored, after.mentioned));
    }

    /// A loop that only frees, prints or checks results, or works out a scalar without arrays.
    [[nodiscard]] bool isHarmlessLoop() const
    {
        const Effects& effects = part.effects;
        const bool isWorkTimed = before.isTimed || after.isTimed;
        if (effects.calls(Callee::Input))
            return isWorkTimed && !effects.readsElements;
        if (!effects.assignsInLoop || !effects.readsElements)
            return true;
        return !assignsStatic(effects) &&
               (isWorkTimed || (!after.exists && effects.loopDepth < before.loopDepth));
    }

    /// Between kept statements, only an allocation may set what the later ones use.
    [[nodiscard]] bool setsWhatIsNeeded() const
    {
        const auto isEarlierArray = [&](const auto& read) {
            return hasElements(typeOf(read.second)) && before.mentioned.contains(read.first);
        };
        return before.exists && std::ranges::any_of(part.effects.written(), [&](const auto& set) {
                   if (!hasElements(typeOf(set.second)))
                       return after.read.contains(set.first);
                   return after.mentioned.contains(set.first) &&
                          (!part.effects.calls(Callee::Allocation) ||
                           before.mentioned.contains(set.first) ||
                           std::ranges::any_of(part.effects.read, isEarlierArray));
               });
    }

    void check(EffectFinder& finder, const Variables& fromCalls) const
    {
        const Effects& effects = part.effects;
        for (const Effects::Exit& exit : effects.exits) {
            const bool isReturn = exit.statement.kind == CXCursor_ReturnStmt;
            if (after.exists && !(exit.test && isFailureCheck(finder.of({*exit.test}), fromCalls)))
                refuse("exit", isReturn ? "return" : nameOf(exit.statement),
                       extentOf(exit.statement));
        }
        const bool onlyPrints = !effects.assignsInLoop && !effects.writesElements &&
                                !effects.calls(Callee::Input) && (before.isTimed || after.isTimed);
        if (part.isTimed && part.isLoop() && !onlyPrints)
            refusePart("timed", part);
        if (effects.calls(Callee::Unknown) || setsWhatIsNeeded() ||
            (effects.writesElements ? !isInputSetup() && !storesTime()
                                    : part.isLoop() && !isHarmlessLoop()))
            refusePart("call", part);
    }

    /// Whether it only stores a time, as in `seconds[0] = now() - start`.
    [[nodiscard]] bool storesTime() const
    {
        return !part.isLoop() && part.effects.calls(Callee::Timer) &&
               !shareAny(part.effects.stored, united(before.mentioned, after.mentioned));
    }
};

void checkSetupCode(EffectFinder& finder, const std::vector<Part>& parts, Kernel& kernel)
{
    const bool isInDriver =
        nameOf(kernel.function) == "main" || std::ranges::any_of(parts, [](const Part& part) {
            return part.effects.calls(Callee::Output) || part.effects.calls(Callee::Timer) ||
                   part.effects.calls(Callee::Allocation);
        });
    Variables fromCalls;
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        if (!part->isForeign())
            continue;
        const SetupStatement setup{*part, Work({parts.begin(), part}),
                                   Work({part + 1, parts.end()}), isInDriver};
        setup.check(finder, fromCalls);
        if (part->effects.calls(Callee::Input) || part->effects.calls(Callee::Allocation))
            fromCalls = united(std::move(fromCalls), part->effects.written());
        if (part->statement.kind != CXCursor_ReturnStmt || !part->effects.foreign.empty())
            kernel.setupCode.push_back(part->statement);
        if (part->effects.calls(Callee::Input) &&
            shareAny(part->effects.stored, setup.after.mentioned))
            kernel.inputFills.push_back(part->statement);
    }
}

} // namespace

void leaveOutSetupCode(EffectFinder& finder, Kernel& kernel)
{
    std::vector<Part> parts = partsOf(finder, kernel.statements);
    if (std::ranges::none_of(parts, &Part::isForeign))
        return;
    chooseKept(parts);
    if (Work(parts).loopDepth == 0)
        refusePart("call", *std::ranges::max_element(parts, {}, [](const Part& part) {
                       return std::pair(part.effects.loopDepth, part.usesElements());
                   }));
    checkSetupCode(finder, parts, kernel);
    const Part& end = parts.back();
    if (std::ranges::count_if(parts, &Part::isForeign) == 1 && kernel.setupCode.empty() &&
        end.statement.kind == CXCursor_ReturnStmt) {
        kernel.extent.end = extentOf(end.statement).begin;
        kernel.statements.pop_back();
        return;
    }

    const auto first = std::ranges::find_if(parts, &Part::isKept);
    const auto last = std::ranges::find_if(std::views::reverse(parts), &Part::isKept).base();
    const Extent start = extentOf(first->statement);
    const std::string& text = finder.unit().sources().at(start.file);
    kernel.extent.begin = text.find_last_not_of(" \t", start.begin - 1) + 1;
    kernel.extent.line = start.line;
    if (last != parts.end())
        kernel.extent.end = extentOf(last->statement).begin;
    kernel.statements.clear();
    for (const Part& part : std::span(first, last))
        (part.isKept ? kernel.statements : kernel.leftOut).push_back(part.statement);
}

Cursors timedStatements(EffectFinder& finder, CXCursor function)
{
    Cursors timed;
    for (const Part& part : partsOf(finder, childrenOf(bodyOf(function))))
        if (part.isTimed)
            timed.push_back(part.statement);
    return timed;
}

} // namespace tilescope::inline parse::c

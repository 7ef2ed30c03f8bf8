// The part of Slicer that cuts functions into parts, and chooses those to start from.

#include "core/parse/import/slicer.h"
#include "core/parse/import/types.h"

#include <algorithm>

namespace tilescope::inline parse::c {

std::optional<CXCursor> assignedIn(const Program& program, CXCursor statement)
{
    if (statement.kind != CXCursor_BinaryOperator || program.operatorOf(statement) != "=")
        return std::nullopt;
    const auto variable = variableIn(childrenOf(statement).front());
    return variable && !isReference(typeOf(*variable)) ? variable : std::nullopt;
}

Cursors effectiveParts(EffectFinder& finder, CXCursor expression, CXCursor function,
                       Purpose purpose)
{
    const auto matters = [&](const Effects& effects) {
        return effects.writes() || (purpose == Purpose::Kernel && effects.isWork());
    };
    const CXCursor code = ignoringCasts(expression);
    if (!matters(finder.of(code, function)))
        return {};
    Cursors operands = operandsOf(code);
    if (code.kind == CXCursor_CallExpr) {
        const Call call = callOf(code);
        if (matters(finder.ofCallAlone(call, function)))
            return {code};
        operands = call.arguments;
        if (call.object)
            operands.insert(operands.begin(), *call.object);
        // What is only printed is not read. A call of the user's function still runs.
        std::erase_if(operands, [&](CXCursor operand) {
            const auto isCall = [](CXCursor part) {
                return part.kind == CXCursor_CallExpr &&
                       !isInLibrary(clang_getCursorReferenced(part));
            };
            return !finder.of(operand, function).writes() && !anyIn(operand, isCall);
        });
    } else if (const std::string sign = finder.program().operatorOf(code);
               sign != "==" && sign != "!=" && sign != "!" && sign != "<" && sign != ",") {
        return {code};
    }
    Cursors parts;
    for (const CXCursor& operand : operands)
        std::ranges::copy(effectiveParts(finder, operand, function, purpose),
                          std::back_inserter(parts));
    return parts;
}

int Slicer::addPart(CXCursor code, int parent, const Cursors& expressions)
{
    Part part{code, m_function, extentOf(code), parent, expressions};
    part.isInKernel = m_isInKernel;
    for (const CXCursor& expression : expressions)
        part.effects.add(m_finder.of(expression, m_function));
    if (isVariable(code)) {
        part.variable = idOf(code);
    } else if (const auto variable = assignedIn(m_finder.program(), code);
               variable && !m_finder.program().isBroken(code)) {
        part.variable = idOf(*variable);
        part.effects = m_finder.of(childrenOf(code).back(), m_function);
    }
    m_parts.push_back(std::move(part));
    return static_cast<int>(m_parts.size()) - 1;
}

void Slicer::addLostCode(CXCursor block, int parent, unsigned before)
{
    const Program& program = m_finder.program();
    for (const Extent& lost : program.lostCodeIn(block)) {
        if (lost.begin >= before)
            continue;
        m_parts.push_back({clang_getNullCursor(), m_function, lost, parent});
        m_parts.back().effects = m_finder.ofWords(program.unitOf(block), lost);
        m_parts.back().isInKernel =
            m_isInKernel || (m_route != nullptr && !m_route->region.empty() &&
                             lost.file == extentOf(m_route->region.front()).file &&
                             lost.begin > extentOf(m_route->region.front()).begin);
    }
}

void Slicer::addStatement(CXCursor statement, int parent)
{
    const Program& program = m_finder.program();
    Cursors inner = childrenOf(statement);
    Cursors head;
    if (const auto live = program.liveBranchesOf(statement)) {
        inner = *live;
    } else if (const Cursors branches = program.branchesOf(statement); !branches.empty()) {
        std::ranges::copy_if(inner, std::back_inserter(head), [&](CXCursor child) {
            return std::ranges::count(branches, extentOf(child), extentOf) == 0;
        });
        inner = branches;
    } else if (statement.kind == CXCursor_CXXTryStmt) {
        inner.resize(1);
    } else if (statement.kind == CXCursor_DeclStmt) {
        for (const CXCursor& variable : inner)
            if (isVariable(variable))
                m_parts[addPart(variable, parent, {variable})].isSeed =
                    variable.kind == CXCursor_UnexposedDecl; // A structured binding.
        return;
    } else if (statement.kind != CXCursor_CompoundStmt) {
        addPart(statement, parent, {statement});
        return;
    }
    if (statement.kind == CXCursor_CXXForRangeStmt) {
        std::ignore = m_finder.of(statement, m_function);
        head = {head.at(1)};
    }
    const int at = addPart(statement, parent, head);
    m_parts[at].effects.readsElements |=
        statement.kind == CXCursor_CXXForRangeStmt && !m_isInKernel;
    for (const CXCursor& child : inner)
        addStatement(child, at);
    if (statement.kind == CXCursor_CompoundStmt)
        addLostCode(statement, at, extentOf(statement).end);
}

/// Adds the call at the end of a stage, or the region.
void Slicer::addTarget(const Stage& stage, int parent)
{
    const bool isLast = &stage == &m_route->stages.back();
    if (isLast && !m_route->region.empty()) {
        m_isInKernel = true;
        for (const CXCursor& statement : m_route->region)
            addStatement(statement, parent);
        m_isInKernel = false;
        return;
    }
    const Call call = callOf(stage.ancestors.back());
    const CXCursor callee = isLast ? m_route->kernel : (&stage + 1)->function;
    const Cursors parameters = argumentsOf(callee);
    std::ignore = m_finder.ofFunction(callee);
    const auto pass = [&](const std::string& id, CXCursor argument) {
        m_finder.bind(id, argument, m_function);
        Part& part = m_parts[addPart(argument, parent, {argument})];
        part.variable = id;
        part.isToward = true;
        part.isSeed = isLast;
    };
    if (call.object)
        pass(objectIdOf(callee), *call.object);
    for (std::size_t at = 0; at < std::min(parameters.size(), call.arguments.size()); ++at)
        if (!isStateless(typeOf(parameters[at])) && !isArgumentCount(parameters[at]))
            pass(idOf(parameters[at]), call.arguments[at]);
    Cursors sizes = call.launch ? callOf(*call.launch).arguments : Cursors();
    for (const CXCursor& argument : call.callee ? operandsOf(*call.callee) : Cursors())
        sizes.push_back(argument);
    std::erase_if(sizes, [](CXCursor size) { return isStateless(typeOf(size)); });
    Part& part = m_parts[addPart(call.code, parent, sizes)];
    part.isSeed = part.isToward = true;
    if (isLast) {
        part.effects.mentions.merge(Ids(m_finder.ofFunction(callee).mentions));
        part.isInKernel = true;
    }
    if (hasObject(callee) && !call.object)
        part.effects.mentions.insert(objectIdOf(m_function));
}

void Slicer::takeCase(CXCursor choice, CXCursor label)
{
    const auto tested = variableIn(childrenOf(choice).front());
    const bool isOfRoot = clang_equalCursors(m_function, m_route->stages.front().function) != 0;
    if (!tested || tested->kind != CXCursor_ParmDecl || !isOfRoot ||
        label.kind != CXCursor_CaseStmt)
        return;
    if (const auto value = integerOf(childrenOf(label).front())) {
        m_slice.hoisted[idOf(*tested)] = *tested;
        m_slice.cases[idOf(*tested)] = *value;
    }
}

/// Adds what runs before the way to the kernel goes on from one of a stage's ancestors.
void Slicer::addAncestor(const Stage& stage, std::size_t depth, int parent)
{
    const Program& program = m_finder.program();
    const CXCursor code = stage.ancestors[depth];
    if (depth + 1 == stage.ancestors.size())
        return addTarget(stage, parent);
    const Extent next = extentOf(stage.ancestors[depth + 1]);
    const bool isInBranch = std::ranges::count(program.branchesOf(code), next, extentOf) > 0;
    const bool isTested =
        code.kind == CXCursor_IfStmt && isInBranch && !m_isForced && !program.liveBranchesOf(code);
    if (code.kind == CXCursor_LambdaExpr &&
        std::ranges::count(childrenOf(code), CXCursor_ParmDecl, &CXCursor::kind) > 0)
        refuse("lambda", nameOf(m_route->kernel), extentOf(code));
    if (clang_isStatement(code.kind) != 0) {
        parent = addPart(code, parent, isTested ? Cursors{childrenOf(code).front()} : Cursors());
        m_parts[parent].isSeed = m_parts[parent].isToward = true;
    }
    if (const auto first = isInBranch ? program.firstClauseOf(code) : std::nullopt)
        addStatement(*first, parent);
    for (const CXCursor& variable : code.kind == CXCursor_DeclStmt ? childrenOf(code) : Cursors())
        if (isVariable(variable) && extentOf(variable).end < next.end)
            addPart(variable, parent, {variable});
    if (code.kind == CXCursor_CXXForRangeStmt) {
        const Cursors children = childrenOf(code);
        m_parts[addPart(children.front(), parent, {children[1]})].effects.readsElements = true;
    }
    if (code.kind == CXCursor_CompoundStmt) {
        Cursors before = childrenOf(code);
        before.erase(std::ranges::find(before, next, extentOf), before.end());
        // The earlier cases of a `switch` do not run.
        if (depth > 0 && stage.ancestors[depth - 1].kind == CXCursor_SwitchStmt) {
            const auto label = [](CXCursor statement) {
                return statement.kind == CXCursor_CaseStmt ||
                       statement.kind == CXCursor_DefaultStmt;
            };
            const auto own =
                label(stage.ancestors[depth + 1])
                    ? before.end()
                    : std::prev(std::find_if(before.rbegin(), before.rend(), label).base());
            takeCase(stage.ancestors[depth - 1],
                     own == before.end() ? stage.ancestors[depth + 1] : *own);
            before.erase(before.begin(), own);
            if (!before.empty())
                before.front() = childrenOf(before.front()).back();
        }
        for (const CXCursor& statement : before)
            addStatement(statement, parent);
        const bool holdsRegion = &stage == &m_route->stages.back() && !m_route->region.empty() &&
                                 depth + 2 == stage.ancestors.size();
        addLostCode(code, parent, holdsRegion ? extentOf(m_route->region.back()).end : next.begin);
    }
    addAncestor(stage, depth + 1, parent);
}

void Slicer::separateCounters()
{
    std::map<std::string, std::vector<Extent>> loops;
    for (const Part& part : m_parts) {
        const auto first = m_finder.program().firstClauseOf(part.code);
        const auto counter = first ? assignedIn(m_finder.program(), *first) : std::nullopt;
        if (counter && !isStatic(*counter) &&
            !m_finder.of(childrenOf(*first).back(), part.function)
                 .mentions.contains(idOf(*counter)))
            loops[idOf(*counter)].push_back(part.extent);
    }
    for (const auto& [counter, extents] : loops) {
        const auto readsItOutside = [&, &id = counter, &all = extents](const Part& part) {
            return part.effects.mentions.contains(id) &&
                   std::ranges::none_of(
                       all, [&](const Extent& loop) { return loop.holds(part.extent); });
        };
        if (std::ranges::any_of(m_parts, readsItOutside))
            continue;
        for (Part& part : m_parts)
            if (part.code.kind == CXCursor_ForStmt && std::ranges::count(extents, part.extent) > 0)
                part.effects.assigns.erase(counter);
    }
}

void Slicer::markSeeds()
{
    // The variables that hold times, or what is computed from them.
    Ids times;
    for (Part& part : m_parts) {
        const Effects& effects = part.effects;
        const auto isTime = [&](const std::string& id) { return times.contains(id); };
        const bool isOfTime = !effects.readsElements &&
                              (effects.readsTimer || std::ranges::any_of(effects.mentions, isTime));
        Ids assigned = effects.assigns;
        if (!part.variable.empty())
            assigned.insert(part.variable);
        if (isOfTime)
            times.insert(assigned.begin(), assigned.end());
        const bool setsOuter = std::ranges::any_of(assigned, [&](const std::string& id) {
            const auto variable = m_finder.variable(id);
            return !variable || isStatic(*variable) || !isLocalTo(*variable, part.function);
        });
        // What a function on the way to the kernel returns is never used.
        const bool isResult = part.code.kind == CXCursor_ReturnStmt && m_route == nullptr;
        if (part.isInKernel) {
            part.isSeed = part.isSeed || isResult || (!isOfTime && (effects.isWork() || setsOuter));
        } else if (m_route == nullptr) {
            const bool stores = !effects.fieldStores.empty() ||
                                (m_purpose == Purpose::SetUp && !effects.elementStores.empty());
            const bool onlySeeds = assigned == Ids{kRandomState} && m_purpose == Purpose::Sizes;
            part.isSeed =
                part.isSeed || isResult || (!isOfTime && (stores || (setsOuter && !onlySeeds)));
        }
    }
}

Slice Slicer::ofFunction(CXCursor function)
{
    m_function = function;
    m_isInKernel = m_purpose == Purpose::Kernel;
    addStatement(*bodyOf(function), kNone);
    // The values of a constructor's members are always printed.
    for (const CXCursor& value : operandsOf(function))
        m_parts[addPart(value, kNone, {value})].isSeed = true;
    return finish();
}

Slice Slicer::ofRoute(const Route& route, bool isForced, const PrintCheck& check)
{
    m_route = &route;
    m_check = &check;
    m_isForced = isForced;
    for (const Stage& stage : route.stages) {
        m_function = stage.function;
        addAncestor(stage, 0, kNone);
    }
    return finish();
}

} // namespace tilescope::inline parse::c

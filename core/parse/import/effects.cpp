#include "core/parse/import/effects.h"

#include "core/base/text.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline parse::c {
namespace {

/// Nested calls multiply the exits, and the first few are enough to name in a refusal.
constexpr std::size_t kMostExits = 64;

struct Access {
    bool reads = false;
    bool writes = false;
};

void add(Variables& variables, CXCursor variable)
{
    variables.emplace(idOf(variable), variable);
}

/// `!p`, `p == NULL`, or several of those.
bool testsForNull(const Unit& unit, CXCursor condition)
{
    const CXCursor test = ignoringParens(condition);
    const Cursors operands = childrenOf(test);
    const auto isPointer = [](CXCursor operand) {
        return hasElements(typeOf(ignoringParens(operand)));
    };
    const auto isNull = [](CXCursor operand) {
        while (ignoringParens(operand).kind == CXCursor_CStyleCastExpr)
            operand = childrenOf(ignoringParens(operand)).back();
        return ignoringParens(operand).kind == CXCursor_GNUNullExpr ||
               ignoringParens(operand).kind == CXCursor_CXXNullPtrLiteralExpr ||
               integerOf(ignoringParens(operand)) == 0;
    };
    if (unit.isUnary(test, "!"))
        return isPointer(operands[0]);
    const std::string sign = test.kind == CXCursor_BinaryOperator ? unit.operatorOf(test) : "";
    if (sign == "||")
        return testsForNull(unit, operands[0]) && testsForNull(unit, operands[1]);
    return sign == "==" && ((isPointer(operands[0]) && isNull(operands[1])) ||
                            (isPointer(operands[1]) && isNull(operands[0])));
}

class EffectVisitor {
public:
    explicit EffectVisitor(EffectFinder& finder) : m_finder(finder), m_unit(finder.unit()) {}

    void visit(CXCursor code);
    Effects effects;

private:
    void visitConditionally(const Cursors& code);
    void visitIf(CXCursor branch);
    void visitLoop(CXCursor loop);
    void visitOperation(CXCursor operation);
    void visitCall(CXCursor call);
    void visitOwnCall(CXCursor call, CXCursor function);
    void addInner(const Effects& inner);
    void addForeign(const Effects::Foreign& foreign);
    void addExit(CXCursor statement);
    void use(CXCursor variable, Access access);
    void useObject(CXCursor object, Access access);
    void useTarget(CXCursor pointer, Access access);

    EffectFinder& m_finder;
    const Unit& m_unit;
    std::set<std::string> m_set; ///< Variables that are certain to have been assigned by now.
    std::optional<CXCursor> m_test;
    bool m_isAfterNullTest = false;
    bool m_isInForHead = false;
    int m_depth = 0;
};

void EffectVisitor::use(CXCursor variable, Access access)
{
    add(effects.mentioned, variable);
    if (access.reads && !m_set.contains(idOf(variable)))
        add(effects.read, variable);
    if (access.writes)
        add(m_isInForHead ? effects.counters : effects.assigned, variable);
    effects.assignsInLoop |= access.writes && !m_isInForHead && m_depth > 0;
}

/// `object` is a variable, an element or a field.
void EffectVisitor::useObject(CXCursor object, Access access)
{
    const CXCursor inner = ignoringParens(object);
    const Cursors parts = childrenOf(inner);
    const auto variable = variableIn(inner);
    if (variable && (isArray(typeOf(*variable)) ? variable->kind == CXCursor_ParmDecl
                                                : typeOf(*variable).kind != CXType_LValueReference))
        return use(*variable, access);
    if (inner.kind == CXCursor_MemberRefExpr && !parts.empty() && !hasElements(typeOf(parts[0])))
        return useObject(parts[0], access);
    if (variable)
        return useTarget(inner, access);
    const auto isCommandLine = [](CXCursor part) {
        return variableIn(part) && isMainsParameter(*variableIn(part));
    };
    if (std::ranges::none_of(parts, isCommandLine)) {
        effects.readsElements |= access.reads && !hasElements(typeOf(inner));
        effects.writesElements |= access.writes;
    }
    if (inner.kind == CXCursor_CallExpr)
        return useTarget(inner, access);
    for (const CXCursor& part : parts)
        hasElements(typeOf(part)) ? useTarget(part, access) : visit(part);
}

/// `access` is to what `pointer` points to.
void EffectVisitor::useTarget(CXCursor pointer, Access access)
{
    const CXCursor inner = ignoringParens(pointer);
    if (m_unit.isUnary(inner, "&"))
        return useObject(childrenOf(inner)[0], access);
    if (const auto variable = variableIn(inner)) {
        use(*variable, {.reads = access.reads});
        if (access.writes && !isMainsParameter(*variable)) {
            add(effects.stored, *variable);
            effects.writesElements = true;
        }
        return;
    }
    effects.writesElements |= access.writes && inner.kind == CXCursor_CallExpr;
    const bool isOperation =
        inner.kind == CXCursor_UnaryOperator || inner.kind == CXCursor_BinaryOperator ||
        inner.kind == CXCursor_CompoundAssignOperator || inner.kind == CXCursor_CallExpr;
    if (isOperation && !m_unit.isUnary(inner, "*"))
        visit(inner);
    for (const CXCursor& part : childrenOf(inner)) {
        if (hasElements(typeOf(part)) || isStruct(typeOf(part)))
            useTarget(part, access);
        else if (!isOperation)
            visit(part);
    }
}

void EffectVisitor::visitConditionally(const Cursors& code)
{
    const std::set<std::string> before = m_set;
    for (const CXCursor& part : code)
        visit(part);
    m_set = before;
}

void EffectVisitor::visitIf(CXCursor branch)
{
    const IfParts parts = partsOfIf(m_unit, branch);
    for (const CXCursor& part : parts.head)
        visit(part);
    const auto outerTest = std::exchange(m_test, parts.head.back());
    const bool wasAfterNullTest = m_isAfterNullTest;
    std::set<std::string> other = m_set;
    m_isAfterNullTest = wasAfterNullTest || testsForNull(m_unit, parts.head.back());
    visit(parts.then);
    m_isAfterNullTest = wasAfterNullTest;
    std::swap(m_set, other);
    if (parts.otherwise)
        visit(*parts.otherwise);
    std::erase_if(m_set, [&](const std::string& id) { return !other.contains(id); });
    m_test = outerTest;
}

void EffectVisitor::visitLoop(CXCursor loop)
{
    effects.loopDepth = std::max(effects.loopDepth, ++m_depth);
    if (loop.kind == CXCursor_ForStmt) {
        const ForParts parts = partsOfFor(m_unit, loop);
        m_isInForHead = true;
        for (const auto& part : {parts.start, parts.test})
            if (part)
                visit(*part);
        if (parts.step)
            visitConditionally({*parts.step});
        m_isInForHead = false;
        visitConditionally({parts.body});
    } else {
        visitConditionally(childrenOf(loop));
    }
    --m_depth;
}

void EffectVisitor::visitOperation(CXCursor operation)
{
    const std::string sign = m_unit.operatorOf(operation);
    const Cursors operands = childrenOf(operation);
    const bool isUnary = operands.size() == 1;
    if (isUnary && sign == "*")
        return useObject(operation, {.reads = true});
    // Whoever gets an address may read and write through it.
    if (isUnary && (sign == "++" || sign == "--" || sign == "&"))
        return useObject(operands[0], {true, true});
    if (sign == "=" || operation.kind == CXCursor_CompoundAssignOperator) {
        visit(operands[1]);
        useObject(operands[0], {sign != "=", true});
        if (const auto variable = variableIn(operands[0]);
            variable && !hasElements(typeOf(*variable)))
            m_set.insert(idOf(*variable));
        return;
    }
    visit(operands[0]);
    visitConditionally({operands.begin() + 1, operands.end()});
}

void EffectVisitor::addForeign(const Effects::Foreign& foreign)
{
    const auto isSame = [&](const Effects::Foreign& other) {
        return other.name == foreign.name && other.writesElements == foreign.writesElements;
    };
    if (std::ranges::none_of(effects.foreign, isSame))
        effects.foreign.push_back(foreign);
}

void EffectVisitor::addExit(CXCursor statement)
{
    if (!m_isAfterNullTest)
        effects.exits.push_back({statement, m_test});
}

/// Adds what a called function does to all but its own parameters and locals.
void EffectVisitor::addInner(const Effects& inner)
{
    for (const auto& [id, variable] : inner.mentioned)
        if (isStatic(variable))
            use(variable, {inner.read.contains(id),
                           inner.assigned.contains(id) || inner.counters.contains(id)});
    for (const auto& [id, variable] : inner.stored)
        if (isStatic(variable))
            add(effects.stored, variable);
    effects.writesElements |=
        std::ranges::any_of(inner.stored, [](const auto& entry) { return isStatic(entry.second); });
    effects.functions = united(std::move(effects.functions), inner.functions);
    for (const Effects::Foreign& foreign : inner.foreign)
        addForeign(foreign);
    for (const Effects::Exit& exit : inner.exits)
        if (exit.statement.kind != CXCursor_ReturnStmt && !m_isAfterNullTest &&
            effects.exits.size() < kMostExits)
            effects.exits.push_back({exit.statement, exit.test ? exit.test : m_test});
    effects.loopDepth = std::max(effects.loopDepth, m_depth + inner.loopDepth);
    effects.readsElements |= inner.readsElements;
    effects.assignsInLoop |= inner.assignsInLoop;
}

void EffectVisitor::visitOwnCall(CXCursor call, CXCursor function)
{
    const Effects& inner = m_finder.ofFunction(function);
    const Cursors parameters = argumentsOf(function);
    const Cursors arguments = argumentsOf(call);
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const bool isMatched = parameters.size() == arguments.size();
        const std::string id = isMatched ? idOf(parameters[at]) : "";
        const Access access{!isMatched || inner.read.contains(id),
                            !isMatched || inner.stored.contains(id)};
        if (isMatched && typeOf(parameters[at]).kind == CXType_LValueReference)
            useObject(arguments[at], access);
        else if (hasElements(typeOf(arguments[at])))
            useTarget(arguments[at], access);
        else
            visit(arguments[at]);
    }
    add(effects.functions, function);
    addInner(inner);
}

void EffectVisitor::visitCall(CXCursor call)
{
    const Callee callee = calleeOf(call);
    const std::string name = nameOf(call).starts_with("__assert") ? "assert" : nameOf(call);
    if (const auto function = definitionOf(clang_getCursorReferenced(call))) {
        // A file's own generator of random numbers is an input, as `rand` is.
        const bool isRandom = lowerCase(name).find("rand") != std::string::npos;
        if (callee == Callee::Own && !extremumOf(m_unit, call))
            addForeign({isRandom ? Callee::Input : callee, name, extentOf(call)});
        return visitOwnCall(call, *function);
    }
    const bool wroteElements = std::exchange(effects.writesElements, false);
    const Cursors arguments = argumentsOf(call);
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const bool writes = mayWriteThrough(call, at);
        if (hasElements(typeOf(arguments[at])))
            useTarget(arguments[at], {!writes, writes});
        else if (writes)
            useObject(arguments[at], {.writes = true});
        else
            visit(arguments[at]);
    }
    // A method's object, or a pointer to a function.
    if (const Cursors parts = childrenOf(call);
        parts.size() > arguments.size() && !nameOf(call).starts_with("operator"))
        visit(parts.front());
    if (callee != Callee::BuiltIn)
        addForeign({callee, name.empty() ? "(*)()" : name, extentOf(call), effects.writesElements});
    effects.writesElements |= wroteElements;
    if (callee == Callee::Exit)
        addExit(call);
}

void EffectVisitor::visit(CXCursor code)
{
    switch (code.kind) {
    case CXCursor_UnaryExpr: // `sizeof` does not evaluate its operand.
        return;
    case CXCursor_DeclRefExpr:
        if (const auto variable = variableIn(code))
            use(*variable, {.reads = true});
        else if (const auto function = definitionOf(clang_getCursorReferenced(code)))
            effects.functions = united(united(effects.functions, {{idOf(*function), *function}}),
                                       m_finder.ofFunction(*function).functions);
        return;
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_MemberRefExpr:
        return useObject(code, {.reads = true});
    case CXCursor_UnaryOperator:
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return visitOperation(code);
    case CXCursor_CallExpr:
        return visitCall(code);
    case CXCursor_IfStmt:
    case CXCursor_ConditionalOperator:
        return visitIf(code);
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
        return visitLoop(code);
    case CXCursor_SwitchStmt:
    case CXCursor_LambdaExpr:
        return visitConditionally(childrenOf(code));
    case CXCursor_ReturnStmt:
        effects.returns = true;
        addExit(code);
        break;
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt:
        return addForeign({Callee::Unknown, "goto", extentOf(code)});
    case CXCursor_GCCAsmStmt:
        for (const CXCursor& operand : childrenOf(code))
            useObject(operand, {true, true});
        return addForeign({Callee::Library, "asm", extentOf(code), effects.writesElements});
    case CXCursor_CXXNewExpr:
    case CXCursor_CXXDeleteExpr:
        addForeign({Callee::Allocation, "new", extentOf(code)});
        break;
    case CXCursor_VarDecl:
        add(effects.declared, code);
        if (const auto value = initialiserOf(code)) {
            add(effects.initialised, code);
            if (typeOf(code).kind == CXType_LValueReference)
                useObject(*value, {true, true});
        }
        break;
    default:
        break;
    }
    for (const CXCursor& child : childrenOf(code))
        visit(child);
}

} // namespace

Variables united(Variables some, const Variables& others)
{
    some.insert(others.begin(), others.end());
    return some;
}

bool shareAny(const Variables& some, const Variables& others)
{
    return std::ranges::any_of(some,
                               [&](const auto& entry) { return others.contains(entry.first); });
}

bool Effects::calls(Callee callee) const
{
    return std::ranges::count(foreign, callee, &Foreign::callee) > 0;
}

Variables Effects::written() const
{
    return united(united(assigned, counters), initialised);
}

bool Effects::changesAnything() const
{
    return writesElements || !assigned.empty() || !counters.empty();
}

Effects EffectFinder::of(const Cursors& code)
{
    EffectVisitor visitor(*this);
    for (const CXCursor& part : code)
        visitor.visit(part);
    return std::move(visitor.effects);
}

const Effects& EffectFinder::ofFunction(CXCursor function)
{
    // A function that calls itself finds this entry while it is still empty.
    const auto [entry, isNew] = m_functions.try_emplace(idOf(function));
    if (!isNew)
        return entry->second;
    Effects effects = of({bodyOf(function)});
    // A pointer that the function sets may point into any array that it names.
    const Variables written = effects.written();
    if (std::ranges::any_of(effects.stored, [&](const auto& stored) {
            return written.contains(stored.first) && !isArray(typeOf(stored.second));
        }))
        for (const auto& [id, variable] : effects.mentioned)
            if (hasElements(typeOf(variable)) && !isInSystemHeader(variable))
                add(effects.stored, variable);
    return entry->second = std::move(effects);
}

bool isMainsParameter(CXCursor variable)
{
    return variable.kind == CXCursor_ParmDecl &&
           nameOf(clang_getCursorSemanticParent(variable)) == "main";
}

ForParts partsOfFor(const Unit& unit, CXCursor loop)
{
    const Cursors children = childrenOf(loop);
    if (children.size() == 4)
        return {children[0], children[1], children[2], children[3]};
    // libclang leaves out what is missing, so the semicolons before each part tell which it is.
    ForParts parts{.body = children.back()};
    for (std::size_t at = 0; at + 1 < children.size(); ++at) {
        Extent before = extentOf(loop);
        before.end = extentOf(children[at]).begin;
        const auto semicolons = std::ranges::count(unit.wordsIn(before), ";", &Word::text);
        (semicolons == 0 ? parts.start : semicolons == 1 ? parts.test : parts.step) = children[at];
    }
    return parts;
}

IfParts partsOfIf(const Unit& unit, CXCursor branch)
{
    IfParts parts{.head = childrenOf(branch)};
    Extent gap = extentOf(parts.head.back());
    gap.end = std::exchange(gap.begin, extentOf(parts.head.end()[-2]).end);
    if (branch.kind == CXCursor_ConditionalOperator ||
        (parts.head.size() > 2 && gap.begin < gap.end &&
         std::ranges::count(unit.wordsIn(gap), "else", &Word::text) > 0)) {
        parts.otherwise = parts.head.back();
        parts.head.pop_back();
    }
    parts.then = parts.head.back();
    parts.head.pop_back();
    return parts;
}

} // namespace tilescope::inline parse::c

#include "core/parse/import/effects.h"

#include "core/base/text.h"
#include "core/parse/import/library.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline parse::c {
namespace {

void insertAll(Ids& ids, const Ids& more)
{
    ids.insert(more.begin(), more.end());
}

bool isAssignment(const std::string& sign)
{
    return sign == "++" || sign == "--" ||
           (sign.ends_with('=') && sign != "==" && sign != "!=" && sign != "<=" && sign != ">=");
}

bool isOfImplicitObject(CXCursor member)
{
    return member.kind == CXCursor_MemberRefExpr && operandsOf(member).empty();
}

} // namespace

void Effects::add(const Effects& other)
{
    insertAll(mentions, other.mentions);
    insertAll(assigns, other.assigns);
    insertAll(elementStores, other.elementStores);
    insertAll(fieldStores, other.fieldStores);
    readsElements |= other.readsElements;
    isObservable |= other.isObservable;
    readsTimer |= other.readsTimer;
    readsInput |= other.readsInput;
    isForeign |= other.isForeign;
    hasIgnoredCall |= other.hasIgnoredCall;
}

bool Effects::writes() const
{
    return !assigns.empty() || !elementStores.empty() || !fieldStores.empty();
}

bool Effects::isWork() const
{
    return readsElements || isObservable || isForeign || !elementStores.empty() ||
           !fieldStores.empty();
}

std::string objectIdOf(CXCursor function)
{
    return "this " + idOf(function);
}

EffectFinder::EffectFinder(Program& program) : m_program(program), m_function(clang_getNullCursor())
{
    for (const CXCursor& declaration : declarationsIn(program.unit()))
        if (isVariable(declaration))
            declare(declaration, initialiserOf(declaration));
}

std::optional<CXCursor> EffectFinder::variable(const std::string& id) const
{
    const auto found = m_variables.find(id);
    return found == m_variables.end() ? std::nullopt : std::optional(found->second);
}

std::string EffectFinder::groupOf(const std::string& id)
{
    const auto parent = m_groups.find(id);
    return parent == m_groups.end() ? id : (parent->second = groupOf(parent->second));
}

void EffectFinder::unite(const std::string& id, const Ids& others)
{
    for (const std::string& other : others)
        if (const std::string group = groupOf(other); group != groupOf(id))
            m_groups[group] = groupOf(id);
}

bool EffectFinder::meets(const Ids& ids, const std::string& id)
{
    return std::ranges::any_of(ids, [&](const auto& one) { return groupOf(one) == groupOf(id); });
}

void EffectFinder::bind(const std::string& id, CXCursor argument, CXCursor function)
{
    const CXCursor outer = std::exchange(m_function, function);
    if (const auto parameter = variable(id))
        declare(*parameter, argument);
    else
        unite(id, rootsOf(argument));
    m_function = outer;
}

void EffectFinder::declare(CXCursor variable, std::optional<CXCursor> value)
{
    const std::string id = idOf(variable);
    m_variables.emplace(id, variable);
    const CXType type = typeOf(variable);
    if (!value || !(isReference(type) || holdsPointers(type) || isArray(type)))
        return;
    const Ids roots = rootsOf(*value);
    unite(id, roots);
    if (isReference(type))
        insertAll(m_addressed, roots);
}

Ids EffectFinder::rootsOf(CXCursor expression)
{
    const CXCursor code = ignoringCasts(expression);
    if (const auto named = variableIn(code))
        return {idOf(*named)};
    if (code.kind == CXCursor_CXXThisExpr || isOfImplicitObject(code))
        return {objectIdOf(m_function)};
    if (code.kind == CXCursor_CallExpr)
        return rootsOfCall(callOf(code));
    Ids roots;
    const bool isPlace = code.kind == CXCursor_MemberRefExpr || code.kind == CXCursor_UnaryOperator;
    for (const CXCursor& operand : operandsOf(code))
        if (isPlace || code.kind == CXCursor_LambdaExpr || !isNumber(typeOf(operand)))
            insertAll(roots, rootsOf(operand));
    return roots;
}

Effects EffectFinder::of(CXCursor code, CXCursor function)
{
    const CXCursor outer = std::exchange(m_function, function);
    for (const CXCursor& parameter : argumentsOf(function))
        declare(parameter, std::nullopt);
    Effects effects;
    visitStatement(code, effects);
    m_function = outer;
    return effects;
}

Effects EffectFinder::ofWords(const Unit& unit, const Extent& extent)
{
    const std::vector<Word> words = unit.wordsIn(extent);
    const auto has = [&](const char* text) { return std::ranges::count(words, text, &Word::text); };
    if (has(";") <= 1 && has("=") + has("++") + has("--") == 0 &&
        has("cout") + has("cerr") + has("printf") + has("fprintf") > 0)
        return {.hasIgnoredCall = true};
    Effects effects{.isForeign = true};
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string before = at > 0 ? words[at - 1].text : "";
        const std::string after = at + 1 < words.size() ? words[at + 1].text : "";
        const bool isWritten = isAssignment(after) || before == "&" || before == ">>" ||
                               before == "++" || before == "--";
        for (const auto& [id, variable] : m_variables) {
            if (nameOf(variable) != words[at].text)
                continue;
            effects.mentions.insert(id);
            if (isWritten || (isRecord(typeOf(variable)) && after != "["))
                effects.assigns.insert(id);
            if (!isNumber(typeOf(variable)))
                effects.elementStores.insert(id);
        }
    }
    return effects;
}

void EffectFinder::visitStatement(CXCursor statement, Effects& effects)
{
    const bool isSimple =
        statement.kind != CXCursor_CompoundStmt && m_program.branchesOf(statement).empty();
    if (isSimple && m_program.isBroken(statement)) {
        forEachIn(statement, [&](CXCursor part) {
            if (isVariable(part))
                declare(part, std::nullopt);
        });
        effects.add(ofWords(m_program.unitOf(statement), extentOf(statement)));
    } else {
        visit(statement, effects);
    }
}

void EffectFinder::write(CXCursor place, Effects& effects)
{
    const CXCursor code = ignoringCasts(place);
    const Cursors operands = operandsOf(code);
    if (const auto named = variableIn(code)) {
        const CXType type = typeOf(*named);
        (isArray(type) && !holdsPointers(type) && named->kind != CXCursor_ParmDecl
             ? effects.elementStores
         : isReference(type) ? effects.fieldStores
                             : effects.assigns)
            .insert(idOf(*named));
        if (isArray(type))
            effects.elementStores.insert(idOf(*named));
    } else if ((code.kind == CXCursor_MemberRefExpr && !operands.empty() &&
                !isPointer(typeOf(operands.front())) && !holdsPointers(typeOf(code))) ||
               (code.kind == CXCursor_ArraySubscriptExpr && isLanes(typeOf(operands.front())))) {
        write(operands.front(), effects);
    } else {
        // `*result = 1` is likely to set one number of the caller.
        const bool isOneObject = code.kind == CXCursor_MemberRefExpr ||
                                 (code.kind == CXCursor_UnaryOperator && !isArray(typeOf(code)) &&
                                  variableIn(operands.front()));
        const bool isElement = !isOneObject && !holdsPointers(typeOf(code));
        insertAll(isElement ? effects.elementStores : effects.fieldStores, rootsOf(code));
    }
}

void EffectFinder::visitOperation(CXCursor operation, Effects& effects)
{
    const std::string sign = m_program.operatorOf(operation);
    const Cursors operands = childrenOf(operation);
    if (sign == "&" && operands.size() == 1)
        insertAll(m_addressed, rootsOf(operands.front()));
    if (isAssignment(sign))
        write(operands.front(), effects);
    if (sign == "=" && holdsPointers(typeOf(operation)))
        for (const std::string& root : rootsOf(operands.front()))
            unite(root, rootsOf(operands.back()));
    const bool readBefore = effects.readsElements;
    for (const CXCursor& operand : operands) {
        visit(operand, effects);
        // Neither the target of `=` nor the operand of `&` is read.
        if ((sign == "=" || (sign == "&" && operands.size() == 1)) && &operand == &operands.front())
            effects.readsElements = readBefore;
    }
    effects.readsElements |= sign == "*" && operands.size() == 1 && isNumber(typeOf(operation));
}

void EffectFinder::visit(CXCursor code, Effects& effects)
{
    Cursors children = m_program.liveBranchesOf(code).value_or(childrenOf(code));
    switch (code.kind) {
    case CXCursor_DeclRefExpr:
        if (const auto named = variableIn(code); named && !isStateless(typeOf(*named)) &&
                                                 !isArgumentCount(*named) &&
                                                 nameOf(*named) != "argv") {
            declare(*named, std::nullopt);
            effects.mentions.insert(idOf(*named));
        }
        break;
    case CXCursor_CXXThisExpr:
    case CXCursor_MemberRefExpr:
        if (children.empty())
            effects.mentions.insert(objectIdOf(m_function));
        break;
    case CXCursor_ArraySubscriptExpr:
        effects.readsElements |= !isLanes(typeOf(children.front())) && !isStateless(typeOf(code));
        break;
    case CXCursor_UnaryOperator:
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return visitOperation(code, effects);
    case CXCursor_ConditionalOperator:
        if (const auto truth = m_program.truthWithoutArguments(children.front()))
            children = {children[*truth ? 1 : 2]};
        break;
    case CXCursor_CallExpr:
        return visitCall(callOf(code), effects);
    case CXCursor_LambdaExpr: {
        // Its body runs where it is called.
        Effects body;
        visit(children.back(), body);
        insertAll(effects.mentions, body.mentions);
        return insertAll(m_addressed, body.mentions);
    }
    case CXCursor_CXXForRangeStmt:
        declare(children.front(), children[1]);
        effects.readsElements = true;
        children.erase(children.begin());
        break;
    case CXCursor_ReturnStmt:
        if (!children.empty())
            unite("return " + idOf(m_function), rootsOf(children.front()));
        break;
    case CXCursor_CXXThrowExpr:
        effects.isObservable = true;
        return;
    case CXCursor_CXXCatchStmt:
    case CXCursor_CXXDeleteExpr:
        effects.hasIgnoredCall = true;
        return;
    case CXCursor_GCCAsmStmt:
        effects.add(ofWords(m_program.unitOf(code), extentOf(code)));
        return;
    case CXCursor_CompoundStmt:
        for (const CXCursor& statement : children)
            visitStatement(statement, effects);
        for (const Extent& lost : m_program.lostCodeIn(code))
            effects.add(ofWords(m_program.unitOf(code), lost));
        return;
    default:
        if (isVariable(code))
            declare(code, initialiserOf(code));
        else if (clang_isDeclaration(code.kind) != 0)
            return;
    }
    for (const CXCursor& child : children)
        clang_isExpression(code.kind) != 0 ? visit(child, effects) : visitStatement(child, effects);
}

} // namespace tilescope::inline parse::c

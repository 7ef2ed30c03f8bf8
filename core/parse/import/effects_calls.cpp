// The part of EffectFinder that follows calls.

#include "core/base/text.h"
#include "core/parse/import/effects.h"
#include "core/parse/import/library.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline parse::c {
namespace {

/// What is passed to a function, and the variable that receives it there.
struct Passing {
    std::string id;
    std::optional<CXCursor> argument; ///< None for the caller's own object.
    bool isReference = false;
};

std::vector<Passing> passingsOf(const Call& call, CXCursor definition)
{
    std::vector<Passing> passings;
    if (hasObject(definition))
        passings.push_back(
            {objectIdOf(definition), call.object, call.object && !isPointer(typeOf(*call.object))});
    const Cursors parameters = argumentsOf(definition);
    for (std::size_t at = 0; at < std::min(parameters.size(), call.arguments.size()); ++at)
        if (const CXType type = typeOf(parameters[at]); isReference(type) || !isNumber(type))
            passings.push_back({idOf(parameters[at]), call.arguments[at], isReference(type)});
    return passings;
}

bool isConstant(CXType type)
{
    return clang_isConstQualifiedType(plainType(type)) != 0;
}

} // namespace

const Effects& EffectFinder::ofFunction(CXCursor function)
{
    const std::string id = idOf(function);
    if (const auto known = m_functions.find(id); known != m_functions.end())
        return known->second;
    m_inProgress.insert(id);
    Effects effects;
    for (const CXCursor& part : childrenOf(function)) {
        // A constructor's expressions are the values of its members.
        if (function.kind == CXCursor_Constructor && clang_isExpression(part.kind) != 0)
            bind(objectIdOf(function), part, function);
        if (clang_isExpression(part.kind) != 0 || part.kind == CXCursor_CompoundStmt)
            effects.add(of(part, function));
    }
    const auto isOwn = [&](const std::string& one) {
        const auto found = variable(one);
        return found ? !isStatic(*found) && isLocalTo(*found, function) : one != kRandomState;
    };
    std::erase_if(effects.mentions, isOwn);
    std::erase_if(effects.assigns, isOwn);
    // A function that works and also times itself is no timer.
    effects.readsTimer &= !effects.readsElements && effects.elementStores.empty();
    m_inProgress.erase(id);
    return m_functions[id] = std::move(effects);
}

void EffectFinder::storeThrough(CXCursor argument, bool isReference, bool isElement,
                                Effects& effects)
{
    CXCursor place = ignoringCasts(argument);
    if (isStateless(typeOf(place)))
        return;
    const bool isAddress = m_program.operatorOf(place) == "&" && childrenOf(place).size() == 1;
    if (isAddress)
        place = childrenOf(place).front();
    if ((isAddress || isReference) && (!isElement || isNumber(typeOf(place))))
        return write(place, effects);
    const Ids roots = rootsOf(place);
    (isElement ? effects.elementStores : effects.fieldStores).insert(roots.begin(), roots.end());
}

void EffectFinder::applyDefinition(const Call& call, CXCursor definition, Effects& effects)
{
    const Effects& inner = ofFunction(definition);
    Effects seen = inner;
    seen.elementStores.clear();
    seen.fieldStores.clear();
    for (const std::string& outer : inner.mentions) {
        if (meets(inner.elementStores, outer))
            seen.elementStores.insert(outer);
        if (meets(inner.fieldStores, outer))
            seen.fieldStores.insert(outer);
    }
    const std::vector<Passing> passings = passingsOf(call, definition);
    const auto rootsOfPassing = [&](const Passing& passing) {
        return passing.argument ? rootsOf(*passing.argument) : Ids{objectIdOf(m_function)};
    };
    for (const Passing& passing : passings) {
        for (const bool isElement : {true, false}) {
            if (!meets(isElement ? inner.elementStores : inner.fieldStores, passing.id))
                continue;
            if (passing.argument)
                storeThrough(*passing.argument, passing.isReference, isElement, seen);
            else
                (isElement ? seen.elementStores : seen.fieldStores).insert(objectIdOf(m_function));
        }
        // The callee may leave one pointer in another argument, or in a global.
        for (const std::string& root : rootsOfPassing(passing)) {
            for (const Passing& other : passings)
                if (other.id != passing.id && groupOf(other.id) == groupOf(passing.id))
                    unite(root, rootsOfPassing(other));
            if (meets(inner.mentions, passing.id))
                unite(root, {passing.id});
        }
    }
    if (hasObject(definition) && !call.object)
        seen.mentions.insert(objectIdOf(m_function));
    effects.add(seen);
}

void EffectFinder::applyUnknown(const Call& call, Effects& effects)
{
    const Cursors parameters = argumentsOf(call.function);
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const CXType given = typeOf(ignoringCasts(call.arguments[at]));
        const CXType type = at < parameters.size() ? typeOf(parameters[at]) : given;
        const bool hasElements = isPointer(given) || isArray(given);
        if (isReference(type) && !hasElements && !isConstant(type)) {
            storeThrough(call.arguments[at], true, true, effects);
            if (!isStd(given, "vector") || call.arguments.size() == 1)
                storeThrough(call.arguments[at], true, false, effects);
        } else if (hasElements && !(isPointer(type) && isConstant(elementOf(type)))) {
            storeThrough(call.arguments[at], false, true, effects);
            if (holdsPointers(elementOf(given)) || (isPointer(given) && isRecord(elementOf(given))))
                storeThrough(call.arguments[at], false, false, effects);
        }
    }
    if (call.object && clang_CXXMethod_isConst(call.function) == 0)
        for (const bool isElement : {true, false})
            storeThrough(*call.object, !isPointer(typeOf(*call.object)), isElement, effects);
}

void EffectFinder::applyLibrary(const Call& call, Effects& effects)
{
    const std::string name = nameOf(call.function);
    const Callee callee = classify(call.function);
    const bool copies = call.function.kind == CXCursor_Constructor || name == "operator=";
    if (copies || (call.object && isRows(typeOf(*call.object)) && callee == Callee::Unknown &&
                   clang_CXXMethod_isConst(call.function) != 0)) {
        // The printer writes these itself.
        effects.readsElements |= !call.arguments.empty() && name != "operator[]" &&
                                 (holdsVector(typeOf(call.code)) || isArray(typeOf(call.code)));
        if (name != "operator=" || !call.object || isStateless(typeOf(call.code)))
            return;
        write(*call.object, effects);
        if (holdsPointers(typeOf(call.code)))
            for (const std::string& root : rootsOf(*call.object))
                unite(root, rootsOf(call.arguments.front()));
        return;
    }
    effects.hasIgnoredCall |= callee == Callee::Ignored || callee == Callee::Timer;
    effects.readsTimer |= callee == Callee::Timer;
    effects.readsInput |= callee == Callee::Input || name == "rand";
    // What a string's methods do concerns only strings.
    const bool isOfString = isInLibrary(call.function) && isStateless(typeOf(call.code));
    effects.isForeign |= callee == Callee::Input || (callee == Callee::Unknown && !isOfString);
    effects.isObservable |= callee == Callee::Exit || name.starts_with("__sync") ||
                            name.starts_with("__threadfence") || name.ends_with("_sync");
    effects.readsElements |= hasWord("memcpy cudaMemcpy cudaMemcpyToSymbol __ldg _mm_prefetch "
                                     "__builtin_prefetch",
                                     name) ||
                             name.starts_with("atomic");
    if (name == "rand" || name == "srand") {
        effects.mentions.insert(kRandomState);
        effects.assigns.insert(kRandomState);
    } else if (name == "swap" && call.arguments.size() == 2) {
        for (const CXCursor& place : call.arguments)
            write(place, effects);
        if (holdsPointers(typeOf(call.arguments.front())))
            for (const std::string& root : rootsOf(call.arguments.front()))
                unite(root, rootsOf(call.arguments.back()));
    } else if (callee != Callee::Ignored && callee != Callee::Exit) {
        applyUnknown(call, effects);
    }
}

Effects EffectFinder::ofCallAlone(const Call& call, CXCursor function)
{
    const CXCursor outer = std::exchange(m_function, function);
    Effects effects{.isObservable = call.launch.has_value()};
    const auto definition = m_program.writtenDefinitionOf(call.function);
    if (definition && !m_inProgress.contains(idOf(*definition))) {
        applyDefinition(call, *definition, effects);
    } else if (definition || !isFunction(call.function)) {
        // A recursive call, or one through a pointer. A copy that Clang elides has no function.
        effects.readsElements = effects.isObservable = call.callee.has_value();
        if (call.callee)
            applyUnknown(call, effects);
    } else {
        applyLibrary(call, effects);
    }
    m_function = outer;
    return effects;
}

void EffectFinder::visitCall(const Call& call, Effects& effects)
{
    const Effects own = ofCallAlone(call, m_function);
    const bool isIgnored = isFunction(call.function) &&
                           !m_program.writtenDefinitionOf(call.function) &&
                           classify(call.function) == Callee::Ignored;
    Cursors operands = call.arguments;
    for (const auto& part : {call.object, call.launch})
        if (part)
            operands.push_back(*part);
    if (call.callee && !call.object)
        visit(*call.callee, effects);
    const auto callsUsersFunction = [](CXCursor part) {
        const CXCursor callee = clang_getCursorReferenced(part);
        return part.kind == CXCursor_CallExpr && isFunction(callee) && !isInLibrary(callee) &&
               !hasObject(callee) && !isNull(clang_getCursorDefinition(callee));
    };
    for (const CXCursor& operand : operands) {
        Effects inner;
        if (call.launch && clang_equalCursors(operand, *call.launch) != 0)
            for (const CXCursor& size : argumentsOf(operand))
                visit(size, inner);
        else
            visit(operand, inner);
        if (!isIgnored || inner.writes() || anyIn(operand, callsUsersFunction))
            effects.add(inner);
    }
    effects.add(own);
}

Ids EffectFinder::rootsOfCall(const Call& call)
{
    const auto definition = m_program.writtenDefinitionOf(call.function);
    const bool isKnown = definition && !m_inProgress.contains(idOf(*definition));
    Ids roots;
    const auto add = [&](const std::optional<CXCursor>& argument) {
        roots.merge(argument ? rootsOf(*argument) : Ids{objectIdOf(m_function)});
    };
    if (!isKnown) {
        if (hasObject(call.function))
            add(call.object);
        for (const CXCursor& argument : call.arguments)
            if (!isNumber(typeOf(argument)))
                add(argument);
        return roots;
    }
    const std::string result = definition->kind == CXCursor_Constructor
                                   ? objectIdOf(*definition)
                                   : "return " + idOf(*definition);
    for (const std::string& outer : ofFunction(*definition).mentions)
        if (groupOf(outer) == groupOf(result))
            roots.insert(outer);
    for (const Passing& passing : passingsOf(call, *definition))
        if (groupOf(passing.id) == groupOf(result))
            add(passing.argument);
    return roots;
}

} // namespace tilescope::inline parse::c

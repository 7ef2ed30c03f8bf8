#include "core/parse/import/library.h"
#include "core/parse/import/slicer.h"
#include "core/parse/import/types.h"

#include <algorithm>

namespace tilescope::inline parse::c {

using Keep = Slice::Keep;

Keep Slice::keepOf(CXCursor code) const
{
    const auto found = keeps.find(isVariable(code) ? nameExtentOf(code) : extentOf(code));
    return found != keeps.end() ? found->second : keeps.empty() ? Keep::All : Keep::Nothing;
}

Slice sliceOfFunction(EffectFinder& finder, CXCursor function, Purpose purpose)
{
    if (purpose == Purpose::Kernel && !finder.ofFunction(function).hasIgnoredCall)
        return {};
    return Slicer(finder, purpose).ofFunction(function);
}

Slice sliceOfRoute(EffectFinder& finder, const Route& route, Purpose purpose, bool isForced,
                   const PrintCheck& check)
{
    return Slicer(finder, purpose).ofRoute(route, isForced, check);
}

bool Slicer::canHoist(const std::string& id) const
{
    const auto variable = m_finder.variable(id);
    if (m_route == nullptr || !variable || !isNumber(typeOf(*variable)) ||
        isReference(typeOf(*variable)))
        return false;
    // A parameter cannot change while the kernel runs.
    const auto isSetByKernel = [&](const Part& part) {
        return part.isInKernel && (part.effects.assigns.contains(id) ||
                                   (part.variable == id && !isVariable(part.code)));
    };
    return std::ranges::none_of(m_parts, isSetByKernel) &&
           !(m_route->region.empty() && m_finder.ofFunction(m_route->kernel).assigns.contains(id));
}

bool Slicer::writesWhatIsNeeded(const Part& part)
{
    const auto anyGroupIn = [&](const Ids& ids, const Ids& groups) {
        return std::ranges::any_of(
            ids, [&](const std::string& id) { return groups.contains(m_finder.groupOf(id)); });
    };
    const auto isNeeded = [&](const std::string& id) {
        // Other random numbers matter only to the arrays' contents.
        if (id == kRandomState && m_purpose == Purpose::Sizes && !part.isInKernel)
            return false;
        return !m_slice.hoisted.contains(id) &&
               (m_slice.needed.contains(id) ||
                (m_finder.isAddressed(id) && m_neededGroups.contains(m_finder.groupOf(id))));
    };
    const Effects& effects = part.effects;
    const bool keepsData = part.isInKernel || m_purpose != Purpose::Sizes;
    return std::ranges::any_of(effects.assigns, isNeeded) ||
           anyGroupIn(effects.fieldStores, m_neededGroups) ||
           anyGroupIn(effects.elementStores, m_addressedGroups) ||
           (keepsData && anyGroupIn(effects.elementStores, m_neededElements));
}

bool Slicer::isNeededJump(const Part& part) const
{
    const CXCursorKind kind = part.code.kind;
    if (kind == CXCursor_GotoStmt || kind == CXCursor_LabelStmt || kind == CXCursor_ReturnStmt) {
        // Before the kernel, only a `goto` that is no way out is followed.
        if (m_route != nullptr && !part.isInKernel && kind == CXCursor_GotoStmt) {
            const Extent label = extentOf(clang_getCursorReferenced(part.code));
            return std::ranges::count(m_parts, label, &Part::extent) > 0;
        }
        return kind != CXCursor_ReturnStmt || m_route == nullptr || part.isInKernel;
    }
    if (kind != CXCursor_BreakStmt && kind != CXCursor_ContinueStmt && kind != CXCursor_CaseStmt &&
        kind != CXCursor_DefaultStmt)
        return false;
    for (int at = part.parent; at != kNone; at = m_parts[at].parent) {
        const Part& outer = m_parts[at];
        const bool isSwitch = outer.code.kind == CXCursor_SwitchStmt;
        const bool isLabel = kind == CXCursor_CaseStmt || kind == CXCursor_DefaultStmt;
        if (isLabel ? isSwitch : isLoop(outer.code) || (isSwitch && kind == CXCursor_BreakStmt))
            return !outer.isToward && outer.keep == Keep::All;
    }
    return false;
}

Keep Slicer::wantedKeepOf(const Part& part)
{
    const bool isHoisted = m_slice.hoisted.contains(part.variable);
    const bool isValueNeeded =
        !part.variable.empty() && !isHoisted &&
        (m_slice.needed.contains(part.variable) ||
         (m_finder.isAddressed(part.variable) && !isVariable(part.code) && !part.isToward &&
          m_neededGroups.contains(m_finder.groupOf(part.variable))));
    if (part.isToward)
        return !isHoisted && (part.isSeed || isValueNeeded) ? Keep::All : Keep::Nothing;
    if (isValueNeeded || isNeededJump(part) || (part.isSeed && !isHoisted))
        return Keep::All;
    if (!writesWhatIsNeeded(part))
        return Keep::Nothing;
    return part.variable.empty() && part.code.kind != CXCursor_IfStmt ? Keep::All : Keep::Effects;
}

std::optional<Refusal> Slicer::refusalOf(const Part& part, Keep wanted)
{
    Program& program = m_finder.program();
    if (isNull(part.code))
        return program.errorAt(part.function, part.extent);
    if (m_check == nullptr || (part.isInKernel && !part.isToward))
        return std::nullopt;
    const auto setsNumber = [&](const std::string& id) {
        const auto variable = m_finder.variable(id);
        return variable && isNumber(typeOf(*variable)) && m_slice.needed.contains(id) &&
               !m_slice.hoisted.contains(id);
    };
    try {
        for (const CXCursor& expression : part.expressions) {
            const bool isStatement = part.expressions.size() == 1 && !part.isToward &&
                                     clang_isExpression(part.code.kind) != 0;
            if (wanted == Keep::All && !(isStatement && part.variable.empty())) {
                (*m_check)(expression, part.function);
                continue;
            }
            const CXCursor value = isVariable(expression)
                                       ? initialiserOf(expression).value_or(expression)
                                   : part.variable.empty() ? expression
                                                           : childrenOf(expression).back();
            for (const CXCursor& effective :
                 effectiveParts(m_finder, value, part.function, m_purpose))
                (*m_check)(effective, part.function);
        }
    } catch (const Refusal& refusal) {
        return refusal;
    }
    // Without the arrays' contents, a number that comes from them or from outside is unknown.
    const bool isUnknown =
        m_purpose == Purpose::Sizes && !part.isInKernel &&
        (part.effects.isForeign || part.effects.readsElements || part.effects.readsInput);
    for (const std::string& id : isUnknown ? part.effects.assigns : Ids())
        if (setsNumber(id))
            return Refusal{{"value", nameOf(*m_finder.variable(id)), part.extent}};
    if (isUnknown && wanted == Keep::All && setsNumber(part.variable))
        return Refusal{{"value", nameOf(*m_finder.variable(part.variable)), part.extent}};
    return std::nullopt;
}

void Slicer::hoistOrThrow(const Part& part, const Refusal& refusal)
{
    Ids set = part.effects.assigns;
    set.insert(part.variable);
    // What runs under a test that cannot be printed is unknown too.
    const int at = static_cast<int>(&part - m_parts.data());
    for (const Part& inner : m_parts) {
        int outer = inner.parent;
        while (outer > at)
            outer = m_parts[outer].parent;
        if (outer == at && inner.keep != Keep::Nothing && !inner.isInKernel) {
            set.insert(inner.variable);
            set.insert(inner.effects.assigns.begin(), inner.effects.assigns.end());
            if (!inner.effects.elementStores.empty() && m_purpose != Purpose::Sizes)
                throw Refusal(refusal);
        }
    }
    std::erase_if(set, [&](const std::string& id) {
        return !m_slice.needed.contains(id) || m_slice.hoisted.contains(id) || !canHoist(id);
    });
    const bool fillsArrays = !part.effects.elementStores.empty() && m_purpose != Purpose::Sizes;
    if (set.empty() || part.isInKernel || fillsArrays)
        throw Refusal(refusal);
    for (const std::string& id : set) {
        m_slice.hoisted[id] = *m_finder.variable(id);
    }
}

void Slicer::need(const Part& part)
{
    Ids mentions = part.effects.mentions;
    if (!part.variable.empty() && part.keep == Keep::All)
        mentions.insert(part.variable);
    for (const std::string& id : mentions) {
        m_slice.needed.insert(id);
        const std::string group = m_finder.groupOf(id);
        const auto variable = m_finder.variable(id);
        const bool isOneNumber =
            variable && isNumber(typeOf(*variable)) && !isReference(typeOf(*variable));
        if (m_slice.hoisted.contains(id) || (isOneNumber && !m_finder.isAddressed(id)))
            continue;
        m_neededGroups.insert(group);
        if (isOneNumber)
            m_addressedGroups.insert(group);
        if (part.isInKernel || (part.isToward && part.isSeed) || part.effects.readsElements)
            m_neededElements.insert(group);
    }
}

bool Slicer::keep(int at, Keep wanted)
{
    Part& part = m_parts[at];
    if (part.keep >= wanted || part.keep == Keep::Branch)
        return true;
    if (const auto refusal = refusalOf(part, wanted)) {
        // Any seed is as good as that from a clock. A test around the kernel is taken as passed.
        const bool onlySeeds = !part.isInKernel && part.effects.readsTimer &&
                               part.effects.mentions.contains(kRandomState) &&
                               !part.effects.readsInput;
        if (onlySeeds || (part.isToward && part.code.kind == CXCursor_IfStmt)) {
            part.keep = Keep::Branch;
            return true;
        }
        hoistOrThrow(part, *refusal);
        return false;
    }
    part.keep = wanted;
    need(part);
    return part.parent == kNone || keep(part.parent, Keep::All);
}

bool Slicer::close()
{
    m_slice.needed.clear();
    m_neededGroups.clear();
    m_neededElements.clear();
    m_addressedGroups.clear();
    for (Part& part : m_parts)
        part.keep = Keep::Nothing;
    for (bool hasGrown = true; hasGrown;) {
        hasGrown = false;
        for (int at = static_cast<int>(m_parts.size()) - 1; at >= 0; --at) {
            const Keep before = m_parts[at].keep;
            if (!keep(at, wantedKeepOf(m_parts[at])))
                return false;
            hasGrown = hasGrown || m_parts[at].keep != before;
        }
    }
    return true;
}

bool Slicer::isDeclaredLater(const Part& declaration) const
{
    const std::string& id = declaration.variable;
    const CXCursor code = declaration.code;
    if (code.kind != CXCursor_VarDecl || declaration.isInKernel || isStatic(code) ||
        initialiserOf(code) || !isNumber(typeOf(code)) || isInteger(typeOf(code)) ||
        m_finder.isAddressed(id))
        return false;
    bool isAssigned = false;
    for (const Part& part : m_parts) {
        if (&part == &declaration || part.keep == Keep::Nothing)
            continue;
        const bool assigns = part.variable == id;
        if (part.effects.assigns.contains(id) ||
            (!isAssigned && part.effects.mentions.contains(id)) ||
            (assigns && (isAssigned || part.isInKernel || part.parent != declaration.parent)))
            return false;
        isAssigned = isAssigned || assigns;
    }
    return isAssigned && m_slice.needed.contains(id) && !m_slice.hoisted.contains(id);
}

Slice Slicer::finish()
{
    separateCounters();
    markSeeds();
    const Parameters& given = m_finder.program().options().given;
    for (const Part& part : m_parts) {
        Ids named = part.effects.mentions;
        named.insert(part.variable);
        for (const std::string& id : given.empty() ? Ids() : named)
            if (const auto variable = m_finder.variable(id);
                variable && valueOf(given, nameOf(*variable)) && canHoist(id))
                m_slice.hoisted[id] = *variable;
    }
    while (!close()) {
    }
    for (const Part& part : m_parts) {
        const bool isTested = part.code.kind == CXCursor_IfStmt && !part.expressions.empty();
        Keep keep = part.keep == Keep::Branch && !part.isToward ? Keep::Nothing : part.keep;
        if (part.isToward && clang_isStatement(part.code.kind) != 0 && !isTested)
            keep = Keep::Branch;
        if (m_route != nullptr && isDeclaredLater(part)) {
            m_slice.declaredLater.insert(part.variable);
            keep = Keep::Nothing;
        }
        if (!part.isToward || clang_isStatement(part.code.kind) != 0)
            m_slice.keeps[isVariable(part.code) ? nameExtentOf(part.code) : part.extent] = keep;
        if (keep != Keep::Nothing || part.isToward)
            continue;
        if (part.isInKernel && part.effects.hasIgnoredCall)
            m_slice.notes.push_back({"left out", {}, part.extent});
        const CXCursor callee = clang_getCursorReferenced(part.code);
        if (m_route != nullptr && part.code.kind == CXCursor_CallExpr && isFunction(callee) &&
            !isInLibrary(callee) && !m_finder.program().definitionOf(callee) &&
            classify(callee) == Callee::Unknown)
            m_slice.notes.push_back({"undefined", nameOf(callee), part.extent});
    }
    return m_slice;
}

} // namespace tilescope::inline parse::c

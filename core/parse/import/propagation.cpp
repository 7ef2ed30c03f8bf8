#include "core/parse/import/propagation.h"

#include "core/base/text.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <utility>

namespace tilescope::inline parse::c {
namespace {

/// Past this many statements, calls that do not lead to the kernel are no longer entered.
constexpr std::int64_t kMostSteps = 5'000;
constexpr std::int64_t kMostStepsToKernel = 100'000;
constexpr std::string_view kOutdated = "outdated ";

bool isAggregate(CXCursor variable)
{
    return isStruct(typeOf(variable)) ||
           (isArray(typeOf(variable)) && variable.kind != CXCursor_ParmDecl);
}

} // namespace

std::string outdatedKey(const std::string& array)
{
    return std::string(kOutdated) + array;
}

Propagation::Propagation(EffectFinder& finder, const Kernel& kernel, const SizeTypes& sizes,
                         const Parameters& given)
    : m_finder(finder),
      m_unit(finder.unit()),
      m_kernel(kernel),
      m_sizes(sizes),
      m_given(given),
      m_file(finder.of(m_unit.topLevel())),
      m_frames{{.path = std::string(kAllocation)}}
{
}

void Propagation::join(State& state, const State& other)
{
    if (!state || !other) {
        state = state ? state : other;
        return;
    }
    for (const auto& [id, value] : *other)
        if (const auto [entry, isNew] = state->try_emplace(id, value);
            !isNew && entry->second != value)
            entry->second = joinValues(entry->second, value);
}

void Propagation::declareStatics()
{
    for (const CXCursor& top : m_unit.topLevel()) {
        forEachIn(top, [&](CXCursor variable) {
            const bool isDefinition = variable.kind == CXCursor_VarDecl && isStatic(variable) &&
                                      (initialiserOf(variable) ||
                                       (clang_Cursor_hasVarDeclExternalStorage(variable) == 0 &&
                                        !m_state->contains(idOf(variable))));
            if (isDefinition)
                declare(variable);
        });
    }
    m_frames.back().locals.clear();
}

void Propagation::callFromOutside(CXCursor function)
{
    std::vector<Value> arguments;
    for (const CXCursor& parameter : argumentsOf(function)) {
        Value& value = arguments.emplace_back(Value{.kind = Value::Kind::Outside});
        if (isMainsParameter(parameter))
            value.kind = Value::Kind::CommandLine;
        else if (hasElements(typeOf(parameter)))
            value.targets = {"for " + idOf(parameter)};
        // A kernel that is called from another file: its `n` is by custom the header's `N`.
        for (const auto& [size, type] : m_sizes)
            if (lowerCase(size) == nameOf(parameter) &&
                isWideInteger(scalarName(typeOf(parameter))))
                value = {Value::Kind::Known, size, type};
    }
    call(function, std::move(arguments), nameExtentOf(function));
}

Start Propagation::run()
{
    declareStatics();
    Cursors leading;
    Cursors others;
    const std::string kernel = idOf(m_kernel.function);
    for (const CXCursor& function : m_unit.topLevel()) {
        if (clang_isCursorDefinition(function) == 0 || !definitionOf(function) ||
            (m_file.functions.contains(idOf(function)) && nameOf(function) != "main"))
            continue;
        const bool leads =
            idOf(function) == kernel || m_finder.ofFunction(function).functions.contains(kernel);
        (leads ? leading : others).push_back(function);
    }
    if (const auto main = std::ranges::find(leading, "main", nameOf); main != leading.end()) {
        // C clears the statics that have no initialiser.
        for (auto& [id, value] : *m_state)
            if (value.kind == Value::Kind::Unset && !isAggregate(m_start.variables.at(id)))
                value = converted(integerValue(0), scalarName(typeOf(m_start.variables.at(id))));
        leading = {*main};
        others.clear();
    }
    for (State before; before != m_state;) {
        before = m_state;
        for (const CXCursor& function : others) {
            const State skipped = m_state;
            callFromOutside(function);
            join(m_state, skipped);
        }
    }
    const State start = m_state;
    for (const CXCursor& function : leading) {
        callFromOutside(function);
        m_state = start;
    }
    if (m_start.pointers.empty())
        callFromOutside(m_kernel.function);
    for (const auto& [id, value] : m_start.values)
        if (id.starts_with(kOutdated))
            m_start.outdated[id.substr(kOutdated.size())] = value.place;
    return std::move(m_start);
}

void Propagation::recordKernelStart()
{
    auto& pointers = m_start.pointers.emplace_back();
    for (const auto& [id, value] : *m_state)
        // Pointers that a loop swaps may each point to both arrays, but never to the same.
        if (!value.targets.empty() && (!m_isRepeat || value.targets.size() == 1))
            pointers[id] = value.targets;
    State all = std::move(m_start.values);
    join(all, m_state);
    m_start.values = std::move(*all);
}

void Propagation::trackDeclaration(CXCursor variable)
{
    m_state->erase(outdatedKey(idOf(variable)));
    Cursors parts;
    for (const auto& extent : shapeOf(m_unit, variable).extents)
        if (extent)
            parts.push_back(*extent);
    if (const auto values = initialiserOf(variable); values && isAggregate(variable))
        parts.push_back(*values);
    for (const std::string& used : m_finder.of(parts).read | std::views::keys)
        m_users[used].insert(idOf(variable));
}

void Propagation::declare(CXCursor variable)
{
    const std::string id = idOf(variable);
    m_start.variables.insert_or_assign(id, variable);
    m_frames.back().locals.push_back(id);
    Value value{.kind = Value::Kind::Unset};
    if (const auto initialiser = initialiserOf(variable)) {
        value = typeOf(variable).kind == CXType_LValueReference
                    ? addressOf(*initialiser)
                    : converted(evaluate(*initialiser), scalarName(typeOf(variable)));
        if (isAggregate(variable) &&
            (isArray(typeOf(variable)) || initialiser->kind == CXCursor_InitListExpr))
            value = {.kind = Value::Kind::Unset, .targets = value.targets};
    }
    if (!m_state)
        return;
    (*m_state)[id] = placed(value, extentOf(variable));
    trackDeclaration(variable);
}

Value Propagation::skipCall(CXCursor function, const std::vector<Value>& arguments,
                            const Extent& place)
{
    const Effects& effects = m_finder.ofFunction(function);
    for (const auto& [id, variable] : united(effects.written(), effects.stored))
        if (isStatic(variable) && (!effects.declared.contains(id) || effects.assigned.contains(id)))
            store({.targets = {id}}, {}, std::nullopt, place);
    for (const auto& [id, variable] : effects.stored)
        if (isStatic(variable))
            store(valueAt(id), {}, std::nullopt, place);
    if (effects.writesElements)
        for (const Value& argument : arguments)
            store(argument, {}, std::nullopt, place);
    return {.place = place};
}

Value Propagation::call(CXCursor function, std::vector<Value> arguments, const Extent& place)
{
    const std::string id = idOf(function);
    const auto depth = std::ranges::count(m_frames, id, &Frame::function);
    const std::string kernel = idOf(m_kernel.function);
    if (!m_state || depth > 1 ||
        (m_steps > kMostSteps && id != kernel &&
         !m_finder.ofFunction(function).functions.contains(kernel)))
        return skipCall(function, arguments, place);
    // One more pass with unknown arguments stands for all deeper recursive calls.
    const State outer = depth > 0 ? m_state : State();
    m_frames.push_back({id, m_frames.back().path + " " + std::to_string(place.begin)});
    const Cursors parameters = argumentsOf(function);
    // An operator's first argument may be its object, which is no parameter.
    if (function.kind == CXCursor_CXXMethod && arguments.size() > parameters.size())
        arguments.erase(arguments.begin());
    arguments.resize(parameters.size());
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        Value value = converted(arguments[at], scalarName(typeOf(parameters[at])));
        if (depth > 0 && value.kind == Value::Kind::Known)
            value = {};
        m_start.variables.insert_or_assign(idOf(parameters[at]), parameters[at]);
        (*m_state)[m_frames.back().locals.emplace_back(idOf(parameters[at]))] =
            placed(value, place);
        trackDeclaration(parameters[at]);
    }
    const State entry = m_state;
    State atGoto;
    do {
        atGoto = m_frames.back().atGoto;
        m_state = entry;
        execute(bodyOf(function));
    } while (atGoto != m_frames.back().atGoto);
    const Frame frame = std::move(m_frames.back());
    m_frames.pop_back();
    join(m_state, frame.returned);
    if (m_state && depth == 0)
        for (const std::string& local : frame.locals)
            m_state->erase(local);
    join(m_state, outer);
    return converted(frame.result, scalarName(clang_getCursorResultType(function)));
}

Value Propagation::executeIf(CXCursor branch)
{
    const IfParts parts = partsOfIf(m_unit, branch);
    const bool isValue = branch.kind == CXCursor_ConditionalOperator;
    const auto take = [&](CXCursor part) {
        if (isValue)
            return converted(evaluate(part), scalarName(typeOf(branch)));
        execute(part);
        return Value();
    };
    for (const CXCursor& part : std::span(parts.head).first(parts.head.size() - 1))
        execute(part);
    const Value test = evaluate(parts.head.back());
    State other = m_state;
    const Value then = take(parts.then);
    std::swap(m_state, other);
    const Value otherwise = parts.otherwise ? take(*parts.otherwise) : Value();
    join(m_state, other);
    if (std::ranges::count(std::array{test.kind, then.kind, otherwise.kind}, Value::Kind::Known) <
        3)
        return joinValues(then, otherwise);
    return {Value::Kind::Known,
            test.operand() + " ? " + then.operand() + " : " + otherwise.operand(), then.type};
}

void Propagation::executeLoop(CXCursor loop)
{
    ForParts parts{.body = childrenOf(loop).back()};
    if (loop.kind == CXCursor_ForStmt)
        parts = partsOfFor(m_unit, loop);
    else if (loop.kind == CXCursor_DoStmt)
        parts = {.step = childrenOf(loop).back(), .body = childrenOf(loop).front()};
    else
        parts.test = childrenOf(loop).front();
    if (parts.start)
        execute(*parts.start);
    const State outerBreak = std::exchange(m_frames.back().atBreak, State());
    const bool wasRepeat = m_isRepeat;
    State head = m_state;
    State end;
    for (State before; before != head; m_isRepeat = true) {
        before = m_state = head;
        if (parts.test)
            execute(*parts.test);
        if (loop.kind != CXCursor_DoStmt)
            join(end, m_state);
        execute(parts.body);
        join(m_state, m_frames.back().atBreak);
        if (parts.step)
            execute(*parts.step);
        join(end, m_state);
        join(head, m_state);
    }
    m_isRepeat = wasRepeat;
    m_state = std::move(end);
    join(m_state, std::exchange(m_frames.back().atBreak, outerBreak));
}

void Propagation::executeSwitch(CXCursor choice)
{
    const Cursors parts = childrenOf(choice);
    execute(parts.front());
    const State outerSwitch = std::exchange(m_frames.back().atSwitch, m_state);
    const State outerBreak = std::exchange(m_frames.back().atBreak, State());
    execute(parts.back());
    Frame& frame = m_frames.back();
    join(m_state, std::exchange(frame.atSwitch, outerSwitch));
    join(m_state, frame.atBreak);
    // A `continue` in there belongs to the loop around it.
    join(frame.atBreak, outerBreak);
}

void Propagation::execute(CXCursor statement)
{
    if (++m_steps > kMostStepsToKernel)
        throw std::length_error("the way to the kernel is too long to follow");
    if (const Extent extent = extentOf(statement); m_kernel.extent.holds(extent)) {
        if (m_state && !m_kernel.statements.empty() &&
            extent.begin == extentOf(m_kernel.statements.front()).begin)
            recordKernelStart();
        return;
    }
    const Cursors parts = childrenOf(statement);
    switch (statement.kind) {
    case CXCursor_VarDecl:
        if (m_state && !isStatic(statement))
            declare(statement);
        return;
    case CXCursor_IfStmt:
        executeIf(statement);
        return;
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
        return executeLoop(statement);
    case CXCursor_SwitchStmt:
        return executeSwitch(statement);
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        join(m_state, m_frames.back().atSwitch);
        break;
    case CXCursor_LabelStmt:
        join(m_state, m_frames.back().atGoto);
        break;
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt:
        return join(m_frames.back().atGoto, std::exchange(m_state, State()));
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
        return join(m_frames.back().atBreak, std::exchange(m_state, State()));
    case CXCursor_ReturnStmt:
        if (m_state && !parts.empty()) {
            const Value result = evaluate(parts.front());
            m_frames.back().result = joinValues(m_frames.back().result, result);
        }
        return join(m_frames.back().returned, std::exchange(m_state, State()));
    case CXCursor_GCCAsmStmt:
        for (const CXCursor& operand : parts)
            store(addressOf(operand), {}, std::nullopt, extentOf(statement));
        return;
    default:
        if (clang_isExpression(statement.kind) != 0) {
            evaluate(statement);
            return;
        }
    }
    for (const CXCursor& part : parts)
        execute(part);
}

} // namespace tilescope::inline parse::c

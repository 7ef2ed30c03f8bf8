// The part of Propagation that evaluates expressions, and reads and writes variables.

#include "core/base/text.h"
#include "core/parse/import/propagation.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline parse::c {
namespace {

using Kind = Value::Kind;

/// A value that is built from itself can double in length with every statement.
constexpr std::size_t kLongestValue = 1'000;

/// The result of an operation on `operands`, which `text` writes out.
Value resultOf(const std::vector<Value>& operands, std::string text, CXType type)
{
    Value result{Kind::Known, std::move(text), scalarName(type)};
    Kind least = Kind::Known;
    Value unknown;
    bool isUnknown = result.type.empty() || result.text.size() > kLongestValue;
    for (const Value& operand : operands) {
        unknown.targets.insert(operand.targets.begin(), operand.targets.end());
        if (operand.kind == Kind::Unknown || operand.kind == Kind::Unset) {
            isUnknown = true;
            unknown.place = operand.place;
        } else if (operand.kind != Kind::Known && least != Kind::Outside) {
            least = operand.kind;
        }
    }
    unknown.isOffset = !unknown.targets.empty();
    if (least != Kind::Known && (!isUnknown || hasElements(type)))
        unknown.kind = least;
    return isUnknown || least != Kind::Known ? unknown : result;
}

Value arithmetic(const Value& left, const std::string& sign, const Value& right, CXType type)
{
    return resultOf({left, right}, left.operand() + " " + sign + " " + right.operand(), type);
}

/// The value that `x += 2` or `x++` stores.
Value updated(const Value& old, const std::string& sign, const Value& change, CXType type)
{
    Value value = arithmetic(old, sign, change, type);
    // The operation is done in the wider of the two types.
    value.isCast = value.kind == Kind::Known && (value.type != "int" || change.type != "int");
    return value;
}

} // namespace

Value Propagation::valueAt(const std::string& id) const
{
    return m_state && m_state->contains(id) ? m_state->at(id) : Value{.kind = Kind::Outside};
}

Value Propagation::byName(CXCursor constant)
{
    Cursors& named = m_start.named;
    const auto at = std::ranges::find(named, idOf(constant), idOf) - named.begin();
    if (at == std::ssize(named))
        named.push_back(constant);
    return {Kind::Known, fmt::format("${}$", at), scalarName(typeOf(constant))};
}

Value Propagation::read(CXCursor variable)
{
    const std::string id = idOf(variable);
    const std::string type = scalarName(typeOf(variable));
    Value value = valueAt(id);
    if (type.empty())
        return isStruct(typeOf(variable)) ? Value{.targets = value.targets} : value;
    // A size keeps its name, so that all that is worked out from it follows its slider.
    const bool isFixed = !m_file.assigned.contains(id) && !m_file.counters.contains(id);
    const bool isCallers = m_frames.size() > 1 && variable.kind == CXCursor_ParmDecl &&
                           idOf(clang_getCursorSemanticParent(variable)) == m_frames[1].function;
    if (isFixed && (value.kind == Kind::Known ? isStatic(variable) && isWideInteger(type)
                                              : value.kind == Kind::Outside && isCallers))
        return byName(variable);
    if (const auto given = valueOf(m_given, nameOf(variable)))
        return converted(integerValue(*given), type);
    return isInSystemHeader(variable) ? Value{.kind = Kind::CommandLine} : value;
}

std::optional<CXCursor> Propagation::variableAt(const Value& address, CXType type) const
{
    const auto found = address.targets.size() == 1 && !address.isOffset
                           ? m_start.variables.find(*address.targets.begin())
                           : m_start.variables.end();
    if (found == m_start.variables.end())
        return std::nullopt;
    const CXType own = typeOf(found->second);
    const bool isWhole = scalarName(own) == scalarName(type) && isStruct(own) == isStruct(type) &&
                         (!isArray(own) || found->second.kind == CXCursor_ParmDecl);
    return isWhole ? std::optional(found->second) : std::nullopt;
}

Value Propagation::load(const Value& address, CXCursor object)
{
    if (isArray(typeOf(object)))
        return address;
    if (const auto variable = variableAt(address, typeOf(object)))
        return read(*variable);
    Value value{.kind = address.kind == Kind::CommandLine ? address.kind : Kind::Unknown,
                .isOffset = true,
                .place = extentOf(object)};
    if (!scalarName(typeOf(object)).empty())
        return value;
    for (const std::string& target : address.targets)
        value.targets.merge(valueAt(target).targets);
    return value;
}

void Propagation::store(const Value& address, Value value, std::optional<CXType> type,
                        const Extent& place)
{
    if (!m_state)
        return;
    value = placed(std::move(value), place);
    const bool isWhole = type && variableAt(address, *type);
    for (const std::string& target : address.targets) {
        for (const std::string& array : m_users[target])
            m_state->try_emplace(outdatedKey(array), Value{.place = place});
        if (isWhole) {
            (*m_state)[target] = converted(value, scalarName(*type));
            continue;
        }
        Value changed{.kind = value.kind == Kind::Outside ? value.kind : Kind::Unknown,
                      .targets = value.targets,
                      .isOffset = true,
                      .place = place};
        (*m_state)[target] = joinValues(valueAt(target), changed);
    }
}

Value Propagation::addressOf(CXCursor object)
{
    const CXCursor inner = ignoringParens(object);
    const Cursors parts = childrenOf(inner);
    if (const auto variable = variableIn(inner)) {
        m_start.variables.emplace(idOf(*variable), *variable);
        return typeOf(*variable).kind == CXType_LValueReference
                   ? valueAt(idOf(*variable))
                   : Value{.targets = {idOf(*variable)}};
    }
    if (m_unit.isUnary(inner, "*"))
        return evaluate(parts[0]);
    const bool isField = inner.kind == CXCursor_MemberRefExpr && !parts.empty();
    if (inner.kind != CXCursor_ArraySubscriptExpr && !isField)
        return evaluate(inner);
    Value address;
    for (const CXCursor& part : parts) {
        if (hasElements(typeOf(part)))
            address = evaluate(part);
        else if (isField)
            address = addressOf(part);
        else
            evaluate(part);
    }
    address.isOffset = address.isOffset || isField || integerOf(parts.back()) != 0 ||
                       ignoringParens(parts.back()).kind != CXCursor_IntegerLiteral;
    return address;
}

Value Propagation::evaluateName(CXCursor name)
{
    const CXCursor target = clang_getCursorReferenced(name);
    if (target.kind == CXCursor_EnumConstantDecl)
        return byName(target);
    if (const auto function = definitionOf(target)) {
        m_start.variables.emplace(idOf(*function), *function);
        return {.targets = {idOf(*function)}};
    }
    if (!isVariable(target))
        return {};
    if (typeOf(target).kind == CXType_LValueReference ||
        (isArray(typeOf(target)) && target.kind != CXCursor_ParmDecl))
        return load(addressOf(name), name);
    return isInSystemHeader(target) ? Value{.kind = Kind::CommandLine} : read(target);
}

Value Propagation::evaluateUnary(CXCursor operation)
{
    const std::string sign = m_unit.operatorOf(operation);
    const CXCursor operand = childrenOf(operation).front();
    if (sign == "&")
        return addressOf(operand);
    if (sign == "*")
        return load(evaluate(operand), operation);
    if (sign != "++" && sign != "--") {
        const Value value = evaluate(operand);
        return sign.size() == 1 ? resultOf({value}, sign + value.operand(), typeOf(operation))
                                : value;
    }
    const Value address = addressOf(operand);
    const Value old = load(address, operand);
    const Value next = updated(old, sign.substr(1), integerValue(1), typeOf(operation));
    store(address, next, typeOf(operand), extentOf(operation));
    return extentOf(operation).begin < extentOf(operand).begin ? next : old;
}

Value Propagation::evaluateBinary(CXCursor operation)
{
    const std::string sign = m_unit.operatorOf(operation);
    const Cursors operands = childrenOf(operation);
    if (sign == "=" || operation.kind == CXCursor_CompoundAssignOperator) {
        Value value = evaluate(operands[1]);
        const Value address = addressOf(operands[0]);
        if (sign != "=")
            value = updated(load(address, operands[0]), sign.substr(0, sign.size() - 1), value,
                            typeOf(operation));
        store(address, value, typeOf(operands[0]), extentOf(operation));
        return converted(value, scalarName(typeOf(operation)));
    }
    const Value left = evaluate(operands[0]);
    const State skipped = sign == "&&" || sign == "||" ? m_state : State();
    const Value right = evaluate(operands[1]);
    join(m_state, skipped);
    return sign == "," ? right : arithmetic(left, sign, right, typeOf(operation));
}

Value Propagation::libraryCall(CXCursor expression, const std::vector<Value>& arguments)
{
    const Callee callee = calleeOf(expression);
    const Extent place = extentOf(expression);
    Value result{.place = place};
    // `rand()` and `atoi("12")` read nothing, but their values are not worked out here.
    const std::string name = nameOf(expression);
    const bool reads = callee == Callee::Input && name.find("rand") == std::string::npos &&
                       !name.starts_with("ato") && (!name.starts_with('s') || name == "scanf");
    if (std::ranges::count(arguments, Kind::CommandLine, &Value::kind) > 0 || name == "getenv")
        result.kind = Kind::CommandLine;
    else if (reads || callee == Callee::Unknown)
        result.kind = Kind::Outside;
    const std::string fresh = m_frames.back().path + " " + std::to_string(place.begin);
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Value& argument = arguments[at];
        if (callee != Callee::Allocation && hasElements(typeOf(expression)))
            result.targets.insert(argument.targets.begin(), argument.targets.end());
        const auto whole = argument.targets.size() == 1
                               ? m_start.variables.find(*argument.targets.begin())
                               : m_start.variables.end();
        const bool isWhole = whole != m_start.variables.end();
        if (isWhole && whole->second.kind == CXCursor_FunctionDecl) {
            const State skipped = m_state;
            call(whole->second, {}, place);
            join(m_state, skipped);
        } else if (mayWriteThrough(expression, at)) {
            Value written{.kind = result.kind};
            if (callee == Callee::Allocation)
                written.targets = {fresh};
            store(argument, written, isWhole ? std::optional(typeOf(whole->second)) : std::nullopt,
                  place);
        }
    }
    result.isOffset = !result.targets.empty();
    if (hasElements(typeOf(expression)) && result.kind != Kind::CommandLine)
        result.targets.insert(fresh);
    if (callee == Callee::Exit)
        m_state.reset();
    return result;
}

Value Propagation::evaluateCall(CXCursor expression)
{
    const CXCursor named = clang_getCursorReferenced(expression);
    const Cursors given = argumentsOf(expression);
    const Cursors parameters = argumentsOf(named);
    std::vector<Value> arguments;
    std::vector<std::string> texts;
    for (std::size_t at = 0; at < given.size(); ++at) {
        const std::size_t own = at + parameters.size() - given.size();
        const bool isReference =
            own < parameters.size() && typeOf(parameters[own]).kind == CXType_LValueReference;
        arguments.push_back(isReference ? addressOf(given[at]) : evaluate(given[at]));
        if (calleeOf(expression) == Callee::BuiltIn)
            texts.push_back(converted(arguments.back(), scalarName(typeOf(given[at]))).operand());
    }
    const Extent place = extentOf(expression);
    if (calleeOf(expression) == Callee::BuiltIn) {
        const std::string name = builtInName(expression);
        return resultOf(arguments,
                        name.empty() ? std::string(m_unit.textOf(expression))
                                     : name + "(" + joined(texts, ", ") + ")",
                        typeOf(expression));
    }
    const Cursors parts = childrenOf(expression);
    if (named.kind == CXCursor_CXXMethod && !parts.empty())
        store(addressOf(parts.front()), {}, std::nullopt, place);
    if (const auto function = definitionOf(named))
        return call(*function, std::move(arguments), place);
    // A call through a pointer is a call of one of the functions that it may point to.
    const bool isIndirect = clang_isDeclaration(named.kind) == 0 || isVariable(named) ||
                            named.kind == CXCursor_FieldDecl;
    State after;
    const State before = isIndirect ? m_state : State();
    for (const std::string& id :
         isIndirect && !parts.empty() ? evaluate(parts.front()).targets : std::set<std::string>()) {
        const auto function = m_start.variables.find(id);
        if (function == m_start.variables.end() || function->second.kind != CXCursor_FunctionDecl)
            continue;
        call(function->second, arguments, place);
        join(after, std::exchange(m_state, before));
    }
    if (!after)
        return libraryCall(expression, arguments);
    m_state = std::move(after);
    return {.place = place};
}

Value Propagation::evaluate(CXCursor expression)
{
    const CXCursor inner = ignoringParens(expression);
    const std::string text(m_unit.textOf(inner));
    const std::string type = scalarName(typeOf(inner));
    if (!m_state)
        return {};
    if (inner.kind != CXCursor_DeclRefExpr && !type.empty() && !text.empty() &&
        (m_sizes.contains(text) || enclosed(text) == text) && inner.kind != CXCursor_MemberRefExpr)
        return {Kind::Known, text, type}; // A number, or a macro that keeps its name.
    switch (inner.kind) {
    case CXCursor_DeclRefExpr:
        return evaluateName(inner);
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
        return resultOf({}, text, typeOf(inner));
    case CXCursor_UnaryExpr: {
        const auto size = sizeText(m_unit, inner, [&](CXCursor extent) {
            const Value value = evaluate(extent);
            return value.kind == Kind::Known ? value.operand() : "";
        });
        return size ? Value{Kind::Known, *size, type} : Value{.place = extentOf(inner)};
    }
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_MemberRefExpr:
        return childrenOf(inner).empty() ? Value() : load(addressOf(inner), inner);
    case CXCursor_UnaryOperator:
        return evaluateUnary(inner);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return evaluateBinary(inner);
    case CXCursor_ConditionalOperator:
        return executeIf(inner);
    case CXCursor_CallExpr:
        return evaluateCall(inner);
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return converted(evaluate(childrenOf(inner).back()), type);
    case CXCursor_CXXNewExpr:
        return {.targets = {m_frames.back().path + " " + std::to_string(extentOf(inner).begin)}};
    case CXCursor_LambdaExpr:
        return {};
    default:
        break;
    }
    Value value{.isOffset = true, .place = extentOf(inner)};
    for (const CXCursor& part : childrenOf(inner)) {
        if (clang_isExpression(part.kind) != 0)
            value.targets.merge(evaluate(part).targets);
        else
            execute(part);
    }
    return value;
}

} // namespace tilescope::inline parse::c

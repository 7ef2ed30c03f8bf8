// The part of NestBuilder that inlines the calls of functions.

#include "core/base/text.h"
#include "core/ir/rewriting.h"
#include "core/parse/calls.h"
#include "core/parse/folding.h"
#include "core/parse/library.h"
#include "core/parse/nest_builder.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline parse {
namespace {

using syntax::Derivation;

constexpr std::size_t kDeepestInlining = 48;
constexpr std::int64_t kStepsPerCall = 16;

bool isFixed(const Expr& expr)
{
    return !anyPart(expr, [](const Expr& part) {
        return part.kind == Expr::Kind::Reference || isWarpCall(part);
    });
}

/// Whether the value reads no variable, so that a name can stand for it.
bool isFixed(const Operand& value)
{
    const Address& address = value.address;
    return (value.type.is(CType::Kind::Number) || value.type.is(CType::Kind::Pointer) ||
            value.isPlace) &&
           isFixed(value.number) && isFixed(address.offset) && isFixed(address.selector) &&
           std::ranges::all_of(address.steps,
                               [](const Address::Step& step) { return isFixed(step.index); });
}

/// What is left of an argument's type when the parameter's stars and brackets are taken off.
std::optional<CType> baseOf(const syntax::Type& parameter, CType argument)
{
    for (const Derivation& derivation : parameter.derivations) {
        if (derivation.kind == Derivation::Kind::Reference)
            continue;
        if (!argument.inner)
            return std::nullopt;
        argument = CType(*argument.inner);
    }
    return parameter.derivations.empty() && argument.is(CType::Kind::Array)
               ? pointerTo(*argument.inner)
               : argument;
}

/// How well the arguments suit the function: higher is better, and below 0 they do not.
int fitOf(const syntax::Function& function, std::span<const Operand> arguments)
{
    using Base = syntax::Type::Base;
    const std::vector<syntax::Declaration>& parameters = function.parameters;
    if (arguments.size() > parameters.size() ||
        (arguments.size() < parameters.size() && !parameters[arguments.size()].initialiser))
        return -1;
    int fit = 0;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const syntax::Type& wanted = parameters[at].type;
        const auto base = baseOf(wanted, arguments[at].type);
        if (!base)
            continue;
        if (wanted.base == Base::Number && base->is(CType::Kind::Number))
            fit += base->scalar == wanted.scalar                           ? 4
                   : isFloating(base->scalar) == isFloating(wanted.scalar) ? 2
                                                                           : 1;
        else if (wanted.base == Base::Struct && base->is(CType::Kind::Struct))
            fit += base->members->name == wanted.definition->name ? 4 : 0;
        else
            fit += wanted.base == Base::TemplateParameter ? 3 : 0;
    }
    return fit;
}

} // namespace

NestBuilder::Operands NestBuilder::argumentsOf(const Expression& call)
{
    const ScopedValue asCoordinate(m_emitter.isCoordinate, true);
    Operands arguments;
    for (const Expression& argument : call.operands)
        arguments.push_back(argument.kind == Expression::Kind::List ? Operand()
                                                                    : evaluate(argument));
    return arguments;
}

std::vector<Closure> NestBuilder::libraryFunctions(const std::string& name, Span span)
{
    std::vector<Closure> closures;
    for (const syntax::Function* function : libraryFunctionsNamed(name)) {
        const auto [copy, isNew] = m_hints.copies.try_emplace({function, span.line, span.column});
        if (isNew)
            copy->second = placedAt(*function, span);
        closures.push_back({&copy->second, &m_builtIns});
    }
    return closures;
}

Operand NestBuilder::call(const Expression& call, bool isDiscarded)
{
    const Symbol* symbol = m_scope->find(call.text);
    std::vector<Closure> candidates =
        symbol != nullptr ? symbol->functions : std::vector<Closure>();
    if (candidates.empty()) {
        if (auto result = standardCall(call))
            return std::move(*result);
        if (auto result = cudaCall(call, isDiscarded))
            return std::move(*result);
        candidates = libraryFunctions(call.text, call.span);
    }
    if (candidates.empty()) {
        requireFunction(call.text, call.span);
        std::vector<Expr> numbers;
        numbers.reserve(call.operands.size());
        for (const Expression& operand : call.operands)
            numbers.push_back(numberIn(evaluate(operand)));
        // CUDA is C++, where `sqrt` and `abs` pick their version by the argument.
        const std::string name =
            m_kernel != nullptr ? "std::" + std::string(withoutStd(call.text)) : call.text;
        return Operand::of(callExpr(name, std::move(numbers), call.span, m_emitter.context()));
    }
    const ScopedValue own(m_steps, {});
    const Operands arguments = argumentsOf(call);
    Instance instance = instanceFor(call, candidates, arguments);
    if (instance.closure.function->result.isKernel)
        failAt(call.span, msg("A launch gives the blocks, the threads and the arguments."),
               msg("Write it as %1.", code(call.text + "<<<blocks, threads>>>(A, N);")));
    return inlineCall(std::move(instance), call, arguments, isDiscarded);
}

NestBuilder::Instance NestBuilder::instanceFor(const Expression& call,
                                               std::span<const Closure> candidates,
                                               const Operands& arguments)
{
    const auto fit = [&](const Closure& closure) { return fitOf(*closure.function, arguments); };
    Instance instance{.closure = std::ranges::max(candidates, {}, fit), .name = call.text};
    if (fit(instance.closure) < 0)
        failAt(call.span, msg("%1 takes %2 arguments, not %3.", code(call.text),
                              instance.closure.function->parameters.size(), arguments.size()));
    bindTemplate(call, arguments, instance);
    return instance;
}

void NestBuilder::bindTemplate(const Expression& call, const Operands& arguments,
                               Instance& instance)
{
    const syntax::Function& function = *instance.closure.function;
    std::vector<std::string> texts;
    for (const syntax::Declaration& parameter : function.templateParameters) {
        const std::size_t number = texts.size();
        const Expression* given =
            number < call.templateArguments.size() ? &call.templateArguments[number] : nullptr;
        Symbol symbol;
        for (std::size_t at = 0; given == nullptr && at < arguments.size() && !symbol.type; ++at)
            if (function.parameters[at].type.parameter == parameter.name)
                symbol.type = baseOf(function.parameters[at].type, arguments[at].type);
        std::optional<OpenScope> inTemplate;
        if (given == nullptr && !symbol.type && parameter.initialiser) {
            given = &*parameter.initialiser;
            inTemplate.emplace(m_scope, instance.closure.level);
            m_scope->symbols.insert(instance.bindings.begin(), instance.bindings.end());
        }
        if (!symbol.type && (given == nullptr ||
                             (given->kind == Expression::Kind::TypeName) != parameter.declaresType))
            failAt(
                call.span,
                msg("This call does not tell the template's parameter %1.", code(parameter.name)),
                msg("Write it as %1.",
                    code(call.text + (parameter.declaresType ? "<float>" : "<16>"))));
        if (parameter.declaresType && !symbol.type)
            symbol.type = typeOf(*given->type);
        if (!parameter.declaresType)
            symbol.alias =
                converted(Operand::of({.type = ScalarType::I64, .index = constant(*given)}),
                          typeOf(parameter.type));
        if (symbol.alias)
            symbol.alias->number =
                constantOf(wrapped(symbol.alias->number, m_emitter.quietContext())).value();
        texts.push_back(symbol.type ? typeText(*symbol.type)
                                    : std::to_string(symbol.alias->number.index.constant()));
        instance.bindings.emplace_back(parameter.name, std::move(symbol));
    }
    if (!texts.empty())
        instance.name += "<" + joined(texts, ", ") + ">";
}

Operand NestBuilder::referenceTo(Operand operand)
{
    return m_variables.addressOf(operand.isPlace ? std::move(operand)
                                                 : m_variables.temporary("value", operand));
}

void NestBuilder::bind(const syntax::Declaration& declared, const Operand& value,
                       bool needsVariable)
{
    const bool isReference = declared.type.is(Derivation::Kind::Reference);
    if (!needsVariable && isFixed(value) && (isReference || isConstant(declared.name))) {
        m_scope->add(declared.name,
                     {.alias = isReference ? m_variables.pointedAt(value, value.span) : value},
                     declared.span);
        return;
    }
    const Storage storage{
        .isLocal = m_emitter.depth > 0 || m_callDepth > 0, .isTracked = true, .isSplit = true};
    const VariableId id = m_variables.declare(declared.name, value.type, storage, declared.span);
    m_variables.store(m_variables.placeOf(id, declared.span), value);
    m_scope->add(declared.name, {.variable = id, .isReference = isReference}, declared.span);
}

Operand NestBuilder::argumentFor(const syntax::Declaration& parameter, const Expression& call,
                                 const Operands& arguments, std::size_t at, ScopeLevel* caller)
{
    const syntax::Type& written = parameter.type;
    const bool isReference = written.is(Derivation::Kind::Reference);
    const bool isDeduced = written.base == syntax::Type::Base::Auto && at < arguments.size();
    const CType type = written.is(Derivation::Kind::Array) ? pointerTo(typeOf(written, 1))
                                                           : typeOf(written, isReference ? 1 : 0);
    const ScopedValue asCoordinate(m_emitter.isCoordinate, true);
    Operand value = at < arguments.size() ? arguments[at] : valueFor(*parameter.initialiser, type);
    if (at < call.operands.size() && call.operands[at].kind == Expression::Kind::List) {
        const ScopedValue ofCaller(m_scope, caller);
        value = valueFor(call.operands[at], type);
    }
    if (isReference && value.isPlace && (isDeduced || value.type == type))
        return referenceTo(std::move(value));
    if (isReference && !written.isConst && at < call.operands.size() &&
        call.operands[at].kind == Expression::Kind::Name && value.type.is(CType::Kind::Number))
        failAt(value.span,
               msg("A reference needs a variable of the type %1.", code(typeText(type))),
               msg("Parameters and constants never change; use a new scalar."));
    value = isDeduced ? m_variables.load(std::move(value)) : converted(std::move(value), type);
    if (value.type.is(CType::Kind::Number) && isFloating(value.type.scalar))
        value.number = constantOf(value.number).value_or(value.number);
    // In the function a subscript may run on into the next row.
    if (value.type.is(CType::Kind::Pointer) && !value.address.steps.empty())
        value = m_variables.addressOf(m_variables.pointedAt(value, value.span));
    return isReference ? referenceTo(std::move(value)) : value;
}

NestBuilder::Operands NestBuilder::bindParameters(const Instance& instance, const Expression& call,
                                                  const Operands& arguments, ScopeLevel* caller)
{
    const syntax::Function& function = *instance.closure.function;
    m_scope->symbols.insert(instance.bindings.begin(), instance.bindings.end());
    Operands values;
    for (const syntax::Declaration& parameter : function.parameters) {
        values.push_back(argumentFor(parameter, call, arguments, values.size(), caller));
        // `-D n=16` also sets a size that only the marked kernel has a name for.
        const bool isGiven = &call == m_markedCall && values.back().type.isInteger() &&
                             valueOf(m_program.parameters, parameter.name) &&
                             !m_definedParameters.contains(parameter.name);
        if (isGiven)
            values.back().number = unknownSize({.text = parameter.name, .span = parameter.span},
                                               values.back().type.scalar);
        bind(parameter, values.back(), m_hints.recursive.contains(&function));
    }
    return values;
}

NestBuilder::JumpTarget NestBuilder::returnTarget(const syntax::Function& function)
{
    JumpTarget target{.name = function.name,
                      .returnsReference = function.result.is(Derivation::Kind::Reference)};
    if (function.result.base != syntax::Type::Base::Auto)
        target.resultType = typeOf(function.result);
    return target;
}

/// The value of a `return`. A reference is given as a pointer.
Operand NestBuilder::returned(const Expression& value, const JumpTarget& target)
{
    return sequenced([&] {
        if (target.returnsReference)
            return referenceTo(evaluate(value));
        if (!target.resultType)
            return loaded(value);
        if (!target.resultType->is(CType::Kind::Void))
            return converted(valueFor(value, *target.resultType), *target.resultType);
        std::ignore = evaluate(value, true);
        return Operand();
    });
}

void NestBuilder::declareResult(JumpTarget& target, const CType& type)
{
    if (target.result || type.is(CType::Kind::Void))
        return;
    const Storage storage{.isLocal = true, .isTracked = true, .isSplit = true};
    target.declarations = m_emitter.collect([&] {
        target.result = m_variables.declare(target.name + "_result", type, storage, m_emitter.span);
    });
    m_variables.outlive(*target.result);
}

void NestBuilder::addReturn(const Item& item, JumpTarget& target)
{
    const Operand value = item.value ? returned(*item.value, target) : Operand();
    declareResult(target, value.type);
    if (target.result && item.value && m_variables.flow.isReachable)
        assign(m_variables.placeOf(*target.result, item.span), Operator::None, value);
}

Operand NestBuilder::resultOf(JumpTarget& target, Span span)
{
    if (!target.result && target.resultType && target.resultType->is(CType::Kind::Number))
        return converted(Operand::of(indexExpr(0)), *target.resultType);
    return target.result ? m_variables.load(m_variables.placeOf(*target.result, span)) : Operand();
}

Operand NestBuilder::inlineBody(const syntax::Function& function, Span span)
{
    JumpTarget target = returnTarget(function);
    const std::vector<Item>& body = function.body;
    const bool isLeading = !m_setup && m_uses.leadingToKernel.contains(function.name);
    // A lone `return` at the end needs no variable.
    if (!body.empty() && body.back().kind == Item::Kind::Return && body.back().value &&
        body.back().label.empty() && countItems(body, Item::Kind::Return) == 1 && !isLeading) {
        m_targets.push_back(&target);
        addItems(Items(body).first(body.size() - 1));
        const ScopedValue place(m_emitter.span, body.back().span);
        const Operand result = m_variables.flow.isReachable ? returned(*body.back().value, target)
                                                            : resultOf(target, span);
        m_targets.pop_back();
        return result;
    }
    if (target.resultType) {
        declareResult(target, *target.resultType);
        std::ranges::move(std::exchange(target.declarations, {}),
                          std::back_inserter(m_emitter.block()));
    }
    target.setupBlock = isLeading ? &m_emitter.block() : nullptr;
    withTarget(target, [&] { addItems(body); });
    return resultOf(target, span);
}

/// The arrays that `main` has made take the names that the marked kernel has for them.
void NestBuilder::nameArraysAfter(const syntax::Function& function, const Operands& values)
{
    std::set<VariableId> named;
    for (std::size_t at = 0; at < values.size(); ++at) {
        const Address& address = values[at].address;
        Variable& variable = m_variables[address.target()];
        if (variable.form != Variable::Form::Array || variable.isGlobal ||
            address.choices.size() > 1 || !isZero(address.offset) ||
            function.parameters[at].name.empty() || !named.insert(address.target()).second)
            continue;
        m_program.nest.arrays[variable.array].name = variable.name = function.parameters[at].name;
    }
}

Operand NestBuilder::inlineCall(Instance instance, const Expression& call,
                                const Operands& arguments, bool isDiscarded)
{
    const syntax::Function& function = *instance.closure.function;
    const auto active = std::ranges::find_if(m_calls, [&](const Instance* each) {
        return each->closure.function == &function && each->name == instance.name;
    });
    if (active != m_calls.end())
        return recurse(**active, call, arguments, isDiscarded);
    if (m_calls.size() > kDeepestInlining)
        failAt(call.span, msg("This is nested more than %1 deep.", kDeepestInlining),
               msg("Write the repetition as a loop."));
    m_emitter.charge(kStepsPerCall);
    const bool isRecursive = m_hints.recursive.contains(&function);
    const bool isLeading =
        !m_setup && (&call == m_markedCall || m_uses.leadingToKernel.contains(function.name));
    const std::size_t nodes = m_emitter.block().size();
    const auto arrays = std::ssize(m_program.nest.arrays);
    ScopeLevel* const caller = m_scope;
    const OpenScope scope(m_scope, instance.closure.level);
    const ScopedValue deeper(m_callDepth, m_callDepth + (isLeading ? 0 : 1));
    const ScopedValue owner(m_function, instance.closure);
    const Operands values = bindParameters(instance, call, arguments, caller);
    for (const Action& step : std::exchange(m_steps, {}))
        step();
    const ScopedValue asValue(m_emitter.isCoordinate, false);
    const ScopedValue inBody(m_isInHeader, false);
    m_calls.push_back(&instance);
    if (&call == m_markedCall && !m_setup) {
        nameArraysAfter(function, values);
        addMarkedKernel([&] {
            isRecursive ? void(addRecursive(instance, call.span)) : addItems(function.body);
        });
    }
    Operand result =
        isRecursive ? addRecursive(instance, call.span) : inlineBody(function, call.span);
    m_calls.pop_back();
    // What the function reads, it reads before it returns.
    const Expr& number = result.number;
    const bool isOwn = number.kind == Expr::Kind::Reference && number.operands.empty() &&
                       number.array >= arrays && m_program.nest.arrays[number.array].isLocal &&
                       !isRecursive && std::ranges::none_of(m_lasting, [&](const Lasting& each) {
                           return m_variables[each.variable].array == number.array;
                       });
    if ((m_emitter.block().size() > nodes || isDiscarded) && !isOwn)
        result = m_variables.saved(std::move(result));
    const bool isReference =
        function.result.is(Derivation::Kind::Reference) && result.type.is(CType::Kind::Pointer);
    return isReference ? m_variables.pointedAt(std::move(result), call.span) : result;
}

} // namespace tilescope::inline parse

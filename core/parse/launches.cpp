// The part of NestBuilder that turns the launch of a kernel into loops over its blocks and threads.

#include "core/base/text.h"
#include "core/ir/printer.h"
#include "core/parse/device_source.h"
#include "core/parse/folding.h"
#include "core/parse/library.h"
#include "core/parse/nest_builder.h"
#include "core/parse/structured_jumps.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>

namespace tilescope::inline parse {

std::array<std::int64_t, 3> NestBuilder::dimensionsOf(const Expression& size)
{
    const ScopedValue asCoordinate(m_emitter.isCoordinate, true);
    const Operand value = valueFor(size, typeOf(library().types.at("dim3")));
    std::array<std::int64_t, 3> sizes{};
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
        const Expr number = wrapped(value.members[axis].number, m_emitter.context());
        const auto known = constantOf(number);
        if (!known)
            throw NeedsUnrolling(
                badInput(
                    size.span,
                    msg("The size of a launch must not depend on data, or on a loop of over 64 "
                        "iterations."),
                    msg("Launch the most blocks that are needed, and let spare threads return."))
                    .value(),
                number.index);
        sizes[axis] = known->index.constant();
        if (sizes[axis] <= 0)
            failAt(size.span,
                   msg("This launches %1 blocks or threads, and CUDA needs at least one.",
                       sizes[axis]),
                   msg("Round a quotient up, as in %1.", code("(N + 255) / 256")));
    }
    return sizes;
}

Operand NestBuilder::dynamicShared(const Expression& name, const CType& element)
{
    if (m_kernel == nullptr)
        failAt(name.span, msg("%1 has a value only in a kernel.", code(name.text)),
               msg("Put this code in a %1 function.", code("__global__")));
    // All `extern __shared__` arrays are the same memory.
    auto found = std::ranges::find(m_lasting, nullptr, &Lasting::item);
    if (found == m_lasting.end()) {
        Lasting lasting{.variable = m_variables.count(), .isShared = true};
        lasting.nodes = m_emitter.collect([&] {
            std::ignore =
                m_variables.allocate(name.text, m_kernel->dynamicSharedBytes,
                                     {.space = Space::Shared, .isLocal = true}, name.span);
        });
        found = m_lasting.insert(found, std::move(lasting));
    }
    return {.type = pointerTo(element), .address = Address::of(found->variable)};
}

/// The value with each of its numbers in a form that `Launch::Argument` allows.
Operand NestBuilder::asLaunchArgument(Operand value)
{
    value = m_variables.saved(std::move(value));
    for (Operand& member : value.members)
        member = asLaunchArgument(std::move(member));
    const auto simplify = [&](Expr& number, ScalarType type) {
        number = constantOf(number).value_or(number);
        if (number.operands.empty())
            return;
        const Operand copy = m_variables.placeOf(
            m_variables.declare("argument", numberType(type), {.isLocal = true}, value.span),
            value.span);
        m_variables.store(copy, Operand::of(number));
        number = m_variables.load(copy).number;
    };
    simplify(value.number, value.type.scalar);
    simplify(value.address.offset, ScalarType::I64);
    return value;
}

void NestBuilder::describeLaunch(const Instance& instance, const Operands& values, Launch& launch)
{
    DeviceCall call{.kernel = instance.closure.function, .name = instance.name};
    const syntax::Type* written = nullptr;
    const std::function<std::string(const Operand&)> passed = [&](const Operand& value) {
        std::string name = fmt::format("ts_{}", launch.arguments.size());
        if (value.type.is(CType::Kind::Number)) {
            const Expr number = wrapped(value.number, m_emitter.quietContext(false));
            launch.arguments.push_back({.value = constantOf(number).value_or(number)});
            launch.arguments.back().value.type = value.type.scalar;
            call.parameters.push_back(typeText(value.type, name));
            return name;
        }
        if (value.type.is(CType::Kind::Pointer)) {
            const Variable& variable = m_variables[value.address.target()];
            if (variable.isOnHost && (m_uses.called.contains("cudaMalloc") && hasOwnMain()))
                failAt(value.span,
                       msg("%1 is in the host's memory, which a kernel cannot reach.",
                           code(variable.name)),
                       msg("Pass the pointer that %1 has set.", code("cudaMalloc")));
            if (variable.form == Variable::Form::Untyped || value.address.isNull())
                return std::string("nullptr");
            if (variable.form != Variable::Form::Array || value.address.choices.size() > 1 ||
                variable.storage.isTracked)
                failAt(value.span,
                       msg("A kernel cannot follow this pointer, since it points to the host's "
                           "variables."),
                       msg("Pass it an array of numbers."));
            Expr element = value.address.offset;
            if (element.kind != Expr::Kind::Index && scalarsIn(variable.type.element()) > 1)
                failAt(value.span, msg("This must be a constant integer."),
                       msg("Pass the whole array, and the offset as a number."));
            element.index =
                element.index * scalarsIn(variable.type.element()) + value.address.field;
            launch.arguments.push_back({variable.array, std::move(element)});
            // The compiler picks its loads by these qualifiers.
            const bool isWhole = written->is(syntax::Derivation::Kind::Pointer) ||
                                 written->is(syntax::Derivation::Kind::Array);
            call.parameters.push_back(
                (isWhole && written->isConst ? "const " : "") +
                typeText(value.type, (written->isRestrict ? "__restrict__ " : "") + name));
            return name;
        }
        std::vector<std::string> parts;
        for (std::int64_t at = 0; value.isPlace && at < value.type.extent; ++at)
            parts.push_back(passed(m_variables.load(m_variables.pointedAt(
                m_variables.advanced(m_variables.load(value), indexExpr(at)), value.span))));
        std::ranges::transform(value.members, std::back_inserter(parts), passed);
        return "{" + joined(parts, ", ") + "}";
    };
    for (const syntax::Declaration& parameter : call.kernel->parameters) {
        written = &parameter.type;
        call.arguments.push_back(passed(values[call.arguments.size()]));
    }
    for (const Expression& bound : call.kernel->result.launchBounds)
        call.launchBounds.push_back(constant(bound));
    launch.source = deviceSource(m_syntax, call,
                                 [&](const std::string& name) { return globalText(name, launch); });
}

/// See `GlobalText`. A variable that the kernel uses is added to the launch's symbols.
std::optional<std::string> NestBuilder::globalText(const std::string& name, Launch& launch)
{
    const Symbol* symbol = m_globals.find(name);
    if (symbol != nullptr && symbol->variable &&
        m_variables[*symbol->variable].form == Variable::Form::Array) {
        const Variable& variable = m_variables[*symbol->variable];
        if (!m_kernel->globals.contains(*symbol->variable))
            return "";
        const Array& array = m_program.nest.arrays[variable.array];
        if (array.space == Space::Shared)
            return std::nullopt;
        launch.symbols.push_back(variable.array);
        return fmt::format("{} {};",
                           array.readPath == ReadPath::Constant ? "__constant__" : "__device__",
                           typeText(variable.type, name));
    }
    if (symbol != nullptr && symbol->variable)
        return "";
    std::optional<Expr> value =
        symbol != nullptr && symbol->alias ? constantOf(symbol->alias->number) : std::nullopt;
    if (const auto given = valueOf(m_program.parameters, name); given && !value)
        value = unknownSize({.text = name}, symbol != nullptr ? symbol->sizeType : std::nullopt);
    if (!value || (!m_globals.symbols.contains(name) && !valueOf(m_program.parameters, name)))
        return std::nullopt;
    return fmt::format("constexpr {} {} = {};", typeName(value->type), name,
                       Printer(Nest()).text(*value));
}

Block NestBuilder::kernelBody(const Action& action)
{
    JumpTarget end{.name = "thread", .endsThread = true, .resultType = CType()};
    Block body = collectFor(end, action);
    mergeArrivals(end);
    structureExits(body);
    return body;
}

void NestBuilder::addLaunchOn(const Expression& launch, Operands arguments)
{
    // Each array that a pointer may point into gets a launch of its own.
    for (Operand& argument : arguments) {
        if (!argument.type.is(CType::Kind::Pointer) || argument.address.choices.size() == 1)
            continue;
        m_variables.forEachChoice(Address(argument.address), argument.span,
                                  [&](const Address& one) {
                                      argument.address = one;
                                      addLaunchOn(launch, arguments);
                                  });
        return;
    }
    const Expression& call = launch.operands[0];
    const std::array sizes{dimensionsOf(launch.operands[1]), dimensionsOf(launch.operands[2])};
    Instance instance = instanceFor(call, m_scope->find(call.text)->functions, arguments);
    KernelContext kernel{.dynamicSharedBytes =
                             launch.operands.size() > 3 ? bytesIn(launch.operands[3]) : 0};
    Launch described{.name = instance.name, .dynamicSharedBytes = kernel.dynamicSharedBytes};
    const CType dim3 = typeOf(library().types.at("dim3"));
    const auto sizeValue = [](Index index) {
        return Operand::of({.type = ScalarType::U32, .index = std::move(index)});
    };
    for (const auto& [name, which] : {std::pair("gridDim", 0), {"blockDim", 1}})
        kernel.builtIns[name] = {.type = dim3,
                                 .members = {sizeValue(sizes[which][0]), sizeValue(sizes[which][1]),
                                             sizeValue(sizes[which][2])}};
    for (const char* name : {"blockIdx", "threadIdx"})
        kernel.builtIns[name] = {.type = dim3, .members = Operands(3, sizeValue(0))};
    kernel.builtIns["warpSize"] = Operand::of(indexExpr(32));

    const Flow onHost = m_variables.flow;
    ScopeLevel* const caller = m_scope;
    const OpenScope scope(m_scope, instance.closure.level);
    const ScopedValue deeper(m_callDepth, m_callDepth + 1);
    const ScopedValue owner(m_function, instance.closure);
    const ScopedValue inKernel(m_kernel, &kernel);
    const ScopedValue onDevice(m_emitter.isOnDevice, true);
    const ScopedValue asValue(m_emitter.isCoordinate, false);
    // Level 0 is blockIdx.z, and level 5 is threadIdx.x.
    const std::function<void(int)> addLevel = [&](int level) {
        if (level == 6) {
            m_calls.push_back(&instance);
            m_emitter.block() = kernelBody([&] {
                const Operands values = bindParameters(instance, call, arguments, caller);
                addBlock(instance.closure.function->body);
                describeLaunch(instance, values, described);
            });
            m_calls.pop_back();
            return;
        }
        const int axis = 2 - level % 3;
        const std::string kind = level < 3 ? "block" : "thread";
        const std::int64_t trips = sizes[level / 3][axis];
        if (trips == 1 && axis > 0)
            return addLevel(level + 1);
        m_emitter.addLoop(
            fmt::format("{}Idx.{}", kind, "xyz"[axis]), trips,
            [&](const Index& variable) {
                kernel.builtIns[kind + "Idx"].members[axis] = sizeValue(variable);
                addLevel(level + 1);
                for (const Lasting& lasting : m_lasting | std::views::reverse)
                    if (level == 2 && lasting.isShared)
                        m_emitter.block().insert(m_emitter.block().begin(), lasting.nodes.begin(),
                                                 lasting.nodes.end());
            },
            Loop::Mode::Bound);
        m_emitter.block().back().as<Loop>()->binding = {kind, axis};
    };
    addLevel(0);
    m_emitter.block().back().as<Loop>()->launch = std::move(described);
    std::erase_if(m_lasting, [](const Lasting& lasting) { return lasting.isShared; });
    m_variables.flow = onHost;
}

void NestBuilder::addLaunch(const Expression& launch)
{
    const Expression& call = launch.operands[0];
    const Symbol* symbol = m_scope->find(call.text);
    if (symbol == nullptr || symbol->functions.empty() ||
        !symbol->functions[0].function->result.isKernel)
        failAt(call.span, msg("%1 is not a kernel.", code(call.text)),
               msg("Define it first, as in %1.",
                   code("__global__ void " + call.text + "(float* A) { ... }")));
    if (m_emitter.isOnDevice)
        failAt(call.span, msg("A kernel cannot launch another here."),
               msg("Launch both from the host, one after the other."));
    std::ignore = sequenced([&] {
        // The host works the arguments out, and every thread gets their values.
        Operands arguments = argumentsOf(call);
        const Instance instance = instanceFor(call, symbol->functions, arguments);
        ScopeLevel* const caller = m_scope;
        const OpenScope scope(m_scope, instance.closure.level);
        m_scope->symbols.insert(instance.bindings.begin(), instance.bindings.end());
        Operands values;
        for (const syntax::Declaration& parameter : instance.closure.function->parameters) {
            values.push_back(
                asLaunchArgument(argumentFor(parameter, call, arguments, values.size(), caller)));
            m_scope->add(parameter.name, {.alias = values.back()}, parameter.span);
        }
        const ScopedValue ofCaller(m_scope, caller);
        addLaunchOn(launch, std::move(values));
        return Operand();
    });
}

} // namespace tilescope::inline parse

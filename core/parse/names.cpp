// The part of NestBuilder that looks names up, and infers the declarations that a fragment leaves
// out.

#include "core/base/text.h"
#include "core/parse/library.h"
#include "core/parse/nest_builder.h"

#include <algorithm>
#include <climits>

namespace tilescope::inline parse {
namespace {

/// A parameter's value in its declared type, or else in the type of a literal of that size.
Expr parameterExpr(const std::string& name, std::int64_t value, std::optional<ScalarType> declared,
                   Span span)
{
    // An int that is too small overflows where it is used, like any other.
    const ScalarType type =
        declared.value_or(value < INT_MIN || value > INT_MAX ? ScalarType::I64 : ScalarType::I32);
    const Range limits = valuesOf(type == ScalarType::I32 ? ScalarType::I64 : type);
    if (value >= kLargestIndex || value <= -kLargestIndex)
        failAt(span, msg("This number is too large."),
               msg("Change %1.", code(name + " = " + std::to_string(value))));
    if (value < limits.low || value > limits.high)
        failAt(span,
               msg("%1 has the type %2, which cannot hold %3.", code(name), code(typeName(type)),
                   value),
               msg("Change the value or the type."));
    return {.type = type, .index = value};
}

bool isOfKernels(const std::string& name)
{
    return name == "threadIdx" || name == "blockIdx" || name == "blockDim" || name == "gridDim";
}

} // namespace

bool NestBuilder::isConstant(const std::string& name) const
{
    static const NameUses ofLibrary = nameUsesOf(library());
    if (m_function.function == nullptr)
        return m_uses.isConstant(name);
    const auto& changed = (m_function.level == &m_builtIns ? ofLibrary : m_uses).changedIn;
    const auto found = changed.find(m_function.function->name);
    return found == changed.end() || !found->second.contains(name);
}

void NestBuilder::addParameter(const std::string& name, Expr value, Span span)
{
    // A second constant of the same name, in another block, keeps its own value.
    if (value.kind == Expr::Kind::Index && m_definedParameters.insert(name).second) {
        const std::int64_t number =
            valueOf(m_program.parameters, name).value_or(value.index.constant());
        setValue(m_program.parameters, name, number);
        value = parameterExpr(name, number, value.type, span);
    }
    m_scope->add(name, {.alias = Operand::of(std::move(value))}, span);
}

Expr NestBuilder::unknownSize(const Expression& name, std::optional<ScalarType> type)
{
    if (!valueOf(m_program.parameters, name.text)) {
        if (!m_options.assumedSize)
            failAt(name.span, msg("The size %1 has no value.", code(name.text)),
                   msg("Give it one with %1, or under %2.", code("-D " + name.text + "=16"),
                       code("params")));
        setValue(m_program.parameters, name.text, *m_options.assumedSize);
        m_emitter.note(name.span, msg("%1 had no value, so it is a new parameter, set to %2.",
                                      code(name.text), *m_options.assumedSize));
    }
    return parameterExpr(name.text, *valueOf(m_program.parameters, name.text), type, name.span);
}

VariableId NestBuilder::infer(const Expression& name, const CType& type)
{
    if (isOfKernels(name.text))
        failAt(name.span, msg("%1 has a value only in a kernel.", code(name.text)),
               msg("Put this code in a %1 function.", code("__global__")));
    if (m_callDepth > 0)
        failAt(name.span, msg("%1 is not declared.", code(name.text)),
               msg("Declare it once, before its first use."));
    const bool isTracked =
        m_uses.controlling.contains(name.text) || m_uses.counters.contains(name.text);
    const VariableId id = m_variables.declare(name.text, type, {.isTracked = isTracked}, name.span);
    m_variables[id].isInferred = true;
    m_globals.symbols[name.text].variable = id;
    return id;
}

Operand NestBuilder::named(const Expression& name)
{
    const Symbol* symbol = m_scope->find(name.text);
    if (m_kernel != nullptr && symbol == nullptr && m_kernel->builtIns.contains(name.text))
        return m_kernel->builtIns.at(name.text);
    if (name.text == "__LINE__")
        return Operand::of(indexExpr(name.span.line));
    if (symbol == nullptr) {
        const bool isAssigned = m_uses.assigned.contains(name.text);
        if (!isAssigned && m_uses.counters.contains(name.text))
            failAt(name.span, msg("%1 is used outside its loop.", code(name.text)),
                   msg("Check the loop's braces, or write the value that you mean."));
        const bool isInteger = m_uses.indexing.contains(name.text);
        if (isInteger && !isAssigned && !isOfKernels(name.text))
            return Operand::of(unknownSize(name, std::nullopt));
        return m_variables.placeOf(
            infer(name, numberType(isInteger ? ScalarType::I32 : ScalarType::F32)), name.span);
    }
    if (symbol->alias)
        return *symbol->alias;
    if (symbol->variable) {
        if (m_kernel != nullptr && m_variables[*symbol->variable].isGlobal)
            m_kernel->globals.insert(*symbol->variable);
        const Operand place = m_variables.placeOf(*symbol->variable, name.span);
        return symbol->isReference ? m_variables.pointedAt(m_variables.load(place), name.span)
                                   : place;
    }
    if (symbol->sharedElement)
        return dynamicShared(name, *symbol->sharedElement);
    if (!symbol->functions.empty() || symbol->type)
        failAt(name.span, msg("Pointers to functions are not supported."),
               msg("Call the function by its name. To choose one, use an %1.", code("if")));
    return Operand::of(unknownSize(name, symbol->sizeType));
}

/// Declares the array of an access such as `A[i][j]`, `*(A + i)` or `p[i].x`, if nothing has.
void NestBuilder::inferArray(const Expression& access)
{
    using enum Expression::Kind;
    const bool hasField = access.kind == Member;
    const Expression* base = hasField ? access.operands.data() : &access;
    int rank = 0;
    for (; base->kind == Subscript || base->kind == Dereference ||
           (base->kind == Operation && rank > 0);
         base = base->operands.data())
        rank += base->kind == Operation ? 0 : 1;
    if (base->kind != Name || m_scope->find(base->text) != nullptr ||
        (m_kernel != nullptr && m_kernel->builtIns.contains(base->text)))
        return;
    CType type =
        numberType(m_uses.indexing.contains(base->text) ? ScalarType::I32 : ScalarType::F32);
    // An undeclared struct starts with one field, and gains the others as they come.
    if (hasField)
        type = {.kind = CType::Kind::Struct,
                .members =
                    &m_inferredStructs.emplace_back(StructType{.members = {{access.text, type}}})};
    while (rank-- > 0)
        type = arrayOf(type, CType::kUnknownExtent);
    infer(*base, type);
}

void NestBuilder::inferField(const Operand& whole, const std::string& name)
{
    const Variable& variable = m_variables[whole.address.target()];
    if (!whole.isPlace || !variable.isInferred || !whole.type.is(CType::Kind::Struct))
        return;
    std::vector<StructType::Member>& members = whole.type.members->members;
    if (std::ranges::count(members, name, &StructType::Member::name) > 0)
        return;
    members.push_back({name, members.front().type});
    Array& array = m_program.nest.arrays[variable.array];
    array.fields = fieldsOf(whole.type);
    array.extents.back() = std::ssize(array.fields);
}

ArrayId NestBuilder::arrayNamed(const Expression& name)
{
    const Symbol* symbol = name.kind == Expression::Kind::Name ? m_scope->find(name.text) : nullptr;
    if (symbol == nullptr || !symbol->variable ||
        m_variables[*symbol->variable].form != Variable::Form::Array)
        failAt(name.span, msg("This is not an array."),
               msg("Only an array's name can stand here."));
    m_variables[*symbol->variable].isWanted = true;
    return m_variables[*symbol->variable].array;
}

Message NestBuilder::parameterHint(const std::vector<std::optional<Expression>>& sizes) const
{
    std::set<std::string> settings;
    for (const auto& size : sizes)
        for (const std::string& name : size ? namesIn(*size) : std::vector<std::string>())
            if (const auto value = valueOf(m_program.parameters, name))
                settings.insert(name + " = " + std::to_string(*value));
    return settings.empty()
               ? msg("Change the numbers in it.")
               : msg("Change %1.", code(joined({settings.begin(), settings.end()}, ", ")));
}

} // namespace tilescope::inline parse

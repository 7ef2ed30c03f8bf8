// The part of NestBuilder that turns declarations into parameters, names and variables.

#include "core/ir/language_tables.h"
#include "core/ir/rewriting.h"
#include "core/parse/folding.h"
#include "core/parse/marks.h"
#include "core/parse/nest_builder.h"
#include "core/parse/syntax_reader.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace tilescope::inline parse {
namespace {

constexpr std::int64_t kLargestAlignment = 4096;

/// `float **A` as `float A[][]`.
CType withPointersAsArrays(const CType& type)
{
    if (!type.inner)
        return type.is(CType::Kind::Void) ? numberType(ScalarType::F32) : type;
    return arrayOf(withPointersAsArrays(*type.inner), type.extent);
}

bool containsItself(const CType& type, const StructType* whole)
{
    const CType& element = type.element();
    return element.is(CType::Kind::Struct) &&
           (element.members == whole || element.members->members.empty());
}

} // namespace

std::int64_t NestBuilder::alignmentIn(const std::optional<Expression>& alignment)
{
    const std::int64_t bytes = alignment ? constant(*alignment) : 0;
    if (alignment &&
        (bytes <= 0 || bytes > kLargestAlignment || !std::has_single_bit<std::uint64_t>(bytes)))
        failAt(alignment->span,
               msg("An alignment must be a power of two, up to %1.", kLargestAlignment));
    return bytes;
}

CType NestBuilder::structType(const syntax::Struct& definition)
{
    const auto [entry, isNew] = m_structs.try_emplace(&definition, StructType{definition.name});
    StructType& result = entry->second;
    if (isNew) {
        std::vector<StructType::Member> members;
        for (const syntax::Declaration& member : definition.members) {
            const syntax::Nesting nesting(m_recursionDepth, member.span);
            const CType type = typeOf(member.type);
            m_emitter.charge(std::min<std::int64_t>(scalarsIn(type.element()), 1 << 20));
            if (containsItself(type, &result) || sizeOf(type) == 0 ||
                type.element().is(CType::Kind::Void))
                failAt(member.span,
                       msg("The size of the field %1 is not known.", code(member.name)),
                       msg("Define its type first, and give each array a size."));
            members.push_back({member.name, type, alignmentIn(member.type.alignment),
                               member.initialiser ? &*member.initialiser : nullptr});
        }
        result.members = std::move(members);
        result.alignmentBytes = alignmentIn(definition.alignment);
    }
    return {.kind = CType::Kind::Struct, .members = &result};
}

CType NestBuilder::typeOf(const syntax::Type& type, std::size_t skipped)
{
    using Base = syntax::Type::Base;
    CType result = type.base == Base::Number ? numberType(type.scalar) : CType();
    if (type.base == Base::Struct)
        result = structType(*type.definition);
    if (const Symbol* symbol =
            type.base == Base::TemplateParameter ? m_scope->find(type.parameter) : nullptr)
        result = symbol->type.value_or(CType());
    syntax::Nesting::check(static_cast<int>(type.derivations.size()), m_emitter.span);
    for (const syntax::Derivation& derivation :
         type.derivations | std::views::drop(skipped) | std::views::reverse) {
        if (derivation.kind != syntax::Derivation::Kind::Array) {
            result = pointerTo(result);
            continue;
        }
        const std::int64_t extent =
            derivation.extent ? constant(*derivation.extent) : CType::kUnknownExtent;
        if (derivation.extent && extent <= 0)
            failAt(
                derivation.extent->span,
                msg("%1 would have a size of %2.", code(m_owner.empty() ? "[]" : m_owner), extent),
                parameterHint({derivation.extent}));
        result = arrayOf(result, extent);
    }
    return result;
}

/// An array whose length follows the loops around it gets the largest length that it has.
CType NestBuilder::declaredType(const syntax::Declaration& declared)
{
    const syntax::Type& type = declared.type;
    if (type.is(syntax::Derivation::Kind::Array) && type.derivations[0].extent &&
        m_emitter.depth > 0 && !hasEffect(*type.derivations[0].extent)) {
        const Expr extent = numberIn(coordinate(*type.derivations[0].extent));
        const bool isProduct = !anyPart(extent, [](const Expr& part) {
            return part.kind != Expr::Kind::Index && part.op != Operator::Multiply &&
                   part.op != Operator::Add && !part.isImplicit;
        });
        if (const Range range = m_variables.rangeOfValue(extent);
            isProduct && !isFloating(extent.type) && !constantOf(extent) && range.low >= 0 &&
            range.high > 0) {
            CType array = arrayOf(typeOf(type, 1), range.high);
            array.extentVaries = true;
            return array;
        }
    }
    return typeOf(type, type.is(syntax::Derivation::Kind::Reference) ? 1 : 0);
}

/// Handles a scalar that needs no storage: a parameter, a constant, or a name such as `row` for an
/// affine expression of loop variables. Otherwise `value` may have been set to its first value.
bool NestBuilder::addAsName(const Item& item, ScalarType type, std::optional<Operand>& value)
{
    const syntax::Declaration& declared = item.declaration;
    const std::string& name = declared.name;
    if (!item.marks.empty() || !isConstant(name) || declared.type.space == Space::Shared ||
        (declared.type.isOnDevice && !declared.type.isConst))
        return false;
    const bool isOutermost = m_emitter.depth == 0 && m_callDepth == 0;
    const auto given = isOutermost ? valueOf(m_program.parameters, name) : std::nullopt;
    const bool isNeeded = given || m_uses.indexing.contains(name) ||
                          (declared.initialiser && (declared.type.isConst || !m_uses.isPlain));
    if (!declared.initialiser) {
        if (given && isFloating(type))
            m_scope->add(name,
                         {.alias = Operand::of({.kind = Expr::Kind::Real,
                                                .type = type,
                                                .real = static_cast<double>(*given)})},
                         declared.span);
        else if (given)
            addParameter(name, {.type = type}, declared.span);
        else if (isNeeded && !isFloating(type) && m_callDepth == 0)
            m_scope->add(name, {.sizeType = type}, declared.span);
        else
            return false;
        return true;
    }
    if (!isNeeded || (isFloating(type) && m_uses.isPlain))
        return false;
    if (const ScopedValue asCoordinate(m_emitter.isCoordinate, !isFloating(type)); !value)
        value = sequenced([&] { return valueFor(*declared.initialiser, numberType(type)); });
    Expr number = numberIn(converted(*value, numberType(type)));
    if (number.kind != Expr::Kind::Index || (number.index.isConstant() && isUnsigned(type)))
        number = constantOf(wrapped(number, m_emitter.quietContext())).value_or(number);
    const bool isIndex = number.kind == Expr::Kind::Index;
    if ((!isIndex && number.kind != Expr::Kind::Real) ||
        (declared.type.isStatic && !number.index.isConstant()))
        return false;
    const bool isSize = isOutermost && isIndex && (given || type == promotedType(type));
    if (isSize && (given || (namesIn(*declared.initialiser).empty() && number.index.isConstant())))
        addParameter(name, number, declared.span);
    else
        m_scope->add(name, {.alias = Operand::of(number)}, declared.span);
    m_emitter.namesTaken += isSize && declared.type.isConst ? 0 : 1;
    return true;
}

Storage NestBuilder::storageOf(const Item& item, const CType& type) const
{
    const syntax::Type& written = item.declaration.type;
    const std::string& name = item.declaration.name;
    Storage storage{.space = written.space};
    if (written.isOnDevice && !written.space)
        storage.space = Space::Memory;
    if (storage.space == Space::Register && !type.is(CType::Kind::Array))
        storage.space.reset();
    storage.isLocal =
        m_emitter.depth > 0 || m_callDepth > 0 || m_isInHeader || storage.space == Space::Shared;
    const bool isSizes = type.is(CType::Kind::Struct) && type.members->name == "dim3";
    const bool isFree =
        !storage.space && item.marks.empty() && !(written.isStatic && storage.isLocal);
    storage.isTracked =
        isFree &&
        (!m_uses.isPlain || m_callDepth > 0 || isSizes || m_uses.controlling.contains(name) ||
         m_uses.counters.contains(name) || name.find(' ') != std::string::npos);
    storage.isSplit = isFree && (!m_uses.isPlain || isSizes);
    return storage;
}

VariableId NestBuilder::addVariable(const Item& item, const CType& type,
                                    const std::optional<Operand>& value)
{
    const syntax::Declaration& declared = item.declaration;
    if (scalarsIn(type) > Variables::kMostElements) {
        std::vector<std::optional<Expression>> extents;
        extents.reserve(declared.type.derivations.size());
        for (const syntax::Derivation& derivation : declared.type.derivations)
            extents.push_back(derivation.extent);
        failAt(declared.span, msg("%1 is too large.", code(declared.name)), parameterHint(extents));
    }
    VariableId id = m_variables.declare(declared.name, type, storageOf(item, type), declared.span);
    Variable& variable = m_variables[id];
    variable.isGlobal = m_scope == &m_globals;
    if (variable.form != Variable::Form::Array) {
        refuseMarks(item.marks);
    } else {
        Array& array = m_program.nest.arrays[variable.array];
        if (declared.type.isInConstantMemory)
            array.readPath = ReadPath::Constant;
        const auto position = applyMarks(item.marks, array, *this);
        array.isResult = array.isResult && !array.isLocal;
        if (array.isLocal && !variable.storage.isLocal)
            m_emitter.add(Node{Declare{variable.array}});
        // A step that copies a loop leaves two declarations of one array.
        if (position && !m_positions.emplace(*position, variable.array).second && array.isLocal &&
            m_program.nest.arrays[m_positions[*position]].isLocal) {
            m_program.nest.arrays.pop_back();
            m_emitter.block().back().as<Declare>()->array = variable.array = m_positions[*position];
        }
    }
    const Operand place = m_variables.placeOf(id, declared.span);
    const bool isList =
        declared.initialiser && declared.initialiser->kind == Expression::Kind::List;
    const bool startsAsZeros = m_uses.kernelMark != nullptr &&
                               m_uses.kernelMark->operands.empty() && !m_setup &&
                               (variable.isGlobal || declared.type.isStatic) && sizeOf(type) > 0;
    if (value)
        m_variables.store(place, *value);
    else if (isList)
        initialise(place, *declared.initialiser);
    else if (startsAsZeros)
        m_variables.fillWithZeros(place);
    else if (variable.isGlobal && sizeOf(type) > 0 && hasOwnMain() && type.is(CType::Kind::Array))
        std::ranges::move(m_emitter.collect([&] { m_variables.fillWithZeros(place); }),
                          std::back_inserter(m_start));
    if (!declared.initialiser)
        applyDefaults(place);
    return id;
}

/// Whether this is a whole program, which makes its own data, and not a nest that gets inputs.
bool NestBuilder::hasOwnMain() const
{
    return !m_uses.isPlain && m_uses.kernelMark == nullptr && m_uses.entry != nullptr &&
           m_uses.entry->name == "main";
}

/// A static variable is set up once, before all else. A shared one exists once in each block.
void NestBuilder::addLasting(const Item& item, const CType& type)
{
    const bool isShared = item.declaration.type.space == Space::Shared;
    const std::string instance = m_calls.empty() ? "" : m_calls.back()->name;
    auto found = std::ranges::find_if(m_lasting, [&](const Lasting& each) {
        return each.item == &item && each.instance == instance;
    });
    if (holdsPointer(type) || (m_emitter.isOnDevice && !isShared))
        failAt(item.span,
               msg("%1 cannot be declared %2 here.", code(item.declaration.name),
                   code(isShared ? "__shared__" : "static")),
               msg("Declare it outside all functions."));
    if (found == m_lasting.end()) {
        Lasting lasting{&item, instance, kNoVariable, {}, isShared};
        const auto& initialiser = item.declaration.initialiser;
        lasting.nodes = m_emitter.collect([&] {
            const bool isValue = initialiser && initialiser->kind != Expression::Kind::List;
            lasting.variable = addVariable(
                item, type, isValue ? std::optional(valueFor(*initialiser, type)) : std::nullopt);
        });
        const auto depth = std::ssize(m_emitter.loops().loops());
        forEach<Statement>(lasting.nodes, [&](Statement& statement) {
            forEachPart(statement.value, [&](const Expr& part) {
                if (part.kind == Expr::Kind::Reference || !part.index.isConstant() || isShared)
                    failAt(
                        part.span.line > 0 ? part.span : item.span,
                        isShared
                            ? msg("A %1 variable cannot have an initialiser.", code("__shared__"))
                            : msg("A %1 variable must start with a constant.", code("static")),
                        isShared ? msg("Let the threads fill it, and wait at a barrier.")
                                 : msg("Build it from numbers and parameters."));
            });
            statement.origin.erase(statement.origin.begin(), statement.origin.begin() + depth);
            statement.originNames.erase(statement.originNames.begin(),
                                        statement.originNames.begin() + depth);
        });
        found = m_lasting.insert(m_lasting.end(), std::move(lasting));
    }
    m_scope->add(item.declaration.name, {.variable = found->variable}, item.declaration.span);
}

/// Gives each pointer in a parameter of the entry an array, and each integer beside it a size.
void NestBuilder::supplyArrays(VariableId id)
{
    const Variable variable = m_variables[id];
    const Operand place = m_variables.placeOf(id, variable.span);
    if (variable.form == Variable::Form::Pointer) {
        const VariableId array = m_variables.declare(
            variable.name, withPointersAsArrays(variable.type), {}, variable.span);
        m_variables.store(place,
                          converted(m_variables.placeOf(array, variable.span), variable.type));
    } else if (variable.type.isInteger()) {
        m_variables.store(place,
                          Operand::of(unknownSize({.text = variable.name, .span = variable.span},
                                                  variable.type.scalar)));
    } else {
        for (const VariableId part : variable.parts)
            supplyArrays(part);
    }
}

void NestBuilder::addDeclaration(const Item& item, bool isEntryParameter)
{
    using Derived = syntax::Derivation::Kind;
    const syntax::Declaration& declared = item.declaration;
    const syntax::Type& written = declared.type;
    const auto& initialiser = declared.initialiser;
    const bool isNested = m_emitter.depth > 0 || m_callDepth > 0;
    const ScopedValue owner(m_owner, m_owner.empty() || !m_keepsOwner ? declared.name : m_owner);
    if (written.isExtern && !written.space &&
        (isNested || m_scope->symbols.contains(declared.name)))
        failAt(item.span,
               msg("%1 cannot be declared %2 here.", code(declared.name), code("extern")),
               msg("Declare it once, before its first use."));
    if (written.isExtern && written.space == Space::Shared && !m_uses.isPlain) {
        m_scope->add(declared.name, {.sharedElement = typeOf(written, 1)}, declared.span);
        return;
    }
    if (written.space == Space::Shared && !isNested && !m_uses.isPlain)
        failAt(item.span,
               msg("%1 cannot be declared %2 here.", code(declared.name), code("__shared__")),
               msg("Declare it inside the kernel."));
    if (written.is(Derived::Reference) && initialiser) {
        bind(declared, sequenced([&] { return referenceTo(evaluate(*initialiser)); }));
        return;
    }
    std::optional<Operand> value;
    CType type = declaredType(declared);
    if (written.base == syntax::Type::Base::Auto && initialiser) {
        const bool isOne =
            initialiser->kind == Expression::Kind::List && initialiser->operands.size() == 1;
        const ScopedValue keeps(m_keepsOwner, true);
        value =
            sequenced([&] { return coordinate(isOne ? initialiser->operands[0] : *initialiser); });
        type = value->type;
    }
    if (type.is(CType::Kind::Number) && addAsName(item, type.scalar, value))
        return;
    // A pointer that nothing sets stands for an array, which is as large as its accesses need.
    const bool isUnset =
        !initialiser && type.inner && m_callDepth == 0 && isConstant(declared.name);
    if (isUnset && (isEntryParameter || (type.is(CType::Kind::Pointer) && !hasOwnMain())))
        type = withPointersAsArrays(type);
    else if (isEntryParameter && type.is(CType::Kind::Array))
        type = pointerTo(*type.inner);
    if (initialiser && type.is(CType::Kind::Array)) {
        if (initialiser->kind != Expression::Kind::List || sizeOf(*type.inner) == 0)
            failAt(initialiser->span, msg("An array can only be set to a list in braces."),
                   msg("Declare it as %1.", code(typeText(type.element(), declared.name + "[N]"))));
        if (type.extent == CType::kUnknownExtent)
            type.extent = rowsIn(*initialiser, *type.inner);
    }
    if (isNested && (written.space == Space::Shared ? m_kernel != nullptr : written.isStatic)) {
        addLasting(item, type);
        return;
    }
    const ScopedValue keeps(m_keepsOwner, m_keepsOwner || holdsPointer(type));
    if (initialiser && !value && initialiser->kind != Expression::Kind::List) {
        const ScopedValue asCoordinate(m_emitter.isCoordinate, m_isInHeader);
        // In `float* p = malloc(n * sizeof *p)` the name has its type already.
        const OpenScope scope(m_scope);
        if (type.is(CType::Kind::Pointer))
            m_scope->add(declared.name, {.alias = Operand{.type = type}}, declared.span);
        value = sequenced([&] { return valueFor(*initialiser, type); });
    }
    const VariableId id = addVariable(item, type, value);
    m_scope->add(declared.name, {.variable = id}, declared.span);
    const bool isSize = type.isInteger() && m_uses.indexing.contains(declared.name);
    if (isEntryParameter && (holdsPointer(type) || (isSize && !m_uses.isPlain) ||
                             valueOf(m_program.parameters, declared.name)))
        supplyArrays(id);
}

} // namespace tilescope::inline parse

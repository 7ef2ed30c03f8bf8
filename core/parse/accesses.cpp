// The part of Variables that reads and writes them.

#include "core/ir/language_tables.h"
#include "core/ir/rewriting.h"
#include "core/parse/folding.h"
#include "core/parse/variables.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

constexpr std::int64_t kWidestRequestBytes = 16;
/// A longer value is not followed, so that it cannot double in size with every line.
constexpr std::int64_t kMostPartsOfKnownValue = 500;

bool readsNothing(const Expr& expr)
{
    return !anyPart(expr, [](const Expr& part) {
        return part.kind == Expr::Kind::Reference || isWarpCall(part);
    });
}

bool readsMemory(const Address& address, const Nest& nest)
{
    const auto reads = [&](const Expr& expr) {
        return anyPart(expr, [&](const Expr& part) {
            return isWarpCall(part) || (part.kind == Expr::Kind::Reference &&
                                        nest.arrays[part.array].space != Space::Register);
        });
    };
    return reads(address.offset) ||
           std::ranges::any_of(address.steps, reads, &Address::Step::index);
}

bool isShort(const Expr& expr)
{
    std::int64_t parts = 0;
    forEachPart(expr, [&](const Expr& part) { parts += 1 + termsIn(part.index); });
    return parts <= kMostPartsOfKnownValue;
}

/// Marks the statements from `first` on that move a vector's elements, `width` to a request.
void markRequests(Block& block, std::size_t first, ArrayId array, int width)
{
    int moved = 0;
    for (Node& node : std::span(block).subspan(first)) {
        auto* statement = node.as<Statement>();
        if (statement != nullptr &&
            (statement->target.array == array ||
             (statement->value.kind == Expr::Kind::Reference && statement->value.array == array)))
            statement->elementsPerRequest = moved++ % width == 0 ? width : 0;
    }
}

} // namespace

Expr Variables::loadNumber(const Operand& place)
{
    Address address = place.address;
    if (!m_all[address.target()].type.is(CType::Kind::Array))
        flatten(address, place.span);
    const ExprContext context = m_emitter.quietContext();
    const Expr zero = convertedTo(place.type.scalar, indexExpr(0), context);
    if (std::ranges::count(address.choices, kNoVariable, &Address::Choice::target) > 0) {
        const Operand result = temporary("value", Operand::of(zero));
        forEachChoice(address, place.span,
                      [&](const Address& one) { store(result, load(place.at(one))); });
        return loadNumber(result);
    }
    if (address.choices.size() > 1) {
        const Address rest = address = pinned(place.at(address)).address;
        address.choices.resize(1);
        Operand others = place.at(rest);
        others.address.choices.erase(others.address.choices.begin());
        Expr choice = selectExpr(
            {operationExpr(Operator::Equal,
                           {address.selector, indexExpr(address.choices[0].selector)}, place.span,
                           context),
             wrapped(loadNumber(place.at(address)), context), wrapped(loadNumber(others), context)},
            place.span, context);
        return convertedTo(place.type.scalar, std::move(choice), context);
    }
    const Operand single = place.at(address);
    const auto tracked = trackedAt(single);
    Expr result = reference(single);
    if (tracked && read(*tracked).value)
        result = *flow.of(*tracked).value;
    // A loop variable that nothing declares is an int, unless it needs a long.
    if (tracked && m_all[*tracked].isInferred && result.kind == Expr::Kind::Index &&
        result.type == ScalarType::I64 &&
        magnitudeOf(result.index, m_emitter.loops().ranges()) <= valuesOf(ScalarType::I32).high)
        result.type = ScalarType::I32;
    if (place.type.scalar != m_all[address.target()].type.scalar &&
        result.type != place.type.scalar)
        result = castExpr(place.type.scalar, std::move(result), context);
    result.span = place.span;
    return result;
}

/// How many of a struct's numbers a GPU moves with one request.
int Variables::requestWidth(const Operand& place)
{
    const Variable& variable = m_all[place.address.target()];
    const auto uniform = uniformTypeOf(place.type);
    if (!m_emitter.isOnDevice || !uniform || place.address.choices.size() > 1 ||
        variable.form != Variable::Form::Array ||
        (variable.isOnDevice && variable.storage.space != Space::Shared))
        return 1;
    return static_cast<int>(std::min(alignmentOf(place.type), kWidestRequestBytes) /
                            sizeBytes(*uniform));
}

Operand Variables::loadStruct(const Operand& place)
{
    // One wide request evaluates its subscripts once, and its results are saved.
    const int width = requestWidth(place);
    const Operand whole =
        width > 1 && !readsMemory(place.address, m_emitter.nest()) ? place : pinned(place);
    Operand value{.type = place.type, .span = place.span};
    for (const StructType::Member& each : place.type.members->members) {
        Operand part = member(whole, each.name, place.span);
        value.members.push_back(each.type.is(CType::Kind::Array) ? std::move(part)
                                                                 : load(std::move(part)));
    }
    if (width > 1) {
        const std::size_t first = m_emitter.block().size();
        value = saved(std::move(value));
        markRequests(m_emitter.block(), first, m_all[whole.address.target()].array, width);
    }
    return value;
}

Operand Variables::load(Operand operand)
{
    if (!operand.isPlace)
        return operand;
    if (operand.type.is(CType::Kind::Array))
        return decayed(std::move(operand));
    if (operand.type.is(CType::Kind::Struct))
        return loadStruct(operand);
    if (operand.type.is(CType::Kind::Pointer))
        return {.type = operand.type, .address = loadPointer(operand), .span = operand.span};
    return {.type = operand.type, .number = loadNumber(operand), .span = operand.span};
}

Operand Variables::pinned(Operand place)
{
    const auto save = [&](Expr& expr) { expr = saved(Operand::of(std::move(expr))).number; };
    save(place.address.selector);
    save(place.address.offset);
    for (Address::Step& step : place.address.steps)
        save(step.index);
    return place;
}

Operand Variables::saved(Operand value)
{
    if (value.type.is(CType::Kind::Pointer))
        return pinned(std::move(value));
    if (value.type.is(CType::Kind::Array) && value.isPlace) {
        const Storage storage{.space = Space::Register, .isLocal = true};
        const Operand copy = placeOf(declare("copy", value.type, storage, value.span), value.span);
        store(copy, std::move(value));
        return copy;
    }
    for (Operand& part : value.members)
        part = saved(std::move(part));
    if (!value.type.is(CType::Kind::Number) || readsNothing(value.number))
        return value;
    value.type = numberType(value.number.type);
    // A variable of this kind is set only once, so it is saved already.
    const bool isSaved = value.number.kind == Expr::Kind::Reference &&
                         m_emitter.nest().arrays[value.number.array].name == kSavedName;
    return isSaved ? value : load(temporary(std::string(kSavedName), value));
}

void Variables::storeArray(const Operand& place, const Operand& value)
{
    const auto element = [&](const Operand& array, const Index& index) {
        return pointedAt(advanced(decayed(array), indexExpr(index)), array.span);
    };
    const auto copy = [&](const Index& index) {
        const Operand from = value.isPlace ? element(value, index)
                             : index.constant() < std::ssize(value.members)
                                 ? value.members[index.constant()]
                                 : Operand();
        if (from.type.is(CType::Kind::Void))
            fillWithZeros(element(place, index));
        else
            store(element(place, index), from.type.is(CType::Kind::Array) ? from : load(from));
    };
    const auto isPlain = [&](const Operand& array) {
        const Variable& variable = m_all[array.address.target()];
        return variable.form == Variable::Form::Array &&
               variable.type.element() == array.type.element();
    };
    if (value.isPlace && isPlain(place) && isPlain(value)) {
        const bool isVector = !m_emitter.isOnDevice && place.type.inner->is(CType::Kind::Number) &&
                              m_all[place.address.target()].storage.space == Space::Register;
        m_emitter.addLoop("lane", place.type.extent, copy,
                          isVector ? Loop::Mode::Vector : Loop::Mode::Serial);
        return;
    }
    for (std::int64_t index = 0; index < place.type.extent; ++index)
        copy(index);
}

void Variables::storeStruct(const Operand& place, Operand value)
{
    const int width = requestWidth(place);
    if (width > 1)
        value = saved(std::move(value));
    const Operand whole =
        width > 1 && !readsMemory(place.address, m_emitter.nest()) ? place : pinned(place);
    const std::size_t first = m_emitter.block().size();
    for (std::size_t number = 0; number < value.members.size(); ++number)
        store(member(whole, place.type.members->members[number].name, place.span),
              std::move(value.members[number]));
    if (width > 1)
        markRequests(m_emitter.block(), first, m_all[place.address.target()].array, width);
}

void Variables::store(const Operand& place, Operand value)
{
    if (place.type.is(CType::Kind::Number)) {
        update(place, Operator::None, value.number, true);
    } else if (place.type.is(CType::Kind::Array)) {
        storeArray(pinned(place), value);
    } else if (place.type.is(CType::Kind::Struct)) {
        storeStruct(place, std::move(value));
    } else {
        Address address = place.address;
        flatten(address, place.span);
        forEachChoice(address, place.span,
                      [&](const Address& one) { storePointer(place.at(one), value.address); });
    }
}

void Variables::storeTracked(VariableId id, Operator op, const Expr& value, bool mayOverflow,
                             Span span)
{
    Variable& variable = m_all[id];
    if (m_emitter.isOnDevice && !variable.isOnDevice && m_emitter.name != "")
        failAt(span, msg("A kernel cannot change the host's variable %1.", code(variable.name)),
               msg("Declare it as an array of one element, or as %1.", code("__device__")));
    const ScalarType type = variable.type.scalar;
    const ExprContext context = m_emitter.quietContext(mayOverflow);
    Expr result = value;
    if (op != Operator::None)
        result = operationExpr(op, {loadNumber(placeOf(id, span)), value}, span, context);
    result = withConstantsFolded(std::move(result), type);
    if (type == ScalarType::Bool && result.kind == Expr::Kind::Index)
        result =
            operationExpr(Operator::NotEqual, {std::move(result), indexExpr(0)}, span, context);
    if (const auto outcome = isBoolean(result.op) ? decided(result) : std::nullopt)
        result = indexExpr(*outcome ? 1 : 0);
    if (type != ScalarType::Bool)
        result = convertedTo(type, std::move(result), context);
    if (result.index.isConstant() ? type != ScalarType::I32 || !mayOverflow
                                  : type == ScalarType::I32 && !mayOverflow)
        result = wrapped(std::move(result), m_emitter.quietContext(false));
    const bool isKnown = isAffine(result) && isShort(result);
    know(id, {.value = isKnown ? std::optional(result) : std::nullopt});
    variable.dependsOnData = variable.dependsOnData || !isKnown || m_emitter.dataDepth > 0;
    if (isKnown) {
        addStoreOfKnown(id);
        return;
    }
    m_emitter.add(Statement{.target = reference(placeOf(id, span)),
                            .op = op,
                            .value = wrapped(value, m_emitter.context())});
}

void Variables::update(const Operand& place, Operator op, const Expr& value, bool mayOverflow)
{
    requireOperandType(op, commonType(place.type.scalar, value.type), m_emitter.span);
    Address address = place.address;
    if (!m_all[address.target()].type.is(CType::Kind::Array))
        flatten(address, place.span);
    const Expr operand = address.choices.size() > 1 ? saved(Operand::of(value)).number : value;
    forEachChoice(address, place.span, [&](const Address& one) {
        Expr target = reference(place.at(one));
        Statement statement{.op = op, .value = operand};
        // The place is of the other signedness, so the operation is written out.
        if (target.type != place.type.scalar && op != Operator::None)
            statement = {.value = operationExpr(op, {loadNumber(place.at(one)), operand},
                                                place.span, m_emitter.context())};
        if (const auto tracked = trackedAt(place.at(one))) {
            storeTracked(*tracked, statement.op, statement.value, mayOverflow, place.span);
            return;
        }
        statement.target = std::move(target);
        statement.value = wrapped(std::move(statement.value), m_emitter.context());
        m_emitter.add(std::move(statement));
    });
}

void Variables::fillWithZeros(const Operand& place)
{
    const Variable& variable = m_all[place.address.target()];
    if (variable.form == Variable::Form::Table)
        return;
    if (place.type.is(CType::Kind::Struct)) {
        for (const StructType::Member& each : place.type.members->members)
            fillWithZeros(member(place, each.name, place.span));
    } else if (!place.type.is(CType::Kind::Array)) {
        store(place, {.type = place.type, .span = place.span});
    } else if (variable.form == Variable::Form::Array &&
               variable.type.element() == place.type.element()) {
        const std::size_t dimension =
            extentsOf(variable.type).size() - extentsOf(place.type).size();
        m_emitter.addLoop(
            variable.name + "_" + std::to_string(dimension), place.type.extent,
            [&](const Index& index) {
                fillWithZeros(pointedAt(advanced(decayed(place), indexExpr(index)), place.span));
            });
    } else {
        storeArray(place, {.type = place.type});
    }
}

} // namespace tilescope::inline parse

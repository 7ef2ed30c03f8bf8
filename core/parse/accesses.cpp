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

bool isShort(const Expr& expr)
{
    std::int64_t parts = 0;
    forEachPart(expr, [&](const Expr& part) { parts += 1 + termsIn(part.index); });
    return parts <= kMostPartsOfKnownValue;
}

Operand at(Operand place, const Address& address)
{
    place.address = address;
    return place;
}

/// Marks the statements from `first` on that move a vector's elements, `width` to a request.
void markRequests(Block& block, std::size_t first, ArrayId array, int width)
{
    int moved = 0;
    for (Node& node : std::span(block).subspan(first)) {
        auto* statement = node.as<Statement>();
        if (statement != nullptr && (statement->target.array == array ||
                                     (statement->value.kind == Expr::Kind::Reference && statement->value.array == array)))
            statement->elementsPerRequest = moved++ % width == 0 ? width : 0;
    }
}

} // namespace

Expr Variables::loadNumber(const Operand& place)
{
    Address address = place.address;
    if (!m_all[address.choices[0].target].type.is(CType::Kind::Array))
        flatten(address, place.span);
    const ExprContext context = m_emitter.quietContext();
    const Expr zero = convertedTo(place.type.scalar, indexExpr(0), context);
    if (std::ranges::count(address.choices, kNoVariable, &Address::Choice::target) > 0) {
        const Operand result = temporary("value", Operand::of(zero));
        forEachChoice(address, place.span, [&](const Address& one) { store(result, load(at(place, one))); });
        return loadNumber(result);
    }
    if (address.choices.size() > 1) {
        const Address rest = address = pinned(at(place, address)).address;
        address.choices.resize(1);
        Operand others = at(place, rest);
        others.address.choices.erase(others.address.choices.begin());
        Expr choice = selectExpr(
            {operationExpr(Operator::Equal, {address.selector, indexExpr(address.choices[0].selector)}, place.span, context),
             wrapped(loadNumber(at(place, address)), context), wrapped(loadNumber(others), context)},
            place.span, context);
        return convertedTo(place.type.scalar, std::move(choice), context);
    }
    const Operand single = at(place, address);
    const auto tracked = trackedAt(single);
    Expr result = reference(single);
    if (tracked && read(*tracked).value)
        result = *flow.of(*tracked).value;
    // A loop variable that nothing declares is an int, unless it needs a long.
    if (tracked && m_all[*tracked].isInferred && result.kind == Expr::Kind::Index && result.type == ScalarType::I64 &&
        magnitudeOf(result.index, m_emitter.loops().ranges()) <= valuesOf(ScalarType::I32).high)
        result.type = ScalarType::I32;
    if (place.type.scalar != m_all[address.choices[0].target].type.scalar && result.type != place.type.scalar)
        result = castExpr(place.type.scalar, std::move(result), context);
    result.span = place.span;
    return result;
}

Address Variables::loadRow(const Operand& place)
{
    const VariableId table = place.address.choices[0].target;
    const auto found = m_tables.find(table);
    const Expr& entry = place.address.offset;
    if (found == m_tables.end() ||
        (!found->second.scale && (entry.kind != Expr::Kind::Index || narrowed(entry.index) != found->second.first)))
        failAt(place.span, msg("The rows of %1 are not known here.", code(m_all[table].name)),
               msg("Set them in one loop first, as in %1.", code(m_all[table].name + "[i] = data + i * n")));
    const Variable::Rows& rows = found->second;
    m_emitter.note(m_all[table].span,
                   msg("%1 is a table of rows. Reading a row's pointer is not counted as an access.", code(m_all[table].name)));
    const ExprContext context = m_emitter.coordinateContext();
    Address row = Address::of(rows.target);
    row.offset = operationExpr(
        Operator::Add,
        {operationExpr(Operator::Multiply, {entry, indexExpr(rows.scale.value_or(0))}, place.span, context),
         Expr{.type = ScalarType::I64, .index = rows.start}},
        place.span, context);
    return row;
}

void Variables::storeRow(const Operand& place, const Address& row)
{
    const VariableId table = place.address.choices[0].target;
    if (row.isNull())
        return;
    const Index& entry = place.address.offset.index;
    const Index& offset = row.offset.index;
    Variable::Rows rows{row.choices[0].target, std::nullopt, offset.constant(), entry.constant()};
    if (!entry.isConstant() && !offset.isConstant())
        rows.scale = offset.terms()[0].coefficient / entry.terms()[0].coefficient;
    const Index start = offset - entry * rows.scale.value_or(0);
    rows.start = start.constant();
    const auto before = m_tables.find(table);
    // An entry that is set before the loop must follow the same rule, or the loop must continue it.
    const auto agrees = [&](const Variable::Rows& old) {
        return old.target == rows.target && rows.scale &&
               (old.scale ? old.scale == rows.scale && old.start == rows.start
                          : old.start == *rows.scale * old.first + rows.start);
    };
    if (place.address.offset.kind != Expr::Kind::Index || row.offset.kind != Expr::Kind::Index ||
        row.choices.size() > 1 || row.field != 0 || !start.isConstant() || m_emitter.dataDepth > 0 ||
        (before != m_tables.end() && !agrees(before->second)))
        failAt(place.span,
               msg("The pointers in %1 must be set once, to evenly spaced rows.", code(m_all[table].name)),
               msg("To exchange rows, keep an array of row numbers, and write %1.", code("A[row[i]][j]")));
    m_tables[table] = rows;
}

Address Variables::loadPointer(const Operand& place)
{
    Address address = place.address;
    flatten(address, place.span);
    if (address.choices.size() > 1 || address.isNull()) {
        const Operand result = temporary("pointer", {.type = place.type, .span = place.span});
        forEachChoice(address, place.span, [&](const Address& one) { store(result, load(at(place, one))); });
        return loadPointer(result);
    }
    const Variable& variable = m_all[address.choices[0].target];
    if (variable.form == Variable::Form::Table)
        return loadRow(at(place, address));
    if (variable.form != Variable::Form::Pointer)
        failAt(place.span,
               msg("This takes the bytes of %1 for a %2, which is not supported.",
                   code(typeText(variable.type, variable.name)), code(typeText(place.type))),
               msg("Keep data of each type in an array of that type."));
    const Knowledge known = read(variable.parts[1]);
    if (known.field == Knowledge::kMixedFields)
        failAt(place.span, msg("Which field of %1 this is must not change as the program runs.", code(variable.name)),
               msg("Name the field, or give it an array of its own."));
    Address result{.field = known.field};
    if (known.targets.empty())
        return result;
    result.choices.clear();
    for (const VariableId target : known.targets)
        result.choices.push_back({target, target});
    if (result.choices.size() > 1)
        result.selector = loadNumber(placeOf(variable.parts[1], place.span));
    result.offset = loadNumber(placeOf(variable.parts[0], place.span));
    return result;
}

void Variables::storePointer(const Operand& place, Address address)
{
    flatten(address, place.span);
    const Variable& variable = m_all[place.address.choices[0].target];
    if (variable.form == Variable::Form::Table) {
        storeRow(place, address);
        return;
    }
    if (variable.form != Variable::Form::Pointer)
        failAt(place.span, msg("A pointer cannot be stored in %1.", code(variable.name)),
               msg("Keep a subscript there instead."));
    // Each of the two parts may read the other's old value.
    const Expr selector = address.choices.size() > 1 ? saved(Operand::of(selectorOf(address))).number : selectorOf(address);
    storeTracked(variable.parts[0], Operator::None, address.offset, true, place.span);
    storeTracked(variable.parts[1], Operator::None, selector, true, place.span);
    Knowledge& known = flow.variables[variable.parts[1]];
    known.field = address.field;
    for (const Address::Choice& choice : address.choices)
        known.targets.insert(choice.target);
}

/// How many of a struct's numbers a GPU moves with one request.
int Variables::requestWidth(const Operand& place)
{
    const Variable& variable = m_all[place.address.choices[0].target];
    const auto uniform = uniformTypeOf(place.type);
    if (!m_emitter.isOnDevice || !uniform || place.address.choices.size() > 1 || variable.form != Variable::Form::Array ||
        (variable.isOnDevice && variable.storage.space != Space::Shared))
        return 1;
    return static_cast<int>(std::min(alignmentOf(place.type), kWidestRequestBytes) / sizeBytes(*uniform));
}

Operand Variables::loadStruct(const Operand& place)
{
    const Operand whole = pinned(place);
    Operand value{.type = place.type, .span = place.span};
    for (const StructType::Member& each : place.type.members->members) {
        Operand part = member(whole, each.name, place.span);
        value.members.push_back(each.type.is(CType::Kind::Array) ? std::move(part) : load(std::move(part)));
    }
    if (const int width = requestWidth(whole); width > 1) {
        const std::size_t first = m_emitter.block().size();
        value = saved(std::move(value));
        markRequests(m_emitter.block(), first, m_all[whole.address.choices[0].target].array, width);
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
        const Operand from = value.isPlace                                  ? element(value, index)
                             : index.constant() < std::ssize(value.members) ? value.members[index.constant()]
                                                                            : Operand();
        if (from.type.is(CType::Kind::Void))
            fillWithZeros(element(place, index));
        else
            store(element(place, index), from.type.is(CType::Kind::Array) ? from : load(from));
    };
    const auto isPlain = [&](const Operand& array) {
        const Variable& variable = m_all[array.address.choices[0].target];
        return variable.form == Variable::Form::Array && variable.type.element() == array.type.element();
    };
    if (value.isPlace && isPlain(place) && isPlain(value)) {
        const bool isVector = !m_emitter.isOnDevice && place.type.inner->is(CType::Kind::Number) &&
                              m_all[place.address.choices[0].target].storage.space == Space::Register;
        m_emitter.addLoop("lane", place.type.extent, copy, isVector ? Loop::Mode::Vector : Loop::Mode::Serial);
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
    const Operand whole = pinned(place);
    const std::size_t first = m_emitter.block().size();
    for (std::size_t number = 0; number < value.members.size(); ++number)
        store(member(whole, place.type.members->members[number].name, place.span), std::move(value.members[number]));
    if (width > 1)
        markRequests(m_emitter.block(), first, m_all[place.address.choices[0].target].array, width);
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
        forEachChoice(address, place.span, [&](const Address& one) { storePointer(at(place, one), value.address); });
    }
}

void Variables::storeTracked(VariableId id, Operator op, const Expr& value, bool mayOverflow, Span span)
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
        result = operationExpr(Operator::NotEqual, {std::move(result), indexExpr(0)}, span, context);
    if (const auto outcome = isBoolean(result.op) ? decided(result) : std::nullopt)
        result = indexExpr(*outcome ? 1 : 0);
    if (type != ScalarType::Bool)
        result = convertedTo(type, std::move(result), context);
    if (result.index.isConstant() ? type != ScalarType::I32 || !mayOverflow : type == ScalarType::I32 && !mayOverflow)
        result = wrapped(std::move(result), m_emitter.quietContext(false));
    const bool isKnown = isAffine(result) && isShort(result);
    know(id, {.value = isKnown ? std::optional(result) : std::nullopt});
    variable.dependsOnData = variable.dependsOnData || !isKnown || m_emitter.dataDepth > 0;
    if (isKnown) {
        addStoreOfKnown(id);
        return;
    }
    m_emitter.add(Statement{.target = reference(placeOf(id, span)), .op = op, .value = wrapped(value, m_emitter.context())});
}

void Variables::update(const Operand& place, Operator op, const Expr& value, bool mayOverflow)
{
    requireOperandType(op, commonType(place.type.scalar, value.type), m_emitter.span);
    Address address = place.address;
    if (!m_all[address.choices[0].target].type.is(CType::Kind::Array))
        flatten(address, place.span);
    const Expr operand = address.choices.size() > 1 ? saved(Operand::of(value)).number : value;
    forEachChoice(address, place.span, [&](const Address& one) {
        Expr target = reference(at(place, one));
        Statement statement{.op = op, .value = operand};
        // The place is of the other signedness, so the operation is written out.
        if (target.type != place.type.scalar && op != Operator::None)
            statement = {.value = operationExpr(op, {loadNumber(at(place, one)), operand}, place.span, m_emitter.context())};
        if (const auto tracked = trackedAt(at(place, one))) {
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
    const Variable& variable = m_all[place.address.choices[0].target];
    if (variable.form == Variable::Form::Table)
        return;
    if (place.type.is(CType::Kind::Struct)) {
        for (const StructType::Member& each : place.type.members->members)
            fillWithZeros(member(place, each.name, place.span));
    } else if (!place.type.is(CType::Kind::Array)) {
        store(place, {.type = place.type, .span = place.span});
    } else if (variable.form == Variable::Form::Array && variable.type.element() == place.type.element()) {
        const std::size_t dimension = extentsOf(variable.type).size() - extentsOf(place.type).size();
        m_emitter.addLoop(variable.name + "_" + std::to_string(dimension), place.type.extent, [&](const Index& index) {
            fillWithZeros(pointedAt(advanced(decayed(place), indexExpr(index)), place.span));
        });
    } else {
        storeArray(place, {.type = place.type});
    }
}

} // namespace tilescope::inline parse

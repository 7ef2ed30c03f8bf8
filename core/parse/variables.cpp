// The part of Variables that creates them, and keeps what is known of them.

#include "core/parse/variables.h"

#include "core/parse/folding.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

using Form = Variable::Form;

constexpr std::size_t kHighestRank = 64;
/// A longer array of pointers is taken for a table of rows.
constexpr std::int64_t kMostSplitElements = 4;
constexpr std::int64_t kMostFields = 1024;
/// An array in a local struct of up to this size stands for a vector register.
constexpr std::int64_t kMostRegisterBytes = 64;

Form formOf(const CType& type, const Storage& storage)
{
    if (type.is(CType::Kind::Pointer))
        return Form::Pointer;
    if (type.is(CType::Kind::Array) && holdsPointer(type) && !isLinkedNode(type.element())) {
        const bool isShort = type.extent > 0 && type.extent <= kMostSplitElements;
        return isShort || !type.element().is(CType::Kind::Pointer) ? Form::Split : Form::Table;
    }
    if (!type.is(CType::Kind::Struct))
        return Form::Array;
    const auto isFlat = [](const auto& member) { return member.type.is(CType::Kind::Number); };
    const bool isInRegisters = storage.space.value_or(Space::Register) == Space::Register;
    return holdsPointer(type) || scalarsIn(type) > kMostFields ||
                   (isInRegisters &&
                    (storage.isSplit || !std::ranges::all_of(type.members->members, isFlat)))
               ? Form::Split
               : Form::Array;
}

} // namespace

Variables::Variables(Emitter& emitter) : m_emitter(emitter), m_all(1)
{
    m_all[kNoVariable] = {.name = "NULL", .form = Form::Split};
}

void Variables::createArray(Variable& variable, Span span)
{
    const CType& element = variable.type.element();
    if ((holdsPointer(element) && !isLinkedNode(element)) || scalarsIn(element) > kMostFields)
        failAt(
            span,
            msg("%1 is an array of structs that hold pointers or long arrays, which is not "
                "supported.",
                code(variable.name)),
            msg("Give each member an array of its own, and keep subscripts in place of pointers."));
    Array& array = m_emitter.nest().arrays[variable.array];
    array.name = variable.name;
    array.extents = extentsOf(variable.type);
    array.fields = fieldsOf(element);
    array.type = array.fields.empty() ? element.scalar : array.fields[0].type;
    array.space =
        variable.storage.space.value_or(array.isScalar() ? Space::Register : Space::Memory);
    if (std::ranges::count(array.extents, CType::kUnknownExtent) > 0)
        m_needed[variable.array].assign(array.extents.size(), 1);
    if (element.is(CType::Kind::Struct))
        array.extents.push_back(std::ssize(array.fields));
    if (array.elementCount() > kMostElements || array.extents.size() > kHighestRank)
        failAt(span, msg("%1 is too large.", code(array.name)), msg("Use smaller sizes."));
}

void Variables::create(VariableId id)
{
    m_emitter.charge(1);
    Variable& variable = m_all[id];
    const CType& type = variable.type;
    variable.isOnDevice = m_emitter.isOnDevice;
    if (variable.form == Form::Array || variable.form == Form::Untyped) {
        variable.storage.isTracked = variable.storage.isTracked && type.isInteger();
        variable.array = static_cast<ArrayId>(m_emitter.nest().arrays.size());
        m_emitter.nest().arrays.push_back({.name = variable.name,
                                           .isLocal = variable.storage.isLocal,
                                           .isResult = !variable.storage.isLocal,
                                           .span = variable.span});
        if (variable.form == Form::Array)
            createArray(variable, variable.span);
        if (variable.storage.isLocal)
            m_emitter.add(Node{Declare{variable.array}});
        return;
    }
    // The parts get consecutive numbers, so that a subscript can select among them.
    const auto addPart = [&](const std::string& suffix, const CType& part) {
        Storage storage = variable.storage;
        storage.isTracked = storage.isTracked || variable.form == Form::Pointer;
        if (!part.is(CType::Kind::Array) && storage.space != Space::Shared)
            storage.space.reset();
        if (part.is(CType::Kind::Array) && !storage.space && sizeOf(type) <= kMostRegisterBytes)
            storage.space = Space::Register;
        variable.parts.push_back(count());
        m_all.push_back({.name = variable.name + suffix,
                         .type = part,
                         .form = formOf(part, storage),
                         .parent = id,
                         .storage = storage,
                         .span = variable.span});
    };
    if (variable.storage.space == Space::Shared && holdsPointer(type))
        failAt(variable.span, msg("A pointer cannot be kept in shared memory."),
               msg("Keep a subscript there instead."));
    if (variable.form == Form::Pointer) {
        addPart("", numberType(ScalarType::I64));
        addPart("_array", numberType(ScalarType::I32));
    } else if (type.is(CType::Kind::Struct)) {
        for (const StructType::Member& member : type.members->members)
            addPart("_" + member.name, member.type);
    } else if (variable.form == Form::Split) {
        if (type.extent == CType::kUnknownExtent || type.extent > kMostFields)
            createArray(variable, variable.span);
        for (std::int64_t at = 0; at < type.extent; ++at)
            addPart("_" + std::to_string(at), *type.inner);
    }
    for (const VariableId part : variable.parts)
        create(part);
}

VariableId Variables::declare(const std::string& name, const CType& type, const Storage& storage,
                              Span span)
{
    const CType& element = type.element();
    if (element.is(CType::Kind::Void))
        failAt(span, msg("%1 cannot have the type %2.", code(name), code("void")),
               msg("Declare it as %1.", code("float " + name)));
    if (element.is(CType::Kind::Struct) && element.members->members.empty())
        failAt(span, msg("The struct %1 has no fields.", code(element.members->name)),
               msg("Define it first, as in %1.", code("struct P { float x, y; };")));
    const VariableId id = count();
    m_all.push_back({.name = name,
                     .type = type,
                     .form = formOf(type, storage),
                     .storage = storage,
                     .span = span});
    create(id);
    return id;
}

Operand Variables::temporary(const std::string& name, const Operand& value)
{
    const Storage storage{.isLocal = true, .isTracked = true, .isSplit = true};
    Operand place = placeOf(declare(name, value.type, storage, value.span), value.span);
    store(place, value);
    return place;
}

Operand Variables::placeOf(VariableId id, Span span) const
{
    return {.type = m_all[id].type, .isPlace = true, .address = Address::of(id), .span = span};
}

Operand Variables::allocate(const std::string& name, std::int64_t bytes, const Storage& storage,
                            Span span)
{
    const VariableId id = count();
    m_all.push_back(
        {.name = name, .form = Form::Untyped, .storage = storage, .bytes = bytes, .span = span});
    create(id);
    Operand pointer{.type = pointerTo({}), .address = Address::of(id), .span = span};
    if (storage.space == Space::Shared)
        return pointer;
    // Each iteration of the loops around it gets a row of its own.
    if (m_emitter.dataDepth > 0 || m_emitter.isOnDevice)
        failAt(span,
               msg("Memory cannot be allocated in a kernel, or where data decides how often."),
               msg("Allocate it once, before the loops."));
    for (const Loop* loop : m_emitter.loops().loops()) {
        const std::int64_t trips =
            std::max<std::int64_t>(1, mostTrips(*loop, m_emitter.loops().ranges()));
        const Index turn =
            floorDiv((Index::variable(loop->id) - loop->first()) * (loop->step > 0 ? 1 : -1),
                     std::abs(loop->step));
        pointer.address.offset.index = pointer.address.offset.index * trips + turn;
        m_all[id].copies.push_back(trips);
    }
    return pointer;
}

void Variables::giveType(VariableId id, const CType& pointee, Span span)
{
    Variable& variable = m_all[id];
    if (variable.form != Form::Untyped || pointee.is(CType::Kind::Void))
        return;
    const std::int64_t elements = sizeOf(pointee) > 0 ? variable.bytes / sizeOf(pointee) : 0;
    // Dynamic shared memory that is too small stays empty, so that each access to it is a fault.
    const bool isShared = variable.storage.space == Space::Shared;
    if (elements < 0 || (elements == 0 && !isShared))
        failAt(span,
               msg("%1 has %2 bytes, which is too little for one %3.", code(variable.name),
                   variable.bytes, code(typeText(pointee))),
               msg("Give its size in bytes, as in %1.", code("n * sizeof(float)")));
    // A struct of long arrays of one type is a view of one array.
    const bool isLong = pointee.is(CType::Kind::Struct) && scalarsIn(pointee) > kMostFields;
    if (const auto uniform = uniformTypeOf(pointee); uniform && isLong) {
        giveType(id, numberType(*uniform), span);
        return;
    }
    // A struct that holds pointers or long arrays is followed member by member.
    if (elements == 1 && pointee.is(CType::Kind::Struct) && (holdsPointer(pointee) || isLong) &&
        variable.copies.empty() && !isShared) {
        variable.type = pointee;
        variable.form = Form::Split;
        variable.storage = {.isTracked = true, .isSplit = true};
        create(id);
        return;
    }
    variable.type =
        elements == 1 && pointee.is(CType::Kind::Array) ? pointee : arrayOf(pointee, elements);
    for (auto trips = variable.copies.rbegin(); trips != variable.copies.rend(); ++trips)
        variable.type = arrayOf(variable.type, *trips);
    variable.form = Form::Table;
    if (pointee.element().is(CType::Kind::Pointer))
        return;
    variable.form = Form::Array;
    createArray(variable, span);
    m_needed.erase(variable.array);
}

std::optional<VariableId> Variables::trackedAt(const Operand& place) const
{
    if (!place.isPlace || place.address.choices.size() != 1)
        return std::nullopt;
    const Variable& variable = m_all[place.address.target()];
    if (variable.form == Form::Pointer)
        return variable.parts[0];
    const bool isTracked = variable.form == Form::Array && variable.storage.isTracked;
    return isTracked ? std::optional(place.address.target()) : std::nullopt;
}

const Knowledge& Variables::read(VariableId id)
{
    ++m_trackedReads;
    const Knowledge& known = flow.of(id);
    for (UseLog* log : logs)
        if (known.time <= log->start)
            log->read.insert(id);
    return known;
}

void Variables::know(VariableId id, Knowledge known)
{
    known.time = ++m_time;
    flow.variables[id] = std::move(known);
    for (UseLog* log : logs)
        log->written.insert(id);
}

void Variables::makeUnknown(VariableId id)
{
    m_all[id].dependsOnData = true;
    know(id, {});
}

void Variables::forget(VariableId id)
{
    flow.variables[id].value.reset();
    for (UseLog* log : logs)
        log->written.insert(id);
}

void Variables::addStoreOfKnown(VariableId id)
{
    Expr target = m_emitter.nest().newReference(m_all[id].array, {});
    target.span = m_emitter.span;
    m_emitter.add(Statement{.target = std::move(target),
                            .value = wrapped(*flow.of(id).value, m_emitter.quietContext(false))});
}

void Variables::endLives(VariableId first)
{
    for (auto entry = flow.variables.lower_bound(first); entry != flow.variables.end();)
        entry = m_all[entry->first].storage.isLocal && !m_all[entry->first].outlivesBlock
                    ? flow.variables.erase(entry)
                    : std::next(entry);
}

void Variables::outlive(VariableId id)
{
    for (; id < count(); ++id)
        m_all[id].outlivesBlock = true;
}

void Variables::branch(const Expr& condition, Span span, const std::function<void(bool)>& action)
{
    m_emitter.charge(std::ssize(flow.variables) / 8);
    If node{.condition = condition, .span = span};
    const VariableId first = count();
    Flow other = flow;
    node.then = m_emitter.collectIf(condition, true, [&] { action(true); });
    std::swap(flow, other);
    node.otherwise = m_emitter.collectIf(condition, false, [&] { action(false); });
    const auto outcome = decided(condition);
    if (outcome == true)
        flow = std::move(other);
    else if (!outcome)
        flow = merged(std::move(other), flow, &condition, m_emitter.quietContext());
    endLives(first);
    m_emitter.add(Node{std::move(node)});
}

Variables::Checkpoint Variables::checkpoint() const
{
    m_emitter.charge(std::ssize(flow.variables) / 8);
    return {flow, m_all.size(), m_emitter.nest().arrays.size(), m_needed, m_tables};
}

void Variables::restore(const Checkpoint& checkpoint)
{
    flow = checkpoint.flow;
    m_all.resize(checkpoint.variables);
    m_emitter.nest().arrays.resize(checkpoint.arrays);
    m_tables = checkpoint.tables;
    m_needed = checkpoint.needed;
    for (UseLog* log : logs)
        for (std::set<VariableId>* ids : {&log->read, &log->written})
            ids->erase(ids->lower_bound(count()), ids->end());
}

} // namespace tilescope::inline parse

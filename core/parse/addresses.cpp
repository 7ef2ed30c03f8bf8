// The part of Variables that computes with pointers.

#include "core/base/text.h"
#include "core/parse/folding.h"
#include "core/parse/variables.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

Expr longIndex(Index index)
{
    return {.type = ScalarType::I64, .index = std::move(index)};
}

/// `start + count * scale`, in a `long`.
Expr scaledSum(Expr start, Expr count, std::int64_t scale, const ExprContext& context)
{
    const Span span = count.span;
    const auto widened = [&](Expr expr) {
        return convertedTo(ScalarType::I64, wrapped(std::move(expr), context), context);
    };
    count = widened(std::move(count));
    if (scale != 1)
        count =
            operationExpr(Operator::Multiply, {std::move(count), longIndex(scale)}, span, context);
    if (isZero(start) || isZero(count))
        return isZero(start) ? std::move(count) : widened(std::move(start));
    return operationExpr(Operator::Add, {widened(std::move(start)), std::move(count)}, span,
                         context);
}

[[noreturn]] void failAsReinterpreted(const Variable& variable, const CType& type, Span span)
{
    failAt(span,
           msg("This takes the bytes of %1 for a %2, which is not supported.",
               code(typeText(variable.type, variable.name)), code(typeText(type))),
           msg("Keep data of each type in an array of that type."));
}

[[noreturn]] void failAsNotConstant(const Variable& variable, const Expr& value, Span span)
{
    throw NeedsUnrolling(
        badInput(span,
                 msg("Which field of %1 this is must not change as the program runs.",
                     code(variable.name)),
                 msg("Name the field, or give it an array of its own."))
            .value(),
        value.index);
}

} // namespace

Index Variables::narrowed(const Index& index) const
{
    const Range range = m_emitter.loops().rangeHere(index);
    return range.size() == 1 ? Index(range.low) : index;
}

void Variables::advanceAmongParts(Address& address, const Expr& count, Span span)
{
    const Address::Choice first = address.choices[0];
    const Variable& variable = m_all[first.target];
    const std::vector<VariableId> alone{first.target};
    const std::vector<VariableId>& parts = variable.parent ? m_all[variable.parent].parts : alone;
    if (address.choices.size() > 1)
        failAsNotConstant(variable, count, span);
    address.selector = scaledSum(longIndex(first.target), count, 1, m_emitter.coordinateContext());
    const bool isIndex = address.selector.kind == Expr::Kind::Index;
    const Range range = isIndex ? m_emitter.loops().rangeHere(address.selector.index)
                                : Range{parts.front(), parts.back()};
    if (isIndex && range.size() > 1 && address.selector.index.isLinear() && parts.size() > 1 &&
        m_all[variable.parent].type.is(CType::Kind::Struct))
        failAsNotConstant(m_all[variable.parent], address.selector, span);
    address.choices.clear();
    for (const VariableId part : parts)
        if (part >= range.low && part <= range.high && m_all[part].type == variable.type)
            address.choices.push_back({part, part});
    if (address.choices.empty())
        failAt(span,
               msg("This lies outside %1.",
                   code(m_all[variable.parent ? variable.parent : first.target].name)),
               msg("Make it an array, or change the subscript."));
    address.selector = saved(Operand::of(address.selector)).number;
    if (std::ssize(address.choices) < range.size() || !isIndex)
        address.choices.push_back({kNoVariable, kNoVariable});
}

void Variables::advance(Address& address, const Address::Step& step, Span span)
{
    if (address.isNull() || isZero(step.index))
        return;
    const Variable& variable = m_all[address.target()];
    if (!variable.type.is(CType::Kind::Array) &&
        (variable.form != Variable::Form::Array || !variable.type.is(CType::Kind::Struct))) {
        if (step.element != variable.type)
            failAsReinterpreted(variable, step.element, span);
        advanceAmongParts(address, step.index, span);
        return;
    }
    const CType& element = variable.type.element();
    for (const Address::Choice& choice : address.choices)
        if (choice.target != kNoVariable && m_all[choice.target].type.element() != element)
            failAsReinterpreted(m_all[choice.target], element, span);
    const std::int64_t scalars = scalarsIn(step.element);
    const std::int64_t fields = scalarsIn(element);
    if (scalars == 0)
        failAt(span,
               msg("A pointer cannot move between rows of %1, since their length is unknown.",
                   code(variable.name)),
               msg("Declare it as %1.", code(typeText(element, variable.name + "[N][N]"))));
    // Counting in elements is right only if both types are laid out alike.
    const auto uniform = uniformTypeOf(element);
    const auto own = uniformTypeOf(step.element);
    if (step.element.element() != element &&
        !(uniform && own && sizeBytes(*uniform) == sizeBytes(*own)) &&
        (scalars >= fields || !element.is(CType::Kind::Struct) ||
         step.element.is(CType::Kind::Void)))
        failAsReinterpreted(variable, step.element, span);
    const ExprContext context = m_emitter.coordinateContext();
    if (scalars % fields == 0) {
        address.offset = scaledSum(address.offset, step.index, scalars / fields, context);
        return;
    }
    const Expr position = scaledSum(longIndex(address.field), step.index, scalars, context);
    const Index field = narrowed(floorMod(position.index, fields));
    if (position.kind != Expr::Kind::Index || !field.isConstant())
        failAsNotConstant(variable, position, span);
    address.field = static_cast<int>(field.constant());
    address.offset = scaledSum(address.offset,
                               longIndex(narrowed(floorDiv(position.index, fields))), 1, context);
}

void Variables::flatten(Address& address, Span span)
{
    for (const Address::Step& step : std::exchange(address.steps, {}))
        advance(address, step, span);
}

/// A pointer to a struct that is split into variables also points to its first member.
void Variables::descend(Address& address, const CType& type, Span span)
{
    for (std::size_t at = 0; at < address.choices.size(); ++at) {
        const auto isAround = [&] {
            const Variable& variable = m_all[address.choices[at].target];
            return variable.form == Variable::Form::Split && !variable.parts.empty() &&
                   variable.type != type && !type.is(CType::Kind::Void) &&
                   (scalarsIn(variable.type) != scalarsIn(type) || !type.is(CType::Kind::Struct));
        };
        if (isAround())
            flatten(address, span);
        while (at < address.choices.size() && isAround())
            address.choices[at].target = m_all[address.choices[at].target].parts.front();
    }
}

Operand Variables::decayed(Operand array)
{
    const CType element = *array.type.inner;
    descend(array.address, element, array.span);
    array.address.steps.push_back({longIndex(0), element});
    return {.type = pointerTo(element), .address = std::move(array.address), .span = array.span};
}

Operand Variables::addressOf(Operand place)
{
    if (!place.isPlace)
        failAt(place.span, msg("Only a variable or an element has an address."),
               msg("Loop variables and parameters never change; use a new scalar."));
    // From here on a subscript may run on into the next row.
    if (std::ranges::none_of(place.address.steps, [](const Address::Step& step) {
            return scalarsIn(step.element) == 0 && !isZero(step.index);
        }))
        flatten(place.address, place.span);
    return {.type = pointerTo(place.type), .address = std::move(place.address), .span = place.span};
}

Operand Variables::pointedAt(Operand pointer, Span span)
{
    if (!pointer.type.is(CType::Kind::Pointer) || pointer.type.inner->is(CType::Kind::Void))
        failAt(pointer.span, msg("This is not an array."),
               msg("Only an array, or a pointer to data of a known type, can stand here."));
    pointer = advanced(std::move(pointer), longIndex(0));
    return {.type = *pointer.type.inner,
            .isPlace = true,
            .address = std::move(pointer.address),
            .span = span};
}

Operand Variables::advanced(Operand pointer, Expr count)
{
    if (isFloating(count.type))
        failAt(count.span, msg("A subscript must be an integer."),
               msg("Declare the values as %1, or cast them.", code("int")));
    const CType& element = *pointer.type.inner;
    for (const Address::Choice& choice : pointer.address.choices)
        giveType(choice.target, element, pointer.span);
    std::vector<Address::Step>& steps = pointer.address.steps;
    if (isZero(count))
        return pointer;
    if (steps.empty() || steps.back().element != element)
        steps.push_back({std::move(count), element});
    else if (isZero(steps.back().index))
        steps.back().index = std::move(count);
    else
        steps.back().index =
            scaledSum(steps.back().index, std::move(count), 1, m_emitter.coordinateContext());
    return pointer;
}

Operand Variables::member(Operand whole, const std::string& name, Span span)
{
    if (!whole.type.is(CType::Kind::Struct))
        failAt(span, msg("This is not a struct, so it has no field %1.", code(name)),
               whole.type.is(CType::Kind::Pointer) ? msg("Write it as %1.", code("p->" + name))
                                                   : Message());
    const std::vector<StructType::Member>& members = whole.type.members->members;
    const auto found = std::ranges::find(members, name, &StructType::Member::name);
    const std::size_t number = found - members.begin();
    if (found == members.end()) {
        std::vector<std::string> names(members.size());
        std::ranges::transform(members, names.begin(), &StructType::Member::name);
        failAt(span,
               msg("%1 has no field %2.",
                   code(whole.isPlace ? m_all[whole.address.target()].name : typeText(whole.type)),
                   code(name)),
               msg("Its fields are %1.", code(joined(names, ", "))));
    }
    if (!whole.isPlace)
        return std::move(whole.members[number]);
    Address& address = whole.address;
    const Variable& variable = m_all[address.target()];
    std::int64_t before = 0;
    for (const StructType::Member& earlier : std::span(members).first(number))
        before += scalarsIn(earlier.type);
    if (variable.form == Variable::Form::Split) {
        flatten(address, span);
        for (Address::Choice& choice : address.choices) {
            if (choice.target == kNoVariable)
                continue;
            if (m_all[choice.target].form != Variable::Form::Split ||
                m_all[choice.target].parts.size() != members.size())
                failAsReinterpreted(m_all[choice.target], whole.type, span);
            choice.target = m_all[choice.target].parts[number];
        }
    } else if (variable.type.element() == whole.type) {
        address.field += static_cast<int>(before);
    } else {
        // The struct is a view of other data, as a float4 is of four floats, or a part of a struct.
        const auto uniform = uniformTypeOf(whole.type);
        flatten(address, span);
        if (variable.type.element().is(CType::Kind::Struct) &&
            address.field + scalarsIn(whole.type) <= scalarsIn(variable.type.element()))
            address.field += static_cast<int>(before);
        else if (uniform)
            advance(address, {longIndex(before), numberType(*uniform)}, span);
        else
            failAsReinterpreted(variable, whole.type, span);
    }
    return {.type = found->type, .isPlace = true, .address = std::move(address), .span = span};
}

Operand Variables::castPointer(Operand pointer, const CType& type)
{
    Address& address = pointer.address;
    const VariableId target = address.target();
    // `malloc` gives the number of the loop's iteration as the offset, until the type is known.
    if (m_all[target].form == Variable::Form::Untyped &&
        m_all[target].storage.space != Space::Shared && !type.inner->is(CType::Kind::Void)) {
        giveType(target, *type.inner, pointer.span);
        const CType* row = &m_all[target].type;
        for (std::size_t at = 0; at < m_all[target].copies.size(); ++at)
            row = row->inner.get();
        address.offset.index = address.offset.index * (scalarsIn(*row) / scalarsIn(row->element()));
        if (m_all[target].startsAsZeros)
            fillWithZeros(
                {.type = *row, .isPlace = true, .address = address, .span = pointer.span});
    }
    if (pointer.type != type)
        flatten(address, pointer.span);
    descend(address, *type.inner, pointer.span);
    pointer.type = type;
    return pointer;
}

CType Variables::elementTypeAt(const Operand& pointer)
{
    const Variable& variable = m_all[pointer.address.target()];
    const CType& own = pointer.type.inner->element();
    const bool isOfBytes = own.is(CType::Kind::Void) || (own.isInteger() && sizeOf(own) == 1);
    return isOfBytes && variable.form != Variable::Form::Untyped ? variable.type.element() : own;
}

/// The number of the variable that the address lies in.
Expr Variables::selectorOf(const Address& address)
{
    const auto isOwn = [](const Address::Choice& choice) {
        return choice.selector == choice.target;
    };
    if (address.choices.size() > 1 && std::ranges::all_of(address.choices, isOwn))
        return address.selector;
    const ExprContext context = m_emitter.quietContext();
    Expr result = indexExpr(address.choices.back().target);
    for (const Address::Choice& choice :
         std::span(address.choices).first(address.choices.size() - 1))
        result =
            selectExpr({operationExpr(Operator::Equal,
                                      {address.selector, indexExpr(choice.selector)}, {}, context),
                        indexExpr(choice.target), std::move(result)},
                       {}, context);
    return result;
}

Expr Variables::relation(Operator op, Operand left, Operand right, Span span)
{
    const ExprContext context = m_emitter.coordinateContext();
    const auto compare = [&](Operator how, Expr a, Expr b) {
        return operationExpr(how, {std::move(a), std::move(b)}, span, context);
    };
    const bool isOfNull = left.address.isNull() || right.address.isNull();
    if (!isOfNull) {
        flatten(left.address, span);
        flatten(right.address, span);
    }
    const std::int64_t fields = scalarsIn(m_all[left.address.target()].type.element());
    const auto position = [&](const Address& address) {
        return scaledSum(longIndex(address.field), address.offset, fields, context);
    };
    if (op == Operator::Equal || op == Operator::NotEqual) {
        Expr arrays = compare(op, selectorOf(left.address), selectorOf(right.address));
        const auto outcome = decided(arrays);
        if (outcome && (isOfNull || *outcome != (op == Operator::Equal)))
            return indexExpr(*outcome ? 1 : 0);
        if (isOfNull)
            return arrays;
        Expr offsets = compare(op, position(left.address), position(right.address));
        return outcome
                   ? offsets
                   : compare(op == Operator::Equal ? Operator::And : Operator::Or, arrays, offsets);
    }
    const auto differ =
        decided(compare(Operator::NotEqual, selectorOf(left.address), selectorOf(right.address)));
    if (differ == true || !m_all[left.address.target()].type.is(CType::Kind::Array))
        failAt(span, msg("These two pointers do not point into the same array."),
               msg("C defines their order and their distance only if they do."));
    Expr result = compare(op, position(left.address), position(right.address));
    if (op != Operator::Subtract)
        return result;
    const CType element = elementTypeAt({.type = pointerTo({}), .address = left.address});
    const std::int64_t unit = sizeOf(*left.type.inner) * fields;
    if (unit == sizeOf(element))
        return result;
    return compare(Operator::Divide, scaledSum(longIndex(0), result, sizeOf(element), context),
                   longIndex(unit));
}

void Variables::forEachChoice(const Address& address, Span span,
                              const std::function<void(const Address&)>& action)
{
    Address rest = address;
    Address one = address;
    one.choices = {address.choices.front()};
    rest.choices.erase(rest.choices.begin());
    if (one.isNull() && rest.choices.empty() && m_emitter.depth == 0)
        failAt(span, msg("This pointer is null, or has not been set."),
               msg("Make it point into an array first."));
    const auto run = [&](bool isFirst) {
        if (!isFirst)
            forEachChoice(rest, span, action);
        else if (one.isNull())
            m_emitter.add(Node{Jump{.kind = Jump::Kind::Abort, .span = span}});
        else
            action(one);
    };
    if (rest.choices.empty())
        run(true);
    else
        branch(operationExpr(Operator::Equal,
                             {address.selector, indexExpr(one.choices[0].selector)}, span,
                             m_emitter.quietContext()),
               span, run);
}

} // namespace tilescope::inline parse

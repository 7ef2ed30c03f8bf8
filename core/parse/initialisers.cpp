// The part of NestBuilder that reads lists in braces.

#include "core/parse/folding.h"
#include "core/parse/nest_builder.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline parse {
namespace {

bool isZeroLiteral(const Operand& value)
{
    const Expr& number = value.number;
    return value.type.is(CType::Kind::Number) &&
           (isZero(number) ||
            (number.kind == Expr::Kind::Real && number.real == 0 && !std::signbit(number.real)));
}

[[noreturn]] void failAsOneTooMany(Span span)
{
    failAt(span, msg("This is one value more than the array holds."),
           msg("Remove it, or make the array larger."));
}

} // namespace

struct NestBuilder::ListReader {
    std::span<const Expression> rest;
    std::optional<Operand> next; ///< The value of the first of them, once it is needed.
};

std::int64_t NestBuilder::rowsIn(const Expression& list, const CType& row)
{
    const std::int64_t width = scalarsIn(row);
    std::int64_t scalars = 0;
    for (const Expression& entry : list.operands) {
        const bool isStruct =
            entry.type && entry.type->definition && entry.type->derivations.empty();
        scalars = saturatedSum(
            scalars,
            (entry.kind == Expression::Kind::List || isStruct) && scalars % width == 0 ? width : 1);
    }
    return std::max<std::int64_t>(1, ceilDiv(scalars, width));
}

/// Reads as many entries as the place holds. As in C, the braces around its parts may be left out.
void NestBuilder::readList(const Operand& place, ListReader& reader,
                           std::vector<std::pair<Operand, Operand>>& values)
{
    const bool isArray = place.type.is(CType::Kind::Array);
    const bool isStruct = place.type.is(CType::Kind::Struct);
    const std::int64_t parts = isArray    ? place.type.extent
                               : isStruct ? std::ssize(place.type.members->members)
                                          : 1;
    for (std::int64_t at = 0; !reader.rest.empty(); ++at) {
        const Expression& entry = reader.rest.front();
        if (isStruct && !entry.designator.empty() && !reader.next) {
            std::ignore = m_variables.member(place, entry.designator, entry.span);
            const auto& members = place.type.members->members;
            at = std::ranges::find(members, entry.designator, &StructType::Member::name) -
                 members.begin();
        }
        if (at >= parts)
            return;
        const Operand part =
            isArray    ? m_variables.pointedAt(
                             m_variables.advanced(m_variables.load(place), indexExpr(at)), place.span)
            : isStruct ? m_variables.member(place, place.type.members->members[at].name, place.span)
                       : place;
        if (entry.kind == Expression::Kind::List) {
            ListReader inner{entry.operands};
            readList(part, inner, values);
            if (!inner.rest.empty())
                failAsOneTooMany(inner.rest.front().span);
        } else {
            if (!reader.next)
                reader.next = loaded(entry);
            if (part.type.is(CType::Kind::Array) ||
                (part.type.is(CType::Kind::Struct) && reader.next->type != part.type)) {
                readList(part, reader, values);
                continue;
            }
            values.emplace_back(part, part.type.is(CType::Kind::Number)
                                          ? Operand::of(numberIn(*reader.next))
                                          : converted(*reader.next, part.type));
        }
        reader = {reader.rest.subspan(1)};
    }
}

void NestBuilder::applyDefaults(const Operand& place)
{
    if (!place.type.is(CType::Kind::Struct))
        return;
    for (const StructType::Member& member : place.type.members->members) {
        const Operand part = m_variables.member(place, member.name, place.span);
        if (member.initialiser != nullptr)
            m_variables.store(part, valueFor(*member.initialiser, member.type));
        else
            applyDefaults(part);
    }
}

void NestBuilder::initialise(const Operand& place, const Expression& list)
{
    std::ignore = sequenced([&] {
        ListReader reader{list.operands};
        // `P q(p)` and `P q{p}` copy p.
        if (list.operands.size() == 1 && list.operands[0].kind != Expression::Kind::List &&
            list.operands[0].designator.empty())
            reader.next = loaded(list.operands[0]);
        std::vector<std::pair<Operand, Operand>> values;
        if (reader.next && reader.next->type == place.type)
            values.emplace_back(place, *reader.next);
        else if (readList(place, reader, values); !reader.rest.empty())
            failAsOneTooMany(reader.rest.front().span);
        // C sets to 0 what the list leaves out.
        std::int64_t listed = 0;
        for (const auto& entry : values)
            listed += scalarsIn(entry.first.type);
        const bool isShort = listed < scalarsIn(place.type);
        if (isShort) {
            m_variables.fillWithZeros(place);
            applyDefaults(place);
        }
        for (auto& [part, value] : values) {
            m_variables[place.address.target()].keepsValues |= !isZeroLiteral(value);
            if (!isShort || !isZeroLiteral(value) || !place.type.is(CType::Kind::Array))
                m_variables.store(part, std::move(value));
        }
        return Operand();
    });
}

Operand NestBuilder::valueFor(const Expression& expression, const CType& type)
{
    const bool isList = expression.kind == Expression::Kind::List;
    if (!isList && type.is(CType::Kind::Number))
        return Operand::of(numberIn(evaluate(expression)));
    if (!isList)
        return converted(evaluate(expression), type);
    if (!type.is(CType::Kind::Struct) && !type.is(CType::Kind::Array)) {
        if (expression.operands.size() > 1)
            failAsOneTooMany(expression.operands[1].span);
        return expression.operands.empty() ? converted(Operand::of(indexExpr(0)), type)
                                           : valueFor(expression.operands[0], type);
    }
    // A struct of numbers that are all given needs no variable.
    const auto isNumber = [](const auto& member) { return member.type.is(CType::Kind::Number); };
    if (type.is(CType::Kind::Struct) && expression.operands.size() > 1 &&
        expression.operands.size() == type.members->members.size() &&
        expression.operands[0].designator.empty() &&
        std::ranges::all_of(type.members->members, isNumber)) {
        Operand value{.type = type, .span = expression.span};
        for (const Expression& entry : expression.operands) {
            const CType& member = type.members->members[value.members.size()].type;
            value.members.push_back(converted(valueFor(entry, member), member));
        }
        return value;
    }
    CType whole = type;
    if (whole.is(CType::Kind::Array) && whole.extent == CType::kUnknownExtent)
        whole.extent = rowsIn(expression, *whole.inner);
    const Storage storage{.isLocal = true, .isTracked = true, .isSplit = true};
    const Operand place = m_variables.placeOf(
        m_variables.declare("literal", whole, storage, expression.span), expression.span);
    initialise(place, expression);
    return whole.is(CType::Kind::Array) ? place : m_variables.load(place);
}

} // namespace tilescope::inline parse

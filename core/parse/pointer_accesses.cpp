// The part of Variables that reads and writes pointers: in variables, in tables of rows, and in the
// nodes of lists and trees.

#include "core/parse/folding.h"
#include "core/parse/variables.h"

namespace tilescope::inline parse {

Address Variables::loadRow(const Operand& place)
{
    const VariableId table = place.address.target();
    const auto found = m_tables.find(table);
    const Expr& entry = place.address.offset;
    if (found == m_tables.end() ||
        (!found->second.scale &&
         (entry.kind != Expr::Kind::Index || narrowed(entry.index) != found->second.first)))
        failAt(place.span, msg("The rows of %1 are not known here.", code(m_all[table].name)),
               msg("Set them in one loop first, as in %1.",
                   code(m_all[table].name + "[i] = data + i * n")));
    const Variable::Rows& rows = found->second;
    m_emitter.note(
        m_all[table].span,
        msg("%1 is a table of rows. Reading a row's pointer is not counted as an access.",
            code(m_all[table].name)));
    const ExprContext context = m_emitter.coordinateContext();
    Address row = Address::of(rows.target);
    row.offset =
        operationExpr(Operator::Add,
                      {operationExpr(Operator::Multiply, {entry, indexExpr(rows.scale.value_or(0))},
                                     place.span, context),
                       Expr{.type = ScalarType::I64, .index = rows.start}},
                      place.span, context);
    return row;
}

void Variables::storeRow(const Operand& place, const Address& row)
{
    const VariableId table = place.address.target();
    if (row.isNull())
        return;
    const Index& entry = place.address.offset.index;
    const Index& offset = row.offset.index;
    Variable::Rows rows{row.target(), std::nullopt, offset.constant(), entry.constant()};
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
        row.choices.size() > 1 || row.field != 0 || !start.isConstant() ||
        m_emitter.dataDepth > 0 || (before != m_tables.end() && !agrees(before->second)))
        failAt(place.span,
               msg("The pointers in %1 must be set once, to evenly spaced rows.",
                   code(m_all[table].name)),
               msg("To exchange rows, keep an array of row numbers, and write %1.",
                   code("A[row[i]][j]")));
    m_tables[table] = rows;
}

/// A link in an array of nodes is kept as a `long`: the number of the node plus one, or 0 for null.
Address Variables::loadLink(const Operand& place)
{
    const ExprContext context = m_emitter.quietContext();
    const VariableId nodes = place.address.target();
    Operand stored = place;
    stored.type = numberType(ScalarType::I64);
    const Expr link = saved(load(stored)).number;
    return {.choices = {{0, kNoVariable}, {1, nodes}},
            .selector =
                operationExpr(Operator::NotEqual, {link, indexExpr(0)}, place.span, context),
            .offset = operationExpr(Operator::Subtract, {link, indexExpr(1)}, place.span, context)};
}

void Variables::storeLink(const Operand& place, const Address& node)
{
    const ExprContext context = m_emitter.quietContext();
    const VariableId nodes = place.address.target();
    for (const Address::Choice& choice : node.choices)
        if (choice.target != kNoVariable && (choice.target != nodes || node.field != 0))
            failAt(place.span,
                   msg("A node of %1 can point only to another node of that array.",
                       code(m_all[nodes].name)),
                   msg("Allocate all the nodes as one array, before the loops."));
    Expr link = node.isNull() ? indexExpr(0)
                              : operationExpr(Operator::Add, {node.offset, indexExpr(1)},
                                              place.span, context);
    if (node.choices.size() > 1)
        link = selectExpr({selectorOf(node), wrapped(std::move(link), context), indexExpr(0)},
                          place.span, context);
    Operand stored = place;
    stored.type = numberType(ScalarType::I64);
    update(stored, Operator::None, link);
}

Address Variables::loadPointer(const Operand& place)
{
    Address address = place.address;
    flatten(address, place.span);
    if (address.choices.size() > 1 || address.isNull()) {
        const Operand result = temporary("pointer", {.type = place.type, .span = place.span});
        forEachChoice(address, place.span,
                      [&](const Address& one) { store(result, load(place.at(one))); });
        return loadPointer(result);
    }
    const Variable& variable = m_all[address.target()];
    if (variable.form == Variable::Form::Table)
        return loadRow(place.at(address));
    if (variable.form == Variable::Form::Array && isLinkedNode(variable.type.element()))
        return loadLink(place.at(address));
    if (variable.form != Variable::Form::Pointer)
        failAt(place.span,
               msg("This takes the bytes of %1 for a %2, which is not supported.",
                   code(typeText(variable.type, variable.name)), code(typeText(place.type))),
               msg("Keep data of each type in an array of that type."));
    const Knowledge known = read(variable.parts[1]);
    if (known.field == Knowledge::kMixedFields)
        failAt(place.span,
               msg("Which field of %1 this is must not change as the program runs.",
                   code(variable.name)),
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
    const Variable& variable = m_all[place.address.target()];
    if (variable.form == Variable::Form::Table) {
        storeRow(place, address);
        return;
    }
    if (variable.form == Variable::Form::Array && isLinkedNode(variable.type.element())) {
        storeLink(place, address);
        return;
    }
    if (variable.form != Variable::Form::Pointer)
        failAt(place.span, msg("A pointer cannot be stored in %1.", code(variable.name)),
               msg("Keep a subscript there instead."));
    // Each of the two parts may read the other's old value.
    const Expr selector = address.choices.size() > 1
                              ? saved(Operand::of(selectorOf(address))).number
                              : selectorOf(address);
    storeTracked(variable.parts[0], Operator::None, address.offset, true, place.span);
    storeTracked(variable.parts[1], Operator::None, selector, true, place.span);
    Knowledge& known = flow.variables[variable.parts[1]];
    known.field = address.field;
    for (const Address::Choice& choice : address.choices)
        known.targets.insert(choice.target);
}

} // namespace tilescope::inline parse

// The part of NestBuilder that turns declarations into parameters, names and arrays.

#include "core/ir/language_tables.h"
#include "core/ir/walk.h"
#include "core/parse/marks.h"
#include "core/parse/nest_builder.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace tilescope::inline parse {
namespace {

using syntax::Declaration;
using syntax::Expression;
using syntax::Item;

constexpr std::size_t kHighestRank = 64;

using ListedValues = std::vector<std::pair<std::int64_t, const Expression*>>;

/// The values in nested braces, each with its element's number. Inner braces start a new row.
/// Returns how many rows the list reaches.
std::int64_t collectValues(const Expression& list, std::span<const std::int64_t> extents,
                           std::int64_t first, ListedValues& values)
{
    const auto inner = extents.subspan(extents.empty() ? 0 : 1);
    const std::int64_t row =
        std::accumulate(inner.begin(), inner.end(), std::int64_t{1}, saturatedProduct);
    const std::int64_t rows = extents.empty() ? 1 : extents[0];
    std::int64_t at = 0;
    for (const Expression& entry : list.operands) {
        const bool isRow = entry.kind == Expression::Kind::List;
        if (isRow && at % row != 0)
            failAt(entry.span, msg("These braces start in the middle of a row."),
                   msg("Put braces around every row, or around none."));
        if (at / row >= rows)
            failAt(entry.span, msg("This is one value more than the array holds."),
                   msg("Remove it, or make the array larger."));
        if (isRow)
            collectValues(entry, inner, first + at, values);
        else
            values.emplace_back(first + at, &entry);
        at += isRow ? row : 1;
    }
    return ceilDiv(at, row);
}

std::vector<Index> subscriptsOf(std::int64_t element, const std::vector<std::int64_t>& extents)
{
    std::vector<Index> subscripts(extents.size());
    for (std::size_t at = extents.size(); at-- > 0; element /= extents[at])
        subscripts[at] = element % extents[at];
    return subscripts;
}

} // namespace

/// Handles a scalar that needs no storage: a parameter, a loop's counter, or a name such as `row`
/// for an affine expression of loop variables, which keeps the subscripts that use it affine.
bool NestBuilder::addAsName(const Item& item)
{
    const Declaration& declared = item.declaration;
    const std::string& name = declared.name;
    if (!declared.extents.empty() || !declared.type.fields.empty() || !item.marks.empty() ||
        m_uses.assigned.contains(name))
        return false;
    const auto given = m_depth == 0 ? valueOf(m_program.parameters, name) : std::nullopt;
    const ScalarType type = declared.type.scalar;
    if (isFloating(type) && given && !declared.initialiser) {
        m_scope.addAlias(
            name, {.kind = Expr::Kind::Real, .type = type, .real = static_cast<double>(*given)},
            declared.span);
        return true;
    }
    if (isFloating(type) || !(given || m_uses.indexing.contains(name) ||
                              (declared.type.isConst && declared.initialiser)))
        return false;
    if (!declared.initialiser) {
        if (given)
            m_scope.addParameter(name, {.type = type}, declared.span);
        else
            m_scope.addPlaceholder(name, type, declared.span);
        return true;
    }
    if (declared.initialiser->kind == Expression::Kind::List)
        return false;
    const int referenceCount = m_program.nest.referenceCount;
    Expr value = m_scope.unwrapped(*declared.initialiser, type);
    m_program.nest.referenceCount = referenceCount;
    if (value.kind == Expr::Kind::Index && value.index.isConstant() && isUnsigned(type))
        value = wrapped(std::move(value), m_scope.coordinateContext());
    const bool isSize =
        m_depth == 0 && !m_uses.counters.contains(name) && (given || type == promotedType(type));
    if (value.kind != Expr::Kind::Index || (declared.type.isStatic && !value.index.isConstant()))
        return false;
    if (isSize && (given || namesIn(*declared.initialiser).empty()))
        m_scope.addParameter(name, value, declared.span);
    else
        m_scope.addAlias(name, value, declared.span);
    m_statementCount += isSize && declared.type.isConst ? 0 : 1;
    return true;
}

Array NestBuilder::arrayOf(const Declaration& declared)
{
    const std::vector<Field>& fields = declared.type.fields;
    Array array{.name = declared.name,
                .type = fields.empty() ? declared.type.scalar : fields[0].type,
                .fields = fields,
                .space = declared.type.space.value_or(declared.extents.empty() ? Space::Register
                                                                               : Space::Memory),
                .span = declared.span};
    array.isLocal = m_depth > 0 || array.space == Space::Shared;
    for (const auto& extent : declared.extents) {
        array.extents.push_back(extent ? m_scope.constant(*extent) : Scope::kUnknownExtent);
        if (extent && array.extents.back() <= 0)
            failAt(extent->span,
                   msg("%1 would have a size of %2.", code(array.name), array.extents.back()),
                   m_scope.parameterHint({extent}));
    }
    const auto& initialiser = declared.initialiser;
    if (initialiser && !declared.extents.empty()) {
        if (initialiser->kind != Expression::Kind::List ||
            std::count(declared.extents.begin() + 1, declared.extents.end(), std::nullopt) > 0)
            failAt(initialiser->span, msg("An array can only be set to a list in braces."),
                   msg("Declare it as %1.", code("float " + array.name + "[N]")));
    }
    if (!fields.empty())
        array.extents.push_back(std::ssize(fields));
    if (initialiser && !declared.extents.empty() && !declared.extents[0]) {
        ListedValues values;
        array.extents[0] = kIndexLimit;
        array.extents[0] =
            std::max<std::int64_t>(1, collectValues(*initialiser, array.extents, 0, values));
    }
    if (array.elementCount() > Scope::kMostElements || array.extents.size() > kHighestRank)
        failAt(declared.span, msg("%1 is too large.", code(array.name)),
               m_scope.parameterHint(declared.extents));
    return array;
}

void NestBuilder::addDeclaration(const Item& item, Block& block)
{
    const syntax::Type& type = item.declaration.type;
    if (type.isExtern && !type.space &&
        (m_depth > 0 || m_scope.declaredType(item.declaration.name)))
        failAt(item.span,
               msg("%1 cannot be declared %2 here.", code(item.declaration.name), code("extern")),
               msg("Declare it once, before its first use."));
    if (addAsName(item))
        return;
    Array array = arrayOf(item.declaration);
    const auto position = applyMarks(item.marks, array, m_scope);
    array.isResult = array.isResult && !array.isLocal;
    // A step that copies a loop leaves two declarations of one array.
    const bool isRepeat = position && m_positions.contains(*position) && array.isLocal &&
                          m_program.nest.arrays[m_positions[*position]].isLocal;
    const ArrayId id = isRepeat ? m_positions[*position] : m_scope.addArray(array);
    if (position)
        m_positions.emplace(*position, id);
    m_scope.addName(array.name, id, array.span);
    // A static variable is set up once, before the loops, and keeps its value from then on.
    const bool isKept = type.isStatic && m_depth > 0 && array.space != Space::Shared;
    if (array.isLocal)
        (isKept ? m_program.nest.body : block).push_back({Declare{id}});
    if (item.declaration.initialiser && isKept)
        addStaticInitialiser(item, id);
    else if (item.declaration.initialiser)
        addInitialiser(item, id, block);
}

void NestBuilder::addStaticInitialiser(const Item& item, ArrayId array)
{
    Block initialiser;
    addInitialiser(item, array, initialiser);
    const auto depth = std::ssize(m_context.loops());
    forEach<Statement>(initialiser, [&](Statement& statement) {
        forEachPart(statement.value, [&](const Expr& part) {
            if (part.kind == Expr::Kind::Reference || !part.index.isConstant())
                failAt(part.span, msg("A %1 variable must start with a constant.", code("static")),
                       msg("Build it from numbers and parameters."));
        });
        statement.origin.erase(statement.origin.begin(), statement.origin.begin() + depth);
        statement.originNames.erase(statement.originNames.begin(),
                                    statement.originNames.begin() + depth);
    });
    std::ranges::move(initialiser, std::back_inserter(m_program.nest.body));
}

Block NestBuilder::zeroFill(Statement statement, ArrayId array, std::vector<Index> subscripts)
{
    const Array& declared = m_program.nest.arrays[array];
    const std::size_t dimension = subscripts.size();
    if (dimension == declared.extents.size()) {
        statement.target = m_program.nest.newReference(array, subscripts);
        statement.target.span = declared.span;
        return {placed(std::move(statement))};
    }
    subscripts.emplace_back();
    if (!declared.fields.empty() && subscripts.size() == declared.extents.size()) {
        Block fields;
        for (std::int64_t field = 0; field < declared.extents.back(); ++field) {
            subscripts.back() = field;
            fields.push_back(zeroFill(statement, array, subscripts).front());
        }
        return fields;
    }
    Loop loop{.id = m_program.nest.newLoopId(),
              .name = declared.name + "_" + std::to_string(dimension),
              .upper = declared.extents[dimension],
              .span = statement.span};
    m_context.addVariable();
    m_context.enterLoop(loop);
    subscripts.back() = Index::variable(loop.id);
    loop.body = zeroFill(std::move(statement), array, std::move(subscripts));
    m_context.leaveLoop();
    return {Node{std::move(loop)}};
}

void NestBuilder::addInitialiser(const Item& item, ArrayId array, Block& block)
{
    const Expression& initialiser = *item.declaration.initialiser;
    const std::vector<std::int64_t> extents = m_program.nest.arrays[array].extents;
    Statement statement{.name = nextStatementName(item.label), .span = item.span};
    ListedValues values;
    if (initialiser.kind == Expression::Kind::List)
        collectValues(initialiser, extents, 0, values);
    else if (extents.empty())
        values.emplace_back(0, &initialiser);
    else
        failAt(initialiser.span, msg("A struct can only be set to a list in braces."),
               msg("Set each field by itself."));

    // C sets to 0 what the list leaves out. A lone scalar or struct in a loop starts there anyway.
    const bool isShort =
        (!item.declaration.extents.empty() || !m_program.nest.arrays[array].isLocal) &&
        std::ssize(values) < m_program.nest.arrays[array].elementCount();
    if (isShort)
        std::ranges::move(zeroFill(statement, array, {}), std::back_inserter(block));
    for (const auto& [element, value] : values) {
        statement.target = m_program.nest.newReference(array, subscriptsOf(element, extents));
        statement.target.span = item.declaration.span;
        statement.value = m_scope.value(*value);
        if (!isShort || (!isSameExpr(statement.value, indexExpr(0)) &&
                         (statement.value.kind != Expr::Kind::Real || statement.value.real != 0 ||
                          std::signbit(statement.value.real))))
            block.push_back(placed(statement));
    }
}

/// Undeclared arrays go last and by name, so that an edit does not shuffle addresses and colours.
void NestBuilder::orderArrays(const std::vector<ArrayId>& undeclared)
{
    Nest& nest = m_program.nest;
    std::vector<ArrayId> order(nest.arrays.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<std::string> keys(order.size());
    for (const ArrayId array : undeclared)
        keys[array] = nest.arrays[array].name;
    std::ranges::stable_sort(order, {}, [&](ArrayId array) -> const auto& { return keys[array]; });
    for (const auto& marked : m_positions)
        std::erase(order, marked.second);
    for (const auto& [position, array] : m_positions)
        order.insert(order.begin() + std::min<std::int64_t>(position, std::ssize(order)), array);

    std::vector<ArrayId> newIds(order.size());
    std::vector<Array> arrays;
    for (const ArrayId array : order) {
        newIds[array] = static_cast<ArrayId>(arrays.size());
        arrays.push_back(std::move(nest.arrays[array]));
    }
    nest.arrays = std::move(arrays);
    const auto renumberStages = [&](std::vector<StageMark>& stages) {
        for (StageMark& stage : stages)
            stage.array = newIds[stage.array];
    };
    for (Array& array : nest.arrays)
        if (array.copyOf)
            array.copyOf = newIds[*array.copyOf];
    renumberStages(nest.rootStages);
    forEach<Loop>(nest.body, [&](Loop& loop) { renumberStages(loop.stages); });
    forEach<Declare>(nest.body, [&](Declare& declare) { declare.array = newIds[declare.array]; });
    forEachExpr(nest.body, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            expr.array = newIds[expr.array];
    });
}

} // namespace tilescope::inline parse

// The part of NestBuilder that turns C's `for` into a loop with bounds and a step.

#include "core/ir/language_tables.h"
#include "core/parse/marks.h"
#include "core/parse/nest_builder.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

using syntax::Expression;
using syntax::Item;

constexpr std::int64_t kMostUnrolledCopies = 65'536;

/// The value that the loop at the end of the block leaves in the counter of `next`.
Index valueLeftIn(const Block& block, const Item& next)
{
    const std::string& counter = next.parts[0].operands[0].text;
    const Loop* loop = block.empty() ? nullptr : block.back().as<Loop>();
    if (loop == nullptr || loop->name != counter)
        failAt(next.span,
               msg("This loop has no start, and does not follow a loop over %1.", code(counter)),
               msg("Write it as %1.", code("for (" + counter + " = 0; ...")));
    const Index trips = ceilDiv(maximum(loop->upper - loop->lower, 0), std::abs(loop->step));
    return loop->first() + trips * loop->step;
}

/// A loop over every value at which the test of `loop` is evaluated, including the one that ends
/// it.
Loop testedValues(const Loop& loop, const LoopContext& context)
{
    const bool rises = loop.step > 0;
    const Index width = loop.upper - loop.lower;
    Index last = loop.first() + ceilDiv(width, std::abs(loop.step)) * loop.step;
    if (!last.isLinear())
        last = (rises ? loop.upper - 1 : loop.lower) + loop.step;
    if (context.rangeHere(width).low < 0)
        last = rises ? maximum(loop.first(), last) : minimum(loop.first(), last);
    return {.id = loop.id,
            .name = loop.name,
            .lower = rises ? loop.lower : last,
            .upper = rises ? last + 1 : loop.upper};
}

[[noreturn]] void failAsWrapping(const std::string& name, Span span)
{
    failAt(span,
           msg("An integer in the header of loop %1 can wrap around, so the loop does not run as "
               "it reads.",
               code(name)),
           msg("An unsigned number is never below 0, and a narrow one has a small limit. Use %1 or "
               "%2 for the loop's variable and its bounds.",
               code("int"), code("long")));
}

[[noreturn]] void failAsNotAffine(const std::string& name, const Expr& part)
{
    if (hasWrapAround(part))
        failAsWrapping(name, part.span);
    failAt(part.span,
           msg("The bounds of loop %1 must be sums of outer loop variables and parameters.",
               code(name)),
           msg("Loop over the widest range, and put this test in an %1.", code("if")));
}

} // namespace

std::optional<std::int64_t> NestBuilder::stepOf(const Expression& step, const Loop& loop,
                                                ScalarType type)
{
    if (step.kind != Expression::Kind::Assign || step.operands[0].text != loop.name)
        return std::nullopt;
    const Expr next = m_scope.unwrapped(step.op == Operator::None
                                            ? step.operands[1]
                                            : Expression{.kind = Expression::Kind::Operation,
                                                         .op = step.op,
                                                         .operands = step.operands,
                                                         .span = step.span});
    // A result that is at least as wide as the variable has the right low bits without wrapping.
    const Index stride = next.index - Index::variable(loop.id);
    if (next.kind != Expr::Kind::Index || sizeBytes(next.type) < sizeBytes(type) ||
        !stride.isConstant())
        return std::nullopt;
    if (stride == 0)
        failAt(step.span, msg("The step of loop %1 is 0, so it never ends.", code(loop.name)),
               m_scope.parameterHint({step}));
    return stride.constant();
}

/// The step and the bounds that the header gives while the variable has one of the values.
Loop NestBuilder::boundsWithin(const Item& item, const Index& start, ScalarType type,
                               const Loop& values)
{
    Loop loop{.id = values.id, .name = values.name, .span = item.span};
    m_context.enterLoop(values);
    m_scope.open();
    m_scope.addAlias(loop.name, {.type = type, .index = Index::variable(loop.id)}, item.span);
    const Expr test = m_scope.coordinate(item.parts[1]);
    const auto step = stepOf(item.parts[2], loop, type);
    m_scope.close();
    m_context.leaveLoop();
    if (!isAffine(test))
        failAsNotAffine(loop.name, test);
    if (!step)
        failAt(item.parts[2].span,
               msg("Loop %1 must step its own variable by a constant.", code(loop.name)),
               msg("Write it as %1.", code(loop.name + " += 2")));
    loop.step = *step;
    if (setBounds(loop, start, test))
        return loop;
    if (hasWrapAround(test))
        failAsWrapping(loop.name, test.span);
    failAt(test.span, msg("This test does not stop loop %1.", code(loop.name)),
           msg("Write it as %1.", code(loop.name + (loop.step > 0 ? " < N" : " >= 0"))));
}

/// What the header means depends on where its integers wrap around, and that depends on the bounds.
/// So it is read for the first iteration, and must then give the same loop when read again for the
/// whole range of values.
Loop NestBuilder::readHeader(const Item& item, const Index& start, ScalarType type)
{
    const std::string& name = item.parts[0].operands[0].text;
    const Loop first{
        .id = m_program.nest.newLoopId(), .name = name, .lower = start, .upper = start + 1};
    m_context.addVariable();
    Loop loop = boundsWithin(item, start, type, first);
    const Loop values = testedValues(loop, m_context);
    if (std::max({magnitudeOf(values.lower, m_context.ranges()),
                  magnitudeOf(values.upper, m_context.ranges()),
                  magnitudeOf(loop.lower, m_context.ranges()),
                  magnitudeOf(loop.upper, m_context.ranges())}) >= kLargestIndex)
        failAt(item.span, msg("This number is too large."),
               m_scope.parameterHint({item.parts[0], item.parts[1]}));
    const Range limits = valuesOf(type);
    if (type != ScalarType::I32 && (m_context.rangeHere(values.lower).low < limits.low ||
                                    m_context.rangeHere(values.upper).high - 1 > limits.high))
        failAsWrapping(name, item.span);
    const Loop again = boundsWithin(item, start, type, values);
    if (again.lower != loop.lower || again.upper != loop.upper || again.step != loop.step)
        failAsWrapping(name, item.span);
    return loop;
}

void NestBuilder::addLoop(const Item& item, Block& block)
{
    const std::string& name = item.parts[0].operands[0].text;
    if (!item.declaresCounter && std::ranges::count(m_context.loops(), name, &Loop::name) > 0)
        failAt(item.span, msg("%1 already counts a loop around this one.", code(name)),
               msg("Give this loop a variable of its own."));
    std::optional<ScalarType> type =
        item.declaresCounter ? item.counterType : m_scope.declaredType(name);
    const Expr written = item.continuesPrevious
                             ? indexExpr(valueLeftIn(block, item))
                             : m_scope.unwrapped(item.parts[0].operands[1], type);
    if (item.declaresCounter)
        type = written.type;
    if (type && isFloating(*type))
        failAt(item.span, msg("A loop needs one integer variable with a start, a test and a step."),
               msg("Write it as %1.", code("for (int i = 0; i < N; i++)")));
    const Expr start =
        item.continuesPrevious ? written : wrapped(written, m_scope.coordinateContext());
    if (start.kind != Expr::Kind::Index)
        failAsNotAffine(name, start);

    // A variable that nothing declares is an int, unless it needs a long.
    Loop loop = readHeader(item, start.index, type.value_or(ScalarType::I64));
    const Index variable = Index::variable(loop.id);
    const bool needsLong =
        magnitudeOf(variable, m_context.ranges()) > valuesOf(ScalarType::I32).high;
    m_scope.addAlias(
        name,
        {.type = type.value_or(needsLong ? ScalarType::I64 : ScalarType::I32), .index = variable},
        item.span);
    applyMarks(item.marks, loop, m_scope);

    const std::int64_t trips = mostTrips(loop, m_context.ranges());
    const std::int64_t outerCopies = m_unrolledCopies;
    m_unrolledCopies = saturatedProduct(
        outerCopies, loop.unroll == Loop::kUnrollFully ? trips : std::min(loop.unroll, trips));
    if (m_unrolledCopies > kMostUnrolledCopies)
        failAt(item.span,
               msg("Unrolling loop %1 would make over 65,536 statements.", code(loop.name)),
               msg("Write it as %1.", code("#pragma unroll(4)")));
    m_context.enterLoop(loop);
    m_scope.open();
    ++m_depth;
    addItems(item.body, loop.body);
    --m_depth;
    m_scope.close();
    m_context.leaveLoop();
    m_unrolledCopies = outerCopies;
    block.push_back({std::move(loop)});
}

} // namespace tilescope::inline parse

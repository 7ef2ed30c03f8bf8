// The part of NestBuilder that finds a loop's counter, its step and its bounds.

#include "core/ir/rewriting.h"
#include "core/parse/dead_code.h"
#include "core/parse/folding.h"
#include "core/parse/loop_attempt.h"
#include "core/parse/marks.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline parse {
namespace {

constexpr std::int64_t kMostUnrolledCopies = 65'536;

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

/// A helper's loop may have the name of one around its call, and steps must tell the two apart.
std::string unusedName(const std::string& name, const LoopContext& context)
{
    std::string unused = name;
    for (int number = 2; std::ranges::count(context.loops(), unused, &Loop::name) > 0; ++number)
        unused = name + "_" + std::to_string(number);
    return unused;
}

/// `i < ceil(n / 16.0)` as a comparison of integers.
Expr withoutRealBound(Expr test)
{
    constexpr double kExactInFloat = 1 << 24;
    const Expr& counter = unconverted(test.operands[0]);
    const auto bound = constantOf(test.operands[1]);
    if (test.op >= Operator::Equal || counter.kind != Expr::Kind::Index || !bound ||
        bound->kind != Expr::Kind::Real || !(std::abs(bound->real) < kExactInFloat))
        return test;
    const bool roundsUp = test.op == Operator::Less || test.op == Operator::GreaterEqual;
    return comparison(
        counter.index, test.op,
        static_cast<std::int64_t>(roundsUp ? std::ceil(bound->real) : std::floor(bound->real)));
}

/// The test as comparisons joined by And, where it means the same for this loop.
Expr asComparisons(Expr test, const Loop& loop, const Index& start)
{
    const auto isTest = [](const Expr& expr) { return isBoolean(expr.op); };
    if (test.op == Operator::BitAnd && std::ranges::all_of(test.operands, isTest))
        test.op = Operator::And;
    if (test.op == Operator::And)
        for (Expr& operand : test.operands)
            operand = asComparisons(std::move(operand), loop, start);
    if (isComparison(test.op))
        test = withoutRealBound(std::move(test));
    if (test.kind == Expr::Kind::Index)
        test = comparison(test.index, Operator::NotEqual, 0);
    if (test.op != Operator::NotEqual || !isAffine(test))
        return test;
    // `p != end` is `p < end`, if the steps cannot pass over the end.
    const Index gap = test.operands[1].index - test.operands[0].index;
    const std::int64_t change = gap.coefficientOf(loop.id) * loop.step;
    if (change != 0 && floorMod(gap.substituted(loop.id, start), std::abs(change)) == 0)
        test.op = change < 0 ? Operator::Less : Operator::Greater;
    return test;
}

} // namespace

/// Whether a loop that cannot end as it reads is a mistake, since nothing else could end it.
bool NestBuilder::isSurelyMistaken(const Item& item) const
{
    using enum Item::Kind;
    for (const auto* part : {&item.value, &item.step})
        for (const std::string& name : *part ? namesIn(**part) : std::vector<std::string>())
            if (m_uses.assigned.contains(name))
                return false;
    return m_uses.isPlain && item.step &&
           countItems(item.body, Break) + countItems(item.body, Return) +
                   countItems(item.body, Goto) ==
               0;
}

std::optional<Expr> NestBuilder::pureTest(const Item& item)
{
    const auto firstOwn = std::ssize(m_program.nest.arrays);
    Expr test;
    const Block nodes = m_emitter.collect([&] { test = condition(*item.value); });
    // A function such as `smaller(a, b)` sets its own variables, but gives an affine result.
    const auto isOwn = [&](ArrayId array) {
        return array >= firstOwn && m_program.nest.arrays[array].isScalar() &&
               m_program.nest.arrays[array].isLocal;
    };
    if (anyPart(test, [](const Expr& part) { return part.kind == Expr::Kind::Reference; }) ||
        !std::ranges::all_of(arraysUsedIn(nodes), isOwn) || hasJumps(nodes) ||
        anyNode<Barrier>(nodes, [](const Barrier&) { return true; }))
        return std::nullopt;
    return test;
}

/// By how much the first iteration changes the counter, whatever its value.
std::optional<std::int64_t> NestBuilder::stepOf(const Item& item, VariableId counter,
                                                const Loop& first)
{
    const Checkpoint before = checkpoint();
    const Index variable = Index::variable(first.id);
    const bool stepsInBody = namesAssignedIn(item.body).contains(m_variables[counter].name);
    m_variables.flow.variables[counter].value->index = variable;
    JumpTarget exit{.kind = Item::Kind::Break};
    std::ignore = m_emitter.collectIn(first, [&] {
        std::ignore = collectFor(exit, [&] { stepsInBody ? addIteration(item) : addStep(item); });
    });
    const Knowledge next =
        m_variables.flow.isReachable ? m_variables.flow.of(counter) : Knowledge();
    restore(before);
    if (!next.isIndex() || !(next.value->index - variable).isConstant())
        return std::nullopt;
    const std::int64_t step = (next.value->index - variable).constant();
    if (step == 0 && isSurelyMistaken(item))
        failAt(item.step->span,
               msg("The step of loop %1 is 0, so it never ends.", code(first.name)),
               parameterHint({item.step}));
    return step == 0 ? std::nullopt : std::optional(step);
}

/// The bounds that the test gives while the counter has one of the values.
std::optional<Loop> NestBuilder::boundsWithin(const Item& item, LoopAttempt& attempt,
                                              const Loop& values)
{
    Loop loop{.id = values.id, .name = values.name, .step = attempt.loop.step, .span = item.span};
    m_variables.flow = attempt.flowAt(attempt.distance(), false);
    for (const auto& alternating : attempt.inOddIterations)
        m_variables.flow.variables[alternating.first].value.reset();
    std::optional<Expr> written;
    std::ignore = m_emitter.collectIn(values, [&] { written = pureTest(item); });
    if (!written)
        return std::nullopt;
    const Expr test = asComparisons(std::move(*written), loop, attempt.start);
    if (isAffine(test) &&
        !anyPart(test, [](const Expr& part) { return part.op == Operator::NotEqual; }) &&
        setBounds(loop, attempt.start, test))
        return loop;
    if (isSurelyMistaken(item) && hasWrapAround(test))
        failAsWrapping(loop.name, test.span);
    if (isSurelyMistaken(item) && isAffine(test) && isComparison(test.op) &&
        test.operands[0].index.isLinear() && test.op != Operator::Equal)
        failAt(test.span, msg("This test does not stop loop %1.", code(loop.name)),
               msg("Write it as %1.", code(loop.name + (loop.step > 0 ? " < N" : " >= 0"))));
    return std::nullopt;
}

/// What the header means depends on where its integers wrap around, and that depends on the bounds.
/// So it is read for the first iteration, and must then give the same loop when read again for the
/// whole range of values.
bool NestBuilder::readHeader(const Item& item, LoopAttempt& attempt)
{
    const LoopContext& loops = m_emitter.loops();
    const std::string name = attempt.loop.name;
    const auto loop = boundsWithin(
        item, attempt,
        {.id = attempt.loop.id, .name = name, .lower = attempt.start, .upper = attempt.start + 1});
    if (!loop)
        return false;
    const Loop values = testedValues(*loop, loops);
    if (std::max(
            {magnitudeOf(values.lower, loops.ranges()), magnitudeOf(values.upper, loops.ranges()),
             magnitudeOf(loop->lower, loops.ranges()), magnitudeOf(loop->upper, loops.ranges())}) >=
        kLargestIndex)
        failAt(item.span, msg("This number is too large."), parameterHint({item.value}));
    const ScalarType type = m_variables[*attempt.counter].type.scalar;
    const Range limits = valuesOf(type);
    const bool fits =
        type == ScalarType::I32 || (loops.rangeHere(values.lower).low >= limits.low &&
                                    loops.rangeHere(values.upper).high - 1 <= limits.high);
    const auto again = fits ? boundsWithin(item, attempt, values) : std::nullopt;
    if (again && again->lower == loop->lower && again->upper == loop->upper) {
        attempt.loop = *loop;
        return true;
    }
    if (isSurelyMistaken(item))
        failAsWrapping(name, item.span);
    return false;
}

bool NestBuilder::addCounted(const Item& item, LoopId id)
{
    const Names assigned = namesAssignedIn(item.body);
    const Names stepped = item.step ? namesAssignedIn({{Item{.value = item.step}}}) : Names();
    for (const std::string& name : namesIn(*item.value)) {
        const Symbol* symbol = m_scope->find(name);
        if (symbol == nullptr || !symbol->variable || symbol->isReference ||
            (!stepped.contains(name) && !assigned.contains(name)))
            continue;
        const auto counter = m_variables.trackedAt(m_variables.placeOf(*symbol->variable, {}));
        if (!counter || !m_variables.read(*counter).isIndex())
            continue;
        const Expr start =
            wrapped(*m_variables.flow.of(*counter).value, m_emitter.coordinateContext());
        if (start.kind != Expr::Kind::Index)
            continue;
        // A test that reads data cannot give bounds, whatever the step is.
        const Checkpoint before = checkpoint();
        const bool isPure = pureTest(item).has_value();
        restore(before);
        if (!isPure)
            return false;
        const auto step =
            stepOf(item, *counter,
                   {.id = id, .name = name, .lower = start.index, .upper = start.index + 1});
        if (!step)
            continue;
        LoopAttempt attempt{
            .loop = {.id = id,
                     .name = m_uses.isPlain ? name : unusedName(name, m_emitter.loops()),
                     .step = *step},
            .counter = counter,
            .start = start.index,
            .entry = m_variables.flow,
            .steps = {{*counter, *step}}};
        attempt.entry.variables[*counter].value->index = start.index;
        m_variables[*counter].isCounter = addRepeated(item, attempt);
        return m_variables[*counter].isCounter;
    }
    return false;
}

Block NestBuilder::countedBody(const Item& item, Loop& loop, const Action& body)
{
    applyMarks(item.marks, loop, *this);
    const std::int64_t trips = mostTrips(loop, m_emitter.loops().ranges());
    std::int64_t copies = saturatedProduct(
        m_unrolledCopies, loop.unroll == Loop::kUnrollFully ? trips : std::min(loop.unroll, trips));
    // In a kernel the mark is only a wish, which the CUDA compiler may ignore too.
    if (m_kernel != nullptr &&
        (copies > kMostUnrolledCopies || !(loop.upper - loop.lower).isConstant())) {
        loop.unroll = 1;
        copies = m_unrolledCopies;
    }
    if (copies > kMostUnrolledCopies)
        failAt(item.span,
               msg("Unrolling loop %1 would make over 65,536 statements.", code(loop.name)),
               msg("Write it as %1.", code("#pragma unroll(4)")));
    const ScopedValue unrolled(m_unrolledCopies, copies);
    const ScopedValue onDevice(m_emitter.isOnDevice, m_emitter.isOnDevice || loop.launch);
    return m_emitter.collectIn(loop, body);
}

} // namespace tilescope::inline parse

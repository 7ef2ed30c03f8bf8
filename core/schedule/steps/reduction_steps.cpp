#include "core/ir/words.h"
#include "core/schedule/steps/buffer.h"
#include "core/schedule/steps/storage_steps.h"
#include "core/schedule/steps/storage_words.h"
#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule::inline steps {
namespace {

/// Takes the term that is `target` out of a sum. False if there is none.
/// The other terms keep their conversions, so they are added in the same types as before.
bool takeOut(const Expr& target, Expr& sum)
{
    if (sum.isImplicit)
        return takeOut(target, sum.operands.front());
    if (sum.op != Operator::Add && sum.op != Operator::Subtract)
        return false;
    for (int side = 0; side < (sum.op == Operator::Add ? 2 : 1); ++side) {
        if (takeOut(target, sum.operands[side]))
            return true;
        if (!isSameExpr(unconverted(sum.operands[side]), target))
            continue;
        Expr rest = std::move(sum.operands[1 - side]);
        if (sum.op == Operator::Subtract)
            rest = {.kind = Expr::Kind::Operation,
                    .type = sum.type,
                    .op = Operator::Negate,
                    .operands = {std::move(rest)}};
        sum = std::move(rest);
        return true;
    }
    return false;
}

/// `x = x + e` becomes `x += e`: only a compound assignment can be one indivisible operation.
void makeCompound(Statement& statement)
{
    if (statement.op != Operator::None)
        return;
    Expr& value = statement.value;
    takeOut(statement.target, value);
    if (commonType(statement.target.type, unconverted(value).type) == value.type)
        value = Expr(unconverted(value));
    statement.op = Operator::Add;
}

} // namespace

Result<Applied> atomicStep(const StepContext& context)
{
    if (auto fits = needsProcessor(context); !fits)
        return failureOf(fits);
    Applied applied{context.nest};
    Nest& nest = applied.nest;
    do {
        const auto name = context.words.word(msg("a statement or an array"));
        if (!name)
            return failureOf(name);
        std::vector<Statement*> named;
        forEach<Statement>(nest.body, [&](Statement& statement) {
            if (statement.name == *name ||
                (nest.arrays[statement.target.array].name == *name && isAccumulation(statement)))
                named.push_back(&statement);
        });
        if (named.empty())
            return badInput(
                context.words.lastSpan(),
                msg("%1 is neither a statement nor an array that one adds to.", code(*name)));
        for (Statement* statement : named) {
            if (!isAccumulation(*statement))
                return badInput(context.words.lastSpan(),
                                msg("%1 does more than add to one element, so it cannot be atomic.",
                                    code(statement->name)),
                                msg("Write it as %1 or %2.", code("x += e"), code("x -= e")));
            makeCompound(*statement);
            statement->isAtomic = true;
        }
    } while (!context.words.atEnd());
    return applied;
}

Result<Applied> partialStep(const StepContext& context)
{
    StepWords& words = context.words;
    const auto arrays = needsProcessor(context).and_then([&] { return readArrays(words, "over"); });
    if (!arrays)
        return failureOf(arrays);
    const auto loop = words.expect("over").and_then([&] { return words.loop(); });
    if (!loop)
        return failureOf(loop);
    Applied applied{context.nest};
    Nest& nest = applied.nest;
    Region region = regionOf(nest, *loop);
    if (words.accept("at")) {
        const auto scope = readScope(words);
        if (!scope)
            return failureOf(scope);
        if (*scope && !encloses(nest, **scope, *loop))
            return badInput(words.lastSpan(),
                            msg("The sums must be kept at a loop that lies around %1.",
                                code(findLoop(nest.body, *loop)->name)));
        // Only the node that leads to the loop: others may use the array in other ways.
        const std::vector<Place> path = pathTo(nest, *loop);
        region = bodyOf(nest, *scope);
        region.begin = std::ranges::find(path, region.block, &Place::block)->at;
        region.end = region.begin + 1;
    }

    const BufferRequest request{.kind = BufferRequest::Kind::Sum,
                                .space = naturalSpaceOf(region),
                                .suffix = "partial",
                                .isOwner = [&](const Loop& each) { return each.id == *loop; },
                                .step = &words.line()};
    for (const NamedArray& named : *arrays) {
        const auto array = arrayIn(nest, region, named);
        if (!array)
            return failureOf(array);
        const UseTable table(nest);
        bool rounds = false;
        for (const Use& use : table.of(*array, region)) {
            if (!use.access.accumulates || !use.site->isInside(*loop))
                return refusal(named.span,
                               msg("%1 needs the whole of %2 before the partial sums are added up.",
                                   code(use.site->statement->name), code(nest.arrays[*array].name)),
                               msg("Only %1 and %2 inside the loop can be summed in parts.",
                                   code("x += e"), code("x -= e")));
            rounds = rounds || isFloating(use.reference().type);
        }
        const StagedBuffer buffer = makeBuffer(nest, region, *array, request, context.prover);
        applied.notes.push_back(msg("Keeps %1 sums in %2.", buffer.box.owners.front().count,
                                    code(nest.arrays[buffer.array].name)));
        if (rounds)
            applied.notes.push_back(roundingNote());
    }
    return applied;
}

} // namespace tilescope::inline schedule::inline steps

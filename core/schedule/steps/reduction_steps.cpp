#include "core/schedule/steps/buffer.h"
#include "core/schedule/steps/reduction_code.h"
#include "core/schedule/steps/storage_helpers.h"
#include "core/schedule/steps/storage_steps.h"
#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule::inline steps {
namespace {

/// The statement of this name. An array's name stands for the sums into it or, if there are none,
/// for its other reductions.
std::vector<std::string> statementsNamed(const Nest& nest, const std::string& name)
{
    std::vector<std::string> named;
    std::vector<std::string> others;
    forEach<Statement>(nest.body, [&](const Statement& statement) {
        const auto reduction = nest.arrays[statement.target.array].name == name
                                   ? reductionOf(nest, statement)
                                   : std::nullopt;
        if (statement.name == name || (reduction && reduction->kind == ReductionKind::Sum))
            named.push_back(statement.name);
        else if (reduction)
            others.push_back(statement.name);
    });
    return named.empty() ? others : named;
}

/// Null if all statements of this name are atomic already.
Statement* nextPlainStatement(Nest& nest, const std::string& name)
{
    Statement* found = nullptr;
    forEach<Statement>(nest.body, [&](Statement& statement) {
        if (!found && statement.name == name && !statement.isAtomic)
            found = &statement;
    });
    return found;
}

Message spellingsOfReductions()
{
    return msg(
        "A reduction is a sum such as %1, a product such as %2, or a minimum or maximum "
        "such as %3. The type of %4 must be able to hold the terms: adding a %5 to an %6 drops "
        "the fraction each time, so the order matters.",
        code("x += e"), code("x *= e"), code("x = max(x, e)"), code("x"), code("float"),
        code("int"));
}

} // namespace

Result<Applied> atomicStep(const StepContext& context)
{
    requireCpuOrGpu(context);
    Applied applied{context.nest};
    Nest& nest = applied.nest;
    do {
        const std::string name = context.words.word(msg("a statement or an array")).text;
        const std::vector<std::string> named = statementsNamed(nest, name);
        if (named.empty())
            return badInput(
                context.words.lastSpan(),
                msg("%1 is neither a statement nor an array that one adds to.", code(name)),
                spellingsOfReductions());
        for (const std::string& each : named) {
            while (Statement* statement = nextPlainStatement(nest, each)) {
                if (!reductionOf(nest, *statement))
                    return badInput(
                        context.words.lastSpan(),
                        msg("%1 is not a reduction, so it cannot be atomic.", code(each)),
                        spellingsOfReductions());
                makeAtomic(nest, *statement);
            }
        }
    } while (!context.words.atEnd());
    return applied;
}

Result<Applied> partialStep(const StepContext& context)
{
    StepReader& words = context.words;
    requireCpuOrGpu(context);
    const std::vector<NamedArray> arrays = readArrays(words, "over");
    words.expect("over");
    const LoopId loop = words.loop();
    Applied applied{context.nest};
    Nest& nest = applied.nest;
    Region region = regionOf(nest, loop);
    if (words.accept("at")) {
        const std::optional<LoopId> scope = readScope(words);
        if (scope && !encloses(nest, *scope, loop))
            return badInput(words.lastSpan(),
                            msg("The sums must be kept at a loop that lies around %1.",
                                code(findLoop(nest.body, loop)->name)));
        // Cover only the node that contains the loop: others may use the array in other ways.
        const std::vector<Place> path = pathTo(nest, loop);
        region = bodyOf(nest, scope);
        region.begin = std::ranges::find(path, region.block, &Place::block)->at;
        region.end = region.begin + 1;
    }

    const BufferRequest request{.kind = BufferRequest::Kind::Partial,
                                .space = naturalSpaceOf(region),
                                .suffix = "partial",
                                .isOwner = [&](const Loop& each) { return each.id == loop; },
                                .step = &words.line()};
    for (const NamedArray& named : arrays) {
        const ArrayId array = arrayIn(nest, region, named);
        const UseTable table(nest);
        const std::vector<Use> uses = table.of(array, region);
        for (const Use& use : uses)
            if (!use.access.commutesWith(uses.front().access) || !use.site->isInside(loop))
                return refusal(
                    named.span,
                    msg("%1 needs the whole of %2 before the partial results are combined.",
                        code(use.site->statement->name), code(nest.arrays[array].name)),
                    msg("Only reductions of one kind inside the loop can be done in "
                        "parts. %1",
                        spellingsOfReductions()));
        const ReductionKind kind = *uses.front().access.reduction;
        const bool rounds = std::ranges::any_of(
            uses, [](const Use& use) { return isFloating(use.reference().type); });
        const StagedBuffer buffer = makeBuffer(nest, region, array, request, context.prover);
        const std::int64_t count = buffer.box.owners.front().count;
        const MessageArgument name = code(nest.arrays[buffer.array].name);
        applied.notes.push_back(kind == ReductionKind::Sum
                                    ? msg("Keeps %1 sums in %2.", count, name)
                                    : msg("Keeps %1 partial results in %2.", count, name));
        if (rounds)
            applied.notes.push_back(reorderingNote(kind));
    }
    return applied;
}

} // namespace tilescope::inline schedule::inline steps

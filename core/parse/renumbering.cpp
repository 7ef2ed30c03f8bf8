#include "core/parse/renumbering.h"

#include "core/ir/walk.h"

#include <algorithm>
#include <map>

namespace tilescope::inline parse {
namespace {

template <typename Visit>
void forEachExprAndArgument(Block& block, const Visit& visit)
{
    forEachExpr(block, visit);
    forEach<Loop>(block, [&](Loop& loop) {
        for (std::size_t at = 0; loop.launch && at < loop.launch->arguments.size(); ++at)
            forEachPart(loop.launch->arguments[at].value, visit);
    });
}

} // namespace

void reorderArrays(Nest& nest, const std::vector<ArrayId>& order)
{
    std::vector<ArrayId> newIds(nest.arrays.size());
    std::vector<Array> arrays;
    for (const ArrayId array : order) {
        newIds[array] = static_cast<ArrayId>(arrays.size());
        arrays.push_back(std::move(nest.arrays[array]));
    }
    nest.arrays = std::move(arrays);
    const auto renumber = [&](ArrayId& array) { array = newIds[array]; };
    for (Array& array : nest.arrays)
        if (array.copyOf)
            renumber(*array.copyOf);
    for (StageMark& stage : nest.rootStages)
        renumber(stage.array);
    forEach<Loop>(nest.body, [&](Loop& loop) {
        for (StageMark& stage : loop.stages)
            renumber(stage.array);
        if (!loop.launch)
            return;
        std::ranges::for_each(loop.launch->symbols, renumber);
        for (Launch::Argument& argument : loop.launch->arguments)
            if (argument.array)
                renumber(*argument.array);
    });
    forEach<Declare>(nest.body, [&](Declare& declare) { renumber(declare.array); });
    forEachExprAndArgument(nest.body, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            renumber(expr.array);
    });
}

void renumberLoopsAndReferences(Nest& nest)
{
    std::vector<Expr*> references;
    forEachExprAndArgument(nest.body, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            references.push_back(&expr);
    });
    std::ranges::stable_sort(references, {}, [](const Expr* each) {
        return std::tuple(each->span.line, each->span.column);
    });
    nest.referenceCount = 0;
    for (Expr* reference : references)
        reference->reference = nest.referenceCount++;

    std::vector<LoopId> newIds(nest.loopCount);
    nest.loopCount = 0;
    forEach<Loop>(nest.body, [&](Loop& loop) { loop.id = newIds[loop.id] = nest.newLoopId(); });
    forEach<Jump>(nest.body, [&](Jump& jump) {
        jump.loop = jump.kind <= Jump::Kind::Recurse ? newIds[jump.loop] : 0;
    });
    const auto renumbered = [&](const Index& index) {
        return index.substituted([&](LoopId loop) { return Index::variable(newIds[loop]); });
    };
    rewriteIndices(nest.body, renumbered);
    forEach<Loop>(nest.body, [&](Loop& loop) {
        for (std::size_t at = 0; loop.launch && at < loop.launch->arguments.size(); ++at)
            forEachPart(loop.launch->arguments[at].value,
                        [&](Expr& part) { part.index = renumbered(part.index); });
    });
}

} // namespace tilescope::inline parse

#include "core/schedule/loop_steps.h"
#include "core/schedule/storage_steps.h"
#include "core/schedule/suggestions.h"

#include <algorithm>

namespace tilescope {
namespace {

std::vector<StepKind> loopSteps()
{
    return {
        {{"split", "split i 32 io ii", msg("Cuts a loop into tiles.")}, applySplit},
        {{"tile", "tile i j by 32 8", msg("Cuts loops into tiles, and runs tile after tile.")},
         applyTile,
         suggestForOrder},
        {{"reorder", "reorder k j", msg("Puts loops in this order, outermost first.")},
         applyReorder,
         suggestForOrder},
        {{"fuse", "fuse S1.i S2.i", msg("Joins two neighbouring loops.")},
         applyFuse,
         suggestForFuse},
        {{"fission", "fission i", msg("Gives each statement or loop in a loop a copy of it.")},
         applyFission,
         suggestPrivateScalar},
        {{"collapse", "collapse i j ij", msg("Makes one loop of two nested ones.")}, applyCollapse},
        {{"shift", "shift i 2", msg("Runs each iteration at a later index.")}, applyShift},
        {{"skew", "skew j by i 1", msg("Shifts a loop by a multiple of an outer loop.")},
         applySkew},
        {{"reverse", "reverse i", msg("Runs a loop's iterations from last to first.")},
         applyReverse,
         suggestPrivateScalar},
        {{"unroll", "unroll i 4", msg("Repeats the body, fully if no number is given.")},
         applyUnroll},
        {{"unroll_and_jam", "unroll_and_jam i 4",
          msg("Unrolls an outer loop, and joins the copies of the loops in it.")},
         applyUnrollAndJam,
         suggestForJam},
        {{"vectorize", "vectorize j", msg("Runs a loop's iterations in SIMD lanes.")},
         applyVectorize,
         suggestForRace},
        {{"parallel", "parallel i", msg("Shares a loop's iterations among CPU threads.")},
         applyParallel,
         suggestForRace},
        {{"privatize", "privatize t at i", msg("Gives each iteration its own copy of a scalar.")},
         applyPrivatize},
    };
}

} // namespace

const std::vector<StepKind>& stepTable()
{
    static const std::vector<StepKind> table = [] {
        std::vector<StepKind> steps = loopSteps();
        std::ranges::move(storageSteps(), std::back_inserter(steps));
        return steps;
    }();
    return table;
}

std::vector<StepHelp> stepCatalogue()
{
    std::vector<StepHelp> catalogue(stepTable().size());
    std::ranges::transform(stepTable(), catalogue.begin(), &StepKind::help);
    catalogue.push_back({"force", "force parallel k", msg("Applies a step that is refused.")});
    return catalogue;
}

} // namespace tilescope

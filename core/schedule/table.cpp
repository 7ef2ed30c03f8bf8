#include "core/schedule/steps/loop_steps.h"
#include "core/schedule/steps/speed_steps.h"
#include "core/schedule/steps/storage_steps.h"
#include "core/schedule/suggestions.h"

#include <algorithm>

namespace tilescope::inline schedule {

// NOLINTNEXTLINE(readability-function-size): it is only a list, a row for each step.
const std::vector<StepKind>& stepTable()
{
    static const std::vector<StepKind> table{
        {{"split", "split i 32 io ii", msg("Cuts a loop into tiles.")}, splitStep},
        {{"tile", "tile i j by 32 8", msg("Cuts loops into tiles, and runs tile after tile.")},
         tileStep,
         suggestForOrder},
        {{"reorder", "reorder k j", msg("Puts loops in this order, outermost first.")},
         reorderStep,
         suggestForOrder},
        {{"fuse", "fuse S1.i S2.i", msg("Joins two neighbouring loops.")},
         fuseStep,
         suggestForFuse},
        {{"fission", "fission i", msg("Gives each statement or loop in a loop a copy of it.")},
         fissionStep,
         suggestPrivateScalar},
        {{"collapse", "collapse i j ij", msg("Makes one loop of two nested ones.")}, collapseStep},
        {{"shift", "shift i 2", msg("Runs each iteration at a later index.")}, shiftStep},
        {{"skew", "skew j by i 1", msg("Shifts a loop by a multiple of an outer loop.")}, skewStep},
        {{"reverse", "reverse i", msg("Runs a loop's iterations from last to first.")},
         reverseStep,
         suggestPrivateScalar},
        {{"unroll", "unroll i 4", msg("Repeats the body, fully if no number is given.")},
         unrollStep},
        {{"unroll_and_jam", "unroll_and_jam i 4",
          msg("Unrolls an outer loop, and joins the copies of the loops in it.")},
         unrollAndJamStep,
         suggestForJam},
        {{"vectorize", "vectorize j", msg("Runs a loop's iterations in SIMD lanes.")},
         vectorizeStep,
         suggestForRace},
        {{"parallel", "parallel i", msg("Shares a loop's iterations among CPU threads.")},
         parallelStep,
         suggestForRace},
        {{"privatize", "privatize t at i", msg("Gives each iteration its own copy of a scalar.")},
         privatizeStep},
        {{"bind", "bind i thread.x",
          msg("Spreads a loop over a GPU's blocks, warps or threads, or over an accelerator's "
              "processing elements.")},
         bindStep,
         suggestForBind},
        {{"stage", "stage A B at ko in shared",
          msg("Keeps what one iteration of a loop touches in a buffer.")},
         stageStep},
        {{"layout", "layout A 1 0", msg("Stores the dimensions in this order, slowest first.")},
         layoutStep},
        {{"pad", "pad A 1", msg("Adds unused elements to the fastest stored dimension.")}, padStep},
        {{"place", "place A 0x1100",
          msg("Fixes an array's base address, or has a GPU read it as a constant or a texture.")},
         placeStep},
        {{"panel", "panel B_tile 1 by 64",
          msg("Cuts a buffer's dimension into panels, and stores one panel after another.")},
         panelStep},
        {{"fold", "fold t 3", msg("Keeps only so many rows of an array, in a ring.")},
         foldStep,
         suggestForFold},
        {{"compute_at", "compute_at t yo",
          msg("Computes, in each iteration of a loop, the part of an array that it reads.")},
         computeAtStep},
        {{"slide", "slide t along y",
          msg("Computes an array's rows just before a loop first reads them, in a sliding "
              "window.")},
         slideStep},
        {{"prefetch", "prefetch A at i ahead 8",
          msg("Asks for the lines that a later iteration will use.")},
         prefetchStep},
        {{"double_buffer", "double_buffer A",
          msg("Fills a staged array's next tile while this one is in use.")},
         doubleBufferStep},
        {{"pipeline", "pipeline A B by 3",
          msg("Keeps several tiles in shared memory, and fills those ahead in the background.")},
         pipelineStep},
        {{"widen", "widen A", msg("Lets each thread copy 16 bytes of a buffer at a time.")},
         widenStep},
        {{"round_up", "round_up ii ji",
          msg("Runs short last tiles at full length, on buffers padded with zeros.")},
         roundUpStep},
        {{"tensorize", "tensorize ii ji ki",
          msg("Runs a small product on tensor cores, or as a CPU's dot product of bytes.")},
         tensorizeStep},
        {{"atomic", "atomic S1", msg("Makes a statement's updates indivisible.")}, atomicStep},
        {{"partial", "partial s over io",
          msg("Gives each iteration of a loop a sum of its own, and adds them up afterwards.")},
         partialStep},
        {{"drop_barrier", "drop_barrier 2",
          msg("Takes out one of a GPU's barriers. Force it to watch the threads race.")},
         dropBarrierStep},
    };
    return table;
}

std::vector<StepHelp> stepCatalogue()
{
    std::vector<StepHelp> catalogue(stepTable().size());
    std::ranges::transform(stepTable(), catalogue.begin(), &StepKind::help);
    catalogue.push_back({"force", "force parallel k", msg("Applies a step that is refused.")});
    return catalogue;
}

} // namespace tilescope::inline schedule

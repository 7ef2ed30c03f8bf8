// Every step: its code, its description, and a tiny example that is really applied to show it.

#include "core/schedule/step_guide.h"
#include "core/schedule/steps/loop_steps.h"
#include "core/schedule/steps/speed_steps.h"
#include "core/schedule/steps/storage_steps.h"
#include "core/schedule/suggestions.h"

#include <algorithm>

namespace tilescope::inline schedule {
namespace {

struct TableRow {
    StepKind kind; ///< `force` has no `apply`, since the driver reads it.
    Message description;
    StepExample example;
};

struct TableTopic {
    Message heading;
    std::vector<TableRow> rows;
};

constexpr const char* kScaleExample = "float A[16];\n"
                                      "for (int i = 0; i < 16; i++)\n"
                                      "  A[i] *= 2;\n";
constexpr const char* kTransposeExample = "float A[8][8], B[8][8];\n"
                                          "for (int i = 0; i < 8; i++)\n"
                                          "  for (int j = 0; j < 8; j++)\n"
                                          "    B[j][i] = A[i][j];\n";
constexpr const char* kColumnsExample = "float A[8][8];\n"
                                        "for (int j = 0; j < 8; j++)\n"
                                        "  for (int i = 0; i < 8; i++)\n"
                                        "    A[i][j] *= 2;\n";
constexpr const char* kSumExample = "float A[16], s;\n"
                                    "for (int i = 0; i < 16; i++)\n"
                                    "  s += A[i];\n";
constexpr const char* kCopyExample = "float A[16], B[16];\n"
                                     "for (int i = 0; i < 16; i++)\n"
                                     "  B[i] = A[i];\n";
constexpr const char* kWindowExample = "float A[9], t[9], B[8];\n"
                                       "for (int x = 0; x < 9; x++)\n"
                                       "  t[x] = A[x] * A[x];\n"
                                       "for (int y = 0; y < 8; y++)\n"
                                       "  B[y] = t[y] + t[y + 1];\n";
constexpr const char* kRowSumsExample = "float A[2][4][32], B[2][32];\n"
                                        "for (int b = 0; b < 2; b++)\n"
                                        "  for (int k = 0; k < 4; k++)\n"
                                        "    for (int i = 0; i < 32; i++)\n"
                                        "      B[b][i] += A[b][k][31 - i];\n";
constexpr const char* kRowSumsOnGpu = "bind b block.x\nbind i thread.x\nstage A at k in shared\n";

std::vector<TableRow> tilingRows()
{
    return {
        {{{"split", "split i 32 io ii", msg("Cuts a loop into tiles.")}, splitStep},
         msg("One loop becomes two. The outer loop counts the tiles, and the inner loop counts the "
             "iterations within a tile. The iterations still run in the same order, but later "
             "steps can now treat the two loops differently."),
         {kScaleExample, "split i 4 io ii"}},
        {{{"tile", "tile i j by 32 8", msg("Cuts loops into tiles, and runs tile after tile.")},
          tileStep,
          suggestForOrder},
         msg("The nest finishes one small block of iterations, a tile, before it starts the next. "
             "If a tile's data fits in the cache, it is reused there instead of being fetched "
             "again. Each loop becomes two: %1 becomes the outer loop %2, which counts the tiles, "
             "and the inner loop %3, which counts within a tile.",
             code("i"), code("io"), code("ii")),
         {kTransposeExample, "tile i j by 4 4"}},
        {{{"reorder", "reorder k j", msg("Puts loops in this order, outermost first.")},
          reorderStep,
          suggestForOrder},
         msg("The loops that you name swap places, which is called loop interchange. C stores an "
             "array row by row, so it usually pays to make the loop that walks along a row the "
             "innermost one. The step is refused if it would reverse a dependence."),
         {kColumnsExample, "reorder i j"}},
        {{{"fuse", "fuse S1.i S2.i", msg("Joins two neighbouring loops.")},
          fuseStep,
          suggestForFuse},
         msg("Two loops that follow each other become one loop with both bodies. A value that the "
             "first body writes can then be read by the second while it is still in the cache. %1 "
             "means the loop %2 around the second statement.",
             code("S2.i"), code("i")),
         {"float A[8], B[8], C[8];\nfor (int i = 0; i < 8; i++)\n  B[i] = 2 * A[i];\n"
          "for (int i = 0; i < 8; i++)\n  C[i] = B[i] + 1;\n",
          "fuse S1.i S2.i"}},
        {{{"fission", "fission i", msg("Gives each statement or loop in a loop a copy of it.")},
          fissionStep,
          suggestPrivateScalar},
         msg("One loop becomes several, each with one part of the body. This is the opposite of "
             "fusion. It can separate a statement that may run in parallel from one that may not."),
         {"float A[8], B[8];\nfor (int i = 1; i < 8; i++) {\n  A[i] += A[i - 1];\n"
          "  B[i] *= 2;\n}\n",
          "fission i"}},
        {{{"collapse", "collapse i j ij", msg("Makes one loop of two nested ones.")}, collapseStep},
         msg("One long loop runs the iterations of two nested loops, in the same order. It helps "
             "when the outer loop alone has too few iterations to keep all threads busy."),
         {kTransposeExample, "collapse i j ij"}},
    };
}

std::vector<TableRow> reindexingRows()
{
    return {
        {{{"shift", "shift i 2", msg("Runs each iteration at a later index.")}, shiftStep},
         msg("The loop's bounds move by a constant, and the subscripts move back by as much, so "
             "the same work runs in the same order. Use it before %1, to make one loop run a few "
             "iterations behind another.",
             code("fuse")),
         {kScaleExample, "shift i 2"}},
        {{{"skew", "skew j by i 1", msg("Shifts a loop by a multiple of an outer loop.")},
          skewStep},
         msg("Each run of the inner loop is shifted further than the one before, so a rectangle of "
             "iterations becomes a parallelogram. The order does not change, but a later %1 or %2 "
             "that a dependence forbade may now be legal.",
             code("reorder"), code("tile")),
         {"float A[8][8];\nfor (int i = 1; i < 8; i++)\n  for (int j = 1; j < 8; j++)\n"
          "    A[i][j] += A[i - 1][j];\n",
          "skew j by i 1"}},
        {{{"reverse", "reverse i", msg("Runs a loop's iterations from last to first.")},
          reverseStep,
          suggestPrivateScalar},
         msg("The loop visits its elements backwards. It can then start with the data that the "
             "loop before it used last, which may still be in the cache. The step is refused if "
             "one iteration must run before another."),
         {kScaleExample, "reverse i"}},
        {{{"unroll", "unroll i 4", msg("Repeats the body, fully if no number is given.")},
          unrollStep},
         msg("The compiled loop holds several copies of its body, so it counts and branches less "
             "often. The order of the accesses does not change. The nest only shows a mark, and "
             "the copies are made when the code is compiled."),
         {kScaleExample, "unroll i 4"}},
        {{{"unroll_and_jam", "unroll_and_jam i 4",
           msg("Unrolls an outer loop, and joins the copies of the loops in it.")},
          unrollAndJamStep,
          suggestForJam},
         msg("The innermost loop works on several iterations of an outer loop at once. A value "
             "that those iterations share can then be loaded once, and kept in a register."),
         {"float A[8][8], x[8], y[8];\nfor (int i = 0; i < 8; i++)\n"
          "  for (int j = 0; j < 8; j++)\n    y[i] += A[i][j] * x[j];\n",
          "unroll_and_jam i 2"}},
    };
}

std::vector<TableRow> parallelRows()
{
    return {
        {{{"vectorize", "vectorize j", msg("Runs a loop's iterations in SIMD lanes.")},
          vectorizeStep,
          suggestForRace},
         msg("One SIMD (vector) instruction does the work of several neighbouring iterations. It "
             "works best on an innermost loop that accesses consecutive elements. The step is "
             "refused if one iteration writes an element that another one uses."),
         {kScaleExample, "vectorize i"}},
        {{{"parallel", "parallel i", msg("Shares a loop's iterations among CPU threads.")},
          parallelStep,
          suggestForRace},
         msg("Each thread runs a share of the iterations, at the same time as the others. An outer "
             "loop is usually the best choice. The step is refused if one iteration writes an "
             "element that another one uses, since that would be a data race."),
         {kScaleExample, "parallel i"}},
        {{{"privatize", "privatize t at i", msg("Gives each iteration its own copy of a scalar.")},
          privatizeStep},
         msg("A temporary variable's declaration moves into the loop. The iterations then no "
             "longer share it, so it does not stop them from running in parallel. Each iteration "
             "must write the variable before it reads it."),
         {"float A[8], t;\nfor (int i = 0; i < 8; i++) {\n  t = A[i] + 1;\n  A[i] = t * t;\n}\n",
          "privatize t at i"}},
        {{{"bind", "bind i thread.x",
           msg("Spreads a loop over a GPU's blocks, warps or threads, or over an accelerator's "
               "processing elements.")},
          bindStep,
          suggestForBind},
         msg("Each iteration of the loop runs on its own piece of hardware, and not one after "
             "another. On a GPU the loop's variable becomes the index of a block, a warp or a "
             "thread. On an accelerator it picks a row or a column of processing elements (PEs)."),
         {kScaleExample, "bind i thread.x", "", "h100"}},
    };
}

std::vector<TableRow> placementRows()
{
    return {
        {{{"stage", "stage A B at ko in shared",
           msg("Keeps what one iteration of a loop touches in a buffer.")},
          stageStep},
         msg("Each iteration of the loop first copies the elements that it needs into a small "
             "buffer, works on the buffer, and copies back what it has changed. The buffer may be "
             "in ordinary memory, in registers, in a GPU's shared memory, or in an accelerator's "
             "buffer."),
         {kScaleExample, "stage A at io", "split i 4 io ii\n"}},
        {{{"layout", "layout A 1 0", msg("Stores the dimensions in this order, slowest first.")},
          layoutStep},
         msg("The loops and the subscripts stay as they are, but the elements get other addresses. "
             "%1 stores a matrix column by column, so a loop that walks down a column accesses "
             "consecutive addresses.",
             code("layout A 1 0")),
         {kColumnsExample, "layout A 1 0"}},
        {{{"pad", "pad A 1", msg("Adds unused elements to the fastest stored dimension.")},
          padStep},
         msg("Each stored row gets a little longer. If a row's length is a power of two, a "
             "column's elements can all fall into the same few cache sets, or into one bank of "
             "shared memory. Padding spreads them out."),
         {kColumnsExample, "pad A 1"}},
        {{{"place", "place A 0x1100",
           msg("Fixes an array's base address, or has a GPU read it as a constant or a texture.")},
          placeStep},
         msg("An address decides which cache set an element uses, so moving an array can cause or "
             "remove conflict misses. On a GPU, %1 and %2 read an array through the constant cache "
             "or the texture cache.",
             code("place A in constant"), code("place A in texture")),
         {kCopyExample, "place B 0x1100"}},
        {{{"panel", "panel B_tile 1 by 64",
           msg("Cuts a buffer's dimension into panels, and stores one panel after another.")},
          panelStep},
         msg("A buffer that %1 has made is stored as narrow strips, called panels. A loop that "
             "works on one panel then reads consecutive addresses. Matrix libraries call this "
             "packing.",
             code("stage")),
         {kTransposeExample, "panel A_tile 1 by 4", "stage A at root\n"}},
    };
}

std::vector<TableRow> producerRows()
{
    return {
        {{{"fold", "fold t 3", msg("Keeps only so many rows of an array, in a ring.")},
          foldStep,
          suggestForFold},
         msg("A temporary array shrinks to a circular buffer, in which each new row replaces the "
             "oldest one. The step is refused if a row would be replaced before it has been read "
             "for the last time."),
         {"float A[8], t[8], B[8];\nfor (int y = 0; y < 8; y++) {\n  t[y] = A[y] * A[y];\n"
          "  if (y >= 1)\n    B[y] = t[y] + t[y - 1];\n}\n",
          "fold t 2"}},
        {{{"compute_at", "compute_at t yo",
           msg("Computes, in each iteration of a loop, the part of an array that it reads.")},
          computeAtStep},
         msg("A temporary array is computed piece by piece, just before each piece is used, so "
             "only one piece has to be stored. Where the pieces overlap, elements are computed "
             "more than once."),
         {kWindowExample, "compute_at t yo", "split y 4 yo yi\n"}},
        {{{"slide", "slide t along y",
           msg("Computes an array's rows just before a loop first reads them, in a sliding "
               "window.")},
          slideStep},
         msg("Each iteration computes only the rows of a temporary array that are new, and keeps "
             "the last few in a circular buffer. Nothing is computed twice, but the iterations "
             "must run in order."),
         {kWindowExample, "slide t along y"}},
    };
}

std::vector<TableRow> latencyRows()
{
    return {
        {{{"prefetch", "prefetch A at i ahead 8",
           msg("Asks for the lines that a later iteration will use.")},
          prefetchStep},
         msg("The loop requests cache lines some iterations before it needs them, so that they can "
             "arrive while it computes. This hides the wait for memory, but does not reduce the "
             "traffic."),
         {kScaleExample, "prefetch A at i ahead 8"}},
        {{{"double_buffer", "double_buffer A",
           msg("Fills a staged array's next tile while this one is in use.")},
          doubleBufferStep},
         msg("A buffer that %1 has made gets two halves. While one half is in use, the other is "
             "filled for the next iteration, so that loading and computing can overlap.",
             code("stage")),
         {kCopyExample, "double_buffer A", "split i 4 io ii\nstage A at io\n"}},
        {{{"pipeline", "pipeline A B by 3",
           msg("Keeps several tiles in shared memory, and fills those ahead in the background.")},
          pipelineStep},
         msg("A GPU's buffer in shared memory becomes a circular buffer of several tiles. The "
             "copies for later iterations are started early, and recent GPUs finish them "
             "asynchronously while the threads compute."),
         {kRowSumsExample, "pipeline A by 2", kRowSumsOnGpu, "h100"}},
    };
}

std::vector<TableRow> instructionRows()
{
    return {
        {{{"widen", "widen A", msg("Lets each thread copy 16 bytes of a buffer at a time.")},
          widenStep},
         msg("When a GPU's threads fill a buffer, each takes 16 adjacent bytes, such as four "
             "floats, with one instruction. The same data then moves in fewer instructions."),
         {kRowSumsExample, "widen A", kRowSumsOnGpu, "h100"}},
        {{{"round_up", "round_up ii ji",
           msg("Runs short last tiles at full length, on buffers padded with zeros.")},
          roundUpStep},
         msg("If the tile size does not divide the loop, the last tile is short, and the inner "
             "loop's length varies. This step gives it a constant length, which suits unrolling "
             "and SIMD. Stage the arrays first, so that the extra iterations touch only buffers."),
         {"float A[10];\nfor (int i = 0; i < 10; i++)\n  A[i] *= 2;\n", "round_up ii",
          "split i 4 io ii\nstage A at io\n"}},
        {{{"tensorize", "tensorize ii ji ki",
           msg("Runs a small product on tensor cores, or as a CPU's dot product of bytes.")},
          tensorizeStep},
         msg("The innermost loops are handed to a special instruction: a small matrix multiply on "
             "a GPU's tensor cores, or four products of bytes for each SIMD lane on a CPU. The "
             "loops must have the shape and the types that the instruction needs."),
         {"unsigned char A[4];\nchar B[16][4];\nint C[16];\nfor (int j = 0; j < 16; j++)\n"
          "  for (int k = 0; k < 4; k++)\n    C[j] += A[k] * B[j][k];\n",
          "tensorize j k"}},
    };
}

std::vector<TableRow> raceRows()
{
    return {
        {{{"atomic", "atomic S1", msg("Makes a statement's updates indivisible.")}, atomicStep},
         msg("No other thread can come between an update's read and its write, so threads may add "
             "to the same element without losing a term. The loop may then run in parallel, but "
             "threads that update one element wait for each other."),
         {kSumExample, "atomic S1"}},
        {{{"partial", "partial s over io",
           msg("Gives each iteration of a loop a sum of its own, and adds them up afterwards.")},
          partialStep},
         msg("The iterations no longer add to one shared sum, so they may run in parallel. A short "
             "loop at the end adds up the partial sums. Floating-point results may round "
             "differently."),
         {kSumExample, "partial s over io", "split i 4 io ii\n"}},
        {{{"drop_barrier", "drop_barrier 2",
           msg("Takes out one of a GPU's barriers. Force it to watch the threads race.")},
          dropBarrierStep},
         msg("Tilescope puts a barrier wherever the threads of a block must wait for each other. "
             "This step removes the barrier with the number that you give. It is refused if that "
             "barrier is needed, unless you put %1 before it.",
             code("force")),
         {kRowSumsExample, "force drop_barrier 2", kRowSumsOnGpu, "h100"}},
        {{{"force", "force parallel k", msg("Applies a step that is refused.")}},
         msg("Write it before a refused step, to see what goes wrong. The result may then differ "
             "from the program's, and a real run marks the wrong elements."),
         {"float A[8];\nfor (int i = 1; i < 8; i++)\n  A[i] += A[i - 1];\n", "force reverse i"}},
    };
}

const std::vector<TableTopic>& tableTopics()
{
    static const std::vector<TableTopic> topics{
        {msg("Tiling, order and fusion"), tilingRows()},
        {msg("Shifting and unrolling"), reindexingRows()},
        {msg("Parallelism"), parallelRows()},
        {msg("Buffers and layouts"), placementRows()},
        {msg("Temporary arrays"), producerRows()},
        {msg("Hiding latency"), latencyRows()},
        {msg("Wide instructions"), instructionRows()},
        {msg("Reductions and races"), raceRows()},
    };
    return topics;
}

/// What `convert` makes of each row and its topic's heading.
template <typename Item, typename Convert>
std::vector<Item> fromEachRow(Convert convert)
{
    std::vector<Item> items;
    for (const TableTopic& topic : tableTopics())
        for (const TableRow& row : topic.rows)
            items.push_back(convert(row, topic.heading));
    return items;
}

} // namespace

const std::vector<StepKind>& stepTable()
{
    static const std::vector<StepKind> table = [] {
        auto kinds =
            fromEachRow<StepKind>([](const TableRow& row, const Message&) { return row.kind; });
        std::erase_if(kinds, [](const StepKind& kind) { return kind.apply == nullptr; });
        return kinds;
    }();
    return table;
}

std::vector<StepHelp> stepCatalogue()
{
    return fromEachRow<StepHelp>([](const TableRow& row, const Message&) { return row.kind.help; });
}

const std::vector<StepGuide>& stepGuides()
{
    static const auto guides =
        fromEachRow<StepGuide>([](const TableRow& row, const Message& topic) {
            return StepGuide{row.kind.help.keyword, topic, row.kind.help.summary, row.description,
                             row.example};
        });
    return guides;
}

} // namespace tilescope::inline schedule

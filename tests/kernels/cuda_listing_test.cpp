#include "kernels/codegen/cuda_listing.h"
#include "kernels/codegen/emit.h"
#include "tests/kernels/variant.h"

using namespace tilescope;

namespace {

constexpr const char* kTextbookSchedule =
    "tile i j k by 8 8 8\nbind io block.y\nbind jo block.x\nbind ii thread.y\nbind ji thread.x\n"
    "stage C at jo in register\nstage A B at ko in shared\n";

/// A scheduled nest's CUDA beside its animation.
struct FollowedCuda {
    Variant variant;
    CudaListing listing = must(CudaListing::of(variant.study().nest()));
    QStringList lines = QString::fromStdString(listing.text()).split('\n');
    std::unique_ptr<Playback> playback = must(variant.study().model()->playback());

    [[nodiscard]] CudaListing::Marks marksAt(std::int64_t position) const
    {
        return listing.marksAt(must(playback->frameAt(position, {}))->codePosition);
    }

    /// The running lines, without their indents.
    [[nodiscard]] QString runningAt(std::int64_t position) const
    {
        QStringList running;
        for (const int line : marksAt(position).runningLines)
            running << lines[line - 1].trimmed();
        return running.join(" ");
    }
};

} // namespace

class CudaListingTest : public QObject {
    Q_OBJECT
private slots:
    void theTiledProductReadsAsInATextbook()
    {
        const QString source =
            Variant(matmulOf("float", 16), kTextbookSchedule).source(SourceKind::Cuda);
        for (const char* line :
             {"const int bx = blockIdx.x; // loop jo", "const int ty = threadIdx.y; // loop ii",
              "// Copy A (global memory) into A_shared (shared memory).",
              "A_shared[ty][tx] = A[8*by + ty][8*ko + tx];",
              "C_reg += A_shared[ty][ki] * B_shared[ki][tx];", "C[8*by + ty][8*bx + tx] = C_reg;"})
            QVERIFY2(source.contains(line), qPrintable(line + source));
        QCOMPARE(source.count("threadIdx"), 2);
    }

    void aUsersNameIsNotTaken()
    {
        const QString source = Variant("int tx[4][8]; for (i = 0; i < 4; i++)"
                                       "for (bx = 0; bx < 8; bx++) tx[i][bx] = i;",
                                       "bind i block.x\nbind bx thread.x")
                                   .source(SourceKind::Cuda);
        QVERIFY2(source.contains("tx[bx][tx2] = bx;"), qPrintable(source));
    }

    void followsTheAnimation()
    {
        const FollowedCuda cuda{Variant(matmulOf("float", 16), kTextbookSchedule)};
        QCOMPARE(cuda.listing.text(),
                 must(kernelSource(cuda.variant.study().nest(), Dialect::Cuda, 16)));
        QStringList order;
        for (std::int64_t position = 0; order.size() < 6; ++position)
            if (const QString running = cuda.runningAt(position); !order.endsWith(running))
                order << running;
        QCOMPARE(order, QStringList(
                            {"C_reg = C[8*by + ty][8*bx + tx];",
                             "A_shared[ty][tx] = A[8*by + ty][8*ko + tx];",
                             "B_shared[ty][tx] = B[8*ko + ty][8*bx + tx];", "__syncthreads();",
                             "C_reg += A_shared[ty][ki] * B_shared[ki][tx];", "__syncthreads();"}));

        // The last request is of the last block's second warp, which has rows 4 to 7.
        QStringList values;
        for (const auto& [name, value] : cuda.marksAt(cuda.playback->length() - 1).values)
            values << QString("%1 %2-%3").arg(name.c_str()).arg(value.low).arg(value.high);
        QCOMPARE(values, QStringList({"by 1-1", "bx 1-1", "ty 4-7", "tx 0-7"}));
    }

    /// The loop over a whole tile is unrolled, and the one over the last tile is written apart.
    void marksOnlyTheCopyThatRuns()
    {
        const FollowedCuda cuda{
            Variant("float A[32][6]; for (i = 0; i < 32; i++) for (j = 0; j < 6; j++) A[i][j] = 1;",
                    "split j 4 jo ji\nbind i thread.x\nunroll ji")};
        QCOMPARE(cuda.lines.filter("] = 1").size(), 2);
        const std::set<int> whole = cuda.marksAt(0).runningLines;
        const std::set<int> edge = cuda.marksAt(cuda.playback->length() - 1).runningLines;
        QCOMPARE(whole.size(), 1U);
        QCOMPARE(edge.size(), 1U);
        QVERIFY(*whole.begin() < *edge.begin());
    }

    void namesACopysLoopAsTheTextDoes()
    {
        const Variant variant("float A[64], B[64]; for (i = 0; i < 64; i++) B[i] = A[63 - i];",
                              "split i 64 b r\nsplit r 16 s t\nbind b block.x\nbind t thread.x\n"
                              "stage A at b in shared");
        const CudaListing listing = must(CudaListing::of(variant.study().nest()));
        QCOMPARE(listing.nameOf("ar"), "m");
        QCOMPARE(listing.nameOf("s"), "s");
    }
};

TILESCOPE_TEST(CudaListingTest)
#include "cuda_listing_test.moc"

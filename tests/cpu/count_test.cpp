#include "core/model/cpu/counts.h"
#include "tests/cpu/samples.h"
#include "tests/support/test.h"

#include <numeric>

using namespace tilescope;
using Counts = std::vector<std::int64_t>;

namespace {

Cpu withCores(int cores)
{
    Cpu cpu = smallDesktop();
    cpu.cores = cores;
    return cpu;
}

} // namespace

class CountTest : public QObject {
    Q_OBJECT
private slots:
    void matmulOnAToyCache()
    {
        // 16 lines of 4 floats. B misses every time, a row of A is fetched again for each j, and
        // C once: 16^3, 16^2 * 4 and 64.
        const CacheCounts counts =
            must(countCaches(nestOf(matmulText("ijk"), 16), {{cacheOf(256, 16, 16)}}));
        QVERIFY(counts.isExact && counts.hasCauses);
        QCOMPARE(counts.statements, 4096);
        QCOMPARE(counts.accesses, 16384);
        QCOMPARE(counts.levels[0].missesByArray, (Counts{1024, 4096, 64}));
        QCOMPARE(counts.levels[0].missesBy(MissCause::Compulsory), 192);
        QCOMPARE(counts.levels[0].missesBy(MissCause::Conflict), 0);
        QCOMPARE(counts.levels[0].writebacks, 63);
    }

    void bucketsFollowTheRun()
    {
        const Nest nest = nestOf("float A[64], B[64];\n"
                                 "for (int i = 0; i < 64; i++) A[i] = 1;\n"
                                 "for (int i = 0; i < 64; i++) B[i / 2] = 2;");
        const CacheCounts counts = must(countCaches(nest, {{cacheOf(64, 16, 4)}}, {.buckets = 4}));
        const std::vector<MissBucket> expected{
            {0, 32, {{8, 0}}}, {32, 64, {{8, 0}}}, {64, 96, {{0, 4}}}, {96, 128, {{0, 4}}}};
        QVERIFY(counts.buckets == expected);
    }

    void paddingCuresConflicts()
    {
        // Rows of 4 lines put a column's 8 lines in 2 of the 8 sets. Rows of 5 use all sets.
        const auto walkColumns = [](int width) {
            const Nest nest = nestOf("float A[8][N], s;\nfor (int j = 0; j < 16; j++)\n"
                                     "  for (int i = 0; i < 8; i++) s += A[i][j];",
                                     width);
            return must(countCaches(nest, {{cacheOf(256, 16, 2)}})).levels[0].causes;
        };
        QCOMPARE(walkColumns(16), (std::array<std::int64_t, 4>{32, 0, 96, 0}));
        QCOMPARE(walkColumns(20), (std::array<std::int64_t, 4>{32, 0, 0, 0}));
    }

    void dataDecidesAddressesAndPaths()
    {
        // D holds 1 to 7, ten times over. Those above 4 touch lines 5, 6 and 7 of H.
        const Nest nest = nestOf("int D[70], H[8][4];\n"
                                 "for (int i = 0; i < 70; i++) if (D[i] > 4) H[D[i]][0] += 1;");
        const CacheCounts counts =
            must(countCaches(nest, {{cacheOf(1024, 16, 64)}}, {.inputs = {Inputs::Kind::Ramp}}));
        QCOMPARE(counts.statements, 30);
        QCOMPARE(counts.accesses, 70 + 30 * 3);
        QCOMPARE(counts.levels[0].missesByArray, (Counts{18, 3}));
    }

    void falseSharingShowsAndPaddingCuresIt()
    {
        const auto sumsApart = [](int floats, int cores) {
            const Nest nest = nestOf("float S[2][N];\n#pragma parallel\n"
                                     "for (int t = 0; t < 2; t++)\n"
                                     "  for (int i = 0; i < 100; i++) S[t][0] += 1;",
                                     floats);
            return must(countCaches(nest, withCores(cores)));
        };
        const CacheCounts shared = sumsApart(1, 2);
        QCOMPARE(shared.coresUsed, 2);
        QCOMPARE(shared.levels[0].misses, 200);
        QCOMPARE(shared.levels[0].invalidations, 199);
        QCOMPARE(shared.levels[0].missesBy(MissCause::Coherence), 198);
        QCOMPARE(sumsApart(16, 2).levels[0].misses, 2);
        QCOMPARE(sumsApart(1, 1).levels[0].misses, 1);
    }

    void eachCoreFetchesWhatAllRead()
    {
        // Rows of 2 lines. A and C are dealt out; all of B goes into each of 3 first levels.
        const CacheCounts counts =
            must(countCaches(nestOf(matmulText("ikj", 'i', "parallel"), 32), withCores(3)));
        QCOMPARE(counts.statements, 32 * 32 * 32);
        QCOMPARE(counts.levels[0].missesByArray, (Counts{64, 3 * 64, 64}));
        QCOMPARE(counts.levels[1].missesByArray, (Counts{64, 64, 64}));
    }

    void anArrayDeclaredInAParallelLoopIsEachCoresOwn()
    {
        const Nest nest = nestOf("#pragma parallel\nfor (int t = 0; t < 8; t++) {\n"
                                 "  float own[16];\n"
                                 "  for (int i = 0; i < 16; i++) own[i] = 1;\n}");
        const LevelCounts first = must(countCaches(nest, withCores(4))).levels[0];
        QCOMPARE(first.misses, 4);
        QCOMPARE(first.invalidations, 0);
    }

    void aLongRunLeavesOutCausesUnlessAsked()
    {
        const Nest nest = nestOf(matmulText("ikj"), 160);
        QVERIFY(!must(countCaches(nest, smallDesktop())).hasCauses);
        const LevelCounts first =
            must(countCaches(nest, smallDesktop(), {.causes = true})).levels[0];
        QCOMPARE(first.missesBy(MissCause::Compulsory), 3 * 160 * 10);
        QCOMPARE(std::reduce(first.causes.begin(), first.causes.end()), first.misses);
    }

    void tooLongARunIsRefused()
    {
        QCOMPARE(errorOf(countCaches(nestOf(matmulText("ijk"), 8192), smallDesktop())),
                 "This run makes more than 1,000,000,000,000 accesses, too many to simulate "
                 "exactly. Use --estimate, or make the sizes smaller.");
    }

    void progressRisesToTheEnd()
    {
        std::vector<double> shares;
        const Progress progress([&](double share) {
            shares.push_back(share);
            return true;
        });
        must(countCaches(nestOf(matmulText("ikj"), 160), smallDesktop(), {}, progress));
        QVERIFY(shares.size() > 20 && std::ranges::is_sorted(shares));
        QVERIFY(shares.front() < 0.05 && shares.back() > 0.95);
    }

    void itCanBeCancelled()
    {
        for (const char* mark : {"parallel", "unroll(2)"}) {
            const auto counts =
                countCaches(nestOf(matmulText("ijk", 'i', mark), 4096), withCores(2), {},
                            Progress([](double) { return false; }));
            QCOMPARE(errorOf(counts), "Cancelled.");
        }
    }
};

TILESCOPE_TEST(CountTest)
#include "count_test.moc"

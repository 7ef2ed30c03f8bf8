#include "core/model/cpu/counts.h"
#include "core/model/cpu/execution_counts.h"
#include "core/model/cpu/reuse_estimate.h"
#include "core/model/cpu/set_sampling.h"
#include "tests/cpu/samples.h"
#include "tests/support/test.h"

#include <fmt/format.h>

using namespace tilescope;

namespace {

constexpr const char* kParallel = "\n#pragma parallel\n";

std::string loop(char name, const std::string& lower, const std::string& upper)
{
    return fmt::format("for (int {0} = {1}; {0} < {2}; {0}++) ", name, lower, upper);
}

/// Four cores, whose first two levels are private.
Cpu fourCores()
{
    Cpu cpu = smallDesktop();
    cpu.cores = 4;
    cpu.levels[1].isPrivate = true;
    return cpu;
}

bool missesAreNear(const CacheCounts& estimate, const CacheCounts& exact)
{
    return std::ranges::equal(estimate.levels, exact.levels, [](const auto& a, const auto& b) {
        return std::abs(a.misses - b.misses) <= 0.15 * static_cast<double>(b.misses);
    });
}

Plan planWithExecutionCounts(const Nest& nest)
{
    Plan plan = planOf(nest, fourCores().cores);
    computeExecutionCounts(plan);
    return plan;
}

SetSample sampleOf(const Nest& nest)
{
    const Plan plan = planWithExecutionCounts(nest);
    return sampleSets(plan, fourCores(), {16, roundedCount(accessesIn(plan.root)), 0, 1e12}, {});
}

} // namespace

/// Estimates of the nests that are hard to estimate, and what happens where none can be trusted.
class TrustTest : public QObject {
    Q_OBJECT
private slots:
    void bothMethodsAreNear_data()
    {
        QTest::addColumn<QString>("program");
        const auto add = [](const char* name, const std::string& program) {
            QTest::newRow(name) << QString::fromStdString(program);
        };
        const std::string grids = "double A[N][N], B[N][N];\n";
        const std::string steps = grids + loop('t', "0", "6");
        const std::string rows = loop('i', "0", "N");
        const std::string columns = loop('j', "0", "N");
        add("each core has its own cache", "float A[200000];\n" + loop('t', "0", "20") + kParallel +
                                               loop('i', "0", "200000") + "A[i] += 1;");
        add("each core fetches what all read", "float A[N][20], B[20][N], C[N][N];" +
                                                   (kParallel + rows) + loop('k', "0", "20") +
                                                   columns + "C[i][j] += A[i][k] * B[k][j];");
        add("a serial loop takes the cores' lines away",
            "float A[40000];\n" + loop('t', "0", "30") + "{" + kParallel + loop('i', "0", "40000") +
                "A[i] += 1;" + loop('i', "0", "40000") + "A[i] *= 2; }");
        add("a guard leaves a triangle", steps + rows + columns + "if (j <= i) A[i][j] += 1;");
        add("a triangle fits where its box does not",
            steps + rows + loop('j', "0", "i") + "A[i][j] += 1;");
        add("wrap-around", steps + rows + columns +
                               "B[i][j] = A[i == 0 ? N - 1 : i - 1][j == 0 ? N - 1 : j - 1];");
        add("a read that a counter skips",
            steps + rows + columns + "A[i][j] = i < 50 ? B[i][j] : 0;");
    }

    void bothMethodsAreNear()
    {
        QFETCH(QString, program);
        const Nest nest = nestOf(program.toStdString(), 570);
        const CacheCounts exact = must(countCaches(nest, fourCores(), {.causes = false}));
        const SetSample sample = sampleOf(nest);
        // A sample of the sets sees too few of the invalidations to pace the cores by them.
        const bool losesLines = exact.levels[0].invalidations > exact.levels[0].misses / 10;
        QVERIFY(losesLines || sample.outcome == SetSample::Outcome::Trusted);
        QVERIFY(losesLines || missesAreNear(sample.counts, exact));
        const auto reuses =
            estimateFromReuses(planWithExecutionCounts(nest), fourCores(), 0, 20e6, 1e9, {});
        QVERIFY(reuses && missesAreNear(reuses->counts, exact));
    }

    void isNearWhereOneMethodIsFarOff_data()
    {
        QTest::addColumn<QString>("program");
        QTest::newRow("a few sets overflow, at the tall end of a triangle")
            << "float A[384][384];\nfor (int i = 0; i < 384; i++) for (int j = 0; j < i; j++)\n"
               "for (int k = 0; k < j; k++) A[i][j] -= A[i][k] * A[k][j];";
        QTest::newRow("three columns of a wide matrix")
            << "double A[1024][1024], x[1024];\nfor (int t = 0; t < 1500; t++)\n"
               "for (int j = 0; j < 3; j++) for (int i = 0; i < 1024; i++) x[i] += A[i][j];";
        QTest::newRow("ring buffers")
            << "double A[1000000], B[140000];\n"
               "for (int i = 0; i < 20000000; i++) B[i % 140000] += A[i * 3 % 1000000];";
        QTest::newRow("a guard that is seldom true")
            << "double A[900][900];\nfor (int t = 0; t < 300; t++) for (int i = 0; i < 900; i++)\n"
               "for (int j = 0; j < 900; j++) if (i == j) A[i][j] += 1;";
    }

    void isNearWhereOneMethodIsFarOff()
    {
        QFETCH(QString, program);
        const Nest nest = nestOf(program.toStdString());
        QVERIFY(missesAreNear(must(estimateCaches(nest, fourCores())),
                              must(countCaches(nest, fourCores(), {.causes = false}))));
    }

    void eachGroupOfCoresFillsItsOwnCopy()
    {
        // Each half of A, 1.5 MB, stays in one copy of L3, which could not hold the whole.
        Cpu cpu = fourCores();
        cpu.levels[2].copies = 2;
        const Nest nest = nestOf("float A[768000];\n" + loop('t', "0", "1000000") + kParallel +
                                 loop('i', "0", "768000") + "A[i] += 1;");
        const LevelCounts eachStep{{.misses = 48'000'000'000}};
        QVERIFY(missesAreNear(must(estimateCaches(nest, cpu)),
                              {.levels = {eachStep, eachStep, {{.misses = 48'000}}}}));
    }

    void setsThatDifferAreNoticed()
    {
        // Only the first 4 of the 64 sets get a ninth line, and none of those is in the sample.
        const Nest nest = nestOf("float A[N], s;\nfor (int t = 0; t < 3000; t++)\n"
                                 "for (int i = 0; i < N; i++) s += A[i];",
                                 (512 + 4) * 16);
        QCOMPARE(sampleOf(nest).outcome, SetSample::Outcome::Uneven);
    }

    void parallelLoopsFarBeyondWhatCanBeSimulated()
    {
        // A core's quarter is 125 KB. It outgrows the first level, and stays in the second.
        const Nest nest = nestOf("float A[128000];\nfor (int t = 0; t < 1000000000; t++)\n"
                                 "#pragma parallel\nfor (int i = 0; i < 128000; i++) A[i] += 1;");
        CacheCounts expected{
            .levels = {{{.misses = 8'000'000'000'000}}, {{.misses = 8000}}, {{.misses = 8000}}}};
        QVERIFY(missesAreNear(must(estimateCaches(nest, fourCores())), expected));
    }

    void subscriptsFromDataAreCountedWithProgress()
    {
        const Nest nest = nestOf("float X[N], Y[N];\nfor (int i = 0; i < N; i++)\n"
                                 "  Y[i] = X[(i * 7919L + (int)Y[i]) % N];",
                                 1'000'000);
        double done = 0;
        const Progress progress([&](double share) { return done = std::max(done, share), true; });
        QVERIFY(must(estimateCaches(nest, smallDesktop(), {.causes = false}, progress)) ==
                must(countCaches(nest, smallDesktop(), {.causes = false})));
        QVERIFY(done > 0.9);
        const Progress stop([](double share) { return share < 0.5; });
        QCOMPARE(errorOf(estimateCaches(nest, smallDesktop(), {}, stop)), "Cancelled.");
    }

    void aSmallTableNeedsNoData()
    {
        const Nest nest = nestOf(
            "int D[N], H[256];\nfor (int i = 0; i < N; i++) H[D[i] & 255] += 1;", 1'600'000'000);
        const LevelCounts lines{{.misses = 100'000'000}};
        QVERIFY(missesAreNear(must(estimateCaches(nest, smallDesktop())),
                              {.levels = {lines, lines, lines}}));
    }

    void stepsThatRepeatAreNotAllCounted()
    {
        const std::string loops =
            "int D[N]; float X[N], Y[N];\n" + loop('t', "0", "12") + loop('i', "0", "N");
        const Nest nest = nestOf(loops + "Y[i] += X[(i * 7919L + D[i] * 100) % N];", 80'000);
        const CacheCounts estimate = must(estimateCaches(nest, smallDesktop(), {.buckets = 4}));
        const CacheCounts exact = must(countCaches(nest, smallDesktop(), {.causes = false}));
        QVERIFY(!estimate.isExact && missesAreNear(estimate, exact));
        QCOMPARE(estimate.accessesByReference, exact.accessesByReference);
        QCOMPARE(estimate.buckets.back().end, exact.accesses);
        // Here each step changes the subscripts of the next.
        QVERIFY(must(estimateCaches(nestOf(loops + "Y[i] += X[(int)Y[i] % N];", 80'000),
                                    smallDesktop()))
                    .isExact);
    }

    void branchesOnDataAreEstimatedOnlyIfTheyDoNotMatter()
    {
        const std::string loops = "float A[N], B[N], C[N];\nfor (int i = 0; i < N; i++) ";
        const CacheCounts larger = must(estimateCaches(
            nestOf(loops + "C[i] = A[i] > B[i] ? A[i] : B[i];", 1'600'000), smallDesktop()));
        QVERIFY(!larger.isExact);
        QCOMPARE(larger.accesses, 4 * 1'600'000);
        QCOMPARE(larger.levels[2].misses, 3 * 100'000);

        // Nothing is negative, so B and C are never touched.
        const CacheCounts never = must(estimateCaches(
            nestOf(loops + "if (A[i] < 0) C[i] = B[i];", 1'600'000), smallDesktop()));
        QVERIFY(never.isExact);
        QCOMPARE(never.levels[2].misses, 100'000);
    }

    void aRunThatCanNeitherBeEstimatedNorCountedIsRefused()
    {
        const Nest nest = nestOf("int D[N];\nfor (int t = 0; t < N; t++)\n"
                                 "for (int i = 0; i < N; i++) D[D[i]] += 1;",
                                 1'000'000);
        QVERIFY(
            errorOf(estimateCaches(nest, smallDesktop())).startsWith("No estimate of this run"));
    }

    void countsPast64BitsAreRefused()
    {
        for (const char* statement : {"A[0] += 1;", "s += 1;"}) {
            const Nest nest = nestOf("float A[1], s;\n" + loop('i', "0", "N") +
                                         loop('j', "0", "N") + loop('k', "0", "N") + statement,
                                     3'000'000);
            QVERIFY(errorOf(estimateCaches(nest, smallDesktop())).contains("64-bit"));
            QVERIFY(errorOf(countCaches(nest, smallDesktop())).contains("64-bit"));
        }
    }
};

TILESCOPE_TEST(TrustTest)
#include "trust_test.moc"

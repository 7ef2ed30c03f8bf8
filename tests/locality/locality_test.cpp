#include "core/analysis/trace.h"
#include "core/model/cpu/counts.h"
#include "core/model/locality/branches.h"
#include "core/model/locality/work_shares.h"
#include "core/model/locality/working_set.h"
#include "core/parse/parser.h"
#include "tests/support/test.h"

#include <list>
#include <numeric>
#include <random>
#include <set>

using namespace tilescope;

namespace {

const char* const kMatmul = "float A[N][N], B[N][N], C[N][N]; for (i = 0; i < N; i++)"
                            "for (j = 0; j < N; j++) for (k = 0; k < N; k++)"
                            "C[i][j] += A[i][k] * B[k][j];";
constexpr ReferenceId kC = 0;
constexpr ReferenceId kA = 1;
constexpr ReferenceId kB = 2;

Nest parsed(const std::string& text, std::int64_t size = 16)
{
    return must(parseProgram(text, {{"N", size}})).nest;
}

/// Fully associative, with lines of four floats.
Cpu cacheOf(std::int64_t lines)
{
    return {.levels = {{.name = "L1", .sizeBytes = 16 * lines, .lineBytes = 16, .ways = lines}}};
}

double missRatio(const std::vector<std::int64_t>& histogram, std::size_t bucket)
{
    return std::accumulate(histogram.begin() + static_cast<int>(bucket) + 1, histogram.end(), 0.0) /
           std::accumulate(histogram.begin(), histogram.end(), 0.0);
}

} // namespace

class LocalityTest : public QObject {
    Q_OBJECT
private slots:
    void distancesAreDepthsInAnLruStack()
    {
        std::mt19937 random(3);
        ReuseDistances distances;
        std::list<std::int64_t> stack;
        for (int step = 0; step < 3000; ++step) {
            const auto line = static_cast<std::int64_t>(random() % (1 + random() % 60));
            const auto found = std::ranges::find(stack, line);
            QCOMPARE(distances.access(line).value_or(-1),
                     found == stack.end() ? -1 : std::distance(stack.begin(), found));
            stack.remove(line);
            stack.push_front(line);
        }
    }

    void theHistogramGivesEveryCachesMisses()
    {
        const Nest nest = parsed(kMatmul);
        const LocalityProfile profile = must(profileLocality(nest, cacheOf(12)));
        QCOMPARE(profile.coverage, Coverage::Whole);
        QCOMPARE(profile.capacities,
                 (std::vector<std::int64_t>{1, 2, 4, 8, 12, 16, 32, 64, 128, 256}));
        for (std::size_t bucket = 0; bucket < profile.capacities.size(); ++bucket) {
            const CacheCounts counts = must(countCaches(nest, cacheOf(profile.capacities[bucket])));
            for (const auto& [id, own] : profile.references)
                QCOMPARE(
                    std::llround(missRatio(own.reuses, bucket) * static_cast<double>(own.accesses)),
                    counts.levels[0].missesByReference[id]);
        }
    }

    void aColumnWalkUsesAQuarterOfEachLine()
    {
        const LocalityProfile profile = must(profileLocality(parsed(kMatmul), cacheOf(16)));
        QCOMPARE(profile.references.at(kA).lineUse.usedShare(), 1.0);
        QCOMPARE(profile.references.at(kB).lineUse.usedShare(), 0.25);
        QCOMPARE(profile.references.at(kB).lineUse.lines, 16 * 16 * 16);
        // Down a column; to the top of the next; and back to the first column.
        using Strides = std::map<std::int64_t, std::int64_t>;
        QCOMPARE(profile.references.at(kB).strides,
                 (Strides{{64, 15 * 256}, {4 - 15 * 64, 15 * 16}, {-15 * 68, 15}}));
        QCOMPARE(profile.references.at(kC).strides, (Strides{{0, 15 * 256}, {4, 255}}));
    }

    void aLongRunIsSampledAndSaysSo()
    {
        const Nest nest = parsed(kMatmul, 500);
        const LocalityProfile profile =
            must(profileLocality(nest, cacheOf(16), {.mostAccesses = 80'000}));
        QCOMPARE(profile.coverage, Coverage::Sampled);
        QCOMPARE(profile.references.at(kB).lineUse.usedShare(), 0.25);

        // B's line comes back after a column of 500 lines and a row of 125; every fourth time,
        // only after all 62,500 of B.
        const std::vector<std::int64_t> reuses = must(estimateReuses(nest, cacheOf(16))).at(kB);
        const auto ratioAt = [&](std::int64_t lines) {
            return missRatio(reuses, bucketOf(lines - 1, profile.capacities));
        };
        QVERIFY(ratioAt(256) > 0.95);
        QVERIFY(std::abs(ratioAt(4096) - 0.25) < 0.02);
        QVERIFY(ratioAt(1 << 17) < 0.02);

        const Nest gather = parsed("int H[8], D[999]; for (i = 0; i < 999; i++) H[D[i]]++;");
        QCOMPARE(must(profileLocality(gather, cacheOf(16), {.mostAccesses = 99})).coverage,
                 Coverage::Start);
    }

    /// Eight evenly spaced samples would all start at the top of a row, and never reach B.
    void samplesReachEveryPartOfALoopsBody()
    {
        const Nest nest = parsed("for (i = 0; i < 64; i++) { for (j = 0; j < N; j++) A[j] = 0;"
                                 "for (j = 0; j < N; j++) B[j] = 0; }",
                                 1000);
        const auto profile = must(profileLocality(nest, cacheOf(16), {.mostAccesses = 800}));
        QCOMPARE(profile.references.size(), 2);
    }

    void sortedDataMakesABranchPredictable()
    {
        const Nest nest = parsed("int A[700], s; for (i = 0; i < 700; i++) if (A[i] > 4) s++;");
        const auto branchesFor = [&](Inputs::Kind kind) {
            return must(profileBranches(nest, {.inputs = {.kind = kind}})).branches;
        };
        const std::vector<BranchProfile> sorted = branchesFor(Inputs::Kind::Sorted);
        QCOMPARE(sorted.at(0).text, "for i");
        QCOMPARE(sorted[0].runs, 701);
        QCOMPARE(sorted[0].predicted, 700);
        QCOMPARE(sorted.at(1).taken, 300);
        QCOMPARE(sorted[1].predicted, 700 - 1 - 2); // It starts wrong, and takes two to turn.
        QVERIFY(branchesFor(Inputs::Kind::Random).at(1).predicted < 420);

        const Nest unrolled = parsed("#pragma unroll(4)\nfor (i = 1; i < 17; i++) s++;");
        QCOMPARE(must(profileBranches(unrolled)).branches.at(0).runs, 4 + 1);
    }

    void workingSetsOfMatmul()
    {
        for (const std::int64_t size : {16, 4096}) {
            const Nest nest = parsed(kMatmul, size);
            std::vector<std::int64_t> lines;
            for (const WorkingSet& set : must(workingSets(nest, 16))) {
                QVERIFY(set.isExact);
                lines.push_back(set.totalLines());
            }
            const std::int64_t row = size / 4;
            QCOMPARE(lines, (std::vector<std::int64_t>{3 * size * row, size * row + 2 * row,
                                                       size + row + 1, 3}));
        }
    }

    void workingSetOfARunIsItsDistinctLines_data()
    {
        QTest::addColumn<QString>("text");
        for (const char* text :
             {"for (i = 0; i < 30; i++) for (j = i; j >= 0; j -= 2) A[i][j] = A[j][29 - i];",
              "for (i = 0; i < 30; i++) if (i % 7 < 2) A[5*i] = 0; else B[i / 3][0] = 1;",
              "for (i = 0; i < 9; i++) for (j = 4; j < min(i, 7); j++) A[9*i + 2*j] = B[40 - 4*j];",
              "struct { char c; double x, y; } p[20]; for (i = 0; i < 20; i++) p[i].y = 0;"})
            QTest::newRow(text) << text;
    }

    void workingSetOfARunIsItsDistinctLines()
    {
        QFETCH(QString, text);
        const Nest nest = parsed(text.toStdString());
        std::set<std::int64_t> lines;
        for (Trace trace(nest); must(trace.advance());)
            lines.insert(trace.access().address / 16);
        QCOMPARE(must(workingSets(nest, 16)).at(0).totalLines(), std::ssize(lines));
    }

    void oneLineDoesMostOfTheWork()
    {
        const Nest nest = parsed("for (i = 0; i < 9; i++) {\n y[i] = 0;\n for (j = 0; j < 3; j++)\n"
                                 "y[i] += x[j]; }");
        // One access, against three times three accesses and an addition.
        QCOMPARE(workSharesByLine(nest), (std::map<int, double>{{2, 1.0 / 13}, {4, 12.0 / 13}}));
    }
};

TILESCOPE_TEST(LocalityTest)
#include "locality_test.moc"

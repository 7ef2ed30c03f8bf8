#include "core/analysis/trace.h"
#include "core/model/array_grid.h"
#include "tests/cpu/samples.h"
#include "tests/support/test.h"

#include <set>

using namespace tilescope;
using Subscripts = std::vector<std::int64_t>;

namespace {

constexpr const char* kTetrahedron =
    "float A[N];\nfor (int i = 0; i < N; i++) for (int j = 0; j < i; j++)\n"
    "  for (int k = 0; k < j; k++) A[k] = 1;";

bool isAt(const Trace& trace, const Interpreted& expected)
{
    const TracedAccess& access = trace.access();
    return access.reference == expected.reference && access.isWrite == expected.isWrite &&
           access.address == expected.address &&
           (trace.accessesSoFar().size() == 1) == expected.startsStatement;
}

std::set<Subscripts> elementsUnder(const ArrayGrid& grid, const std::vector<Cells>& rectangles)
{
    std::set<Subscripts> elements;
    for (const Cells& cells : rectangles) {
        for (std::int64_t at = 0; at < cells.rows * cells.columns; ++at) {
            const auto element = grid.subscriptsAt(cells.row + at / cells.columns,
                                                   cells.column + at % cells.columns);
            elements.insert(element.value_or(Subscripts{-1}));
        }
    }
    return elements;
}

} // namespace

class WorkTest : public QObject {
    Q_OBJECT
private slots:
    void equalsTheInterpreter()
    {
        std::mt19937 random(5);
        for (int round = 0; round < 200; ++round) {
            const std::string program = randomProgram(random);
            const Nest nest = nestOf(program);
            const std::vector<Interpreted> accesses = interpretedAccesses(nest);
            const Work work = countWork(nest);
            QVERIFY2(work.isExact && work.accesses == std::ssize(accesses), program.c_str());
            QCOMPARE(work.statements,
                     std::ranges::count(accesses, true, &Interpreted::startsStatement));
        }
    }

    void tilesThatDoNotDivideAreCountedAtAnySize()
    {
        const std::int64_t n = 100'003;
        const Work work = countWork(nestOf(tiledMatmulText(48), n));
        QVERIFY(work.isExact);
        QCOMPARE(work.statements, n * n * n);
        QCOMPARE(work.accesses, 4 * n * n * n);
        QCOMPARE(work.operations, 2 * n * n * n);
    }

    void scalarsCostNoAccess()
    {
        const Work work = countWork(
            nestOf("float A[9], s;\nfor (int i = 0; i < 8; i++) s += sqrtf(A[i + 1]) / 2;"));
        QCOMPARE(work.accesses, 8);
        QCOMPARE(work.operations, 3 * 8);
    }

    void bothSidesOfAConditionOnDataCount()
    {
        const Work work = countWork(nestOf(
            "float A[8];\nfor (int i = 0; i < 8; i++) if (A[i] > 0) A[i] = 1; else A[i] += 1;"));
        QVERIFY(!work.isExact);
        QCOMPARE(work.accesses, 8 * (1 + 1 + 2));
    }

    void longSlopesAreSampled_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<int>("n");
        QTest::addColumn<double>("statements");
        QTest::newRow("tetrahedron") << kTetrahedron << 1'000'000 << 1e18 / 6;
        QTest::newRow("a slope near one end")
            << "float A[N];\nfor (int i = 0; i < N; i++)\n"
               "  for (int j = 0; j < min(i, N / 10); j++) A[j] = 1;"
            << 1'000'000'000 << 1e16 / 2 + 9e16;
    }

    void longSlopesAreSampled()
    {
        QFETCH(QString, program);
        QFETCH(int, n);
        QFETCH(double, statements);
        const Work work = countWork(nestOf(program.toStdString(), n));
        QVERIFY(!work.isExact);
        QVERIFY(std::abs(static_cast<double>(work.statements) / statements - 1) < 1e-3);
    }

    void countsSaturate()
    {
        QCOMPARE(countWork(nestOf(matmulText("ijk"), 10'000'000)).statements, kIndexLimit);
    }
};

class TraceTest : public QObject {
    Q_OBJECT
private slots:
    void playingAndSeekingEqualTheInterpreter()
    {
        std::mt19937 random(6);
        for (int round = 0; round < 100; ++round) {
            const std::string program = randomProgram(random);
            const Nest nest = nestOf(program);
            const std::vector<Interpreted> accesses = interpretedAccesses(nest);
            Trace trace(nest, round % 2 == 0 ? std::optional(Inputs{}) : std::nullopt);
            for (const Interpreted& expected : accesses)
                QVERIFY2(must(trace.advance()) && isAt(trace, expected), program.c_str());
            QVERIFY(!must(trace.advance()));

            Trace seeker(nest);
            for (int jump = 0; jump < 10 && !accesses.empty(); ++jump) {
                const std::size_t start = jump == 0 ? 0 : random() % accesses.size();
                seeker.seek(static_cast<std::int64_t>(start));
                for (std::size_t at = start; at < std::min(start + 50, accesses.size()); ++at) {
                    QVERIFY2(must(seeker.advance()) && isAt(seeker, accesses[at]), program.c_str());
                    QCOMPARE(seeker.position(), at);
                }
            }
        }
    }

    void seeksDeepIntoAHugeRun()
    {
        // The third access of C[i][j] += A[i][k] * B[k][j] at i = 4000, j = 17, k = 4095.
        const std::int64_t n = 4096;
        const Nest nest = nestOf(matmulText("ijk"), n);
        Trace trace(nest);
        trace.seek(4 * ((4000 * n + 17) * n + 4095) + 2);
        QVERIFY(must(trace.advance()));
        QCOMPARE(trace.access().address, 4 * (n * n + 4095 * n + 17));
    }

    void everyPositionOfASampledRunHasAnAccess()
    {
        // The last iterations are far shorter than the one that was sampled in their place.
        const Nest nest = nestOf("float A[N];\nfor (int i = N - 1; i >= 0; i--)\n"
                                 "  for (int j = 0; j < i; j++)\n"
                                 "    for (int k = 0; k < j; k++) A[k] = 1;",
                                 100'000);
        Trace trace(nest);
        trace.seek(countWork(nest).accesses - 1);
        QVERIFY(must(trace.advance()));
        QVERIFY(trace.variables()[0] < 1000);
    }

    void followsDataLayoutsAndFields()
    {
        // D holds 1, 2, 3. p starts at 64, with 16 bytes an element and y in the second half.
        const Nest nest = nestOf("struct P { int x; double y; };\nint D[3]; struct P p[4];\n"
                                 "for (int i = 0; i < 3; i++) p[D[i]].y = 1;");
        Subscripts addresses;
        for (Trace trace(nest, Inputs{Inputs::Kind::Ramp}); must(trace.advance());)
            addresses.push_back(trace.access().address);
        QCOMPARE(addresses, (Subscripts{0, 88, 4, 104, 8, 120}));
    }
};

class ArrayGridTest : public QObject {
    Q_OBJECT
private slots:
    void aMatrixIsItselfAndAVectorWraps()
    {
        const ArrayGrid matrix({5, 7});
        QVERIFY(matrix.panels() == (std::vector<Cells>{{0, 0, 5, 7}}));
        QVERIFY(matrix.cellsOf({{3, 9}, {-2, 1}}) == (std::vector<Cells>{{3, 0, 2, 2}}));
        QVERIFY(matrix.cellsOf({{5, 9}, {0, 1}}).empty());
        const ArrayGrid vector({1000});
        QVERIFY(vector.rows() == 32 && vector.columns() == 32);
        QVERIFY(vector.cellOf(Subscripts{70}) == (Cells{2, 6}));
        QVERIFY(!vector.subscriptsAt(31, 8));
    }

    void everyElementHasOneCell()
    {
        std::mt19937 random(7);
        for (const Subscripts& extents : std::vector<Subscripts>{{},
                                                                 {1},
                                                                 {17},
                                                                 {300},
                                                                 {3, 200},
                                                                 {200, 3},
                                                                 {90, 1},
                                                                 {5, 4, 6},
                                                                 {2, 2, 70},
                                                                 {4, 3, 3, 3},
                                                                 {2, 1, 3, 2, 2}}) {
            const ArrayGrid grid(extents);
            std::vector<Range> box;
            std::int64_t count = 1;
            for (const std::int64_t extent : extents) {
                const auto low = static_cast<std::int64_t>(random() % extent);
                box.push_back({low / 2, low});
                count *= extent;
            }
            std::set<Subscripts> all;
            std::set<Subscripts> inBox;
            for (std::int64_t element = 0; element < count; ++element) {
                const Subscripts subscripts = subscriptsOf(extents, element);
                const Cells cell = grid.cellOf(subscripts);
                QVERIFY(grid.subscriptsAt(cell.row, cell.column) == subscripts);
                all.insert(subscripts);
                if (std::ranges::equal(box, subscripts, [](Range range, std::int64_t value) {
                        return range.low <= value && value <= range.high;
                    }))
                    inBox.insert(subscripts);
            }
            QCOMPARE(std::ssize(all), count);
            QVERIFY(elementsUnder(grid, grid.panels()) == all);
            QVERIFY(elementsUnder(grid, grid.cellsOf(box)) == inBox);
        }
    }

    void hugeArraysTakeFewRectangles()
    {
        QCOMPARE(ArrayGrid({std::int64_t{1} << 36}).panels().size(), 1);
        QCOMPARE(ArrayGrid({512, 512, 3, 3}).panels().size(), 1);
    }
};

TILESCOPE_TEST(WorkTest)
TILESCOPE_TEST(TraceTest)
TILESCOPE_TEST(ArrayGridTest)
#include "trace_test.moc"

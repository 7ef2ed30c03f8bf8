#include "core/parse/parser.h"
#include "core/schedule/dependence/witness.h"
#include "core/schedule/space/captions.h"
#include "tests/support/test.h"

using namespace tilescope;

namespace {

const char* const kSeidel = "int G[N + 1][N + 1]; for (i = 1; i <= N; i++) for (j = 1; j <= N; j++)"
                            " G[i][j] = G[i - 1][j] + G[i][j - 1];";
const char* const kSlanted = "int G[N + 1][N + 1]; for (i = 1; i <= N; i++) for (j = 0; j < N; j++)"
                             " G[i][j] = G[i - 1][j + 1] + 1;";
const char* const kProduct = "float A[N][N], B[N][N], C[N][N]; for (i = 0; i < N; i++)"
                             " for (j = 0; j < N; j++) for (k = 0; k < N; k++)"
                             " C[i][j] += A[i][k] * B[k][j];";

Result<IterationSpace> trySpace(const char* program, const char* schedule, std::int64_t size,
                                const SpaceChoice& choice = {})
{
    const Machine machine{"cpu", Cpu{}};
    const ParsedProgram parsed = must(parseProgram(program, {{"N", size}}));
    const Scheduled scheduled =
        must(applySchedule(parsed.nest, schedule, parsed.parameters, machine));
    return iterationSpaceOf(parsed.nest, scheduled, parsed.parameters, machine, choice);
}

IterationSpace spaceOf(const char* program, const char* schedule, std::int64_t size = 4,
                       const SpaceChoice& choice = {})
{
    return must(trySpace(program, schedule, size, choice));
}

QStringList legendOf(const IterationSpace& space)
{
    QStringList lines;
    for (const IterationSpace::Dependence& one : space.dependences)
        lines << QString::fromStdString(one.array + " " + one.distance + " " + kindsOf(one).text());
    lines.sort();
    return lines;
}

std::ptrdiff_t brokenIn(const IterationSpace& space)
{
    return std::ranges::count_if(space.arrows, &IterationSpace::Arrow::isBroken);
}

std::string headlineOf(const IterationSpace& space, SpaceTopic topic = SpaceTopic::Dependences)
{
    return captionOf(space, topic, 0).headline.text();
}

} // namespace

class SpaceTest : public QObject {
    Q_OBJECT

private slots:
    void findsDistancesAndWavefronts()
    {
        const IterationSpace space = spaceOf(kSeidel, "");
        QCOMPARE(space.sliceSize, 16);
        QCOMPARE(legendOf(space), (QStringList{"G (0, 1) flow", "G (1, 0) flow"}));
        QCOMPARE(headlineOf(space), "All 24 dependences point forwards in time.");
        QCOMPARE(space.waveCount, 7);
        for (const IterationSpace::Point& point : space.points)
            QCOMPARE(point.wave, point.row + point.column - 2);
    }

    void turnsWavefrontsIntoRows()
    {
        const IterationSpace space = spaceOf(kSeidel, "skew j by i 1\nreorder j i\nparallel i");
        QCOMPARE(space.bands.front().title, "j");
        QCOMPARE(space.panels.front().columns.parallel, "i");
        QCOMPARE(legendOf(space), (QStringList{"G (1, 0) flow", "G (1, 1) flow"}));
        for (const IterationSpace::Point& point : space.points) {
            QCOMPARE(point.row, point.instance.iteration[0] + point.instance.iteration[1]);
            QCOMPARE(point.wave, point.row - 2);
        }
    }

    void outlinesTilesInTheirOrder()
    {
        const IterationSpace space = spaceOf(kSeidel, "tile i j by 3 2", 5);
        QCOMPARE(space.tiles.size(), 2 * 3);
        QCOMPARE(space.panels.front().columns.title, "2*jo + ji");
        QCOMPARE(iterationText(space.points[2].instance), "i = 2, j = 1");
        QCOMPARE(iterationText(space.points[6].instance), "i = 1, j = 3");
        QCOMPARE(space.tiles.back().left, space.tiles.back().right);
    }

    void showsARefusedStepAsItWouldBe()
    {
        const IterationSpace space = spaceOf(kSlanted, "reorder j i\nunroll j");
        QCOMPARE(space.stage, 1);
        QCOMPARE(brokenIn(space), 3 * 3);
        QCOMPARE(captionOf(space, SpaceTopic::Dependences, {}).detail.text(),
                 "The bold arrow (−1, 1) would point backwards in time. In all, 9 break.");
        QCOMPARE(witnessLabelOf(space, true).text(), "i = 1, j = 1 writes G[1][1]");
        QCOMPARE(witnessLabelOf(space, false).text(), "i = 2, j = 0 reads G[1][1]");
        QCOMPARE(brokenIn(spaceOf(kSlanted, "reorder j i\nunroll j", 4, {.stage = 2})), 0);
    }

    void breaksOnlyTheArrowsBetweenTiles()
    {
        // Arrows go down and left; those from column 2 to column 1 in one row of tiles go back.
        QCOMPARE(brokenIn(spaceOf(kSlanted, "tile i j by 2")), 2);
    }

    void drawsTheLoopThatRaces()
    {
        const IterationSpace space = spaceOf(kProduct, "parallel k");
        QCOMPARE(space.loops, (std::vector<std::string>{"j", "k"}));
        QCOMPARE(witnessLabelOf(space, false).text(), "i = 0, j = 0, k = 1 adds to C[0][0]");
        QCOMPARE(brokenIn(space), 4 * 3);
    }

    void addsAWitnessFromOutsideTheSlice()
    {
        const IterationSpace other = spaceOf(kProduct, "parallel k", 4, {{"i", "j"}, {{"k", 0}}});
        QCOMPARE(iterationText(other.points.at(other.sliceSize).instance), "i = 0, j = 0, k = 1");
        QCOMPARE(sliceTextOf(other).text(), "at k = 0");
    }

    void letsSumsPointBackwards()
    {
        const IterationSpace space = spaceOf(kProduct, "reverse k");
        QCOMPARE(legendOf(space), QStringList{"C (0, −1) sum"});
        QCOMPARE(brokenIn(space), 0);
    }

    void joinsFusedLoopsInOnePanel()
    {
        const char* const program =
            "int t[N + 1][N], o[N][N];"
            "for (y = 0; y <= N; y++) for (x = 0; x < N; x++) t[y][x] = y;"
            "for (v = 0; v < N; v++) for (u = 0; u < N; u++) o[v][u] = t[v + 1][u];";
        const char* const schedule = "shift v 1\nfuse y v\nfuse x u";
        QCOMPARE(spaceOf(program, schedule, 4, {.stage = 0}).bands.size(), 2);
        const IterationSpace rows = spaceOf(program, schedule, 4, {.stage = 2});
        QCOMPARE(std::pair(rows.bands.size(), rows.panels.size()), std::pair(1UL, 2UL));
        const IterationSpace fused = spaceOf(program, schedule);
        QCOMPARE(fused.panels.size(), 1);
        QCOMPARE(legendOf(fused), QStringList{"t (0, 0) flow"});
    }

    void dropsTheArrowsOfAPrivateScalar()
    {
        const char* const program =
            "int A[N], B[N], t; for (i = 0; i < N; i++) { t = A[i]; B[i] = t; }";
        QCOMPARE(spaceOf(program, "").waveCount, 8);
        QCOMPARE(spaceOf(program, "privatize t at i").waveCount, 2);
    }

    void marksWhatDataDecides()
    {
        const IterationSpace space =
            spaceOf("int H[9], D[N]; for (i = 0; i < N; i++) H[D[i]] += 1;", "");
        QCOMPARE(legendOf(space), QStringList{"H (1) perhaps sum"});
        QCOMPARE(headlineOf(space, SpaceTopic::Wavefronts),
                 "No two of these 4 iterations may run at once.");
    }

    void drawsACornerOfAHugeSpace()
    {
        const IterationSpace space =
            spaceOf(kProduct, "tile i j k by 8\ncollapse io jo t", 20'000, {{"i", "j"}});
        QVERIFY(space.isCut);
        QCOMPARE(space.sliceSize, kSpaceSide * kSpaceSide);
        QCOMPARE(space.tiles.size(), 16);
    }

    void saysWhenThereIsNothingToDraw()
    {
        QCOMPARE(errorOf(trySpace("x = 1;", "", 4)),
                 "There are no iterations to draw. Put a statement inside a loop.");
        QCOMPARE(headlineOf(spaceOf("int A[N]; for (i = 0; i < N; i++) if (i > N) A[0] = 1;", "")),
                 "No iteration lies in this slice.");
    }
};

TILESCOPE_TEST(SpaceTest)

#include "space_test.moc"

// The CPU model, its playback and its locality figures on programs with jumps.

#include "core/analysis/trace.h"
#include "core/model/cpu/cpu_model.h"
#include "core/model/cpu/playback/cache_frame.h"
#include "core/model/cpu/timing.h"
#include "core/model/locality/branches.h"
#include "core/model/locality/work_shares.h"
#include "core/model/locality/working_set.h"
#include "tests/control/support.h"

using namespace tilescope;

namespace {

/// On the ramp, the rows have 1, 2, 3 and 4 elements.
const char* const kRagged = R"(int length[4]; float A[4][8], y[4];
for (int r = 0; r < 4; r++)
  for (int e = 0; e < length[r]; e++)
    y[r] += A[r][e];
)";

const char* const kHalves = R"(float A[8], B[8];
void part(int low, int high) {
  if (high - low == 2) {
    for (int k = 0; k < 2; k++) B[low + k] = A[low + k];
    return;
  }
  part(low, (low + high) / 2);
  part((low + high) / 2, high);
}
void kernel(void) { part(0, 8 * (int)A[0]); }
)";

std::unique_ptr<Playback> playbackOf(const char* program)
{
    const CpuModel model({std::make_shared<const Nest>(checkedNest(program)),
                          {"tiny", tinyCpu()},
                          kRamp,
                          std::make_shared<ResultCache>()});
    return must(model.playback({}));
}

} // namespace

class FollowingTest : public QObject {
    Q_OBJECT
private slots:
    void countsAndTimesWhatRuns()
    {
        const Nest nest = checkedNest(kRagged);
        const CacheCounts counts = must(estimateCaches(nest, tinyCpu(), {.inputs = kRamp}));
        QVERIFY(counts.isExact && counts.hasCauses);
        QCOMPARE(counts.accesses, 14 + 3 * 10);
        const double cycles =
            predictTime(nest, tinyCpu(), counts).coreSeconds * tinyCpu().clockGhz * 1e9;
        QVERIFY2(cycles > 10 && cycles < 500, qPrintable(QString::number(cycles)));
    }

    void estimatesALongSteadyRunFromItsStart()
    {
        const Nest nest = checkedNest(R"(
            int length[1]; float A[4096];
            for (long r = 0; r < 1000000000; r++)
              for (int e = 0; e < 64 * length[0]; e++) A[e] += 1;)");
        const CacheCounts counts =
            must(estimateCaches(nest, tinyCpu(8), {.inputs = kRamp, .buckets = 16}));
        QVERIFY(!counts.isExact);
        QCOMPARE(counts.accesses, (65 + 128) * std::int64_t{1'000'000'000});
    }

    void canBeCancelled()
    {
        const Nest nest =
            checkedNest("unsigned A[1];\nunsigned n = A[0];\nwhile (n != 0) n |= n * 3 + 1;");
        int reports = 0;
        const Result<CacheCounts> counts = countCaches(
            nest, tinyCpu(), {.causes = false}, Progress([&](double) { return ++reports < 3; }));
        QVERIFY(!counts && counts.error().kind == Diagnostic::Kind::Cancelled);
    }

    void stopsLoopsThatOnlySeemToProgress()
    {
        const Nest spinning =
            checkedNest("unsigned A[1];\nunsigned n = A[0];\nwhile (n != 0) n += 2;");
        QVERIFY(
            errorOf(countWorkByRunning(spinning, kRamp))
                .contains("endless loop: it was stopped at the limit of 268,435,456 iterations"));
        Trace trace(spinning, kRamp);
        QVERIFY(must(trace.advance()));
        QVERIFY(errorOf(trace.advance()).contains("without touching memory"));

        const Result<Work> nested = countWorkByRunning(checkedNest(R"(unsigned A[1]; float B[4096];
            for (unsigned n = A[0]; n != 0; n += 2 * A[0])
              for (int i = 0; i < 4096; i++) B[i] += B[i] * B[i];)"),
                                                       kRamp);
        QVERIFY(errorOf(nested).contains("limit of 1,000,000,000 accesses and iterations. Check "
                                         "that this is not an endless loop"));
        QCOMPARE(nested.error().span.line, 2);
    }

    void playsOnlyTheStartOfALongRun()
    {
        const auto playback = playbackOf("unsigned A[2];\nwhile (A[0] != 0) A[0] |= A[1];");
        QCOMPARE(playback->length(), 20'000'000);
        QCOMPARE(must(playback->frameAt(4, {}))->place.text(), "access 5 of the first 20,000,000");
        QCOMPARE(must(playback->timeline({})).stretches.back().end, 20'000'000);
    }

    void stepsThroughAnOpenLoop()
    {
        const auto playback = playbackOf(kRagged);
        QCOMPARE(playback->length(), 44);
        QCOMPARE(playback->units().back().text(), "loop e");
        // Row 0 makes two tests and one update, and row 1 three tests and two.
        QCOMPARE(must(playback->stepped(0, 3, true, {})), 5);
        QCOMPARE(must(playback->stepped(5, 3, true, {})), 14);
        QCOMPARE(must(playback->stepped(5, 4, true, {})), 9);
        const auto frame = must(playback->frameAt(11, {}));
        QCOMPARE(dynamic_cast<const CacheFrame&>(*frame).iteration, "r = 1, e = 1");
    }

    void stepsThroughTheCallsOfARecursion()
    {
        const auto playback = playbackOf(kHalves);
        QCOMPARE(playback->length(), 17);
        QCOMPARE(playback->units().size(), 4U);
        std::int64_t position = 0;
        for (std::int64_t expected = 1; expected < 17; expected += 2) {
            position = must(playback->stepped(position, 3, true, {}));
            QCOMPARE(position, expected);
        }
        QCOMPARE(must(playback->stepped(9, 3, false, {})), 7);
    }

    void measuresWorkingSetsAndShares()
    {
        const Nest nest = checkedNest(kRagged);
        std::vector<std::int64_t> lines;
        for (const WorkingSet& set : must(workingSets(nest, 16, kRamp)))
            lines.push_back(set.isExact ? set.totalLines() : -1);
        QCOMPARE(lines, (std::vector<std::int64_t>{6, 3, 3}));
        // Line 4 makes three accesses and one addition, ten times.
        const std::map<int, double> shares = workSharesByLine(nest, kRamp);
        QVERIFY(shares.at(4) > 0.55 && shares.at(4) <= 40.0 / 54);
    }

    void takesNoLoopTestAfterABreak()
    {
        const Nest nest = checkedNest(
            "int A[8];\nfor (int i = 0; i < 8; i++) if (A[i] == 3) break; else A[i] = 0;");
        const BranchLocality locality = must(profileBranches(nest, {.inputs = kRamp}));
        QCOMPARE(locality.branches.size(), 2U);
        QCOMPARE(locality.branches[0].runs, 3);
        QCOMPARE(locality.branches[0].taken, 3);
    }
};

TILESCOPE_TEST(FollowingTest)
#include "following_test.moc"

#include "core/analysis/input_ranges.h"
#include "core/ir/printer.h"
#include "core/ir/setup.h"
#include "core/model/cpu/counts.h"
#include "core/schedule/schedule.h"
#include "tests/control/support.h"

#include <thread>

using namespace tilescope;

namespace {

std::string withSetup(const std::string& setup, const std::string& kernel)
{
    return "int D[8]; long X[8], Y[8];\nint main(void) {\n" + setup + "\n#pragma kernel\n" +
           kernel + "\n}\n";
}

const char* const kFill = "for (int i = 0; i < 8; i++) { D[i] = 7 - i; X[i] = i * i; }";
const char* const kGather = "for (int i = 0; i < 8; i++) Y[i] += X[D[i]];";
const char* const kCopy = "for (int i = 0; i < 8; i++) Y[i] = D[i];";
const std::vector<double> kGathered{49, 36, 25, 16, 9, 4, 1, 0};

} // namespace

class SetupTest : public QObject {
    Q_OBJECT
private slots:
    void givesArraysTheirValuesAndIsNotCounted()
    {
        const Nest nest = withInputRanges(checkedNest(withSetup(kFill, kGather)));
        QCOMPARE(resultIn(nest, "Y"), kGathered);
        QCOMPARE(must(countCaches(nest, tinyCpu())).accesses, 32);
        QVERIFY(variedInputRanges(nest, {})[*nest.findArray("D")].empty());
    }

    void survivesStepsAndPrinting()
    {
        const Scheduled scheduled =
            must(applySchedule(checkedNest(withSetup(kFill, kGather)),
                               "split i 4; stage Y at io; pad X 2", {}, {"cpu", tinyCpu()}));
        QVERIFY(!scheduled.firstSkipped());
        QCOMPARE(resultIn(*scheduled.nest, "Y"), kGathered);
        const Nest printed = checkedNest(printNest(*scheduled.nest).text);
        QCOMPARE(resultIn(printed, "Y"), kGathered);
        QCOMPARE(must(countCaches(printed, tinyCpu())).accesses,
                 must(countCaches(*scheduled.nest, tinyCpu())).accesses);
    }

    void runsOnceForAllCopiesAndThreads()
    {
        const Nest nest = checkedNest(withSetup(kFill, kGather));
        std::array<std::shared_ptr<const ArrayValues>, 4> values;
        {
            std::vector<std::jthread> threads;
            threads.reserve(values.size());
            for (auto& own : values)
                threads.emplace_back(
                    [&own, copy = nest] { own = valuesAfter(copy.setup, {}).value(); });
        }
        QCOMPARE(std::ranges::count(values, values[0]), 4);
    }

    void reportsItsFailureOnlyWhereValuesAreNeeded()
    {
        const std::string faulty = std::string(kFill) + "\nD[D[0] + 1] = 0;";
        const Nest gather = checkedNest(withSetup(faulty, kGather));
        QVERIFY(errorOf(Interpreter(gather).runToEnd()).contains("outside 0 to 7"));
        QVERIFY(errorOf(countCaches(gather, tinyCpu())).contains("outside 0 to 7"));
        QCOMPARE(must(countCaches(checkedNest(withSetup(faulty, kCopy)), tinyCpu())).accesses, 16);
    }

    void refusesTooMuchWorkAtOnce()
    {
        const Nest nest = checkedNest(
            withSetup("for (int i = 0; i < 2000000000; i++) D[i % 8] ^= i & 7;", kGather));
        QVERIFY(errorOf(runSetup(nest, {})).contains("more than 500,000,000 statements"));
    }

    void canBeCancelledAndTriedAgain()
    {
        const Nest nest =
            checkedNest(withSetup("for (int i = 0; i < 100000; i++) D[i % 8] = 5;", kCopy));
        const Result<void> stopped = runSetup(nest, kRamp, Progress([](double) { return false; }));
        QVERIFY(!stopped && stopped.error().kind == Diagnostic::Kind::Cancelled);
        QCOMPARE(resultIn(nest, "Y"), std::vector<double>(8, 5));
    }

    void failsIfThereIsNoCode()
    {
        Nest nest = checkedNest("int A[2];\nA[0] = A[1];");
        nest.arrays[0].isSetUp = true;
        QVERIFY(errorOf(Interpreter(nest).runToEnd()).contains("No code sets up A."));
    }
};

TILESCOPE_TEST(SetupTest)
#include "setup_test.moc"

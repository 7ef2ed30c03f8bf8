#include "tests/cli/support.h"

#include <QJsonArray>

using namespace tilescope;

namespace {

const std::string kPrefixSumFile = "program: |\n"
                                   "  float a[4];\n"
                                   "  for (int i = 1; i < 4; i++) a[i] += a[i - 1];\n";

} // namespace

class RunningTest : public QObject {
    Q_OBJECT
private slots:
    void runChecksAndTimes()
    {
        const Scratch folder;
        const std::string file = folder.write("sum.tile", kPrefixSumFile);
        const Session run = typed({"run", file, "--json", "--inputs", "ramp"});
        const QJsonDocument result = run.json();
        QCOMPARE(run.status, 0);
        QCOMPARE(result["correct"], QJsonValue(true));
        QCOMPARE(result["checksums"]["a"].toDouble(), 1 * 1 + 2 * 3 + 3 * 6 + 4 * 10);
        QVERIFY(result["seconds"]["min"].toDouble() <= result["seconds"]["median"].toDouble());
        QVERIFY(result["seconds"]["median"].toDouble() <= result["seconds"]["max"].toDouble());
        QCOMPARE(result["predicted_misses"]["l1"].toInt(), 1);
        const QString words = typed({"run", file}).out;
        VERIFY_CONTAINS(words, "There is no schedule, so there is nothing to compare");
        QVERIFY(!words.contains("correct", Qt::CaseInsensitive));
        const std::string unrolled =
            folder.write("unrolled.tile", kPrefixSumFile + "schedule: unroll i\n");
        VERIFY_CONTAINS(typed({"run", unrolled}).out, "All 4 results are exactly those of");
    }

    void aWrongResultExitsWithOne()
    {
        const Scratch folder;
        const std::string file =
            folder.write("sum.tile", kPrefixSumFile + "schedule: force reverse i\n");
        const Session run = typed({"run", file, "--inputs", "ramp"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "a[3] is 7, and should be 10.");
        VERIFY_CONTAINS(run.err, "The result is wrong. 2 of 4 results differ");
        QCOMPARE(
            typed({"run", file, "--json"}).json()["wrong"][0]["elements"][1]["element"][0].toInt(),
            3);
    }

    void anUnverifiedResultIsNotCorrect()
    {
        const Scratch folder;
        const Session run =
            typed({"run", folder.write("nan.tile", "program: a[0] = logf(-a[0]);"), "--json"});
        QCOMPARE(run.json()["correct"], QJsonValue(false));
        QCOMPARE(run.json()["verdict"].toString(), "unverified");
        VERIFY_CONTAINS(run.err, "The result is unverified.");
    }

    void aSweepAndALadderSayWhatIsUnverified()
    {
        const Scratch folder;
        const std::string file = folder.write(
            "nan.tile", "params: {T: 2}\nschedule: split i T io ii\n"
                        "program: float a[8]; for (i = 0; i < 8; i++) a[i] = logf(-a[i]);");
        const std::string table = folder.write("sweep.csv", "");
        const Session sweep = typed({"sweep", file, "--over", "T=2", "--measure", "-o", table});
        VERIFY_CONTAINS(sweep.out, "Best by gflops: T = 2 (unverified).");
        QFile csv(QString::fromStdString(table));
        QVERIFY(csv.open(QFile::ReadOnly));
        VERIFY_CONTAINS(QString(csv.readAll()), "The result is unverified.");
        QCOMPARE(typed({"sweep", file, "--over", "T=2", "--measure", "--json"})
                     .json()["best"]["verdict"]
                     .toString(),
                 "unverified");
        VERIFY_CONTAINS(typed({"ladder", file}).out, "split i T io ii (unverified)");
    }

    void anEmittedNestIsInputAgain()
    {
        const Scratch folder;
        const QString nest = typed({"emit", "matmul-tiled", "--as", "nest"}).out;
        VERIFY_CONTAINS(nest, "4*io + ii");
        const QString file = "program: |\n  " + QString(nest).replace("\n", "\n  ");
        QCOMPARE(
            typed({"emit", folder.write("again.tile", file.toStdString()), "--as", "nest"}).out,
            nest);
    }

    void emitFollowsTheNest()
    {
        VERIFY_CONTAINS(typed({"emit", "matmul-cuda"}).out, "__syncthreads();");
        VERIFY_CONTAINS(typed({"emit", "matmul-tiled", "--json"}).json()["source"].toString(),
                        "int main(");
        QVERIFY(!typed({"emit", "matmul-tiled", "--kernel"}).out.contains("int main("));
    }

    void probedCeilingsPlaceARun()
    {
        const QJsonDocument ceilings = typed({"probe", "--threads", "1", "--json"}).json();
        const QJsonArray levels = ceilings["levels"].toArray();
        QCOMPARE(levels.last()["name"].toString(), "DRAM");
        QCOMPARE(ceilings["pointer_chase"][1]["bytes"].toInt(), 8192);

        // Two operations for four accesses of four bytes.
        const QJsonValue roofline =
            typed({"run", "matmul-naive", "-D", "N=8", "--roofline", "--json"}).json()["roofline"];
        QCOMPARE(roofline["levels"][0]["operations_per_byte"].toDouble(), 0.125);
        QCOMPARE(roofline["levels"][0]["gflops"].toDouble(),
                 0.125 * levels.first()["gigabytes_per_second"].toDouble());
        QCOMPARE(roofline["peak_gflops"], ceilings["gflops"]["float"]);
    }

    void doctorSaysWhatIsThere()
    {
        const Session here = typed({"doctor", "--json"});
        QCOMPARE(here.status, 0);
        QCOMPARE(here.json()["runs_cpu"], QJsonValue(true));
        QCOMPARE(here.json()["parts"]["openmp"]["found"], QJsonValue(true));
        QCOMPARE(here.json()["runs_gpu"].toBool(),
                 typed({"run", "transpose-cuda", "-D", "N=64"}).status == 0);

        const Session bare = typed({"doctor", "--via", "env CC=no-such-compiler"});
        QCOMPARE(bare.status, 3);
        VERIFY_CONTAINS(bare.out, "proved and simulated, but not run");
        VERIFY_CONTAINS(bare.out, "Install gcc, or name another in CC. (no-such-compiler)");
        VERIFY_CONTAINS(bare.err, "Real runs need a C compiler");
    }

    void badOptionsAreNamed()
    {
        const std::vector<std::pair<std::vector<std::string>, const char*>> cases{
            {{"run", "transpose", "--threads", "-1"}, "--threads must be from 0 to 1024."},
            {{"run", "transpose", "--time-limit", "nan"}, "--time-limit must be above 0"},
            {{"emit", "transpose", "--as", "pxt"}, "ptx"},
            {{"emit", "transpose", "--as", "cuda"}, "No loop is bound"},
            {{"probe", "disk"}, "gpu"}};
        for (const auto& [arguments, words] : cases) {
            const Session session = typed(arguments);
            QCOMPARE(session.status, 2);
            VERIFY_CONTAINS(session.err, words);
        }
    }
};

TILESCOPE_TEST(RunningTest)
#include "running_test.moc"

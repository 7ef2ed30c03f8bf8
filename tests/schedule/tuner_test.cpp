#include "core/search/tuner/tuner.h"
#include "tests/schedule/storage_support.h"

#include <QThread>

using namespace tilescope;

namespace {

constexpr const char* kUnevenProduct = "int A[9][18], B[18][21], C[9][21];"
                                       "for (i = 0; i < 9; i++) for (j = 0; j < 21; j++)"
                                       "for (k = 0; k < 18; k++) C[i][j] += A[i][k] * B[k][j];";
constexpr const char* kCopy = "int a[300], b[300]; for (i = 0; i < 300; i++) b[i] = a[i];";

Study studyOn(const char* machine, const std::string& program, const std::string& schedule = "")
{
    const Experiment experiment{
        .machine = must(chooseMachine(machine)), .program = program, .schedule = schedule};
    return must(prepareStudy(experiment, Scale::Real, {.schedule = {.findsRepairs = false}}));
}

Measurement taking(double seconds, Measurement::Verdict verdict = Measurement::Verdict::Correct)
{
    return {.verdict = verdict, .seconds = {seconds, seconds, seconds}, .gflops = 1 / seconds};
}

/// Tunes on a bench that runs nothing, and records what it was asked to run.
struct FakeSearch {
    std::function<Result<Measurement>(const Study&)> answer = [](const Study&) {
        return taking(1);
    };
    int mostRuns = 1000;
    std::vector<Study> runs;

    Result<Tuning> search(const Study& study)
    {
        Measure measure = [this](const Study& variant, const Progress&) {
            runs.push_back(variant);
            return answer(variant);
        };
        // With `via`, the tuner keeps the study's GPU even if this computer has one of its own.
        const Bench bench{{.via = "unused"}, [&](const RunOptions&) { return measure; }};
        return tune(
            study, bench, 1e6, [](const Tuning&) {},
            Progress([this](double) { return std::ssize(runs) < mostRuns; }));
    }
};

} // namespace

class TunerTest : public QObject {
    Q_OBJECT
private slots:
    void gpuSchedulesAreLegalAndKeepTheResults_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("step"); // One that suits the program.
        QTest::addColumn<int>("runs"); // Few if the tiles are large, since those are slow to check.
        QTest::newRow("matrix product") << kUnevenProduct << "stage C at jo in register" << 2;
        QTest::newRow("one loop") << kCopy << "split i 256" << 4;
        QTest::newRow("transpose")
            << "int A[35][9], B[9][35];"
               "for (i = 0; i < 35; i++) for (j = 0; j < 9; j++) B[j][i] = A[i][j];"
            << "stage A at io in shared" << 4;
        QTest::newRow("matrix times vector")
            << "int A[70][19], x[19], y[70];"
               "for (i = 0; i < 70; i++) for (k = 0; k < 19; k++) y[i] += A[i][k] * x[k];"
            << "stage x at ko in shared" << 2;
        QTest::newRow("batched product")
            << "int A[2][5][6], B[2][6][7], C[2][5][7];"
               "for (n = 0; n < 2; n++) for (i = 0; i < 5; i++) for (j = 0; j < 7; j++)"
               "for (k = 0; k < 6; k++) C[n][i][j] += A[n][i][k] * B[n][k][j];"
            << "bind n block.z" << 1;
        QTest::newRow("two summed loops")
            << "int I[8][12], W[3][3], O[6][10];"
               "for (y = 0; y < 6; y++) for (x = 0; x < 10; x++) for (r = 0; r < 3; r++)"
               "for (s = 0; s < 3; s++) O[y][x] += I[y + r][x + s] * W[r][s];"
            << "stage W at ro in shared" << 1;
        QTest::newRow("two statements in a time loop")
            << "int a[70], b[70]; for (t = 0; t < 3; t++) {"
               "for (i = 1; i < 69; i++) b[i] = a[i - 1] + a[i + 1];"
               "for (j = 1; j < 69; j++) a[j] = b[j]; }"
            << "bind jo block.x" << 4;
    }
    void gpuSchedulesAreLegalAndKeepTheResults()
    {
        QFETCH(QString, program);
        QFETCH(QString, step);
        QFETCH(int, runs);
        FakeSearch fake{.mostRuns = runs};
        const Study study = studyOn("h100", program.toStdString());
        const Tuning tuning = must(fake.search(study));
        QCOMPARE(tuning.failed, 0);
        QCOMPARE(std::ssize(tuning.measured), runs);
        for (const Study& run : fake.runs)
            QVERIFY2(!run.scheduled.firstSkipped(), run.experiment.schedule.c_str());
        QString schedules;
        for (const TunedSchedule& each : tuning.measured) {
            const Staged staged(program.toStdString(), each.schedule, study.machine);
            QCOMPARE(staged.problem(), "");
            QCOMPARE(staged.fault(), "");
            const QString schedule = QString::fromStdString(each.schedule);
            QVERIFY2(schedule.contains("block.x") && schedule.contains("thread.x"),
                     qPrintable(schedule));
            schedules += schedule;
        }
        QVERIFY2(schedules.contains(step), qPrintable(schedules));
    }

    void aLoopThatCarriesADependenceIsNeverBound()
    {
        const char* program = "int a[40][9]; for (i = 1; i < 40; i++) for (j = 0; j < 9; j++)"
                              "a[i][j] += a[i - 1][j];";
        const Study study = studyOn("h100", program);
        const Tuning tuning = must(FakeSearch{.mostRuns = 2}.search(study));
        for (const TunedSchedule& each : tuning.measured) {
            const Staged staged(program, each.schedule, study.machine);
            QCOMPARE(staged.problem(), "");
            QCOMPARE(staged.fault(), "");
            QVERIFY2(each.schedule.find("bind i") == std::string::npos, each.schedule.c_str());
        }
    }

    void aCpuSumsDotProductsInVectors_data()
    {
        QTest::addColumn<QString>("program");
        QTest::newRow("one sum")
            << "int x[99], y[99], s[1]; for (k = 0; k < 99; k++) s[0] += x[k] * y[k];";
        QTest::newRow("rows times rows")
            << "int A[5][70], B[7][70], C[5][7]; for (i = 0; i < 5; i++) for (j = 0; j < 7; j++)"
               "for (k = 0; k < 70; k++) C[i][j] += A[i][k] * B[j][k];";
    }
    void aCpuSumsDotProductsInVectors()
    {
        QFETCH(QString, program);
        // Every other recipe fails, so this one is run whatever the model thinks of it.
        FakeSearch fake;
        fake.answer = [&](const Study& run) {
            if (run.experiment.schedule.find("partial") == std::string::npos)
                return taking(1, Measurement::Verdict::Wrong);
            fake.mostRuns = 0;
            return taking(1);
        };
        const Tuning tuning = must(fake.search(studyOn("desktop", program.toStdString())));
        const std::string schedule = tuning.best()->schedule;
        QVERIFY2(schedule.find("vectorize kv") != std::string::npos, schedule.c_str());
        const Staged staged(program.toStdString(), schedule);
        QCOMPARE(staged.problem(), "");
        QCOMPARE(staged.fault(), "");
    }

    void theFastestOnTheBenchWins_data()
    {
        QTest::addColumn<QString>("fastStep");
        QTest::newRow("small blocks") << "split i 64 ";
        QTest::newRow("large blocks") << "split i 1024 ";
    }
    void theFastestOnTheBenchWins()
    {
        QFETCH(QString, fastStep);
        FakeSearch fake{[&](const Study& run) {
            return taking(QString::fromStdString(run.experiment.schedule).contains(fastStep) ? 1
                                                                                             : 2);
        }};
        const Tuning tuning = must(fake.search(
            studyOn("h100", "int a[8192], b[8192]; for (i = 0; i < 8192; i++) b[i] = a[i];")));
        QCOMPARE(tuning.best()->measurement.seconds.median, 1.0);
        QVERIFY(QString::fromStdString(tuning.best()->schedule).contains(fastStep));
        QCOMPARE(tuning.measured.size(), fake.runs.size());
    }

    void aWrongResultNeverWins()
    {
        FakeSearch fake;
        fake.answer = [&](const Study&) {
            return fake.runs.size() == 2 ? taking(0.1, Measurement::Verdict::Wrong) : taking(1);
        };
        const Tuning tuning = must(fake.search(studyOn("h100", kCopy)));
        QCOMPARE(tuning.failed, 1);
        QCOMPARE(tuning.best()->measurement.seconds.median, 1.0);
    }

    void theUsersOwnScheduleTakesPart()
    {
        const std::string own = "split i 96\nbind io block.x\nbind ii thread.x\n";
        FakeSearch fake{
            [&](const Study& run) { return taking(run.experiment.schedule == own ? 1 : 2); }};
        QCOMPARE(must(fake.search(studyOn("h100", kCopy, own))).best()->schedule, own);
    }

    void aForcedStepIsNeverRun()
    {
        FakeSearch fake;
        const Study study = studyOn("h100", "int a[64]; for (i = 1; i < 64; i++) a[i] += a[i - 1];",
                                    "force bind i thread.x");
        QCOMPARE(must(fake.search(study)).failed, 1);
        for (const Study& run : fake.runs)
            QVERIFY(!run.nest().hasForcedStep);
    }

    void aMissingGpuEndsTheSearchAtOnce()
    {
        const Diagnostic noGpu{.kind = Diagnostic::Kind::Missing, .message = verbatim("No GPU.")};
        FakeSearch fake{[&](const Study&) { return Failure(noGpu); }};
        const Study study = studyOn("h100", kCopy, "bind i thread.x");
        QCOMPARE(errorOf(fake.search(study)), "No GPU.");
        QCOMPARE(fake.runs.size(), 1U);
    }

    void theChartFollowsTheBestSoFar()
    {
        const Tuning tuning{
            .proposed = 7,
            .measured = {{"a", taking(0.5), 1}, {"b", taking(1), 2}, {"c", taking(0.25), 3}}};
        const Figure figure = tuningFigures(tuning, studyOn("h100", kCopy)).at(0);
        QCOMPARE(figure.title.text(), "The best so far runs at 4 GFLOP/s");
        QCOMPARE(figure.source, Source::Measured);
        QCOMPARE(figure.series.at(0).x, (std::vector<double>{1, 1, 2, 2, 3, 3}));
        QCOMPARE(figure.series.at(0).y, (std::vector<double>{2, 2, 2, 2, 2, 4}));
        QCOMPARE(figure.series.at(1).y, (std::vector<double>{2, 1, 4}));
    }

    void aSlowCountIsPassedOver()
    {
        // The user's schedule copies all of `a` in each iteration, which makes its count long.
        const Study study = studyOn("desktop",
                                    "unsigned a[2000], d[600], s[1];"
                                    "for (i = 0; i < 600; i++) s[0] = s[0] * s[0] + a[d[i]];",
                                    "stage a at i");
        const Bench bench{{.threads = 1}, [](const RunOptions&) -> Measure {
                              return [](const Study&, const Progress&) { return taking(1); };
                          }};
        const auto proposedBeforeTheFirstRun = [&](double seconds, int pauseMilliseconds) {
            bool hasRun = false;
            const Progress pausing([&](double) {
                QThread::msleep(hasRun ? 0 : pauseMilliseconds);
                return !hasRun;
            });
            return must(tune(
                            study, bench, seconds, [&](const Tuning&) { hasRun = true; }, pausing))
                .proposed;
        };
        // A short search allows each count one second. The pauses make that count take longer,
        // however fast the computer is.
        QVERIFY(proposedBeforeTheFirstRun(1, 200) < proposedBeforeTheFirstRun(1e6, 0));
    }
};

TILESCOPE_TEST(TunerTest)
#include "tuner_test.moc"

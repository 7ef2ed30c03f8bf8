#include "core/experiment/comparison.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/reference/emulated_run.h"
#include "tests/files/support.h"

using namespace tilescope;

namespace {

using RunVerdict = Measurement::Verdict;

const std::string kPlainTranspose =
    "int A[8][8], B[8][8];\n"
    "for (i = 0; i < 8; i++) for (j = 0; j < 8; j++) B[j][i] = A[i][j];\n";

/// Reverses `A` into `B`, through shared memory.
const std::string kReversingKernel =
    "#define W 32\n"
    "__global__ void flip(const int* a, int* b) {\n"
    "  __shared__ int s[W];\n"
    "  s[threadIdx.x] = a[blockIdx.x * W + threadIdx.x];\n"
    "  __syncthreads();\n"
    "  b[63 - blockIdx.x * W - (W - 1 - threadIdx.x)] = s[W - 1 - threadIdx.x];\n"
    "}\n"
    "int A[64], B[64];\n"
    "flip<<<64 / W, W>>>(A, B);\n";
const std::string kReversingLoop =
    "int B[64], A[64];\nfor (int i = 0; i < 64; i++) B[63 - i] = A[i];\n";

Study studyBeside(const std::string& program, const std::string& reference,
                  Inputs::Kind inputs = Inputs::Kind::Random, const Parameters& parameters = {})
{
    return must(prepareStudy({.parameters = parameters,
                              .machine = must(chooseMachine("toy-cache")),
                              .inputs = {inputs},
                              .program = program,
                              .reference = reference},
                             Scale::Watched));
}

Measurement emulated(const Study& study)
{
    return must(emulatedRun(study, must(referenceOf(study))));
}

QString textOfMessage(const Message& message)
{
    return QString::fromStdString(message.text());
}

} // namespace

class ReferenceTest : public QObject {
    Q_OBJECT
private slots:
    void verdicts_data()
    {
        QTest::addColumn<QString>("reference");
        QTest::addColumn<QString>("program");
        QTest::addColumn<bool>("isCorrect");
        const QString plain = QString::fromStdString(kPlainTranspose);
        QTest::newRow("other order of declarations")
            << plain
            << "int unused[3], B[8][8], A[8][8]; for (j = 0; j < 8; j++) for (i = 0; i < 8; i++) "
               "B[j][i] = A[i][j];"
            << true;
        QTest::newRow("flat arrays") << plain
                                     << "int A[64], B[64]; for (i = 0; i < 8; i++) for (j = 0; j < "
                                        "8; j++) B[8 * j + i] = A[8 * i + j];"
                                     << true;
        QTest::newRow("a copy is no transpose")
            << plain << "int A[64], B[64]; for (i = 0; i < 64; i++) B[i] = A[i];" << false;
        QTest::newRow("inputs that are subscripts")
            << "int D[50]; float X[100], Y[50]; for (i = 0; i < 50; i++) Y[i] = X[D[i]];"
            << "float Y[50], X[100]; int D[50]; for (i = 49; i >= 0; i--) { int d = D[i]; Y[i] = "
               "X[d]; }"
            << true;
        QTest::newRow("a temporary array is fused away")
            << "float A[9], T[9], B[9]; for (i = 0; i < 9; i++) T[i] = 2 * A[i]; for (i = 0; i < "
               "9; i++) B[i] = T[i] + 1;"
            << "float A[9], B[9]; for (i = 0; i < 9; i++) B[i] = 2 * A[i] + 1;" << true;
        QTest::newRow("a temporary scalar ends with another value")
            << "int A[9], B[9], t; for (i = 0; i < 9; i++) { t = A[i] + i; B[i] = t; }"
            << "int A[9], B[9], t; for (i = 8; i >= 0; i--) { t = A[i] + i; B[i] = t; }" << true;
        QTest::newRow("a scalar input")
            << "float alpha, X[9]; for (i = 0; i < 9; i++) X[i] *= alpha;"
            << "float X[9], alpha; for (i = 0; i < 9; i++) X[i] = alpha * X[i];" << true;
        QTest::newRow("64-bit integers differ in the last bit")
            << "long A[2]; A[0] = 4611686018427387904L + A[1];"
            << "long A[2]; A[0] = 4611686018427387905L + A[1];" << false;
        for (const QString type : {"float", "double"}) {
            const QString start = type + " A[3000], s; ";
            const QString sum = start + "for (i = 0; i < 3000; i++) s += A[i] / 3;";
            QTest::addRow("%s summed backwards", qPrintable(type))
                << sum << start + "for (i = 2999; i >= 0; i--) s += A[i] / 3;" << true;
            QTest::addRow("%s divided once", qPrintable(type))
                << sum << start + "for (i = 0; i < 3000; i++) s += A[i]; s /= 3;" << true;
            QTest::addRow("%s lacks one term", qPrintable(type))
                << sum << start + "for (i = 2999; i > 0; i--) s += A[i] / 3;" << false;
        }
        QTest::newRow("an exact sum lacks a millionth")
            << "float A[300000], s; for (i = 0; i < 300000; i++) s += A[i];"
            << "float A[300000], s; for (i = 0; i < 300000; i++) s += A[i]; s -= 1;" << false;
        QTest::newRow("floats summed in double")
            << "float A[999]; double s; for (i = 0; i < 999; i++) s += A[i] / 3.0;"
            << "float A[999]; double s; for (i = 998; i >= 0; i--) s += A[i] / 3.0;" << true;
        QTest::newRow("not a number")
            << "float A[4], B[4]; for (i = 0; i < 4; i++) B[i] = A[i] / 3;"
            << "float A[4], B[4]; for (i = 0; i < 4; i++) B[i] = sqrtf(-A[i]);" << false;
    }

    void verdicts()
    {
        QFETCH(QString, reference);
        QFETCH(QString, program);
        QFETCH(bool, isCorrect);
        const Measurement run =
            emulated(studyBeside(program.toStdString(), reference.toStdString()));
        QVERIFY2(run.verdict == (isCorrect ? RunVerdict::Correct : RunVerdict::Wrong),
                 run.howChecked.text().c_str());
        QVERIFY(run.isCompared);
    }

    void kernelsAndLoopsCheckEachOther()
    {
        QCOMPARE(emulated(studyBeside(kReversingKernel, kReversingLoop)).verdict,
                 RunVerdict::Correct);
        QCOMPARE(emulated(studyBeside(kReversingLoop, kReversingKernel)).verdict,
                 RunVerdict::Correct);
        QCOMPARE(emulated(studyBeside(withChange(kReversingKernel, "64 / W", "1"), kReversingLoop))
                     .verdict,
                 RunVerdict::Wrong);
        QCOMPARE(studyBeside(kReversingKernel, "").tileParameters, std::vector<std::string>{"W"});
    }

    void aKernelWithARaceIsNeitherCorrectNorAReference()
    {
        const Study racy =
            studyBeside(withChange(kReversingKernel, "__syncthreads();", ""), kReversingLoop);
        const Result<Measurement> run = emulatedRun(racy, must(referenceOf(racy)));
        QCOMPARE(run.error().kind, Diagnostic::Kind::Refusal);
        QVERIFY(liveVerdictOf(racy, nullptr).isWrong());
        QCOMPARE(liveVerdictOf(studyBeside(kReversingKernel, ""), &racy).state,
                 LiveVerdict::State::Undecided);
    }

    void bothStartFromTheSetupOfTheProgram()
    {
        const std::string host = "for (int n = 0; n < 64; n++) A[n] = 3 * A[n] + n;\n";
        const std::string kernel = withChange(kReversingKernel, "flip<<<", host + "flip<<<");
        const auto verdictBeside = [](const std::string& program, const std::string& reference) {
            return emulated(studyBeside(program, reference)).verdict;
        };
        QCOMPARE(verdictBeside(kernel, kReversingLoop), RunVerdict::Correct);
        QCOMPARE(verdictBeside(kernel, withChange(kReversingLoop, "for", host + "for")),
                 RunVerdict::Correct);
        QCOMPARE(verdictBeside(kReversingLoop, kernel), RunVerdict::Correct);
        // Its own set-up code gives the reference only `last`, which the program lacks.
        const std::string whole =
            "int last, A[64], B[64];\nint main() {\n"
            "  for (int i = 0; i < 64; i++) { A[i] = -1; if (i * i > last) last = i * i; }\n"
            "#pragma kernel\n"
            "  for (int i = 0; i < 64; i++) B[63 - i] = A[i] + last - 63 * 63;\n}\n";
        QCOMPARE(verdictBeside(kernel, whole), RunVerdict::Correct);
        QCOMPARE(verdictBeside(kReversingLoop, whole), RunVerdict::Correct);
    }

    void variedInputsShowWhatARampHides()
    {
        // On a ramp, an 8 x 8 matrix is symmetric, since 8 % 7 is 1.
        const Measurement run =
            emulated(studyBeside(withChange(kPlainTranspose, "B[j][i]", "B[i][j]"), kPlainTranspose,
                                 Inputs::Kind::Ramp));
        QCOMPARE(run.verdict, RunVerdict::Wrong);
        VERIFY_CONTAINS(textOfMessage(run.howChecked), "The stated inputs hide the error");
    }

    void withoutAReferenceNothingIsCompared()
    {
        const Measurement run = emulated(studyBeside(
            "int a[4]; for (i = 1; i < 4; i++) a[i] += a[i - 1];", "", Inputs::Kind::Ramp));
        QCOMPARE(run.checksums.at("a"), 1 * 1 + 2 * 3 + 3 * 6 + 4 * 10);
        QVERIFY(!run.isCompared);
        VERIFY_CONTAINS(textOfMessage(run.howChecked), "nothing to compare");
    }

    void schedulesAreComparedWithTheirProgram()
    {
        VERIFY_CONTAINS(textOfMessage(emulated(studyOfText(kTiledTranspose)).howChecked),
                        "All 64 results are exactly those of the unscheduled program.");
        const std::string sum =
            "program: 'int a[4]; for (i = 1; i < 4; i++) a[i] += a[i - 1];'\nschedule: force ";
        QCOMPARE(emulated(studyOfText(sum + "reverse i")).verdict, RunVerdict::Wrong);
        QCOMPARE(emulated(studyOfText(sum + "parallel i")).verdict, RunVerdict::Unverified);
    }

    void unsuitableReferences_data()
    {
        QTest::addColumn<QString>("reference");
        QTest::addColumn<QString>("error");
        QTest::newRow("size")
            << "int A[8][8];\nint B[9];\nB[0] = A[0][0];"
            << "2:5: The reference has int B[9], but the program has int B[8][8].";
        QTest::newRow("type") << "float B[64];\nB[0] = 1;"
                              << "1:7: The reference has float B[64], but";
        QTest::newRow("result") << "int A[64], C[64];\nC[0] = A[0];"
                                << "1:12: The reference writes C, which the program does not have.";
        QTest::newRow("input") << "int X[64], B[64];\nB[0] = X[0];"
                               << "1:5: The reference reads X, which the program does not have.";
        QTest::newRow("no result") << "int A[64], s;\ns = A[0];"
                                   << "The reference writes nothing that the program has too.";
        QTest::newRow("syntax") << "int B[64];\n\nB[0] = ;" << "3:8: ";
        QTest::newRow("bounds") << "int B[64];\nfor (i = 0; i <= 64; i++) B[i] = 0;" << "2:";
    }

    void unsuitableReferences()
    {
        QFETCH(QString, reference);
        QFETCH(QString, error);
        const Result<Reference> found =
            referenceOf(studyBeside(kPlainTranspose, reference.toStdString()));
        VERIFY_CONTAINS(placedErrorOf(found), error);
        QCOMPARE(found.error().span.text, Span::Text::Reference);
    }

    void emulatingHasLimitsAndCanBeCancelled()
    {
        const auto runOf = [](const std::string& program, const EmulationLimits& limits,
                              const Progress& progress = {}) {
            const Study study = studyBeside(program, "");
            return errorOf(emulatedRun(study, {study.original}, limits, progress));
        };
        const std::string loops =
            "int s; for (i = 0; i < 1000; i++) for (j = 0; j < 1000; j++) s += 1;";
        VERIFY_CONTAINS(runOf(loops, {.statements = 999}),
                        "1,000,000 statements, and the limit for emulating is 999.");
        VERIFY_CONTAINS(runOf("int A[2000]; A[0] = 1;", {.statements = 1000}),
                        "2,000 elements, and the limit for emulating is 100.");
        VERIFY_CONTAINS(runOf(loops, {.seconds = 0}), "stopped at the time limit");
        QCOMPARE(runOf(loops, {}, Progress([](double) { return false; })), "Cancelled.");
    }

    void theReferenceIsSavedAndPatched()
    {
        const std::string text =
            "# Mine.\n" + kSmallTranspose + "reference: |\n  float B[N][N];\n  B[0][0] = 1;\n";
        Experiment experiment = must(parseExperiment(text));
        QCOMPARE(experiment.reference, "float B[N][N];\nB[0][0] = 1;\n");
        QCOMPARE(experimentText(experiment, text), text);
        const Span place = spanInFile(text, {Span::Text::Reference, 2, 1, 1});
        QCOMPARE(place.line, std::ranges::count(text, '\n'));
        QCOMPARE(place.column, 3);
        experiment.reference.clear();
        QCOMPARE(experimentText(experiment, text), "# Mine.\n" + kSmallTranspose);
    }

    void aWrongEditIsNotPraised()
    {
        const Study pinned = studyBeside(kPlainTranspose, "", Inputs::Kind::Ramp);
        // On a ramp, A[i][j] and B[i][j] start as (i + j) % 7 + 1, so the edit must add something.
        const Study edited = studyBeside("int A[8][8], B[8][8];\nfor (i = 0; i < 4; i++) for (j = "
                                         "0; j < 8; j++) B[j][i] = A[i][j] + j / 7;",
                                         "", Inputs::Kind::Ramp);
        QCOMPARE(textOfMessage(comparisonBetween(pinned, edited).headline),
                 "The edit computes other results. B[7][0] is 2, and should be 1.");
        const Comparison other =
            comparisonBetween(pinned, studyBeside("float X[4]; X[0] = 1;", ""));
        QCOMPARE(other.verdict->state, LiveVerdict::State::Undecided);
        VERIFY_CONTAINS(textOfMessage(other.subtitle), "results not compared");
    }

    void thePinnedVersionFollowsSizesButKeepsItsTiles()
    {
        const std::string tiled =
            "int A[N][N], B[N][N];\nfor (io = 0; io < N / T; io++) for (j = 0; j < N; j++)\n"
            "  for (ii = 0; ii < T; ii++) B[j][io * T + ii] = A[io * T + ii][j];";
        const auto at = [&](std::int64_t size, std::int64_t tile) {
            return studyBeside(tiled, "", Inputs::Kind::Random, {{"N", size}, {"T", tile}});
        };
        const Study pinned = at(8, 4);
        QCOMPARE(liveVerdictOf(at(16, 4), &pinned).state, LiveVerdict::State::Agrees);
        QCOMPARE(liveVerdictOf(at(16, 8), &pinned).state, LiveVerdict::State::Agrees);
        QCOMPARE(liveVerdictOf(at(16, 5), &pinned).state, LiveVerdict::State::Wrong);
    }
};

TILESCOPE_TEST(ReferenceTest)
#include "reference_test.moc"

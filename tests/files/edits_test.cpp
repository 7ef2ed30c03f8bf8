#include "core/experiment/edits.h"
#include "core/experiment/examples.h"
#include "core/experiment/wording.h"
#include "tests/files/support.h"

using namespace tilescope;

class EditsTest : public QObject {
    Q_OBJECT
private slots:
    void theOtherScaleFollowsToAnotherKindOfMachine()
    {
        Experiment experiment = must(parseExperiment(*exampleText("matmul-tiled")));
        const auto namesAfter = [&](Scale scale, const char* name) {
            changeMachine(experiment, scale, must(chooseMachine(name)));
            return experiment.machineAt(Scale::Watched).name + " " +
                   experiment.machineAt(Scale::Real).name;
        };
        QCOMPARE(namesAfter(Scale::Real, "desktop"), "toy-cache desktop");
        QCOMPARE(namesAfter(Scale::Watched, "toy-accelerator"), "toy-accelerator toy-accelerator");
        QCOMPARE(namesAfter(Scale::Real, "eyeriss"), "toy-accelerator eyeriss");
        QCOMPARE(namesAfter(Scale::Real, "h100"), "h100 h100");
        QCOMPARE(namesAfter(Scale::Watched, "toy-cache"), "toy-cache host");
    }

    void stepsForAnAcceleratorHoldWhereAFileKeptACpu()
    {
        const Study study =
            studyOfText(std::string(*exampleText("weight-stationary")) + "real: {machine: host}\n",
                        Scale::Real);
        QCOMPARE(study.machine.name, "toy-accelerator");
        QCOMPARE(appliedSteps(study).size(), 5);
    }

    void aSizeThatTheNewProgramDefinesIsItsOwn_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("kept");
        QTest::newRow("macro") << "float A[N];" << "#define N 100\nfloat A[N];" << "T = 8";
        QTest::newRow("constant") << "" << "const int M = 2, N = 100;" << "T = 8";
        QTest::newRow("changed") << "#define N 10" << "#define N 100" << "T = 8";
        QTest::newRow("unchanged") << "#define N 10\n" << "#define N 10\nint x;" << "N = 64, T = 8";
        QTest::newRow("comment") << "" << "// #define N 100" << "N = 64, T = 8";
        QTest::newRow("local") << "" << "void f() { int N = 3; }" << "N = 64, T = 8";
        QTest::newRow("unused") << "float A[N];" << "float A[4];" << "N = 64, T = 8";
    }

    void aSizeThatTheNewProgramDefinesIsItsOwn()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        Experiment experiment = must(parseExperiment(kSmallTranspose));
        experiment.program = before.toStdString();
        changeProgram(experiment, after.toStdString());
        QCOMPARE(experiment.program, after.toStdString());
        QTEST(QString::fromStdString(parametersText(experiment.parametersAt(Scale::Real))), "kept");
    }
};

TILESCOPE_TEST(EditsTest)
#include "edits_test.moc"

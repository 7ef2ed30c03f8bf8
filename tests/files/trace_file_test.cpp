#include "core/experiment/experiment_file.h"
#include "core/experiment/trace_study.h"
#include "core/figures/catalogue.h"
#include "core/machine/machine_edit.h"
#include "tests/files/support.h"

using namespace tilescope;

namespace {

constexpr const char* kThreeAccesses = "==1== Lackey\n L 10,4\n S 7ff000010,4\n L 1e,4\n";

Experiment reopened(const Scratch& scratch, const std::string& name)
{
    return must(parseExperiment(scratch.read(name),
                                std::filesystem::path(scratch.path(name)).parent_path()));
}

} // namespace

class TraceFileTest : public QObject {
    Q_OBJECT
private slots:
    void everyChartThatSuitsATraceCanBeMade()
    {
        const Scratch scratch;
        Experiment experiment = experimentOnTrace(scratch.write("run.trace", kThreeAccesses));
        experiment.machine = must(chooseMachine("toy-cache"));
        const Study study = must(prepareStudy(experiment, Scale::Watched));
        QVERIFY(
            study.notes.at(0).text().starts_with("Loads and stores that straddle lines of L1: 1."));
        QVERIFY(!study.has(Feature::RealRuns));
        const std::vector<Trial> trials;
        QCOMPARE(figuresFor(study).size(), 9);
        for (const FigureKind* kind : figuresFor(study))
            QVERIFY2(!must(makeFigure(*kind, {study, trials, Effort::Exact, {}})).series.empty(),
                     kind->name.c_str());
    }

    void refusesWhatNeedsCode()
    {
        const auto problemOf = [](const std::string& text) {
            return errorOf(parseExperiment(text).and_then(
                [](const Experiment& own) { return prepareStudy(own, Scale::Watched); }));
        };
        VERIFY_CONTAINS(problemOf("trace: a.din\nschedule: unroll i"), "no code to transform");
        VERIFY_CONTAINS(problemOf("trace: a.din\nprogram: x = 1;"), "both a program and");
        VERIFY_CONTAINS(problemOf("trace: a.din\nmachine: t4"), "only on a CPU");
        VERIFY_CONTAINS(problemOf("trace: a.txt"), "ends in .trace or .din");
    }

    void aSavedFileFindsItsTraceFromAnyFolder()
    {
        const Scratch scratch;
        Experiment experiment = experimentOnTrace(scratch.write("run.trace", kThreeAccesses));
        must(experiment.setMachineKeys(Scale::Watched, {{"L1.replace", "fifo"}}));
        const std::string text = must(saveExperiment(experiment, scratch.path("a.tile")));
        QVERIFY(text.find("\ntrace: run.trace\n") != std::string::npos);
        QVERIFY(reopened(scratch, "a.tile") == experiment);
        std::filesystem::create_directory(scratch.path("other"));
        must(saveExperiment(experiment, scratch.path("other/b.tile"), "# mine\n" + text,
                            scratch.path()));
        QVERIFY(reopened(scratch, "other/b.tile") == experiment);
        QVERIFY(scratch.read("other/b.tile").starts_with("# mine\n"));
    }

    void savingKeepsATraceWhoseFileHasChanged()
    {
        const Scratch scratch;
        const Experiment experiment = experimentOnTrace(scratch.write("run.trace", kThreeAccesses));
        must(prepareStudy(experiment, Scale::Watched));
        scratch.write("run.trace", " L 0,1\n");
        must(saveExperiment(experiment, scratch.path("run.tile")));
        QCOMPARE(scratch.read("run.trace"), " L 0,1\n");
        QCOMPARE(scratch.read("run-2.trace"), " L 10,4\n S 7ff000010,4\n L 1e,4\n");
        QCOMPARE(reopened(scratch, "run.tile").trace->path().filename().string(), "run-2.trace");
    }
};

TILESCOPE_TEST(TraceFileTest)
#include "trace_file_test.moc"

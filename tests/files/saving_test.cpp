#include "core/base/text_file.h"
#include "core/experiment/experiment_file.h"
#include "tests/files/support.h"

#include <random>
#include <unistd.h>

using namespace tilescope;
namespace fs = std::filesystem;

namespace {

const std::string kTeachersFile = R"(# Week 3: tiling.
title: Copy   # shown in the window
params:
  N: 0x10     # rows
  # Try 2 and 8.
  T: 4
machine:
  kind: cpu
  levels:
    - {name: L1, size: 1KB, line: 32, ways: 2}   # tiny

program: |    # plain C
  for (int i = 0; i < N; i++)
    B[i] = A[i];  // copy
# Students start here.
schedule: |
  split i T io ii
# The end.
)";

std::string savedAfter(const std::string& text, const std::function<void(Experiment&)>& change)
{
    Experiment experiment = must(parseExperiment(text));
    change(experiment);
    return experimentText(experiment, text);
}

CacheLevel& firstLevelOf(Experiment& experiment)
{
    return std::get<Cpu>(experiment.machine.machine.hardware).levels[0];
}

/// Pieces that mean something to YAML, in any order.
std::string awkwardText(std::mt19937& random)
{
    const std::array pieces{"a", " ",    "\n",  "\n  ", "#",  " #", ": ", "- ",  "\"",
                            "'", "\\",   "{",   "]",    "|",  "&x", "*x", "\t",  "\r",
                            "é", "null", "---", "%",    "12", ", ", "~",  "\n\t"};
    std::string text;
    for (auto count = random() % 6; count > 0; --count)
        text += pieces[random() % pieces.size()];
    return text;
}

std::string withoutBlankEnd(const std::string& text)
{
    return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT
private slots:
    void changesOnlyWhatChanged()
    {
        const auto check = [](const std::function<void(Experiment&)>& change,
                              const std::string& from, const std::string& to) {
            QCOMPARE(QString::fromStdString(savedAfter(kTeachersFile, change)),
                     QString::fromStdString(withChange(kTeachersFile, from, to)));
        };
        check([](Experiment&) {}, "", "");
        check([](Experiment& e) { e.setParameter(Scale::Watched, "T", 8); }, "T: 4", "T: 8");
        check([](Experiment& e) { e.setParameter(Scale::Watched, "N", 32); }, "0x10", "32");
        check([](Experiment& e) { e.setParameter(Scale::Watched, "U", 2); }, "T: 4\n",
              "T: 4\n  U: 2\n");
        check([](Experiment& e) { e.title = "Copy: #2"; }, "Copy ", "\"Copy: #2\" ");
        check([](Experiment& e) { firstLevelOf(e).ways = 4; }, "ways: 2", "ways: 4");
        check([](Experiment& e) { firstLevelOf(e).writesBack = false; }, "ways: 2",
              "ways: 2, write: through");
        check([](Experiment& e) { e.program += "B[0] = 1;\n"; }, "copy\n", "copy\n  B[0] = 1;\n");
        check([](Experiment& e) { e.schedule += "unroll ii\n"; }, "io ii\n",
              "io ii\n  unroll ii\n");
        check([](Experiment& e) { e.schedule.clear(); }, "schedule: |\n  split i T io ii\n", "");
        check([](Experiment& e) { e.setParameter(Scale::Real, "N", 64); }, "io ii\n",
              "io ii\nreal:\n  params: {N: 64}\n");
    }

    void keepsCommentsAroundTextFromSlides()
    {
        QCOMPARE(savedAfter(kTeachersFile, [](Experiment& e) { e.schedule = "unroll\u00A0i\n"; }),
                 withChange(kTeachersFile, "split i T io ii", "unroll\u00A0i"));
    }

    void keepsWindowsLineEnds()
    {
        QCOMPARE(savedAfter("# hi\r\nparams: {N: 1}\r\n", [](Experiment& e) { e.title = "x"; }),
                 "# hi\r\nparams: {N: 1}\r\ntitle: x\r\n");
    }

    void keepsJsonJson()
    {
        QCOMPARE(savedAfter(R"({"params": {"N": 4}})",
                            [](Experiment& e) {
                                e.parameters = {{"N", 8}};
                                e.program = "x;\n";
                            }),
                 R"({"params": {"N": 8}, "program": "x;\n"})"
                 "\n");
    }

    void keepsTheCommentsOfAFileThatItCannotPatch()
    {
        const std::string saved =
            savedAfter("# Mine.\nparams: &p {N: 4}  # small\nreal: {params: *p}\n",
                       [](Experiment& e) { e.setParameter(Scale::Real, "N", 64); });
        QVERIFY(saved.starts_with("# Mine.\n"));
        VERIFY_CONTAINS(QString::fromStdString(saved), "# small");
        const Experiment experiment = must(parseExperiment(saved));
        QCOMPARE(valueOf(experiment.parameters, "N"), 4);
        QCOMPARE(valueOf(experiment.realParameters, "N"), 64);
    }

    void givesANewFileItsVersion()
    {
        const Experiment experiment{.parameters = {{"N", 4}},
                                    .machine = must(chooseMachine("toy-cache")),
                                    .program = "A[0] = 1;\n"};
        QCOMPARE(experimentText(experiment),
                 "tilescope: 1\nparams: {N: 4}\nmachine: toy-cache\nprogram: |\n  A[0] = 1;\n");
    }

    void readsBackAnyText()
    {
        std::mt19937 random(4);
        for (int round = 0; round < 400; ++round) {
            Experiment experiment = must(parseExperiment(kTeachersFile));
            experiment.title = awkwardText(random);
            experiment.program = awkwardText(random);
            experiment.schedule = awkwardText(random);
            const bool isNew = round % 2 == 0;
            const std::string text = experimentText(experiment, isNew ? "" : kTeachersFile);
            const Result<Experiment> read = parseExperiment(text);
            QVERIFY2(read && read->title == experiment.title &&
                         withoutBlankEnd(read->program) == withoutBlankEnd(experiment.program) &&
                         withoutBlankEnd(read->schedule) == withoutBlankEnd(experiment.schedule),
                     text.c_str());
            QVERIFY2(isNew || text.find("# Try 2 and 8.") != std::string::npos, text.c_str());
        }
    }

    void writesOutAMachineThatTheNewFolderLacks()
    {
        const Scratch home;
        const Scratch elsewhere;
        home.write("lab.yaml", "kind: cpu\nlevels: [{size: 1k, line: 32, ways: 2}]\n");
        const std::string text = "machine: lab.yaml\n";
        const Experiment experiment = must(parseExperiment(text, home.path()));
        QCOMPARE(must(saveExperiment(experiment, home.path("a.tile"), text, home.path())), text);
        must(saveExperiment(experiment, elsewhere.path("a.tile"), text, home.path()));
        QCOMPARE(must(parseExperiment(elsewhere.read("a.tile"))).machine.machine,
                 experiment.machine.machine);
    }

    void replacesAFileThroughALinkAndKeepsItsPermissions()
    {
        const Scratch scratch;
        const fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
        fs::permissions(scratch.write("a", "old"), ownerOnly);
        fs::create_symlink("a", scratch.path("link"));
        must(writeFileAtomically(scratch.path("link"), "new"));
        QCOMPARE(scratch.read("a"), "new");
        QVERIFY(fs::is_symlink(scratch.path("link")));
        QCOMPARE(fs::status(scratch.path("a")).permissions(), ownerOnly);
        QCOMPARE(std::ranges::distance(fs::directory_iterator(scratch.path())), 2);
    }

    void saysWhyItCannotWrite()
    {
        const Scratch scratch;
        VERIFY_CONTAINS(errorOf(writeFileAtomically(scratch.path("none/a"), "x")), "No such file");
        VERIFY_CONTAINS(errorOf(writeFileAtomically(scratch.path(), "x")), "Cannot write");
        QVERIFY(fs::is_empty(scratch.path()));
    }

    void leavesAReadOnlyFileAlone()
    {
        if (geteuid() == 0)
            QSKIP("The administrator may write any file.");
        const Scratch scratch;
        fs::permissions(scratch.write("a", "old"), fs::perms::owner_read);
        VERIFY_CONTAINS(errorOf(writeFileAtomically(scratch.path("a"), "new")),
                        "Permission denied");
        QCOMPARE(scratch.read("a"), "old");
    }
};

TILESCOPE_TEST(SavingTest)
#include "saving_test.moc"

#include "core/base/resources.h"
#include "core/base/text_file.h"
#include "core/base/yaml/keys.h"
#include "core/experiment/examples.h"
#include "core/experiment/experiment_file.h"
#include "tests/files/support.h"

using namespace tilescope;

class ExperimentTest : public QObject {
    Q_OBJECT
private slots:
    void aSizeMayFollowTheVectors()
    {
        const std::string text =
            "params: {N: 4, W: {avx512: 64, otherwise: 16}}\nprogram: x = W;\n";
        Experiment experiment = must(parseExperiment(text));
        const bool isWide = experiment.machine.machine.as<Cpu>()->vectorBytes == 64;
        QCOMPARE(valueOf(experiment.parameters, "W"), isWide ? 64 : 16);
        experiment.setParameter(Scale::Watched, "N", 5);
        QVERIFY(experimentText(experiment, text).starts_with("params: {N: 5, W: {avx512: 64,"));
        experiment.setParameter(Scale::Watched, "W", 8);
        QCOMPARE(must(parseExperiment(experimentText(experiment, text))), experiment);
        QVERIFY(errorOf(parseExperiment("params: {W: {avx512: 64}}")).contains("otherwise"));
    }

    void readsEveryKeyOfFormatOne()
    {
        const Experiment experiment = must(parseExperiment(R"(tilescope: 1
title: "Sum: of two"
params: {N: 16, T: 4}
machine: toy-cache
real:
  params: {N: 1024}
  machine: desktop
inputs: ramp
seed: 7
program: |
  for (int i = 0; i < N; i++)
    A[i] += B[i];
schedule: |
  split i T io ii  # tiles
)"));
        QCOMPARE(experiment.title, "Sum: of two");
        QCOMPARE(experiment.parametersAt(Scale::Watched), (Parameters{{"N", 16}, {"T", 4}}));
        QCOMPARE(experiment.parametersAt(Scale::Real), (Parameters{{"N", 1024}, {"T", 4}}));
        QCOMPARE(experiment.machineAt(Scale::Watched).name, "toy-cache");
        QCOMPARE(experiment.machineAt(Scale::Real).name, "desktop");
        QCOMPARE(nameOf(experiment.inputs.kind), "ramp");
        QCOMPARE(experiment.inputs.seed, 7U);
        QCOMPARE(experiment.program, "for (int i = 0; i < N; i++)\n  A[i] += B[i];\n");
        QCOMPARE(experiment.schedule, "split i T io ii  # tiles\n");
    }

    void takesTheHostIfNoMachineIsNamed()
    {
        QCOMPARE(must(parseExperiment("program: A[0] = 1;")).machine.name, "host");
    }

    void readsJson()
    {
        const Experiment experiment =
            must(parseExperiment(R"({"params": {"N": 4}, "program": "A[0] = 1;\nA[1] = 2;"})"));
        QCOMPARE(experiment.parameters, (Parameters{{"N", 4}}));
        QCOMPARE(experiment.program, "A[0] = 1;\nA[1] = 2;");
    }

    void readsFilesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("Windows line ends") << "\n" << "\r\n";
        QTest::newRow("old Mac line ends") << "\n" << "\r";
        QTest::newRow("document marker") << "title" << "---\ntitle";
        QTest::newRow("one line indented by a tab") << "  levels" << "\tlevels";
        QTest::newRow("no-break spaces") << " " << "\u00A0";
        QTest::newRow("no space in braces") << "N: 8, T: 2" << "N:8,T:2";
        QTest::newRow("equals signs") << "N: 8, T: 2" << "N = 8, T = 2";
        QTest::newRow("parameters as a block") << " {N: 8, T: 2}" << "\n  N: 8\n  T: 2";
        QTest::newRow("quoted number") << "N: 8" << "N: '8'";
        QTest::newRow("number with a point") << "N: 8" << "N: 8.0";
        QTest::newRow("capitals") << "kind: cpu" << "kind: CPU";
        QTest::newRow("size with a unit") << "size: 64" << "size: 64 bytes";
        QTest::newRow("program without a bar") << "program: |" << "program:";
        QTest::newRow("folded schedule") << "schedule: |" << "schedule: >";
        QTest::newRow("schedule as a list") << "|\n  tile" << "\n  - tile";
        QTest::newRow("comment") << "real:" << "# 실제 크기\nreal:  # large";
    }

    void readsFilesAsPeopleSaveThem()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        const QString text = QString::fromStdString(kTiledTranspose).replace(from, to);
        QVERIFY(text.toStdString() != kTiledTranspose);
        QCOMPARE(must(parseExperiment(text.toStdString())), must(parseExperiment(kTiledTranspose)));
    }

    void skipsAByteOrderMark() { QCOMPARE(must(parseExperiment("\uFEFFtitle: x")).title, "x"); }

    void readsAFileIndentedWithTabsAlone()
    {
        const Experiment experiment =
            must(parseExperiment("params:\n\tN: 4\nprogram: |\n\tfor (;;)\n\t\tx;\n"));
        QCOMPARE(experiment.parameters, (Parameters{{"N", 4}}));
        QCOMPARE(experiment.program, "for (;;)\n    x;\n");
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* name, const QString& text, const QString& error) {
            QTest::newRow(name) << text << error;
        };
        row("misspelt key", "title: x\nschedul: y",
            "2:1: There is no key schedul here. Did you mean schedule?");
        row("unknown key", "real: {zebra: 1}",
            "1:8: There is no key zebra here. Choose from params, machine.");
        row("no space after a colon", "real: {machine:host}", "Put a space after the colon.");
        row("key twice", "title: a\n\ntitle: b", "3:1: title is already given on line 1.");
        row("newer format", "colour: red\ntilescope: 2", "2:12: This file has format 2");
        row("no keys", "A[0] = 1;", "1:1: Expected keys with values here, not A[0] = 1;.");
        row("open brace", "params: {N: 4\ntitle: x", "This is not valid YAML");
        row("fence", "```yaml\ntitle: x\n```", "1:1: This line is a Markdown fence.");
        row("parameters as a list", "params: [4]", "1:9: params must give names and values.");
        row("thousands with a comma", "params: {N: 1,024}", "1:15: 024 cannot name a parameter.");
        row("thousands with a point", "params: {N: 1.000}", "N must be a whole number, not 1.000.");
        row("fraction", "params: {N: 2.5}", "1:13: N must be a whole number, not 2.5.");
        row("overflow", "params: {N: 99999999999999999999}", "N cannot be 99999999999999999999.");
        row("title as a map", "title: {a: b}", "1:8: title must be text");
        row("program as a map", "program:\n  S1: x", "2:3: program must be lines of text.");
        row("inputs", "inputs: rmap", "1:9: inputs cannot be rmap. Did you mean ramp?");
        row("machine", "machine: toycache",
            "1:10: toycache is neither a preset nor a machine file. Did you mean toy-cache?");
        row("too deep", "title: " + QString(40, '[') + QString(40, ']'),
            "too many, or nest too deep");
        QString aliases = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
        for (int level = 1; level < 12; ++level)
            aliases += QString("a%1: &a%1 [%2]\n")
                           .arg(level)
                           .arg(QString("*a%1, ").arg(level - 1).repeated(8));
        row("aliases of aliases", aliases, "too many, or nest too deep");
    }

    void namesWhatIsWrong()
    {
        QFETCH(QString, text);
        QFETCH(QString, error);
        VERIFY_CONTAINS(placedErrorOf(parseExperiment(text.toStdString())), error);
    }

    void needsAProgram()
    {
        VERIFY_CONTAINS(errorOf(prepareStudy(must(parseExperiment("")), Scale::Watched)),
                        "The experiment has no program.");
    }

    void findsAPlaceOfTheProgramInTheFile_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QPoint>("place"); // column and line of `y`, which is at 2:3 of the program
        QTest::newRow("block") << "title: t\nprogram: |\n    x\n      y\n" << QPoint(7, 4);
        QTest::newRow("bare block") << "program:\n  x\n    y\n" << QPoint(5, 3);
        QTest::newRow("Windows") << "program: |\r\n  x\r\n    y\r\n" << QPoint(5, 3);
        QTest::newRow("quoted") << R"(program: "é\n  y")" << QPoint(16, 1);
        QTest::newRow("list") << "program:\n  - x\n  - a y\n" << QPoint(7, 3);
    }

    void findsAPlaceOfTheProgramInTheFile()
    {
        QFETCH(QString, text);
        QFETCH(QPoint, place);
        const Span span = spanInFile(text.toStdString(), {Span::Text::Program, 2, 3, 1});
        QCOMPARE(QPoint(span.column, span.line), place);
    }

    void readsSizes()
    {
        for (const char* text :
             {"32768", "0x8000", "32 KiB", "32KB", "32k", "32 kb", "0.03125 MiB"})
            QCOMPARE(bytesIn(text), 32768);
        for (const char* text : {"", "KiB", "32 Kbit", "1.5", "32,768", "0.3 B"})
            QVERIFY2(!bytesIn(text), text);
    }

    void refusesFilesThatAreNoExperiments()
    {
        const Scratch scratch;
        const std::string largest(kLargestFileBytes, '#');
        QCOMPARE(must(readTextFile(scratch.write("a", largest))).size(), largest.size());
        VERIFY_CONTAINS(errorOf(readTextFile(scratch.write("b", largest + "#"))),
                        "over the limit of 1 MiB");
        VERIFY_CONTAINS(errorOf(readTextFile(scratch.write("c", std::string("t\0i\0", 4)))),
                        "not UTF-8");
        VERIFY_CONTAINS(errorOf(readTextFile(scratch.path("none"))), "Cannot read");
        VERIFY_CONTAINS(errorOf(readTextFile(scratch.path())), "Cannot read");
    }

    void seeksAMachineFileBesideTheExperiment()
    {
        const Scratch scratch;
        scratch.write("lab.yaml", "kind: cpu\nlevels: [{size: 1k, line: 32, ways: 2}]\n");
        const Experiment experiment = must(parseExperiment("machine: lab.yaml", scratch.path()));
        QCOMPARE(experiment.machine.machine.name, "lab");
        QCOMPARE(experiment.machine.machine.as<Cpu>()->levels[0].setCount(), 16);

        scratch.write("lab.yaml", "kind: cpu\ncolour: red\n");
        VERIFY_CONTAINS(errorOf(parseExperiment("machine: lab.yaml", scratch.path())),
                        "lab.yaml:2:1: There is no key colour");
    }

    void shipsExamplesThatReadAndSaveUnchanged()
    {
        QCOMPARE(examples().front().name, "matmul-tiled");
        // Each file is listed under a topic, once.
        std::multiset<std::string> listed;
        std::multiset<std::string> shipped;
        for (const Example& example : examples())
            listed.insert("examples/" + example.name + ".tile");
        for (const auto& [path, text] : resources())
            if (path.starts_with("examples/"))
                shipped.emplace(path);
        QVERIFY(listed == shipped);
        for (const Example& example : examples()) {
            const Experiment experiment = must(parseExperiment(example.text));
            QCOMPARE(experiment.title, example.title);
            QCOMPARE(experimentText(experiment, example.text), example.text);
        }
    }
};

TILESCOPE_TEST(ExperimentTest)
#include "experiment_test.moc"

#include "tests/cli/support.h"

using namespace tilescope;

class CommandLineTest : public QObject {
    Q_OBJECT
private slots:
    void aLessonsNameIsNoSlipForACommand()
    {
        for (const std::string name : {"memory", "tiling"}) {
            std::string opened;
            const Session session = typed({name}, [&](const std::string& file) {
                opened = file;
                return 0;
            });
            QCOMPARE(session.err, "");
            QCOMPARE(opened, name);
        }
    }

    void simulatesAsTextAndAsJson()
    {
        const Session text = typed({"simulate", m_file});
        QCOMPARE(text.status, 0);
        QCOMPARE(text.err, "");
        VERIFY_CONTAINS(text.out.simplified(), "Simulated exactly: 64 statements, 128 accesses.");
        VERIFY_CONTAINS(text.out.simplified(), "misses 56 in A 24 in B 32");

        const QJsonDocument json = typed({"simulate", m_file, "--json"}).json();
        QCOMPARE(json["exact"], true);
        QCOMPARE(json["levels"][0]["misses"], 56);
        QCOMPARE(json["levels"][0]["arrays"]["B"]["misses"], 32);
    }

    void optionsChangeTheExperiment()
    {
        const auto firstLevel = [&](std::vector<std::string> more, const char* key) {
            more.insert(more.begin(), {"simulate", m_file, "--json"});
            return typed(more).json()["levels"][0][key].toInt();
        };
        QCOMPARE(firstLevel({"-D", "T=1"}, "misses"), 80);
        QCOMPARE(firstLevel({"-DN=4", "--define", "T=1"}, "accesses"), 32);
        QCOMPARE(firstLevel({"--real"}, "accesses"), 2 * 64 * 64);
        QCOMPARE(firstLevel({"--real", "-D", "N=10"}, "accesses"), 200);
        QCOMPARE(firstLevel({"-m", "desktop"}, "misses"), 8); // 512 bytes, in lines of 64
        QCOMPARE(firstLevel({"-s", m_scratch.write("none.txt", "\uFEFF# no steps\r\n")}, "misses"),
                 80);
        VERIFY_CONTAINS(typed({"check", m_file, "-D", "n=4"}).err,
                        "note: Neither the program nor the schedule uses n.");
    }

    void refusesAnIllegalStepWithAWitness()
    {
        const std::string program =
            "program: float A[9]; for (int i = 0; i < 8; i++) A[i + 1] = A[i];\n";
        const std::string file =
            m_scratch.write("chain.tile", program + "schedule: |\n  parallel i\n");
        const Session checked = typed({"check", file, "--json"});
        QCOMPARE(checked.status, 1);
        QCOMPARE(checked.json()["legal"], false);
        QCOMPARE(checked.json()["witness"]["kind"], "flow");
        VERIFY_CONTAINS(checked.err, "chain.tile:3:");
        QCOMPARE(typed({"simulate", file}).status, 1);

        m_scratch.write("chain.tile", program + "schedule: force parallel i\n");
        QCOMPARE(typed({"check", file}).status, 1);
        const Session forced = typed({"simulate", file});
        QCOMPARE(forced.status, 0);
        VERIFY_CONTAINS(forced.err, "This step is forced.");
    }

    void namesBadInput_data()
    {
        QTest::addColumn<QString>("words"); // FILE stands for the transpose
        QTest::addColumn<QString>("error");
        const auto row = [](const char* words, const char* error) {
            QTest::newRow(words) << words << error;
        };
        row("simlate FILE", "There is no command or file simlate. Did you mean simulate?");
        row("simulate", "file is required. See tilescope simulate --help.");
        row("simulate FILE --fast", "--fast");
        row("check none.tile", "Cannot read none.tile");
        row("check matmul-tild", "Did you mean the example matmul-tiled?");
        row("check FILE -D N", "-D N does not set a parameter.");
        row("check FILE -D N=many", "N must be a whole number, not many.");
        row("check FILE -D N=0", "transpose.tile:10:");
        row("simulate FILE -D T=0", "transpose.tile:15:");
        row("check FILE -m deskop", "Did you mean desktop?");
        row("check FILE -s none.txt", "Cannot read none.txt");
        row("check FILE --inputs zeros", "--inputs cannot be zeros.");
        row("check FILE --seed -1", "--seed cannot be -1.");
        row("simulate FILE -D N=2000000", "--estimate");
        row("sweep FILE --over U", "The experiment has no parameter U.");
        row("sweep FILE --over L1.ways=1,2 --measure", "A real run uses the real hardware.");
        row("sweep FILE --over T=0", "transpose.tile:15:");
        row("sweep FILE --score L1_miss", "There is no score L1_miss. Did you mean L1_misses?");
        row("sweep FILE -o table.txt", "End the name with .png, .svg, .pdf or .csv.");
        row("export FILE", "An export needs a file and a view.");
        row("export FILE --view misses", "An export needs a file to write.");
        row("export FILE --view mises -o x.png", "There is no view mises. Did you mean misses?");
        row("export matmul-naive --view by-tile-size -o x.png", "does not suit this experiment");
        row("export FILE --view window -o x.csv", "End the name with .png, .svg or .pdf.");
        row("export FILE --view misses -o x.png --size 20x20", "--size cannot be 20x20.");
        row("export FILE --view misses -o none/x.csv", "Cannot write none/x.csv");
        row("export FILE --view movement -o x.png --at 128", "Choose a value from 0 to 127.");
        row("export FILE --view machine -o x.gif", "End the name with .png, .svg, .pdf or .csv.");
        row("export FILE --view report -o x.png", "End the name with .pdf.");
        row("export FILE --view movement -o x.gif --from 9 --to 3", "would end at 3, before");
        row("export FILE --view movement -o x.gif --seconds 0", "--seconds cannot be 0.");
        row("export FILE --view movement -o x.png --to 3", "are only for a GIF.");
        row("export FILE --view space -o x.png --topic ordr", "Did you mean order?");
        row("check FILE --language fr", "--language cannot be fr.");
        row("export FILE --view window -o x.png --page misses", "misses is not a page.");
    }

    void namesBadInput()
    {
        QFETCH(QString, words);
        QFETCH(QString, error);
        std::vector<std::string> arguments;
        for (const QString& word : words.split(' '))
            arguments.push_back(word == "FILE" ? m_file : word.toStdString());
        const Session session = typed(arguments);
        VERIFY_CONTAINS(session.err, error);
        QCOMPARE(session.status, 2);
        QCOMPARE(session.out, "");
    }

    void helps()
    {
        VERIFY_CONTAINS(typed({"--help"}).out, "simulate");
        VERIFY_CONTAINS(typed({"sweep", "--help"}).out, "--over");
        QVERIFY(typed({"--version"}).out.startsWith("Tilescope "));
    }

    void opensTheWindowIfThereIsADisplay()
    {
        std::string opened;
        const auto open = [&](const std::string& file) {
            opened = file;
            return 7;
        };
        QCOMPARE(typed({m_file}, open).status, 7);
        QCOMPARE(opened, m_file);
    }

    void runsTheFirstExampleIfThereIsNone()
    {
        const Session session = typed({});
        VERIFY_CONTAINS(session.err, "There is no display, so matmul-tiled runs in the terminal.");
        VERIFY_CONTAINS(session.out, "Simulated exactly: 4,096 statements");
        VERIFY_CONTAINS(session.out, "GFLOP/s");
        QCOMPARE(session.status, 0);
    }

    void sweepsTheTileSizeUnlessTold()
    {
        const QJsonDocument json = typed({"sweep", m_file, "--json"}).json();
        QCOMPARE(json["axes"][0]["name"], "T");
        QCOMPARE(json["points"].toArray().size(), 8);
        QCOMPARE(json["points"][1]["params"]["T"], 2);
        QCOMPARE(json["points"][1]["scores"]["L1_misses"]["value"], 56);
        QCOMPARE(json["points"][1]["scores"]["L1_misses"]["source"], "simulated");

        const std::string bare = m_scratch.write("bare.tile", "program: float A[2]; A[0] = 1;");
        VERIFY_CONTAINS(typed({"sweep", bare}).err, "The experiment has no parameter to sweep.");
    }

    void writesASweepAsATable()
    {
        const Session session = typed(
            {"sweep", m_file, "--over", "T=0..2", "--over", "N=8", "-o", m_scratch.path("t.csv")});
        QCOMPARE(session.status, 0);
        VERIFY_CONTAINS(session.out, "Best by L1_misses: T = 2, N = 8.");
        VERIFY_CONTAINS(session.err, "At T = 0, N = 8: ");
        VERIFY_CONTAINS(QString::fromStdString(m_scratch.read("t.csv")), "\n1,8,80,simulated,");
    }

    void measuresEachPointAtTheRealScale()
    {
        const QJsonDocument json =
            typed({"sweep", m_file, "--over", "T=8,16", "--measure", "--json"}).json();
        QCOMPARE(json["score"], "measured_ms");
        const QJsonValue scores = json["points"][1]["scores"];
        QCOMPARE(scores["measured_ms"]["source"], "measured");
        QVERIFY(scores["measured_ms"]["low"].toDouble() > 0);
        QVERIFY(scores["measured_ms"]["low"].toDouble() <=
                scores["measured_ms"]["high"].toDouble());
        QVERIFY(scores["L1_misses"]["value"].toInt() >= 2 * 64 * 64 / 4);
    }

private:
    Scratch m_scratch;
    std::string m_file = m_scratch.write("transpose.tile", kTiledTranspose);
};

TILESCOPE_TEST(CommandLineTest)
#include "command_line_test.moc"

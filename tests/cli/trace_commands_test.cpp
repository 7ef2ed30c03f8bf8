#include "tests/cli/support.h"

using namespace tilescope;

class TraceCommandsTest : public QObject {
    Q_OBJECT
private slots:
    void countsAsTheCacheLabDoes()
    {
        // Lines 0, 2, 2, 1 and 0 in two sets of one way: only the store of the M hits.
        const Scratch scratch;
        const std::string trace = scratch.write("a.trace", " L 0,4\n M 20,4\n S 10,4\n L 4,4\n");
        const Session session = typed({"simulate", trace, "--json", "-m", "toy-cache", "-D",
                                       "L1.size=32", "-D", "L1.ways=1"});
        const QJsonValue level = session.json()["levels"][0];
        QCOMPARE(level["hits"].toInt(), 1);
        QCOMPARE(level["misses"].toInt(), 4);
        QCOMPARE(level["evictions"].toInt(), 2);
        QCOMPARE(session.json()["regions"][0]["last"].toString(), "0x3f");
        QVERIFY(session.json()["predicted_seconds"].isUndefined());
        VERIFY_CONTAINS(typed({"locality", trace}).out, "records no branches and no loops");
    }

    void namesTheBadLineOfATraceThatAFileNames()
    {
        const Scratch scratch;
        scratch.write("a.din", "0 10\n7 20\n");
        const Session session = typed({"simulate", scratch.write("a.tile", "trace: a.din\n")});
        QCOMPARE(session.status, 2);
        VERIFY_CONTAINS(session.err, "a.din:2:1");
    }

    void refusesWhatNeedsCode()
    {
        const Scratch scratch;
        const std::string trace = scratch.write("a.din", "0 10\n");
        for (const char* command : {"check", "run", "emit", "tune", "ladder"})
            VERIFY_CONTAINS(typed({command, trace}).err,
                            "has no code to transform, compile or run");
        VERIFY_CONTAINS(typed({"sweep", trace, "--over", "L1.line=64", "--measure"}).err,
                        "has no code");
    }

    void setsKeysWithoutAFile()
    {
        const auto occupancy = [](const std::string& define) {
            return typed({"occupancy", "-m", "t4", "--threads", "256", "--json", "-D", define});
        };
        QCOMPARE(occupancy("machine.warps_per_sm=16").json()["blocks_per_sm"].toInt(), 2);
        VERIFY_CONTAINS(occupancy("N=4").err, "does not set a key of the machine");
        VERIFY_CONTAINS(occupancy("machine.sms").err, "does not set a key of the machine");
        VERIFY_CONTAINS(typed({"map", "alexnet", "-D", "Bufer.words=9"}).err,
                        "Did you mean Buffer?");
    }

    void pointsFromABareKeyToItsFullName()
    {
        VERIFY_CONTAINS(typed({"simulate", "transpose", "-D", "cores=2"}).err,
                        "-D machine.cores=2");
    }
};

TILESCOPE_TEST(TraceCommandsTest)
#include "trace_commands_test.moc"

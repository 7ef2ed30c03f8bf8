#include "tests/cli/support.h"

using namespace tilescope;

namespace {

/// A trace that loads these words of 4 bytes.
std::string loadsOfWords(const std::vector<int>& words)
{
    std::string text;
    for (const int word : words)
        text += QString(" L %1,4\n").arg(4 * word, 0, 16).toStdString();
    return text;
}

Session accessesOn(const std::string& trace, int sizeBytes, int ways, int lineBytes,
                   const std::vector<std::string>& more = {"--json"})
{
    const Scratch scratch;
    std::vector<std::string> arguments{"accesses", scratch.write("a.trace", trace),
                                       "-m",       "toy-cache",
                                       "-D",       "L1.size=" + std::to_string(sizeBytes),
                                       "-D",       "L1.line=" + std::to_string(lineBytes),
                                       "-D",       "L1.ways=" + std::to_string(ways)};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return typed(arguments);
}

/// One field of every row, with "-" where it has none.
QString fieldOfRows(const Session& session, const char* field)
{
    QStringList cells;
    for (const auto& row : session.json()["rows"].toArray()) {
        const QJsonValue value = row.toObject().value(field);
        cells << (value.isNull() ? "-" : value.toVariant().toString());
    }
    return cells.join(" ");
}

} // namespace

class AccessesCommandTest : public QObject {
    Q_OBJECT
private slots:
    void worksTheDirectMappedExercise()
    {
        // Eight blocks of one word: the set is the word's address mod 8, and the tag is the rest.
        const Session session =
            accessesOn(loadsOfWords({22, 26, 22, 26, 16, 3, 16, 18, 16}), 32, 1, 4);
        QCOMPARE(fieldOfRows(session, "set"), "6 2 6 2 0 3 0 2 0");
        QCOMPARE(fieldOfRows(session, "tag"), "0x2 0x3 0x2 0x3 0x2 0x0 0x2 0x2 0x2");
        QCOMPARE(fieldOfRows(session, "outcome"), "miss miss hit hit miss miss hit miss hit");
        QCOMPARE(fieldOfRows(session, "victim_address"), "- - - - - - - 0x68 -"); // word 26
        QCOMPARE(fieldOfRows(session, "victim_tag"), "- - - - - - - 0x3 -");
        QCOMPARE(session.json()["totals"]["miss_rate"].toDouble(), 5.0 / 9);
        QCOMPARE(session.json()["totals"]["amat_cycles"].toDouble(), 4 + 5.0 / 9 * 250);
    }

    void worksTheAssociativityExercise_data()
    {
        QTest::addColumn<int>("ways");
        QTest::addColumn<QString>("causes");
        QTest::addColumn<QString>("victims");
        QTest::newRow("direct-mapped")
            << 1 << "compulsory compulsory conflict compulsory conflict" << "- 0x0 0x20 - 0x0";
        QTest::newRow("two ways") << 2 << "compulsory compulsory - compulsory conflict"
                                  << "- - - 0x20 0x0";
        QTest::newRow("fully associative")
            << 4 << "compulsory compulsory - compulsory -" << "- - - - -";
    }

    void worksTheAssociativityExercise()
    {
        QFETCH(int, ways);
        const Session session = accessesOn(loadsOfWords({0, 8, 0, 6, 8}), 16, ways, 4);
        QTEST(fieldOfRows(session, "cause"), "causes");
        QTEST(fieldOfRows(session, "victim_address"), "victims");
    }

    void cutsAddressesAndWritesDirtyVictimsBack()
    {
        // 4 sets of 16 bytes: 0x1a6 is 110 10 0110, and 0xe0 is 11 10 0000.
        const Session session = accessesOn(" S 1a6,1\n L e0,1\n L 1af,1\n", 64, 1, 16);
        QCOMPARE(fieldOfRows(session, "tag"), "0x6 0x3 0x6");
        QCOMPARE(fieldOfRows(session, "set"), "2 2 2");
        QCOMPARE(fieldOfRows(session, "offset"), "6 0 15");
        QCOMPARE(fieldOfRows(session, "write_back"), "- true false");
    }

    void namesTheCoreThatWritesBack()
    {
        // Each core reads S, reads A and writes S, in turn. Both parts of S lie on one line.
        const Session session = typed({"accesses", "false-sharing", "--count", "8", "--json"});
        QCOMPARE(fieldOfRows(session, "core"), "0 0 0 1 1 1 0 0");
        QCOMPARE(fieldOfRows(session, "kind"), "read read write read read write invalidation read");
        QCOMPARE(fieldOfRows(session, "written_back_by"), "- - - 0 - - - 1");
    }

    void keepsAllBitsOfAnAddress()
    {
        const Session session = accessesOn(" L ffffffffff600024,4\n", 64, 1, 16);
        QCOMPARE(fieldOfRows(session, "tag"), "0x3fffffffffd8000");
        QCOMPARE(fieldOfRows(session, "set"), "2");
        QCOMPARE(fieldOfRows(session, "offset"), "4");
    }

    void printsTheFormulaWithItsNumbers()
    {
        const Session session =
            accessesOn(loadsOfWords({0, 1, 2, 3}), 64, 1, 16, {"--count", "2", "--decimal"});
        VERIFY_CONTAINS(session.out, "L1 miss rate = 1 ÷ 4 = 25%");
        VERIFY_CONTAINS(session.out, "= 4 + 25% × 250 = 66.5 cycles");
        VERIFY_CONTAINS(session.out, "--from 3");
    }

    void writesEveryRowToAFile()
    {
        const Scratch scratch;
        const std::string file = scratch.write("t.tile", kSmallTranspose);
        QCOMPARE(typed({"accesses", file, "--misses", "--csv", scratch.path("t.csv")}).status, 0);
        const QStringList lines =
            QString::fromStdString(scratch.read("t.csv")).trimmed().split('\n');
        QCOMPARE(lines.size(), 1 + 16 + 64);
        QCOMPARE(lines[2], "2,0,\"i = 0, j = "
                           "0\",write,B[0][0],0x100,0x10,0x10,0,0,miss,compulsory,1,,,,,,simulated,"
                           "\"toy-cache with L1.size=64, machine.vector_bytes=32\"");
        QCOMPARE(typed({"accesses", file, "--csv", file}).status, 2);
    }

    void refusesWhatIsNotThere()
    {
        VERIFY_CONTAINS(typed({"accesses", "transpose", "--level", "L9"}).err, "has no cache L9");
        VERIFY_CONTAINS(typed({"accesses", "transpose", "--from", "0"}).err, "no access 0");
        VERIFY_CONTAINS(typed({"accesses", "transpose", "--count", "0"}).err, "must be from 1");
        VERIFY_CONTAINS(typed({"accesses", "matmul-cuda"}).err, "Choose a CPU");
        VERIFY_CONTAINS(typed({"history", "matmul-tiled", "--of", "A[16][0]"}).err,
                        "from A[0][0] to A[15][15]");
        VERIFY_CONTAINS(typed({"history", "matmul-tiled", "--of", "Z[0]"}).err, "no array Z");
    }

    void tellsTheHistoryOfAnAddress()
    {
        const Scratch scratch;
        const std::string trace = scratch.write("a.trace", " L 10,4\n L 18,4\n S 14,8\n L 20,4\n");
        const auto history = [&](const char* address) {
            return typed({"history", trace, "-m", "toy-cache", "--of", address});
        };
        VERIFY_CONTAINS(history("0x18").out, "Reads: 1 · Writes: 1 · L1 misses: 0");
        VERIFY_CONTAINS(history("0x18").out, "it came with 0x10");
        VERIFY_CONTAINS(history("0x9000").err, "never accesses");
        VERIFY_CONTAINS(history("A[0]").err, "in hexadecimal");
    }

    void sweepsTheAverageAccessTime()
    {
        const Session session =
            typed({"sweep", "conflicts", "--over", "PAD=0,4", "--score", "L1.miss_rate", "--json"});
        QCOMPARE(session.json()["best"]["params"]["PAD"].toInt(), 4);
        VERIFY_CONTAINS(
            typed({"sweep", "conflicts", "--over", "PAD=0,4", "--score", "amat_cycles"}).out,
            "amat_cycles");
    }
};

TILESCOPE_TEST(AccessesCommandTest)
#include "accesses_command_test.moc"

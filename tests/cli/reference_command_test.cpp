#include "tests/cli/support.h"

using namespace tilescope;

namespace {

const std::string kDoubling =
    "program: |\n  int B[2][4], A[2][4];\n"
    "  for (i = 0; i < 2; i++) for (j = 0; j < LAST; j++) B[i][j] = A[i][j] + A[i][j];\n";
const std::string kDoublingReference =
    "reference: |\n  int A[8], B[8];\n  for (i = 0; i < 8; i++) B[i] = 2 * A[i];\n";

/// `run`, for real or emulated.
Session ranWith(bool emulates, std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), "run");
    if (emulates)
        arguments.emplace_back("--emulate");
    return typed(std::move(arguments));
}

} // namespace

class ReferenceCommandTest : public QObject {
    Q_OBJECT
private slots:
    void bothKindsOfRunAgree_data()
    {
        QTest::addColumn<bool>("emulates");
        QTest::newRow("real") << false;
        QTest::newRow("emulated") << true;
    }

    void bothKindsOfRunAgree()
    {
        QFETCH(bool, emulates);
        const Scratch folder;
        const std::string file = folder.write("a.tile", kDoubling + kDoublingReference);
        const Session right = ranWith(emulates, {file, "-D", "LAST=4"});
        QCOMPARE(right.status, 0);
        VERIFY_CONTAINS(right.out, "All 8 results are exactly those of the reference.");

        const Session wrong = ranWith(emulates, {file, "-D", "LAST=3", "--inputs", "ramp"});
        QCOMPARE(wrong.status, 1);
        VERIFY_CONTAINS(wrong.out, "B[0][3] is 4, and should be 8.");
        const QJsonDocument json =
            ranWith(emulates, {file, "-D", "LAST=3", "--inputs", "ramp", "--json"}).json();
        QCOMPARE(json["verdict"], QJsonValue("wrong"));
        QCOMPARE(json["source"], QJsonValue(emulates ? "emulated" : "measured"));
        QCOMPARE(json["seconds"].isObject(), !emulates);
        QCOMPARE(json["checksums"]["B"].toInt(),
                 2 + 2 * 4 + 3 * 6 + 4 * 4 + 5 * 10 + 6 * 12 + 7 * 14 + 8 * 1);

        const std::string sums = folder.write(
            "sums.tile",
            "program: 'float A[999], s; for (i = 998; i >= 0; i--) s += A[i] * (1.0f / 3);'\n"
            "reference: 'float s, A[999]; for (i = 0; i < 999; i++) s += A[i] / 3;'\n");
        QCOMPARE(ranWith(emulates, {sums, "--json"}).json()["verdict"], QJsonValue("correct"));

        const Session alone =
            ranWith(emulates, {folder.write("b.tile", kDoubling), "-D", "LAST=3"});
        VERIFY_CONTAINS(alone.out, "nothing to compare");
        QVERIFY(!alone.out.contains("correct", Qt::CaseInsensitive));
    }

    void theReferenceComesFromAnotherFile()
    {
        const Scratch folder;
        const std::string file = folder.write("a.tile", kDoubling);
        const std::string tile =
            folder.write("plain.tile", "params: {M: 8}\nprogram: |\n  int A[M], B[M];\n  for (i = "
                                       "0; i < M; i++) B[i] = 2 * A[i];\n");
        const std::string c =
            folder.write("plain.c", "int A[8], B[8];\nvoid twice(void) {\n  for (int i = 0; i < 8; "
                                    "i++) B[i] = 2 * A[i];\n}\n");
        for (const std::string& reference : {tile, c}) {
            QCOMPARE(ranWith(true, {file, "--reference", reference, "-D", "LAST=4"}).status, 0);
            QCOMPARE(ranWith(true, {file, "--reference", reference, "-D", "LAST=3"}).status, 1);
        }
    }

    void errorsPointAtTheReference()
    {
        const Scratch folder;
        const std::string start = "params: {LAST: 4}\n" + kDoubling;
        const Session inFile =
            typed({"check",
                   folder.write("a.tile", start + withChange(kDoublingReference, "B[8]", "B[9]"))});
        QCOMPARE(inFile.status, 2);
        VERIFY_CONTAINS(inFile.err, "a.tile:6:13: ");
        const std::string file = folder.write("b.tile", start);
        const auto errorWith = [&](const std::string& text) {
            return ranWith(true, {file, "--reference", folder.write("other.tile", text)}).err;
        };
        VERIFY_CONTAINS(errorWith("title: x\nprogram: |\n  int C[8];\n  C[0] = 1;\n"),
                        "other.tile:3:7: ");
        VERIFY_CONTAINS(errorWith("title: x\nprogramme: y\n"), "other.tile:2:1: ");
        VERIFY_CONTAINS(errorWith("title: x\n"), "has no program");
        VERIFY_CONTAINS(ranWith(true, {file, "--roofline"}).err, "--emulate uses no hardware");
        VERIFY_CONTAINS(ranWith(true, {file, "--reference-function", "f"}).err,
                        "needs --reference FILE");
    }
};

TILESCOPE_TEST(ReferenceCommandTest)
#include "reference_command_test.moc"

#include "core/base/text.h"
#include "core/base/yaml/keys.h"
#include "tests/support/test.h"

using namespace tilescope;

class TextTest : public QObject {
    Q_OBJECT
private slots:
    void writesFigures()
    {
        QCOMPARE(withCommas(5184), "5,184");
        QCOMPARE(withCommas(-123456), "-123,456");
        QCOMPARE(bytesText(32768), "32 KiB");
        QCOMPARE(bytesText(1536), "1.5 KiB");
        QCOMPARE(roundedText(2.44), "2.4");
        QCOMPARE(roundedText(99.7), "100");
    }

    void findsWholeWords()
    {
        QCOMPARE(findWord("N2 + _N + A[N]", "N", 0), 12U);
        QCOMPARE(findWord("N * N", "N", 1), 4U);
        QVERIFY(hasWord("N", "N"));
        QVERIFY(!hasWord("NN + MIN", "N"));
    }

    void takesTextApart()
    {
        using Parts = std::vector<std::string>;
        QCOMPARE(textLines("a\n\n b\n"), (Parts{"a", "", " b"}));
        QCOMPARE(textLines("a"), Parts{"a"});
        QVERIFY(textLines("").empty());
        QCOMPARE(textWords(" a\tb c\n"), (Parts{"a", "b", "c"}));
        QCOMPARE(trimmedText("\t a b\r\n"), "a b");
        QCOMPARE(trimmedText(" \n"), "");
        QCOMPARE(characterCount("2×행"), 3);
    }

    void shortensAValueBetweenCharacters()
    {
        // Each takes three bytes, so the 14th lies across the limit of 40.
        const auto syllables = [](int count) { return QString("행").repeated(count); };
        const QString error = errorOf(readInteger(yamlScalar(syllables(20).toStdString()), 0, 1));
        QVERIFY2(error.contains("not " + syllables(14) + "..."), qPrintable(error));
    }

    void suggestsOnlyCloseWords()
    {
        QCOMPARE(nearestWord("tlie", {"split", "tile"}).value(), "tile");
        QVERIFY(!nearestWord("banana", {"split", "tile"}));
    }

    void fillsInArguments()
    {
        const Message message = msg("%2 **missed** %1 (100%).", msg("%1 times", 3), code("A[0]"));
        QCOMPARE(message.text(), "A[0] missed 3 times (100%).");
        const std::vector<TextRun> runs = runsOf(message);
        QVERIFY(runs[0].isCode);
        QVERIFY(runs[2].isStrong);
    }

    void leavesArgumentsAsTheyAre() { QCOMPARE(msg("%1 %2", "**%2**", "x").text(), "**%2** x"); }
};

TILESCOPE_TEST(TextTest)
#include "text_test.moc"

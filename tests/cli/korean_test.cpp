#include "app/widgets/language.h"
#include "tests/cli/support.h"

using namespace tilescope;

class KoreanTest : public QObject {
    Q_OBJECT
private slots:
    void picksTheParticleThatSuitsTheWord_data()
    {
        QTest::addColumn<QString>("word");
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* word, const char* written, const char* expected) {
            QTest::newRow(expected) << word << written << expected;
        };
        row("루프", "을 읽습니다", "루프를 읽습니다");
        row("블록", "는", "블록은");
        row("타일", "으로", "타일로");
        row("블록", "로만", "블록으로만");
        row("i", "과 ", "i와 ");
        row("N", "가 ", "N이 ");
        row("A[3][10]", "를 ", "A[3][10]을 ");
        row("L1", "으로", "L1로");
        row("L2", "이나 ", "L2나 ");
        row("25%", "을", "25%를");
        row("for", "은 ", "for는 ");
        row("ir", "는 ", "ir은 ");
        row("split", "를 ", "split을 ");
        row("tile", "를 ", "tile을 ");
        row("4", "이어야", "4이어야");
        row("4", "가지", "4가지");
        row("끝납니다. ", "이 단계", "끝납니다. 이 단계");
    }

    void picksTheParticleThatSuitsTheWord()
    {
        QFETCH(QString, word);
        QFETCH(QString, written);
        std::vector<TextRun> runs{{word.toStdString(), true}, {written.toStdString()}};
        agreeParticles(runs);
        QTEST(QString::fromStdString(runs[0].text + runs[1].text), "expected");
    }

    void speaksKoreanOnlyWhenAsked()
    {
        rememberLanguage(Language::Korean);
        VERIFY_CONTAINS(typed({"check", "matmul-tiled"}).out, "The schedule is legal.");
        VERIFY_CONTAINS(typed({"check", "matmul-tiled", "--language", "ko"}).out,
                        "타일링한 행렬 곱셈");
        VERIFY_CONTAINS(typed({"check", "--help", "--language=ko"}).out, "매개변수");
        VERIFY_CONTAINS(typed({"export", "--list", "--language", "ko"}).out, "데이터 이동");
        const std::string file = m_scratch.write("bad.tile", kTiledTranspose + "  reorder ii ii\n");
        VERIFY_CONTAINS(typed({"check", file, "--language", "ko"}).err,
                        "루프 ii를 두 번 지정했습니다.");
    }

    void headsATableOfRunsInKorean()
    {
        const std::string file = m_scratch.write("flip.tile", kSmallTranspose);
        const Session session = typed({"ladder", file, "--no-library", "--language", "ko"});
        QVERIFY2(session.out.section('\n', 1, 1).startsWith("계단"), qPrintable(session.out));
    }

    void theWindowFollowsTheLastChoiceUnlessTold()
    {
        const auto languageOfWindow = [](const std::vector<std::string>& arguments) {
            return static_cast<Language>(typed(arguments, [](const std::string&) {
                                             return static_cast<int>(currentLanguage());
                                         }).status);
        };
        rememberLanguage(Language::Korean);
        QCOMPARE(languageOfWindow({}), Language::Korean);
        QCOMPARE(languageOfWindow({"--language", "en"}), Language::English);
        rememberLanguage(Language::English);
        QCOMPARE(languageOfWindow({}), Language::English);
    }

    void whatProgramsReadStaysEnglish()
    {
        for (std::vector<std::string> command : std::vector<std::vector<std::string>>{
                 {"check", "matmul-tiled", "--json"},
                 {"simulate", "systolic", "--json"},
                 {"locality", "transpose", "--json"},
                 {"export", "--list", "--json"},
                 {"export", "matmul-tiled", "--view", "misses", "--json"},
                 {"emit", "matmul-tiled"}}) {
            const QString english = typed(command).out;
            QVERIFY(!english.isEmpty());
            command.emplace_back("--language=ko");
            QCOMPARE(typed(command).out, english);
        }
        typed({"export", "matmul-tiled", "--view", "misses", "--language=ko", "-o",
               m_scratch.path("a.csv")});
        VERIFY_CONTAINS(QString::fromStdString(m_scratch.read("a.csv")), "Untiled");
    }

private:
    Scratch m_scratch;
};

TILESCOPE_TEST(KoreanTest)
#include "korean_test.moc"

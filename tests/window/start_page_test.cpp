#include "app/document/player.h"
#include "app/help/start_page.h"
#include "app/window/application.h"
#include "app/window/file_actions.h"
#include "app/window/notice.h"
#include "tests/files/support.h"
#include "tests/window/support.h"

#include <QClipboard>
#include <QPushButton>
#include <QScrollBar>
#include <QTextEdit>

namespace tilescope {
namespace {

/// The window as the program opens it.
struct Launched : Workbench {
    explicit Launched(const QString& file = {}) : Workbench("transpose", {1366, 700})
    {
        openAtLaunch(window, file);
        rest();
    }

    /// Stops the animation, which would never settle.
    void rest() const
    {
        document().player().setPlaying(false);
        settle();
    }

    void watchPasted(const QString& code) const
    {
        QGuiApplication::clipboard()->setText(code);
        find<StartPage>().setFocus();
        press(Qt::Key_V, Qt::ControlModifier);
        QTest::mouseClick(&find<QPushButton>("Watch this code"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(isSettled(window) || !window.isOnStart(), 60'000);
        rest();
    }

    [[nodiscard]] QStringList titlesOfCards() const
    {
        QStringList titles;
        for (const ExampleCard* card : window.findChildren<ExampleCard*>())
            if (card->isVisible())
                titles << card->accessibleName();
        return titles;
    }
};

bool holdsColour(const QImage& picture, const QColor& colour)
{
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (picture.pixelColor(x, y).rgb() == colour.rgb())
                return true;
    return false;
}

} // namespace

class StartPageTest : public QObject {
    Q_OBJECT
private slots:
    void itShowsOnlyWhenThereIsNoFile()
    {
        const Launched bare;
        QVERIFY(bare.window.isOnStart());
        QVERIFY(bare.says("Take the first lesson"));
        QVERIFY(!bare.says("Schedule") && !bare.says("Machine in use"));
        QVERIFY(!Launched("stencil").window.isOnStart());
        const Launched missing("no-such-file.tile");
        QVERIFY(!missing.window.isOnStart());
        VERIFY_CONTAINS(missing.find<Notice>().text(), "no-such-file.tile");
    }

    void unsavedWorkGoesBeforeIt()
    {
        QDir copies(qEnvironmentVariable("XDG_DATA_HOME") + "/tilescope/recovery");
        copies.mkpath(".");
        const Scratch folder;
        QVERIFY(QFile::copy(folder.write("left.tile", kTiledTranspose).c_str(),
                            copies.filePath("left.tile")));
        const Launched bench;
        QVERIFY(!bench.window.isOnStart());
        QCOMPARE(bench.document().experiment().schedule, "tile i j by T\n");
    }

    void itLeadsToTheFirstLessonAndToTheCourse()
    {
        const Launched bench;
        bench.click("See all the lessons");
        QVERIFY(!bench.window.isOnStart() && !bench.window.lessons().lesson());
        bench.click("Go to the start page");
        QTRY_VERIFY(bench.window.isOnStart());
        QTest::mouseClick(&bench.find<QPushButton>("Start the lesson"), Qt::LeftButton);
        QVERIFY(!bench.window.isOnStart());
        QCOMPARE(bench.window.lessons().lesson()->name, "memory");
    }

    void aTopicNarrowsTheGalleryAndACardOpensItsExample()
    {
        const Launched bench;
        QCOMPARE(bench.titlesOfCards().size(), std::ssize(examples()));
        bench.click("Accelerators");
        QCOMPARE(bench.titlesOfCards(),
                 QStringList({"Weight-stationary matrix multiply", "Row-stationary convolution",
                              "Systolic matrix multiply"}));
        QTest::mouseClick(&bench.find<ExampleCard>("Systolic matrix multiply"), Qt::LeftButton);
        QVERIFY(!bench.window.isOnStart());
        QVERIFY(bench.document().player().isPlaying());
        QCOMPARE(bench.document().experiment().title, "Systolic matrix multiply");
    }

    void picturesAreMadeOnlyForCardsInSightAndFollowTheTheme()
    {
        const Launched bench;
        const QList<ExampleCard*> cards = bench.window.findChildren<ExampleCard*>();
        QTRY_VERIFY_WITH_TIMEOUT(!cards[1]->picture().isNull(), 60'000);
        QVERIFY(cards[0]->picture() != cards[1]->picture());
        QVERIFY(holdsColour(cards[0]->picture(), Theme::light().fill(0)));
        QVERIFY(cards.back()->picture().isNull());
        bench.press(Qt::Key_D, Qt::ControlModifier);
        QTRY_COMPARE(cards[0]->picture().pixelColor(0, 0), Theme::dark().stage);
        bench.press(Qt::Key_D, Qt::ControlModifier);

        const QScrollBar& bar = *bench.find<StartPage>().verticalScrollBar();
        for (int presses = 0; presses < 20 && bar.value() < bar.maximum(); ++presses)
            bench.press(Qt::Key_PageDown);
        QTRY_VERIFY_WITH_TIMEOUT(!cards.back()->picture().isNull(), 60'000);
    }

    void everyExampleHasAMomentToDraw()
    {
        for (const Example& example : examples())
            QVERIFY2(must(momentOf(example, {})).frame, example.name.c_str());
    }

    void pastedCodeOpensAtASizeThatCanBeWatched()
    {
        Launched bench;
        const QString code = "#define N 512\nfloat A[N][N];\nfor (int j = 0; j < N; j++)\n"
                             "    for (int i = 0; i < N; i++)\n        A[i][j] += 1;\n";
        bench.window.showPage("machine");
        bench.watchPasted(code);
        QVERIFY(bench.shows("Movement"));
        QVERIFY(!bench.window.isOnStart());
        const Experiment& opened = bench.document().experiment();
        QCOMPARE(opened.program.c_str(), code);
        QCOMPARE(opened.schedule, "");
        QCOMPARE(opened.machine.name, "toy-cache");
        QCOMPARE(valueOf(opened.parametersAt(Scale::Watched), "N"), 16);
        QCOMPARE(valueOf(opened.parametersAt(Scale::Real), "N"), 512);
        QCOMPARE(bench.document().player().length(), 2 * 16 * 16);
        QVERIFY(bench.window.findChild<FileActions*>()->file().hasUnsavedWork());
    }

    void aPastedKernelOpensOnAGpu()
    {
        const Launched bench;
        bench.watchPasted("__global__ void twice(float* x, int n) {\n"
                          "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                          "  if (i < n) x[i] *= 2;\n}");
        QVERIFY(!bench.window.isOnStart() && !bench.document().problem());
        QVERIFY(bench.document().study()->machine.as<Gpu>() != nullptr);
    }

    void badCodeStaysInTheBoxWithItsError()
    {
        const Launched bench;
        bench.click("Watch this code");
        QVERIFY(bench.says("Paste or type some code"));
        bench.watchPasted("float A[8];\nfor (int i = 0; i < 8; i++)\n  A[i] = <b>;\nA[0] = 1;\n");
        QVERIFY(bench.window.isOnStart());
        QVERIFY(bench.says("Line 3: "));
        const auto& field = bench.find<QTextEdit>("Your code");
        QCOMPARE(field.textCursor().blockNumber(), 2);
        QTRY_VERIFY(field.geometry().bottom() <
                    bench.find<QPushButton>("Watch this code").y() - 20);
    }

    void theExperimentWaitsUntouchedBehindIt()
    {
        const Workbench bench("matmul-naive");
        bench.retype("Schedule", "reorder k j");
        bench.press(Qt::Key_Home, Qt::AltModifier);
        QVERIFY(bench.window.isOnStart());
        bench.press(Qt::Key_Z, Qt::ControlModifier);
        bench.click("← Back to Naive matrix multiply");
        QCOMPARE(bench.find<QTextEdit>("Schedule").toPlainText().trimmed(), "reorder k j");
        QVERIFY(bench.find<QPushButton>("Explore").isChecked());
        QVERIFY(bench.find<QPushButton>("Run for real").isEnabled());
        QVERIFY(bench.find<QPushButton>("Present").isEnabled());
    }
};

TILESCOPE_TEST(StartPageTest)

} // namespace tilescope

#include "start_page_test.moc"

#include "app/editor/size_slider.h"
#include "app/window/notice.h"
#include "app/window/opened_file.h"
#include "core/base/text_file.h"
#include "tests/window/support.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTimer>

namespace tilescope {
namespace {

const char* const kTeachersFile = "# Week 3\n"
                                  "title: Copy\n"
                                  "params: {N: 8}  # keep it small\n"
                                  "machine: toy-cache\n"
                                  "program: |\n"
                                  "  for (i = 0; i < N; i++) B[i] = A[i];\n";

/// Types a path into the file dialog that is about to open.
void answerWithPath(const QString& path)
{
    QTimer::singleShot(0, [path] {
        auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void answerWithButton(QMessageBox::StandardButton button)
{
    QTimer::singleShot(0, [button] {
        QTest::mouseClick(
            qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(button),
            Qt::LeftButton);
    });
}

} // namespace

class OpeningTest : public QObject {
    Q_OBJECT
    QTemporaryDir m_folder;

    QString write(const QString& name, const char* text)
    {
        must(writeFileAtomically(m_folder.filePath(name).toStdString(), text));
        return m_folder.filePath(name);
    }

private slots:
    void opensSavesAndKeepsComments()
    {
        const QString path = write("copy.tile", kTeachersFile);
        Workbench bench;
        answerWithPath(path);
        bench.press(Qt::Key_O, Qt::ControlModifier);
        QCOMPARE(bench.document().experiment().title, "Copy");

        bench.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(bench.window.windowHandle()));
        QTest::keyClick(&bench.find<SizeSlider>("N"), Qt::Key_Right);
        bench.press(Qt::Key_S, Qt::ControlModifier);
        const QString saved = QString::fromStdString(must(readTextFile(path.toStdString())));
        QVERIFY2(saved.contains("# Week 3") && saved.contains("{N: 9}") &&
                     saved.contains("# keep it small"),
                 qPrintable(saved));
    }

    void savesAnAssumedSizeAndListsTheFile()
    {
        const QString path = m_folder.filePath("mine.tile");
        {
            const Workbench bench("matmul-naive");
            bench.retype("Program", "#define K 16\nfor (i = 0; i < M; i++) y[i] = K;");
            answerWithPath(m_folder.filePath("mine"));
            bench.press(Qt::Key_S, Qt::ControlModifier);
        }
        const Experiment saved = must(parseExperiment(must(readTextFile(path.toStdString()))));
        QCOMPARE(valueOf(saved.parameters, "M"), Document::kAssumedSize);
        QVERIFY(!valueOf(saved.parameters, "K"));

        const Workbench next;
        next.clickMenu("File");
        next.choose("Open recent");
        next.choose(path);
        QVERIFY(next.document().experiment() == saved);
    }

    void tellsWhereAFileIsBrokenAndKeepsTheWork()
    {
        Workbench bench;
        bench.window.open(write("broken.tile", "title: x\nprogam: y\n"));
        const QString notice = bench.find<Notice>().text();
        QVERIFY2(notice.contains("broken.tile, line 2") && notice.contains("program"),
                 qPrintable(notice));
        QCOMPARE(bench.document().experiment().title, "Tiled matrix multiply");
    }

    void asksBeforeWorkIsLost()
    {
        Workbench bench;
        bench.retype("Schedule", "reverse i");
        answerWithButton(QMessageBox::Cancel);
        QVERIFY(!bench.window.close());
        answerWithButton(QMessageBox::Discard);
        bench.window.open("stencil");
        QCOMPARE(bench.document().experiment().title, "Five-point stencil");
        QVERIFY(bench.window.close());
    }

    void asksBeforeSavingOverAnotherWindowsSave()
    {
        const QString path = write("shared.tile", kTeachersFile);
        const Workbench bench(path);
        bench.retype("Schedule", "reverse i");
        write("shared.tile", "program: x = 1;\n");
        answerWithButton(QMessageBox::Cancel);
        bench.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(must(readTextFile(path.toStdString())), "program: x = 1;\n");
    }

    void keepsTheWorkWhenASaveFails()
    {
        const Workbench bench;
        bench.retype("Schedule", "reverse i");
        auto& file = *bench.window.findChild<OpenedFile*>();
        QVERIFY(!file.saveAs(m_folder.filePath("no/such/folder.tile")));
        QVERIFY(file.hasUnsavedWork());
    }

    void opensACFileWithAMacro()
    {
        const QString path = write("sized.c", "float A[SIZE];\n"
                                              "void kernel(void) {\n"
                                              "  for (int i = 0; i < SIZE; i++) A[i] += 1;\n"
                                              "}\n");
        const Workbench bench;
        bench.clickMenu("File");
        QTimer::singleShot(0, [&] {
            QTest::keyClicks(&bench.find<QLineEdit>("C file"), path);
            QTest::keyClicks(&bench.find<QLineEdit>("Macros"), "-DSIZE=300 TINNY\r");
        });
        bench.choose("Open a C file with macros…");
        QCOMPARE(valueOf(bench.document().experiment().parametersAt(Scale::Real), "SIZE"), 300);
        QVERIFY(bench.find<Notice>().isVisible());
        QVERIFY(bench.find<Notice>().text().contains("-D TINNY"));
    }

    void opensAWholeCFile()
    {
        const Workbench bench(write("scale.c", "#include <stdio.h>\n"
                                               "#define N 500\n"
                                               "float A[N][N];\n"
                                               "int main(void) {\n"
                                               "  for (int i = 0; i < N; i++)\n"
                                               "    for (int j = 0; j < N; j++)\n"
                                               "      A[i][j] *= 2;\n"
                                               "  return 0;\n"
                                               "}\n"));
        QCOMPARE(valueOf(bench.document().experiment().parametersAt(Scale::Real), "N"), 500);
        QVERIFY(bench.document().study()->nest().findArray("A"));
        // Saving must not write over the C file.
        QCOMPARE(bench.window.findChild<OpenedFile*>()->path(), "");
    }
};

TILESCOPE_TEST(OpeningTest)

} // namespace tilescope

#include "opening_test.moc"

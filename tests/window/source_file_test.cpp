#include "app/window/notice.h"
#include "app/window/opened_file.h"
#include "app/window/source_bar.h"
#include "core/base/text_file.h"
#include "tests/window/support.h"

#include <QComboBox>
#include <QTemporaryDir>
#include <QUndoStack>

namespace tilescope {

class SourceFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    /// Replaces the file, as editors do.
    QString save(const std::string& statement)
    {
        const QString path = m_folder.filePath("two.c");
        must(writeFileAtomically(
            path.toStdString(),
            "#define N 100\nfloat A[N], B[N];\n"
            "void first(void) { for (int i = 0; i < N; i++) " +
                statement +
                " }\n"
                "void second(void) { for (int i = 0; i < N; i++) B[i] = 7; }\n"));
        return path;
    }

    static QString programOf(const Workbench& bench)
    {
        return QString::fromStdString(bench.document().experiment().program);
    }

private slots:
    void listsTheKernelsAndTakesTheOneThatIsPicked()
    {
        const Workbench bench(save("A[i] += B[i];"));
        auto& kernels = *bench.find<SourceBar>().findChild<QComboBox*>();
        QCOMPARE(kernels.count(), 2);
        QCOMPARE(kernels.currentText(), "first");
        QTest::keyClick(&kernels, Qt::Key_Down);
        QTRY_VERIFY(programOf(bench).contains("B[i] = 7"));
        QVERIFY(!bench.window.findChild<OpenedFile*>()->hasUnsavedWork());
    }

    void followsTheFileAndKeepsTheScheduleAndTheSliders()
    {
        const Workbench bench(save("A[i] += B[i];"));
        bench.retype("Schedule", "reverse i");
        bench.document().setParameter("N", 12, Scale::Watched);
        for (const char* statement : {"A[i] -= B[i];", "A[i] *= B[i];"}) {
            save(statement);
            QTRY_VERIFY_WITH_TIMEOUT(programOf(bench).contains(statement), 30'000);
        }
        QVERIFY(bench.document().experiment().schedule.starts_with("reverse i"));
        QCOMPARE(valueOf(bench.document().experiment().parameters, "N"), 12);
    }

    void neverLosesEditsMadeInTheWindow()
    {
        const Workbench bench(save("A[i] += B[i];"));
        bench.retype("Program", "for (i = 0; i < 4; i++) C[i] = 1;");
        save("A[i] -= B[i];");
        QTRY_VERIFY_WITH_TIMEOUT(bench.window.findChild<SourceFile*>()->isWaiting(), 30'000);
        QVERIFY(programOf(bench).contains("C[i] = 1"));
        bench.click("Load it");
        QVERIFY(programOf(bench).contains("A[i] -= B[i]"));
        bench.document().history().undo();
        QVERIFY(programOf(bench).contains("C[i] = 1"));
    }

    void loadsAFileOnceItIsMended()
    {
        const Workbench bench(save("A[i] += B[i] + nothing;"));
        QVERIFY(bench.find<Notice>().text().contains("does not compile"));
        save("A[i] += 5;");
        QTRY_VERIFY_WITH_TIMEOUT(programOf(bench).contains("A[i] += 5"), 30'000);
        QVERIFY(bench.window.findChild<Notice*>()->isHidden());
    }

    void namesAFileThatItDoesNotRead()
    {
        const Workbench bench(m_folder.filePath("matmul.py"));
        QVERIFY(bench.find<Notice>().text().contains("This is a Python file."));
    }
};

TILESCOPE_TEST(SourceFileTest)

} // namespace tilescope

#include "source_file_test.moc"

#include "app/pages/mapper/networks_page.h"
#include "app/widgets/charts/export_file.h"
#include "app/window/opened_file.h"
#include "tests/lesson/support.h"
#include "tests/window/support.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QTimer>

namespace tilescope {

class UserFilesTest : public QObject {
    Q_OBJECT
private slots:
    void savesOverNoInput()
    {
        const Scratch scratch;
        const std::string machine = "kind: cpu\nlevels: [{size: 1k, line: 32, ways: 2}]\n";
        const QString machineFile = scratch.write("lab.yaml", machine).c_str();
        const QString path =
            scratch.write("a.tile", "machine: lab.yaml\nprogram: A[0] = 1;\n").c_str();
        Workbench bench(path);
        OpenedFile& file = *bench.window.findChild<OpenedFile*>();
        VERIFY_CONTAINS(errorOf(file.saveAs(machineFile)), "would overwrite the input");
        QCOMPARE(scratch.read("lab.yaml"), machine);
        must(file.saveAs(path));

        const QString header = scratch.write("size.h", "#define N 64\n").c_str();
        const QString source = scratch
                                   .write("k.c", "#include \"size.h\"\nfloat v[N];\n"
                                                 "void f(void) { for (int i = 0; i < N; i++) "
                                                 "v[i] += 1; }\n")
                                   .c_str();
        bench.window.open(source);
        bench.settle();
        for (const QString& input : {source, header})
            VERIFY_CONTAINS(errorOf(file.saveAs(input)), "would overwrite the input");
    }

    void exportsOverNoLayerTableOrLesson()
    {
        const SampleLesson lesson;
        const QString table = lesson.write("net.csv", "Layer,M,N,K\nfc,2,2,2\n").c_str();
        Workbench bench("systolic");
        qobject_cast<NetworksPage*>(bench.window.showPage("networks"))->importNetwork(table);
        bench.settle();

        // Answers the file dialog, its question whether to replace the file, and the warning.
        QString warning;
        QTimer hands;
        connect(&hands, &QTimer::timeout, this, [&] {
            QWidget* dialog = QApplication::activeModalWidget();
            if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
                files->findChild<QLineEdit*>("fileNameEdit")->setText(table);
                QMetaObject::invokeMethod(files, "accept", Qt::QueuedConnection);
            } else if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
                warning = box->text();
                box->buttons().front()->click();
            }
        });
        hands.start(10);
        bool isWritten = false;
        askAndExport(&bench.find<Page>(), "chart", "csv", [&](const QString&) {
            isWritten = true;
            return Result<void>();
        });
        QVERIFY(!isWritten);
        VERIFY_CONTAINS(warning, "would overwrite the input");

        bench.window.open(lesson.path("flip").c_str());
        VERIFY_CONTAINS(
            errorOf(checkOutputOfWindow(bench.window, lesson.path("flip/lesson.yaml").c_str())),
            "would overwrite the input");
    }

    void neverTakesOverAFileInAnotherEncoding()
    {
        const Scratch scratch;
        const QString path = scratch.write("a.tile", "program: A[0] = 1;\n").c_str();
        const Workbench bench(path);
        OpenedFile& file = *bench.window.findChild<OpenedFile*>();
        QVERIFY(!file.isChangedOnDisk());
        scratch.write("a.tile", "program: A[0] = 1;\n# \xC7\xE0\xB7\xC4\n"); // CP949
        QVERIFY(file.isChangedOnDisk());
        VERIFY_CONTAINS(errorOf(file.open(path)), "line 2, column 3: This line is not UTF-8");
    }
};

TILESCOPE_TEST(UserFilesTest)

} // namespace tilescope

#include "user_files_test.moc"

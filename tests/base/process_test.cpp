#include "core/base/os/process.h"
#include "core/base/os/this_process.h"
#include "tests/support/test.h"

#include <QTemporaryDir>
#include <future>

using namespace tilescope;
using namespace std::chrono_literals;

namespace {

os::ProcessResult runScript(const std::string& script, const os::ProcessOptions& options = {},
                            const Progress& progress = {})
{
    return os::runProcess({"sh", "-c", script}, options, progress).value();
}

} // namespace

class ProcessTest : public QObject {
    Q_OBJECT
private slots:
    void keepsTheStreamsAndTheStatusApart()
    {
        const os::ProcessResult result = runScript("echo out; echo error >&2; exit 3");
        QCOMPARE(result.output, "out\n");
        QCOMPARE(result.errors, "error\n");
        QCOMPARE(result.exit.status, 3);
        QCOMPARE(result.exit.signal, 0);
        QCOMPARE(runScript("kill -9 $$").exit.signal, 9);
    }

    void passesWordsAsTheyAre()
    {
        QCOMPARE(os::runProcess({"printf", "%s|", "a b", "", "$HOME", "한글"}).value().output,
                 "a b||$HOME|한글|");
    }

    void startsInTheGivenFolder()
    {
        const QTemporaryDir folder;
        runScript("touch made", {.workingFolder = folder.path().toStdString()});
        QVERIFY(QFile::exists(folder.filePath("made")));
    }

    void saysWhyAProgramCannotStart()
    {
        QCOMPARE(os::runProcess({"no-such-program"}).error(), "no such file or directory");
    }

    void movesMoreThanAPipeHoldsBothWays()
    {
        const std::string text(std::size_t{4} << 20, 'x');
        QVERIFY(runScript("cat", {text}).output == text);
    }

    void survivesAChildThatDoesNotRead()
    {
        QVERIFY(runScript("true", {std::string(std::size_t{4} << 20, 'x')}).exit.isSuccess());
    }

    void cancellingKillsTheChild()
    {
        int calls = 0;
        const Progress impatient([&](double) { return ++calls < 3; });
        QCOMPARE(runScript("exec sleep 600", {}, impatient).exit.signal, 9);
    }

    void givesWholeLinesAndLeavesNoProcess()
    {
        int id = 0;
        {
            os::Process cat = os::Process::start({"cat"}).value();
            id = cat.id();
            cat.write("one\ntw");
            while (cat.output().size() < 6)
                cat.poll(10ms);
            QCOMPARE(cat.takeLine().value(), "one");
            QVERIFY(!cat.takeLine());
            QVERIFY(os::isProcessRunning(id));
        }
        QVERIFY(!os::isProcessRunning(id));
    }

    void eachThreadGetsAllOfItsOwnOutput()
    {
        const auto countRight = [](const std::string& word) {
            int right = 0;
            for (int round = 0; round < 50; ++round)
                right += runScript("printf " + word).output == word ? 1 : 0;
            return right;
        };
        auto other = std::async(std::launch::async, countRight, "other");
        QCOMPARE(countRight("own"), 50);
        QCOMPARE(other.get(), 50);
    }
};

TILESCOPE_TEST(ProcessTest)
#include "process_test.moc"

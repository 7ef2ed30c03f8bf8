#include "core/base/os/process.h"
#include "core/experiment/examples.h"
#include "tests/cli/support.h"

#include <QJsonArray>

using namespace tilescope;

namespace {

Session typedWithoutGpu(std::vector<std::string> arguments)
{
    arguments.insert(arguments.end(), {"--via", "env CUDA_VISIBLE_DEVICES="});
    return typed(arguments);
}

} // namespace

class ProbeCommandsTest : public QObject {
    Q_OBJECT
private slots:
    void everyShippedExampleAndProbeHasACurrentRecording()
    {
        const Session check = typed({"record", "--check"});
        QVERIFY2(check.status == 0, qPrintable(check.err));
    }

    void recordNamesWhatLacksARecording()
    {
        const Scratch folder;
        folder.write("mine.tile", withChange(std::string(exampleText("matmul-cuda").value_or("")),
                                             "N: 4096", "N: 96"));
        const std::string place = folder.path();
        const Session check = typed({"record", "--check", "--lessons", place, "--json"});
        QCOMPARE(check.status, 1);
        QCOMPARE(check.json()["lacking"][0].toString(), "mine");
        // The tiles, and all four binds.
        QCOMPARE(check.json()["lacking"][3].toString(), "mine, to step 5");
        VERIFY_CONTAINS(check.out, "coalescing/plain");

        QCOMPARE(typed({"record"}).status, 2);
        QCOMPARE(typedWithoutGpu({"record", "-o", place}).status, 3);
        QVERIFY(!std::filesystem::exists(place + "/gpu.jsonl"));
    }

    void aRunTakesARecordingOnlyIfAsked()
    {
        for (std::vector<std::string> command :
             {std::vector<std::string>{"run", "matmul-cuda", "--roofline"}, {"probe", "gpu"}}) {
            const Session refused = typedWithoutGpu(command);
            QCOMPARE(refused.status, 3);
            VERIFY_CONTAINS(refused.err, "add --recorded to see what NVIDIA");
            command.emplace_back("--recorded");
            QVERIFY(
                typedWithoutGpu(command).out.contains(QRegularExpression("Recorded on +NVIDIA")));
            command.emplace_back("--json");
            QCOMPARE(typedWithoutGpu(command).json()["source"].toString(), "recorded");
        }
        QCOMPARE(
            typedWithoutGpu({"export", "matmul-cuda", "--view", "speed", "--recorded", "--json"})
                .json()["source"]
                .toString(),
            "recorded");
    }

    void aProbesChartsArePrintedAndExported()
    {
        VERIFY_CONTAINS(typed({"probe", "--list"}).out, "mpi-halo");
        VERIFY_CONTAINS(typedWithoutGpu({"probe", "streams"}).out, "Streams. Recorded on NVIDIA");
        const QJsonDocument result = typedWithoutGpu({"probe", "streams", "--json"}).json();
        QCOMPARE(result["charts"][1]["view"].toString(), "streams-count");
        QCOMPARE(result["charts"][1]["series"][0]["x"].toArray(), QJsonArray({1, 2, 4, 8, 16}));

        const Scratch folder;
        for (const auto& [name, words] : {std::pair("a.csv", "upload,stream 4 of 4,"),
                                          {"a.svg", "stream 4 of 4"},
                                          {"a.pdf", "%PDF"},
                                          {"a.png", "PNG"}}) {
            const std::string path = folder.path(name);
            QCOMPARE(typedWithoutGpu({"probe", "streams", "-o", path}).status, 0);
            QVERIFY2(folder.read(name).find(words) != std::string::npos, name);
        }
        const Session slip = typedWithoutGpu({"probe", "streams-cuont"});
        QCOMPARE(slip.status, 2);
        VERIFY_CONTAINS(slip.err, "streams-count");
    }

    void aProbesSourceBuildsAlone()
    {
        const Scratch folder;
        const std::string file =
            folder.write("chains.c", typed({"probe", "chains", "--source"}).out.toStdString());
        QVERIFY(os::runProcess({"cc", "-Wall", "-Werror", file, "-lm", "-o", file + ".out"})
                    .value()
                    .exit.isSuccess());
    }
};

TILESCOPE_TEST(ProbeCommandsTest)
#include "probe_commands_test.moc"

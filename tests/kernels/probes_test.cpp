#include "core/base/os/process.h"
#include "core/experiment/examples.h"
#include "kernels/probes/catalogue.h"
#include "kernels/runner/client/recordings.h"
#include "tests/files/support.h"
#include "tests/kernels/variant.h"

#include <future>

using namespace tilescope;

namespace {

using Numbers = std::vector<double>;

const RunOptions kWithoutGpu{.acceptsRecording = true, .via = "env CUDA_VISIBLE_DEVICES="};

const ProbeKind& probeNamed(std::string_view name)
{
    return *must(findProbe(name));
}

std::vector<Figure> figuresFor(std::string_view name, const std::string& printed, int threads = 1)
{
    return must(reportOf(probeNamed(name), {"device", threads, printed})).figures;
}

template <typename Value>
bool lacksSomething(const Result<Value>& result)
{
    return !result && result.error().kind == Diagnostic::Kind::Missing;
}

/// Two GPUs under one switch, and a sound card, as hwloc writes them.
constexpr const char* kTwoGpus = R"xml(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
<object type="Machine" os_index="0" SETS allowed_cpuset="0x1" allowed_nodeset="0x1">
<object type="NUMANode" os_index="0" SETS local_memory="1073741824"/>
<object type="PU" os_index="0" SETS/>
<object type="Bridge" bridge_type="0-1" depth="0" bridge_pci="0000:[00-04]">
<object type="PCIDev" pci_busid="0000:00:00.0" pci_type="0403 IDS" pci_link_speed="0"/>
<object type="Bridge" bridge_type="1-1" depth="1" bridge_pci="0000:[02-04]" pci_busid="0000:00:01.0" pci_type="0604 IDS" pci_link_speed="16">
<object type="Bridge" bridge_type="1-1" depth="2" bridge_pci="0000:[03-03]" pci_busid="0000:02:00.0" pci_type="0604 IDS" pci_link_speed="32">
<object type="PCIDev" pci_busid="0000:03:00.0" pci_type="0302 IDS" pci_link_speed="32"/>
</object>
<object type="Bridge" bridge_type="1-1" depth="2" bridge_pci="0000:[04-04]" pci_busid="0000:02:01.0" pci_type="0604 IDS" pci_link_speed="8">
<object type="PCIDev" pci_busid="0000:04:00.0" pci_type="0302 IDS" pci_link_speed="8"/>
</object></object></object></object></topology>
)xml";

/// A driver whose card has 3 MiB free. It has no function to allocate or launch with.
constexpr const char* kSmallDriver = R"c(#include <string.h>
#define OK(name) int name() { return 0; }
OK(cuInit) OK(cuDeviceGet) OK(cuDeviceTotalMem_v2) OK(cuDeviceGetAttribute) OK(cuCtxSetCurrent)
OK(cuDevicePrimaryCtxRetain) OK(cuEventCreate)
int cuDeviceGetName(char* name) { strcpy(name, "Small card"); return 0; }
int cuMemGetInfo_v2(long* free, long* total) { *free = *total = 3 << 20; return 0; }
)c";

/// Runs the probe that has this figure, or without a GPU takes its recording.
Result<Figure> probeFigure(std::string_view name, RunOptions options)
{
    options.acceptsRecording = true;
    return findProbe(name)
        .and_then([&](const ProbeKind* probe) { return runProbe(*probe, options); })
        .and_then([&](const ProbeReport& report) { return figureIn(report, name); });
}

} // namespace

class ProbesTest : public QObject {
    Q_OBJECT
private slots:
    void theHostsProbesPassTheirOwnChecks_data()
    {
        QTest::addColumn<QString>("name");
        for (const ProbeKind& probe : probeCatalogue())
            if (!probe.isForGpu())
                QTest::newRow(probe.name.c_str()) << probe.name.c_str();
    }

    void theHostsProbesPassTheirOwnChecks()
    {
        QFETCH(QString, name);
        const Result<ProbeReport> report = runProbe(probeNamed(name.toStdString()), {.threads = 2});
        if (lacksSomething(report))
            QSKIP(report.error().text().c_str());
        for (const Figure& figure : must(report).figures) {
            QCOMPARE(figure.source, Source::Measured);
            QVERIFY(!figure.series.front().x.empty());
        }
        QCOMPARE(leftovers(), QStringList());
    }

    void everyCudaProbeBuilds()
    {
        // Two at a time, since nvcc is slow.
        const auto buildHalf = [](std::size_t first) {
            Result<ProbeOutput> built;
            for (std::size_t at = first; at < probeCatalogue().size() && built; at += 2) {
                ProbeProgram program = probeCatalogue()[at].program();
                program.isDryRun = true;
                if (probeCatalogue()[at].isForGpu())
                    built = outputOf(program, {});
            }
            return built;
        };
        auto odd = std::async(std::launch::async, buildHalf, 1);
        for (const Result<ProbeOutput>& built : {buildHalf(0), odd.get()}) {
            if (lacksSomething(built))
                QSKIP(built.error().text().c_str());
            QCOMPARE(errorOf(built), "");
        }
    }

    void threeRanksSwapTheirHalos()
    {
        const Result<Figure> timeline = probeFigure("mpi-halo", {.threads = 3});
        if (lacksSomething(timeline))
            QSKIP(timeline.error().text().c_str());
        // Six steps, two borders, both ways; each a row of 2,048 floats.
        VERIFY_CONTAINS(QString::fromStdString(must(timeline).title.text()),
                        "24 messages carry 192 KiB");
        const Series& arrows = timeline->series.back();
        for (std::size_t at = 0; at < arrows.x.size(); ++at) {
            QCOMPARE(std::abs(arrows.x[at] - arrows.z[at]), 1);
            QVERIFY(arrows.low[at] < arrows.high[at]);
        }
    }

    void aProbeNoticesItsOwnWrongResult()
    {
        ProbeProgram program = probeNamed("branch").program();
        program.source =
            withChange(program.source, "-(values[i] < limit)", "-(values[i] <= limit)");
        QCOMPARE(errorOf(outputOf(program, {})), "The probe failed: the sums differ.");
        VERIFY_CONTAINS(errorOf(reportOf(probeNamed("branch"), {.text = "taken 0 1\n"})),
                        "too few readings");
    }

    void whatIsMissingIsNamed()
    {
        const std::string noTools =
            "env PATH=" + QCoreApplication::applicationDirPath().toStdString();
        VERIFY_CONTAINS(errorOf(runProbe(probeNamed("mpi-halo"), {.via = noTools})),
                        "Open MPI was not found. For the probes that pass messages, install");
        VERIFY_CONTAINS(errorOf(runProbe(probeNamed("mpi-halo"), {.threads = 65})),
                        "at most 64 ranks");
    }

    void messagesArePairedInOrder()
    {
        const Figure timeline =
            figuresFor("mpi-matmul",
                       "send 0 0 1 1 1024\nsend 0 1 2 1 2048\ncompute 0 2 8 0 0\n"
                       "receive 1 0 3 0 1024\nreceive 1 3 4 0 2048\n"
                       "compute 1 4 16 1 0\nseconds 1 1 1\nsize 4\n",
                       2)[0];
        QCOMPARE(timeline.series.back().low, Numbers({0, 1000}));
        QCOMPARE(timeline.series.back().high, Numbers({3000, 4000}));
        QCOMPARE(timeline.title.text(), "2 messages carry 3 KiB, and take 25% of the ranks' time");
    }

    void breakingEvenMeansWinningFromThereOn()
    {
        const std::vector<Figure> figures =
            figuresFor("break-even", "product 8 2 1 1\nproduct 16 2 3 1\nproduct 32 9 4 1\n"
                                     "sum 8 2 1 1\nsum 16 2 6 1\n");
        QCOMPARE(figures[0].title.text(), "For a matrix product the GPU pays from N = 32 on");
        VERIFY_CONTAINS(QString::fromStdString(figures[1].title.text()),
                        "never pays: at the largest size it takes 3× as long");
    }

    void copiesBetweenCardsSayWhichWayTheyWent()
    {
        const Figure figure = figuresFor(
            "peers", "copy -1 0 1 25\ncopy 0 0 1 900\ncopy 0 1 0 12\ncopy 1 2 1 200\n")[0];
        QCOMPARE(figure.x.categories[2].text(), "GPU 0 to GPU 1, through the host");
        QCOMPARE(figure.title.text(),
                 "Cards copy to each other at up to 200 GB/s, and from the host at 25");
    }

    void gpusHangUnderTheirSwitch()
    {
        const Scratch folder;
        const QString xml =
            QString(kTwoGpus)
                .replace(
                    "SETS",
                    R"(cpuset="0x1" complete_cpuset="0x1" nodeset="0x1" complete_nodeset="0x1")")
                .replace("IDS", "[10de:0001] [0000:0000] 00");
        const Result<Figure> tree = probeFigure(
            "topology", {.via = "env HWLOC_XMLFILE=" + folder.write("two.xml", xml.toStdString())});
        if (lacksSomething(tree))
            QSKIP(tree.error().text().c_str());
        // The computer; its memory and its root; the switch; the cards.
        QCOMPARE(must(tree).series[0].y, Numbers({-1, 0, 0, 2, 3, 3}));
        QCOMPARE(tree->x.categories[5].text(), "GPU 0000:04:00.0");
        QCOMPARE(tree->series[0].labels[5].text(), "PCIe link of 8 GB/s");
        QCOMPARE(tree->title.text(), "One processor and 2 GPUs, linked at up to 32 GB/s");
    }

    void aRunThatTheCardCannotHoldNeverStarts()
    {
        const Scratch folder;
        const std::string source = folder.write("driver.c", kSmallDriver);
        QVERIFY(
            os::runProcess({"cc", "-shared", "-fPIC", source, "-o", folder.path("libcuda.so.1")})
                .value()
                .exit.isSuccess());
        // A mebibyte to read, and two to write, of which a second copy is kept.
        const Variant variant("float a[262144]; double b[262144];"
                              "for (i = 0; i < 262144; i++) b[i] = a[i];",
                              "split i 256 io ii\nbind io block.x\nbind ii thread.x");
        VERIFY_CONTAINS(errorOf(variant.run({.via = "env LD_LIBRARY_PATH=" + folder.path()})),
                        "The run needs 5 MiB of device memory, and Small card has 3 MiB free.");
    }

    void everyGpuProbeShowsItsRecording()
    {
        for (const ProbeKind& probe : probeCatalogue()) {
            const std::optional<ProbeReport> report = recordedProbe(probe);
            QVERIFY2(report.has_value() == probe.isForGpu(), probe.name.c_str());
            for (const Figure& figure : report.value_or(ProbeReport()).figures) {
                QCOMPARE(figure.source, Source::Recorded);
                QVERIFY(figure.device.starts_with("NVIDIA"));
            }
        }
        QCOMPARE(must(probeFigure("streams-count", kWithoutGpu)).source, Source::Recorded);
    }

    void anEditedKernelHasNoRecording()
    {
        const auto run = [](const std::string& from, const std::string& to,
                            const RunOptions& options) {
            const Study study = studyOfText(
                withChange(std::string(exampleText("matmul-cuda").value_or("")), from, to),
                Scale::Real);
            return measure(*study.original, study.nest(), options);
        };
        const Measurement recorded = must(run("title: ", "title: My ", kWithoutGpu));
        QVERIFY(recorded.isRecorded);
        QCOMPARE(recorded.gflops, 2.0 * 4096 * 4096 * 4096 / recorded.seconds.median / 1e9);

        QVERIFY(lacksSomething(run("N: 4096", "N: 4064", kWithoutGpu)));
        QVERIFY(lacksSomething(run("+= A", "-= A", kWithoutGpu)));
        QVERIFY(lacksSomething(run("bind ii thread.y", "bind ii thread.z", kWithoutGpu)));
        RunOptions otherInputs = kWithoutGpu;
        otherInputs.inputs.seed += 1;
        QVERIFY(lacksSomething(run("", "", otherInputs)));
        VERIFY_CONTAINS(errorOf(run("", "", {.via = kWithoutGpu.via})), "--recorded");

        ProbeProgram program = probeNamed("fence").program();
        program.source += "// A remark.\n";
        QVERIFY(findRecording(program));
        program.source = withChange(program.source, "ROUNDS = 2000", "ROUNDS = 2001");
        QVERIFY(!findRecording(program));
    }
};

TILESCOPE_TEST(ProbesTest)
#include "probes_test.moc"

#include "kernels/codegen/emit.h"
#include "kernels/runner/client/client.h"
#include "kernels/runner/client/wording.h"
#include "tests/files/support.h"
#include "tests/kernels/variant.h"

#include <QScopeGuard>
#include <csignal>

using namespace tilescope;

namespace {

using Verdict = Measurement::Verdict;

Job jobOf(const Variant& variant, std::int64_t mostReferenceStatements = kMostReferenceStatements)
{
    return must(makeJob(*variant.study().original, variant.study().nest(), {.timesLibrary = false},
                        16, mostReferenceStatements));
}

Reply replyTo(const Request& request)
{
    return must(must(RunnerClient::start(""))->ask(request));
}

QString textOf(const Message& message)
{
    return QString::fromStdString(message.text());
}

} // namespace

class RunnerTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { QCOMPARE(leftovers(), QStringList()); }

    void aForcedStepNamesItsWrongElements()
    {
        // The ramp is 1 2 3 4 5 6 7 1 2. Backwards, each element gets only its neighbour added.
        const Measurement run =
            must(Variant(kPrefixSum, "force reverse i").run({.inputs = {Inputs::Kind::Ramp}}));
        QCOMPARE(run.verdict, Verdict::Wrong);
        QCOMPARE(textOf(run.howChecked),
                 "7 of 9 results differ from those of the unscheduled program.");
        const Mismatch& wrong = run.mismatches.at(0);
        QCOMPARE(wrong.elements.at(0).index, 2);
        QCOMPARE(wrong.elements.at(0).expected, 6);
        QCOMPARE(wrong.elements.at(0).actual, 5);
        QCOMPARE(std::ssize(wrong.stretches), 1);
        QCOMPARE(wrong.stretches[0].last, 8);
    }

    void manyScatteredWrongElementsAreBridged()
    {
        const Mismatch wrong =
            must(Variant("int a[200000]; for (i = 2; i < 200000; i += 2) a[i] += a[i - 2];",
                         "force reverse i")
                     .run())
                .mismatches.at(0);
        QCOMPARE(wrong.count, 99998);
        QCOMPARE(wrong.bridgedGap, 1);
        QCOMPARE(wrong.stretches.at(0).first, 4);
        QCOMPARE(wrong.stretches.at(0).last, 199998);
    }

    void oneMissingProductOfThousandsIsWrong()
    {
        const auto dot = [](int count) {
            return Variant(fmt::format(
                "float x[4096], y[4096], s; for (k = 0; k < {}; k++) s += x[k] * y[k];", count));
        };
        QCOMPARE(must(measure(*dot(4096).study().original, dot(4095).study().nest())).verdict,
                 Verdict::Wrong);
    }

    void whatCannotBeComparedIsUnverified()
    {
        const Measurement run =
            must(Variant("float a[5]; for (i = 0; i < 5; i++) a[i] = sqrtf(-a[i]);").run());
        QCOMPARE(run.verdict, Verdict::Unverified);
        QVERIFY(textOf(run.howChecked)
                    .contains("5 of 5 results of the unscheduled program are infinite"));
        QVERIFY(textOf(howChecked({}, {})).contains("nothing to compare"));
        QVERIFY(
            textOf(howChecked({.comparison = {9, 0, 0.5}}, {})).contains("rounding errors swamp"));
    }

    void aLongReferenceIsSampled()
    {
        // 64,000 statements for 20,000 allowed give a stride of 13: rows 0, 13, 26 and 39.
        const Job job = jobOf(Variant(matmulOf("int", 40), "reorder k j"), 20000);
        const auto outcome = std::get<Outcome>(replyTo(job));
        QCOMPARE(outcome.measurement.verdict, Verdict::Correct);
        QCOMPARE(outcome.comparison.elements, 4 * 40);
        QVERIFY(textOf(howChecked(outcome, job.check)).contains("one slice in 13"));
    }

    void theLibraryStandsInForALongReference()
    {
        Job job = jobOf(
            Variant(
                "double A[30][20], B[40][20], C[30][40]; for (i = 0; i < 30; i++)"
                "for (j = 0; j < 40; j++) for (k = 0; k < 20; k++) C[i][j] += A[i][k] * B[j][k];"),
            1000);
        job.options.timesLibrary = true;
        const auto outcome = std::get<Outcome>(replyTo(job));
        if (!outcome.measurement.library)
            QSKIP("OpenBLAS is not installed.");
        QVERIFY(outcome.librarySeconds > 0);
        QVERIFY(textOf(howChecked(outcome, {}))
                    .startsWith("All 1,200 results are exactly those of OpenBLAS."));
    }

    void aSubscriptThatLeavesIsReportedInPlace()
    {
        const auto run =
            Variant("int D[99], T[7], R[99];\nfor (i = 0; i < 99; i++) R[i] = T[D[i]];")
                .run({.inputs = {Inputs::Kind::Ramp}});
        QVERIFY2(errorOf(run).contains("T[D[i]] became 7, which is outside int T[7]"),
                 qPrintable(errorOf(run)));
        QCOMPARE(run.error().span.line, 2);
    }

    void aCrashTakesOnlyItsJob()
    {
        Job job = jobOf(Variant(kPrefixSum));
        const auto client = must(RunnerClient::start(""));
        const std::string sound = std::exchange(
            job.program.source, "void ts_kernel_run(char* m) { *(volatile int*)8 = 1; }");
        QCOMPARE(std::get<Fault>(must(client->ask(job))).value, SIGSEGV);
        job.program.source = sound;
        QCOMPARE(std::get<Outcome>(must(client->ask(job))).measurement.verdict, Verdict::Correct);
    }

    void aHangEndsAtTheTimeLimit()
    {
        QVERIFY(errorOf(Variant(kEndless).run({.timeLimitSeconds = 0.4}))
                    .contains("stopped at the time limit of 0.4 s"));
    }

    void cancellingEndsTheCompilerOrTheKernel()
    {
        for (const double stopAt : {0.0, 0.2}) {
            int calls = 0;
            const auto run =
                Variant(kEndless, "unroll j 2").run({}, Progress([&](double fraction) {
                                                        return fraction < stopAt || ++calls < 4;
                                                    }));
            QCOMPARE(run.error().kind, Diagnostic::Kind::Cancelled);
            QCOMPARE(leftovers(), QStringList());
        }
    }

    void tooMuchMemoryIsRefused()
    {
        const auto run = Variant(matmulOf("double", 1000000)).run();
        QVERIFY(errorOf(run).contains("over half of the"));
        QCOMPARE(run.error().kind, Diagnostic::Kind::BadInput);
    }

    void aMissingCompilerIsNamed()
    {
        const QByteArray before = qgetenv("CC");
        const auto restore = qScopeGuard([&] { qputenv("CC", before); });
        qputenv("CC", "no-such-compiler");
        const auto run = Variant(kPrefixSum).run();
        QVERIFY(errorOf(run).startsWith("Cannot start the C compiler no-such-compiler."));
        QCOMPARE(run.error().kind, Diagnostic::Kind::Missing);
    }

    void aCacheThatCannotBeWrittenIsNamed()
    {
        // A limit on the size of files stands in for a full disk: 0 stops the source, and 4 KiB
        // the compiler. A file in the folder's way stands in for a disk that is read-only.
        const Scratch folder;
        const std::string blocked = folder.write("file", "");
        const std::string cache = blocked + "-cache";
        const auto limited = [&](int blocks) {
            return fmt::format(
                R"(env XDG_CACHE_HOME={} sh -c 'trap "" XFSZ; ulimit -f {}; exec $0')", cache,
                blocks);
        };
        for (const std::string& via :
             {limited(0), limited(8),
              fmt::format("env XDG_CACHE_HOME={0}/cache TMPDIR={0}", blocked)}) {
            for (const QString& error :
                 {errorOf(Variant(kPrefixSum).run({.via = via})), errorOf(runDiagnostics(via))}) {
                QVERIFY2(error.startsWith("Cannot write " + QString::fromStdString(blocked)),
                         qPrintable(error));
                QVERIFY2(error.contains("cache/tilescope/runner: "), qPrintable(error));
            }
        }
    }

    void aKilledRunnerTakesItsCompilerAlong()
    {
        // This compiler kills the runner, whose number the shell kept, and then hangs.
        const Scratch folder;
        const std::string via = fmt::format("CC='sh {}' sh -c 'RUNNER=$$ exec $0'",
                                            folder.write("cc", "kill -KILL $RUNNER; sleep 600\n"));
        QVERIFY(errorOf(Variant(kPrefixSum).run({.via = via})).contains("was lost"));
        QTRY_COMPARE(leftovers().size(), 1);
        // The next runner sweeps away its folder.
        must(Variant(kPrefixSum).run({}));
        QTRY_COMPARE(leftovers(), QStringList());
    }

    void aRunnerThatIsAskedToEndClearsUp()
    {
        const Scratch folder;
        const std::string via = fmt::format("CC='sh {}' sh -c 'RUNNER=$$ exec $0'",
                                            folder.write("cc", "kill -TERM $RUNNER; sleep 600\n"));
        VERIFY_CONTAINS(errorOf(Variant(kPrefixSum).run({.via = via})), "Interrupt");
    }

    void aCrashedJobTakesItsCompilerAlong()
    {
        const Scratch folder;
        const std::string via =
            fmt::format("CC='sh {}'", folder.write("cc", "kill -SEGV $PPID; sleep 600\n"));
        VERIFY_CONTAINS(errorOf(Variant(kPrefixSum).run({.via = via})), "crashed");
    }

    void theCompilerKeepsTheProbesWork()
    {
        // No core has over four vector units or runs past 6 GHz. A loop that is optimised away
        // does.
        const int vectorBytes = std::get<Computer>(replyTo(Describe{})).vectorBytes;
        const Ceilings ceilings = must(ceilingsOf({}));
        const double mostBytes = 4 * 6.0 * vectorBytes;
        QVERIFY(ceilings.floatGflops < 2 * mostBytes / sizeof(float));
        QVERIFY(ceilings.doubleGflops < 2 * mostBytes / sizeof(double));
        QVERIFY(ceilings.levels.front().gigabytesPerSecond < mostBytes);
    }

    void everyFaultHasItsWords()
    {
        using enum Fault::Kind;
        const std::vector<std::pair<Fault, const char*>> faults{
            {{NoNvrtc}, "needs NVRTC"},
            {{KernelRejected, "bad"}, "compiler refuses the kernel: bad"},
            {{GpuError, "misaligned address"}, "must start on a multiple of 16 bytes"},
            {{Stopped, "", -1, 7 * kStopColumns + 3}, "stopped at line 7."},
            {{NoGpu, "no device"}, "no GPU to measure: no device."},
            {{CompileError, "kernel.c:1"}, "does not compile: kernel.c:1"},
            {{NoMemory}, "not enough free memory"},
            {{Crash, "Bus error", 0, SIGBUS}, "The kernel crashed: Bus error."},
            {{Crash, "", 0, SIGFPE}, "The kernel divided an integer by zero."},
            {{Crash, "", 0, SIGKILL}, "perhaps for lack of memory"},
            {{OutOfBounds, "", 1, -3}, "A subscript became -3"},
            {{GpuError, "invalid argument"}, "The GPU failed: invalid argument."},
            {{System, "No space left"}, "The runner failed: No space left."}};
        for (const auto& [fault, words] : faults) {
            const std::string text = diagnosticOf(fault, {Status::Stage::Kernel}).text();
            QVERIFY2(text.find(words) != std::string::npos, text.c_str());
        }
    }

    void aRequestNeedsExactlyItsMembers()
    {
        const auto translate = [](const std::string& more) {
            return parseRequest(R"({"version":)" + std::to_string(kProtocolVersion) +
                                R"(,"translate":{"source":"x","isCuda":true)" + more + "}}");
        };
        QCOMPARE(std::get<Translate>(translate(R"(,"letsCompilerTry":false)").value()).source, "x");
        QVERIFY(!translate(""));
        QVERIFY(!translate(R"(,"other":false)"));
        QVERIFY(!translate(R"(,"letsCompilerTry":false,"other":false)"));
    }

    void theProtocolCarriesWhatIsNotFinite()
    {
        Outcome outcome;
        outcome.measurement.checksums = {{"a", -INFINITY}, {"b", NAN}};
        const auto sums =
            std::get<Outcome>(parseReply(replyLine(outcome)).value()).measurement.checksums;
        QVERIFY(sums.at("a") == -INFINITY && std::isnan(sums.at("b")));
        QVERIFY(!parseRequest(R"({"version":1,"job":{}})") && !parseRequest("{"));
    }
};

TILESCOPE_TEST(RunnerTest)
#include "runner_test.moc"

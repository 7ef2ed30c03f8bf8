#include "core/ir/emulation.h"
#include "core/ir/interpreter.h"
#include "core/ir/simt/emulator.h"
#include "tests/gpu/support.h"

using namespace tilescope;

namespace {

/// The first elements of an array after the run.
QList<int> emulatedInts(const std::string& program, int count, const std::string& array = "O")
{
    const Study study = cudaStudy(program);
    const ArrayValues values = must(emulate(study.nest(), study.experiment.inputs));
    QList<int> first;
    for (int at = 0; at < count; ++at)
        first.append(static_cast<int>(values.valueAt(*study.nest().findArray(array), at)));
    return first;
}

QString emulationError(const std::string& program)
{
    const Study study = cudaStudy(program);
    return errorOf(emulate(study.nest(), study.experiment.inputs));
}

} // namespace

class EmulatorTest : public QObject {
    Q_OBJECT
private slots:
    void runsBoundNestsAsTheInterpreterDoes()
    {
        for (const Study& study :
             {sharedMatmul(19, 8), studyOf(gpuExample("transpose-shared")),
              studyOf(gpuExample("divergence")),
              oneBlock("int D[40], X[8], Y[40];", 40, "if (D[t] > 2) Y[t] = X[D[t]] / D[t];")}) {
            Interpreter interpreter(study.nest());
            must(interpreter.runToEnd());
            const EmulatedRun run = must(runEmulator(study.nest(), {}));
            for (ArrayId array = 0; array < std::ssize(study.original->arrays); ++array)
                for (std::int64_t at = 0; !study.nest().arrays[array].isLocal &&
                                          at < study.nest().arrays[array].elementCount();
                     ++at)
                    QCOMPARE(run.values.valueAt(array, at), interpreter.valueAt(array, at));
        }
    }

    void computes_data()
    {
        // One warp runs the body; `in` counts 1 to 7 and repeats, and so does `out` at first.
        QTest::addColumn<QString>("body");
        QTest::addColumn<QList<int>>("first");
        const auto row = [](const char* name, const char* body, const QList<int>& first) {
            QTest::newRow(name) << body << first;
        };
        row("broadcast", "out[t] = __shfl_sync(~0u, 10 * t, 1, 2);", {10, 10, 30, 30});
        row("up keeps the first", "out[t] = __shfl_up_sync(~0u, t, 2);", {0, 1, 0, 1, 2});
        row("down stops at a segment", "out[t] = __shfl_down_sync(~0u, t, 1, 4);", {1, 2, 3, 3, 5});
        row("xor", "out[t] = __shfl_xor_sync(~0u, t, 3);", {3, 2, 1, 0, 7});
        row("ballot", "out[t] = __ballot_sync(~0u, t == 1 || t == 4);", {18, 18});
        row("any and all", "out[t] = 2 * __any_sync(~0u, t == 9) + __all_sync(~0u, t > 0);", {2});
        row("active mask", "if (in[t] < 3 && t < 8) out[t] = __activemask();", {131, 131, 3});
        row("atomics lose nothing", "atomicAdd(out, t);", {1 + 31 * 16, 2});
        row("old values", "int old = atomicAdd(&out[255], 2); out[t] = old;", {4, 6, 8});
        row("maximum", "atomicMax(out, 40 - t);", {40});
        row("only one swap wins", "if (atomicCAS(out, 1, 9) == 1) atomicAdd(out + 1, 1);", {9, 3});
        row("lanes leave a loop apart",
            "int n = 0, v = in[t]; while (v > 1) { v /= 2; n++; } "
            "out[t] = n;",
            {0, 1, 1, 2, 2});
        row("break and continue",
            "int s = 0; for (int j = 0; j < 9; j++) { if (j == in[t]) break; "
            "if (j % 2) continue; s += j; } out[t] = s;",
            {0, 0, 2, 2, 6});
        row("return in a loop",
            "for (int j = 0; j < 3; j++) { if (in[t] == j) return; out[t] = j; }", {0, 1, 2, 2});
        row("bounds that differ", "int s = 0; for (int j = t; j < 3; j++) s += j; out[t] = s;",
            {3, 3, 2, 0});
        row("local array",
            "int a[3]; for (int j = 0; j < 3; j++) a[j] = t * j; "
            "out[t] = a[in[t] % 3];",
            {0, 2, 0, 3});
        row("shared memory", "__shared__ int s[32]; s[t] = t; __syncthreads(); out[t] = s[31 - t];",
            {31, 30});
    }

    void computes()
    {
        QFETCH(QString, body);
        QFETCH(QList<int>, first);
        QCOMPARE(emulatedInts(kernelWith(body.toStdString(), "1, 32"), first.size()), first);
    }

    void aWholeBlockVotes()
    {
        // Of 96 threads, 32 are multiples of 3. Only the third warp has one that is over 90.
        const char* body =
            "int n = __syncthreads_count(t % 3 == 0), any = __syncthreads_or(t > 90);"
            "int all = __syncthreads_and(t < 95), each = __syncthreads_and(t + 1);"
            "int rounds = 0; while (__syncthreads_or(t > 40 * rounds)) rounds++;"
            "if (t == 0) { out[0] = n; out[1] = any; out[2] = all; out[3] = each; "
            "out[4] = rounds; }";
        QCOMPARE(emulatedInts(kernelWith(body, "1, 96"), 5), (QList<int>{32, 1, 0, 1, 3}));
    }

    void theHostRunsBetweenLaunches()
    {
        // Each launch adds 4 to 0, 4, ..., until the host sees 10 or more.
        const char* program = "__global__ void k(int* sum) { atomicAdd(sum, 1); }\n"
                              "int O[2];\nO[0] = 0; O[1] = 0;\n"
                              "while (O[0] < 10) { k<<<2, 2>>>(O); O[1]++; }";
        QCOMPARE(emulatedInts(program, 2), QList<int>({12, 3}));
    }

    void stopsWhatCannotGoOn()
    {
        QVERIFY(emulationError(kernelWith("out[i + 200] = 1;")).contains("O[256]"));
        QVERIFY(emulationError(kernelWith("out[i] = 6 / (in[i] - 3);")).contains("by zero"));
        QVERIFY(emulationError(kernelWith("assert(in[i] < 7);")).contains("abort"));
        QVERIFY(!emulationError(kernelWith("while (in[i] > 0) out[i]++;")).isEmpty());
        QVERIFY(emulationError(kernelWith("while (atomicCAS(out, 1, 0) != 1); atomicExch(out, 1);"))
                    .contains("as a lock does"));
        QVERIFY(emulationError("__device__ int f(int n) { return n < 2 ? 1 : n * f(n - 1); }\n" +
                               kernelWith("out[i] = f(in[i]);"))
                    .contains("recursive"));
    }

    void aLongRunEndsAtItsBudgetOrOnRequest()
    {
        const Study study = cudaStudy(kernelWith("atomicAdd(out, 1);", "1000000000, 2"));
        const EmulatedRun run = must(
            runEmulator(study.nest(), {.inputs = study.experiment.inputs, .mostSteps = 10'000}));
        QCOMPARE(run.end, EmulatedRun::End::OutOfSteps);
        QCOMPARE(run.values.valueAt(*study.nest().findArray("O"), 0), 1 + 2 * run.blocks);
        const Progress refusing([](double) { return false; });
        QCOMPARE(emulate(study.nest(), {}, refusing).error().kind, Diagnostic::Kind::Cancelled);
    }
};

TILESCOPE_TEST(EmulatorTest)
#include "emulator_test.moc"

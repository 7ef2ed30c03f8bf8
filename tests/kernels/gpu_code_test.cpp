#include "tests/kernels/variant.h"

#include <fmt/format.h>

using namespace tilescope;

namespace {

constexpr const char* kBindTiles =
    "bind io block.y\nbind jo block.x\nbind ii thread.y\nbind ji thread.x\n";
constexpr const char* kBindStrips = "split i 64 b t\nbind b block.x\nbind t thread.x\n";

QString sharedTiles(int size)
{
    return QString("tile i j k by %1 %1 %1\n").arg(size) + kBindTiles +
           "stage C at jo in register\nstage A B at ko in shared\n";
}

std::string randomGpuSchedule(std::mt19937& random)
{
    const std::array sizes{randomFrom(random, 2, 12), randomFrom(random, 3, 33)};
    std::string schedule = fmt::format("tile i j by {} {}\n", sizes[0], sizes[1]);
    const bool splitsSum = random() % 2 == 0;
    if (splitsSum)
        schedule += "split k 4 ko ki\nreorder ko ii ji\n";
    schedule += "bind jo block.x\nbind ji thread.x\n";
    const std::string at = splitsSum ? "ko" : "jo";
    for (const std::string& step : std::vector<std::string>{
             "bind io block.y", "bind ii thread.y", "layout B 1 0", "stage C at jo in register",
             "stage A at " + at + " in shared", "stage B at " + at + " in shared", "pad A_shared 1",
             "round_up inside " + at, "widen B", "double_buffer A", "pipeline B by 3", "unroll ki"})
        if (random() % 3 != 0)
            schedule += step + "\n";
    return schedule;
}

/// Without a GPU, all that can be known is that the CUDA compiles.
bool onlyCompiled(const Result<Measurement>& run)
{
    return errorOf(run).startsWith("The CUDA compiles, but there is no GPU");
}

} // namespace

class GpuCodeTest : public QObject {
    Q_OBJECT
private:
    QString m_whyNoNvrtc; ///< Empty if NVRTC was found.
    bool m_hasGpu = false;

private slots:
    void initTestCase()
    {
        const auto run =
            Variant("int a[4]; for (i = 0; i < 4; i++) a[i] = i;", "bind i thread.x").run();
        if (errorOf(run).contains("needs NVRTC")) {
            m_whyNoNvrtc = errorOf(run);
            QVERIFY2(!qEnvironmentVariableIsSet("TILESCOPE_REQUIRE_NVRTC"),
                     qPrintable(errorOf(run)));
            return;
        }
        QVERIFY2(run || (onlyCompiled(run) && run.error().kind == Diagnostic::Kind::Missing),
                 qPrintable(errorOf(run)));
        m_hasGpu = run.has_value();
        QCOMPARE(must(runDiagnostics("")).runsGpu, m_hasGpu);
    }

    // A skip in initTestCase would also silence every class that runs after this one.
    void init() const
    {
        if (!m_whyNoNvrtc.isEmpty())
            QSKIP(qPrintable(m_whyNoNvrtc));
    }

    void compilesAndIsRight_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("schedule");
        const QString strips = kBindStrips;
        const QString tiles = QString("tile i j by 16 32\n") + kBindTiles;
        QTest::newRow("shared tiles that do not divide")
            << matmulOf("float", 70).c_str() << sharedTiles(16);
        QTest::newRow("two buffers")
            << matmulOf("double", 50).c_str() << sharedTiles(8) + "double_buffer A B";
        QTest::newRow("register tiles, in over 48 KiB of shared memory")
            << matmulOf("float", 140).c_str()
            << "tile i j k by 128 128 64\nsplit ii 16 m ty\nsplit ji 16 n tx\nreorder ty tx ki m "
               "n\n"
               "bind io block.y\nbind jo block.x\nbind ty thread.y\nbind tx thread.x\n"
               "stage C at jo in register\nstage A B at ko in shared\nstage A B at ki in register";
        QTest::newRow("wide copies in the background")
            << matmulOf("float", 76).c_str()
            << sharedTiles(16) +
                   "round_up inside ko\nwiden A B\nlayout A_shared 1 0\npipeline A B by 3";
        const QString product = "%1 A[40][72], B[72][56]; %2 C[40][56]; for (i = 0; i < 40; i++) "
                                "for (j = 0; j < 56; j++)"
                                "for (k = 0; k < 72; k++) C[i][j] += A[i][k] * B[k][j];";
        const QString warps = "tile i j k by 32 32 32\nsplit ii 16 w ie\nbind io block.y\nbind jo "
                              "block.x\nbind w warp.x\ntensorize ie ji ki\n";
        const QString fed =
            warps + "stage C at jo in register\nstage A B at ko in shared\nround_up inside ko\n";
        QTest::newRow("tensor cores, from global memory") << product.arg("half", "float") << warps;
        QTest::newRow("tensor cores, from shared memory")
            << product.arg("half", "float") << fed + "widen A B\npipeline A B by 2";
        QTest::newRow("tensor cores, on turned tiles")
            << product.arg("half", "float") << fed + "layout A_shared 1 0\nlayout B_shared 1 0";
        QTest::newRow("tensor cores, on bytes") << product.arg("char", "int") << fed;
        QTest::newRow("constants and textures")
            << "char q[99]; double d[99]; half h[99]; float w[3], r[99];"
               "for (i = 0; i < 99; i++) for (n = 0; n < 3; n++) r[i] += w[n] * q[i] + d[98 - i] * "
               "h[q[i]];"
            << strips + "place w in constant\nplace q in texture\nplace d in texture\nplace h in "
                        "texture";
        QTest::newRow("padded transpose")
            << "float A[70][45], B[45][70];"
               "for (i = 0; i < 70; i++) for (j = 0; j < 45; j++) B[j][i] = A[i][j];"
            << tiles + "stage A B at jo in shared\npad B_shared 1";
        QTest::newRow("stencil with a halo")
            << "float A[50][50], B[50][50]; for (i = 1; i < 49; i++) for (j = 1; j < 49; j++)"
               "B[i][j] = 0.2f * (A[i-1][j] + A[i][j-1] + A[i][j] + A[i][j+1] + A[i+1][j]);"
            << tiles + "stage A at jo in shared";
        QTest::newRow("atomic sums of two types")
            << "float x[999], s; long n; for (i = 0; i < 999; i++) { s += x[i] * x[i]; n += i; }"
            << "atomic S1\natomic S2\n" + strips;
        QTest::newRow("histogram for each block")
            << "int D[999], H[8]; for (i = 0; i < 999; i++) H[D[i]] += 1;"
            << "atomic H\n" + strips + "stage H at b in shared";
        QTest::newRow("tree reduction")
            << "int in[256], out[2]; for (b = 0; b < 2; b++) { __shared__ int s[128];"
               "for (t = 0; t < 128; t++) s[t] = in[128 * b + t];"
               "for (r = 64; r > 0; r--) for (u = 0; u < r; u++) s[u] = s[u] + s[u + r] % 5;"
               "out[b] = s[0]; }"
            << "bind b block.x\nbind t thread.x\nbind u thread.x";
        QTest::newRow("host loop with a one-thread kernel")
            << "int a[200], s; for (n = 3; n > 0; n--) {"
               "for (i = 0; i < 200 - n; i++) a[i] += s + n; s = a[7]; }"
            << strips;
        QTest::newRow("16-byte accesses")
            << "float x[1000], y[1000]; for (n = 0; n < 1000; n++) y[n] += 2 * x[n];"
            << "split n 4 i v\n" + strips + "vectorize v";
        QTest::newRow("half, structs and mathematics")
            << "half h[99]; struct { float x; int n; } p[99];"
               "for (i = 0; i < 99; i++) { h[i] *= p[i].n; p[i].x = expf(-p[i].x) + sqrt(p[i].n); }"
            << strips;
    }
    void compilesAndIsRight()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        const Variant variant(program.toStdString(), schedule.toStdString());
        QCOMPARE(variant.skipped(), "");
        const Result<Measurement> run = variant.run();
        if (!m_hasGpu) {
            QVERIFY2(onlyCompiled(run), qPrintable(errorOf(run)));
            return;
        }
        QCOMPARE(variant.faultIn(run), "");
        QVERIFY(run->ranOnGpu && run->registers.at(0) > 0);
        const QString alone = variant.runAlone(SourceKind::Cuda);
        QVERIFY2(alone.startsWith("0 ") && alone.contains("Correct"), qPrintable(alone));
    }

    void randomSchedulesKeepEveryBit()
    {
        for (const int seed : seeds(4)) {
            std::mt19937 random(seed);
            const std::string program = randomProgram(random);
            const std::string schedule = randomGpuSchedule(random);
            const Variant variant(program, schedule);
            const Result<Measurement> run = variant.run();
            const QString fault = onlyCompiled(run) ? "" : variant.faultIn(run);
            QVERIFY2(fault.isEmpty(),
                     fmt::format("seed {}\n{}{}{}", seed, program, schedule, fault.toStdString())
                         .c_str());
        }
    }

    void ptxNeedsNoGpu()
    {
        const QString ptx =
            Variant(matmulOf("float", 70), sharedTiles(16).toStdString()).source(SourceKind::Ptx);
        QVERIFY(ptx.contains(".entry kernel") && ptx.contains("ld.shared") &&
                ptx.contains("bar.sync"));
    }

    void aMissingBarrierGivesWrongResults()
    {
        if (!m_hasGpu)
            QSKIP("There is no GPU.");
        for (const char* step : {"force drop_barrier 1", "force drop_barrier 2"}) {
            const Variant variant(matmulOf("float", 1024), sharedTiles(32).toStdString() + step);
            QCOMPARE(must(variant.run()).verdict, Measurement::Verdict::Wrong);
        }
    }

    void aSubscriptThatLeavesIsReported()
    {
        if (!m_hasGpu)
            QSKIP("There is no GPU.");
        const Variant variant("int D[99], T[7], R[99]; for (i = 0; i < 99; i++) R[i] = T[D[i]];",
                              kBindStrips);
        QVERIFY(errorOf(variant.run({.inputs = {Inputs::Kind::Ramp}}))
                    .contains("became 7, which is outside int T[7]"));
    }

    void theCeilingsAreInOrder()
    {
        const Result<Ceilings> ceilings = ceilingsOf({.isForGpu = true});
        if (!m_hasGpu) {
            QVERIFY(errorOf(ceilings).startsWith("There is no GPU to measure"));
            return;
        }
        const std::vector<Ceilings::Level> levels = must(ceilings).levels;
        QVERIFY(
            std::ranges::is_sorted(levels, std::greater(), &Ceilings::Level::gigabytesPerSecond));
        QVERIFY(std::ranges::is_sorted(levels, {}, &Ceilings::Level::latencyNanoseconds));
    }
};

TILESCOPE_TEST(GpuCodeTest)
#include "gpu_code_test.moc"

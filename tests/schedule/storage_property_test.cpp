#include "tests/schedule/storage_support.h"

#include <fmt/format.h>
#include <random>

using namespace tilescope;

namespace {

/// Writes small random programs over integers, and schedules for them.
class Author {
public:
    explicit Author(int seed) : m_random(seed) {}

    /// Three loops that update C, and sometimes the arrays that they read.
    std::string nest()
    {
        std::string body = statement();
        if (chance(3))
            body = "{ " + body + " " + statement() + " }";
        return fmt::format("int A[40][40], B[40][40], C[40][40], F[400], D[40], s;\n"
                           "for (int i = 0; i < {}; i++)\n for (int j = {}; j < {}; j++)\n"
                           "  for (int k = {}; {})\n   {}\n",
                           number(3, 9), pick({"0", "0", "0", "1", "i / 2"}), number(3, 9), 0,
                           fmt::format("k < {}; k += {}", number(2, 7), pick({"1", "1", "1", "2"})),
                           body);
    }

    std::string cpuSchedule()
    {
        std::string steps = tiling();
        for (int count = number(1, 4); count > 0; --count) {
            const std::string array = pick({"A", "B", "C", "C", "F", "s"});
            const std::string loop = pick({"io", "jo", "ko", "ii", "ji"});
            const std::string step = pick(
                {"stage {0} at {1}", "stage {0} at {1}\ndouble_buffer {0}",
                 "stage {0} at {1} in register", "stage {0} at root\npanel {0}_tile 0 by 3",
                 "reorder ki ji\nvectorize ji\nstage {0} at ko\npanel {0}_tile 1 by 2",
                 "partial {0} over {1}\nparallel {1}", "atomic S1\nparallel {1}\nstage {0} at {1}",
                 "prefetch {0} at {1} ahead 2", "layout {0} 1 0", "parallel {1}"});
            steps += fmt::format(fmt::runtime(step + "\n"), array, loop);
            steps += chance(3) ? loopStep() : "";
        }
        return steps;
    }

    std::string gpuSchedule()
    {
        const std::string strided = "split ii 2 ty a\nsplit ji 2 b tx\nreorder ty tx ki a b\n"
                                    "bind ty thread.y\nbind tx thread.x\n";
        std::string steps = tiling() + (chance(4) ? "atomic S1\n" : "") + "bind io block.y\n" +
                            pick({"bind jo block.x\n", "bind jo block.y\n"});
        steps +=
            pick({"bind ii thread.y\nbind ji thread.x\n", "bind ii thread.x\nbind ji thread.x\n",
                  "bind ii warp.x\nbind ji thread.x\n", "bind ji thread.x\n", strided});
        for (int count = number(1, 4); count > 0; --count) {
            const std::string array = pick({"A", "B", "C", "F"});
            const std::string loop = pick({"jo", "ko", "ko"});
            const std::string step =
                pick({"stage {0} at {1} in shared", "stage {0} at {1} in register",
                      "stage {0} at {1} in shared\ndouble_buffer {0}",
                      "stage {0} at ki in register", "stage C at jo in register"});
            steps += fmt::format(fmt::runtime(step + "\n"), array, loop);
            steps += chance(4) ? loopStep() : "";
        }
        return steps;
    }

    /// A producer of t, and a consumer that reads a window of it.
    std::string pipeline()
    {
        const std::string rows =
            fmt::format("for (int y = {}; y < 30; y++) for (int x = 0; x < 8; x++)",
                        pick({"0", "0", "0", "2"}));
        const std::string producer =
            pick({rows + " t[y][x] = a[y][x] + a[y + 1][x];",
                  rows + " { t[y][x] = y; for (int r = 0; r < 2; r++) t[y][x] += a[y][x + r]; }",
                  rows + " { int v = a[y][x]; t[y][x] = v * v; }", rows + " t[y][x] += a[y][x];",
                  rows + " t[29 - y][7 - x] = a[y][x];"});
        const std::string row = pick({"v", "v", "2 * v", "20 - v", "v / 2"});
        const std::string consumer = fmt::format(
            "for (int v = 0; v < {}; v++) for (int u = 0; u < 6; u++) {}[v][u] = t[{}][u] + t[{} + "
            "{}][u + {}];",
            number(3, 11), pick({"o", "o", "o", "a"}), row, row, number(0, 3), number(0, 2));
        const std::string both = producer + "\n" + consumer;
        return "int a[32][10], t[30][8], o[12][6];\n" +
               (chance(5) ? "for (int n = 0; n < 2; n++) {\n" + both + "\n}" : both);
    }

    std::string pipelineSchedule()
    {
        const std::string tile = fmt::format("tile v u by {} {}\n", number(1, 5), number(2, 6));
        return pick({tile + "compute_at t " + pick({"vo", "uo", "vi", "ui"}) + "\nparallel vo",
                     tile + "compute_at t uo\nbind vo block.y\nbind uo block.x",
                     tile + "bind vo block.y\nbind uo block.x\nbind vi thread.y\nbind ui thread.x\n"
                            "compute_at t uo\nbind x thread.x",
                     tile + "slide t along " + pick({"vo", "uo", "vi", "ui"}),
                     "slide t along " + pick({"v", "u"}),
                     fmt::format("shift v {}\nfuse y v\nfold t {}", number(0, 4), number(1, 6))});
    }

private:
    int number(int low, int high) { return low + static_cast<int>(m_random() % (high - low + 1)); }
    bool chance(int oneIn) { return number(1, oneIn) == 1; }
    std::string pick(const std::vector<std::string>& choices)
    {
        return choices[number(0, static_cast<int>(choices.size()) - 1)];
    }

    std::string tiling()
    {
        return fmt::format("tile i j k by {} {} {}\n", number(2, 4), number(2, 4), number(1, 4));
    }

    /// One that has to cope with buffers and their copies.
    std::string loopStep()
    {
        const std::string loop = pick({"io", "jo", "ko", "ii", "ji"});
        return pick({"reverse " + loop, "fission " + loop, "shift " + loop + " 1", "reorder ko jo",
                     "reorder ji ii", "split " + loop + " 2 u v", "vectorize ki"}) +
               "\n";
    }

    std::string subscript(const std::string& v)
    {
        return pick({v, v, v, v + " + 1", "2 * " + v, "20 - " + v, v + " + k", v + " / 2",
                     "max(" + v + " - 1, 0)", "3 * " + v + " + k % 2"});
    }

    std::string operand()
    {
        const std::string row = subscript("i");
        const std::string column = subscript("j");
        return pick({"A[" + row + "][" + subscript("k") + "]",
                     "B[" + subscript("k") + "][" + column + "]", "A[i][k]", "B[k][j]",
                     "F[20 * i + j + 21]", "F[20 * (i + 1) + k]", "A[i][abs(D[j]) % 9]",
                     "(k > 0 ? B[k - 1][j] : 1)",
                     chance(3) ? "C[" + row + "][" + column + "]" : "A[k][j]"});
    }

    std::string statement()
    {
        const std::string target =
            pick({"C[i][j]", "C[i][j]", "C[i][j]", "C[2 * i][j + 1]", "C[j][20 - i]",
                  "F[20 * i + 2 * j]", "C[" + subscript("i") + "][" + subscript("j") + "]",
                  chance(2) ? "s" : "C[i][abs(D[k]) % 9]"});
        return pick({"", "", "", "", "if (j <= i) ", "if (D[j] > 0) ", "if ((i + j) % 2 == 0) "}) +
               target + pick({" += ", " += ", " -= ", " = "}) + operand() + " + " + operand() + ";";
    }

    std::mt19937 m_random;
};

} // namespace

class StoragePropertyTest : public QObject {
    Q_OBJECT

private slots:
    void keepsResultsOnCpus() { check(&Author::nest, &Author::cpuSchedule, 40); }
    void keepsResultsAndOrdersThreadsOnGpus() { check(&Author::nest, &Author::gpuSchedule, 25); }
    void keepsResultsOfPipelines() { check(&Author::pipeline, &Author::pipelineSchedule, 40); }

private:
    using Writer = std::string (Author::*)();

    /// Whatever steps are accepted must be right. TILESCOPE_SEEDS asks for a longer run.
    static void check(Writer writeProgram, Writer writeSchedule, int seeds)
    {
        seeds = std::max(seeds, qEnvironmentVariableIntValue("TILESCOPE_SEEDS"));
        int withBuffers = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            Author author(seed);
            const std::string program = (author.*writeProgram)();
            const std::string schedule = (author.*writeSchedule)();
            const Staged staged(program, schedule);
            if (const QString fault = staged.fault(); !fault.isEmpty())
                QFAIL(qPrintable(QString("seed %1:\n%2\n%3\n%4")
                                     .arg(seed)
                                     .arg(program.c_str(), schedule.c_str(), fault)));
            withBuffers += staged.nest().arrays.size() > staged.original.arrays.size() ? 1 : 0;
        }
        QVERIFY2(withBuffers > seeds / 3, "too few steps were accepted to test anything");
    }
};

TILESCOPE_TEST(StoragePropertyTest)
#include "storage_property_test.moc"

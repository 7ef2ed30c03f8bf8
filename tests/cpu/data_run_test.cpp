#include "core/ir/interpreter.h"
#include "core/model/cpu/counts.h"
#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/plan.h"
#include "core/parse/parser.h"
#include "tests/cpu/samples.h"
#include "tests/support/random_c.h"
#include "tests/support/test.h"

#include <fmt/format.h>

using namespace tilescope;

namespace {

/// Programs whose branches and subscripts depend on data, on scalars and on loop variables. Rows
/// are longer than a batch, and iterations change what later ones read.
class DataProgramWriter {
public:
    DataProgramWriter(std::mt19937& random, bool usesData) : m_random(random), m_usesData(usesData)
    {
    }

    std::string program()
    {
        std::string text = "int A[6][150], s, last[2];\n";
        text += pick({"float", "double", "long"}) + " B[6][150];\n";
        text += pick({"char", "unsigned", "int"}) + " C[6][160];\n";
        text += "for (int i = 0; i < 6; i++) {\n int up = i - 1;\n if (up < 0) up = 5;\n";
        text += pick({"for (int j = 0; j < 150; j++)", "for (int j = 149; j >= i; j--)",
                      "for (int j = i; j < 150; j += 2)"});
        text += " {\n int left = j == 0 ? 149 : j - 1;\n";
        m_usesForms = !m_usesData || below(3) == 0;
        for (int count = 1 + below(3); count > 0; --count)
            text += statement();
        return text + "}\n}\n";
    }

private:
    int below(int count) { return static_cast<int>(m_random() % count); }
    std::string pick(const std::vector<std::string>& options)
    {
        return options[below(static_cast<int>(options.size()))];
    }

    std::string reference()
    {
        std::string row = pick({"i", "i", "5 - i", "2"});
        std::string column = pick({"j", "j", "j", "149 - j", "i", "70"});
        if (m_usesForms && below(2) == 0)
            row = pick({"up", "i == 5 ? 0 : i + 1", "i > 1 && j < 90"});
        if (m_usesForms && below(2) == 0)
            column = pick({"left", "j < 149 ? j + 1 : 0", "(left + 7) % 150", "j % 3 ? j : i"});
        else if (m_usesForms && m_usesData && below(2) == 0)
            column = "A[i][j] & 127";
        return fmt::format("{}[{}][{}]", pick({"A", "A", "B", "C"}), row, column);
    }

    std::string condition()
    {
        if (!m_usesData || below(5) == 0)
            return pick({"j > 3 * i", "up == 5", "left < 80 || i == 2", "j % 4 == 1"});
        std::string text = reference();
        text += pick({" < ", " >= ", " == ", " > 3 && ", " < 2 || "});
        return text + (below(3) == 0 ? pick({"s", "4", "j % 7"}) : value(1));
    }

    std::string value(int depth)
    {
        const int choice = depth > 1 ? 0 : below(6);
        if (choice < 2)
            return reference();
        std::string text = choice < 4 ? condition() + " ? " : choice == 4 ? "" : "min(";
        text += value(depth + 1);
        text += choice < 4 ? " : " : choice == 4 ? pick({" + ", " - ", " / 2 + "}) : ", ";
        text += value(depth + 1);
        return "(" + text + (choice == 5 ? "))" : ")");
    }

    std::string statement()
    {
        std::string text = below(3) == 0 ? "if (" + condition() + ") " : "";
        const bool branches = !text.empty();
        text += below(4) == 0 ? pick({"s", "last[1]"}) : reference();
        text += pick({" = ", " = ", " -= "});
        text += value(0) + ";\n";
        return branches && below(2) == 0 ? text + "else " + reference() + " = j % 5;\n" : text;
    }

    std::mt19937& m_random;
    bool m_usesData;
    bool m_usesForms = false;
};

/// Compares with the interpreter's accesses, put through the plain simulator one at a time.
bool countsAsInterpreted(const Nest& nest, const Cpu& cpu, const CacheOptions& options)
{
    Hierarchy caches(cpu);
    std::vector<std::int64_t> accesses(nest.referenceCount);
    for (const Interpreted& access : interpretedAccesses(nest)) {
        if (nest.arrays[access.reference->array].space == Space::Register)
            continue;
        caches.access(access.address, access.isWrite, 0, access.reference->reference);
        ++accesses[access.reference->reference];
    }
    std::int64_t statements = 0;
    Interpreter interpreter(nest);
    while (const Executed* executed = must(interpreter.next()))
        statements += executed->statement ? 1 : 0;

    const CacheCounts counts = must(countCaches(nest, cpu, options));
    bool isSame = counts.statements == statements && counts.accessesByReference == accesses;
    for (int level = 0; level < caches.levelCount(); ++level) {
        const LevelTally& tally = counts.levels[level];
        isSame = isSame && tally == caches.tallyAt(level);
        for (ReferenceId id = 0; id < nest.referenceCount; ++id)
            isSame =
                isSame && counts.levels[level].missesByReference[id] == caches.missesAt(level, id);
    }
    return isSame;
}

} // namespace

class DataRunTest : public QObject {
    Q_OBJECT
private slots:
    void makesTheInterpretersAccesses_data()
    {
        QTest::addColumn<bool>("usesData");
        QTest::newRow("data decides") << true;
        QTest::newRow("loop variables decide") << false;
    }

    void makesTheInterpretersAccesses()
    {
        QFETCH(bool, usesData);
        for (const int seed : seeds(150)) {
            std::mt19937 random(seed);
            const std::string program = DataProgramWriter(random, usesData).program();
            const Nest nest = nestOf(program);
            const std::int64_t ways = std::array{1, 2, 8, 16}[random() % 4];
            Cpu cpu{{cacheOf(1024, 32 << random() % 2, ways), cacheOf(4096, 64, 4)}};
            cpu.levels[0].replacement = static_cast<CacheLevel::Replacement>(seed % 5 % 3);
            QVERIFY2(countsAsInterpreted(nest, cpu, {.causes = false, .buckets = seed % 2 * 5}),
                     program.c_str());
            QVERIFY2(usesData || planOf(nest, 1).isExact(), program.c_str());
        }
    }

    /// The bits of each result pick which of the last statements run.
    void computesWithEveryTypeAsTheInterpreterDoes()
    {
        for (const int seed : seeds(200)) {
            RandomC random(seed);
            const std::string type = random.anyType();
            std::string program = fmt::format("{}[12]; {} O[12]; int H[1];\n",
                                              fmt::join(RandomC::inputs(), "[12]; "), type);
            program += random.loop("O", type) + "for (int n = 0; n < 12; n++) {";
            for (const int bit : {0, 1, 2, 7, 31, 63})
                program += fmt::format("if ((long)O[n] >> {} & 1) H[0]++;", bit);
            const auto parsed = parseProgram(program + "}");
            if (!parsed && errorOf(parsed).contains("too large"))
                continue;
            QVERIFY2(
                countsAsInterpreted(must(parsed).nest, {{cacheOf(256, 16, 2)}}, {.causes = false}),
                program.c_str());
        }
    }

    void shortestPathsAndRunningMaxima()
    {
        for (const char* body :
             {"P[i][j] = P[i][j] < P[i][k] + P[k][j] ? P[i][j] : P[i][k] + P[k][j];",
              "if (P[i][k] + P[k][j] < P[i][j]) P[i][j] = P[i][k] + P[k][j];",
              "P[k][i] = P[k][i] >= P[k][j] + P[j][i] ? P[k][i] : P[k][j] + P[j][i];"}) {
            const Nest nest = nestOf(std::string("int P[70][70];\nfor (int k = 0; k < 4; k++)\n"
                                                 "for (int i = 0; i < 70; i++)\n"
                                                 "for (int j = 0; j < 70; j++)\n") +
                                     body);
            QVERIFY2(countsAsInterpreted(nest, {{cacheOf(2048, 64, 8)}}, {.causes = false}), body);
        }
    }

    void aLargeTableOfSubscriptsIsNotKept()
    {
        const Nest nest = nestOf("int D[300000], H[8][16];\nfor (int i = 0; i < 200; i++)\n"
                                 "  H[D[D[i] % 8 * 1000 + i] % 8][0] += 1;");
        QVERIFY(countsAsInterpreted(nest, {{cacheOf(256, 64, 2)}}, {.causes = false}));
    }

    void faultsAreStillReported()
    {
        const auto faultOf = [](const std::string& statement) {
            return errorOf(countCaches(
                nestOf("int A[100], B[100];\nfor (int i = 0; i < 100; i++) " + statement),
                smallDesktop()));
        };
        QVERIFY(faultOf("B[i] = A[i == 99 ? 100 : i];").contains("is 100, outside 0 to 99"));
        QVERIFY(faultOf("B[i] = i > 0 ? A[i + 1] : 0;").contains("is 100, outside 0 to 99"));
        QVERIFY(faultOf("B[i] = A[A[i] + 100];").contains("outside 0 to 99"));
        QVERIFY(faultOf("if (A[i] / (i - 40) > 0) B[i] = 1;").contains("(i = 40)"));
    }

    void aParallelLoopThatWrapsAroundUsesAllCores()
    {
        // Each of 4 cores reads its own 4 lines of A and the one before, and writes 4 of B.
        const Nest nest = nestOf("float A[256], B[256];\n#pragma parallel\n"
                                 "for (int i = 0; i < 256; i++) B[i] = A[i == 0 ? 255 : i - 1];");
        Cpu cpu = smallDesktop();
        cpu.cores = 4;
        QCOMPARE(must(countCaches(nest, cpu)).levels[0].misses, 4 * 9);
    }
};

TILESCOPE_TEST(DataRunTest)
#include "data_run_test.moc"

#include "core/model/cpu/counts.h"
#include "core/model/cpu/hierarchy.h"
#include "tests/cpu/samples.h"
#include "tests/support/test.h"

#include <fmt/format.h>

using namespace tilescope;

namespace {

/// Rows of several batches of iterations, with strides that do and do not divide a line.
std::string longRows(std::mt19937& random)
{
    const auto reference = [&] {
        const std::array strides{0, 1, 1, 1, 2, 3, 5, -1, -3};
        return fmt::format("{}[i][{} + {} * j]", "ABC"[random() % 3], 600 + random() % 9,
                           strides[random() % strides.size()]);
    };
    std::string text = "char A[3][1700]; short B[3][1701]; float C[3][1792];\n"
                       "for (int i = 0; i < 3; i++) for (int j = 0; j < 200; j++)\n" +
                       reference() + " += 1";
    for (std::size_t reads = random() % 4; reads > 0; --reads)
        text += " + " + reference();
    return text + ";";
}

/// Every access that the interpreter makes, one at a time, through the plain simulator.
CacheCounts plainCounts(const Nest& nest, const Cpu& cpu, bool findsCauses)
{
    Hierarchy caches(cpu, findsCauses);
    CacheCounts counts{.accessesByReference = std::vector<std::int64_t>(nest.referenceCount)};
    for (const Interpreted& access : interpretedAccesses(nest)) {
        caches.access(access.address, access.isWrite, 0, access.reference->reference);
        counts.statements += access.startsStatement ? 1 : 0;
        ++counts.accessesByReference[access.reference->reference];
    }
    for (int level = 0; level < caches.levelCount(); ++level) {
        counts.levels.push_back({caches.tallyAt(level)});
        for (ReferenceId reference = 0; reference < nest.referenceCount; ++reference)
            counts.levels.back().missesByReference.push_back(caches.missesAt(level, reference));
    }
    return counts;
}

} // namespace

class FastPathsTest : public QObject {
    Q_OBJECT
private slots:
    void equalThePlainSimulator_data()
    {
        QTest::addColumn<bool>("isUnusual");
        QTest::addColumn<bool>("findsCauses");
        QTest::newRow("quick simulator") << false << false;
        QTest::newRow("with causes") << false << true;
        QTest::newRow("every policy") << true << true;
    }

    void equalThePlainSimulator()
    {
        QFETCH(bool, isUnusual);
        QFETCH(bool, findsCauses);
        std::mt19937 random(2 * isUnusual + findsCauses);
        for (int round = 0; round < 200; ++round) {
            const std::string program = round % 4 == 0 ? longRows(random) : randomProgram(random);
            const Nest nest = nestOf(program);
            const Cpu cpu = randomCpu(random, isUnusual);
            const CacheCounts plain = plainCounts(nest, cpu, findsCauses);
            const CacheCounts fast = must(countCaches(nest, cpu, {findsCauses, {}, round % 2 * 7}));
            QVERIFY2(fast.statements == plain.statements, program.c_str());
            QVERIFY2(fast.accessesByReference == plain.accessesByReference, program.c_str());
            for (std::size_t level = 0; level < cpu.levels.size(); ++level) {
                const LevelTally& tally = fast.levels[level];
                QVERIFY2(tally == plain.levels[level], program.c_str());
                QCOMPARE(fast.levels[level].missesByReference,
                         plain.levels[level].missesByReference);
            }
        }
    }
};

TILESCOPE_TEST(FastPathsTest)
#include "fast_paths_test.moc"

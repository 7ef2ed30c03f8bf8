#include "core/model/cache/counts.h"
#include "core/model/cache/hierarchy.h"
#include "core/nest/addresses.h"
#include "core/nest/interpreter.h"
#include "tests/cache/samples.h"
#include "tests/support/test.h"

using namespace tilescope;

namespace {

Cpu randomCpu(std::mt19937& random, bool isUnusual)
{
    Cpu cpu;
    std::int64_t lineBytes = 8 << random() % 3;
    for (std::size_t level = 0, levels = 1 + random() % 3; level < levels; ++level) {
        const std::int64_t ways = std::array{1, 1, 2, 3, 4, 8, 16}[random() % 7];
        const std::int64_t sets = std::array{1, 2, 3, 4, 8}[random() % 5] << level;
        CacheLevel& rules =
            cpu.levels.emplace_back(cacheOf(sets * ways * lineBytes, lineBytes, ways));
        rules.replacement = static_cast<CacheLevel::Replacement>(random() % (isUnusual ? 3 : 2));
        if (isUnusual) {
            rules.writesBack = random() % 3 > 0;
            rules.allocatesOnWrite = random() % 3 > 0;
            rules.prefetcher = static_cast<CacheLevel::Prefetcher>(random() % 3);
        }
        lineBytes = isUnusual ? 8 << random() % 4 : lineBytes << random() % 2;
    }
    return cpu;
}

/// Every access that the interpreter makes, one at a time, through the plain simulator.
CacheCounts plainCounts(const Nest& nest, const Cpu& cpu, bool findsCauses)
{
    const AddressMap addresses(nest, AddressMap::kCpuAlignmentBytes);
    Hierarchy caches(cpu, findsCauses);
    CacheCounts counts{.accessesByReference = std::vector<std::int64_t>(nest.referenceCount)};
    Interpreter interpreter(nest);
    while (const Executed* executed = must(interpreter.next())) {
        counts.statements += executed->statement ? 1 : 0;
        for (const Touch& touch : executed->touches) {
            const Expr& reference = *touch.reference;
            const std::int64_t columns = nest.arrays[reference.array].extents[1];
            const std::array element{touch.element / columns, touch.element % columns};
            caches.access(addresses.addressOf(reference.array, element), touch.isWrite, 0,
                          reference.reference);
            ++counts.accessesByReference[reference.reference];
        }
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
        for (int round = 0; round < 300; ++round) {
            const std::string program = randomProgram(random);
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

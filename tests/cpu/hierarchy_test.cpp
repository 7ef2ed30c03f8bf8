#include "core/model/cpu/hierarchy.h"
#include "tests/cpu/samples.h"
#include "tests/support/test.h"

using namespace tilescope;
using Kind = CacheEvent::Kind;

namespace {

/// Reads these 16-byte lines in turn, and spells out the hits and misses: "MMH".
QString outcomes(Hierarchy& caches, std::initializer_list<int> lines)
{
    QString text;
    for (const int line : lines) {
        std::vector<CacheEvent> events;
        caches.access(16 * line, false, 0, 0, &events);
        text += events.front().isHit ? 'H' : 'M';
    }
    return text;
}

} // namespace

class HierarchyTest : public QObject {
    Q_OBJECT
private slots:
    void lruKeepsWhatWasUsedAndFifoWhatCameLast()
    {
        Cpu cpu{{cacheOf(32, 16, 2)}};
        Hierarchy lru(cpu);
        QCOMPARE(outcomes(lru, {0, 1, 0, 2, 0, 1}), "MMHMHM");
        QCOMPARE(lru.cacheAt(0).wayAt(0, 1).line, 1);
        QCOMPARE(lru.cacheAt(0).ageOf(0, 1), 0);
        QCOMPARE(lru.cacheAt(0).ageOf(0, 0), 1);
        cpu.levels[0].replacement = CacheLevel::Replacement::Fifo;
        Hierarchy fifo(cpu);
        QCOMPARE(outcomes(fifo, {0, 1, 0, 2, 1, 0}), "MMHMHM");
    }

    void randomReplacementKeepsPartOfACycleThatLruLoses()
    {
        Cpu cpu{{cacheOf(64, 16, 4)}};
        cpu.levels[0].replacement = CacheLevel::Replacement::Random;
        Hierarchy caches(cpu);
        QCOMPARE(outcomes(caches, {0, 1, 2, 3, 0, 1, 2, 3}), "MMMMHHHH");
        for (int access = 0; access < 5000; ++access)
            caches.access(16 * (access % 5), false);
        // The absent line is wanted 1, 2, 3 or 4 accesses later: one miss in 2.5.
        QVERIFY(std::abs(caches.tallyAt(0).misses - 2000) < 100);
        Hierarchy copy = caches;
        QCOMPARE(outcomes(copy, {0, 1, 2, 3, 4, 0, 1}), outcomes(caches, {0, 1, 2, 3, 4, 0, 1}));
    }

    void threeSetsTakeLinesModuloThree()
    {
        Hierarchy caches({{cacheOf(48, 16, 1)}});
        QCOMPARE(outcomes(caches, {0, 4, 0, 3, 4, 0}), "MMHMHM");
    }

    void aMissAsksTheNextLevelAndThenWritesBack()
    {
        Hierarchy caches({{cacheOf(16, 16, 1), cacheOf(16, 16, 1)}});
        caches.access(0, true);
        std::vector<CacheEvent> events;
        caches.access(16, false, 0, 0, &events);
        QCOMPARE(events.size(), 4);
        QVERIFY(events[0].evicted.line == 0 && events[0].evicted.isDirty);
        QVERIFY(events[1].kind == Kind::Read && events[1].level == 1 && !events[1].isHit);
        QVERIFY(events[2].kind == Kind::Read && events[2].level == 2);
        QVERIFY(events[3].kind == Kind::WriteBack && events[3].evicted.line == 1);
        QVERIFY(caches.cacheAt(1).wayAt(0, 0).isDirty);
        QVERIFY((caches.tallyAt(1) == LevelTally{.accesses = 2, .misses = 2, .evictions = 2}));
    }

    void linesOfDifferentSizes()
    {
        Hierarchy growing({{cacheOf(16, 16, 1), cacheOf(64, 64, 1)}});
        outcomes(growing, {0, 1, 2, 3, 4});
        QVERIFY((growing.tallyAt(1) == LevelTally{.accesses = 5, .misses = 2, .evictions = 1}));
        Hierarchy shrinking({{cacheOf(64, 64, 1), cacheOf(256, 16, 1)}});
        outcomes(shrinking, {0, 1, 4, 0});
        QVERIFY((shrinking.tallyAt(1) == LevelTally{.accesses = 12, .misses = 8}));
    }

    void missesHaveCauses()
    {
        Hierarchy caches({{cacheOf(32, 16, 1)}}, true);
        // The second 0 was pushed out by 2 alone; the second 2 comes after 0 and 1.
        QCOMPARE(outcomes(caches, {0, 2, 0, 1, 2}), "MMMMM");
        QCOMPARE(caches.tallyAt(0).missesBy(MissCause::Compulsory), 3);
        QCOMPARE(caches.tallyAt(0).missesBy(MissCause::Conflict), 1);
        QCOMPARE(caches.tallyAt(0).missesBy(MissCause::Capacity), 1);
    }

    void writeThroughPassesEveryWriteOn()
    {
        Cpu cpu{{cacheOf(16, 16, 1), cacheOf(64, 16, 4)}};
        cpu.levels[0].writesBack = false;
        Hierarchy caches(cpu);
        for (const int address : {0, 4, 8, 16})
            caches.access(address, true);
        QVERIFY((caches.tallyAt(0) ==
                 LevelTally{.accesses = 4, .misses = 2, .evictions = 1, .passedWrites = 4}));
        QVERIFY((caches.tallyAt(1) == LevelTally{.accesses = 6, .misses = 2}));
    }

    void withoutAllocationAWriteGoesAround()
    {
        Cpu cpu{{cacheOf(16, 16, 1)}};
        cpu.levels[0].allocatesOnWrite = false;
        Hierarchy caches(cpu);
        caches.access(0, false);
        for (const int address : {16, 20, 0})
            caches.access(address, true);
        QVERIFY((caches.tallyAt(0) ==
                 LevelTally{.accesses = 4, .misses = 3, .passedWrites = 2, .writeArounds = 2}));
        QVERIFY(caches.cacheAt(0).wayAt(0, 0).isDirty);
    }

    void nextLineHelpsOnlyConsecutiveLines()
    {
        Cpu cpu{{cacheOf(256, 16, 16)}};
        cpu.levels[0].prefetcher = CacheLevel::Prefetcher::NextLine;
        Hierarchy caches(cpu);
        QCOMPARE(outcomes(caches, {0, 1, 2, 3, 10, 20}), "MHHHMM");
        QCOMPARE(caches.tallyAt(0).usefulPrefetches, 3);
        QCOMPARE(caches.tallyAt(0).wastedPrefetches(), 3);
    }

    void aStrideIsFollowedOnceItRepeats()
    {
        Cpu cpu{{cacheOf(256, 16, 16)}};
        cpu.levels[0].prefetcher = CacheLevel::Prefetcher::Stride;
        Hierarchy caches(cpu);
        QCOMPARE(outcomes(caches, {50, 40, 30, 20, 10, 11}), "MMMHHM");
        QCOMPARE(caches.tallyAt(0).usefulPrefetches, 2);
        QCOMPARE(caches.tallyAt(0).wastedPrefetches(), 1);
    }

    void aWriteTakesTheLineFromOtherCores()
    {
        Cpu cpu{{cacheOf(64, 16, 4), cacheOf(256, 16, 4)}, 2};
        cpu.levels[0].isPrivate = true;
        Hierarchy caches(cpu, true);
        caches.access(0, true, 0);
        caches.access(4, false, 1); // core 0 writes it back, and keeps it
        QCOMPARE(caches.cacheAt(0, 0).wayOf(0), 0);
        QCOMPARE(caches.tallyAt(0).writebacks, 1);
        caches.access(4, true, 1);
        QCOMPARE(caches.cacheAt(0, 0).wayOf(0), -1);
        caches.access(0, false, 0);
        QCOMPARE(caches.tallyAt(0).invalidations, 1);
        QCOMPARE(caches.tallyAt(0).writebacks, 2);
        QCOMPARE(caches.tallyAt(0).missesBy(MissCause::Coherence), 1);
        QCOMPARE(caches.tallyAt(1).misses, 1);
    }

    void aGroupOfCoresSharesACopy()
    {
        Cpu cpu{{cacheOf(64, 16, 4), cacheOf(256, 16, 4)}, 4};
        cpu.levels[0].isPrivate = true;
        cpu.levels[1].copies = 2;
        Hierarchy caches(cpu);
        caches.access(0, true, 0);
        caches.access(0, false, 1); // core 0 writes it back to the L2 that they share
        QCOMPARE(caches.tallyAt(1).misses, 1);
        QCOMPARE(caches.tallyAt(1).writebacks, 0);
        caches.access(0, false, 2); // that L2 writes it back to DRAM
        QCOMPARE(caches.tallyAt(1).misses, 2);
        QCOMPARE(caches.tallyAt(1).writebacks, 1);
        caches.access(0, true, 3);
        QCOMPARE(caches.tallyAt(0).invalidations, 3);
        QCOMPARE(caches.tallyAt(1).invalidations, 1);
        QCOMPARE(caches.tallyAt(1).misses, 2);
    }
};

TILESCOPE_TEST(HierarchyTest)
#include "hierarchy_test.moc"

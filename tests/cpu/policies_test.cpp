// Replacement and inclusion, against a simulator that shares no code or method with the model's.

#include "core/analysis/trace_formats.h"
#include "core/model/cpu/count_trace.h"
#include "core/model/cpu/hierarchy.h"
#include "tests/cpu/samples.h"
#include "tests/support/test.h"

#include <fmt/format.h>
#include <map>

using namespace tilescope;

namespace {

using Policy = CacheLevel::Replacement;

/// Caches with one line size, by the rules in docs/caches.md. It keeps no PLRU tree: a node of that
/// tree points to whichever of its halves was touched longer ago.
class TextbookCaches {
public:
    struct Counts {
        std::int64_t hits = 0;
        std::int64_t misses = 0;
        std::int64_t evictions = 0;
        std::int64_t writebacks = 0;

        bool operator==(const Counts&) const = default;
    };

    explicit TextbookCaches(const Cpu& cpu) : counts(cpu.levels.size()), m_levels(cpu.levels) {}

    void access(std::uint64_t address, bool isWrite)
    {
        const std::uint64_t line = address / m_levels[0].lineBytes;
        isWrite ? write(0, line) : static_cast<void>(read(0, line));
    }

    std::vector<Counts> counts;

private:
    struct Frame {
        std::optional<std::uint64_t> line;
        bool isDirty = false;
        int filledAt = 0;
        int touchedAt = 0;
    };

    [[nodiscard]] bool isExclusive(std::size_t level) const
    {
        return level < m_levels.size() && m_levels[level].isExclusive;
    }

    std::vector<Frame>& setOf(std::size_t level, std::uint64_t line)
    {
        const std::pair key(level, line % m_levels[level].setCount());
        return m_sets.try_emplace(key, m_levels[level].ways).first->second;
    }

    Frame* find(std::size_t level, std::uint64_t line)
    {
        std::vector<Frame>& set = setOf(level, line);
        const auto found = std::ranges::find(set, line, &Frame::line);
        return found == set.end() ? nullptr : &*found;
    }

    static Frame& victimIn(std::span<Frame> ways, Policy policy)
    {
        if (const auto empty =
                std::ranges::find(ways, false, [](Frame& own) { return !!own.line; });
            empty != ways.end())
            return *empty;
        if (policy != Policy::TreePlru || ways.size() == 1)
            return *std::ranges::min_element(
                ways, {}, policy == Policy::Fifo ? &Frame::filledAt : &Frame::touchedAt);
        const std::size_t half = ways.size() / 2;
        const auto newest = std::ranges::max_element(ways, {}, &Frame::touchedAt);
        return victimIn(newest < ways.begin() + half ? ways.last(half) : ways.first(half), policy);
    }

    /// Returns whether the level hands the line over dirty.
    bool read(std::size_t level, std::uint64_t line)
    {
        if (level == m_levels.size())
            return false;
        Frame* frame = find(level, line);
        ++(frame ? counts[level].hits : counts[level].misses);
        if (isExclusive(level)) {
            if (!frame)
                return read(level + 1, line);
            frame->line.reset();
            return frame->isDirty;
        }
        if (frame)
            frame->touchedAt = ++m_time;
        else
            install(level, line, read(level + 1, line));
        return false;
    }

    void write(std::size_t level, std::uint64_t line)
    {
        if (level == m_levels.size())
            return;
        const bool isKept =
            find(level, line) || (m_levels[level].allocatesOnWrite && !isExclusive(level));
        if (isKept && isExclusive(level)) {
            ++counts[level].hits;
            find(level, line)->touchedAt = ++m_time;
        } else if (isKept) {
            read(level, line);
        } else {
            ++counts[level].misses;
        }
        if (isKept && m_levels[level].writesBack)
            find(level, line)->isDirty = true;
        else
            write(level + 1, line);
    }

    void makeDirty(std::size_t level, Frame& frame)
    {
        if (m_levels[level].writesBack)
            frame.isDirty = true;
        else
            writeBackFrom(level, *frame.line);
    }

    void install(std::size_t level, std::uint64_t line, bool isDirty)
    {
        Frame& frame = victimIn(setOf(level, line), m_levels[level].replacement);
        const Frame old = frame;
        ++m_time;
        frame = {line, false, m_time, m_time};
        if (isDirty)
            makeDirty(level, frame);
        if (!old.line)
            return;
        ++counts[level].evictions;
        if (isExclusive(level + 1)) {
            counts[level].writebacks += old.isDirty ? 1 : 0;
            install(level + 1, *old.line, false);
            if (old.isDirty)
                makeDirty(level + 1, *find(level + 1, *old.line));
        } else if (old.isDirty) {
            writeBackFrom(level, *old.line);
        }
    }

    void writeBackFrom(std::size_t inner, std::uint64_t line)
    {
        ++counts[inner].writebacks;
        const std::size_t level = inner + 1;
        if (level == m_levels.size())
            return;
        if (!find(level, line)) {
            if (isExclusive(level) || !m_levels[level].allocatesOnWrite)
                return writeBackFrom(level, line);
            for (std::size_t outer = level + 1; isExclusive(outer); ++outer)
                if (Frame* stale = find(outer, line))
                    stale->line.reset();
            install(level, line, false);
        }
        find(level, line)->touchedAt = ++m_time;
        makeDirty(level, *find(level, line));
    }

    std::vector<CacheLevel> m_levels;
    std::map<std::pair<std::size_t, std::uint64_t>, std::vector<Frame>> m_sets;
    int m_time = 0;
};

Cpu cpuWithRandomPolicies(std::mt19937& random)
{
    Cpu cpu;
    const std::int64_t lineBytes = std::array{1, 8, 16, 64}[random() % 4];
    const bool isPlain = random() % 4 == 0;
    for (std::size_t level = 0, levels = 1 + random() % 4; level < levels; ++level) {
        const std::int64_t ways = 1 << random() % 4;
        const std::int64_t sets = 1 + random() % 4;
        CacheLevel& rules =
            cpu.levels.emplace_back(cacheOf(sets * ways * lineBytes, lineBytes, ways));
        rules.replacement =
            std::array{Policy::Lru, Policy::Fifo, Policy::TreePlru}[random() % (isPlain ? 2 : 3)];
        rules.isExclusive = !isPlain && level > 0 && random() % 2 == 0;
        rules.writesBack = isPlain || random() % 5 > 0;
        rules.allocatesOnWrite = isPlain || random() % 5 > 0;
    }
    return cpu;
}

bool agree(const CacheCounts& counts, const TextbookCaches& textbook)
{
    return std::ranges::equal(counts.levels, textbook.counts, {}, [](const LevelCounts& own) {
        return TextbookCaches::Counts{own.hits(), own.misses, own.evictions, own.writebacks};
    });
}

CacheLevel exclusive(CacheLevel level)
{
    level.isExclusive = true;
    return level;
}

} // namespace

class PoliciesTest : public QObject {
    Q_OBJECT
private slots:
    void treePlruCanEvictWhatLruKeeps()
    {
        Cpu cpu{{cacheOf(64, 16, 4)}};
        cpu.levels[0].replacement = Policy::TreePlru;
        Hierarchy caches(cpu, true);
        for (const int line : {0, 1, 2, 3, 0})
            caches.access(16 * line, false);
        // The root points away from line 0, so line 2 goes, although line 1 is older.
        QCOMPARE(caches.cacheAt(0).ageOf(0, 2), 3);
        QCOMPARE(caches.cacheAt(0).ageOf(0, 0), 0);
        caches.access(16 * 4, false);
        QCOMPARE(caches.cacheAt(0).wayOf(4), 2);
        caches.access(16 * 2, false);
        QCOMPARE(caches.tallyAt(0).missesBy(MissCause::Conflict), 1);
    }

    void anExclusiveLevelAddsItsRoom()
    {
        // Three lines take turns in 1 + 2 ways. A fourth is one too many.
        const Cpu cpu{{cacheOf(16, 16, 1), exclusive(cacheOf(32, 16, 2))}};
        for (const int lines : {3, 4}) {
            Hierarchy caches(cpu, true);
            for (int access = 0; access < 24; ++access)
                caches.access(16 * (access % lines), false);
            QCOMPARE(caches.tallyAt(0).cleanVictims, 23);
            QCOMPARE(caches.tallyAt(1).missesBy(MissCause::Compulsory), lines);
            QCOMPARE(caches.tallyAt(1).missesBy(MissCause::Capacity), lines == 3 ? 0 : 20);
            QCOMPARE(caches.tallyAt(1).evictions, lines == 3 ? 0 : 21);
            QCOMPARE(caches.cacheAt(1).wayOf(23 % lines), -1);
        }
    }

    void victimsConflictInAnExclusiveLevel()
    {
        Hierarchy caches({{cacheOf(16, 16, 1), exclusive(cacheOf(32, 16, 1))}}, true);
        for (const int line : {0, 2, 4, 0})
            caches.access(16 * line, false);
        QCOMPARE(caches.tallyAt(1).missesBy(MissCause::Conflict), 1);
    }

    void coresStayCoherentThroughASharedExclusiveLevel()
    {
        Cpu cpu{{cacheOf(64, 16, 4), exclusive(cacheOf(256, 16, 4))}, 2};
        cpu.levels[0].isPrivate = true;
        Hierarchy caches(cpu);
        caches.access(0, true, 0);
        caches.access(0, false, 1); // core 0 passes the line through L2, and keeps it
        QCOMPARE(caches.tallyAt(1).hits(), 1);
        QCOMPARE(caches.cacheAt(1).wayOf(0), -1);
        caches.access(0, true, 1);
        QCOMPARE(caches.cacheAt(0, 0).wayOf(0), -1);
    }

    void nestsAgreeWithATextbookSimulator()
    {
        for (const int seed : seeds(300)) {
            std::mt19937 random(seed);
            const std::string program = randomProgram(random);
            const Nest nest = nestOf(program);
            const Cpu cpu = cpuWithRandomPolicies(random);
            TextbookCaches textbook(cpu);
            for (const Interpreted& access : interpretedAccesses(nest))
                textbook.access(access.address, access.isWrite);
            QVERIFY2(agree(must(countCaches(nest, cpu, {.causes = seed % 2 == 0})), textbook),
                     fmt::format("seed {}\n{}", seed, program).c_str());
        }
    }

    void tracesAgreeWithATextbookSimulator()
    {
        constexpr std::array<std::uint64_t, 4> kBases{0, 0x7ff000f00, 0x7fffffffffffff00,
                                                      0xfffffffffffffe00};
        for (const int seed : seeds(300)) {
            std::mt19937 random(seed);
            const Cpu cpu = cpuWithRandomPolicies(random);
            const std::int64_t lineBytes = cpu.levels[0].lineBytes;
            TextbookCaches textbook(cpu);
            std::string text;
            for (int record = 0; record < 400; ++record) {
                const char kind = "LLSM"[random() % 4];
                const std::uint64_t size = 1 + random() % 9;
                const std::uint64_t base = kBases[random() % 4];
                const std::uint64_t address = base + 512 - size - random() % (6 * lineBytes);
                text += fmt::format(" {} {:x},{}\n", kind, address, size);
                for (const bool isWrite : {false, true})
                    for (std::uint64_t byte = 0; byte < size && kind != "SL"[isWrite]; ++byte)
                        if (byte == 0 || (address + byte) % lineBytes == 0)
                            textbook.access(address + byte, isWrite);
            }
            const RecordedAccesses accesses(
                std::make_shared<AddressTrace>(must(parseAddressTrace(text, TraceFormat::Lackey))),
                lineBytes);
            const CacheCounts counts =
                must(countTrace(accesses.namingNest(), accesses, cpu, {seed % 2 == 0, {}, 7}));
            QVERIFY2(agree(counts, textbook), fmt::format("seed {}", seed).c_str());
        }
    }

    void estimatesAreNearTheExactCounts_data()
    {
        QTest::addColumn<QString>("order");
        QTest::addColumn<int>("n");
        QTest::addColumn<bool>("isExclusive");
        QTest::newRow("tree PLRU") << "ikj" << 300 << false;
        QTest::newRow("tree PLRU, by columns") << "ijk" << 200 << false;
        QTest::newRow("fits only L1 and L2 together") << "ikj" << 260 << true;
        QTest::newRow("exclusive, by columns") << "jki" << 180 << true;
    }

    void estimatesAreNearTheExactCounts()
    {
        QFETCH(QString, order);
        QFETCH(int, n);
        QFETCH(bool, isExclusive);
        Cpu cpu = smallDesktop();
        cpu.levels[1].isExclusive = isExclusive;
        for (CacheLevel& level : cpu.levels)
            level.replacement = isExclusive ? Policy::Lru : Policy::TreePlru;
        const Nest nest = nestOf(matmulText(order.toStdString()), n);
        const CacheCounts exact = must(countCaches(nest, cpu, {.causes = false}));
        const CacheCounts estimate = must(estimateCaches(nest, cpu));
        QVERIFY(!estimate.isExact);
        for (std::size_t at = 0; at < cpu.levels.size(); ++at) {
            const LevelCounts& own = exact.levels[at];
            QVERIFY(std::abs(estimate.levels[at].misses - own.misses) <= 0.15 * own.misses);
            QVERIFY(std::abs(estimate.levels[at].evictions - own.evictions) <= 0.15 * own.misses);
        }
    }
};

TILESCOPE_TEST(PoliciesTest)
#include "policies_test.moc"

#include "core/figures/accesses.h"
#include "core/model/cpu/cpu_model.h"
#include "core/model/cpu/playback/cache_frame.h"
#include "tests/files/support.h"

using namespace tilescope;

namespace {

/// The small transpose, with these keys for L1 and a second level.
Study transposeOnTwoLevels(const std::string& first, const std::string& second,
                           const std::string& schedule = "")
{
    return studyOfText(withChange(withChange(kSmallTranspose, "kind: cpu", "kind: cpu\n  cores: 2"),
                                  "ways: full}", first + "}\n    - {name: L2, " + second + "}") +
                       schedule);
}

std::vector<AccessRow> allRowsOf(AccessTable& table, RowFilter filter)
{
    std::vector<AccessRow> rows;
    must(table.visitRows(filter, {0, table.length() - 1}, true, [&](const AccessRow& row) {
        rows.push_back(row);
        return true;
    }));
    return rows;
}

} // namespace

class AccessTableTest : public QObject {
    Q_OBJECT
private slots:
    void rowsAddUpToTheCounts_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<QString>("schedule");
        const QString plain = "size: 256, line: 16, ways: 2";
        QTest::newRow("write-back") << "ways: 2" << plain << "";
        QTest::newRow("longer lines outside") << "ways: 1" << "size: 256, line: 32, ways: 2" << "";
        QTest::newRow("two cores")
            << "ways: 2, private: true" << plain << "schedule: |\n  reorder j i\n  parallel j\n";
        QTest::newRow("exclusive") << "ways: 2" << plain + ", inclusion: exclusive" << "";
        QTest::newRow("prefetcher") << "ways: 2, prefetch: next-line" << plain << "";
        QTest::newRow("no write-allocate") << "ways: 2, write_allocate: false" << plain << "";
    }

    void rowsAddUpToTheCounts()
    {
        QFETCH(QString, first);
        QFETCH(QString, second);
        QFETCH(QString, schedule);
        const Study study =
            transposeOnTwoLevels(first.toStdString(), second.toStdString(), schedule.toStdString());
        const CacheCounts counts = must(CpuModel(study.input()).counts({}, {}));
        const auto table = must(AccessTable::of(study.input()));
        for (int level = 0; level < 2; ++level) {
            LevelTally sums;
            for (const AccessRow& row : allRowsOf(*table, {level})) {
                sums.accesses += row.isCounted() ? 1 : 0;
                sums.misses += row.isMiss() ? 1 : 0;
                const bool isLost = row.event.kind == CacheEvent::Kind::Invalidate;
                (isLost ? sums.invalidations : sums.evictions) +=
                    row.event.evicted.isEmpty() ? 0 : 1;
                sums.writebacks += row.event.evicted.isDirty ? 1 : 0;
                if (row.event.cause)
                    ++sums.causes[static_cast<int>(*row.event.cause)];
            }
            const LevelCounts& own = counts.levels[level];
            QCOMPARE(sums.accesses, own.accesses);
            QCOMPARE(sums.misses, own.misses);
            QCOMPARE(sums.evictions, own.evictions);
            QCOMPARE(sums.invalidations, own.invalidations);
            QCOMPARE(sums.writebacks, own.writebacks);
            QCOMPARE(sums.causes, own.causes);
        }
    }

    void rowsAreThePicturesFrames()
    {
        const Study study = transposeOnTwoLevels("ways: 2", "size: 256, line: 32, ways: 2");
        const auto playback = must(study.model()->playback());
        for (int level = 0; level < 2; ++level) {
            for (const AccessRow& row : allRowsOf(*must(AccessTable::of(study.input())), {level})) {
                if (!row.isCounted())
                    continue;
                const auto frame = must(playback->frameAt(row.place.position, {}));
                const auto& shown = dynamic_cast<const CacheFrame&>(*frame).levels[level];
                QCOMPARE(shown.set, row.event.set);
                QCOMPARE(static_cast<std::uint64_t>(shown.tag), row.tag);
                QCOMPARE(shown.outcome == CacheFrame::Level::Outcome::Hit, row.event.isHit);
            }
        }
    }

    void aWindowIsASliceOfTheTable()
    {
        const Study study = transposeOnTwoLevels("ways: 2", "size: 256, line: 16, ways: 2");
        const auto table = must(AccessTable::of(study.input()));
        constexpr std::int64_t kCount = 7;
        for (const RowFilter filter : {RowFilter{0}, RowFilter{1}, RowFilter{1, true}}) {
            const std::vector<AccessRow> all = allRowsOf(*table, filter);
            for (std::int64_t anchor = 0; anchor < std::ssize(all); anchor += 3) {
                for (const std::int64_t shift : {-200, -9, -1, 0, 1, 12, 200}) {
                    const RowWindow window =
                        must(table->window(filter, all[anchor].place, shift, kCount));
                    const auto first =
                        std::clamp<std::int64_t>(anchor + shift, 0, std::ssize(all) - kCount);
                    QCOMPARE(std::ssize(window.rows), kCount);
                    QVERIFY(window.rows.front().place == all[first].place);
                    QVERIFY(window.rows.back().place == all[first + kCount - 1].place);
                }
            }
        }
    }

    void farIntoALongRunRowsAreEstimatesWithoutCauses()
    {
        const Study study = studyOfText(withChange(kSmallTranspose, "N: 8", "N: 4096"));
        const RowWindow window =
            must(must(AccessTable::of(study.input()))->window({}, {2 * (4000 * 4096 + 5)}, 0, 2));
        QCOMPARE(window.rows[0].element, "A[4000][5]");
        QCOMPARE(window.rows[1].element, "B[5][4000]");
        QVERIFY(window.rows[1].start > 0);
        QCOMPARE(accessCell(AccessColumn::Outcome, window.rows[1], false).text(), "miss");
    }

    void theMissPenaltyIsTheNextLevelsAverageTime()
    {
        // 40 misses in L1 and 20 in L2, of 1,000 accesses: 1 + 4% x (10 + 50% x 200) = 5.4.
        const Cpu cpu{
            .levels = {{.name = "L1", .latencyCycles = 1}, {.name = "L2", .latencyCycles = 10}},
            .dramLatencyCycles = 200};
        const CacheCounts counts{.levels = {{{1000, 40}, "L1"}, {{40, 20}, "L2"}}};
        QCOMPARE(accessTotals(cpu, counts, 0).time.text(),
                 "= 1 + 4% × (10 + 50% × 200) = 5.4 cycles");
        QCOMPARE(accessTotals(cpu, counts, 1).time.text(), "= 10 + 50% × 200 = 110 cycles");
        QCOMPARE(accessTotals(cpu, counts, 1).headline.text(), "L2 miss rate = 20 ÷ 40 = 50%");
    }

    void setsThatAreNoPowerOfTwoHaveNoBits()
    {
        const CacheLevel level{.sizeBytes = 48, .lineBytes = 16};
        QVERIFY(addressFieldsOf(level, nullptr, false).empty());
        QVERIFY(addressRule(level).text().ends_with("set = line mod 3"));
    }
};

TILESCOPE_TEST(AccessTableTest)
#include "access_table_test.moc"

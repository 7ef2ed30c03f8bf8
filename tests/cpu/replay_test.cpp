#include "core/ir/walk.h"
#include "core/model/cpu/cpu_model.h"
#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/playback/cache_frame.h"
#include "tests/cpu/samples.h"
#include "tests/support/test.h"

#include <fmt/format.h>
#include <ranges>

using namespace tilescope;
using Positions = std::vector<std::int64_t>;

namespace {

enum Unit { ByAccess, ByStatement, ByMiss, ByFirstLoop };

/// 16 lines of 4 floats.
Cpu toyCpu(std::int64_t ways = 16)
{
    return {{{.name = "L1", .sizeBytes = 256, .lineBytes = 16, .ways = ways}}};
}

Result<std::unique_ptr<Playback>> makeCachePlayback(std::shared_ptr<const Nest> nest,
                                                    const Cpu& cpu, const Inputs& inputs)
{
    return CpuModel({std::move(nest), {"", cpu}, inputs, std::make_shared<ResultCache>()})
        .playback({});
}

std::unique_ptr<Playback> playbackOf(const Nest& nest, const Cpu& cpu = toyCpu())
{
    return must(makeCachePlayback(std::make_shared<const Nest>(nest), cpu, {Inputs::Kind::Ramp}));
}

CacheFrame frameOf(Playback& playback, std::int64_t position)
{
    return dynamic_cast<const CacheFrame&>(*must(playback.frameAt(position, {})));
}

QString sentenceAt(Playback& playback, std::int64_t position)
{
    const CacheFrame frame = frameOf(playback, position);
    return QString::fromStdString(frame.headline.text() + " " + frame.detail.text()).trimmed();
}

/// What a frame says and shows of the caches.
QString summaryOf(const CacheFrame& frame)
{
    std::string text = frame.headline.text() + frame.detail.text() + frame.iteration;
    for (const CacheFrame::Level& level : frame.levels) {
        for (const CacheFrame::Slot& way : level.ways)
            text += fmt::format(" {} {} {}", way.name, way.isDirty, way.recency);
    }
    for (const CacheFrame::ArrayState& array : frame.arrays) {
        for (const CacheFrame::Patch& patch : array.patches)
            text += fmt::format(" {},{}:{}", patch.cells.row, patch.cells.column, patch.level);
    }
    return QString::fromStdString(text);
}

/// The level that serves each access, by the plain simulator.
std::vector<int> serversOf(const std::vector<Interpreted>& accesses, const Cpu& cpu)
{
    Hierarchy caches(cpu);
    std::vector<int> servers;
    for (const Interpreted& access : accesses) {
        std::vector<CacheEvent> events;
        caches.access(access.address, access.isWrite, 0, 0, &events);
        servers.push_back(std::ranges::find_if(events, &CacheEvent::isHit)->level);
    }
    return servers;
}

/// By unit, the positions at which one starts.
std::vector<Positions> startsOf(const Nest& nest, const Cpu& cpu)
{
    const std::vector<Interpreted> accesses = interpretedAccesses(nest, true);
    const std::vector<int> servers = serversOf(accesses, cpu);
    std::vector<Positions> starts(ByFirstLoop);
    for (std::int64_t at = 0; at < std::ssize(accesses); ++at) {
        starts[ByAccess].push_back(at);
        if (accesses[at].startsStatement)
            starts[ByStatement].push_back(at);
        if (servers[at] > 0)
            starts[ByMiss].push_back(at);
    }
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        Positions& own = starts.emplace_back();
        Positions last;
        for (std::int64_t at = 0; at < std::ssize(accesses); ++at) {
            Positions iteration;
            for (const auto& [id, value] : accesses[at].loops) {
                iteration.push_back(value);
                if (id == loop.id && std::exchange(last, iteration) != iteration)
                    own.push_back(at);
            }
        }
    });
    return starts;
}

} // namespace

class ReplayTest : public QObject {
    Q_OBJECT
private slots:
    void seekingEqualsPlaying()
    {
        Cpu cpu{{cacheOf(128, 16, 2), cacheOf(1024, 32, 4)}};
        std::mt19937 random(8);
        for (int round = 0; round < 12; ++round) {
            const Nest nest = nestOf(randomProgram(random));
            cpu.levels[0].replacement = static_cast<CacheLevel::Replacement>(round % 3);
            const std::vector<int> servers = serversOf(interpretedAccesses(nest), cpu);
            const auto played = playbackOf(nest, cpu);
            const auto sought = playbackOf(nest, cpu);
            QCOMPARE(played->length(), std::ssize(servers));
            if (round % 2 == 0)
                must(sought->prepare({}));
            std::vector<std::pair<std::int64_t, QString>> seen;
            for (std::int64_t at = 0; at < played->length(); at += 1 + played->length() / 12) {
                const CacheFrame frame = frameOf(*played, at);
                QCOMPARE(frame.servedBy, servers[at]);
                QCOMPARE(frame.source, Source::Simulated);
                seen.emplace_back(at, summaryOf(frame));
            }
            for (const auto& [at, summary] : seen | std::views::reverse)
                QCOMPARE(summaryOf(frameOf(*sought, at)), summary);
        }
    }

    void stepsByEachUnitBothWays()
    {
        std::mt19937 random(9);
        for (int round = 0; round < 25; ++round) {
            const std::string program = randomProgram(random);
            const Nest nest = nestOf(program);
            const std::vector<Positions> starts = startsOf(nest, toyCpu());
            const auto playback = playbackOf(nest);
            QCOMPARE(playback->units().size(), starts.size());
            for (int unit = 0; unit < std::ssize(starts) && playback->length() > 0; ++unit) {
                const Positions& own = starts[unit];
                const std::int64_t last = playback->length() - 1;
                for (const std::int64_t at : Positions{0, last / 3, last / 2, last}) {
                    const auto after = std::ranges::upper_bound(own, at);
                    const auto before = std::ranges::lower_bound(own, at);
                    QVERIFY2(must(playback->stepped(at, unit, true, {})) ==
                                 (after == own.end() ? last : *after),
                             program.c_str());
                    QVERIFY2(must(playback->stepped(at, unit, false, {})) ==
                                 (before == own.begin() ? 0 : *std::prev(before)),
                             program.c_str());
                }
            }
        }
    }

    void loopsOfOneNameAreToldApart()
    {
        const auto playback = playbackOf(nestOf("float A[4];\nfor (int i = 0; i < 4; i++) A[i] = 1;"
                                                "for (int i = 0; i < 4; i++) A[i] = 2;"));
        QCOMPARE(playback->units().back().text(), "loop S2.i");
    }

    void aFrameShowsTheOperandsAndTheLine()
    {
        // On the ramp, A[0][1] is 2, and B[1][0] is element 16 and so 3.
        const CacheFrame frame = frameOf(*playbackOf(nestOf(matmulText("ijk"), 16)), 6);
        QCOMPARE(frame.place.text(), "access 7 of 16,384");
        QCOMPARE(frame.iteration, "i = 0, j = 0, k = 1");
        QCOMPARE(frame.lineName, "B[1][0..3]");
        QCOMPARE(frame.lineValues, (std::vector<double>{3, 4, 5, 6}));
        QCOMPARE(frame.operation.text(), "Multiply-add");
        QCOMPARE(frame.operands[1].before + frame.operands[1].name, " += A[0][1]");
        QVERIFY(frame.operands[1].value == 2.0 && frame.operands[2].value == 3.0);
        QCOMPARE(frame.operands[2].state, CacheFrame::Operand::State::Moving);
        QVERIFY(frame.arrays[1].tile == (std::vector<Cells>{{0, 0, 16, 1}}));
        QCOMPARE(frame.levels[0].ways[frame.levels[0].slot].name, "B[1][0]");
    }

    void sentencesOfAMatmul_data()
    {
        QTest::addColumn<int>("position");
        QTest::addColumn<QString>("sentence");
        QTest::newRow("first touch")
            << 1
            << "A[0][0] missed: this is the first touch of its line. A compulsory miss, served by "
               "DRAM. Its line will give 3 hits while it is in L1.";
        QTest::newRow("write") << 3
                               << "C[0][0] hit: last used 2 lines ago, and L1 holds 16. The result "
                                  "stays in L1, in a dirty line, until that is evicted.";
        QTest::newRow("temporal") << 4
                                  << "C[0][0] hit: its line is the last one that was used. "
                                     "Temporal locality: the same element, used again soon.";
        QTest::newRow("spatial") << 5
                                 << "A[0][1] hit: it came in with A[0][0], on the same line. "
                                    "Spatial locality: a miss brings its neighbours along.";
        // 15 other lines of B, 4 of A and 1 of C.
        QTest::newRow("capacity")
            << 66
            << "B[0][1] missed: last used 20 lines ago, and L1 holds only 16. A capacity miss, "
               "served by DRAM. Its line will not be used again while it is in L1.";
    }

    void sentencesOfAMatmul()
    {
        QFETCH(int, position);
        QFETCH(QString, sentence);
        QCOMPARE(sentenceAt(*playbackOf(nestOf(matmulText("ijk"), 16)), position), sentence);
    }

    void sentencesNameTheRuleAtWork()
    {
        // Says why the last of these lines hit or missed.
        const auto why = [](const Cpu& cpu, const char* operation, const Positions& lines) {
            std::string program = "float A[99][4], s;\n";
            for (const std::int64_t line : lines)
                program += fmt::format(fmt::runtime(operation), line);
            const auto playback = playbackOf(nestOf(program), cpu);
            return frameOf(*playback, playback->length() - 1).headline.text();
        };
        const char* read = "s = A[{}][0];";
        QCOMPARE(why(toyCpu(1), read, {0, 16, 0}),
                 "A[0][0] missed: its set has one way, and another line has taken it.");
        QCOMPARE(why(toyCpu(2), read, {0, 8, 1, 16, 0}),
                 "A[0][0] missed: last used only 3 lines ago, but 2 of them share its set.");
        Cpu cpu = toyCpu(2);
        cpu.levels[0].replacement = CacheLevel::Replacement::Fifo;
        QCOMPARE(why(cpu, read, {0, 8, 0, 16, 0}),
                 "A[0][0] missed: its line was used lately, but L1 does not evict by last use.");
        cpu = toyCpu(1);
        cpu.levels[0].prefetcher = CacheLevel::Prefetcher::NextLine;
        QCOMPARE(why(cpu, read, {0, 1}),
                 "A[1][0] hit: the prefetcher brought its line ahead of time.");
        QCOMPARE(why(cpu, read, {0, 17, 1}),
                 "A[1][0] missed: its line was prefetched, but evicted before this first use.");
        QCOMPARE(why(cpu, read, {1, 16, 1}),
                 "A[1][0] missed: prefetched lines pushed its line out of L1.");
        cpu = toyCpu();
        cpu.levels[0].allocatesOnWrite = false;
        QCOMPARE(why(cpu, "A[{}][0] = 1;", {0, 0}),
                 "A[0][0] missed: its line was not brought in when it was last written.");
    }

    void tellsAPrefetchFromAMiss()
    {
        const auto playback = playbackOf(nestOf("float A[8], B[8];\nfor (int i = 0; i < 4; i++) {\n"
                                                "prefetch(&A[i]); B[i] = A[i]; }",
                                                4));
        QVERIFY(frameOf(*playback, 0).isPrefetch && !frameOf(*playback, 1).isPrefetch);
        QVERIFY(sentenceAt(*playback, 0).contains("asked for from DRAM. Nothing waits for it."));
        QVERIFY(sentenceAt(*playback, 1).contains("A[0] hit: a prefetch asked for its line"));
        QVERIFY(sentenceAt(*playback, 3).contains("the line of A[1] is already in L1"));
    }

    void anyMomentOfAHugeRunIsNear()
    {
        const std::int64_t n = 4096;
        const auto playback = playbackOf(nestOf(matmulText("ijk"), n), smallDesktop());
        const std::int64_t position = 4 * ((4000 * n + 17) * n + 95) + 2;
        int reports = 0;
        const Progress counting([&](double) { return ++reports < 40; });
        QVERIFY(playback->frameAt(position, counting).has_value());
        const CacheFrame frame = frameOf(*playback, position);
        QCOMPARE(frame.source, Source::Estimated);
        QCOMPARE(frame.iteration, "i = 4000, j = 17, k = 95");
        QCOMPARE(frame.levels[0].outcome, CacheFrame::Level::Outcome::Miss);
        QCOMPARE(frameOf(*playback, playback->length() - 1).iteration,
                 "i = 4095, j = 4095, k = 4095");
        QCOMPARE(summaryOf(frameOf(*playback, position)), summaryOf(frame));
        QCOMPARE(must(playback->stepped(position, ByFirstLoop, true, {})), 4 * 4001 * n * n);
        QCOMPARE(must(playback->stepped(position, ByFirstLoop, false, {})), 4 * 4000 * n * n);
        QCOMPARE(must(playback->timeline({})).source, Source::Estimated);
    }

    void anEstimatedFrameShowsThePastAsBoxes()
    {
        // At i = 300, all of B (1 MiB) was used within the last i, and so is in L3 but not in L2.
        // Of C, the rows above are done and the rows below are untouched.
        const std::int64_t n = 512;
        const auto playback = playbackOf(nestOf(matmulText("ikj"), n), smallDesktop());
        const CacheFrame frame = frameOf(*playback, 4 * (300 * n + 400) * n + 2);
        const auto levelAt = [&](ArrayId array, std::int64_t row) {
            int level = -1;
            for (const CacheFrame::Patch& patch : frame.arrays[array].patches) {
                if (patch.cells.row <= row && row < patch.cells.row + patch.cells.rows)
                    level = patch.level;
            }
            return level;
        };
        QCOMPARE(levelAt(1, 399), 0);
        QCOMPARE(levelAt(1, 350), 1);
        QCOMPARE(levelAt(1, 500), 2);
        QCOMPARE(levelAt(2, 0), 3);
        QCOMPARE(levelAt(2, 301), -1);
        QCOMPARE(frame.servedBy, 2);
        QVERIFY(frame.detail.text().starts_with("Probably served by L3"));
        const std::vector<ArrayId>& overview = frame.levels[2].overview;
        QCOMPARE(std::ranges::count(overview, 1), std::ssize(overview) / 2);
    }

    void preparingMakesEstimatedFramesExact()
    {
        const auto playback = playbackOf(nestOf(matmulText("ijk"), 48));
        const std::int64_t last = playback->length() - 2;
        QCOMPARE(frameOf(*playback, last).source, Source::Estimated);
        QCOMPARE(errorOf(playback->prepare(Progress([](double) { return false; }))), "Cancelled.");
        must(playback->prepare({}));
        QCOMPARE(frameOf(*playback, last).source, Source::Simulated);
        // 47 other lines of B, 12 of A and 1 of C.
        QCOMPARE(frameOf(*playback, last).headline.text(),
                 "B[47][47] missed: last used 60 lines ago, and L1 holds only 16.");
    }

    void stepsOfASampledRunLandOnItsFrames()
    {
        const auto playback = playbackOf(
            nestOf("float A[N];\nfor (int i = 0; i < N; i++) for (int j = 0; j < i; j++)\n"
                   "  for (int k = 0; k < j; k++) A[k] += 1;",
                   5000));
        QCOMPARE(frameOf(*playback, must(playback->stepped(9, ByFirstLoop, true, {}))).iteration,
                 "i = 5, j = 1, k = 0");
    }

    void theTimelineSortsMissesByArray()
    {
        const Timeline strip = must(playbackOf(nestOf(matmulText("ijk"), 16))->timeline({}));
        // The first of 64 stretches is 4 runs of k.
        QCOMPARE(strip.stretches.front().amounts, (std::vector<double>{16, 64, 1}));
        QCOMPARE(strip.stretches.back().end, 16384);
    }

    void aRunWithoutAccessesStaysAtItsStart()
    {
        const auto playback = playbackOf(nestOf("float s;\nfor (int i = 0; i < 4; i++) s += 1;"));
        QCOMPARE(playback->length(), 0);
        must(playback->prepare({}));
        for (int unit = 0; unit <= ByFirstLoop; ++unit)
            QCOMPARE(must(playback->stepped(0, unit, true, {})), 0);
    }

    void whatCannotBeWatchedIsRefused()
    {
        const auto nest = std::make_shared<const Nest>(
            nestOf("int D[N], H[8];\nfor (int i = 0; i < N; i++) H[D[i]] += 1;", 10'000'000));
        QCOMPARE(errorOf(makeCachePlayback(nest, toyCpu(), {})),
                 "Data decides this nest's accesses, so it can be watched only up to 20,000,000 "
                 "accesses and 64 MiB of arrays. Watch it at a smaller size.");
        QCOMPARE(errorOf(makeCachePlayback(nest, {}, {})),
                 "This machine has no cache to watch. Give it a level.");
    }
};

TILESCOPE_TEST(ReplayTest)
#include "replay_test.moc"

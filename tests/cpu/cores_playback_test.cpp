#include "core/model/cpu/cpu_model.h"
#include "core/model/cpu/playback/access_table.h"
#include "core/model/cpu/playback/cache_history.h"
#include "core/model/cpu/playback/cores_frame.h"
#include "core/model/cpu/summary/cache_summary.h"
#include "tests/cpu/samples.h"
#include "tests/support/test.h"

#include <fmt/format.h>
#include <numeric>
#include <ranges>

using namespace tilescope;

namespace {

constexpr int kFirstLoopUnit = 3;

/// Two cores add to their own rows of S. With 2 columns both rows lie on one line.
std::string sumsText(int columns, std::string_view target = "S[t][i % 2]")
{
    return fmt::format("float A[2][8], S[2][{}];\n#pragma parallel\nfor (int t = 0; t < 2; t++)\n"
                       "for (int i = 0; i < 8; i++) {} += A[t][i];",
                       columns, target);
}

/// Lines of four floats: 8 in each core's L1, and 32 in the shared L2.
Cpu toyCores(int cores)
{
    return {{{.name = "L1", .sizeBytes = 128, .lineBytes = 16, .ways = 8, .isPrivate = true},
             {.name = "L2", .sizeBytes = 512, .lineBytes = 16, .ways = 32}},
            cores};
}

std::unique_ptr<Playback> playbackOnCores(const Nest& nest, const Cpu& cpu)
{
    return must(
        CpuModel(
            {std::make_shared<const Nest>(nest), {"", cpu}, {}, std::make_shared<ResultCache>()})
            .playback({}));
}

CacheFrame coresFrameAt(Playback& playback, std::int64_t position)
{
    return dynamic_cast<const CacheFrame&>(*must(playback.frameAt(position, {})));
}

/// A random program with one or two of its loops marked parallel.
std::string randomParallelProgram(std::mt19937& random)
{
    std::string text = randomProgram(random);
    std::vector<std::size_t> loops;
    for (std::size_t at = text.find("for ("); at != std::string::npos;
         at = text.find("for (", at + 1))
        loops.push_back(at);
    const std::set marked{loops[random() % loops.size()], loops[random() % loops.size()]};
    for (const std::size_t at : marked | std::views::reverse)
        text.insert(at, "\n#pragma parallel\n");
    return text;
}

/// Its first levels are private, or shared by groups, or shared by all.
Cpu randomCores(std::mt19937& random, bool isUnusual)
{
    Cpu cpu = randomCpu(random, isUnusual);
    cpu.cores = std::array{2, 2, 3, 4, 8, 16, 64}[random() % 7];
    for (std::size_t level = 0; level < cpu.levels.size(); ++level) {
        cpu.levels[level].isPrivate = random() % 8 < (level == 0 ? 6U : 2U);
        cpu.levels[level].copies = random() % 4 == 0 ? 2 : 1;
    }
    return cpu;
}

struct FrameSums {
    std::int64_t hits = 0;
    std::int64_t coherenceMisses = 0;
    std::vector<std::int64_t> misses;                 ///< By level.
    std::vector<std::vector<double>> missesByStretch; ///< In the first level, by array.
};

FrameSums sumsOfFrames(Playback& playback, const Timeline& timeline, std::size_t levels)
{
    using enum CacheFrame::Level::Outcome;
    FrameSums sums{.misses = std::vector<std::int64_t>(levels)};
    for (const Timeline::Stretch& stretch : timeline.stretches) {
        std::vector<double>& own = sums.missesByStretch.emplace_back(stretch.amounts.size());
        for (std::int64_t at = stretch.begin; at < stretch.end; ++at) {
            const CacheFrame frame = coresFrameAt(playback, at);
            sums.hits += frame.levels[0].outcome == Hit;
            own[frame.array] += frame.levels[0].outcome == Miss;
            for (std::size_t level = 0; level < levels; ++level)
                sums.misses[level] += frame.levels[level].outcome == Miss;
            sums.coherenceMisses += frame.cores->sharing != CoresFrame::Sharing::None;
        }
    }
    return sums;
}

/// A reference, an address and the values of the loops around it.
using AccessInstanceKey = std::tuple<const Expr*, bool, std::int64_t, std::vector<std::int64_t>>;

} // namespace

class CoresPlaybackTest : public QObject {
    Q_OBJECT
private slots:
    void framesAndTimelineAddUpToTheCounts()
    {
        std::mt19937 random(17);
        std::int64_t coherenceMisses = 0;
        for (int round = 0; round < 60;) {
            const std::string program = randomParallelProgram(random);
            const Nest nest = nestOf(program);
            if (const std::int64_t length = countWork(nest).accesses; length < 40 || length > 500)
                continue;
            const bool isUnusual = ++round % 2 == 0;
            const Cpu cpu = randomCores(random, isUnusual);
            const CacheCounts counts = must(countCaches(nest, cpu, {true}));
            const auto playback = playbackOnCores(nest, cpu);
            QCOMPARE(playback->length(), counts.accesses);
            const Timeline timeline = must(playback->timeline({}));
            const FrameSums sums = sumsOfFrames(*playback, timeline, cpu.levels.size());
            QVERIFY2(sums.hits == counts.levels[0].hits(), program.c_str());
            // With other policies, an outer level also misses for prefetches and parts of lines.
            for (std::size_t level = 0; level < (isUnusual ? 1 : cpu.levels.size()); ++level)
                QCOMPARE(sums.misses[level], counts.levels[level].misses);
            QCOMPARE(sums.coherenceMisses, counts.levels[0].missesBy(MissCause::Coherence));
            for (std::size_t at = 0; at < timeline.stretches.size(); ++at)
                QCOMPARE(sums.missesByStretch[at], timeline.stretches[at].amounts);
            coherenceMisses += sums.coherenceMisses;
        }
        QVERIFY(coherenceMisses > 300);
    }

    void longerRunsMakeTheInterpretersAccessesAndTheCountsTallies()
    {
        std::mt19937 random(18);
        for (int round = 0; round < 60; ++round) {
            const std::string program = round % 10 == 0
                                            ? matmulText("ikj", "ikj"[round % 3], "parallel")
                                            : randomParallelProgram(random);
            const Nest nest = nestOf(program, 22);
            const Cpu cpu = randomCores(random, round % 2 == 1);
            const CacheCounts counts = must(countCaches(nest, cpu, {true}));
            std::multiset<AccessInstanceKey> expected;
            for (const Interpreted& access : interpretedAccesses(nest, true)) {
                const auto values = access.loops | std::views::values;
                expected.emplace(access.reference, access.isWrite, access.address,
                                 std::vector(values.begin(), values.end()));
            }
            const SiteTable sites(nest);
            CacheHistory history(nest, cpu, {}, counts.accesses);
            std::multiset<AccessInstanceKey> played;
            const CacheSnapshot* snapshot = must(history.snapshotAt(-1, {}));
            for (std::int64_t at = 0; at < counts.accesses; ++at) {
                snapshot = must(history.snapshotAt(at, {}));
                const Trace& trace = snapshot->trace;
                std::vector<std::int64_t> values;
                for (const Loop* loop : sites.of(*trace.executed().statement).loops)
                    values.push_back(trace.variables()[loop->id]);
                played.emplace(trace.access().reference, trace.access().isWrite,
                               trace.access().address, values);
            }
            QVERIFY2(played == expected, program.c_str());
            for (int level = 0; level < std::ssize(cpu.levels); ++level)
                QVERIFY2(snapshot->caches.tallyAt(level) ==
                             static_cast<const LevelTally&>(counts.levels[level]),
                         program.c_str());
        }
    }

    void theTableOfAccessesAddsUpToTheCounts()
    {
        std::mt19937 random(20);
        for (int round = 0; round < 20; ++round) {
            const auto nest = std::make_shared<const Nest>(nestOf(randomParallelProgram(random)));
            const Cpu cpu = randomCores(random, round % 2 == 1);
            const CacheCounts counts = must(countCaches(*nest, cpu, {true}));
            const auto table =
                must(AccessTable::of({nest, {"", cpu}, {}, std::make_shared<ResultCache>()}));
            for (int level = 0; level < std::ssize(cpu.levels); ++level) {
                LevelTally sums;
                const auto add = [&](const AccessRow& row) {
                    sums.misses += row.isMiss();
                    if (row.isMiss())
                        ++sums.causes[static_cast<int>(*row.event.cause)];
                    return true;
                };
                must(table->visitRows({level, true}, {0, counts.accesses - 1}, true, add));
                QCOMPARE(sums.misses, counts.levels[level].misses);
                QCOMPARE(sums.causes, counts.levels[level].causes);
            }
        }
    }

    void aSummaryHasEachCoreWhereItsFramesHaveIt()
    {
        // Ten rows of tiles do not divide evenly among four cores.
        Cpu cpu = smallDesktop();
        cpu.cores = 4;
        std::string program = tiledMatmulText(4);
        program.insert(program.find("for ("), "#pragma parallel\n");
        const auto playback = playbackOnCores(nestOf(program, 40), cpu);
        const std::vector<std::int64_t> starts = must(playback->summarySteps({}));
        for (std::size_t step = 1; step + 1 < starts.size(); step += 7) {
            const auto made = must(playback->summaryOf(starts[step], starts[step + 1], {}));
            const auto& summary = dynamic_cast<const CacheSummary&>(*made);
            const CacheFrame frame =
                coresFrameAt(*playback, std::midpoint(starts[step], starts[step + 1]));
            // A core whose turn has not come yet is still in the step before.
            const auto before = must(playback->summaryOf(starts[step - 1], starts[step], {}));
            std::vector<Cells> tiles = dynamic_cast<const CacheSummary&>(*before).arrays[2].used;
            std::ranges::copy(summary.arrays[2].used, std::back_inserter(tiles));
            int running = 0;
            for (const CoresFrame::Core& core : frame.cores->cores) {
                running += core.state != CoresFrame::Core::State::Finished;
                if (core.state != CoresFrame::Core::State::Running)
                    continue;
                const Cells row = core.tiles[2].front();
                QVERIFY(std::ranges::any_of(tiles, [&](const Cells& used) {
                    return used.row <= row.row && row.row < used.row + used.rows &&
                           used.column <= row.column && row.column < used.column + used.columns;
                }));
            }
            QCOMPARE(running, summary.coresRunning);
        }
    }

    void falseSharingByHand()
    {
        // A turn is: read S, read A, write S. Core 0 makes accesses 0 to 2, and core 1 makes 3
        // to 5.
        using enum CoresFrame::Copy::Line;
        const auto playback = playbackOnCores(nestOf(sumsText(2)), toyCores(2));
        CacheFrame frame = coresFrameAt(*playback, 3);
        QCOMPARE(frame.headline.text(),
                 "Core 1: S[1][0] missed: this core has not touched its line before.");
        QCOMPARE(frame.detail.text(),
                 "A compulsory miss, served by L2. Core 0 first writes its dirty copy back to L2.");
        QCOMPARE(frame.cores->levels[0][0].line, Clean);

        frame = coresFrameAt(*playback, 5);
        QCOMPARE(frame.detail.text(),
                 "The write invalidates the copy of this line that core 0 holds.");
        QCOMPARE(frame.cores->levels[0][0].line, Invalid);
        QCOMPARE(frame.cores->levels[0][0].lostWays[0].name, "S[0][0]");
        QCOMPARE(frame.cores->levels[0][1].line, Dirty);

        frame = coresFrameAt(*playback, 6);
        QCOMPARE(frame.headline.text(),
                 "Core 0: S[0][1] missed: core 1 wrote S[1][0], which is on the same line.");
        QCOMPARE(frame.cores->sharing, CoresFrame::Sharing::False);
        QCOMPARE(frame.cores->supplier, 1);
        QCOMPARE(frame.iteration, "t = 0, i = 1");
        QCOMPARE(frame.cores->cores[1].loopValues, (std::vector<std::string>{"t = 1", "i = 0"}));
        QVERIFY(frame.codePosition.loops == (std::vector<RunningLoop>{{0, 0, 0}, {1, 1, 1}}));

        // Each core misses 2 lines of A, and S in each of its 8 turns: once cold, then 7 times.
        frame = coresFrameAt(*playback, 47);
        for (const CoresFrame::Core& core : frame.cores->cores) {
            QCOMPARE(core.misses, 10);
            QCOMPARE(core.coherenceMisses, 7);
        }
        frame = coresFrameAt(*playbackOnCores(nestOf(sumsText(4)), toyCores(2)), 47);
        QCOMPARE(frame.cores->cores[1].misses, 3);
        QCOMPARE(frame.cores->cores[1].coherenceMisses, 0);
    }

    void trueSharingNamesTheCoreThatWroteTheElement()
    {
        CacheFrame frame =
            coresFrameAt(*playbackOnCores(nestOf(sumsText(2, "S[0][0]")), toyCores(2)), 6);
        QCOMPARE(frame.cores->sharing, CoresFrame::Sharing::True);
        QVERIFY(
            frame.headline.text().starts_with("Core 0: S[0][0] missed: core 1 wrote this same"));

        // Core 1 takes the line by writing S[1], but then core 2 writes S[0], which core 0 wants.
        const Nest nest = nestOf("float S[4];\n#pragma parallel\nfor (int t = 0; t < 3; t++)\n"
                                 "for (int i = 0; i < 8; i++) S[t % 2] = 1;");
        frame = coresFrameAt(*playbackOnCores(nest, toyCores(3)), 3);
        QCOMPARE(frame.cores->sharing, CoresFrame::Sharing::True);
        QCOMPARE(frame.cores->writer, 2);
    }

    void coresAdvanceTogetherOnTheirOwnRows_data()
    {
        QTest::addColumn<int>("n");
        QTest::addColumn<int>("cores");
        QTest::newRow("exact") << 32 << 4;
        QTest::newRow("estimated") << 1024 << 8;
        QTest::newRow("64 cores") << 4096 << 64;
    }

    void coresAdvanceTogetherOnTheirOwnRows()
    {
        QFETCH(int, n);
        QFETCH(int, cores);
        Cpu cpu = smallDesktop();
        cpu.cores = cores;
        const auto playback = playbackOnCores(nestOf(matmulText("ikj", 'i', "parallel"), n), cpu);
        // Halfway through the sixth row of each core's block.
        const std::int64_t row = std::int64_t{4} * n * n * cores;
        const CacheFrame frame = coresFrameAt(*playback, 5 * row + row / 2);
        QCOMPARE(frame.source, n == 32 ? Source::Simulated : Source::Estimated);
        for (int core = 0; core < cores; ++core)
            QVERIFY(frame.cores->cores[core].tiles[2] ==
                    (std::vector<Cells>{{core * n / cores + 5, 0, 1, n}}));
        // No core has reached the last row of its block.
        for (const CacheFrame::Patch& patch : frame.arrays[2].patches)
            QVERIFY(patch.cells.row % (n / cores) + patch.cells.rows <= 6);
        const std::int64_t next = must(playback->stepped(frame.position, kFirstLoopUnit, true, {}));
        QCOMPARE(coresFrameAt(*playback, next).iteration, "i = 6, k = 0, j = 0");
        QCOMPARE(coresFrameAt(*playback, must(playback->stepped(next, kFirstLoopUnit, false, {})))
                     .iteration,
                 "i = 5, k = 0, j = 0");
        QCOMPARE(coresFrameAt(*playback, playback->length() - 1).iteration,
                 fmt::format("i = {0}, k = {0}, j = {0}", n - 1));
    }

    void seekingReachesTheEndOfAnyRun()
    {
        std::mt19937 random(19);
        for (int round = 0; round < 100; ++round) {
            const std::string program = randomParallelProgram(random);
            const Nest nest = nestOf(program);
            const std::int64_t length = countWork(nest).accesses;
            std::optional<ParallelRun> run = ParallelRun::of(nest, 2 + round % 7);
            if (length == 0)
                continue;
            const auto position = static_cast<std::int64_t>(random() % length);
            run->seek(position);
            QVERIFY2(run->position() < position && run->position() > position - 8 * 256,
                     program.c_str());
            while (run->advance(0)) {
            }
            QVERIFY2(run->position() == length - 1, program.c_str());
        }
    }

    void stepsAreTheSameBothWays()
    {
        const auto playback = playbackOnCores(nestOf(sumsText(2)), toyCores(2));
        QCOMPARE(must(playback->stepped(0, 1, true, {})), 3);  // core 1's statement
        QCOMPARE(must(playback->stepped(6, 2, true, {})), 9);  // core 1's coherence miss
        QCOMPARE(must(playback->stepped(9, 2, false, {})), 6); // core 0's
        QCOMPARE(must(playback->stepped(1, kFirstLoopUnit + 1, true, {})), 6);
        QCOMPARE(must(playback->stepped(11, kFirstLoopUnit + 1, false, {})), 6);
    }

    void coresWithoutWorkSaySo()
    {
        using enum CoresFrame::Core::State;
        const auto statesAt = [](Playback& playback, std::int64_t position) {
            std::vector<CoresFrame::Core::State> states;
            const CacheFrame frame = coresFrameAt(playback, position);
            for (const CoresFrame::Core& core : frame.cores->cores)
                states.push_back(core.state);
            return states;
        };
        const auto playback = playbackOnCores(
            nestOf("float A[2][64];\nA[0][0] = 1;\n#pragma parallel\nfor (int t = 0; t < 2; t++)\n"
                   "for (int i = 0; i < 8 + 8 * t; i++) A[t][i] = 1;"),
            toyCores(64));
        QVERIFY(statesAt(*playback, 0) == (std::vector{Running, Idle}));
        QVERIFY(statesAt(*playback, 1) == (std::vector{Running, Starting}));
        QVERIFY(statesAt(*playback, 24) == (std::vector{Finished, Running}));
    }

    void eachCoreHasItsOwnLocalArray()
    {
        const Nest nest = nestOf("float A[2][8];\n#pragma parallel\nfor (int t = 0; t < 2; t++) {\n"
                                 "float row[8]; for (int i = 0; i < 8; i++) row[i] = A[t][i]; }");
        const auto playback = playbackOnCores(nest, toyCores(2));
        const CacheFrame frame = coresFrameAt(*playback, 3);
        QCOMPARE(frame.headline.text(),
                 "Core 1: row[0] missed: this core has not touched its line before.");
        QVERIFY(frame.cores->invalidated.empty());
    }

    void onlyDataKeepsARunOnOneCore()
    {
        const auto wrapping = playbackOnCores(
            nestOf("float A[8], B[8];\n#pragma parallel\nfor (int i = 0; i < 8; i++) {\n"
                   "int up = i == 0 ? 7 : i - 1; B[i] = A[up]; }"),
            toyCores(2));
        QCOMPARE(coresFrameAt(*wrapping, 0).operands[1].name, "A[7]");
        QCOMPARE(coresFrameAt(*wrapping, 2).operands[1].name, "A[3]");
        const auto gather =
            playbackOnCores(nestOf("int D[8]; float A[8], B[8];\n#pragma parallel\n"
                                   "for (int i = 0; i < 8; i++) B[i] = A[D[i] & 7];"),
                            toyCores(2));
        QCOMPARE(coresFrameAt(*gather, 0).place.text(), "access 1 of 24, all on one core");
    }
};

TILESCOPE_TEST(CoresPlaybackTest)
#include "cores_playback_test.moc"

// The animation's events, held against the closed forms and against the program.

#include "core/base/text.h"
#include "core/ir/interpreter.h"
#include "core/model/accelerator/transfers.h"
#include "tests/accelerator/support.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <random>

namespace tilescope {
namespace {

using PeState = AcceleratorFrame::Pe::State;

/// Draws small convolutions, machines with two fan-outs, and schedules whose tiles seldom divide.
class RandomExperiment {
public:
    explicit RandomExperiment(unsigned seed) : m_random(seed)
    {
        const std::array statements{"O[m][p] += I[c][{}*p + {}*r] * W[m][c][r];",
                                    "O[m][p] += I[c][{}*p - {}*r + 8] * W[m][c][r];",
                                    "O[m][{}*p + {}*r] += I[c][p] * W[m][c][r];",
                                    "O[m][p] += (I[c][{0}*p] + I[c][{0}*p + {1}]) * W[m][r];",
                                    "O[m][c][p][r] = I[c][{}*p + {}*r] * W[m];"};
        std::vector<std::string> loops;
        for (const char* name : {"m", "c", "p", "r"}) {
            program += fmt::format("for (int {0} = 0; {0} < {1}; {0}++)\n", name,
                                   1 + pick(name[0] == 'p' ? 9 : 4));
            loops.emplace_back(name);
            for (int splits = pick(3); splits > 0; --splits) {
                const std::string whole = loops.back();
                schedule += fmt::format("split {0} {1} {0}o {0}i\n", whole, splits + 1 + pick(2));
                loops.back() += 'o';
                loops.push_back(whole + 'i');
            }
        }
        const int stride = 1 + pick(2);
        const int kind = pick(statements.size());
        program += fmt::format(fmt::runtime(statements[kind]), stride, 1 + pick(2));
        for (std::size_t at = loops.size(); at > 1; --at)
            std::swap(loops[at - 1], loops[pick(at)]);
        schedule += "reorder " + joined(loops, " ") + "\n";
        addMarks(loops);
        levels = "[{name: L0}, " + fanningLevel("L1") + ", " + fanningLevel("L2") + "]";
    }

    std::string program;
    std::string schedule;
    std::string levels;

private:
    int pick(std::size_t count) { return static_cast<int>(m_random() % count); }

    std::string fanningLevel(const char* name)
    {
        const std::array deliveries{"multicast", "multicast", "unicast"};
        const char* across = deliveries[pick(3)];
        return fmt::format("{{name: {}, fanout: {{x: 4096, y: 4096}}, network: {{x: {}, y: {}}}}}",
                           name, across, deliveries[pick(3)]);
    }

    void addMarks(std::vector<std::string> loops)
    {
        for (const std::string& loop : loops) {
            const std::array axes{"L1.x", "L1.y", "L2.x", "L2.y"};
            if (const int axis = pick(12); axis < 4)
                schedule += fmt::format("bind {} {}\n", loop, axes[axis]);
        }
        loops.insert(loops.begin(), "root");
        for (const char* array : {"I", "W", "O"}) {
            int depth = 0;
            for (const char* level : {"L1", "L0"}) {
                depth += pick(loops.size() - depth);
                if (pick(4) > 0)
                    schedule += fmt::format("stage {} at {} in {}\n", array, loops[depth], level);
            }
        }
    }

    std::mt19937 m_random;
};

/// Reads, fills and updates, by level and operand.
using WordTally = std::map<std::pair<int, int>, std::array<std::int64_t, 3>>;

WordTally tallyOfEvents(const Tiling& tiling)
{
    WordTally tally;
    const bool isWhole = walkTransfers(tiling, [&](std::int64_t, const TileMove& move) {
        const bool isIn = move.direction == TileMove::Direction::In;
        tally[{move.link.parent, move.link.operand}][isIn ? 0 : 2] += move.words;
        if (isIn && move.link.child != kMultipliers)
            tally[{move.link.child, move.link.operand}][1] += move.childWords();
    });
    return isWhole ? tally : WordTally();
}

/// What the program adds to each element of `Out`.
std::vector<double> sumsOfProgram(const Study& study)
{
    Interpreter interpreter(*study.original, {study.experiment.inputs});
    const ArrayId output = study.original->findArray("Out").value();
    const std::vector<double> before = interpreter.valuesOf(output);
    must(interpreter.runToEnd());
    std::vector<double> sums = interpreter.valuesOf(output);
    std::ranges::transform(sums, before, sums.begin(), std::minus());
    return sums;
}

QString busyPes(const AcceleratorFrame& frame)
{
    QString text;
    for (int pe = 0; pe < std::ssize(frame.pes); ++pe)
        text += QString(pe > 0 && pe % frame.columns == 0 ? " " : "") +
                (frame.pes[pe].state == PeState::Busy ? "#" : ".");
    return text;
}

} // namespace

class AcceleratorEventsTest : public QObject {
    Q_OBJECT
private slots:
    void closedFormsEqualTheEvents()
    {
        const int seeds = std::max(qEnvironmentVariableIntValue("TILESCOPE_SEEDS"), 300);
        int compared = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            const RandomExperiment drawn(seed);
            const Study study = must(studyOn(drawn.levels, drawn.program, drawn.schedule, false));
            if (study.scheduled.firstSkipped())
                continue;
            const std::string text = fmt::format("seed {}\n{}\n{}{}\n", seed, drawn.program,
                                                 drawn.schedule, drawn.levels);
            const auto run =
                prepareAcceleratorRun(study.scheduled.nest, *study.machine.as<Accelerator>());
            QVERIFY2(run, qPrintable(text.c_str() + errorOf(run)));
            WordTally events = tallyOfEvents((*run)->tiling);
            for (const LevelLink& link : (*run)->mapping.links()) {
                const OperandCounts& counts =
                    (*run)->counts.levels[link.parent].arrays[link.operand];
                const auto [reads, fills, updates] = events[{link.parent, link.operand}];
                QVERIFY2(counts.reads == reads && counts.fills == fills &&
                             counts.updates == updates,
                         fmt::format("{}L{} {}: {} {} {} against {} {} {}", text, link.parent,
                                     (*run)->tiling.operand(link.operand).name, counts.reads,
                                     counts.fills, counts.updates, reads, fills, updates)
                             .c_str());
            }
            ++compared;
        }
        QVERIFY2(compared > seeds * 3 / 4, qPrintable(QString::number(compared)));
    }

    void framesAddUpToTheProgram_data()
    {
        QTest::addColumn<QString>("example");
        for (const char* name : {"weight-stationary", "row-stationary", "systolic"})
            QTest::newRow(name) << name;
    }
    void framesAddUpToTheProgram()
    {
        QFETCH(QString, example);
        const Study study = exampleStudy(example.toStdString());
        const auto run = runOf(study);
        std::vector<double> sums(run->arrayOf(2).elementCount());
        std::array<std::int64_t, 3> moved{};
        for (std::int64_t position = 0; position < run->counts.cycles; ++position) {
            const AcceleratorFrame frame = frameOf(run, position);
            for (int pe = 0; pe < std::ssize(frame.pes); ++pe) {
                if (frame.pes[pe].state != PeState::Busy)
                    continue;
                const std::vector<double>& shown = frame.instanceAt(pe)->operands;
                sums[run->elementAt(2, run->tiling.tileAt(kMultipliers, 2, frame.pointOf(pe)))] +=
                    shown[0] * shown[1];
            }
            moved[0] += frame.holdings[2][0]->wordsIn;
            moved[1] += frame.holdings[1][1]->wordsIn;
            moved[2] += frame.holdings[2][2]->wordsOut;
        }
        QCOMPARE(sums, sumsOfProgram(study));
        for (std::size_t element = 0; element < sums.size(); ++element)
            QCOMPARE(run->values->valueAfter(2, element, run->counts.steps), sums[element]);
        QCOMPARE(moved[0], run->counts.levels[2].arrays[0].reads);
        QCOMPARE(moved[1], run->counts.levels[1].arrays[1].reads);
        QCOMPARE(moved[2], run->counts.levels[2].arrays[2].updates);
    }

    void multicastsAlongRowsAndSumsDownColumns()
    {
        const AcceleratorFrame frame = frameOf(runOf(exampleStudy("weight-stationary")), 19);
        QCOMPARE(busyPes(frame), "#####. #####. #####. #####.");
        QCOMPARE(frame.headline.text(),
                 "One read of In[3][0] feeds 5 PEs. W stays put. 4 PEs add into Out[3][5].");
        QCOMPARE(frame.feeds.size(), 4 + 5);
        QCOMPARE(frame.feeds.front().pes, std::vector({0, 1, 2, 3, 4}));
        QCOMPARE(frame.feeds.back().pes, std::vector({4, 10, 16, 22}));
    }

    void fillsAndDrainsInADiagonalWave()
    {
        const auto run = runOf(exampleStudy("systolic"));
        QCOMPARE(busyPes(frameOf(run, 3)), ".... .... .... ....");
        QCOMPARE(busyPes(frameOf(run, 6)), "###. ##.. #... ....");
        QCOMPARE(busyPes(frameOf(run, 10)), "#### #### #### ####");
        QCOMPARE(busyPes(frameOf(run, 16)), ".... .... ...# ..##");
    }

    void stepsByTileAndByLoop()
    {
        const std::unique_ptr<Playback> playback =
            must(exampleStudy("weight-stationary").model()->playback());
        const std::vector<Message> units = playback->units();
        const auto unit = [&](const char* name) {
            return static_cast<int>(std::ranges::find(units, name, &Message::text) - units.begin());
        };
        QCOMPARE(playback->length(), 64);
        QCOMPARE(must(playback->stepped(19, unit("tile in Buffer"), true, {})), 24);
        QCOMPARE(must(playback->stepped(16, unit("tile in Buffer"), false, {})), 8);
        QCOMPARE(must(playback->stepped(19, unit("loop mo"), true, {})), 32);
        QCOMPARE(must(playback->stepped(40, unit("loop mo"), true, {})), 63);
    }

    void refusesToAnimateAVastArray()
    {
        const Study study = must(
            studyOn("[{name: M, fanout: {x: 300, y: 300}}]",
                    "for (i = 0; i < 300; i++) for (j = 0; j < 300; j++) C[i][j] = A[i] * B[j];",
                    "bind i pe.x\nbind j pe.y"));
        QVERIFY(errorOf(study.model()->playback()).contains("at most 65,536 PEs"));
    }
};

TILESCOPE_TEST(AcceleratorEventsTest)

} // namespace tilescope

#include "events_test.moc"

#include "core/experiment/examples.h"
#include "core/model/accelerator/playback/frame.h"
#include "core/model/element_history.h"
#include "core/model/gpu/playback/frame.h"
#include "core/model/position_search.h"
#include "tests/files/support.h"

#include <set>

using namespace tilescope;

namespace {

const std::string kTwoCounters = R"(machine:
  kind: cpu
  cores: 2
  levels:
    - {name: L1, size: 64, line: 16, ways: full, private: true}
program: |
  float S[2];
  for (int t = 0; t < 2; t++)
    for (int i = 0; i < 100; i++)
      S[t] += 1;
schedule: |
  parallel t
)";

Study exampleStudy(std::string_view name, Scale scale = Scale::Watched)
{
    return must(prepareStudy(must(parseExperiment(exampleText(name).value())), scale,
                             {.schedule = {.proves = false}}));
}

ElementHistory historyIn(const Study& study, const std::string& name, std::int64_t around = 0)
{
    return must(must(makeElementHistories(study.input()))
                    ->of(must(elementNamed(study.input(), name)), around, {}));
}

/// "3 Read: hit", with the numbers that the user sees.
QStringList titlesIn(const ElementHistory& history)
{
    QStringList titles;
    for (const ElementEvent& event : history.events)
        titles << QString("%1 %2").arg(event.position + 1).arg(event.title.text().c_str());
    return titles;
}

std::vector<std::int64_t> accessPositionsIn(const ElementHistory& history)
{
    std::vector<std::int64_t> positions;
    for (const ElementEvent& event : history.events)
        if (event.kind <= ElementEvent::Kind::Write)
            positions.push_back(event.position);
    return positions;
}

} // namespace

class ElementHistoryTest : public QObject {
    Q_OBJECT
private slots:
    void followsALineInAndOut()
    {
        // B[0][1] is written by iteration (1, 0), which is access 18. Its line came for B[0][0] in
        // access 2. The cache has 4 lines, of which A keeps one, so B[3][0] evicts it in access 8.
        const ElementHistory history = historyIn(studyOfText(kSmallTranspose), "B[0][1]");
        QCOMPARE(titlesIn(history).mid(0, 4),
                 QStringList({"2 Line enters L1", "8 Line evicted from L1",
                              "18 Write: capacity miss", "24 Line evicted from L1"}));
        QCOMPARE(history.events[1].reason.text(),
                 "B[3][0] takes its place. It is dirty, and is written back.");
        QCOMPARE(history.events[2].reason.text(), "Its line left in access 8. It comes from DRAM.");
        QCOMPARE(history.summary.text(), "Reads: 0 · Writes: 1 · L1 misses: 1");
    }

    void tellsSpatialFromTemporalLocality()
    {
        const ElementHistory history = historyIn(exampleStudy("matmul-tiled"), "A[0][1]");
        QCOMPARE(history.events[1].reason.text(), "Spatial locality: it came with A[0][0].");
        QCOMPARE(history.events[2].reason.text(), "Temporal locality: it was used in access 18.");
        QCOMPARE(history.count(ElementEvent::Kind::Read), 16);
    }

    void listsThePartAroundTheCursorAndCountsAll()
    {
        const Study study = studyOfText("machine: toy-cache\nprogram: |\n  float A[2000], S[1];\n"
                                        "  for (int i = 0; i < 2000; i++) S[0] += A[i];\n");
        const ElementHistory history = historyIn(study, "S[0]", 3000);
        QCOMPARE(history.summary.text(), "Reads: 2,000 · Writes: 2,000 · L1 misses: 1");
        std::vector<std::int64_t> expected;
        for (std::int64_t at = history.listed.low; at <= history.listed.high; ++at)
            if (at % 3 != 1)
                expected.push_back(at);
        QCOMPARE(accessPositionsIn(history), expected);
        QVERIFY(history.listed.low < 2800 && history.listed.high > 3200 && expected.size() <= 400);
    }

    void findsTheAccessesOfALongRun()
    {
        const Study study = studyOfText(withChange(kSmallTranspose, "N: 8", "N: 100000"));
        const ElementHistory history = historyIn(study, "B[7][90000]");
        QCOMPARE(accessPositionsIn(history), std::vector<std::int64_t>{2 * 9'000'000'007 + 1});
        QCOMPARE(history.source, Source::Estimated);
        QCOMPARE(history.listed.size(), 20'000'000'000);
    }

    void namesTheCoresThatShareALine()
    {
        const Study study = studyOfText(kTwoCounters);
        const ElementHistory history = historyIn(study, "S[0]");
        VERIFY_CONTAINS(titlesIn(history).join("|"),
                        "1 Core 0 · Read: compulsory miss|2 Core 0 · Write: hit|"
                        "3 Core 1 · Line enters L1|4 Core 0 · Invalidated in L1|"
                        "5 Core 0 · Read: coherence miss");
        VERIFY_CONTAINS(history.events[4].reason.text().c_str(),
                        "False sharing: core 1 wrote S[1]");
    }

    void findsTheAccessesOfALongRunOnSeveralCores()
    {
        const Study study = studyOfText(withChange(withChange(kSmallTranspose, "N: 8", "N: 100000"),
                                                   "kind: cpu", "kind: cpu\n  cores: 2") +
                                        "schedule: |\n  parallel i\n");
        const ElementHistory history = historyIn(study, "B[7][90000]");
        // Core 1 starts at row 50,000, and the cores take turns of one iteration of two accesses.
        QCOMPARE(accessPositionsIn(history), std::vector<std::int64_t>{4 * 4'000'000'007 + 3});
        QCOMPARE(history.listed.size(), 20'000'000'000);
    }

    void searchesOnBothSidesAndSaysHowFar()
    {
        const auto hasMultipleOfTen = [](Range range) { return range.high / 10 * 10 >= range.low; };
        const FoundPositions found = must(findPositions({0, 999}, 15, 6, hasMultipleOfTen, {}));
        QCOMPARE(found.positions, (std::vector<std::int64_t>{0, 10, 20, 30, 40, 50}));
        QCOMPARE(found.searched, (Range{0, 59}));
    }

    void namesReadBack()
    {
        const Study study = exampleStudy("particles-aos");
        const ArrayElement element{0, {3, 1}};
        QCOMPARE(must(elementNamed(study.input(), nameOfElement(study.input(), element))), element);
        for (const char* tail :
             {"", "[3]", "[3].nothing", "[-1].x", "[3", "[99999999999999999999].x"})
            QVERIFY(!elementNamed(study.input(), study.nest().arrays[0].name + tail));
    }

    void listsTheRequestsThatThePictureShows_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("scheduled") << std::string(*exampleText("transpose-shared")).c_str();
        QTest::newRow("written in CUDA") << std::string(*exampleText("kernel-reduction")).c_str();
        QTest::newRow("data decides") << R"(machine: h100
program: |
  __global__ void gather(const int* in, int* out) { out[threadIdx.x] = in[in[threadIdx.x] & 7]; }
  int I[96], O[96];
  gather<<<1, 96>>>(I, O);
)";
    }

    void listsTheRequestsThatThePictureShows()
    {
        QFETCH(QString, text);
        const Study study = studyOfText(text.toStdString());
        const auto playback = must(study.model()->playback());
        const auto histories = must(makeElementHistories(study.input()));
        const std::int64_t end = std::min<std::int64_t>(playback->length(), 200);
        std::map<std::pair<ArrayId, Point>, std::set<std::int64_t>> seen;
        for (std::int64_t at = 0; at < end; ++at) {
            const auto frame = must(playback->frameAt(at, {}));
            const auto& shown = dynamic_cast<const WarpFrame&>(*frame);
            for (const auto& request : {shown.global, shown.shared})
                for (int lane = 0; request && lane < 32; ++lane)
                    if (request->when == ShownRequest::When::Now && request->lanes[lane])
                        seen[{request->array, request->lanes[lane]->element}].insert(at);
        }
        QVERIFY(!seen.empty());
        int number = 0;
        for (const auto& [element, positions] : seen) {
            if (number++ % 17 != 0)
                continue;
            const ElementHistory history =
                must(histories->of({element.first, element.second}, *positions.begin(), {}));
            std::vector<std::int64_t> listed = accessPositionsIn(history);
            std::erase_if(listed, [&](std::int64_t at) { return at >= end; });
            QCOMPARE(listed, std::vector(positions.lower_bound(history.listed.low),
                                         positions.upper_bound(history.listed.high)));
        }
    }

    void followsAnElementIntoSharedMemory()
    {
        // Each of the 4 blocks in its row of tiles loads it once, by thread x = 10 % 8, y = 9 % 8.
        const ElementHistory history = historyIn(exampleStudy("matmul-cuda"), "A[9][10]");
        QCOMPARE(history.events.size(), 4);
        QCOMPARE(history.events[3].title.text(), "Read by thread (2, 1)");
        VERIFY_CONTAINS(history.events[3].reason.text().c_str(), "Block (3, 1).");
        VERIFY_CONTAINS(history.events[3].reason.text().c_str(), "[1][2].");
        QCOMPARE(historyIn(exampleStudy("matmul-cuda", Scale::Real), "A[4000][77]").events.size(),
                 4096 / 32);
    }

    void followsAWeightThroughTheLevels()
    {
        // Tiles of 8 rows take 8 cycles each, in the order of mo, no, ko. W[5][2] is in those with
        // no = 0 and ko = 1: the second and the sixth.
        const ElementHistory history = historyIn(exampleStudy("weight-stationary"), "W[5][2]");
        const QStringList titles = titlesIn(history);
        QCOMPARE(titles.mid(0, 3),
                 QStringList({"9 Loaded into Buffer", "9 Loaded into RF", "9 Read from RF"}));
        QCOMPARE(titles.mid(10, 3),
                 QStringList({"17 Leaves RF", "17 Leaves Buffer", "41 Loaded into Buffer"}));
        QCOMPARE(history.events[2].reason.text(), "It is used by the PE in row 1, column 2.");
        QCOMPARE(history.count(ElementEvent::Kind::Read), 16);
    }

    void followsASumOutOfTheArray()
    {
        const QString titles =
            titlesIn(historyIn(exampleStudy("weight-stationary"), "Out[1][2]")).join("|");
        VERIFY_CONTAINS(titles,
                        "1 Starts from zero in Buffer|2 Written to Buffer|10 Read from Buffer|"
                        "10 Written to Buffer|16 Written back to DRAM");
    }

    void usesInASystolicArrayAreInThePicturesCycles()
    {
        const Study study = exampleStudy("systolic");
        const auto playback = must(study.model()->playback());
        // W[6][5] is held by the PE in row 2, column 1, in the last fold.
        const std::vector<std::int64_t> uses = accessPositionsIn(historyIn(study, "W[6][5]"));
        std::vector<std::int64_t> busy;
        for (std::int64_t at = playback->length() / 4 * 3; at < playback->length(); ++at) {
            const auto frame = must(playback->frameAt(at, {}));
            const auto& shown = dynamic_cast<const AcceleratorFrame&>(*frame);
            if (shown.pes[2 * shown.columns + 1].state == AcceleratorFrame::Pe::State::Busy)
                busy.push_back(at);
        }
        QCOMPARE(uses.size(), 8);
        QCOMPARE(uses, busy);
    }
};

TILESCOPE_TEST(ElementHistoryTest)
#include "element_history_test.moc"

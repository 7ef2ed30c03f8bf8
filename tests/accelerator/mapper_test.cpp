#include "core/machine/presets.h"
#include "core/model/accelerator/flatten.h"
#include "core/search/plans/plan_figures.h"
#include "tests/accelerator/support.h"

#include <algorithm>

namespace tilescope {
namespace {

constexpr std::string_view kTableHeader = "Layer name, IFMAP Height, IFMAP Width, Filter Height, "
                                          "Filter Width, Channels, Num Filter, Strides,\n";

Result<MapperResult> searchOn(const Study& study, const MapperOptions& options)
{
    return searchMappings(*study.original, *study.machine.as<Accelerator>(), options);
}

std::int64_t macsOf(const Network& network)
{
    std::int64_t macs = 0;
    for (const Layer& layer : network.layers)
        macs +=
            must(workloadOf(*must(studyOn(toyLevels(), programOf(layer.shape))).original))->macs();
    return macs;
}

} // namespace

class MapperTest : public QObject {
    Q_OBJECT
private slots:
    void reachesTheLeastPossibleTraffic()
    {
        // With only DRAM costing energy, nothing beats moving each of the 368 words once.
        const Study study =
            must(studyOn("[{name: Buffer, words: 100, energy_pj: 0}, {name: DRAM, energy_pj: 1}]",
                         kMatrixProgram));
        QCOMPARE(must(searchOn(study, {Objective::Energy})).best.cost.energyPj, 368.0 + 1280);
    }

    void mapsEveryReductionAlike()
    {
        const auto costOf = [](const std::string& statement) {
            const Study study = must(studyOn(
                toyLevels(),
                "float I[16][8], W[8][10], O[16][10];\n"
                "for (m = 0; m < 16; m++) for (n = 0; n < 10; n++) for (k = 0; k < 8; k++) " +
                    statement));
            return must(searchOn(study, {})).best.cost;
        };
        const MappingCost sum = costOf("O[m][n] += I[m][k] * W[k][n];");
        QVERIFY(costOf("O[m][n] = I[m][k] * W[k][n] + O[m][n];") == sum);
        QVERIFY(costOf("O[m][n] = fmaf(I[m][k], W[k][n], O[m][n]);") == sum);
        QVERIFY(costOf("O[m][n] -= I[m][k] * W[k][n];") == sum);
        QVERIFY(costOf("O[m][n] = fmaxf(O[m][n], I[m][k] * W[k][n]);") == sum);
        QVERIFY(costOf("if (I[m][k] * W[k][n] > O[m][n]) O[m][n] = I[m][k] * W[k][n];") == sum);
        // This one is no reduction, so k must stay in order and cannot be spread over PEs.
        QVERIFY(costOf("O[m][n] = I[m][k] * W[k][n] - O[m][n];") != sum);
    }

    void findsTheOptimumOfASpaceThatItDoesNotEnumerate()
    {
        const Study study = must(studyOn(
            "[{name: RF, words: 4}, {name: Buffer, words: 24, fanout: {x: 3}}, {name: DRAM}]",
            "for (m = 0; m < 4; m++) for (n = 0; n < 3; n++) for (k = 0; k < 5; k++) C[m][n] += "
            "A[m][k] * B[k][n];"));
        const MapperResult all = must(searchOn(study, {.budget = 10'000'000}));
        const MapperResult some = must(searchOn(study, {.budget = all.evaluated / 4}));
        QVERIFY(all.isExhaustive && !some.isExhaustive);
        QCOMPARE(some.best.cost, all.best.cost);
    }

    void givesTheSameFrontEveryTime()
    {
        const Study study = exampleStudy("row-stationary");
        int reports = 0;
        const MapperResult first = must(searchOn(
            study, {.budget = 5000, .onProgress = [&](const MapperResult&) { ++reports; }}));
        const MapperResult second = must(searchOn(study, {.budget = 5000}));
        QVERIFY(reports > 1);
        QVERIFY(std::ranges::equal(first.front, second.front, {}, &CostedMapping::cost,
                                   &CostedMapping::cost));
        for (std::size_t at = 1; at < first.front.size(); ++at) {
            QVERIFY(first.front[at].cost.cycles > first.front[at - 1].cost.cycles);
            QVERIFY(first.front[at].cost.energyPj < first.front[at - 1].cost.energyPj);
        }
    }

    void writesSchedulesThatSimulateAlike_data()
    {
        QTest::addColumn<QString>("levels");
        QTest::newRow("toy") << toyLevels().c_str();
        QTest::newRow("poor network")
            << toyLevels("words: 64, network: {x: broadcast, y: unicast}, reduce: {x: false}")
                   .c_str();
        QTest::newRow("two fan-outs") << "[{name: RF, words: 8}, {name: Near, words: 40, fanout: "
                                         "{x: 3}}, {name: Far, fanout: {y: 2}, bandwidth: 2}]";
        QTest::newRow("systolic")
            << "[{name: Reg, words: 1}, {name: Buffer, fanout: {x: 4, y: 4}, systolic: true}]";
    }
    void writesSchedulesThatSimulateAlike()
    {
        QFETCH(QString, levels);
        const Study study =
            must(studyOn(levels.toStdString(), programOf({2, 3, 5, 7, 5, 3, 2, 2})));
        const MapperResult found = must(searchOn(study, {.budget = 3000}));
        for (const CostedMapping& each : {found.front.front(), found.front.back()}) {
            const MapperPlan plan =
                planOf(each.mapping, *study.original, *study.machine.as<Accelerator>());
            const AcceleratorCounts counts = runOf(must(studyOf(plan, study)))->counts;
            QCOMPARE(counts.cycles, each.cost.cycles);
            QCOMPARE(counts.energyPj, each.cost.energyPj);
        }
    }

    void keepsTheOrderOfWhatIsNoReduction()
    {
        const auto windowsWith = [](const std::string& update) {
            return must(studyOn(toyLevels(), "for (i = 0; i < 6; i++) for (j = 0; j < 2; j++)\n"
                                             "  for (r = 0; r < 2; r++) for (s = 0; s < 2; s++)\n"
                                             "    B[i][j] = " +
                                                 update));
        };
        const auto fewestCyclesOf = [](const Study& study) {
            const MapperResult found =
                must(searchOn(study, {.objective = Objective::Cycles, .budget = 3000}));
            const MapperPlan plan =
                planOf(found.best.mapping, *study.original, *study.machine.as<Accelerator>());
            return runOf(must(studyOf(plan, study)))->counts.cycles;
        };
        // The 24 PEs take the 48 inputs of a pooling in 2 cycles. A decaying average has to take
        // the 4 inputs of each window in turn.
        QCOMPARE(fewestCyclesOf(windowsWith("max(B[i][j], A[2*i + r][2*j + s]);")), 2);
        const Study decaying = windowsWith("B[i][j] / 2 + A[2*i + r][2*j + s];");
        QCOMPARE(fewestCyclesOf(decaying), 4);
        QVERIFY(errorOf(studyOf({.schedule = "bind r pe.x"}, decaying))
                    .contains("needs bind r pe.x, which is refused"));
    }

    void writesEachDataflow()
    {
        const Study study = exampleStudy("row-stationary");
        const auto plans = must(
            planDataflows(*study.original, *study.machine.as<Accelerator>(), Objective::Product));
        for (const auto& [dataflow, plan] : plans)
            QCOMPARE(dataflowOf(runOf(must(studyOf(must(plan), study)))->tiling), dataflow);
        const Figure energy = dataflowEnergyFigure(plans, currentPlan(study));
        QCOMPARE(energy.x.categories.size(), 5);
        double stacked = 0;
        for (const Series& series : energy.series)
            stacked += series.y.back();
        QCOMPARE(1000 * stacked, runOf(study)->counts.energyPj);
    }

    void saysWhyNothingFits()
    {
        const auto errorWith = [](const std::string& levels, std::string_view program,
                                  std::optional<Dataflow> dataflow) {
            const Study study = must(studyOn(levels, program));
            return errorOf(searchOn(study, {.dataflow = dataflow, .budget = 500}));
        };
        const std::string copy = "for (i = 0; i < 8; i++) A[i] = B[i];";
        QVERIFY(errorWith(toyLevels(), copy, Dataflow::WeightStationary).contains("no weights"));
        QVERIFY(errorWith("[{name: M, fanout: {x: 2}}]", copy, Dataflow::OutputStationary)
                    .contains("no storage"));
        QVERIFY(errorWith("[{name: R, words: 1}, {name: M}]", programOf({1, 2, 2, 4, 4, 3, 3, 1}),
                          Dataflow::RowStationary)
                    .contains("Give R more words"));
        QVERIFY(errorWith(toyLevels(), "for (i = 0; i < 8; i += 2) A[i] = B[i];", {})
                    .contains("plain loops"));
        QVERIFY(errorWith(toyLevels(),
                          "for (i = 0; i < 99; i++) for (j = 0; j < 99; j++) A[i + j] += B[j];", {})
                    .contains("several loops in one subscript"));
        const Study matrix = exampleStudy("weight-stationary");
        QVERIFY(errorOf(planDataflow(*matrix.original, *matrix.machine.as<Accelerator>(),
                                     Dataflow::RowStationary, Objective::Energy))
                    .contains("2-D convolutions"));
        const Study small = must(studyOn("[{name: M, words: 16}]", copy));
        QVERIFY(errorOf(planNetwork(*builtInNetwork("bert"), *small.machine.as<Accelerator>(),
                                    {{.budget = 100}}))
                    .contains("Layer qkv_proj: No mapping fits"));
    }

    void hasTheNetworksPublishedSizes()
    {
        // BERT-base at 512 tokens: four projections, two attention products, two feed-forward
        // layers.
        constexpr std::int64_t kTokens = 512;
        QCOMPARE(macsOf(*builtInNetwork("bert")),
                 kTokens * 768 * (4 * 768 + 2 * kTokens + 2 * 3072));
        QCOMPARE(macsOf(*builtInNetwork("alexnet")) / 1'000'000, 714);
        QCOMPARE(macsOf(*builtInNetwork("resnet18")) / 1'000'000, 1814);
        QCOMPARE(macsOf(*builtInNetwork("mobilenet")) / 1'000'000, 216);
    }

    void readsTablesAsTheyAreSaved_data()
    {
        QTest::addColumn<QString>("text");
        const QString header = QString::fromStdString(std::string(kTableHeader));
        QTest::newRow("clean") << header + "a,10,9,3,3,4,8,2,\n";
        QTest::newRow("spreadsheet")
            << "\ufeffMy net;;\r\n" + header.toUpper().replace(',', ';').replace("\n", "\r\n") +
                   ";;;\r\n\"a\";10,0;9;3;3;4;8;2;note\r\n";
        QTest::newRow("padded, with no last line end")
            << header + "\n# first\n a \t, 10 ,9 ,3,3,4,8,2";
        QTest::newRow("an exponent, and a row of totals")
            << header + "a,1.0E+01,9,3,3,4,8,2\nTotal,10,9,3,3,4,8,2\n";
        QTest::newRow("a wrapped heading, and a quote in a comment")
            << QString(header).replace("IFMAP Height", "\"IFMAP\nHeight\"") +
                   "# as in, \"the book\na,10,9,3,3,4,8,2\n";
        QTest::newRow("columns in another order")
            << "Strides,Layer,Channels,Num Filters,IFMAP Width,IFMAP Height,Filter Height,Filter "
               "Width\n2,a,4,8,9,10,3,3\n";
    }
    void readsTablesAsTheyAreSaved()
    {
        QFETCH(QString, text);
        const Network network = must(parseNetwork(text.toStdString(), "net"));
        QCOMPARE(network.layers.size(), 1);
        QCOMPARE(network.layers[0].name, "a");
        QCOMPARE(network.layers[0].shape, Layer::Shape({1, 4, 8, 4, 4, 3, 3, 2}));
    }

    void readsALineBreakInANameAsASpace()
    {
        const Network network = must(
            parseNetwork("Layer,M,N,K\r\n\"first\r\nlayer\",1,2,3\r\n3\" by 3\",4,5,6\r\n", "net"));
        QCOMPARE(network.layers.size(), 2);
        QCOMPARE(network.layers[0].name, "first layer");
        QCOMPARE(network.layers[0].shape, Layer::Shape({1, 3, 2, 1}));
        QCOMPARE(network.layers[1].name, "3\" by 3\"");
        QCOMPARE(network.layers[1].line, 4);
    }

    void countsColumnsInCharacters()
    {
        QCOMPARE(parseNetwork("Layer,M,N,K\n합성곱,x,1,1\n", "net").error().span.column, 5);
    }

    void namesWhatIsWrongWithATable_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("words");
        const QString header = QString::fromStdString(std::string(kTableHeader));
        QTest::newRow("empty") << "" << 1 << "no table of layers";
        QTest::newRow("column missing") << "Layer,M,N\na,1,2\n" << 1 << "no column K";
        QTest::newRow("short row") << header + "a,9,9,3,3,4\n" << 2 << "no Num Filter";
        QTest::newRow("zero") << header + "\na,9,9,3,3,4,8,0\n"
                              << 3 << "Strides must be a whole number";
        QTest::newRow("thousands") << "Layer;M;N;K\na;1.000;2;3\n" << 2 << "not 1.000";
        QTest::newRow("filter too large") << header + "a,2,9,3,3,4,8,1\n"
                                          << 2 << "larger than its 2×9 input";
        QTest::newRow("open quote") << "Layer,M,N,K\n\"a,1,2,3\nb,1,2,3\n" << 2 << "never closed";
        QTest::newRow("too many") << "Layer,M,N,K\n" + QString("a,1,1,1\n").repeated(2001) << 2002
                                  << "at most 2000";
    }
    void namesWhatIsWrongWithATable()
    {
        QFETCH(QString, text);
        QFETCH(QString, words);
        const Result<Network> network = parseNetwork(text.toStdString(), "net");
        QVERIFY2(errorOf(network).contains(words), qPrintable(errorOf(network)));
        QTEST(network.error().span.line, "line");
    }

    void showsThatLayersWantDifferentDataflows()
    {
        // On a systolic array the longest dimension should stream, and each is longest once.
        const Network network =
            must(parseNetwork("Layer,M,N,K\ntall,256,4,4\ndeep,4,4,256\nwide,4,256,4\n", "net"));
        const Machine machine = presetMachine("toy-systolic").value();
        const NetworkPlans plans =
            must(planNetwork(network, *machine.as<Accelerator>(),
                             {{.objective = Objective::Cycles, .budget = 2000}, true}));
        for (std::size_t at = 0; at < 3; ++at) {
            QCOMPARE(plans.layers[at].winner(Objective::Cycles), at);
            QVERIFY(plans.relativeCostOf(at) > 1.5);
        }
        QCOMPARE(plans.layers[1].best.counts.cycles, 256 + 4 + 4 - 2);
        QVERIFY(layerFigure(plans, network)
                    .title.text()
                    .starts_with("No one dataflow suits every layer"));
    }
};

TILESCOPE_TEST(MapperTest)

} // namespace tilescope

#include "mapper_test.moc"

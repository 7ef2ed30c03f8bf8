// Every expected value is worked out by hand from the counting rules.

#include "core/figures/catalogue.h"
#include "core/model/accelerator/flatten.h"
#include "tests/accelerator/support.h"

namespace tilescope {
namespace {

/// Tile, reads, fills and updates.
QList<std::int64_t> wordsOf(const AcceleratorRun& run, int level, int operand)
{
    const OperandCounts& counts = run.counts.levels[level].arrays[operand];
    return {counts.tile, counts.reads, counts.fills, counts.updates};
}

using Words = QList<std::int64_t>;

constexpr std::string_view kFilterProgram = "float I[12], W[3], O[10];\n"
                                            "for (int p = 0; p < 10; p++)\n"
                                            "  for (int r = 0; r < 3; r++)\n"
                                            "    O[p] += I[p + r] * W[r];\n";

} // namespace

class AcceleratorCountsTest : public QObject {
    Q_OBJECT
private slots:
    void cyclesPast64BitsAreRefused()
    {
        // At least 10^14 floats leave DRAM, and each of their bits takes 1,000 cycles.
        const Study study =
            must(studyOn(toyLevels("words: 128", "bandwidth: 0.001, word_bits: 1"),
                         "float X[10000000], Y[10000000];\nfor (int i = 0; i < 10000000; i++)\n"
                         "for (int j = 0; j < 10000000; j++) Y[i] += X[j];",
                         {}, false));
        QVERIFY(
            errorOf(flatten(study.nest(), *study.machine.as<Accelerator>())).contains("64-bit"));
    }
    void countsAWeightStationaryMultiply()
    {
        const auto run = runOf(exampleStudy("weight-stationary"));
        // In comes once for each of 2 tiles of n, W for each of 2 tiles of m, and Out leaves once.
        QCOMPARE(wordsOf(*run, 2, 0), Words({128, 256, 0, 0}));
        QCOMPARE(wordsOf(*run, 2, 1), Words({80, 160, 0, 0}));
        QCOMPARE(wordsOf(*run, 2, 2), Words({160, 0, 0, 160}));
        // Each of 64 steps reads 4 inputs and updates 5 sums, of which half start from zero.
        QCOMPARE(wordsOf(*run, 1, 0), Words({32, 256, 256, 0}));
        QCOMPARE(wordsOf(*run, 1, 1), Words({20, 160, 160, 0}));
        QCOMPARE(wordsOf(*run, 1, 2), Words({40, 160, 0, 320}));
        QCOMPARE(wordsOf(*run, 0, 1), Words({1, 1280, 160, 0}));
        QCOMPARE(run->counts.cycles, 64);
        QCOMPARE(run->counts.utilization, 20.0 / 24);
        QCOMPARE(run->counts.energyPj, 576 * 200.0 + 1312 * 6 + 1440 + 1280);
        QCOMPARE(run->counts.levels[0].arrays[1].temporalReuse, 8.0);
        QCOMPARE(run->counts.levels[1].arrays[0].spatialReuse, 5.0);
        QCOMPARE(run->counts.levels[1].arrays[2].spatialReuse, 4.0);
    }

    void slidesAWindowOverAShortLastTile()
    {
        const auto run = runOf(must(studyOn("[{name: Buffer}, {name: DRAM}]", kFilterProgram,
                                            "split p 4 po pi\nstage I O at po in Buffer")));
        // Tiles of 6, 6 and 4 inputs overlap by 2, so each input comes once. W bypasses the buffer.
        QCOMPARE(wordsOf(*run, 0, 0), Words({6, 30, 12, 0}));
        QCOMPARE(wordsOf(*run, 1, 1), Words({3, 30, 0, 0}));
        QVERIFY(!run->counts.levels[0].arrays[1].isKept);
    }

    void sharesAcrossTwoFanouts()
    {
        const auto run = runOf(must(
            studyOn("[{name: RF}, {name: Near, fanout: {x: 5}}, {name: Far, fanout: {y: 2}}]",
                    kMatrixProgram,
                    "split n 5 no ni\nbind no Far.y\nbind ni Near.x\nstage In at root in Near")));
        // Both copies of Near want all of In, and each of their reads feeds 5 multipliers.
        QCOMPARE(wordsOf(*run, 2, 0), Words({128, 128, 0, 0}));
        QCOMPARE(wordsOf(*run, 1, 0), Words({128, 256, 256, 0}));
        QCOMPARE(run->counts.cycles, 128);
    }

    void unicastReadsOnceForEachPe()
    {
        const auto run = runOf(
            must(studyOn(toyLevels("network: {x: unicast}"), kMatrixProgram, kWeightSchedule)));
        QCOMPARE(run->counts.levels[1].arrays[0].reads, 1280);
    }

    void addsFillAndDrainToEachFold()
    {
        // 4 folds, each of 4 to preload, 8 steps, and 4 + 4 - 2.
        QCOMPARE(runOf(exampleStudy("systolic"))->counts.cycles, 4 * (4 + 8 + 6));
    }

    void stalls_data()
    {
        QTest::addColumn<QString>("buffer");
        QTest::addColumn<QString>("dram");
        QTest::addColumn<int>("cycles");
        QTest::newRow("waits for each tile") << "words: 128" << "bandwidth: 4" << 64 + 576 / 4;
        QTest::newRow("double buffering overlaps")
            << "double_buffer: true" << "bandwidth: 4" << 576 / 4;
        QTest::newRow("and can hide it all") << "double_buffer: true" << "bandwidth: 16" << 64;
        QTest::newRow("a float is two words")
            << "words: 128" << "bandwidth: 4, word_bits: 16" << 64 + 2 * 576 / 4;
    }
    void stalls()
    {
        QFETCH(QString, buffer);
        QFETCH(QString, dram);
        const Study study = must(studyOn(toyLevels(buffer.toStdString(), dram.toStdString()),
                                         kMatrixProgram, kWeightSchedule));
        QTEST(static_cast<int>(runOf(study)->counts.cycles), "cycles");
    }

    void refusesWhatTheHardwareLacks_data()
    {
        QTest::addColumn<QString>("buffer");
        QTest::addColumn<QString>("schedule");
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("words");
        const QString usual = QString::fromStdString(std::string(kWeightSchedule));
        const QString stage = "stage In W Out at ko in Buffer";
        QTest::newRow("capacity")
            << "words: 91" << usual << stage
            << "32 (In) + 20 (W) + 40 (Out) = 92 words, and it has 91. Make the tiles smaller";
        QTest::newRow("double buffer")
            << "words: 128, double_buffer: true" << usual << stage << "= 184 words, and it has 128";
        QTest::newRow("narrow words") << "words: 128, word_bits: 16" << usual << stage << "64 (In)";
        QTest::newRow("array") << "words: 128" << "bind n pe.x" << "bind n pe.x" << "10";
        QTest::newRow("no adders") << "reduce: {y: false}" << usual << "bind ki pe.y"
                                   << "4 PEs each hold a part of one sum of Out";
        QTest::newRow("broadcast") << "network: {y: broadcast}" << usual << "bind ki pe.y"
                                   << "4 PEs want different words of In";
        QTest::newRow("inner tile larger")
            << "words: 128" << "stage In at k in Buffer\nstage In at m in RF"
            << "stage In at m in RF" << "RF";
    }
    void refusesWhatTheHardwareLacks()
    {
        QFETCH(QString, buffer);
        QFETCH(QString, schedule);
        QFETCH(QString, words);
        const Study study =
            must(studyOn(toyLevels(buffer.toStdString()), kMatrixProgram, schedule.toStdString()));
        const StepOutcome* refused = study.scheduled.firstSkipped();
        QVERIFY(refused);
        QTEST(QString::fromStdString(refused->text), "step");
        QCOMPARE(refused->problem->kind, Diagnostic::Kind::Refusal);
        QVERIFY2(refused->problem->text().find(words.toStdString()) != std::string::npos,
                 refused->problem->text().c_str());
        QVERIFY(!refused->problem->hint.empty());
    }

    void refusesArraysLargerThanTheLastLevel()
    {
        QVERIFY(errorOf(studyOn(toyLevels("words: 128", "words: 367"), kMatrixProgram))
                    .contains("= 368 words, but it has 367"));
    }

    void saysWhatItCannotCount_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("words");
        const QString loops = "for (i = 0; i < 4; i++) for (j = 0; j < 4; j++) ";
        QTest::newRow("two statements")
            << loops + "{ A[i] += B[j]; C[i] += B[j]; }" << "this program has 2";
        QTest::newRow("triangle") << "for (i = 0; i < 4; i++) for (j = 0; j < i; j++) A[i] += B[j];"
                                  << "needs rectangular loops";
        QTest::newRow("condition")
            << loops + "if (B[j] > 0) A[i] += B[j];" << "only conditions that cut off";
        QTest::newRow("diagonal") << loops + "A[i] += B[j][j];" << "with no loop in two of them";
        QTest::newRow("in place") << loops + "A[i][j] = A[i][j + 1];" << "reads no other element";
        QTest::newRow("two directions")
            << loops + "A[i][j] = B[i] * B[j];" << "move in different directions";
        QTest::newRow("too long") << "for (long i = 0; i < 100000000; i++) for (long j = 0; j < "
                                     "100000000; j++) A[i] += B[j];"
                                  << "at most 100,000,000,000,000";
        QTest::newRow("overlapping output")
            << "for (i = 0; i < 4000; i++) for (j = 0; j < 4000; j++) A[i + j] += B[j];"
            << "too many to count";
    }
    void saysWhatItCannotCount()
    {
        QFETCH(QString, program);
        QFETCH(QString, words);
        const Study study = must(studyOn(toyLevels(), program.toStdString()));
        const QString error = errorOf(flatten(study.nest(), *study.machine.as<Accelerator>()));
        QVERIFY2(error.contains(words), qPrintable(error));
    }

    void recognisesTheDataflow()
    {
        const auto dataflowWith = [](std::string_view schedule) {
            return dataflowOf(runOf(must(studyOn(toyLevels(), kMatrixProgram, schedule)))->tiling);
        };
        QCOMPARE(dataflowWith(kWeightSchedule), Dataflow::WeightStationary);
        QCOMPARE(dataflowWith("stage In W Out at k in RF"), Dataflow::OutputStationary);
        QCOMPARE(dataflowWith("reorder k n\nstage In W Out at n in RF"), Dataflow::InputStationary);
        QCOMPARE(dataflowWith(""), Dataflow::NoLocalReuse);
        // With k innermost, a new weight comes in every cycle, or a column that is used once.
        QCOMPARE(dataflowWith("stage W at k in RF"), Dataflow::NoLocalReuse);
        QCOMPARE(dataflowWith("stage W at n in RF"), Dataflow::NoLocalReuse);
        QCOMPARE(dataflowOf(runOf(exampleStudy("row-stationary"))->tiling),
                 Dataflow::RowStationary);
    }

    void bandsTheNestByLevel()
    {
        QStringList bands;
        const auto run = runOf(exampleStudy("weight-stationary"));
        for (const NestBand& band : run->bands) {
            bands.append(QString::fromStdString(band.title.text() + ":"));
            for (const NestBand::Line& line : band.lines)
                bands.back() += QString::fromStdString(" " + line.name + line.axis);
        }
        QCOMPARE(bands, QStringList({"DRAM: mo no ko", "Buffer: mi", "PE array: nix kiy", "RF:"}));
    }

    void headsFiguresWithTheirNumbers_data()
    {
        QTest::addColumn<QString>("title");
        QTest::newRow("capacity") << "Tiles take 92 of Buffer's 128 words";
        QTest::newRow("energy") << "DRAM takes 92% of 125.8 nJ";
        QTest::newRow("traffic") << "DRAM moves each word 1.6 times";
        QTest::newRow("reuse-factors") << "RF serves each word of W 8 times";
        QTest::newRow("cycles") << "The PEs work 83% of the time";
    }
    void headsFiguresWithTheirNumbers()
    {
        const Figure figure =
            must(makeFigure(*findFigure(QTest::currentDataTag()),
                            {exampleStudy("weight-stationary"), {}, Effort::Exact}));
        QTEST(QString::fromStdString(figure.title.text()), "title");
    }
};

TILESCOPE_TEST(AcceleratorCountsTest)

} // namespace tilescope

#include "counts_test.moc"

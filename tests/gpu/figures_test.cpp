#include "core/figures/catalogue.h"
#include "tests/gpu/support.h"

using namespace tilescope;

namespace {

Figure warpFigure(const Study& study, const char* name, const std::vector<Trial>& trials = {})
{
    return must(makeFigure(*findFigure(name), {study, trials, Effort::Exact}));
}

double barAt(const Figure& figure, double x)
{
    double total = 0;
    for (const Series& series : figure.series)
        for (std::size_t at = 0; at < series.x.size(); ++at)
            total += series.x[at] == x ? series.y[at] : 0;
    return total;
}

} // namespace

class WarpFiguresTest : public QObject {
    Q_OBJECT
private slots:
    void featuresWhatAnExampleTeaches_data()
    {
        QTest::addColumn<QString>("names");
        QTest::newRow("matmul-cuda") << "staging occupancy speed";
        QTest::newRow("transpose-cuda") << "sectors-per-request occupancy speed";
        QTest::newRow("transpose-shared") << "staging bank-conflicts speed";
        QTest::newRow("divergence") << "sectors-per-request active-lanes speed";
    }
    void featuresWhatAnExampleTeaches()
    {
        const Study study = studyOf(gpuExample(QTest::currentDataTag()));
        QStringList names;
        for (const FigureKind* kind : figuresFor(study)) {
            names << QString::fromStdString(kind->name);
            if (!kind->name.starts_with("by-") && !kind->usesTrials)
                QVERIFY2(!warpFigure(study, kind->name.c_str()).series.empty(), kind->name.c_str());
        }
        QTEST(names.first(3).join(' '), "names");
    }

    void comparesStagedWithDirect()
    {
        // For each of 32 k, each of 32 warps takes 4 sectors of A and 1 of B. Staged, it takes 8
        // for each of 4 tiles. C costs 8 a warp either way.
        const Figure figure = warpFigure(sharedMatmul(32, 8), "staging");
        QCOMPARE(barAt(figure, 0), 32 * (32 * 5 + 8));
        QCOMPARE(barAt(figure, 1), 32 * (4 * 8 + 8));
        QCOMPARE(figure.title.text(), "Staging cuts global traffic 4.2×");
    }

    void namesTheLevelThatServesMost()
    {
        const auto titleOf = [](const std::string& body) {
            return warpFigure(oneBlock("float X[256], Y[256];", 256, body), "gpu-traffic")
                .title.text();
        };
        QCOMPARE(titleOf("Y[t] = X[t];"), "100% of the global traffic reaches DRAM");
        // Each of 8 warps reads the same 4 sectors, and one lane writes 1: 28 of 33 stop in L1.
        QCOMPARE(titleOf("float x = X[t % 32]; if (t == 0) Y[0] = x;"),
                 "L1 catches 85% of the global traffic");
    }

    void showsTheCostOfATranspose()
    {
        const Figure naive =
            warpFigure(studyOf(gpuExample("transpose-cuda")), "sectors-per-request");
        QCOMPARE(barAt(naive, 0), 4);
        QCOMPARE(barAt(naive, 1), 32);
        QCOMPARE(naive.title.text(), "B moves 8× the sectors it needs");

        Experiment shared = gpuExample("transpose-shared");
        QCOMPARE(warpFigure(studyOf(shared), "sectors-per-request").title.text(),
                 "Requests are coalesced");
        QCOMPARE(warpFigure(studyOf(shared), "bank-conflicts").title.text(),
                 "The banks do not conflict");
        shared.schedule.erase(shared.schedule.find("pad A_shared"));
        QCOMPARE(barAt(warpFigure(studyOf(shared), "bank-conflicts"), 1), 32);
    }

    void divergenceEndsWhenWarpsAgree()
    {
        // Of a warp's 6 instructions, the 4 in the two loops have half of the lanes.
        Experiment experiment = gpuExample("divergence");
        QCOMPARE(warpFigure(studyOf(experiment), "active-lanes").title.text(),
                 "Divergence idles 33% of the lanes");
        experiment.setParameter(Scale::Watched, "S", 32);
        QCOMPARE(warpFigure(studyOf(experiment), "active-lanes").title.text(),
                 "Every lane is busy");
    }

    void occupancyTakesTheCompilersRegisters()
    {
        const auto study = std::make_shared<const Study>(sharedMatmul(64, 32));
        QCOMPARE(warpFigure(*study, "occupancy").source, Source::Estimated);
        const std::vector<Trial> trials{{study, {.registers = {40}}}};
        const Figure figure = warpFigure(*study, "occupancy", trials);
        QCOMPARE(figure.title.text(), "Registers cap occupancy at 50%");
        QCOMPARE(figure.x.categories[0].text(), "registers (40 a thread)");
        const Figure curve = warpFigure(*study, "occupancy-by-registers", trials);
        QCOMPARE(barAt(curve, 32), 64);
        QCOMPARE(barAt(curve, 64), 32);
        QCOMPARE(barAt(curve, 68), 0);
        // After an edit the count is of another kernel.
        QCOMPARE(warpFigure(sharedMatmul(64, 16), "occupancy", trials).source, Source::Estimated);
    }
};

TILESCOPE_TEST(WarpFiguresTest)
#include "figures_test.moc"

#include "app/widgets/theme.h"
#include "tests/cli/support.h"

#include <QImageReader>
#include <QSvgRenderer>

using namespace tilescope;

namespace {

int pixelsOf(const QImage& image, const QColor& colour)
{
    int count = 0;
    for (int row = 0; row < image.height(); row += 2) {
        for (int column = 0; column < image.width(); column += 2)
            count += image.pixel(column, row) == colour.rgb() ? 1 : 0;
    }
    return count;
}

/// Those whose lightness differs visibly.
int pixelsApart(const QImage& a, const QImage& b)
{
    int count = 0;
    for (int row = 0; row < a.height(); ++row) {
        for (int column = 0; column < a.width(); ++column)
            count +=
                std::abs(qGray(a.pixel(column, row)) - qGray(b.pixel(column, row))) > 40 ? 1 : 0;
    }
    return count;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT
private slots:
    void listsEachViewOnce()
    {
        const QStringList all = viewNames({"export", "--list", "--json"});
        QCOMPARE(QSet(all.begin(), all.end()).size(), all.size());
        const QStringList suited = viewNames({"export", "matmul-naive", "--list", "--json"});
        for (const char* name : {"misses", "movement", "sweep", "window"})
            QVERIFY2(suited.contains(name), name);
        QVERIFY(all.contains("by-tile-size") && !suited.contains("by-tile-size"));
    }

    void printsAChartsNumbers()
    {
        const QJsonDocument json = typed({"export", m_file, "--view", "misses", "--json"}).json();
        QCOMPARE(json["source"], "simulated");
        QCOMPARE(json["x"]["categories"][0], "Untiled");
        QCOMPARE(json["series"][1]["y"].toArray(), (QJsonArray{64, 32}));
        VERIFY_CONTAINS(QString::fromStdString(exported("misses", "a.CSV")),
                        "B,T = 2,32,simulated");
    }

    void usesTheFilesTitlesAndVersions()
    {
        const std::string file = m_scratch.write(
            "kept.tile", kTiledTranspose + "titles:\n"
                                           "  - {chart: misses, text: Figure 1}\n"
                                           "  - {chart: by-tile-size, text: Old, numbers: abc}\n"
                                           "versions:\n"
                                           "  - name: Fill\n"
                                           "    program: float A[4]; A[0] = 1;\n"
                                           "    runs: [{device: Old CPU, ms: 7}]\n");
        const auto titleOf = [&](const char* view) {
            return typed({"export", file, "--view", view, "--json"}).json()["title"].toString();
        };
        QCOMPARE(titleOf("misses"), "Figure 1");
        VERIFY_CONTAINS(titleOf("by-tile-size"), "T = ");
        QCOMPARE(
            typed({"export", file, "--view", "versions", "-o", m_scratch.path("v.csv")}).status, 0);
        VERIFY_CONTAINS(QString::fromStdString(m_scratch.read("v.csv")),
                        "Fill,,measured_ms,7,7,7,measured,fixed sizes,Old CPU,");
        VERIFY_CONTAINS(QString::fromStdString(exported("misses", "m.svg")), "fully associative");
    }

    void drawsBarsInProportion()
    {
        const QImage image = imageOf("misses", {"--size", "600x300"});
        QCOMPARE(image.size(), QSize(1200, 600));
        const double ratio =
            1.0 * pixelsOf(image, Theme::light().fill(1)) / pixelsOf(image, Theme::light().fill(0));
        QVERIFY2(std::abs(ratio - 96.0 / 40) < 0.15, qPrintable(QString::number(ratio)));
        QCOMPARE(imageOf("misses", {"--dark"}).pixelColor(0, 0), Theme::dark().stage);
    }

    void writesShapesAndTextToSvgAndPdf()
    {
        const QByteArray svg = QByteArray::fromStdString(exported("misses", "a.svg"));
        QVERIFY(QSvgRenderer(svg).isValid());
        QVERIFY(svg.contains("Untiled") && svg.contains("#e69f00") && !svg.contains("<image"));
        QVERIFY(svg.contains(", sans-serif\""));
        const std::string pdf = exported("misses", "a.pdf");
        QVERIFY(pdf.starts_with("%PDF") && pdf.find("/Subtype /Image") == std::string::npos);
    }

    void keepsATitleOutOfTheMarkup()
    {
        const std::string file = m_scratch.write(
            "odd.tile", withChange(kTiledTranspose, "Transpose", "i < j && </svg>"));
        QCOMPARE(typed({"export", file, "--view", "sweep", "-o", m_scratch.path("odd.svg")}).status,
                 0);
        QVERIFY(QSvgRenderer(QByteArray::fromStdString(m_scratch.read("odd.svg"))).isValid());
    }

    void runsTheKernelForAChartOfSpeed()
    {
        const QJsonDocument json = typed({"export", m_file, "--view", "speed", "--json"}).json();
        QCOMPARE(json["source"], "measured");
        QVERIFY(json["series"][0]["y"][0].toDouble() > 0);
    }

    void drawsAnyMomentOfTheAnimation()
    {
        const QImage half = imageOf("movement", {"--at", "50%"});
        QVERIFY(pixelsOf(half, Theme::light().fill(1)) > 0);
        QCOMPARE(imageOf("movement", {"--at", "64"}), half);
        QVERIFY(imageOf("movement", {"--at", "3"}) != half);
    }

    // Qt's own GIF reader is the judge.
    void filmsAStretchOfEachAnimation_data()
    {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QString>("view");
        QTest::newRow("CPU") << "matmul-tiled" << "movement";
        QTest::newRow("GPU") << "transpose-shared" << "movement";
        QTest::newRow("accelerator") << "systolic" << "movement";
        QTest::newRow("iterations") << "transpose" << "space";
        QTest::newRow("race") << "transpose" << "race";
    }

    void filmsAStretchOfEachAnimation()
    {
        QFETCH(QString, example);
        QFETCH(QString, view);
        const auto film = [&](const char* first) {
            const std::string path = m_scratch.path("a.gif");
            const Session session =
                typed({"export", example.toStdString(), "--view", view.toStdString(), "-o", path,
                       "--from", first, "--to", "40", "--seconds", "1", "--size", "640x520"});
            QImageReader reader(QString::fromStdString(path));
            QList<QImage> frames;
            for (QImage frame; session.status == 0 && reader.read(&frame);)
                frames << frame.convertToFormat(QImage::Format_RGB32);
            return frames;
        };
        const QList<QImage> frames = film("10");
        QCOMPARE(frames.size(), 13); // of 80 ms
        QCOMPARE(frames.first().size(), QSize(640, 520));
        QCOMPARE(frames.last().pixelColor(0, 0), Theme::light().stage);
        // Built up from changes, the last frame is what that moment looks like by itself.
        const QImage alone = film("40").last();
        QVERIFY(pixelsApart(frames.first(), alone) > 50);
        QVERIFY(pixelsApart(frames.last(), alone) < 10);
    }

    void tabulatesWhatAPageShows()
    {
        // Untiled, B misses on each of its 64 writes, and A once on each of its 16 lines.
        const QString race = QString::fromStdString(exported("race", "a.csv"));
        VERIFY_CONTAINS(race, "L1 misses,variant,L1 misses,,no schedule,80,");
        const QString space = QString::fromStdString(exported("space", "a.csv"));
        QCOMPARE(space.count('\n'), 1 + 8 * 8);
        // In tiles of 2 × 2, the third iteration starts the second row.
        VERIFY_CONTAINS(space, "Iteration space,column,row,S1,0,1,3,");
    }

    void writesAReportOfSeveralSheets()
    {
        const QByteArray pdf = QByteArray::fromStdString(exported("report", "a.pdf"));
        QVERIFY(pdf.startsWith("%PDF"));
        QVERIFY(pdf.count("/Type /Page\n") >= 3);
        QVERIFY(pdf.contains("/MediaBox [0 0 595"));
    }

    void leavesAnOlderFileWholeWhenItFails()
    {
        const std::string path = m_scratch.write("old.csv", "old");
        const Session session = typed({"export", m_file, "--view", "result", "-o", path});
        VERIFY_CONTAINS(session.err, "This view shows no numbers yet.");
        QCOMPARE(m_scratch.read("old.csv"), "old");
    }

    void drawsTheWindowWithItsCharts()
    {
        const QImage image = imageOf("window", {"--size", "1366x768"});
        QCOMPARE(image.size(), 2 * QSize(1366, 768));
        const QImage topChart = image.copy(image.width() - 560, 0, 560, 600);
        QVERIFY(pixelsOf(topChart, Theme::light().fill(1)) > 1000);
    }

    void chartsOnlyAScheduleThatHolds()
    {
        const std::string file = m_scratch.write("bad.tile", kTiledTranspose + "  unroll z\n");
        QCOMPARE(typed({"export", file, "--view", "misses", "--json"}).status, 2);
        const Session page =
            typed({"export", file, "--view", "movement", "-o", m_scratch.path("b.png")});
        QCOMPARE(page.status, 0);
        VERIFY_CONTAINS(page.err, "This step is skipped.");
    }

    void saysWhyAChartIsEmpty()
    {
        const Session session = typed(
            {"export", m_file, "--view", "misses-by-cause", "--estimate", "-DN=8192", "--json"});
        VERIFY_CONTAINS(session.err, "The chart is empty. An estimate cannot tell");
    }

private:
    static QStringList viewNames(const std::vector<std::string>& arguments)
    {
        QStringList names;
        for (const QJsonValue view : typed(arguments).json()["views"].toArray())
            names << view["name"].toString();
        return names;
    }

    std::string exported(const char* view, const char* name, std::vector<std::string> more = {})
    {
        more.insert(more.begin(), {"export", m_file, "--view", view, "-o", m_scratch.path(name)});
        if (const Session session = typed(more); session.status != 0)
            throw std::runtime_error(session.err.toStdString());
        return m_scratch.read(name);
    }

    QImage imageOf(const char* view, const std::vector<std::string>& more)
    {
        return QImage::fromData(QByteArray::fromStdString(exported(view, "a.png", more)));
    }

    Scratch m_scratch;
    std::string m_file = m_scratch.write("transpose.tile", kTiledTranspose);
};

TILESCOPE_TEST(ExportTest)
#include "export_test.moc"

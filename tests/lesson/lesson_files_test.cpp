#include "tests/cli/support.h"
#include "tests/lesson/support.h"

#include <QJsonArray>

namespace tilescope {

class LessonFilesTest : public QObject {
    Q_OBJECT

private slots:
    void listsTheCoreInOrderAndInBothLanguages()
    {
        const QJsonArray lessons = typed({"lesson", "list", "--json"}).json()["lessons"].toArray();
        QStringList names;
        for (const auto& entry : lessons) {
            const QJsonObject lesson = entry.toObject();
            names << lesson["name"].toString();
            QCOMPARE(lesson["languages"].toArray(), (QJsonArray{"en", "ko"}));
        }
        QCOMPARE(names.mid(0, 6).join(' '),
                 "memory reorder tiling shared-memory buffer-inequality dataflows");
    }

    void computesTheFigures()
    {
        const SampleLesson sample;
        QCOMPARE(typed({"lesson", "verify", sample.path()}).status, 0);
        const QString text = typed({"lesson", "text", sample.path("flip")}).out;
        VERIFY_CONTAINS(text, "It misses 80 times, on 62% of its accesses, in 64 B.");
        QCOMPARE(typed({"lesson", "counts", sample.path(), "--json"})
                     .json()["counts"]["tiled.L1.misses"],
                 56);
    }

    void readsFilesAsWindowsSavesThem()
    {
        const SampleLesson sample;
        for (const char* name : {"flip/lesson.yaml", "flip/en.md"})
            sample.write(
                name,
                "\uFEFF" +
                    QString::fromStdString(sample.read(name)).replace("\n", "\r\n").toStdString());
        QCOMPARE(typed({"lesson", "verify", sample.path()}).status, 0);
    }

    void readsPastedHeadingsAndAnyNumberOfHints()
    {
        const SampleLesson sample;
        const std::string hints = QString("###\thint\nMore.\n").repeated(10).toStdString();
        sample.write("flip/en.md", withChange(sample.read("flip/en.md"), "### goal few",
                                              hints + "###\u00A0goal\u00A0few"));
        const Session session = typed({"lesson", "text", sample.path("flip")});
        QCOMPARE(session.err, "");
        VERIFY_CONTAINS(session.out, "### hint 11");
    }

    void namesTheLineOfEachFlaw_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* file, const char* from, const char* to, int status,
                            const char* message) {
            QTest::newRow(message) << file << from << to << status << message;
        };
        const char* yaml = "lesson.yaml";
        row(yaml, "lesson: 1", "lesson: 2", 2, "lesson.yaml:1:9: This file has format 2");
        row(yaml, "flip.tile", "flop.tile", 2,
            "lesson.yaml:3:17: flop.tile is no earlier experiment");
        row(yaml, "tile i j by T", "tile i q by T", 2, "lesson.yaml:4:3: In the experiment tiled");
        row(yaml, "    claims:", "    clams:", 2,
            "lesson.yaml:9:5: There is no key clams here. Did you mean claims?");
        row(yaml, "== 80", "== 81", 1,
            "lesson.yaml:9:13: The claim plain.L1.misses == 81 does not hold. The counts: "
            "plain.L1.misses = 80.");
        row(yaml, "== 80", "= 81", 2, "assigns a value");
        row(yaml, "== 80", "< 1,000", 2, "has a comma outside a function");
        row(yaml, "== 80", "/ 0", 2, "has no finite value");
        row(yaml, "plain.L1.misses ==", "plain.L1.mises ==", 2,
            "no count L1.mises. Did you mean L1.misses?");
        row(yaml, "share: plain.L1.misses", "share: share", 2,
            "en.md:4:1: The value share is defined by itself");
        row(yaml, "at: 5", "at: 128", 2, "lesson.yaml:8:9: at cannot be 128");
        row(yaml, "at: 5", "page: threads", 2, "The experiment plain has no page threads");
        row(yaml, "at: 5", "charts: energy", 2, "The experiment plain has no chart energy");
        row(yaml, "at: 5", "point: schedule", 2, "This step shows no schedule");
        row(yaml, "at: 5", "picture: a.svg", 2, "There is no SVG file a.svg");
        row(yaml, "at: 5", "rival: tilled", 2, "no experiment tilled. Did you mean tiled?");
        row(yaml, "every: 64", "every: 16", 1, "The mistake every would pass for the answer, 16");
        row(yaml, "<= 56", "<= 55", 1, "The solution misses the goal few");
        row(yaml, "<= 56", "<= 80", 1, "The challenge is solved before the student starts");
        row(yaml, "[schedule, T]", "[T]", 1,
            "The solution fails. The schedule must stay as it was");
        row("en.md", "| percent", "| percnt", 2, "en.md:4:1: There is no format percnt");
        row("en.md", "### wrong", "### wrnog", 2,
            "en.md:10:1: The step guess has no use for ### wrnog");
        row("en.md", "## pick:", "## pik:", 2, "The step pick has no text");
        row("en.md", "bytes}}", "bytes", 2, "en.md:4:1: This {{ is never closed");
    }

    void namesTheLineOfEachFlaw()
    {
        QFETCH(QString, file);
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(int, status);
        QFETCH(QString, message);
        const SampleLesson sample;
        const std::string name = "flip/" + file.toStdString();
        sample.write(name, withChange(sample.read(name), from.toStdString(), to.toStdString()));
        const Session session = typed({"lesson", "verify", sample.path()});
        VERIFY_CONTAINS(session.err, message);
        QCOMPARE(session.status, status);
    }

    void findsMissingTranslations()
    {
        const SampleLesson sample;
        sample.write("flip/ko.md",
                     withChange(sample.read("flip/en.md"), "{{plain.L1.misses}}", "80"));
        Session session = typed({"lesson", "verify", sample.path()});
        VERIFY_CONTAINS(session.err, "ko.md:3:1: en.md has {{plain.L1.misses}} here");
        QCOMPARE(session.status, 1);

        std::filesystem::create_directory(sample.path("course"));
        sample.write("course/de.md", "# Kurs\n");
        session = typed({"lesson", "verify", sample.path("flip")});
        VERIFY_CONTAINS(session.err, "de.md is missing");
    }

    void drawsStepsAndPrints()
    {
        const SampleLesson sample;
        const Session drawn = typed(
            {"lesson", "picture", sample.path(), "--step", "guess", "-o", sample.path("a.png")});
        QCOMPARE(drawn.status, 0);
        const QImage before(sample.path("a-2-guess.png").c_str());
        QCOMPARE(before.size(), QSize(2732, 1536));
        QVERIFY(before != QImage(sample.path("a-2-guess-after.png").c_str()));
        for (const char* kind : {"handout", "worksheet"}) {
            QCOMPARE(typed({"lesson", kind, sample.path(), "-o", sample.path("a.pdf")}).status, 0);
            const QByteArray pdf = QByteArray::fromStdString(sample.read("a.pdf"));
            QVERIFY(pdf.startsWith("%PDF"));
            QCOMPARE(pdf.count("/Subtype /Image"), 4);
        }
    }
};

TILESCOPE_TEST(LessonFilesTest)

} // namespace tilescope

#include "lesson_files_test.moc"

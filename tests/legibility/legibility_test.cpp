// Proofreads the window. By default it takes one example of each kind of machine. With
// TILESCOPE_PROOFS set to a folder it takes every example, probe and lesson, and leaves a picture
// of each view there, with its misprints boxed.

#include "app/classroom/lesson_session.h"
#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/language.h"
#include "app/window/handout.h"
#include "app/window/pages.h"
#include "core/experiment/examples.h"
#include "tests/legibility/proofreader.h"
#include "tests/window/support.h"

#include <QAbstractButton>
#include <QLabel>
#include <QPainter>

using namespace tilescope;

namespace {

/// What a 1366x768 screen leaves beside a title bar and a panel, and a whole 1920x1080 one.
constexpr std::array kWindowSizes{QSize(1366, 700), QSize(1920, 1080)};

QString proofsFolder()
{
    return qEnvironmentVariable("TILESCOPE_PROOFS");
}

/// One for each kind of machine.
const QStringList kUsualExamples{"matmul-tiled", "transpose-shared", "kernel-matmul", "systolic"};

bool isProofread(const PageKind& kind, const QString& example)
{
    // These take seconds, or show what this computer happens to measure.
    const bool isSlow = QStringList{"mapper", "networks", "dataflows", "sweep",     "roofline",
                                    "ladder", "tune",     "scaling",   "precision", "probes"}
                            .contains(kind.name);
    return !isSlow || (!proofsFolder().isEmpty() && kUsualExamples.contains(example));
}

/// Presenting takes the whole screen.
constexpr std::array kScreenSizes{QSize(1366, 768), QSize(1920, 1080)};

/// At both sizes. Each misprint is a line.
QStringList proofread(Workbench& bench, const QString& view)
{
    QStringList lines;
    QWidget& content = bench.window.content();
    const bool isPresenting = content.parent() == nullptr;
    for (const QSize size : isPresenting ? kScreenSizes : kWindowSizes) {
        bench.window.resize(size);
        bench.settle();
        // A change of height climbs through nested layouts one event at a time.
        for (int depth = 0; depth < 8; ++depth)
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        const QString name =
            QString("%1.%2.%3").arg(QTest::currentDataTag(), view).arg(size.width());
        const QList<Misprint> misprints = misprintsIn(content);
        for (const Misprint& misprint : misprints)
            lines << QString("%1: \"%2\" is %3").arg(name, misprint.text, misprint.fault);
        if (proofsFolder().isEmpty())
            continue;
        QImage picture = content.grab().toImage();
        QPainter painter(&picture);
        painter.setPen(Qt::red);
        for (const Misprint& misprint : misprints)
            painter.drawRect(misprint.box + (QMargins() + 3));
        picture.save(proofsFolder() + "/" + name + ".png", nullptr, 80);
    }
    return lines;
}

/// Some pages wait for a button. Their runs take a while, so only a full proof presses it.
QStringList proofreadPage(Workbench& bench, const Page& page, const QString& view)
{
    QStringList lines = proofread(bench, view);
    auto* start = page.findChild<QAbstractButton*>("start");
    const QString example = QString(QTest::currentDataTag()).section('.', 0, 0);
    if (start != nullptr && !proofsFolder().isEmpty() && kUsualExamples.contains(example)) {
        start->click();
        waitUntilSettled(bench.window);
        lines << proofread(bench, view + "-started");
    }
    return lines;
}

void startPresenting(Workbench& bench)
{
    bench.press(Qt::Key_F5);
    bench.window.showNormal(); // the test's own screen is small
}

/// Korean goes with the dark theme: the one changes only lengths, and the other only colours.
void addRows(const QStringList& names)
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<bool>("isKoreanAndDark");
    for (const QString& name : names) {
        QTest::addRow("%s.en", qPrintable(name)) << name << false;
        QTest::addRow("%s.ko", qPrintable(name)) << name << true;
    }
}

std::unique_ptr<Workbench> openRow(const QString& example)
{
    QFETCH(bool, isKoreanAndDark);
    setLanguage(isKoreanAndDark ? Language::Korean : Language::English);
    auto bench = std::make_unique<Workbench>(example);
    if (isKoreanAndDark)
        applyTheme(Theme::dark());
    return bench;
}

void report(const QStringList& misprints)
{
    for (const QString& line : misprints)
        qInfo("%s", qUtf8Printable(line));
    QCOMPARE(misprints.size(), 0);
}

} // namespace

class LegibilityTest : public QObject {
    Q_OBJECT
private slots:
    void eachKindOfMisprintIsFound()
    {
        QWidget sheet;
        sheet.resize(300, 200);
        const auto put = [&](const QString& text, const QRect& box, const QString& style = {}) {
            auto* label = new QLabel(text, &sheet);
            label->setGeometry(box);
            label->setStyleSheet("color: black;" + style);
        };
        put("sound", {0, 0, 200, 20});
        put("shorte…", {0, 20, 200, 20});
        put("too long for its box", {0, 40, 40, 20});
        put("upper", {0, 60, 200, 20});
        put("lower", {10, 63, 200, 20});
        put("", {12, 90, 2, 30}, "background: blue");
        put("under a wire", {0, 95, 200, 20});
        put("pale", {0, 130, 200, 20}, "color: #ccc; background: white");
        QStringList found;
        for (const Misprint& misprint : misprintsIn(sheet))
            found << misprint.text + ": " + misprint.fault;
        QCOMPARE(found, QStringList({"shorte…: cut short", "too long for its box: clipped",
                                     "upper: overprinted", "lower: overprinted",
                                     "under a wire: crossed", "pale: faint"}));
    }

    void aLabelAmongCloseCurvesCanBeRead()
    {
        Figure figure{.kind = Figure::Kind::Lines};
        for (int height = 0; height <= 30; ++height)
            figure.series.push_back({.x = {0, 10}, .y = {height + 0., height + 4.}});
        figure.series.push_back({.x = {5}, .y = {17}, .labels = {verbatim("in the thick")}});
        Chart chart;
        chart.resize(400, 300);
        chart.setFigure(figure, {});
        QCOMPARE(misprintsIn(chart).size(), 0);
    }

    void examples_data()
    {
        QStringList names = kUsualExamples;
        for (const Example& example : tilescope::examples())
            if (!proofsFolder().isEmpty() && !names.contains(example.name.c_str()))
                names << example.name.c_str();
        addRows(names);
    }
    void examples()
    {
        QFETCH(QString, name);
        const std::unique_ptr<Workbench> bench = openRow(name);
        Player& player = bench->document().player();
        player.seek(player.length() * 2 / 5);
        QStringList misprints;
        for (const PageKind& kind : pageKinds()) {
            if (!kind.suits(*bench->document().study()) || !isProofread(kind, name))
                continue;
            Page* page = bench->window.showPage(kind.name);
            if (kind.topics.empty() || (kind.name == "probes" && name != "matmul-tiled"))
                misprints << proofreadPage(*bench, *page, kind.name);
            else
                for (const std::string& topic : kind.topics) {
                    bench->settle();
                    page->showTopic(topic.c_str());
                    misprints << proofreadPage(*bench, *page, kind.name + "-" + topic.c_str());
                }
        }
        report(misprints);
    }

    void presentedExamples_data() { examples_data(); }
    void presentedExamples()
    {
        QFETCH(QString, name);
        const std::unique_ptr<Workbench> bench = openRow(name);
        Player& player = bench->document().player();
        player.seek(player.length() * 2 / 5);
        startPresenting(*bench);
        QStringList misprints = proofread(*bench, "presented");
        for (const auto& [key, part] :
             {std::pair(Qt::Key_F9, "code"), std::pair(Qt::Key_F10, "chart"),
              std::pair(Qt::Key_F8, "chart-and-sizes")}) {
            bench->press(key);
            misprints << proofread(*bench, QString("presented-with-") + part);
        }
        bench->press(Qt::Key_F8);
        bench->press(Qt::Key_F10);
        for (const PageKind& kind : pageKinds()) {
            if (kind.name == "movement" || !kind.suits(*bench->document().study()) ||
                !isProofread(kind, name))
                continue;
            bench->window.showPage(kind.name);
            misprints << proofread(*bench, "presented-" + kind.name);
        }
        report(misprints);
    }

    void presentedLessons_data() { lessons_data(); }
    void presentedLessons()
    {
        QFETCH(QString, name);
        const std::unique_ptr<Workbench> bench = openRow("transpose");
        bench->window.showSide(true);
        startPresenting(*bench);
        LessonSession& session = bench->window.lessons();
        const std::shared_ptr<const Lesson> lesson =
            must(session.course().find(name.toStdString()));
        QStringList misprints;
        for (int place = 0; place < std::ssize(lesson->steps); ++place) {
            session.open(lesson, place);
            const QString view = QString("presented-") + session.step().id.c_str();
            if (session.isAsking()) {
                settleLesson(session, bench->window.content());
                misprints << proofread(*bench, view + "-asking");
                session.answer(LessonSession::kNoAnswer);
            }
            settleLesson(session, bench->window.content());
            misprints << proofread(*bench, view);
        }
        report(misprints);
    }

    void lessons_data()
    {
        QStringList names;
        for (const std::shared_ptr<const Lesson>& lesson : builtInCourse().lessons)
            if (names.isEmpty() || !proofsFolder().isEmpty())
                names << lesson->name.c_str();
        addRows(names);
    }
    void lessons()
    {
        QFETCH(QString, name);
        const std::unique_ptr<Workbench> bench = openRow("transpose");
        bench->window.showSide(true);
        LessonSession& session = bench->window.lessons();
        session.setKeepsProgress(false);
        const std::shared_ptr<const Lesson> lesson =
            must(session.course().find(name.toStdString()));
        QStringList misprints;
        if (lesson == session.course().lessons.front())
            misprints << proofread(*bench, "course");
        for (int place = 0; place < std::ssize(lesson->steps); ++place) {
            session.open(lesson, place);
            if (session.isAsking())
                session.answer(LessonSession::kNoAnswer);
            settleLesson(session, bench->window);
            misprints << proofread(*bench, lesson->steps[place].id.c_str());
        }
        report(misprints);
    }
};

TILESCOPE_TEST(LegibilityTest)
#include "legibility_test.moc"

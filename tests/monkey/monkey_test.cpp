#include "app/document/runs.h"
#include "app/editor/code_edit.h"
#include "app/window/pages.h"
#include "core/experiment/examples.h"
#include "core/schedule/schedule.h"
#include "tests/window/support.h"

#include <QAbstractSlider>
#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QTimer>
#include <random>

using namespace tilescope;

namespace {

/// Uses the window at random, and never waits for an answer.
class Monkey {
public:
    explicit Monkey(unsigned seed) : m_random(seed)
    {
        // Menus and dialogs are dismissed, so that nothing is written and nothing blocks.
        QObject::connect(&m_dismisser, &QTimer::timeout, [] {
            for (QWidget* open :
                 {QApplication::activePopupWidget(), QApplication::activeModalWidget()})
                if (open)
                    open->close();
        });
        m_dismisser.start(20);
        openAnother();
    }

    void act()
    {
        const std::array actions{&Monkey::type,  &Monkey::addStep,  &Monkey::drag,
                                 &Monkey::drag,  &Monkey::click,    &Monkey::click,
                                 &Monkey::click, &Monkey::choose,   &Monkey::poke,
                                 &Monkey::poke,  &Monkey::turnPage, &Monkey::runOrCancel,
                                 &Monkey::undo,  &Monkey::resize};
        (this->*(below(25) == 0 ? &Monkey::openAnother : actions.at(below(actions.size()))))();
        QTest::qWait(static_cast<int>(below(4) == 0 ? below(120) : 0));
    }

    [[nodiscard]] Workbench& bench() { return m_bench; }

private:
    std::size_t below(std::size_t count) { return m_random() % count; }

    /// Null if the window shows none.
    template <typename Widget>
    Widget* any()
    {
        QList<Widget*> all = m_bench.window.findChildren<Widget*>();
        all.removeIf([](const Widget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->size().isEmpty();
        });
        return all.isEmpty() ? nullptr : all[below(all.size())];
    }

    QPoint pointIn(const QWidget& widget)
    {
        return {static_cast<int>(below(widget.width())), static_cast<int>(below(widget.height()))};
    }

    void openAnother()
    {
        Experiment experiment = must(parseExperiment(examples()[below(examples().size())].text));
        experiment.realParameters.clear(); // Real runs stay short.
        m_bench.document().reset(experiment);
    }

    void type()
    {
        CodeEdit* editor = any<CodeEdit>();
        if (!editor)
            return;
        QTest::mouseClick(editor->viewport(), Qt::LeftButton, {}, pointIn(*editor));
        constexpr std::string_view kLetters = "ijkN019+-*[]();<= ";
        if (below(2) == 0)
            QTest::keyClick(editor, Qt::Key_Backspace);
        else
            QTest::keyClick(editor, kLetters[below(kLetters.size())]);
    }

    void addStep()
    {
        const std::vector<StepHelp> steps = stepCatalogue();
        m_bench.document().replaceStep({}, {steps[below(steps.size())].example});
    }

    void drag()
    {
        if (QAbstractSlider* slider = any<QAbstractSlider>()) {
            const QPointer alive(slider);
            QTest::mousePress(slider, Qt::LeftButton, {}, pointIn(*slider));
            for (int tick = 0; tick < 4 && alive; ++tick)
                slider->setValue(
                    slider->minimum() +
                    static_cast<int>(below(slider->maximum() - slider->minimum() + 1)));
            if (alive)
                QTest::mouseRelease(slider, Qt::LeftButton);
        }
    }

    void click()
    {
        if (QAbstractButton* button = any<QAbstractButton>())
            QTest::mouseClick(button, Qt::LeftButton);
    }

    void choose()
    {
        if (QComboBox* box = any<QComboBox>())
            QTest::keyClick(box, below(2) == 0 ? Qt::Key_Down : Qt::Key_Up);
    }

    void poke()
    {
        const QPointer widget = m_bench.window.childAt(pointIn(m_bench.window));
        constexpr std::array kKeys{Qt::Key_Space, Qt::Key_Left, Qt::Key_Right, Qt::Key_End,
                                   Qt::Key_Home,  Qt::Key_Down, Qt::Key_Escape};
        if (widget)
            QTest::mouseMove(widget, pointIn(*widget));
        if (widget)
            QTest::mouseClick(widget, below(5) == 0 ? Qt::RightButton : Qt::LeftButton, {},
                              pointIn(*widget));
        if (widget)
            QTest::keyClick(widget, kKeys.at(below(kKeys.size())));
    }

    void turnPage()
    {
        const std::vector<PageKind> kinds = pageKinds();
        const PageKind& kind = kinds[below(kinds.size())];
        m_bench.window.setPresenting(false);
        m_bench.window.showSide(below(6) == 0);
        if (m_bench.document().study() && kind.suits(*m_bench.document().study()))
            m_bench.window.showPage(kind.name);
    }

    void runOrCancel()
    {
        Runs& runs = m_bench.document().runs();
        runs.isRunning() ? runs.cancel() : runs.start();
    }

    void undo()
    {
        below(3) == 0 ? m_bench.document().history().redo() : m_bench.document().history().undo();
    }
    void resize()
    {
        m_bench.window.resize(1000 + static_cast<int>(below(900)),
                              640 + static_cast<int>(below(440)));
    }

    std::mt19937 m_random;
    Workbench m_bench;
    QTimer m_dismisser;
};

/// This program's children that are still there.
QString childProcesses()
{
    QString children;
    const QDir threads("/proc/self/task");
    for (const QString& thread : threads.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        if (QFile file(threads.filePath(thread + "/children")); file.open(QIODevice::ReadOnly))
            children += file.readAll();
    return children;
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT
private slots:
    void theWindowSurvives_data()
    {
        QTest::addColumn<int>("seed");
        for (const int seed : seeds(2))
            QTest::addRow("seed %d", seed) << seed;
    }
    void theWindowSurvives()
    {
        QFETCH(int, seed);
        {
            Monkey monkey(seed);
            for (int action = 0; action < 150; ++action)
                monkey.act();
            // It still does its job.
            Document& document = monkey.bench().document();
            document.reset(must(parseExperiment(*exampleText("matmul-tiled"))));
            QTRY_VERIFY_WITH_TIMEOUT(
                document.study() && document.study()->experiment == document.experiment(), 120'000);
            QVERIFY(!document.problem());
        }
        QCOMPARE(childProcesses(), "");
    }
};

TILESCOPE_TEST(MonkeyTest)
#include "monkey_test.moc"

#include "app/classroom/lesson_session.h"
#include "app/widgets/charts/chart.h"
#include "app/window/pages.h"
#include "tests/window/support.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QButtonGroup>
#include <QComboBox>
#include <QFrame>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QTextEdit>

namespace tilescope {
namespace {

template <typename... Kinds>
bool isOneOf(const QObject* widget)
{
    return (... || qobject_cast<const Kinds*>(widget));
}

bool isControl(const QWidget& widget)
{
    const bool isPartOfAnother = isOneOf<QScrollBar, QHeaderView>(&widget) ||
                                 isOneOf<QComboBox, QAbstractSpinBox, QLineEdit>(widget.parent());
    return widget.isVisible() && widget.isEnabled() && !isPartOfAnother &&
           ((widget.focusPolicy() & Qt::TabFocus) != 0 ||
            isOneOf<QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit,
                    QTextEdit, QAbstractItemView, Chart>(&widget));
}

/// What a screen reader says. For a combo box Qt would give the choice, which is no name.
QString spokenNameOf(QWidget& widget)
{
    return isOneOf<QComboBox>(&widget)
               ? widget.accessibleName()
               : QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name);
}

/// The buttons that the arrow keys lead to from this one.
QList<QAbstractButton*> rowOfButton(const QAbstractButton* button)
{
    if (button && button->group())
        return button->group()->buttons();
    QList<QAbstractButton*> row;
    if (button && button->autoExclusive())
        row = button->parent()->findChildren<QAbstractButton*>(Qt::FindDirectChildrenOnly);
    row.removeIf([](const QAbstractButton* other) { return !other->autoExclusive(); });
    return row;
}

/// Goes round with Tab, and with Escape out of the editors.
QSet<QWidget*> reachedByKeys(QWidget& window)
{
    QSet<QWidget*> reached;
    for (int rounds = 0, presses = 0; rounds < 2 && presses < 1000; ++presses) {
        QWidget* focus = window.focusWidget() ? window.focusWidget() : &window;
        rounds += reached.contains(focus) ? 1 : 0;
        reached << focus;
        for (QAbstractButton* other : rowOfButton(qobject_cast<QAbstractButton*>(focus)))
            reached << other;
        const auto* editor = qobject_cast<QTextEdit*>(focus);
        QTest::keyClick(focus, editor && !editor->isReadOnly() ? Qt::Key_Escape : Qt::Key_Tab);
    }
    return reached;
}

QStringList keyboardFlawsOf(QWidget& window, const QString& place)
{
    QStringList flaws;
    const QSet<QWidget*> reached = reachedByKeys(window);
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (!isControl(*widget))
            continue;
        const QString name = spokenNameOf(*widget);
        const QString what = QString("%1: %2 '%3' in %4")
                                 .arg(place, widget->metaObject()->className(), name,
                                      widget->parent()->metaObject()->className());
        if (name.isEmpty())
            flaws << what + " has no name";
        if (!reached.contains(widget->focusProxy() ? widget->focusProxy() : widget))
            flaws << what + " cannot be reached";
    }
    flaws.removeDuplicates();
    return flaws;
}

} // namespace

class KeyboardTest : public QObject {
    Q_OBJECT
private slots:
    void everyControlOfEveryPageIsNamedAndReached()
    {
        QStringList flaws;
        QSet<QString> walked;
        for (const char* example : {"matmul-tiled", "transpose-shared", "systolic"}) {
            Workbench bench(example, {1366, 768});
            for (const PageKind& kind : pageKinds()) {
                const bool differsByMachine = kind.name == "movement" || kind.name == "machine";
                if (!kind.suits(*bench.document().study()) ||
                    (walked.contains(kind.name) && !differsByMachine))
                    continue;
                walked << kind.name;
                bench.window.showPage(kind.name);
                // Searches go on for seconds, and their controls are there from the start.
                static_cast<void>(QTest::qWaitFor([&] { return isSettled(bench.window); }, 300));
                QTest::qWait(0);
                flaws << keyboardFlawsOf(bench.window, kind.name);
            }
        }
        QCOMPARE(walked.size(), std::ssize(pageKinds()));
        QVERIFY2(flaws.isEmpty(), qPrintable(flaws.join('\n')));
    }

    void soIsEveryControlOfALesson()
    {
        Workbench bench("transpose", {1366, 768});
        bench.window.showSide(true);
        bench.settle();
        QStringList flaws = keyboardFlawsOf(bench.window, "course");
        LessonSession& session = bench.window.lessons();
        session.setKeepsProgress(false);
        const std::shared_ptr<const Lesson> lesson = session.course().lessons.front();
        for (int place = 0; place < std::ssize(lesson->steps); ++place) {
            session.open(lesson, place);
            bench.settle();
            flaws << keyboardFlawsOf(bench.window, lesson->steps[place].id.c_str());
        }
        QVERIFY2(flaws.isEmpty(), qPrintable(flaws.join('\n')));
    }

    void soIsEveryControlOfTheStartPage()
    {
        Workbench bench("transpose", {1366, 768});
        bench.window.showStart();
        bench.settle();
        // Tab leaves its box for code, which has no use for Escape.
        bench.find<QTextEdit>("Your code").setReadOnly(true);
        const QStringList flaws = keyboardFlawsOf(bench.window, "start");
        QVERIFY2(flaws.isEmpty(), qPrintable(flaws.join('\n')));
    }

    void anArrowOnATabOrASwitchChoosesTheNext()
    {
        const Workbench bench;
        bench.find<QAbstractButton>("Movement").setFocus();
        bench.press(Qt::Key_Right);
        QCOMPARE(bench.find<Page>().metaObject()->className(),
                 "tilescope::pages::space::SpacePage");
        bench.find<QAbstractButton>("watched").setFocus();
        QTest::keyClick(bench.window.focusWidget(), Qt::Key_Right);
        QCOMPARE(bench.document().scale(), Scale::Real);
    }

    void arrowsAndEnterPickAChartsPoint()
    {
        const Workbench bench;
        const auto charts = bench.window.findChildren<Chart*>();
        const auto curve = std::ranges::find_if(
            charts, [](const Chart* chart) { return chart->figure().parameter == "T"; });
        QVERIFY(curve != charts.end());
        (*curve)->setFocus();
        // Its tile sizes are 1, 2, 3 and so on.
        for (const Qt::Key key : {Qt::Key_End, Qt::Key_Home, Qt::Key_Left, Qt::Key_Right})
            bench.press(key);
        QCOMPARE(valueOf(bench.document().experiment().parameters, "T"), 4);
        bench.press(Qt::Key_Return);
        QCOMPARE(valueOf(bench.document().experiment().parameters, "T"), 2);
    }

    void aChartsRingShowsOnlyOnceTheKeysAreUsed()
    {
        const Workbench bench;
        Chart& chart = bench.find<Chart>();
        const QFrame& ring = *chart.findChild<QFrame*>();
        chart.setFocus(Qt::TabFocusReason); // as when the button before it hides
        QVERIFY(!ring.isVisible());
        bench.press(Qt::Key_Backtab);
        bench.press(Qt::Key_Tab);
        QVERIFY(chart.hasFocus());
        QVERIFY(ring.isVisible());
    }
};

TILESCOPE_TEST(KeyboardTest)

} // namespace tilescope

#include "keyboard_test.moc"

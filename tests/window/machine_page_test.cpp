#include "app/pages/hardware/machine_effect.h"
#include "app/widgets/message_label.h"
#include "core/machine/keys.h"
#include "core/machine/machine_file.h"
#include "core/machine/machine_form.h"
#include "core/machine/presets.h"
#include "tests/window/support.h"

#include <QLineEdit>

using namespace tilescope;

namespace {

/// The Machine page, and a user's hands on its fields.
struct MachineBench : Workbench {
    explicit MachineBench(const QString& example = "matmul-tiled") : Workbench(example)
    {
        click("Machine");
    }

    void type(const QString& field, const QString& text) const
    {
        find(field).setFocus();
        press(Qt::Key_A, Qt::ControlModifier);
        press(Qt::Key_Delete);
        QTest::keyClicks(window.focusWidget(), text);
        press(Qt::Key_Return);
    }

    [[nodiscard]] QString textOf(const QString& field) const
    {
        return find(field).findChild<QLineEdit*>()->text();
    }

    template <typename Hardware>
    [[nodiscard]] const Hardware& edited() const
    {
        return std::get<Hardware>(document().study()->machine.hardware);
    }

    [[nodiscard]] QString headline() const { return find<MachineEffect>().accessibleDescription(); }
    [[nodiscard]] const Total& firstTotal() const { return find<MachineEffect>().totals().at(0); }
};

int valuesIn(const Keys& keys)
{
    int count = 0;
    for (const Key& key : keys) {
        const Yaml value = key.write();
        count += value.kind == Yaml::Kind::Map    ? static_cast<int>(value.items.size())
                 : value.kind == Yaml::Kind::List ? 0
                                                  : 1;
    }
    return count;
}

} // namespace

class MachinePageTest : public QObject {
    Q_OBJECT

private slots:
    void formsKeepEveryPresetAndOfferEveryKey()
    {
        for (const std::string& name : presetNames()) {
            Machine machine = presetMachine(name).value();
            const MachineForm form(machine);
            QVERIFY2(must(form.read()).hardware == machine.hardware, name.c_str());
            const auto check = [&](auto& hardware) {
                QCOMPARE(std::ssize(overallSettingsOf(machine)), valuesIn(keysOf(hardware)));
                if constexpr (requires { hardware.levels; })
                    QCOMPARE(std::ssize(levelSettingsOf(machine)),
                             valuesIn(keysOf(hardware.levels.front())));
            };
            std::visit(check, machine.hardware);
            while (!machine.as<Gpu>() &&
                   std::cmp_less(MachineForm(machine).levelCount(), kMostLevels)) {
                machine = withAnotherLevel(machine);
                QCOMPARE(errorOf(readMachine(writeMachine(machine))), "");
            }
        }
    }

    void aLargerCacheShowsItsEffectAndCanBeUndone()
    {
        const MachineBench bench;
        bench.type("Size, level 1", "4k");
        QCOMPARE(bench.edited<Cpu>().levels[0].ways, 256); // still fully associative
        // All three matrices now fit, so each of their 3 * 16 * 16 / 4 lines misses once.
        QCOMPARE(bench.firstTotal().now.value, 192);
        QCOMPARE(bench.firstTotal().before.value().value, 576);
        QVERIFY2(bench.headline().startsWith("The edit cuts"), qPrintable(bench.headline()));

        bench.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(bench.document().experiment().machine.name, "toy-cache");
        QCOMPARE(bench.textOf("Size, level 1"), "256");
    }

    void arrowsDoubleAndHalve()
    {
        const MachineBench bench;
        bench.find("Size, level 1").setFocus();
        bench.press(Qt::Key_Up);
        bench.press(Qt::Key_Up);
        QCOMPARE(bench.textOf("Size, level 1"), "1 KiB");
        bench.find("Ways, level 1").setFocus();
        bench.press(Qt::Key_Down);
        QCOMPARE(bench.edited<Cpu>().levels[0].ways, 32);
        bench.find("Cores").setFocus();
        bench.press(Qt::Key_Down);
        bench.press(Qt::Key_Up);
        QCOMPARE(bench.edited<Cpu>().cores, 2);
    }

    void aProblemStandsUnderItsFieldUntilAnotherMendsIt()
    {
        const MachineBench bench;
        bench.type("Ways, level 1", "3");
        QVERIFY(bench.says("is not a multiple of line x ways = 16 x 3 = 48"));
        const QWidget& problem = *bench.window.findChild<MessageLabel*>("problem");
        QTRY_VERIFY(problem.y() > bench.find("Size, level 1").y());
        QVERIFY(problem.y() < bench.find("Line, bytes, level 1").y());
        QCOMPARE(bench.document().history().count(), 0);

        bench.type("Size, level 1", "384");
        QVERIFY(!problem.isVisible());
        QCOMPARE(bench.edited<Cpu>().levels[0].setCount(), 8);

        bench.type("Line, bytes, level 1", "");
        QVERIFY(bench.says("line is missing"));
        bench.type("Line, bytes, level 1", "16");
        bench.type("Clock, GHz", "<b>fast");
        QVERIFY(bench.says("must be a number, not <b>fast"));
    }

    void levelsComeAndGoAndSurviveSaving()
    {
        const MachineBench bench;
        bench.click("+ Add a level");
        QCOMPARE(bench.edited<Cpu>().levels.at(1).sizeBytes, 2048);
        bench.find("Prefetcher, level 2").setFocus();
        bench.press(Qt::Key_Down);
        QCOMPARE(bench.edited<Cpu>().levels[1].prefetcher, CacheLevel::Prefetcher::NextLine);
        bench.type("Name, level 2", "l1");
        QVERIFY(bench.says("Two levels are named l1"));
        bench.type("Name, level 2", "Last: #2");
        const Experiment& experiment = bench.document().experiment();
        QVERIFY(must(parseExperiment(experimentText(experiment))).machine == experiment.machine);

        bench.click("Remove level 1");
        QCOMPARE(bench.edited<Cpu>().levels.size(), 1U);
        QCOMPARE(bench.textOf("Name, level 1"), "Last: #2");
        QVERIFY(!bench.says("Remove level"));
    }

    void anAcceleratorSaysWhatNoLongerFits()
    {
        const MachineBench bench("weight-stationary");
        bench.type("Words, level 2", "50");
        QVERIFY2(bench.headline().contains("and it has 50"), qPrintable(bench.headline()));
        bench.type("Words, level 2", "");
        QVERIFY(!bench.edited<Accelerator>().levels[1].words);
        bench.type("Fan-out along x, level 2", "4");
        QVERIFY(bench.headline().startsWith("On this machine bind ni pe.x is skipped."));
        bench.type("Fan-out along x, level 2", "5");
        bench.type("Energy, pJ a word, level 3", "100");
        QVERIFY2(bench.headline().startsWith("The edit cuts energy"), qPrintable(bench.headline()));
    }

    void aGpuWithHalfTheSectorMovesTwiceAsMany()
    {
        const MachineBench bench("matmul-cuda");
        bench.type("Sector, bytes", "16");
        QCOMPARE(bench.firstTotal().now.value, 2 * bench.firstTotal().before.value().value);
    }
};

TILESCOPE_TEST(MachinePageTest)
#include "machine_page_test.moc"

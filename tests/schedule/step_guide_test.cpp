#include "core/machine/presets.h"
#include "core/schedule/step_guide.h"
#include "tests/schedule/storage_support.h"

namespace tilescope {
namespace {

/// The listing has every line of the nest, in order. It may lack only marks and labels.
void compareListing(const std::string& listing, const Staged& staged)
{
    static const QRegularExpression label(R"(^( *)\w+: )");
    QStringList shown = QString(listing.c_str()).split('\n');
    for (QString line : staged.text().split('\n')) {
        if (!shown.isEmpty() && line == shown.front())
            shown.removeFirst();
        else if (!line.trimmed().startsWith("#pragma"))
            QCOMPARE(shown.isEmpty() ? QString() : shown.takeFirst(), line.replace(label, "\\1"));
    }
    QCOMPARE(shown, QStringList());
}

} // namespace

class StepGuideTest : public QObject {
    Q_OBJECT
private slots:
    void everyStepIsDescribedAndReallyShown_data()
    {
        QTest::addColumn<QString>("keyword");
        for (const StepHelp& help : stepCatalogue())
            QTest::newRow(help.keyword.c_str()) << QString(help.keyword.c_str());
    }
    void everyStepIsDescribedAndReallyShown()
    {
        QFETCH(QString, keyword);
        const StepGuide* guide = stepGuideAt(keyword.toStdString());
        QVERIFY(guide != nullptr);
        QVERIFY(guide->description.text().size() > guide->summary.text().size());
        const StepExample& example = guide->example;
        const QStringList words = QString(example.step.c_str()).split(' ');
        const bool isForced = words.front() == "force";
        QCOMPARE(words[isForced && keyword != "force" ? 1 : 0], keyword);

        const StepIllustration shown = must(illustrate(example));
        QVERIFY(shown.before != shown.after);
        const Machine machine = presetMachine(example.machine).value();
        const Staged before(example.program, example.earlierSteps, machine);
        const Staged after(example.program, example.earlierSteps + example.step, machine);
        compareListing(shown.before, before);
        compareListing(shown.after, after);
        QCOMPARE(after.scheduled.steps.back().verdict,
                 isForced ? StepOutcome::Verdict::Forced : StepOutcome::Verdict::Proved);
        // Running it gives the program's result, unless it is there to show what a refusal
        // prevents.
        QCOMPARE(after.fault().isEmpty(), !isForced);
    }

    void theFirstStepsLookAsInATextbook_data()
    {
        QTest::addColumn<QString>("keyword");
        QTest::addColumn<QString>("after");
        QTest::newRow("split") << "split"
                               << "float A[16]; for (int io = 0; io < 4; io++) "
                                  "for (int ii = 0; ii < 4; ii++) A[4 * io + ii] *= 2;";
        QTest::newRow("reorder") << "reorder"
                                 << "float A[8][8]; for (int i = 0; i < 8; i++) "
                                    "for (int j = 0; j < 8; j++) A[i][j] *= 2;";
        QTest::newRow("reverse") << "reverse"
                                 << "float A[16]; for (int i = 0; i < 16; i++) A[15 - i] *= 2;";
    }
    void theFirstStepsLookAsInATextbook()
    {
        QFETCH(QString, keyword);
        QFETCH(QString, after);
        const StepIllustration shown =
            must(illustrate(stepGuideAt(keyword.toStdString())->example));
        QCOMPARE(QString(shown.after.c_str()).simplified().remove(' '), after.remove(' '));
    }

    void aLineLeadsToTheGuideOfTheStepUnderTheCursor()
    {
        const auto keywordAt = [](std::string_view line, int column) {
            const StepGuide* guide = stepGuideAt(line, column);
            return QString(guide != nullptr ? guide->keyword.c_str() : "");
        };
        QCOMPARE(keywordAt("  Unroll-And-Jam i 2", 1), "unroll_and_jam");
        QCOMPARE(keywordAt("split i 4; reorder j io", 5), "split");
        QCOMPARE(keywordAt("split i 4; reorder j io", 12), "reorder");
        QCOMPARE(keywordAt("force parallel k", 2), "force");
        QCOMPARE(keywordAt("force parallel k", 9), "parallel");
        for (const char* line : {"", "# tile i by 4", "tiel i by 4", ";"})
            QCOMPARE(keywordAt(line, 3), "");
    }
};

TILESCOPE_TEST(StepGuideTest)

} // namespace tilescope

#include "step_guide_test.moc"

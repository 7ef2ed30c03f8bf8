// Random programs with jumps: the C compiler is the oracle for the interpreter, and the interpreter
// for the printer, the fast counts and the steps.

#include "core/analysis/trace.h"
#include "core/base/os/process.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "core/model/cpu/counts.h"
#include "core/model/cpu/hierarchy.h"
#include "core/schedule/schedule.h"
#include "tests/control/random_control.h"
#include "tests/control/support.h"

#include <QTemporaryDir>
#include <fmt/format.h>
#include <ranges>

using namespace tilescope;

namespace {

std::vector<std::string> randomPrograms(int seed, int count)
{
    RandomControl random(seed);
    std::vector<std::string> programs(count);
    std::ranges::generate(programs, [&] { return random.program(); });
    return programs;
}

/// What each program leaves in its arrays when the C compiler compiles its text, a line each.
QStringList compiledResults(const std::vector<std::string>& programs)
{
    std::string source = "#include <stdio.h>\n";
    std::string calls;
    for (std::size_t at = 0; at < programs.size(); ++at) {
        for (const char* name : {"A", "B", "C", "g", "helper", "descend", "kernel"})
            source += fmt::format("#undef {0}\n#define {0} {0}_{1}\n", name, at);
        source += programs[at] + fmt::format(R"(void show{}(void) {{
            int* all[] = {{A, B, C}};
            for (int n = 0; n < 48; n++) all[n / 16][n % 16] = n % 16 % 7 + 1;
            kernel();
            for (int n = 0; n < 48; n++) printf("%d ", all[n / 16][n % 16]);
            puts("");
        }}
        )",
                                             at);
        calls += fmt::format("show{}();", at);
    }
    const QTemporaryDir folder;
    const os::ProcessResult shell =
        os::runProcess({"sh", "-c", "cc -x c -w -fwrapv - && ./a.out"},
                       {source + "int main(void) {" + calls + "}\n", folder.path().toStdString()})
            .value();
    if (!shell.exit.isSuccess())
        qWarning("%s", shell.errors.c_str());
    return QString::fromStdString(shell.output).split('\n', Qt::SkipEmptyParts);
}

QString interpretedResults(const Nest& nest, std::optional<std::uint64_t> shuffleSeed = {})
{
    Interpreter interpreter(nest, {kRamp, shuffleSeed});
    if (const Result<void> ran = interpreter.runToEnd(); !ran)
        return errorOf(ran);
    QString text;
    for (const char* name : RandomControl::kArrays)
        for (const double value : interpreter.valuesOf(nest.findArray(name).value()))
            text += QString::number(static_cast<qint64>(value)) + " ";
    return text;
}

/// How `countCaches` differs from the interpreter's accesses on the plain simulator, or "".
QString faultInCounts(const Nest& nest)
{
    const Cpu cpu = tinyCpu();
    Hierarchy caches(cpu);
    std::vector<std::int64_t> accesses(nest.referenceCount);
    for (Trace trace(nest, kRamp); must(trace.advance());) {
        const TracedAccess& access = trace.access();
        caches.access(access.address, access.isWrite, 0, access.reference->reference);
        ++accesses[access.reference->reference];
    }
    std::int64_t statements = 0;
    Interpreter interpreter(nest, {.inputs = kRamp});
    while (const Executed* executed = must(interpreter.next()))
        statements += executed->statement && executed->statement->role == Statement::Role::Compute;

    const CacheCounts counts = must(countCaches(nest, cpu, {false, kRamp, 8}));
    std::int64_t bucketed = 0;
    for (const MissBucket& bucket : counts.buckets)
        for (const std::int64_t misses : bucket.misses.front())
            bucketed += misses;
    if (counts.accessesByReference != accesses)
        return "The accesses differ.";
    if (counts.levels[0].misses != caches.tallyAt(0).misses ||
        bucketed != counts.levels[0].misses ||
        counts.levels[0].writebacks != caches.tallyAt(0).writebacks)
        return "The misses differ.";
    if (counts.buckets.size() > 8)
        return "There are too many buckets.";
    return counts.statements == statements ? "" : "The statements differ.";
}

/// Steps on each loop of the nest, and on its arrays.
std::vector<std::string> stepsToTry(const Nest& nest)
{
    std::vector<std::string> steps{"pad A 1", "fold C 4", "stage A at root"};
    std::string previous;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        const std::string label = loopLabel(nest, loop.id);
        for (const char* step :
             {"split {0} 2 outer inner", "parallel {0}", "vectorize {0}", "reverse {0}",
              "fission {0}", "shift {0} 1", "stage B at {0}", "privatize y at {0}",
              "partial g over {0}", "compute_at A {0}", "reorder {0} {1}", "fuse {1} {0}"})
            steps.push_back(fmt::format(fmt::runtime(step), label, previous));
        previous = label;
    });
    return steps;
}

} // namespace

class ControlAgreementTest : public QObject {
    Q_OBJECT
private slots:
    void interpretsAndPrintsAsTheCompilerRuns()
    {
        for (const int seed : seeds(1)) {
            const std::vector<std::string> programs = randomPrograms(seed, 50);
            const QStringList expected = compiledResults(programs);
            QCOMPARE(expected.size(), std::ssize(programs));
            for (qsizetype at = 0; at < expected.size(); ++at) {
                std::string text = programs[at];
                for (int round = 0; round < 2; ++round) {
                    const Result<ParsedProgram> parsed = parseProgram(text);
                    const Result<Nest> nest =
                        parsed ? checkBounds(parsed->nest) : failureOf(parsed);
                    const QString got = nest ? interpretedResults(*nest) : errorOf(nest);
                    QVERIFY2(got == expected[at],
                             qPrintable(got + "\n" + expected[at] + "\n" + text.c_str()));
                    text = printNest(*nest).text;
                }
            }
        }
    }

    void countsWhatTheInterpreterDoes()
    {
        for (const int seed : seeds(1)) {
            for (const std::string& program : randomPrograms(seed, 50)) {
                const QString fault = faultInCounts(checkedNest(program));
                QVERIFY2(fault.isEmpty(), qPrintable(fault + "\n" + program.c_str()));
            }
        }
    }

    void provedStepsKeepTheResult()
    {
        const Machine machine{"cpu", tinyCpu()};
        int proved = 0;
        for (const int seed : seeds(1)) {
            std::mt19937 random(seed);
            for (const std::string& program : randomPrograms(seed, 20)) {
                const Nest nest = checkedNest(program);
                const QString expected = interpretedResults(nest);
                std::vector<std::string> steps = stepsToTry(nest);
                std::ranges::shuffle(steps, random);
                for (const std::string& step : steps | std::views::take(20)) {
                    const Scheduled forced = must(
                        applySchedule(nest, "force " + step, {}, machine, {.findsRepairs = false}));
                    // A forced step may change the result, but its nest must still be whole.
                    const Result<ParsedProgram> printed =
                        parseProgram(printNest(*forced.nest).text);
                    QVERIFY2(printed,
                             qPrintable(errorOf(printed) + step.c_str() + "\n" + program.c_str()));
                    const bool keepsResults =
                        std::ranges::all_of(RandomControl::kArrays, [&](const char* name) {
                            return forced.nest->arrays[*nest.findArray(name)].isResult;
                        });
                    if (forced.steps[0].verdict != StepOutcome::Verdict::Proved || !keepsResults)
                        continue;
                    ++proved;
                    const QString fault = interpretedResults(*forced.nest, seed) == expected
                                              ? faultInCounts(*forced.nest)
                                              : "The results differ.";
                    QVERIFY2(fault.isEmpty(),
                             qPrintable(fault + "\n" + step.c_str() + "\n" + program.c_str()));
                }
            }
        }
        QVERIFY(proved > 20);
    }
};

TILESCOPE_TEST(ControlAgreementTest)
#include "agreement_test.moc"

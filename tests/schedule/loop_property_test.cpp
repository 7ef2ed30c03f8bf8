#include "core/base/text.h"
#include "core/ir/interpreter.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "kernels/runner/client/measure.h"
#include "tests/schedule/storage_support.h"

#include <fmt/format.h>
#include <random>
#include <ranges>

using namespace tilescope;

namespace {

using Verdict = StepOutcome::Verdict;

/// Writes random loop nests over integers, and random steps for them.
class NestWriter {
public:
    explicit NestWriter(int seed) : m_random(seed), m_isPlain(seed % 3 != 0) {}

    std::string program()
    {
        std::string text = "int A[24][24], B[24][24], C[24][24], t, s;\n";
        for (int count = number(1, 2); count > 0; --count)
            text += loop(0, number(1, 3));
        return text;
    }

    std::string step(const Nest& nest)
    {
        std::vector<PlacedStatement> statements = statementsOf(nest.body);
        std::erase_if(statements, [](const PlacedStatement& s) { return s.loops.empty(); });
        const std::vector<const Loop*> line = pick(statements).loops;
        const std::size_t depth = number(0, std::max<int>(0, static_cast<int>(line.size()) - 2));
        const std::string outer = loopLabel(nest, line[depth]->id);
        const std::string inner =
            loopLabel(nest, pick(line, std::min(depth + 1, line.size() - 1))->id);
        const std::string any = loopLabel(nest, pick(line)->id);
        const std::string storage = pick<std::string>(
            {"stage A at " + any, "stage B at " + any, "layout A 1 0", "pad B 1"});
        return pick<std::string>(
            {fmt::format("split {0} {1} a{2} b{2}", any, number(1, 4), nest.loopCount),
             fmt::format("tile {} {} by {} {}", outer, inner, number(2, 4), number(2, 3)),
             fmt::format("reorder {} {}", inner, outer), fmt::format("reorder {} {}", inner, outer),
             fmt::format("skew {} by {} {}", inner, outer, number(-2, 2)),
             fmt::format("shift {} {}", any, number(-3, 3)),
             fmt::format("collapse {} {} c{}", outer, inner, nest.loopCount),
             fmt::format("unroll_and_jam {} 2", outer), fmt::format("unroll {} 3", any),
             "reverse " + any, "fission " + any, "parallel " + any, "vectorize " + any,
             fusion(nest), fusion(nest), m_isPlain ? "reverse " + any : storage});
    }

private:
    int number(int low, int high) { return low + static_cast<int>(m_random() % (high - low + 1)); }
    bool chance(int oneIn) { return number(1, oneIn) == 1; }

    template <typename Value>
    Value pick(const std::vector<Value>& choices, std::size_t from = 0)
    {
        return choices[number(static_cast<int>(from), static_cast<int>(choices.size()) - 1)];
    }

    std::string fusion(const Nest& nest)
    {
        std::vector<std::string> steps;
        const auto addNeighbours = [&](const Block& block) {
            for (std::size_t at = 1; at < block.size(); ++at)
                if (block[at - 1].as<Loop>() && block[at].as<Loop>())
                    steps.push_back(fmt::format("fuse {} {}",
                                                loopLabel(nest, block[at - 1].as<Loop>()->id),
                                                loopLabel(nest, block[at].as<Loop>()->id)));
        };
        addNeighbours(nest.body);
        forEach<Loop>(nest.body, [&](const Loop& around) { addNeighbours(around.body); });
        return steps.empty() ? "# nothing to fuse" : pick(steps);
    }

    std::string variable(int depth) { return {"ijk"[number(0, depth - 1)]}; }

    /// Every variable stays within 0 to 7.
    std::string header(int depth)
    {
        const char v = "ijk"[depth];
        std::string low = std::to_string(number(0, 1));
        std::string high = std::to_string(number(3, 5));
        if (const int shape = number(1, 8); depth > 0 && shape == 1)
            low = variable(depth) + (chance(3) ? " / 2" : "");
        else if (depth > 0 && shape == 2)
            high = variable(depth);
        else if (depth > 0 && shape == 3)
            high = fmt::format("min({} + 2, 6)", variable(depth));
        const int stride = chance(6) ? number(2, 3) : 1;
        return chance(6) ? fmt::format("for (int {0} = {2}; {0} >= {1}; {0} -= {3})", v, low, high,
                                       stride)
                         : fmt::format("for (int {0} = {1}; {0} <= {2}; {0} += {3})", v, low, high,
                                       stride);
    }

    std::string loop(int depth, int deepest)
    {
        std::string body = depth + 1 < deepest ? loop(depth + 1, deepest) : statement(depth + 1);
        if (chance(4))
            body = statement(depth + 1) + body;
        if (chance(5))
            body +=
                depth + 1 < deepest && chance(2) ? loop(depth + 1, deepest) : statement(depth + 1);
        if (chance(8))
            body = fmt::format("if ({}) {{\n{}}}\n", condition(depth + 1), body);
        if (!m_isPlain && chance(2)) {
            const std::string name = pick<std::string>({"t", "s", fmt::format("u{}", depth)});
            const std::string first = element(depth + 1);
            body = fmt::format("{}{} = {};\n{}{} += {} % 5;\n", name.size() > 1 ? "int " : "", name,
                               first, body, element(depth + 1), name);
        }
        return header(depth) + " {\n" + body + "}\n";
    }

    std::string condition(int depth)
    {
        const std::string a = variable(depth);
        const std::string b = variable(depth);
        if (!m_isPlain && chance(2))
            return element(depth) + " > 0";
        return pick<std::string>(
            {a + " != 2", a + " + " + b + " < 6", a + " % 2 == 0", a + " < 2 || " + b + " > 3"});
    }

    std::string subscript(int depth, int dimension)
    {
        const std::string v =
            chance(4) ? variable(depth) : std::string{"ijk"[std::max(0, depth - 2 + dimension)]};
        const std::string w = variable(depth);
        if (!m_isPlain && chance(12))
            return fmt::format("abs(C[{}][0]) % 5", v);
        if (chance(5))
            return pick<std::string>(
                {"2 * " + v, "8 - " + v, v + " + " + w, v + " / 2", v + " % 3", "2"});
        return fmt::format("{} + {}", v, chance(2) ? 1 : number(0, 2));
    }

    std::string element(int depth)
    {
        const auto array = pick<std::string>({"A", "B", "C"});
        const std::string row = subscript(depth, 0);
        return fmt::format("{}[{}][{}]", array, row, subscript(depth, 1));
    }

    /// The remainders keep values from overflowing.
    std::string statement(int depth)
    {
        const std::string target = element(depth);
        const std::string a = element(depth);
        const std::string b = !m_isPlain && chance(4) ? "t" : element(depth);
        return fmt::format("{} {} (3 * {} - {} + {}) % 101;\n", target, chance(3) ? "+=" : "=", a,
                           b, "ijk"[depth - 1]);
    }

    std::mt19937 m_random;
    bool m_isPlain; ///< It has no scalars, and nothing depends on data.
};

using InstanceName = std::pair<std::string, std::vector<std::int64_t>>;

/// A run of a nest, with who touched what.
struct Enumeration {
    struct Use {
        InstanceName instance;
        bool isWrite = false;
        bool isSum = false;
    };
    struct Moment {
        int position = 0;
        std::vector<std::pair<const Loop*, std::int64_t>> loops;
    };

    explicit Enumeration(const Nest& nest)
    {
        const std::vector<PlacedStatement> statements = statementsOf(nest.body);
        Interpreter interpreter(nest);
        while (const Executed* executed = must(interpreter.next())) {
            const Statement* statement = executed->statement;
            if (!statement)
                continue;
            InstanceName instance{statement->name, {}};
            for (const Index& coordinate : statement->origin)
                instance.second.push_back(coordinate.evaluate(interpreter.variables()));
            Moment moment{runs++};
            for (const Loop* loop :
                 std::ranges::find(statements, statement, &PlacedStatement::statement)->loops)
                moment.loops.emplace_back(loop, interpreter.variables()[loop->id]);
            moments[instance] = moment;
            for (const Touch& touch : executed->touches)
                uses[{nest.arrays[touch.reference->array].name, touch.element}].push_back(
                    {instance, touch.isWrite,
                     statement->op == Operator::Add && touch.reference == &statement->target});
        }
    }

    [[nodiscard]] bool runAtOnce(const InstanceName& a, const InstanceName& b) const
    {
        const auto& first = moments.at(a).loops;
        const auto& second = moments.at(b).loops;
        const auto [x, y] = std::ranges::mismatch(first, second);
        return x != first.end() && y != second.end() && x->first == y->first &&
               x->first->mode != Loop::Mode::Serial;
    }

    int runs = 0;
    std::map<InstanceName, Moment> moments;
    std::map<std::pair<std::string, std::int64_t>, std::vector<Use>> uses; ///< In order.
};

/// Whether the step breaks any pair of uses of one element, or else the witness's very pair.
bool breaksPair(const Enumeration& before, const Enumeration& after, const Witness* witness)
{
    const auto isWitness = [&](const auto& cell, const Enumeration::Use& a,
                               const Enumeration::Use& b) {
        return cell == std::pair(witness->array, witness->element[0] * 24 + witness->element[1]) &&
               a.instance == InstanceName(witness->source.statement, witness->source.iteration) &&
               b.instance == InstanceName(witness->sink.statement, witness->sink.iteration) &&
               a.isWrite == (witness->kind != Witness::Kind::Anti) &&
               b.isWrite == (witness->kind != Witness::Kind::Flow);
    };
    for (const auto& [cell, uses] : before.uses) {
        for (auto a = uses.begin(); a != uses.end(); ++a) {
            for (auto b = a + 1; b != uses.end(); ++b) {
                if (!a->isWrite && !b->isWrite)
                    continue;
                const bool races = after.runAtOnce(a->instance, b->instance);
                const bool swaps =
                    !(a->isSum && b->isSum) &&
                    after.moments.at(b->instance).position < after.moments.at(a->instance).position;
                if ((races || swaps) &&
                    (!witness || isWitness(cell, *a, *b) || (races && isWitness(cell, *b, *a))))
                    return true;
            }
        }
    }
    return false;
}

/// What is wrong with the verdict on a step, by running the nest before and after it; or "".
QString faultOfVerdict(const Nest& nest, const StepOutcome& outcome)
{
    const Scheduled unproved =
        must(applySchedule(nest, outcome.text, {}, {"cpu", Cpu{}}, {.proves = false}));
    const Enumeration before(nest);
    const Enumeration after(*unproved.nest);
    if (before.runs != after.runs ||
        !std::ranges::equal(std::views::keys(before.moments), std::views::keys(after.moments)))
        return "other instances run";
    if (breaksPair(before, after, nullptr) != (outcome.verdict == Verdict::Refused))
        return outcome.problem
                   ? "refused for nothing: " + QString::fromStdString(outcome.problem->text())
                   : "proved, but illegal";
    if (outcome.verdict == Verdict::Refused &&
        !(outcome.witness && breaksPair(before, after, &*outcome.witness)))
        return "false witness: " + QString::fromStdString(outcome.problem->text());
    return {};
}

/// A random program, and those of some random steps that were proved.
struct RandomCase {
    RandomCase(int seed, bool checksVerdicts) : writer(seed), program(writer.program())
    {
        auto nest = Staged(program, "").scheduled.nest;
        const bool isPlain = seed % 3 != 0;
        for (int count = 0; count < 7 && fault.isEmpty(); ++count) {
            const std::string step = writer.step(*nest);
            const Scheduled next = must(
                applySchedule(*nest, step, {}, {"cpu", Cpu{}}, {.findsRepairs = checksVerdicts}));
            if (next.steps.empty() || next.steps.front().verdict == Verdict::Invalid)
                continue;
            const StepOutcome& outcome = next.steps.front();
            if (checksVerdicts)
                check(*nest, outcome, isPlain);
            if (outcome.verdict == Verdict::Proved || !fault.isEmpty())
                schedule += step + "\n";
            ++(outcome.verdict == Verdict::Proved ? proved : refused);
            nest = next.nest;
        }
    }

    void check(const Nest& nest, const StepOutcome& outcome, bool isPlain)
    {
        if (isPlain)
            fault = faultOfVerdict(nest, outcome);
        if (fault.isEmpty() && outcome.verdict == Verdict::Proved)
            fault = Staged(program, schedule + outcome.text).fault();
        for (const Repair& repair : outcome.repairs) {
            const Staged repaired(program, schedule + joined(repair.steps, "\n"));
            fault += repaired.problem() + repaired.fault();
            ++repairs;
        }
    }

    [[nodiscard]] QString report(int seed, const QString& what) const
    {
        return QString("seed %1:\n%2\n%3\n%4")
            .arg(seed)
            .arg(program.c_str(), schedule.c_str(), what);
    }

    NestWriter writer;
    std::string program;
    std::string schedule;
    QString fault;
    int proved = 0;
    int refused = 0;
    int repairs = 0;
};

/// TILESCOPE_SEEDS asks for a longer run.
int seedCount(int usual)
{
    return std::max(usual, qEnvironmentVariableIntValue("TILESCOPE_SEEDS"));
}

} // namespace

class LoopPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void verdictsAgreeWithEnumeration()
    {
        const int seeds = seedCount(20);
        int proved = 0;
        int refused = 0;
        int repairs = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            const RandomCase trial(seed, true);
            if (!trial.fault.isEmpty())
                QTest::qFail(qPrintable(trial.report(seed, trial.fault)), __FILE__, __LINE__);
            proved += trial.proved;
            refused += trial.refused;
            repairs += trial.repairs;
        }
        qInfo("%d steps proved, %d refused, %d repairs", proved, refused, repairs);
        QVERIFY2(proved > seeds && refused > seeds / 2 && repairs > seeds / 10,
                 "too few steps of one kind to test anything");
    }

    void compiledCodeAgreesWithTheInterpreter()
    {
        const RunOptions options{
            .inputs = {Inputs::Kind::Ramp}, .threads = 2, .timesLibrary = false};
        for (int seed = 1; seed <= seedCount(4); ++seed) {
            const RandomCase trial(seed, false);
            const Staged staged(trial.program, trial.schedule);
            const Result<Measurement> run = measure(staged.original, staged.nest(), options);
            QVERIFY2(run && run->verdict == Measurement::Verdict::Correct,
                     qPrintable(trial.report(seed, errorOf(run))));
            Interpreter interpreter(staged.original, {.inputs = options.inputs});
            must(interpreter.runToEnd());
            for (const auto& [name, checksum] : run->checksums) {
                double expected = 0;
                for (double weight = 0;
                     const double value : interpreter.valuesOf(*staged.original.findArray(name)))
                    expected += ++weight * value;
                QVERIFY2(checksum == expected, qPrintable(trial.report(seed, name.c_str())));
            }
            QVERIFY(!run->checksums.empty());
        }
    }
};

TILESCOPE_TEST(LoopPropertyTest)

#include "loop_property_test.moc"

#include "core/ir/interpreter.h"
#include "tests/kernels/variant.h"

#include <set>
#include <utility>

using namespace tilescope;

namespace {

/// "D 0..99", for each array whose range is not the usual one.
QString rangesOf(const std::string& program)
{
    QStringList found;
    const Variant variant(program);
    for (const Array& array : variant.study().original->arrays)
        for (const InputRange& range : array.inputRanges)
            if (range != InputRange())
                found
                    << QString("%1 %2..%3").arg(array.name.c_str()).arg(range.low).arg(range.high);
    return found.join(", ");
}

/// An expression of D, E, the scalar j and i, which may or may not make a good subscript.
std::string randomSubscript(std::mt19937& random, int depth)
{
    const auto inner = [&] { return randomSubscript(random, depth - 1); };
    const std::string number = std::to_string(randomFrom(random, 1, 40));
    if (depth == 0)
        return std::array<std::string, 5>{"D[i]", "E[i]", "j", "i", number}.at(random() % 5);
    const std::string a = inner();
    const std::string b = random() % 2 == 0 ? inner() : number;
    constexpr std::array kForms{"({0} + {1})",
                                "({0} - {1})",
                                "({0} * {1})",
                                "({0} / {1})",
                                "({0} % {1})",
                                "({0} & {1})",
                                "({0} ^ {1})",
                                "min({0}, {1})",
                                "max({0}, {1})",
                                "abs({0})",
                                "({0} >> 1)",
                                "(char)({0} * 3)",
                                "E[{0}]",
                                "(int)({0} * 0.3f)",
                                "({0} < {1} ? {0} : 2)",
                                "(unsigned){0}",
                                "({0} != 0 ? 50 / {0} : {1})"};
    return fmt::format(fmt::runtime(kForms.at(random() % kForms.size())), a, b);
}

} // namespace

class InputRangesTest : public QObject {
    Q_OBJECT
private slots:
    void indexArraysGetTheirWholeRange_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("ranges");
        const auto row = [](const char* name, const char* body, const char* ranges) {
            QTest::newRow(name) << body << ranges;
        };
        row("no subscript", "Y[i] = X[i] + D[i];", "");
        row("gather", "Y[i] = X[D[i]];", "D 0..999");
        row("scatter", "X[D[i]] += Y[i];", "D 0..999");
        row("shorter than the usual range", "Y[i] = T[D[i]];", "D 0..3");
        row("the shortest of two", "Y[i] = X[D[i]] + Y[D[i]];", "D 0..99");
        row("limited by its type", "Y[i] = X[B[i]];", "B 0..255");
        row("through a scalar", "int j = D[i]; Y[i] = X[j - 1];", "D 1..1000");
        row("through an array", "Y[i] = X[E[D[i]]];", "D 0..199, E 0..999");
        row("through a copy", "E[i] = 2 * D[i]; Y[i] = X[E[i]];", "D 0..499, E 0..999");
        row("a chain of links", "p = E[p]; Y[i] = p;", "E 0..199");
        row("scaled", "Y[i] = X[3 * D[i] + 1];", "D 0..332");
        row("far from zero", "Y[i] = X[D[i] - 500];", "D 500..1499");
        row("beside a counter", "Y[i] = X[i + D[i]];", "D 0..900");
        row("remainder", "X[D[i] % 16] += 1;", "D 0..999");
        row("mask", "Y[D[i] & 63] += 1;", "D 0..99");
        row("two dimensions", "Y[i] = M[D[i]][E[i]];", "D 0..19, E 0..29");
        row("guarded", "int j = D[i]; if (j >= 0 && j < 1000) Y[i] = X[j];", "D 0..999");
        row("clamped", "Y[i] = X[max(0, min(D[i], 999))];", "D 0..999");
        row("a float", "X[(int)Y[i]] = 1;", "Y 0..999");
        row("a field", "Y[i] = X[S[i].to] * S[i].weight;", "S 0..999");
        row("also a divisor", "Y[i] = X[D[i]] + 100 / D[i];", "D 1..999");
        row("also a shift", "Y[i] = X[D[i]] + (1 << D[i]);", "D 0..31");
        row("a running sum", "p += D[i]; Y[i] = X[p];", "");
        row("decides how far a counter runs", "if (D[i] > 6) p += 1; Y[p] = X[D[i]];", "");
    }

    void indexArraysGetTheirWholeRange()
    {
        QFETCH(QString, body);
        QFETCH(QString, ranges);
        QCOMPARE(rangesOf("int D[100], E[200]; unsigned char B[100];"
                          "struct Edge { int to; float weight; } S[100];"
                          "float X[1000], Y[100], T[4], M[20][30]; int p = 0;"
                          "for (i = 0; i < 100; i++) {" +
                          body.toStdString() + "}"),
                 ranges);
    }

    void eachKindOfInputsKeepsItsMeaning()
    {
        const Variant variant("int D[1000], X[100], Y[1000];"
                              "for (i = 0; i < 1000; i++) Y[i] = X[D[i]];");
        const auto valuesOf = [&](Inputs::Kind kind) {
            return Interpreter(*variant.study().original, {{kind}}).valuesOf(0);
        };
        const std::vector<double> drawn = valuesOf(Inputs::Kind::Random);
        QCOMPARE(std::set(drawn.begin(), drawn.end()).size(), 100U);
        QCOMPARE(std::ranges::max(drawn), 99);
        QCOMPARE(valuesOf(Inputs::Kind::Sorted).at(735), 73);
        QCOMPARE(valuesOf(Inputs::Kind::Ramp).at(735), 1);
    }

    void noProgramThatRunsOnTheUsualValuesStopsOnItsRanges()
    {
        std::mt19937 random(1);
        int widened = 0;
        for (int round = 0; round < 300; ++round) {
            const std::array parts{randomSubscript(random, 1), randomSubscript(random, 1),
                                   randomSubscript(random, 2)};
            const Result<Study> study = prepareStudy(
                {.machine = must(chooseMachine("desktop")),
                 .program = fmt::format("int D[60], E[60], X[300]; int j = 0;"
                                        "for (i = 0; i < 60; i++) {{ if ({} > {}) j = {}; "
                                        "X[{}] += 1; }}",
                                        parts[0], randomFrom(random, 0, 9), parts[1], parts[2])},
                Scale::Real);
            if (!study)
                continue;
            Nest usual = *study->original;
            for (Array& array : usual.arrays)
                widened += std::exchange(array.inputRanges, {}).empty() ? 0 : 1;
            for (std::uint64_t seed = 1; seed <= 3; ++seed)
                if (Interpreter(usual, {{.seed = seed}}).runToEnd())
                    QVERIFY2(Interpreter(*study->original, {{.seed = seed}}).runToEnd(),
                             study->experiment.program.c_str());
        }
        QVERIFY(widened > 100);
    }
};

TILESCOPE_TEST(InputRangesTest)
#include "input_ranges_test.moc"

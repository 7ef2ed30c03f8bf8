// A run's reference comes from our own parse, so only a C compiler can tell whether that is right.

#include "core/base/os/process.h"
#include "core/ir/interpreter.h"
#include "core/ir/math_functions.h"
#include "core/ir/printer.h"
#include "core/parse/parser.h"
#include "tests/kernels/variant.h"
#include "tests/support/random_c.h"

#include <QTemporaryDir>

using namespace tilescope;

namespace {

/// Loops that read `RandomC::inputs` and write `O`.
struct Sample {
    std::string outputType;
    std::string loops;

    [[nodiscard]] std::vector<std::string> arrays() const
    {
        std::vector<std::string> all = RandomC::inputs();
        all.insert(all.end(), {outputType + " O", "unsigned Low"});
        return all;
    }

    [[nodiscard]] std::string declarations() const
    {
        return fmt::format("{}[12];\n", fmt::join(arrays(), "[12]; "));
    }

    /// Results are compared as doubles, so `Low` gets the bits that a double would lose.
    [[nodiscard]] std::string code() const
    {
        const bool isReal = outputType == "float" || outputType == "double";
        return loops + (isReal ? "\n" : "\nfor (int n = 0; n < 12; n++) Low[n] = O[n];\n");
    }
};

std::string numberText(double number)
{
    return std::isnan(number) ? "nan " : fmt::format("{:.17g} ", number + 0.0);
}

/// What each sample leaves in its results when the C compiler compiles its text, a line each.
QStringList resultsOfCompiler(const std::vector<Sample>& samples)
{
    std::string source = R"(
        #include <limits.h>
        #include <math.h>
        #include <stdbool.h>
        #include <stdint.h>
        #include <stdio.h>
        #include <stdlib.h>
        #define min(a, b) ((a) < (b) ? (a) : (b))
        #define max(a, b) ((a) > (b) ? (a) : (b))
        static void show(double x) { printf(x != x ? "nan " : "%.17g ", x + 0.0); }
        int main(void) {)";
    for (const Sample& sample : samples) {
        source += "\n#undef K\n{" + sample.declarations() + "for (int n = 0; n < 12; n++) {";
        for (const std::string& array : sample.arrays())
            source += array.substr(array.rfind(' ')) + "[n] = n % 7 + 1;";
        source += "}\n" + sample.code() +
                  "for (int n = 0; n < 12; n++) show(O[n]), show(Low[n]); puts(\"\"); }";
    }
    const QTemporaryDir folder;
    const os::ProcessResult shell =
        os::runProcess(
            {"sh", "-c",
             "cc -x c -w -fwrapv -fsigned-char -ffp-contract=off -fno-builtin - -lm && ./a.out"},
            {source + "}\n", folder.path().toStdString()})
            .value();
    if (!shell.exit.isSuccess())
        qWarning("%s", shell.errors.c_str());
    return QString::fromStdString(shell.output).split('\n', Qt::SkipEmptyParts);
}

QString resultsOf(const Nest& nest)
{
    Interpreter interpreter(nest, {.inputs = {.kind = Inputs::Kind::Ramp}});
    if (const auto ran = interpreter.runToEnd(); !ran)
        return errorOf(ran);
    std::string text;
    for (int element = 0; element < RandomC::kElements; ++element)
        for (const char* name : {"O", "Low"})
            text += numberText(interpreter.valueAt(nest.findArray(name).value(), element));
    return QString::fromStdString(text);
}

/// The samples on which we differ from the compiler, as they are written or as we print them.
QString disagreements(const std::vector<Sample>& samples)
{
    const QStringList expected = resultsOfCompiler(samples);
    if (expected.size() != std::ssize(samples))
        return "The compiled samples did not run to their end.";
    QString found;
    for (qsizetype at = 0; at < expected.size(); ++at) {
        std::string text = samples[at].declarations() + samples[at].code();
        for (int round = 0; round < 2; ++round) {
            const auto parsed = parseProgram(text);
            const QString got = parsed ? resultsOf(parsed->nest) : errorOf(parsed);
            if (got != expected[at]) {
                found += QString("\n%1\n got %2\nwant %3\n").arg(text.c_str(), got, expected[at]);
                break;
            }
            text = printNest(parsed->nest).text;
        }
    }
    return found;
}

/// C leaves it undefined what happens to an int that overflows in a test or a constant, and a long.
bool overflows(const std::string& text)
{
    const auto parsed = parseProgram(text);
    return !parsed ? errorOf(parsed).contains("number is too large")
                   : std::ranges::any_of(parsed->notes, [](const Diagnostic& note) {
                         return note.text().find("computed as a long") != std::string::npos;
                     });
}

/// What is wrong with the code that we generate when all outer loops have the mode, or "". The
/// interpreter is the oracle here, since the other tests hold it to the compiler.
QString faultInCode(const std::string& program, Loop::Mode mode)
{
    Nest marked = must(parseProgram(program)).nest;
    for (Node& node : marked.body) {
        if (auto* loop = node.as<Loop>()) {
            loop->mode = mode;
            loop->binding = {"thread"};
        }
    }
    const Variant variant(printNest(marked).text);
    const Result<Measurement> run = variant.run();
    const bool lacksCuda =
        mode == Loop::Mode::Bound && !run && run.error().kind == Diagnostic::Kind::Missing;
    return lacksCuda ? "" : variant.faultIn(run);
}

constexpr std::array kModes{Loop::Mode::Serial, Loop::Mode::Vector, Loop::Mode::Bound};

std::string callOf(std::string_view name, const MathFunction& function)
{
    const std::array arguments{"D[i] * 0.3 - 0.71", "A5[i] - 3", "F[i]"};
    return fmt::format("{}({})", name,
                       fmt::join(std::span(arguments).first(function.parameters.size()), ", "));
}

} // namespace

class GccAgreementTest : public QObject {
    Q_OBJECT
private slots:
    void interpretsRandomExpressions()
    {
        for (const int seed : seeds(1)) {
            RandomC random(seed);
            std::vector<Sample> samples;
            for (int count = 0; count < 400; ++count) {
                Sample sample{random.anyType()};
                sample.loops = random.loop("O", sample.outputType);
                if (!overflows(sample.declarations() + sample.code()))
                    samples.push_back(sample);
            }
            QVERIFY(samples.size() > 350);
            const QString found = disagreements(samples);
            QVERIFY2(found.isEmpty(), qPrintable(found));
        }
    }

    void generatesCodeForRandomExpressions()
    {
        for (const int seed : seeds(1)) {
            RandomC random(1000 + seed);
            std::string program = Sample{"int"}.declarations();
            for (int count = 0; count < 40; ++count) {
                const std::string type = random.anyType();
                const std::string name = fmt::format("O{}", count);
                const std::string loop =
                    fmt::format("{} {}[12];\n{{\n{}}}\n", type, name, random.loop(name, type));
                if (overflows(Sample{"int"}.declarations() + loop))
                    continue;
                program += loop;
            }
            for (const Loop::Mode mode : kModes) {
                const QString fault = faultInCode(program, mode);
                QVERIFY2(fault.isEmpty(), qPrintable(fault + "\n" + program.c_str()));
            }
        }
    }

    void generatesCodeForEveryMathFunction()
    {
        std::string program = Sample{"int"}.declarations();
        int count = 0;
        const auto add = [&](const std::string& value) {
            program += fmt::format("float R{0}[12]; for (int i = 0; i < 12; i++) {{ float r = {1}; "
                                   "R{0}[i] = isfinite(r) ? fabsf(r) : 9; }}\n",
                                   count++, value);
        };
        for (const auto& [name, function] : mathFunctions())
            add(callOf(name, function));
        // The root is NaN for some elements, which each of these treats in its own way.
        for (const char* name : {"fmaxf", "fminf", "max", "min", "isunordered", "islessgreater"}) {
            add(fmt::format("{}(1, sqrtf(F[i] - 4))", name));
            add(fmt::format("{}(sqrtf(F[i] - 4), 1)", name));
        }
        add("fpclassify(F[i] * 4e-39f) + isinf(-1 / (F[i] - 2)) + labs(A7[i] - 4) + isnan(NAN)");
        for (const Loop::Mode mode : kModes)
            QCOMPARE(faultInCode(program, mode), "");
    }

    void interpretsEveryMathFunction()
    {
        std::vector<Sample> samples;
        for (const auto& [name, function] : mathFunctions())
            if (!function.isGeneric)
                samples.push_back({"double", "for (int i = 0; i < 12; i++) O[i] = " +
                                                 callOf(name, function) + ";"});
        const std::string special = "float X[12] = {0, -0.0f, 1e-40f, 1, -2, INFINITY, -INFINITY, "
                                    "NAN}; for (int i = 0; i < 12; i++) ";
        for (const char* call :
             {"isnan(X[i])", "isinf(X[i])", "isfinite(X[i])", "isnormal(X[i])",
              "isnormal((double)X[i])", "fpclassify(X[i]) == FP_SUBNORMAL", "fpclassify(X[i])",
              "!signbit(X[i])", "isunordered(X[i], 1.0)", "islessgreater(X[i], 1.0)",
              "islessequal(X[i], 1.0)", "isnan(X[i] + nan(\"\"))"})
            samples.push_back({"int", special + "O[i] = !!(" + call + ");"});
        for (const char* statement :
             {"{ double w; O[i] = modf(D[i] * -0.7, &w); O[i] += 10 * w; }",
              "{ O[i] = modff(F[i] / 3, &F[11]); Low[i] = F[11]; }",
              "{ int e; double m = frexp(D[i] * (i - 3) / 9, &e); O[i] = m + 10 * e; }",
              "{ int q; O[i] = remquof(F[i] * (i - 4), 1.5f, &q); O[i] += 10 * (q % 8); }"})
            samples.push_back({"double", std::string("for (int i = 0; i < 12; i++) ") + statement});
        const QString found = disagreements(samples);
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }

    void interpretsDeclarationsAndLoops()
    {
        const std::string each = "for (int i = 0; i < 12; i++) ";
        const std::vector<Sample> samples{
            {"long", "for (long i = 0; i < 100000; i++) O[0] += i * i;"},
            {"long", "long i; for (i = 99990; i < 100000; i++) O[0] += i * i;"},
            {"long", "long end; for (int i = 0; i < 3; i++) { end = i + 2; for (int j = 0; j < "
                     "end; j++) O[j] += end * 2000000000; }"},
            {"int", "for (unsigned i = 0; i < 12; i++) if (i - 1 < 9) O[i] = 100;"},
            {"int", "for (size_t i = 0; i < 12; i++) if (i - 1 < 9) O[i - 1] = 100;"},
            {"int", "for (size_t i = 0; i < 12; i++) { if (i == 0) continue; for (size_t j = i - "
                    "1; j < 12; j++) O[j]++; }"},
            {"int", "for (size_t i = 0; i < 12; i++) for (size_t j = i > 2 ? i - 2 : 0; j <= i; "
                    "j++) O[i] += A5[j];"},
            {"int", "for (unsigned i = 0; i < 12; i++) { size_t lo = i < 2 ? 0 : i - 2; for "
                    "(size_t j = lo; j <= i; j++) O[i] += A5[j]; }"},
            {"int", "for (int i = -1; i < 10u; i++) O[0]++;"},
            {"int", "for (unsigned i = 12; i > 0; i += -1) O[i - 1] = i;"},
            {"int", each + "O[(unsigned)(i - 1) % 12] = i;"},
            {"int", each + "{ unsigned char c = 50 * i; O[c % 12] += c; }"},
            {"int", each + "{ static int s = 5, t; s += A5[i]; t++; O[i] = s * t; }"},
            {"int", each + "for (int j = 0; j < 2; j++) { static short w[3] = {7}; O[i] += w[i % "
                           "3]; w[i % 3] += j + 1; }"},
            {"int", each + "{ bool b = A5[i] & 4; b += 1 - i; O[i] = b + (bool)0.5; }"},
            {"double", each + "O[i] = abs(D[i] - 3.5);"},
            {"int", "const int N = 4; { const int N = 8; O[N] = N; } O[N] = N;"},
            {"int", "typedef int T; { typedef float T; T x = 1.5; O[0] = 2 * x; } T y = 1.5; O[1] "
                    "= 2 * y;"},
            {"int", "struct { int a, b; } p = {5}; O[0] = p.a + 100 * p.b;"},
            {"int", "int t = 1; t++; " + each +
                        "{ if (i < 3) continue; else { int t = 50; O[i] = t; } O[i] += t; }"},
            {"int", "int k; for (int t = 0; t < 3; t++) { k = t; O[k] = 9; for (k = 5; k < 7; k++) "
                    "O[k]++; }"},
            {"float", "O[0] = 16777217L * 68719476736 + 1; O[1] = (size_t)1e19 / 3;"},
            {"long", "O[0] = LONG_MIN; O[1] = UINT_MAX + 1; O[2] = SIZE_MAX / 2; O[3] = -INT_MAX - "
                     "1 < 0u;"}};
        const QString found = disagreements(samples);
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }
};

TILESCOPE_TEST(GccAgreementTest)
#include "gcc_agreement_test.moc"

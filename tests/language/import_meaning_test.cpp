// An imported file computes what gcc makes of the same file, or it is refused at the right line.

#include "app/document/c_import.h"
#include "core/base/os/process.h"
#include "core/ir/interpreter.h"
#include "core/parse/parser.h"
#include "tests/support/test.h"

#include <QStandardPaths>
#include <QTemporaryDir>
#include <random>

using namespace tilescope;

namespace {

const char* const kPrelude = "#include <assert.h>\n#include <math.h>\n#include <stdio.h>\n"
                             "#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
                             "#define EACH for (int i = 0; i < 8; i++)\n"
                             "int A[8], B[8], M[4][4]; double R[8];\n";

/// For gcc alone: gives the arrays the ramp before `main`, and prints them after it.
const char* const kWitness = R"(
__attribute__((constructor)) static void ramp(void) {
    for (int e = 0; e < 16; e++)
        R[e % 8] = A[e % 8] = B[e % 8] = e % 8 % 7 + 1, M[e / 4][e % 4] = e % 7 + 1;
}
__attribute__((destructor)) static void show(void) {
    for (int e = 0; e < 8; e++) fprintf(stderr, "A %d\nB %d\nR %.17g\n", A[e], B[e], R[e]);
    for (int e = 0; e < 16; e++) fprintf(stderr, "M %d\n", M[e / 4][e % 4]);
})";

using Arrays = std::map<std::string, std::vector<double>>;

void same(const char* name, const char* text, const char* define = "")
{
    QTest::newRow(name) << QByteArray(text) << QString(define);
}

/// The line to blame has `/*!*/`.
void refused(const char* name, const char* text, const char* words)
{
    QTest::newRow(name) << QByteArray(text) << QString(words);
}

void addColumns()
{
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("detail");
}

/// A `main` that works out the kernel's arguments and a global in roundabout ways.
QByteArray randomProgram(int seed)
{
    std::mt19937 random(seed);
    const auto pick = [&](std::initializer_list<const char*> words) {
        return QString(words.begin()[random() % words.size()]);
    };
    const auto variable = [&] { return pick({"n", "k", "g", "x"}); };
    QString steps;
    for (int step = 0; step < 5; ++step) {
        QString text = pick({"@ = @ + #;", "@ = @ / #;", "@ += #;", "@ *= 1.5;", "@++;", "--@;",
                             "@ = #;", "@ = twice(@);", "@ = n > # ? @ : #;", "bump();",
                             "set(&n, @);", "p = &g;", "*p = *p + #;", "@ = (char)(@ * 50);",
                             "{ int n = #; g += n; }", "@ = (@ = #, @ + 1);", "k = next();",
                             "if (@ > #) @ = #;", "for (int t = 0; t < #; t++) @ += t;"});
        while (text.contains('@'))
            text.replace(text.indexOf('@'), 1, variable());
        while (text.contains('#'))
            text.replace(text.indexOf('#'), 1, pick({"2", "3", "5"}));
        steps += text + '\n';
    }
    return QString(
               "int g = 4;\nint twice(int v) { return 2 * v; }\nvoid bump(void) { g++; }\n"
               "int next(void) { static int last = 1; last += 2; return last; }\n"
               "void set(int* to, int v) { *to = v - 1; }\n"
               "void kernel(int n, short k, double x) { EACH R[i] = n * i + k * 100 + g * x; }\n"
               "int main(void) { int n = 8; short k = 3; float x = 2.5; int* p = &n;\n"
               "%1kernel(n, k, x); }")
        .arg(steps)
        .toUtf8();
}

} // namespace

class ImportMeaningTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString write(const QString& name, const QByteArray& text)
    {
        QFile file(m_folder.filePath(name));
        if (!file.open(QFile::WriteOnly) || file.write(text) != text.size())
            throw std::runtime_error("Cannot write a test file.");
        return file.fileName();
    }

    Result<ImportedC> imported(const QByteArray& text, const QString& defines = {})
    {
        ImportOptions options{.function = text.contains("kernel(") ? "kernel" : ""};
        for (const QString& define : defines.split(' ', Qt::SkipEmptyParts))
            options.defines.push_back(define.toStdString());
        return importC(write("file.c", kPrelude + text).toStdString(), options);
    }

    Arrays byGcc(const QByteArray& text)
    {
        const char* main = text.contains("main(") ? "" : "\nint main(void) { kernel(); }";
        const QString source = write("oracle.c", kPrelude + text + main + kWitness);
        const std::string program = m_folder.filePath("oracle").toStdString();
        if (!os::runProcess({"gcc", "-w", source.toStdString(), "-o", program, "-lm"})
                 .value()
                 .exit.isSuccess())
            throw std::runtime_error("gcc does not compile the file.");
        const auto printed = QByteArray::fromStdString(os::runProcess({program}).value().errors);
        Arrays arrays;
        for (const QByteArray& line : printed.trimmed().split('\n'))
            arrays[line.left(1).toStdString()].push_back(line.mid(2).toDouble());
        return arrays;
    }

    /// `oracle` is the file with any macros from the command line written into it.
    void compare(const Experiment& experiment, const QByteArray& oracle)
    {
        const char* program = experiment.program.c_str();
        const auto parsed = parseProgram(program, experiment.parameters);
        QVERIFY2(parsed, qPrintable(errorOf(parsed) + "\n" + program));
        Interpreter interpreter(parsed->nest, {.inputs = {Inputs::Kind::Ramp}});
        must(interpreter.runToEnd());
        const Arrays expected = byGcc(oracle);
        QCOMPARE(expected.size(), 4);
        for (const auto& [name, values] : expected) {
            const auto array = parsed->nest.findArray(name);
            const auto ours = array ? interpreter.valuesOf(*array) : std::vector<double>();
            for (std::size_t at = 0; at < values.size(); ++at) {
                const double value = at < ours.size() ? ours[at] : static_cast<double>(at % 7 + 1);
                QVERIFY2(value == values[at],
                         qPrintable(QString("%1[%2] is %3, and %4 by gcc, in\n%5\n%6")
                                        .arg(name.c_str())
                                        .arg(at)
                                        .arg(value)
                                        .arg(values[at])
                                        .arg(program, oracle)));
            }
        }
    }

    void checkSame()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, detail);
        const Experiment experiment = must(imported(text, detail)).experiment;
        // `-D N=4` stands for the file with `/*N*/4` in place of `/*N*/8`.
        for (const QString& define : detail.split(' ', Qt::SkipEmptyParts)) {
            const QByteArray mark = "/*" + define.section('=', 0, 0).toUtf8() + "*/";
            text.replace(text.indexOf(mark) + mark.size(), 1, define.section('=', 1).toUtf8());
        }
        compare(experiment, text);
    }

    void checkRefused()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, detail);
        const auto result = imported(text);
        QVERIFY2(!result, result ? result->experiment.program.c_str() : "");
        QVERIFY2(errorOf(result).contains(detail), qPrintable(errorOf(result)));
        QCOMPARE(result.error().kind, Diagnostic::Kind::BadInput);
        const QByteArray file = kPrelude + text;
        QCOMPARE(result.error().span.line, file.left(file.indexOf("/*!*/")).count('\n') + 1);
    }

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("gcc").isEmpty())
            QSKIP("gcc, which these tests compare with, is not installed.");
    }

    void cutsOnlyWhatChangesNothing_data()
    {
        addColumns();
        same("statements before, between and after the loops",
             "int main(void) { puts(\"go\"); A[0] = 50; int s = A[1]; EACH s += A[i]; "
             "puts(\"half\");"
             "int t = s * 2; EACH B[i] = t; R[0] = s; printf(\"%d\", s); return 0; }");
        same("timing, allocation and checks",
             "int main(int argc, char** argv) { if (argc > 3) { puts(\"usage\"); return 1; }"
             "int n = 8; assert(n > 0); clock_t t0 = clock(); EACH A[i] *= 2;"
             "double took = clock() - t0; took /= 2; int* T = malloc(n * sizeof(int));"
             "if (!T) exit(1); EACH T[i] = A[i]; EACH B[i] += T[i]; clock_t t1 = clock();"
             "int bad = 0; EACH if (B[i] < 0) { puts(\"bad\"); bad++; } free(T); return bad; }");
        same(
            "a loop that prints with the same counter",
            "int main(void) { int i; for (i = 0; i < 8; i++) A[i]++;"
            "for (i = 0; i < 8; i++) printf(\"%d\", A[i]); for (i = 0; i < 8; i++) B[i] = A[i]; }");
        same("a last return",
             "int kernel(void) { int s = 0; EACH B[i] = s = s + A[i]; return s; }");
        same("the function that is timed",
             "void grid(void) { for (int y = 0; y < 4; y++) for (int x = 0; x < 4; x++) M[y][x] += "
             "0; }"
             "void work(void) { EACH A[i] += i; }"
             "int main(void) { grid(); clock_t t = clock(); work(); t = clock() - t; }");
    }
    void cutsOnlyWhatChangesNothing() { checkSame(); }

    void refusesToCut_data()
    {
        addColumns();
        refused("memset",
                "void kernel(void) {\nmemset(B, 0, sizeof B); /*!*/\nEACH B[i] += A[i]; }",
                "memset");
        refused("memset in main",
                "int main(void) { puts(\"\");\nmemset(B, 0, 32); /*!*/\nEACH B[i]++; }", "memset");
        refused("memcpy at the end", "void kernel(void) { EACH A[i]++;\nmemcpy(B, A, 32); /*!*/\n}",
                "memcpy");
        refused("memset in a helper",
                "void clear(int* p) {\nmemset(p, 0, 32); /*!*/\n} void kernel(void) { clear(B); "
                "EACH B[i]++; }",
                "memset");
        refused("a function from elsewhere",
                "void step(void); void kernel(void) { EACH A[i]++;\nstep(); /*!*/\n}", "step");
        refused("a helper that prints and writes",
                "void both(void) { A[0] = 9;\nputs(\"\"); /*!*/\n} void kernel(void) { both(); "
                "EACH B[i] = A[i]; }",
                "puts");
        refused("a loop that prints and writes",
                "int main(void) { EACH A[i]++;\nEACH { B[i] = A[i]; printf(\"%d\", i); } /*!*/\n}",
                "printf");
        refused("an early return",
                "void kernel(void) { EACH A[i]++;\nif (A[0] == 2) return; /*!*/\nEACH A[i] *= 2; }",
                "return");
        refused(
            "an early return on a size",
            "void kernel(int n) {\nif (n > 4) { puts(\"large\"); return; } /*!*/\nEACH A[i]++; }"
            "int main(void) { kernel(8); }",
            "return");
        refused("exit",
                "int main(void) { EACH A[i]++;\nif (A[0] == 2) exit(0); /*!*/\nEACH A[i]++; }",
                "exit");
        refused("goto",
                "int main(void) { puts(\"\");\nif (A[0]) goto end; /*!*/\nEACH A[i]++; end: return "
                "0; }",
                "goto");
        refused("a return that stores",
                "int kernel(void) { EACH A[i]++;\nreturn B[0] = 9; /*!*/\n}", "return");
        refused("the hot loop",
                "int main(void) { long s = 0; EACH A[i] = i;\nEACH s += A[rand() % 8]; "
                "/*!*/\nprintf(\"%ld\", s); }",
                "rand");
        refused("the timed loop",
                "int main(void) { EACH A[i] = i; clock_t t = clock();\nEACH B[i] = rand(); /*!*/\n"
                "t = clock() - t; EACH A[i] += B[i]; }",
                "times this code, but rand");
        refused("random numbers in a kernel",
                "void kernel(void) {\nEACH A[i] = rand(); /*!*/\nEACH B[i] = A[i]; }", "rand");
        refused("a scalar between loops",
                "int main(void) { int k = 1; EACH A[i] += k;\nk = rand(); /*!*/\nEACH B[i] += k; }",
                "rand");
        refused("a function with two returns",
                "int sign(int x) { if (x < 4) return -1; return 1; }"
                "void kernel(void) { EACH A[i]++;\nEACH B[i] = sign(A[i]); /*!*/\n}",
                "sign");
    }
    void refusesToCut() { checkRefused(); }

    void writesHelpersOut_data()
    {
        addColumns();
        same("a local hides a helper's global",
             "int g = 3; int f(int x) { return x + g; }"
             "void kernel(void) { EACH { int g = 10; R[i] = f(A[i]) + g; } }");
        same(
            "a parameter hides a helper's global",
            "float g = 3; float f(void) { return g; } void kernel(float g) { EACH R[i] = f() - g; }"
            "int main(void) { kernel(0.5); }");
        same("a counter hides a helper's global",
             "int i = 5; int f(void) { return i; } void kernel(void) { EACH R[i] = f(); }");
        same("a helper's local hides the caller's",
             "void f(int at, int by) { int i = 2, i_ = 3; A[at] = i * by + i_; }"
             "void kernel(void) { EACH f(i, i + 1); }");
        same("a helper's local has a size's name",
             "void f(void) { int n = 2; B[n] = n; } void kernel(int n) { f(); for (int i = 0; i < "
             "n; i++) A[i] = 0; }"
             "int main(void) { kernel(5); }");
        same("a helper's local in two calls",
             "void f(int at) { int to = at + 1; int k = 2; A[to] = k; }"
             "void kernel(void) { f(1); f(4); { int k = 5; B[k] = 0; } EACH R[i] = A[i]; }");
        same("a parameter that the helper assigns",
             "void f(int x, int at) { x *= 2; B[at] = x; } void kernel(void) { int s = 3; EACH { "
             "f(s, i); f(A[i], i); R[i] = s; } }");
        same("an argument that the helper changes",
             "int g = 1; void f(int x, int at) { g += 5; B[at] = x; } void kernel(void) { EACH "
             "f(g, i); }");
        same("a static local", "void f(int at) { static int calls = 10; calls++; A[at] += calls; }"
                               "void kernel(void) { EACH { f(i); f(7 - i); } }");
        same("the kernel's static array", "void kernel(void) { static int t[2], u[2]; EACH t[i % "
                                          "2] += A[i]; EACH B[i] = t[i % 2] + u[1]; }");
        same("a static array", "void f(int at) { static int seen[2]; seen[at % 2]++; A[at] = "
                               "seen[0]; } void kernel(void) { EACH f(i); }");
        same(
            "arguments and results are converted",
            "int cut(int x) { return x * 1.5; } char low(double x) { return x; }"
            "void kernel(void) { EACH R[i] = cut(R[i] / 2) + low(R[i] + 0.5) + abs(R[i] - 3.5); }");
        same("the file's own min and max",
             "int max(int a, int b) { return a > b ? a : b; } int min(int a, int b) { return a + "
             "b; }"
             "int least(int a, int b) { if (a > b) return b; else return a; }"
             "void kernel(void) { EACH R[i] = max(R[i] / 2, 2) + min(i, 3) * least(A[i], 4); }");
        same("one array for two parameters of a helper",
             "void f(int* to, int* from) { for (int j = 1; j < 4; j++) to[j] += from[j - 1]; }"
             "void kernel(void) { for (int y = 0; y < 4; y++) f(M[y], M[y]); }");
        same("a name of the loop language", "#define SQUARE(x) ((x) - 1) * (x)\nvoid kernel(void) "
                                            "{ int half = 4; EACH A[i] = SQUARE(half); }");
        same("a field with a constant's name",
             "float x = 2; struct x { int x; } P[8]; void kernel(void) { EACH { P[i].x = i; R[i] = "
             "P[i].x * x; } }");
    }
    void writesHelpersOut() { checkSame(); }

    void refusesHelpers_data()
    {
        addColumns();
        refused("an argument with an effect",
                "int sq(int x) { return x * x; } void kernel(void) { int k = 0; EACH\nB[i] = "
                "sq(A[k++]); /*!*/\n}",
                "argument of sq");
        refused("a value with an effect",
                "int f(int x) { return x++; } void kernel(void) { int k = 0; EACH\nB[i] = A[f(k)]; "
                "/*!*/\n}",
                "function f");
        refused("a row that the helper changes",
                "int y; void f(int* row) { y++; row[0] = 0; } void kernel(void) { for (int t = 0; "
                "t < 3; t++)\nf(M[y]); /*!*/\n}",
                "pointer row");
        refused("rows of another length",
                "void f(int n, int m[n][n]) { m[1][0] = 0; } void kernel(void) { EACH\nf(2, M); "
                "/*!*/\n}",
                "row length");
        refused("elements of another type",
                "void f(char* p) { p[1] = 1; } void kernel(void) { EACH\nf(A); /*!*/\n}",
                "element type");
        refused("a library's name",
                "double floor(double x) { if (x > 3) return 0; return x; } void kernel(void) { "
                "EACH\nR[i] = floor(R[i]); /*!*/\n}",
                "floor");
        refused("an address",
                "void f(int* p) { *p = 1; } void kernel(void) { EACH\nf(&A[i]); /*!*/\n}",
                "is an address");
        refused("recursion",
                "void f(int n) { A[n] = 0; if (n > 0)\nf(n - 1); /*!*/\n} void kernel(void) { EACH "
                "f(i); }",
                "calls itself");
    }
    void refusesHelpers() { checkRefused(); }

    void followsValues_data()
    {
        addColumns();
        const auto row = [](const char* name, const char* main, const char* define = "") {
            same(name,
                 QByteArray(
                     "int g; void kernel(int n) { for (int i = 0; i < n; i++) R[i] = g; }\n") +
                     main,
                 define);
        };
        row("halved", "int main(void) { int n = 8; n = n / 2; kernel(n); }");
        row("stepped",
            "int main(void) { int n = 3; n++; g = n--; n <<= 1; kernel(n); n = 1; g = 9; }");
        row("through pointers", "void halve(int* p) { *p /= 2; } int main(void) { int n = 8, *q = "
                                "&g; halve(&n); *q = 3; kernel(n); }");
        row("through calls", "void run(int m) { g = m; kernel(m - 2); } int main(void) { void "
                             "(*f)(int) = run; f(7); }");
        row("in a function that is never called",
            "void other(void) { g = 5; kernel(2); } int main(void) { kernel(6); }");
        row("narrowed", "int main(void) { char c = 260; g = c; kernel(7.9); }");
        row("a default", "int main(int argc, char** argv) { int n = 5; if (argc > 1) n = "
                         "atoi(argv[1]); kernel(n); }");
        row("the same in each call", "int main(void) { for (int t = 0; t < 3; t++) kernel(4); }");
        row("sizeof",
            "#define N /*N*/8\nint T[N]; int main(void) { kernel(sizeof T / sizeof T[0]); }",
            "N=3");
        row("an enumerator",
            "#define N /*N*/2\nenum { K = N + 1, L }; int main(void) { g = L; kernel(K); }", "N=5");
        row("a size that #if tests",
            "#define N /*N*/2\nint main(void) {\n#if N > 4\ng = 1;\n#endif\nkernel(N); }", "N=6");
        row("a variable and a macro from the command line",
            "#ifndef FAST\n#define FAST /*FAST*/0\n#endif\nint main(void) { int n = /*n*/2; g = "
            "FAST; kernel(n); }",
            "n=5 FAST=1");
        same("a float from the command line",
             "float by = /*by*/1; void kernel(void) { EACH R[i] = by / 4; }", "by=3");
        same("a scalar behind a pointer", "void kernel(float* by) { EACH R[i] *= *by; } int "
                                          "main(void) { float by = 2.5; kernel(&by); }");
        same("tables", "int w[2] = {5, 9}, z[2] = {0}; void kernel(int* v) { EACH R[i] = w[i % 2] "
                       "+ z[i % 2] + v[i % 3]; }"
                       "int main(void) { int v[] = {-1, 20, 300}; kernel(v); }");
        same("a struct of constants", "struct { int by; float plus; } how = {3, 0.5}; void "
                                      "kernel(void) { EACH R[i] = i * how.by + how.plus; }");
        same("before the marked part",
             "void kernel(void) { int s = 2, t; s *= 3; for (t = 0; t < 2; t++);\n#pragma scop\n"
             "EACH { t = A[i]; s += t; B[i] = s; }\n#pragma endscop\ns = 1; }");
        same("typedefs and enumerations",
             "typedef unsigned char byte; enum side { LEFT = -1, RIGHT };"
             "void kernel(void) { typedef float real; EACH { byte b = 250 + i; enum side s = LEFT; "
             "R[i] = (real)b / 2 + s; } }");
    }
    void followsValues() { checkSame(); }

    void refusesValues_data()
    {
        addColumns();
        const auto row = [](const char* name, const char* main) {
            refused(name, QByteArray("void kernel(int n) { EACH R[i] = n; }\n") + main, "-D n=16");
        };
        row("under a condition",
            "int main(void) { int n = 8;\nif (A[0] > 0) n = 4; /*!*/\nkernel(n); }");
        row("in a loop",
            "int main(void) { int n = 1; for (int t = 0; t < 3; t++)\nn *= 2; /*!*/\nkernel(n); }");
        row("two calls", "int main(void) { kernel(8);\nkernel(4); /*!*/\n}");
        row("from an array", "int main(void) {\nint n = A[3]; /*!*/\nkernel(n); }");
        row("by memcpy",
            "int main(void) { int n = 8, m = 2;\nmemcpy(&n, &m, 4); /*!*/\nkernel(n); }");
        row("in a switch", "int main(void) { int n = 8; switch (A[0]) {\ncase 1: n = 2; break; "
                           "/*!*/\n} kernel(n); }");
        row("by a goto",
            "int main(void) { int n = 8; again:\nn--; /*!*/\nif (n > 4) goto again; kernel(n); }");
        row("by recursion", "void run(int n) { if (n > 4)\nrun(n / 2); else kernel(n); /*!*/\n} "
                            "int main(void) { run(16); }");
        row("a random number", "int main(void) {\nint n = rand() % 8; /*!*/\nkernel(n); }");
        refused("a pointer that moves before the loops",
                "void kernel(int* a) { puts(\"\");\na++; /*!*/\nfor (int i = 0; i < 7; i++) a[i] = "
                "0; }",
                "pointer a is moved");
        refused("one array twice",
                "void kernel(int* a, int* b) { EACH a[i] += b[7 - i]; } int main(void) { int* p = "
                "A;\nkernel(A, p); /*!*/\n}",
                "same memory here: a, b");
        refused("a parameter that is a global too",
                "void kernel(int* a) { for (int i = 0; i < 7; i++) a[i] = A[i]; } int main(void) "
                "{\nkernel(A + 1); /*!*/\n}",
                "same memory");
        refused("a table that is changed",
                "int w[3] = {1, 2, 1}; void kernel(void) { EACH R[i] = w[i % 3]; } int main(void) "
                "{\nw[1] = 5; /*!*/\nkernel(); }",
                "that w is declared with");
        refused("a struct that is set",
                "struct { int k; } how; void kernel(void) { EACH R[i] = how.k; } int main(void) "
                "{\nhow.k = 5; /*!*/\nkernel(); }",
                "fields of how");
        refused("a size that changes after its array",
                "int main(void) { int n = 8; int T[n][n];\nn = 4; /*!*/\nputs(\"\"); for (int i = "
                "0; i < n; i++) T[i][i] = 0; }",
                "declaration of T");
    }
    void refusesValues() { checkRefused(); }

    void refusesTypes_data()
    {
        addColumns();
        refused("a union",
                "union { int i; float f; } U[8]; /*!*/\nvoid kernel(void) { EACH { U[i].i = 1; "
                "R[i] = U[i].f; } }",
                "union");
        refused("a local union",
                "void kernel(void) { EACH {\nunion { int i; float f; } u; /*!*/\nu.i = 1; R[i] = "
                "u.f; } }",
                "union");
        refused(
            "a bit-field",
            "struct {\nunsigned low : 2; /*!*/\n} P[8]; void kernel(void) { EACH P[i].low = i; }",
            "bit-field low");
        refused("a packed struct",
                "struct __attribute__((packed)) p { char c; int v; } P[8]; /*!*/\nvoid "
                "kernel(void) { EACH P[i].v = i; }",
                "packed");
        refused("#pragma pack",
                "#pragma pack(1)\nstruct p { int v; char c; } P[8]; /*!*/\nvoid kernel(void) { "
                "EACH P[i].v = i; }",
                "packed");
        refused(
            "an aligned field",
            "struct p { _Alignas(64) int v; } P[8]; /*!*/\nvoid kernel(void) { EACH P[i].v = i; }",
            "aligned");
        refused("long double", "long double L[8]; /*!*/\nvoid kernel(void) { EACH L[i] /= 3; }",
                "long double");
        refused("complex numbers",
                "_Complex float Z[8]; /*!*/\nvoid kernel(void) { EACH Z[i] *= Z[i]; }",
                "_Complex float");
        refused("an array in a struct",
                "struct {\nint v[2]; /*!*/\n} P[8]; void kernel(void) { EACH P[i].v[0] = i; }",
                "field v");
        refused("a size that is pasted into a name",
                "#define N 8\n#define JOIN(a, b) a##b\n#define NAME(a, b) JOIN(a, b)\n"
                "int T8[8]; void kernel(void) { EACH NAME(T, N)[i] = 0; } /*!*/",
                "macros are expanded");
        write("part.h", "A[0] = 9;\n");
        refused("statements in a header",
                "void kernel(void) { EACH A[i]++;\n#include \"part.h\" /*!*/\n}", "#include");
    }
    void refusesTypes() { checkRefused(); }

    void keepsTypes_data()
    {
        addColumns();
        same("a long argument", "#define N 8\nvoid kernel(long n, unsigned m) { EACH R[i] = n * "
                                "1000000000 + (i - m); } int main(void) { kernel(N, 3); }");
        same("macros with suffixes", "#define BIG 2000000000L\n#define U 3u\nvoid kernel(void) { "
                                     "EACH R[i] = BIG * i + (i - U); }");
        same("a counter from outside",
             "unsigned u; void kernel(void) { for (u = 0; u < 8; u++) R[u] = u - 3; }");
        same("sizeof is unsigned", "void kernel(void) { EACH R[i] = i - sizeof(int) < 2; }");
        same("an enumeration is unsigned",
             "enum e { X, Y } E[8]; void kernel(void) { EACH { E[i] = i; R[i] = E[i] - 2; } }");
        same("bool", "_Bool F[8], on = 4; void kernel(void) { EACH { F[i] = A[i] & 6; R[i] = F[i] "
                     "+ on; } }");
        same("macros of math.h",
             "void kernel(void) { EACH B[i] = isnan(sqrt(R[i] - 3)) + 2 * fpclassify(R[i] - 2); }");
        same("static in a loop",
             "void kernel(void) { EACH { static int s = 2; s += A[i]; B[i] = s; } }");
    }
    void keepsTypes() { checkSame(); }

    void randomSetUpsAreRightOrRefused()
    {
        std::size_t converted = 0;
        const std::vector<int> all = seeds(24);
        for (const int seed : all) {
            const QByteArray text = randomProgram(seed);
            const auto result = imported(text);
            QVERIFY2(result || errorOf(result).contains("cannot be worked out"), text);
            if (result)
                compare(result->experiment, text);
            converted += result ? 1 : 0;
        }
        QVERIFY(converted >= all.size() / 3);
    }

    void arraysFromOutsideBecomeInputsWithANote()
    {
        const ImportedC result = must(
            imported("int main(void) { srand(time(0));\nEACH A[i] = rand();\nEACH B[i] = A[i]; }"));
        QCOMPARE(result.experiment.program.c_str(),
                 "int A[8], B[8];\nfor (int i = 0; i < 8; i++) B[i] = A[i];\n");
        QCOMPARE(result.notes.back().text(),
                 "The arrays that the file fills at line 10 get Tilescope's inputs instead.");
    }

    void namesTheMacrosThatHaveNoEffect()
    {
        const ImportedC result =
            must(imported("#ifdef TINY\n#endif\n#define N 8\n#define RATE 1.5 // TINNY\n"
                          "void kernel(int n) { for (int i = 0; i < n; i++) R[i] = N * RATE; }",
                          "TINY TINNY N=4 n=3 NN=5 RATE=2.5 NDEBUG"));
        QCOMPARE(result.unusedNames, (std::vector<std::string>{"TINNY", "NN", "RATE"}));
    }
};

TILESCOPE_TEST(ImportMeaningTest)
#include "import_meaning_test.moc"

#include "core/ir/emulation.h"
#include "core/ir/printer.h"
#include "core/ir/rewriting.h"
#include "core/parse/parser.h"
#include "tests/language/c_programs.h"
#include "tests/support/test.h"

#include <QRegularExpression>

using namespace tilescope;

namespace {

Nest nestOf(const QString& text, const Parameters& given = {{"N", 8}})
{
    return must(parseProgram(text.toStdString(), given)).nest;
}

QString printed(const Nest& nest)
{
    return QString::fromStdString(printNest(nest).text).simplified();
}

std::vector<double> valuesAfterRun(const Nest& nest, const char* name)
{
    const ArrayValues values = must(emulate(nest, {Inputs::Kind::Ramp}));
    const ArrayId array = nest.findArray(name).value();
    std::vector<double> all(nest.arrays[array].elementCount());
    for (std::size_t at = 0; at < all.size(); ++at)
        all[at] = values.valueAt(array, static_cast<std::int64_t>(at));
    return all;
}

double weightedSum(const Nest& nest, const char* name)
{
    double sum = 0;
    double weight = 0;
    for (const double value : valuesAfterRun(nest, name))
        sum += ++weight * value;
    return sum;
}

const Launch& launchIn(const Nest& nest)
{
    return nest.body.front().as<Loop>()->launch.value();
}

} // namespace

/// C and CUDA as students write them: with functions, pointers, jumps and launches.
class WrittenCodeTest : public QObject {
    Q_OBJECT
private slots:
    void computesWhatGccDoes_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<double>("sumOfA");
        QTest::addColumn<double>("sumOfR");
        const QRegularExpression heading("^(.*): A=(\\S+) R=(\\S+)");
        for (const QString& part : QString(kProgramsWithSums).split("// ==== ").mid(1)) {
            const auto match = heading.match(part);
            QTest::newRow(qPrintable(match.captured(1)))
                << part.mid(match.capturedEnd()) << match.captured(2).toDouble()
                << match.captured(3).toDouble();
        }
    }

    void computesWhatGccDoes()
    {
        QFETCH(QString, text);
        const Nest nest = nestOf("int A[64]; long R[64];" + text, {});
        QTEST(weightedSum(nest, "A"), "sumOfA");
        QTEST(weightedSum(nest, "R"), "sumOfR");
    }

    void raisesWhatIsAffine_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("part");
        const auto row = [](const char* name, const char* text, const char* part) {
            QTest::newRow(name) << "float A[64], B[64], G[8][8];" + QString(text) << part;
        };
        row("offset passed to a helper",
            "void clear(float* p) { for (int i = 0; i < 4; i++) p[i] = 0; }"
            "for (int i = 0; i < N; i++) clear(A + 8 * i);",
            "A[8*i + i_2] = 0");
        row("bumped pointers",
            "float *p = A, *q = B + 1; for (int i = 0; i < N; i++) { *p++ = *q; q += 2; }",
            "A[i] = B[2*i + 1]");
        row("a pointer as the counter", "for (float* p = A + 2; p != A + 10; p += 2) *p = 0;",
            "for (int p = 2; p < 10; p += 2)");
        row("while", "int i = 7; while (i) { A[i] = 0; i--; }", "for (int i = 7; i >= 1; i--)");
        row("two counters", "for (int i = 0, j = 9; i < j; i++, j--) A[i] = A[j];",
            "A[i] = A[9 - i]");
        row("a clamped end",
            "for (int t = 0; t < N; t += 3) { int end = t + 3; if (end > N) end = N; for (int i = "
            "t; i < end; i++) A[i] = 0; }",
            "i < min(8, t + 3)");
        row("a helper with two returns",
            "int least(int a, int b) { if (a < b) return a; return b; }"
            "for (int t = 0; t < N; t += 3) for (int i = t; i < least(t + 3, N); i++) A[i] = 0;",
            "i < min(8, t + 3)");
        row("a bound that is a float",
            "for (int i = 0; i < ceil(N * 10 / 3.0f); i++) A[i] = 0; for (int i = 0; i <= 2.5; "
            "i++) B[i] = 0;",
            "i < 27; i++) S1: A[i] = 0; for (int i = 0; i < 3;");
        row("halving", "for (int h = 2; h > 0; h >>= 1) A[h] = 0;", "A[2] = 0; S2: A[1] = 0;");
        row("swapped buffers",
            "float *p = A, *q = B; for (int t = 0; t < 5; t++) { p[t] = q[0]; float* was = p; p = "
            "q; q = was; }",
            "if (t % 2 == 0) { S3: A[t] = B[0]; } else {");
        row("a flat view of rows",
            "float* p = &G[0][0]; for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) p[j * N "
            "+ i] = 0;",
            "G[j][i] = 0");
        row("rows from malloc",
            "int** M = malloc(4 * sizeof *M); for (int i = 0; i < 4; i++) M[i] = malloc(6 * "
            "sizeof(int));"
            "for (int i = 0; i < 4; i++) for (int j = 0; j < 6; j++) M[i][j] = 1;",
            "M[i][j] = 1");
        row("a struct with a pointer",
            "struct View { int width; float* at; } v = {8, A}; for (int i = 0; i < N; i++) v.at[i "
            "* v.width] = 0;",
            "A[8*i] = 0");
        row("memset", "memset(A + 4, 0, 8 * sizeof(float));", "A[element + 4] = 0.0f");
        row("an assertion that holds", "for (int i = 0; i < N; i++) { assert(i < 64); A[i] = 0; }",
            "i++) S1: A[i] = 0");
        row("a test on a constant", "float* p = B; if (2 > 5 || N > 1) p[1] = 0;", "B[1] = 0");
    }

    void raisesWhatIsAffine()
    {
        QFETCH(QString, text);
        QFETCH(QString, part);
        const Nest nest = nestOf(text);
        QVERIFY2(printed(nest).contains(part), qPrintable(printed(nest)));
        QVERIFY(isStatic(nest));
    }

    void laysStructsOutAsGccDoes()
    {
        const Nest nest = nestOf(
            "struct In { double d; char c; }; struct Out { char a; struct In in; char z; } X[2];"
            "struct __align__(16) V { float x, y, z; } Y[2]; long R[2] = {sizeof X, sizeof(V)};");
        QCOMPARE(valuesAfterRun(nest, "R"), (std::vector<double>{64, 16}));
        QCOMPARE(nest.arrays[0].fields.back(), (Field{"z", ScalarType::I8, 8}));
        QCOMPARE(nest.arrays[1].fields.front().alignmentBytes, 16);
    }

    void setsUpWhatComesBeforeTheMark()
    {
        const QString text =
            "int unused[9], C[4];\nvoid twice(int n, int* data) { for (int i = 0; i < n; i++) "
            "data[i] += data[i] + C[i]; }\n"
            "int main() { int n = 8; n /= 2; int* v = calloc(n, sizeof(int)); if (!v) return 1;\n"
            "for (int i = 1; i < n; i++) v[i] = i * i; for (int repeat = 0; repeat < 9; repeat++) "
            "{\n"
            "#pragma kernel%1\ntwice(n, v); } v[0] = 99; }";
        const Nest nest = nestOf(text.arg(""));
        QCOMPARE(statementsOf(nest.body).size(), 1U);
        QCOMPARE(statementsOf(nest.body)[0].statement->name, "S1");
        QCOMPARE(valuesAfterRun(nest, "data"), (std::vector<double>{0, 2, 8, 18}));
        QCOMPARE(valuesAfterRun(nestOf(text.arg("(inputs)")), "data"),
                 (std::vector<double>{3, 6, 9, 12}));
    }

    void startsAWholeProgramAsCDoes()
    {
        const Nest nest = nestOf("int R[3]; char word[] = \"a\\n\" \"\\101\"; void add(int at, "
                                 "const char* file) { R[at] += word[at]; }"
                                 "int main() { srand(time(NULL)); add(0, __FILE__); add(2, 0); }");
        QCOMPARE(valuesAfterRun(nest, "R"), (std::vector<double>{97, 0, 65}));
        QCOMPARE(valuesAfterRun(nest, "word"), (std::vector<double>{97, 10, 65, 0}));
    }

    void keepsTheTextOfAKernelForTheCompiler()
    {
        const Nest nest =
            nestOf("__constant__ float w[2] = {1, 2};\nvoid host(void) { puts(\"\\\"\"); }\n"
                   "__device__ float scaled(float x) { printf(\"secret\"); return x * w[1]; }\n"
                   "template <int K> __global__ void __launch_bounds__(K) k(const float* "
                   "__restrict__ a, float* b, int n) {\n"
                   "  if (threadIdx.x < N) b[threadIdx.x] = scaled(a[n]); }\n"
                   "float A[9], B[9]; k<32><<<1, 32>>>(A, B + 1, 3);");
        const QString source = QString::fromStdString(launchIn(nest).source).simplified();
        for (const char* part : {"constexpr int N = 8;", "__constant__ float w[2];",
                                 "__launch_bounds__(32) ts_written(const float *__restrict__ ts_0,",
                                 "k<32>(ts_0, ts_1, ts_2);"})
            QVERIFY2(source.contains(part), qPrintable(source));
        QVERIFY(!source.contains("secret") && !source.contains("host"));
        QCOMPARE(launchIn(nest).arguments[1].value.index, Index(1));
        QCOMPARE(valuesAfterRun(nest, "B"), (std::vector<double>{1, 8, 8, 8, 8, 8, 8, 8, 8}));
    }

    void launchesAKernelThatHasNoLaunch_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("launch");
        const QString x = "int x = blockIdx.x * blockDim.x + threadIdx.x;";
        const QString y = "int y = blockIdx.y * blockDim.y + threadIdx.y;";
        QTest::newRow("guarded") << x + "if (x < n) a[x] = 1;" << "dim3(4, 1, 1), dim3(64, 1, 1)";
        QTest::newRow("unguarded") << x + "a[x] = 1;" << "dim3(4, 1, 1), dim3(64, 1, 1)";
        QTest::newRow("grid stride") << x + "for (; x < n; x += gridDim.x * blockDim.x) a[x] = 1;"
                                     << "dim3(2, 1, 1), dim3(64, 1, 1)";
        QTest::newRow("matrix") << x + y + "if (x < n && y < n) a[y * n + x] = 1;"
                                << "dim3(2, 2, 1), dim3(16, 16, 1)";
        QTest::newRow("a tile sets the block")
            << x + y +
                   "__shared__ float t[8][8]; t[threadIdx.y][threadIdx.x] = 1; a[y * n + x] = "
                   "t[threadIdx.y][threadIdx.x];"
            << "dim3(4, 4, 1), dim3(8, 8, 1)";
        QTest::newRow("dynamic shared memory")
            << x + "extern __shared__ float4 s[]; s[threadIdx.x].x = 1; if (threadIdx.x < 32) "
                   "s[0].y = s[threadIdx.x + 64].x; a[x] = 1;"
            << "dim3(1, 1, 1), dim3(256, 1, 1), 4096";
        QTest::newRow("a tile as large as the matrix")
            << "a[(blockIdx.x * 32 + threadIdx.x / 32) * n + blockIdx.y * 32 + threadIdx.x % 32] = "
               "1;"
            << "dim3(1, 1, 1), dim3(1024, 1, 1)";
        QTest::newRow("a sum by remainders")
            << x + "extern __shared__ int s[]; int t = threadIdx.x; s[t] = 1; for (int d = 1; d < "
                   "blockDim.x; d *= 2) if (t % (2 * d) == 0) s[t] = s[t + d]; a[x] = 1;"
            << "dim3(4, 1, 1), dim3(64, 1, 1), 256";
        QTest::newRow("a flat block for a square")
            << "a[(blockIdx.y * 4 + threadIdx.x / 4) * n + blockIdx.x * 4 + threadIdx.x % 4] = 1;"
            << "dim3(8, 8, 1), dim3(16, 1, 1)";
    }

    void launchesAKernelThatHasNoLaunch()
    {
        QFETCH(QString, body);
        QFETCH(QString, launch);
        const ParsedProgram parsed =
            must(parseProgram("__global__ void k(float* a, int n) {" + body.toStdString() + "}"));
        const QString note = QString::fromStdString(parsed.notes.front().message.text());
        QVERIFY2(note.contains(launch), qPrintable(note));
        QVERIFY(valueOf(parsed.parameters, "THREADS_X") && valueOf(parsed.parameters, "n"));
        const std::vector<double> values = valuesAfterRun(parsed.nest, "a");
        QCOMPARE(std::ranges::count(values, 1.0), std::ssize(values));
    }

    void namesWhatItRefuses_data()
    {
        QTest::addColumn<QString>("text"); // A ` stands before the place that is blamed.
        QTest::addColumn<QString>("words");
        const auto row = [](const char* text, const char* words) {
            QTest::newRow(text) << text << words;
        };
        row("`class C {};", "class is C++");
        row("`std::vector<int> v;", "open that");
        row("a = v.`size();", ".size() is C++");
        row("auto f = `[] {};", "is C++");
        row("`for (auto x : v) a = x;", "for (x : v)");
        row("`template <int K> struct S {};", "templates of functions only");
        row("`asm(\"nop\");", "Assembly");
        row("void (*`f)(int);", "Pointers to functions");
        row("struct __attribute__((`packed)) S { int x; };", "packed is not supported");
        row("struct S { struct S `s; } x;", "size of the field s");
        row("struct S { int* p; } `x[2000];", "hold pointers");
        row("struct __align__(`3) S { int x; } s;", "power of two");
        row("void `x;", "cannot have the type void");
        row("float A[4]; a = `*(int*)A;", "takes the bytes of float A[4] for a int");
        row("int x; `(&x)[1] = 1;", "outside x");
        row("float* p = 0; `p[0] = 1;", "null");
        row("float A[4], B[4]; a = `A - B;", "same array");
        row("struct { int v[2]; } S[4]; int D[1]; a = `S[0].v[D[0]];", "Which field of S");
        row("float** A; float* `p = A[1];", "between rows of A");
        row("float A[8]; float* T[8]; for (int i = 0; i < 8; i++) `T[i] = A + i * i;",
            "evenly spaced");
        row("float* T[8]; a = `T[0][0];", "rows of T are not known");
        row("float* p = `malloc(2);", "too little for one float");
        row("int D[1]; if (D[0]) { int* p = `malloc(8); }", "where data decides");
        row("float A[4]; memset(A, 0, `6);", "whole number of elements");
        row("float A[4]; `memmove(A, A + 1, 8);", "within one array");
        row("`assert(N > 9);", "assertion fails. Change N = 8.");
        row("up: a = 1; `goto up;", "only go forwards");
        row("`break;", "not in a loop");
        row("`case 1: a = 1;", "has no switch");
        row("void f(int x) { `y = x; } f(1);", "y is not declared");
        row("void f(int x) {} `f(1, 2);", "takes 1 arguments, not 2");
        row("void f(int& x) { x = 1; } float y; f(`y);",
            "reference needs a variable of the type int");
        row("template <int K> void f() {} `f();", "template's parameter K");
        row("template <int K> void `f() {}", "arguments of the template f");
        row("void `f(int n) { if (n) f(n - 1); }", "first arguments");
        row("int* `f(int* p) { return *p ? f(p + 1) : p; } int A[9]; a = *f(A);",
            "must return a number");
        row("void f(int* p) { int x = *p; if (x) `f(&x); } int A[1]; f(A);", "its own variables");
        row("a = `time(0);", "a real run times");
        row("`scanf(\"%d\", &a);", "read from outside");
        row("if (N < 3) {\n#pragma `kernel\na = 1; }", "never reaches");
        row("a = `__shfl_sync(1, 2, 3);", "only in a kernel");
        row("void f() {} `f<<<1, 1>>>();", "f is not a kernel");
        row("__global__ void k() {} `k();", "k<<<blocks, threads>>>");
        row("__global__ void k() {} k<<<`N / 256, 256>>>();", "launches 0 blocks");
        row("__global__ void k() {} int D[1]; k<<<`D[0], 256>>>();", "must not depend on data");
        row("int n = 0; __global__ void k() { `n++; } k<<<1, 1>>>();", "host's variable n");
        row("__global__ void k(int* p) {} int n = 0; k<<<1, 1>>>(`&n);", "host's variables");
        row("__global__ void k() { __shared__ int x = `1; } k<<<1, 1>>>();",
            "cannot have an initialiser");
        row("int* old = 0; `for (int i = 0; i < N; i++) { int* p = malloc(4); *p = old ? *old : 1; "
            "old = p; }",
            "used in the next");
        row("__global__ void k(int* p) {} int main() { int *h = malloc(4), *d; cudaMalloc(&d, 4); "
            "k<<<1, 1>>>(`h); }",
            "host's memory");
        row("struct L { L* next; } a[8], b[8]; `a[0].next = b;", "only to another node");
        row("__global__ void j() {} __global__ void k() { `j<<<1, 1>>>(); } k<<<1, 1>>>();",
            "cannot launch another");
    }

    void namesWhatItRefuses()
    {
        QFETCH(QString, text);
        QFETCH(QString, words);
        const QString before = text.section('`', 0, 0);
        const auto parsed = parseProgram(text.remove('`').toStdString(), {{"N", 8}});
        QVERIFY2(errorOf(parsed).contains(words), qPrintable(errorOf(parsed)));
        QCOMPARE(parsed.error().span.line, before.count('\n') + 1);
        QCOMPARE(parsed.error().span.column, before.size() - before.lastIndexOf('\n'));
    }

    void stopsInliningThatGrowsWithoutEnd()
    {
        QString text = "float A[1]; void f0() { A[0] += 1; }";
        for (int at = 1; at < 40; ++at)
            text += QString("void f%1() { f%2(); f%2(); }").arg(at).arg(at - 1);
        QVERIFY(errorOf(parseProgram(text.toStdString())).contains("too long once its calls"));
    }
};

TILESCOPE_TEST(WrittenCodeTest)
#include "written_code_test.moc"

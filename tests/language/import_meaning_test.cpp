// An imported file computes what gcc makes of the same file, or it is refused at the right line.

#include "tests/language/import_support.h"
#include "tests/support/test.h"

#include <QStandardPaths>
#include <random>

using namespace tilescope;

namespace {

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

    ImportBench m_bench;

    void checkSame()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, detail);
        m_bench.checkSame(text, detail);
    }

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("gcc").isEmpty())
            QSKIP("gcc, which these tests compare with, is not installed.");
    }

    void cutsOnlyWhatChangesNothing_data()
    {
        addImportColumns();
        addImportRow("statements before, between and after the loops",
                     "int main(void) { puts(\"go\"); A[0] = 50; int s = A[1]; EACH s += A[i]; "
                     "puts(\"half\");"
                     "int t = s * 2; EACH B[i] = t; R[0] = s; printf(\"%d\", s); return 0; }");
        addImportRow(
            "timing, allocation and checks",
            "int main(int argc, char** argv) { if (argc > 3) { puts(\"usage\"); return 1; }"
            "int n = 8; assert(n > 0); clock_t t0 = clock(); EACH A[i] *= 2;"
            "double took = clock() - t0; took /= 2; int* T = malloc(n * sizeof(int));"
            "if (!T) exit(1); EACH T[i] = A[i]; EACH B[i] += T[i]; clock_t t1 = clock();"
            "int bad = 0; EACH if (B[i] < 0) { puts(\"bad\"); bad++; } free(T); return bad; }");
        addImportRow(
            "a loop that prints with the same counter",
            "int main(void) { int i; for (i = 0; i < 8; i++) A[i]++;"
            "for (i = 0; i < 8; i++) printf(\"%d\", A[i]); for (i = 0; i < 8; i++) B[i] = A[i]; }");
        addImportRow("a last return",
                     "int kernel(void) { int s = 0; EACH B[i] = s = s + A[i]; return s; }");
        addImportRow(
            "the function that is timed",
            "void grid(void) { for (int y = 0; y < 4; y++) for (int x = 0; x < 4; x++) M[y][x] += "
            "0; }"
            "void work(void) { EACH A[i] += i; }"
            "int main(void) { grid(); clock_t t = clock(); work(); t = clock() - t; }");
    }
    void cutsOnlyWhatChangesNothing() { checkSame(); }

    void keepsAllWork_data()
    {
        addImportColumns();
        addImportRow("memset",
                     "void kernel(void) {\nmemset(B, 0, sizeof B);\nEACH B[i] += A[i]; }");
        addImportRow("memset in main",
                     "int main(void) { puts(\"\");\nmemset(B, 0, 32);\nEACH B[i]++; }");
        addImportRow("memcpy at the end", "void kernel(void) { EACH A[i]++;\nmemcpy(B, A, 32);\n}");
        addImportRow("memset in a helper",
                     "void clear(int* p) {\nmemset(p, 0, 32);\n} void kernel(void) { clear(B); "
                     "EACH B[i]++; }");
        addImportRow("a helper that prints and writes",
                     "void both(void) { A[0] = 9;\nputs(\"\");\n} void kernel(void) { both(); "
                     "EACH B[i] = A[i]; }");
        addImportRow("a loop that prints and writes",
                     "int main(void) { EACH A[i]++;\nEACH { B[i] = A[i]; printf(\"%d\", i); }\n}");
        addImportRow("an early return",
                     "void kernel(void) { EACH A[i]++;\nif (A[0] == 2) return;\nEACH A[i] *= 2; }");
        addImportRow("an early return on a size",
                     "void kernel(int n) {\nif (n > 4) { puts(\"large\"); return; }\nEACH A[i]++; }"
                     "int main(void) { kernel(8); }");
        addImportRow("goto",
                     "int main(void) { puts(\"\");\nif (A[0]) goto end;\nEACH A[i]++; end: return "
                     "0; }");
        addImportRow("a return that stores",
                     "int kernel(void) { EACH A[i]++;\nreturn B[0] = 9;\n}");
        addImportRow("random numbers in a kernel",
                     "void kernel(void) {\nEACH A[i] = rand();\nEACH B[i] = A[i]; }");
        addImportRow("a scalar between loops",
                     "int main(void) { int k = 1; EACH A[i] += k;\nk = rand();\nEACH B[i] += k; }");
        addImportRow("a function with two returns",
                     "int sign(int x) { if (x < 4) return -1; return 1; }"
                     "void kernel(void) { EACH A[i]++;\nEACH B[i] = sign(A[i]);\n}");
    }
    void keepsAllWork() { checkSame(); }

    void keepsTheNamesOfHelpersApart_data()
    {
        addImportColumns();
        addImportRow("a local hides a helper's global",
                     "int g = 3; int f(int x) { return x + g; }"
                     "void kernel(void) { EACH { int g = 10; R[i] = f(A[i]) + g; } }");
        addImportRow(
            "a parameter hides a helper's global",
            "float g = 3; float f(void) { return g; } void kernel(float g) { EACH R[i] = f() - g; }"
            "int main(void) { kernel(0.5); }");
        addImportRow("a counter hides a helper's global",
                     "int i = 5; int f(void) { return i; } void kernel(void) { EACH R[i] = f(); }");
        addImportRow("a helper's local hides the caller's",
                     "void f(int at, int by) { int i = 2, i_ = 3; A[at] = i * by + i_; }"
                     "void kernel(void) { EACH f(i, i + 1); }");
        addImportRow(
            "a helper's local has a size's name",
            "void f(void) { int n = 2; B[n] = n; } void kernel(int n) { f(); for (int i = 0; i < "
            "n; i++) A[i] = 0; }"
            "int main(void) { kernel(5); }");
        addImportRow(
            "a helper's local in two calls",
            "void f(int at) { int to = at + 1; int k = 2; A[to] = k; }"
            "void kernel(void) { f(1); f(4); { int k = 5; B[k] = 0; } EACH R[i] = A[i]; }");
        addImportRow(
            "a parameter that the helper assigns",
            "void f(int x, int at) { x *= 2; B[at] = x; } void kernel(void) { int s = 3; EACH { "
            "f(s, i); f(A[i], i); R[i] = s; } }");
        addImportRow(
            "an argument that the helper changes",
            "int g = 1; void f(int x, int at) { g += 5; B[at] = x; } void kernel(void) { EACH "
            "f(g, i); }");
        addImportRow("a static local",
                     "void f(int at) { static int calls = 10; calls++; A[at] += calls; }"
                     "void kernel(void) { EACH { f(i); f(7 - i); } }");
        addImportRow("the kernel's static array",
                     "void kernel(void) { static int t[2], u[2]; EACH t[i % "
                     "2] += A[i]; EACH B[i] = t[i % 2] + u[1]; }");
        addImportRow("a static array",
                     "void f(int at) { static int seen[2]; seen[at % 2]++; A[at] = "
                     "seen[0]; } void kernel(void) { EACH f(i); }");
        addImportRow(
            "arguments and results are converted",
            "int cut(int x) { return x * 1.5; } char low(double x) { return x; }"
            "void kernel(void) { EACH R[i] = cut(R[i] / 2) + low(R[i] + 0.5) + abs(R[i] - 3.5); }");
        addImportRow(
            "the file's own min and max",
            "int max(int a, int b) { return a > b ? a : b; } int min(int a, int b) { return a + "
            "b; }"
            "int least(int a, int b) { if (a > b) return b; else return a; }"
            "void kernel(void) { EACH R[i] = max(R[i] / 2, 2) + min(i, 3) * least(A[i], 4); }");
        addImportRow(
            "one array for two parameters of a helper",
            "void f(int* to, int* from) { for (int j = 1; j < 4; j++) to[j] += from[j - 1]; }"
            "void kernel(void) { for (int y = 0; y < 4; y++) f(M[y], M[y]); }");
        addImportRow("a name of the loop language",
                     "#define SQUARE(x) ((x) - 1) * (x)\nvoid kernel(void) "
                     "{ int half = 4; EACH A[i] = SQUARE(half); }");
        addImportRow(
            "a field with a constant's name",
            "float x = 2; struct x { int x; } P[8]; void kernel(void) { EACH { P[i].x = i; R[i] = "
            "P[i].x * x; } }");
    }
    void keepsTheNamesOfHelpersApart() { checkSame(); }

    void callsHelpers_data()
    {
        addImportColumns();
        addImportRow("an argument with an effect",
                     "int sq(int x) { return x * x; } void kernel(void) { int k = 0; EACH\nB[i] = "
                     "sq(A[k++]);\n}");
        addImportRow(
            "a value with an effect",
            "int f(int x) { return x++; } void kernel(void) { int k = 0; EACH\nB[i] = A[f(k)]; "
            "\n}");
        addImportRow(
            "a row that the helper changes",
            "int y; void f(int* row) { y++; row[0] = 0; } void kernel(void) { for (int t = 0; "
            "t < 3; t++)\nf(M[y]);\n}");
        addImportRow(
            "rows of another length",
            "void f(int n, int m[n][n]) { m[1][0] = 0; } void kernel(void) { EACH\nf(2, M); "
            "\n}");
        addImportRow(
            "a library's name",
            "double floor(double x) { if (x > 3) return 0; return x; } void kernel(void) { "
            "EACH\nR[i] = floor(R[i]);\n}");
        addImportRow("an address",
                     "void f(int* p) { *p = 1; } void kernel(void) { EACH\nf(&A[i]);\n}");
        addImportRow("recursion",
                     "void f(int n) { A[n] = 0; if (n > 0)\nf(n - 1);\n} void kernel(void) { EACH "
                     "f(i); }");
    }
    void callsHelpers() { checkSame(); }

    void followsValues_data()
    {
        addImportColumns();
        const auto row = [](const char* name, const char* main, const char* define = "") {
            addImportRow(
                name,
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
        addImportRow("a float from the command line",
                     "float by = /*by*/1; void kernel(void) { EACH R[i] = by / 4; }", "by=3");
        addImportRow("a scalar behind a pointer",
                     "void kernel(float* by) { EACH R[i] *= *by; } int "
                     "main(void) { float by = 2.5; kernel(&by); }");
        addImportRow("tables", "/*own data*/ int w[2] = {5, 9}, z[2] = {0}; void kernel(int* v) { "
                               "EACH R[i] = w[i % 2] "
                               "+ z[i % 2] + v[i % 3]; }"
                               "int main(void) { int v[] = {-1, 20, 300}; kernel(v); }");
        addImportRow("a struct of constants",
                     "struct { int by; float plus; } how = {3, 0.5}; void "
                     "kernel(void) { EACH R[i] = i * how.by + how.plus; }");
        addImportRow(
            "before the marked part",
            "void kernel(void) { int s = 2, t; s *= 3; for (t = 0; t < 2; t++);\n#pragma scop\n"
            "EACH { t = A[i]; s += t; B[i] = s; }\n#pragma endscop\ns = 1; }");
        addImportRow(
            "typedefs and enumerations",
            "typedef unsigned char byte; enum side { LEFT = -1, RIGHT };"
            "void kernel(void) { typedef float real; EACH { byte b = 250 + i; enum side s = LEFT; "
            "R[i] = (real)b / 2 + s; } }");
    }
    void followsValues() { checkSame(); }

    void followsValuesThroughControlFlow_data()
    {
        addImportColumns();
        const auto row = [](const char* name, const char* main) {
            addImportRow(name, QByteArray("void kernel(int n) { EACH R[i] = n; }\n") + main);
        };
        row("under a condition", "int main(void) { int n = 8;\nif (A[0] > 0) n = 4;\nkernel(n); }");
        row("in a loop",
            "int main(void) { int n = 1; for (int t = 0; t < 3; t++)\nn *= 2;\nkernel(n); }");
        row("from an array", "int main(void) {\nint n = A[3];\nkernel(n); }");
        row("in a switch", "int main(void) { int n = 8; switch (A[0]) {\ncase 1: n = 2; break; "
                           "\n} kernel(n); }");
        row("a random number", "int main(void) {\nint n = rand() % 8;\nkernel(n); }");
        addImportRow("a pointer that moves before the loops",
                     "void kernel(int* a) { puts(\"\");\na++;\nfor (int i = 0; i < 7; i++) a[i] = "
                     "0; } int main(void) { kernel(A); }");
        addImportRow(
            "one array twice",
            "void kernel(int* a, int* b) { EACH a[i] += b[7 - i]; } int main(void) { int* p = "
            "A;\nkernel(A, p);\n}");
        addImportRow(
            "a parameter that is a global too",
            "void kernel(int* a) { for (int i = 0; i < 7; i++) a[i] = A[i]; } int main(void) "
            "{\nkernel(A + 1);\n}");
        addImportRow(
            "a struct that is set",
            "struct { int k; } how; void kernel(void) { EACH R[i] = how.k; } int main(void) "
            "{\nhow.k = 5;\nkernel(); }");
    }
    void followsValuesThroughControlFlow() { checkSame(); }

    void refusesByName_data()
    {
        addImportColumns();
        addImportRow(
            "a union",
            "union { int i; float f; } U[8]; /*!*/\nvoid kernel(void) { EACH { U[i].i = 1; "
            "R[i] = U[i].f; } }",
            "union");
        addImportRow(
            "a local union",
            "void kernel(void) { EACH {\nunion { int i; float f; } u; /*!*/\nu.i = 1; R[i] = "
            "u.f; } }",
            "union");
        addImportRow(
            "a bit-field",
            "struct {\nunsigned low : 2; /*!*/\n} P[8]; void kernel(void) { EACH P[i].low = i; }",
            "bit-field low");
        addImportRow("a packed struct",
                     "struct __attribute__((packed)) p { char c; int v; } P[8]; /*!*/\nvoid "
                     "kernel(void) { EACH P[i].v = i; }",
                     "packed");
        addImportRow(
            "#pragma pack",
            "#pragma pack(1)\nstruct p { int v; char c; } P[8]; /*!*/\nvoid kernel(void) { "
            "EACH P[i].v = i; }",
            "packed");
        addImportRow("long double",
                     "long double L[8];\nvoid kernel(void) { EACH L[i] /= 3; } /*!*/",
                     "long double");
        addImportRow("complex numbers",
                     "_Complex float Z[8];\nvoid kernel(void) { EACH Z[i] *= Z[i]; } /*!*/",
                     "_Complex float");
        m_bench.write("own/part.h", "A[0] = 9;\n");
        addImportRow("statements in a header",
                     "void kernel(void) { EACH A[i]++; /*!*/\n#include \"part.h\"\n}", "#include");
        addImportRow("a function from elsewhere",
                     "void step(void); void kernel(void) { EACH A[i]++;\nstep(); /*!*/\n}",
                     "definition of step is not found");
        addImportRow("a function of the library",
                     "void kernel(void) { EACH A[i]++;\nmemmove(A, A + 1, 8); /*!*/\n}",
                     "library function memmove");
        addImportRow("input", "void kernel(void) { EACH\nA[i] += getchar(); /*!*/\n}",
                     "getchar reads from outside");
        addImportRow("a time that is used",
                     "void kernel(void) { EACH\nA[i] = B[i] + clock(); /*!*/\n}",
                     "time that clock gives");
        addImportRow("a pointer to a function",
                     "void kernel(int (*f)(int)) { EACH\nA[i] = f(i); /*!*/\n}",
                     "pointer to a function");
        addImportRow("a string", "void kernel(void) { EACH\nA[i] = \"abcdefgh\"[i]; /*!*/\n}",
                     "used as data");
        addImportRow("assembly", "void kernel(void) { EACH { A[i]++;\n__asm__(\"nop\"); /*!*/\n} }",
                     "assembly");
        addImportRow("a statement that Clang drops",
                     "void kernel(void) { EACH A[i]++;\nB[0] = = 1; /*!*/\n}", "does not compile");
        addImportRow("an initialiser that Clang drops",
                     "void kernel(void) {\nint by = nothing; /*!*/\nEACH A[i] += by; }",
                     "does not compile");
    }
    void refusesByName()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, detail);
        m_bench.checkRefused(text, detail);
    }

    void keepsTypes_data()
    {
        addImportColumns();
        addImportRow(
            "an aligned field and an array in a struct",
            "struct { char c; _Alignas(16) int v[2]; } P[8];"
            "void kernel(void) { EACH { P[i].v[1] = i; R[i] = P[i].v[1] + sizeof P[0]; } }");
        addImportRow("a long argument",
                     "#define N 8\nvoid kernel(long n, unsigned m) { EACH R[i] = n * "
                     "1000000000 + (i - m); } int main(void) { kernel(N, 3); }");
        addImportRow("macros with suffixes",
                     "#define BIG 2000000000L\n#define U 3u\nvoid kernel(void) { "
                     "EACH R[i] = BIG * i + (i - U); }");
        addImportRow("a counter from outside",
                     "unsigned u; void kernel(void) { for (u = 0; u < 8; u++) R[u] = u - 3; }");
        addImportRow("sizeof is unsigned",
                     "void kernel(void) { EACH R[i] = i - sizeof(int) < 2; }");
        addImportRow(
            "an enumeration is unsigned",
            "enum e { X, Y } E[8]; void kernel(void) { EACH { E[i] = i; R[i] = E[i] - 2; } }");
        addImportRow("bool",
                     "_Bool F[8], on = 4; void kernel(void) { EACH { F[i] = A[i] & 6; R[i] = F[i] "
                     "+ on; } }");
        addImportRow(
            "macros of math.h",
            "void kernel(void) { EACH B[i] = isnan(sqrt(R[i] - 3)) + 2 * fpclassify(R[i] - 2); }");
        addImportRow("static in a loop",
                     "void kernel(void) { EACH { static int s = 2; s += A[i]; B[i] = s; } }");
    }
    void keepsTypes() { checkSame(); }

    void takesTheFilesOwnData_data()
    {
        addImportColumns();
        const auto row = [](const char* name, const char* main) {
            addImportRow(name, QByteArray("/*own data*/ void kernel(int n, const int* from) { for "
                                          "(int i = 0; i < n; i++) R[i] += from[i] + B[i]; }\n") +
                                   main);
        };
        row("globals start as zeros", "int main(void) { A[2] = 5; kernel(8, A); }");
        row("a helper fills the heap",
            "int* make(int n) { int* p = malloc(n * sizeof *p); if (!p) exit(1); for (int i = 0; i "
            "< n; i++) p[i] = i * i; return p; }"
            "int main(void) { int* p = make(8); kernel(8, p); free(p); }");
        row("through a second pointer", "int main(void) { int *p = A, *q = p + 2; EACH B[i] = i; "
                                        "q[1] = 9; memcpy(A, B, 8); kernel(8, A); }");
        row("a size from a fraction",
            "int main(void) { float scale, unused; scale = 2.5f; int n = scale * 2; int* p = "
            "calloc(n, sizeof(int)); p[1] = 4; kernel(n, p); }");
        row("rand in its order", "int main(void) { srand(3); int skipped = rand(); EACH M[0][0] = "
                                 "rand(); EACH A[i] = rand() % 100; kernel(8, A); }");
        row("drand48", "int main(void) { EACH A[i] = 1000 * drand48(); srand48(5); EACH B[i] = "
                       "1000 * drand48(); kernel(8, A); }");
        row("loops that share a counter",
            "int main(void) { int i; for (i = 0; i < 8; i++) A[i] = i; for (i = 0; i < 8; i++) "
            "printf(\"%d\", A[i]);"
            "for (i = 0; i < 8; i++) if (A[i] > 4) break; kernel(i, A); }");
        row("options and timers", "int main(int argc, char** argv) { int n = 6; for (int a = 1; a "
                                  "< argc; a++) if (!strcmp(argv[a], \"-n\")) n = atoi(argv[++a]);"
                                  "struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); EACH "
                                  "A[i] = 3; kernel(n, A); }");
        row("the call that is reached", "int main(void) { int debug = 0; EACH A[i] = 1; if (debug) "
                                        "kernel(2, A); kernel(7, A); }");
        row("either branch", "int main(void) { int n = 3; EACH A[i] = 1; if (n > 4) kernel(n, A); "
                             "else kernel(2 * n, A); }");
        row("a case of a switch", "int main(void) { int n = 3; switch (n) { case 1: n = 8; break; "
                                  "case 3: n++; A[0] = 2; kernel(n, A); } }");
        row("a call whose result is tested", "int run(int n) { EACH A[i] = n; kernel(n, A); return "
                                             "0; } int main(void) { if (run(5) != 0) return 1; }");
        addImportRow(
            "a table that is changed",
            "/*own data*/ int w[3] = {1, 2, 1}; void kernel(void) { EACH R[i] = w[i % 3]; }"
            "int main(void) { w[1] = 5; kernel(); }");
    }
    void takesTheFilesOwnData() { checkSame(); }

    void randomSetUpsAreRight()
    {
        for (const int seed : seeds(12))
            m_bench.checkSame(randomProgram(seed));
    }

    void saysWhatItGivesUp_data()
    {
        addImportColumns();
        const auto row = [](const char* name, const char* main, const char* note) {
            addImportRow(name,
                         QByteArray("/*own data*/ void kernel(int n) { for (int i = 0; i < n; i++) "
                                    "R[i % 8] += A[i % 8]; }\n") +
                             main,
                         note);
        };
        row("data from a file", "int main(void) { fread(A, 4, 8, stdin); kernel(8); }",
            "The arrays get Tilescope's inputs, and not the file's own data. fread reads from "
            "outside");
        row("a size from the terminal",
            "int main(void) { int size; scanf(\"%d\", &size); kernel(size); }", "takes size = 256");
        row("a size from the command line",
            "int main(int c, char** v) { int size = atoi(v[1]); kernel(size); }",
            "takes size = 256");
        row("a way that is lost",
            "int main(void) { union { int i; float f; } u = {3}; int* p = &u.i; A[0] = *p; for "
            "(int k = 0; k < 2; k++) p[0]++; kernel(({ 4; })); }",
            "The kernel is taken alone");
        row("a loop of calls", "int main(void) { for (int n = 2; n < 8; n++) kernel(n); }",
            "The first call is studied");
        row("a call that is not reached",
            "int main(void) { int wanted = 0; if (wanted) kernel(8); }", "are taken as true");
        row("a function from elsewhere",
            "void prepare(void); int main(void) { prepare(); kernel(8); }",
            "prepare is not defined here");
        row("an error in main", "int main(void) { nothing_t x = load(A); kernel(8); }",
            "does not compile");
    }

    void saysWhatItGivesUp()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, detail);
        const ImportedC result = must(m_bench.imported(text));
        QVERIFY2(ImportBench::notesOf(result).contains(detail),
                 qPrintable(ImportBench::notesOf(result) + result.experiment.program.c_str()));
        QVERIFY(ImportBench::resultsOf(result.experiment).contains("R"));
    }

    void namesTheMacrosThatHaveNoEffect()
    {
        const ImportedC result = must(
            m_bench.imported("#ifdef TINY\n#endif\n#define N 8\n#define RATE 1.5 // TINNY\n"
                             "void kernel(int n) { for (int i = 0; i < n; i++) R[i] = N * RATE; }",
                             "TINY TINNY N=4 n=3 NN=5 RATE=2.5 NDEBUG"));
        QCOMPARE(result.unusedNames, (std::vector<std::string>{"TINNY", "NN", "RATE"}));
    }
};

TILESCOPE_TEST(ImportMeaningTest)
#include "import_meaning_test.moc"

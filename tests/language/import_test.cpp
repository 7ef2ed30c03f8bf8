#include "core/experiment/wording.h"
#include "core/ir/printer.h"
#include "core/parse/parser.h"
#include "tests/language/import_support.h"
#include "tests/support/test.h"

using namespace tilescope;

namespace {

/// In the manner of benchmark suites: macros hide the sizes, the types and the arrays.
const char* const kSuiteHeader = R"(#ifndef SUITE_H
#define SUITE_H
#define SLACK 0
#ifdef FIXED_BOUNDS
# define BOUND(fixed, passed) fixed
#else
# define BOUND(fixed, passed) passed
#endif
#define GRID(name, rows, columns) \
    name[rows + SLACK][columns + SLACK]
#define NEW_GRID(name, rows, columns) REAL GRID((*name), rows, columns) = malloc(sizeof(*name))
#include <stdlib.h>
#endif
)";

const char* const kRelaxHeader = R"(#if !defined(ROWS) && !defined(COLS)
# ifdef TINY
#  define ROWS 6
#  define COLS 5
# else
#  define ROWS 900
#  define COLS (1 << 10)
# endif
#endif
#ifdef SINGLE
# define REAL float
# define LITERAL(x) x##f
# define ROOT(x) sqrtf(x)
#else
# define REAL double
# define LITERAL(x) x
# define ROOT(x) sqrt(x)
#endif
)";

const char* const kRelax = R"(#include <stdio.h>
#include <math.h>
#include <suite.h>
#include "relax.h"

static void prepare(int rows, int cols, REAL* rate, REAL GRID(old, ROWS, COLS))
{
  *rate = 0.5;
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++)
      old[r][c] = r + c;
}

static void relax(int rows, int cols, REAL rate,
                  REAL GRID(old, ROWS, COLS), REAL GRID(next, ROWS, COLS))
{
  int r, c;
  REAL floor_ = LITERAL(0.25), carry;
#pragma scop
  for (r = BOUND(ROWS, rows) - 1; r >= 0; r--) {
    carry = LITERAL(0.0); /* along the row */
#ifdef NEVER
    while (1);
#endif
    for (c = 0; c < BOUND(COLS, cols); c++)
      next[r][c] = carry = rate * ROOT(old[r][c] + carry) + floor_;
  }
#pragma endscop
  printf("%f\n", carry);
}

int main(void)
{
  int rows = ROWS, cols = COLS;
  REAL rate;
  NEW_GRID(old, ROWS, COLS);
  NEW_GRID(next, ROWS, COLS);
  prepare(rows, cols, &rate, *old);
  relax(rows, cols, rate, *old, *next);
  return 0;
}
)";

Nest nestOf(const Experiment& experiment)
{
    return must(parseProgram(experiment.program, experiment.parameters)).nest;
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

    ImportBench m_bench;

    std::string write(const QString& name, const QByteArray& text)
    {
        return m_bench.write(name, text);
    }

    Result<ImportedC> importRelax(const ImportOptions& options = {})
    {
        write("suite/utilities/suite.h", kSuiteHeader);
        write("suite/grids/relax/relax.h", QByteArray(kRelaxHeader).replace("\n", "\r\n"));
        return importC(write("suite/grids/relax/relax.c", kRelax), options);
    }

private slots:
    void keepsTheUsersTextAndNamesTheSizes()
    {
        const ImportedC imported = must(importRelax());
        const QString program = imported.experiment.program.c_str();
        QVERIFY2(program.startsWith(
                     "void relax(int rows, int cols, double rate, double old[ROWS][COLS], double "
                     "next[ROWS][COLS])\n"
                     "{\n"
                     "  int r, c;\n"
                     "  double floor_ = 0.25, carry;\n"
                     "#pragma kernel\n"
                     "  for (r = rows - 1; r >= 0; r--) {\n"
                     "    carry = 0.0; /* along the row */\n"
                     "\n"
                     "    for (c = 0; c < cols; c++)\n"
                     "      next[r][c] = carry = rate * sqrt(old[r][c] + carry) + floor_;\n"
                     "  }\n"
                     "}\n"),
                 qPrintable(program));
        QVERIFY(program.contains("prepare(rows, cols, &rate, *old);"));
        QCOMPARE(imported.experiment.parameters, (Parameters{{"ROWS", 900}, {"COLS", 1024}}));
        QVERIFY(imported.notes.empty());
        QCOMPARE(imported.spanInFile({Span::Text::Program, 10, 7, 4}),
                 (Span{Span::Text::File, 26, 7, 4}));
    }

    void macrosChooseSizesAndTypes()
    {
        const Experiment tiny = must(importRelax({{"TINY", "SINGLE", "FIXED_BOUNDS"}})).experiment;
        QCOMPARE(tiny.parameters, (Parameters{{"ROWS", 6}, {"COLS", 5}}));
        QVERIFY(QString::fromStdString(printNest(nestOf(tiny)).text).contains("rate * sqrtf("));
        // The header alone would leave COLS undefined.
        QCOMPARE(must(importRelax({{"ROWS=7"}})).experiment.parameters,
                 (Parameters{{"ROWS", 7}, {"COLS", 1024}}));
    }

    void theWindowWatchesSmallSizesInTheSameOrder()
    {
        const Experiment watched = withWatchedScale(must(importRelax()).experiment);
        QCOMPARE(watched.parameters, (Parameters{{"ROWS", 16}, {"COLS", 18}}));
        QCOMPARE(watched.parametersAt(Scale::Real), (Parameters{{"ROWS", 900}, {"COLS", 1024}}));
        QCOMPARE(watched.machine.name, "toy-cache");
        const Experiment fragile{.parameters = {{"N", 1000}}, .program = "int A[N]; A[500] = 1;"};
        QCOMPARE(withWatchedScale(fragile), fragile);
    }

    void readsPrograms_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("sizes");
        QTest::addColumn<QString>("part");
        const auto row = [](const char* name, const char* text, const char* sizes,
                            const char* part) {
            QTest::newRow(name) << QByteArray(text) << sizes << part;
        };
        row("a size from the command line has a default",
            "int atoi(char*); void f(int n, float A[n][n]) { for (int i = 0; i < n; i++) A[i][i] = "
            "0; }"
            "int main(int c, char** v) { int m = c > 1 ? atoi(v[1]) : 12; float A[m][m]; f(m, A); "
            "}",
            "", "float A[12][12];");
        row("a size worked out in the call",
            "#define N 9\nvoid f(int n, float* restrict A) { for (int i = 0; i < n; i++) A[i] = 0; "
            "}"
            "float A[99]; int main() { f(2 * N - 1, A); }",
            "N = 9", "i < 17");
        row("no caller",
            "#define N 9\nvoid f(int n, char A[N]) { for (int i = 0; i < n; i++) A[i] = 0; }",
            "N = 9", "i < 9");
        row("enumerators, constants and typedefs",
            "enum { W = 4 }; const int H = 3; typedef short pixel; typedef pixel line[W];"
            "void f(line* image) { for (int y = 0; y < H; y++) { pixel p = sizeof(line); "
            "image[y][1] = p; } }",
            "", "short image[3][4];");
        row("structs",
            "struct body { double x; int id; }; struct body all[5];"
            "void f(void) { for (int i = 0; i < 5; i++) all[i].x += all[i].id; }",
            "", "struct { double x; int id; } all[5];");
        row("a table keeps its values",
            "const int w[3] = {1, -2, 1}; int s[3] = {0};"
            "void f(void) { for (int i = 0; i < 3; i++) s[i] = w[i]; }",
            "", "w[1] = -2;");
        row("a negative macro",
            "#define DOWN -1\n#define ID(x) x\nint A[4]; void f(void) { for (int i = 0; i < 4; "
            "i++) A[i] = i-ID(DOWN); }",
            "", "A[i] = i + 1;");
        row("a scalar that starts elsewhere",
            "float A[4]; void f(void) { float top = 9;\n#pragma scop\nfor (int i = 0; i < 4; i++) "
            "top -= A[i];\n"
            "#pragma endscop\n}",
            "", "= 9;");
        row("a header that nothing needs",
            "#include <no_such.h>\nint A[4]; void f(void) { for (int i = 0; i < 4; i++) A[i] = 1; "
            "}",
            "", "A[i] = 1;");
        row("bare loops", "\xef\xbb\xbf// 루프\r\nfor (i = 0; i \u2264 3; i++) A[i] = 1;", "",
            "i < 4");
    }

    void readsPrograms()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, sizes);
        QFETCH(QString, part);
        const Experiment experiment = must(importC(write("-x 커널.c", text))).experiment;
        const QString nest =
            QString::fromStdString(printNest(nestOf(experiment)).text).simplified();
        QVERIFY2(nest.contains(part), qPrintable(nest));
        QCOMPARE(QString::fromStdString(parametersText(experiment.parameters)), sizes);
    }

    void recursionIsALoopAroundItsHelpers()
    {
        const std::string path = write("halves.c", R"(int A[8];
            void join(int low, int high) { for (int i = low + 1; i < high; i++) A[i] += A[low]; }
            void halve(int low, int high) {
                if (high - low < 2) return;
                halve(low, (low + high) / 2);
                halve((low + high) / 2, high);
                join(low, high);
            }
            int main(void) { halve(0, 8); })");
        QCOMPARE(must(importC(path)).notes.at(0).message.text(),
                 "halve is taken as the kernel, not join, main.");
    }

    void saysWhatItChoosesAndLeavesOut()
    {
        const std::string path = write("whole.c", R"(#include <stdio.h>
            float A[8][8];
            void init(void) { for (int i = 0; i < 8; i++) for (int j = 0; j < 8; j++) A[i][j] = j; }
            int main(void) {
                float scale = 3;
                for (int i = 0; i < 8; i++) A[i][0] *= scale;
                puts("half way");
                for (int i = 0; i < 8; i++) printf("%f", A[i][0]);
                for (int i = 0; i < 8; i++) A[i][1] = A[i][0];
                return 0;
            })");
        const ImportedC imported = must(importC(path));
        QVERIFY(!QString(imported.experiment.program.c_str()).contains("print"));
        QCOMPARE(imported.notes.size(), 2);
        QCOMPARE(imported.notes[0].message.text(), "main is taken as the kernel, not init.");
        QVERIFY(imported.notes[1].text().ends_with("left out, at line 7, 8."));
        QCOMPARE(nestOf(must(importC(path, {.function = "init"})).experiment).loopCount, 2);
        QVERIFY(
            errorOf(importC(path, {.function = "run"})).endsWith("Its kernels are main, init."));
    }

    void aSizeThatNothingGivesIsAssumedWithANote()
    {
        const std::string path = write(
            "copy.c",
            "void copy(int n, float A[n]) {\n\tfor (int i = 0; i < n; i++)\n\t\tA[i] = 0;\n}");
        const ImportedC imported = must(importC(path));
        QCOMPARE(
            imported.experiment.program.c_str(),
            "void copy(int n, float A[n]) {\n  for (int i = 0; i < n; i++)\n    A[i] = 0;\n}\n");
        QCOMPARE(imported.experiment.parameters, (Parameters{{"n", 256}}));
        QVERIFY(ImportBench::notesOf(imported).contains("takes n = 256"));
        QCOMPARE(imported.spanInFile({Span::Text::Program, 3, 5, 1}),
                 (Span{Span::Text::File, 3, 3, 1}));
    }

    void findsDefinitionsAndCallsInTheSameFolder()
    {
        const std::string path =
            write("lab/scale.c",
                  "int twice(int);\n"
                  "void scale(int n, int* v) { for (int i = 0; i < n; i++) v[i] = twice(v[i]); }");
        write("lab/twice.c", "int twice(int x) { return 2 * x; }");
        write("lab/driver.c",
              "void scale(int, int*); int v[3] = {5, 6, 7}; int main(void) { scale(2, v); }");
        const ImportedC imported = must(importC(path));
        QCOMPARE(ImportBench::resultsOf(imported.experiment).at("v"),
                 (std::vector<double>{10, 12, 7}));
        QCOMPARE(ImportBench::notesOf(imported), "The kernel's call is taken from driver.c.\n");
        write("lab/other.c", "int twice(int x) { return x + x + 1; }");
        QVERIFY(errorOf(importC(path)).startsWith("The definition of twice is not found"));
    }

    void namesFilesThatItDoesNotRead()
    {
        QVERIFY(errorOf(checkFileKind("matmul.PY")).startsWith("This is a Python file."));
        QVERIFY(errorOf(checkFileKind("add.cl")).contains("in CUDA"));
        QVERIFY(errorOf(checkFileKind("add.ptx")).startsWith("This is assembly or compiled code."));
        QVERIFY(errorOf(checkFileKind("lab.tar.gz")).startsWith("This is an archive."));
        QVERIFY(
            errorOf(checkFileKind("lab/Makefile")).startsWith("This is a document or a script."));
        QVERIFY(checkFileKind("matmul") && checkFileKind("mine.tile") &&
                checkFileKind("mine.yaml"));
    }

    void findsHeadersInGivenFolders()
    {
        const std::filesystem::path header = write("far/away/size.h", "#define N 5\n");
        const std::string path =
            write("needs.c", "\n#include \"size.h\"\nint A[N];"
                             "void f(void) { for (int i = 0; i < N; i++) A[i] = 0; }");
        const auto without = importC(path);
        QVERIFY(errorOf(without).startsWith("The header size.h is not found."));
        QCOMPARE(without.error().span.line, 2);
        const ImportOptions options{.includeFolders = {header.parent_path().string()}};
        QCOMPARE(must(importC(path, options)).experiment.parameters, (Parameters{{"N", 5}}));
    }

    void explainsWhatItCannotRead()
    {
        const auto errorFor = [&](const char* text) {
            return errorOf(importC(write("bad.c", text)));
        };
        QVERIFY(errorFor("int main(void) { int a = 1 }")
                    .startsWith("This does not compile: expected ';'"));
        QVERIFY(errorFor("int main(void) { return 0; }")
                    .startsWith("No function in this file has a loop."));
        write("broken.h", "\nint x = ;");
        QVERIFY(errorFor("#include \"broken.h\"\n").startsWith("Line 2 of "));
    }

    void whatTheLanguageLacksIsBlamedOnItsLineOfTheFile()
    {
        const ImportedC imported = must(importC(write("bytes.c", "int A[4];\nvoid f(void)\n{\n"
                                                                 "    for (int i = 0; i < 4; i++)\n"
                                                                 "        ((char*)A)[i] = 0;\n}")));
        const auto parsed = parseProgram(imported.experiment.program);
        QCOMPARE(imported.spanInFile(parsed.error().span).line, 5);
    }

    void canBeCancelled()
    {
        const Progress stop([](double) { return false; });
        const auto imported = importC(write("slow.c", "#include <math.h>\n"), {}, stop);
        QCOMPARE(imported.error().kind, Diagnostic::Kind::Cancelled);
    }
};

TILESCOPE_TEST(ImportTest)
#include "import_test.moc"

#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "core/parse/parser.h"
#include "tests/support/test.h"

using namespace tilescope;

namespace {

/// The program as it prints, on one line.
QString reading(const QString& text, const Parameters& given = {{"N", 8}})
{
    const Nest nest = must(parseProgram(text.toStdString(), given)).nest;
    return QString::fromStdString(printNest(nest).text).simplified();
}

} // namespace

class ParserTest : public QObject {
    Q_OBJECT
private slots:
    void readsOneLoopHoweverItIsTyped_data()
    {
        QTest::addColumn<QString>("text");
        const QString body = "B[i] = A[i + 1];";
        const QString loop = "for (int i = 0; i < N - 1; i++) " + body;
        const QString arrays = "float A[N], B[N - 1];\n";
        QTest::newRow("clean") << arrays + loop;
        QTest::newRow("nothing declared") << "for (i = 0; i < N - 1; ++i) " + body;
        QTest::newRow("C89") << arrays + "int i; for (i = 0; i <= N - 2; i = i + 1) " + body;
        QTest::newRow("counter set twice")
            << arrays + "int i = 0; for (i = 0; i != N - 1; i += 1) S1: " + body;
        QTest::newRow("test turned round") << arrays + "for (size_t i = 0; N > i + 1; i++) " + body;
        QTest::newRow("two tests")
            << arrays + "for (unsigned i = 0u; i < 99 && i < (size_t)N - 1; i++) " + body;
        QTest::newRow("slides") << arrays + "for\u00a0(int i = 0; i \u2264 N \u2212 2; i++)\u200b" +
                                       "B[i] = A[i + 1]\uff1b";
        QTest::newRow("Windows, Korean")
            << "\ufeff/* 복사 */\r\n" + arrays + "// 반복\r\n" + loop + "\r\n";
        QTest::newRow("old Mac line ends") << "// copy\r" + arrays + loop;
        QTest::newRow("function") << "#include <math.h>\nstatic void f(const float *restrict A, "
                                     "float B[], int N) {" +
                                         loop + " return; }";
        QTest::newRow("main") << "int main(void) { " + arrays + loop + " return 0; }";
        QTest::newRow("typedef") << "typedef float real; static real A[N], B[N - 1];" + loop;
        QTest::newRow("macros") << "#define NEXT(x) ((x) + 1)\n#define M (N - \\\n 1)\n" + arrays +
                                       "for (int i = 0; i < M; i++) B[i] = A[NEXT(i)];";
        QTest::newRow("conditionals") << "#ifndef N\n#define N 99\n#endif\n#if 0\nwhile\n#else\n" +
                                             arrays + "#endif\n" + loop;
        QTest::newRow("tests of the preprocessor")
            << "#define T (1 + 1)\n#if defined(M) || !defined N\nwhile\n#elif N / T == 4 && !U\n" +
                   arrays + "#endif\n" + loop;
        QTest::newRow("variadic macro")
            << "#define DO(...) __VA_ARGS__\n#define SAY(x) puts(#x)\nDO(" + arrays + ") SAY(a);" +
                   loop;
        QTest::newRow("no start")
            << arrays + "{ int i = 0; for (; i < N - 1; i++) S1: B[i] = A[i + 1]; }";
        QTest::newRow("others' pragmas")
            << arrays + "#pragma scop\n#pragma omp parallel for\n" + loop + "\n#pragma endscop";
    }

    void readsOneLoopHoweverItIsTyped()
    {
        QFETCH(QString, text);
        QCOMPARE(reading(text),
                 "float A[8], B[7]; for (int i = 0; i < 7; i++) S1: B[i] = A[i + 1];");
    }

    void readsWhatTextbooksWrite_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("part");
        const QString each = "for (i = 0; i < N; i++) ";
        QTest::newRow("downwards") << "for (i = N; i > 1; i -= 3) A[i] = 0;"
                                   << "for (int i = 8; i >= 2; i -= 3)";
        QTest::newRow("scaled test") << "for (i = 0; 3*i < N; i++) A[i] = 0;" << "i < 3;";
        QTest::newRow("minimum as a choice")
            << each + "for (j = 0; j < (i + 2 < N ? i + 2 : N); j++) A[j] = 0;"
            << "j < min(8, i + 2)";
        QTest::newRow("shifts and masks")
            << each + "A[i >> 1][i & 3] = i << 2;" << "A[i / 2][i % 4] = 4*i;";
        QTest::newRow("named subscript")
            << each + "{ int row = 2*i + 1; A[row] = 0; }" << "S2: A[2*i + 1] = 0;";
        QTest::newRow("reassigned subscript")
            << each + "{ int k = i; k++; A[k] = 0; }" << "S3: A[i + 1] = 0;";
        QTest::newRow("pointer arithmetic") << each + "*sum += *(A + 2*i + 1) * *(*(B + i) + 3);"
                                            << "sum[0] += A[2*i + 1] * B[i][3];";
        QTest::newRow("what unrolling leaves over")
            << "for (i = 0; i < N - 2; i += 3) A[i] = 0; for (; i < N; i++) A[i] = 1;"
            << "for (int i = 6; i < 8; i++) S2";
        QTest::newRow("left over, downwards")
            << "for (i = N; i > 3; i -= 2) A[i] = 0; for (; i >= 0; i--) A[i] = 1;"
            << "for (int i = 2; i >= 0; i--) S2";
        QTest::newRow("continue") << each + "{ if (i < 3) continue; A[i] = 0; }"
                                  << "if (!(i < 3)) S1: A[i] = 0;";
        QTest::newRow("a step in a subscript")
            << each + "if (A[i] > 3) B[k++] = A[i];" << "S1: B[k] = A[i]; S2: k += 1;";
        QTest::newRow("continue after work")
            << each + "{ if (i < 3) { A[i] = 1; continue; } A[i] = 0; }"
            << "{ S1: A[i] = 1; } else { S2: A[i] = 0; }";
        QTest::newRow("a bound in a C89 variable")
            << "int i, j, end; " + each +
                   "{ end = min(i + 2, N); for (j = i; j < end; j++) A[j] = 0; }"
            << "j < min(8, i + 2)";
        QTest::newRow("a size that is assigned")
            << "int n; n = 5; for (i = 0; i < n; i++) A[i] = 0;" << "i < 5;";
        QTest::newRow("sized by a triangle")
            << each + "for (j = 0; j <= i; j++) A[i - j] = 0;" << "float A[8];";
        QTest::newRow("sized under a guard")
            << each + "if (i + 3 < N) A[i + 3] = 0;" << "float A[8];";
        QTest::newRow("sized for data") << each + "H[D[i]]++;" << "int D[8]; float H[256];";
        QTest::newRow("undeclared struct")
            << each + "p[i].x += p[i].v;" << "struct { float x; float v; } p[8];";
        QTest::newRow("undeclared scalars")
            << each + "s += alpha * x[i];" << "float alpha, s, x[8];";
        QTest::newRow("integer types")
            << "unsigned char a; long long b; uint16_t c; short int d; unsigned long e;"
            << "unsigned char a; long b; unsigned short c; short d; unsigned long e;";
        QTest::newRow("a list") << "int w[] = {4, -2};" << "int w[2]; S1: w[0] = 4; S1: w[1] = -2;";
        QTest::newRow("a short list") << "int w[2][2] = {{0}, {5}};"
                                      << "S1: w[w_0][w_1] = 0; S1: w[1][0] = 5;";
        QTest::newRow("words of C++ and CUDA as names")
            << "float new[N], class[N], int2[N];" + each +
                   "{ template[i] = new[i] + this; int2[i] = class[i]; }"
            << "[i] + this";
        QTest::newRow("labels count") << "a = 1; Mid: a = 2; a = 3;" << "Mid: a = 2; S3: a = 3;";
        QTest::newRow("a label takes a name") << "a = 1; S1: a = 2;" << "S1_: a = 1; S1: a = 2;";
        QTest::newRow("pasted suffix")
            << "#define F(x) x##f\na = F(-2.5) + 'A';" << "a = -2.5f + 65;";
        QTest::newRow("atomicAdd converts first")
            << "int n; atomicAdd(&n, -0.5f);" << "n += (int)-0.5f;";
        QTest::newRow("unbracketed macro") << "#define M 1 + 2\nA[2 * M] = 0;" << "A[4] = 0;";
    }

    void readsWhatTextbooksWrite()
    {
        QFETCH(QString, text);
        QFETCH(QString, part);
        QVERIFY2(reading(text).contains(part), qPrintable(reading(text)));
    }

    void findsParameters()
    {
        const char* text = "#define A 3\n#define B (1 << 4)\nconst int C = 5, D = C + 1;\n"
                           "int E = 2; float x[A][B][C][D][E][F];";
        const ParsedProgram parsed = must(parseProgram(text, {{"C", 7}}, {.assumedSize = 9}));
        QCOMPARE(parsed.parameters,
                 (Parameters{{"C", 7}, {"A", 3}, {"B", 16}, {"E", 2}, {"F", 9}}));
        QCOMPARE(parsed.nest.arrays.at(0).extents, (std::vector<std::int64_t>{3, 16, 7, 8, 2, 9}));
    }

    void notesWhatItGuessesOrIgnores()
    {
        const char* text =
            "void f(int *A) {\n#pragma omp simd\nfor (i = 0; i < M; i++) B[i] = A[i];"
            "if (A[0]); }";
        QStringList notes;
        for (const Diagnostic& note : must(parseProgram(text, {}, {.assumedSize = 4})).notes)
            notes << QString::fromStdString(note.message.text());
        QCOMPARE(notes, (QStringList{"#pragma omp is ignored.", "This ; is the whole body.",
                                     "M had no value, so it is a new parameter, set to 4.",
                                     "A has no size, so it is taken to be int A[4].",
                                     "B is not declared, so it is taken to be float B[4]."}));
    }

    void recordsOriginsAndSpans()
    {
        const Nest nest =
            must(parseProgram("for (t = 0; t < 2; t++) /* 한 */ for (i = 0; i < 2; i++)\n"
                              "  /* 글 */ A[i] += B[t][i];"))
                .nest;
        const Statement& statement = *statementsOf(nest.body).at(0).statement;
        QCOMPARE(statement.originNames, (std::vector<std::string>{"t", "i"}));
        QCOMPARE(statement.origin, (std::vector{Index::variable(0), Index::variable(1)}));
        QCOMPARE(statement.value.span, (Span{Span::Text::Program, 2, 19, 7}));
    }

    void explainsMistakes_data()
    {
        QTest::addColumn<QString>("text"); // A ` stands before the place that is blamed.
        QTest::addColumn<QString>("words");
        const auto row = [](const char* text, const char* words) {
            QTest::newRow(text) << text << words;
        };
        row("a = 1; `/* b", "comment never ends");
        row("a = `π;", "U+03C0");
        row("A[0] = B[0`]\n\nc = 2;", "; is missing here. Add it at the end");
        row("a = (`1 2);", "or an operator, before 2");
        row("a `=", "ends in the middle");
        row("a = `;", "should stand where ; is");
        row("`float [4];", "name should follow float");
        row("A[0`, 1] = 2;", "A[i][j]");
        row("a = *`p++;", "not an array");
        row("a = `&b;", "not a number");
        row("a = `2x;", "2x is not a number");
        row("a = `99999999999999999999;", "too large");
        row("a = `N / (N - 8);", "divides by zero");
        row("a = `a % 2;", "% works only on integers");
        row("a = `a ^ 2;", "pow(x, 2)");
        row("a = `sqtr(2);", "Did you mean sqrt?");
        row("a = `system(\"true\");", "system is not defined");
        row("a = `pow(2);", "takes 2 arguments, not 1");
        row("a = `floordiv(a, 2);", "positive constant");
        row("`a + 1;", "stores nothing");
        row("`N = 3;", "constants never change");
        row("`flaot a;", "Did you mean float?");
        row("`matrix a;", "typedef float matrix;");
        row("float a; int `a;", "already declared");
        row("float A[`M];", "-D M=16");
        row("float A[`N - 8];", "size of 0. Change N = 8.");
        row("float `A[N << 30][N << 30];", "A is too large. Change N = 8.");
        row("`A[1 << 30][1 << 30] = 0;", "A is too large");
        row("a = `((long)N << 40) * ((long)N << 40);", "number is too large. Change N = 8.");
        row("float A[`2.5];", "constant integer");
        row("int A[1] = {1, `2};", "one value more");
        row("float A[2][2]; `A[0] = 1;", "A[...][...]");
        row("a = `N[0];", "not an array");
        row("A[`0.5] = 1;", "must be an integer");
        row("struct { int x, y; } p[2]; `p[0].z = 1;", "Its fields are x, y");
        row("struct P `p;", "has no fields");
        row("A[`threadIdx.x] = 0;", "in a __global__ function");
    }

    void refusesWhatItCannotTakeAsCDoes_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* text, const char* words) {
            QTest::newRow(text) << text << words;
        };
        row("`union { int i; float f; } u[4];", "union is not supported");
        row("struct { int `x : 3; } p[4];", "x is a bit-field");
        row("long `double x;", "long double is not supported");
        row("a = `1.5L;", "long double");
        row("a = `sqrtl(2);", "Use sqrt.");
        row("a = `'ab';", "one ASCII character");
        row("a = `1e60f;", "range of a float");
        row("int a = 0; a = `a >> 32;", "Shift by 0 to 31");
        row("`for (unsigned i = N - 1; i >= 0; i--) a = 1;", "can wrap around");
        row("`for (size_t i = 7; i > 0; i -= 2) a = 1;", "can wrap around");
        row("`for (unsigned char i = 0; i < 256; i++) a = 1;", "can wrap around");
        row("for (size_t i = 0; i < N; i++) for (size_t j = 0; `j < i - 1; j++) a = 1;",
            "can wrap around");
        row("for (i = 0; i < N; i++) { static int s = `i; s++; }", "start with a constant");
        row("int g; for (i = 0; i < N; i++) { extern int `g; g++; }", "cannot be declared extern");
        row("struct { int x; } p, q = `3;", "list in braces");
    }

    void refusesWhatItCannotTakeAsCDoes() { explainsMistakes(); }

    void keepsTheTypeOfAGivenParameter()
    {
        for (const char* declaration : {"#define N 1L\n", "const long N = 1;", "long N;"})
            QVERIFY(reading(declaration + QString("int a; a = a * N;")).contains("a * 8L"));
        QVERIFY(
            errorOf(parseProgram("const unsigned N = 1;", {{"N", -1}})).contains("cannot hold -1"));
    }

    void explainsMistakes()
    {
        QFETCH(QString, text);
        QFETCH(QString, words);
        const QString before = text.section('`', 0, 0);
        const auto parsed = parseProgram(text.remove('`').toStdString(), {{"N", 8}});
        QVERIFY2(errorOf(parsed).contains(words), qPrintable(errorOf(parsed)));
        QCOMPARE(parsed.error().span.line, before.count('\n') + 1);
        QCOMPARE(parsed.error().span.column, before.size() - before.lastIndexOf('\n'));
    }

    void explainsMistakesOfStructure_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* text, const char* words) {
            QTest::newRow(text) << text << words;
        };
        row("`while (1) a = 1;", "never ends");
        row("a = 1; for (; `i < N; i++) a = 1;", "outside its loop");
        row("if (a) `{ a = 1;", "{ never ends");
        row("a = 1; `}", "} has no {");
        row("`else a = 1;", "else has no if");
        row("`for (;;) a = 1;", "never ends");
        row("for (i = 0; i < N; i++) `for (j = 0; j < N; i++) a = 1;", "never ends");
        row("for (i = 0; i < 4; `i += N - 8) a = 1;", "never ends. Change N = 8.");
        row("for (i = 0; `i < N; i--) a = 1;", "does not stop loop i");
        row("for (i = 0; i < N; i++) `for (i = 0; i < N; i++) a = 1;", "already counts");
        row("for (int i = 0; i < N; i++) a = 1; A[`i] = 2;", "outside its loop");
        row("#`if N 2\n#endif", "#if line is not understood");
        row("#`error no", "#error line is not understood");
        row("#define `M = 3", "takes no =");
        row("#define `M 3;", "#define M 20");
        row("#`ifdef M\na = 1;", "#if never ends");
        row("#`endif", "has no #if");
        row("#define F(x) x\na = `F(1, 2);", "F takes 1 arguments, not 2");
        row("#define F(x) x\na = `F(1;", "call of F never ends");
        row("#pragma `parallel\na = 1;", "does not apply");
        row("#pragma `layout(0, 0)\nfloat A[2][2];", "layout(1, 0)");
        row("#pragma unroll\n`for (i = 0; i < 70000; i++) a = 1;", "65,536");
    }

    void explainsMistakesOfStructure() { explainsMistakes(); }

    void refusesWhatIsPastItsLimits_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("words");
        const auto many = [](const char* text) { return QString(text).repeated(20'000); };
        QString macros = "#define M0 a a\n";
        QString integers = "for (int i = -9; i < 9; i++) { int k0 = i;";
        for (int at = 0; at < 40; ++at) {
            macros += QString("#define M%1 M%2 M%2\n").arg(at + 1).arg(at);
            integers += QString("int k%1 = k%2 / 2 + k%2 % 3 + i;").arg(at + 1).arg(at);
        }
        QTest::newRow("brackets") << "a = " + many("(") << "256 deep";
        QTest::newRow("signs") << "a = " + many("- ") << "256 deep";
        QTest::newRow("sums") << "a = " + many("a + ") + "a;" << "256 deep";
        QTest::newRow("assignments") << many("a = ") << "256 deep";
        QTest::newRow("choices") << "a = " + many("a ? a : ") << "256 deep";
        QTest::newRow("blocks") << many("{") << "256 deep";
        QTest::newRow("loops") << QString("for (int i = 0; i < 1; i++)").repeated(65) << "64 deep";
        QTest::newRow("macros") << macros + "M40" << "expands too far";
        QTest::newRow("integers") << integers + "A[k40] = 0; }" << "too many divisions";
        QTest::newRow("length") << QString((1 << 20) + 1, ' ') << "1 MiB";
    }

    void refusesWhatIsPastItsLimits()
    {
        QFETCH(QString, text);
        QFETCH(QString, words);
        const QString error = errorOf(parseProgram(text.toStdString()));
        QVERIFY2(error.contains(words), qPrintable(error));
    }

    /// The editor parses at every key, so each half-typed text must get an answer.
    void answersEveryHalfTypedText()
    {
        const std::string text =
            "#define T 4\n#define F(x) x##f\ntypedef struct { float x; } P;\n"
            "void f(int n, P p[n], float (*B)[T]) { int w[2] = {1, 2};\n#pragma unroll(2)\n"
            "for (int i = n - 1; i >= 0; i -= 2) { L: p[i].x += i > 2 ? (float)w[i % 2] : F(1.0);\n"
            "if (!i) B[0][0] = B[1][1] = sqrtf(2); else prefetch(B[0][1]); } }";
        QVERIFY(parseProgram(text, {{"n", 6}}).has_value());
        for (std::size_t at = 0; at < text.size(); ++at) {
            for (const std::string& broken : {text.substr(0, at), std::string(text).erase(at, 1)}) {
                const auto parsed = parseProgram(broken, {}, {.assumedSize = 6});
                if (parsed)
                    QCOMPARE(errorOf(parseProgram(printNest(parsed->nest).text)), "");
                else
                    QVERIFY2(parsed.error().span.line >= 1, broken.c_str());
            }
        }
    }
};

TILESCOPE_TEST(ParserTest)
#include "parser_test.moc"

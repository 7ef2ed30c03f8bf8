// C++ and SIMD intrinsics compute what GCC makes of the same file.

#include "tests/language/import_support.h"
#include "tests/support/test.h"

#include <QStandardPaths>

using namespace tilescope;

class ImportCppTest : public QObject {
    Q_OBJECT

    ImportBench m_bench{".cpp"};

    void checkSame()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, detail);
        m_bench.checkSame(text, detail);
    }

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("g++").isEmpty())
            QSKIP("g++, which these tests compare with, is not installed.");
    }

    void classesAndTemplates_data()
    {
        addImportColumns();
        addImportRow("a class with operators", R"(
            namespace geometry {
            constexpr int kScale = 3;
            class Point {
            public:
                Point(int x, int y = 2) : m_x(x * kScale), m_y(y) { m_z += x; }
                Point operator+(const Point& other) const { return Point(m_x + other.m_x, m_y); }
                Point& operator*=(int by) { this->m_x *= by; return *this; }
                explicit operator int() const { return m_x + m_y + m_z; }
                static int twice(int v) { return 2 * v; }
            private:
                int m_x, m_y, m_z = 7;
            };
            }
            void kernel() { using geometry::Point; EACH { Point p(A[i]); (p *= 2) *= i; B[i] = int(p + Point{i, 5}) + Point::twice(i); } })");
        addImportRow("templates", R"(
            template <typename T, int Step> T stepped(T x) { if constexpr (Step > 1) return x * Step / 4; else return -x; }
            template <class T, int Rows> struct Tile { T cell[Rows]; T& at(int r) { return cell[r % Rows]; } };
            template <int Count> void fill(int* to) { for (int i = 0; i < Count; i++) to[i] = stepped<int, Count>(i); }
            void kernel() { fill<3>(A); fill<1>(B + 4); Tile<double, 2> t{}; EACH R[i] = t.at(i) += stepped<double, 3>(A[i]) + sizeof(t); })");
        addImportRow("lambdas", R"(
            template <class Visit> void each(Visit visit) { EACH visit(i); }
            void kernel() {
                int sum = 0, by = 2;
                auto scaled = [by](int v) { return v * by; };
                by = 100;
                auto plain = [](auto v) { return v + 1; };
                each([&](int at) { sum += scaled(A[at]); B[at] = plain(sum) + by; });
            })");
        addImportRow("references and range-for", R"(
            struct Pair { int a; double b; };
            int& pick(int at) { return at % 2 ? A[at] : A[0]; }
            void kernel() {
                for (auto& row : M) for (int& cell : row) cell *= 2;
                int k = 0;
                for (int v : A) { auto [a, b] = Pair{v, 0.5}; const double& r = a; R[k++] = r * b; }
                if (k > 0 and not (k > 9)) B[0] = 1'000;
            })");
        addImportRow("a constant that a template uses", R"(
            constexpr int N = /*N*/4;
            template <int Size> struct Count { int value() const { return Size; } int unused; };
            void kernel() { Count<N> c; EACH A[i] = c.value() * N; })",
                     "N=6");
    }
    void classesAndTemplates() { checkSame(); }

    void containers_data()
    {
        addImportColumns();
        const auto row = [](const char* name, const char* text) {
            addImportRow(name, QByteArray("/*own data*/\n#include <algorithm>\n#include "
                                          "<array>\n#include <chrono>\n#include <iostream>\n"
                                          "#include <memory>\n#include <numeric>\n#include "
                                          "<vector>\nusing namespace std;\n") +
                                   text);
        };
        row("vectors are copied", R"(
            void kernel(vector<int> own, const vector<int>& other) {
                own[0] = 50;
                vector<int> third = own;
                third[1] = 60;
                for (size_t i = 0; i < own.size(); i++) R[i] = own[i] + 100 * other.at(i) + 1e4 * third[i];
            }
            int main() { vector<int> v(8); iota(v.begin(), v.end(), 3); vector<int> w = v; w.back() = 0;
                auto start = chrono::steady_clock::now(); cout << "go " << v[0] << endl;
                kernel(w, v); cout << (chrono::steady_clock::now() - start).count(); })");
        row("vectors of vectors", R"(
            using Grid = vector<vector<double>>;
            double total(const vector<double>& row) { return accumulate(row.begin(), row.end(), 0.0); }
            void kernel(Grid& g) { int k = 0; for (auto& row : g) { row[1] += row.size(); R[k++] = total(row); } R[7] = g[2][1] + g[0].size(); }
            int main() { Grid g(3, vector<double>(4, 0.5)); for (int r = 0; r < 3; r++) g[r][r] = r; kernel(g); })");
        row("vectors of structs", R"(
            struct Body { float x = 1; int id; };
            void kernel(vector<Body>& all) { for (const Body& b : all) R[b.id] = b.x; }
            int main() { vector<Body> all(4); for (int i = 0; i < 4; i++) all[i].id = 2 * i; all[1].x = 5; kernel(all); })");
        row("growing, lists and algorithms", R"(
            void kernel(vector<int>& v, vector<int>& w) {
                swap(v, w); fill(B, B + 3, 4); copy(v.begin(), v.end(), A); reverse(w.begin(), w.end());
                R[0] = *max_element(w.begin(), w.end()) + min<double>(w[0], 2.5) + w.size();
            }
            int main() { vector<int> v, w{4, 9, 2}; v.reserve(5); for (int i = 0; i < 5; i++) v.push_back(i * i); w.resize(4); kernel(v, w); })");
        row("arrays", R"(
            constexpr int N = 6;
            using Square = array<array<int, N>, N>;
            array<int, 2> both(int v) { return {v, -v}; }
            array<int, 20> ramp() { array<int, 20> made; made.fill(2); made[3] = 9; return made; }
            void kernel(const Square& s) {
                Square t = s; t[1][1] = 0; auto r = ramp();
                for (size_t i = 0; i < t.size(); i++) { const auto [a, b] = both(t[i][i] + s[i][i]); R[i] = a * 10 + b + r[i]; }
            }
            int main() { auto s = make_unique<Square>(); for (int i = 0; i < N; i++) (*s)[i][i] = i + 1; kernel(*s); })");
        row("a matrix class", R"(
            class Matrix {
                int m_rows; vector<float> m_cells; string m_name;
            public:
                explicit Matrix(int rows) : m_rows(rows), m_cells(rows * rows, 1.0f) {}
                float& operator()(int r, int c) { return m_cells[r * m_rows + c]; }
                void kernel(Matrix& other) { for (int r = 0; r < m_rows; r++) R[r] = (*this)(r, 0) + other(0, r); }
            };
            int main() { Matrix a(3); a(1, 0) = 5; Matrix b = a; b(0, 2) = 7; try { a.kernel(b); } catch (const exception& e) { cerr << e.what(); } })");
        row("new and delete", R"(
            void kernel(float** rows, int n) { for (int r = 0; r < n; r++) R[r] = rows[r][r] + rows[r][0]; }
            int main() { const int n = 3; float** rows = new float*[n];
                for (int r = 0; r < n; r++) rows[r] = new float[n]();
                rows[2][2] = 4; kernel(rows, n); delete[] rows; })");
    }
    void containers() { checkSame(); }

    void intrinsics_data()
    {
        addImportColumns();
        addImportRow("a union of lanes", R"(
            #include <immintrin.h>
            typedef union { __m128d v; double d[2]; } Two;
            void kernel() { Two sum; sum.v = _mm_setzero_pd();
                for (int i = 0; i < 8; i += 2) sum.v += _mm_loadu_pd(R + i) * _mm_loaddup_pd(&R[i]);
                R[0] = sum.d[0]; R[1] = sum.d[1]; })");
        addImportRow("AVX", R"(
            #include <immintrin.h>
            void kernel() { __m256d c[2];
                for (int i = 0; i < 2; i++) c[i] = _mm256_fmadd_pd(_mm256_loadu_pd(R + 4 * i), _mm256_set_pd(1, 2, 3, 4), _mm256_broadcast_sd(R));
                _mm256_storeu_pd(R, _mm256_hadd_pd(c[0], c[1]));
                _mm256_storeu_pd(R + 4, _mm256_sub_pd(_mm256_unpackhi_pd(c[0], c[1]), _mm256_unpacklo_pd(c[0], c[1]) * 2.0));
                __m256i a = _mm256_loadu_si256((const __m256i*)A);
                _mm256_storeu_si256((__m256i*)B, _mm256_mullo_epi32(a, _mm256_add_epi32(a, _mm256_set1_epi32(3)))); })");
    }

    void intrinsics()
    {
#ifdef __x86_64__
        if (__builtin_cpu_supports("avx2") != 0 && __builtin_cpu_supports("fma") != 0)
            return checkSame();
#endif
        QSKIP("This processor cannot run the code that the test compares with.");
    }

    void refusesByName_data()
    {
        addImportColumns();
        const auto row = [](const char* name, const char* text, const char* words) {
            addImportRow(name, QByteArray("#include <algorithm>\n#include <vector>\n") + text,
                         words);
        };
        row("inheritance",
            "struct P { int x; };\nstruct Q : P { int y; }; /*!*/\nvoid kernel() { Q q; EACH A[i] "
            "= q.y = i; }",
            "inheritance");
        row("a destructor",
            "struct P { int x;\n~P() { A[0] = x; } /*!*/\n}; void kernel() { EACH { P p; p.x = "
            "B[i]; } }",
            "destructor of P");
        row("sorting", "void kernel() { EACH A[i]++;\nstd::sort(A, A + 8); /*!*/\n}",
            "library function std::sort");
        row("rows that grow",
            "void kernel(std::vector<std::vector<int>>& g) { EACH\ng[i].push_back(1); /*!*/\n}",
            "rows of a vector of vectors");
        row("a short list",
            "struct P { int x; int y = 3; }; void kernel() { EACH {\nP p{i}; /*!*/\nA[i] = p.y; } "
            "}",
            "the field y");
        row("a range that is a list", "void kernel() {\nfor (int i : {1, 2}) A[i] = 0; /*!*/\n}",
            "no array or vector");
        row("an input that cannot be made",
            "struct P { int v[2]; int* p; };\nvoid kernel(P& p) { EACH p.p[i] = p.v[0]; } /*!*/",
            "cannot make up a value");
    }

    void refusesByName()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, detail);
        m_bench.checkRefused(text, detail);
    }

    void saysWhereItsLibraryDiffers()
    {
        const QString notes = ImportBench::notesOf(must(m_bench.imported(R"(/*own data*/
            #include <random>
            #include <vector>
            void kernel(std::vector<std::vector<int>>& g, std::vector<int>& v) { EACH g[0][i] = v[i]; }
            int main() { std::mt19937 engine(1); std::uniform_int_distribution<int> die(1, 6);
                std::vector<int> v; EACH v.push_back(die(engine));
                std::vector<std::vector<int>> g(1, v); kernel(g, v); })")));
        QVERIFY2(notes.contains("Random numbers come from rand()"), qPrintable(notes));
        QVERIFY2(notes.contains("lie in one block"), qPrintable(notes));
        QVERIFY2(notes.contains("A vector does not grow"), qPrintable(notes));
    }

    void saysWhyItTakesTheKernelAlone()
    {
        const QString notes = ImportBench::notesOf(must(m_bench.imported(
            "void kernel(int n) { for (int i = 0; i < n; i++) R[i % 8]++; }"
            "template <class F> void run(F); int main() { run([](int n) { kernel(n); }); }")));
        QVERIFY2(notes.contains("called from a lambda with parameters"), qPrintable(notes));
    }

    void aBenchmarkStandsInForMain()
    {
        const ImportedC imported = must(m_bench.imported(R"(/*own data*/
            #include <benchmark/benchmark.h>
            static void doubling(benchmark::State& state) {
                const int n = state.range(0);
                EACH A[i] = i;
                for (auto _ : state) { EACH B[i] += A[i] * n; benchmark::DoNotOptimize(B); }
            }
            BENCHMARK(doubling)->Arg(4);
            BENCHMARK_MAIN();)",
                                                         "n=3"));
        QCOMPARE(ImportBench::resultsOf(imported.experiment).at("B"),
                 (std::vector<double>{0, 3, 6, 9, 12, 15, 18, 21}));
    }

    void makesInputsForAKernelThatNothingCalls()
    {
        const ImportedC imported = must(m_bench.imported(
            "#include <vector>\nvoid kernel(std::vector<int>& v) { for (int& x : v) x *= 2; }"));
        Experiment small = imported.experiment;
        small.parameters = {{"v_size", 3}};
        QCOMPARE(ImportBench::resultsOf(small).at("v"), (std::vector<double>{2, 4, 6}));
    }
};

TILESCOPE_TEST(ImportCppTest)
#include "import_cpp_test.moc"

#include "core/parse/library.h"

#include <fmt/format.h>

namespace tilescope::inline parse {
namespace {

/// `rand` is the GNU C library's additive feedback generator, so that a program draws the same
/// numbers as it does there.
constexpr std::string_view kLibraryText = R"(
struct dim3 { unsigned x = 1, y = 1, z = 1; };
typedef int cudaError_t, cudaEvent_t;
typedef long clock_t, time_t;

void ts_random_state(void) {
  #pragma temporary
  register unsigned rand_state[31];
  #pragma temporary
  int rand_position;
  srand(1);
}
int rand(void) {
  unsigned sum = rand_state[(rand_position + 3) % 31] += rand_state[rand_position];
  rand_position = (rand_position + 1) % 31;
  return sum >> 1;
}
void srand(unsigned seed) {
  rand_state[0] = seed == 0 ? 1 : seed;
  for (int word = 1; word < 31; word++)
    rand_state[word] = (16807L * (int)rand_state[word - 1] % 2147483647 + 2147483647) % 2147483647;
  for (int draw = 0; draw < 310; draw++)
    rand_state[(draw + 3) % 31] += rand_state[draw % 31];
  rand_position = 0;
}

template <typename T> void ts_copy(T* ts_to, const T* ts_from, long ts_count) {
  for (long element = 0; element < ts_count; element++) ts_to[element] = ts_from[element];
}
template <typename T> void ts_fill(T* ts_to, T ts_value, long ts_count) {
  for (long element = 0; element < ts_count; element++) ts_to[element] = ts_value;
}
template <typename T> void swap(T& first, T& second) { T held = first; first = second; second = held; }

template <typename T> T modf(auto number, T* whole) {
  T x = number;
  *whole = std::trunc(x);
  return std::copysign(isinf(x) ? 0 : x - std::trunc(x), x);
}
float modff(float x, float* whole) { return modf(x, whole); }
double frexp(double x, int* power) {
  *power = x == 0 || !isfinite(x) ? 0 : ilogb(x) + 1;
  return x == 0 || !isfinite(x) ? x : ldexp(x, -ilogb(x) - 1);
}
float frexpf(float x, int* power) { return frexp(x, power); }
double remquo(double x, double y, int* bits) {
  *bits = lrint((fmod(fabs(x), 8 * fabs(y)) - remainder(fabs(x), y)) / fabs(y)) *
          (signbit(x) == signbit(y) ? 1 : -1);
  return remainder(x, y);
}
float remquof(float x, float y, int* bits) { return remquo(x, y, bits); }

template <typename T> T __ldg(const T* ts_from) { return *ts_from; }
float rsqrtf(float x) { return 1.0f / sqrtf(x); }
double rsqrt(double x) { return 1.0 / sqrt(x); }
float __fdividef(float x, float y) { return x / y; }
float __frcp_rn(float x) { return 1.0f / x; }
float __fadd_rn(float x, float y) { return x + y; }
float __fmul_rn(float x, float y) { return x * y; }
float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
float __saturatef(float x) { return fminf(fmaxf(x, 0.0f), 1.0f); }
half __float2half(float x) { return x; }
float __half2float(half x) { return x; }
int __mul24(int x, int y) { return x * y; }
unsigned __umul24(unsigned x, unsigned y) { return x * y; }
int __popc(unsigned bits) {
  bits -= bits >> 1 & 0x55555555u;
  bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
  return (bits + (bits >> 4) & 0x0f0f0f0fu) * 0x01010101u >> 24;
}
int __ffs(unsigned bits) { return bits == 0 ? 0 : __popc(bits ^ (bits - 1)); }
int __clz(unsigned bits) {
  bits |= bits >> 1; bits |= bits >> 2; bits |= bits >> 4; bits |= bits >> 8; bits |= bits >> 16;
  return 32 - __popc(bits);
}
int __builtin_popcount(unsigned bits) { return __popc(bits); }
int __builtin_clz(unsigned bits) { return __clz(bits); }
int __builtin_ctz(unsigned bits) { return __ffs(bits) - 1; }
auto __builtin_expect(auto ts_value, long ts_likely) { return ts_value; }
)";

/// `float2` and its kin. As in CUDA, those of 2 and 4 numbers are aligned to their size, up to 16.
std::string vectorTypesText()
{
    std::string text;
    for (const auto& [name, type, bytes] : {std::tuple("float", "float", 4),
                                            {"double", "double", 8},
                                            {"int", "int", 4},
                                            {"uint", "unsigned", 4},
                                            {"short", "short", 2},
                                            {"char", "char", 1},
                                            {"uchar", "unsigned char", 1}})
        for (const int count : {2, 3, 4})
            text += fmt::format("struct __align__({}) {}{} {{ {} {}; }};\n",
                                count == 3 ? bytes : std::min(count * bytes, 16), name, count, type,
                                std::string_view("x, y, z, w").substr(0, 3 * count - 2));
    return text;
}

void place(syntax::Expression& expression, Span span)
{
    forEachPart(expression, [&](syntax::Expression& part) { part.span = span; });
}

} // namespace

const syntax::Program& library()
{
    static const syntax::Program program = [] {
        std::vector<Token> tokens = tokenize(vectorTypesText() + std::string(kLibraryText));
        for (Token& token : tokens)
            token.span = {Span::Text::Program, 1, 1, 0};
        return syntax::readProgram(expandMacros(tokens, {}));
    }();
    return program;
}

std::vector<const syntax::Function*> libraryFunctionsNamed(std::string_view name)
{
    name = withoutStd(name);
    std::vector<const syntax::Function*> functions;
    for (const syntax::Item& item : library().items)
        if (item.function && item.function->name == name)
            functions.push_back(item.function.get());
    return functions;
}

std::span<const syntax::Item> randomState()
{
    return libraryFunctionsNamed("ts_random_state").front()->body;
}

syntax::Function placedAt(syntax::Function function, Span span)
{
    function.span = span;
    for (syntax::Declaration& parameter : function.parameters)
        parameter.span = span;
    forEachItem(function.body, [&](syntax::Item& item) {
        item.span = item.declaration.span = span;
        for (auto* expression : {&item.declaration.initialiser, &item.value, &item.step})
            if (*expression)
                place(**expression, span);
    });
    return function;
}

} // namespace tilescope::inline parse

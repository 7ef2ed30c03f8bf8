#include "core/parse/import/headers.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <set>

namespace tilescope::inline parse::c {
namespace {

/// By a file under headers/: the name that has its text, and then the names that include it.
const std::map<std::string_view, std::string_view> kHeaderNames{
    {"algorithm", "algorithm numeric"},
    {"assert", "assert.h cassert"},
    {"benchmark", "benchmark/benchmark.h"},
    {"cooperative_groups", "cooperative_groups.h cooperative_groups/reduce.h"},
    {"cublas_v2", "cublas_v2.h"},
    {"cuda_fp16", "cuda_fp16.h"},
    {"cuda_runtime", "cuda_runtime.h cuda.h cuda_runtime_api.h cuda_profiler_api.h vector_types.h "
                     "device_launch_parameters.h device_functions.h"},
    {"helper_cuda",
     "helper_cuda.h helper_functions.h helper_image.h helper_string.h helper_timer.h"},
    {"immintrin", "immintrin.h mmintrin.h xmmintrin.h emmintrin.h pmmintrin.h tmmintrin.h "
                  "smmintrin.h nmmintrin.h avxintrin.h x86intrin.h intrin.h"},
    {"iostream", "iostream ios iomanip istream ostream fstream sstream string string_view chrono "
                 "exception stdexcept thread mutex map set unordered_map unordered_set list deque "
                 "queue stack tuple optional complex valarray bitset"},
    {"limits", "limits.h float.h climits cfloat"},
    {"math", "math.h cmath"},
    {"omp", "omp.h"},
    {"random", "random"},
    {"stdbool", "stdbool.h stdalign.h"},
    {"stddef", "stddef.h cstddef stdarg.h cstdarg ctype.h cctype errno.h cerrno pthread.h "
               "complex.h signal.h"},
    {"stdint", "stdint.h cstdint inttypes.h cinttypes"},
    {"stdio", "stdio.h cstdio"},
    {"stdlib", "stdlib.h cstdlib malloc.h mm_malloc.h sys/types.h"},
    {"string", "string.h cstring strings.h memory.h"},
    {"time", "time.h ctime sys/time.h"},
    {"unistd", "unistd.h getopt.h"},
    {"utility", "utility type_traits limits functional initializer_list atomic new"},
    {"vector", "vector array iterator memory"}};

std::string replacedEverywhere(std::string text, std::string_view mark, const std::string& value)
{
    for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
        text.replace(at, mark.size(), value);
    return text;
}

/// The intrinsics for vectors of `bits` bits whose lanes are of `type`.
std::string intrinsicsFor(const std::string& type, int bits)
{
    const bool isReal = type != "int";
    const int laneBits = type == "double" ? 64 : 32;
    const std::string suffix = isReal ? std::string("p") + (type == "float" ? 's' : 'd') : "epi32";
    const std::vector<std::pair<std::string_view, std::string>> values{
        {"$REAL", isReal ? "1" : "0"},
        {"$MUL", isReal ? "mul" : "mullo"},
        {"$V", fmt::format("__m{}{}", bits, type == "float" ? "" : type.substr(0, 1))},
        {"$P", bits == 128 ? "_mm" : fmt::format("_mm{}", bits)},
        {"$S", suffix},
        {"$W", isReal ? suffix : fmt::format("si{}", bits)},
        {"$T", type},
        {"$F", type == "float" ? "f" : ""},
        {"$N", std::to_string(bits / laneBits)},
        {"$G", std::to_string(128 / laneBits)}};
    std::string text(headerFiles().at("lanes.inc"));
    for (const auto& [mark, value] : values)
        text = replacedEverywhere(std::move(text), mark, value);
    return text;
}

/// Hides a user's macros such as N and min from the header, whose own names they may be.
std::string withoutUsersMacros(const std::string& text)
{
    std::string spaced = text;
    std::ranges::replace_if(spaced, std::not_fn(isNamePart), ' ');
    const std::vector<std::string> words = textWords(spaced);
    std::string before;
    std::string after;
    for (const std::string& word : std::set(words.begin(), words.end())) {
        const bool isShort = word.size() == 1 || hasWord("min max size swap Size Value", word);
        if (isShort && std::isalpha(static_cast<unsigned char>(word[0])) != 0) {
            // After an #undef, Clang would no longer tell where the macro is used.
            before += fmt::format(
                "#pragma push_macro(\"{0}\")\n#ifdef {0}\n#define {0} {0}\n#endif\n", word);
            after += fmt::format("#pragma pop_macro(\"{}\")\n", word);
        }
    }
    return before + text + after;
}

std::map<std::string, std::string> makeHeaders()
{
    std::map<std::string, std::string> headers;
    const auto named = [&](const std::string& name) -> std::string& {
        return headers[fmt::format("{}/{}", kHeaderFolder, name)];
    };
    for (const auto& [file, list] : kHeaderNames) {
        const std::vector<std::string> names = textWords(list);
        for (const std::string& name : names)
            named(name) = fmt::format("#include <{}>\n", names.front());
        named(names.front()) = headerFiles().at(fmt::format("{}.inc", file));
    }
    for (const char* type : {"float", "double", "int"})
        for (const int bits : {128, 256, 512})
            named("immintrin.h") += intrinsicsFor(type, bits);
    named("bits/stdc++.h") = "#include <assert.h>\n#include <iostream>\n#include <random>\n";
    for (auto& [path, text] : headers)
        text = withoutUsersMacros(text);
    return headers;
}

} // namespace

const std::map<std::string, std::string>& libraryHeaders()
{
    static const std::map<std::string, std::string> headers = makeHeaders();
    return headers;
}

} // namespace tilescope::inline parse::c

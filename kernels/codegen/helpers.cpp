#include "kernels/codegen/helpers.h"

#include "core/base/resources.h"
#include "core/ir/language_tables.h"
#include "core/ir/math_functions.h"
#include "core/parse/vocabulary.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <fmt/format.h>
#include <ranges>
#include <set>

namespace tilescope::inline codegen {
namespace {

constexpr int kMostLanes = 64;

/// Each vector type that generated code may use.
const std::map<std::string, std::pair<ScalarType, int>, std::less<>>& vectorTypes()
{
    static const auto types = [] {
        std::map<std::string, std::pair<ScalarType, int>, std::less<>> all;
        for (int number = 0; number <= static_cast<int>(ScalarType::F64); ++number)
            for (int lanes = 2; lanes <= kMostLanes; lanes *= 2) {
                const auto type = static_cast<ScalarType>(number);
                all[vectorName(type, lanes)] = {type, lanes};
            }
        return all;
    }();
    return types;
}

void addWords(std::string_view code, std::set<std::string_view>& words)
{
    std::size_t start = 0;
    for (std::size_t at = 0; at <= code.size(); ++at) {
        if (at < code.size() && (std::isalnum(code[at]) != 0 || code[at] == '_'))
            continue;
        words.insert(code.substr(start, at - start));
        start = at + 1;
    }
}

/// A section of runtime/helpers.txt: a line "== WORD [c|cuda] [runner|standalone]", then its text.
struct Helper {
    std::string_view word;
    std::set<std::string_view> conditions;
    std::string_view text;

    [[nodiscard]] bool suits(const Style& style) const
    {
        return !conditions.contains(style.dialect == Dialect::C ? "cuda" : "c") &&
               !conditions.contains(style.isStandalone ? "runner" : "standalone");
    }
};

std::vector<Helper> helpersIn(const char* resource)
{
    constexpr std::string_view kMark = "\n== ";
    const std::string_view file = resources().at(resource);
    std::vector<Helper> helpers;
    for (std::size_t at = file.find(kMark); at != std::string_view::npos;) {
        const std::size_t start = at + kMark.size();
        const std::size_t end = file.find('\n', start);
        const std::string_view heading = file.substr(start, end - start);
        at = file.find(kMark, end);
        Helper& helper = helpers.emplace_back(heading.substr(0, heading.find(' ')));
        addWords(heading, helper.conditions);
        helper.text = file.substr(end + 1, at - end);
    }
    return helpers;
}

/// The sections of the resource that the words ask for. Their own words are added to those.
std::string sectionsFor(std::set<std::string_view>& words, const char* resource, const Style& style)
{
    // Go through the helpers backwards, since one may use those defined before it.
    std::string text;
    const std::vector<Helper> helpers = helpersIn(resource);
    for (const Helper& helper : helpers | std::views::reverse) {
        if (words.contains(helper.word) && helper.suits(style)) {
            text.insert(0, std::string(helper.text) + "\n");
            addWords(helper.text, words);
        }
    }
    return text;
}

/// A literal of the constant's own type.
std::string constantText(const Expr& constant)
{
    const std::string suffix = constant.type == ScalarType::F32 ? "f" : "";
    if (constant.kind != Expr::Kind::Real)
        return fmt::format("(({}){}UL)", typeText(constant.type),
                           static_cast<std::uint64_t>(constant.kind == Expr::Kind::Index
                                                          ? constant.index.constant()
                                                          : constant.integer));
    // These are the only forms that NVRTC takes for constant expressions.
    if (!std::isfinite(constant.real))
        return fmt::format("({0}.0{1} / 0.0{1})", std::isnan(constant.real) ? 0 : 1, suffix);
    return fmt::format("{:#}{}", constant.real, suffix);
}

} // namespace

std::string typeText(ScalarType type)
{
    return type == ScalarType::I8 ? "signed char" : std::string(typeName(type));
}

std::string vectorName(ScalarType type, int lanes)
{
    const char whole = isUnsigned(type) ? 'u' : 'i';
    return fmt::format("{}{}x{}", isFloating(type) ? 'f' : whole, 8 * sizeBytes(type), lanes);
}

bool isVectorName(std::string_view name)
{
    return vectorTypes().contains(name);
}

std::string helpersFor(std::string_view code, const Style& style)
{
    std::set<std::string_view> words;
    addWords(code, words);
    if (std::ranges::any_of(words, [](auto word) { return mathFunctions().contains(word); }))
        words.insert("sqrt");

    const std::string text = sectionsFor(words, "runtime/helpers.txt", style);
    std::string types;
    for (const auto& [name, vector] : vectorTypes())
        if (const auto [type, lanes] = vector; words.contains(name))
            types += fmt::format("typedef {} {} __attribute__((vector_size({}), aligned({})));\n",
                                 typeText(type), name, lanes * sizeBytes(type), sizeBytes(type));
    return types.empty() ? text : text + types + "\n";
}

void addHelpers(std::string& source, const Style& style)
{
    if (source.empty())
        return;
    source = helpersFor(source, style) + source;
    source.pop_back();
}

std::string preludeFor(std::string_view written, bool isStandalone)
{
    std::set<std::string_view> words;
    addWords(written, words);
    std::string names;
    for (const auto& [name, type] : namedTypes()) {
        if (!words.contains(name) || name == typeName(type))
            continue;
        words.insert(typeName(type));
        // A compiler may know the names that start with `_` in its own way.
        names += name.starts_with('_') ? fmt::format("#define {} {}\n", name, typeText(type))
                                       : fmt::format("typedef {} {};\n", typeText(type), name);
    }
    for (const auto& [name, constant] : namedConstants())
        if (words.contains(name) && std::isupper(name.front()) != 0)
            names +=
                fmt::format("#ifndef {0}\n#define {0} {1}\n#endif\n", name, constantText(constant));
    const Style style{.dialect = Dialect::Cuda, .isStandalone = isStandalone};
    return sectionsFor(words, "runtime/prelude.txt", style) + names + (names.empty() ? "" : "\n");
}

} // namespace tilescope::inline codegen

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/base/yaml/documents.h"
#include "core/base/yaml/yaml.h"

#include <algorithm>
#include <bit>
#include <map>
#include <yaml-cpp/yaml.h>

namespace tilescope::inline base::inline yaml {
namespace {

constexpr int kMostValues = 20000; // aliases can make a short file stand for billions
constexpr int kDeepestValue = 32;
constexpr std::size_t kNowhere = std::string_view::npos;

bool startsCharacter(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

std::size_t lineBegin(std::string_view text, std::size_t at)
{
    return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

std::size_t lineEnd(std::string_view text, std::size_t at)
{
    return std::min(text.find('\n', at), text.size());
}

/// YAML knows only plain spaces, but editors indent with tabs and slides use no-break spaces.
/// A tab stands for the first indentation that the file has in spaces, or else for four.
std::string withPlainSpaces(std::string text)
{
    constexpr std::string_view kNoBreakSpace = "\u00A0";
    std::string spaced;
    for (std::string_view rest = text; !rest.empty();) {
        const bool isNoBreak = rest.starts_with(kNoBreakSpace);
        spaced += isNoBreak ? ' ' : rest.front();
        rest.remove_prefix(isNoBreak ? kNoBreakSpace.size() : 1);
    }
    constexpr std::size_t kWidestTab = 8;
    const std::size_t indented = spaced.find("\n ");
    const std::size_t tabWidth =
        indented == kNowhere
            ? 4
            : std::min(spaced.find_first_not_of(' ', indented + 1) - indented - 1, kWidestTab);
    text.clear();
    bool isInMargin = true;
    for (const char byte : spaced) {
        const bool isIndent = isInMargin && byte == '\t';
        text.append(isIndent ? tabWidth : 1, isIndent ? ' ' : byte);
        isInMargin = isIndent || byte == '\n';
    }
    return text;
}

Span spanAt(std::string_view source, std::size_t at, int line, int length)
{
    const std::size_t begin = lineBegin(source, at);
    return {Span::Text::File, line, characterCount(source.substr(begin, at - begin)) + 1, length};
}

/// The end of the last line below `at` that is indented past `indent`.
std::size_t blockEnd(std::string_view source, std::size_t at, std::size_t indent)
{
    std::size_t end = lineEnd(source, at);
    for (std::size_t line = end + 1; line < source.size(); line = lineEnd(source, line) + 1) {
        const std::size_t first = source.find_first_not_of(' ', line);
        if (first == kNowhere || source[first] == '\n')
            continue;
        if (first - line <= indent)
            break;
        end = lineEnd(source, line);
    }
    return end;
}

/// yaml-cpp marks only where a value starts. Saving needs its end too.
std::size_t endOf(std::string_view source, const Yaml& value)
{
    const std::string_view rest = source.substr(value.begin);
    if (value.kind == Yaml::Kind::Scalar && (rest.starts_with('"') || rest.starts_with('\''))) {
        std::size_t at = 1;
        while (at < rest.size() && (rest[at] != rest[0] || rest.substr(at, 2) == "''"))
            at += rest[at] == (rest[0] == '"' ? '\\' : '\'') ? 2 : 1;
        return std::min(value.begin + at + 1, source.size());
    }
    if (value.kind == Yaml::Kind::Scalar) {
        if (!value.text.empty() && rest.starts_with(value.text))
            return value.begin + value.text.size();
        return blockEnd(source, value.begin, value.keyBegin - lineBegin(source, value.keyBegin));
    }
    std::size_t at = value.items.empty() ? value.begin : value.items.back().end;
    if (!value.isInline)
        return at;
    while ((at = source.find_first_of("]}#", at)) != kNowhere && source[at] == '#')
        at = lineEnd(source, at);
    return at == kNowhere ? source.size() : at + 1;
}

/// yaml-cpp 0.7 gives the escapes `\_` and `\N` as single bytes of Latin-1. Saved again, they would
/// make a file that is not UTF-8.
std::string withEscapesInUtf8(std::string_view scalar)
{
    std::string text;
    int bytesToCome = 0;
    for (const char byte : scalar) {
        if (startsCharacter(byte))
            bytesToCome = std::countl_one(static_cast<unsigned char>(byte)) - 1;
        else if (bytesToCome-- <= 0)
            text += '\xC2';
        text += byte;
    }
    return text;
}

class Converter {
public:
    explicit Converter(std::string_view source) : m_source(source) {}

    Result<Yaml> convert(const YAML::Node& node, const YAML::Node& key, int depth)
    {
        Yaml value;
        value.key = key.Scalar();
        value.keyBegin = offsetOf(key);
        value.keySpan = spanOf(key);
        if (++m_count > kMostValues || depth > kDeepestValue)
            return badInput(value.keySpan, msg("The file's values are too many, or nest too deep."),
                            msg("Compare it with one of the examples."));
        if (node.IsNull()) {
            // yaml-cpp gives an empty value the position of whatever comes next.
            value.span = value.keySpan;
            value.begin = value.end = std::min(m_source.find(':', value.keyBegin), last()) + 1;
            return value;
        }
        value.span = spanOf(node);
        value.begin = offsetOf(node);
        value.isInline = node.Style() == YAML::EmitterStyle::Flow;
        value.kind = node.IsMap()        ? Yaml::Kind::Map
                     : node.IsSequence() ? Yaml::Kind::List
                                         : Yaml::Kind::Scalar;
        value.text = withEscapesInUtf8(node.Scalar());
        if (const Result<void> added = addItems(node, value, depth); !added)
            return failureOf(added);
        value.end = endOf(m_source, value);
        return value;
    }

private:
    Result<void> addItems(const YAML::Node& node, Yaml& value, int depth)
    {
        std::map<std::string, int> lineOfKey;
        for (const auto& entry : node) {
            Result<Yaml> item = node.IsMap() ? convert(entry.second, entry.first, depth + 1)
                                             : convert(entry, entry, depth + 1);
            if (!item)
                return failureOf(item);
            if (node.IsMap() && !lineOfKey.emplace(item->key, item->keySpan.line).second)
                return badInput(
                    item->keySpan,
                    msg("%1 is already given on line %2.", code(item->key), lineOfKey[item->key]),
                    msg("Keep one of the two."));
            value.items.push_back(std::move(*item));
        }
        return {};
    }

    [[nodiscard]] std::size_t last() const { return m_source.size() - 1; }

    [[nodiscard]] std::size_t offsetOf(const YAML::Node& node) const
    {
        return std::min<std::size_t>(std::max(node.Mark().pos, 0), last());
    }

    [[nodiscard]] Span spanOf(const YAML::Node& node) const
    {
        const std::string& text = node.Scalar();
        return spanAt(m_source, offsetOf(node), std::max(node.Mark().line, 0) + 1,
                      characterCount(std::string_view(text).substr(0, lineEnd(text, 0))));
    }

    std::string_view m_source;
    int m_count = 0;
};

/// Follows a quoted scalar through the source, where an escape stands for one character.
Span locateQuoted(std::string_view source, const Yaml& value, Span inside)
{
    std::size_t at = value.begin + 1;
    int line = 1;
    int column = 1;
    while (at + 1 < value.end && std::pair(line, column) < std::pair(inside.line, inside.column)) {
        const char escape = source[value.begin] == '"' && source[at] == '\\' ? source[at + 1] : ' ';
        const bool isBreak = escape == 'n';
        line += isBreak ? 1 : 0;
        column = isBreak ? 1 : column + 1;
        at += escape == ' ' ? 1 : escape == 'u' ? 6 : 2;
        while (at < value.end && !startsCharacter(source[at]))
            ++at;
    }
    at = std::min(at, value.end);
    const auto breaks = std::ranges::count(source.substr(value.begin, at - value.begin), '\n');
    return spanAt(source, at, value.span.line + static_cast<int>(breaks), inside.length);
}

/// Whether a scalar is written on the lines below its key, with or without `|` or `>`.
bool isBelowKey(std::string_view source, const Yaml& value)
{
    const char first = source[value.begin];
    return value.kind == Yaml::Kind::Scalar && first != '"' && first != '\'' &&
           (first == '|' || first == '>' || value.span.line > value.keySpan.line);
}

std::string_view lineOf(std::string_view text, int number)
{
    std::size_t at = 0;
    while (--number > 0 && lineEnd(text, at) < text.size())
        at = lineEnd(text, at) + 1;
    return text.substr(at, lineEnd(text, at) - at);
}

Span spanOfOffset(std::string_view source, std::size_t at, int length)
{
    const auto breaks = std::ranges::count(source.substr(0, at), '\n');
    return spanAt(source, at, static_cast<int>(breaks) + 1, length);
}

Failure secondDocument(std::string_view source, std::size_t at)
{
    if (source.substr(at).starts_with("---"))
        return badInput(
            spanOfOffset(source, at, 3),
            msg("In YAML, %1 starts a second document, and this file may hold only one.",
                code("---")),
            msg("Delete the %1, or move the text after it into a file of its own.", code("---")));
    return badInput(spanOfOffset(source, at, 1),
                    msg("The YAML document has ended before this text."),
                    msg("Indent it as far as the first key, and delete any line of %1 above it. "
                        "If the file starts with %2, put it before the closing brace.",
                        code("..."), code("{")));
}

} // namespace

const Yaml* Yaml::find(std::string_view name) const
{
    const auto found = std::ranges::find(items, name, &Yaml::key);
    return kind != Kind::Map || found == items.end() ? nullptr : &*found;
}

Span YamlFile::locate(const Yaml& value, Span inside) const
{
    if (inside.line < 1)
        return value.keySpan;
    if (value.kind == Yaml::Kind::List && !value.items.empty()) {
        const std::size_t item = std::min<std::size_t>(inside.line, value.items.size()) - 1;
        return locate(value.items[item], {inside.text, 1, inside.column, inside.length});
    }
    if (source[value.begin] == '"' || source[value.begin] == '\'')
        return locateQuoted(source, value, inside);
    if (!isBelowKey(source, value))
        return {Span::Text::File, value.span.line, value.span.column + inside.column - 1,
                inside.length};
    const int line = value.keySpan.line + inside.line;
    const int indent =
        characterCount(lineOf(source, line)) - characterCount(lineOf(linesOf(value), inside.line));
    return {Span::Text::File, line, std::max(indent, 0) + inside.column, inside.length};
}

std::string YamlFile::linesOf(const Yaml& value) const
{
    if (!isBelowKey(source, value) || source[value.begin] == '|')
        return value.text;
    std::string text;
    std::size_t indent = kNowhere;
    const std::size_t end =
        blockEnd(source, value.keyBegin, value.keyBegin - lineBegin(source, value.keyBegin));
    for (std::size_t at = lineEnd(source, value.keyBegin) + 1; at < end;
         at = lineEnd(source, at) + 1) {
        const std::string line = source.substr(at, lineEnd(source, at) - at);
        indent = std::min(indent, line.find_first_not_of(' '));
        text += line.substr(std::min(indent, line.size())) + '\n';
    }
    return text;
}

Result<YamlFile> parseYaml(std::string_view text)
{
    YamlFile file{.source = withPlainSpaces(withPlainLineEnds(text))};
    if (!file.source.ends_with('\n'))
        file.source += '\n';
    try {
        const YAML::Node root = YAML::Load(file.source);
        if (const std::optional<std::size_t> second = secondDocumentIn(file.source))
            return secondDocument(file.source, *second);
        Result<Yaml> converted = Converter(file.source).convert(root, root, 0);
        if (!converted)
            return failureOf(converted);
        file.root = std::move(*converted);
        return file;
    } catch (const YAML::Exception& error) {
        const std::size_t at = std::min<std::size_t>(error.mark.pos, file.source.size() - 1);
        const Span span = spanOfOffset(file.source, at, 1);
        if (file.source.compare(at, 3, "```") == 0)
            return badInput(span, msg("This line is a Markdown fence."),
                            msg("Delete it, and the other one."));
        return badInput(span, msg("This is not valid YAML: %1.", error.msg),
                        msg("Check the brackets and quotes, put text that holds a colon in quotes, "
                            "and indent every line under %1 at least as far as the first.",
                            code("program: |")));
    }
}

} // namespace tilescope::inline base::inline yaml

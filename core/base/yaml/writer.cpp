#include "core/base/text.h"
#include "core/base/yaml/yaml.h"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>

namespace tilescope::inline base::inline yaml {
namespace {

bool isControl(unsigned char byte)
{
    return byte < ' ' || byte == 0x7F;
}

std::string inQuotes(std::string_view text)
{
    std::string result = "\"";
    for (const char byte : text) {
        if (byte == '\n')
            result += "\\n";
        else if (byte == '"' || byte == '\\')
            result += {'\\', byte};
        else if (isControl(byte))
            result += fmt::format("\\u{:04x}", static_cast<int>(byte));
        else
            result += byte;
    }
    return result + '"';
}

bool isWholeNumber(std::string_view text)
{
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whether YAML reads the text back as it is, without quotes. It errs on the side of quotes.
bool isPlain(std::string_view text, bool isInBraces)
{
    const std::string_view marks = isInBraces ? " _-+./()" : " _-+./(),'=";
    const auto isSafe = [&](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte >= 0x80 || marks.find(byte) != std::string::npos;
    };
    return !text.empty() && std::isalnum(static_cast<unsigned char>(text.front())) != 0 &&
           text.back() != ' ' && lowerCase(text) != "null" && std::ranges::all_of(text, isSafe);
}

/// Text of several lines, below its key. Blank lines at its end are dropped.
std::string blockText(std::string_view text, int indent)
{
    std::string result = " |";
    if (text[text.find_first_not_of('\n')] == ' ')
        result += '2';
    if (!text.ends_with('\n'))
        result += '-';
    text = text.substr(0, text.find_last_not_of('\n') + 1);
    for (const std::string& line : textLines(text))
        result += '\n' + std::string(line.empty() ? 0 : indent + 2, ' ') + line;
    return result;
}

bool suitsBlock(std::string_view text)
{
    const auto needsEscape = [](char byte) {
        return isControl(byte) && byte != '\n' && byte != '\t';
    };
    return text.find('\n') != std::string::npos &&
           text.find_first_not_of(" \t\n") != std::string::npos &&
           std::ranges::none_of(text, needsEscape);
}

/// An item of a list whose dashes are in column `indent`. It takes one line, unless it is a map
/// with text of several lines.
std::string itemText(const Yaml& item, int indent)
{
    const auto isBlock = [](const Yaml& entry) { return suitsBlock(entry.text); };
    if (item.kind != Yaml::Kind::Map || item.isInline || std::ranges::none_of(item.items, isBlock))
        return inlineText(item);
    // The first key follows the dash, so its line break and its indentation go.
    return valueText(item, indent).substr(indent + 3);
}

} // namespace

Yaml yamlScalar(std::string text)
{
    return {.kind = Yaml::Kind::Scalar, .text = std::move(text)};
}

void Yaml::add(std::string name, Yaml value)
{
    kind = Kind::Map;
    value.key = std::move(name);
    items.push_back(std::move(value));
}

std::string inlineText(const Yaml& value, bool asJson)
{
    if (value.kind == Yaml::Kind::Empty)
        return "null";
    if (value.kind == Yaml::Kind::Scalar) {
        const bool isBare = isWholeNumber(value.text) || (!asJson && isPlain(value.text, true));
        return isBare ? value.text : inQuotes(value.text);
    }
    const bool isMap = value.kind == Yaml::Kind::Map;
    std::vector<std::string> parts;
    parts.reserve(value.items.size());
    for (const Yaml& item : value.items) {
        const std::string key = isMap ? inlineText(yamlScalar(item.key), asJson) + ": " : "";
        parts.push_back(key + inlineText(item, asJson));
    }
    return (isMap ? "{" : "[") + joined(parts, ", ") + (isMap ? "}" : "]");
}

std::string valueText(const Yaml& value, int indent)
{
    if (value.kind == Yaml::Kind::Scalar && suitsBlock(value.text))
        return blockText(value.text, indent);
    if (value.kind == Yaml::Kind::Scalar && isPlain(value.text, false))
        return " " + value.text;
    if (value.items.empty() || value.isInline)
        return " " + inlineText(value);
    std::string result;
    for (const Yaml& item : value.items) {
        result += '\n' + std::string(indent + 2, ' ');
        result += value.kind == Yaml::Kind::List ? "- " + itemText(item, indent + 2)
                                                 : item.key + ":" + valueText(item, indent + 2);
    }
    return result;
}

std::string yamlText(const Yaml& root)
{
    return valueText(root, -2).substr(1) + '\n';
}

} // namespace tilescope::inline base::inline yaml

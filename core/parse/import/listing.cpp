#include "core/parse/import/listing.h"

#include "core/base/text.h"
#include "core/parse/import/library.h"

#include <algorithm>

namespace tilescope::inline parse::c {
namespace {

/// A mark is a number between two of these.
constexpr char kMark = '\x01';
constexpr std::size_t kTabColumns = 8;
constexpr std::size_t kIndentColumns = 2;

std::size_t indentOf(const std::string& text)
{
    std::size_t columns = 0;
    for (std::size_t at = 0; at < text.size() && (text[at] == ' ' || text[at] == '\t'); ++at)
        columns += text[at] == '\t' ? kTabColumns - columns % kTabColumns : 1;
    return columns;
}

/// Moves an item's lines to the left edge, narrows wide indentation to suit the editor, and drops
/// the gaps that directives and dropped statements leave.
Lines tidied(const Lines& lines)
{
    Lines tidy;
    for (Line line : lines) {
        line.text.erase(line.text.find_last_not_of(" \t\r") + 1);
        const std::string bare = trimmedText(line.text);
        if (!tidy.empty() && tidy.back().text.empty() &&
            (bare == "}" || bare.starts_with("#pragma kernel")))
            tidy.pop_back();
        if (!bare.empty() ||
            (!tidy.empty() && !tidy.back().text.empty() && !tidy.back().text.ends_with('{')))
            tidy.push_back(std::move(line));
    }
    const std::size_t margin = tidy.empty() ? 0 : indentOf(tidy.back().text);
    std::size_t level = 0;
    for (const Line& line : tidy)
        if (const std::size_t indent = indentOf(line.text);
            indent > margin + 1 && (level == 0 || indent - margin < level))
            level = indent - margin;
    for (Line& line : tidy) {
        const std::size_t old = std::min(line.text.find_first_not_of(" \t"), line.text.size());
        const std::size_t depth = std::max(indentOf(line.text), margin) - margin;
        const std::size_t indent = level > kIndentColumns ? depth * kIndentColumns / level : depth;
        line.text.replace(0, old, indent, ' ');
        line.source.column = static_cast<int>(old) - static_cast<int>(indent) + 1;
    }
    return tidy;
}

/// What the expression has outside all of its brackets.
std::string outsideBrackets(std::string_view expression)
{
    std::string outside;
    int depth = 0;
    for (const char character : expression) {
        depth -= character == ')' || character == ']' || character == '}' ? 1 : 0;
        if (depth == 0)
            outside += character;
        depth += character == '(' || character == '[' || character == '{' ? 1 : 0;
    }
    return outside;
}

/// `rest`, if the expression is `sign` and then the operand `rest`.
std::optional<std::string> operandAfter(char sign, const std::string& expression)
{
    const std::string plain = unenclosed(expression);
    const bool isUnary =
        plain.size() > 1 && plain.front() == sign && enclosed(plain.substr(1)) == plain.substr(1);
    return isUnary ? std::optional(plain.substr(1)) : std::nullopt;
}

} // namespace

std::vector<std::string> namesIn(std::string_view text)
{
    std::vector<std::string> names;
    for (std::size_t at = 0; at < text.size();) {
        std::size_t end = at;
        while (end < text.size() && isNamePart(text[end]))
            ++end;
        if (end > at && (at == 0 || text[at - 1] != '.'))
            names.emplace_back(text.substr(at, end - at));
        if (text.substr(at).starts_with("//"))
            end = text.find('\n', at);
        else if (text.substr(at).starts_with("/*"))
            end = std::min(text.find("*/", at + 2), text.size()) + 2;
        at = std::max(end, at + 1);
    }
    return names;
}

std::string enclosed(const std::string& expression)
{
    std::string outside = outsideBrackets(expression);
    for (const std::string_view joiner : {"->", "::"})
        for (std::size_t at = 0; (at = outside.find(joiner)) != std::string::npos;)
            outside.replace(at, 2, ".");
    const bool isCast =
        outside.starts_with("()") && outside.size() > 2 && outside[2] != '[' && outside[2] != '.';
    const bool isPostfix = std::ranges::all_of(outside, [](char character) {
        return isNamePart(character) ||
               std::string_view(".()[]{}").find(character) != std::string::npos;
    });
    return isPostfix && !isCast ? expression : "(" + expression + ")";
}

std::string unenclosed(const std::string& expression)
{
    if (outsideBrackets(expression) != "()")
        return expression;
    const std::string inner = expression.substr(1, expression.size() - 2);
    return outsideBrackets(inner).find(',') == std::string::npos ? unenclosed(inner) : expression;
}

std::string dereferenced(const std::string& pointer)
{
    return operandAfter('&', pointer).value_or("(*" + enclosed(pointer) + ")");
}

std::string addressOf(const std::string& place)
{
    return operandAfter('*', place).value_or("(&" + enclosed(place) + ")");
}

std::string memberOf(const std::string& object, const std::string& field)
{
    const auto pointer = operandAfter('*', object);
    return pointer ? *pointer + "->" + field : enclosed(object) + "." + field;
}

std::string Listing::unusedName(std::string wanted) const
{
    while (m_program.mentions(wanted) || m_claimed.contains(wanted) || isReservedWord(wanted))
        wanted += "_";
    return wanted;
}

std::string Listing::claimName(std::string wanted, bool isUsersOwn)
{
    const std::string base = wanted;
    const auto isTaken = [&] {
        return m_claimed.contains(wanted) || isReservedWord(wanted) || isBuiltInFunction(wanted) ||
               valueOf(m_program.sizes(), wanted) ||
               (m_program.mentions(wanted) && (!isUsersOwn || wanted != base));
    };
    for (int number = 2; isTaken(); ++number)
        wanted = base + "_" + std::to_string(number);
    return *m_claimed.insert(wanted).first;
}

std::string Listing::add(const std::string& name, Item item)
{
    if (item.kind == Kind::Function) {
        std::string nameless = item.text;
        for (std::size_t at = 0; (at = findWord(nameless, name, at)) != std::string::npos;)
            nameless.erase(at, name.size());
        const auto [earlier, isNew] = m_namesByText.emplace(nameless, name);
        if (!isNew && earlier->second != name) {
            release(name);
            return earlier->second;
        }
    }
    m_items[name] = std::move(item);
    return name;
}

std::string Listing::markOf(const Extent& place)
{
    const auto [known, isNew] =
        m_placeNumbers.emplace(std::pair(place.file, place.line), m_places.size());
    if (isNew)
        m_places.push_back(place);
    return kMark + std::to_string(known->second) + kMark;
}

std::string Listing::copy(const Unit& unit, const std::string& file, unsigned begin, unsigned end)
{
    const std::string& code = unit.codeOf(file);
    std::string text;
    int line = 0;
    for (unsigned at = begin; at < end && at < code.size(); ++at) {
        text += code[at] == kMark ? ' ' : code[at];
        if (code[at] != '\n')
            continue;
        line = line > 0 ? line + 1
                        : 2 + static_cast<int>(std::count(code.begin(), code.begin() + at, '\n'));
        text += markOf({.file = file, .line = line});
    }
    return text;
}

void Listing::collect(const std::string& text, std::set<std::string>& seen,
                      std::vector<const Item*>& found) const
{
    for (const std::string& name : namesIn(text)) {
        if (const auto item = m_items.find(name);
            item != m_items.end() && seen.insert(name).second) {
            collect(item->second.text, seen, found);
            found.push_back(&item->second);
        }
    }
}

Lines Listing::linesOf(const Item& item) const
{
    Lines lines;
    Extent source = item.place;
    for (std::string& text : textLines(item.text)) {
        for (std::size_t at = 0; (at = text.find(kMark)) != std::string::npos;) {
            source = m_places.at(std::stoul(text.substr(at + 1)));
            text.erase(at, text.find(kMark, at + 1) + 1 - at);
        }
        lines.push_back({std::move(text), source});
    }
    return tidied(lines);
}

Lines Listing::linesFor(const std::vector<std::string>& texts) const
{
    std::set<std::string> seen;
    std::vector<const Item*> items;
    for (const std::string& text : texts)
        collect(text, seen, items);
    // Arrays lie in memory in the order of their declarations, a header's first.
    std::ranges::stable_sort(items, {}, [&](const Item* item) {
        const Extent place = item->kind == Kind::Array ? item->place : Extent();
        return std::tuple(std::max(item->kind, Kind::Type), place.file == m_program.options().file,
                          place.file, place.begin);
    });
    Lines lines;
    for (const Item* item : items) {
        if (item->kind == Kind::Function && !lines.empty())
            lines.emplace_back();
        std::ranges::copy(linesOf(*item), std::back_inserter(lines));
    }
    return lines;
}

} // namespace tilescope::inline parse::c

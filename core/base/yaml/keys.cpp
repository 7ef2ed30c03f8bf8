#include "core/base/yaml/keys.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fmt/format.h>

namespace tilescope::inline base::inline yaml {
namespace {

template <typename Number, typename... Base>
std::optional<Number> wholeTextAs(std::string_view text, Base... base)
{
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    Number number{};
    const char* first = std::to_address(text.begin());
    const auto [end, error] = std::from_chars(first, first + text.size(), number, base...);
    return error == std::errc() && end == first + text.size() ? std::optional(number)
                                                              : std::nullopt;
}

std::optional<std::int64_t> exactInteger(std::optional<double> number)
{
    constexpr double kLargestExact = 9007199254740992.0;
    if (!number || !(std::abs(*number) <= kLargestExact) || *number != std::floor(*number))
        return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

/// How a message quotes a value.
MessageArgument shown(const Yaml& value)
{
    constexpr std::size_t kLongest = 40;
    const std::string text = value.kind == Yaml::Kind::Scalar ? value.text : inlineText(value);
    std::size_t end = std::min({text.find('\n'), text.size(), kLongest});
    while (end < text.size() && characterCount(text.substr(end, 1)) == 0)
        ++end; // It would cut a character in two.
    return code(end < text.size() ? text.substr(0, end) + "..." : text);
}

Failure outOfRange(const Yaml& value, const std::string& least, const std::string& most)
{
    return badInput(value.span, msg("%1 cannot be %2.", code(value.key), shown(value)),
                    msg("Choose a value from %1 to %2.", least, most));
}

std::string bareWord(std::string_view word)
{
    std::string result = lowerCase(word);
    std::erase_if(result,
                  [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    return result;
}

} // namespace

std::optional<std::int64_t> integerIn(std::string_view text)
{
    if (text.starts_with("0x") || text.starts_with("0X"))
        return wholeTextAs<std::int64_t>(text.substr(2), 16);
    const std::optional<std::int64_t> digits = wholeTextAs<std::int64_t>(text);
    // "1.000" may mean a thousand.
    if (digits || (text.size() > 4 && text[text.size() - 4] == '.' && text.ends_with("00")))
        return digits;
    return exactInteger(wholeTextAs<double>(text));
}

std::optional<std::int64_t> bytesIn(std::string_view text)
{
    if (const std::optional<std::int64_t> plain = integerIn(text))
        return plain;
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::optional<double> number = wholeTextAs<double>(text.substr(0, digits));
    std::string unit = lowerCase(text.substr(digits));
    std::erase_if(unit, [](char byte) { return byte == ' ' || byte == '\xC2' || byte == '\xA0'; });
    if (!number || unit.empty())
        return std::nullopt;
    const std::size_t power = std::string_view("kmgt").find(unit[0]) + 1; // 0 without a prefix
    const std::string rest = unit.substr(power == 0 ? 0 : 1);
    if (!rest.empty() && rest != "b" && rest != "ib" && rest != "byte" && rest != "bytes")
        return std::nullopt;
    return exactInteger(std::ldexp(*number, 10 * static_cast<int>(power)));
}

Result<std::int64_t> readInteger(const Yaml& value, std::int64_t least, std::int64_t most)
{
    const std::optional<std::int64_t> number = integerIn(value.text);
    const bool overflows = !value.text.empty() && !number &&
                           value.text.find_first_not_of("-0123456789") == std::string::npos;
    if (!number && !overflows)
        return badInput(value.span,
                        msg("%1 must be a whole number, not %2.", code(value.key), shown(value)),
                        msg("Write digits only, as in %1.", code("1024")));
    if (overflows || *number < least || *number > most)
        return outOfRange(value, withCommas(least), withCommas(most));
    return *number;
}

Result<std::int64_t> readBytes(const Yaml& value, std::int64_t least, std::int64_t most)
{
    const std::optional<std::int64_t> bytes = bytesIn(value.text);
    if (!bytes)
        return badInput(
            value.span, msg("%1 must be a size, not %2.", code(value.key), shown(value)),
            msg("Write a whole number of bytes, or a size such as %1.", code("32 KiB")));
    if (*bytes < least || *bytes > most)
        return outOfRange(value, bytesText(least), bytesText(most));
    return *bytes;
}

Result<std::size_t> readChoice(const Yaml& value, const std::vector<std::string>& words)
{
    const auto found = std::ranges::find(words, bareWord(value.text), bareWord);
    if (found == words.end())
        return badInput(value.span, msg("%1 cannot be %2.", code(value.key), shown(value)),
                        suggestion(value.text, words));
    return static_cast<std::size_t>(found - words.begin());
}

Yaml yamlBytes(std::int64_t bytes)
{
    static constexpr std::array kUnits{"", " KiB", " MiB", " GiB"};
    std::size_t unit = 0;
    for (; bytes > 0 && bytes % 1024 == 0 && unit + 1 < kUnits.size(); ++unit)
        bytes /= 1024;
    return yamlScalar(std::to_string(bytes) + kUnits[unit]);
}

Message suggestion(std::string_view word, const std::vector<std::string>& known)
{
    if (const std::optional<std::string> nearest = nearestWord(word, known))
        return msg("Did you mean %1?", code(*nearest));
    return msg("Choose from %1.", code(joined(known, ", ")));
}

Result<void> readKeys(const Yaml& map, const Keys& keys)
{
    std::vector<std::string> names(keys.size());
    std::ranges::transform(keys, names.begin(), &Key::name);
    if (map.kind != Yaml::Kind::Map && map.kind != Yaml::Kind::Empty)
        return badInput(
            map.span, msg("Expected keys with values here, not %1.", shown(map)),
            msg("The keys are %1. A colon and a space follow each.", code(joined(names, ", "))));
    for (const Yaml& entry : map.items) {
        if (std::ranges::count(names, entry.key) != 0)
            continue;
        return badInput(
            entry.keySpan, msg("There is no key %1 here.", shown(yamlScalar(entry.key))),
            entry.key.find(':') == std::string::npos ? suggestion(entry.key, names)
                                                     : msg("Put a space after the colon."));
    }
    for (const Key& key : keys) {
        const Yaml* value = map.find(key.name);
        if (value != nullptr && value->kind != Yaml::Kind::Empty) {
            if (Result<void> read = key.read(*value); !read)
                return read;
        } else if (key.isRequired) {
            return badInput(value != nullptr ? value->keySpan : map.span,
                            msg("%1 is missing.", code(key.name)), msg("Add it, with a value."));
        }
    }
    return {};
}

Yaml writeKeys(const Keys& keys, const Keys& defaults)
{
    Yaml map{.kind = Yaml::Kind::Map};
    for (std::size_t at = 0; at < keys.size(); ++at) {
        Yaml value = keys[at].write();
        const bool isDefault = !keys[at].isRequired && at < defaults.size() &&
                               inlineText(value) == inlineText(defaults[at].write());
        if (value.kind != Yaml::Kind::Empty && !isDefault)
            map.add(keys[at].name, std::move(value));
    }
    return map;
}

Key required(Key key)
{
    key.isRequired = true;
    return key;
}

Key textKey(std::string name, std::string& field)
{
    const auto read = [&field](const Yaml& value) -> Result<void> {
        if (value.kind != Yaml::Kind::Scalar)
            return badInput(value.span,
                            msg("%1 must be text, not %2.", code(value.key), shown(value)),
                            msg("Put it in quotes."));
        field = value.text;
        return {};
    };
    return {std::move(name), read, [&field] { return field.empty() ? Yaml() : yamlScalar(field); }};
}

Key flagKey(std::string name, bool& field)
{
    const auto read = [&field](const Yaml& value) {
        const auto isTrue = [](std::size_t word) { return word % 2 == 0; };
        return assign(field,
                      readChoice(value, {"true", "false", "yes", "no", "on", "off"}).map(isTrue));
    };
    return {std::move(name), read, [&field] { return yamlScalar(field ? "true" : "false"); }};
}

Key numberKey(std::string name, double& field, double least, double most)
{
    const auto read = [=, &field](const Yaml& value) -> Result<void> {
        const std::optional<double> number = wholeTextAs<double>(value.text);
        if (!number)
            return badInput(value.span,
                            msg("%1 must be a number, not %2.", code(value.key), shown(value)),
                            msg("Write it without a unit, as in %1.", code("2.5")));
        if (!(*number >= least && *number <= most))
            return outOfRange(value, roundedText(least), roundedText(most));
        field = *number;
        return {};
    };
    return {std::move(name), read, [&field] { return yamlScalar(fmt::format("{}", field)); }};
}

Key optionalKey(std::string name, std::optional<std::int64_t>& field)
{
    constexpr std::int64_t kLargest = std::int64_t{1} << 50;
    return {std::move(name),
            [&field](const Yaml& value) { return assign(field, readInteger(value, 1, kLargest)); },
            [&field] { return field ? yamlScalar(std::to_string(*field)) : Yaml(); }};
}

Key optionalKey(std::string name, std::optional<double>& field)
{
    constexpr double kLeast = 0.001;
    return {
        std::move(name),
        [&field](const Yaml& value) { return numberKey("", field.emplace(), kLeast).read(value); },
        [&field] { return field ? numberKey("", *field, kLeast).write() : Yaml(); }};
}

Key groupKey(std::string name, const Keys& keys)
{
    const auto write = [keys] {
        Yaml map = writeKeys(keys);
        map.isInline = true;
        return map;
    };
    return {std::move(name), [keys](const Yaml& value) { return readKeys(value, keys); }, write};
}

} // namespace tilescope::inline base::inline yaml

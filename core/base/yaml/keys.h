#pragma once

#include "core/base/text.h"
#include "core/base/yaml/yaml.h"

#include <limits>
#include <utility>

namespace tilescope::inline base::inline yaml {

/// One key of a map in a file, tied to the field that it stands for. A list of these reads, checks
/// and writes a struct, so a new setting takes one line.
struct Key {
    std::string name;
    std::function<Result<void>(const Yaml&)> read;
    std::function<Yaml()> write; ///< An empty value leaves the key out.
    bool isRequired = false;
};

using Keys = std::vector<Key>;

/// Sets the fields whose keys the map has. A key without a value counts as missing. An unknown key
/// is an error that suggests the nearest.
[[nodiscard]] Result<void> readKeys(const Yaml& map, const Keys& keys);

/// Writes the keys as a map, without the optional ones that have the same value in `defaults`.
[[nodiscard]] Yaml writeKeys(const Keys& keys, const Keys& defaults = {});

/// "32", "0x20" and "3.2e1" are all 32.
[[nodiscard]] std::optional<std::int64_t> integerIn(std::string_view text);
/// "32 KiB", "32KB" and "32k" are all 32768.
[[nodiscard]] std::optional<std::int64_t> bytesIn(std::string_view text);

[[nodiscard]] Result<std::int64_t> readInteger(const Yaml& value, std::int64_t least,
                                               std::int64_t most);
[[nodiscard]] Result<std::int64_t> readBytes(const Yaml& value, std::int64_t least,
                                             std::int64_t most);
/// The position of the value among `words`, ignoring case, hyphens and underscores.
[[nodiscard]] Result<std::size_t> readChoice(const Yaml& value,
                                             const std::vector<std::string>& words);
/// Writes a size with the largest unit that divides it.
[[nodiscard]] Yaml yamlBytes(std::int64_t bytes);

/// "Did you mean x?", or else a list of the known words.
[[nodiscard]] Message suggestion(std::string_view word, const std::vector<std::string>& known);

template <typename Field, typename Value>
[[nodiscard]] Result<void> assign(Field& field, Result<Value> value)
{
    if (!value)
        return failureOf(value);
    field = static_cast<Field>(std::move(*value));
    return {};
}

[[nodiscard]] Key required(Key key);
[[nodiscard]] Key textKey(std::string name, std::string& field);
[[nodiscard]] Key flagKey(std::string name, bool& field);
[[nodiscard]] Key numberKey(std::string name, double& field, double least, double most = 1e12);
/// A positive number, or none if it is missing.
[[nodiscard]] Key optionalKey(std::string name, std::optional<std::int64_t>& field);
[[nodiscard]] Key optionalKey(std::string name, std::optional<double>& field);
/// A map of its own, written in braces.
[[nodiscard]] Key groupKey(std::string name, const Keys& keys);

template <std::integral Field>
[[nodiscard]] Key integerKey(std::string name, Field& field, std::int64_t least = 1,
                             std::int64_t most = std::numeric_limits<int>::max())
{
    return {
        std::move(name),
        [=, &field](const Yaml& value) { return assign(field, readInteger(value, least, most)); },
        [&field] { return yamlScalar(std::to_string(field)); }};
}

template <std::integral Field>
[[nodiscard]] Key bytesKey(std::string name, Field& field, std::int64_t least = 1,
                           std::int64_t most = std::numeric_limits<int>::max())
{
    return {std::move(name),
            [=, &field](const Yaml& value) { return assign(field, readBytes(value, least, most)); },
            [&field] { return yamlBytes(field); }};
}

/// For an enumeration or a bool: `words` names its values in order, from 0.
template <typename Field>
[[nodiscard]] Key choiceKey(std::string name, Field& field, const std::vector<std::string>& words)
{
    return {std::move(name),
            [=, &field](const Yaml& value) { return assign(field, readChoice(value, words)); },
            [=, &field] { return yamlScalar(words[static_cast<std::size_t>(field)]); }};
}

} // namespace tilescope::inline base::inline yaml

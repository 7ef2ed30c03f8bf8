#pragma once

#include "core/base/diagnostic.h"

namespace tilescope::inline base::inline yaml {

/// A value in a YAML file, with its place there. Only reader.cpp sees yaml-cpp's own nodes.
struct Yaml {
    enum class Kind { Empty, Scalar, List, Map };

    Kind kind = Kind::Empty;
    std::string text;        ///< The text of a scalar.
    std::vector<Yaml> items; ///< A list's items, or a map's values.
    bool isInline = false;   ///< Written in brackets or braces.
    std::string key;         ///< Its name in the map that holds it.

    /// In a value that was read: where it and its key are, as spans and as bytes of the source.
    Span span;
    Span keySpan;
    std::size_t keyBegin = 0;
    std::size_t begin = 0;
    std::size_t end = 0;

    /// A map's value, or null.
    [[nodiscard]] const Yaml* find(std::string_view name) const;
    /// Adds a value to a map.
    void add(std::string name, Yaml value);
};

[[nodiscard]] Yaml yamlScalar(std::string text);

struct YamlFile {
    /// The text, with plain line ends, plain spaces, and spaces where a line starts with tabs.
    std::string source;
    Yaml root;

    /// Converts a span in a scalar's text, or in a list with one line an item, to a span in the
    /// file.
    [[nodiscard]] Span locate(const Yaml& value, Span inside) const;
    /// A scalar's text with the line breaks that the file shows, even where YAML would fold them.
    [[nodiscard]] std::string linesOf(const Yaml& value) const;
};

/// Fails on bad syntax and on a key that a map has twice. Spans count in `Span::Text::File`.
[[nodiscard]] Result<YamlFile> parseYaml(std::string_view text);

/// The text of a whole file.
[[nodiscard]] std::string yamlText(const Yaml& root);

/// What follows the colon of a key in column `indent` (from 0), without the last line break.
[[nodiscard]] std::string valueText(const Yaml& value, int indent);

/// The value on one line, as it is written inside braces.
[[nodiscard]] std::string inlineText(const Yaml& value, bool asJson = false);

/// The file's text, changed only where `after` differs from `before`, which is what the file means
/// now. Comments, order and spelling survive elsewhere. The caller checks it by reading it back.
[[nodiscard]] std::string patchedText(const YamlFile& file, const Yaml& before, const Yaml& after);

} // namespace tilescope::inline base::inline yaml

#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope::inline base {

struct MessageArgument;

/// Text for the user, kept as a template and its arguments so that the window can translate it. The
/// template refers to arguments as %1 to %9 and marks emphasis as **so**. An argument is always
/// plain text, whatever it holds.
struct Message {
    std::string_view pattern = ""; ///< Always a string literal.
    std::vector<MessageArgument> arguments;

    [[nodiscard]] bool empty() const { return pattern.empty(); }
    /// In English, without emphasis.
    [[nodiscard]] std::string text() const;
};

struct MessageArgument {
    std::string text;
    bool isCode = false; ///< Shown in the code font, with array names in their colours.
    Message nested;      ///< Stands in for `text` unless empty.

    MessageArgument(std::string words) : text(std::move(words)) {}
    MessageArgument(std::string_view words) : text(words) {}
    MessageArgument(const char* words) : text(words) {}
    MessageArgument(Message message) : nested(std::move(message)) {}
    /// Plain digits. Counts read better through `withCommas`.
    template <std::integral Number>
    MessageArgument(Number number) : text(std::to_string(number))
    {
    }
};

/// Marks a template for translation: msg("%1 has no loop %2.", code("S1"), code(name)).
/// Write whole sentences, since word order differs between languages.
template <std::size_t Length, typename... Arguments>
[[nodiscard]] Message msg(const char (&pattern)[Length], Arguments&&... arguments)
{
    return {pattern, {MessageArgument(std::forward<Arguments>(arguments))...}};
}

/// An argument that is a piece of program or schedule.
[[nodiscard]] MessageArgument code(std::string_view text);

/// Text that needs no translation, such as a name.
[[nodiscard]] Message verbatim(std::string_view text);

/// A part of a filled-in message that has one style.
struct TextRun {
    std::string text;
    bool isCode = false;
    bool isStrong = false;
};

using Translator = std::function<std::string(std::string_view pattern)>;

/// Fills in the arguments, after passing each template through `translate` if there is one.
[[nodiscard]] std::vector<TextRun> runsOf(const Message& message, const Translator& translate = {});

} // namespace tilescope::inline base

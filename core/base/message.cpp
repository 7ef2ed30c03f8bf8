#include "core/base/message.h"

#include <utility>

namespace tilescope::inline base {
namespace {

void appendRuns(const Message& message, const Translator& translate, bool strong,
                std::vector<TextRun>& runs)
{
    const std::string pattern =
        translate ? translate(message.pattern) : std::string(message.pattern);
    std::string literal;
    const auto flush = [&] {
        if (!literal.empty())
            runs.push_back({std::exchange(literal, {}), false, strong});
    };
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        // A std::string ends in a readable NUL, so looking one ahead is safe.
        const char next = pattern[at + 1];
        const auto number = static_cast<std::size_t>(next - '1');
        if (pattern[at] == '*' && next == '*') {
            flush();
            strong = !strong;
            ++at;
        } else if (pattern[at] == '%' && number < message.arguments.size()) {
            flush();
            const MessageArgument& argument = message.arguments[number];
            if (argument.nested.empty())
                runs.push_back({argument.text, argument.isCode, strong});
            else
                appendRuns(argument.nested, translate, strong, runs);
            ++at;
        } else {
            literal += pattern[at];
        }
    }
    flush();
}

} // namespace

std::string Message::text() const
{
    std::string result;
    for (const TextRun& run : runsOf(*this))
        result += run.text;
    return result;
}

MessageArgument code(std::string_view text)
{
    MessageArgument argument(text);
    argument.isCode = true;
    return argument;
}

Message verbatim(std::string_view text)
{
    return {"%1", {text}};
}

std::vector<TextRun> runsOf(const Message& message, const Translator& translate)
{
    std::vector<TextRun> runs;
    appendRuns(message, translate, false, runs);
    return runs;
}

} // namespace tilescope::inline base

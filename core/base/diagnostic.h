#pragma once

#include "core/base/message.h"

#include <tl/expected.hpp>

namespace tilescope::inline base {

/// A range of characters in one line of the user's text.
struct Span {
    /// The text that `line` and `column` refer to. The window edits the program and the schedule
    /// separately; the command line converts their positions to positions in the file.
    enum class Text { None, File, Program, Schedule, Reference };

    Text text = Text::None;
    int line = 0;   ///< From 1.
    int column = 0; ///< From 1, in characters.
    int length = 0; ///< In characters.

    bool operator==(const Span&) const = default;
};

/// Something to tell the user: where, what and why, and a way forward.
struct Diagnostic {
    /// Up to `Missing`, the value is the command line's exit status.
    enum class Kind {
        Note = 0,
        Refusal = 1,  ///< The answer is no: a dependence, the machine, or a failed run.
        BadInput = 2, ///< The text makes no sense, or is past a limit.
        Missing = 3,  ///< This computer lacks something.
        Cancelled,
    };

    Kind kind = Kind::BadInput;
    Span span;
    Message message;
    Message hint;

    [[nodiscard]] std::string text() const
    {
        return hint.empty() ? message.text() : message.text() + " " + hint.text();
    }
};

template <typename Value>
using Result = tl::expected<Value, Diagnostic>;
using Failure = tl::unexpected<Diagnostic>;

[[nodiscard]] inline Failure badInput(Span span, Message message, Message hint = {})
{
    return Failure({Diagnostic::Kind::BadInput, span, std::move(message), std::move(hint)});
}

[[nodiscard]] inline Failure refusal(Span span, Message message, Message hint = {})
{
    return Failure({Diagnostic::Kind::Refusal, span, std::move(message), std::move(hint)});
}

[[nodiscard]] inline Failure missing(Message message, Message hint = {})
{
    return Failure({Diagnostic::Kind::Missing, {}, std::move(message), std::move(hint)});
}

[[nodiscard]] inline Failure cancelled()
{
    return Failure({Diagnostic::Kind::Cancelled, {}, msg("Cancelled."), {}});
}

/// Passes on the diagnostic of a result that failed: `if (!nest) return failureOf(nest);`
template <typename Value>
[[nodiscard]] Failure failureOf(const Result<Value>& result)
{
    return Failure(result.error());
}

} // namespace tilescope::inline base

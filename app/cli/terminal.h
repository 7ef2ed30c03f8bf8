#pragma once

#include "app/cli/json.h"
#include "core/base/diagnostic.h"
#include "core/base/progress.h"

#include <chrono>
#include <iosfwd>

namespace tilescope::inline cli {

/// A command's output: results go to one stream, messages and progress to the other. A command
/// may print its result both as text and as JSON; only the form that the user wants is written.
class Terminal {
public:
    /// The file that a span refers to, and the position in it.
    struct Place {
        std::string file;
        Span span;
    };
    using Locator = std::function<Place(Span)>;
    using Table = std::vector<std::vector<std::string>>;

    /// Progress is shown only if `isInteractive`, so that logs stay clean.
    Terminal(std::ostream& out, std::ostream& err, bool isInteractive = false);

    [[nodiscard]] bool wantsJson() const { return m_wantsJson; }
    void setWantsJson(bool wantsJson) { m_wantsJson = wantsJson; }
    void setLocator(Locator locator) { m_locator = std::move(locator); }
    [[nodiscard]] Place placeOf(Span span) const { return m_locator ? m_locator(span) : Place(); }

    /// Writes a result unchanged, except for control characters, which a terminal would obey.
    void write(std::string_view text);
    /// Writes a line of a result.
    void print(const Message& line);
    /// The first `textColumns` columns are left-aligned, and the others right-aligned.
    void printTable(const Table& rows, std::size_t textColumns = 1);
    void printJson(const Json& object);

    /// Writes `file:line:column: message hint` to standard error.
    void report(const Diagnostic& diagnostic);
    void note(const Message& message, Span span = {});

    /// A progress bar that appears once the work has taken a moment. The next output removes it.
    [[nodiscard]] Progress progress(const Message& label);
    void clearProgress();

private:
    std::ostream& m_out;
    std::ostream& m_err;
    bool m_isInteractive;
    bool m_wantsJson = false;
    bool m_showsBar = false;
    std::chrono::steady_clock::time_point m_nextBar;
    Locator m_locator;
};

/// A message as text for people, in the language that `--language` asks for.
[[nodiscard]] std::string localText(const Message& message);

/// Likewise for several messages, such as a table's headings.
[[nodiscard]] std::vector<std::string> localTexts(std::initializer_list<Message> messages);

} // namespace tilescope::inline cli

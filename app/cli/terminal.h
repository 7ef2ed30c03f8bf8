#pragma once

#include "core/base/diagnostic.h"
#include "core/base/progress.h"

#include <chrono>
#include <iosfwd>
#include <nlohmann/json_fwd.hpp>

namespace tilescope::inline cli {

/// Where a command's words go: results to one stream, messages and progress to the other.
class Terminal {
public:
    /// The file that a span counts in, and the place there.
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

    /// Writes a result as it is, but for control characters, which a terminal would obey.
    void write(std::string_view text);
    /// Writes a line of a result.
    void print(const Message& line);
    /// The first `textColumns` columns are set left and the others right.
    void printTable(const Table& rows, std::size_t textColumns = 1);
    void printJson(const nlohmann::json& object);

    /// Writes `file:line:column: what. A way forward.` to standard error.
    void report(const Diagnostic& diagnostic);
    void note(const Message& message, Span span = {});

    /// A bar that appears once the work has taken a moment. The next words written remove it.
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

/// For people to read, in the language that `--language` asks for.
[[nodiscard]] std::string said(const Message& message);

/// A table's row of headings.
[[nodiscard]] std::vector<std::string> saidEach(std::initializer_list<Message> messages);

} // namespace tilescope::inline cli

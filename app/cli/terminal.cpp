#include "app/cli/terminal.h"

#include "app/widgets/rich_text.h"
#include "core/base/printable.h"
#include "core/experiment/wording.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <ostream>

namespace tilescope::inline cli {
namespace {

constexpr std::chrono::milliseconds kBarDelay(300);
constexpr std::chrono::milliseconds kBarInterval(100);
constexpr int kBarWidth = 30;

/// A Korean syllable takes two columns of a terminal, as fmt knows when it pads.
qsizetype columnsOf(const std::string& cell)
{
    const QString text = QString::fromStdString(cell);
    return text.size() + std::ranges::count(text, QChar::Script_Hangul,
                                            [](QChar letter) { return letter.script(); });
}

/// A number such as 64.0 is printed as 64, whatever type it was computed in.
Json withWholeNumbers(Json value)
{
    constexpr double kLargestWhole = 0x1p63;
    if (value.is_structured()) {
        for (Json& part : value)
            part = withWholeNumbers(std::move(part));
    } else if (value.is_number_float()) {
        const auto number = value.get<double>();
        if (number == std::trunc(number) && std::abs(number) < kLargestWhole)
            value = static_cast<std::int64_t>(number);
    }
    return value;
}

} // namespace

Terminal::Terminal(std::ostream& out, std::ostream& err, bool isInteractive)
    : m_out(out), m_err(err), m_isInteractive(isInteractive)
{
}

void Terminal::write(std::string_view text)
{
    clearProgress();
    if (!m_wantsJson)
        m_out << printableText(text) << std::flush;
}

void Terminal::print(const Message& line)
{
    write(localText(line) + '\n');
}

void Terminal::printTable(const Table& rows, std::size_t textColumns)
{
    std::vector<qsizetype> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], columnsOf(row[column]));
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += column < textColumns ? fmt::format("{:<{}}  ", row[column], widths[column])
                                         : fmt::format("{:>{}}  ", row[column], widths[column]);
        }
        write(line.substr(0, line.find_last_not_of(' ') + 1) + '\n');
    }
}

void Terminal::printJson(const Json& object)
{
    clearProgress();
    if (m_wantsJson)
        m_out << withWholeNumbers(object).dump(4, ' ', false, Json::error_handler_t::replace)
              << '\n'
              << std::flush;
}

void Terminal::report(const Diagnostic& diagnostic)
{
    clearProgress();
    const Place place = placeOf(diagnostic.span);
    if (place.file.empty())
        m_err << "tilescope: ";
    else if (place.span.line == 0)
        m_err << printableText(place.file) << ": ";
    else
        m_err << fmt::format("{}:{}:{}: ", printableText(place.file), place.span.line,
                             place.span.column);
    const bool isNote = diagnostic.kind == Diagnostic::Kind::Note;
    const Message words = diagnostic.hint.empty()
                              ? diagnostic.message
                              : msg("%1 %2", diagnostic.message, diagnostic.hint);
    m_err << printableText(localText(isNote ? msg("note: %1", words) : words)) << '\n';
}

void Terminal::note(const Message& message, Span span)
{
    report({Diagnostic::Kind::Note, span, message});
}

Progress Terminal::progress(const Message& label)
{
    if (!m_isInteractive)
        return {};
    m_nextBar = std::chrono::steady_clock::now() + kBarDelay;
    return Progress([this, words = localText(label)](double fraction) {
        const auto now = std::chrono::steady_clock::now();
        if (now >= m_nextBar) {
            const double share = std::clamp(fraction, 0.0, 1.0);
            m_err << fmt::format("\r{} [{:<{}}] {:3.0f}%\x1b[K", words,
                                 std::string(static_cast<std::size_t>(share * kBarWidth), '#'),
                                 kBarWidth, 100 * share)
                  << std::flush;
            m_nextBar = now + kBarInterval;
            m_showsBar = true;
        }
        return true;
    });
}

void Terminal::clearProgress()
{
    if (m_showsBar)
        m_err << "\r\x1b[K" << std::flush;
    m_showsBar = false;
}

std::string localText(const Message& message)
{
    return translated(message).toStdString();
}

std::vector<std::string> localTexts(std::initializer_list<Message> messages)
{
    return namesOf(messages, localText);
}

} // namespace tilescope::inline cli

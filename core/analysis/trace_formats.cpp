#include "core/analysis/trace_formats.h"

#include "core/base/text.h"

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <fmt/format.h>
#include <limits>

namespace tilescope::inline analysis {
namespace {

constexpr std::size_t kLongestTraceLine = 1 << 16;
constexpr std::size_t kTracePieceBytes = 1 << 18;
constexpr int kMostTraceLines = 2'000'000'000;
/// Dinero IV takes each address of this format to mean a word of this size.
constexpr int kDineroWordBytes = 4;

bool isBlankByte(char byte)
{
    return byte == ' ' || byte == '\t';
}

std::string_view afterBlanks(std::string_view text)
{
    while (!text.empty() && isBlankByte(text.front()))
        text.remove_prefix(1);
    return text;
}

/// Reads a number at the start of the text, and removes it.
std::optional<std::uint64_t> takeNumber(std::string_view& text, int base)
{
    text = afterBlanks(text);
    if (base == 16 && (text.starts_with("0x") || text.starts_with("0X")))
        text.remove_prefix(2);
    std::uint64_t number = 0;
    const char* first = std::to_address(text.begin());
    const auto [end, error] = std::from_chars(first, first + text.size(), number, base);
    text.remove_prefix(end - first);
    return error == std::errc() ? std::optional(number) : std::nullopt;
}

/// Reads a trace's text in pieces that may end anywhere.
class TraceReader {
public:
    explicit TraceReader(TraceFormat format) : m_trace(format) {}

    Result<void> read(std::string_view piece)
    {
        if (m_line == 1 && m_unfinished.empty() && piece.starts_with("\uFEFF"))
            piece.remove_prefix(3);
        std::size_t start = 0;
        for (std::size_t at = 0; at < piece.size(); ++at) {
            if (piece[at] != '\n' && piece[at] != '\r')
                continue;
            const std::string_view line = piece.substr(start, at - start);
            const bool endsCrLf =
                m_lastLineEnd == '\r' && piece[at] == '\n' && line.empty() && m_unfinished.empty();
            m_lastLineEnd = piece[at];
            start = at + 1;
            if (endsCrLf)
                continue;
            if (Result<void> done = readLine(m_unfinished.empty() ? line : m_unfinished += line);
                !done)
                return done;
            m_unfinished.clear();
            if (++m_line > kMostTraceLines)
                return tooLong(
                    msg("The trace has more than %1 lines.", withCommas(kMostTraceLines)));
        }
        m_unfinished += piece.substr(start);
        if (m_unfinished.size() > kLongestTraceLine)
            return badLine(m_unfinished);
        return {};
    }

    Result<AddressTrace> finish()
    {
        if (const Result<void> done = readLine(m_unfinished); !done)
            return failureOf(done);
        if (m_trace.size() == 0)
            return badInput({}, msg("The trace has no load and no store."), formatHint());
        m_trace.finish();
        return std::move(m_trace);
    }

private:
    Result<void> readLine(std::string_view line)
    {
        line = afterBlanks(line);
        if (line.empty() || line.front() == '#')
            return {};
        return m_trace.format() == TraceFormat::Lackey ? readLackey(line) : readDinero(line);
    }

    Result<void> readLackey(std::string_view line)
    {
        // Valgrind's own messages, and Lackey's superblocks.
        if (line.starts_with("==") || line.starts_with("--") || line.starts_with("**") ||
            line.starts_with("SB "))
            return {};
        const std::size_t kind = std::string_view("LSMIlsmi").find(line.front());
        std::string_view rest = line.substr(1);
        if (kind == std::string_view::npos || rest.empty() || !isBlankByte(rest.front()))
            return badLine(line);
        const std::optional<std::uint64_t> address = takeNumber(rest, 16);
        rest = afterBlanks(rest);
        if (!address || !rest.starts_with(','))
            return badLine(line);
        rest.remove_prefix(1);
        const std::optional<std::uint64_t> size = takeNumber(rest, 10);
        rest = afterBlanks(rest);
        if (!size || !(rest.empty() || rest.front() == '#'))
            return badLine(line);
        if (kind % 4 == 3)
            return {};
        if (*size < 1 || *size > AddressTrace::kLargestAccessBytes)
            return badInput(here(), msg("An access has 1 to %1 bytes, not %2.",
                                        withCommas(AddressTrace::kLargestAccessBytes), *size));
        if (*size - 1 > std::numeric_limits<std::uint64_t>::max() - *address)
            return badInput(here(), msg("This access runs past the highest 64-bit address."));
        return add({static_cast<TraceRecord::Kind>(kind % 4), *address, static_cast<int>(*size)});
    }

    /// In this format, whatever follows the address is a comment.
    Result<void> readDinero(std::string_view line)
    {
        const char label = line.front();
        std::string_view rest = line.substr(1);
        if (label < '0' || label > '2' || rest.empty() || !isBlankByte(rest.front()))
            return badLine(line);
        const std::optional<std::uint64_t> address = takeNumber(rest, 16);
        if (!address || !(rest.empty() || isBlankByte(rest.front())))
            return badLine(line);
        if (label == '2')
            return {};
        return add({label == '0' ? TraceRecord::Kind::Load : TraceRecord::Kind::Store, *address,
                    kDineroWordBytes - static_cast<int>(*address % kDineroWordBytes)});
    }

    Result<void> add(const TraceRecord& record)
    {
        if (m_trace.size() == AddressTrace::kMostRecords)
            return tooLong(msg("The trace has more than %1 loads and stores.",
                               withCommas(AddressTrace::kMostRecords)));
        if (!m_trace.add(record, m_line))
            return tooLong(msg("The trace touches more than %1 pages of %2.",
                               withCommas(AddressTrace::kMostPages),
                               bytesText(AddressTrace::kPageBytes)));
        return {};
    }

    [[nodiscard]] Span here() const { return {Span::Text::File, m_line, 1}; }

    [[nodiscard]] Failure tooLong(Message message) const
    {
        return badInput(here(), std::move(message),
                        msg("Keep only the lines before this one, or trace a smaller run."));
    }

    [[nodiscard]] Message formatHint() const
    {
        if (m_trace.format() == TraceFormat::Dinero)
            return msg("A line of a Dinero trace has 0 (read), 1 (write) or 2 (instruction fetch), "
                       "and then a hexadecimal address of at most 64 bits, as in %1.",
                       code("0 7ff000398"));
        return msg("A line of a Lackey trace has L, S, M or I, a hexadecimal address of at most 64 "
                   "bits, and a size, as in %1. Valgrind's %2 keeps the program's own output out "
                   "of the trace.",
                   code("L 7ff000398,4"), code("--trace-mem=yes --log-file=run.trace"));
    }

    [[nodiscard]] Failure badLine(std::string_view line) const
    {
        constexpr std::size_t kMostQuoted = 40;
        std::string quoted(line.substr(0, kMostQuoted));
        std::ranges::replace_if(
            quoted, [](unsigned char byte) { return byte != '\t' && (byte < ' ' || byte > '~'); },
            '?');
        return badInput(here(),
                        msg("The line \"%1\" is not an access.",
                            code(line.size() > kMostQuoted ? quoted + "..." : quoted)),
                        formatHint());
    }

    AddressTrace m_trace;
    std::string m_unfinished; ///< The start of a line that the last piece cut short.
    char m_lastLineEnd = '\n';
    int m_line = 1;
};

/// Keeps the ASCII characters of UTF-16 text, which is what Windows PowerShell's `>` writes.
/// `lowByte` says which of a character's two bytes is the low one.
void narrowUtf16(std::string& piece, std::size_t lowByte)
{
    for (std::size_t at = 0; at + 1 < piece.size(); at += 2)
        piece[at / 2] = piece[at + 1 - lowByte] == 0 ? piece[at + lowByte] : '?';
    piece.resize(piece.size() / 2);
}

} // namespace

std::optional<TraceFormat> traceFormatOf(const std::filesystem::path& path)
{
    const std::string suffix = lowerCase(path.extension().string());
    if (suffix == ".trace")
        return TraceFormat::Lackey;
    return suffix == ".din" ? std::optional(TraceFormat::Dinero) : std::nullopt;
}

Result<AddressTrace> readAddressTrace(const std::filesystem::path& path, const Progress& progress)
{
    const auto cannotRead = [&] {
        return badInput({}, msg("Cannot read %1: %2.", code(path.string()),
                                std::generic_category().message(errno)));
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                               &std::fclose);
    if (!file)
        return cannotRead();
    std::error_code ignored;
    const auto fileBytes = static_cast<double>(std::filesystem::file_size(path, ignored));
    TraceReader reader(traceFormatOf(path).value_or(TraceFormat::Lackey));
    std::optional<std::size_t> lowByteOfUtf16;
    std::string piece;
    for (double done = 0; std::feof(file.get()) == 0; done += kTracePieceBytes) {
        if (!progress.proceed(done / std::max({fileBytes, done, 1.0})))
            return cancelled();
        piece.resize(kTracePieceBytes);
        piece.resize(std::fread(piece.data(), 1, piece.size(), file.get()));
        if (std::ferror(file.get()) != 0)
            return cannotRead();
        if (done == 0 && (piece.starts_with("\xFF\xFE") || piece.starts_with("\xFE\xFF"))) {
            lowByteOfUtf16 = piece.front() == '\xFF' ? 0 : 1;
            piece.erase(0, 2);
        }
        if (lowByteOfUtf16)
            narrowUtf16(piece, *lowByteOfUtf16);
        if (const Result<void> read = reader.read(piece); !read)
            return failureOf(read);
    }
    return reader.finish();
}

Result<AddressTrace> parseAddressTrace(std::string_view text, TraceFormat format)
{
    TraceReader reader(format);
    return reader.read(text).and_then([&] { return reader.finish(); });
}

std::string recordText(const AddressTrace& trace, std::int64_t record)
{
    const TraceRecord own = trace[record];
    const auto kind = static_cast<int>(own.kind);
    if (trace.format() == TraceFormat::Dinero)
        return fmt::format("{} {:x}", kind, own.address);
    return fmt::format(" {} {:x},{}", "LSM"[kind], own.address, own.sizeBytes);
}

} // namespace tilescope::inline analysis

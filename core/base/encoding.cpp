#include "core/base/encoding.h"

#include "core/base/text.h"

#include <algorithm>
#include <cerrno>
#include <iconv.h>
#include <system_error>

namespace tilescope::inline base {
namespace {

/// The position of the character that would follow this text.
Span spanAfter(std::string_view start)
{
    const std::string text = withPlainLineEnds(start);
    return {Span::Text::File, static_cast<int>(std::ranges::count(text, '\n')) + 1,
            characterCount(std::string_view(text).substr(text.rfind('\n') + 1)) + 1, 1};
}

} // namespace

Result<std::string> decodedText(std::string bytes)
{
    const bool isUtf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    const char* encoding = isUtf16 ? "UTF-16" : "UTF-8";
    std::string text(2 * bytes.size(), '\0');
    char* unread = bytes.data();
    char* unwritten = text.data();
    std::size_t unreadBytes = bytes.size();
    std::size_t freeBytes = text.size();
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        return missing(
            msg("Cannot decode %1 text: %2.", encoding, std::generic_category().message(errno)));
    iconv(converter, &unread, &unreadBytes, &unwritten, &freeBytes);
    iconv_close(converter);
    text.resize(text.size() - freeBytes);

    // No text holds a NUL, but UTF-16 without its mark and most binary files do.
    const std::size_t firstNul = text.find('\0');
    if (unreadBytes > 0 || firstNul != std::string::npos)
        return badInput(spanAfter(std::string_view(text).substr(0, firstNul)),
                        msg("This line is not %1 text.", encoding),
                        msg("Open the file in the program that wrote it, and save it again with "
                            "the encoding UTF-8."));
    text.shrink_to_fit();
    return text;
}

std::string withPlainLineEnds(std::string_view text)
{
    constexpr std::string_view kByteOrderMark = "\uFEFF";
    if (text.starts_with(kByteOrderMark))
        text.remove_prefix(kByteOrderMark.size());
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r')
            result += text[at];
        else if (text.substr(at, 2) != "\r\n")
            result += '\n';
    }
    return result;
}

} // namespace tilescope::inline base

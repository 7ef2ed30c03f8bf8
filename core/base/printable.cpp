#include "core/base/printable.h"

namespace tilescope::inline base {
namespace {

/// The bytes of the character that starts the text, if it is not printable. Otherwise 0.
std::size_t unprintableLength(std::string_view text)
{
    const auto first = static_cast<unsigned char>(text.front());
    if (first < ' ' || first == 0x7F)
        return first == '\t' || first == '\n' || first == '\r' ? 0 : 1;
    // U+0080 to U+009F are control characters too.
    if (first == 0xC2 && text.size() > 1 && static_cast<unsigned char>(text[1]) < 0xA0)
        return 2;
    return text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF") ? 3 : 0;
}

} // namespace

std::string printableText(std::string_view text)
{
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const std::size_t length = unprintableLength(text);
        if (length > 0)
            result += "\uFFFD";
        else
            result += text.front();
        text.remove_prefix(length > 0 ? length : 1);
    }
    return result;
}

} // namespace tilescope::inline base

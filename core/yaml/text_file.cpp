#include "core/yaml/text_file.h"

#include <cerrno>
#include <cstdio>
#include <fmt/format.h>
#include <memory>
#include <system_error>
#include <unistd.h>

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string lastSystemError()
{
    return std::generic_category().message(errno);
}

bool writeAll(const fs::path& path, std::string_view bytes, bool waitsForDisk)
{
    const File file(std::fopen(path.c_str(), "wb"), &std::fclose);
    return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
           std::fflush(file.get()) == 0 && (!waitsForDisk || fsync(fileno(file.get())) == 0);
}

Failure cannotWrite(const fs::path& path)
{
    return badInput({}, msg("Cannot write %1: %2.", code(path.string()), lastSystemError()),
                    msg("Choose another place."));
}

} // namespace

Result<std::string> readTextFile(const fs::path& path)
{
    const File file(std::fopen(path.c_str(), "rb"), &std::fclose);
    std::string text(kLargestFileBytes + 1, '\0');
    if (file)
        text.resize(std::fread(text.data(), 1, text.size(), file.get()));
    if (!file || std::ferror(file.get()) != 0)
        return badInput({}, msg("Cannot read %1: %2.", code(path.string()), lastSystemError()));
    if (text.size() > kLargestFileBytes)
        return badInput({}, msg("%1 is over the limit of 1 MiB.", code(path.string())),
                        msg("Keep only the loop nest that you want to study."));
    if (text.find('\0') != std::string::npos)
        return badInput({}, msg("%1 is not UTF-8 text.", code(path.string())),
                        msg("If it was saved as UTF-16 (\"Unicode\"), save it again as UTF-8."));
    text.shrink_to_fit();
    return text;
}

Result<void> writeFileAtomically(const fs::path& path, std::string_view bytes)
{
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    // A pipe or a device has to be written to, not replaced.
    if (fs::exists(old) && !fs::is_regular_file(old))
        return writeAll(path, bytes, false) ? Result<void>() : cannotWrite(path);
    if (fs::exists(old) && access(path.c_str(), W_OK) != 0)
        return cannotWrite(path);

    const fs::path target = fs::exists(old) ? fs::canonical(path, ignored) : path;
    const fs::path draft = fmt::format("{}.{}.saving", target.string(), getpid());
    const bool isWritten = writeAll(draft, bytes, true);
    if (isWritten && fs::exists(old))
        fs::permissions(draft, old.permissions(), ignored);
    if (isWritten && std::rename(draft.c_str(), target.c_str()) == 0)
        return {};
    Failure failure = cannotWrite(path);
    fs::remove(draft, ignored);
    return failure;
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

} // namespace tilescope

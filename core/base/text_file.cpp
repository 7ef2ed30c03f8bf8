#include "core/base/text_file.h"

#include "core/base/os/files.h"
#include "core/base/os/this_process.h"

#include <cerrno>
#include <cstdio>
#include <fmt/format.h>
#include <memory>
#include <system_error>

namespace tilescope::inline base {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
using ProduceBytes = std::function<Result<void>(const AppendBytes&)>;

Failure cannotWrite(const fs::path& path, int error)
{
    return badInput(
        {},
        msg("Cannot write %1: %2.", code(path.string()), std::generic_category().message(error)),
        msg("Choose another place."));
}

/// Writes to `file`, and names `shown` in a failure.
Result<void> writeAll(const fs::path& file, const fs::path& shown, const ProduceBytes& produce,
                      bool waitsForDisk)
{
    const File stream(std::fopen(file.c_str(), "wb"), &std::fclose);
    if (!stream)
        return cannotWrite(shown, errno);
    int error = 0;
    Result<void> produced = produce([&](std::string_view bytes) {
        if (error == 0 && std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) != bytes.size())
            error = errno;
    });
    if (!produced)
        return produced;
    if (error == 0 &&
        (std::fflush(stream.get()) != 0 || (waitsForDisk && !os::syncToDisk(stream.get()))))
        error = errno;
    return error == 0 ? Result<void>() : cannotWrite(shown, error);
}

/// Where a chain of symbolic links ends, even if no file is there yet.
fs::path linkTarget(fs::path path)
{
    constexpr int kMostLinks = 40;
    std::error_code ignored;
    for (int links = 0; links < kMostLinks && fs::is_symlink(path, ignored); ++links)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

/// A temporary file beside the target, for its new contents. The destructor removes any leftover.
struct TemporaryFile {
    explicit TemporaryFile(const fs::path& target)
        : path(fmt::format("{}.{}.saving", target.string(), os::thisProcessId()))
    {
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() { std::remove(path.c_str()); }

    fs::path path;
};

/// Writes the file or, unless `replaces` is set, only checks that it can be written.
Result<void> writeThroughTemporary(const fs::path& path, const ProduceBytes& produce, bool replaces)
{
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    if (fs::is_directory(old))
        return cannotWrite(path, EISDIR);
    if (fs::exists(old) && !os::isWritable(path))
        return cannotWrite(path, errno);
    // A pipe or a device has to be written to, not replaced.
    if (fs::exists(old) && !fs::is_regular_file(old))
        return replaces ? writeAll(path, path, produce, false) : Result<void>();

    const fs::path target = linkTarget(path);
    const TemporaryFile temporary(target);
    Result<void> written = writeAll(temporary.path, path, produce, replaces);
    if (!written || !replaces)
        return written;
    if (fs::exists(old))
        fs::permissions(temporary.path, old.permissions(), ignored);
    std::error_code error;
    fs::rename(temporary.path, target, error);
    return error ? cannotWrite(path, error.value()) : Result<void>();
}

ProduceBytes producerOf(std::string_view bytes)
{
    return [bytes](const AppendBytes& append) {
        append(bytes);
        return Result<void>();
    };
}

} // namespace

Result<std::string> readTextFile(const fs::path& path)
{
    std::string bytes(kLargestFileBytes + 1, '\0');
    const File file(std::fopen(path.c_str(), "rb"), &std::fclose);
    if (file)
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (!file || std::ferror(file.get()) != 0)
        return badInput({}, msg("Cannot read %1: %2.", code(path.string()),
                                std::generic_category().message(errno)));
    if (bytes.size() > kLargestFileBytes)
        return badInput({}, msg("%1 is over the limit of 1 MiB.", code(path.string())),
                        msg("Keep only the loop nest that you want to study."));
    return decodedText(std::move(bytes));
}

bool isSameFile(const fs::path& a, const fs::path& b)
{
    std::error_code ignored;
    return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
}

Result<void> checkOutputFile(const fs::path& path, const InputFiles& inputs)
{
    for (const fs::path& input : inputs) {
        if (isSameFile(path, input))
            return badInput({},
                            msg("Writing %1 would overwrite the input file %2.",
                                code(path.string()), code(input.string())),
                            msg("Choose another name for the output."));
    }
    // A full disk still takes an empty file, but not one with a byte in it.
    return writeThroughTemporary(path, producerOf("\n"), false);
}

Result<void> writeFileAtomically(const fs::path& path, std::string_view bytes)
{
    return writeFileAtomically(path, producerOf(bytes));
}

Result<void> writeFileAtomically(const fs::path& path, const ProduceBytes& produce)
{
    return writeThroughTemporary(path, produce, true);
}

} // namespace tilescope::inline base

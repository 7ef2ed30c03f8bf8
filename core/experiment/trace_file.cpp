#include "core/experiment/trace_file.h"

#include "core/analysis/trace_formats.h"

#include <algorithm>
#include <chrono>
#include <mutex>

namespace tilescope::inline experiment {
namespace {

/// What changes when a file is written: its size and its time.
using FileStamp = std::pair<std::uintmax_t, std::filesystem::file_time_type>;

FileStamp stampOf(const std::filesystem::path& path)
{
    std::error_code ignored;
    return {std::filesystem::file_size(path, ignored),
            std::filesystem::last_write_time(path, ignored)};
}

} // namespace

struct TraceFile::Shared {
    std::filesystem::path path;
    std::timed_mutex readingMutex; ///< Held for as long as the file is being read.
    std::mutex mutex;              ///< Guards the members below.
    std::shared_ptr<const AddressTrace> trace;
    FileStamp stamp;
};

bool isTraceFile(const std::filesystem::path& path)
{
    return traceFormatOf(path).has_value();
}

TraceFile::TraceFile(const std::filesystem::path& path) : m_shared(std::make_shared<Shared>())
{
    std::error_code ignored;
    const std::filesystem::path whole = std::filesystem::absolute(path, ignored);
    const bool goesUp = std::ranges::find(whole, "..") != whole.end();
    // After a link to a folder, ".." does not simply cancel the name before it.
    m_shared->path =
        goesUp ? std::filesystem::weakly_canonical(whole.parent_path(), ignored) / whole.filename()
               : whole.lexically_normal();
}

const std::filesystem::path& TraceFile::path() const
{
    return m_shared->path;
}

Result<std::shared_ptr<const AddressTrace>> TraceFile::read(const Progress& progress) const
{
    std::unique_lock reading(m_shared->readingMutex, std::defer_lock);
    while (!reading.try_lock_for(std::chrono::milliseconds(20))) {
        if (!progress.proceed())
            return cancelled();
    }
    if (m_shared->trace)
        return m_shared->trace;
    const FileStamp stamp = stampOf(path());
    Result<AddressTrace> trace = readAddressTrace(path(), progress);
    if (!trace)
        return failureOf(trace);
    const std::scoped_lock lock(m_shared->mutex);
    m_shared->stamp = stamp;
    m_shared->trace = std::make_shared<const AddressTrace>(std::move(*trace));
    return m_shared->trace;
}

bool TraceFile::isLost() const
{
    const std::scoped_lock lock(m_shared->mutex);
    return m_shared->trace && m_shared->stamp != stampOf(path());
}

} // namespace tilescope::inline experiment

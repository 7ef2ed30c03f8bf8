#pragma once

#include "core/base/diagnostic.h"
#include "core/base/progress.h"

#include <filesystem>
#include <memory>

namespace tilescope::inline analysis {
class AddressTrace;
} // namespace tilescope::inline analysis

namespace tilescope::inline experiment {

/// Whether the path has the suffix of an address trace: .trace or .din.
[[nodiscard]] bool isTraceFile(const std::filesystem::path& path);

/// The file of an address trace. It is read when it is first needed, and copies share what was
/// read. Any number of threads may use it at once.
class TraceFile {
public:
    explicit TraceFile(const std::filesystem::path& path);

    /// Absolute.
    [[nodiscard]] const std::filesystem::path& path() const;
    [[nodiscard]] Result<std::shared_ptr<const AddressTrace>> read(const Progress& progress) const;
    /// Whether it has been read, and the file has since been changed or removed.
    [[nodiscard]] bool isLost() const;

    bool operator==(const TraceFile& other) const { return path() == other.path(); }

private:
    struct Shared;
    std::shared_ptr<Shared> m_shared;
};

} // namespace tilescope::inline experiment

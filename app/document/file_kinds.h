#pragma once

#include "core/base/diagnostic.h"

#include <filesystem>

namespace tilescope::inline document {

/// Whether the path has the suffix of a C, C++ or CUDA file, or of a header.
[[nodiscard]] bool isCFile(const std::filesystem::path& path);

/// Fails, naming the kind, if the suffix is that of a file that Tilescope does not read.
[[nodiscard]] Result<void> checkFileKind(const std::filesystem::path& path);

} // namespace tilescope::inline document

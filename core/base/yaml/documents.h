#pragma once

#include <optional>
#include <string>

namespace tilescope::inline base::inline yaml {

/// A YAML file may hold several documents, of which yaml-cpp loads only the first. Returns the
/// offset of the second, unless only comments and bare `---` or `...` lines follow. The first
/// document must be valid, and the text must end with a line feed.
[[nodiscard]] std::optional<std::size_t> secondDocumentIn(const std::string& source);

} // namespace tilescope::inline base::inline yaml

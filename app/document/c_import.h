#pragma once

#include "core/base/progress.h"
#include "core/experiment/experiment.h"

namespace tilescope::inline document {

struct ImportOptions {
    std::vector<std::string> defines; ///< "NAME" or "NAME=VALUE", as after a compiler's -D.
    std::vector<std::string> includeFolders;
    std::string function; ///< The one that holds the kernel. If empty, the importer chooses.
};

struct ImportedC {
    /// The kernel in the loop language, at the file's own sizes, on this computer.
    Experiment experiment;
    std::vector<Diagnostic> notes;
    /// The names of the `defines` that have no effect on the file. A schedule may still use them.
    std::vector<std::string> unusedNames;
    /// Where each line of the program starts in the file. Empty if the program is the file's text.
    std::vector<Span> lineStarts;
    /// The C file, and the headers of its own that it includes.
    std::vector<std::filesystem::path> files;

    /// Turns a place in the program into one in the C file. Other spans stay as they are.
    [[nodiscard]] Span spanInFile(Span span) const;
};

[[nodiscard]] Diagnostic unusedNamesNote(const std::vector<std::string>& names);

/// Whether the path has the suffix of a C file.
[[nodiscard]] bool isCFile(const std::filesystem::path& path);

/// Converts a whole C program through `tilescope-import`, and waits for that. A file of bare loops,
/// which a compiler would refuse, is taken as it is. The program may still hold what the loop
/// language lacks, such as a `while`: parsing it tells.
[[nodiscard]] Result<ImportedC> importC(const std::filesystem::path& path,
                                        const ImportOptions& options = {},
                                        const Progress& progress = {});

/// For the window: the experiment's sizes and machine become its real scale, and its watched scale
/// gets small sizes and the toy cache. It is returned unchanged if it fails at such sizes.
[[nodiscard]] Experiment withWatchedScale(const Experiment& experiment);

} // namespace tilescope::inline document

#pragma once

#include "app/document/file_kinds.h"
#include "core/base/progress.h"
#include "core/experiment/experiment.h"

namespace tilescope::inline document {

struct ImportOptions {
    std::vector<std::string> defines; ///< "NAME" or "NAME=VALUE", as after a compiler's -D.
    std::vector<std::string> includeFolders;
    std::string function;    ///< The kernel. If empty, the importer chooses.
    std::string launch;      ///< A CUDA kernel's launch, such as "add<<<4, 256>>>(X, Y, 1000)".
    bool usesInputs = false; ///< The arrays get Tilescope's inputs, and not the file's own data.
};

struct ImportedC {
    /// The kernel in the editor's language, at the file's own sizes, on this computer or a GPU.
    Experiment experiment;
    std::vector<Diagnostic> notes;
    /// The names of the `defines` that have no effect on the file. A schedule may still use them.
    std::vector<std::string> unusedNames;
    /// Where each line of the program starts in the file. Empty if the program is the file's text.
    std::vector<Span> lineStarts;
    /// The file, and the headers and other files of its program that have been read.
    std::vector<std::filesystem::path> files;

    /// Turns a place in the program into one in the C file. Other spans stay as they are.
    [[nodiscard]] Span spanInFile(Span span) const;
};

/// What is known of a file, even if its kernel cannot be converted.
struct CFileReading {
    std::vector<std::string> kernels; ///< The functions that could be studied, the likeliest first.
    std::string kernel;               ///< The one that was taken.
    std::vector<std::filesystem::path> files;
    Result<ImportedC> imported;
};

[[nodiscard]] Diagnostic unusedNamesNote(const std::vector<std::string>& names);

/// Converts a whole C, C++ or CUDA program through `tilescope-import`, and waits for that. A file
/// of bare loops, which a compiler would refuse, is taken as it is. The program may still hold what
/// the editor's language lacks: parsing it tells.
[[nodiscard]] CFileReading readCFile(const std::filesystem::path& path,
                                     const ImportOptions& options, const Progress& progress);
/// Likewise, with a note that names the file's other kernels.
[[nodiscard]] Result<ImportedC> importC(const std::filesystem::path& path,
                                        const ImportOptions& options = {},
                                        const Progress& progress = {});

/// For the window: the experiment's sizes and machine become its real scale, and its watched scale
/// gets small sizes and, on a CPU, the toy cache. It is returned unchanged if it fails at such
/// sizes.
[[nodiscard]] Experiment withWatchedScale(const Experiment& experiment);

} // namespace tilescope::inline document

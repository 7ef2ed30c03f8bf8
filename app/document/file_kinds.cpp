#include "app/document/file_kinds.h"

#include "core/base/text.h"

#include <algorithm>

namespace tilescope::inline document {
namespace {

bool hasSuffixAmong(const std::filesystem::path& path, std::string_view suffixes)
{
    return std::ranges::count(textWords(suffixes), lowerCase(path.extension().string())) > 0;
}

} // namespace

bool isCFile(const std::filesystem::path& path)
{
    return hasSuffixAmong(path, ".c .h .cpp .cc .cxx .hpp .hh .hxx .cu .cuh");
}

Result<void> checkFileKind(const std::filesystem::path& path)
{
    using Kind = std::pair<std::string_view, std::string_view>;
    const Message reads =
        msg("Tilescope reads C, C++ and CUDA files, .tile files and address traces.");
    for (const auto& [suffixes, language] :
         {Kind{".py .pyx .ipynb", "Python"}, Kind{".java", "Java"}, Kind{".rs", "Rust"},
          Kind{".go", "Go"}, Kind{".jl", "Julia"}, Kind{".m", "MATLAB"}, Kind{".r", "R"},
          Kind{".f .for .f77 .f90 .f95 .f03", "Fortran"}, Kind{".js .ts", "JavaScript"},
          Kind{".cs", "C#"}, Kind{".swift", "Swift"}, Kind{".ispc", "ISPC"}}) {
        if (hasSuffixAmong(path, suffixes))
            return badInput(
                {}, msg("This is a %1 file. %2", std::string(language), reads),
                msg("Write its loops in C. They need no main function, and no declarations."));
    }
    for (const auto& [suffixes, language] : {Kind{".cl", "OpenCL"}, Kind{".hip", "HIP"},
                                             Kind{".metal", "Metal"}, Kind{".wgsl", "WGSL"}}) {
        if (hasSuffixAmong(path, suffixes))
            return badInput({}, msg("This is a %1 file. %2", std::string(language), reads),
                            msg("Write its kernel in CUDA, and save it as a .cu file."));
    }
    if (hasSuffixAmong(path, ".s .asm .ptx .sass .ll .bc .o .obj .a .so .dll .exe .cubin"))
        return badInput({}, msg("This is assembly or compiled code. %1", reads),
                        msg("Open the source file that it was made from."));
    if (hasSuffixAmong(path, ".zip .tar .gz .tgz .xz .7z"))
        return badInput({}, msg("This is an archive. %1", reads),
                        msg("Unpack it, and open the file that holds the kernel."));
    if (hasSuffixAmong(path, ".pdf .md .doc .docx .html .png .jpg .cmake .mk .sh") ||
        lowerCase(path.filename().string()) == "makefile" || path.filename() == "CMakeLists.txt")
        return badInput({}, msg("This is a document or a script. %1", reads),
                        msg("Open the file that holds the kernel."));
    return {};
}

} // namespace tilescope::inline document

#pragma once

#include "app/cli/command.h"
#include "app/document/c_import.h"
#include "core/base/text_file.h"

namespace tilescope::inline cli {

/// `--reference FILE`, which takes an experiment's reference from the program of another file.
class ReferenceOption {
public:
    [[nodiscard]] Options options();
    [[nodiscard]] bool isGiven() const { return !m_file.empty(); }

    /// Does nothing if the option is not given. The file is read only once, a C file with the
    /// macros and include folders of `options`.
    [[nodiscard]] Result<void> applyTo(Experiment& experiment, ImportOptions options);

    /// The place in the file of a span in the reference.
    [[nodiscard]] Terminal::Place placeOf(Span span) const;
    [[nodiscard]] InputFiles files() const;

private:
    [[nodiscard]] Result<Experiment> read(ImportOptions options);

    std::string m_file;
    std::string m_function;
    std::string m_text; ///< Of a .tile file.
    std::optional<ImportedC> m_imported;
    std::optional<Experiment> m_read;
};

} // namespace tilescope::inline cli

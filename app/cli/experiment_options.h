#pragma once

#include "app/cli/machine_options.h"
#include "app/cli/reference_option.h"
#include "app/document/c_import.h"
#include "app/export/heading.h"
#include "core/base/text_file.h"
#include "core/experiment/study.h"

namespace tilescope::inline cli {

/// The arguments that every command with a FILE shares, and the experiment that they describe.
class ExperimentOptions {
public:
    /// `scale` is the one to use unless `--real` is given.
    explicit ExperimentOptions(Scale scale = Scale::Watched) : m_isReal(scale == Scale::Real) {}
    /// For a command that also works on an address trace. The others refuse one.
    [[nodiscard]] static ExperimentOptions takingTraces();

    [[nodiscard]] Options options();

    [[nodiscard]] Scale scale() const { return m_isReal ? Scale::Real : Scale::Watched; }
    void useRealScale() { m_isReal = true; }
    [[nodiscard]] bool hasFile() const { return !m_file.empty(); }

    /// Reads the file, and applies the options. From here on, messages give positions in that file.
    [[nodiscard]] Result<Experiment> load(Terminal& terminal);
    /// Loads and schedules the experiment, and reports the notes. The caller handles failed steps.
    [[nodiscard]] Result<Study> study(Terminal& terminal);
    /// Likewise, but fails on a step that is refused or invalid.
    [[nodiscard]] Result<Study> legalStudy(Terminal& terminal);

    /// Every file that `load` has read, which no output may replace.
    [[nodiscard]] InputFiles inputFiles() const;
    /// Fails unless `save` may write there. A .tile file may be saved over itself.
    [[nodiscard]] Result<void> checkSave(const std::string& path) const;
    /// Writes a changed experiment, keeping the comments of the file that was loaded.
    [[nodiscard]] Result<void> save(const Experiment& experiment, const std::string& path) const;

private:
    [[nodiscard]] Result<Experiment> readFile(Terminal& terminal);
    [[nodiscard]] Result<Experiment> readTile();
    [[nodiscard]] Result<Experiment> readC(Terminal& terminal);
    [[nodiscard]] Result<void> applyOptions(Experiment& experiment) const;
    void noteUnusedDefines(const Experiment& experiment, Terminal& terminal) const;
    [[nodiscard]] Terminal::Place placeOf(Span span) const;

    std::string m_file;
    std::string m_text;                  ///< The text of a .tile file.
    std::optional<Experiment> m_written; ///< As the file has it. The file is read only once.
    std::string m_scheduleFile;
    std::vector<std::string> m_defines;
    std::vector<std::string> m_includeFolders;
    std::string m_function;
    std::string m_launch;
    std::optional<ImportedC> m_imported;
    ReferenceOption m_reference;
    std::string m_machine;
    std::string m_inputs;
    std::string m_seed;
    std::vector<KeyAssignment> m_machineKeys; ///< What `load` has taken out of `m_defines`.
    bool m_isReal;
    bool m_takesTraces = false;
};

/// Why a step was skipped, with the repairs that were found as the hint.
[[nodiscard]] Diagnostic problemOf(const StepOutcome& step);

} // namespace tilescope::inline cli

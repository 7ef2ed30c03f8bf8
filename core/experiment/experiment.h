#pragma once

#include "core/base/diagnostic.h"
#include "core/base/inputs.h"
#include "core/base/parameters.h"
#include "core/experiment/trace_file.h"
#include "core/machine/machine.h"

#include <filesystem>
#include <memory>

namespace tilescope::inline machine {
struct KeyAssignment;
} // namespace tilescope::inline machine

namespace tilescope::inline experiment {

/// An experiment has two problem sizes: a small one to animate (Watched), and a large one to time.
enum class Scale { Watched, Real };

/// A machine, and how the file names it.
struct MachineChoice {
    std::string name; ///< A preset, "host" or a path. Empty if the file writes it out.
    Machine machine;

    bool operator==(const MachineChoice&) const = default;
};

struct Annotations;

/// The `Annotations` of annotations.h, which an experiment's copies share. Compared by value.
class SharedAnnotations {
public:
    SharedAnnotations() = default;
    explicit SharedAnnotations(Annotations annotations);

    [[nodiscard]] const Annotations& operator*() const;
    [[nodiscard]] const Annotations* operator->() const { return &**this; }
    bool operator==(const SharedAnnotations& other) const;

private:
    std::shared_ptr<const Annotations> m_value;
};

/// What a .tile file holds.
struct Experiment {
    std::string title;
    Parameters parameters;
    MachineChoice machine;
    Parameters realParameters; ///< Only those that differ at the real scale.
    std::optional<MachineChoice> realMachine;
    Inputs inputs;
    std::string program;
    std::string schedule;
    std::string reference;          ///< A second program, whose results the first must have.
    std::optional<TraceFile> trace; ///< An address trace, which takes the place of a program.
    SharedAnnotations annotations;  ///< The kept versions and the charts' titles.

    [[nodiscard]] Parameters parametersAt(Scale scale) const;
    [[nodiscard]] const Machine& machineAt(Scale scale) const;
    /// Changes or adds a parameter. The real scale follows the watched one unless it has its own.
    void setParameter(Scale scale, const std::string& name, std::int64_t value);
    /// Changes keys of that scale's machine, as `withKeys` does.
    [[nodiscard]] Result<void> setMachineKeys(Scale scale,
                                              const std::vector<KeyAssignment>& assignments);
    bool operator==(const Experiment&) const = default;
};

/// Whether the name is a C identifier.
[[nodiscard]] bool isParameterName(std::string_view name);

/// Reads a .tile file's text. Machine files that it names are sought in `folder`.
[[nodiscard]] Result<Experiment> parseExperiment(std::string_view text,
                                                 const std::filesystem::path& folder = {});

/// The text to save: `opened`, the text that the experiment was read from (empty for a new one),
/// patched where it differs, so that comments survive. `folder` is where that text was, and
/// `newFolder` where this one goes, if that is elsewhere.
[[nodiscard]] std::string experimentText(const Experiment& experiment, std::string_view opened = {},
                                         const std::filesystem::path& folder = {},
                                         const std::filesystem::path& newFolder = {});

/// Loads a machine by name: a preset, "host", or a machine file's path.
[[nodiscard]] Result<MachineChoice> chooseMachine(const std::string& name,
                                                  const std::filesystem::path& folder = {});

} // namespace tilescope::inline experiment

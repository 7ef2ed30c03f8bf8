#pragma once

#include "core/base/yaml/yaml.h"
#include "core/machine/settings.h"

namespace tilescope::inline machine {

/// Where a value stands in a form.
struct FormField {
    static constexpr int kOverall = -1;

    int level = kOverall;
    int setting = 0; ///< Among the levels' settings, or the overall ones.

    bool operator==(const FormField&) const = default;
};

/// A machine as text fields, which may be invalid between two edits. It is parsed like a machine
/// file, so the same spellings and the same rules hold.
class MachineForm {
public:
    explicit MachineForm(const Machine& machine);

    [[nodiscard]] int levelCount() const;
    [[nodiscard]] const std::vector<MachineSetting>& settingsOf(int level) const;

    [[nodiscard]] std::string text(FormField field) const;
    void setText(FormField field, const std::string& text);
    /// Takes a number one step up or down, and leaves other text alone.
    void step(FormField field, bool isUp);

    /// Parses the fields into a machine with no name. `fieldOf` finds the field that failed.
    [[nodiscard]] Result<Machine> read() const;
    [[nodiscard]] static FormField fieldOf(const Diagnostic& problem);

private:
    Yaml m_root;
    std::vector<MachineSetting> m_overallSettings;
    std::vector<MachineSetting> m_levelSettings;
};

/// The machine with one more cache or buffer, next to DRAM and larger than the level inside it. It
/// must not be a GPU.
[[nodiscard]] Machine withAnotherLevel(Machine machine);
[[nodiscard]] Machine withoutLevel(Machine machine, int level);

/// What follows from a level's settings: "64 sets of 8 lines", "168 copies".
[[nodiscard]] Message describeLevel(const Machine& machine, int level);

} // namespace tilescope::inline machine

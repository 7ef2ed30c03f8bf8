#pragma once

#include "core/base/message.h"
#include "core/machine/machine.h"

namespace tilescope::inline machine {

/// One key of a machine file, as the editor offers it.
struct MachineSetting {
    /// What the Up and Down keys do to it.
    enum class Step { None, Count, Double };
    /// A value as the file spells it, and as the editor does.
    using Choice = std::pair<std::string, Message>;

    std::string key; ///< "size", or "fanout.x" for one inside braces.
    Message label;
    Message help;
    Step step = Step::None;
    std::vector<Choice> choices; ///< If there are none, its value is typed.
    Message whenEmpty;           ///< What an empty field means, if there is no default.
};

/// The settings of each of the machine's levels. A GPU has none.
[[nodiscard]] std::vector<MachineSetting> levelSettingsOf(const Machine& machine);
/// The settings of the machine as a whole.
[[nodiscard]] std::vector<MachineSetting> overallSettingsOf(const Machine& machine);

} // namespace tilescope::inline machine

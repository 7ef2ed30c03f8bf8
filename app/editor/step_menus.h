#pragma once

#include "app/document/document.h"

class QMenu;

namespace tilescope::inline editor {

/// Offers the steps that are legal now on these loops of the scheduled nest: directly for one loop,
/// else in a submenu for each. They are proved in the background when their menu opens, and a
/// click adds one to the schedule.
void addLegalSteps(QMenu& menu, Document& document, const std::vector<LoopId>& loops);

/// Offers a sample of each kind of step, in a submenu for each topic. A click passes it to `add`.
void addEveryKindOfStep(QMenu& menu, const std::function<void(const std::string&)>& add);

/// The scheduled nest's loops, outermost first: all, or those that come from a line of the program.
[[nodiscard]] std::vector<LoopId> loopsOf(const Study& study, std::optional<int> programLine = {});

} // namespace tilescope::inline editor

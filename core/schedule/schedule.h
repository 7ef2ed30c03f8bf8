#pragma once

#include "core/base/parameters.h"
#include "core/base/progress.h"
#include "core/ir/nest.h"
#include "core/machine/machine.h"

#include <memory>

namespace tilescope::inline schedule {

/// Two iterations that touch one element, and that a step would put in the wrong order.
struct Witness {
    enum class Kind { Flow, Anti, Output };

    /// In the unscheduled program's loop variables.
    struct Instance {
        std::string statement;
        std::vector<std::string> loops;
        std::vector<std::int64_t> iteration;
    };

    Kind kind = Kind::Flow;
    std::string array;
    std::vector<std::int64_t> element;
    Instance source;
    Instance sink;
};

/// A way out of a refusal that has been checked: steps to put in the refused one's place.
struct Repair {
    Message label; ///< Short enough for a button.
    std::vector<std::string> steps;
};

struct StepOutcome {
    enum class Verdict {
        Proved,
        Unproved, ///< Applied without asking isl, for a quick first picture.
        Forced,   ///< Applied although it is refused.
        Refused,  ///< Skipped: a dependence or the machine forbids it.
        Invalid,  ///< Skipped: it is misspelt, or cannot apply to this nest.
    };

    std::string text; ///< Its line, without the comment.
    Span span;
    Verdict verdict = Verdict::Proved;
    std::optional<Diagnostic> problem; ///< Why it is forced, refused or invalid.
    std::optional<Witness> witness;
    std::vector<Repair> repairs;
    std::vector<Message> notes;        ///< What else it did: "Rounding changes."
    std::shared_ptr<const Nest> after; ///< The nest before it, if it was skipped.
};

struct Scheduled {
    std::vector<StepOutcome> steps;
    /// After all steps that were applied, with a GPU's barriers in place.
    std::shared_ptr<const Nest> nest;

    /// The first step that was skipped, or null.
    [[nodiscard]] const StepOutcome* firstSkipped() const;
};

struct ScheduleOptions {
    bool proves = true;
    bool findsRepairs = true;
};

/// Applies a schedule, one step a line. A step that fails is skipped, and the rest go on.
/// It fails as a whole only if cancelled, or if marks written in the program itself are illegal.
[[nodiscard]] Result<Scheduled> applySchedule(const Nest& nest, std::string_view schedule,
                                              const Parameters& parameters, const Machine& machine,
                                              const ScheduleOptions& options = {},
                                              const Progress& progress = {});

/// One kind of step, for menus, completion and help.
struct StepHelp {
    std::string keyword;
    std::string example; ///< "split i 32 io ii"
    Message summary;
};

[[nodiscard]] std::vector<StepHelp> stepCatalogue();

/// Ready-made lines of schedule that are legal on this loop now, for its menu.
[[nodiscard]] std::vector<std::string> legalStepsAt(const Nest& nest, LoopId loop,
                                                    const Parameters& parameters,
                                                    const Machine& machine,
                                                    const Progress& progress = {});

/// How a step names the loop: "i", or "S2.i" where that is ambiguous.
[[nodiscard]] std::string loopLabel(const Nest& nest, LoopId loop);

/// The schedule with other steps, a line each, in place of the one at `step`. Those that shared its
/// line get lines of their own. Without a column the whole line goes, and without a line the steps
/// are added at the end.
[[nodiscard]] std::string withStepReplaced(std::string_view schedule, Span step,
                                           const std::vector<std::string>& steps);

} // namespace tilescope::inline schedule

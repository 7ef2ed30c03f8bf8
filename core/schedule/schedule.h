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

    /// One execution of a statement, in the unscheduled program's loop variables.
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

/// A fix for a refused step: replacement steps that have been checked to be legal.
struct Repair {
    Message label; ///< Short enough for a button.
    std::vector<std::string> steps;
};

struct StepOutcome {
    enum class Verdict {
        Proved,
        Unproved, ///< Applied without a legality check, for a quick preview.
        Forced,   ///< Applied although it is refused.
        Refused,  ///< Skipped: a dependence or the machine forbids it.
        Invalid,  ///< Skipped: it is misspelt, or cannot apply to this nest.
    };

    std::string text; ///< The step's text, without the comment.
    Span span;
    Verdict verdict = Verdict::Proved;
    std::optional<Diagnostic> problem; ///< Why it is forced, refused or invalid.
    std::optional<Witness> witness;
    std::vector<Repair> repairs;
    std::vector<Message> notes;        ///< Its side effects: "Rounding changes."
    std::shared_ptr<const Nest> after; ///< The resulting nest; unchanged if the step was skipped.

    [[nodiscard]] bool isSkipped() const { return verdict >= Verdict::Refused; }
};

struct Scheduled {
    std::vector<StepOutcome> steps;
    /// The nest after all steps that were applied, with a GPU's barriers in place.
    std::shared_ptr<const Nest> nest;

    /// The first step that was skipped, or null.
    [[nodiscard]] const StepOutcome* firstSkipped() const;
};

struct ScheduleOptions {
    bool proves = true;
    bool findsRepairs = true;
};

/// Applies a schedule, one step a line. A step that fails is skipped, and the rest are still
/// applied. The call fails only if cancelled, or if loop annotations in the program itself are
/// illegal.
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

/// Complete steps that are legal on this loop now, for the loop's context menu.
[[nodiscard]] std::vector<std::string> legalStepsAt(const Nest& nest, LoopId loop,
                                                    const Parameters& parameters,
                                                    const Machine& machine,
                                                    const Progress& progress = {});

/// How a step names the loop: "i", or "S2.i" where that is ambiguous.
[[nodiscard]] std::string loopLabel(const Nest& nest, LoopId loop);

/// The schedule text with the step at `step` replaced by `steps`, one a line. Other steps on the
/// same line get lines of their own. If `step` has no column, its whole line is replaced; if it has
/// no line, `steps` are appended.
[[nodiscard]] std::string withStepReplaced(std::string_view schedule, Span step,
                                           const std::vector<std::string>& steps);

} // namespace tilescope::inline schedule

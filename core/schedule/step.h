#pragma once

#include "core/analysis/reduction.h"
#include "core/schedule/dependence/prover.h"
#include "core/schedule/schedule.h"
#include "core/schedule/words.h"

namespace tilescope::inline schedule {

/// Why a step that can be applied should not be. `force` overrules it.
struct Objection {
    Diagnostic problem; ///< The driver points it at the step, if it has no position.
    std::optional<Witness> witness;
};

[[nodiscard]] Objection objectionOf(Message message, Message hint,
                                    std::optional<Witness> witness = {});

/// What a step makes of a nest. It comes with the new nest even if there is an objection.
struct Applied {
    Nest nest;
    std::vector<Message> notes;
    std::optional<Objection> objection;
};

/// Adds a note, unless it has been said.
void addNote(Applied& applied, Message note);

/// Tells how the result may change when a floating-point reduction runs in another order.
[[nodiscard]] Message reorderingNote(ReductionKind kind);

/// What a step works with.
struct StepContext {
    const Nest& nest;
    const Machine& machine;
    StepWords& words; ///< Those after the keyword. The driver complains of any that are left.
    /// Null if nothing is to be proved. The new nest must not depend on that.
    Prover* prover = nullptr;
};

/// Repairs of one kind, best first. The driver tries them, and offers the first that is legal.
using Candidates = std::vector<Repair>;

/// One row of the step table.
struct StepKind {
    StepHelp help;
    /// Fails with `badInput` if the step cannot apply, and with `refusal` if not even `force`
    /// could make a nest of it. The driver then checks every parallel, vector and bound loop.
    Result<Applied> (*apply)(const StepContext& context) = nullptr;
    /// Optional: what might be legal instead. The words are read again from the start.
    std::vector<Candidates> (*suggest)(const StepContext& context,
                                       const Objection& objection) = nullptr;
};

/// Every step, in the order of the manual. They are listed in table.cpp.
[[nodiscard]] const std::vector<StepKind>& stepTable();

} // namespace tilescope::inline schedule

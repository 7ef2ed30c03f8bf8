#pragma once

#include "core/analysis/reduction.h"
#include "core/schedule/dependence/prover.h"
#include "core/schedule/schedule.h"
#include "core/schedule/step_reader.h"

namespace tilescope::inline schedule {

/// Why a step that can be applied is not legal. `force` overrides it.
struct LegalityViolation {
    Diagnostic problem; ///< The driver points it at the step, if it has no position.
    std::optional<Witness> witness;
};

[[nodiscard]] LegalityViolation violationOf(Message message, Message hint,
                                            std::optional<Witness> witness = {});

/// The result of a step. It has the new nest even if there is a violation.
struct Applied {
    Nest nest;
    std::vector<Message> notes;
    std::optional<LegalityViolation> violation;
};

/// Adds a note, unless the same note is there already.
void addNote(Applied& applied, Message note);

/// Tells how the result may change when a floating-point reduction runs in another order.
[[nodiscard]] Message reorderingNote(ReductionKind kind);

/// What a step works with.
struct StepContext {
    const Nest& nest;
    const Machine& machine;
    StepReader& words; ///< The words after the keyword. The driver rejects any left unread.
    /// Null if legality is not checked. The new nest must be the same either way.
    Prover* prover = nullptr;
};

/// Repairs of one kind, best first. The driver tries them, and offers the first that is legal.
using Candidates = std::vector<Repair>;

/// One row of the step table.
struct StepKind {
    StepHelp help;
    /// Fails with `badInput` if the step cannot apply, and with `refusal` if not even `force` could
    /// produce a nest. The driver then checks every parallel, vector and bound loop for races.
    /// Functions that read or look up the step's words throw `ParseError` instead.
    Result<Applied> (*apply)(const StepContext& context) = nullptr;
    /// Optional: what might be legal instead. The words are read again from the start.
    std::vector<Candidates> (*suggest)(const StepContext& context,
                                       const LegalityViolation& violation) = nullptr;
};

/// Every step, in the order of the manual. They are listed in table.cpp.
[[nodiscard]] const std::vector<StepKind>& stepTable();

} // namespace tilescope::inline schedule

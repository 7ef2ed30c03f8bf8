#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule {

/// Applies single steps, with all the checks that follow each. The constructor's arguments must
/// outlive it. Its functions throw ProofCancelled if the proof is cancelled.
class Driver {
public:
    /// Without a prover, steps are applied unproved.
    Driver(const Parameters& parameters, const Machine& machine, Prover* prover);

    /// Checks the loop annotations, such as pragmas, that are written in the program itself.
    [[nodiscard]] Result<Nest> start(const Nest& nest) const;

    [[nodiscard]] StepOutcome apply(const StepLine& line,
                                    const std::shared_ptr<const Nest>& nest) const;

    /// The last pass, which inserts a GPU's barriers. It is not run after each step, because a nest
    /// may become legal only after several, such as one `bind` for each of its loops.
    [[nodiscard]] Applied finish(const Nest& nest) const;

    /// Whether all these steps can be applied, one after the other.
    [[nodiscard]] bool allows(const std::vector<std::string>& steps,
                              std::shared_ptr<const Nest> nest) const;

    /// Legal alternatives to a step that `apply` refused.
    [[nodiscard]] std::vector<Repair> repairsFor(const StepLine& line,
                                                 const StepOutcome& refused) const;

private:
    [[nodiscard]] Result<Applied> attempt(const StepLine& line, const Nest& nest,
                                          Prover* prover) const;
    [[nodiscard]] Result<void> check(Applied& applied, bool isForced, Prover* prover) const;

    const Parameters& m_parameters;
    const Machine& m_machine;
    Prover* m_prover;
};

/// Records the violation in the outcome. The step is refused, or forced if it starts with `force`.
void recordViolation(StepOutcome& outcome, const StepLine& line, LegalityViolation violation);

} // namespace tilescope::inline schedule

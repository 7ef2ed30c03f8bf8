#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule {

/// Applies single steps, with all the checks that follow each. What it is given must outlive it.
/// Its functions throw ProofCancelled if the prover's caller gives up.
class Driver {
public:
    /// Without a prover, steps are applied unproved.
    Driver(const Parameters& parameters, const Machine& machine, Prover* prover);

    /// Checks the marks that the program itself has.
    [[nodiscard]] Result<Nest> start(const Nest& nest) const;

    [[nodiscard]] StepOutcome apply(const StepLine& line,
                                    const std::shared_ptr<const Nest>& nest) const;

    /// The last pass, which puts in a GPU's barriers. A nest may pass only after several steps,
    /// such as one `bind` for each of its loops, so it is not asked of each.
    [[nodiscard]] Applied finish(const Nest& nest) const;

    /// Whether all these steps can be applied, one after the other.
    [[nodiscard]] bool allows(const std::vector<std::string>& steps,
                              std::shared_ptr<const Nest> nest) const;

    /// Ways out of a step that `apply` refused.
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

/// Makes the step refused or, if its line says so, forced.
void holdAgainst(StepOutcome& outcome, const StepLine& line, Objection objection);

} // namespace tilescope::inline schedule

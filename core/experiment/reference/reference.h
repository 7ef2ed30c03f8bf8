#pragma once

#include "core/experiment/study.h"

namespace tilescope::inline experiment::inline reference {

/// The program that gives the results which a study must have.
struct Reference {
    /// Its arrays are numbered like the study's: see matching.h.
    std::shared_ptr<const Nest> nest;
    ReferenceKind kind = ReferenceKind::Unscheduled;
};

[[nodiscard]] bool hasReference(const Experiment& experiment);

/// Makes the program of `other` the experiment's reference, and adds those of its parameters that
/// only that program uses.
void setReference(Experiment& experiment, const Experiment& other);

/// The program of `pinned`, at the sizes of `study` but with its own tile sizes. If that is the
/// study's own program, it is the `Unscheduled` one. Fails if the two cannot be compared.
[[nodiscard]] Result<Reference> pinnedReference(const Study& study, const Study& pinned);

/// The experiment's `reference`, which is an error if it does not suit the program. Without one it
/// is the pinned version, if that can be compared, and otherwise the unscheduled program.
[[nodiscard]] Result<Reference> referenceOf(const Study& study, const Study* pinned = nullptr);

/// Fails if the study is a trace, or if it or its reference has a written kernel with a fault. The
/// results of such a kernel are a matter of luck.
[[nodiscard]] Result<void> checkRunnable(const Study& study, const Reference& expected,
                                         const Progress& progress);

/// Runs a scheduled nest against its reference, as `measure` in kernels/runner does.
using MeasureNests = Result<Measurement> (*)(const Nest&, const Nest&, const RunOptions&,
                                             const Progress&);

/// Runs a study for real on its own inputs, and checks it against `referenceOf(study, pinned)`.
[[nodiscard]] Result<Measurement> measureStudy(MeasureNests measure, const Study& study,
                                               RunOptions options, const Progress& progress,
                                               const Study* pinned = nullptr);

} // namespace tilescope::inline experiment::inline reference

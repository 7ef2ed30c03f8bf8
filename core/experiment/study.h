#pragma once

#include "core/experiment/experiment.h"
#include "core/model/machine_model.h"
#include "core/model/measured/measurement.h"
#include "core/schedule/schedule.h"

namespace tilescope::inline experiment {

/// An experiment at one scale, parsed and scheduled: what every model, view and run starts from.
struct Study {
    Experiment experiment;
    Scale scale = Scale::Watched;
    Parameters parameters; ///< At this scale, with those that the program defines.
    Machine machine;
    std::shared_ptr<const Nest> original;
    Scheduled scheduled;
    std::vector<Diagnostic> notes;
    /// What has been computed of it. Its copies and other studies may share this cache.
    std::shared_ptr<ResultCache> results = std::make_shared<ResultCache>();
    /// The parameters that set the sizes of tiles which the program's own loops make.
    std::vector<std::string> tileParameters;
    /// The accesses of the experiment's trace, or null. The nests then only name its regions.
    std::shared_ptr<const RecordedAccesses> trace;

    [[nodiscard]] const Nest& nest() const { return *scheduled.nest; }
    /// The scheduled nest, or another one, on the study's machine and inputs.
    [[nodiscard]] ModelInput input(const std::shared_ptr<const Nest>& other = nullptr) const;
    [[nodiscard]] std::unique_ptr<MachineModel> model() const { return makeModel(input()); }
    [[nodiscard]] bool has(Feature feature) const { return model()->has(feature); }
};

struct StudyOptions {
    ScheduleOptions schedule;
    /// The value for a size that nothing defines. Without one, such a size is an error.
    std::optional<std::int64_t> assumedSize;
    /// The cache to share with earlier studies. Without one, the study has its own.
    std::shared_ptr<ResultCache> results;
};

/// Fails if the program is bad. Steps that fail are skipped, and listed in `scheduled`.
[[nodiscard]] Result<Study> prepareStudy(const Experiment& experiment, Scale scale,
                                         const StudyOptions& options = {},
                                         const Progress& progress = {});

/// Why an address trace has no steps, code or real runs.
[[nodiscard]] Failure needsProgram();

/// Runs a study on real hardware. It is passed in, since core starts no processes.
using Measure = std::function<Result<Measurement>(const Study&, const Progress&)>;

/// A variant that the user has run for real.
struct Trial {
    std::shared_ptr<const Study> study;
    Measurement measurement;
    std::string pinnedProgram; ///< The other program that was pinned as its reference, if one was.
};

/// The study, with the GPU that the run used in place of the one that the experiment names.
[[nodiscard]] Study onGpuOf(const Measurement& run, Study study);

} // namespace tilescope::inline experiment

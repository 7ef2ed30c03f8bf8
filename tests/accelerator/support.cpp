#include "tests/accelerator/support.h"

#include "core/experiment/examples.h"
#include "core/machine/machine_file.h"

namespace tilescope {

std::string toyLevels(const std::string& buffer, const std::string& dram)
{
    return "[{name: RF, words: 8}, {name: Buffer, fanout: {x: 6, y: 4}, " + buffer +
           "}, {name: DRAM, " + dram + "}]";
}

Result<Study> studyOn(const std::string& levels, std::string_view program,
                      std::string_view schedule, bool proves)
{
    const Experiment experiment{
        .machine = {"", must(parseMachine("kind: accelerator\nlevels: " + levels))},
        .program = std::string(program),
        .schedule = std::string(schedule)};
    return prepareStudy(experiment, Scale::Watched, {{.proves = proves, .findsRepairs = false}});
}

Study exampleStudy(std::string_view name)
{
    return must(prepareStudy(must(parseExperiment(exampleText(name).value())), Scale::Watched));
}

std::shared_ptr<const AcceleratorRun> runOf(const Study& study)
{
    if (const StepOutcome* skipped = study.scheduled.firstSkipped())
        throw std::runtime_error(skipped->text + ": " + skipped->problem->text());
    return must(prepareAcceleratorRun(study.scheduled.nest, *study.machine.as<Accelerator>(),
                                      study.experiment.inputs));
}

} // namespace tilescope

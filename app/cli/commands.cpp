#include "app/cli/command.h"

namespace tilescope::inline cli {

Options operator+(Options first, const Options& more)
{
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

Yaml optionValue(const std::string& name, const std::string& text)
{
    return {.kind = Yaml::Kind::Scalar, .text = text, .key = name};
}

std::vector<NamedCommand> allCommands()
{
    return {
        {"check", msg("Prove each step of the schedule, or show why it is refused."),
         checkCommand()},
        {"simulate", msg("Count the data that moves on the machine."), simulateCommand()},
        {"occupancy",
         msg("Say how many blocks a GPU's multiprocessor holds, and what limits them."),
         occupancyCommand()},
        {"run", msg("Compile the nest, check its results and time it, at the real scale."),
         runCommand()},
        {"emit", msg("Print the scheduled nest, or the code that is made from it."), emitCommand()},
        {"tune", msg("Search for the best schedule."), tuneCommand()},
        {"ladder", msg("Time each rung of the schedule, beside the library."), ladderCommand()},
        {"scaling", msg("Time ever more threads, beside Amdahl's law."), scalingCommand()},
        {"precision", msg("Compare double, float, half and bytes: speed, size and error."),
         precisionCommand()},
        {"map", msg("Find a schedule for each layer of a network."), mapCommand()},
        {"locality", msg("Measure each reference's locality, and each loop's working set."),
         localityCommand()},
        {"accesses", msg("List a cache's accesses, with tag, set, offset, outcome and victim."),
         accessesCommand()},
        {"history", msg("List what happens to one element during the run."), historyCommand()},
        {"export", msg("Write a chart, a page, an animation, the window or a report to a file."),
         exportCommand()},
        {"sweep", msg("Predict, and measure, at many values of one parameter or two."),
         sweepCommand()},
        {"probe", msg("Measure the hardware's ceilings, or run one of the experiments on it."),
         probeCommand()},
        {"lesson", msg("List, verify, print and grade lessons."), lessonCommand()},
        {"record", msg("Record the GPU's examples and probes, for computers that have no GPU."),
         recordCommand()},
        {"doctor",
         msg("Say which compilers, drivers and libraries were found, and how to get the rest."),
         doctorCommand()},
    };
}

} // namespace tilescope::inline cli

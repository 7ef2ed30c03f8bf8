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
    std::vector<NamedCommand> commands;
    commands.push_back({"check", msg("Prove each step of the schedule, or show why it is refused."),
                        checkCommand()});
    commands.push_back(
        {"simulate", msg("Count the data that moves on the machine."), simulateCommand()});
    commands.push_back(
        {"occupancy",
         msg("Say how many blocks a GPU's multiprocessor holds, and what limits them."),
         occupancyCommand()});
    commands.push_back({"run",
                        msg("Compile the nest, check its results and time it, at the real scale."),
                        runCommand()});
    commands.push_back({"emit", msg("Print the scheduled nest, or the code that is made from it."),
                        emitCommand()});
    commands.push_back({"tune", msg("Search for the best schedule."), tuneCommand()});
    commands.push_back(
        {"ladder", msg("Time each rung of the schedule, beside the library."), ladderCommand()});
    commands.push_back(
        {"scaling", msg("Time ever more threads, beside Amdahl's law."), scalingCommand()});
    commands.push_back({"precision",
                        msg("Compare double, float, half and bytes: speed, size and error."),
                        precisionCommand()});
    commands.push_back({"map", msg("Find a schedule for each layer of a network."), mapCommand()});
    commands.push_back({"locality",
                        msg("Measure each reference's locality, and each loop's working set."),
                        localityCommand()});
    commands.push_back(
        {"export", msg("Write a chart, a page, an animation, the window or a report to a file."),
         exportCommand()});
    commands.push_back({"sweep",
                        msg("Predict, and measure, at many values of one parameter or two."),
                        sweepCommand()});
    commands.push_back(
        {"probe", msg("Measure the hardware's ceilings, or run one of the experiments on it."),
         probeCommand()});
    commands.push_back({"lesson", msg("List, verify, print and grade lessons."), lessonCommand()});
    commands.push_back(
        {"record", msg("Record the GPU's examples and probes, for computers that have no GPU."),
         recordCommand()});
    commands.push_back(
        {"doctor",
         msg("Say which compilers, drivers and libraries were found, and how to get the rest."),
         doctorCommand()});
    return commands;
}

} // namespace tilescope::inline cli

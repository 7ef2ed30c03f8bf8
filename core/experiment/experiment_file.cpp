#include "core/experiment/experiment_file.h"

#include "core/base/text.h"
#include "core/base/yaml/yaml.h"
#include "core/experiment/trace_study.h"

namespace tilescope::inline experiment {
namespace {

void writeOutIfLost(MachineChoice& choice, const std::filesystem::path& folder)
{
    if (choice.name.empty())
        return;
    const Result<MachineChoice> found = chooseMachine(choice.name, folder);
    if (!found || found->machine.hardware != choice.machine.hardware)
        choice.name.clear();
}

} // namespace

Result<std::string> saveExperiment(Experiment experiment, const std::filesystem::path& path,
                                   std::string_view opened,
                                   const std::filesystem::path& openedFolder)
{
    writeOutIfLost(experiment.machine, path.parent_path());
    if (experiment.realMachine)
        writeOutIfLost(*experiment.realMachine, path.parent_path());
    if (const Result<void> kept = rescueLostTrace(experiment, path); !kept)
        return failureOf(kept);
    std::error_code ignored;
    std::string text = experimentText(experiment, opened, openedFolder,
                                      std::filesystem::absolute(path, ignored).parent_path());
    if (text.size() > kLargestFileBytes)
        return refusal({},
                       msg("The file would be over %1, and could not be opened again.",
                           bytesText(kLargestFileBytes)),
                       msg("Delete some versions, or shorten the program."));
    if (const Result<void> written = writeFileAtomically(path, text); !written)
        return failureOf(written);
    return text;
}

InputFiles machineFilesOf(const Experiment& experiment, const std::filesystem::path& folder)
{
    InputFiles files;
    for (const MachineChoice& choice :
         {experiment.machine, experiment.realMachine.value_or(MachineChoice())}) {
        if (!choice.name.empty())
            files.push_back(folder / choice.name);
    }
    if (experiment.trace)
        files.push_back(experiment.trace->path());
    return files;
}

Span spanInFile(std::string_view text, Span span)
{
    if (span.text == Span::Text::None || span.text == Span::Text::File)
        return span;
    const char* key = span.text == Span::Text::Program    ? "program"
                      : span.text == Span::Text::Schedule ? "schedule"
                                                          : "reference";
    const Result<YamlFile> file = parseYaml(text);
    const Yaml* value = file ? file->root.find(key) : nullptr;
    return value != nullptr ? file->locate(*value, span) : Span();
}

} // namespace tilescope::inline experiment

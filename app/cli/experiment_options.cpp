#include "app/cli/experiment_options.h"

#include "core/base/text.h"
#include "core/base/yaml/keys.h"
#include "core/experiment/edits.h"
#include "core/experiment/examples.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/reference/reference.h"
#include "core/experiment/trace_study.h"
#include "core/experiment/wording.h"

namespace tilescope::inline cli {
namespace {

namespace fs = std::filesystem;

Result<Parameter> parameterIn(const std::string& define)
{
    const std::size_t equals = define.find('=');
    const std::string name = define.substr(0, equals);
    if (equals == std::string::npos || !isParameterName(name))
        return badInput({}, msg("%1 does not set a parameter.", code("-D " + define)),
                        msg("Write %1, without spaces.", code("-D NAME=VALUE")));
    constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
    return readInteger(optionValue(name, define.substr(equals + 1)), -kLargest, kLargest)
        .map([&](std::int64_t value) { return Parameter{name, value}; });
}

Result<std::string> readSchedule(const std::string& path)
{
    Result<std::string> text = readTextFile(path).map(withPlainLineEnds);
    if (!text && text.error().span.line > 0)
        text.error().span.text = Span::Text::Schedule;
    return text;
}

} // namespace

ExperimentOptions ExperimentOptions::takingTraces()
{
    ExperimentOptions options;
    options.m_takesTraces = true;
    return options;
}

Options ExperimentOptions::options()
{
    return Options{
               {"file", "FILE",
                msg("A .tile file, a C, C++ or CUDA file, an address trace, or an example's name."),
                &m_file, true},
               {"-D,--define", "NAME=VALUE",
                msg("Set a parameter, a C file's macro, or a machine's key such as L1.ways."),
                &m_defines},
               {"-m,--machine", "MACHINE", msg("A preset, host, or a machine file."), &m_machine},
               {"--real", "", msg("Use the sizes and the machine of the real scale."), &m_isReal},
               {"-s,--schedule", "FILE", msg("Take the schedule from this file."), &m_scheduleFile},
               {"-I,--include", "FOLDER", msg("Look here for a C file's headers."),
                &m_includeFolders},
               {"--function", "NAME", msg("The function that holds a C file's kernel."),
                &m_function},
               {"--launch", "TEXT",
                msg("Launch a CUDA file's kernel so: 'add<<<4, 256>>>(X, Y, 1000)'."), &m_launch},
               {"--inputs", "KIND", msg("Fill the arrays: random, sorted or ramp."), &m_inputs},
               {"--seed", "NUMBER", msg("Choose other random inputs."), &m_seed},
           } +
           m_reference.options();
}

Result<Experiment> ExperimentOptions::readFile(Terminal& terminal)
{
    if (const Result<void> taken = assign(m_machineKeys, takeKeyAssignments(m_defines)); !taken)
        return failureOf(taken);
    Result<Experiment> written = isTraceFile(m_file) ? experimentOnTrace(m_file)
                                 : isCFile(m_file)   ? readC(terminal)
                                                     : readTile();
    if (written && written->trace && !m_takesTraces)
        return needsProgram();
    return written;
}

Result<Experiment> ExperimentOptions::readTile()
{
    if (const Result<void> known = checkFileKind(m_file); !known)
        return failureOf(known);
    if (!m_launch.empty())
        return badInput({}, msg("%1 is for CUDA files.", code("--launch")),
                        msg("In a .tile file, write the launch in the program."));
    std::error_code ignored;
    const std::optional<std::string_view> example = exampleText(m_file);
    Result<std::string> text = example && !fs::is_regular_file(m_file, ignored)
                                   ? std::string(*example)
                                   : readTextFile(m_file);
    if (!text) {
        const auto nearest = nearestWord(m_file, namesOf(examples(), &Example::name));
        if (nearest && !fs::exists(m_file, ignored))
            text.error().hint = msg("Did you mean the example %1?", code(*nearest));
        return failureOf(text);
    }
    m_text = std::move(*text);
    return parseExperiment(m_text, fs::path(m_file).parent_path());
}

Result<Experiment> ExperimentOptions::readC(Terminal& terminal)
{
    Result<ImportedC> imported =
        importC(m_file, {m_defines, m_includeFolders, m_function, m_launch, !m_inputs.empty()});
    if (!imported)
        return failureOf(imported);
    m_imported = std::move(*imported);
    for (const Diagnostic& note : m_imported->notes)
        terminal.report(note);
    // Keep only the defines that set parameters; the preprocessor has already used the others.
    std::erase_if(m_defines, [](const std::string& define) { return !parameterIn(define); });
    return m_imported->experiment;
}

Result<void> ExperimentOptions::applyOptions(Experiment& experiment) const
{
    for (const std::string& define : m_defines) {
        const Result<Parameter> parameter = parameterIn(define);
        if (!parameter)
            return failureOf(parameter);
        experiment.setParameter(scale(), parameter->name, parameter->value);
    }
    Result<void> done;
    if (!m_machine.empty()) {
        done = chooseMachine(m_machine).map(
            [&](const MachineChoice& choice) { changeMachine(experiment, scale(), choice); });
    }
    if (done)
        done = experiment.setMachineKeys(scale(), m_machineKeys);
    if (done && !m_scheduleFile.empty())
        done = assign(experiment.schedule, readSchedule(m_scheduleFile));
    if (done && !m_inputs.empty())
        done = assign(experiment.inputs.kind,
                      readChoice(optionValue("--inputs", m_inputs), {"random", "sorted", "ramp"}));
    if (done && !m_seed.empty())
        done =
            assign(experiment.inputs.seed, readInteger(optionValue("--seed", m_seed), 0,
                                                       std::numeric_limits<std::int64_t>::max()));
    return done;
}

/// A misspelt name would otherwise silently leave the size unchanged.
void ExperimentOptions::noteUnusedDefines(const Experiment& experiment, Terminal& terminal) const
{
    if (m_imported) {
        std::vector<std::string> unused = m_imported->unusedNames;
        std::erase_if(unused,
                      [&](const std::string& name) { return hasWord(experiment.schedule, name); });
        if (!unused.empty())
            terminal.report(unusedNamesNote(unused));
        return;
    }
    const std::string text =
        experiment.program + '\n' + experiment.schedule + '\n' + experiment.reference;
    for (const std::string& define : m_defines) {
        const std::string name = define.substr(0, define.find('='));
        // A kernel that has no launch gets one with the parameters THREADS_X, _Y and _Z.
        if (hasWord(text, name) || (name.starts_with("THREADS_") && hasWord(text, "__global__") &&
                                    text.find("<<<") == std::string::npos))
            continue;
        terminal.note(msg("Neither the program nor the schedule uses %1.", code(name)));
        if (keyValueOf(experiment.machineAt(scale()), "machine." + name))
            terminal.note(msg("To set the machine's key, write %1.", code("-D machine." + define)));
    }
}

Terminal::Place ExperimentOptions::placeOf(Span span) const
{
    if (span.text == Span::Text::None)
        return {};
    if (span.text == Span::Text::Reference && m_reference.isGiven())
        return m_reference.placeOf(span);
    if (m_written && m_written->trace)
        return {isTraceFile(m_file) ? m_file : m_written->trace->path().string(), span};
    if (span.text == Span::Text::Schedule && !m_scheduleFile.empty())
        return {m_scheduleFile, span};
    return {m_file, m_imported ? m_imported->spanInFile(span) : spanInFile(m_text, span)};
}

Result<Experiment> ExperimentOptions::load(Terminal& terminal)
{
    terminal.setLocator([this](Span span) { return placeOf(span); });
    const bool isFirstTime = !m_written;
    if (isFirstTime) {
        if (const auto read = assign(m_written, readFile(terminal)); !read)
            return failureOf(read);
    }
    Experiment experiment = *m_written;
    if (const Result<void> read =
            m_reference.applyTo(experiment, {.defines = m_defines,
                                             .includeFolders = m_includeFolders,
                                             .usesInputs = !m_inputs.empty()});
        !read)
        return failureOf(read);
    if (const Result<void> applied = applyOptions(experiment); !applied)
        return failureOf(applied);
    if (isFirstTime)
        noteUnusedDefines(experiment, terminal);
    return experiment;
}

Result<Study> ExperimentOptions::study(Terminal& terminal)
{
    const Result<Experiment> experiment = load(terminal);
    if (!experiment)
        return failureOf(experiment);
    Result<Study> study = prepareStudy(
        *experiment, scale(), {},
        terminal.progress(experiment->trace ? msg("Reading the trace") : msg("Proving")));
    if (study) {
        for (const Diagnostic& note : study->notes)
            terminal.report(note);
        if (const Result<Reference> expected = referenceOf(*study); !expected)
            return failureOf(expected);
    }
    return study;
}

Result<Study> ExperimentOptions::legalStudy(Terminal& terminal)
{
    Result<Study> prepared = study(terminal);
    if (!prepared)
        return prepared;
    if (const StepOutcome* skipped = prepared->scheduled.firstSkipped())
        return Failure(problemOf(*skipped));
    for (const StepOutcome& step : prepared->scheduled.steps) {
        if (step.problem)
            terminal.note(msg("This step is forced. %1", step.problem->message), step.span);
        for (const Message& note : step.notes)
            terminal.note(note, step.span);
    }
    return prepared;
}

InputFiles ExperimentOptions::inputFiles() const
{
    InputFiles files =
        m_imported ? m_imported->files : machineFilesOf(*m_written, fs::path(m_file).parent_path());
    std::ranges::move(m_reference.files(), std::back_inserter(files));
    files.insert(files.end(), {m_file, m_scheduleFile, m_machine});
    return files;
}

Result<void> ExperimentOptions::checkSave(const std::string& path) const
{
    const bool isOwnFile = !m_imported && isSameFile(path, m_file);
    return checkOutputFile(path, isOwnFile ? InputFiles() : inputFiles());
}

Result<void> ExperimentOptions::save(const Experiment& experiment, const std::string& path) const
{
    if (isSameFile(path, m_file) && readTextFile(m_file) != m_text)
        return badInput(
            {}, msg("%1 has changed since it was read, so it is left as it is.", code(path)),
            msg("Copy the schedule into it yourself."));
    const Result<std::string> saved =
        saveExperiment(experiment, path, m_text, fs::path(m_file).parent_path());
    return saved ? Result<void>() : failureOf(saved);
}

Diagnostic problemOf(const StepOutcome& step)
{
    Diagnostic problem = *step.problem;
    if (problem.span.text == Span::Text::None)
        problem.span = step.span;
    for (const Repair& repair : step.repairs)
        problem.hint =
            msg("%1\n  This works instead: %2", problem.hint, code(joined(repair.steps, "; ")));
    return problem;
}

} // namespace tilescope::inline cli

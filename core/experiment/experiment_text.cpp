// The .tile format: one list of keys reads it and writes it.

#include "core/base/text.h"
#include "core/base/yaml/keys.h"
#include "core/experiment/annotation_keys.h"
#include "core/experiment/experiment_keys.h"
#include "core/machine/machine_file.h"
#include "core/machine/presets.h"

#include <algorithm>

namespace tilescope::inline experiment {
namespace {

constexpr std::int64_t kLargestNumber = std::numeric_limits<std::int64_t>::max();

/// `{N:16}` and `{N=16}` are keys without values to YAML, but their meaning is plain.
Yaml withValueApart(Yaml entry)
{
    const std::size_t mark = entry.key.find_first_of(":=");
    if (entry.kind != Yaml::Kind::Empty || mark == std::string::npos)
        return entry;
    entry.kind = Yaml::Kind::Scalar;
    entry.text = entry.key.substr(mark + 1);
    entry.key.resize(mark);
    std::erase(entry.text, ' ');
    std::erase(entry.key, ' ');
    return entry;
}

/// Reads a number or, for a size that should fill this computer's vector registers, a map with one
/// number for each vector width.
Result<std::int64_t> readParameterValue(const Yaml& value)
{
    if (value.kind != Yaml::Kind::Map)
        return readInteger(value, -kLargestNumber, kLargestNumber);
    std::int64_t wide = 0;
    std::int64_t narrow = 0;
    const Keys keys{required(integerKey("avx512", wide, 1, kLargestNumber)),
                    required(integerKey("otherwise", narrow, 1, kLargestNumber))};
    return readKeys(value, keys).map([&] {
        return hostMachine().as<Cpu>()->vectorBytes >= 64 ? wide : narrow;
    });
}

Result<void> readParameters(const Yaml& map, Parameters& parameters)
{
    if (map.kind != Yaml::Kind::Map)
        return badInput(map.span, msg("%1 must give names and values.", code("params")),
                        msg("Write %1.", code("params: {N: 16, T: 4}")));
    for (const Yaml& written : map.items) {
        const Yaml entry = withValueApart(written);
        if (!isParameterName(entry.key))
            return badInput(
                entry.keySpan, msg("%1 cannot name a parameter.", code(entry.key)),
                msg("Use a C name such as %1, and no commas inside a number.", code("N")));
        const Result<std::int64_t> value = readParameterValue(entry);
        if (!value)
            return failureOf(value);
        setValue(parameters, entry.key, *value);
    }
    return {};
}

Result<MachineChoice> readMachineChoice(const Yaml& value, const std::filesystem::path& folder)
{
    if (value.kind != Yaml::Kind::Scalar)
        return readMachine(value).map([](const Machine& read) { return MachineChoice{"", read}; });
    Result<MachineChoice> choice = chooseMachine(value.text, folder);
    if (!choice)
        choice.error().span = value.span;
    return choice;
}

/// `Field` is a MachineChoice, or an optional one.
template <typename Field>
Key machineKey(Field& field, const std::filesystem::path& folder)
{
    const auto write = [&field] {
        const std::optional<MachineChoice>& choice = field;
        if (!choice)
            return Yaml();
        return choice->name.empty() ? writeMachine(choice->machine) : yamlScalar(choice->name);
    };
    return {"machine",
            [&field, folder](const Yaml& value) {
                return assign(field, readMachineChoice(value, folder));
            },
            write};
}

Key realKey(Experiment& experiment, const std::filesystem::path& folder)
{
    const Keys keys{parametersKey(experiment.realParameters),
                    machineKey(experiment.realMachine, folder)};
    const auto write = [keys] {
        Yaml map = writeKeys(keys);
        return map.items.empty() ? Yaml() : map;
    };
    return {"real", [keys](const Yaml& map) { return readKeys(map, keys); }, write};
}

/// The path is written relative to the folder, so that the two files can be moved together.
Key traceKey(std::optional<TraceFile>& field, const std::filesystem::path& folder)
{
    const auto read = [&field, folder](const Yaml& value) -> Result<void> {
        if (!isTraceFile(value.text))
            return badInput(value.span, msg("%1 must name a file that ends in %2 or %3.",
                                            code("trace"), code(".trace"), code(".din")));
        field = TraceFile(folder / value.text);
        return {};
    };
    const auto write = [&field, folder] {
        if (!field)
            return Yaml();
        std::error_code ignored;
        const std::filesystem::path inside = field->path().lexically_relative(
            std::filesystem::absolute(folder, ignored).lexically_normal());
        // A path that goes up would lead elsewhere if the folder were reached by a link.
        const bool isInside = !inside.empty() && *inside.begin() != "..";
        return yamlScalar((isInside ? inside : field->path()).generic_string());
    };
    return {"trace", read, write};
}

/// Text of several lines, or a list with one line an item.
Key linesKey(const std::string& name, std::string& field, const YamlFile& file)
{
    const auto read = [&field, &file](const Yaml& value) -> Result<void> {
        const auto isNested = [](const Yaml& item) { return !item.items.empty(); };
        if (value.kind == Yaml::Kind::Map || std::ranges::any_of(value.items, isNested))
            return badInput(
                value.span, msg("%1 must be lines of text.", code(value.key)),
                msg("Write %1, and indent the lines below it.", code(value.key + ": |")));
        field = file.linesOf(value);
        for (const Yaml& item : value.items)
            field += item.text + '\n';
        return {};
    };
    return {name, read, textKey(name, field).write};
}

Yaml yamlOf(Experiment experiment, const std::filesystem::path& folder = {})
{
    const YamlFile none;
    Experiment blank;
    Keys keys = experimentKeys(experiment, none, folder);
    keys.front().isRequired = true; // the version is always written
    Annotations annotations = *experiment.annotations;
    std::ranges::move(annotationKeys(annotations, none, folder), std::back_inserter(keys));
    return writeKeys(keys, experimentKeys(blank, none, {}));
}

Result<Experiment> readExperiment(const YamlFile& file, const std::filesystem::path& folder)
{
    // A newer format may have keys that this one does not know, so the version goes first.
    if (const Yaml* version = file.root.find("tilescope")) {
        if (const Result<void> known = checkVersion(*version); !known)
            return failureOf(known);
    }
    Experiment experiment;
    Annotations annotations;
    Keys keys = experimentKeys(experiment, file, folder);
    std::ranges::move(annotationKeys(annotations, file, folder), std::back_inserter(keys));
    if (const Result<void> read = readKeys(file.root, keys); !read)
        return failureOf(read);
    experiment.annotations = SharedAnnotations(std::move(annotations));
    if (experiment.machine == MachineChoice())
        experiment.machine = {"host", hostMachine()};
    return experiment;
}

/// Blank lines at the end of the programs and the schedule are not worth keeping.
void normalize(Experiment& experiment)
{
    for (std::string* text : {&experiment.program, &experiment.schedule, &experiment.reference})
        text->resize(text->find_last_not_of(" \t\n") + 1);
    std::ranges::sort(experiment.parameters, {}, &Parameter::name);
    std::ranges::sort(experiment.realParameters, {}, &Parameter::name);
}

Yaml comparable(Experiment experiment)
{
    normalize(experiment);
    Annotations annotations = *experiment.annotations;
    for (Version& version : annotations.versions)
        normalize(version.experiment);
    experiment.annotations = SharedAnnotations(std::move(annotations));
    return yamlOf(std::move(experiment));
}

void blankOutScalars(const Yaml& value, std::string& source)
{
    if (value.kind == Yaml::Kind::Scalar)
        source.replace(value.begin, value.end - value.begin, value.end - value.begin, ' ');
    for (const Yaml& item : value.items)
        blankOutScalars(item, source);
}

/// The comments outside the program and the schedule, a line each.
std::string commentsOf(const YamlFile& file)
{
    std::string rest = file.source;
    blankOutScalars(file.root, rest);
    std::string comments;
    for (std::size_t at = rest.find('#'); at != std::string::npos; at = rest.find('#', at)) {
        const std::string comment = rest.substr(at, rest.find('\n', at) - at);
        comments += comment + '\n';
        at += comment.size();
    }
    return comments;
}

/// Keeps Windows line ends, if the opened text had them.
std::string withLineEndsOf(std::string_view opened, const std::string& text)
{
    if (opened.find("\r\n") == std::string_view::npos)
        return text;
    std::string result;
    for (const char byte : text)
        result += byte == '\n' ? "\r\n" : std::string(1, byte);
    return result;
}

} // namespace

Key parametersKey(Parameters& parameters)
{
    const auto write = [&parameters] {
        Yaml map{.isInline = true};
        for (const Parameter& parameter : parameters)
            map.add(parameter.name, yamlScalar(std::to_string(parameter.value)));
        return map;
    };
    return {"params", [&parameters](const Yaml& map) { return readParameters(map, parameters); },
            write};
}

Keys experimentKeys(Experiment& experiment, const YamlFile& file,
                    const std::filesystem::path& folder)
{
    return {
        versionKey("tilescope"),
        textKey("title", experiment.title),
        parametersKey(experiment.parameters),
        machineKey(experiment.machine, folder),
        realKey(experiment, folder),
        choiceKey("inputs", experiment.inputs.kind, {"random", "sorted", "ramp"}),
        integerKey("seed", experiment.inputs.seed, 0, kLargestNumber),
        traceKey(experiment.trace, folder),
        linesKey("program", experiment.program, file),
        linesKey("schedule", experiment.schedule, file),
        linesKey("reference", experiment.reference, file),
    };
}

bool isParameterName(std::string_view name)
{
    return !name.empty() && (name[0] < '0' || name[0] > '9') &&
           std::ranges::all_of(name, isNamePart);
}

Result<Experiment> parseExperiment(std::string_view text, const std::filesystem::path& folder)
{
    const Result<YamlFile> file = parseYaml(text);
    return file ? readExperiment(*file, folder) : failureOf(file);
}

std::string experimentText(const Experiment& experiment, std::string_view opened,
                           const std::filesystem::path& folder,
                           const std::filesystem::path& newFolder)
{
    const Yaml wanted = yamlOf(experiment, newFolder.empty() ? folder : newFolder);
    const Result<YamlFile> file = parseYaml(opened);
    if (!file)
        return yamlText(wanted);
    const Result<Experiment> before = readExperiment(*file, folder);
    if (before && !file->root.items.empty()) {
        const std::string patched = patchedText(*file, yamlOf(*before, folder), wanted);
        const Result<Experiment> after = parseExperiment(patched, folder);
        const Result<Experiment> afresh = parseExperiment(yamlText(wanted), folder);
        if (after && afresh && inlineText(comparable(*after)) == inlineText(comparable(*afresh)))
            return withLineEndsOf(opened, patched);
    }
    // Anchors and the like cannot be patched in place.
    return withLineEndsOf(opened, commentsOf(*file) + yamlText(wanted));
}

} // namespace tilescope::inline experiment

#include "core/machine/machine_file.h"

#include "core/base/yaml/version.h"
#include "core/machine/keys.h"

namespace tilescope::inline machine {
namespace {

constexpr const char* kMachineVersionKey = "tilescope";

/// In the order of `Machine::hardware`.
std::vector<std::string> kindNames()
{
    return {"cpu", "gpu", "accelerator"};
}

Machine blankMachine(std::size_t kind)
{
    const std::vector<Machine> blanks{{"", Cpu()}, {"", Gpu()}, {"", Accelerator()}};
    return blanks[kind];
}

/// `kind` comes first, since it decides what the other keys are.
Keys keysOf(Machine& machine, std::size_t& kind)
{
    Keys keys =
        std::visit([](auto& hardware) { return tilescope::keysOf(hardware); }, machine.hardware);
    keys.insert(keys.begin(),
                {required(choiceKey("kind", kind, kindNames())), textKey("name", machine.name)});
    return keys;
}

} // namespace

Result<Machine> readMachine(const Yaml& map)
{
    // A newer format may have other keys, so the version is checked first.
    if (const Yaml* version = map.find(kMachineVersionKey)) {
        if (const Result<void> known = checkVersion(*version); !known)
            return failureOf(known);
    }
    const Yaml* kindValue = map.find("kind");
    if (kindValue == nullptr || kindValue->kind == Yaml::Kind::Empty)
        return badInput(map.span, msg("The machine does not say its %1.", code("kind")),
                        msg("Add %1, %2 or %3.", code("kind: cpu"), code("kind: gpu"),
                            code("kind: accelerator")));
    Result<std::size_t> kind = readChoice(*kindValue, kindNames());
    if (!kind)
        return failureOf(kind);
    Machine machine = blankMachine(*kind);
    Keys keys = keysOf(machine, *kind);
    keys.push_back(versionKey(kMachineVersionKey));
    if (const Result<void> read = readKeys(map, keys); !read)
        return failureOf(read);
    return machine;
}

Result<Machine> parseMachine(std::string_view text)
{
    const Result<YamlFile> file = parseYaml(text);
    return file ? readMachine(file->root) : failureOf(file);
}

Yaml writeMachine(const Machine& machine)
{
    std::size_t kind = machine.hardware.index();
    Machine copy = machine;
    Machine defaults = blankMachine(kind);
    return writeKeys(keysOf(copy, kind), keysOf(defaults, kind));
}

std::string machineText(const Machine& machine)
{
    return yamlText(writeMachine(machine));
}

} // namespace tilescope::inline machine

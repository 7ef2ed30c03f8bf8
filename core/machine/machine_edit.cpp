#include "core/machine/machine_edit.h"

#include "core/machine/keys.h"
#include "core/machine/machine_file.h"

namespace tilescope::inline machine {
namespace {

/// What stands in the place of a level's name, for the keys of the machine as a whole.
constexpr const char* kWholeMachine = "machine";

/// A key that can be set, and where it is in a machine's file.
struct SettableKey {
    std::string owner; ///< A level's name, or `kWholeMachine`.
    std::string key;   ///< "ways", or "fanout.x".
    std::optional<std::size_t> level;

    [[nodiscard]] std::string name() const { return owner + '.' + key; }
};

void addSettableKeys(const Keys& keys, const SettableKey& place, std::vector<SettableKey>& all)
{
    for (const Key& key : keys) {
        if (key.name == "levels")
            continue;
        all.push_back({place.owner, key.name, place.level});
        for (const Yaml& inner : key.write().items)
            all.push_back({place.owner, key.name + '.' + inner.key, place.level});
    }
}

std::vector<SettableKey> settableKeysOf(Machine machine)
{
    std::vector<SettableKey> all;
    const auto addAll = [&](auto& hardware) {
        if constexpr (requires { hardware.levels; }) {
            for (std::size_t at = 0; at < hardware.levels.size(); ++at)
                addSettableKeys(keysOf(hardware.levels[at]), {hardware.levels[at].name, "", at},
                                all);
        }
        addSettableKeys(keysOf(hardware), {kWholeMachine}, all);
    };
    std::visit(addAll, machine.hardware);
    all.push_back({kWholeMachine, "name"});
    return all;
}

Failure noSuchKey(const std::vector<SettableKey>& known, const std::string& name)
{
    const std::string owner = name.substr(0, name.find('.'));
    const std::string key = name.substr(std::min(owner.size() + 1, name.size()));
    std::vector<std::string> owners;
    std::vector<std::string> ownKeys;
    for (const SettableKey& other : known) {
        if (owners.empty() || owners.back() != other.owner)
            owners.push_back(other.owner);
        if (lowerCase(other.owner) == lowerCase(owner))
            ownKeys.push_back(other.key);
    }
    const auto elsewhere = std::ranges::find(known, key, &SettableKey::key);
    const Message inItsPlace =
        elsewhere == known.end() ? Message() : msg("Did you mean %1?", code(elsewhere->name()));
    if (!ownKeys.empty())
        return badInput({}, msg("%1 has no key %2.", code(owner), code(key)),
                        inItsPlace.empty() ? suggestion(key, ownKeys) : inItsPlace);
    const bool isOverall = elsewhere != known.end() && !elsewhere->level;
    const Message withoutLevels =
        msg("A GPU has no levels. Write its keys as in %1.", code("machine.sms"));
    return badInput({}, msg("The machine has no level %1.", code(owner)),
                    isOverall            ? inItsPlace
                    : owners.size() == 1 ? withoutLevels
                                         : suggestion(owner, owners));
}

/// Besides its own name, a key of the whole machine answers to "gpu.sms", by the machine's kind,
/// and to "DRAM.latency_cycles" if it is "dram_latency_cycles".
Result<SettableKey> findSettableKey(const Machine& machine, const std::string& name)
{
    const std::vector<SettableKey> known = settableKeysOf(machine);
    const std::string kind = writeMachine(machine).find("kind")->text;
    const std::string wanted = lowerCase(name);
    std::string joinedUp = wanted;
    std::ranges::replace(joinedUp, '.', '_');
    const auto found = std::ranges::find_if(known, [&](const SettableKey& own) {
        return lowerCase(own.name()) == wanted ||
               (!own.level && (kind + '.' + own.key == wanted || own.key == joinedUp));
    });
    if (found == known.end())
        return noSuchKey(known, name);
    return *found;
}

Yaml& entryFor(const SettableKey& key, Yaml& root)
{
    return entryOf(key.level ? entryOf(root, "levels").items[*key.level] : root, key.key);
}

} // namespace

Yaml writeMachineInFull(const Machine& machine)
{
    const auto write = [](auto hardware) {
        Yaml root = writeKeys(keysOf(hardware));
        if constexpr (requires { hardware.levels; }) {
            for (std::size_t at = 0; at < hardware.levels.size(); ++at)
                entryOf(root, "levels").items[at] = writeKeys(keysOf(hardware.levels[at]));
        }
        return root;
    };
    Yaml root = std::visit(write, machine.hardware);
    root.add("kind", *writeMachine(machine).find("kind"));
    return root;
}

Yaml& entryOf(Yaml& map, const std::string& key)
{
    if (const std::size_t dot = key.find('.'); dot != std::string::npos)
        return entryOf(entryOf(map, key.substr(0, dot)), key.substr(dot + 1));
    if (!map.find(key))
        map.add(key, {});
    return *std::ranges::find(map.items, key, &Yaml::key);
}

bool isMachineKeyName(std::string_view name)
{
    return name.find('.') != std::string_view::npos;
}

Result<std::string> keyValueOf(const Machine& machine, const std::string& name)
{
    return findSettableKey(machine, name).map([&](const SettableKey& key) {
        Yaml root = writeMachineInFull(machine);
        return entryFor(key, root).text;
    });
}

Result<Machine> withKeys(const Machine& machine, const std::vector<KeyAssignment>& assignments)
{
    if (assignments.empty())
        return machine;
    Yaml root = writeMachineInFull(machine);
    std::vector<std::string> changes;
    const auto explained = [](const std::string& what, const Diagnostic& problem) {
        return badInput({}, msg("With %1: %2", code(what), problem.message), problem.hint);
    };
    for (const auto& [name, value] : assignments) {
        const Result<SettableKey> key = findSettableKey(machine, name);
        if (!key)
            return failureOf(key);
        changes.push_back(key->name() + '=' + value);
        const Result<YamlFile> parsed = parseYaml("value: " + value);
        if (!parsed)
            return explained(changes.back(), parsed.error());
        Yaml& entry = entryFor(*key, root);
        std::string keyInMap = entry.key;
        entry = *parsed->root.find("value");
        entry.key = std::move(keyInMap);
    }
    const std::string all = joined(changes, ", ");
    Result<Machine> changed = readMachine(root);
    if (!changed)
        return explained(all, changed.error());
    if (changed->name.empty() && !machine.name.empty())
        changed->name = machine.name + " with " + all;
    return changed;
}

} // namespace tilescope::inline machine

#include "core/machine/description.h"

#include "core/base/os/host_computer.h"
#include "core/base/resources.h"
#include "core/base/text.h"
#include "core/machine/machine_edit.h"
#include "core/machine/presets.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

namespace tilescope::inline machine {
namespace {

constexpr std::size_t kMostNamedChanges = 3;

/// Each value of a machine, by its key as `withKeys` spells it.
using KeyValues = std::map<std::string, std::string>;

void addKeyValues(const Yaml& map, const std::string& owner, KeyValues& values)
{
    for (const Yaml& entry : map.items) {
        if (entry.kind == Yaml::Kind::List) {
            for (const Yaml& level : entry.items)
                addKeyValues(level, level.find("name")->text, values);
        } else if (entry.kind == Yaml::Kind::Map) {
            addKeyValues(entry, owner + '.' + entry.key, values);
        } else {
            values[owner + '.' + entry.key] = entry.text;
        }
    }
}

KeyValues keyValuesOf(const Machine& machine)
{
    KeyValues values;
    addKeyValues(writeMachineInFull(machine), "machine", values);
    return values;
}

/// The host's GPU is left out, since finding it loads the driver.
const std::vector<std::pair<std::string, KeyValues>>& presetKeyValues()
{
    static const auto kAll = [] {
        std::vector<std::pair<std::string, KeyValues>> all;
        for (const auto& [path, text] : resources()) {
            if (!path.starts_with("machines/"))
                continue;
            const std::string name = std::filesystem::path(path).stem();
            all.emplace_back(name, keyValuesOf(presetMachine(name).value()));
        }
        all.emplace_back(hostMachine().name, keyValuesOf(hostMachine()));
        return all;
    }();
    return kAll;
}

/// Empty if no preset is near.
Message nameAfterPreset(const Machine& machine)
{
    const KeyValues own = keyValuesOf(machine);
    Message nearest;
    std::size_t fewest = kMostNamedChanges + 1;
    for (const auto& [name, values] : presetKeyValues()) {
        if (!std::ranges::equal(own, values, {}, &KeyValues::value_type::first,
                                &KeyValues::value_type::first))
            continue;
        std::vector<std::string> changes;
        for (const auto& [key, value] : own)
            if (values.at(key) != value)
                changes.push_back(joined({key, value}, "="));
        if (changes.size() >= fewest)
            continue;
        fewest = changes.size();
        nearest = changes.empty() ? verbatim(name) : msg("%1 with %2", name, joined(changes, ", "));
    }
    return nearest;
}

Message customName(const Machine& machine)
{
    return machine.as<Cpu>()   ? msg("a custom CPU")
           : machine.as<Gpu>() ? msg("a custom GPU")
                               : msg("a custom accelerator");
}

void appendPart(Message& list, const Message& part)
{
    list = list.empty() ? part : msg("%1; %2", list, part);
}

Message sizesOfLevel(const CacheLevel& level)
{
    Message sizes = msg("%1: %2, %3, %4 lines", level.name, bytesText(level.sizeBytes),
                        associativityOf(level), bytesText(level.lineBytes));
    const std::array<std::pair<bool, Message>, 8> unusual{{
        {level.replacement == CacheLevel::Replacement::Fifo, verbatim("FIFO")},
        {level.replacement == CacheLevel::Replacement::Random, msg("random replacement")},
        {level.replacement == CacheLevel::Replacement::TreePlru, msg("tree PLRU")},
        {!level.writesBack, msg("write-through")},
        {!level.allocatesOnWrite, msg("no write-allocate")},
        {level.isExclusive, msg("exclusive")},
        {level.prefetcher == CacheLevel::Prefetcher::NextLine, msg("next-line prefetcher")},
        {level.prefetcher == CacheLevel::Prefetcher::Stride, msg("stride prefetcher")},
    }};
    for (const auto& [applies, words] : unusual)
        if (applies)
            sizes = msg("%1, %2", sizes, words);
    return sizes;
}

Message sizesOfHardware(const Cpu& cpu)
{
    Message sizes = cpu.cores > 1 ? msg("%1 cores", cpu.cores) : Message();
    for (const CacheLevel& level : cpu.levels)
        appendPart(sizes, sizesOfLevel(level));
    return sizes;
}

Message sizesOfHardware(const Gpu& gpu)
{
    return msg("SMs: %1; warps of %2 threads; %3 sectors; %4 banks; L2: %5", gpu.multiprocessors,
               gpu.warpLanes, bytesText(gpu.sectorBytes), gpu.banks, bytesText(gpu.l2Bytes));
}

Message sizesOfHardware(const Accelerator& accelerator)
{
    Message sizes;
    for (const BufferLevel& level : accelerator.levels) {
        if (level.fansOut())
            appendPart(sizes, level.isSystolic
                                  ? msg("%1 × %2 systolic PEs", level.fanoutX, level.fanoutY)
                                  : msg("%1 × %2 PEs", level.fanoutX, level.fanoutY));
        appendPart(sizes, !level.words ? verbatim(level.name)
                          : level.words == 1
                              ? msg("%1: 1 word", level.name)
                              : msg("%1: %2 words", level.name, withCommas(*level.words)));
    }
    return sizes;
}

/// The name of this computer's processor, if the machine is this computer.
std::string processorOf(const Machine& machine)
{
    return machine.name.starts_with("host") && std::ranges::count(hostMachines(), machine) > 0
               ? os::hostComputer().processorName
               : "";
}

} // namespace

Message associativityOf(const CacheLevel& level)
{
    if (level.setCount() == 1)
        return msg("fully associative");
    return level.ways == 1 ? msg("direct-mapped") : msg("%1-way", level.ways);
}

Message machineNameOf(const Machine& machine)
{
    const Message name = machine.name.empty() ? nameAfterPreset(machine) : verbatim(machine.name);
    return name.empty() ? customName(machine) : name;
}

Message describeMachine(const Machine& machine)
{
    Message sizes =
        std::visit([](const auto& own) { return sizesOfHardware(own); }, machine.hardware);
    if (const std::string processor = processorOf(machine); !processor.empty())
        sizes = msg("%1; %2", processor, sizes);
    return msg("%1 (%2)", machineNameOf(machine), sizes);
}

Message identifyMachine(const Machine& machine)
{
    if (const std::string processor = processorOf(machine); !processor.empty())
        return msg("%1 (%2)", machine.name, processor);
    return machine.name.empty() && nameAfterPreset(machine).empty() ? describeMachine(machine)
                                                                    : machineNameOf(machine);
}

} // namespace tilescope::inline machine

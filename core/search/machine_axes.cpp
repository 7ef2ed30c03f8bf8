#include "core/search/machine_axes.h"

#include "core/base/yaml/keys.h"
#include "core/machine/machine_edit.h"

#include <algorithm>

namespace tilescope::inline search {
namespace {

constexpr std::int64_t kLeastUsualLineBytes = 4;
constexpr std::int64_t kMostUsualWays = 64;

/// The powers of two from `least` to `most`, and `present`.
std::vector<std::int64_t> powersWith(std::int64_t present, std::int64_t least, std::int64_t most)
{
    std::vector<std::int64_t> values{present};
    for (std::int64_t power = least; power <= most; power *= 2)
        values.push_back(power);
    return values;
}

/// From an eighth of `present` to eight times that.
std::vector<std::int64_t> doublingsAround(std::int64_t present)
{
    std::vector<std::int64_t> values;
    for (std::int64_t eighths = 1; eighths <= 64; eighths *= 2)
        values.push_back(std::max<std::int64_t>(1, present * eighths / 8));
    return values;
}

void addAxesOf(const Cpu& cpu, std::vector<MachineAxis>& axes)
{
    for (const CacheLevel& level : cpu.levels) {
        const std::string& name = level.name;
        axes.push_back({msg("%1 size", name), {name + ".size", doublingsAround(level.sizeBytes)}});
        axes.push_back(
            {msg("%1 ways", name), {name + ".ways", powersWith(level.ways, 1, kMostUsualWays)}});
        axes.push_back(
            {msg("%1 line size", name),
             {name + ".line",
              powersWith(level.lineBytes, std::max(level.lineBytes / 8, kLeastUsualLineBytes),
                         level.lineBytes * 8)}});
        axes.push_back({msg("%1 replacement", name),
                        {name + ".replace", {0, 1, 2, 3}, {"lru", "fifo", "random", "plru"}}});
    }
}

void addAxesOf(const Gpu& gpu, std::vector<MachineAxis>& axes)
{
    axes.push_back({msg("L2 size"), {"machine.l2", doublingsAround(gpu.l2Bytes)}});
    axes.push_back({msg("sector size"),
                    {"machine.sector", powersWith(gpu.sectorBytes, kLeastUsualLineBytes, 128)}});
    axes.push_back({msg("shared-memory banks"), {"machine.banks", powersWith(gpu.banks, 1, 64)}});
}

void addAxesOf(const Accelerator& accelerator, std::vector<MachineAxis>& axes)
{
    const auto fanouts = std::ranges::count_if(accelerator.levels, &BufferLevel::fansOut);
    for (const BufferLevel& level : accelerator.levels) {
        const std::string& name = level.name;
        if (level.words)
            axes.push_back(
                {msg("%1 words", name), {name + ".words", doublingsAround(*level.words)}});
        if (!level.fansOut())
            continue;
        for (const auto& [side, count] : {std::pair("x", level.fanoutX), {"y", level.fanoutY}})
            axes.push_back(
                {fanouts == 1 ? msg("PEs along %1", side) : msg("%1 fan-out along %2", name, side),
                 {name + ".fanout." + side, doublingsAround(count)}});
    }
}

} // namespace

std::vector<MachineAxis> machineAxesOf(const Machine& machine)
{
    std::vector<MachineAxis> axes;
    std::visit([&](const auto& hardware) { addAxesOf(hardware, axes); }, machine.hardware);
    for (MachineAxis& own : axes) {
        SweepAxis& axis = own.axis;
        if (!axis.words.empty())
            continue;
        std::ranges::sort(axis.values);
        axis.values.erase(std::ranges::unique(axis.values).begin(), axis.values.end());
        std::erase_if(axis.values, [&](std::int64_t value) {
            return !withKeys(machine, {{axis.parameter, axis.textOf(value)}});
        });
    }
    return axes;
}

std::optional<std::int64_t> valueOnAxis(const Machine& machine, const SweepAxis& axis)
{
    const Result<std::string> text = keyValueOf(machine, axis.parameter);
    if (!text)
        return std::nullopt;
    if (!axis.words.empty()) {
        const auto found = std::ranges::find(axis.words, *text);
        return found == axis.words.end() ? std::nullopt : std::optional(found - axis.words.begin());
    }
    if (const Cpu* cpu = machine.as<Cpu>(); cpu != nullptr && *text == "full")
        for (const CacheLevel& level : cpu->levels)
            if (lowerCase(axis.parameter) == lowerCase(level.name) + ".ways")
                return level.ways;
    return bytesIn(*text);
}

std::string valueLabel(const SweepAxis& axis, std::int64_t value)
{
    constexpr std::int64_t kKibibyte = 1024;
    const std::string key = lowerCase(axis.parameter);
    const bool isInBytes = key.ends_with(".size") || key.ends_with(".line") ||
                           key.ends_with(".l2") || key.ends_with(".sector");
    if (!isInBytes || !axis.words.empty())
        return axis.textOf(value);
    return yamlBytes(value).text + (value > 0 && value % kKibibyte == 0 ? "" : " B");
}

Message withVariedKeys(const Message& machine, const std::vector<SweepAxis>& axes)
{
    std::vector<std::string> keys;
    for (const SweepAxis& axis : axes)
        if (isMachineKeyName(axis.parameter))
            keys.push_back(axis.parameter);
    return keys.empty() ? machine : msg("%1, with %2 varied", machine, joined(keys, ", "));
}

} // namespace tilescope::inline search

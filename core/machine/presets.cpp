#include "core/machine/presets.h"

#include "core/base/resources.h"
#include "core/base/text.h"
#include "core/machine/host_gpu.h"
#include "core/machine/machine_file.h"

#include <algorithm>
#include <filesystem>

namespace tilescope::inline machine {

std::vector<std::string> presetNames()
{
    std::vector<std::string> names;
    for (const auto& [path, text] : resources()) {
        if (path.starts_with("machines/"))
            names.push_back(std::filesystem::path(path).stem());
    }
    if (hostGpu())
        names.emplace_back(kHostGpuName);
    // Within a kind, the toy comes first.
    std::ranges::stable_sort(names, {}, [](const std::string& name) {
        return std::pair(presetMachine(name)->hardware.index(), !name.starts_with("toy"));
    });
    for (int place = 0; const Machine& host : hostMachines())
        names.insert(names.begin() + place++, host.name);
    return names;
}

std::optional<Machine> presetMachine(std::string_view name)
{
    const std::string preset = lowerCase(name);
    if (preset.starts_with("host"))
        for (const Machine& host : hostMachines())
            if (host.name == preset)
                return host;
    if (preset == kHostGpuName && hostGpu())
        return *hostGpu();
    const auto found = resources().find("machines/" + preset + ".yaml");
    if (found == resources().end())
        return std::nullopt;
    Machine machine = parseMachine(found->second).value(); // a test reads every preset
    machine.name = preset;
    return machine;
}

} // namespace tilescope::inline machine

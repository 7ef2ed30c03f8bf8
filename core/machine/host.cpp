#include "core/base/os/host_computer.h"
#include "core/machine/machine_file.h"
#include "core/machine/presets.h"

#include <algorithm>

namespace tilescope::inline machine {
namespace {

constexpr int kUsualWays = 8;

CacheLevel levelOf(const os::CoreKind::Cache& cache, std::size_t position)
{
    CacheLevel level = defaultCacheLevel(position);
    level.sizeBytes = cache.sizeBytes;
    if (cache.lineBytes > 0)
        level.lineBytes = cache.lineBytes;
    level.ways = cache.ways < 0 ? level.lineCount() : cache.ways == 0 ? kUsualWays : cache.ways;
    level.staysFullyAssociative = cache.ways < 0;
    level.sizeBytes -= level.sizeBytes % (level.lineBytes * level.ways);
    level.isPrivate = cache.isPrivate;
    level.copies = cache.isPrivate ? 1 : cache.copies;
    return level;
}

Cpu cpuOf(const os::CoreKind& kind)
{
    Cpu cpu{.cores = kind.cores, .vectorBytes = os::hostComputer().vectorBytes};
    cpu.clockGhz = kind.clockGhz.value_or(cpu.clockGhz);
    for (const os::CoreKind::Cache& cache : kind.caches)
        cpu.levels.push_back(levelOf(cache, cpu.levels.size()));
    // Some containers and boards hide their caches.
    if (cpu.levels.empty())
        cpu.levels = presetMachine("desktop")->as<Cpu>()->levels;
    return cpu;
}

} // namespace

const std::vector<Machine>& hostMachines()
{
    static const std::vector<Machine> all = [] {
        std::vector<Machine> machines;
        for (const os::CoreKind& kind : os::hostComputer().kinds)
            machines.push_back(
                {machines.empty() ? "host" : "host-" + std::to_string(machines.size() + 1),
                 cpuOf(kind)});
        return machines;
    }();
    return all;
}

const Machine& hostMachine()
{
    return hostMachines().front();
}

std::vector<Message> hostCaveats()
{
    const os::HostComputer& computer = os::hostComputer();
    const os::CoreKind& kind = computer.kinds.front();
    std::vector<Message> caveats;
    if (computer.kinds.size() > 1)
        caveats.push_back(msg("This processor has several kinds of core. %1 describes the fastest "
                              "kind, and %2 the next. Runs use the fastest kind, unless they are "
                              "given more threads than its %3.",
                              code("host"), code("host-2"), kind.cores));
    if (kind.caches.empty())
        caveats.push_back(
            msg("This computer does not report its caches, so %1 assumes those of %2.",
                code("host"), code("desktop")));
    if (std::ranges::count(kind.caches, 0, &os::CoreKind::Cache::ways) > 0)
        caveats.push_back(msg("This computer does not report the associativity of every cache, so "
                              "%1 assumes %2 ways.",
                              code("host"), kUsualWays));
    return caveats;
}

} // namespace tilescope::inline machine

#include "core/machine/machine_file.h"
#include "core/machine/presets.h"

#include <algorithm>
#include <cstdlib>
#include <hwloc.h>

namespace tilescope {
namespace {

int vectorBytes()
{
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx512f") ? 64 : __builtin_cpu_supports("avx") ? 32 : 16;
#else
    return 16;
#endif
}

CacheLevel levelOf(const hwloc_obj& cache, const hwloc_obj& core, std::size_t position)
{
    constexpr int kUsualWays = 8;
    const auto& found = cache.attr->cache;
    CacheLevel level = defaultCacheLevel(position);
    level.sizeBytes = static_cast<std::int64_t>(found.size);
    if (found.linesize > 0)
        level.lineBytes = found.linesize;
    // hwloc says -1 for fully associative, and 0 for unknown.
    level.ways = found.associativity < 0    ? level.lineCount()
                 : found.associativity == 0 ? kUsualWays
                                            : found.associativity;
    level.sizeBytes -= level.sizeBytes % (level.lineBytes * level.ways);
    level.isPrivate = hwloc_bitmap_isequal(cache.cpuset, core.cpuset) != 0;
    return level;
}

/// Virtual machines seldom tell.
std::optional<double> clockGhz(hwloc_topology_t topology)
{
    unsigned count = 0;
    hwloc_info_s* infos = nullptr;
    const int fastest = std::max(hwloc_cpukinds_get_nr(topology, 0) - 1, 0);
    hwloc_cpukinds_get_info(topology, fastest, nullptr, nullptr, &count, &infos, 0);
    for (unsigned at = 0; at < count; ++at) {
        if (std::string_view(infos[at].name) == "FrequencyMaxMHz")
            return std::strtod(infos[at].value, nullptr) / 1000;
    }
    return std::nullopt;
}

Cpu cpuOf(hwloc_topology_t topology)
{
    Cpu cpu{.vectorBytes = vectorBytes()};
    const int depth = hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE);
    cpu.cores = static_cast<int>(hwloc_get_nbobjs_by_depth(topology, depth));
    cpu.clockGhz = clockGhz(topology).value_or(cpu.clockGhz);
    const hwloc_obj* core = hwloc_get_obj_by_depth(topology, depth, 0);
    for (const hwloc_obj* part = core; part != nullptr; part = part->parent) {
        if (hwloc_obj_type_is_dcache(part->type) != 0 && part->attr->cache.size > 0)
            cpu.levels.push_back(levelOf(*part, *core, cpu.levels.size()));
    }
    return cpu;
}

Machine detect()
{
    Cpu cpu;
    hwloc_topology_t topology = nullptr;
    if (hwloc_topology_init(&topology) == 0) {
        if (hwloc_topology_load(topology) == 0)
            cpu = cpuOf(topology);
        hwloc_topology_destroy(topology);
    }
    // Some containers and boards hide their caches.
    if (cpu.levels.empty())
        cpu.levels = presetMachine("desktop")->as<Cpu>()->levels;
    return {"host", cpu};
}

} // namespace

const Machine& hostMachine()
{
    static const Machine host = detect();
    return host;
}

} // namespace tilescope

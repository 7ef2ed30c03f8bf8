#include "core/base/os/host_computer.h"

#include "core/base/os/host_details.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <hwloc.h>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <uv.h>

namespace tilescope::inline base::os {
namespace {

/// Cores of one design differ by a few percent in their top clock, and two designs by far more.
constexpr double kSameClockShare = 0.15;

struct PhysicalCore {
    std::vector<CoreKind::Cache> caches;
    std::vector<const hwloc_obj*> cacheObjects;
    std::vector<int> cpus;
    int performance = 0; ///< hwloc's rank of its kind, which is higher for a faster one.
    double clockGhz = 0; ///< Virtual machines seldom tell.
    std::string type;    ///< Such as "IntelAtom".
};

int hostVectorBytes()
{
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx512f") ? 64 : __builtin_cpu_supports("avx") ? 32 : 16;
#else
    return 16;
#endif
}

PhysicalCore describeCore(hwloc_topology_t topology, const hwloc_obj& object,
                          hwloc_const_cpuset_t allowed)
{
    PhysicalCore core;
    for (int cpu = -1; (cpu = hwloc_bitmap_next(object.cpuset, cpu)) >= 0;)
        if (hwloc_bitmap_isset(allowed, cpu) != 0)
            core.cpus.push_back(cpu);
    for (const hwloc_obj* part = &object; part != nullptr; part = part->parent) {
        if (hwloc_obj_type_is_dcache(part->type) == 0 || part->attr->cache.size == 0)
            continue;
        const auto& cache = part->attr->cache;
        core.caches.push_back({static_cast<std::int64_t>(cache.size), cache.linesize,
                               cache.associativity,
                               hwloc_bitmap_isequal(part->cpuset, object.cpuset) != 0});
        core.cacheObjects.push_back(part);
    }
    unsigned count = 0;
    hwloc_info_s* infos = nullptr;
    if (const int kind = hwloc_cpukinds_get_by_cpuset(topology, object.cpuset, 0); kind >= 0)
        hwloc_cpukinds_get_info(topology, kind, nullptr, &core.performance, &count, &infos, 0);
    for (const hwloc_info_s& info : std::span(infos, count)) {
        if (std::string_view(info.name) == "FrequencyMaxMHz")
            core.clockGhz = std::strtod(info.value, nullptr) / 1000;
        else if (std::string_view(info.name) == "CoreType")
            core.type = info.value;
    }
    return core;
}

/// The cores that this process may run on, the fastest first.
std::vector<PhysicalCore> allowedCores(hwloc_topology_t topology)
{
    const std::unique_ptr<hwloc_bitmap_s, void (*)(hwloc_bitmap_t)> allowed(hwloc_bitmap_alloc(),
                                                                            hwloc_bitmap_free);
    if (hwloc_get_cpubind(topology, allowed.get(), HWLOC_CPUBIND_PROCESS) != 0)
        hwloc_bitmap_fill(allowed.get());
    std::vector<PhysicalCore> cores;
    const int depth = hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE);
    for (hwloc_obj_t core = nullptr; (core = hwloc_get_next_obj_by_depth(topology, depth, core));)
        if (hwloc_bitmap_intersects(core->cpuset, allowed.get()) != 0)
            cores.push_back(describeCore(topology, *core, allowed.get()));
    // Where the system ranks no kinds, the cores with the larger caches count as the faster.
    std::ranges::stable_sort(cores, std::greater(), [](const PhysicalCore& core) {
        std::vector<std::int64_t> sizes(core.caches.size());
        std::ranges::transform(core.caches, sizes.begin(), &CoreKind::Cache::sizeBytes);
        return std::pair(core.performance, sizes);
    });
    return cores;
}

bool isSameKind(const PhysicalCore& a, const PhysicalCore& b)
{
    const auto shape = [](const CoreKind::Cache& cache) {
        return std::tuple(cache.sizeBytes, cache.lineBytes, cache.ways);
    };
    return std::ranges::equal(a.caches, b.caches, {}, shape, shape) && a.type == b.type &&
           std::abs(a.clockGhz - b.clockGhz) <= kSameClockShare * a.clockGhz;
}

/// Of these cores, no more than `mostCores` can be busy at once.
CoreKind kindOfCores(std::span<const PhysicalCore> cores, int mostCores)
{
    CoreKind kind{std::min(static_cast<int>(cores.size()), mostCores), cores.front().caches};
    for (std::size_t level = 0; level < kind.caches.size(); ++level) {
        std::set<const hwloc_obj*> copies;
        for (const PhysicalCore& core : cores) {
            copies.insert(core.cacheObjects[level]);
            kind.caches[level].isPrivate &= core.caches[level].isPrivate;
        }
        kind.caches[level].copies = std::min(static_cast<int>(copies.size()), kind.cores);
    }
    for (const PhysicalCore& core : cores) {
        kind.cpus.insert(kind.cpus.end(), core.cpus.begin(), core.cpus.end());
        if (core.clockGhz > 0)
            kind.clockGhz = std::min(kind.clockGhz.value_or(core.clockGhz), core.clockGhz);
    }
    return kind;
}

/// A description of another computer comes with that computer's limits, or with none.
CgroupLimits limitsOfHost(bool isThisSystem)
{
    if (const char* root = std::getenv("HWLOC_FSROOT"))
        return cgroupLimits(root);
    return isThisSystem ? cgroupLimits("/") : CgroupLimits();
}

HostComputer detectComputer()
{
    std::vector<PhysicalCore> cores;
    bool isThisSystem = true;
    hwloc_topology_t loaded = nullptr;
    const bool hasStarted = hwloc_topology_init(&loaded) == 0;
    if (hasStarted && hwloc_topology_load(loaded) == 0) {
        cores = allowedCores(loaded);
        isThisSystem = hwloc_topology_is_thissystem(loaded) != 0;
    }
    if (cores.empty())
        cores.resize(std::max(std::thread::hardware_concurrency(), 1U));

    const CgroupLimits limits = limitsOfHost(isThisSystem);
    const ProcessorIdentity processor = processorIdentity();
    const auto installedBytes = static_cast<std::int64_t>(uv_get_total_memory());
    HostComputer computer{
        .processorName = processor.name,
        .instructionSets = processor.instructionSets,
        .vectorBytes = hostVectorBytes(),
        .memoryBytes = std::min(installedBytes, limits.memoryBytes.value_or(installedBytes))};
    // A quota is rounded down, since with one more thread all of them would be throttled.
    const auto all = static_cast<double>(cores.size());
    const auto mostCores = static_cast<int>(std::clamp(limits.cpus.value_or(all), 1.0, all));
    for (auto first = cores.begin(); first != cores.end();) {
        const auto last = std::stable_partition(
            first + 1, cores.end(), [&](const auto& core) { return isSameKind(*first, core); });
        computer.kinds.push_back(kindOfCores({first, last}, mostCores));
        if (!isThisSystem)
            computer.kinds.back().cpus.clear();
        first = last;
    }
    if (hasStarted)
        hwloc_topology_destroy(loaded);
    return computer;
}

} // namespace

int HostComputer::otherCores() const
{
    int cores = 0;
    for (const CoreKind& kind : std::span(kinds).subspan(1))
        cores += kind.cores;
    return cores;
}

const HostComputer& hostComputer()
{
    static const HostComputer computer = detectComputer();
    return computer;
}

std::string computerName()
{
    std::array<char, UV_MAXHOSTNAMESIZE> name{};
    std::size_t size = name.size();
    uv_os_gethostname(name.data(), &size);
    return name.data();
}

} // namespace tilescope::inline base::os

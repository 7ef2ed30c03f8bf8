#include "core/model/loop_levels.h"

#include "core/base/text.h"
#include "core/ir/launch.h"
#include "core/model/accelerator/playback/run.h"
#include "core/model/locality/working_set.h"

#include <algorithm>

namespace tilescope::inline model {
namespace {

/// "A 64 B + B 256 B"
MessageArgument sharesOf(const Nest& nest, const std::map<ArrayId, std::int64_t>& counts,
                         std::int64_t unitBytes)
{
    std::vector<std::string> parts;
    for (const auto& [array, count] : counts)
        if (count > 0)
            parts.push_back(nest.arrays[array].name + " " + bytesText(count * unitBytes));
    return code(joined(parts, " + "));
}

Message followedBy(const Message& first, const Message& second)
{
    return second.empty() ? first : msg("%1 %2", first, second);
}

Message capacitySentence(const Cpu& cpu, std::optional<std::size_t> level)
{
    const auto sizeOf = [&](std::size_t at) { return bytesText(cpu.levels[at].sizeBytes); };
    if (!level)
        return msg("That is too much for %1 (%2), so the data comes from DRAM.",
                   cpu.levels.back().name, sizeOf(cpu.levels.size() - 1));
    const Message fits =
        *level == 0 ? msg("%1 (%2) is large enough for that.", cpu.levels[0].name, sizeOf(0))
                    : msg("That is too much for %1 (%2), but %3 (%4) is large enough.",
                          cpu.levels[*level - 1].name, sizeOf(*level - 1), cpu.levels[*level].name,
                          sizeOf(*level));
    return followedBy(fits, cpu.levels[*level].setCount() > 1
                                ? msg("Lines that map to the same set can still evict each other.")
                                : Message());
}

LoopLevel cacheLevelOf(const HeldWorkingSet& held, const Nest& nest, const Cpu& cpu,
                       bool isParallel)
{
    const WorkingSet& set = held.set;
    const std::int64_t lineBytes = cpu.levels.front().lineBytes;
    const std::string bytes = bytesText(set.totalLines() * lineBytes);
    const MessageArgument shares = sharesOf(nest, set.lines, lineBytes);
    const Message size =
        set.isExact ? msg("Counted from the code: one iteration of %1 touches %2 of cache lines "
                          "(%3).",
                          code(set.loop->name), bytes, shares)
                    : msg("Estimated: one iteration of %1 touches roughly %2 of cache lines (%3). "
                          "The exact size depends on the data, or is too large to count.",
                          code(set.loop->name), bytes, shares);
    Message explanation = followedBy(size, capacitySentence(cpu, held.level));
    if (held.level && isParallel && cpu.levels[*held.level].copiesFor(cpu.cores) < cpu.cores)
        explanation = followedBy(explanation, msg("Several cores share %1, so each has less room.",
                                                  cpu.levels[*held.level].name));
    const auto count = static_cast<double>(cpu.levels.size());
    return {
        verbatim((held.level ? cpu.levels[*held.level].name : "DRAM") + (set.isExact ? "" : "?")),
        held.level ? 1 - static_cast<double>(*held.level) / count : 0, explanation};
}

Result<LoopLevels> levelsOn(const Cpu& cpu, const ModelInput& input, const Progress& progress)
{
    const Nest& nest = *input.nest;
    const auto sets = heldWorkingSets(nest, cpu, input.inputs, progress);
    if (!sets)
        return failureOf(sets);
    LoopLevels levels{msg("Grey bands: the level that holds one iteration's data")};
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        levels.loops[loop.id] = {msg("registers"), 1,
                                 msg("Loop %1 makes no access to memory.", code(loop.name))};
    });
    std::set<LoopId> parallel;
    const SiteTable sites(nest);
    for (const Site& site : sites.all()) {
        const bool isParallel = std::ranges::count(site.loops, Loop::Mode::Parallel, &Loop::mode);
        for (const Loop* loop : site.loops) {
            if (isParallel)
                parallel.insert(loop->id);
            if (std::ranges::any_of(site.accesses, &SiteAccess::isInMemory))
                levels.loops[loop->id] = {
                    verbatim("?"), 0,
                    msg("The working set of loop %1 is not known: it calls itself, or the "
                        "iterations that were examined make no access.",
                        code(loop->name))};
        }
    }
    for (const HeldWorkingSet& held : *sets)
        if (const Loop* loop = held.set.loop)
            levels.loops[loop->id] = cacheLevelOf(held, nest, cpu, parallel.contains(loop->id));
    return levels;
}

/// Finds the memories that a GPU's loops work on.
class GpuLevels {
public:
    GpuLevels(const Nest& nest, const Gpu& gpu, std::vector<Kernel> kernels)
        : m_nest(nest),
          m_gpu(gpu),
          m_kernels(std::move(kernels)),
          m_sites(nest),
          m_addresses(nest, AddressMap::kGpuAlignmentBytes),
          m_hasLaunch(hasLaunch(nest.body))
    {
    }

    /// Empty for a loop of the host that launches nothing.
    [[nodiscard]] std::optional<LoopLevel> levelOf(const Loop& loop) const
    {
        std::map<Space, std::set<ArrayId>> used;
        bool isOnDevice = false;
        bool copies = false;
        for (const Site& site : m_sites.all()) {
            if (!site.isInside(loop.id) || !runsOnDevice(site))
                continue;
            isOnDevice = true;
            const SiteAccess* buffer = ownBufferCopiedBy(site, loop);
            copies = copies || buffer != nullptr;
            for (const SiteAccess& access : site.accesses)
                if (buffer == nullptr || &access == buffer)
                    used[spaceOf(access.reference->array)].insert(access.reference->array);
        }
        if (!isOnDevice)
            return std::nullopt;
        if (used.contains(Space::Memory))
            return LoopLevel{msg("global"), 0, followedBy(globalSentence(loop), l2Sentence())};
        const Message staging =
            copies
                ? msg("Each iteration copies its tiles into place, and then works on the copies.")
                : Message();
        if (used.contains(Space::Shared))
            return LoopLevel{msg("shared"), 0.5,
                             followedBy(sharedSentence(loop, used[Space::Shared]), staging)};
        return LoopLevel{msg("registers"), 1,
                         followedBy(msg("Loop %1 works on each thread's own variables, which the "
                                        "compiler keeps in registers if it can.",
                                        code(loop.name)),
                                    staging)};
    }

private:
    [[nodiscard]] bool runsOnDevice(const Site& site) const
    {
        return !m_hasLaunch || std::ranges::any_of(site.loops, [](const Loop* loop) {
            return loop->launch.has_value();
        });
    }

    [[nodiscard]] Space spaceOf(ArrayId id) const
    {
        const Array& array = m_nest.arrays[id];
        if (array.space == Space::Shared)
            return Space::Shared;
        const bool isArgument = m_hasLaunch && array.space == Space::Register;
        const bool isOwned =
            std::ranges::any_of(m_kernels, [&](const Kernel& kernel) { return kernel.owns(id); });
        return isArgument || isOwned ? Space::Register : Space::Memory;
    }

    /// If the site fills or empties a buffer that lives for one iteration of the loop, its access
    /// to that buffer.
    [[nodiscard]] static const SiteAccess* ownBufferCopiedBy(const Site& site, const Loop& loop)
    {
        const Statement::Role role = site.statement ? site.statement->role : Statement::Role();
        if (role != Statement::Role::CopyIn && role != Statement::Role::CopyOut)
            return nullptr;
        const auto depth = std::ranges::find(site.loops, &loop) - site.loops.begin() + 1;
        const auto buffer = std::ranges::find_if(site.accesses, [&](const SiteAccess& access) {
            return access.scopeDepth == depth &&
                   access.isWrite == (role == Statement::Role::CopyIn);
        });
        return buffer == site.accesses.end() ? nullptr : &*buffer;
    }

    [[nodiscard]] Message sharedSentence(const Loop& loop, const std::set<ArrayId>& arrays) const
    {
        std::map<ArrayId, std::int64_t> bytes;
        for (const ArrayId array : arrays)
            bytes[array] = m_addresses.placementOf(array).sizeBytes;
        return msg("Loop %1 works on arrays in the block's shared memory (%2). A block may have "
                   "up to %3.",
                   code(loop.name), sharesOf(m_nest, bytes, 1),
                   bytesText(m_gpu.sharedBytesPerBlock));
    }

    [[nodiscard]] Message globalSentence(const Loop& loop) const
    {
        WorkingSet set = workingSetOf(m_sites, &loop, WhichIteration::First, m_gpu.sectorBytes);
        std::erase_if(set.lines,
                      [&](const auto& entry) { return spaceOf(entry.first) != Space::Memory; });
        if (!set.isExact || set.totalLines() == 0 || hasJumps(m_nest.body))
            return msg("Loop %1 accesses global memory. How much one iteration touches is not "
                       "known from the code alone.",
                       code(loop.name));
        return msg("Counted from the code: the first iteration of %1 touches %2 of sectors in "
                   "global memory (%3).",
                   code(loop.name), bytesText(set.totalLines() * m_gpu.sectorBytes),
                   sharesOf(m_nest, set.lines, m_gpu.sectorBytes));
    }

    [[nodiscard]] Message l2Sentence() const
    {
        std::int64_t bytes = 0;
        for (ArrayId id = 0; id < std::ssize(m_nest.arrays); ++id)
            if (spaceOf(id) == Space::Memory)
                bytes += m_addresses.placementOf(id).sizeBytes;
        return bytes <= m_gpu.l2Bytes
                   ? msg("All the arrays together (%1) fit in the L2 cache (%2).", bytesText(bytes),
                         bytesText(m_gpu.l2Bytes))
                   : msg("All the arrays together (%1) are too large for the L2 cache (%2).",
                         bytesText(bytes), bytesText(m_gpu.l2Bytes));
    }

    const Nest& m_nest;
    const Gpu& m_gpu;
    std::vector<Kernel> m_kernels;
    SiteTable m_sites;
    AddressMap m_addresses;
    bool m_hasLaunch;
};

Result<LoopLevels> levelsOn(const Gpu& gpu, const ModelInput& input, const Progress& progress)
{
    Result<std::vector<Kernel>> kernels = planKernels(*input.nest, gpu.warpLanes);
    if (!kernels)
        return failureOf(kernels);
    const GpuLevels finder(*input.nest, gpu, std::move(*kernels));
    std::vector<const Loop*> loops;
    forEach<Loop>(input.nest->body, [&](const Loop& loop) { loops.push_back(&loop); });
    LoopLevels levels{msg("Grey bands: the memory that one iteration works on")};
    for (std::size_t at = 0; at < loops.size(); ++at) {
        if (!progress.proceed(static_cast<double>(at) / static_cast<double>(loops.size())))
            return cancelled();
        if (const std::optional<LoopLevel> level = finder.levelOf(*loops[at]))
            levels.loops[loops[at]->id] = *level;
    }
    return levels;
}

Result<LoopLevels> levelsOn(const Accelerator& machine, const ModelInput& input, const Progress&)
{
    const auto run = prepareAcceleratorRun(input.nest, machine);
    if (!run)
        return failureOf(run);
    const std::vector<NestBand>& bands = (*run)->bands;
    LoopLevels levels{msg("Grey bands: the level that supplies the loop's data")};
    for (std::size_t at = 0; at < bands.size(); ++at) {
        const NestBand& band = bands[at];
        for (const NestBand::Line& line : band.lines)
            levels.loops[(*run)->mapping.loops[line.loop].id] = {
                band.title,
                static_cast<double>(at) / std::max(1.0, static_cast<double>(bands.size()) - 1),
                band.isSpatial ? msg("The iterations of %1 run side by side along %2. %3: %4.",
                                     code(line.name), line.axis, band.title, band.remark)
                               : msg("Each iteration of %1 takes its data from %2 (%3).",
                                     code(line.name), band.title, band.remark)};
    }
    return levels;
}

} // namespace

Result<LoopLevels> loopLevelsOf(const ModelInput& input, const Progress& progress)
{
    return input.cached<LoopLevels>(Effort::Exact, progress, [&](const Progress& own) {
        return std::visit([&](const auto& hardware) { return levelsOn(hardware, input, own); },
                          input.machine.hardware);
    });
}

} // namespace tilescope::inline model

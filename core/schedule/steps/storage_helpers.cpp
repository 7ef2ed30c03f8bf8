#include "core/schedule/steps/storage_helpers.h"

#include "core/schedule/jumps.h"
#include "core/schedule/target.h"

#include <algorithm>

namespace tilescope::inline schedule::inline steps {

std::vector<NamedArray> readArrays(StepReader& words, std::string_view until)
{
    std::vector<NamedArray> arrays;
    do {
        const ArrayId array = words.array();
        if (std::ranges::find(arrays, array, &NamedArray::id) != arrays.end())
            failAt(words.lastSpan(), msg("This array is named twice."));
        arrays.push_back({array, words.lastSpan()});
    } while (!words.atEnd() && !words.isNext(until));
    return arrays;
}

std::optional<LoopId> readScope(StepReader& words)
{
    if (!words.accept("root"))
        return words.loop();
    requireNoJumps(words.nest().body, words.lastSpan());
    return std::nullopt;
}

ArrayId arrayIn(const Nest& nest, const Region& region, const NamedArray& named)
{
    const UseTable table(nest);
    bool isDeclaredInside = false;
    // A buffer comes after the array that it stands for.
    std::vector<bool> standsIn(nest.arrays.size());
    for (ArrayId array = named.id; array < std::ssize(nest.arrays); ++array) {
        const std::optional<ArrayId> source = nest.arrays[array].copyOf;
        standsIn[array] = array == named.id || (source && standsIn[*source]);
        if (!standsIn[array] || table.of(array, region).empty())
            continue;
        if (!region.declares(array))
            return array;
        isDeclaredInside = true;
    }
    const MessageArgument name = code(nest.arrays[named.id].name);
    if (isDeclaredInside)
        failAt(named.span, msg("%1 is declared further in than this.", name),
               msg("Name a loop that lies inside its declaration."));
    if (region.outer.empty())
        failAt(named.span, msg("%1 is not used here.", name));
    failAt(named.span, msg("Nothing inside %1 uses %2.", code(region.outer.back()->name), name),
           msg("Name a loop around its uses."));
}

std::optional<ArrayId> bufferOf(const Nest& nest, ArrayId named)
{
    if (nest.arrays[named].copyOf)
        return named;
    std::optional<ArrayId> found;
    for (ArrayId id = named + 1; id < std::ssize(nest.arrays); ++id)
        if (nest.originalOf(id) == named && (!found || nest.arrays[id].space != Space::Register))
            found = id;
    return found;
}

Dim3 blockDimAround(const Nest& nest, std::span<const Loop* const> loops, const Gpu& gpu)
{
    const auto root = std::ranges::find_if(loops, [](auto* l) { return isBoundToGpu(*l); });
    for (const Kernel& kernel : planKernels(nest, gpu.warpLanes).value_or(std::vector<Kernel>()))
        if (kernel.placements.contains((*root)->id))
            return kernel.block;
    return {1, 1, 1};
}

void requireCpuOrGpu(const StepContext& context)
{
    if (targetOf(context.machine).isSpatial)
        failAt(context.words.lastSpan(),
               msg("This step is for a CPU or a GPU: an accelerator moves its tiles and adds "
                   "up its sums by itself."),
               msg("Use %1 and %2, and describe the rest in the machine.", code("stage"),
                   code("bind")));
}

bool hasBinding(std::span<const Loop* const> loops, std::string_view level)
{
    return std::ranges::any_of(loops, [level](const Loop* loop) {
        return isBoundToGpu(*loop) && loop->binding.level == level;
    });
}

bool hasThreads(std::span<const Loop* const> loops)
{
    return hasBinding(loops, "thread") || hasBinding(loops, "warp");
}

Space naturalSpaceOf(const Region& region)
{
    if (hasThreads(region.outer))
        return Space::Register;
    return hasBinding(region.outer, "block") ? Space::Shared : Space::Memory;
}

} // namespace tilescope::inline schedule::inline steps

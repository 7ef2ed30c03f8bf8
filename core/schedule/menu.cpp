#include "core/schedule/dependence/prover.h"
#include "core/schedule/driver.h"
#include "core/schedule/target.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <bit>
#include <fmt/format.h>

namespace tilescope::inline schedule {
namespace {

/// The first loop directly inside, looking through `if`s.
const Loop* childOf(const Loop& loop)
{
    const Loop* child = nullptr;
    forEach<Loop>(loop.body, [&](const Loop& inner) {
        if (!child && inner.form != Loop::Form::Once)
            child = &inner;
    });
    return child;
}

/// The first loop that starts after this one has ended.
const Loop* followerOf(const Nest& nest, const Loop& loop)
{
    const Loop* follower = nullptr;
    bool isPast = false;
    forEach<Loop>(nest.body, [&](const Loop& other) {
        if (isPast && !follower && !findLoop(loop.body, other.id))
            follower = &other;
        isPast |= other.id == loop.id;
    });
    return follower;
}

/// A power of two near the square root of the trip count, which gives several tiles of useful size.
std::int64_t tileSizeFor(std::int64_t trips)
{
    return std::clamp(1 << std::min<int>(std::bit_width<std::uint64_t>(trips) / 2, 5), 2, 32);
}

void addRearrangements(const Nest& nest, const Loop& loop, std::vector<std::string>& steps)
{
    const std::string label = loopLabel(nest, loop.id);
    const std::int64_t trips = mostTrips(loop, loopRanges(nest));
    const std::int64_t size = tileSizeFor(trips);
    const Loop* child = childOf(loop);
    if (trips > 2)
        steps.push_back(fmt::format("split {0} {1} {2}o {2}i", label, size, loop.name));
    if (child) {
        const std::string inner = loopLabel(nest, child->id);
        if (trips > 2)
            steps.push_back(fmt::format("tile {} {} by {}", label, inner, size));
        steps.push_back(fmt::format("reorder {} {}", inner, label));
        steps.push_back(fmt::format("collapse {} {} {}{}", label, inner, loop.name, child->name));
        steps.push_back(fmt::format("unroll_and_jam {} {}", label, std::min<int>(size, 4)));
    }
    if (const std::vector<const Loop*> line = loopsDownTo(nest, loop.id); line.size() > 1) {
        const std::string outer = loopLabel(nest, line[line.size() - 2]->id);
        steps.push_back(fmt::format("reorder {} {}", label, outer));
        steps.push_back(fmt::format("skew {} by {} 1", label, outer));
    }
    if (const Loop* follower = followerOf(nest, loop))
        steps.push_back(fmt::format("fuse {} {}", label, loopLabel(nest, follower->id)));
    if (std::ranges::count_if(loop.body, [](const Node& node) { return !node.as<Declare>(); }) > 1)
        steps.push_back("fission " + label);
    steps.push_back("reverse " + label);
    steps.push_back(fmt::format("shift {} 1", label));
    constexpr std::int64_t kShortLoop = 16;
    if (loop.unroll == 1)
        steps.push_back("unroll " + label + (trips <= kShortLoop ? "" : " 4"));
}

/// The levels where `stage` can keep a tile on this machine, each as the step's last words.
std::vector<std::string> buffersOf(const Target& target)
{
    std::vector<std::string> buffers(target.levels.empty() ? 1 : target.levels.size() - 1);
    for (std::size_t level = 0; level + 1 < target.levels.size(); ++level)
        buffers[level] = " in " + target.levels[level];
    return buffers;
}

void addPlacements(const Nest& nest, const Loop& loop, const Target& target,
                   std::vector<std::string>& steps)
{
    const std::string label = loopLabel(nest, loop.id);
    if (loop.mode == Loop::Mode::Serial) {
        if (target.hasCpuThreads)
            steps.push_back("parallel " + label);
        if (!target.isSpatial && !childOf(loop))
            steps.push_back("vectorize " + label);
        for (const std::string& axis : target.usualAxes)
            steps.push_back(fmt::format("bind {} {}", label, axis));
    }
    if (!childOf(loop))
        return;
    for (const ArrayId id : arraysUsedBy({loop}))
        if (const Array& array = nest.arrays[id]; !array.isLocal && !array.isScalar())
            for (const std::string& buffer : buffersOf(target))
                steps.push_back(fmt::format("stage {} at {}{}", array.name, label, buffer));
}

} // namespace

std::vector<std::string> legalStepsAt(const Nest& nest, LoopId loop, const Parameters& parameters,
                                      const Machine& machine, const Progress& progress)
{
    const Loop* chosen = findLoop(nest.body, loop);
    if (!chosen || chosen->form != Loop::Form::Counted || hasLaunch(nest.body))
        return {};
    std::vector<std::string> steps;
    addRearrangements(nest, *chosen, steps);
    addPlacements(nest, *chosen, targetOf(machine), steps);

    Prover prover(progress);
    const Driver driver(parameters, machine, &prover);
    const auto shared = std::make_shared<const Nest>(nest);
    try {
        std::erase_if(steps,
                      [&](const std::string& step) { return !driver.allows({step}, shared); });
    } catch (const ProofCancelled&) {
        return {};
    }
    return steps;
}

} // namespace tilescope::inline schedule

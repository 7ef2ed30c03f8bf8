#include "core/schedule/target.h"

#include "core/schedule/machine_limits.h"

namespace tilescope::inline schedule {

namespace {

void addAxes(Target& target, const std::string& spelling, const std::string& level, int count)
{
    for (int axis = 0; axis < count; ++axis)
        target.axes.emplace_back(nameOf({spelling, axis}), Binding{level, axis});
}

Target spatialTargetOf(const Accelerator& accelerator)
{
    Target target{.isSpatial = true};
    for (const BufferLevel& level : accelerator.levels) {
        target.levels.push_back(level.name);
        if (level.fanoutX > 1 || level.fanoutY > 1)
            addAxes(target, level.name, level.name, 2);
        for (const int axis : {0, 1}) {
            if (level.fanout(axis) > 1)
                target.usualAxes.push_back(nameOf({level.name, axis}));
            for (std::int64_t length = level.fanout(axis); length > 1; length /= 2)
                target.boundLengths.insert(length);
        }
    }
    if (target.axes.size() == 2)
        addAxes(target, "pe", std::string(target.axes.front().second.level), 2);
    return target;
}

} // namespace

Target targetOf(const Machine& machine)
{
    if (const auto* accelerator = machine.as<Accelerator>())
        return spatialTargetOf(*accelerator);
    // Loops may be bound to a GPU's axes on any computer.
    Target target{.boundLengths = {256, 32, 16, 8, 4, 2}, .lineBytes = gpuOf(machine).sectorBytes};
    addAxes(target, "block", "block", 3);
    addAxes(target, "warp", "warp", 2);
    addAxes(target, "thread", "thread", 3);
    if (const auto* cpu = machine.as<Cpu>()) {
        target.hasCpuThreads = true;
        if (!cpu->levels.empty())
            target.lineBytes = cpu->levels.front().lineBytes;
    } else {
        target.usualAxes = {"block.x", "block.y", "thread.x", "thread.y"};
        target.levels = {"shared", "register", "memory"};
    }
    return target;
}

} // namespace tilescope::inline schedule

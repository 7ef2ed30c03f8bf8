#include "app/cli/machine_options.h"
#include "app/cli/simulate.h"
#include "core/base/text.h"

namespace tilescope::inline cli {
namespace {

class OccupancyCommand : public Command {
public:
    Options options() override
    {
        const Options own{
            {"--threads", "T", msg("Threads in a block."), &m_needs.threads, true},
            {"--registers", "R", msg("Registers of each thread."), &m_needs.registers},
            {"--shared", "BYTES", msg("Shared memory of a block."), &m_needs.sharedBytes},
        };
        return m_machine.options(msg("A GPU preset or a machine file; h100 if left out.")) + own;
    }

    Result<void> run(Terminal& terminal) override
    {
        const Result<Machine> machine = m_machine.read();
        if (!machine)
            return failureOf(machine);
        const Gpu* gpu = machine->as<Gpu>();
        if (gpu == nullptr)
            return badInput({}, msg("The machine %1 is not a GPU.", code(m_machine.name())),
                            msg("Try %1.", code("-m h100")));
        if (m_needs.threads < 1)
            return badInput({}, msg("A block has at least 1 thread, not %1.", m_needs.threads));
        if (m_needs.registers < 0 || m_needs.sharedBytes < 0)
            return badInput({}, msg("Registers and shared memory cannot be negative."));

        const Occupancy occupancy = occupancyOf(m_needs, *gpu);
        terminal.printJson(jsonOf(occupancy));
        printOccupancy(occupancy, m_needs, *gpu, terminal);
        // Zero blocks is a valid answer, as it is from CUDA's own occupancy function.
        if (const Result<void> launchable = checkLaunchable(m_needs, *gpu); !launchable)
            terminal.note(launchable.error().message);
        return {};
    }

private:
    MachineOptions m_machine{"h100"};
    BlockNeeds m_needs;
};

} // namespace

Json jsonOf(const Occupancy& occupancy)
{
    Json limits = Json::object();
    for (const Occupancy::Limit& limit : occupancy.limits)
        limits[keyOf(limit.resource)] = limit.blocks;
    return {{"blocks_per_sm", occupancy.blocksPerSm()},
            {"warps_per_sm", occupancy.warpsPerSm()},
            {"occupancy", occupancy.share()},
            {"limit", keyOf(occupancy.limits.front().resource)},
            {"limits", limits}};
}

void printOccupancy(const Occupancy& occupancy, const BlockNeeds& needs, const Gpu& gpu,
                    Terminal& terminal)
{
    terminal.print(msg("%1: %2 of %3 warp slots. Blocks per SM: %4.", headlineOf(occupancy),
                       occupancy.warpsPerSm(), occupancy.warpSlots, occupancy.blocksPerSm()));
    Terminal::Table table{{localText(msg("  resource")), localText(msg("blocks that it allows"))}};
    for (const Occupancy::Limit& limit : occupancy.limits)
        table.push_back(
            {"  " + localText(describe(limit.resource, needs, gpu)), withCommas(limit.blocks)});
    terminal.printTable(table);
}

std::unique_ptr<Command> occupancyCommand()
{
    return std::make_unique<OccupancyCommand>();
}

} // namespace tilescope::inline cli

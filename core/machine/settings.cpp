#include "core/machine/settings.h"

namespace tilescope::inline machine {
namespace {

using Settings = std::vector<MachineSetting>;
using enum MachineSetting::Step;

std::vector<MachineSetting::Choice> yesOrNo()
{
    return {{"true", msg("yes")}, {"false", msg("no")}};
}

Settings cacheSettings()
{
    return {
        {"name", msg("Name"), msg("What charts and results call this level.")},
        {"size", msg("Size"), msg("Bytes, or a size such as 32 KiB."), Double},
        {"line", msg("Line, bytes"), msg("What one miss brings in. A power of two."), Double},
        {"ways", msg("Ways"),
         msg("Lines in each set: 1 is direct-mapped, and \"full\" is fully associative."), Double},
        {"replace",
         msg("Replacement"),
         msg("Which line of a full set is evicted."),
         None,
         {{"lru", msg("LRU")},
          {"plru", msg("tree PLRU")},
          {"fifo", msg("FIFO")},
          {"random", msg("random")}}},
        {"inclusion",
         msg("Inclusion"),
         msg("An exclusive level holds only the lines that the level inside it has evicted."),
         None,
         {{"non-inclusive", msg("non-inclusive")}, {"exclusive", msg("exclusive")}}},
        {"write",
         msg("Writes go"),
         msg("Back when their line is evicted, or through to the next level at once."),
         None,
         {{"back", msg("back")}, {"through", msg("through")}}},
        {"write_allocate", msg("Allocate on write"),
         msg("Whether a write that misses brings its line in."), None, yesOrNo()},
        {"prefetch",
         msg("Prefetcher"),
         msg("Fetches lines before they are asked for."),
         None,
         {{"none", msg("none")}, {"next-line", msg("next line")}, {"stride", msg("stride")}}},
        {"private", msg("One per core"),
         msg("A write by one core takes the line from the others' caches."), None, yesOrNo()},
        {"copies", msg("Number of caches"),
         msg("Unless each core has its own: how many groups of cores have one each."), Count},
        {"latency_cycles", msg("Latency, cycles"), msg("The wait for a hit in this level."), Count},
        {"bytes_per_cycle", msg("Bytes a cycle"), msg("What it can hand inwards."), Double},
    };
}

Settings bufferSettings()
{
    const std::vector<MachineSetting::Choice> deliveries{{"unicast", msg("unicast")},
                                                         {"multicast", msg("multicast")},
                                                         {"broadcast", msg("broadcast")}};
    const Message delivery = msg("Unicast sends each copy its own words. Multicast lets any copies "
                                 "share a read. Broadcast reaches all copies on the axis alike.");
    const Message fanout = msg("Copies of the level inside this one, or of the multiplier.");
    const Message reduces = msg("Whether the network adds up partial sums along the axis.");
    return {
        {"name", msg("Name"), msg("What the steps stage and bind call this level.")},
        {"words", msg("Words"), msg("What one copy holds."), Double, {}, msg("unlimited")},
        {"word_bits",
         msg("Word, bits"),
         msg("If empty, a word holds one element of any type."),
         Double,
         {},
         msg("one element")},
        {"energy_pj", msg("Energy, pJ a word"), msg("For one read or one write."), Double},
        {"bandwidth",
         msg("Words a cycle"),
         msg("What one copy can exchange with the levels inside it."),
         Double,
         {},
         msg("unlimited")},
        {"double_buffer", msg("Double-buffered"),
         msg("Takes in its next tiles while these are used, and needs room for both."), None,
         yesOrNo()},
        {"fanout.x", msg("Fan-out along x"), fanout, Count},
        {"fanout.y", msg("Fan-out along y"), fanout, Count},
        {"network.x", msg("Network along x"), delivery, None, deliveries},
        {"network.y", msg("Network along y"), delivery, None, deliveries},
        {"reduce.x", msg("Adds along x"), reduces, None, yesOrNo()},
        {"reduce.y", msg("Adds along y"), reduces, None, yesOrNo()},
        {"systolic", msg("Systolic"),
         msg("Words pass from neighbour to neighbour, so the array takes time to fill and drain."),
         None, yesOrNo()},
    };
}

Settings cpuSettings()
{
    return {
        {"cores", msg("Cores"), msg("They share the iterations of a parallel loop."), Count},
        {"dram_latency_cycles", msg("DRAM latency, cycles"),
         msg("The wait for a miss in the last level."), Double},
        {"clock_ghz", msg("Clock, GHz"), msg("Turns cycles into time."), Count},
        {"dram_bytes_per_cycle", msg("DRAM bytes a cycle"), msg("For all cores together."), Double},
        {"vector_bytes", msg("Vector, bytes"), msg("The width of a SIMD register."), Double},
    };
}

Settings gpuSettings()
{
    const Message occupancy = msg("One of the limits on occupancy.");
    return {
        {"warp_lanes", msg("Lanes in a warp"), msg("Threads that make one request."), Double},
        {"sector", msg("Sector, bytes"), msg("The unit in which global memory moves."), Double},
        {"banks", msg("Banks"), msg("Of shared memory. Each serves one word a wavefront."), Double},
        {"bank_width", msg("Bank width, bytes"), msg("The word of one bank."), Double},
        {"sms", msg("Multiprocessors (SMs)"), msg("Each runs whole blocks."), Count},
        {"l2", msg("L2 cache"), msg("Shared by all SMs. It decides the traffic to DRAM."), Double},
        {"threads_per_block", msg("Threads a block"), msg("A larger block is refused."), Double},
        {"shared_per_block", msg("Shared memory a block"), msg("More is refused."), Double},
        {"warps_per_sm", msg("Warps an SM"), occupancy, Double},
        {"blocks_per_sm", msg("Blocks an SM"), occupancy, Double},
        {"registers_per_sm", msg("Registers an SM"), occupancy, Double},
        {"shared_per_sm", msg("Shared memory an SM"), occupancy, Double},
        {"schedulers_per_sm", msg("Schedulers an SM"),
         msg("Each has an equal share of the registers."), Count},
        {"registers_per_thread", msg("Registers a thread"), msg("More spill to memory."), Count},
        {"register_granule", msg("Register granule"),
         msg("A warp's registers come in multiples of this."), Double},
        {"shared_granule", msg("Shared granule, bytes"),
         msg("A block's shared memory comes in multiples of this."), Double},
        {"shared_reserved", msg("Reserved shared memory"),
         msg("What the driver adds to each block's."), Double},
    };
}

} // namespace

Settings levelSettingsOf(const Machine& machine)
{
    if (machine.as<Gpu>())
        return {};
    return machine.as<Cpu>() ? cacheSettings() : bufferSettings();
}

Settings overallSettingsOf(const Machine& machine)
{
    if (machine.as<Accelerator>())
        return {{"mac_energy_pj", msg("Multiply-add, pJ"), msg("The energy of one."), Double}};
    return machine.as<Cpu>() ? cpuSettings() : gpuSettings();
}

} // namespace tilescope::inline machine

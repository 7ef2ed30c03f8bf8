#include "core/machine/presets.h"
#include "core/model/accelerator/flatten.h"
#include "core/parse/parser.h"
#include "core/search/plans/plans.h"
#include "tests/bench/bench.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope {
namespace {

Accelerator acceleratorNamed(std::string_view name)
{
    return *presetMachine(name).value().as<Accelerator>();
}

Nest nestOf(const Layer::Shape& shape)
{
    return require(parseProgram(programOf(shape))).nest;
}

void mapperSpeed()
{
    const Network network = builtInNetwork("resnet18").value();
    const Accelerator eyeriss = acceleratorNamed("eyeriss");
    const Nest layer = nestOf(network.layers[1].shape);
    MapperResult found;
    const double searching =
        cpuSecondsOf([&] { found = require(searchMappings(layer, eyeriss, {.budget = 300'000})); });

    const Machine machine{"eyeriss", eyeriss};
    const Scheduled scheduled = require(
        applySchedule(layer, planOf(found.best.mapping, layer, eyeriss).schedule, {}, machine));
    constexpr int kRepeats = 1000;
    std::int64_t macs = 0;
    const double counting = cpuSecondsOf([&] {
        for (int repeat = 0; repeat < kRepeats; ++repeat)
            macs = countAccelerator(require(flatten(*scheduled.nest, eyeriss)), eyeriss).macs;
    });
    const double mapping = cpuSecondsOf([&] { require(planNetwork(network, eyeriss)); });

    fmt::print("On eyeriss, one core:\n");
    fmt::print(
        "  a scheduled ResNet layer of {} multiply-adds counted in {:.3f} ms (target: under 1)\n",
        macs, 1000 * counting / kRepeats);
    fmt::print("  {:.0f} valid mappings a second (target: 100000)\n", found.evaluated / searching);
    fmt::print("  ResNet-18's {} layers mapped in {:.2f} s (target: 10)\n", network.layers.size(),
               mapping);
}

/// The search gets a tenth of the valid mappings at most, and never more than its usual budget.
void mapperOptimum()
{
    fmt::print("{:34} {:>9} {:>7}  search / optimum: {:>7} {:>7} {:>7}\n", "", "valid", "tried",
               "energy", "cycles", "product");
    const std::vector<std::tuple<std::string, Layer::Shape, std::string>> cases{
        {"8x6x4 multiply", {1, 4, 6, 8}, "toy-systolic"},
        {"5x3x3 multiply", {1, 3, 3, 5}, "toy-accelerator"},
        {"12x2x4 multiply", {1, 4, 2, 12}, "toy-accelerator"},
        {"1-D convolution", {1, 1, 2, 10, 1, 3}, "toy-accelerator"}};
    for (const auto& [name, shape, preset] : cases) {
        const Nest nest = nestOf(shape);
        const Accelerator machine = acceleratorNamed(preset);
        const MapperResult all = require(searchMappings(nest, machine, {.budget = 100'000'000}));
        const std::int64_t budget = std::min(all.evaluated / 10, MapperOptions().budget);
        fmt::print("{:34} {:>9} {:>7} {:18}", fmt::format("{}, {}", name, preset), all.evaluated,
                   budget, "");
        for (const Objective objective : kObjectives) {
            const auto valueOf = [&](const CostedMapping& each) {
                return each.cost.valueFor(objective);
            };
            const MapperResult some =
                require(searchMappings(nest, machine, {.objective = objective, .budget = budget}));
            fmt::print(" {:7.4f}",
                       valueOf(some.best) / valueOf(std::ranges::min(all.front, {}, valueOf)));
        }
        fmt::print("\n");
    }
}

} // namespace

TILESCOPE_BENCHMARK("mapper-speed", mapperSpeed)
TILESCOPE_BENCHMARK("mapper-optimum", mapperOptimum)

} // namespace tilescope

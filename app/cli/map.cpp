#include "app/cli/machine_options.h"
#include "app/cli/search_options.h"
#include "core/base/os/interruption.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"

namespace tilescope::inline cli {
namespace {

Json layerJson(const LayerPlans& layer)
{
    Json entry = planJson(layer.best);
    entry["name"] = layer.layer.name;
    entry["program"] = layer.program;
    if (!layer.byDataflow.empty())
        entry["dataflows"] = Json::array();
    for (const auto& [dataflow, plan] : layer.byDataflow)
        if (plan)
            entry["dataflows"].emplace_back(planJson(*plan))["name"] = keyOf(dataflow);
    return entry;
}

void printNetwork(const NetworkPlans& plans, std::size_t layerCount, Terminal& terminal)
{
    terminal.printJson({{"objective", keyOf(plans.objective)},
                        {"layers", jsonArray(plans.layers, layerJson)},
                        {"complete", plans.layers.size() == layerCount},
                        {"cycles", plans.total().cycles},
                        {"energy_pj", plans.total().energyPj}});

    Terminal::Table table{localTexts({msg("layer"), msg("dataflow"), msg("multiply-adds"),
                                      msg("cycles"), msg("PEs busy"), msg("energy")})};
    const std::vector<DataflowPlan>& compared = plans.layers.front().byDataflow;
    for (const DataflowPlan& each : compared)
        table[0].emplace_back(keyOf(each.dataflow));
    for (const LayerPlans& layer : plans.layers) {
        const AcceleratorCounts& counts = layer.best.counts;
        table.push_back({layer.layer.name, std::string(keyOf(layer.best.dataflow)),
                         withCommas(counts.macs), withCommas(counts.cycles),
                         percentText(counts.utilization), energyText(counts.energyPj)});
        for (std::size_t at = 0; at < compared.size(); ++at)
            table.back().push_back(layer.relativeCostOf(at, plans.objective)
                                       ? timesText(*layer.relativeCostOf(at, plans.objective))
                                       : "-");
    }
    terminal.printTable(table, 2);
    terminal.write("\n");
    if (plans.layers.size() < layerCount)
        terminal.print(msg("The search was interrupted. These figures cover only the first %1 of "
                           "%2 layers.",
                           plans.layers.size(), layerCount));
    terminal.print(msg("Simulated in all: %1 cycles and %2.", withCommas(plans.total().cycles),
                       energyText(plans.total().energyPj)));
    for (std::size_t at = 0; at < compared.size(); ++at) {
        if (const std::optional<double> price = plans.relativeCostOf(at))
            terminal.print(msg("%1 for every layer costs %2 the %3.",
                               titleOf(compared[at].dataflow), timesText(*price),
                               titleOf(plans.objective)));
    }
}

class Map : public Command {
public:
    Options options() override
    {
        const Options own{
            {"network", "NETWORK",
             msg("A SCALE-Sim layer table, or one of %1.", joined(builtInNetworks(), ", ")),
             &m_network, true},
            {"--compare", "", msg("Also find each dataflow's best for each layer."), &m_compares},
        };
        return own +
               m_machine.options(msg("An accelerator's preset or file (eyeriss by default).")) +
               m_search.options();
    }

    Result<void> run(Terminal& terminal) override
    {
        const Result<MapperOptions> options = m_search.read();
        if (!options)
            return failureOf(options);
        if (options->dataflow && m_compares)
            return badInput({},
                            msg("%1 searches every dataflow, so it cannot go with %2.",
                                code("--compare"), code("--dataflow")),
                            msg("Leave one of them out."));
        const Result<Machine> machine = m_machine.read();
        if (!machine)
            return failureOf(machine);
        const auto* accelerator = machine->as<Accelerator>();
        if (accelerator == nullptr)
            return needsAccelerator(msg("Networks are mapped onto accelerators, and %1 is not one.",
                                        code(m_machine.name())));
        terminal.setLocator([this](Span span) {
            return span.text == Span::Text::None ? Terminal::Place()
                                                 : Terminal::Place{m_network, span};
        });
        const Result<Network> network = loadNetwork(m_network);
        if (!network)
            return failureOf(network);
        const Result<NetworkPlans> plans = plan(*network, *accelerator, *options, terminal);
        if (!plans)
            return failureOf(plans);
        printNetwork(*plans, network->layers.size(), terminal);
        return {};
    }

private:
    /// Ctrl-C stops the search after the current layer, and keeps the layers that are done.
    Result<NetworkPlans> plan(const Network& network, const Accelerator& accelerator,
                              const MapperOptions& options, Terminal& terminal) const
    {
        const os::Interruption interruption;
        std::optional<NetworkPlans> kept;
        const auto onLayer = [&](const NetworkPlans& soFar) {
            if (interruption.hasHappened())
                kept = soFar;
        };
        const Progress bar = terminal.progress(msg("Mapping"));
        Result<NetworkPlans> plans =
            planNetwork(network, accelerator, {options, m_compares, onLayer},
                        Progress([&](double share) { return bar.proceed(share) && !kept; }));
        return kept ? *kept : plans;
    }

    SearchOptions m_search;
    std::string m_network;
    MachineOptions m_machine{"eyeriss"};
    bool m_compares = false;
};

} // namespace

std::unique_ptr<Command> mapCommand()
{
    return std::make_unique<Map>();
}

} // namespace tilescope::inline cli

#include "app/cli/search_options.h"

#include "core/base/yaml/keys.h"
#include "core/experiment/wording.h"

namespace tilescope::inline cli {
namespace {

template <typename Kind, std::size_t Count>
Result<Kind> kindNamed(const Yaml& word, const std::array<Kind, Count>& kinds)
{
    return readChoice(word, namesOf(kinds, [](Kind kind) { return keyOf(kind); }))
        .map([&](std::size_t place) { return kinds[place]; });
}

} // namespace

Options SearchOptions::options()
{
    return {{"--objective", "NAME", msg("Minimise energy, cycles or their product (the default)."),
             &m_objective},
            {"--dataflow", "NAME", msg("Search one dataflow, such as weight-stationary."),
             &m_dataflow}};
}

Result<MapperOptions> SearchOptions::read() const
{
    MapperOptions options;
    Result<void> done =
        assign(options.objective, kindNamed(optionValue("--objective", m_objective), kObjectives));
    if (done && namesDataflow())
        done = assign(options.dataflow,
                      kindNamed(optionValue("--dataflow", m_dataflow), kStationaryDataflows));
    return done.map([&] { return options; });
}

Json planJson(const MapperPlan& plan)
{
    return {{"macs", plan.counts.macs},          {"cycles", plan.counts.cycles},
            {"energy_pj", plan.counts.energyPj}, {"utilization", plan.counts.utilization},
            {"dataflow", keyOf(plan.dataflow)},  {"schedule", plan.schedule}};
}

Failure needsAccelerator(const Message& what)
{
    return badInput({}, what,
                    msg("Choose one with %1, or write %2 in a machine file.", code("-m eyeriss"),
                        code("kind: accelerator")));
}

} // namespace tilescope::inline cli

#include "core/schedule/dependence/witness.h"

#include "core/base/text.h"

#include <algorithm>

namespace tilescope::inline schedule::inline dependence {
namespace {

std::vector<std::string> coordinateNamesOf(const Site& site)
{
    if (site.statement && !site.statement->originNames.empty())
        return site.statement->originNames;
    std::vector<std::string> names;
    for (const Loop* loop : site.loops)
        if (loop->form == Loop::Form::Counted)
            names.push_back(loop->name);
    return names;
}

} // namespace

std::vector<Index> coordinatesOf(const Site& site)
{
    std::vector<Index> coordinates;
    if (site.statement && !site.statement->originNames.empty()) {
        coordinates = site.statement->origin;
        coordinates.resize(site.statement->originNames.size());
    } else {
        for (const Loop* loop : site.loops)
            if (loop->form == Loop::Form::Counted)
                coordinates.push_back(Index::variable(loop->id));
    }
    return coordinates;
}

std::vector<std::int64_t> variablesAt(const Site& site, std::span<const std::int64_t> values)
{
    std::vector<std::int64_t> variables;
    for (std::size_t depth = 0; depth < site.loops.size(); ++depth) {
        const std::size_t id = site.loops[depth]->id;
        variables.resize(std::max(variables.size(), id + 1));
        variables[id] = values[depth];
    }
    return variables;
}

Witness::Instance instanceAt(const Site& site, std::span<const std::int64_t> values)
{
    Witness::Instance instance{.statement = site.statement ? site.statement->name : "if",
                               .loops = coordinateNamesOf(site)};
    const std::vector<std::int64_t> variables = variablesAt(site, values);
    for (const Index& coordinate : coordinatesOf(site))
        instance.iteration.push_back(coordinate.evaluate(variables));
    return instance;
}

std::string iterationText(const Witness::Instance& instance)
{
    std::vector<std::string> parts(instance.loops.size());
    for (std::size_t at = 0; at < parts.size(); ++at)
        parts[at] = instance.loops[at] + " = " + std::to_string(instance.iteration[at]);
    return joined(parts, ", ");
}

Message describe(const Witness::Instance& instance)
{
    if (instance.loops.empty())
        return verbatim(instance.statement);
    return msg("%1 at %2", instance.statement, code(iterationText(instance)));
}

} // namespace tilescope::inline schedule::inline dependence

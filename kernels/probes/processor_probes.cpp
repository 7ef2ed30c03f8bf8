// Probes of the processor, and of the computer around it.

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "kernels/probes/families.h"
#include "kernels/probes/readings.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline probes {
namespace {

std::vector<Figure> chainFigures(const Readings& readings)
{
    const Series rates = readings.curve("chains", 1, msg("billion additions a second"));
    const std::size_t best = std::ranges::max_element(rates.y) - rates.y.begin();
    return {{.kind = Figure::Kind::Lines,
             .title = msg("%1 independent chains run at %2 the speed of one",
                          std::llround(rates.x[best]), timesText(rates.y[best] / rates.y.front())),
             .subtitle = msg("doubles, without vectors"),
             .x = {msg("independent chains")},
             .y = {rates.name},
             .series = {rates}}};
}

std::vector<Figure> branchFigures(const Readings& readings)
{
    const Series shuffled = readings.curve("taken", 1, msg("shuffled values"));
    const Series sorted = readings.curve("taken", 2, msg("sorted values"));
    const std::size_t even = shuffled.x.size() / 2;
    return {{.kind = Figure::Kind::Lines,
             .title = msg("A branch that is a coin toss takes %1 as long as a predictable one",
                          timesText(shuffled.y[even] / sorted.y[even])),
             .subtitle = msg("one thread"),
             .x = {msg("percent of the branches taken")},
             .y = {msg("nanoseconds for each value")},
             .series = {shuffled, sorted,
                        readings.curve("taken", 3, msg("shuffled, without a branch"))}}};
}

std::vector<Figure> raceFigures(const Readings& readings)
{
    const Readings::Labels ways{{"race", msg("race")},
                                {"lock", msg("lock")},
                                {"atomic", msg("atomic")},
                                {"private", msg("a count each")}};
    Figure lost = readings.bars(ways, 0, msg("percent of the increments lost"));
    const double share = readings.last("race")[0] / 100;
    lost.title = share > 0 ? msg("The race loses %1 of the increments", percentText(share))
                           : msg("The race lost nothing this time");
    Figure cost = readings.bars(ways, 1, msg("nanoseconds for each increment"));
    const double own = readings.last("private")[1];
    cost.name = "cost";
    cost.title =
        msg("A lock takes %1 as long as a count each, and an atomic %2",
            timesText(readings.last("lock")[1] / own), timesText(readings.last("atomic")[1] / own));
    lost.subtitle = cost.subtitle =
        readings.threads() == 1 ? msg("one thread") : msg("%1 threads", readings.threads());
    return {lost, cost};
}

/// A hardware part's name, and the label beside it.
std::pair<Message, Message> wordsForPart(const Reading& part)
{
    const std::int64_t count = std::llround(part[1]);
    if (part.name == "processor")
        return {msg("Processor"), count == 1 ? msg("one core") : msg("%1 cores", count)};
    if (part.name == "memory")
        return {msg("Memory"), verbatim(bytesText(count))};
    const Message link =
        part[1] > 0 ? msg("PCIe link of %1 GB/s", roundedText(part[1])) : Message();
    return {part.name == "computer"  ? msg("Computer")
            : part.name == "root"    ? msg("PCIe root")
            : part.name == "switch"  ? msg("PCIe switch")
            : part.name == "gpu"     ? msg("GPU %1", part.word)
            : part.name == "network" ? msg("Network %1", part.word)
                                     : msg("Storage %1", part.word),
            link};
}

std::vector<Figure> topologyFigures(const Readings& readings)
{
    Figure tree{.kind = Figure::Kind::Tree,
                .subtitle = msg("as hwloc finds it"),
                .x = {msg("part")},
                .y = {msg("joined to")},
                .series = {{msg("parts")}}};
    Series& parts = tree.series.front();
    std::vector<double> ancestors{-1};
    for (const Reading& part : readings.all()) {
        const auto depth = static_cast<std::size_t>(part[0]);
        const auto [name, label] = wordsForPart(part);
        parts.y.push_back(ancestors.at(depth));
        parts.x.push_back(static_cast<double>(parts.x.size()));
        parts.labels.push_back(label);
        tree.x.categories.push_back(name);
        ancestors.resize(depth + 1);
        ancestors.push_back(parts.x.back());
    }
    tree.y.categories = tree.x.categories;

    const std::vector<Reading> gpus = readings.named("gpu");
    double fastest = 0;
    for (const Reading& gpu : gpus)
        fastest = std::max(fastest, gpu[1]);
    const std::size_t processors = readings.named("processor").size();
    const Message host = processors <= 1 ? msg("One processor") : msg("%1 processors", processors);
    const Message found = gpus.empty()       ? msg("%1, and no GPU on PCIe", host)
                          : gpus.size() == 1 ? msg("%1 and one GPU", host)
                                             : msg("%1 and %2 GPUs", host, gpus.size());
    tree.title =
        fastest > 0 ? msg("%1, linked at up to %2 GB/s", found, roundedText(fastest)) : found;
    return {tree};
}

} // namespace

std::vector<ProbeKind> processorProbes()
{
    using enum ProbeKind::Need;
    return {
        {"topology",
         msg("PCIe topology"),
         msg("Draws how the processors, their memories, and the GPUs and other devices are joined. "
             "Devices under one switch share its link."),
         {},
         {Compiler, Hwloc},
         topologyFigures},
        {"chains",
         msg("Dependent instructions"),
         msg("Does the same additions as one chain, in which each waits for the last, and as "
             "several independent chains, which the core's pipelines can overlap."),
         msg("Every total is exact."),
         {Compiler},
         chainFigures},
        {"branch",
         msg("Branch prediction"),
         msg("Sums the values below a limit. The core guesses each branch and runs ahead, which "
             "works on sorted values and fails on shuffled ones."),
         msg("All three ways give the same sums."),
         {Compiler},
         branchFigures},
        {"race",
         msg("Race, lock and atomic"),
         msg("Threads add to one counter: unguarded, under a lock, with an atomic instruction, and "
             "each in a count of its own."),
         msg("Only the race lost any increment."),
         {Compiler, OpenMp},
         raceFigures},
    };
}

} // namespace tilescope::inline probes

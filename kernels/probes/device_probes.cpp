// Probes of what happens inside one GPU.

#include "core/base/text.h"
#include "core/experiment/outcome/report.h"
#include "core/experiment/wording.h"
#include "kernels/probes/families.h"
#include "kernels/probes/readings.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline probes {
namespace {

std::vector<Figure> spaceFigures(const Readings& readings)
{
    Figure figure = readings.bars({{"shared", msg("shared")},
                                   {"constant", msg("constant")},
                                   {"local", msg("local, in L1")},
                                   {"l1", msg("global, in L1")},
                                   {"texture", msg("texture, in L1")},
                                   {"l2", msg("global, in L2")},
                                   {"dram", msg("global, in DRAM")},
                                   {"host", msg("the host's, pinned")}},
                                  0, msg("cycles for a load and its address"));
    figure.title =
        msg("A load waits %1 cycles for shared memory, and %2 for DRAM",
            roundedText(readings.last("shared")[0]), roundedText(readings.last("dram")[0]));
    figure.subtitle = msg("one thread");
    return {figure};
}

std::vector<Figure> fenceFigures(const Readings& readings)
{
    const Readings::Labels ways{{"none", msg("no fence")},
                                {"producer", msg("the producer's fence only")},
                                {"volatile", msg("volatile, and no fence")},
                                {"both", msg("both fences")}};
    const Reading none = readings.last("none");
    const Reading both = readings.last("both");
    Figure stale = readings.bars(ways, 0, msg("stale messages"));
    stale.title = none[0] == 0
                      ? msg("No message was stale this time, though only fences promise it")
                      : msg("Without fences %1 of the messages are stale, and with both %2",
                            percentText(none[0] / none[1]), percentText(both[0] / both[1]));
    stale.subtitle = msg("of %1", withCommas(std::llround(none[1])));
    Figure cost = readings.bars(ways, 2, msg("nanoseconds"), 1e9);
    cost.name = "cost";
    cost.title = msg("An exchange takes %1 with both fences, and %2 with none",
                     secondsText(both[2]), secondsText(none[2]));
    cost.subtitle = msg("a message and its answer");
    return {stale, cost};
}

std::vector<Figure> priorityFigures(const Readings& readings)
{
    const Readings::Labels cases{{"equal", msg("equal priority")},
                                 {"short", msg("high priority, short blocks")},
                                 {"long", msg("high priority, long blocks")}};
    Figure timeline = timelineOf(
        {msg("background kernel"), msg("urgent kernel waits"), msg("urgent kernel runs")});
    Figure waits{
        .name = "wait", .subtitle = msg("the urgent kernel's wait"), .y = {msg("milliseconds")}};
    for (const auto& [name, label] : cases) {
        const Reading times = readings.last(name);
        const auto lane = static_cast<double>(timeline.x.categories.size());
        timeline.x.categories.insert(timeline.x.categories.end(),
                                     {label, msg("… and the urgent stream")});
        addStretch(timeline.series[0], lane, 0, times[0]);
        addStretch(timeline.series[1], lane + 1, times[1], times[2]);
        addStretch(timeline.series[2], lane + 1, times[2], times[3]);
        addRow(waits, label, timeline.series[1].y.back());
    }
    const auto wait = [&](int row) { return secondsText(waits.series[0].y[row] / 1e3); };
    timeline.title =
        msg("With priority the urgent kernel waits %1, and without it %2", wait(1), wait(0));
    timeline.subtitle = msg("two streams");
    waits.title =
        msg("Beside blocks that keep their places, it waits %1 despite its priority", wait(2));
    return {timeline, waits};
}

std::vector<Figure> preemptionFigures(const Readings& readings)
{
    std::vector<Reading> turns = readings.named("turn");
    std::ranges::sort(turns, {}, [](const Reading& turn) { return turn[1]; });
    const double start = turns.at(0)[1];
    Figure timeline = timelineOf({msg("its kernel runs")});
    timeline.x.categories = {msg("first process"), msg("second process")};
    timeline.subtitle = msg("one kernel each");
    for (const Reading& turn : turns)
        addStretch(timeline.series[0], turn[0] == 0 ? 0 : 1, (turn[1] - start) / 1e9,
                   (turn[2] - start) / 1e9);
    std::vector<double> lengths = timeline.series[0].y;
    std::ranges::sort(lengths);
    timeline.title = turns.size() <= 2
                         ? msg("Neither kernel was interrupted")
                         : msg("Two kernels are cut into %1 turns, typically of %2", turns.size(),
                               secondsText(lengths[lengths.size() / 2] / 1e3));
    return {timeline};
}

} // namespace

std::vector<ProbeKind> deviceProbes()
{
    using enum ProbeKind::Need;
    return {
        {"spaces",
         msg("Latency of each memory"),
         msg("One thread follows a ring of indices through each memory space, so that every load "
             "waits for the one before."),
         msg("Each chase ended where the same chase on the host does."),
         {Nvcc},
         spaceFigures},
        {"fence",
         msg("Producer, consumer, fence"),
         msg("One block writes a message and raises a flag. Another sees the flag and reads the "
             "message, which may still be the old one unless both call %1.",
             code("__threadfence()")),
         msg("Every message was read, and with both fences none was stale."),
         {Nvcc},
         fenceFigures},
        {"priority",
         msg("Stream priority"),
         msg("An urgent kernel arrives while a long one fills the card. Priority gives it the next "
             "free place, but takes none from a block that is running."),
         msg("Every block of both kernels ran."),
         {Nvcc},
         priorityFigures},
        {"preemption",
         msg("Preemption"),
         msg("Two processes each launch one long kernel. The card stops one in mid-flight to give "
             "the other a turn, and each kernel notes the jumps in its clock."),
         {},
         {Nvcc},
         preemptionFigures},
    };
}

} // namespace tilescope::inline probes

// Probes that do one job on MPI's ranks and on OpenMP's threads.

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "kernels/probes/families.h"
#include "kernels/probes/readings.h"

#include <cmath>

namespace tilescope::inline probes {
namespace {

/// Each line of a rank's log holds its rank, a start time, an end time, the other rank, and bytes.
Figure rankTimeline(const Readings& readings, const Message& size)
{
    Figure figure =
        timelineOf({msg("receives, or waits"), msg("sends"), msg("computes"), msg("message")});
    figure.subtitle = size;
    for (int rank = 0; rank < readings.threads(); ++rank)
        figure.x.categories.push_back(msg("rank %1", rank));
    const std::array activities{"receive", "send", "compute"};
    std::array<double, 3> seconds{};
    for (std::size_t own = 0; own < activities.size(); ++own) {
        for (const Reading& entry : readings.named(activities[own])) {
            addStretch(figure.series[own], entry[0], entry[1], entry[2]);
            seconds[own] += entry[2] - entry[1];
        }
    }

    // Messages from one rank to another arrive in the order in which they were sent.
    std::vector<Reading> receipts = readings.named("receive");
    Series& arrows = figure.series.back();
    std::int64_t bytes = 0;
    for (const Reading& sent : readings.named("send")) {
        std::size_t at = 0;
        while (receipts.at(at)[0] != sent[3] || receipts[at][3] != sent[0])
            ++at;
        addStretch(arrows, sent[0], sent[1], receipts[at][2]);
        arrows.z.push_back(sent[3]);
        arrows.labels.push_back(
            msg("%1 to rank %2", bytesText(std::llround(sent[4])), std::llround(sent[3])));
        bytes += std::llround(sent[4]);
        receipts.erase(receipts.begin() + static_cast<std::ptrdiff_t>(at));
    }
    const double talking = seconds[0] + seconds[1];
    figure.title = arrows.x.empty() ? msg("One rank has nobody to talk to")
                                    : msg("%1 messages carry %2, and take %3 of the ranks' time",
                                          arrows.x.size(), bytesText(bytes),
                                          percentText(talking / (talking + seconds[2])));
    return figure;
}

std::vector<Figure> rankFigures(const Readings& readings, const Message& size)
{
    const Reading seconds = readings.last("seconds");
    Figure speed{.name = "speed",
                 .title =
                     msg("MPI runs at %1 the speed of one thread, and OpenMP at %2",
                         timesText(seconds[0] / seconds[2]), timesText(seconds[0] / seconds[1])),
                 .subtitle = size,
                 .y = {msg("milliseconds")}};
    addRow(speed, msg("one thread"), 1e3 * seconds[0]);
    addRow(speed, msg("OpenMP × %1", readings.threads()), 1e3 * seconds[1]);
    addRow(speed, msg("MPI × %1", readings.threads()), 1e3 * seconds[2]);
    return {rankTimeline(readings, size), speed};
}

std::vector<Figure> productFigures(const Readings& readings)
{
    return rankFigures(readings, msg("N = %1", std::llround(readings.last("size")[0])));
}

std::vector<Figure> haloFigures(const Readings& readings)
{
    const Reading size = readings.last("size");
    return rankFigures(readings, msg("%1 × %2, %3 steps", std::llround(size[0]),
                                     std::llround(size[1]), std::llround(size[2])));
}

} // namespace

std::vector<ProbeKind> rankProbes()
{
    using enum ProbeKind::Need;
    return {
        {"mpi-matmul",
         msg("MPI: matrix product"),
         msg("Ranks are processes that share nothing, so rank 0 sends each its rows of A and all "
             "of B, and collects C. OpenMP's threads do the same work in place."),
         msg("Ranks and threads give exactly the product that one thread does."),
         {Mpi, OpenMp},
         productFigures},
        {"mpi-halo",
         msg("MPI: halo exchange"),
         msg("Each rank owns a band of a stencil's grid, and swaps its edge rows with its "
             "neighbours before every step. OpenMP's threads read those rows in place."),
         msg("Ranks and threads give exactly the grid that one thread does."),
         {Mpi, OpenMp},
         haloFigures},
    };
}

} // namespace tilescope::inline probes

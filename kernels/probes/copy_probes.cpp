// Probes of transfers between the host and its GPUs.

#include "core/base/text.h"
#include "core/experiment/outcome/report.h"
#include "core/experiment/wording.h"
#include "kernels/probes/families.h"
#include "kernels/probes/readings.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline probes {
namespace {

std::vector<Figure> copyFigures(const Readings& readings)
{
    const Reading pinned = readings.last("pinned");
    const Reading pageable = readings.last("pageable");
    const auto direction = [&](std::size_t column, Message title, Message subtitle) {
        return Figure{.kind = Figure::Kind::Lines,
                      .title = std::move(title),
                      .subtitle = std::move(subtitle),
                      .x = {msg("bytes in one copy"), true},
                      .y = {msg("GB/s")},
                      .series = {readings.curve("pinned", column, msg("pinned")),
                                 readings.curve("pageable", column, msg("pageable"))}};
    };
    const Figure up = direction(
        1,
        msg("%1 goes to the card at %2 GB/s from pinned memory, and %3 from pageable",
            bytesText(std::llround(pinned[0])), roundedText(pinned[1]), roundedText(pageable[1])),
        msg("host to card"));
    Figure down = direction(2,
                            msg("It comes back at %1 GB/s to pinned memory, and %2 to pageable",
                                roundedText(pinned[2]), roundedText(pageable[2])),
                            msg("card to host"));
    down.name = "back";
    return {up, down};
}

std::vector<Figure> peerFigures(const Readings& readings)
{
    Figure figure{.subtitle = msg("copies of 128 MiB"), .y = {msg("GB/s")}};
    const auto place = [](double gpu) {
        return gpu < 0 ? msg("host") : msg("GPU %1", std::llround(gpu));
    };
    double betweenGpus = 0;
    for (const Reading& copy : readings.named("copy")) {
        const Message way = msg("%1 to %2", place(copy[0]), place(copy[1]));
        addRow(figure,
               copy[0] == copy[1] ? msg("within %1", place(copy[0]))
               : copy[2] == 0     ? msg("%1, through the host", way)
                                  : way,
               copy[3]);
        if (copy[0] >= 0 && copy[1] >= 0 && copy[0] != copy[1])
            betweenGpus = std::max(betweenGpus, copy[3]);
    }
    const double upload = readings.named("copy").at(0)[3];
    figure.title =
        betweenGpus > 0
            ? msg("Cards copy to each other at up to %1 GB/s, and from the host at %2",
                  roundedText(betweenGpus), roundedText(upload))
            : msg("The only card copies within itself at %1 the speed of its link to the host",
                  timesText(readings.last("copy")[3] / upload));
    return {figure};
}

std::vector<Figure> streamFigures(const Readings& readings)
{
    Figure timeline = timelineOf({msg("upload"), msg("download"), msg("compute")});
    // The kernel comes last among the series, so that it is the darkest.
    constexpr std::array kSeriesOfStage{0, 2, 1};
    double aloneSeconds = 0;
    double togetherSeconds = 0;
    for (const Reading& stage : readings.named("stage")) {
        const bool isAlone = stage[0] == 1;
        std::vector<Message>& lanes = timeline.x.categories;
        if (stage[2] == 0)
            lanes.push_back(isAlone ? msg("one stream")
                                    : msg("stream %1 of %2", std::llround(stage[1]) + 1,
                                          std::llround(stage[0])));
        addStretch(timeline.series[kSeriesOfStage.at(std::llround(stage[2]))],
                   static_cast<double>(lanes.size()) - 1, stage[3], stage[4]);
        double& end = isAlone ? aloneSeconds : togetherSeconds;
        end = std::max(end, stage[4]);
    }
    timeline.title =
        msg("%1 streams take %2, and one takes %3", std::llround(readings.last("stage")[0]),
            secondsText(togetherSeconds), secondsText(aloneSeconds));
    timeline.subtitle = msg("128 MiB, pinned");

    const Series pinned = readings.curve("pinned", 1, msg("pinned"), 1e3);
    const Series pageable = readings.curve("pageable", 1, msg("pageable"), 1e3);
    return {
        timeline,
        {.name = "count",
         .kind = Figure::Kind::Lines,
         .title = msg("%1 streams run at %2 the speed of one if pinned, and %3 if pageable",
                      std::llround(pinned.x.back()), timesText(pinned.y.front() / pinned.y.back()),
                      timesText(pageable.y.front() / pageable.y.back())),
         .subtitle = msg("128 MiB"),
         .x = {msg("streams"), true},
         .y = {msg("milliseconds")},
         .series = {pinned, pageable}}};
}

} // namespace

std::vector<ProbeKind> copyProbes()
{
    using enum ProbeKind::Need;
    return {
        {"copies",
         msg("Pageable and pinned copies"),
         msg("Copies blocks of many sizes to the card and back. The card can only fetch from "
             "pinned memory, so ordinary, pageable memory costs the driver one more copy."),
         msg("All the data came back unchanged."),
         {Nvcc},
         copyFigures},
        {"peers",
         msg("Copies between cards"),
         msg("Copies between the host and each card, and between each pair of cards: directly "
             "where they have peer access, and else through the host."),
         msg("Every copy equals its original."),
         {Nvcc},
         peerFigures},
        {"streams",
         msg("Streams"),
         msg("Uploads an array, computes on it and downloads it. With a stream for each piece, "
             "one piece is copied while another is computed."),
         msg("Every element came back with the right value."),
         {Nvcc},
         streamFigures},
    };
}

} // namespace tilescope::inline probes

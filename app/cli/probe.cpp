#include "app/cli/picture_options.h"
#include "app/cli/runner_options.h"
#include "app/widgets/charts/scene.h"
#include "core/base/text.h"
#include "core/experiment/outcome/roofline.h"
#include "kernels/probes/catalogue.h"

#include <cmath>

namespace tilescope::inline cli {
namespace {

Json jsonOfCeilings(const Ceilings& ceilings)
{
    Json levels = Json::array();
    for (const Ceilings::Level& level : ceilings.levels) {
        Json entry{{"name", level.name},
                   {"gigabytes_per_second", level.gigabytesPerSecond},
                   {"latency_ns", level.latencyNanoseconds}};
        if (level.sizeBytes > 0)
            entry["bytes"] = level.sizeBytes;
        levels.push_back(entry);
    }
    Json latencies = Json::array();
    for (const Ceilings::Latency& latency : ceilings.latencies)
        latencies.push_back({{"bytes", latency.bytes}, {"latency_ns", latency.nanoseconds}});
    Json result{
        {"source", nameOf(sourceOfRun(ceilings.isRecorded))},
        {"device", ceilings.device},
        {"gflops", Json{{"float", ceilings.floatGflops}, {"double", ceilings.doubleGflops}}},
        {"levels", levels},
        {"pointer_chase", latencies}};
    if (!ceilings.isGpu)
        result["threads"] = ceilings.threads;
    return result;
}

void printCeilings(const Ceilings& ceilings, Terminal& terminal)
{
    const Message place = placeText(ceilings.device, ceilings.isGpu, ceilings.threads);
    terminal.print(ceilings.isRecorded ? msg("Recorded on %1.", place)
                                       : msg("Measured on %1.", place));
    terminal.print(msg("Peak arithmetic: %1 GFLOP/s in float, %2 in double.\n",
                       roundedText(ceilings.floatGflops), roundedText(ceilings.doubleGflops)));
    Terminal::Table levels{{"", localText(msg("size")), "GB/s", localText(msg("latency, ns"))}};
    for (const Ceilings::Level& level : ceilings.levels)
        levels.push_back({level.name, level.sizeBytes > 0 ? bytesText(level.sizeBytes) : "",
                          roundedText(level.gigabytesPerSecond),
                          roundedText(level.latencyNanoseconds)});
    terminal.printTable(levels);

    terminal.print(msg("\n%1.", latencyFigure(ceilings).title));
    Terminal::Table chase{{localText(msg("pointers range over")), localText(msg("ns a load"))}};
    for (const Ceilings::Latency& latency : ceilings.latencies)
        chase.push_back({bytesText(latency.bytes), roundedText(latency.nanoseconds)});
    terminal.printTable(chase, 0);
}

void listProbes(Terminal& terminal)
{
    Terminal::Table rows;
    Json list = Json::array();
    const auto add = [&](const std::string& name, bool isForGpu, const Message& title,
                         const Message& summary) {
        rows.push_back({name, localText(isForGpu ? msg("GPU") : msg("host")), localText(title)});
        list.push_back({{"name", name}, {"gpu", isForGpu}, {"title", title}, {"summary", summary}});
    };
    const Message ceilings = msg("Peak arithmetic, and each memory level's bandwidth and latency.");
    add("cpu", false, msg("The processor's ceilings"), ceilings);
    add("gpu", true, msg("The card's ceilings"), ceilings);
    for (const ProbeKind& probe : probeCatalogue())
        add(probe.name, probe.isForGpu(), probe.title, probe.summary);
    terminal.printJson({{"probes", list}});
    terminal.printTable(rows, 3);
}

/// A row for each x, and a column for each series.
Terminal::Table tableOfCurves(const Figure& figure)
{
    Terminal::Table rows{{localText(figure.x.label)}};
    for (const double x : figure.series.front().x)
        rows.push_back({figure.x.categories.empty()
                            ? withCommas(std::llround(x))
                            : localText(figure.x.categories[static_cast<std::size_t>(x)])});
    for (const Series& series : figure.series) {
        rows.front().push_back(localText(series.name));
        for (std::size_t at = 0; at < series.y.size() && at + 1 < rows.size(); ++at)
            rows[at + 1].push_back(numberText(series.y[at]).toStdString());
    }
    return rows;
}

/// A row for each lane, with the time that it spends on each activity.
Terminal::Table tableOfLanes(const Figure& figure)
{
    Terminal::Table rows{{""}};
    for (const Message& lane : figure.x.categories)
        rows.push_back({localText(lane)});
    for (const Series& series : figure.series) {
        if (!series.z.empty() || series.x.empty())
            continue;
        std::vector<double> totals(figure.x.categories.size());
        for (std::size_t at = 0; at < series.x.size(); ++at)
            totals.at(static_cast<std::size_t>(series.x[at])) += series.y[at];
        rows.front().push_back(localText(series.name));
        for (std::size_t lane = 0; lane < totals.size(); ++lane)
            rows[lane + 1].push_back(totals[lane] > 0 ? numberText(totals[lane]).toStdString()
                                                      : "");
    }
    return rows;
}

Terminal::Table tableOfParts(const Figure& figure)
{
    const Series& parts = figure.series.front();
    Terminal::Table rows;
    std::vector<std::string> indents;
    for (std::size_t at = 0; at < parts.x.size(); ++at) {
        indents.push_back(parts.y[at] < 0 ? ""
                                          : indents[static_cast<std::size_t>(parts.y[at])] + "  ");
        rows.push_back(
            {indents.back() + localText(figure.x.categories[at]), localText(parts.labels[at])});
    }
    return rows;
}

void printProbe(const ProbeKind& probe, const ProbeReport& report, Terminal& terminal)
{
    const std::string& device = report.figures.front().device;
    terminal.print(report.lack ? msg("%1. Recorded on %2.", probe.title, device)
                               : msg("%1. Measured on %2.", probe.title, device));
    for (const Figure& figure : report.figures) {
        terminal.print(msg("\n%1.", figure.title));
        if (figure.kind == Figure::Kind::Tree) {
            terminal.printTable(tableOfParts(figure), 2);
            continue;
        }
        const bool isTimeline = figure.kind == Figure::Kind::Timeline;
        terminal.print(
            msg("%1: %2", figure.name,
                isTimeline ? msg("%1, %2", figure.y.label, figure.subtitle) : figure.subtitle));
        terminal.printTable(isTimeline ? tableOfLanes(figure) : tableOfCurves(figure));
    }
    if (!probe.check.empty())
        terminal.print(msg("\n%1", probe.check));
}

Json jsonOfProbe(const ProbeKind& probe, const ProbeReport& report)
{
    const Figure& first = report.figures.front();
    return {{"probe", probe.name},    {"source", nameOf(first.source)},
            {"device", first.device}, {"threads", report.threads},
            {"check", probe.check},   {"charts", jsonArray(report.figures, figureJson)}};
}

class ProbeCommand : public Command {
public:
    Options options() override
    {
        const Options own{
            {"what", "NAME", msg("cpu, the default, gpu, a probe, or one of its charts."), &m_what},
            {"--list", "", msg("Name the probes."), &m_lists},
            {"--source", "", msg("Print the probe's program."), &m_printsSource},
            {"--recorded", "", msg("Without a GPU, take the recording of its ceilings too."),
             &m_acceptsRecording},
        };
        return m_runner.place() + m_picture.options() + own;
    }

    Result<void> run(Terminal& terminal) override
    {
        if (m_lists) {
            listProbes(terminal);
            return {};
        }
        const Result<RunOptions> options = m_runner.chosen();
        const Result<ExportOptions> picture = m_picture.start();
        if (!options || !picture)
            return options ? failureOf(picture) : failureOf(options);
        const bool isCeilings = m_what == "cpu" || m_what == "gpu";
        if (m_printsSource)
            return isCeilings ? badInput({}, msg("%1 needs the name of a probe.", code("--source")),
                                         msg("%1 names them.", code("--list")))
                              : printSource(terminal);
        return (isCeilings ? showCeilings(*options, terminal) : showProbe(*options, terminal))
            .and_then([&](const Figure& figure) { return m_picture.write(figure); });
    }

private:
    Result<void> printSource(Terminal& terminal) const
    {
        return findProbe(m_what).map([&](const ProbeKind* probe) {
            terminal.printJson({{"program", probe->program().source}});
            terminal.write(probe->program().source);
        });
    }

    /// This function and the next return the figure to export.
    Result<Figure> showCeilings(const RunOptions& options, Terminal& terminal) const
    {
        return ceilingsOf({options.threads, m_what == "gpu", true, options.via, m_acceptsRecording},
                          terminal.progress(msg("Probing")))
            .map([&](const Ceilings& ceilings) {
                terminal.printJson(jsonOfCeilings(ceilings));
                printCeilings(ceilings, terminal);
                return latencyFigure(ceilings);
            });
    }

    Result<Figure> showProbe(RunOptions options, Terminal& terminal) const
    {
        const Result<const ProbeKind*> probe = findProbe(m_what);
        if (!probe)
            return failureOf(probe);
        options.acceptsRecording = true;
        const Result<ProbeReport> report =
            runProbe(**probe, options, terminal.progress(msg("Probing")));
        if (!report)
            return failureOf(report);
        return figureIn(*report, m_what).map([&](Figure figure) {
            if (report->lack)
                terminal.note(msg("%1 This is a recording.", report->lack->message));
            terminal.printJson(jsonOfProbe(**probe, *report));
            printProbe(**probe, *report, terminal);
            return figure;
        });
    }

    RunnerOptions m_runner;
    PictureOptions m_picture;
    std::string m_what = "cpu";
    bool m_lists = false;
    bool m_printsSource = false;
    bool m_acceptsRecording = false;
};

} // namespace

std::unique_ptr<Command> probeCommand()
{
    return std::make_unique<ProbeCommand>();
}

} // namespace tilescope::inline cli

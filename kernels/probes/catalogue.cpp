#include "kernels/probes/catalogue.h"

#include "core/base/resources.h"
#include "core/base/yaml/keys.h"
#include "kernels/probes/families.h"
#include "kernels/probes/readings.h"
#include "kernels/runner/client/recordings.h"

#include <algorithm>
#include <stdexcept>

namespace tilescope::inline probes {
namespace {

/// Each rank needs some rows of the probes' arrays, and a lane in the timeline.
constexpr int kMostRanks = 64;

std::string ownText(const ProbeKind& probe)
{
    return std::string(resources().at("probes/" + probe.name + (probe.isForGpu() ? ".cu" : ".c")));
}

/// Calls `visit(line, name, text)` for each of the probes' headers that a source includes.
template <typename Visit>
void forEachHeader(const std::string& source, const Visit& visit)
{
    for (const std::string name : {"probe.h", "gpu.h", "ranks.h"})
        if (const std::string line = "#include \"" + name + "\"\n"; source.find(line) != line.npos)
            visit(line, name, std::string(resources().at("probes/" + name)));
}

} // namespace

bool ProbeKind::isForGpu() const
{
    return std::ranges::count(needs, Need::Nvcc) > 0;
}

bool ProbeKind::usesThreads() const
{
    return std::ranges::count(needs, Need::OpenMp) > 0;
}

ProbeProgram ProbeKind::program() const
{
    std::string source = ownText(*this);
    forEachHeader(source, [&](const std::string& line, const auto&, const std::string& text) {
        source.replace(source.find(line), line.size(), text + "\n");
    });
    return {source, needs};
}

std::string ProbeKind::listing() const
{
    std::string source = ownText(*this);
    forEachHeader(source, [&](const auto&, const std::string& header, const std::string& text) {
        source += "\n// ---- " + header + " ----\n" + text;
    });
    return source;
}

const std::vector<ProbeKind>& probeCatalogue()
{
    static const std::vector<ProbeKind> all = [] {
        std::vector<ProbeKind> probes;
        for (const auto family :
             {copyProbes, deviceProbes, comparisonProbes, processorProbes, rankProbes})
            std::ranges::move(family(), std::back_inserter(probes));
        return probes;
    }();
    return all;
}

Result<const ProbeKind*> findProbe(std::string_view name)
{
    std::vector<std::string> names{"cpu", "gpu"};
    for (const ProbeKind& probe : probeCatalogue()) {
        if (name == probe.name || name.starts_with(probe.name + "-"))
            return &probe;
        names.push_back(probe.name);
    }
    return badInput({}, msg("There is no probe %1.", code(name)), suggestion(name, names));
}

Result<ProbeReport> reportOf(const ProbeKind& probe, const ProbeOutput& output)
{
    ProbeReport report{.threads = output.threads, .lack = output.lack};
    try {
        report.figures = probe.figures(Readings(output.text, output.threads));
    } catch (const std::out_of_range&) {
        return refusal({}, msg("The probe printed too few readings for its charts."));
    }
    for (Figure& figure : report.figures) {
        figure.name = probe.name + (figure.name.empty() ? "" : "-") + figure.name;
        figure.source = output.lack ? Source::Recorded : Source::Measured;
        figure.device = output.device;
        // A narrow chart has no room for its axis's label.
        if (figure.kind == Figure::Kind::Lines || figure.kind == Figure::Kind::Rows)
            figure.subtitle = msg("%1, %2", figure.y.label, figure.subtitle);
    }
    return report;
}

Result<ProbeReport> runProbe(const ProbeKind& probe, const RunOptions& options,
                             const Progress& progress)
{
    ProbeProgram program = probe.program();
    program.threads = probe.usesThreads() ? options.threads : 1;
    if (program.uses(ProbeKind::Need::Mpi) && program.threads > kMostRanks)
        return badInput({}, msg("This probe runs on at most %1 ranks.", kMostRanks));
    return outputOf(program, options, progress).and_then([&](const ProbeOutput& output) {
        return reportOf(probe, output);
    });
}

std::optional<ProbeReport> recordedProbe(const ProbeKind& probe)
{
    const std::optional<Recording> kept = findRecording(probe.program());
    if (!kept || !kept->printout)
        return std::nullopt;
    const Result<ProbeReport> report =
        reportOf(probe, {kept->printout->device, 1, kept->printout->text, Diagnostic()});
    return report ? std::optional(*report) : std::nullopt;
}

Result<Figure> figureIn(const ProbeReport& report, std::string_view name)
{
    std::vector<std::string> names;
    for (const Figure& figure : report.figures) {
        if (figure.name == name)
            return figure;
        names.push_back(figure.name);
    }
    return badInput({}, msg("The probe has no chart %1.", code(name)), suggestion(name, names));
}

} // namespace tilescope::inline probes

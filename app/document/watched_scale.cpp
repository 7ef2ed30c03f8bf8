#include "app/document/c_import.h"
#include "core/analysis/work.h"
#include "core/ir/interpreter.h"
#include "core/parse/parser.h"

#include <set>

namespace tilescope::inline document {
namespace {

constexpr std::int64_t kLargestKeptSize = 16;
constexpr std::int64_t kSizeGap = 2;
constexpr std::int64_t kMostTriedStatements = 3'000'000;
/// The interpreter reports its progress after every 16,384 statements and tests.
constexpr int kMostTriedReports = 600;

/// Shrinks the large sizes. They keep their relative order, since one often bounds another.
Parameters shrunk(Parameters sizes)
{
    std::set<std::int64_t> large;
    for (const Parameter& size : sizes)
        if (size.value >= kLargestKeptSize)
            large.insert(size.value);
    for (Parameter& size : sizes)
        if (const auto found = large.find(size.value); found != large.end())
            size.value = std::min(size.value, kLargestKeptSize +
                                                  kSizeGap * std::distance(large.begin(), found));
    return sizes;
}

bool staysInBounds(const Experiment& experiment)
{
    const Result<ParsedProgram> parsed =
        parseProgram(experiment.program, experiment.parameters, {.assumedSize = kLargestKeptSize});
    if (!parsed)
        return false;
    if (const Work work = countWork(parsed->nest);
        work.isKnown && work.statements > kMostTriedStatements)
        return false;
    // Jumps and set-up code may make the run of any length.
    int reportsLeft = kMostTriedReports;
    return Interpreter(parsed->nest)
        .runToEnd(Progress([&](double) { return --reportsLeft > 0; }))
        .has_value();
}

} // namespace

Experiment withWatchedScale(const Experiment& experiment)
{
    Experiment watched = experiment;
    watched.parameters = shrunk(experiment.parameters);
    watched.machine = chooseMachine("toy-cache").value();
    watched.realMachine = experiment.machine;
    for (const Parameter& size : experiment.parameters)
        if (size.value != valueOf(watched.parameters, size.name))
            watched.realParameters.push_back(size);
    return staysInBounds(watched) ? watched : experiment;
}

} // namespace tilescope::inline document

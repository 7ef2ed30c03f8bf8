#include "app/document/c_import.h"
#include "core/analysis/work.h"
#include "core/ir/emulation.h"
#include "core/ir/walk.h"
#include "core/parse/parser.h"

#include <QDeadlineTimer>
#include <set>

namespace tilescope::inline document {
namespace {

constexpr std::int64_t kLargestKeptSize = 16;
constexpr std::int64_t kSizeGap = 2;
constexpr std::int64_t kMostTriedStatements = 30'000'000;
constexpr std::chrono::seconds kLongestTrial{3};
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

Parameters capped(Parameters sizes, std::int64_t most)
{
    for (Parameter& size : sizes)
        size.value = std::min(size.value, most);
    return sizes;
}

bool runsQuickly(const Experiment& experiment)
{
    const Result<ParsedProgram> parsed =
        parseProgram(experiment.program, experiment.parameters, {.assumedSize = kLargestKeptSize});
    const QDeadlineTimer deadline{kLongestTrial};
    return parsed && countWork(parsed->nest).statements <= kMostTriedStatements &&
           emulate(parsed->nest, {}, Progress([&](double) { return !deadline.hasExpired(); }));
}

} // namespace

Experiment withWatchedScale(const Experiment& experiment)
{
    const Result<ParsedProgram> real = parseProgram(experiment.program, experiment.parameters);
    if (!real)
        return experiment;
    // Sizes must often be multiples of a tile or a warp, and powers of two mostly are.
    const bool isForGpu = hasLaunch(real->nest.body);
    std::vector<Parameters> choices{capped(real->parameters, 64), capped(real->parameters, 128),
                                    capped(real->parameters, 256)};
    if (isForGpu)
        choices.push_back(capped(real->parameters, kLargestKeptSize));
    else
        choices.insert(choices.begin(),
                       {shrunk(real->parameters), capped(real->parameters, kLargestKeptSize)});
    for (const Parameters& sizes : choices) {
        Experiment watched = experiment;
        watched.machine = isForGpu ? experiment.machine : chooseMachine("toy-cache").value();
        watched.realMachine = experiment.machine;
        for (const Parameter& size : real->parameters) {
            if (const std::int64_t small = *valueOf(sizes, size.name); small != size.value) {
                setValue(watched.parameters, size.name, small);
                watched.realParameters.push_back(size);
            }
        }
        if (runsQuickly(watched))
            return watched;
    }
    return experiment;
}

} // namespace tilescope::inline document

#include "core/model/cpu/playback/played_run.h"

#include "core/model/cpu/cpu_model.h"

namespace tilescope::inline model::inline cpu {
namespace {

bool mayGoOn(const Progress& progress, std::int64_t done, std::int64_t all)
{
    return done % 4096 != 0 ||
           progress.proceed(static_cast<double>(done) / static_cast<double>(all));
}

} // namespace

PlayedRun::PlayedRun(const ModelInput& input, std::int64_t accesses)
    : context(input.nest, *input.machine.as<Cpu>(), input.trace),
      length(accesses),
      parallel(ParallelRun::of(*input.nest, context.cpu.cores)),
      history(*input.nest, context.cpu, input.inputs, accesses, input.trace)
{
}

Result<std::unique_ptr<PlayedRun>> PlayedRun::of(const ModelInput& input, const Progress& progress)
{
    return CpuModel(input).playback(progress).map([&](const std::unique_ptr<Playback>& playback) {
        return std::make_unique<PlayedRun>(input, playback->length());
    });
}

Result<void> PlayedRun::visitPlayed(Range positions, const Visit& visit, const Progress& progress)
{
    positions = overlap(positions, {0, length - 1});
    for (std::int64_t at = positions.low; at <= positions.high; ++at) {
        const Result<const CacheSnapshot*> snapshot = history.snapshotAt(at, progress);
        if (!snapshot)
            return failureOf(snapshot);
        // A length that was sampled may be a little long.
        if ((*snapshot)->trace.position() != at || !visit(**snapshot))
            break;
        if (!mayGoOn(progress, at - positions.low + 1, positions.size()))
            return cancelled();
    }
    return {};
}

Result<void> PlayedRun::visitExactly(Range positions, const Visit& visit, const Progress& progress)
{
    positions = overlap(positions, {0, length - 1});
    if (positions.size() == 0)
        return {};
    const Result<const CacheSnapshot*> first = history.snapshotAt(0, progress);
    if (!first)
        return failureOf(first);
    CacheSnapshot snapshot = **first;
    for (std::int64_t at = 0; (at < positions.low || visit(snapshot)) && at < positions.high;) {
        const Result<bool> hasNext = snapshot.advance();
        if (!hasNext)
            return failureOf(hasNext);
        if (!*hasNext)
            break;
        if (!mayGoOn(progress, ++at, positions.high))
            return cancelled();
    }
    return {};
}

Message missName(std::optional<MissCause> cause)
{
    const std::array names{msg("compulsory miss"), msg("capacity miss"), msg("conflict miss"),
                           msg("coherence miss")};
    return cause ? names[static_cast<int>(*cause)] : msg("miss");
}

} // namespace tilescope::inline model::inline cpu

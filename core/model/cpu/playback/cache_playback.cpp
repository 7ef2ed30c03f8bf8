// The accesses of a nest on a CPU, as `CacheFrame`s. The playback steps by access,
// statement, miss, or an iteration of any loop.

#include "core/base/text.h"
#include "core/ir/setup.h"
#include "core/ir/walk.h"
#include "core/model/count_limit.h"
#include "core/model/cpu/cpu_model.h"
#include "core/model/cpu/playback/cores_frame.h"
#include "core/model/cpu/playback/stepping.h"
#include "core/model/cpu/summary/summariser.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

enum Unit { ByAccess, ByStatement, ByMiss, ByFirstLoop };

/// Seeking in a nest with data-dependent accesses means interpreting it, so its size is limited.
constexpr std::int64_t kMostInterpretedAccesses = 20'000'000;
constexpr std::int64_t kMostInterpretedBytes = std::int64_t{64} << 20;

/// The part of a run that is played.
struct PlayedPart {
    std::int64_t length = 0;
    bool isCutShort = false; ///< The run has jumps, and goes on for longer than can be played.
};

Result<PlayedPart> playedPartOf(const Nest& nest, const Inputs& inputs, const Progress& progress)
{
    const Work expected = countWork(nest);
    if (expected.isKnown && isSaturated(expected.accesses))
        return tooManyToCount();
    if (isStatic(nest))
        return PlayedPart{expected.accesses};
    if ((expected.isKnown && expected.accesses > kMostInterpretedAccesses) ||
        ElementLocator(nest).totalBytes() > kMostInterpretedBytes)
        return badInput({},
                        msg("Data decides this nest's accesses, so it can be watched only up to %1 "
                            "accesses and %2 of arrays.",
                            withCommas(kMostInterpretedAccesses), bytesText(kMostInterpretedBytes)),
                        msg("Watch it at a smaller size."));
    if (const Result<void> ready = runSetup(nest, inputs, progress); !ready)
        return failureOf(ready);
    if (!expected.isKnown) {
        return followRun(nest, inputs, kMostInterpretedAccesses + 1, progress)
            .map([](const FollowedRun& run) {
                return PlayedPart{std::min(run.accesses, kMostInterpretedAccesses),
                                  run.accesses > kMostInterpretedAccesses};
            });
    }
    Trace trace(nest, inputs);
    for (;;) {
        const Result<bool> hasNext = trace.advance();
        if (!hasNext)
            return failureOf(hasNext);
        if (!*hasNext)
            return PlayedPart{trace.position() + 1};
        if (trace.position() % 4096 == 0 && !progress.proceed())
            return cancelled();
    }
}

class CachePlayback : public Playback {
public:
    CachePlayback(const ModelInput& input, const Cpu& cpu, PlayedPart part)
        : m_input(input),
          m_context(input.nest, cpu, input.trace),
          m_length(part.length),
          m_isCutShort(part.isCutShort),
          m_history(*input.nest, cpu, input.inputs, m_length, input.trace)
    {
        if (!input.trace)
            forEach<Loop>(m_context.nest->body,
                          [&](const Loop& loop) { m_loops.push_back(&loop); });
        std::erase_if(m_loops, [](const Loop* loop) { return loop->form == Loop::Form::Once; });
    }

    [[nodiscard]] std::int64_t length() const override { return m_length; }

    [[nodiscard]] std::vector<Message> units() const override
    {
        std::vector<Message> names{msg("access"),
                                   m_input.trace ? msg("line of the trace") : msg("statement"),
                                   msg("miss")};
        for (const Loop* loop : m_loops) {
            const std::vector<PlacedStatement> inside = statementsOf(loop->body);
            const bool isAmbiguous = std::ranges::count(m_loops, loop->name, &Loop::name) > 1;
            const std::string prefix =
                isAmbiguous && !inside.empty() ? inside.front().statement->name + "." : "";
            names.push_back(msg("loop %1", code(prefix + loop->name)));
        }
        return names;
    }

    Result<std::int64_t> stepped(std::int64_t position, int unit, bool forwards,
                                 const Progress& progress) override
    {
        if (m_length == 0)
            return 0;
        const Stepper stepper{m_context, m_history, m_length, progress};
        switch (unit) {
        case ByAccess:
            return std::clamp<std::int64_t>(position + (forwards ? 1 : -1), 0, m_length - 1);
        case ByStatement:
            return stepper.toStatement(position, forwards);
        case ByMiss:
            return stepper.toMiss(position, forwards);
        default:
            return stepper.toIteration(*m_loops[unit - ByFirstLoop], position, forwards);
        }
    }

    Result<std::shared_ptr<const Frame>> frameAt(std::int64_t position,
                                                 const Progress& progress) override
    {
        const Result<const CacheSnapshot*> found = m_history.snapshotAt(position, progress);
        if (!found)
            return failureOf(found);
        const CacheSnapshot& snapshot = **found;
        auto frame = std::make_shared<CacheFrame>();
        frame->position = position;
        frame->source = sourceOfCount(snapshot.start == 0);
        frame->place = msg("access %1 of %2", withCommas(position + 1), withCommas(m_length));
        if (m_isCutShort)
            frame->place =
                msg("access %1 of the first %2", withCommas(position + 1), withCommas(m_length));
        // Data decides the accesses, so the counts take them on one core too.
        if (!snapshot.parallel && m_context.cpu.cores > 1 &&
            std::ranges::count(m_loops, Loop::Mode::Parallel, &Loop::mode) > 0)
            frame->place = msg("%1, all on one core", frame->place);
        describeMemory(m_context, snapshot, *frame);
        (m_input.trace ? describeRecord : describeOperands)(m_context, snapshot, *frame);
        explainAccess(m_context, snapshot, *frame);
        frame->weight = snapshot.missed() ? 2.5 + 0.5 * frame->servedBy : 1;
        if (frame->cores && !frame->cores->invalidated.empty())
            frame->weight = std::max(frame->weight, 2.5);
        return frame;
    }

    Result<std::vector<std::int64_t>> summarySteps(const Progress&) override
    {
        return m_summariser.starts();
    }

    Result<std::shared_ptr<const Frame>> summaryOf(std::int64_t begin, std::int64_t end,
                                                   const Progress& progress) override
    {
        // The counts of a run that is cut short go on beyond what is played.
        return m_isCutShort ? frameAt(end - 1, progress)
                            : m_summariser.summaryOf(begin, end, *this, progress);
    }

    Result<void> prepare(const Progress& progress) override { return m_history.prepare(progress); }

    [[nodiscard]] Result<Timeline> timeline(const Progress& progress) const override
    {
        constexpr std::int64_t kMostAccessesToCount = 50'000'000;
        constexpr int kCutShortBuckets = 64;
        const Nest& nest = *m_context.nest;
        const Effort effort = m_length <= kMostAccessesToCount ? Effort::Exact : Effort::Estimate;
        const Result<CacheCounts> counts =
            m_isCutShort
                ? countCaches(nest, m_context.cpu,
                              {false, m_input.inputs, kCutShortBuckets, m_length}, progress)
                : CpuModel(m_input).counts({effort, false}, progress);
        if (!counts)
            return failureOf(counts);

        Timeline strip{.title = msg("%1 misses", m_context.cpu.levels.front().name),
                       .source = sourceOfCount(counts->isExact)};
        if (m_isCutShort)
            strip.title = msg("%1, at the start of the run", strip.title);
        for (const MissBucket& bucket : counts->buckets) {
            std::vector<double> amounts(nest.arrays.size());
            for (ArrayId array = 0; array < std::ssize(bucket.misses.front()); ++array)
                amounts[nest.originalOf(array)] +=
                    static_cast<double>(bucket.misses.front()[array]);
            strip.stretches.push_back({bucket.begin, bucket.end, std::move(amounts)});
        }
        if (m_isCutShort)
            strip.stretches.back().end = m_length;
        return strip;
    }

private:
    ModelInput m_input;
    PlaybackContext m_context;
    std::int64_t m_length;
    bool m_isCutShort;
    CacheHistory m_history;
    std::vector<const Loop*> m_loops;
    Summariser m_summariser{m_input, m_context.sites, m_context.locator, m_length};
};

} // namespace

Result<std::unique_ptr<Playback>> CpuModel::playback(const Progress& progress) const
{
    if (cpu().levels.empty())
        return badInput({}, msg("This machine has no cache to watch."), msg("Give it a level."));
    const Result<PlayedPart> part = playedPartOf(nest(), input().inputs, progress);
    if (!part)
        return failureOf(part);
    return std::make_unique<CachePlayback>(input(), cpu(), *part);
}

} // namespace tilescope::inline model::inline cpu

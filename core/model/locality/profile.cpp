#include "core/model/locality/profile.h"

#include "core/analysis/trace.h"
#include "core/ir/setup.h"
#include "core/ir/walk.h"
#include "core/model/count_limit.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tilescope::inline model::inline locality {
namespace {

constexpr std::int64_t kStretches = 8;
constexpr std::size_t kMostStrides = 1000;
constexpr std::int64_t kAccessesBetweenReports = 1 << 14;
constexpr std::int64_t kNoAddress = -1;

class Profiler {
public:
    Profiler(const Nest& nest, const Cpu& cpu, Coverage coverage)
        : m_level(cpu.levels.front()),
          m_lineBytes(m_level.lineBytes),
          m_profile{coverage, 0, reuseCapacities(nest, cpu)},
          m_references(nest.referenceCount),
          m_lastAddresses(nest.referenceCount)
    {
    }

    /// Follows the trace for `accesses` accesses, from a cold cache. False if it ended sooner.
    Result<bool> follow(Trace& trace, std::int64_t accesses, const Progress& progress)
    {
        LineUseMeter lines(m_level, m_references.size());
        std::ranges::fill(m_lastAddresses, kNoAddress);
        Result<bool> isRunning = true;
        for (std::int64_t done = 0; done < accesses; ++done) {
            if (done % kAccessesBetweenReports == 0 &&
                !progress.proceed(static_cast<double>(done) / static_cast<double>(accesses)))
                return cancelled();
            isRunning = trace.advance();
            if (!isRunning || !*isRunning)
                break;
            const TracedAccess& access = trace.access();
            lines.access(access.reference->reference, access.address,
                         access.recordedBytes > 0 ? access.recordedBytes
                                                  : sizeBytes(access.reference->type));
            count(trace);
        }
        const std::vector<FetchedLines> uses = lines.finish(isRunning == false);
        for (std::size_t id = 0; id < uses.size(); ++id)
            m_references[id].lineUse.add(uses[id]);
        return isRunning;
    }

    LocalityProfile finish(Coverage coverage)
    {
        m_profile.coverage = coverage;
        for (ReferenceId id = 0; id < std::ssize(m_references); ++id)
            if (m_references[id].accesses > 0)
                m_profile.references[id] = std::move(m_references[id]);
        return std::move(m_profile);
    }

private:
    void count(const Trace& trace)
    {
        const TracedAccess& access = trace.access();
        ReferenceProfile& own = m_references[access.reference->reference];
        ++own.accesses;
        ++m_profile.accesses;
        if (own.accesses <= LocalityProfile::kPlottedAccesses)
            own.firstAccesses.push_back({trace.position(), access.address});
        if (m_profile.coverage != Coverage::Sampled) {
            const auto distance = m_distances.access(m_lineBytes.quotient(access.address));
            own.reuses.resize(m_profile.capacities.size() + 1);
            ++own.reuses[bucketOf(distance, m_profile.capacities)];
        }

        // `x += e` reads and writes x, but that is only one step of the reference.
        const Statement* statement = trace.executed().statement;
        if (access.isWrite && statement->op != Operator::None &&
            access.reference == &statement->target)
            return;
        std::int64_t& last = m_lastAddresses[access.reference->reference];
        const auto stride =
            static_cast<std::int64_t>(static_cast<std::uint64_t>(access.address) - last);
        if (last != kNoAddress) {
            ++own.steps;
            if (own.strides.size() < kMostStrides || own.strides.contains(stride))
                ++own.strides[stride];
        }
        last = access.address;
    }

    CacheLevel m_level;
    Divisor m_lineBytes;
    LocalityProfile m_profile;
    std::vector<ReferenceProfile> m_references;
    std::vector<std::int64_t> m_lastAddresses;
    ReuseDistances m_distances;
};

} // namespace

ReferenceProfile::Stride ReferenceProfile::commonestStride() const
{
    const auto most =
        std::ranges::max_element(strides, {}, [](const auto& entry) { return entry.second; });
    return {most->first, static_cast<double>(most->second) / static_cast<double>(steps)};
}

Result<LocalityProfile> profileLocality(const Nest& nest, const Cpu& cpu,
                                        const LocalityOptions& options, const Progress& progress)
{
    const bool canSeek = isStatic(nest) && !options.trace;
    const Work work = countWork(nest);
    const std::int64_t total = work.accesses;
    if (work.isKnown && isSaturated(total))
        return tooManyToCount();
    if (const Result<void> ready =
            canSeek ? Result<void>() : runSetup(nest, options.inputs, progress.part(0, 0));
        !ready)
        return failureOf(ready);
    Trace trace = options.trace
                      ? Trace(nest, options.trace)
                      : Trace(nest, canSeek ? std::nullopt : std::optional(options.inputs));
    if (!canSeek || total <= options.mostAccesses) {
        Profiler profiler(nest, cpu, Coverage::Whole);
        const Result<bool> hasMore =
            total == 0 ? false : profiler.follow(trace, options.mostAccesses + 1, progress);
        if (!hasMore)
            return failureOf(hasMore);
        return profiler.finish(*hasMore ? Coverage::Start : Coverage::Whole);
    }
    Profiler profiler(nest, cpu, Coverage::Sampled);
    for (std::int64_t stretch = 0; stretch < kStretches; ++stretch) {
        const double from = static_cast<double>(stretch) / kStretches;
        // Even spacing would meet every outer iteration at the same point, and see only that part.
        const double offset = std::fmod(static_cast<double>(stretch) * std::numbers::phi, 1);
        const std::int64_t slack = (total - options.mostAccesses) / kStretches;
        trace.seek(total / kStretches * stretch +
                   std::llround(offset * static_cast<double>(slack)));
        const Result<bool> followed = profiler.follow(trace, options.mostAccesses / kStretches,
                                                      progress.part(from, from + 1.0 / kStretches));
        if (!followed)
            return failureOf(followed);
    }
    return profiler.finish(Coverage::Sampled);
}

} // namespace tilescope::inline model::inline locality

#include "core/model/gpu/playback/warp_scheduling.h"

#include "core/base/text.h"
#include "core/model/gpu/occupancy.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

constexpr std::size_t kLongestStream = 2048;
constexpr int kMostStreamVisits = 16384;
constexpr int kMostScheduledWarps = 16;
constexpr int kSharedLatencyCycles = 24;
constexpr int kArithmeticLatencyCycles = 4;
/// The lengths of the shown and the measured run, in memory latencies. A latency counts as at least
/// kLeastLatencyCycles.
constexpr int kShownLatencies = 4;
constexpr int kMeasuredLatencies = 40;
constexpr int kLeastLatencyCycles = 50;

struct Operation {
    Instruction::Kind kind = Instruction::Kind::Arithmetic;
    std::optional<ArrayId> array;
    int issueCycles = 1;
    int latencyCycles = 0; ///< From the end of its issue to its result.
    bool needsResults = true;
};

/// What the warp of `first` does in its block.
std::vector<Operation> streamFrom(const WarpModel& model, const Slot& first, int latencyCycles)
{
    using Action = Instruction::Kind;
    const Interval block = blockAround(first);
    std::vector<Operation> stream;
    std::int64_t position = first.position();
    for (int visit = 0;
         visit < kMostStreamVisits && position < block.end && stream.size() < kLongestStream;
         ++visit) {
        const Slot slot = slotAt(model.program(), position++);
        const Instruction& instruction = *slot.instruction;
        const Counter* warps = instruction.counterOf(kWarpVariable);
        if (warps && slot.point[kWarpVariable] != first.point[kWarpVariable]) {
            position = iterationAround(slot, *warps).end;
            continue;
        }
        const WarpTally tally = tallyOf(instruction, model.lanesAt(slot), model.gpu());
        if (tally.runs == 0)
            continue;
        Operation operation{.kind = instruction.kind,
                            .issueCycles = std::max(1, static_cast<int>(tally.wavefronts))};
        if (instruction.isRequest())
            operation.array = instruction.reference->array;
        if (instruction.kind == Action::Load) {
            operation.latencyCycles = instruction.isShared ? kSharedLatencyCycles : latencyCycles;
            if (instruction.statement && instruction.statement->role == Statement::Role::Prefetch)
                operation.latencyCycles = 0; // nothing waits for it
            operation.needsResults = !hasAffineSubscripts(*instruction.reference);
        } else if (instruction.kind == Action::Arithmetic) {
            operation.latencyCycles = kArithmeticLatencyCycles;
        }
        stream.push_back(operation);
    }
    return stream;
}

class WarpScheduler {
public:
    /// Each group of `blockWarps` consecutive warps is one block, and shares its barriers.
    WarpScheduler(std::span<const Operation> stream, int warps, int blockWarps)
        : m_stream(stream), m_warps(warps), m_blockWarps(blockWarps)
    {
    }

    /// Runs one cycle, and says whether anything issued in it.
    bool tick()
    {
        ++m_cycle;
        const int count = static_cast<int>(m_warps.size());
        for (int tried = 0; tried < count && m_cycle >= m_issuingUntil; ++tried) {
            const int number = (m_current + tried) % count;
            if (waitOf(number).kind == WarpActivity::Kind::WaitsForScheduler)
                issue(number);
        }
        return m_cycle < m_issuingUntil;
    }

    /// What a warp did in the last cycle.
    [[nodiscard]] WarpActivity activityOf(int number) const
    {
        WarpActivity activity = number == m_current && m_cycle < m_issuingUntil
                                    ? WarpActivity{WarpActivity::Kind::Issues, m_issuedArray}
                                    : waitOf(number);
        activity.begin = m_cycle;
        activity.end = m_cycle + 1;
        return activity;
    }

private:
    struct Warp {
        std::size_t issued = 0;
        std::int64_t barriers = 0;
        int resultsAt = 0;
        std::optional<ArrayId> awaited; ///< The array whose load ends last; none for arithmetic.
    };

    [[nodiscard]] const Operation& nextOf(const Warp& warp) const
    {
        return m_stream[warp.issued % m_stream.size()];
    }

    [[nodiscard]] WarpActivity waitOf(int number) const
    {
        const Warp& warp = m_warps[number];
        const int first = number / m_blockWarps * m_blockWarps;
        for (int other = first; other < first + m_blockWarps && other < std::ssize(m_warps);
             ++other)
            if (m_warps[other].barriers < warp.barriers)
                return {WarpActivity::Kind::WaitsAtBarrier};
        if (nextOf(warp).needsResults && m_cycle < warp.resultsAt)
            return {warp.awaited ? WarpActivity::Kind::WaitsForLoad
                                 : WarpActivity::Kind::WaitsForArithmetic,
                    warp.awaited};
        return {WarpActivity::Kind::WaitsForScheduler};
    }

    void issue(int number)
    {
        Warp& warp = m_warps[number];
        const Operation& operation = nextOf(warp);
        ++warp.issued;
        warp.barriers += operation.kind == Instruction::Kind::Barrier ? 1 : 0;
        m_current = number;
        m_issuingUntil = m_cycle + operation.issueCycles;
        m_issuedArray = operation.array;
        if (const int ready = m_issuingUntil - 1 + operation.latencyCycles;
            ready > warp.resultsAt) {
            warp.resultsAt = ready;
            warp.awaited = operation.array;
        }
    }

    std::span<const Operation> m_stream;
    std::vector<Warp> m_warps;
    int m_blockWarps;
    int m_cycle = -1;
    int m_current = 0;
    int m_issuingUntil = 0;
    std::optional<ArrayId> m_issuedArray;
};

double busyShareOf(WarpScheduler scheduler, int cycles)
{
    int busy = 0;
    for (int cycle = 0; cycle < cycles; ++cycle)
        busy += scheduler.tick() ? 1 : 0;
    return static_cast<double>(busy) / cycles;
}

void recordActivities(WarpScheduler scheduler, WarpScheduling& scheduling)
{
    for (int cycle = 0; cycle < scheduling.cycles; ++cycle) {
        scheduler.tick();
        for (int number = 0; number < std::ssize(scheduling.byWarp); ++number) {
            std::vector<WarpActivity>& row = scheduling.byWarp[number];
            const WarpActivity activity = scheduler.activityOf(number);
            if (!row.empty() && row.back().kind == activity.kind &&
                row.back().array == activity.array)
                row.back().end = activity.end;
            else
                row.push_back(activity);
        }
    }
}

void describeScheduling(const Series& curve, int warps, WarpScheduling& scheduling)
{
    const std::string busy = roundedText(curve.y[warps - 1]) + "%";
    scheduling.headline =
        warps == 1 ? msg("**One warp** keeps the scheduler busy for %1 of the cycles.", busy)
                   : msg("**%1 warps take turns**, and fill %2 of the cycles.", warps, busy);
    scheduling.detail =
        warps > scheduling.fittingWarps
            ? msg("Occupancy allows this kernel only %1 on a scheduler.", scheduling.fittingWarps)
            : msg("While one waits for memory, the scheduler issues from another.");
    if (warps == 1)
        scheduling.detail = msg("While it waits for memory, there is nothing else to do.");
    scheduling.curve = {.kind = Figure::Kind::Columns,
                        .title = msg("%1 warps do %2× the work of one", scheduling.mostWarps,
                                     roundedText(curve.y.back() / curve.y.front())),
                        .source = Source::Estimated,
                        .subtitle = msg("percent of cycles filled, by the number of warps"),
                        .series = {curve},
                        .currentX = warps - 1};
    for (int count = 1; count <= scheduling.mostWarps; ++count)
        scheduling.curve.x.categories.push_back(verbatim(std::to_string(count)));
}

} // namespace

Result<WarpScheduling> simulateWarpScheduling(const WarpModel& model, int kernel,
                                              WarpSchedulingOptions options)
{
    const std::optional<Slot> first = model.firstActiveSlot(kernel);
    const std::vector<Operation> stream =
        first ? streamFrom(model, *first, options.latencyCycles) : std::vector<Operation>();
    if (stream.empty())
        return badInput({}, msg("No warp of this kernel does anything."));
    const Gpu& gpu = model.gpu();
    const Occupancy occupancy =
        occupancyOf(estimateNeeds(model.nest(), model.program().kernels[kernel], gpu), gpu);
    const auto perScheduler = [&](std::int64_t warps) {
        return static_cast<int>(
            std::clamp<std::int64_t>(ceilDiv(warps, gpu.schedulersPerSm), 1, kMostScheduledWarps));
    };
    const int scale = std::max(options.latencyCycles, kLeastLatencyCycles);
    WarpScheduling scheduling{perScheduler(occupancy.warpsPerSm()), perScheduler(gpu.warpsPerSm),
                              kShownLatencies * scale};
    const int warps =
        options.warps > 0 ? std::min(options.warps, scheduling.mostWarps) : scheduling.fittingWarps;
    const int blockWarps = perScheduler(occupancy.warpsPerBlock);

    Series curve{msg("percent busy")};
    for (int count = 1; count <= scheduling.mostWarps; ++count) {
        curve.x.push_back(count - 1);
        curve.y.push_back(100 *
                          busyShareOf({stream, count, blockWarps}, kMeasuredLatencies * scale));
    }
    scheduling.busyShare = curve.y[warps - 1] / 100;
    scheduling.byWarp.resize(warps);
    recordActivities({stream, warps, blockWarps}, scheduling);
    describeScheduling(curve, warps, scheduling);
    return scheduling;
}

} // namespace tilescope::inline model::inline gpu

#include "core/model/gpu/box_tally.h"

#include "core/model/gpu/shift.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

namespace tilescope::inline model::inline gpu {
namespace {

/// Halving a box takes about as long as visiting this many points.
constexpr std::int64_t kVisitsPerCut = 4;
constexpr std::int64_t kMostCuts = 200'000; ///< Bounds the memory for queued boxes.
constexpr std::int64_t kFewestSamples = 16;
constexpr std::int64_t kMostSamples = 4096;

/// For each address offset in bytes, modulo a sector or a word: how many points have it.
using Offsets = std::map<std::int64_t, std::int64_t>;

/// How the points of a box repeat.
struct Pattern {
    /// Points that are this far apart along a variable cost the same, so one period is visited.
    Point periods;
    /// Summarises the variables that only add an offset to the address; their period is 1.
    Offsets offsets{{0, 1}};
    std::int64_t visits = 1;

    /// Of the variables along which a guard is not periodic, the one that changes it most.
    std::optional<LoopId> drifting;
    double drift = 0;
    std::int64_t driftingPoints = 1;
};

Offsets spread(const Offsets& offsets, std::int64_t stepBytes, std::int64_t trips,
               std::int64_t alignment)
{
    const std::int64_t period = Shift{1, stepBytes}.aligned(alignment).period;
    Offsets result;
    for (std::int64_t at = 0; at < std::min(period, trips); ++at)
        for (const auto& [offset, count] : offsets)
            result[floorMod(offset + at * (stepBytes % alignment), alignment)] +=
                count * ceilDiv(trips - at, period);
    return result;
}

class BoxCounter {
public:
    BoxCounter(const Instruction& instruction, const Gpu& gpu, std::int64_t effort,
               const Progress& progress)
        : m_instruction(instruction),
          m_gpu(gpu),
          m_progress(progress),
          m_alignment(instruction.isShared ? gpu.bankBytes : gpu.sectorBytes),
          m_effort(effort),
          m_samples(std::clamp(effort / 4, kFewestSamples, kMostSamples))
    {
    }

    Result<WarpTally> count(const Box& whole)
    {
        m_allPoints = warpPointsIn(whole);
        enqueue(whole);
        // Large boxes first, so that only small ones are left to sample.
        while (!m_waiting.empty() && !m_isCancelled) {
            const Box box = std::move(m_waiting.extract(m_waiting.begin()).mapped());
            const Pattern pattern = patternOf(box);
            if (pattern.driftingPoints > kVisitsPerCut && m_effort > 0 && m_cuts++ < kMostCuts) {
                spend(kVisitsPerCut);
                const auto [first, second] = halvesOf(box, *pattern.drifting);
                enqueue(first);
                enqueue(second);
            } else if (pattern.visits <= std::max(m_effort, samplesFor(box))) {
                visit(box, pattern);
            } else {
                sample(box);
            }
        }
        if (m_isCancelled)
            return cancelled();
        return m_total;
    }

private:
    void enqueue(const Box& box)
    {
        if (m_instruction.guard.verdictOver(box) != Condition::Verdict::Never)
            m_waiting.emplace(warpPointsIn(box), box);
    }

    void spend(std::int64_t visits)
    {
        constexpr std::int64_t kVisitsPerReport = 4096;
        m_effort -= visits;
        m_unreported += visits;
        if (m_unreported >= kVisitsPerReport) {
            m_unreported = 0;
            m_isCancelled = m_isCancelled || !m_progress.proceed();
        }
    }

    /// Like `shiftOf`, but uses the box to resolve a minimum or maximum that prevents a shift.
    static std::optional<Shift> shiftWithin(const Index& index, LoopId variable, const Box& box)
    {
        const std::optional<Shift> shift = shiftOf(index, variable);
        return shift ? shift : shiftOf(simplified(index, box), variable);
    }

    [[nodiscard]] Pattern patternOf(const Box& box) const
    {
        std::vector<const Index*> open;
        m_instruction.guard.addOpenIndices(box, open);
        m_instruction.test.addOpenIndices(box, open);

        Pattern pattern{.periods = Point(box.size(), 1)};
        for (LoopId variable = kWarpVariable; variable < std::ssize(box); ++variable)
            if (box[variable].size() > 1)
                addVariable(variable, box, open, pattern);
        return pattern;
    }

    void addVariable(LoopId variable, const Box& box, const std::vector<const Index*>& open,
                     Pattern& pattern) const
    {
        const std::int64_t trips = box[variable].size();
        const std::optional<Shift> ofAddress = shiftWithin(m_instruction.address, variable, box);
        Shift shift = ofAddress.value_or(Shift{});
        double slope = ofAddress ? 0 : 1;
        for (const Index* index : open) {
            const Shift ofGuard = shiftWithin(*index, variable, box).value_or(Shift{1, 1});
            slope = std::max(slope, std::abs(static_cast<double>(ofGuard.amount) /
                                             static_cast<double>(ofGuard.period)));
            shift = shift.stretched(ofGuard.period);
        }

        std::int64_t& period = pattern.periods[variable];
        if (slope > 0) {
            period = trips;
            pattern.driftingPoints *= trips;
            if (slope * static_cast<double>(trips - 1) > pattern.drift) {
                pattern.drift = slope * static_cast<double>(trips - 1);
                pattern.drifting = variable;
            }
        } else if (shift.period == 1) {
            pattern.offsets = spread(pattern.offsets, shift.amount, trips, m_alignment);
        } else {
            period = std::min(trips, shift.aligned(m_alignment).period);
        }
        pattern.visits *= period;
    }

    void visit(const Box& box, const Pattern& pattern)
    {
        Point point(box.size());
        for (std::int64_t number = 0; number < pattern.visits && !m_isCancelled; ++number) {
            std::int64_t rest = number;
            std::int64_t repeats = 1;
            for (std::size_t variable = 0; variable < box.size(); ++variable) {
                const std::int64_t period = pattern.periods[variable];
                point[variable] = box[variable].low + rest % period;
                if (period > 1)
                    repeats *= ceilDiv(box[variable].size() - rest % period, period);
                rest /= period;
            }
            const LaneAddresses lanes = lanesAt(m_instruction, point, m_gpu);
            for (const auto& [offset, count] : pattern.offsets) {
                LaneAddresses moved = lanes;
                for (auto& address : moved)
                    if (address)
                        *address += offset;
                m_total.add(tallyOf(m_instruction, moved, m_gpu), repeats * count);
            }
            spend(1 + std::ssize(pattern.offsets) / 2);
        }
    }

    [[nodiscard]] std::int64_t samplesFor(const Box& box) const
    {
        return ceilDiv(warpPointsIn(box), ceilDiv(m_allPoints, m_samples));
    }

    void sample(const Box& box)
    {
        const std::int64_t samples = samplesFor(box);
        WarpTally sum;
        Point point(box.size());
        for (std::int64_t number = 0; number < samples; ++number) {
            for (std::size_t variable = 0; variable < box.size(); ++variable)
                point[variable] = box[variable].low + m_random() % box[variable].size();
            sum.add(tallyOf(m_instruction, lanesAt(m_instruction, point, m_gpu), m_gpu));
        }
        m_total.add(
            sum.scaled(static_cast<double>(warpPointsIn(box)) / static_cast<double>(samples)));
        spend(samples);
    }

    const Instruction& m_instruction;
    const Gpu& m_gpu;
    const Progress& m_progress;
    std::int64_t m_alignment;
    std::int64_t m_effort;
    std::int64_t m_samples;
    std::int64_t m_allPoints = 0;
    std::int64_t m_cuts = 0;
    std::int64_t m_unreported = 0;
    bool m_isCancelled = false;
    std::multimap<std::int64_t, Box, std::greater<>> m_waiting;
    std::mt19937_64 m_random;
    WarpTally m_total;
};

} // namespace

LaneAddresses lanesAt(const Instruction& instruction, Point point, const Gpu& gpu)
{
    LaneAddresses lanes(gpu.warpLanes);
    for (int lane = 0; lane < gpu.warpLanes; ++lane) {
        point[kLaneVariable] = lane;
        if (!instruction.guard.holdsAt(point))
            continue;
        if (instruction.kind == Instruction::Kind::Branch)
            lanes[lane] = instruction.test.holdsAt(point) ? 1 : 0;
        else
            lanes[lane] = instruction.address.evaluate(point);
    }
    return lanes;
}

Result<WarpTally> tallyOver(const Instruction& instruction, const Box& box, const Gpu& gpu,
                            std::int64_t effort, const Progress& progress)
{
    return BoxCounter(instruction, gpu, effort, progress).count(box);
}

} // namespace tilescope::inline model::inline gpu

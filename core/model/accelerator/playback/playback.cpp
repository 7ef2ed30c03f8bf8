#include "core/base/text.h"
#include "core/model/accelerator/accelerator_model.h"
#include "core/model/accelerator/playback/frame.h"
#include "core/model/code_position.h"
#include "core/model/pace.h"

#include <algorithm>

namespace tilescope::inline model::inline accelerator {
namespace {

constexpr std::int64_t kMostStretches = 256;
constexpr std::int64_t kMostPlaybackPes = 1 << 16;

class AcceleratorPlayback : public Playback {
public:
    explicit AcceleratorPlayback(std::shared_ptr<const AcceleratorRun> run)
        : m_run(std::move(run)), m_tiling(m_run->tiling), m_clock(*m_run)
    {
        for (int level = 0; level + 1 < m_run->mapping.levelCount(); ++level) {
            LoopSet loops = 0;
            for (int operand = 0; operand < m_tiling.operandCount(); ++operand)
                loops |= m_run->mapping.keeps(level, operand)
                             ? m_tiling.residencyLoops(level, operand)
                             : 0;
            if (loops != 0)
                m_units.emplace_back(msg("tile in %1", m_run->machine.levels[level].name), loops);
        }
        for (const NestBand& band : m_run->bands) {
            for (const NestBand::Line& line : band.lines) {
                if (m_tiling.temporal() & only(line.loop))
                    m_units.emplace_back(msg("loop %1", code(line.name)),
                                         m_tiling.temporal() & loopsBefore(line.loop + 1));
            }
        }
    }

    [[nodiscard]] std::int64_t length() const override { return m_clock.length(); }

    [[nodiscard]] std::vector<Message> units() const override
    {
        std::vector<Message> units{msg("cycle")};
        for (const auto& [name, loops] : m_units)
            units.push_back(name);
        return units;
    }

    Result<std::int64_t> stepped(std::int64_t position, int unit, bool forwards,
                                 const Progress& /*progress*/) override
    {
        if (unit == 0)
            return std::clamp<std::int64_t>(position + (forwards ? 1 : -1), 0, length() - 1);
        const LoopSet loops = m_units[unit - 1].second;
        LoopValues start = restricted(loopsAt(position), loops);
        if (forwards)
            return m_tiling.advance(start, loops) ? m_clock.positionOf(start) : length() - 1;
        if (m_clock.positionOf(start) == position)
            m_tiling.retreat(start, loops);
        return m_clock.positionOf(start);
    }

    Result<std::shared_ptr<const Frame>> frameAt(std::int64_t position,
                                                 const Progress& /*progress*/) override
    {
        return std::make_shared<const AcceleratorFrame>(frameOf(m_run, position));
    }

    Result<std::vector<std::int64_t>> summarySteps(const Progress& /*progress*/) override
    {
        for (LoopSet left = m_tiling.temporal(); left != 0; left &= left - 1) {
            const int loop = outermostOf(left);
            const LoopSet loops = m_tiling.temporal() & loopsBefore(loop + 1);
            const std::int64_t together =
                iterationsPerStep(1 / static_cast<double>(m_tiling.count(loops)));
            if (together == 0 && loops != m_tiling.temporal())
                continue;
            std::vector<std::int64_t> starts;
            LoopValues values{};
            do {
                starts.push_back(m_clock.positionOf(values));
                values[loop] = std::min(values[loop] + std::max<std::int64_t>(together - 1, 0),
                                        m_tiling.most(loop, values));
            } while (m_tiling.advance(values, loops));
            return starts;
        }
        return evenSteps(length());
    }

    /// The step's first cycle, in which its tiles arrive. A systolic array is still empty then, so
    /// its PEs are shown in the middle of the fold.
    Result<std::shared_ptr<const Frame>> summaryOf(std::int64_t begin, std::int64_t end,
                                                   const Progress& /*progress*/) override
    {
        const AcceleratorClock::Fold fold = m_clock.foldAt(begin);
        const std::int64_t shown = std::clamp(begin - fold.cycle + fold.steps / 2, begin, end - 1);
        AcceleratorFrame frame = frameOf(m_run, shown);
        includePosition(frame.codePosition, frameOf(m_run, begin).codePosition);
        includePosition(frame.codePosition, frameOf(m_run, end - 1).codePosition);
        std::int64_t tiles = 0;
        for (int operand = 0; operand < m_tiling.operandCount(); ++operand)
            tiles += tilesBy(end - 1, operand) - tilesBy(begin - 1, operand);
        frame.headline = msg("New tiles from %1 in this step: **%2**.",
                             m_run->machine.levels.back().name, withCommas(tiles));
        frame.detail = msg("The step covers cycles %1 to %2, and the picture shows cycle %3.",
                           withCommas(begin + 1), withCommas(end), withCommas(shown + 1));
        frame.place = msg("%1 of the run", shareDoneText(end, length()));
        return std::make_shared<const AcceleratorFrame>(std::move(frame));
    }

    [[nodiscard]] Result<Timeline> timeline(const Progress& /*progress*/) const override
    {
        Timeline timeline{.title = msg("New tiles from %1", m_run->machine.levels.back().name)};
        const std::int64_t width = ceilDiv(length(), kMostStretches);
        for (std::int64_t begin = 0; begin < length(); begin += width) {
            Timeline::Stretch stretch{begin, std::min(begin + width, length()),
                                      std::vector<double>(m_run->nest->arrays.size())};
            for (int operand = 0; operand < m_tiling.operandCount(); ++operand)
                stretch.amounts[m_tiling.operand(operand).array] =
                    tilesBy(stretch.end - 1, operand) - tilesBy(begin - 1, operand);
            timeline.stretches.push_back(std::move(stretch));
        }
        return timeline;
    }

private:
    [[nodiscard]] LoopValues loopsAt(std::int64_t position) const
    {
        return m_tiling.pointAt(m_clock.stepAt(position), m_tiling.temporal());
    }

    /// How many of the operand's tiles have left the last level once a position is reached.
    [[nodiscard]] std::int64_t tilesBy(std::int64_t position, int operand) const
    {
        const Mapping& mapping = m_run->mapping;
        const LoopSet loops = m_tiling.residencyLoops(
            mapping.innerLevelKeeping(mapping.levelCount() - 1, operand), operand);
        return position < 0 ? 0 : m_tiling.rankOf(loopsAt(position), loops) + 1;
    }

    std::shared_ptr<const AcceleratorRun> m_run;
    const Tiling& m_tiling;
    AcceleratorClock m_clock;
    std::vector<std::pair<Message, LoopSet>> m_units; ///< Name, and the loops that it steps.
};

} // namespace

Result<std::unique_ptr<Playback>> AcceleratorModel::playback(const Progress&) const
{
    const auto run = prepareAcceleratorRun(input().nest, machine(), input().inputs);
    if (!run)
        return failureOf(run);
    if (run->get()->tiling.count(run->get()->tiling.copyLoops(kMultipliers)) > kMostPlaybackPes)
        return badInput({},
                        msg("The animation follows at most %1 PEs.", withCommas(kMostPlaybackPes)),
                        msg("Bind shorter loops. The counts are exact at any size."));
    return std::make_unique<AcceleratorPlayback>(*run);
}

} // namespace tilescope::inline model::inline accelerator

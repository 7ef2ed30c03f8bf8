#include "core/model/gpu/playback/playback.h"

#include "core/model/gpu/gpu_model.h"
#include "core/model/gpu/kernel_check.h"
#include "core/model/gpu/playback/narration.h"
#include "core/model/gpu/playback/scene.h"
#include "core/model/gpu/playback/summary.h"

#include <algorithm>
#include <set>

namespace tilescope::inline model::inline gpu {
namespace {

constexpr std::int64_t kStretches = 128;
constexpr std::int64_t kEffortPerStretch = 64;
constexpr std::size_t kMostMarks = 64;

/// A unit that the playback can step by, such as a request or a block.
struct Unit {
    Message name;
    /// Whether an instruction lies in such units at all.
    std::function<bool(const Instruction&)> covers;
    /// The positions of the unit that a covered slot is in.
    std::function<Interval(const Slot&)> around;
};

Unit iterationUnit(Message name, const std::function<const Counter*(const Instruction&)>& counterIn)
{
    return {
        std::move(name),
        [counterIn](const Instruction& instruction) { return counterIn(instruction) != nullptr; },
        [counterIn](const Slot& slot) {
            return iterationAround(slot, *counterIn(*slot.instruction));
        }};
}

/// The counter of the loop with this name. Null for a thread loop, whose iterations run at once.
const Counter* counterNamed(const WarpProgram& program, const Instruction& instruction,
                            const std::string& name)
{
    const auto loop = std::ranges::find(instruction.loops, name, &Loop::name);
    if (loop == instruction.loops.end())
        return nullptr;
    const auto counter = std::ranges::find(instruction.counters, *loop, &Counter::loop);
    if (counter != instruction.counters.end())
        return &*counter;
    const LoopPlacement& placement = program.kernels[instruction.kernel].placements.at((*loop)->id);
    return placement.isBlock ? instruction.counterOf(kBlockVariable + placement.axis) : nullptr;
}

std::vector<Unit> unitsOf(const WarpProgram& program)
{
    const auto always = [](const Instruction&) { return true; };
    const auto alone = [](const Slot& slot) {
        return Interval{slot.position(), slot.position() + 1};
    };
    const auto counting = [](LoopId variable) {
        return [variable](const Instruction& each) { return each.counterOf(variable); };
    };
    std::vector<Unit> units{
        {msg("instruction"), always, alone},
        {msg("request"), &Instruction::isRequest, alone},
        iterationUnit(msg("warp"), counting(kWarpVariable)),
        {msg("phase"), always, [&](const Slot& slot) { return phaseAround(program, slot); }},
        iterationUnit(msg("block"), counting(kBlockVariable))};

    std::set<std::string> named;
    for (const Instruction& instruction : program.instructions) {
        if (!instruction.statement || instruction.statement->role != Statement::Role::Compute)
            continue;
        for (const Loop* loop : instruction.loops)
            if (loop->form != Loop::Form::Once && counterNamed(program, instruction, loop->name) &&
                named.insert(loop->name).second)
                units.push_back(iterationUnit(msg("loop %1", code(loop->name)),
                                              [&program, loop](const Instruction& each) {
                                                  return counterNamed(program, each, loop->name);
                                              }));
    }
    return units;
}

/// The end of a timeline interval of at least `least` positions. It is aligned with an iteration of
/// some loop, so that the intervals do not alias with that loop's period.
std::int64_t stretchEnd(const WarpProgram& program, std::int64_t begin, std::int64_t least)
{
    constexpr std::int64_t kMostOvershoot = 4;
    const Slot last = slotAt(program, std::min(begin + least, program.length) - 1);
    for (const Counter& counter : last.instruction->counters)
        if (counter.stride <= kMostOvershoot * least)
            return iterationAround(last, counter).end;
    return last.position() + 1;
}

/// A playback of a nest warp by warp; its frames are `WarpFrame`s. A position is one instruction of
/// one warp. Stepping skips the positions at which no lane is active.
class WarpPlayback : public Playback {
public:
    WarpPlayback(ModelInput input, WarpModel model)
        : m_input(std::move(input)), m_model(std::move(model)), m_units(unitsOf(m_model.program()))
    {
    }

    [[nodiscard]] std::int64_t length() const override { return m_model.program().length; }

    [[nodiscard]] std::vector<Message> units() const override
    {
        std::vector<Message> names;
        std::ranges::transform(m_units, std::back_inserter(names), &Unit::name);
        return names;
    }

    Result<std::int64_t> stepped(std::int64_t position, int number, bool forwards,
                                 const Progress& /*progress*/) override
    {
        const Unit& unit = m_units[number];
        if (forwards) {
            const Slot slot = slotAt(m_model.program(), position);
            const std::int64_t from =
                unit.covers(*slot.instruction) ? unit.around(slot).end : position + 1;
            return m_model.findActive(unit.covers, {from, length()}, true).value_or(length() - 1);
        }
        const std::optional<std::int64_t> before =
            m_model.findActive(unit.covers, {0, position}, false);
        if (!before)
            return 0;
        const Interval around = unit.around(slotAt(m_model.program(), *before));
        return m_model.findActive(unit.covers, {around.begin, *before}, true).value_or(*before);
    }

    Result<std::shared_ptr<const Frame>> frameAt(std::int64_t position,
                                                 const Progress& progress) override
    {
        const Slot slot = slotAt(m_model.program(), position);
        auto frame = std::make_shared<WarpFrame>(sceneAt(m_model, slot));
        narrate(m_model, slot, *frame);
        if (!m_canCheck)
            return frame;
        const Result<KernelCheck> check = checkKernels(m_input, Effort::BestKnown, progress);
        if (!check && check.error().kind == Diagnostic::Kind::Cancelled)
            return cancelled();
        m_canCheck = check.has_value();
        if (check && check->position == position)
            narrateFault(*check->fault, *frame);
        return frame;
    }

    Result<std::vector<std::int64_t>> summarySteps(const Progress& /*progress*/) override
    {
        return summaryStartsOf(m_model.program());
    }

    Result<std::shared_ptr<const Frame>> summaryOf(std::int64_t begin, std::int64_t end,
                                                   const Progress& progress) override
    {
        Result<WarpFrame> frame = summaryFrameOf(m_model, {begin, end}, progress);
        if (!frame)
            return failureOf(frame);
        return std::make_shared<const WarpFrame>(std::move(*frame));
    }

    [[nodiscard]] Result<Timeline> timeline(const Progress& progress) const override
    {
        Result<Timeline> timeline = timelineOf(m_model, &WarpTally::sectors, kStretches, progress);
        if (timeline) {
            timeline->title = msg("Sectors");
            timeline->marks = barrierPositions();
        }
        return timeline;
    }

private:
    /// The positions of all barriers, or none if there are too many to draw.
    [[nodiscard]] std::vector<std::int64_t> barrierPositions() const
    {
        const auto isBarrier = [](const Instruction& instruction) {
            return instruction.kind == Instruction::Kind::Barrier;
        };
        std::vector<std::int64_t> positions;
        while (const auto next = m_model.findActive(
                   isBarrier, {positions.empty() ? 0 : positions.back() + 1, length()}, true)) {
            if (positions.size() == kMostMarks)
                return {};
            positions.push_back(*next);
        }
        return positions;
    }

    ModelInput m_input;
    WarpModel m_model;
    std::vector<Unit> m_units;
    /// A kernel whose check fails, as by a division by zero, can still be watched.
    bool m_canCheck = true;
};

} // namespace

Result<Timeline> timelineOf(const WarpModel& model, std::int64_t WarpTally::* amount,
                            std::int64_t mostStretches, const Progress& progress)
{
    const WarpProgram& program = model.program();
    const std::int64_t least = ceilDiv(program.length, mostStretches);
    Timeline timeline;
    for (std::int64_t begin = 0; begin < program.length; begin = timeline.stretches.back().end) {
        Timeline::Stretch stretch{begin, stretchEnd(program, begin, least),
                                  std::vector<double>(model.nest().arrays.size())};
        for (const Instruction& request : program.instructions) {
            const std::optional<RequestKind> kind = requestKindOf(request, model.nest());
            const bool hasSectors = !request.isShared && kind != RequestKind::Constant;
            if (!kind || (!hasSectors && amount == &WarpTally::sectors))
                continue;
            const auto tally = model.tallyIn(request, {begin, stretch.end}, kEffortPerStretch);
            if (!tally ||
                !progress.proceed(static_cast<double>(begin) / static_cast<double>(program.length)))
                return cancelled();
            stretch.amounts[model.nest().originalOf(request.reference->array)] +=
                static_cast<double>(*tally.*amount);
            if (!tally->isExact)
                timeline.source = Source::Estimated;
        }
        timeline.stretches.push_back(std::move(stretch));
    }
    return timeline;
}

Result<std::unique_ptr<Playback>> GpuModel::playback(const Progress& progress) const
{
    Result<WarpModel> model =
        WarpModel::make(nest(), gpu(), input().inputs, kPlaybackSteps, progress);
    if (!model)
        return failureOf(model);
    return std::make_unique<WarpPlayback>(input(), std::move(*model));
}

} // namespace tilescope::inline model::inline gpu

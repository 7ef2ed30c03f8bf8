// The history of an element on a GPU: the requests in which some lane reads or writes it.

#include "core/base/text.h"
#include "core/model/element_history.h"
#include "core/model/gpu/playback/coverage.h"
#include "core/model/gpu/playback/narration.h"
#include "core/model/gpu/playback/playback.h"
#include "core/model/gpu/playback/scene.h"
#include "core/model/position_search.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

/// "(3, 1)", without the axes on which `size` is 1.
std::string indexTextIn(const Dim3& index, const Dim3& size)
{
    std::vector<std::string> parts(size[2] > 1 ? 3 : size[1] > 1 ? 2 : 1);
    for (std::size_t axis = 0; axis < parts.size(); ++axis)
        parts[axis] = std::to_string(index[axis]);
    return parts.size() == 1 ? parts.front() : "(" + joined(parts, ", ") + ")";
}

class WarpHistories : public ElementHistories {
public:
    WarpHistories(std::shared_ptr<const Nest> nest, WarpModel model)
        : m_nest(std::move(nest)), m_model(std::move(model))
    {
    }

    Result<ElementHistory> of(const ArrayElement& element, std::int64_t around,
                              const Progress& progress) override
    {
        const WarpProgram& program = m_model.program();
        std::vector<const Instruction*> requests;
        for (const Instruction& instruction : program.instructions)
            if (instruction.isRequest() && instruction.reference->array == element.array)
                requests.push_back(&instruction);

        ElementHistory history;
        Range whole{0, program.length - 1};
        if (!requests.empty() && requests.front()->isShared && program.length > 0) {
            const Slot slot = slotAt(program, std::clamp(around, whole.low, whole.high));
            const Interval block = blockAround(slot);
            whole = {block.begin, block.end - 1};
            history.note = msg("Each block has its own shared memory. This is that of block %1.",
                               blockTextOf(slot));
        }
        const Range known = std::ranges::any_of(requests, &Instruction::dependsOnData)
                                ? overlap(whole, {0, m_model.recording().horizon - 1})
                                : whole;
        const auto mayHold = [&](Range range) {
            return std::ranges::any_of(requests, [&](const Instruction* request) {
                return mayTouch(*request, element, {range.low, range.high + 1});
            });
        };
        const Result<FoundPositions> found =
            findPositions(known, around, ElementHistory::kMostEvents, mayHold, progress);
        if (!found)
            return failureOf(found);
        for (const std::int64_t position : found->positions)
            history.events.push_back(eventAt(slotAt(program, position), element));
        history.listed = found->searched;
        history.summary =
            msg("Requests that read it: %1 · that write it: %2",
                history.count(ElementEvent::Kind::Read), history.count(ElementEvent::Kind::Write));
        if (known.size() == 0 && whole.size() > 0)
            history.addNote(
                msg("Data decides these accesses, and they are not known this far into the run."));
        else if (history.listed != whole)
            history.addNote(msg("The list and the counts cover instructions %1 to %2.",
                                withCommas(history.listed.low + 1),
                                withCommas(history.listed.high + 1)));
        return history;
    }

private:
    [[nodiscard]] bool covers(const Instruction& request, Box firsts,
                              const ArrayElement& element) const
    {
        return encloses(elementsFrom(std::move(firsts), request, *m_nest),
                        boxAround(element.subscripts));
    }

    [[nodiscard]] std::vector<int> lanesTouching(const Slot& slot,
                                                 const ArrayElement& element) const
    {
        const std::vector<std::optional<Point>> firsts = m_model.elementsAt(slot);
        std::vector<int> lanes;
        for (int lane = 0; lane < std::ssize(firsts); ++lane)
            if (firsts[lane] && covers(*slot.instruction, boxAround(*firsts[lane]), element))
                lanes.push_back(lane);
        return lanes;
    }

    [[nodiscard]] bool mayTouch(const Instruction& request, const ArrayElement& element,
                                Interval interval) const
    {
        if (request.dependsOnData)
            return std::ranges::any_of(m_model.recordsIn(request, interval), [&](const auto& lane) {
                const std::optional<Point> first = m_model.elementOf(request, lane);
                return first && covers(request, boxAround(*first), element);
            });
        return std::ranges::any_of(
            boxesIn(m_model.program(), request, interval), [&](const Box& box) {
                Box firsts;
                for (const Index& subscript : request.subscripts)
                    firsts.push_back(rangeOf(subscript, box));
                if (!covers(request, std::move(firsts), element) ||
                    request.guard.verdictOver(box) == Condition::Verdict::Never)
                    return false;
                return warpPointsIn(box) > 1 ||
                       !lanesTouching({&request, cornerOf(box, true)}, element).empty();
            });
    }

    [[nodiscard]] std::string blockTextOf(const Slot& slot) const
    {
        Dim3 index{};
        std::copy_n(slot.point.begin() + kBlockVariable, 3, index.begin());
        return indexTextIn(index, m_model.program().kernels[slot.instruction->kernel].grid);
    }

    /// If the statement only copies between global and shared memory, what the lane's copy joins.
    [[nodiscard]] Message copySentence(const Slot& slot, int lane,
                                       const ArrayElement& element) const
    {
        const Instruction& own = *slot.instruction;
        const Statement* statement = own.statement;
        if (!statement || statement->op != Operator::None ||
            statement->value.kind != Expr::Kind::Reference)
            return {};
        const bool isStore = own.kind == Instruction::Kind::Store;
        const Expr* other = isStore ? &statement->value : &statement->target;
        if (own.reference != (isStore ? &statement->target : &statement->value))
            return {};
        const std::vector<Instruction>& all = m_model.program().instructions;
        const auto partner = std::ranges::find(all, other, &Instruction::reference);
        // A wide access copies several elements, so its first one need not be this one's copy.
        if (partner == all.end() || m_model.elementsAt(slot)[lane] != element.subscripts)
            return {};
        const std::optional<Point> joins = m_model.elementsAt({&*partner, slot.point})[lane];
        if (!joins)
            return {};
        const MessageArgument name = code(m_nest->elementName(other->array, *joins));
        return isStore ? msg("It is copied from %1.", name) : msg("It is copied to %1.", name);
    }

    [[nodiscard]] ElementEvent eventAt(const Slot& slot, const ArrayElement& element) const
    {
        const Instruction& request = *slot.instruction;
        const std::vector<int> lanes = lanesTouching(slot, element);
        const Dim3& block = m_model.program().kernels[request.kernel].block;
        const std::int64_t warp = slot.point[kWarpVariable];
        const Message who =
            lanes.size() == 1
                ? msg("thread %1",
                      indexTextIn(coordinatesOf(warp * m_model.gpu().warpLanes + lanes[0], block),
                                  block))
                : msg("%1 lanes of warp %2", lanes.size(), warp);
        const bool isStore = request.kind == Instruction::Kind::Store;
        ElementEvent event{isStore ? ElementEvent::Kind::Write : ElementEvent::Kind::Read,
                           slot.position(),
                           isStore ? msg("Write by %1", who) : msg("Read by %1", who)};
        if (requestKindOf(request, *m_nest) == RequestKind::Constant) {
            event.reason = msg("The constant cache serves this read, so it is not a global load.");
        } else {
            const Explanation cost = (request.isShared ? explainBanks : explainSectors)(
                showRequest(m_model, slot), *m_nest, m_model.gpu());
            event.reason = cost.headline;
            event.isCostly = cost.isWasteful;
        }
        if (!request.isShared)
            event.reason = msg("%1 %2", msg("Block %1.", blockTextOf(slot)), event.reason);
        if (const Message copy = copySentence(slot, lanes[0], element); !copy.empty())
            event.reason = msg("%1 %2", event.reason, copy);
        return event;
    }

    std::shared_ptr<const Nest> m_nest;
    WarpModel m_model;
};

} // namespace

Result<std::shared_ptr<ElementHistories>> historiesOn(const Gpu& gpu, const ModelInput& input,
                                                      const Progress& progress)
{
    Result<WarpModel> model =
        WarpModel::make(*input.nest, gpu, input.inputs, kPlaybackSteps, progress);
    if (!model)
        return failureOf(model);
    return std::make_shared<WarpHistories>(input.nest, std::move(*model));
}

} // namespace tilescope::inline model::inline gpu

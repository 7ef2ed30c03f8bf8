#include "core/model/gpu/playback/scene.h"

#include "core/base/text.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "core/model/code_position.h"
#include "core/model/gpu/playback/coverage.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

using Kind = Instruction::Kind;

/// Shared among the instructions, so that a frame takes milliseconds.
constexpr std::size_t kPiecesPerFrame = 4096;
constexpr std::size_t kFewestPieces = 16;
constexpr std::size_t kMostOperators = 3;
constexpr std::size_t kMostOperands = 6;

void addLanes(const WarpModel& model, const Slot& slot, WarpFrame& frame)
{
    const Instruction& instruction = *slot.instruction;
    const LaneAddresses values = model.lanesAt(slot);
    Point point = slot.point;
    for (int number = 0; number < frame.gpu.warpLanes; ++number) {
        ShownLane lane{values[number].has_value(), values[number] == 1};
        const std::int64_t thread = frame.warp * frame.gpu.warpLanes + number;
        if (thread < countOf(frame.block))
            lane.thread = coordinatesOf(thread, frame.block);

        point[kLaneVariable] = number;
        std::vector<std::string> parts;
        for (std::size_t at = 0; lane.isActive && at < instruction.origin.size(); ++at)
            parts.push_back(instruction.statement->originNames[at] + " = " +
                            std::to_string(instruction.origin[at].evaluate(point)));
        lane.iteration = joined(parts, ", ");
        frame.lanes.push_back(std::move(lane));
    }
}

/// Shows one request for each kind of memory: the current one, or else the statement's previous
/// one, or else its next.
void addRequests(const WarpModel& model, const Slot& slot, WarpFrame& frame)
{
    const Instruction& current = *slot.instruction;
    for (const Instruction& other : model.program().instructions) {
        if (!other.isRequest() || other.statement != current.statement ||
            other.branch != current.branch)
            continue;
        std::optional<ShownRequest>& place = other.isShared ? frame.shared : frame.global;
        if (place && other.first > current.first)
            continue;
        ShownRequest request = showRequest(model, {&other, slot.point});
        if (request.tally.runs == 0)
            continue;
        if (&other != &current)
            request.when =
                other.first < current.first ? ShownRequest::When::Past : ShownRequest::When::Next;
        place = std::move(request);
    }
}

Cells focusOf(const WarpModel& model, const Instruction& request, const Box& run, const Slot& slot,
              const ShownArray& shown)
{
    if (request.dependsOnData || model.nest().arrays[shown.array].elementCount() == 0)
        return shown.done.empty() ? Cells{} : shown.done.back();
    Point point = slot.point;
    for (std::size_t variable = 0; variable < point.size(); ++variable)
        point[variable] = std::clamp(point[variable], run[variable].low, run[variable].high);
    const std::vector<std::int64_t>& extents = model.nest().arrays[shown.array].extents;
    Point element;
    for (const Index& subscript : request.subscripts)
        element.push_back(
            std::clamp<std::int64_t>(subscript.evaluate(point), 0, extents[element.size()] - 1));
    return shown.grid.cellOf(element);
}

void addArrays(const WarpModel& model, const Slot& slot, WarpFrame& frame)
{
    const WarpProgram& program = model.program();
    const Interval block = blockAround(slot);
    const std::size_t pieces =
        std::max(kFewestPieces, kPiecesPerFrame / program.instructions.size());
    for (const Instruction& request : program.instructions) {
        if (!request.isRequest() || request.kernel != slot.instruction->kernel)
            continue;
        const ArrayId id = request.reference->array;
        std::vector<ShownArray>& arrays = request.isShared ? frame.buffers : frame.globals;
        auto shown = std::ranges::lower_bound(arrays, id, {}, &ShownArray::array);
        const bool isNew = shown == arrays.end() || shown->array != id;
        if (isNew)
            shown = arrays.insert(shown, {id, program.gridOf(id)});

        const Box run = nearestRun(program, request, slot);
        const Interval tile{request.positionAt(cornerOf(run, true)),
                            request.positionAt(cornerOf(run, false)) + 1};
        if (!request.isShared) {
            addTouchedCells(model, request, block, shown->grid, pieces, shown->ofBlock);
            addTouchedCells(model, request, tile, shown->grid, pieces, shown->tile);
        }
        if (!request.isShared || request.kind == Kind::Store)
            addTouchedCells(model, request, {tile.begin, std::min(tile.end, frame.position)},
                            shown->grid, pieces, shown->done);
        if (isNew || request.first <= slot.instruction->first)
            shown->focus = focusOf(model, request, run, slot, *shown);
    }
}

void addRegisters(const Nest& nest, const Kernel& kernel, WarpFrame& frame)
{
    for (const ArrayId id : kernel.ownArrays) {
        const Array& array = nest.arrays[id];
        ShownRegisters registers{id};
        for (const std::int64_t extent : std::span(array.extents).subspan(array.threadDimensions))
            registers.perThread *= extent;
        frame.registers.push_back(registers);
    }
}

/// Subscripts are left out, since the wires show them, and buffers go by their arrays' names.
void abbreviate(const Nest& nest, Expr& expr, std::vector<std::string>& operators)
{
    if (expr.kind == Expr::Kind::Reference) {
        if (nest.arrays[expr.array].fields.empty()) {
            expr.operands.clear();
            expr.array = nest.originalOf(expr.array);
        }
        return;
    }
    for (Expr& operand : expr.operands)
        abbreviate(nest, operand, operators);
    const std::string symbol(expr.kind == Expr::Kind::Operation ? symbolOf(expr.op)
                                                                : expr.function);
    if (!symbol.empty() && std::ranges::find(operators, symbol) == operators.end())
        operators.push_back(symbol);
}

void addOperands(const Instruction& instruction, WarpFrame& frame)
{
    for (const Access& access : instruction.branch ? accessesOf(instruction.branch->condition)
                                                   : accessesOf(*instruction.statement)) {
        if (access.isWrite)
            frame.result = access.reference->array;
        else if (frame.operands.size() < kMostOperands)
            frame.operands.push_back(access.reference->array);
    }
}

/// Fills in the formula. Outside a compute phase, it shows the kernel's next computing statement.
void addFormula(const WarpProgram& program, const Instruction& current, WarpFrame& frame)
{
    const Instruction* shown = nullptr;
    for (const Instruction& other : program.instructions) {
        if (other.kernel != current.kernel)
            continue;
        const bool isOwn = other.statement == current.statement && other.branch == current.branch;
        const bool computes = other.kind == Kind::Arithmetic &&
                              program.phases[other.phase].kind == Phase::Kind::Compute;
        if (isOwn && (other.kind == Kind::Arithmetic || other.kind == Kind::Branch)) {
            shown = &other;
            addOperands(other, frame);
            break;
        }
        if (computes && (!shown || shown->first < current.first))
            shown = &other;
    }
    if (!shown)
        return;
    const Printer printer(*program.nest);
    std::vector<std::string> operators;
    if (shown->branch) {
        Expr condition = shown->branch->condition;
        abbreviate(*program.nest, condition, operators);
        frame.formula = "if (" + printer.text(condition) + ")";
    } else {
        Statement statement = *shown->statement;
        abbreviate(*program.nest, statement.target, operators);
        abbreviate(*program.nest, statement.value, operators);
        if (statement.op != Operator::None &&
            std::ranges::find(operators, symbolOf(statement.op)) == operators.end())
            operators.emplace_back(symbolOf(statement.op));
        frame.formula = printer.text(statement);
    }
    operators.resize(std::min(operators.size(), kMostOperators));
    std::ranges::replace(operators, std::string("*"), std::string("×"));
    frame.operators = operators.empty() ? "=" : joined(operators, " ");
}

/// Includes the loops' values at one thread, as far inwards as the loops have such an iteration. A
/// tensor instruction runs several iterations of a loop at once, and `isLast` picks their last.
void includeThread(const WarpModel& model, const Slot& slot, const Dim3& thread, bool isLast,
                   WarpFrame& frame)
{
    const Instruction& instruction = *slot.instruction;
    const Kernel& kernel = model.program().kernels[instruction.kernel];
    std::vector<std::int64_t> variables(model.nest().loopCount);
    std::vector<const Loop*> reached;
    bool isInTensorProduct = false;
    for (const Loop* loop : instruction.loops) {
        const std::int64_t trips = loop->tripCount(variables);
        const auto counter = std::ranges::find(instruction.counters, loop, &Counter::loop);
        std::int64_t iteration = 0;
        if (kernel.placements.contains(loop->id)) {
            iteration = kernel.placements.at(loop->id).iterationAt(frame.blockIndex, thread);
        } else if (counter != instruction.counters.end()) {
            const std::int64_t atOnce =
                isInTensorProduct ? std::max<std::int64_t>(1, trips / counter->trips) : 1;
            iteration = slot.point[counter->variable] * atOnce + (isLast ? atOnce - 1 : 0);
        }
        if (iteration >= trips)
            break;
        variables[loop->id] = loop->first().evaluate(variables) + iteration * loop->step;
        reached.push_back(loop);
        isInTensorProduct = isInTensorProduct || loop->isTensor;
    }
    includeIteration(frame.codePosition, reached, variables);
}

/// The ranges cover the warp's active lanes or, where it has none, all its threads.
void addCodePosition(const WarpModel& model, const Slot& slot, WarpFrame& frame)
{
    const Instruction& instruction = *slot.instruction;
    const bool isIdle = std::ranges::none_of(frame.lanes, &ShownLane::isActive);
    for (const ShownLane& lane : frame.lanes)
        if (lane.thread && (lane.isActive || isIdle))
            for (const bool isLast : {false, true})
                includeThread(model, slot, *lane.thread, isLast, frame);
    if (instruction.statement)
        frame.codePosition.node = nodeNumberOf(model.nest(), instruction.statement);
    else if (instruction.branch)
        frame.codePosition.node = nodeNumberOf(model.nest(), instruction.branch);
    else
        frame.codePosition.node = nodeNumberOf(model.nest(), instruction.barrier);
    if (instruction.reference)
        frame.codePosition.reference = instruction.reference->reference;
}

} // namespace

WarpFrame sceneAt(const WarpModel& model, const Slot& slot)
{
    const Instruction& instruction = *slot.instruction;
    const Kernel& kernel = model.program().kernels[instruction.kernel];
    WarpFrame frame;
    frame.position = slot.position();
    frame.source = sourceOfCount(model.knows(slot));
    frame.kind = instruction.kind;
    frame.gpu = model.gpu();
    frame.grid = kernel.grid;
    frame.block = kernel.block;
    frame.sharedBytes = kernel.sharedBytes;
    std::copy_n(slot.point.begin() + kBlockVariable, 3, frame.blockIndex.begin());
    frame.warp = slot.point[kWarpVariable];
    frame.warpCount = model.program().warpsPerBlock(instruction.kernel);
    if (instruction.statement)
        frame.statement = instruction.statement->name;
    frame.span = instruction.span();

    addLanes(model, slot, frame);
    addCodePosition(model, slot, frame);
    addSteps(model, slot, frame);
    addRequests(model, slot, frame);
    addArrays(model, slot, frame);
    addRegisters(model.nest(), kernel, frame);
    addFormula(model.program(), instruction, frame);
    return frame;
}

} // namespace tilescope::inline model::inline gpu

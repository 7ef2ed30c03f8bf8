#include "core/model/gpu/playback/scene.h"

#include <algorithm>
#include <set>

namespace tilescope::inline model::inline gpu {
namespace {

using Kind = Instruction::Kind;

Message labelOf(const Instruction& instruction, const WarpProgram& program)
{
    if (instruction.isRequest()) {
        const std::string& name = program.nest->arrays[instruction.reference->array].name;
        return instruction.kind == Kind::Load ? msg("Load %1", name) : msg("Store %1", name);
    }
    if (instruction.kind == Kind::Branch)
        return msg("Branch");
    const bool isOnly = std::ranges::none_of(program.instructions, [&](const Instruction& other) {
        return other.kernel == instruction.kernel && other.kind == Kind::Arithmetic &&
               &other != &instruction;
    });
    if (program.kernels[instruction.kernel].launch && !isOnly)
        return msg("Line %1", instruction.statement->span.line);
    return isOnly ? msg("Compute") : msg("Compute %1", instruction.statement->name);
}

Message labelOfPhase(const WarpProgram& program, int phase)
{
    const Phase::Kind kind = program.phases[phase].kind;
    const Kind wanted = kind == Phase::Kind::Store ? Kind::Store : Kind::Load;
    std::set<std::string> names;
    for (const Instruction& instruction : program.instructions)
        if (instruction.phase == phase && instruction.kind == wanted)
            names.insert(program.nest->arrays[instruction.reference->array].name);

    switch (kind) {
    case Phase::Kind::SetRegisters:
        return msg("Start");
    case Phase::Kind::LoadRegisters:
        return names.size() == 1 ? msg("Load %1", *names.begin()) : msg("Load registers");
    case Phase::Kind::LoadTile:
        return names.empty() ? msg("Clear tile") : msg("Load tile");
    case Phase::Kind::Barrier:
        return msg("Barrier");
    case Phase::Kind::Compute:
        return msg("Compute");
    default:
        return names.size() == 1 ? msg("Store %1", *names.begin()) : msg("Store");
    }
}

} // namespace

Box nearestRun(const WarpProgram& program, const Instruction& other, const Slot& slot)
{
    Box box = program.boxOf(other);
    for (const Counter& counter :
         std::span(other.counters).first(program.phases[other.phase].depth)) {
        std::int64_t value = other.first > slot.instruction->first ? 0 : counter.trips - 1;
        if (slot.instruction->counterOf(counter.variable))
            value = slot.point[counter.variable];
        box[counter.variable] = {value, value};
    }
    return box;
}

void addSteps(const WarpModel& model, const Slot& slot, WarpFrame& frame)
{
    const WarpProgram& program = model.program();
    const Instruction& current = *slot.instruction;
    const bool hasPhases = std::ranges::count(program.phases, current.kernel, &Phase::kernel) > 1;
    int lastPhase = -1;
    for (const Instruction& other : program.instructions) {
        if (other.kernel != current.kernel)
            continue;
        const std::size_t count = frame.steps.size();
        if (!hasPhases)
            frame.steps.push_back({labelOf(other, program), other.positionAt(slot.point)});
        else if (std::exchange(lastPhase, other.phase) != other.phase)
            frame.steps.push_back(
                {labelOfPhase(program, other.phase),
                 other.positionAt(cornerOf(nearestRun(program, other, slot), true))});
        // One line of a written kernel may be many statements, and one test a phase of its own.
        if (program.kernels[other.kernel].launch && (hasPhases || other.kind == Kind::Arithmetic) &&
            count > 0 && frame.steps.size() > count &&
            frame.steps[count].label.text() == frame.steps[count - 1].label.text())
            frame.steps.pop_back();
        if (&other == &current)
            frame.step = static_cast<int>(frame.steps.size()) - 1;
    }
}

} // namespace tilescope::inline model::inline gpu

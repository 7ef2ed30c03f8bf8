#include "core/model/accelerator/constraints.h"

#include "core/base/text.h"
#include "core/ir/walk.h"
#include "core/model/accelerator/counts.h"

#include <cmath>

namespace tilescope::inline model::inline accelerator {
namespace {

using Kind = Violation::Kind;

void checkNetwork(const Tiling& tiling, int level, int axis, std::vector<Violation>& violations)
{
    const NetworkAxis& network = tiling.machine().levels[level].network(axis);
    const LoopSet loops = tiling.loopsOn(level, axis);
    for (int operand = 0; operand < tiling.operandCount(); ++operand) {
        const Operand& carried = tiling.operand(operand);
        const LoopSet moving = loops & tiling.loopsMoving(operand);
        if (carried.isOutput()) {
            if (!network.reduces && moving != loops)
                violations.push_back(
                    {Kind::NoReduction, level, operand, innermostOf(loops & ~moving)});
        } else if (network.delivery == NetworkAxis::Delivery::Broadcast && moving != 0 &&
                   tiling.mapping().innerLevelKeeping(level, operand) == kMultipliers) {
            violations.push_back({Kind::NoUnicast, level, operand, innermostOf(moving)});
        }
    }
}

Failure explainCapacity(const Tiling& tiling, int level)
{
    const BufferLevel& buffer = tiling.machine().levels[level];
    std::vector<std::string> parts;
    int largest = 0;
    std::int64_t mostWords = 0;
    for (int operand = 0; operand < tiling.operandCount(); ++operand) {
        const std::int64_t words = wordsNeeded(tiling, level, operand);
        if (words > 0)
            parts.push_back(withCommas(words) + " (" + tiling.operand(operand).name + ")");
        if (words > mostWords) {
            mostWords = words;
            largest = operand;
        }
    }
    const std::string sum = joined(parts, " + ");
    const std::string needed = withCommas(wordsNeeded(tiling, level));
    const std::string words = withCommas(*buffer.words);
    if (level == tiling.mapping().levelCount() - 1)
        return refusal({},
                       msg("%1 must hold every array, %2 = %3 words, but it has %4.", buffer.name,
                           sum, needed, words),
                       msg("Make the problem smaller, or the level larger."));
    const Message hint = msg("Make the tiles smaller, stage them at a loop further in, or let %1, "
                             "the largest, bypass %2.",
                             code(tiling.operand(largest).name), buffer.name);
    if (buffer.isDoubleBuffered)
        return refusal({},
                       msg("The tiles do not fit %1: with double buffering they need 2 × (%2) = %3 "
                           "words, and it has %4.",
                           buffer.name, sum, needed, words),
                       hint);
    return refusal({},
                   msg("The tiles do not fit %1: they need %2 = %3 words, and it has %4.",
                       buffer.name, sum, needed, words),
                   hint);
}

} // namespace

std::int64_t wordsNeeded(const Tiling& tiling, int level, int operand)
{
    if (!tiling.mapping().keeps(level, operand))
        return 0;
    const double words = tiling.tileWords(level, operand) *
                         wordsPerElement(tiling.machine().levels[level], tiling.operand(operand));
    return static_cast<std::int64_t>(std::ceil(words));
}

std::int64_t wordsNeeded(const Tiling& tiling, int level)
{
    std::int64_t words = 0;
    for (int operand = 0; operand < tiling.operandCount(); ++operand)
        words += wordsNeeded(tiling, level, operand);
    const bool isLast = level == tiling.mapping().levelCount() - 1;
    return tiling.machine().levels[level].isDoubleBuffered && !isLast ? 2 * words : words;
}

std::vector<Violation> violationsOf(const Tiling& tiling)
{
    const Mapping& mapping = tiling.mapping();
    std::vector<Violation> violations;
    for (int level = 0; level < mapping.levelCount(); ++level) {
        for (int operand = 0; operand < tiling.operandCount(); ++operand) {
            const int child = mapping.innerLevelKeeping(level, operand);
            if (mapping.keeps(level, operand) &&
                (tiling.timeLoops(level, operand) & ~tiling.timeLoops(child, operand)) != 0)
                violations.push_back({Kind::Nesting, child, operand});
        }
        const std::optional<std::int64_t> words = tiling.machine().levels[level].words;
        if (words && wordsNeeded(tiling, level) > *words)
            violations.push_back({Kind::Capacity, level});
        for (const int axis : {0, 1})
            checkNetwork(tiling, level, axis, violations);
    }
    return violations;
}

Failure explain(const Violation& violation, const Tiling& tiling, const Nest& nest)
{
    if (violation.kind == Kind::Capacity)
        return explainCapacity(tiling, violation.level);
    const std::string& level = tiling.machine().levels[violation.level].name;
    const MessageArgument array = code(tiling.operand(violation.operand).name);
    if (violation.kind == Kind::Nesting)
        return refusal({},
                       msg("%1 keeps a larger tile of %2 than the level that it is filled from.",
                           level, array),
                       msg("Stage %1 in %2 at the same loop as in the level outside it, or further "
                           "in.",
                           array, level));

    const MappedLoop& mapped = tiling.mapping().loops[violation.loop];
    const MessageArgument loop = code(findLoop(nest.body, mapped.id)->name);
    const MessageArgument axis = code(level + (mapped.axis == 0 ? ".x" : ".y"));
    const std::int64_t copies = tiling.extent(violation.loop);
    if (violation.kind == Kind::NoReduction)
        return refusal({},
                       msg("With %1 on %2, %3 PEs each hold a part of one sum of %4, and the "
                           "network cannot add along that axis.",
                           loop, axis, copies, array),
                       msg("Bind a loop that is a subscript of %1, put %2 on an axis that reduces, "
                           "or leave it in time.",
                           array, loop));
    return refusal({},
                   msg("With %1 on %2, %3 PEs want different words of %4 in every step, and that "
                       "axis can only broadcast.",
                       loop, axis, copies, array),
                   msg("Bind a loop that is no subscript of %1, or stage %1 inside the PEs so that "
                       "it is loaded ahead.",
                       array));
}

} // namespace tilescope::inline model::inline accelerator

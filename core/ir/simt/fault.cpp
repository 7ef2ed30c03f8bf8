#include "core/ir/simt/fault.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace tilescope::inline ir::inline simt {
namespace {

using Party = KernelFault::Party;
using Action = KernelFault::Action;

/// "5", or "(5, 2)" if there is more than one axis.
std::string coordinatesText(const Dim3& coordinates, const Dim3& size)
{
    std::vector<std::string> parts(size[2] > 1 ? 3 : size[1] > 1 ? 2 : 1);
    for (std::size_t axis = 0; axis < parts.size(); ++axis)
        parts[axis] = std::to_string(coordinates[axis]);
    return parts.size() == 1 ? parts.front() : "(" + joined(parts, ", ") + ")";
}

Message threadName(const Party& party, const Kernel& kernel)
{
    return msg("thread %1 of block %2", coordinatesText(party.thread, kernel.block),
               coordinatesText(party.block, kernel.grid));
}

Message accessSentence(const Party& party, const KernelFault& fault, const Kernel& kernel)
{
    const Message thread = threadName(party, kernel);
    const MessageArgument element = code(fault.element);
    if (party.action == Action::UpdatesAtomically)
        return msg("In line %1, %2 updates %3 atomically.", party.span.line, thread, element);
    return party.action == Action::Writes
               ? msg("In line %1, %2 writes %3.", party.span.line, thread, element)
               : msg("In line %1, %2 reads %3.", party.span.line, thread, element);
}

Diagnostic raceProblem(const KernelFault& fault, const Kernel& kernel)
{
    const Party& first = fault.parties.front();
    const Party& second = fault.parties.back();
    const Message one = accessSentence(first, fault, kernel);
    const Message other = accessSentence(second, fault, kernel);
    if (first.block != second.block)
        return {.message = msg("Two blocks race. %1 %2 Blocks run in any order, so either can "
                               "come first.",
                               one, other),
                .hint = msg("No barrier orders blocks. Give each block its own elements, make "
                            "both accesses atomic, or do the second in another launch.")};
    const auto warpOf = [&](const Party& party) {
        return numberOf(party.thread, kernel.block) / kWarpSize;
    };
    Diagnostic problem{.message = msg("Two threads race. %1 %2 No barrier lies between, so either "
                                      "can come first.",
                                      one, other),
                       .hint = msg("Put %1 between the two accesses, where all threads reach it.",
                                   code("__syncthreads()"))};
    // A thread that only reads what another writes needs a barrier, even within one line.
    if (first.span.line == second.span.line && first.span.column == second.span.column)
        problem.hint = msg("Give each thread its own element, or use an atomic such as %1. If "
                           "one access must come first, put %2 between the two.",
                           code("atomicAdd"), code("__syncthreads()"));
    if (warpOf(first) == warpOf(second))
        problem.hint = msg("%1 Even the lanes of one warp need not run in step.", problem.hint);
    return problem;
}

Diagnostic boundsProblem(const KernelFault& fault, const Nest& nest, const Kernel& kernel)
{
    const Array& array = nest.arrays[*fault.array];
    std::vector<std::int64_t> last = array.extents;
    last.resize(last.size() - (array.fields.empty() ? 0 : 1));
    for (std::int64_t& subscript : last)
        --subscript;
    const Message access = accessSentence(fault.parties.back(), fault, kernel);
    Diagnostic problem{.message =
                           array.elementCount() == 0
                               ? msg("%1 That is outside the array, which has no elements.", access)
                               : msg("%1 That is outside the array, whose last element is %2.",
                                     access, code(nest.elementName(*fault.array, last))),
                       .hint = msg("Correct the subscript, or make the array larger.")};
    if (fault.subscripts.empty())
        return problem;
    if (array.space == Space::Shared && kernel.launch &&
        (kernel.launch->dynamicSharedBytes > 0 || array.elementCount() == 0))
        problem.hint = msg("An %1 array has only as many bytes as the launch's third size says.",
                           code("extern __shared__"));
    else if (array.space != Space::Shared && !kernel.owns(*fault.array) &&
             std::ranges::min(fault.subscripts) >= 0)
        problem.hint =
            msg("A grid often has more threads than there are elements. See that a test such as %1 "
                "guards this access, and that it allows for the whole subscript.",
                code("if (i < n)"));
    return problem;
}

Diagnostic problemOfFault(const KernelFault& fault, const Nest& nest, const Kernel& kernel)
{
    const Party& first = fault.parties.front();
    const Party& last = fault.parties.back();
    switch (fault.kind) {
    case KernelFault::Kind::Race:
        return raceProblem(fault, kernel);
    case KernelFault::Kind::OutOfBounds:
        return boundsProblem(fault, nest, kernel);
    case KernelFault::Kind::Barrier:
        return {.message = msg("In line %1, %2 waits at %3, but %4 passes it by. On a GPU the "
                               "block can hang or give wrong results.",
                               last.span.line, threadName(last, kernel), code("__syncthreads()"),
                               threadName(first, kernel)),
                .hint = msg("Move the barrier out of the condition or the loop, so that all "
                            "threads of the block reach it equally often.")};
    case KernelFault::Kind::Uninitialized:
        return {.message = msg("%1 No thread of the block has written that element, so it can "
                               "hold any value.",
                               accessSentence(last, fault, kernel)),
                .hint = msg("Shared memory does not start as zeros. Write each element before "
                            "it is read, with a barrier between.")};
    case KernelFault::Kind::Misaligned:
        return {.message = msg("%1 A vector access starts there, but the address is not a "
                               "multiple of the vector's size, so a GPU stops with an error.",
                               accessSentence(last, fault, kernel)),
                .hint = msg("A %1 must start at a multiple of 4 floats, and a %2 at a multiple "
                            "of 2. Access other elements one by one.",
                            code("float4"), code("float2"))};
    default:
        return {.message =
                    msg("In line %1, a shuffle takes a value from %2, which has no part in it, so "
                        "the value is undefined. In line %3, %4 uses what was made of it.",
                        first.span.line, threadName(first, kernel), last.span.line,
                        threadName(last, kernel)),
                .hint = msg("Let all 32 lanes reach the shuffle, and give those without data a "
                            "neutral value, such as 0 for a sum.")};
    }
}

} // namespace

std::string_view keyOf(KernelFault::Kind kind)
{
    constexpr std::array kKeys{"race",          "out_of_bounds", "barrier",
                               "uninitialized", "misaligned",    "shuffle"};
    return kKeys.at(static_cast<std::size_t>(kind));
}

std::string_view keyOf(KernelFault::Action action)
{
    constexpr std::array kKeys{"read", "write", "atomic", "wait", "absent", "use"};
    return kKeys.at(static_cast<std::size_t>(action));
}

Message titleOf(KernelFault::Kind kind)
{
    const std::array titles{msg("Data race"),         msg("Out of bounds"),
                            msg("Missed barrier"),    msg("Uninitialized read"),
                            msg("Misaligned access"), msg("Undefined shuffle")};
    return titles.at(static_cast<std::size_t>(kind));
}

KernelFault described(KernelFault fault, const Nest& nest, const Kernel& kernel)
{
    if (fault.array)
        fault.element = nest.elementName(*fault.array, fault.subscripts);
    fault.problem = problemOfFault(fault, nest, kernel);
    fault.problem.kind = Diagnostic::Kind::Refusal;
    fault.problem.span = fault.parties.back().span;
    return fault;
}

Diagnostic returnedThreadNote(const KernelFault::Party& returned, Span barrier,
                              const Kernel& kernel)
{
    return {Diagnostic::Kind::Note, barrier,
            msg("Not all threads reach this barrier: %1 has returned before it.",
                threadName(returned, kernel)),
            msg("Today's GPUs do not wait for such threads, but it is safer to keep them and to "
                "guard only their work.")};
}

} // namespace tilescope::inline ir::inline simt

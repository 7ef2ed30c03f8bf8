// How `CodeWriter` writes jumps, open loops and recursion, as portable C.
//
//   while (a[i] > 0)   =>   for (long n = 0; n < LIMIT; n++) { if (!(a[i] > 0)) goto after; i++; }
//     i++;                  ts_stop(TS_ENDLESS, ...); return;
//                           after:;

#include "core/base/text.h"
#include "core/ir/control_flow.h"
#include "core/ir/rewriting.h"
#include "kernels/codegen/code_writer.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline codegen {

bool canStopRun(std::span<const Node> nodes)
{
    const auto stops = [](const Jump& jump) {
        return jump.kind == Jump::Kind::Abort || jump.kind == Jump::Kind::Recurse;
    };
    return anyNode<Jump>(nodes, stops) ||
           anyNode<Loop>(nodes, [](const Loop& loop) { return loop.form == Loop::Form::Open; });
}

bool jumpsToOuterLoop(std::span<const Node> nodes)
{
    return anyNode<Jump>(nodes, [&](const Jump& jump) {
        return (jump.kind == Jump::Kind::Leave || jump.kind == Jump::Kind::Recurse) &&
               !anyNode<Loop>(nodes, [&](const Loop& loop) { return loop.id == jump.loop; });
    });
}

void CodeWriter::writeAsJumpTarget(const Loop& loop)
{
    m_jumpTargets.push_back({&loop, m_allocated.size()});
    if (isRecursive(loop))
        writeRecursive(loop);
    else
        write(loop);
    if (loop.form == Loop::Form::Open)
        writeStop("TS_ENDLESS", loop.span);
    if (const std::string& label = m_jumpTargets.back().label; !label.empty())
        line(label + ":;");
    m_jumpTargets.pop_back();
}

void CodeWriter::writeRecursive(const Loop& loop)
{
    Function part{fmt::format("{}_{}{}", m_function, m_printer.loopName(loop.id), ++m_jumpNames),
                  outsideArrays(loop.body), m_loops, loop.id};
    // If it calls a function around it, it must pass on all that that function takes.
    for (const Function& outer : m_functions) {
        const auto callsOuter = [&](const Jump& jump) {
            return jump.kind == Jump::Kind::Recurse && jump.loop == outer.recursiveLoop;
        };
        if (anyNode<Jump>(loop.body, callsOuter))
            for (const auto& [array, isWritten] : outer.arrays)
                part.arrays[array] = part.arrays[array] || isWritten;
    }
    outline(part, loop.body);
    std::vector<std::string> arguments = argumentsOf(part);
    const bool isInRecursion = !m_functions.empty() && m_functions.back().recursiveLoop;
    arguments.emplace_back(isInRecursion ? "ts_depth, ts_stack" : "0, ts_stack_place()");
    line(fmt::format("{}({});", part.name, joined(arguments, ", ")));
    returnIfStopped();
}

void CodeWriter::write(const Jump& jump)
{
    switch (jump.kind) {
    case Jump::Kind::Leave:
        writeLeave(jump.loop);
        break;
    case Jump::Kind::Recurse:
        writeRecursiveCall(jump);
        break;
    case Jump::Kind::Exit:
        line("return;");
        break;
    case Jump::Kind::Abort:
        writeStop("TS_ABORTED", jump.span);
        break;
    }
}

void CodeWriter::writeLeave(LoopId loop)
{
    JumpTarget& target = *std::ranges::find_if(
        m_jumpTargets, [&](const JumpTarget& each) { return each.loop->id == loop; });
    for (const ArrayId array : std::span(m_allocated).subspan(target.allocatedBefore))
        line("free(" + m_printer.arrayName(array) + ");");
    if (!m_functions.empty() && m_functions.back().recursiveLoop == loop) {
        line("return;");
    } else if (&target == &m_jumpTargets.back() && target.loop->form != Loop::Form::Open) {
        line("break;");
    } else {
        if (target.label.empty())
            target.label = fmt::format("ts_after{}", ++m_jumpNames);
        line("goto " + target.label + ";");
    }
}

void CodeWriter::writeRecursiveCall(const Jump& call)
{
    {
        const Braces braces(*this, fmt::format("if (ts_depth == {})", kMostCallDepth));
        writeStop("TS_TOO_DEEP", call.span);
    }
    {
        const Braces braces(*this, "if (ts_stack - ts_stack_place() > TS_STACK_BYTES)");
        writeStop("TS_STACK_FULL", call.span);
    }
    const Function& callee =
        *std::ranges::find(m_functions, std::optional(call.loop), &Function::recursiveLoop);
    std::vector<std::string> arguments = argumentsOf(callee);
    arguments.emplace_back("ts_depth + 1, ts_stack");
    line(fmt::format("{}({});", callee.name, joined(arguments, ", ")));
    returnIfStopped();
}

void CodeWriter::writeStop(std::string_view reason, const Span& place)
{
    line(fmt::format("ts_stop({}, {}, {});", reason, place.line, place.column));
    line("return;");
}

void CodeWriter::returnIfStopped()
{
    line("if (ts_has_stopped()) return;");
}

} // namespace tilescope::inline codegen

#include "kernels/codegen/cuda_listing.h"

#include "core/analysis/inequalities.h"
#include "core/ir/ranges.h"
#include "core/ir/walk.h"
#include "core/model/code_position.h"
#include "kernels/codegen/helpers.h"

#include <algorithm>

namespace tilescope::inline codegen {
namespace {

// Lowering copies nodes and renumbers loops, but keeps their spans. So the nest that is lowered
// here has each node's number in its span.

Span spanOfNumber(int number)
{
    return {.line = number + 1};
}

/// It is -1 for a node that lowering added.
int numberIn(const Span& span)
{
    return span.line - 1;
}

Nest withNumberedNodes(Nest nest)
{
    std::map<const void*, int> numbers;
    for (const Node* node : nodesInOrder(nest.body))
        std::visit([&](const auto& own) { numbers.emplace(&own, std::ssize(numbers)); },
                   node->content);
    const auto number = [&](auto& own) { own.span = spanOfNumber(numbers.at(&own)); };
    forEach<Statement>(nest.body, number);
    forEach<Loop>(nest.body, number);
    forEach<If>(nest.body, number);
    forEach<Barrier>(nest.body, number);
    return nest;
}

} // namespace

/// Goes through the lowered nest to each copy of the running node.
struct CudaListing::Search {
    const CudaListing& listing;
    const CodePosition& position;
    std::vector<Range> ranges = loopRanges(*listing.m_lowered);
    std::vector<std::pair<std::string, RunningLoop>> around;
    Marks marks;

    void visit(const Block& block)
    {
        for (const Node& node : block)
            std::visit([this](const auto& content) { visit(content); }, node.content);
    }

    void visit(const Loop& loop)
    {
        const auto id = listing.m_loopIds.find(numberIn(loop.span));
        const auto running =
            id == listing.m_loopIds.end()
                ? position.loops.end()
                : std::ranges::find(position.loops, id->second, &RunningLoop::loop);
        if (running == position.loops.end()) {
            visit(loop.body);
            return;
        }
        ranges[loop.id] = {running->low, running->high};
        around.emplace_back(loop.name, *running);
        visit(loop.body);
        around.pop_back();
    }

    void visit(const If& branch)
    {
        markIfRunning(&branch, branch.span);
        bool canHold = true;
        bool canFail = true;
        if (numberIn(branch.span) < 0 && !branch.otherwise.empty()) {
            const Constraints tests = inequalitiesOf(branch.condition).atLeastZero;
            canHold = std::ranges::all_of(
                tests, [&](const Index& test) { return rangeOf(test, ranges).high >= 0; });
            canFail = std::ranges::any_of(
                tests, [&](const Index& test) { return rangeOf(test, ranges).low < 0; });
        }
        if (canHold)
            visit(branch.then);
        if (canFail)
            visit(branch.otherwise);
    }

    void visit(const Statement& statement) { markIfRunning(&statement, statement.span); }
    void visit(const Barrier& barrier) { markIfRunning(&barrier, barrier.span); }
    void visit(const Declare& /*declare*/) {}
    void visit(const Jump& /*jump*/) {}

    void markIfRunning(const void* content, const Span& span)
    {
        if (position.node < 0 || numberIn(span) != position.node)
            return;
        for (const int line : listing.m_lines.linesOf(content))
            marks.runningLines.insert(line);
        marks.values = around;
    }
};

Result<CudaListing> CudaListing::of(const Nest& scheduled)
{
    Result<GpuCode> code = gpuCode(withNumberedNodes(scheduled), false);
    if (!code) // Its place is a number, so ask again for the place in the user's text.
        return failureOf(gpuCode(scheduled, false));

    CudaListing listing;
    listing.m_text = code->device.source;
    addHelpers(listing.m_text, {.dialect = Dialect::Cuda});
    listing.m_lowered = std::move(code->lowered);
    listing.m_lines = std::move(code->deviceLines);
    // The helpers stand before the kernels, and the empty line after them has gone.
    listing.m_lines.moveDown(static_cast<int>(std::ranges::count(listing.m_text, '\n') + 1 -
                                              std::ranges::count(code->device.source, '\n')));

    const std::vector<const Node*> nodes = nodesInOrder(scheduled.body);
    forEach<Loop>(listing.m_lowered->body, [&](const Loop& loop) {
        if (const int number = numberIn(loop.span); number >= 0) {
            const Loop& original = *nodes[number]->as<Loop>();
            listing.m_loopIds[number] = original.id;
            listing.m_names[original.name] = loop.name;
        }
    });
    return listing;
}

CudaListing::Marks CudaListing::marksAt(const CodePosition& position) const
{
    Search search{*this, position};
    search.visit(m_lowered->body);
    return std::move(search.marks);
}

std::string CudaListing::nameOf(const std::string& loop) const
{
    return m_names.contains(loop) ? m_names.at(loop) : loop;
}

} // namespace tilescope::inline codegen

#include "core/analysis/reduction.h"
#include "core/analysis/trace_formats.h"
#include "core/base/text.h"
#include "core/ir/rewriting.h"
#include "core/model/code_position.h"
#include "core/model/cpu/playback/snapshot.h"

#include <fmt/format.h>
#include <ranges>

namespace tilescope::inline model::inline cpu {
namespace {

using Operand = CacheFrame::Operand;

/// The references that the arithmetic sees, as they are written: not those inside subscripts.
void collectOperands(const Expr& expr, std::vector<const Expr*>& references)
{
    if (expr.kind == Expr::Kind::Reference) {
        references.push_back(&expr);
        return;
    }
    for (const Expr& operand : expr.operands)
        collectOperands(operand, references);
}

Message operationName(const Executed& executed)
{
    const Statement* statement = executed.statement;
    if (!statement)
        return msg("Test");
    switch (statement->role) {
    case Statement::Role::CopyIn:
        return msg("Fill the buffer");
    case Statement::Role::CopyOut:
        return msg("Write back");
    case Statement::Role::Prefetch:
        return msg("Prefetch");
    case Statement::Role::Compute:
        break;
    }
    if (statement->isAtomic)
        return msg("Atomic update");
    if (const auto sum = reductionOf(*statement);
        sum && sum->kind == ReductionKind::Sum && !sum->terms.front().isSubtracted)
        return sum->multiplyAdd() ? msg("Multiply-add") : msg("Add");
    const bool isCopy =
        statement->op == Operator::None && statement->value.kind == Expr::Kind::Reference;
    return isCopy ? msg("Copy") : msg("Compute");
}

/// Adds the scalars in the subscripts. In a `while` loop they do the work of loop variables.
void addCounters(const PlaybackContext& context, const std::vector<Touch>& touches,
                 std::vector<std::string>& parts)
{
    for (const Touch& touch : touches) {
        const Expr& scalar = *touch.reference;
        const bool isInSubscript = std::ranges::any_of(touches, [&](const Touch& other) {
            return other.reference != &scalar &&
                   anyPart(*other.reference, [&](const Expr& part) { return &part == &scalar; });
        });
        if (!isInSubscript || !scalar.operands.empty())
            continue;
        const std::string part = fmt::format("{} = {}", context.printer.text(scalar), touch.value);
        if (std::ranges::find(parts, part) == parts.end())
            parts.push_back(part);
    }
}

bool contains(const Expr& expr, const Expr* part)
{
    bool found = false;
    forEachPart(expr, [&](const Expr& candidate) { found = found || &candidate == part; });
    return found;
}

/// Names the operand, with its value, from the interpreter or else from the subscripts.
void identify(const PlaybackContext& context, const Trace& trace, const Expr& reference,
              Operand& operand)
{
    const Nest& nest = *context.nest;
    const bool wantsWrite = trace.access().reference == &reference && trace.access().isWrite;
    for (const Touch& touch : trace.executed().touches) {
        if (touch.reference != &reference)
            continue;
        operand.name = nest.elementName(
            reference.array, subscriptsOf(nest.arrays[reference.array].extents, touch.element));
        if (touch.isWrite == wantsWrite)
            operand.value = touch.value;
    }
    if (!trace.interpreter() && hasAffineSubscripts(reference)) {
        std::vector<std::int64_t> subscripts;
        subscripts.reserve(reference.operands.size());
        for (const Expr& subscript : reference.operands)
            subscripts.push_back(subscript.index.evaluate(trace.variables()));
        operand.name = nest.elementName(reference.array, subscripts);
    }
}

Operand operandOf(const PlaybackContext& context, const CacheSnapshot& snapshot,
                  const Expr& reference)
{
    const Trace& trace = snapshot.trace;
    Operand operand{.name = context.printer.text(reference), .array = reference.array};
    identify(context, trace, reference, operand);
    if (context.nest->arrays[reference.array].space == Space::Register)
        operand.state = Operand::State::Held;
    for (const TracedAccess& access : trace.accessesSoFar()) {
        const bool isCurrent = &access == &trace.access();
        if (access.reference != &reference && !(isCurrent && contains(reference, access.reference)))
            continue;
        operand.state = isCurrent ? Operand::State::Moving : Operand::State::Held;
        operand.slot = slotHolding(context, snapshot, 0, access.address);
        const std::int64_t offset = access.address % snapshot.lineBytes;
        operand.cell =
            static_cast<int>(context.locator.elementsIn(access.address - offset, offset).size());
        if (!trace.interpreter() && !hasAffineSubscripts(reference))
            if (const std::optional<Element> element = context.locator.elementAt(access.address))
                operand.name = context.locator.nameOf(*element);
        // A subscript's own read is shown in the place of the element that it selects.
        if (access.reference != &reference) {
            operand.array = access.reference->array;
            identify(context, trace, *access.reference, operand);
        }
    }
    return operand;
}

} // namespace

std::vector<std::string> loopValuesOf(const Site& site, std::span<const std::int64_t> variables)
{
    std::vector<std::string> parts;
    if (const Statement* statement = site.statement; statement && !statement->origin.empty()) {
        for (std::size_t at = 0; at < statement->origin.size(); ++at)
            parts.push_back(fmt::format("{} = {}", statement->originNames[at],
                                        statement->origin[at].evaluate(variables)));
    } else {
        for (const Loop* loop : site.loops)
            if (loop->form == Loop::Form::Counted)
                parts.push_back(fmt::format("{} = {}", loop->name, variables[loop->id]));
    }
    return parts;
}

std::string iterationText(const PlaybackContext& context, const Trace& trace)
{
    std::vector<std::string> parts =
        loopValuesOf(context.siteOf(trace.executed()), trace.variables());
    if (hasJumps(context.nest->body))
        addCounters(context, trace.executed().touches, parts);
    return joined(parts, ", ");
}

void describeRecord(const PlaybackContext& context, const CacheSnapshot& snapshot,
                    CacheFrame& frame)
{
    const TracedAccess& access = snapshot.trace.access();
    const AddressTrace& trace = context.recorded->trace();
    const std::int64_t record = snapshot.trace.record();
    frame.operands = {{.name = addressText(access.address),
                       .array = frame.array,
                       .state = Operand::State::Moving,
                       .slot = slotHolding(context, snapshot, 0, access.address),
                       .cell = frame.placeInLine}};
    frame.operation = access.isWrite ? msg("Store") : msg("Load");
    frame.iteration = trimmedText(recordText(trace, record));
    frame.span = {Span::Text::File, trace.lineOf(record)};
}

void describeOperands(const PlaybackContext& context, const CacheSnapshot& snapshot,
                      CacheFrame& frame)
{
    const Executed& executed = snapshot.trace.executed();
    std::vector<const Expr*> references;
    std::string text;
    if (const Statement* statement = executed.statement) {
        for (const Expr& target : statement->chainedTargets | std::views::reverse)
            references.push_back(&target);
        references.push_back(&statement->target);
        collectOperands(statement->value, references);
        text = context.printer.text(*statement);
        frame.statement = statement->name;
    } else {
        collectOperands(executed.branch->condition, references);
        text = "if (" + context.printer.text(executed.branch->condition) + ")";
    }

    // The printed statement, cut at its references, gives the operators between them.
    std::size_t done = 0;
    for (const Expr* reference : references) {
        const std::string written = context.printer.text(*reference);
        const std::size_t at = findWord(text, written, done);
        frame.operands.push_back(operandOf(context, snapshot, *reference));
        if (at != std::string::npos) {
            frame.operands.back().before = text.substr(done, at - done);
            done = at + written.size();
        }
    }
    frame.afterOperands = text.substr(done);
    frame.operation = operationName(executed);
    frame.iteration = iterationText(context, snapshot.trace);
    frame.span = snapshot.trace.access().reference->span;
    frame.codePosition =
        codePositionOf(*context.nest, context.siteOf(executed), snapshot.trace.variables());
    frame.codePosition.reference = snapshot.trace.access().reference->reference;
}

} // namespace tilescope::inline model::inline cpu

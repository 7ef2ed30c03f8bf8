#include "core/analysis/reduction.h"
#include "core/base/text.h"
#include "core/model/cpu/playback/snapshot.h"

#include <algorithm>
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

std::string iterationText(const Setting& setting, const Trace& trace)
{
    std::vector<std::string> parts;
    const Statement* statement = trace.executed().statement;
    if (statement && !statement->origin.empty()) {
        for (std::size_t at = 0; at < statement->origin.size(); ++at)
            parts.push_back(fmt::format("{} = {}", statement->originNames[at],
                                        statement->origin[at].evaluate(trace.variables())));
    } else {
        for (const Loop* loop : setting.siteOf(trace.executed()).loops)
            parts.push_back(fmt::format("{} = {}", loop->name, trace.variables()[loop->id]));
    }
    return joined(parts, ", ");
}

bool contains(const Expr& expr, const Expr* part)
{
    bool found = false;
    forEachPart(expr, [&](const Expr& candidate) { found = found || &candidate == part; });
    return found;
}

/// Names the element, and gives its value, as the interpreter saw them or else from the subscripts.
void identify(const Setting& setting, const Trace& trace, const Expr& reference, Operand& operand)
{
    const Nest& nest = *setting.nest;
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

Operand operandOf(const Setting& setting, const Moment& moment, const Expr& reference)
{
    const Trace& trace = moment.trace;
    Operand operand{.name = setting.printer.text(reference), .array = reference.array};
    identify(setting, trace, reference, operand);
    if (setting.nest->arrays[reference.array].space == Space::Register)
        operand.state = Operand::State::Held;
    for (const TracedAccess& access : trace.accessesSoFar()) {
        const bool isCurrent = &access == &trace.access();
        if (access.reference != &reference && !(isCurrent && contains(reference, access.reference)))
            continue;
        operand.state = isCurrent ? Operand::State::Moving : Operand::State::Held;
        operand.slot = slotHolding(setting, moment, 0, access.address);
        const std::int64_t offset = access.address % moment.lineBytes;
        operand.cell =
            static_cast<int>(setting.atlas.elementsIn(access.address - offset, offset).size());
        // A subscript's own read is shown in the place of the element that it selects.
        if (access.reference != &reference) {
            operand.array = access.reference->array;
            identify(setting, trace, *access.reference, operand);
        }
    }
    return operand;
}

} // namespace

void describeOperands(const Setting& setting, const Moment& moment, CacheFrame& frame)
{
    const Executed& executed = moment.trace.executed();
    std::vector<const Expr*> references;
    std::string text;
    if (const Statement* statement = executed.statement) {
        for (const Expr& target : statement->chainedTargets | std::views::reverse)
            references.push_back(&target);
        references.push_back(&statement->target);
        collectOperands(statement->value, references);
        text = setting.printer.text(*statement);
        frame.statement = statement->name;
    } else {
        collectOperands(executed.branch->condition, references);
        text = "if (" + setting.printer.text(executed.branch->condition) + ")";
    }

    // The printed statement, cut at its references, gives the operators between them.
    std::size_t done = 0;
    for (const Expr* reference : references) {
        const std::string written = setting.printer.text(*reference);
        const std::size_t at = findWord(text, written, done);
        frame.operands.push_back(operandOf(setting, moment, *reference));
        if (at != std::string::npos) {
            frame.operands.back().before = text.substr(done, at - done);
            done = at + written.size();
        }
    }
    frame.afterOperands = text.substr(done);
    frame.operation = operationName(executed);
    frame.iteration = iterationText(setting, moment.trace);
    frame.span = moment.trace.access().reference->span;
}

} // namespace tilescope::inline model::inline cpu

#include "kernels/codegen/cuda_atomics.h"

#include "core/analysis/reduction.h"
#include "kernels/codegen/helpers.h"

#include <fmt/format.h>

namespace tilescope::inline codegen {
namespace {

/// The call of CUDA's own function, which gives the old value.
std::optional<std::string> atomicCallOf(const Statement& statement,
                                        const ExpressionPrinter& printer)
{
    using enum ScalarType;
    const ScalarType type = statement.target.type;
    if (type != I32 && type != U32 && type != F32 && type != F64)
        return std::nullopt;
    const std::string place = printer.place(statement.target);
    const std::string operand = printer.operand(statement.value, type);
    const Operator op = statement.op;
    if ((op == Operator::Add || op == Operator::Subtract) &&
        isFloating(statement.computationType()) == isFloating(type))
        return fmt::format("atomicAdd(&{}, {}({}))", place, op == Operator::Add ? "" : "-",
                           operand);
    if (isFloating(type))
        return std::nullopt;
    if (op == Operator::BitAnd || op == Operator::BitOr || op == Operator::BitXor)
        return fmt::format("atomic{}(&{}, {})",
                           op == Operator::BitAnd  ? "And"
                           : op == Operator::BitOr ? "Or"
                                                   : "Xor",
                           place, operand);
    const auto reduction = reductionOf(statement);
    if (!reduction || reduction->kind < ReductionKind::Minimum || reduction->terms.size() != 1)
        return std::nullopt;
    return fmt::format("atomic{}(&{}, {})",
                       reduction->kind == ReductionKind::Minimum ? "Min" : "Max", place,
                       printer.operand(*reduction->terms.front().value, type));
}

} // namespace

std::string cudaAtomic(const Statement& statement, ExpressionPrinter& printer)
{
    const Expr& target = statement.target;
    const bool chainsNewValue = !statement.chainedTargets.empty() && !statement.chainsOldValue;
    if (const auto call = chainsNewValue ? std::nullopt : atomicCallOf(statement, printer))
        return printer.chained(statement, *call);

    const std::string place = printer.place(target);
    const std::string type = typeText(target.type);
    const Expr stored = storedValue(statement);
    forEachPart(stored, [&](const Expr& part) {
        if (isSameExpr(part, target))
            printer.substitutes[&part] = "ts_old";
    });
    const std::string value = printer.value(stored);
    printer.substitutes.clear();
    if (statement.chainedTargets.empty())
        return fmt::format("ts_atomic(&{}, [&]({} ts_old) {{ return {}; }})", place, type, value);
    // The last try is the one that succeeds.
    return fmt::format("do {{ {0} ts_seen; ts_atomic(&{1}, [&]({0} ts_old) {{ ts_seen = {2}; "
                       "return {3}; }}); {4}; }} while (0)",
                       type, place, chainsNewValue ? value : "ts_old", value,
                       printer.chained(statement, "ts_seen"));
}

} // namespace tilescope::inline codegen

// The part of NestBuilder that evaluates CUDA's barriers, atomics, warp functions and runtime
// calls.

#include "core/ir/language_tables.h"
#include "core/ir/rewriting.h"
#include "core/ir/warp_functions.h"
#include "core/parse/calls.h"
#include "core/parse/folding.h"
#include "core/parse/nest_builder.h"

#include <algorithm>
#include <array>

namespace tilescope::inline parse {
namespace {

constexpr std::int64_t kWarpLanes = 32;

/// The operator of each atomic function. None is for those whose new value `atomicValue` gives.
const std::map<std::string_view, Operator>& atomicOperators()
{
    using enum Operator;
    static const std::map<std::string_view, Operator> operators{
        {"atomicAdd", Add},    {"atomicSub", Subtract}, {"atomicAnd", BitAnd}, {"atomicOr", BitOr},
        {"atomicXor", BitXor}, {"atomicExch", None},    {"atomicMin", None},   {"atomicMax", None},
        {"atomicInc", None},   {"atomicDec", None},     {"atomicCAS", None}};
    return operators;
}

Expr atomicValue(const std::string& name, const Expr& old, std::vector<Expr> values,
                 const ExprContext& context)
{
    const Span span = old.span;
    const auto apply = [&](Operator op, Expr a, Expr b) {
        return operationExpr(op, {std::move(a), std::move(b)}, span, context);
    };
    if (name == "atomicMin" || name == "atomicMax")
        return callExpr(name == "atomicMin" ? "min" : "max", {old, values[0]}, span, context);
    if (name == "atomicCAS")
        return selectExpr({apply(Operator::Equal, old, values[0]), values[1], old}, span, context);
    if (name == "atomicInc")
        return selectExpr({apply(Operator::GreaterEqual, old, values[0]), indexExpr(0),
                           apply(Operator::Add, old, indexExpr(1))},
                          span, context);
    if (name == "atomicDec")
        return selectExpr({apply(Operator::Or, apply(Operator::Equal, old, indexExpr(0)),
                                 apply(Operator::Greater, old, values[0])),
                           values[0], apply(Operator::Subtract, old, indexExpr(1))},
                          span, context);
    return std::move(values[0]);
}

/// Calls that do nothing to the data, since launches and copies here happen in the order of the
/// text.
bool changesNothing(std::string_view name)
{
    static constexpr std::array<std::string_view, 12> kNames{"cudaFree",
                                                             "cudaFreeHost",
                                                             "cudaDeviceSynchronize",
                                                             "cudaThreadSynchronize",
                                                             "cudaStreamSynchronize",
                                                             "cudaGetLastError",
                                                             "cudaPeekAtLastError",
                                                             "cudaSetDevice",
                                                             "cudaDeviceReset",
                                                             "__threadfence",
                                                             "__threadfence_block",
                                                             "__threadfence_system"};
    return name.starts_with("cudaEvent") || std::ranges::count(kNames, name) > 0;
}

} // namespace

Operand NestBuilder::atomic(const Expression& call, bool isDiscarded)
{
    const std::string name = call.text.substr(0, call.text.find('_'));
    const Operator op = atomicOperators().at(name);
    requireArguments(call, name == "atomicCAS" ? 3 : 2, name == "atomicCAS" ? 3 : 2);
    const Expression& written = call.operands[0];
    Operand place =
        evaluate(written.kind == Expression::Kind::Address ? written.operands[0] : written);
    if (written.kind != Expression::Kind::Address &&
        (!place.isPlace || !place.type.is(CType::Kind::Number)))
        place = m_variables.pointedAt(m_variables.load(std::move(place)), written.span);
    if (!place.isPlace || !place.type.is(CType::Kind::Number))
        failAt(written.span, msg("Only a scalar or an array's element can be assigned."),
               msg("Write it as %1.", code(name + "(&A[i], 1)")));
    const ScalarType type = place.type.scalar;
    requireOperandType(op, type, call.span);
    // In a kernel the atomic statement reads no other memory.
    const bool standsAlone =
        m_kernel != nullptr || op == Operator::None || place.address.choices.size() > 1;
    if (standsAlone)
        place = m_variables.pinned(std::move(place));
    std::vector<Expr> values;
    for (const Expression& operand : std::span(call.operands).subspan(1)) {
        Expr value = wrapped(numberIn(evaluate(operand)), m_emitter.context());
        // Unlike `+=`, the function converts what it adds before it adds it.
        if (op == Operator::None ||
            (commonType(type, value.type) != promotedType(type) && isFloating(value.type)))
            value = wrapped(convertedTo(type, std::move(value), m_emitter.context()),
                            m_emitter.context());
        const bool isOwn = value.kind == Expr::Kind::Reference && value.operands.empty() &&
                           m_program.nest.arrays[value.array].space == Space::Register;
        values.push_back(standsAlone && !isOwn
                             ? m_variables.saved(Operand::of(std::move(value))).number
                             : std::move(value));
    }
    const Operand result =
        isDiscarded
            ? Operand()
            : m_variables.placeOf(
                  m_variables.declare("old", place.type, {.isLocal = true}, call.span), call.span);
    m_variables.forEachChoice(place.address, call.span, [&](const Address& one) {
        place.address = one;
        if (const auto tracked = m_variables.trackedAt(place))
            m_variables.makeUnknown(*tracked);
        Statement statement{.target = m_variables.reference(place),
                            .op = op,
                            .isAtomic = true,
                            .chainsOldValue = !isDiscarded};
        if (statement.target.type != type && op == Operator::None && name != "atomicExch")
            failAt(written.span, msg("This has the type %1, but a %2 is needed here.",
                                     code(typeName(statement.target.type)), code(typeName(type))));
        statement.value = op == Operator::None
                              ? atomicValue(name, statement.target, values, m_emitter.context())
                              : values[0];
        if (!isDiscarded)
            statement.chainedTargets.push_back(m_variables.reference(result));
        m_emitter.add(std::move(statement));
    });
    return m_variables.load(result);
}

Operand NestBuilder::blockVote(const Expression& call)
{
    requireArguments(call, 1, 1);
    // The predicate reads memory before the barrier.
    Expr predicate =
        wrapped(numberIn(m_variables.saved(m_variables.load(evaluate(call.operands[0])))),
                m_emitter.context());
    Expr vote{.kind = Expr::Kind::Call,
              .type = ScalarType::I32,
              .function = call.text,
              .span = call.span};
    vote.operands.push_back(
        wrapped(convertedTo(ScalarType::I32, std::move(predicate), m_emitter.context()),
                m_emitter.context()));
    m_emitter.add(Node{Barrier{.isOfVote = true, .span = call.span}});
    return m_variables.saved(Operand::of(std::move(vote)));
}

Operand NestBuilder::warpCall(const Expression& call, const std::string& name)
{
    const WarpFunction function = *warpFunctionNamed(name);
    if (function >= WarpFunction::BlockCount)
        return blockVote(call);
    const bool shuffles = function <= WarpFunction::ShuffleXor;
    const bool votes = !shuffles && function <= WarpFunction::All;
    // The old forms, without `_sync`, have no mask.
    const std::size_t implied = name == call.text ? 0 : 1;
    const std::size_t least = (function == WarpFunction::ActiveMask ? 0
                               : shuffles                           ? 3
                                                                    : 2) -
                              implied;
    requireArguments(call, least, least + (shuffles ? 1 : 0));
    Expr result{
        .kind = Expr::Kind::Call, .type = ScalarType::U32, .function = name, .span = call.span};
    if (implied > 0)
        result.operands.push_back({.kind = Expr::Kind::Call,
                                   .type = ScalarType::U32,
                                   .function = "__activemask",
                                   .span = call.span});
    for (const Expression& operand : call.operands) {
        const std::size_t at = result.operands.size();
        Expr value = wrapped(numberIn(evaluate(operand)), m_emitter.context());
        const ScalarType type = at == 0             ? ScalarType::U32
                                : at == 1 && !votes ? promotedType(value.type)
                                                    : ScalarType::I32;
        result.operands.push_back(
            wrapped(convertedTo(type, std::move(value), m_emitter.context()), m_emitter.context()));
    }
    if (shuffles && result.operands.size() == 3)
        result.operands.push_back(indexExpr(kWarpLanes));
    if (function >= WarpFunction::ReduceAdd && function <= WarpFunction::ReduceMax &&
        commonType(result.operands[1].type, ScalarType::U32) != ScalarType::U32)
        failAt(call.span, msg("%1 works only on integers.", code(name)),
               msg("Add other values up with %1.", code("__shfl_down_sync")));
    if (function != WarpFunction::ActiveMask && function != WarpFunction::Ballot)
        result.type = votes ? ScalarType::I32 : result.operands[1].type;
    return Operand::of(std::move(result));
}

std::optional<Operand> NestBuilder::cudaCall(const Expression& call, bool isDiscarded)
{
    const std::string& name = call.text;
    const std::string synced = warpFunctionNamed(name + "_sync") ? name + "_sync" : name;
    if (atomicOperators().contains(name.substr(0, name.find('_'))))
        return atomic(call, isDiscarded);
    if (!m_emitter.isOnDevice && (warpFunctionNamed(synced) || name == "__syncwarp"))
        failAt(call.span, msg("%1 has a value only in a kernel.", code(name)),
               msg("Put this code in a %1 function.", code("__global__")));
    if (warpFunctionNamed(synced))
        return warpCall(call, synced);
    if (name == "__syncthreads" || name == "__syncwarp") {
        requireArguments(call, 0, name == "__syncwarp" ? 1 : 0);
        m_emitter.add(Node{Barrier{.isForWarp = name == "__syncwarp", .span = call.span}});
        return Operand();
    }
    if (name == "cudaMalloc" || name == "cudaMallocManaged" || name == "cudaMallocHost" ||
        name == "cudaHostAlloc")
        allocateInto(call, 1);
    else if (name == "cudaMemcpy" || name == "cudaMemcpyAsync" || name == "cudaMemcpyToSymbol" ||
             name == "cudaMemcpyFromSymbol")
        copyOrFill(call, false);
    else if (name == "cudaMemset" || name == "cudaMemsetAsync")
        copyOrFill(call, true);
    else if (!changesNothing(name))
        return std::nullopt;
    return Operand::of(indexExpr(0));
}

} // namespace tilescope::inline parse

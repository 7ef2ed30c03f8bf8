#pragma once

#include "core/ir/array_values.h"
#include "core/ir/value.h"
#include "core/model/cpu/plan.h"

#include <map>
#include <set>

namespace tilescope::inline model::inline cpu {

/// One step of a DataProgram. `result`, `a` and `b` number its registers, or are 0.
///
/// A *place* is two registers in a row: an element's number and its address. An access adds
/// `stride` and `strideBytes` times the value of `variable` to them, so the place of an affine
/// reference is set only once in each run of its innermost loop.
struct DataInstruction {
    enum class Code {
        // Accesses to the place `a`. A Touch moves no value; a Store stores `b`.
        Touch,
        Load,
        Store,
        Linear, ///< `a + stride * variable`.
        Move,
        // The usual arithmetic, on signed integers and on float or double.
        AddIntegers,
        SubtractIntegers,
        MultiplyIntegers,
        AddReals,
        SubtractReals,
        MultiplyReals,
        // These compute as the interpreter does. A division by zero jumps to `target`.
        Apply,
        Convert,
        Call, ///< `expr`, on the registers from `a` on.
        Evaluate,
        Fetch, ///< The initial value at the place `a`, in a read-only array.
        Reset,
        Subscript, ///< The place `a`, with one more subscript `b`. Jumps unless it is below
                   ///< `limit`.
        Jump,
        JumpUnless,
        /// Unless `a op b`. Bits 0, 1 and 2 of `limit` say the same: whether it jumps if `a` is
        /// less
        /// than, equal to or greater than `b`.
        JumpUnlessIntegers,
        JumpUnlessReals,
        EnterLoop, ///< Sets the trips left in `result`, and jumps if there are none.
        Batch,     ///< Starts each iteration. The trips left are in `a`; see LoopBatch.
        Repeat,    ///< Jumps back while trips are left.
        Count,   ///< Does nothing. It stands for code whose runs no other instruction would count.
        Recurse, ///< Makes call number `limit`, of the function at `target`.
        Return,
        Unwind, ///< Ends the calls of the functions inside `loop`, without going back to them.
        Stop,   ///< Fails with stop number `limit`.
        Finish,
        Fail,
    };

    Code code = Code::Finish;
    int result = 0;
    int a = 0;
    int b = 0;
    int target = 0;
    LoopId variable = 0;
    ArrayId array = 0;
    int slot = -1;        ///< Negative if the access costs nothing.
    bool isWrite = false; ///< For a Move: it assigns a scalar.
    Operator op = Operator::None;
    ScalarType type = ScalarType::I64;
    ScalarType resultType = ScalarType::I64; ///< Of a Convert.
    std::int64_t stride = 0;
    std::int64_t strideBytes = 0;
    std::int64_t limit = 0; ///< For an access: the array's element count.
    std::int64_t runs = 0;  ///< The execution count.
    const Expr* expr = nullptr;
    const Loop* loop = nullptr;
    Index index; ///< For Evaluate.
};

/// A nest compiled to a flat list of instructions. The program makes all the nest's accesses, but
/// computes only the values that a subscript, or a condition around an access, depends on.
struct DataProgram {
    static constexpr int kFailure = 1; ///< Where its Fail instruction is.

    struct Start {
        int result = 0;
        Index index;
    };

    /// What a call saves for its caller.
    struct CallSite {
        Jump jump;
        const Loop* function = nullptr;
        std::vector<int> registers;
        std::vector<LoopId> loops;
        std::vector<ArrayId> arrays;
    };

    /// A loop is the instructions `begin <= i < end`.
    struct LoopCode {
        const Loop* loop = nullptr;
        int counter = 0;     ///< An instruction that runs as often as the loop is reached.
        int bodyCounter = 0; ///< One that runs once in each iteration.
        int begin = 0;
        int end = 0;
    };

    std::vector<DataInstruction> instructions;
    std::vector<Value> registers;    ///< The initial values, but for those of the scalars.
    std::map<ArrayId, int> scalars;  ///< The register of each scalar.
    std::vector<int> siteCounters;   ///< By the number in the `SiteTable`: an instruction that runs
                                     ///< as often as the site.
    std::vector<LoopCode> loops;     ///< By LoopId.
    std::vector<int> userStatements; ///< The sites of the user's own statements.
    std::vector<CallSite> calls;
    std::vector<Diagnostic> stops;
    /// By LoopId: the registers that are set whenever the loop is entered.
    std::vector<std::vector<Start>> starts;
    std::set<ArrayId> controlling; ///< The arrays and scalars whose values it computes.
};

/// Evaluates an add, subtract or multiply instruction. Integers are computed as unsigned, so that
/// they wrap as in the interpreter.
[[nodiscard, gnu::always_inline]] inline Value arithmeticOf(DataInstruction::Code code,
                                                            ScalarType type, Value a, Value b)
{
    const auto bitsOf = [](Value value) { return static_cast<std::uint64_t>(value.integer); };
    const auto wrapped = [&](std::uint64_t bits) {
        return Value{.integer = type == ScalarType::I32 ? static_cast<std::int32_t>(bits)
                                                        : static_cast<std::int64_t>(bits)};
    };
    const auto rounded = [&](double real) {
        return Value{.real = type == ScalarType::F32 ? static_cast<float>(real) : real};
    };
    switch (code) {
    case DataInstruction::Code::AddIntegers:
        return wrapped(bitsOf(a) + bitsOf(b));
    case DataInstruction::Code::SubtractIntegers:
        return wrapped(bitsOf(a) - bitsOf(b));
    case DataInstruction::Code::MultiplyIntegers:
        return wrapped(bitsOf(a) * bitsOf(b));
    case DataInstruction::Code::AddReals:
        return rounded(a.real + b.real);
    case DataInstruction::Code::SubtractReals:
        return rounded(a.real - b.real);
    default:
        return rounded(a.real * b.real);
    }
}

/// Evaluates an Apply, a Convert, a Call or an Evaluate. Nothing on an integer division by zero.
[[nodiscard]] std::optional<Value> resultOf(const DataInstruction& instruction,
                                            std::span<const Value> operands,
                                            std::span<const std::int64_t> variables);

/// The nest must outlive the result.
[[nodiscard]] DataProgram compileAccesses(const Nest& nest, const Plan& plan);

} // namespace tilescope::inline model::inline cpu

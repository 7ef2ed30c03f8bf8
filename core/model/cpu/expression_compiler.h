#pragma once

#include "core/model/cpu/data_program.h"

#include <map>

namespace tilescope::inline model::inline cpu {

/// The part of a DataProgram's compiler that emits expressions and accesses.
class ExpressionCompiler {
protected:
    using Code = DataInstruction::Code;

    /// The program computes the values of the `needed` arrays. The compiler adds to that set each
    /// array whose values it turns out to read.
    ExpressionCompiler(const Nest& nest, const Plan& plan, std::set<ArrayId>& needed);

    int emit(DataInstruction instruction);
    /// Returns the register that gets the instruction's result.
    int computed(DataInstruction instruction);
    /// Points an earlier jump at the next instruction to be emitted.
    void patchJump(int jump);
    int newRegister(Value value = {});
    int newConstant(Value value);
    void move(int to, int from);
    int converted(int value, ScalarType from, ScalarType to);
    int applied(Operator op, ScalarType type, int a, int b);
    /// Emits the expression's accesses. The returned register is valid only if `wanted` is set.
    int valueAs(const Expr& expr, ScalarType type, bool wanted);
    /// Emits the expression's accesses, and computes only the values that they depend on.
    void touch(const Expr& expr);
    int valueOf(const Expr& expr);
    int logicOf(const Expr& expr);
    int callOf(const Expr& expr);
    /// The part of the index that is invariant in the innermost loop. Nothing unless the rest is
    /// linear in that loop's variable.
    [[nodiscard]] std::optional<Index> startOf(const Index& index) const;
    int newStart(const Index& start);
    int valueOf(const Index& index);
    /// Sets the access's place, if it is affine and needs no check of its bounds.
    bool locateOnce(const Expr& reference, DataInstruction& access);
    /// Computes the reference's place, and returns a Touch of it. An out-of-bounds subscript fails
    /// the run, unless `jumps` is given to collect the bounds checks' jumps.
    DataInstruction locate(const Expr& reference, std::vector<int>* jumps = nullptr);
    int read(DataInstruction access, bool wanted);
    void write(DataInstruction access, int value);
    int registerOf(ArrayId scalar);
    void setScalar(ArrayId scalar, int from);
    void patchJumps(const std::vector<int>& jumps);
    /// Emits jumps that are taken if the condition has this outcome. The caller patches them.
    std::vector<int> jumpsIf(const Expr& condition, bool outcome);

    template <typename Then, typename Otherwise>
    void either(const Expr& condition, const Then& then, const Otherwise& otherwise)
    {
        const std::vector<int> tests = jumpsIf(condition, false);
        then();
        const int skip = emit({.code = Code::Jump});
        patchJumps(tests);
        otherwise();
        patchJump(skip);
    }

    const Nest& m_nest;
    std::set<ArrayId>& m_needed;
    LoopId m_variable; ///< The innermost counted loop's, or outside all of them a dummy 0.
    DataProgram m_program;

private:
    const Plan& m_plan;
    AddressMap m_addresses;
    std::vector<Range> m_ranges;
    std::set<ArrayId> m_written;
    std::set<int> m_constants; ///< Registers that never change.
};

} // namespace tilescope::inline model::inline cpu

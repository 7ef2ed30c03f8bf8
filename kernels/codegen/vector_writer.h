#pragma once

#include "core/analysis/tensor.h"
#include "kernels/codegen/code_writer.h"

namespace tilescope::inline codegen {

/// Writes vector loops with GCC's vector types, at the processor's width.
///
///   for j in 0..20   =>   for (j = 0; j < 16; j += 8)   *(f32x8*)&C[j] += a * *(f32x8*)&B[j];
///     C[j] += a*B[j]      for (j = 16; j < 20; j += 4)  *(f32x4*)&C[j] += a * *(f32x4*)&B[j];
///
/// All lanes finish a statement before the next begins. Whatever has no vector form (a strided
/// access, a call, a condition that differs between lanes) is done lane by lane.
class VectorWriter : public CodeWriter {
public:
    using CodeWriter::CodeWriter;

protected:
    using CodeWriter::write;
    void write(const Node& node) override;
    void write(const Loop& loop) override;
    void write(const Statement& statement) override;
    void write(const Declare& declare) override;

    [[nodiscard]] bool isInVectorLoop() const { return m_loop != nullptr; }

private:
    [[nodiscard]] int lanesFor(const Loop& loop) const;
    void writeKnownTrips(const Loop& loop, int lanes);
    void writeUnknownTrips(const Loop& loop, int lanes);
    void writeLanes(const Loop& loop, int lanes);
    /// False if a subscript has to be checked, which the instruction cannot do.
    bool writeDotProduct(const DotProduct& dot);
    [[nodiscard]] bool hasVectorForm(const Node& node) const;

    [[nodiscard]] bool varies(const Expr& expr) const;
    [[nodiscard]] bool isSafeToSpeculate(const Expr& expr) const;
    [[nodiscard]] std::string eachLane() const;
    /// The reference as a vector lvalue, if it is contiguous in memory or is a vector variable.
    [[nodiscard]] std::optional<std::string> vectorAt(const Expr& reference) const;
    [[nodiscard]] std::string vector(const Expr& expr, ScalarType type) const;
    [[nodiscard]] std::string operand(const Expr& expr, ScalarType type) const;
    [[nodiscard]] std::optional<std::string> native(const Expr& expr) const;
    [[nodiscard]] std::optional<std::string> blend(const Expr& select) const;

    const Loop* m_loop = nullptr; ///< The vector loop that is being written.
    int m_lanes = 1;              ///< 1 while its iterations are written one at a time.
};

} // namespace tilescope::inline codegen

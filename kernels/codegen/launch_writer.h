#pragma once

#include "core/ir/launch.h"
#include "kernels/codegen/code_writer.h"

namespace tilescope::inline codegen {

/// Whether the host passes the array, which is declared outside a kernel, as a number.
[[nodiscard]] bool isPassedByValue(const Array& array, bool isWritten);

/// Prints CUDA from the launches of a lowered nest. Unlike the user's own text, it checks each
/// subscript that is not proved in bounds, and stops at the limits of loops and recursion.
class LaunchWriter : public CodeWriter {
public:
    using CodeWriter::code;
    using CodeWriter::CodeWriter;

    /// Writes a kernel that takes its `outsideArrays`, then the variables of the host's loops.
    LaunchCode::Kernel add(const Kernel& kernel, const std::string& name);

protected:
    using CodeWriter::write;
    void write(const Loop& loop) override;
    void write(const Statement& statement) override;
    void write(const Declare& declare) override;
    void write(const Barrier& barrier) override;
    std::size_t writeFirstOf(std::span<const Node> nodes) override;
    [[nodiscard]] std::string functionPrefix() const override { return "__device__ void "; }

private:
    /// The memory access of each statement, if one instruction can make them all.
    [[nodiscard]] std::vector<Access> packedAccesses(std::span<const Node> nodes) const;

    const Kernel* m_kernel = nullptr;
    std::int64_t m_dynamicSharedBytes = 0;
};

} // namespace tilescope::inline codegen

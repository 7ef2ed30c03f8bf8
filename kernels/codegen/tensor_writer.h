#pragma once

#include "core/analysis/tensor.h"
#include "kernels/codegen/code_writer.h"

namespace tilescope::inline codegen {

/// Writes a warp's product as instructions of the tensor cores.
///
///   for k, 32 bytes at a time
///     load each 16 rows of one factor, and each 16 columns of the other, into four registers
///     for each 16 x 8 sums: one instruction
class TensorWriter : public CodeWriter {
public:
    using CodeWriter::CodeWriter;

protected:
    /// The loops must have constant bounds, and the two lane variables must be declared already.
    void writeWarpProduct(const WarpProduct& warp);

private:
    /// Starts an unrolled loop over the variable of `loop`.
    [[nodiscard]] std::string unrolledHeading(const Loop& loop, std::int64_t step);
    void writeLoads(const WarpProduct& warp, int factor, const std::string& registers);
};

} // namespace tilescope::inline codegen

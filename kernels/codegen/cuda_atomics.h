#pragma once

#include "kernels/codegen/expression_printer.h"

namespace tilescope::inline codegen {

/// An atomic statement as CUDA, without the final `;`: one instruction if the GPU has it, and
/// otherwise a loop that compares and swaps.
[[nodiscard]] std::string cudaAtomic(const Statement& statement, ExpressionPrinter& printer);

} // namespace tilescope::inline codegen

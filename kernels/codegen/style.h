#pragma once

namespace tilescope::inline codegen {

enum class Dialect { C, Cuda };

/// What generated code is written for.
struct Style {
    Dialect dialect = Dialect::C;
    int vectorBytes = 16;
    bool isStandalone = false; ///< Part of a whole program, and not loaded by the runner.
};

} // namespace tilescope::inline codegen
